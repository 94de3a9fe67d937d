//! Which kind of output gives the steps.

use super::step::{MAX_LINES, Step};
use super::{boards, trace};
use crate::diagnose::check::judge::Judgement;
use crate::read::ListedTile;

impl Judgement {
    /// The writes of tiles in their order: from a list, from a trace before the board, or from
    /// boards printed after each step. Empty if the output leaves them in doubt.
    ///
    /// ```
    /// use plot_tiles::{Cell, Dialect, ReadOptions, read};
    ///
    /// let text = "1 1 7\n0 1 7\n1 0 7\n-1 7\n7 7\n";
    /// let output = read(text.as_bytes(), &ReadOptions::default())?.into_output()?;
    /// let steps = output.judge(None, Dialect::Assignment).steps();
    /// assert_eq!((&steps[1].cells[..], steps[1].line), (&[Cell::new(0, 1)][..], 2));
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    pub fn steps(&self) -> Vec<Step> {
        let step = |(number, tile): (usize, &ListedTile)| Step {
            cells: tile.cells.into(),
            label: Some(number.to_string()),
            line: tile.line,
        };
        match self.places.listed() {
            [] => trace::steps(self).or_else(|| boards::steps(self)).unwrap_or_default(),
            tiles if tiles.len() > MAX_LINES => Vec::new(),
            tiles => tiles.iter().enumerate().map(step).collect(),
        }
    }
}
