//! Explains a run that has the right tiles and a sound counter, but comes to one block when it is
//! another's turn.
//!
//! The ways to the two tiles are the same up to some call. There they part, either on two lines, or
//! at two items of one loop. In the first case those lines are in the wrong order, and in the second
//! the items are.

use super::flow::SiteKind;
use super::origin::{CERTAIN, Origin, PLAUSIBLE, POSSIBLE};
use super::trace::Location;
use super::{Write, name_tile};
use crate::board::Call;

/// Tiles may be collected in a list, which is made from another. So many lists are followed back.
const MAX_LISTS: usize = 3;

/// A tile, by its block and the first write to it.
pub(super) struct Turn<'a> {
    pub block: Call,
    pub write: &'a Write,
}

impl Origin<'_> {
    /// Explains why the run numbers the `early` tile before the one that is `due`.
    pub fn explain_order(&mut self, early: &Turn, due: &Turn) {
        let problem = self.parameters.recording.problem;
        let due_name = name_tile(due.block, problem);
        let messages = [
            format!("leads to {}, which comes too early", name_tile(early.block, problem)),
            format!("leads to {due_name}, which comes too late"),
        ];
        if due.block.region().contains(early.block.corner) {
            let instead = format!("{due_name} should be numbered before its quadrants");
            self.explain_label(due.write, instead, PLAUSIBLE);
        }
        let (Some(early), Some(due)) = (early.write.event, due.write.event) else {
            return;
        };

        let events = self.look_past_sound_lists([early, due]);
        let turns = self.find_parting_guards(events);
        if let Some([turn, _]) = turns {
            // The guard is a loop's item, or a test such as `while stack`.
            self.follow_items(self.flow.container(turn).unwrap_or(turn), CERTAIN);
        }
        if let Some(lines) = self.find_parting_lines(events) {
            let weight = if turns.is_some() && lines[0] == lines[1] { POSSIBLE } else { CERTAIN };
            for (location, message) in lines.into_iter().zip(&messages) {
                self.suggest(location, weight, message);
            }
        }
    }

    /// If two events happen for two items of a list that has kept its order, returns the events that
    /// put those items there, and so on. Such a list is only less likely to be the mistake.
    fn look_past_sound_lists(&mut self, mut events: [usize; 2]) -> [usize; 2] {
        for _ in 0..MAX_LISTS {
            let Some(turns) = self.find_parting_guards(events) else {
                break;
            };
            match turns.map(|turn| self.flow.arrival(turn)) {
                [Some(first), Some(second)] if first < second => events = [first, second],
                _ => break,
            }
            self.follow_items(self.flow.container(turns[0]).unwrap_or(turns[0]), POSSIBLE);
        }
        events
    }

    /// Returns the lines that lead to two events, in the innermost invocation that is around both.
    fn find_parting_lines(&self, [first, second]: [usize; 2]) -> Option<[Location; 2]> {
        let trace = &self.parameters.recording.trace;
        let around = |event: usize| trace.outwards_from(Some(self.flow.location(event)));
        around(first).find_map(|own| {
            let other = around(second).find(|other| other.invocation == own.invocation)?;
            Some([own, other])
        })
    }

    /// Returns the two turns of the outermost loop in which two events happen at different turns.
    fn find_parting_guards(&self, [first, second]: [usize; 2]) -> Option<[usize; 2]> {
        let flow = self.flow;
        let others: Vec<usize> = flow.guards(second).collect();
        let pairs = flow.guards(first).filter_map(|own| {
            let is_other_turn = |&&other: &&usize| {
                other != own
                    && flow.events[other].site == flow.events[own].site
                    && flow.events[other].invocation == flow.events[own].invocation
            };
            Some([own, *others.iter().find(is_other_turn)?])
        });
        pairs.filter(|&[own, _]| flow.kind(own) == SiteKind::Loop || flow.site(own).is_test).last()
    }
}
