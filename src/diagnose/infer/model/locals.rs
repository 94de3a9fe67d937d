//! The variables of a call, and the two axes of its rows and columns.

use crate::board::{Call, Cell, Quadrant};

/// A row and a column. A wrong program's may be off the board.
pub type Position = [i32; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Row,
    Col,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Col];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// 1 for the bottom or the right half, else 0.
    pub fn half_of(self, quadrant: Quadrant) -> i32 {
        (quadrant as i32 >> (1 - self as i32)) & 1
    }

    /// The quadrant in the other half.
    pub fn across(self, quadrant: Quadrant) -> Quadrant {
        Quadrant::ALL[quadrant as usize ^ (2 >> self as usize)]
    }

    pub fn name(self) -> &'static str {
        ["row", "column"][self as usize]
    }
}

/// The variables of one call.
#[derive(Debug, Clone, Copy)]
pub struct Locals {
    pub corner: Position,
    pub size: i32,
    pub half: i32,
    pub hole: Position,
    /// The quadrants that lead here from the first call, two bits each, after a leading 1.
    pub path: u64,
}

impl Locals {
    /// The call, in a run without slips.
    pub fn call(&self) -> Call {
        let cell = |[row, col]: Position| Cell::new(row as usize, col as usize);
        Call { corner: cell(self.corner), side: self.size as usize, hole: cell(self.hole) }
    }

    pub fn quadrant_corner(&self, quadrant: Quadrant, middle: Position) -> Position {
        let pick =
            |axis: Axis| [self.corner, middle][axis.half_of(quadrant) as usize][axis as usize];
        [pick(Axis::Row), pick(Axis::Col)]
    }

    /// The cell of `quadrant` that touches the block's centre.
    pub fn centre(&self, quadrant: Quadrant) -> Position {
        let [top, left] = self.corner;
        let (down, right) = (Axis::Row.half_of(quadrant), Axis::Col.half_of(quadrant));
        [top + self.half - 1 + down, left + self.half - 1 + right]
    }
}
