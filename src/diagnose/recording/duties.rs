//! Checks the duties of a call that its caller fulfils: it must be made at all only above a single
//! cell, and be given its block's corner, size and hole. A wrong write usually follows from one of
//! these. The duties of the tile itself are in `cells` and `counter`.

use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE};
use super::parameters::{Parameters, Slot, SlotPair};
use super::search::WrongValue;
use super::trace::EndKind;
use super::{AXES, Position, name_part, position};
use crate::board::{Call, Quadrant};
use crate::diagnose::finding::{Duty, Finding, FindingKind};

/// A call that is given what can't be right, or that should not be made.
pub(super) struct WrongCall {
    pub node: usize,
    pub duty: Duty,
    /// What the line that makes it does, as in "passes the hole 2,0, but…".
    pub message: String,
    /// The event of each wrong number, and what is known about that number.
    pub wrong_values: Vec<(usize, WrongValue)>,
}

impl Parameters<'_> {
    /// Returns the outermost wrong call that an invocation runs within.
    pub fn wrong_call_around(&self, invocation: Option<usize>) -> Option<WrongCall> {
        self.tree.path_to(invocation).into_iter().find_map(|node| self.check_call(node))
    }

    /// Returns the first wrong call among some. Wrong arguments for a single cell do no harm, so
    /// those calls are left out.
    pub fn first_wrong_call(&self, nodes: impl IntoIterator<Item = usize>) -> Option<WrongCall> {
        nodes.into_iter().filter(|&node| self.side(node) > 1).find_map(|node| self.check_call(node))
    }

    /// Returns the first call before a node that is given a wrong corner, and so takes another's place.
    pub fn misplaced_call_before(&self, node: usize) -> Option<WrongCall> {
        (0..node)
            .filter(|&earlier| self.side(earlier) > 1)
            .find_map(|earlier| self.check_corner(earlier))
    }

    fn check_call(&self, node: usize) -> Option<WrongCall> {
        self.invocation(node).caller?;
        if self.side(node) == 0 {
            return Some(self.overrun(self.tree.nodes[node].parent?, node));
        }
        self.check_corner(node)
            .or_else(|| self.check_size(node))
            .or_else(|| self.check_repetition(node))
            .or_else(|| self.check_hole(node))
    }

    /// Returns the first tests that a call and its helpers make.
    pub fn tests_in(&self, node: usize) -> Vec<usize> {
        const MAX_TESTS: usize = 200;
        let flow = &self.recording.trace.flow;
        let is_own_test =
            |&event: &usize| flow.site(event).is_test && self.node_at(event) == Some(node);
        (0..flow.events.len()).filter(is_own_test).take(MAX_TESTS).collect()
    }

    /// Returns the node within which an event happens.
    pub fn node_at(&self, event: usize) -> Option<usize> {
        self.tree.node_around(Some(self.recording.trace.flow.events[event].invocation))
    }

    /// Returns 0 or 1 if an event is the row or the column of the hole that a call was given.
    pub fn hole_axis(&self, node: usize, event: usize) -> Option<usize> {
        self.hole?.pair.iter().position(|&slot| self.is_in_slot(node, slot, event))
    }

    /// Whether an event is that of the number which a call was given in a slot.
    pub fn is_in_slot(&self, node: usize, slot: Slot, event: usize) -> bool {
        let flow = &self.recording.trace.flow;
        // `hole[0]` has its number from where the pair was made, as the argument's has.
        self.event(node, slot)
            .is_some_and(|given| given == event || flow.events[given].source == Some(event))
    }

    /// Returns the call as wrong if it is not given the corner of the block that it is for.
    fn check_corner(&self, node: usize) -> Option<WrongCall> {
        let slots = self.corner?;
        let given = self.given(node, slots)?;
        let block = self.blocks[node]?;
        let due = self.due_corner(block);
        if given == due {
            return None;
        }
        let passes = format!("passes {} as a block's corner", spell(given));
        let Some(parent) = self.tree.nodes[node].parent else {
            return Some(WrongCall {
                node,
                duty: Duty::new(FindingKind::ChildOrigin, "starts at the wrong corner"),
                message: format!("{passes}, but the board's is {}", spell(due)),
                wrong_values: self.wrong_pair(node, slots, due, "first", POSSIBLE),
            });
        };
        let siblings = &self.tree.nodes[parent].children;
        let twin = siblings
            .iter()
            .find(|&&other| other != node && self.given(other, slots) == Some(given));
        let passes = match twin.and_then(|&twin| self.invocation(twin).caller) {
            Some(caller) => format!("{passes}, as another call at line {} does", caller.line),
            None if self.quadrant_given(node, slots).is_none() => {
                format!("{passes}, where no quadrant begins")
            }
            None => passes,
        };
        let name = name_part(block, self.recording.problem);
        Some(WrongCall {
            node,
            duty: Duty::new(FindingKind::ChildOrigin, "gives a call the wrong corner"),
            message: format!("{passes}. No call has been made for {name}, at {}", spell(due)),
            wrong_values: self.wrong_pair(node, slots, due, "first", POSSIBLE),
        })
    }

    /// Returns the call as wrong if a side, an exponent or an end index that it is given does not fit
    /// its block.
    fn check_size(&self, node: usize) -> Option<WrongCall> {
        for &(slot, extent) in &self.extents {
            if let Some(given) = self.value(node, slot)
                && let Some(due) = self.due_extent(node, extent)
                && given != due
            {
                let name = slot.parameter;
                let side = self.side(node);
                let block = self.blocks[node].map(|block| name_part(block, self.recording.problem));
                let breach =
                    format!("gives {} the wrong size", block.as_deref().unwrap_or("a call"));
                let doubt = WrongValue::number(format!("the call needs {due}"), POSSIBLE);
                return Some(WrongCall {
                    node,
                    duty: Duty::new(FindingKind::ChildSize, breach),
                    message: format!(
                        "passes {given} in `{name}`, where this block of {side}×{side} needs {due}"
                    ),
                    wrong_values: self
                        .event(node, slot)
                        .map(|event| (event, doubt))
                        .into_iter()
                        .collect(),
                });
            }
        }
        None
    }

    /// Finds a call with the same arguments as its caller or as an earlier call of that caller.
    fn check_repetition(&self, node: usize) -> Option<WrongCall> {
        let parent = self.tree.nodes[node].parent?;
        let own = &self.invocation(node).arguments;
        let is_same = |other: usize| {
            let others = &self.invocation(other).arguments;
            own.iter().map(|given| &given.text).eq(others.iter().map(|given| &given.text))
        };
        // What is not recorded of a call, such as a slice of the board, may tell it from others. So
        // equal arguments count only where the run bears them out.
        let is_endless = self.recording.trace.end.kind == EndKind::Recursion;
        if is_endless && self.invocation(node).first_event().is_some() && is_same(parent) {
            let events = own.iter().flat_map(|argument| &argument.events);
            return Some(WrongCall {
                node,
                duty: Duty::new(FindingKind::ChildSize, "makes a call that is no smaller"),
                message: "makes a call with the very numbers that its own call was given".into(),
                wrong_values: events.map(|&event| (event, WrongValue::any(POSSIBLE))).collect(),
            });
        }
        // Programs that join boards may well ask for the same small one twice.
        let first_cell = |node: usize| {
            let mut writes = self.recording.writes.iter();
            writes
                .find(|write| self.tree.node_around(write.invocation) == Some(node))
                .map(|write| write.position)
        };
        let mut earlier =
            self.tree.nodes[parent].children.iter().take_while(|&&other| other < node);
        let &twin = earlier.find(|&&other| is_same(other))?;
        if self.blocks[node].is_some() || first_cell(twin)? != first_cell(node)? {
            return None;
        }
        let line = self.invocation(twin).caller?.line;
        Some(WrongCall {
            node,
            duty: Duty::new(FindingKind::ChildOrigin, "makes two calls for one block"),
            message: format!("passes the same numbers as the earlier call at line {line}"),
            wrong_values: Vec::new(),
        })
    }

    fn check_hole(&self, node: usize) -> Option<WrongCall> {
        let slots = self.hole?;
        let block = self.blocks[node].filter(|block| block.side > 1)?;
        let given = self.given(node, slots.pair)?;
        let due = self.due_hole(block, slots);
        let first = self.due_hole(Call { hole: block.corner, ..block }, slots);
        let nearest =
            [0, 1].map(|axis| given[axis].clamp(first[axis], first[axis] + block.side as i64 - 1));
        // A hole just outside its block acts like the cell beside it in most programs.
        let is_harmless = nearest == due && self.spares_hole(node, block);
        if given == due || is_harmless || self.ignores_hole(block, slots) {
            return None;
        }
        let message = if nearest == given {
            format!(
                "passes the hole {}, but the cell that is taken in that call's block is {}",
                spell(given),
                spell(due)
            )
        } else {
            format!(
                "passes the hole {}, which is outside that call's block. Its taken cell is {}",
                spell(given),
                spell(due)
            )
        };

        // If the caller's hole and the centre cell are mixed up, a test may have chosen wrongly.
        let parent = self.tree.nodes[node].parent.and_then(|parent| self.blocks[parent]);
        let is_mixed_up = parent.is_some_and(|parent| {
            let mut cells = Quadrant::ALL.map(|quadrant| parent.centre(quadrant)).to_vec();
            cells.push(parent.hole);
            let absolute =
                [0, 1].map(|axis| given[axis] - first[axis] + position(block.corner)[axis]);
            cells.into_iter().any(|cell| position(cell) == absolute)
        });
        let branch_blame = if is_mixed_up { LIKELY } else { POSSIBLE };
        let name = name_part(block, self.recording.problem);
        Some(WrongCall {
            node,
            duty: Duty::new(FindingKind::ChildHole, format!("gives {name} the wrong hole")),
            message,
            wrong_values: self.wrong_pair(node, slots.pair, due, "hole's", branch_blame),
        })
    }

    /// Whether a call writes, and not in the quadrant that has its block's taken cell.
    fn spares_hole(&self, node: usize, block: Call) -> bool {
        let Some(&first) = self.first_writes.get(&node) else {
            return false;
        };
        !self.recording.writes[first..].iter().any(|write| {
            write.position == position(block.centre(block.hole_quadrant()))
                && self.tree.node_around(write.invocation) == Some(node)
        })
    }

    /// Returns the doubts about those of a row and a column that are not as `due`.
    fn wrong_pair(
        &self,
        node: usize,
        slots: SlotPair,
        due: Position,
        what: &str,
        branch_blame: f32,
    ) -> Vec<(usize, WrongValue)> {
        let mut wrong_values = Vec::new();
        for axis in 0..2 {
            if self.value(node, slots[axis]) != Some(due[axis])
                && let Some(event) = self.event(node, slots[axis])
            {
                let instead = format!("the {what} {} should be {}", AXES[axis], due[axis]);
                wrong_values.push((event, WrongValue::number(instead, branch_blame)));
            }
        }
        wrong_values
    }

    /// Returns the events of the arguments that are as they should be, each with whether its
    /// container is right as well. Below a wrong call they would be right only by chance.
    pub fn right_arguments(&self) -> Vec<(usize, bool)> {
        let mut events = Vec::new();
        if self.corner.is_none() {
            // The run has ended before its calls could tell the corner from a counter.
            for slot in self.slots_made_from(&[]) {
                if self.value(0, slot) == Some(self.first_index()) {
                    events.extend(self.event(0, slot).map(|event| (event, false)));
                }
            }
        }
        let mut is_sound = vec![false; self.tree.nodes.len()];
        for node in 0..self.tree.nodes.len() {
            if self.tree.nodes[node].parent.is_some_and(|parent| !is_sound[parent]) {
                continue;
            }
            is_sound[node] = true;
            let is_right = |&(slot, due): &(Slot, Option<i64>)| self.value(node, slot) == due;
            for group in self.due_arguments(node) {
                let is_all_right = group.iter().all(is_right);
                is_sound[node] &= is_all_right;
                for &(slot, _) in group.iter().filter(|number| is_right(number)) {
                    events.extend(self.event(node, slot).map(|event| (event, is_all_right)));
                }
            }
        }
        events
    }

    /// Returns what a call should be given in each slot: a list for each size, its corner and its hole.
    fn due_arguments(&self, node: usize) -> Vec<Vec<(Slot<'_>, Option<i64>)>> {
        let mut groups = Vec::new();
        for &(slot, extent) in &self.extents {
            groups.push(vec![(slot, self.due_extent(node, extent))]);
        }
        // A single cell has no tile, so nothing bears out its corner or its hole.
        if let Some(block) = self.blocks[node].filter(|block| block.side > 1) {
            let corner = self.corner.map(|pair| (pair, self.due_corner(block)));
            let hole = self.hole.map(|hole| (hole.pair, self.due_hole(block, hole)));
            for (pair, due) in corner.into_iter().chain(hole) {
                groups.push(pair.into_iter().zip(due.map(Some)).collect());
            }
        }
        groups
    }
}

impl WrongCall {
    /// Returns it as a finding about the line that makes the call.
    pub fn finding(&self, parameters: &Parameters) -> Finding {
        let stack = parameters.recording.trace.stack(parameters.invocation(self.node).caller);
        Finding::watched(self.duty.kind, self.message.clone(), stack)
    }

    /// Follows the wrong arguments back, or points at the base case.
    pub fn explain(&self, origin: &mut Origin) {
        let parameters = origin.parameters;
        if self.duty.kind == FindingKind::CallTooDeep {
            self.explain_overrun(origin);
        }
        origin.follow_all(&self.wrong_values);
        if let Some(parent) = parameters.tree.nodes[self.node].parent {
            origin.check_comparisons(Some(parent));
            let holes =
                [parent, self.node].map(|node| parameters.blocks[node].map(|block| block.hole));
            if self.duty.kind == FindingKind::ChildHole && holes[0] == holes[1] {
                origin.suggest_uses_of_hole(parent);
            }
        }
        if let Some(caller) = parameters.invocation(self.node).caller {
            let has_other_lead =
                !self.wrong_values.is_empty() || self.duty.kind == FindingKind::CallTooDeep;
            origin.require(caller, if has_other_lead { POSSIBLE } else { CERTAIN }, &self.message);
        }
    }
}

impl Origin<'_> {
    /// Points at where a call hands its own hole on, when the quadrant with it has not got it.
    fn suggest_uses_of_hole(&mut self, node: usize) {
        let parameters = self.parameters;
        let flow = self.flow;
        let Some(row) = parameters.hole.and_then(|hole| parameters.event(node, hole.pair[0]))
        else {
            return;
        };
        let parameter = flow.container(row).unwrap_or(row);
        for event in 0..flow.events.len() {
            let keeps_it = match flow.kind(event) {
                SiteKind::Variable | SiteKind::Store => {
                    flow.copies(event).any(|copy| copy == parameter)
                }
                SiteKind::Collection => flow.events[event]
                    .operands
                    .iter()
                    .any(|&item| flow.events[item].source == Some(parameter)),
                _ => false,
            };
            if keeps_it && parameters.node_at(event) == Some(node) {
                self.suggest(
                    flow.location(event),
                    PLAUSIBLE * LIKELY,
                    "keeps the caller's own hole, which this call does not get",
                );
            }
        }
    }
}

fn spell([row, col]: Position) -> String {
    format!("{row},{col}")
}
