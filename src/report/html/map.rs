//! A sweep's maps for its page, on which each hole leads to its run.

use maud::{Markup, html};

use super::markup::class;
use crate::board::Cell;
use crate::report::entry::Entry;
use crate::report::totals::{by_size, passes};

/// The side of a map in its own units, without the indices.
const SIDE: usize = 256;
/// On a board with more cells a side, a sampled hole's mark is larger than its cell.
const FINEST: usize = 32;

/// The id of a run's place on the page.
pub fn anchor(entry: &Entry) -> Option<String> {
    let problem = entry.run()?.case.problem;
    Some(format!("n{}-{}-{}", problem.n(), problem.hole().row, problem.hole().col))
}

pub fn maps(entries: &[Entry]) -> Markup {
    html! {
        div.maps { @for (side, runs) in by_size(entries) { (map(side, runs)) } }
        p.aside {
            "Each mark is a run with the hole there: ✓ pass, "
            @if entries.iter().any(Entry::passes_inexactly) { "≈ pass that an autograder rejects, " }
            "✕ fail, blank not run."
        }
    }
}

fn map(side: usize, mut runs: Vec<&Entry>) -> Markup {
    // Where marks overlap, failures go on top.
    runs.sort_by_key(|run| !run.passes);
    html! {
        figure {
            figcaption { (side) "×" (side) ": " (passes(runs.iter().copied())) }
            svg viewBox=(format!("-22 -16 {0} {0}", SIDE + 24)) aria-hidden="true" {
                rect.frame width=(SIDE) height=(SIDE) {}
                @for index in (0..side).step_by(side.div_ceil(8)) {
                    @let (size, start) = place(index, side);
                    text x=(start + size / 2) y="-8" { (index) }
                    text x="-11" y=(start + size / 2) { (index) }
                }
                @for mark in runs.into_iter().filter_map(mark) { (mark) }
            }
        }
    }
}

/// The size of a mark, and where the one for this row or column starts.
fn place(index: usize, side: usize) -> (usize, usize) {
    let size = SIDE / side.min(FINEST);
    (size, index * (SIDE - size) / (side - 1))
}

fn mark(entry: &Entry) -> Option<Markup> {
    let problem = entry.problem()?;
    let Cell { row, col } = problem.hole();
    let ((size, x), (_, y)) = (place(col, problem.side()), place(row, problem.side()));
    // The list below is the way for a keyboard, which would otherwise stop at every hole.
    Some(html! {
        a class=(class(entry)) href={ "#" (anchor(entry)?) } tabindex="-1" {
            title { (entry.name()) ": " (entry.outcome.verdict) }
            rect x=(x) y=(y) width=(size) height=(size) {}
            text x=(x + size / 2) y=(y + size / 2) font-size=((size * 4 / 5).min(28)) {
                @if entry.passes_inexactly() { "≈" } @else if entry.passes { "✓" } @else { "✕" }
            }
        }
    })
}
