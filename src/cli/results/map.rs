//! A sweep's maps for its page, on which each hole leads to its run.

use plot_tiles::{Cell, Problem};

use super::entry::Entry;
use super::markup::{class, escape};
use super::totals::{by_size, passes};

/// The side of a map in its own units, without the indices.
const SIDE: usize = 256;
/// On a board with more cells a side, a sampled hole's mark is larger than its cell.
const FINEST: usize = 32;

/// The id of a run's place on the page.
pub fn anchor(problem: Problem) -> String {
    format!("n{}-{}-{}", problem.n(), problem.hole().row, problem.hole().col)
}

pub fn maps(entries: &[&Entry]) -> String {
    let map = |(side, runs): (usize, Vec<&Entry>)| {
        // Where marks overlap, failures go on top.
        let of = |passes| runs.iter().filter(move |run| run.passes == passes);
        let marks: String = of(true).chain(of(false)).filter_map(|run| mark(run)).collect();
        format!(
            r#"<figure><figcaption>{side}×{side}: {}</figcaption><svg viewBox="-22 -16 {size} {size}" aria-hidden="true"><rect class="frame" width="{SIDE}" height="{SIDE}"/>{}{marks}</svg></figure>"#,
            passes(&runs),
            indices(side),
            size = SIDE + 24,
        )
    };
    let maps: String = by_size(entries).into_iter().map(map).collect();
    format!(
        r#"<div class="maps">{maps}</div><p class="aside">Each mark is a run with the hole there: ✓ pass, ✕ fail, blank not run.</p>"#
    )
}

/// The size of a mark, and where the one for this row or column starts.
fn place(index: usize, side: usize) -> (usize, usize) {
    let size = SIDE / side.min(FINEST);
    (size, index * (SIDE - size) / (side - 1))
}

fn indices(side: usize) -> String {
    let pair = |index: usize| {
        let (size, start) = place(index, side);
        let middle = start + size / 2;
        format!(
            r#"<text x="{middle}" y="-8">{index}</text><text x="-11" y="{middle}">{index}</text>"#
        )
    };
    (0..side).step_by(side.div_ceil(8)).map(pair).collect()
}

fn mark(entry: &Entry) -> Option<String> {
    let problem = entry.run()?.problem;
    let Cell { row, col } = problem.hole();
    let ((size, x), (_, y)) = (place(col, problem.side()), place(row, problem.side()));
    let (class, anchor) = (class(entry), anchor(problem));
    let symbol = if entry.passes { '✓' } else { '✕' };
    // The list below is the way for a keyboard, which would otherwise stop at every hole.
    Some(format!(
        r##"<a class="{class}" href="#{anchor}" tabindex="-1"><title>{}: {}</title><rect x="{x}" y="{y}" width="{size}" height="{size}"/><text x="{}" y="{}" font-size="{}">{symbol}</text></a>"##,
        escape(&entry.name()),
        entry.outcome.verdict,
        x + size / 2,
        y + size / 2,
        (size * 4 / 5).min(28),
    ))
}
