//! The call whose arguments can't be right.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::finding::{CallFault, Remark, WrongCall, block};
use super::recursion::Level;

impl Arguments<'_> {
    /// The first call whose arguments can't be right, of this one and those that began before it.
    pub fn wrong_call_up_to(&self, call: Option<usize>) -> Option<WrongCall> {
        let around = self.recursion.levels_around(call);
        let last = *around.last()?;
        let earlier = self.sample().take_while(|&level| level < last);
        let levels = BTreeSet::from_iter(earlier.filter(|&it| self.side(it) > 1).chain(around));
        levels.into_iter().find_map(|level| self.objection(level))
    }

    /// The first of all. A single cell has nothing to tile, so its arguments do no harm.
    pub fn first_wrong_call(&self) -> Option<WrongCall> {
        self.sample().filter(|&level| self.side(level) > 1).find_map(|level| self.objection(level))
    }

    fn objection(&self, level: usize) -> Option<WrongCall> {
        let trace = &self.recording.trace;
        let Level { call, parent, .. } = self.recursion.levels[level];
        let (site, arguments) = (trace.calls[call].caller?, &trace.calls[call].arguments);
        let given = parent.map(|parent| &trace.calls[self.recursion.levels[parent].call].arguments);
        let (fault, message) = if given == Some(arguments) && !arguments.is_empty() {
            (
                CallFault::Depth,
                "makes a call with the very arguments that its own call was given".into(),
            )
        } else if self.side(level) == 0 {
            let side = self.recording.problem.side();
            let message = format!(
                "makes a call, though halving {side} has already led down to a single cell"
            );
            (CallFault::Depth, message)
        } else if let Some(message) = self.wrong_corner(level).or_else(|| self.wrong_extent(level))
        {
            (CallFault::Block, message)
        } else {
            (CallFault::Hole, self.wrong_hole(level)?)
        };
        Some(WrongCall { fault, remark: Remark { message, stack: trace.stack(Some(site)) } })
    }

    /// A place as the program counts it.
    fn spell(&self, [row, col]: [i64; 2]) -> String {
        format!("{},{}", row + self.origin(), col + self.origin())
    }

    fn wrong_corner(&self, level: usize) -> Option<String> {
        let (corner, levels) = (self.corner?, &self.recursion.levels);
        let at = self.place(level, corner)?;
        let passes = format!("passes {} as a block's corner", self.spell(at));
        let Some(parent) = levels[level].parent else {
            return (at != [0, 0]).then(|| format!("{passes}, which is not the board's"));
        };
        let Some(quadrant) = self.quadrant(level, corner) else {
            let outer = block(self.block(parent)?);
            return Some(format!("{passes}, where no quadrant of {outer} begins"));
        };
        let twin = (parent..level).find(|&it| self.quadrant(it, corner) == Some(quadrant))?;
        let line = self.recording.trace.calls[levels[twin].call].caller?.line;
        Some(format!("{passes}, as the call at line {line} did before"))
    }

    fn wrong_extent(&self, level: usize) -> Option<String> {
        self.extents.iter().find_map(|&(slot @ (name, _), extent)| {
            let (given, due) = (self.value(level, slot)?, self.due_extent(level, extent)?);
            let side = self.side(level);
            (given != due).then(|| {
                format!("passes {given} in `{name}`, where a block of {side}×{side} has {due}")
            })
        })
    }

    fn wrong_hole(&self, level: usize) -> Option<String> {
        let hole @ (pair, is_relative) = self.hole?;
        let (given, due) = (self.hole_of(level, hole)?, self.due_hole(level, hole)?);
        let corner = self.place(level, self.corner?)?;
        let passes = format!("passes the hole {}", self.spell(self.place(level, pair)?));
        let shown = self.spell([0, 1].map(|i| due[i] - if is_relative { corner[i] } else { 0 }));
        if given == due {
            None
        } else if self.is_inside(level, corner, given) {
            Some(format!("{passes}, but the cell that is taken in that call's block is {shown}"))
        } else {
            Some(format!("{passes}, which is outside that call's block. Its taken cell is {shown}"))
        }
    }
}
