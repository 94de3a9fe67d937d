//! Finding a board in whatever a program printed.
//!
//! Bytes are decoded and cleaned, the text is cut into rows of tokens, runs of rows that look like
//! a board are picked out, and the labels that mean "hole" and "uncovered" are worked out.

mod blank;
mod blocks;
mod clean;
mod decode;
mod explain;
mod find;
mod fold;
mod likeness;
mod marks;
mod options;
mod rejoin;
mod rows;
mod source;
mod strays;
mod tokens;
mod trim;

use std::io::Read;

use rayon::prelude::*;

pub use options::ReadOptions;
pub use source::Excerpt;
pub(crate) use source::{Source, SourceRow};

use crate::board::{Cell, Grid, Label, Problem};
use crate::error::{Error, Limit, Result, Unreadable};
use crate::limits;
use rows::Row;
use tokens::Split;

/// What a text holds.
#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "one is made for each input, and taken apart at once"
)]
pub enum Input {
    /// The assignment's input: n, then the hole's row and column.
    Problem(Problem),
    /// A board that a program printed.
    Output(Output),
}

impl Input {
    /// The printed board.
    ///
    /// # Errors
    /// If the text held the assignment's input instead.
    pub fn into_output(self) -> Result<Output> {
        match self {
            Self::Problem(_) => Err(Unreadable::ProblemOnly.into()),
            Self::Output(output) => Ok(output),
        }
    }
}

/// A grid of labels found in a program's output, not yet judged.
#[derive(Debug)]
pub struct Output {
    pub(crate) grid: Grid,
    pub(crate) source: Source,
    pub(crate) notes: Vec<String>,
}

impl Output {
    /// What the reader guessed or skipped.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Reads a program's output, or the assignment's two-line input.
///
/// ```
/// use plot_tiles::{ReadOptions, read};
///
/// let text = "Hole? [[1, 1],\n [1, None]]\nDone.";
/// let tiling = read(text.as_bytes(), &ReadOptions::default())?.into_output()?.into_tiling();
/// assert_eq!(tiling.hole(), Some(plot_tiles::Cell::new(1, 1)));
/// # Ok::<(), plot_tiles::Error>(())
/// ```
///
/// # Errors
/// If the text holds no board, passes a limit, or can't be read.
pub fn read(reader: impl Read, options: &ReadOptions) -> Result<Input> {
    let mut bytes = Vec::new();
    reader.take(limits::INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::INPUT_BYTES {
        return Err(Limit::InputBytes.into());
    }
    let mut source = Source::new(decode::decode(bytes)?);
    let text = source.text();
    if let Some(problem) = assignment_input(text) {
        return problem.map(Input::Problem);
    }

    let lines = rows::rows(text, Split::Separators)?;
    let mut boards = find::boards(text, &lines)?;
    let found = boards.len();
    let asked = options.board.unwrap_or(found);
    if found == 0 {
        return Err(explain::no_board(&source, &lines).into());
    } else if !(1..=found).contains(&asked) {
        return Err(Error::NoSuchBoard { asked, found });
    }
    let rows = boards.swap_remove(asked - 1);
    let mut grid = grid(&rows)?;
    if let Some(cause) = explain::false_board(&source, &lines, &rows, &grid) {
        return Err(cause.into());
    }

    let mut notes = Vec::new();
    if found > 1 {
        notes.push(format!("read board {asked} of {found}; --board picks another"));
    }
    notes.extend(explain::skipped(text, &lines, &rows));
    grid.any_shape = options.any_shape || options.outside_mark.is_some();
    if let Some(outside) = options.outside_mark.as_ref().map(|mark| grid.names.intern(mark)) {
        let cells = grid.labels.iter_mut().filter(|label| **label == outside);
        cells.for_each(|label| *label = Label::OUTSIDE);
    }
    notes.extend(marks::apply(&mut grid, options));
    let blank = blank::insert_hole(&mut grid, text, &rows, options);
    notes.extend(blank.map(|cell| format!("read the blank at {cell} as the hole")));

    source.rows = source.locate(&rows, blank);
    Ok(Input::Output(Output { grid, source, notes }))
}

/// The text that [`read`] sees in some bytes. Its lines are those that findings count.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    Ok(decode::decode(bytes)?)
}

/// The problem, if the text is three whole numbers and nothing else.
fn assignment_input(text: &str) -> Option<Result<Problem>> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let numbers = lines
        .flat_map(|line| Split::Separators.tokens(line))
        .take(4)
        .map(|token| token.parse().ok());
    let [n, row, col]: [u32; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    // Three ones with room for a fourth are a 2×2 board whose hole is blank.
    let has_room = |line: &str| {
        Split::Separators.tokens(line).count() == 1 && (line.len() > 2 || line.contains(','))
    };
    let is_board = [n, row, col] == [1; 3] && text.lines().any(has_room);
    (!is_board).then(|| Problem::new(n, Cell::new(row as usize, col as usize)))
}

/// The rows' labels. Short rows end in empty cells, and long ones are cut.
fn grid(rows: &[Row]) -> Result<Grid> {
    let cols = rows::width(rows);
    if rows.len().max(cols) > limits::SIDE {
        return Err(Limit::Side(rows.len().max(cols)).into());
    }
    let mut grid = Grid::empty(rows.len(), cols);
    // Rows of plain numbers are read on all cores, and the others in order afterwards.
    let is_read = |(row, labels): (&Row, &mut [Label])| {
        let mut cells = labels.iter_mut().zip(row.tokens());
        cells.all(|(label, token)| grid.names.plain(token).map(|plain| *label = plain).is_some())
    };
    let pairs = rows.par_iter().zip(grid.labels.par_chunks_mut(cols));
    let done: Vec<bool> = pairs.with_min_len(rows::PER_THREAD).map(is_read).collect();
    for ((row, labels), done) in rows.iter().zip(grid.labels.chunks_mut(cols)).zip(done) {
        for (label, token) in labels.iter_mut().zip(row.tokens()).take_while(|_| !done) {
            *label = grid.names.intern(token);
        }
    }
    Ok(grid)
}
