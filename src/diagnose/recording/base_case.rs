//! Explains a recursion that goes on below a single cell: it has no base case, or a wrong one.

use super::duties::WrongCall;
use super::flow::{Flow, SiteKind};
use super::origin::{CERTAIN, LIKELY, Origin, POSSIBLE, PROVEN};
use super::parameters::Parameters;
use super::search::WrongValue;
use super::trace::Location;
use crate::diagnose::finding::{Duty, FindingKind};

impl Parameters<'_> {
    /// Describes a call for a single cell that goes on as if it had a block to tile. `shown` is the
    /// call to quote for it.
    pub fn overrun(&self, single: usize, shown: usize) -> WrongCall {
        let side = self.recording.problem.side();
        let breach = if self.lacks_base_case(single) {
            "has no base case"
        } else {
            "does not stop where it should"
        };
        let message = if shown == single {
            "makes a call for a single cell, which has no tile to place".into()
        } else {
            format!("makes a call, though halving {side} has already led down to a single cell")
        };
        let duty = Duty::new(FindingKind::CallTooDeep, breach);
        WrongCall { node: shown, duty, message, wrong_values: Vec::new() }
    }

    /// Returns the test for a call's size that was true, and so led into its base case.
    fn find_base_case_test(&self, node: usize) -> Option<usize> {
        let flow = &self.recording.trace.flow;
        self.size_tests(node).into_iter().find(|&test| flow.text(test) == Some("True"))
    }

    /// Returns the test of a base case for 2×2 that has placed its tile, if the call then goes on to
    /// the `later` event outside that case.
    pub fn find_missing_return(&self, node: usize, later: usize) -> Option<usize> {
        let flow = &self.recording.trace.flow;
        if self.side(node) != 2 {
            return None;
        }
        let test = self.find_base_case_test(node)?;
        let writes = self.recording.writes.iter().filter_map(|write| write.event);
        let in_branch = writes.filter(|&write| flow.guards(write).any(|guard| guard == test));
        let has_placed_tile = in_branch.take_while(|&write| write < later).count() >= 3;
        if has_placed_tile && flow.end_of_branch(test, later).is_some() { Some(test) } else { None }
    }

    /// Returns the tests of a call that are about its block alone, as that of a base case is.
    fn size_tests(&self, node: usize) -> Vec<usize> {
        let mut tests = self.tests_in(node);
        tests.retain(|&test| self.is_size_test(test));
        tests
    }

    /// Whether a test is about its call's block alone, and not about the hole or the board.
    pub fn is_size_test(&self, test: usize) -> bool {
        let flow = &self.recording.trace.flow;
        let node = self.node_at(test);
        if node.is_none() && !self.tree.nodes.is_empty() {
            return false;
        }
        let invocation =
            node.map_or(flow.events[test].invocation, |node| self.tree.nodes[node].invocation);
        let is_given = |event: usize| {
            let own = flow.events[event].invocation;
            own < invocation || own == invocation && flow.kind(event) == SiteKind::Parameter
        };
        let history = flow.history(test, is_given);
        let own_guard =
            flow.events[test].guard.filter(|&guard| flow.events[guard].invocation >= invocation);
        if history.iter().chain(&own_guard).any(|&event| flow.kind(event) == SiteKind::Loop) {
            return false;
        }
        let given: Vec<usize> = history.into_iter().filter(|&event| is_given(event)).collect();
        !given.is_empty() && given.into_iter().all(|event| self.may_be_about_block(node, event))
    }

    /// Whether a value that a call is given may tell its block's size or corner.
    fn may_be_about_block(&self, node: Option<usize>, event: usize) -> bool {
        let flow = &self.recording.trace.flow;
        if let Some(node) = node
            && !self.extents.is_empty()
            && self.corner.is_some()
            && flow.number(event).is_some()
        {
            let sizes = self.extents.iter().map(|&(slot, _)| slot);
            return sizes
                .chain(self.corner.into_iter().flatten())
                .any(|slot| self.is_in_slot(node, slot, event));
        }
        let is_read_hole = |input: usize| self.input.hole.contains(&Some(input));
        let is_hole = node.is_some_and(|node| self.hole_axis(node, event).is_some());
        !is_hole && !flow.history(event, is_read_hole).into_iter().any(is_read_hole)
    }

    /// Whether a call is for a single cell, and neither it nor its caller has tested its size.
    pub fn lacks_base_case(&self, node: usize) -> bool {
        let mut callers = std::iter::successors(Some(node), |&inner| self.tree.nodes[inner].parent);
        let events = &self.recording.trace.flow.events;
        let is_recorded =
            events.iter().any(|event| event.invocation == self.tree.nodes[node].invocation);
        self.side(node) == 1 && is_recorded && callers.all(|call| self.size_tests(call).is_empty())
    }
}

impl WrongCall {
    pub fn explain_overrun(&self, origin: &mut Origin) {
        let parameters = origin.parameters;
        let node = &parameters.tree.nodes[self.node];
        let is_single = parameters.side(self.node) == 1;
        let single = if is_single { self.node } else { node.parent.unwrap_or(self.node) };
        let tests = parameters.size_tests(single);
        if parameters.lacks_base_case(single) {
            let invocation = parameters.tree.nodes[single].invocation;
            let message = "runs for a single cell too. Before it, test the size and return";
            origin.suggest_first_statement(invocation, PROVEN, message);
        }
        // A base case for 2×2 that lacks its `return` has let the caller go on.
        if let Some(outer) = parameters.tree.nodes[single].parent
            && let Some(argument) = parameters.invocation(single).first_event()
            && let Some(test) = parameters.find_base_case_test(outer)
        {
            origin.suggest_missing_return(test, argument);
        }
        for (test, weight) in tests.into_iter().zip([CERTAIN, POSSIBLE]) {
            origin.accuse(test, weight);
            origin.follow(test, &WrongValue::any(POSSIBLE), LIKELY);
        }
    }
}

impl Origin<'_> {
    /// Points at the end of a test's branch, if the run goes on to the `later` event after that.
    pub fn suggest_missing_return(&mut self, test: usize, later: usize) {
        self.accuse(test, CERTAIN);
        if let Some(last) = self.flow.end_of_branch(test, later) {
            self.suggest(last, PROVEN, "ends the branch for the base case, with no `return`");
        }
    }

    /// Points at the first statement of an invocation, before which one is missing.
    pub fn suggest_first_statement(&mut self, invocation: usize, weight: f32, message: &str) {
        let def_line = self.parameters.recording.trace.invocations[invocation].first_line;
        let mut locations = (0..self.flow.events.len()).map(|event| self.flow.location(event));
        let first = locations.find(|at| at.invocation == invocation && at.line > def_line);
        self.suggest(first.unwrap_or(Location { invocation, line: def_line }), weight, message);
    }
}

impl Flow {
    /// Returns the last line of the branch that a test has led into, if the `later` event is past it.
    fn end_of_branch(&self, test: usize, later: usize) -> Option<Location> {
        let is_inside = |event: usize| self.guards(event).any(|guard| guard == test);
        if is_inside(later) {
            return None;
        }
        let locations =
            (test..later).filter(|&event| is_inside(event)).map(|event| self.location(event));
        let invocation = self.events[test].invocation;
        locations.filter(|at| at.invocation == invocation).max_by_key(|at| at.line)
    }
}
