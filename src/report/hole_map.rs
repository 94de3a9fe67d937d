//! The picture of a sweep: a map for each board size, with a symbol on every hole for what the
//! program made of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Cell, Problem};
use crate::diagnose::{REJECTED, Verdict};
use crate::draw::colour::{WHITE, rgb};
use crate::draw::figure::{Figure, MapSymbol, Style, SymbolMap};
use crate::error::Result;

/// What parts the entries of the legend. Within one, spaces don't break.
const LEGEND_GAP: &str = "     ";

impl Figure<'_> {
    /// Draws a map for each board size, on which each hole is marked by its verdict. Those as good as
    /// `required` pass. Of the style, only the sizes, columns, title, font and theme count.
    pub fn hole_map(runs: &[(Problem, Verdict)], required: Verdict, style: &Style) -> Result<Self> {
        let mut runs_by_side: BTreeMap<usize, Vec<(Verdict, Cell)>> = BTreeMap::new();
        for &(problem, verdict) in runs {
            runs_by_side.entry(problem.side()).or_default().push((verdict, problem.hole()));
        }
        let mut maps = Vec::new();
        for (side, mut holes) in runs_by_side {
            // The symbols of a sample may overlap, and then failures go on top.
            holes.sort_by_key(|&(verdict, _)| verdict);
            maps.push(SymbolMap {
                heading: heading(side, &holes, required),
                side,
                symbols: holes
                    .iter()
                    .map(|&(verdict, hole)| symbol(hole, verdict, required))
                    .collect(),
            });
        }

        let verdicts = runs.iter().map(|&(_, verdict)| verdict).collect();
        let has_sample = maps.iter().any(|map| map.symbols.len() < map.side.pow(2));
        let headings: Vec<&str> = maps.iter().map(|map| map.heading.as_str()).collect();
        let description =
            format!("Maps of the holes that a program was run on. {}.", headings.join("; "));
        Self::symbol_maps(maps, legend(&verdicts, required, has_sample), description, style)
    }
}

/// Returns a map's heading, such as "32×32: 60 of 64 sampled pass, 58 exactly".
fn heading(side: usize, holes: &[(Verdict, Cell)], required: Verdict) -> String {
    let passed = holes.iter().filter(|&&(verdict, _)| verdict <= required).count();
    let exact = holes.iter().filter(|&&(verdict, _)| verdict == Verdict::Exact).count();
    let sampled = if holes.len() < side.pow(2) { " sampled" } else { "" };
    let mut heading = format!("{side}×{side}: {passed} of {}{sampled} pass", holes.len());
    if exact < passed {
        heading += &format!(", {exact} exactly");
    }
    heading
}

/// Explains the symbols of the `verdicts` that occur.
fn legend(verdicts: &BTreeSet<Verdict>, required: Verdict, has_sample: bool) -> String {
    let mut parts = vec!["Each mark is a run with the hole there:".into(), "✓\u{A0}passed".into()];
    if verdicts.iter().any(|&verdict| verdict > Verdict::Exact && verdict <= required) {
        parts.push(format!("≈\u{A0}right, but {REJECTED}"));
    }
    for &verdict in verdicts.iter().filter(|&&verdict| verdict > required) {
        let text = symbol(Cell::new(0, 0), verdict, required).text;
        parts.push(format!("{text}\u{A0}{verdict}"));
    }
    if has_sample {
        parts.push("blank:\u{A0}not\u{A0}run".into());
    }
    parts.join(LEGEND_GAP)
}

/// Returns a verdict's symbol. Passes are dark on pale and failures white on dark, and each has a
/// shape of its own, so that nothing is told by hue alone.
fn symbol(cell: Cell, verdict: Verdict, required: Verdict) -> MapSymbol {
    let pass = |text, colour, background| MapSymbol {
        cell,
        text,
        colour: rgb(colour),
        background: rgb(background),
    };
    let failure =
        |text, background| MapSymbol { cell, text, colour: WHITE, background: rgb(background) };
    match verdict {
        Verdict::Exact => pass("✓", 0x35805a, 0xcbebd6),
        _ if verdict <= required => pass("≈", 0x7a5c00, 0xfbe9b7),
        Verdict::Reformatted => failure("¶", 0x8a6d00),
        Verdict::Renumbered => failure("#", 0x8a6d00),
        Verdict::Valid => failure("≠", 0x8a6d00),
        Verdict::SharedLabels => failure("=", 0xb85c00),
        Verdict::Invalid => failure("✕", 0xb3004f),
        Verdict::Unreadable => failure("?", 0x5c6370),
        Verdict::Crashed => failure("!", 0x4b2a85),
        Verdict::Timeout => failure("∞", 0x1f5fa8),
    }
}
