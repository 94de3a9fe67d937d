//! The labels that are no tiles: the hole's, that of uncovered cells, and that of cells outside.

mod census;
mod odds;

pub(super) use odds::is_spelled_as_hole;

use super::ReadOptions;
use super::text::shorten;
use crate::board::{Grid, Label};
use crate::error::{Diagnostic, Setting};
use census::Census;

/// Replaces the marks by [`Label::OUTSIDE`], [`Label::HOLE`] and [`Label::EMPTY`], and notes each
/// guess.
pub(super) fn replace(grid: &mut Grid, options: &ReadOptions, notes: &mut Vec<Diagnostic>) {
    grid.any_shape = options.allows_any_shape();
    if let Some(mark) = &options.outside_mark {
        let outside = Census::new(grid, None).find(mark);
        notes.extend(note(
            outside.map(|_| mark.clone()),
            &options.outside_mark,
            "outside the board",
            Setting::OutsideMark,
        ));
        relabel(grid, outside, Label::OUTSIDE);
    }

    let census = Census::new(grid, options.asked);
    let [hole, empty] = choose(&census, options);
    let zero = empty.filter(|_| options.empty_mark.is_none());
    let first_tile = zero.and_then(|zero| Some((census.first_tile(zero, hole)?, zero)));

    // Three zeros that are tile 0 leave none uncovered.
    let empty = empty.filter(|&zero| first_tile.is_none() || census.count(zero) > 3);

    let [hole_name, empty_name] = [hole, empty].map(|mark| mark.map(|it| grid.names.brief(it)));
    // The assignment's own mark is no guess.
    if hole_name.as_deref() != Some("-1") {
        notes.extend(note(hole_name, &options.hole_mark, "the hole", Setting::HoleMark));
    }
    notes.extend(note(empty_name, &options.empty_mark, "not yet covered", Setting::EmptyMark));
    grid.names.hole = relabel(grid, hole, Label::HOLE);
    grid.names.empty = relabel(grid, empty, Label::EMPTY);
    if let Some((cells, zero)) = first_tile {
        cells.into_iter().for_each(|cell| grid[cell] = zero);
    }
}

/// The labels of the hole and of uncovered cells: those told, or else the likeliest.
fn choose(census: &Census, options: &ReadOptions) -> [Option<Label>; 2] {
    let [hole, empty] = [&options.hole_mark, &options.empty_mark]
        .map(|mark| mark.as_deref().map(|mark| census.find(mark)));
    let suspects = census.suspects();
    let likeliest = |taken: Option<Label>, bits: &dyn Fn(Label) -> f32| {
        let free = suspects.iter().rev().filter(|&&label| Some(label) != taken);
        let scored = free.map(|&label| (label, bits(label))).filter(|&(_, bits)| bits > 0.0);
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(label, _)| label)
    };
    let hole = hole.unwrap_or_else(|| likeliest(empty.flatten(), &|label| census.as_hole(label)));
    [hole, empty.unwrap_or_else(|| likeliest(hole, &|label| census.as_empty(label, hole)))]
}

/// Says that a mark was guessed, or that the one that was `told` was not `found`.
fn note(
    found: Option<String>,
    told: &Option<String>,
    meaning: &str,
    setting: Setting,
) -> Option<Diagnostic> {
    let (cause, remedy) = match (found, told) {
        (None, Some(mark)) => (
            format!("no cell has `{}`, which was to be read as {meaning}", shorten(mark)),
            "give a label that the board has",
        ),
        (Some(name), None) => {
            let name = if name == " " { "the blank".into() } else { format!("`{name}`") };
            (format!("read {name} as {meaning}"), "if that is wrong, give the right mark")
        }
        _ => return None,
    };
    Some(Diagnostic::new(cause).or_set(setting, remedy))
}

/// Returns how the old label is spelled.
fn relabel(grid: &mut Grid, old: Option<Label>, new: Label) -> String {
    let Some(old) = old else { return String::new() };
    grid.labels.iter_mut().for_each(|label| *label = if *label == old { new } else { *label });
    grid.names.spell(old).into()
}
