//! Gathers every reading of a text, and chooses which of them is the answer.
//!
//! A text may hold several boards, such as one after each step. So the choice is not of the best
//! single reading, but of the sequence of readings, none overlapping, with the highest total score.
//! Its last board is the answer.

use std::ops::Range;

use super::list::TileList;
use super::matrix::Matrix;
use super::score::{self, Likelihood};
use super::source::Source;
use super::split::{Split, splits_to_try};
use super::text::{NumberedLine, line_range, range_in};
use super::weights::{NO_BOARD, TIE};
use super::{ReadOptions, fold, grids, list, refuse, rows};
use crate::error::{Diagnostic, Error, Limit, Result, Setting, Unreadable};

/// One way to read a part of a text as a board.
pub(super) enum Reading<'a> {
    Matrix(Matrix<'a>),
    List(TileList),
}

impl<'a> Reading<'a> {
    pub fn matrix(&self) -> Option<&Matrix<'a>> {
        match self {
            Self::Matrix(matrix) => Some(matrix),
            Self::List(_) => None,
        }
    }

    /// Returns the bytes of the text from its first cell to its last.
    fn bytes(&self, text: &str) -> Range<usize> {
        match self {
            Self::Matrix(matrix) => {
                range_in(text, matrix.rows[0].text).start
                    ..range_in(text, matrix.last_row().text).end
            }
            Self::List(list) => {
                list.tiles[0].bytes.start..list.tiles[list.tiles.len() - 1].bytes.end
            }
        }
    }
}

/// A reading with its score and its place in the text.
pub(super) struct Candidate<'a> {
    pub reading: Reading<'a>,
    pub likelihood: Likelihood,
    pub bytes: Range<usize>,
    /// Its score, given the board before it. This and the next two are set by [`link_sequences`].
    bits_with_prior: f32,
    /// The sum of that over it and all the boards before it.
    total_bits: f32,
    /// The index of the candidate that is the board before it.
    previous: Option<usize>,
}

impl<'a> Candidate<'a> {
    /// Weighs a reading. Returns `None` if no prior could make it a board.
    fn new(text: &str, reading: Reading<'a>, options: &ReadOptions) -> Option<Self> {
        let likelihood = match &reading {
            Reading::Matrix(matrix) => score::weigh_matrix(matrix, options),
            Reading::List(list) => score::weigh_list(list, options),
        };
        // On a small board, a prior is worth about as much as `NO_BOARD` is below zero.
        if likelihood.bits <= 2.0 * NO_BOARD && options.lines.is_none() {
            return None;
        }
        let bytes = reading.bytes(text);
        Some(Self {
            reading,
            likelihood,
            bytes,
            bits_with_prior: 0.0,
            total_bits: 0.0,
            previous: None,
        })
    }

    /// Returns whether it is a board on its own merits, and not only for want of a better one.
    pub fn is_convincing(&self) -> bool {
        self.bits_with_prior > 0.0
    }

    fn is_list(&self) -> bool {
        matches!(self.reading, Reading::List(_))
    }

    /// Returns its score with the prior, if it comes after the board `before`. A list has no prior.
    fn bits_after(&self, before: Option<&Self>, text: &str, options: &ReadOptions) -> f32 {
        let Some(matrix) = self.reading.matrix() else { return self.likelihood.bits };
        let before = before.and_then(|before| before.reading.matrix());
        score::add_prior(text, matrix, &self.likelihood, before, options)
    }

    /// Returns whether it is likely enough to be the last board of the text.
    fn may_be_answer(&self, options: &ReadOptions) -> bool {
        // One row or one column is a board only by its likeness to another, which convinces.
        let has_area =
            self.reading.matrix().is_none_or(|matrix| matrix.height().min(matrix.width) > 1);
        self.is_convincing()
            || (has_area && (self.total_bits > NO_BOARD || options.lines.is_some()))
    }
}

/// The board that is to be judged, and the boards that were printed before it, in order.
pub(super) struct ChosenBoards<'a> {
    pub answer: Candidate<'a>,
    pub earlier: Vec<Candidate<'a>>,
}

/// Chooses the last board of a text, or the one that the options ask for, and notes which it was.
///
/// # Errors
/// If there is no such board, if it is really something else, or if another answer is about as
/// likely and would change the verdict.
pub(super) fn choose_answer<'a>(
    source: &'a Source,
    sample: &[NumberedLine],
    options: &ReadOptions,
    notes: &mut Vec<Diagnostic>,
) -> Result<ChosenBoards<'a>> {
    let text = source.text();
    let mut candidates = gather_candidates(text, sample, options)?;
    settle_grids_against_lists(text, &mut candidates, options);
    link_sequences(text, &mut candidates, options);
    let last = likeliest(&candidates, |candidate| candidate.may_be_answer(options));
    let ambiguity = last.and_then(|last| find_ambiguity(text, &candidates, last, options));
    let mut boards = take_sequence(candidates, last);

    let is_sure = |board: &Candidate| board.is_convincing() || board.likelihood.looks_correct;
    if !boards.last().is_some_and(is_sure)
        && let Some(cause) = refuse::why_no_board(source, sample)
    {
        return Err(cause.into());
    }
    let found = boards.len();
    if found == 0 {
        return Err(refuse::find_number_list(sample).unwrap_or(Unreadable::NoGrid).into());
    }
    let wanted = options.board.unwrap_or(found);
    if !(1..=found).contains(&wanted) {
        return Err(Error::NoSuchBoard { asked: wanted, found });
    }
    boards.truncate(wanted);
    let answer = boards.remove(wanted - 1);

    if let Some(cause) = refuse::why_false_board(source, sample, &answer, options).or(ambiguity) {
        return Err(cause.into());
    }
    if found > 1 {
        let note = Diagnostic::new(format!("read board {wanted} of {found}"));
        notes.push(note.or_set(Setting::Board, "to read another, give its number"));
    }
    Ok(ChosenBoards { answer, earlier: boards })
}

/// Asks each proposer for its readings under each likely split, and weighs them.
fn gather_candidates<'a>(
    text: &'a str,
    sample: &[NumberedLine],
    options: &ReadOptions,
) -> std::result::Result<Vec<Candidate<'a>>, Limit> {
    let weigh = |reading| Candidate::new(text, reading, options);
    let lines = options.lines.clone().unwrap_or(rows::ALL_LINES);
    let mut candidates = Vec::new();
    for split in splits_to_try(sample) {
        let mut rows = rows::find_rows(text, split, &lines)?;
        let starts_with_input = options.lines.is_none()
            && options.asked.is_some_and(|asked| rows::start_with_input(&rows, split, asked));
        if starts_with_input {
            rows.drain(..2);
        }

        let grids = grids::propose(text, &rows, split, options);
        candidates.extend(within_budget(grids).filter_map(weigh));
        if matches!(split, Split::Separators | Split::Words) {
            let folds = fold::propose(text, &rows, split, options);
            candidates.extend(within_budget(folds).filter_map(weigh));
        }
        if split == Split::Separators {
            // A tile's own number may be on a line above its cells.
            rows.retain(|row| row.count > 1);
            let lists = list::propose(text, &rows, options);
            candidates.extend(lists.map(Reading::List).filter_map(weigh));
        }
    }
    Ok(candidates)
}

/// Returns a proposer's matrices until they come to too many rows. Proposers start at the end of
/// the text, where the answer is, so a huge text only loses its earlier boards.
fn within_budget<'a>(
    matrices: impl Iterator<Item = Matrix<'a>>,
) -> impl Iterator<Item = Reading<'a>> {
    const MOST_ROWS: usize = 250_000;
    let mut rows = 0;
    matrices.map_while(move |matrix| {
        rows += matrix.height();
        (rows <= MOST_ROWS).then_some(Reading::Matrix(matrix))
    })
}

/// Drops the lists if they are only the trace of a grid, and the grids that are only bits of a
/// list.
fn settle_grids_against_lists(text: &str, candidates: &mut Vec<Candidate>, options: &ReadOptions) {
    let lists = places_of_lists(candidates, 0.0);
    let has_grid_apart = candidates.iter().any(|grid| {
        let is_apart =
            |list: &Range<usize>| list.end <= grid.bytes.start || grid.bytes.end <= list.start;
        !grid.is_list()
            && grid.likelihood.has_tiles
            && grid.bits_after(None, text, options) > 0.0
            && lists.iter().all(is_apart)
    });
    if has_grid_apart {
        candidates.retain(|candidate| !candidate.is_list());
    } else if !options.allows_any_shape() {
        // A tile's indices are often equal, so a list of Ls has many small "boards" in it.
        let sure_lists = places_of_lists(candidates, TIE);
        candidates.retain(|candidate| {
            let Range { start, end } = candidate.bytes;
            let is_within = |list: &Range<usize>| list.contains(&start) && end <= list.end;
            candidate.is_list() || !sure_lists.iter().any(is_within)
        });
    }
}

/// Returns the bytes of each list that scores more than `least_bits`.
fn places_of_lists(candidates: &[Candidate], least_bits: f32) -> Vec<Range<usize>> {
    candidates
        .iter()
        .filter(|candidate| candidate.is_list() && candidate.likelihood.bits > least_bits)
        .map(|list| list.bytes.clone())
        .collect()
}

/// Lets each candidate follow the best sequence of boards that ends before it starts. This is the
/// dynamic programme of weighted interval scheduling, and it sorts the candidates by their ends.
fn link_sequences(text: &str, candidates: &mut [Candidate], options: &ReadOptions) {
    candidates.sort_by_key(|candidate| candidate.bytes.end);
    // These are the candidates that each end a better sequence than any that ends sooner.
    let mut leaders: Vec<usize> = Vec::new();
    for index in 0..candidates.len() {
        let start = candidates[index].bytes.start;
        let ended = leaders.partition_point(|&leader| candidates[leader].bytes.end <= start);
        let previous = leaders[..ended].last().copied();
        let before = previous.map(|previous| &candidates[previous]);
        let bits = candidates[index].bits_after(before, text, options);
        let total_bits = bits + before.map_or(0.0, |before| before.total_bits);

        let candidate = &mut candidates[index];
        candidate.bits_with_prior = bits;
        candidate.total_bits = total_bits;
        candidate.previous = previous;

        let best_so_far = leaders.last().map_or(0.0, |&leader| candidates[leader].total_bits);
        if total_bits > best_so_far {
            leaders.push(index);
        }
    }
}

/// Returns the index of the wanted candidate that ends the best sequence. The later wins a tie.
fn likeliest(candidates: &[Candidate], is_wanted: impl Fn(&Candidate) -> bool) -> Option<usize> {
    (0..candidates.len())
        .filter(|&index| is_wanted(&candidates[index]))
        .max_by(|&a, &b| candidates[a].total_bits.total_cmp(&candidates[b].total_bits))
}

/// Returns the error to give if another candidate is about as likely to be the answer as the one at
/// `best`, and only one of the two looks correct. There is none if the user said which to take.
fn find_ambiguity(
    text: &str,
    candidates: &[Candidate],
    best: usize,
    options: &ReadOptions,
) -> Option<Unreadable> {
    if options.lines.is_some() || options.board.is_some() {
        return None;
    }
    let best = &candidates[best];
    let rival = likeliest(candidates, |other| {
        other.total_bits > best.total_bits - TIE
            && other.likelihood.looks_correct != best.likelihood.looks_correct
    })?;
    let mut passing = line_range(text, &best.bytes);
    let mut failing = line_range(text, &candidates[rival].bytes);
    if !best.likelihood.looks_correct {
        std::mem::swap(&mut passing, &mut failing);
    }
    Some(Unreadable::Ambiguous { passing, failing })
}

/// Returns the sequence of boards that ends with the candidate at `last`, in the order printed.
fn take_sequence(mut candidates: Vec<Candidate>, last: Option<usize>) -> Vec<Candidate> {
    let mut boards = Vec::new();
    let mut next = last;
    while let Some(index) = next {
        // Each link points to a smaller index, which this removal leaves in its place.
        let board = candidates.swap_remove(index);
        next = board.previous;
        boards.push(board);
    }
    boards.reverse();
    boards
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::text::sample_lines;

    /// Returns the lines of each board that is found in a text, the answer last.
    fn boards_in(text: &str) -> Vec<[usize; 2]> {
        let source = Source::new(text.into());
        let sample = sample_lines(source.text(), 1);
        let chosen =
            choose_answer(&source, &sample, &ReadOptions::default(), &mut Vec::new()).unwrap();
        let boards = chosen.earlier.iter().chain([&chosen.answer]);
        boards.map(|board| line_range(text, &board.bytes)).collect()
    }

    #[test]
    fn a_broken_board_after_a_correct_one_is_the_answer() {
        assert_eq!(boards_in("Test:\n0 0\n0 -1\nMine:\n1 2\n3 4\n"), [[2, 3], [5, 6]]);
    }

    #[test]
    fn a_list_beside_a_grid_is_its_trace() {
        assert_eq!(boards_in("0 0\n0 -1\nTiles:\n(0,0) (0,1) (1,0)\n"), [[1, 2]]);
        assert_eq!(boards_in("Tiles:\n(0,0) (0,1) (1,0)\n"), [[2, 2]]);
    }
}
