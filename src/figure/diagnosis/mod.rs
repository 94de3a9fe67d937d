//! Showing what is wrong with a board: the page beside the expected one, the fault marks, and the
//! replay.

mod badges;
mod fault_marks;
mod replay;
mod wrong_step;

pub(super) use fault_marks::{FaultMarks, Marking};
pub(super) use wrong_step::Stop;

use super::Figure;
use super::composition::Composition;
use super::style::Style;
use super::view::View;
use crate::board::{Fault, FaultKind, Tiling};
use crate::cause::{Hint, Report, WrongStep};
use crate::error::Result;

/// With more faults than this, only the first wrong step stands out.
const LISTED: usize = 4;

impl<'a> Figure<'a> {
    /// What a report found, cause first: in words, and on the board beside the `expected` one.
    /// The first call that went wrong is framed, with where its tile belongs and where it went.
    pub fn of_report(
        report: &'a Report,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let (tiling, hints, style) =
            (&report.tiling, &report.hints, &report.legible(style.clone()));
        let mut composition = spotlit(report, expected, style)?;
        if !tiling.faults().is_empty() && !hints.is_empty() {
            composition.introduction =
                Some(hints.iter().map(Hint::sentence).collect::<Vec<_>>().join("\n"));
        }
        if let Some(key) = report.key().filter(|_| !style.no_marks) {
            let faults = match tiling.fault_count() {
                ..=LISTED => fault_lines(tiling).unwrap_or_default(),
                count => format!("The board has {count} faults, which have thin outlines."),
            };
            composition.captions = vec![format!("{key}\n{faults}")];
        }
        composition.into_figure(style)
    }

    /// The report's own board as [`Self::of_report`] marks it, with no text, for a page that has
    /// its own.
    pub fn of_wrong_step(report: &'a Report, style: &Style) -> Result<Self> {
        spotlit(report, None, style)?.into_figure(style)
    }

    /// A board with its faults numbered and its sound tiles pale, beside the `expected` one.
    pub fn diagnosis(
        tiling: &'a Tiling,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        side_by_side(tiling, expected, style)?.into_figure(style)
    }
}

fn side_by_side<'a>(
    tiling: &'a Tiling,
    expected: Option<&'a Tiling>,
    style: &Style,
) -> Result<Composition<'a>> {
    let view = |board: &'a Tiling, window| View {
        pale: sound_tiles(board, tiling),
        marking: Marking::All.unless_off(board, style),
        ..View::still(board, window, style)
    };
    let output = View { model: expected, ..view(tiling, style.window(tiling.grid.region())?) };
    let mut composition = Composition::of(vec![output]);
    if let Some(expected) = expected {
        // A board of the wrong size may not have the cells of the crop.
        let whole = expected.grid.region();
        composition.views.push(view(expected, style.window(whole.clone()).unwrap_or(whole)));
        composition.headings = vec!["Output".into(), "Expected".into()];
        composition.captions.extend(fault_lines(tiling));
    }
    Ok(composition)
}

/// The boards of a report, with its first wrong step marked if that is known.
fn spotlit<'a>(
    report: &'a Report,
    expected: Option<&'a Tiling>,
    style: &Style,
) -> Result<Composition<'a>> {
    let mut composition = side_by_side(&report.tiling, expected, style)?;
    let step = report.hints.first().and_then(|hint| hint.step.as_ref());
    if let Some(step) = step.filter(|_| !style.no_marks) {
        for (index, view) in composition.views.iter_mut().enumerate() {
            // A program that took another cell for the hole makes other calls than the expected.
            if index == 0 || view.tiling.has_tile_of(step.call) {
                spotlight(view, step);
            }
        }
    }
    Ok(composition)
}

/// Leaves only the wrong step's tile in full colour: as it was written, or as it should be.
fn spotlight(view: &mut View, step: &WrongStep) {
    let tiling = view.tiling;
    let lit = if tiling.faults().is_empty() {
        Vec::from_iter(tiling.owner(step.call.tile()[0]))
    } else {
        step.own_tiles(tiling)
    };
    view.pale = vec![true; tiling.tiles.len()];
    lit.into_iter().for_each(|tile| view.pale[tile] = false);
    view.timeline.stop_at(0, Some(step));
}

/// For each tile, whether `output` has it without a fault. Empty if no place in it is at fault.
fn sound_tiles(tiling: &Tiling, output: &Tiling) -> Vec<bool> {
    if output.findings.at_fault.is_empty() && !output.has_fault(FaultKind::Uncovered) {
        return Vec::new();
    }
    let is_sound = |tile| {
        tiling.twin_in(tile, output).is_some() && !output.is_at_fault(tiling.tiles[tile].first())
    };
    (0..tiling.tiles.len()).map(is_sound).collect()
}

/// A line for each of the first faults, so that the picture can be sent on its own.
fn fault_lines(tiling: &Tiling) -> Option<String> {
    let faults = tiling.faults().iter().enumerate().take(LISTED);
    let mut lines: Vec<String> =
        faults.map(|(index, fault)| fault_sentence(index, fault)).collect();
    let more = tiling.fault_count() - lines.len();
    lines.extend((more > 0).then(|| format!("And {more} more.")));
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn fault_sentence(index: usize, fault: &Fault) -> String {
    format!("Fault {}: {}.", index + 1, fault.message).replace('`', "")
}
