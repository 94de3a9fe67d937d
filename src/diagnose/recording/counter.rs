//! Explains a tile that is on the right cells and has the wrong number: it finds the line that moved
//! the counter, started it again, or lost it.

use super::Write;
use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE, PROVEN};
use super::roles::WriteRoles;
use super::search::WrongValue;
use crate::board::{FaultKind, number};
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

    /// Returns the node that gives a cell its label.
    fn node_of(&self, write: &Write) -> Option<usize> {
        self.parameters.node_at(write.event?)
    }

    /// Follows a wrong label back. `instead` says what it should be.
    pub fn explain_label(&mut self, write: &Write, instead: String, weight: f32) {
        if let Some(label) = self.label_event(write) {
            self.follow(label, &WrongValue::label(instead), weight);
        }
    }

    /// Explains why a write has the label that the last write of an `earlier` tile has. Returns the kind of
    /// mistake: the counter is stuck, or a move of it is undone or lost.
    pub fn explain_reuse(&mut self, write: &Write, earlier: &Write) -> FindingKind {
        let instead = "an earlier tile has that number".to_owned();
        let made = self.number_event(write);
        let Some(made) = made.filter(|&made| Some(made) == self.number_event(earlier)) else {
            // The number was made a second time, and the search finds where.
            self.explain_label(write, instead, CERTAIN);
            self.suggest_write(earlier, POSSIBLE);
            if let Some(node) = self.node_of(write).max(self.node_of(earlier))
                && let Some(caller) = self.parameters.invocation(node).caller
            {
                self.suggest(caller, PLAUSIBLE * LIKELY, "makes the call for one of the two tiles");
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
                self.suggest(location, LIKELY / 2.0, &message);
            }
            self.explain_label(write, instead, LIKELY);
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
        self.accuse_with(moved, PLAUSIBLE, message);
        if let Some(node) = self.node_of(write)
            && self.parameters.node_at(moved) != self.parameters.tree.nodes[node].parent
            && let Some(caller) = self.parameters.invocation(node).caller
        {
            let message = format!("makes the call that takes {} again", write.label);
            self.suggest(caller, PLAUSIBLE, &message);
        }
        self.explain_label(write, instead, CERTAIN);
        FindingKind::CounterReset
    }

    /// Points at the line that a call runs next after a tile's write, where a move may be missing.
    fn suggest_line_after(&mut self, write: &Write) {
        let Some(store) = write.event else {
            return;
        };
        let flow = self.flow;
        let location = flow.location(store);
        let mut later = (store..flow.events.len()).map(|event| flow.location(event));
        if let Some(next) =
            later.find(|at| at.invocation == location.invocation && at.line > location.line)
        {
            self.suggest(next, PLAUSIBLE, &format!("runs after {} is written", write.label));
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
}
