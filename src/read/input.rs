//! Reading, from bytes to a grid.

use std::io::Read;

use super::options::ReadOptions;
use super::places::Places;
use super::reading::Reading;
use super::source::Source;
use super::{build, choose, problem, text};
use crate::board::{Grid, Problem};
use crate::error::{Diagnostic, Limit, Result, Unreadable};
use crate::limits;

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
    /// The boards that were printed before this one.
    pub(crate) earlier: Vec<Places>,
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
    if let Some(problem) =
        problem::parse(source.text(), options.asked).filter(|_| source.crash.is_none())
    {
        return problem.map(Input::Problem);
    }

    let (text, mut notes) = (source.text(), Vec::new());
    let glance = glance(text, options)?;
    let (board, earlier) = choose::answer(&source, &glance, options, &mut notes)?;
    let earlier =
        earlier.into_iter().filter_map(|it| Some(build::places(text, it.reading.matrix()?)));
    let earlier = earlier.collect();
    notes.extend(build::skipped(text, &board.bytes));
    let (grid, places) = match board.reading {
        Reading::Matrix(matrix) => build::matrix(text, matrix, options, &mut notes)?,
        Reading::List(list) => build::list(list, options, &mut notes),
    };
    let crash = source.crash.as_ref().map(|crash| {
        Diagnostic::new(format!("a traceback or error report says {crash}")).at(crash.lines[0])
    });
    notes.extend(crash.clone());
    Ok(Input::Output(Output { grid, source, places, earlier, notes, crash }))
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
