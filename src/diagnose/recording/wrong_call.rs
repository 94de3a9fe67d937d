//! Finds the call whose arguments can't be right. A wrong write usually follows from one.

use std::collections::BTreeSet;

use super::parameters::Parameters;
use super::{Position, name_block};
use crate::diagnose::finding::{Finding, FindingKind};

impl Parameters<'_> {
    /// Returns the first wrong call among those that began no later than the one around `invocation`.
    pub fn wrong_call_up_to(&self, invocation: Option<usize>) -> Option<Finding> {
        let path = self.tree.path_to(invocation);
        let last = *path.last()?;
        let mut nodes: BTreeSet<usize> =
            self.calls_with_tiles().take_while(|&node| node < last).collect();
        nodes.extend(path);
        nodes.into_iter().find_map(|node| self.check_call(node))
    }

    /// Returns the first wrong call of the whole run.
    pub fn first_wrong_call(&self) -> Option<Finding> {
        self.calls_with_tiles().find_map(|node| self.check_call(node))
    }

    /// Returns the calls that have something to tile. Wrong arguments for one cell do no harm.
    fn calls_with_tiles(&self) -> impl Iterator<Item = usize> {
        self.sample().filter(|&node| self.side(node) > 1)
    }

    /// Returns what is wrong with a call's arguments, as a finding about the line that makes it.
    fn check_call(&self, node: usize) -> Option<Finding> {
        let trace = &self.recording.trace;
        let caller = trace.invocations[self.tree.nodes[node].invocation].caller?;
        let (kind, message) = if let Some(message) = self.check_depth(node) {
            (FindingKind::CallTooDeep, message)
        } else if let Some(message) = self.check_corner(node) {
            (FindingKind::ChildOrigin, message)
        } else if let Some(message) = self.check_size(node) {
            (FindingKind::ChildSize, message)
        } else {
            (FindingKind::ChildHole, self.check_hole(node)?)
        };
        Some(Finding::watched(kind, message, trace.stack(Some(caller))))
    }

    fn check_depth(&self, node: usize) -> Option<String> {
        let arguments = |node: usize| {
            &self.recording.trace.invocations[self.tree.nodes[node].invocation].arguments
        };
        let parent = self.tree.nodes[node].parent?;
        if !arguments(node).is_empty() && arguments(node) == arguments(parent) {
            return Some("makes a call with the very arguments that its own call was given".into());
        }
        if self.side(node) == 0 {
            let side = self.recording.problem.side();
            return Some(format!(
                "makes a call, though halving {side} has already led down to a single cell"
            ));
        }
        None
    }

    fn check_corner(&self, node: usize) -> Option<String> {
        let slots = self.corner?;
        let corner = self.position(node, slots)?;
        let passes = format!("passes {} as a block's corner", self.spell(corner));
        let Some(parent) = self.tree.nodes[node].parent else {
            if corner == [0, 0] {
                return None;
            }
            return Some(format!("{passes}, which is not the board's"));
        };
        let Some(quadrant) = self.as_quadrant(node, slots) else {
            let outer = name_block(self.reference_call(parent)?);
            return Some(format!("{passes}, where no quadrant of {outer} begins"));
        };
        let twin =
            (parent..node).find(|&other| self.as_quadrant(other, slots) == Some(quadrant))?;
        let line = self.recording.trace.invocations[self.tree.nodes[twin].invocation].caller?.line;
        Some(format!("{passes}, as the call at line {line} did before"))
    }

    fn check_size(&self, node: usize) -> Option<String> {
        for &(slot, extent) in &self.extents {
            if let Some(given) = self.value(node, slot)
                && let Some(due) = self.due_extent(node, extent)
                && given != due
            {
                let name = slot.parameter;
                let side = self.side(node);
                return Some(format!(
                    "passes {given} in `{name}`, where a block of {side}×{side} has {due}"
                ));
            }
        }
        None
    }

    fn check_hole(&self, node: usize) -> Option<String> {
        let slots = self.hole?;
        let given = self.given_hole(node, slots)?;
        let due = self.due_hole(node, slots)?;
        if given == due {
            return None;
        }
        // Both holes are told as the program counts them.
        let corner = self.position(node, self.corner?)?;
        let passed = self.spell(self.position(node, slots.pair)?);
        let taken = if slots.is_relative {
            self.spell([due[0] - corner[0], due[1] - corner[1]])
        } else {
            self.spell(due)
        };
        Some(if self.is_inside(node, corner, given) {
            format!(
                "passes the hole {passed}, but the cell that is taken in that call's block is {taken}"
            )
        } else {
            format!(
                "passes the hole {passed}, which is outside that call's block. Its taken cell is \
                 {taken}"
            )
        })
    }

    /// Writes a position as the program counts it, which may be from 1.
    fn spell(&self, [row, col]: Position) -> String {
        format!("{},{}", row + self.origin(), col + self.origin())
    }
}
