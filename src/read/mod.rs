//! Finding a board in whatever a program printed.
//!
//! Programs print prompts, debug traces and timing tables around their board, and the board itself
//! may be wrong in any way. No grammar describes that. So the reader lists every way in which a
//! part of the text could be a board, weighs the evidence for each, and takes the likeliest.
//!
//! # The stages
//!
//! 1. **Tidy.** The bytes become text without colour codes and markup ([`text`]), and without crash
//!    reports ([`crash`]). Lines keep their numbers, so messages can point at them ([`source`]).
//! 2. **Cut.** For each way to [`split`] a line into tokens that the text shows a sign of, the text
//!    is cut into [`rows`] of cells, and the words around the cells are taken off.
//! 3. **Propose.** A *reading* is a [`matrix`] of labels or a [`list`] of tiles. A matrix is some
//!    rows below each other ([`grids`]), or one long line of cells that is cut into rows
//!    ([`fold`]). Readings may overlap, and most of them are wrong.
//! 4. **Weigh.** Each reading gets a [`score`], which is a sum of [`weights`].
//! 5. **Choose.** The text is cut into the sequence of boards with the highest total ([`choose`]).
//!    The last is the answer, also when it is broken, cut off or of another size.
//! 6. **Build.** The answer becomes a grid ([`build`]), whose hole and uncovered cells are told by
//!    their labels ([`marks`]). It can then be cut into tiles, and its [`faults`] be found.
//!
//! # How a text is weighed
//!
//! A score is in *bits*. It is log2 of how much likelier the text is if the reading is a board than
//! if it is other text: +3 means eight times as likely, and −3 an eighth. Pieces of evidence
//! therefore add up. Ls of equal labels, a hole's mark and a large square count for a reading.
//! Labels that recur apart, the look of a table, and every edit that it takes to make the text a
//! grid count against it. For example:
//!
//! ```text
//! Hole? 1 0
//! -1 00
//! 00 00
//! ```
//!
//! | Evidence that lines 2 and 3 are a board | Bits |
//! |---|---|
//! | Three equal labels form an L | +5 |
//! | Two cells join an equal neighbour | +1 |
//! | One cell has a hole's usual mark | +3 |
//! | Any four numbers may happen to form a square | −7 |
//! | Total | +2 |
//!
//! Lines 1 to 3 are proposed too, but as a board of 3×2 they lose 5 bits for not being square. A
//! reading with more than 0 bits is *convincing*. If there is none, the best one is still taken
//! unless it is below [`weights::NO_BOARD`], since a broken program prints an unconvincing board.
//!
//! Last comes the *prior*: a reading gains if it has the size that the program was asked for, or is
//! printed like the board before it. Only a reading with no similar row right above or below gains,
//! so the asked size can never pay for trimming a board.
//!
//! # A pass must be certain
//!
//! Weights pick the likeliest answer, which is not always the true one. Three checks follow the
//! choice, and each ends in an error that names the lines:
//!
//! - The text is something else with a name, such as source code ([`refuse`]).
//! - Another answer is about as likely, and only one of the two is correct ([`choose`]).
//! - The answer is correct, but text that could be part of it was left out ([`skipped`]).

mod build;
mod choose;
mod crash;
mod faults;
mod fold;
mod grids;
mod list;
mod marks;
mod matrix;
mod refuse;
mod rows;
mod score;
mod skipped;
mod source;
mod split;
mod text;
mod weights;

use std::io::Read;
use std::ops::RangeInclusive;

pub(crate) use build::from_labels;
pub use crash::Crash;
pub(crate) use faults::build_tiling;
pub use source::Excerpt;
pub(crate) use source::{Places, Source};
pub use text::decode;

use crate::board::{Cell, Grid, Problem};
use crate::error::{Diagnostic, Limit, Result, Unreadable};
use crate::limits;
use choose::Reading;
use split::Split;
use text::NumberedLine;

/// Overrules what [`read`](crate::read()) would guess.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The label of the hole.
    pub hole_mark: Option<String>,
    /// The label of cells that no tile covers yet.
    pub empty_mark: Option<String>,
    /// Which of several boards to take, counted from 1. By default, the last.
    pub board: Option<usize>,
    /// The lines that are the board, counted from 1.
    pub lines: Option<RangeInclusive<usize>>,
    /// What the program was asked, which helps to tell the board from other text.
    pub asked: Option<Problem>,
    /// Allows any size and any number of holes.
    pub any_shape: bool,
    /// The label of cells that are not part of the board. It implies `any_shape`.
    pub outside_mark: Option<String>,
    /// Takes a correct board even if text that could be part of the answer is left out, and says so
    /// in a note in place of an error. Set it to draw a board, but never to grade one.
    pub allow_skipped_cells: bool,
    /// Whether the board may be from the middle of a run. If every other label is on one tile, spare
    /// zeros are then cells that no tile covers yet, and not tiles that share a label.
    pub may_be_unfinished: bool,
}

impl ReadOptions {
    fn allows_any_shape(&self) -> bool {
        self.any_shape || self.outside_mark.is_some()
    }

    fn asked_side(&self) -> Option<usize> {
        self.asked.map(|asked| asked.side())
    }

    /// Returns those of two guessed sides and the asked one that a board can have, smallest first.
    fn sides_to_try(&self, guesses: [usize; 2]) -> Vec<usize> {
        let mut sides = guesses.to_vec();
        sides.extend(self.asked_side());
        sides.retain(|side| (2..=limits::SIDE).contains(side));
        sides.sort_unstable();
        sides.dedup();
        sides
    }
}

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
    /// Returns the printed board.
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
    /// Returns the number of the board's rows.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// Returns what the reader guessed or skipped.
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
/// If the text holds no board, leaves in doubt what the answer is, passes a limit, or can't be
/// read.
pub fn read(reader: impl Read, options: &ReadOptions) -> Result<Input> {
    let mut bytes = Vec::new();
    reader.take(limits::INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::INPUT_BYTES {
        return Err(Limit::InputBytes.into());
    }
    let source = Source::new(decode(bytes)?);
    if source.crash.is_none()
        && let Some(problem) = parse_problem(source.text(), options.asked)
    {
        return problem.map(Input::Problem);
    }
    find_output(source, options).map(Input::Output)
}

/// Finds the answer in a program's output, by the stages at the top of this file.
fn find_output(source: Source, options: &ReadOptions) -> Result<Output> {
    let text = source.text();
    let mut notes = Vec::new();
    let sample = sample_wanted_lines(text, options)?;
    let choice = choose::choose_answer(&source, &sample, options, &mut notes)?;
    let answer = choice.answer;

    notes.extend(build::note_of_other_lines(text, &answer.bytes));
    // Building consumes the reading, so this comes first.
    let left_out = skipped::find_left_out(&source, &answer, &choice.earlier, options);
    let (grid, places) = match answer.reading {
        Reading::Matrix(matrix) => build::from_matrix(text, matrix, options, &mut notes)?,
        Reading::List(list) => build::from_list(list, options, &mut notes),
    };
    // A wrong board fails by its own faults, which tell more than a doubt about the text around it.
    if let Some(cause) = left_out
        && build_tiling(grid.clone(), &places, options.asked).faults().is_empty()
    {
        if !options.allow_skipped_cells {
            return Err(cause.into());
        }
        notes.push(cause.diagnostic());
    }

    let earlier = choice
        .earlier
        .iter()
        .filter_map(|board| board.reading.matrix())
        .map(|matrix| build::locate_rows(text, matrix))
        .collect();
    let crash = source.crash.as_ref().map(|crash| {
        Diagnostic::new(format!("a traceback or error report says {crash}")).at(crash.lines[0])
    });
    notes.extend(crash.clone());
    Ok(Output { grid, source, places, earlier, notes, crash })
}

/// Returns a sample of the lines in which the board is looked for: those told, or else all.
fn sample_wanted_lines<'a>(text: &'a str, options: &ReadOptions) -> Result<Vec<NumberedLine<'a>>> {
    let Some(lines) = &options.lines else {
        return Ok(text::sample_lines(text, 1));
    };
    let first = *lines.start();
    let last = *lines.end();
    let found = text.lines().count();
    if first == 0 || first > last || last > found {
        return Err(Unreadable::NoSuchLines { first, last, found }.into());
    }
    let line = |number: usize| text.lines().nth(number - 1).unwrap_or(text);
    let wanted = text::spanning(text, line(first), line(last));
    Ok(text::sample_lines(wanted, first))
}

/// Returns the problem if the text is the assignment's input: three whole numbers, and nothing else
/// but comments. The inner error is for numbers that are out of range.
fn parse_problem(text: &str, asked: Option<Problem>) -> Option<Result<Problem>> {
    let mut lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    // A fourth token is enough to tell that there are too many.
    let tokens = lines.clone().flat_map(|line| Split::Separators.tokens(line)).take(4);
    let numbers: Vec<u32> = tokens.map(|token| token.parse().ok()).collect::<Option<_>>()?;
    let [n, row, col] = numbers.try_into().ok()?;
    let problem = Problem::new(n, Cell::new(row as usize, col as usize));

    // Three numbers may also be a 2×2 board: `  1` above `1 1` is a tile beside a blank hole.
    let has_blank =
        |line: &str| Split::Separators.count(line) == 1 && (line.len() > 2 || line.contains(','));
    if n <= 1 && n == row && n == col && lines.clone().any(has_blank) {
        return None;
    }
    // And `1 1 4` is a list of one tile, as an elbow and its code. So if 2×2 was asked, only an
    // echo of that very input is a problem.
    let is_echo = problem.as_ref().ok() == asked.as_ref() && lines.next()?.trim_end() == "1";
    if asked.is_some_and(|asked| asked.n() == 1) && !is_echo {
        return None;
    }
    Some(problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(n: u32, row: usize, col: usize) -> Problem {
        Problem::new(n, Cell::new(row, col)).unwrap()
    }

    #[test]
    fn three_numbers_are_a_problem() {
        let parsed = parse_problem("# the second sample\n3\n1 2\n", None);
        assert_eq!(parsed.unwrap().unwrap(), problem(3, 1, 2));
        assert!(parse_problem("3\n8 0\n", None).unwrap().is_err());
        assert!(parse_problem("3\n1 2 0\n", None).is_none());
    }

    #[test]
    fn three_numbers_that_answer_the_smallest_problem_are_no_problem() {
        assert!(parse_problem("  1\n1 1\n", None).is_none());
        assert!(parse_problem("1 1 4\n", Some(problem(1, 1, 1))).is_none());
        assert!(parse_problem("1\n0 1\n", Some(problem(1, 0, 1))).is_some());
    }
}
