//! Finding a board in whatever a program printed.
//!
//! The bytes become [`text`]. Cheap proposers ([`propose`]) offer readings of it, one cost model
//! ([`score`]) weighs each against "no board", and one place chooses ([`choose`]). The winner is
//! built into a grid ([`build`]) with its hole and uncovered cells ([`marks`]), unless the text is
//! something else by name ([`refuse`]).

mod build;
mod choose;
mod marks;
mod options;
mod places;
mod problem;
mod propose;
mod reading;
mod refuse;
mod score;
mod source;
mod split;
mod text;

use std::io::Read;

pub(crate) use build::from_labels;
pub use options::ReadOptions;
pub(crate) use places::{ListedTile, Places};
pub use source::Excerpt;
pub(crate) use source::Source;

use crate::board::{Grid, Problem};
use crate::error::Diagnostic;
use crate::error::{Limit, Result, Unreadable};
use crate::limits;
use reading::Reading;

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

/// A grid of labels or a list of tiles found in a program's output, not yet judged.
#[derive(Debug)]
pub struct Output {
    pub(crate) grid: Grid,
    pub(crate) source: Source,
    pub(crate) places: Places,
    pub(crate) notes: Vec<Diagnostic>,
    /// The note about a traceback beside the board.
    pub(crate) crash: Option<Diagnostic>,
}

impl Output {
    /// What the reader guessed or skipped.
    pub fn notes(&self) -> &[Diagnostic] {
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
    read_bytes(bytes, options)
}

/// Apart from [`read`], so that it is compiled once for all kinds of reader.
fn read_bytes(bytes: Vec<u8>, options: &ReadOptions) -> Result<Input> {
    let source = Source::new(text::decode(bytes)?);
    if let Some(problem) = problem::parse(source.text(), options.asked) {
        return problem.map(Input::Problem);
    }

    let (text, mut notes) = (source.text(), Vec::new());
    let glance = glance(text, options)?;
    let board = choose::answer(&source, &glance, options, &mut notes)?;
    notes.extend(build::skipped(text, &board.bytes));
    let (grid, places) = match board.reading {
        Reading::Matrix(matrix) => build::matrix(text, matrix, options, &mut notes)?,
        Reading::List(list) => build::list(list, options, &mut notes),
    };
    let crash = refuse::traceback(&glance).map(|(line, last)| {
        format!("line {line} has a traceback or error report that ends with `{last}`")
    });
    notes.extend(crash.clone());
    let (notes, crash) =
        (notes.into_iter().map(Diagnostic::new).collect(), crash.map(Diagnostic::new));
    Ok(Input::Output(Output { grid, source, places, notes, crash }))
}

/// Some of the lines in which the board is looked for, with their numbers.
fn glance<'a>(text: &'a str, options: &ReadOptions) -> Result<Vec<(usize, &'a str)>> {
    let Some(lines) = &options.lines else { return Ok(text::glance(text, 1)) };
    let (first, last, found) = (*lines.start(), *lines.end(), text.lines().count());
    if first == 0 || first > last || last > found {
        return Err(Unreadable::NoSuchLines { first, last, found }.into());
    }
    let line = |number: usize| text.lines().nth(number - 1).unwrap_or(text);
    Ok(text::glance(text::spanning(text, line(first), line(last)), first))
}

/// The text that [`read`] sees in some bytes. Its lines are those that findings count.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    Ok(text::decode(bytes)?)
}
