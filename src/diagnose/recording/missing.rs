//! Explains a block that never gets its tile: no call is made for it, or that call ends too early.

use super::findings::FailedRun;
use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE, PROVEN};
use super::search::WrongValue;
use super::trace::{EndKind, Location};
use super::{list_cells, name_block, name_part};
use crate::board::{Call, FaultKind};
use crate::diagnose::finding::{Duty, Finding, FindingKind};

const UNWRITTEN: FindingKind = FindingKind::Fault(FaultKind::Uncovered);

impl FailedRun<'_> {
    /// Describes the first block that got no tile, at the line that left without it, and then any
    /// wrong call that led to that.
    pub fn explain_missing_tile(&self, missed: Call) -> Vec<Finding> {
        let FailedRun { recording, parameters, .. } = *self;
        let tree = &parameters.tree;
        let outer = recording.calls_around(missed.corner).find(|call| call.side == 2 * missed.side);
        let invocation_given = |call: Call| Some(tree.nodes[parameters.node_for(call)?].invocation);
        // Where the arguments don't tell, a block's invocation is the one that wrote its tile.
        let invocation_that_wrote = |call: Call| {
            let last_writes = self.roles.last_writes(recording);
            let writer = recording.writes[*last_writes.get(&call.tile()[0])?].invocation;
            tree.node_around(writer).map(|node| tree.nodes[node].invocation).or(writer)
        };
        let own = invocation_given(missed);
        let parent =
            outer.and_then(|call| invocation_given(call).or_else(|| invocation_that_wrote(call)));
        let invocation = own.or(parent).or_else(|| self.last_invocation_for_board());

        let block = name_block(missed);
        let cells = list_cells(missed.tile());
        let returned_at = invocation.and_then(|invocation| {
            Some(Location { invocation, line: recording.trace.invocations[invocation].last_line? })
        });
        let end = &recording.trace.end;
        let exited_at = if end.kind == EndKind::Exit { end.location } else { None };
        let is_uncalled = own.is_none() && parent.is_some() && parameters.corner.is_some();
        let mut duty = None;
        let message = if exited_at.is_some() && returned_at.is_none() {
            format!("ends the program with no tile on {cells}, in {block}")
        } else if own.is_some() && missed == recording.problem.root() {
            // The first call may have been given less than the board, such as n for the side. So
            // this does not claim that it was the call for that block.
            format!("is its call's last line, and no tile is on {cells}, the centre of {block}")
        } else if own.is_some() {
            let name = name_part(missed, recording.problem);
            duty = Some(Duty::new(UNWRITTEN, format!("places no tile in its call for {name}")));
            format!("is the last line of the call for {block}. No tile is on {cells}")
        } else if is_uncalled {
            let name = name_part(missed, recording.problem);
            duty = Some(Duty::new(UNWRITTEN, format!("makes no call for {name}")));
            format!("is its call's last line, with no call made for {block}")
        } else if returned_at.is_some() {
            format!("is its call's last line, and no tile is on {cells}, in {block}")
        } else {
            format!("ends with no tile on {cells}, in {block}")
        };
        let stack = recording.trace.stack(returned_at.or(exited_at));
        let mut finding = recording.finding_at_end(UNWRITTEN, message, stack, Some(missed));
        finding.duty = duty;

        let mut origin = Origin::new(parameters);
        origin.trust_cells_before(usize::MAX, self.roles, &[]);
        if returned_at.is_none() && exited_at.is_some() {
            return vec![origin.conclude(finding, CERTAIN)];
        }
        let siblings =
            tree.node_around(parent).into_iter().flat_map(|node| tree.nodes[node].children.clone());
        let misplaced = parameters
            .first_wrong_call(siblings)
            .filter(|call| call.duty.kind != FindingKind::ChildHole);
        if let Some(wrong_call) = parameters.wrong_call_around(invocation).or(misplaced) {
            return self.blame_call(finding, &wrong_call, origin);
        }
        if recording.too_few_rows().is_some() {
            origin.explain_board(PROVEN);
        }
        let own = if parent.is_none() { invocation } else { own };
        if let Some(own) = own {
            let is_whole_board = missed.side == recording.problem.side();
            origin.suggest_call(own, if is_whole_board { CERTAIN } else { POSSIBLE });
        } else if parent.is_none() {
            origin.explain_print(recording.busiest_print(), LIKELY);
        }
        origin.explain_missing_tile(missed, own, parent);
        vec![origin.conclude(finding, POSSIBLE)]
    }

    /// Whether no tile is placed, because the call for the whole board returns at a test.
    pub fn gives_up_at_once(&self) -> bool {
        let trace = &self.recording.trace;
        let Some(index) = self.last_invocation_for_board() else {
            return false;
        };
        let invocation = &trace.invocations[index];
        let guard = invocation.result.and_then(|result| trace.flow.events[result].guard);
        let returns_at_test = guard.is_some_and(|guard| {
            trace.flow.events[guard].invocation == index && self.parameters.is_size_test(guard)
        });
        // A call that returns a board, or that has stored anything, may have tiled in its own way.
        let has_stored = (0..trace.flow.events.len()).any(|event| {
            let own = trace.flow.events[event].invocation;
            let is_helper =
                trace.invocations[own].caller.is_some_and(|caller| caller.invocation == index);
            (own == index || is_helper)
                && matches!(trace.flow.kind(event), SiteKind::Store | SiteKind::Collection)
        });
        returns_at_test
            && !has_stored
            && self.roles.tiles.is_empty()
            && self.parameters.tree.nodes.is_empty()
    }

    /// Guesses which invocation was to tile the board in a run that never recurs. It is the last
    /// one that was given the side or n, and at least two more numbers for the hole.
    fn last_invocation_for_board(&self) -> Option<usize> {
        let sizes = [self.recording.problem.side() as i64, self.recording.problem.n().into()];
        self.recording.trace.invocations.iter().rposition(|invocation| {
            let mut numbers = invocation.arguments.iter().flat_map(|argument| &argument.numbers);
            numbers.clone().count() >= 3 && numbers.any(|number| sizes.contains(number))
        })
    }
}

impl Origin<'_> {
    /// Explains a block that has no tile. `own` is the invocation that is made for it, if one is.
    fn explain_missing_tile(&mut self, missed: Call, own: Option<usize>, parent: Option<usize>) {
        let parameters = self.parameters;
        let node = if own.is_none() { parameters.tree.node_around(parent) } else { None };
        let Some(parent) = node.filter(|&node| !parameters.tree.nodes[node].children.is_empty())
        else {
            // The call has ended too early, and its last test is the likeliest reason.
            let invocation = own.or(parent);
            let flow = self.flow;
            let is_own_test = |&event: &usize| {
                flow.site(event).is_test && Some(flow.events[event].invocation) == invocation
            };
            if let Some(test) = (0..flow.events.len()).rfind(is_own_test) {
                self.accuse(test, LIKELY);
                self.follow(test, &WrongValue::any(POSSIBLE), LIKELY);
            }
            self.follow_tests(invocation, PLAUSIBLE);
            return;
        };
        let mut first_events = parameters.tree.nodes[parent]
            .children
            .iter()
            .map(|&call| parameters.invocation(call).first_event());
        if first_events.any(|event| self.is_guarded_by_test(event)) {
            self.follow_tests(Some(parameters.tree.nodes[parent].invocation), PLAUSIBLE);
        }
        // The missing call belongs after the one for the quadrant before it.
        let calls = &parameters.tree.nodes[parent].children;
        let place =
            parameters.blocks[parent].map_or(0, |block| block.quadrant_of(missed.corner) as usize);
        for (index, &call) in calls.iter().enumerate() {
            let invocation = parameters.invocation(call);
            let (Some(caller), Some(block)) = (invocation.caller, parameters.blocks[call]) else {
                self.suggest_call(parameters.tree.nodes[call].invocation, POSSIBLE);
                continue;
            };
            let weight = if index + 1 == place.max(1) {
                PLAUSIBLE
            } else if index == place {
                LIKELY / 2.0
            } else {
                0.0
            };
            let name = name_part(block, parameters.recording.problem);
            self.suggest(caller, weight, &format!("makes the call for {name}"));
            self.follow_loops_around(invocation.first_event(), Some(parent), CERTAIN);
        }
    }
}
