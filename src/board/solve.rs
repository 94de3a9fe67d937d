//! The reference solution.

use std::io::{self, Write};

use super::{Dialect, Grid, Label, Problem, Tiling};
use crate::error::Result;

impl Problem {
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
        let (mut writer, digits) = (io::BufWriter::new(writer), dialect.digits());
        let (mut number, mut written) = (dialect.first_tile(), Ok(()));
        self.root().all(&mut |call| {
            let indent = 2 * (self.n() - call.side.ilog2()) as usize;
            let [a, b, c] = call.tile();
            written =
                writeln!(writer, "{:indent$}{call} places {number:0digits$} at {a} {b} {c}", "");
            number += 1;
            written.is_ok()
        });
        Ok(written.and_then(|()| writer.flush())?)
    }

    fn grid(&self, dialect: Dialect) -> Grid {
        let mut grid = Grid::empty(self.side(), self.side());
        grid.names.digits = dialect.digits();
        grid.names.hole = dialect.hole().to_string();
        grid[self.hole()] = Label::HOLE;
        let mut next = dialect.first_tile();
        self.root().visit(&mut |call| {
            call.tile().into_iter().for_each(|cell| grid[cell] = Label(next));
            next += 1;
        });
        grid
    }
}
