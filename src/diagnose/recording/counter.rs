//! Explains a tile that is on the right cells and has the wrong number: it finds the line that moved
//! the counter, started it again, or lost it.

use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, POSSIBLE, PROVEN, WrongValue};
use super::roles::WriteRoles;
use super::{Write, name_part};
use crate::board::{Call, FaultKind, number};
use crate::diagnose::finding::FindingKind;

impl Origin<'_> {
    /// Trusts the labels of the tiles' writes before the one with this index.
    pub fn trust_labels_before(&mut self, end: usize, roles: &WriteRoles) {
        let writes = &self.parameters.recording.writes;
        for index in roles.meaningful_writes().take_while(|&index| index < end) {
            if let Some(event) = self.label_event(&writes[index]) {
                self.trust(event, false);
            }
        }
    }

    /// Returns the event of the value that a write puts in its cell.
    pub fn label_event(&self, write: &Write) -> Option<usize> {
        let event = write.event?;
        Some(self.flow.events[event].source.unwrap_or(event))
    }

    /// Returns the event that made the number in a write's label, which may be a string or an object.
    fn number_event(&self, write: &Write) -> Option<usize> {
        let label = self.label_event(write)?;
        let due = number(&write.label)?;
        let has_number = |event: usize| self.flow.number(event).is_some();
        let history = self.flow.history(label, has_number);
        let is_label = |&event: &usize| self.flow.number(event) == Some(due);
        // The 2 in `str(count).zfill(2)` is no counter, even when that is at 2.
        let mut numbers = history.into_iter().filter(is_label);
        let first = numbers.clone().next();
        let found = numbers.find(|&event| self.flow.kind(event) != SiteKind::Constant).or(first);
        found.map(|event| self.flow.maker(event))
    }

    /// Follows a wrong label back. `instead` says what it should be.
    pub fn explain_label(&mut self, write: &Write, instead: String) {
        if let Some(label) = self.label_event(write) {
            self.follow(label, &WrongValue::label(instead), CERTAIN);
        }
    }

    /// Explains why a write has the label that an `earlier` one gave another tile. Returns the kind of
    /// mistake: the counter is stuck, or a move of it is undone or lost.
    pub fn explain_reuse(&mut self, write: &Write, earlier: &Write) -> FindingKind {
        let instead = "an earlier tile has that number".to_owned();
        let made = self.number_event(write);
        let Some(made) = made.filter(|&made| Some(made) == self.number_event(earlier)) else {
            // The number was made a second time, and the search finds where.
            self.explain_label(write, instead);
            self.suggest_write(earlier, POSSIBLE);
            if let Some(node) = self
                .parameters
                .tree
                .node_around(write.invocation)
                .max(self.parameters.tree.node_around(earlier.invocation))
                && let Some(caller) = self.parameters.invocation(node).caller
            {
                self.suggest(
                    caller,
                    LIKELY * LIKELY * LIKELY,
                    "makes the call for one of the two tiles",
                );
            }
            return FindingKind::Fault(FaultKind::LabelReused);
        };
        let flow = self.flow;
        let end = write.event.unwrap_or(flow.events.len());
        let is_move = |&event: &usize| {
            matches!(flow.kind(event), SiteKind::Update | SiteKind::Arithmetic)
                && flow.number(event) == flow.number(made).map(|number| number + 1)
                && flow.events[event].operands.iter().any(|&operand| flow.maker(operand) == made)
        };
        let Some(moved) = (made..end).find(is_move) else {
            if let Some(late) = (end..flow.events.len()).find(is_move) {
                self.accuse_with(
                    late,
                    POSSIBLE,
                    "moves on only after both tiles have their number".into(),
                );
            }
            self.suggest_line_after(earlier);
            let message = format!(
                "{} {} on {}, and that number is not moved on before another tile takes it",
                self.parameters.recording.verb(),
                earlier.label,
                earlier.short_place()
            );
            if let Some(location) = earlier.location() {
                self.suggest(location, POSSIBLE, &message);
            }
            self.explain_label(write, instead);
            self.suggest_counter(made);
            return FindingKind::CounterStuck;
        };

        let next = flow.number(moved).unwrap_or_default();
        let last_copy =
            (moved..end).rev().find(|&event| flow.maker(event) == moved).unwrap_or(moved);
        if flow.kind(last_copy) == SiteKind::Call {
            self.accuse_with(last_copy, PROVEN, format!("returns {next}, and that is not kept"));
        }
        let message = format!("moves on to {next}, but the later tile does not get that number");
        self.accuse_with(moved, LIKELY * LIKELY, message);
        if let Some(node) = self.parameters.tree.node_around(write.invocation)
            && self.parameters.node_at(moved) != self.parameters.tree.nodes[node].parent
            && let Some(caller) = self.parameters.invocation(node).caller
        {
            let message = format!("makes the call that takes {} again", write.label);
            self.suggest(caller, LIKELY * 0.9, &message);
        }
        self.explain_label(write, instead);
        FindingKind::CounterReset
    }

    /// Points at the line that a call runs next after a tile's write, where a move may be missing.
    fn suggest_line_after(&mut self, write: &Write) {
        let (Some(store), Some(location)) = (write.event, write.location()) else {
            return;
        };
        let flow = self.flow;
        let mut later = (store..flow.events.len()).map(|event| flow.location(event));
        if let Some(next) =
            later.find(|at| at.invocation == location.invocation && at.line > location.line)
        {
            self.suggest(next, POSSIBLE, &format!("runs after {} is written", write.label));
        }
    }

    /// Points at the line that last set a counter that is stuck.
    fn suggest_counter(&mut self, made: usize) {
        if let Some(number) = self.flow.number(made) {
            self.accuse_with(
                made,
                POSSIBLE,
                format!("is the last to set the counter, to {number}"),
            );
        }
    }

    /// Explains a run whose counter is right, but which comes to `block` where `due` has its turn.
    pub fn explain_order(&mut self, block: Call, due: Call, roles: &WriteRoles) {
        let parameters = self.parameters;
        let recording = parameters.recording;
        if due.region().contains(block.corner) && due.side > block.side {
            // The larger block's own tile is numbered only after its quadrants.
            if let Some(&late) = roles.last_writes(recording).get(&due.tile()[0]) {
                let write = &recording.writes[late];
                self.suggest_write(write, LIKELY);
                let name = name_part(due, recording.problem);
                self.explain_label(
                    write,
                    format!("the tile of {name} should be numbered before its quadrants"),
                );
            }
        }
        let Some(node) = parameters.node_for(block) else {
            return;
        };
        // The call to move is the one for the largest block that does not hold the one that is due.
        let path = parameters.tree.path_to(Some(parameters.tree.nodes[node].invocation));
        let early = path.into_iter().find(|&node| {
            parameters.blocks[node]
                .is_some_and(|outer| !outer.region().contains(due.corner) || outer.side < due.side)
        });
        for (node, weight) in [(early, LIKELY), (parameters.node_for(due), LIKELY * LIKELY)] {
            let Some(node) = node.filter(|&node| node > 0) else { continue };
            let (Some(caller), Some(block)) =
                (parameters.invocation(node).caller, parameters.blocks[node])
            else {
                continue;
            };
            let name = name_part(block, recording.problem);
            self.suggest(caller, weight, &format!("makes the call for {name}"));
            let parent = parameters.tree.nodes[node].parent;
            self.follow_loop(parameters.invocation(node).first_event(), parent, PROVEN * weight);
        }
    }
}
