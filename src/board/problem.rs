//! A board to tile.

use super::{Call, Cell};
use crate::error::{Error, Result};
use crate::limits;

/// A 2^n × 2^n board that lacks one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Problem {
    n: u32,
    hole: Cell,
}

impl Problem {
    /// The board of side 2^`n` without `hole`.
    ///
    /// # Errors
    /// If `n` is not from 1 to 12, or the hole is off the board.
    pub fn new(n: u32, hole: Cell) -> Result<Self> {
        if !(1..=limits::ORDER).contains(&n) {
            return Err(Error::OrderOutOfRange(n));
        }
        let (side, Cell { row, col }) = (1 << n, hole);
        if row.max(col) >= side {
            return Err(Error::OffBoard { what: "hole", row, col, rows: side, cols: side });
        }
        Ok(Self { n, hole })
    }

    /// The n of the side 2^n.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The number of cells along a side.
    pub fn side(&self) -> usize {
        1 << self.n
    }

    /// The missing cell.
    pub fn hole(&self) -> Cell {
        self.hole
    }

    pub(crate) fn root(&self) -> Call {
        Call::root(self.side(), self.hole)
    }
}
