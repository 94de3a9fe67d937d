//! Decides what a recording shows to be wrong.
//!
//! The questions are asked in the order in which a student should hear the answers. Is a write
//! wrong? Did the run crash or hang? Is a tile missing? If none of that, the tiles are right, and
//! only their labels or their printing can differ.

use super::parameters::Parameters;
use super::roles::WriteRoles;
use super::trace::{EndKind, Location, StackFrame};
use super::{RECORDING_LIMIT, Recording, Target, list_cells, name_block};
use crate::board::{Call, Dialect, FaultKind, Tiling};
use crate::diagnose::finding::{Finding, FindingKind};
use crate::diagnose::judge::{RecordedPlace, WrongStep};
use crate::diagnose::verdict::Verdict;

impl Recording {
    /// Returns the first write that no correct run could make.
    pub fn first_wrong_write(&self) -> Option<Finding> {
        let roles = WriteRoles::new(self);
        let wrong = self.find_wrong_write(&roles)?;
        Some(self.describe_wrong_write(&wrong, &roles))
    }

    /// Explains why a watched run got its `verdict`. An `exact` run has no findings.
    ///
    /// The first finding is where the run goes wrong. It may be followed by the wrong call that led
    /// to it, and then by the crash or timeout that came after it.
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
        let roles = WriteRoles::new(self);
        let parameters = Parameters::find(self, &roles);
        let bad_end = self.describe_bad_end(verdict);
        let missing_tile = self.describe_missing_tile(&roles, &parameters);

        // A correct tiling is never accused, however it came about. But cells that are left at 0
        // may pass for tiles that share the first one's label.
        let is_tiled = verdict <= Verdict::Valid
            || verdict == Verdict::SharedLabels && missing_tile.is_empty();
        let ends_right = roles.ends_right(self);
        if !is_tiled
            && !ends_right
            && let Some(wrong) = self.find_wrong_write(&roles)
        {
            let finding = self.describe_wrong_write(&wrong, &roles);
            let wrong_call = self.call_behind_write(&finding, &parameters);
            return [Some(finding), wrong_call, bad_end].into_iter().flatten().collect();
        }
        // Printing a cell that is still `None` crashes, but the mistake is in the recursion.
        if !missing_tile.is_empty() && self.crashed_after_recursion(&parameters) {
            return missing_tile.into_iter().chain(bad_end).collect();
        }
        if let Some(bad_end) = bad_end {
            let wrong_call = parameters.wrong_call_up_to(self.trace.last_invocation());
            return std::iter::once(bad_end).chain(wrong_call).collect();
        }

        if let Target::Lost(reason) = self.target {
            vec![self.describe_unfollowed(reason)]
        } else if self.trace.end.kind != EndKind::Exit {
            vec![self.describe_unfollowed(&format!(
                "nothing was wrong when the recording ended, at its limit of time or of \
                 {RECORDING_LIMIT} writes, calls or prints"
            ))]
        } else if ends_right {
            vec![self.describe_right_tiles(&roles, printed, verdict, dialect)]
        } else if missing_tile.is_empty() {
            vec![self.describe_unfollowed("its tiles are not the recursion's")]
        } else {
            missing_tile
        }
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

    /// Returns the wrong call that led to a wrong write.
    fn call_behind_write(&self, finding: &Finding, parameters: &Parameters) -> Option<Finding> {
        let place = finding.place()?;
        let writer = self.writes[place.write?].invocation;
        if parameters.tree.node_around(writer).is_some() {
            parameters.wrong_call_up_to(writer)
        } else if place.tile.is_some() {
            // The recursion yields or collects its tiles, and they are written after it.
            parameters.first_wrong_call()
        } else {
            None
        }
    }

    /// Whether the recursion wrote to the board and returned, and the program crashed only then.
    fn crashed_after_recursion(&self, parameters: &Parameters) -> bool {
        let is_in_recursion = |invocation| parameters.tree.node_around(invocation).is_some();
        self.trace.end.kind == EndKind::Crash
            && !is_in_recursion(self.trace.last_invocation())
            && self.writes.iter().any(|write| is_in_recursion(write.invocation))
    }

    /// Describes the crash or the timeout that ended the run, if one did.
    fn describe_bad_end(&self, verdict: Verdict) -> Option<Finding> {
        let end = &self.trace.end;
        let (kind, mut message) = match end.kind {
            EndKind::Crash => (FindingKind::Crash, format!("raises {}", end.error)),
            EndKind::Recursion => (FindingKind::EndlessRecursion, "raises RecursionError".into()),
            // Watching slows a program down, so only the plain run's verdict tells that it hangs.
            EndKind::Timeout | EndKind::Limit if verdict == Verdict::Timeout => {
                (FindingKind::Hang, "is still running when the recording ends".into())
            }
            _ => return None,
        };
        let side = self.problem.side();
        if let Target::Watched { rows: Some(rows), .. } = self.target
            && rows < side
        {
            message += &format!(". Its board has {rows} of the {side} rows that it needs");
        }
        Some(self.finding_at_end(kind, message, self.trace.stack(end.location), None))
    }

    fn describe_unfollowed(&self, reason: &str) -> Finding {
        let message = format!("could not be followed write by write: {reason}");
        self.finding_at_end(FindingKind::Unfollowed, message, Vec::new(), None)
    }

    /// Describes the first block that got no tile, at the line that returned without it, and then
    /// any wrong call that led to that. Returns nothing if every tile's cells were written.
    fn describe_missing_tile(&self, roles: &WriteRoles, parameters: &Parameters) -> Vec<Finding> {
        let last_writes = roles.last_writes(self);
        let root = self.problem.root();
        let is_missing =
            |call: Call| call.tile().iter().any(|cell| !last_writes.contains_key(cell));
        let Some(missed) = root.find(is_missing) else {
            return Vec::new();
        };

        let tree = &parameters.tree;
        let invocation_given = |call: Call| {
            let node = (0..tree.nodes.len())
                .find(|&node| parameters.reference_call(node) == Some(call))?;
            Some(tree.nodes[node].invocation)
        };
        // Where the arguments don't tell, a block's invocation is the one that wrote its tile.
        let invocation_that_wrote = |call: Call| {
            let writer = self.writes[*last_writes.get(&call.tile()[0])?].invocation;
            tree.node_around(writer).map(|node| tree.nodes[node].invocation).or(writer)
        };
        let own = invocation_given(missed);
        let parent = self
            .calls_around(missed.corner)
            .find(|call| call.side == 2 * missed.side)
            .and_then(|call| invocation_given(call).or_else(|| invocation_that_wrote(call)));

        let block = name_block(missed);
        let cells = list_cells(missed.tile());
        let message = if own.is_some() && missed == root {
            // The first call may have been given less than the board, such as n for the side. So
            // this does not claim that it was the call for that block.
            format!("returns with no tile on {cells}, the centre of {block}")
        } else if own.is_some() {
            format!("returns from the call for {block}. No tile is on {cells}")
        } else if parent.is_some() && parameters.corner.is_some() {
            format!("returns with no call made for {block}")
        } else {
            format!("returns with no tile on {cells}, in {block}")
        };

        let invocation = own.or(parent).or_else(|| self.last_invocation_for_board());
        let returned_at = invocation.and_then(|invocation| {
            Some(Location { invocation, line: self.trace.invocations[invocation].last_line? })
        });
        let kind = FindingKind::Fault(FaultKind::Uncovered);
        let finding =
            self.finding_at_end(kind, message, self.trace.stack(returned_at), Some(missed));
        let wrong_call =
            parameters.wrong_call_up_to(invocation).or_else(|| parameters.first_wrong_call());
        std::iter::once(finding).chain(wrong_call).collect()
    }

    /// Guesses which invocation was to tile the board in a run that never recurs. It is the last
    /// one that was given the side or n, and at least two more numbers for the hole.
    fn last_invocation_for_board(&self) -> Option<usize> {
        let sizes = [self.problem.side() as i64, self.problem.n().into()];
        self.trace.invocations.iter().rposition(|invocation| {
            let mut numbers = invocation.arguments.iter().flat_map(|argument| &argument.numbers);
            numbers.clone().count() >= 3 && numbers.any(|number| sizes.contains(number))
        })
    }
}
