//! The writes that a program made to its board.

use super::trace::{Site, Trace};
use crate::board::{Call, Cell, Problem, is_same_label};

/// A program's writes to its board in their order, each with its line and, if the program was
/// watched, its stack.
#[derive(Debug, Clone)]
pub struct Recording {
    pub(crate) problem: Problem,
    pub(crate) writes: Vec<Write>,
    pub(crate) trace: Trace,
    pub(super) board: Board,
}

#[derive(Debug, Clone)]
pub(crate) struct Write {
    /// The row and the column, which may be off the board.
    pub at: [i64; 2],
    pub label: String,
    /// The line of the source or, for a step that was printed, of the output.
    pub line: usize,
    /// Its place among the trace's calls.
    pub call: Option<usize>,
    /// False if it raised an error, as on a board that was made too small.
    pub has_landed: bool,
}

/// What the writes went to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Board {
    /// They were read from the output, where the hole's mark is no step.
    Printed,
    Watched {
        /// The index of its first row and column.
        origin: i64,
        /// Its number of rows, if it has a fixed one.
        rows: Option<usize>,
        /// As after `[[0] * n] * n`.
        has_one_row: bool,
    },
    /// There are no writes to judge, for this reason.
    Lost(&'static str),
}

impl Recording {
    /// The most writes that a watched run records, and the most calls and prints. A board of
    /// 128×128 needs about a fifth of that.
    pub const LIMIT: usize = 100_000;

    /// The recording of steps that were printed: each is a line of the output, some cells and
    /// their label.
    pub(crate) fn of_steps<'a>(
        problem: Problem,
        steps: impl IntoIterator<Item = (usize, &'a [Cell], String)>,
    ) -> Self {
        let writes = steps.into_iter().flat_map(|(line, cells, label)| {
            cells.iter().map(move |cell| {
                let at = [cell.row, cell.col].map(|index| index as isize as i64);
                Write { at, label: label.clone(), line, call: None, has_landed: true }
            })
        });
        Self { problem, writes: writes.collect(), trace: Trace::default(), board: Board::Printed }
    }

    /// The cell of a write that is on the board.
    pub(crate) fn cell(&self, write: usize) -> Option<Cell> {
        let index = |index| usize::try_from(index).ok().filter(|&it| it < self.problem.side());
        let Write { at: [row, col], has_landed, .. } = self.writes[write];
        has_landed.then_some(Cell::new(index(row)?, index(col)?))
    }

    pub(super) fn is_on_hole(&self, write: usize) -> bool {
        self.cell(write) == Some(self.problem.hole())
    }

    /// The call of the reference whose tile covers a cell. The hole has none.
    pub(super) fn call_that_covers(&self, cell: Cell) -> Option<Call> {
        self.calls_around(cell).find(|call| call.tile().contains(&cell))
    }

    /// The calls of the reference whose blocks hold a cell, from the whole board down to 2×2.
    pub(super) fn calls_around(&self, cell: Cell) -> impl Iterator<Item = Call> + use<> {
        let inner = move |call: &Call| (call.side > 2).then(|| call.child(call.quadrant_of(cell)));
        std::iter::successors(Some(self.problem.root()), inner)
    }
}

impl Write {
    pub fn site(&self) -> Option<Site> {
        self.call.map(|call| Site { call, line: self.line })
    }

    /// Whether it wrote what a program printed as `token`.
    pub fn is_printed_as(&self, token: &str) -> bool {
        is_same_label(&self.label, token)
    }

    /// Such as "row 1, column 0".
    pub fn place(&self) -> String {
        format!("row {}, column {}", self.at[0], self.at[1])
    }
}
