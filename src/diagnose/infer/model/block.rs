//! How a call numbers its tile and writes it.

use super::branch::Branch;
use super::edit::Edit;
use super::locals::{Locals, Position};
use super::locate::Holds;
use super::machine::Machine;
use super::program::Choice;
use super::sheet::{Agreement, Written};
use super::slip::Part;
use crate::board::Quadrant;

/// When a cell of the centre tile is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Moment {
    WithNumber,
    BeforeItsCall,
    AfterAllCalls,
}

/// A call at work.
pub struct Block {
    pub locals: Locals,
    pub middle: Position,
    pub holds: Holds,
    /// Whether it is a base case with code of its own, which the slips in other sizes' code miss.
    pub has_own_code: bool,
    pub number: i32,
    /// The slip in how its tile is counted.
    pub miscount: Option<Edit>,
    pub cells: Written,
}

impl Block {
    pub fn branch(&self, quadrant: Quadrant) -> Branch {
        // If no quadrant holds the hole, any other than this one will do.
        let first = self.holds.iter().position(|&holds| holds).unwrap_or(quadrant as usize ^ 3);
        let hole = if self.holds[quadrant as usize] { quadrant } else { Quadrant::ALL[first] };
        Branch { hole, quadrant }
    }

    pub fn hole_quadrant(&self) -> Quadrant {
        self.branch(Quadrant::TopLeft).hole
    }
}

impl Machine<'_> {
    /// Numbers the block's tile and writes it.
    pub fn place(&mut self, block: &mut Block) -> Agreement {
        let case = Branch::own(block.hole_quadrant());
        let own = if block.locals.size == 2 { self.edit(Part::BaseIncrement, case) } else { None };
        block.miscount =
            if block.has_own_code { own } else { own.or(self.edit(Part::Increment, case)) };
        if block.miscount == Some(Edit::Restarted) {
            self.counter = self.first_number();
        }
        block.number = self.counter;
        match block.miscount {
            None | Some(Edit::Restarted) => self.counter += 1,
            Some(Edit::LastAgain) => block.number -= 1,
            _ => {}
        }
        self.latest = Some((block.locals, block.number));

        for quadrant in Quadrant::ALL {
            self.cover(block, quadrant, Moment::WithNumber)?;
        }
        self.sheet.open.push((block.number, block.cells));
        if self.is_timed {
            Ok(())
        } else {
            self.sheet.require_no_other_cells(&block.cells, block.number)
        }
    }

    /// What a call does after its recursive calls.
    pub fn leave(&mut self, block: &mut Block) -> Agreement {
        for quadrant in Quadrant::ALL {
            self.cover(block, quadrant, Moment::AfterAllCalls)?;
        }
        self.sheet.require_on_top(&block.cells, block.number)?;
        self.sheet.open.pop();
        self.counter += i32::from(block.miscount == Some(Edit::AfterCalls));
        Ok(())
    }

    /// Writes a quadrant's cell of the tile, if this is the program's moment for that.
    #[inline]
    pub fn cover(&mut self, block: &mut Block, quadrant: Quadrant, now: Moment) -> Agreement {
        // Mostly the moment shows only in which of two tiles stays on top. So a cell is written
        // at once, and the choice is made when a stray tile has covered it.
        let is_covered = || {
            block.cells[quadrant as usize]
                .is_some_and(|index| self.sheet.numbers[index] != Some(block.number))
        };
        let is_due = if self.is_timed || is_covered() {
            self.choose_by(Choice::Moment, 3, |_, moment| moment == now as usize)
        } else {
            now == Moment::WithNumber
        };
        if is_due { self.write_cell(block, quadrant) } else { Ok(()) }
    }

    fn write_cell(&mut self, block: &mut Block, quadrant: Quadrant) -> Agreement {
        let (branch, locals) = (block.branch(quadrant), block.locals);
        let (mut cell, mut number, mut edit) = (locals.centre(quadrant), block.number, None);
        if !block.has_own_code {
            cell = self.centre(block, branch);
            cell = self.point(Part::Cell, branch, &locals, cell);
            edit = self.slip(Part::Cell, branch).map(|slip| slip.edit);
            if let Some(Edit::Current(more)) = self.edit(Part::ReadCounter, branch) {
                number = self.counter + more;
            }
        }
        if locals.size == 2 {
            cell = self.point(Part::BaseCell, branch, &locals, cell);
            edit = edit.or(self.slip(Part::BaseCell, branch).map(|slip| slip.edit));
        }
        self.is_derailed |= matches!(edit, Some(Edit::Omitted | Edit::AllFour));
        if edit == Some(Edit::Omitted) || branch.has_hole() && edit != Some(Edit::AllFour) {
            return Ok(());
        }
        block.cells[quadrant as usize] = self.reach(cell);
        block.cells[quadrant as usize]
            .map_or(Ok(()), |index| self.sheet.write(&locals, index, number))
    }

    /// A quadrant's centre cell, as the program computes it.
    pub fn centre(&mut self, block: &Block, branch: Branch) -> Position {
        let around_middle = Locals { corner: block.middle, half: 0, ..block.locals };
        self.point(Part::Centre, branch, &block.locals, around_middle.centre(branch.quadrant))
    }
}
