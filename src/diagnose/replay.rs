//! The steps of a recorded run, and the board after each. Every replay of a recording shows these:
//! the page, the animation, the still and the board in the terminal.

use std::ops::Range;

use super::diagnosis::Diagnosis;
use super::finding::{Basis, Finding};
use super::judge::WrongStep;
use super::recording::{Recording, Role, StackFrame, WriteRoles};
use super::summary;
use crate::board::{Cell, Grid, Label, Tiling};
use crate::error::capitalised;

/// The most frames of a replay before the one that goes wrong, and the most after it.
const MAX_FRAMES_BEFORE: usize = 300;
const MAX_FRAMES_AFTER: usize = 100;
/// The most cells in the boards of all its frames together.
const MAX_CELLS: usize = 1 << 22;
/// The most cells that a caption lists.
const MAX_LISTED_CELLS: usize = 4;

/// The cells that one line gave one label, one after another.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The row and column of each cell, from 0. They may be off the board.
    pub cells: Vec<[i64; 2]>,
    /// The label as it was written, or `?` if the output does not tell.
    pub label: String,
    /// The line, from 1: of the source if the run was watched, and else of the output.
    pub line: usize,
    /// The index of its last write in the recording.
    last_write: usize,
}

impl Step {
    /// Groups a recording's writes into steps, and ends a step after `moment` writes so that a replay
    /// can stop there.
    pub(super) fn group(recording: &Recording, moment: Option<usize>) -> Vec<Self> {
        let writes = &recording.writes;
        let indices: Vec<usize> = WriteRoles::new(recording).meaningful_writes().collect();
        let is_before_stop = |index: usize| moment.is_none_or(|moment| index < moment);
        let groups = indices.chunk_by(|&a, &b| {
            writes[a].label == writes[b].label
                && writes[a].line == writes[b].line
                && writes[a].invocation == writes[b].invocation
                && is_before_stop(a) == is_before_stop(b)
        });
        let mut steps = Vec::new();
        for group in groups {
            let last_write = group[group.len() - 1];
            steps.push(Self {
                cells: group.iter().map(|&index| writes[index].position).collect(),
                label: writes[last_write].label.clone(),
                line: writes[last_write].line,
                last_write,
            });
        }
        steps
    }
}

/// The frames in which a recorded run is shown. Of a long run, only those near its finding are kept.
pub(crate) struct Replay<'a> {
    pub recording: &'a Recording,
    /// Where the run goes wrong, if it does.
    finding: Option<&'a Finding>,
    frames: Vec<ReplayFrame<'a>>,
    /// The frame that shows the finding, or else the last.
    pub stop: usize,
    roles: WriteRoles,
    /// The board before the first write. It knows every label, so that each means the same in all
    /// frames.
    blank: Grid,
}

#[derive(Clone, Copy)]
enum ReplayFrame<'a> {
    Start,
    Step(&'a Step),
    /// The board after so many writes, with the finding marked.
    Finding(&'a Finding, usize),
}

impl ReplayFrame<'_> {
    /// Returns how many writes have been made by this frame.
    fn write_count(self) -> usize {
        match self {
            Self::Start => 0,
            Self::Step(step) => step.last_write + 1,
            Self::Finding(_, moment) => moment,
        }
    }
}

impl<'a> Replay<'a> {
    /// Returns the replay of a diagnosis that has a recording.
    pub fn new(diagnosis: &'a Diagnosis) -> Option<Self> {
        let recording = diagnosis.recording.as_ref()?;
        let finding = diagnosis.recorded_finding();
        let mut frames = vec![ReplayFrame::Start];
        frames.extend(diagnosis.steps.iter().map(ReplayFrame::Step));

        let mut stop = frames.len() - 1;
        if let Some(finding) = finding
            && let Some(place) = finding.place()
        {
            stop = frames.partition_point(|frame| frame.write_count() <= place.moment) - 1;
            // A wrong write takes the place of its step. A crash comes after the last step.
            if place.write.is_some() {
                frames.remove(stop);
            } else {
                stop += 1;
            }
            frames.insert(stop, ReplayFrame::Finding(finding, place.moment));
        }

        let side = recording.problem.side();
        let room = MAX_CELLS / side.pow(2);
        frames.truncate(stop + 1 + MAX_FRAMES_AFTER.min(room / 4));
        let skipped = stop.saturating_sub(MAX_FRAMES_BEFORE.min(room));
        frames.drain(..skipped);

        let mut blank = Grid::empty(side, side);
        blank[recording.problem.hole()] = Label::HOLE;
        for write in &recording.writes {
            blank.names.intern(&write.label);
        }
        let roles = WriteRoles::new(recording);
        Some(Self { recording, finding, frames, stop: stop - skipped, roles, blank })
    }

    /// Returns the numbers of all frames.
    pub fn frames(&self) -> Range<usize> {
        0..self.frames.len()
    }

    /// Returns the step that goes wrong, if one does.
    pub fn wrong_step(&self) -> Option<&'a WrongStep> {
        self.finding?.step.as_ref()
    }

    /// Returns the board in a frame.
    pub fn board(&self, frame: usize) -> Tiling {
        let mut grid = self.blank.clone();
        for index in 0..self.frames[frame].write_count() {
            let Some(cell) = self.recording.cell(index) else {
                continue;
            };
            let label = match self.roles.by_write[index] {
                Role::Housekeeping => continue,
                Role::HoleMark => Label::HOLE,
                _ => grid.names.intern(&self.recording.writes[index].label),
            };
            let all_rows = 0..self.recording.problem.side();
            let rows =
                if self.recording.rows_are_aliased() { all_rows } else { cell.row..cell.row + 1 };
            for row in rows {
                grid[Cell::new(row, cell.col)] = label;
            }
        }
        Tiling::new(grid, None)
    }

    /// Says what happens in a frame, as in "Line 19 writes 01 on 0,0; 0,1; 1,0."
    pub fn caption(&self, frame: usize) -> String {
        match self.frames[frame] {
            ReplayFrame::Start => "Nothing is written yet.".into(),
            ReplayFrame::Step(step) => self.describe_step(step),
            ReplayFrame::Finding(finding, _) => match finding.stack.first() {
                Some(innermost) => format!("Line {} {}.", innermost.line, finding.message),
                None if finding.basis == Basis::Watched => {
                    format!("{}.", capitalised(&summary::as_event(finding)))
                }
                None => finding.sentence(),
            },
        }
    }

    fn describe_step(&self, step: &Step) -> String {
        let listed = step.cells.iter().take(MAX_LISTED_CELLS);
        let mut cells: Vec<String> = listed.map(|[row, col]| format!("{row},{col}")).collect();
        if step.cells.len() > MAX_LISTED_CELLS {
            cells.push("…".into());
        }
        let cells = cells.join("; ");
        let Step { line, label, .. } = step;
        match self.recording.writes[step.last_write].invocation {
            Some(_) => format!("Line {line} {} {label} on {cells}.", self.recording.verb()),
            None => format!("Line {line} of the output has {label} on {cells}."),
        }
    }

    /// Returns the program's stack in a frame, from the innermost call.
    pub fn stack(&self, frame: usize) -> Vec<StackFrame> {
        match self.frames[frame] {
            ReplayFrame::Start => Vec::new(),
            ReplayFrame::Step(step) => self.recording.stack_at(step.last_write),
            ReplayFrame::Finding(finding, _) => finding.stack.clone(),
        }
    }

    /// Returns the corners of the square of this `side` in which the run goes wrong or ends, or `None`
    /// if the whole board is no larger.
    pub fn focus(&self, side: usize) -> Option<[Cell; 2]> {
        let problem = self.recording.problem;
        let wrong_cell = self.wrong_step().and_then(|step| step.cells_at_fault().first().copied());
        let mut writes = (0..self.frames[self.stop].write_count()).rev();
        let last_cell = writes.find_map(|index| self.recording.cell(index));
        let centre = wrong_cell.or(last_cell).unwrap_or(problem.hole());
        centre.window(side, [problem.side(); 2])
    }
}
