//! Finds the lines that put a container together: a table of quadrants, a stack of blocks to do, or
//! a board. They are the ones to edit if it has too few items, or has them in the wrong order.

use std::collections::BTreeMap;

use super::flow::SiteKind;
use super::origin::{LIKELY, MIN_WEIGHT, Origin, PLAUSIBLE, POSSIBLE};
use super::search::{DISTANCE, MAX_STEPS};

/// A line's weight is multiplied by this if it makes one item, and not the container itself.
const MAKES_ONE_ITEM: f32 = 0.6;

impl Origin<'_> {
    /// Points at the loops of a node around an event, whose items may be too few.
    pub fn follow_loops_around(&mut self, event: Option<usize>, node: Option<usize>, weight: f32) {
        let flow = self.flow;
        for guard in event.into_iter().flat_map(|event| flow.guards(event)) {
            if flow.kind(guard) == SiteKind::Loop
                && self.parameters.node_at(guard) == node
                && let Some(items) = flow.container(guard)
            {
                self.follow_items(items, weight * LIKELY);
            }
        }
    }

    /// Points at the lines that made the container which an event reads, and that changed it since.
    pub fn follow_items(&mut self, start: usize, weight: f32) {
        let flow = self.flow;
        let mut waiting = BTreeMap::from([(start, weight)]);
        for _ in 0..MAX_STEPS {
            let Some((event, weight)) = waiting.pop_last() else {
                break;
            };
            if weight < MIN_WEIGHT {
                continue;
            }
            self.weigh_assembly(event, weight);
            for (input, weight) in self.find_item_sources(event, weight) {
                let known = waiting.entry(input).or_default();
                *known = known.max(weight);
            }
            // A test or a loop may have kept an item out.
            let choosers = match flow.kind(event) {
                SiteKind::Change => flow.events[event].guard.as_slice(),
                _ => flow.selectors(event),
            };
            for &chooser in choosers {
                self.follow_choice(chooser, weight * PLAUSIBLE);
            }
        }
    }

    /// Returns the events that a container takes its items from, each with its weight. The numbers
    /// that choose among those items, as `q` does in `del cells[q]`, are followed here.
    fn find_item_sources(&mut self, event: usize, weight: f32) -> Vec<(usize, f32)> {
        let flow = self.flow;
        let kind = flow.kind(event);
        let arguments = if kind == SiteKind::Change { flow.selectors(event) } else { &[] };
        let inputs_are_items = kind == SiteKind::Collection;
        let is_new_list_from_call = kind == SiteKind::Call
            && flow.text(event).is_none()
            && flow.events[event].source.is_none();
        let mut sources = Vec::new();
        // What a loop adds comes in the order of that loop's own items.
        if kind == SiteKind::Change
            && let Some(turn) = flow.guards(event).find(|&guard| flow.kind(guard) == SiteKind::Loop)
            && flow.events[turn].invocation == flow.events[event].invocation
            && let Some(items) = flow.container(turn)
        {
            sources.push((items, weight * DISTANCE));
        }
        for &input in flow.ingredients(event).iter().chain(arguments) {
            let is_elsewhere = flow.location(input) != flow.location(event);
            // In `while len(stack) > 0`, the way to the stack leads through a number.
            let is_length = flow.kind(input) == SiteKind::Call && !is_elsewhere;
            if flow.number(input).is_some() && !is_length {
                if !inputs_are_items {
                    self.follow_choice(input, weight * LIKELY);
                }
                continue;
            }
            // A tuple among a call's arguments is a cell, and not where the items come from.
            if is_new_list_from_call && flow.text(input).is_some() {
                continue;
            }
            let share = if inputs_are_items { MAKES_ONE_ITEM } else { 1.0 };
            let distance = if is_elsewhere { DISTANCE } else { 1.0 };
            sources.push((input, weight * share * distance));
        }
        sources
    }

    /// Notes an event's line, if that has a part in which items a container has.
    fn weigh_assembly(&mut self, event: usize, weight: f32) {
        let flow = self.flow;
        let is_handed_on = flow.events[event].source.is_some();
        let (share, message) = match flow.kind(event) {
            SiteKind::Change => (1.0, "changes which items there are, or their order"),
            SiteKind::Yield => (1.0, "gives an item"),
            _ if flow.number(event).is_some() => return,
            SiteKind::Collection => match flow.events[event].operands.len() {
                0 => (POSSIBLE, "starts with no items"),
                1 => (POSSIBLE, "starts with one item"),
                _ => (1.0, "lists the items"),
            },
            SiteKind::Call if is_handed_on => (PLAUSIBLE, "gets the items from a call"),
            SiteKind::Call | SiteKind::Arithmetic | SiteKind::Update => {
                (1.0, "puts the items together")
            }
            _ => return,
        };
        self.accuse_with(event, weight * share, message.into());
    }
}
