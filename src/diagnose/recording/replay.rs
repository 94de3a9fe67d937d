//! A recording as the steps in which it is shown.

use std::collections::HashMap;

use super::finding::Finding;
use super::placing::{Placing, Role};
use super::trace::Frame;
use super::writes::{Recording, Write};
use crate::board::Cell;

/// The most steps up to the finding, and after it.
const BEFORE: usize = 300;
const AFTER: usize = 100;
/// The most cells in the boards of all steps.
const CELLS: usize = 1 << 22;

pub(crate) struct Replay<'a> {
    pub recording: &'a Recording,
    pub finding: Option<&'a Finding>,
    roles: Vec<Role>,
    pub steps: Vec<ReplayStep>,
    /// The step that shows the finding, or else the last.
    pub stop: usize,
}

pub(crate) struct ReplayStep {
    /// How many writes have been made.
    pub moment: usize,
    pub caption: String,
    /// The last of its writes, unless it is the start or the finding.
    write: Option<usize>,
}

impl<'a> Replay<'a> {
    /// A step for each line that writes. Of a long run, only those around the finding are kept.
    pub fn new(recording: &'a Recording, finding: Option<&'a Finding>) -> Self {
        let (writes, roles) = (&recording.writes, Placing::of(recording).roles);
        let moment = finding.map_or(writes.len(), |finding| finding.moment);
        let shown = Vec::from_iter((0..writes.len()).filter(|&write| roles[write] != Role::Pass));
        let key = |it: usize| (&writes[it].label, writes[it].line, writes[it].call, it < moment);
        let step = |run: &[usize]| {
            let last = run[run.len() - 1];
            let cells =
                run.iter().take(4).map(|&it| writes[it].at).map(|[r, c]| format!("{r},{c}"));
            let cells = Vec::from_iter(cells).join("; ") + if run.len() > 4 { "; …" } else { "" };
            let Write { label, line, call, .. } = &writes[last];
            let caption = match call {
                Some(_) => format!("Line {line} writes {label} on {cells}."),
                None => format!("Line {line} of the output has {label} on {cells}."),
            };
            ReplayStep { moment: last + 1, caption, write: Some(last) }
        };
        let start =
            ReplayStep { moment: 0, caption: "Nothing is written yet.".into(), write: None };
        let mut steps = vec![start];
        steps.extend(shown.chunk_by(|&a, &b| key(a) == key(b)).map(step));

        let mut stop = steps.partition_point(|step| step.moment <= moment) - 1;
        if let Some(finding) = finding {
            let own = ReplayStep { moment, caption: finding.caption(), write: None };
            if finding.write.is_some() {
                steps[stop] = own;
            } else {
                stop += 1;
                steps.insert(stop, own);
            }
        }
        let room = CELLS / recording.problem.side().pow(2);
        steps.truncate(stop + 1 + AFTER.min(room / 4));
        let dropped = steps.drain(..stop.saturating_sub(BEFORE.min(room))).count();
        Self { recording, finding, roles, steps, stop: stop - dropped }
    }

    /// Each cell's label at a step.
    pub fn labels(&self, step: usize) -> HashMap<Cell, &'a str> {
        let recording = self.recording;
        let is_tile = |&write: &usize| !matches!(self.roles[write], Role::Pass | Role::HoleMark);
        let label = |write| Some((recording.cell(write)?, recording.writes[write].label.as_str()));
        (0..self.steps[step].moment).filter(is_tile).filter_map(label).collect()
    }

    pub fn stack(&self, step: usize) -> Vec<Frame> {
        let Recording { writes, trace, .. } = self.recording;
        match self.finding.filter(|_| step == self.stop) {
            Some(finding) => finding.remark.stack.clone(),
            None => trace.stack(self.steps[step].write.and_then(|write| writes[write].site())),
        }
    }

    /// The corners of the block of this side in which the finding is, if the board is larger.
    pub fn focus(&self, side: usize) -> Option<[Cell; 2]> {
        let (recording, finding) = (self.recording, self.finding);
        let last = (0..self.steps[self.stop].moment).rev().find_map(|write| recording.cell(write));
        let centre = finding
            .and_then(|it| it.wrong_cells.first().copied().or(it.missed.map(|call| call.tile()[0])))
            .or(last)
            .unwrap_or(recording.problem.hole());
        centre.window(side, [recording.problem.side(); 2])
    }
}
