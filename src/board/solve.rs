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
