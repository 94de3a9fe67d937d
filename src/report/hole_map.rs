//! A map for each board size, with a symbol on every hole for what a program made of it.

use crate::board::Problem;
use crate::diagnose::check::Verdict;
use crate::diagnose::headline::REJECTED;
use crate::draw::colour::{Rgb, WHITE, rgb};
use crate::draw::figure::{Figure, MapSymbol, Style, SymbolMap};
use crate::error::Result;

type Trial = (Problem, Verdict);

impl Figure<'_> {
    /// For each board size, a map on which each hole is marked by its verdict. Those as good as
    /// `required` pass. Of the style, only the sizes, columns, title, font and theme count.
    pub fn hole_map(
        cases: &[(Problem, Verdict)],
        required: Verdict,
        style: &Style,
    ) -> Result<Self> {
        let mut trials = cases.to_vec();
        // The symbols of a sample may overlap, and then failures go on top.
        trials.sort_by_key(|&(_, verdict)| verdict as usize);
        trials.sort_by_key(|(problem, _)| problem.side());
        let sizes = || trials.chunk_by(|a, b| a.0.n() == b.0.n());
        let heading = |size: &[Trial]| {
            let passes = size.iter().filter(|(_, verdict)| *verdict <= required);
            let passed = passes.clone().count();
            let exact = passes.filter(|(_, verdict)| *verdict == Verdict::Exact).count();
            let but = if exact < passed { format!(", {exact} exactly") } else { String::new() };
            let sampled = if is_sample(size) { " sampled" } else { "" };
            format!("{0}×{0}: {passed} of {1}{sampled} pass{but}", size[0].0.side(), size.len())
        };
        let symbol = |&(problem, verdict): &Trial| {
            let (text, colour, background) = look(verdict, required);
            MapSymbol { cell: problem.hole(), text, colour, background }
        };
        let map = |size: &[Trial]| SymbolMap {
            heading: heading(size),
            side: size[0].0.side(),
            symbols: size.iter().map(symbol).collect(),
        };
        let legend = legend(&trials, required, sizes().any(is_sample));
        let counts = sizes().map(heading).collect::<Vec<_>>().join("; ");
        let description = format!("Maps of the holes that a program was run on. {counts}.");
        Self::symbol_maps(sizes().map(map).collect(), legend, description, style)
    }
}

fn is_sample(size: &[Trial]) -> bool {
    size.len() < size[0].0.side().pow(2)
}

fn legend(trials: &[Trial], required: Verdict, has_sample: bool) -> String {
    let mut legend = "Each mark is a run with the hole there:     ✓\u{A0}passed".to_owned();
    if trials.iter().any(|trial| (Verdict::Reformatted..=required).contains(&trial.1)) {
        legend += &format!("     ≈\u{A0}right, but {REJECTED}");
    }
    let mut failures =
        Vec::from_iter(trials.iter().map(|trial| trial.1).filter(|&it| it > required));
    failures.sort_by_key(|&verdict| verdict as usize);
    failures.dedup();
    for verdict in failures {
        legend += &format!("     {}\u{A0}{verdict}", look(verdict, required).0);
    }
    if has_sample {
        legend += "     blank:\u{A0}not\u{A0}run";
    }
    legend
}

/// A verdict's symbol, its colour and its ground.
fn look(verdict: Verdict, required: Verdict) -> (&'static str, Rgb, Rgb) {
    let (symbol, ground) = match verdict {
        Verdict::Exact => return ("✓", rgb(0x35805a), rgb(0xcbebd6)),
        _ if verdict <= required => return ("≈", rgb(0x7a5c00), rgb(0xfbe9b7)),
        Verdict::Reformatted => ("¶", 0x8a6d00),
        Verdict::Renumbered => ("#", 0x8a6d00),
        Verdict::Valid => ("≠", 0x8a6d00),
        Verdict::SharedLabels => ("=", 0xb85c00),
        Verdict::Invalid => ("✕", 0xb3004f),
        Verdict::Unreadable => ("?", 0x5c6370),
        Verdict::Crashed => ("!", 0x4b2a85),
        Verdict::Timeout => ("∞", 0x1f5fa8),
    };
    (symbol, WHITE, rgb(ground))
}
