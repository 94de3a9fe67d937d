//! What an output tells if it shows the writes in their order, as a list of tiles does.

use std::cmp::max_by_key;

use super::hint::Hint;
use super::holes;
use super::kind::HintKind;
use super::wrong_step::{Certainty, WrongStep};
use crate::board::{Problem, Tiling, number};
use crate::diagnose::check::{Judgement, Step};
use crate::diagnose::recording::{Finding, Recording};

pub(super) fn recording(judgement: &Judgement) -> Option<Recording> {
    let Judgement { tiling, asked, .. } = judgement;
    let n = tiling.grid.proper_side()?.ilog2();
    let steps = Some(judgement.steps()).filter(|steps| !steps.is_empty())?;
    let holes = match asked {
        Some(_) => Vec::from_iter(tiling.grid.asked_hole(*asked)),
        None => holes::candidates(tiling, None),
    };
    let label = |step: &Step| step.label.clone().unwrap_or_else(|| "?".into());
    let of_hole = |hole| {
        let writes = steps.iter().map(|step| (step.line, &step.cells[..], label(step)));
        Some(Recording::of_steps(Problem::new(n, hole).ok()?, writes))
    };
    // A broken list leaves several cells open. The hole is the one for which it stays right longest.
    let lasts = |recording: &Recording| recording.first_wrong().map_or(usize::MAX, |it| it.moment);
    holes.into_iter().filter_map(of_hole).reduce(|best, next| max_by_key(next, best, lasts))
}

/// Puts the first wrong write before the `hints`, and keeps only the causes that agree with it.
pub(super) fn lead(
    hints: Vec<Hint>,
    tiling: &Tiling,
    recording: &Recording,
    finding: &Finding,
) -> Vec<Hint> {
    let mut seen = Hint::observed(HintKind::WrongWrite, finding.sentence());
    if let Some(line) = finding.write.map(|write| recording.writes[write].line) {
        seen = seen.advising(format!("See line {line} of the output"));
    }
    let agrees = |hint: &Hint| {
        hint.kind.is_cause()
            && hint.step.as_ref().is_none_or(|step| Some(step.call) == finding.missed)
    };
    let seen = seen.at(wrong_step(tiling, recording, finding));
    Hint::alternatives([seen].into_iter().chain(hints.into_iter().filter(agrees)))
}

fn wrong_step(tiling: &Tiling, recording: &Recording, finding: &Finding) -> Option<WrongStep> {
    let (wrong, grid) = (finding.write?, &tiling.grid);
    let own = &recording.writes[wrong].label;
    let left_of = |write: usize| {
        let (cell, write) = (recording.cell(write)?, &recording.writes[write]);
        (write.label != *own && write.is_printed_as(&grid.names.spell(grid[cell]))).then_some(cell)
    };
    Some(WrongStep {
        call: finding.missed?,
        number: number(own),
        landed: finding.wrong_cells.clone(),
        earlier: Some((0..wrong).filter_map(left_of).collect()),
        certainty: Certainty::Certain,
    })
}
