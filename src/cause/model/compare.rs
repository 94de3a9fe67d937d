//! Holding a run against the printed board, to stop it at the first cell that can't be.

use super::expression::Locals;
use super::machine::{Machine, Placed};
use super::printed::Match;
use crate::board::Cell;

/// The printed board cannot come from this run.
pub struct Contradicted;

pub type Agreement = Result<(), Contradicted>;

/// Where a tile's cell in each quadrant was written, as a place in the board.
pub type Written = [Option<usize>; 4];

impl Machine<'_> {
    pub fn require(&self, test: impl FnOnce(&Self) -> bool) -> Agreement {
        if self.log.is_some() || test(self) { Ok(()) } else { Err(Contradicted) }
    }

    /// Writes a cell, unless the board shows that nothing can have been written there.
    pub fn write(&mut self, locals: &Locals, index: usize, number: i32) -> Agreement {
        let (printed, value) = (self.printed, self.printed.values()[index]);
        if self.board[index].replace(number).is_none() {
            self.written.push(index);
        }
        self.confirmed += usize::from(value == number && Some(value) != printed.filler);
        // A tile on the hole doesn't show if the program marks the hole afterwards.
        self.program.marks_hole_last |=
            index == printed.hole_index() && value != number && value < 0;
        if let Some(log) = &mut self.log {
            let cell = (Cell::new(index / printed.side, index % printed.side), number);
            match log.last_mut().filter(|last| last.locals.path == locals.path) {
                Some(last) => last.cells.push(cell),
                None => log.push(Placed { locals: *locals, cells: vec![cell] }),
            }
        }
        self.require(|machine| match printed.by {
            _ if index == printed.hole_index() => true,
            Match::Pattern => Some(value) != printed.filler || value == 0 && number == 0,
            Match::Numbers if machine.miscounts => value == number,
            // A later tile may cover it, or a caller's that is written late.
            Match::Numbers => value >= number || machine.is_callers(index, value),
        })
    }

    /// Whether a call that has not returned has written this number there.
    fn is_callers(&self, index: usize, number: i32) -> bool {
        self.open.iter().any(|(own, cells)| *own == number && cells.contains(&Some(index)))
    }

    /// Other tiles may cover a tile's cells, but none can add to them.
    pub fn require_no_other_cells(&self, cells: &Written, number: i32) -> Agreement {
        let shown = || self.shown(cells, number).count();
        self.require(|_| !self.is_unique(number) || shown() >= self.printed.count(number) as usize)
    }

    /// Once its call returns, a tile's cells that are covered stay so.
    pub fn require_on_top(&self, cells: &Written, number: i32) -> Agreement {
        let is_on_top = |index: usize| self.board[index] == Some(number);
        self.require(|_| !self.is_unique(number) || self.shown(cells, number).all(is_on_top))
    }

    /// Those of a tile's cells that were printed with its number.
    fn shown(&self, cells: &Written, number: i32) -> impl Iterator<Item = usize> {
        let (values, hole) = (self.printed.values(), self.printed.hole_index());
        cells
            .iter()
            .flatten()
            .copied()
            .filter(move |&index| values[index] == number && index != hole)
    }

    /// Whether only one tile can have put this number on the board, which 0 may have filled.
    fn is_unique(&self, number: i32) -> bool {
        number > 0 && self.printed.by == Match::Numbers && !self.miscounts
    }
}
