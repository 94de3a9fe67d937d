//! The writes of a run in their order, and what they show.
//!
//! A [`Recording`] comes from the watcher, or from the steps that a program printed.
//!
//! | File | Job |
//! |---|---|
//! | `watcher` | Reads what the watcher sent, and finds the board among the program's lists. |
//! | `trace` | Holds the program's source and calls, and picks out those of the recursion. |
//! | `flow` | Holds the program's values, each with those that it came from. |
//! | `joined` | Takes the board that a program returns for its writes, if it joins smaller ones. |
//! | `printed_board` | Takes the board that a program prints for its writes, if it has no other. |
//! | `roles` | Tells what each write is for: a tile, the hole's mark, or housekeeping. |
//! | `parameters` | Works out which arguments are a call's block and its hole. |
//! | `findings` | Decides what a watched run's finding is. Start reading there. |
//!
//! These say where a run goes wrong:
//!
//! | File | Job |
//! |---|---|
//! | `wrong_write` | Hands the writes to the judge, and words the first wrong one. |
//! | `own_problem` | Works out which problem a run was solving, where that is not known. |
//! | `uncalled` | Explains a run in which none of the program's functions is called. |
//! | `labels` | Explains a run with the right tiles but other labels. |
//! | `printing` | Explains a run with the right board but another output. |
//! | `missing` | Explains a block that never gets its tile. |
//! | `finished_board` | Explains a wrong board that is returned or printed, and has no writes. |
//! | `endings` | Explains a crash or a timeout. |
//!
//! These say why. A call has four duties: its block, its hole, its tile's cells and that tile's
//! number. The first that is broken has a wrong value, which is followed back to the lines to edit.
//!
//! | File | Job |
//! |---|---|
//! | `duties` | Checks the block and the hole that a call is given. |
//! | `base_case` | Explains a recursion that does not stop. |
//! | `cells` | Finds the wrong row or column of a tile, or the test that left a cell out. |
//! | `counter` | Finds the line that moved or lost the counter. |
//! | `order` | Finds the lines or the loop that take two blocks in the wrong order. |
//! | `idle` | Finds statements that can have no effect. |
//!
//! These follow a value back:
//!
//! | File | Job |
//! |---|---|
//! | `origin` | Collects the lines that may need the edit, and chooses those to quote. |
//! | `search` | Follows a wrong number back, and weighs the lines that it came through. |
//! | `assembly` | Follows a list back to the lines that chose its items and their order. |
//! | `trust` | Tells which values are known to be right. |
//! | `comparisons` | Judges the tests for which quadrant has the hole. |
//! | `quotes` | Words a line with its values. |

mod assembly;
mod base_case;
mod cells;
mod comparisons;
mod counter;
mod duties;
mod endings;
mod findings;
mod finished_board;
mod flow;
mod idle;
mod joined;
mod labels;
mod missing;
mod order;
mod origin;
mod own_problem;
mod parameters;
mod printed_board;
mod printing;
mod quotes;
mod roles;
mod search;
mod trace;
mod trust;
mod uncalled;
mod watcher;
mod wrong_write;

pub(crate) use quotes::QuotedLine;
pub(crate) use roles::{Role, WriteRoles};
pub(crate) use trace::StackFrame;

use super::printed_steps::PrintedStep;
use crate::board::{Call, Cell, Dialect, Problem, is_same_label, number};
use trace::{Location, Trace};

/// The most writes that a watched run records, and the most calls and prints. A board of 128×128
/// needs about a fifth of that.
pub const RECORDING_LIMIT: usize = 100_000;

/// A row and a column as a program computed them, so they may be negative or off the board.
type Position = [i64; 2];

/// What the two numbers of a position are called.
const AXES: [&str; 2] = ["row", "column"];

/// A program's writes to its board in their order. If the program was watched, each has its stack.
#[derive(Debug, Clone)]
pub(crate) struct Recording {
    pub problem: Problem,
    pub writes: Vec<Write>,
    /// It is empty unless the program was watched.
    pub trace: Trace,
    target: WriteTarget,
}

/// One assignment to a cell.
#[derive(Debug, Clone)]
pub(crate) struct Write {
    pub position: Position,
    pub label: String,
    /// The line of the source or, for a step that was printed, of the output.
    pub line: usize,
    /// The index in the trace of the invocation that made it, if the run was watched.
    pub invocation: Option<usize>,
    /// False if it raised an error, as on a board that was made too small.
    pub has_landed: bool,
    /// The event of the assignment, if the run's values were recorded up to it.
    event: Option<usize>,
    /// The events of its row and its column. A flat list has one event for both.
    index_events: [Option<usize>; 2],
}

/// What the writes went to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum WriteTarget {
    /// They were read from the output, where the hole's mark is no step.
    PrintedSteps,
    /// A list, array or dict of the watched program.
    Watched {
        /// The index of its first row and column: 1 for a program that counts from 1.
        origin: i64,
        /// Its number of rows. A dict has none.
        rows: Option<usize>,
        /// Whether all rows are one list, as after `[[0] * n] * n`.
        has_one_row: bool,
    },
    /// The watched program joins smaller boards, and they are the cells of the one that it returns.
    ReturnedBoard,
    /// The watched program assigns to no one board, and they are the cells of the one that it prints.
    PrintedBoard,
    /// The watched program's board could not be followed, for this reason.
    Lost(&'static str),
}

impl Recording {
    /// Creates the recording of the steps that a program printed.
    pub fn from_steps(problem: Problem, steps: &[PrintedStep]) -> Self {
        let mut writes = Vec::new();
        for step in steps {
            for cell in &step.cells {
                writes.push(Write {
                    // A negative index has wrapped around in the cell, and this brings it back.
                    position: [cell.row as isize as i64, cell.col as isize as i64],
                    label: step.label.clone().unwrap_or_else(|| "?".into()),
                    line: step.line,
                    invocation: None,
                    has_landed: true,
                    event: None,
                    index_events: [None; 2],
                });
            }
        }
        Self { problem, writes, trace: Trace::default(), target: WriteTarget::PrintedSteps }
    }

    /// Returns the cell of the write with this index, unless the write missed the board.
    pub fn cell(&self, index: usize) -> Option<Cell> {
        let write = &self.writes[index];
        let row = usize::try_from(write.position[0]).ok()?;
        let col = usize::try_from(write.position[1]).ok()?;
        if write.has_landed && row.max(col) < self.problem.side() {
            Some(Cell::new(row, col))
        } else {
            None
        }
    }

    /// Returns the stack at the write with this index. It is empty for a printed step.
    pub fn stack_at(&self, index: usize) -> Vec<StackFrame> {
        self.trace.stack(self.writes[index].location())
    }

    /// Returns what a line does to a cell, as the verb in "writes 01 on 1,2".
    pub fn verb(&self) -> &'static str {
        match self.target {
            WriteTarget::ReturnedBoard => "returns a board with",
            WriteTarget::PrintedBoard => "prints a board with",
            _ => "writes",
        }
    }

    /// Whether the cells of a finished board stand in for the writes.
    fn has_only_finished_board(&self) -> bool {
        matches!(self.target, WriteTarget::ReturnedBoard | WriteTarget::PrintedBoard)
    }

    fn is_on_hole(&self, index: usize) -> bool {
        self.cell(index) == Some(self.problem.hole())
    }

    /// Whether all rows of the board are one list, as after `[[0] * n] * n`.
    pub fn rows_are_aliased(&self) -> bool {
        matches!(self.target, WriteTarget::Watched { has_one_row: true, .. })
    }

    /// Returns the reference's call whose tile covers a cell. The hole has none.
    fn call_that_covers(&self, cell: Cell) -> Option<Call> {
        self.calls_around(cell).find(|call| call.tile().contains(&cell))
    }

    /// Returns the reference's calls whose blocks hold a cell, from the whole board down to 2×2.
    fn calls_around(&self, cell: Cell) -> impl Iterator<Item = Call> + use<> {
        std::iter::successors(Some(self.problem.root()), move |call| {
            if call.side > 2 { Some(call.child(call.quadrant_of(cell))) } else { None }
        })
    }
}

impl Write {
    fn location(&self) -> Option<Location> {
        self.invocation.map(|invocation| Location { invocation, line: self.line })
    }

    /// Whether it wrote what a program printed as `token`. For example, 7 may be printed as `07`.
    pub fn is_printed_as(&self, token: &str) -> bool {
        is_same_label(&self.label, token)
    }

    /// Returns its position as "1,0".
    pub fn short_place(&self) -> String {
        format!("{},{}", self.position[0], self.position[1])
    }

    /// Returns its position as "row 1, column 0".
    fn place(&self) -> String {
        format!("row {}, column {}", self.position[0], self.position[1])
    }
}

/// Joins cells as "1,2; 1,3 and 2,2". Semicolons part them, because they have commas of their own.
fn list_cells(cells: impl IntoIterator<Item: ToString>) -> String {
    let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
    match cells.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join("; ")),
        _ => cells.concat(),
    }
}

/// Names a call's block, as in "the 2×2 block at rows 0-1, columns 2-3".
fn name_block(call: Call) -> String {
    format!("the {0}×{0} block at {1}", call.side, call.region())
}

/// Names a call's block as briefly as its place on the board allows, as in "the top-left block".
fn name_part(call: Call, problem: Problem) -> String {
    if call.side == problem.side() {
        "the whole board".into()
    } else if 2 * call.side == problem.side() {
        format!("the {} block", problem.root().quadrant_of(call.corner).name())
    } else {
        name_block(call)
    }
}

/// Names a call's tile, as in "the tile of the top-left block".
fn name_tile(call: Call, problem: Problem) -> String {
    if call.side < problem.side() {
        format!("the tile of {}", name_part(call, problem))
    } else if call.side == 2 {
        "the tile".into()
    } else {
        "the centre tile".into()
    }
}

fn position(cell: Cell) -> Position {
    [cell.row as i64, cell.col as i64]
}

/// Pads a label that is a number as the reference would print it.
fn spell_label(label: &str, dialect: Dialect) -> String {
    match number(label) {
        Some(number) => format!("{number:0digits$}", digits = dialect.digits()),
        None => label.into(),
    }
}
