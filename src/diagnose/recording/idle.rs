//! Finds code that was meant to do something and can't, whatever the run's mistake is.
//!
//! Examples are `++count`, a statement after a `return`, and `[r, c] == (row, col)`.

use std::collections::HashSet;

use super::flow::SiteKind;
use super::origin::{Origin, PROVEN};

impl Origin<'_> {
    /// Points at each such piece of code that the run came to.
    pub fn accuse_idle_statements(&mut self) {
        let flow = self.flow;
        let mut seen_sites = HashSet::new();
        for event in 0..flow.events.len() {
            let operand = flow.events[event].operands.first().copied();
            let operand_kind = operand.map(|operand| flow.kind(operand));
            let Some(message) = describe_idleness(flow.kind(event), operand_kind) else {
                continue;
            };
            if !seen_sites.insert(flow.events[event].site) {
                continue;
            }
            self.accuse_with(event, PROVEN, message.into());
            if flow.kind(event) == SiteKind::Mismatch
                && let Some(list) = operand
            {
                self.accuse_with(flow.maker(list), PROVEN, "makes the list".into());
            }
        }
    }
}

/// Says why an event of this `kind` does nothing, or returns `None` for an ordinary event.
fn describe_idleness(kind: SiteKind, operand_kind: Option<SiteKind>) -> Option<&'static str> {
    let message = match (kind, operand_kind) {
        (SiteKind::Unreachable, _) => "never runs, because the statement before it always leaves",
        (SiteKind::Unused, Some(SiteKind::Call)) => {
            "makes a generator that nothing takes items from, so none of its code runs"
        }
        (SiteKind::Unused, Some(SiteKind::Comparison)) => "only compares, and changes nothing",
        (SiteKind::Unused, _) => "gives a value that is not kept, and changes nothing",
        (SiteKind::Mismatch, _) => "compares a list with a tuple, and those are never equal",
        _ => return None,
    };
    Some(message)
}
