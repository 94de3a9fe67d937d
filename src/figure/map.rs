//! A map for each board size, with every hole marked by what a program made of it.

use std::collections::{BTreeMap, BTreeSet};

use super::page::{Content, Page, Slot};
use super::style::Style;
use super::text;
use crate::board::{Cell, Problem};
use crate::check::Verdict;
use crate::colour::{GRID, Rgb, WHITE, rgb};
use crate::error::Result;
use crate::scene::{Item, Life, Pen, Rect, Scene};

/// Every map is as large as a board of this side, whose cells are the page's units.
const UNITS: usize = 16;

pub(super) fn scene<'a>(
    cases: &[(Problem, Verdict)],
    required: Verdict,
    style: &Style,
) -> Result<Scene<'a>> {
    let mut sizes: BTreeMap<usize, (Problem, Vec<(Cell, Verdict)>)> = BTreeMap::new();
    for &(problem, verdict) in cases {
        sizes
            .entry(problem.side())
            .or_insert((problem, Vec::new()))
            .1
            .push((problem.hole(), verdict));
    }
    let slot = |(side, (problem, holes)): (&usize, &(Problem, Vec<(Cell, Verdict)>))| {
        let passed = holes.iter().filter(|(_, verdict)| *verdict <= required).count();
        let heading = format!("{side}×{side}: {passed} of {} pass", holes.len());
        Slot { heading: Some(heading), window: problem.root().region(), units: [UNITS; 2] }
    };
    let failures: BTreeSet<Verdict> =
        cases.iter().map(|&(_, verdict)| verdict).filter(|&verdict| verdict > required).collect();
    let keys = failures
        .into_iter()
        .map(|verdict| format!("     {}\u{A0}{verdict}", look(verdict, required).0));
    let legend = format!(
        "Each cell is a run with the hole there:     ✓\u{A0}passed{}",
        keys.collect::<String>()
    );

    let content = Content {
        boards: sizes.iter().map(slot).collect(),
        title: style.title.as_deref().map(text::tidy),
        captions: vec![legend],
        axes: true,
    };
    let headings: Vec<&str> =
        content.boards.iter().filter_map(|slot| slot.heading.as_deref()).collect();
    let description =
        format!("Maps of the holes that a program was run on. {}.", headings.join("; "));
    let page = Page::new(&content, style, 20)?;
    let boards = page.boards.clone();
    let mut scene = page.into_scene(content, description, vec![String::new()]);
    for ((side, (_, mut holes)), bounds) in sizes.into_iter().zip(boards) {
        // The marks of a sample may overlap, and then failures go on top.
        holes.sort_by_key(|&(_, verdict)| verdict);
        scene.layers.push(Box::new(move |pen| draw(pen, bounds, side, &holes, required)));
    }
    Ok(scene)
}

/// A verdict's symbol, its colour and its ground.
fn look(verdict: Verdict, required: Verdict) -> (&'static str, Rgb, Rgb) {
    let (symbol, ground) = match verdict {
        _ if verdict <= required => return ("✓", rgb(0x35805a), rgb(0xcbebd6)),
        Verdict::Exact | Verdict::Reformatted => ("≈", 0x8a6d00),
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

fn draw(pen: &mut Pen, bounds: Rect, side: usize, holes: &[(Cell, Verdict)], required: Verdict) {
    let width = bounds.width();

    // On a large board, a sampled cell's mark is larger than the cell.
    let size = (width / side.min(2 * UNITS) as i32).max(2);
    for &(hole, verdict) in holes {
        let place = |index: usize| index as i32 * (width - size) / (side as i32 - 1);
        let square =
            Rect::sized(bounds.left + place(hole.col), bounds.top + place(hole.row), size, size);
        let (symbol, colour, ground) = look(verdict, required);
        pen.draw(
            Item::Rect(
                Rect { right: square.right - 1, bottom: square.bottom - 1, ..square },
                ground,
            ),
            Life::ALWAYS,
        );
        let middle = (
            (square.left + square.right - 1) as f32 / 2.0,
            (square.top + square.bottom - 1) as f32 / 2.0,
        );
        text::draw(
            pen,
            symbol,
            middle,
            (0.8 * size as f32).min(0.35 * size as f32 + width as f32 / 40.0),
            colour,
            Life::ALWAYS,
        );
    }
    let Rect { left, top, right, bottom } = bounds;
    let edges = [
        Rect { bottom: top + 1, ..bounds },
        Rect { right: left + 1, ..bounds },
        Rect { left: right - 1, ..bounds },
        Rect { top: bottom - 1, ..bounds },
    ];
    edges.into_iter().for_each(|edge| pen.draw(Item::Rect(edge, GRID), Life::ALWAYS));
}
