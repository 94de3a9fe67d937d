//! A board to tile, and its reference solution.

use std::io::{self, Write};

use super::{Call, Cell, Dialect, Grid, Label, Tiling};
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

    /// The reference tiling: a block's centre tile first, then its top-left, top-right,
    /// bottom-left and bottom-right quadrants.
    pub fn solve(&self, dialect: Dialect) -> Tiling {
        Tiling::new(self.grid(dialect), Some(self.root()))
    }

    /// Writes the reference tiling as text.
    ///
    /// ```
    /// use plot_tiles::{Cell, Dialect, Problem};
    ///
    /// let mut text = Vec::new();
    /// Problem::new(1, Cell::new(0, 1))?.write_solution(Dialect::Assignment, &mut text)?;
    /// assert_eq!(text, b"00 -1\n00 00\n");
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the writer fails.
    pub fn write_solution(&self, dialect: Dialect, writer: impl Write) -> Result<()> {
        let (grid, mut writer) = (self.grid(dialect), io::BufWriter::new(writer));
        for row in 0..grid.rows {
            writeln!(writer, "{}", dialect.line(&grid, row))?;
        }
        Ok(writer.flush()?)
    }

    pub(crate) fn root(&self) -> Call {
        Call::root(self.side(), self.hole)
    }

    fn grid(&self, dialect: Dialect) -> Grid {
        let mut grid = Grid::empty(self.side(), self.side());
        grid.names.digits = dialect.digits();
        grid.names.hole = dialect.hole().to_string();
        grid[self.hole] = Label::HOLE;
        let mut next = dialect.first_tile();
        self.root().visit(&mut |call| {
            call.tile().into_iter().for_each(|cell| grid[cell] = Label(next));
            next += 1;
        });
        grid
    }
}
