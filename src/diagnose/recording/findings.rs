//! Decides what a recording shows to be wrong, and which values to follow back from there.
//!
//! The questions are asked in the order in which a student should hear the answers. Is a write
//! wrong? Did the run crash or hang? Is a tile missing? If none of that, the tiles are right, and
//! only their labels or their printing can differ.

use super::duties::WrongCall;
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE, PROVEN, SYMPTOM};
use super::parameters::Parameters;
use super::roles::{Role, WriteRoles};
use super::trace::{EndKind, StackFrame};
use super::wrong_write::WrongWrite;
use super::{RECORDING_LIMIT, Recording, Write, WriteTarget, list_cells, name_tile};
use crate::board::{Call, Dialect, Tiling};
use crate::diagnose::finding::{Duty, Finding, FindingKind};
use crate::diagnose::judge::{RecordedPlace, WrongStep};
use crate::diagnose::verdict::Verdict;

/// A watched run that is not exact, with all that its findings are drawn from.
pub(super) struct FailedRun<'a> {
    pub recording: &'a Recording,
    pub roles: &'a WriteRoles,
    pub parameters: &'a Parameters<'a>,
    /// The board that it printed, which may have any size.
    pub printed: Option<&'a Tiling>,
    pub verdict: Verdict,
    pub dialect: Dialect,
}

impl Recording {
    /// Returns the first write that no correct run could make.
    pub fn first_wrong_write(&self) -> Option<Finding> {
        let roles = WriteRoles::new(self);
        let wrong = self.find_wrong_write(&roles)?;
        Some(self.describe_wrong_write(&wrong, &roles, None))
    }

    /// Explains why a watched run got its `verdict`. An `exact` run has no findings.
    ///
    /// The first finding is where the run goes wrong, and has the lines to edit. It may be followed
    /// by the wrong call that led to it, and then by the crash or timeout that came after it.
    pub fn findings(
        &self,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Vec<Finding> {
        if verdict == Verdict::Exact {
            return Vec::new();
        }
        if printed.is_none()
            && let Some(finding) = self.describe_uncalled()
        {
            return vec![finding];
        }
        let roles = &WriteRoles::new(self);
        let parameters = &Parameters::find(self, roles);
        FailedRun { recording: self, roles, parameters, printed, verdict, dialect }.findings()
    }

    /// Creates a finding that is about the board as the recording left it, and about no one write.
    pub(super) fn finding_at_end(
        &self,
        kind: FindingKind,
        message: String,
        stack: Vec<StackFrame>,
        missed: Option<Call>,
    ) -> Finding {
        let place = RecordedPlace {
            moment: self.writes.len(),
            lines: stack.iter().take(1).map(|frame| frame.line).collect(),
            ..RecordedPlace::default()
        };
        let step = WrongStep { call: missed, recorded: Some(place), ..WrongStep::default() };
        Finding::watched(kind, message, stack).with_step(Some(step))
    }
}

impl FailedRun<'_> {
    fn findings(&self) -> Vec<Finding> {
        let recording = self.recording;
        let bad_end = recording.describe_bad_end(self.verdict);
        let last_writes = self.roles.last_writes(recording);
        let is_missing =
            |call: Call| call.tile().iter().any(|cell| !last_writes.contains_key(cell));
        let missed = recording.problem.root().find(is_missing);

        // A correct tiling is never accused, however it came about. But cells that are left at 0
        // may pass for tiles that share the first one's label.
        let is_tiled = self.verdict <= Verdict::Valid
            || self.verdict == Verdict::SharedLabels && missed.is_none();
        let ends_right = self.roles.ends_right(recording);
        if !is_tiled
            && !ends_right
            && let Some(mut findings) = self.explain_first_wrong()
        {
            findings.extend(bad_end);
            return findings;
        }
        // Printing a cell that is still `None` crashes, but the mistake is in the recursion.
        if let Some(missed) = missed
            && (self.crashed_after_recursion() || self.gives_up_at_once())
        {
            let mut findings = self.explain_missing_tile(missed);
            findings.extend(bad_end);
            return findings;
        }
        if let Some(bad_end) = bad_end {
            return self.explain_bad_end(bad_end);
        }

        if let WriteTarget::Lost(reason) = recording.target {
            vec![self.describe_unfollowed(reason)]
        } else if recording.trace.end.kind != EndKind::Exit {
            vec![self.describe_unfollowed(&format!(
                "nothing was wrong when the recording ended, at its limit of time or of \
                 {RECORDING_LIMIT} writes, calls or prints"
            ))]
        } else if ends_right {
            vec![self.explain_right_tiles()]
        } else if let Some(missed) = missed {
            self.explain_missing_tile(missed)
        } else {
            vec![self.describe_unfollowed("its tiles are not the recursion's")]
        }
    }

    /// Explains the first wrong write, or the first wrong tile of a board that is returned.
    fn explain_first_wrong(&self) -> Option<Vec<Finding>> {
        if self.recording.has_only_finished_board() {
            return Some(self.explain_finished_board(self.recording.describe_finished_board()?));
        }
        let wrong = self.recording.find_wrong_write(self.roles)?;
        Some(self.explain_wrong_write(&wrong))
    }

    /// Finds the first duty that is broken on the way to a wrong write.
    fn explain_wrong_write(&self, wrong: &WrongWrite) -> Vec<Finding> {
        let FailedRun { recording, roles, parameters, .. } = *self;
        let write = &recording.writes[wrong.index];
        let tile = roles.by_write[wrong.index].tile();
        let goal = tile.and_then(|tile| self.goal_of_tile(tile));
        let finding = recording.describe_wrong_write(wrong, roles, goal);
        let own = self.writes_of_call(wrong.index, goal);
        let mut origin = Origin::new(parameters);

        let side = recording.problem.side() as i64;
        let lacks_cell =
            !write.has_landed && write.position.iter().all(|index| (0..side).contains(index));
        if recording.rows_are_aliased() || recording.too_few_rows().is_some() || lacks_cell {
            origin.explain_board(PROVEN);
            let duty = if recording.rows_are_aliased() {
                Duty::new(FindingKind::RowsAliased, "makes a board whose rows are all one list")
            } else {
                Duty::new(FindingKind::SideMiscomputed, "makes its board too small")
            };
            return vec![origin.conclude(finding.with_duty(duty), SYMPTOM)];
        }
        origin.trust_cells_before(wrong.index, roles, &own);
        let has_stray_mark = roles.by_write.contains(&Role::StrayMark);
        if tile.is_none() {
            origin.explain_other_hole(self.printed, true);
            origin.follow_write(write, [true, true], POSSIBLE);
            let duty = Duty::new(finding.kind, "marks the wrong cell as the hole");
            return vec![origin.conclude(finding.with_duty(duty), SYMPTOM)];
        }
        if let Some(on_tile) = self.find_split_number(wrong.index, &own) {
            return vec![self.explain_split_number(finding, &on_tile, origin)];
        }

        let node = parameters.tree.node_around(write.invocation);
        let wrong_call = match node {
            Some(node) => parameters
                .wrong_call_around(write.invocation)
                .or_else(|| parameters.misplaced_call_before(node))
                .or_else(|| self.find_overrun(node)),
            // The recursion yields or collects its tiles, and they are written after it.
            None if tile > Some(0) => parameters.first_wrong_call(0..parameters.tree.nodes.len()),
            None => None,
        };
        if let Some(wrong_call) = wrong_call {
            return self.blame_call(finding, &wrong_call, origin);
        }
        if let Some(node) = node
            && let Some(event) = write.event
            && let Some(test) = parameters.find_missing_return(node, event)
        {
            origin.suggest_missing_return(test, event);
            let duty = Duty::new(FindingKind::CallTooDeep, "does not stop where it should");
            return vec![origin.conclude(finding.with_duty(duty), SYMPTOM)];
        }
        if tile == Some(0) {
            origin.explain_other_hole(self.printed, has_stray_mark);
        }
        // Arguments whose meaning is not known have not been checked.
        let has_unchecked_arguments =
            parameters.corner.is_none() || parameters.hole.is_none() || goal.is_none();
        if has_unchecked_arguments && let Some(node) = node {
            origin.suggest_call(parameters.tree.nodes[node].invocation, POSSIBLE);
        }
        let missed = finding.step.as_ref().and_then(|step| step.call);
        origin.explain_cells(&own, wrong.index, missed, goal.is_some());
        let Some(goal) = goal else {
            return vec![origin.conclude(finding, SYMPTOM)];
        };
        let name = name_tile(goal, recording.problem);
        let is_short = own.len() < 3 && own.iter().all(|&index| self.is_in_tile(index, goal));
        let breach = if is_short {
            format!("leaves out a cell of {name}")
        } else {
            format!("puts {name} on the wrong cells")
        };
        let duty = Duty::new(finding.kind, breach);
        vec![origin.conclude(finding.with_duty(duty), SYMPTOM)]
    }

    fn is_in_tile(&self, write: usize, block: Call) -> bool {
        self.recording.cell(write).is_some_and(|cell| block.tile().contains(&cell))
    }

    /// Returns the block that a tile's call is for, if each call before it has placed its own block's
    /// tile and no other.
    fn goal_of_tile(&self, tile: usize) -> Option<Call> {
        let block_at =
            |index: usize| self.parameters.block_around(self.recording.writes[index].invocation);
        let mut earlier = self.roles.tiles[..tile].iter().map(|own| own[0]);
        let is_usual =
            earlier.all(|index| block_at(index).is_none_or(|block| self.is_in_tile(index, block)));
        if !is_usual {
            return None;
        }
        block_at(self.roles.tiles[tile][0])
    }

    /// Returns the writes that are meant for one tile with this one. They are all those of its call
    /// if that has a `goal`, since their labels may be what is wrong.
    fn writes_of_call(&self, index: usize, goal: Option<Call>) -> Vec<usize> {
        let FailedRun { recording, roles, parameters, .. } = *self;
        let node_at =
            |index: usize| parameters.tree.node_around(recording.writes[index].invocation);
        let Some(tile) = roles.by_write[index].tile() else {
            return vec![index];
        };
        let is_own = |&other: &usize| match (roles.by_write[other].tile(), goal) {
            (Some(_), Some(_)) => node_at(other) == node_at(index),
            (other_tile, _) => other_tile == Some(tile),
        };
        (0..recording.writes.len()).filter(is_own).collect()
    }

    /// If a wrong write is on a tile that gets just its three cells but not one label, returns the
    /// writes to those cells.
    fn find_split_number(&self, index: usize, own: &[usize]) -> Option<Vec<usize>> {
        let FailedRun { recording, roles, parameters, .. } = *self;
        let block = recording.call_that_covers(recording.cell(index)?)?;
        let node_at =
            |index: usize| parameters.tree.node_around(recording.writes[index].invocation);
        let on_tile: Vec<usize> = roles
            .meaningful_writes()
            .filter(|&other| self.is_in_tile(other, block) && node_at(other) == node_at(index))
            .collect();
        let &[first, ..] = on_tile.as_slice() else {
            return None;
        };
        let is_covered = |cell| on_tile.iter().any(|&other| recording.cell(other) == Some(cell));
        let is_alone = own.iter().all(|other| on_tile.contains(other));
        if on_tile.len() != 3 || !block.tile().into_iter().all(is_covered) || !is_alone {
            return None;
        }
        let label = |index: usize| &recording.writes[index].label;
        if on_tile.iter().all(|&other| label(other) == label(first)) { None } else { Some(on_tile) }
    }

    /// Rewords the finding of a tile whose three writes have different labels, and follows the first
    /// that differs.
    fn explain_split_number(
        &self,
        mut finding: Finding,
        on_tile: &[usize],
        mut origin: Origin,
    ) -> Finding {
        let writes = &self.recording.writes;
        let first = &writes[on_tile[0]].label;
        let other = on_tile
            .iter()
            .copied()
            .find(|&index| writes[index].label != *first)
            .unwrap_or(on_tile[0]);
        origin.trust_labels_before(other, self.roles);
        origin.explain_label(&writes[other], format!("the tile's first cell has {first}"), CERTAIN);
        origin.suggest_write(&writes[other], POSSIBLE);

        let labels: Vec<&str> = on_tile.iter().map(|&index| writes[index].label.as_str()).collect();
        let cells = list_cells(on_tile.iter().map(|&index| writes[index].short_place()));
        if let Some(shown) = finding.place().and_then(|place| place.write) {
            let Write { label, .. } = &writes[shown];
            let place = writes[shown].place();
            finding.message = format!(
                "writes {label} at {place}. The tile on {cells} gets the numbers {}",
                labels.join(", ")
            );
        }
        if let Some(step) = &mut finding.step {
            step.call =
                self.recording.cell(other).and_then(|cell| self.recording.call_that_covers(cell));
        }
        let duty =
            Duty::new(FindingKind::TileNumber, "gives the cells of one tile different numbers");
        origin.conclude(finding.with_duty(duty), SYMPTOM)
    }

    /// Blames a call for a single cell that writes.
    fn find_overrun(&self, node: usize) -> Option<WrongCall> {
        let parameters = self.parameters;
        // In some right programs, only the calls for single cells write.
        let has_larger_writer =
            parameters.first_writes.keys().any(|&other| parameters.side(other) > 1);
        let is_endless = self.recording.trace.end.kind == EndKind::Recursion;
        let is_too_deep = parameters.side(node) == 1 && (has_larger_writer || is_endless);
        if is_too_deep || parameters.lacks_base_case(node) {
            Some(parameters.overrun(node, node))
        } else {
            None
        }
    }

    /// Returns a finding with the lines behind a wrong call, and then that call as a finding.
    pub fn blame_call(
        &self,
        finding: Finding,
        wrong_call: &WrongCall,
        mut origin: Origin,
    ) -> Vec<Finding> {
        wrong_call.explain(&mut origin);
        let finding = origin.conclude(finding.with_duty(wrong_call.duty.clone()), SYMPTOM);
        vec![finding, wrong_call.finding(self.parameters)]
    }

    /// Whether the recursion wrote to the board and returned, and the program crashed only then.
    fn crashed_after_recursion(&self) -> bool {
        let Recording { trace, writes, .. } = self.recording;
        let is_in_recursion = |invocation| self.parameters.tree.node_around(invocation).is_some();
        trace.end.kind == EndKind::Crash
            && !is_in_recursion(trace.last_invocation())
            && writes.iter().any(|write| is_in_recursion(write.invocation))
    }

    fn explain_bad_end(&self, finding: Finding) -> Vec<Finding> {
        let parameters = self.parameters;
        let last = self.recording.trace.last_invocation();
        let mut origin = Origin::new(parameters);
        origin.trust_cells_before(usize::MAX, self.roles, &[]);
        origin.explain_end();
        let wrong_call = parameters.wrong_call_around(last).or_else(|| {
            let node = parameters
                .tree
                .node_around(last)
                .filter(|&node| parameters.lacks_base_case(node))?;
            Some(parameters.overrun(node, node))
        });
        // A name that is not defined is a mistake in any call.
        let error = &self.recording.trace.end.error;
        let is_by_name = error.starts_with("NameError") || error.starts_with("UnboundLocalError");
        match wrong_call {
            Some(wrong_call) if !is_by_name => self.blame_call(finding, &wrong_call, origin),
            _ => vec![origin.conclude(finding, PLAUSIBLE * LIKELY)],
        }
    }

    fn describe_unfollowed(&self, reason: &str) -> Finding {
        let message = format!("could not be followed write by write: {reason}");
        self.recording.finding_at_end(FindingKind::Unfollowed, message, Vec::new(), None)
    }
}
