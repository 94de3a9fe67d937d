//! What an output tells if it shows the writes in their order, as a list of tiles does.

use super::hint::Hint;
use super::kind::HintKind;
use super::wrong_step::{Certainty, WrongStep};
use crate::board::{Tiling, number};
use crate::check::{Judgement, Step};
use crate::recording::{Finding, Recording};

pub(super) fn recording(judgement: &Judgement) -> Option<Recording> {
    let problem = judgement.asked.or(judgement.tiling.problem());
    let problem = problem.filter(|problem| judgement.tiling.grid.fits(problem))?;
    let steps = judgement.steps();
    let label = |step: &Step| step.label.clone().unwrap_or_else(|| "?".into());
    let writes = steps.iter().map(|step| (step.line, &step.cells[..], label(step)));
    (!steps.is_empty()).then(|| Recording::of_steps(problem, writes))
}

/// Puts the first wrong write before the `hints`, and keeps only the causes that agree with it.
pub(super) fn lead(
    hints: Vec<Hint>,
    tiling: &Tiling,
    recording: &Recording,
    finding: &Finding,
) -> Vec<Hint> {
    let mut seen = Hint::observed(HintKind::WrongWrite, finding.sentence());
    if let Some(line) = finding.lines.first() {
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
