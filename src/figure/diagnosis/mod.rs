//! Showing what is wrong with a board: the page beside the expected one, the fault marks, and the
//! replay.

mod marks;
mod replay;

pub(super) use marks::{Marking, Marks};

use super::Figure;
use super::composition::Composition;
use super::style::Style;
use super::view::View;
use crate::board::{FaultKind, Tiling};
use crate::error::Result;

impl<'a> Figure<'a> {
    /// A board with its faults numbered and its sound tiles pale, beside the `expected` one.
    pub fn diagnosis(
        tiling: &'a Tiling,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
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
        composition.into_figure(style)
    }
}

/// For each tile, whether `output` has it without a fault. Empty if no place in it is at fault.
fn sound_tiles(tiling: &Tiling, output: &Tiling) -> Vec<bool> {
    if output.findings.marked.is_empty()
        && !output.fault_counts().contains_key(&FaultKind::Uncovered)
    {
        return Vec::new();
    }
    let is_sound = |tile| {
        tiling.twin_in(tile, output).is_some() && !output.is_marked(tiling.tiles[tile].first())
    };
    (0..tiling.tiles.len()).map(is_sound).collect()
}

/// A line for each of the first faults, so that the picture can be sent on its own.
fn fault_lines(tiling: &Tiling) -> Option<String> {
    const LISTED: usize = 4;
    let numbered = (1..).zip(tiling.faults()).take(LISTED);
    let mut lines: Vec<String> =
        numbered.map(|(number, fault)| format!("Fault {number}: {}.", fault.message)).collect();
    let more = tiling.fault_counts().values().sum::<usize>() - lines.len();
    lines.extend((more > 0).then(|| format!("And {more} more.")));
    (!lines.is_empty()).then(|| lines.join("\n").replace('`', ""))
}
