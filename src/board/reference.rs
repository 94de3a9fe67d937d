//! The problem and its reference solution: the divide and conquer that solving, judging and
//! animating all follow, and the two ways in which its result is printed.

use std::fmt::{self, Write as _};
use std::io::{BufWriter, Write};

use super::{Cell, Grid, Label, Quadrant, Region, Tiling};
use crate::error::{Error, Result};
use crate::limits;

/// A 2^n × 2^n board that lacks one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Problem {
    n: u32,
    hole: Cell,
}

impl Problem {
    /// Returns the board of side 2^`n` without `hole`.
    ///
    /// # Errors
    /// If `n` is not from 1 to 12, or the hole is off the board.
    pub fn new(n: u32, hole: Cell) -> Result<Self> {
        if !(1..=limits::ORDER).contains(&n) {
            return Err(Error::OrderOutOfRange(n));
        }
        let side = 1 << n;
        let Cell { row, col } = hole;
        if row >= side || col >= side {
            return Err(Error::OffBoard { what: "hole", row, col, rows: side, cols: side });
        }
        Ok(Self { n, hole })
    }

    /// Returns the n of the side 2^n.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// Returns the number of cells along a side.
    pub fn side(&self) -> usize {
        1 << self.n
    }

    /// Returns the missing cell.
    pub fn hole(&self) -> Cell {
        self.hole
    }

    /// Returns the first call of the recursion, which is for the whole board.
    pub(crate) fn root(&self) -> Call {
        Call::root(self.side(), self.hole)
    }

    /// Returns the reference tiling. It numbers a block's centre tile first, and then its top-left,
    /// top-right, bottom-left and bottom-right quadrants.
    pub fn solve(&self, dialect: Dialect) -> Tiling {
        Tiling::new(self.solved_grid(dialect), Some(self.root()))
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
        let grid = self.solved_grid(dialect);
        let mut writer = BufWriter::new(writer);
        for row in 0..grid.rows {
            writeln!(writer, "{}", dialect.line(&grid, row))?;
        }
        writer.flush()?;
        Ok(())
    }

    /// Writes a line for each call of the reference solution, indented by its depth.
    ///
    /// ```
    /// use plot_tiles::{Cell, Dialect, Problem};
    ///
    /// let mut text = Vec::new();
    /// Problem::new(1, Cell::new(0, 1))?.write_trace(Dialect::Assignment, &mut text)?;
    /// assert_eq!(text, b"tile(top=0, left=0, size=2, hole=(0,1)) places 00 at 0,0 1,0 1,1\n");
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the writer fails.
    pub fn write_trace(&self, dialect: Dialect, writer: impl Write) -> Result<()> {
        let mut writer = BufWriter::new(writer);
        let digits = dialect.digits();
        let mut number = dialect.first_tile();
        let mut pending_calls = vec![self.root()];
        while let Some(call) = pending_calls.pop() {
            let depth = self.n - call.side.ilog2();
            let indent = 2 * depth as usize;
            let [first, second, third] = call.tile();
            write!(writer, "{:indent$}{call}", "")?;
            writeln!(writer, " places {number:0digits$} at {first} {second} {third}")?;
            number += 1;
            // The last to be pushed is the first to be written.
            pending_calls.extend(call.children().rev());
        }
        writer.flush()?;
        Ok(())
    }

    fn solved_grid(&self, dialect: Dialect) -> Grid {
        let mut grid = Grid::empty(self.side(), self.side());
        grid.names.digits = dialect.digits();
        grid.names.hole = dialect.hole().to_string();
        grid[self.hole] = Label::HOLE;
        let mut number = dialect.first_tile();
        self.root().visit(&mut |call| {
            for cell in call.tile() {
                grid[cell] = Label(number);
            }
            number += 1;
        });
        grid
    }
}

/// One recursive call: a square block in which one cell is already taken.
///
/// The call places one tile at the block's centre, on the three quadrants that don't have that
/// cell. Each quadrant then has one taken cell, and is a smaller problem of the same kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Call {
    /// The block's top-left cell.
    pub corner: Cell,
    pub side: usize,
    /// The taken cell: the board's hole, or a cell of a caller's centre tile.
    pub hole: Cell,
}

impl Call {
    /// Returns the call for a whole board.
    pub fn root(side: usize, hole: Cell) -> Self {
        Self { corner: Cell::new(0, 0), side, hole }
    }

    pub fn region(&self) -> Region {
        let Cell { row, col } = self.corner;
        Region { rows: row..row + self.side, cols: col..col + self.side }
    }

    /// Returns the quadrant that a cell of the block is in.
    pub fn quadrant_of(&self, cell: Cell) -> Quadrant {
        let half = self.side / 2;
        Quadrant::new(cell.row >= self.corner.row + half, cell.col >= self.corner.col + half)
    }

    pub fn hole_quadrant(&self) -> Quadrant {
        self.quadrant_of(self.hole)
    }

    /// Returns the cell of `quadrant` that touches the block's centre.
    pub fn centre(&self, quadrant: Quadrant) -> Cell {
        let half = self.side / 2;
        let top_left_centre = Cell::new(self.corner.row + half - 1, self.corner.col + half - 1);
        quadrant.towards(top_left_centre, 1)
    }

    /// Returns the cells of the tile that this call places, in reading order.
    pub fn tile(&self) -> [Cell; 3] {
        self.hole_quadrant().others().map(|quadrant| self.centre(quadrant))
    }

    /// Returns the call that this one makes for a quadrant.
    pub fn child(&self, quadrant: Quadrant) -> Self {
        let side = self.side / 2;
        let hole = if quadrant == self.hole_quadrant() { self.hole } else { self.centre(quadrant) };
        Self { corner: quadrant.towards(self.corner, side), side, hole }
    }

    /// Returns the calls that this one makes, in reading order. A 2×2 block makes none.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        let quadrants: &[Quadrant] = if self.side > 2 { &Quadrant::ALL } else { &[] };
        quadrants.iter().map(move |&quadrant| self.child(quadrant))
    }

    /// Visits this call and all below it, in the order in which the reference numbers their tiles.
    pub fn visit(self, visitor: &mut impl FnMut(Self)) {
        visitor(self);
        for child in self.children() {
            child.visit(visitor);
        }
    }

    /// Returns whether `test` holds for this call and all below it. It asks in the order of
    /// [`Self::visit`], and stops at the first call that fails.
    pub fn all(self, test: &mut impl FnMut(Self) -> bool) -> bool {
        test(self) && self.children().all(|child| child.all(test))
    }

    /// Returns the first call in the order of [`Self::visit`] for which `test` holds.
    pub fn find(self, test: impl Fn(Self) -> bool + Copy) -> Option<Self> {
        if test(self) { Some(self) } else { self.children().find_map(|child| child.find(test)) }
    }
}

/// Writes the call as a program would make it.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cell { row, col } = self.corner;
        write!(f, "tile(top={row}, left={col}, size={}, hole=({}))", self.side, self.hole)
    }
}

/// How the reference tiling is numbered and printed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The hole is `-1` and tiles count from `00`, with a space between cells.
    #[default]
    Assignment,
    /// The hole is `0` and tiles count from `1`, with a tab after each cell.
    Textbook,
}

impl Dialect {
    /// Returns the number of the first tile.
    pub(crate) fn first_tile(self) -> u32 {
        match self {
            Self::Assignment => 0,
            Self::Textbook => 1,
        }
    }

    /// Returns the number that marks the hole.
    pub(crate) fn hole(self) -> i64 {
        match self {
            Self::Assignment => -1,
            Self::Textbook => 0,
        }
    }

    /// Returns the width to which numbers are padded with zeros.
    pub(crate) fn digits(self) -> usize {
        match self {
            Self::Assignment => 2,
            Self::Textbook => 1,
        }
    }

    /// Returns one row of a grid of numbers as this dialect prints it, without the line end.
    pub(crate) fn line(self, grid: &Grid, row: usize) -> String {
        let mut line = String::new();
        for &label in grid.row(row) {
            let number = match label {
                Label::HOLE => self.hole(),
                _ => grid.names.number(label).unwrap_or_default(),
            };
            // Writing to a `String` can't fail.
            let _ = match self {
                Self::Assignment => write!(line, "{number:02} "),
                Self::Textbook => write!(line, "{number}\t"),
            };
        }
        // Spaces go only between cells, but the textbook's tab follows the last cell too.
        if line.ends_with(' ') {
            line.pop();
        }
        line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trace_lists_a_call_before_its_quadrants_in_reading_order() {
        let mut text = Vec::new();
        let problem = Problem::new(2, Cell::new(0, 3)).unwrap();
        problem.write_trace(Dialect::Textbook, &mut text).unwrap();
        let expected = [
            "tile(top=0, left=0, size=4, hole=(0,3)) places 1 at 1,1 2,1 2,2",
            "  tile(top=0, left=0, size=2, hole=(1,1)) places 2 at 0,0 0,1 1,0",
            "  tile(top=0, left=2, size=2, hole=(0,3)) places 3 at 0,2 1,2 1,3",
            "  tile(top=2, left=0, size=2, hole=(2,1)) places 4 at 2,0 3,0 3,1",
            "  tile(top=2, left=2, size=2, hole=(2,2)) places 5 at 2,3 3,2 3,3",
        ];
        assert_eq!(String::from_utf8(text).unwrap(), expected.join("\n") + "\n");
    }
}
