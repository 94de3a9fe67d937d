//! A reading that may be the answer.

use std::ops::Range;

use super::bits::{NO_BOARD, Score};
use super::options::ReadOptions;
use super::reading::Reading;
use super::score;
use super::text::{bytes_of, spanning};

/// A reading with its score and its place in the text.
pub(super) struct Candidate<'a> {
    pub reading: Reading<'a>,
    pub score: Score,
    pub bytes: Range<usize>,
    pub bits_with_prior: f32,
    /// The sum of that over it and the boards before it.
    pub total: f32,
    /// The board before it.
    pub before: Option<usize>,
}

impl<'a> Candidate<'a> {
    /// `None` if no prior could make it a board.
    pub fn new(text: &str, reading: Reading<'a>, options: &ReadOptions) -> Option<Self> {
        let (bytes, score) = match &reading {
            Reading::Matrix(matrix) => {
                let rows = spanning(text, matrix.rows[0].text, matrix.rows.last()?.text);
                (bytes_of(text, rows), score::of_matrix(matrix, options))
            }
            Reading::List(list) => (
                list.tiles[0].bytes.start..list.tiles.last()?.bytes.end,
                score::of_list(list, options),
            ),
        };
        // On a small board, a prior is worth about as much as `NO_BOARD` is behind.
        let has_hope = score.bits > 2.0 * NO_BOARD || options.lines.is_some();
        has_hope.then_some(Self {
            reading,
            score,
            bytes,
            bits_with_prior: 0.0,
            total: 0.0,
            before: None,
        })
    }

    /// Whether it is a board on its own merits, and not only for want of a better one.
    pub fn is_convincing(&self) -> bool {
        self.bits_with_prior > 0.0
    }

    pub fn is_list(&self) -> bool {
        self.reading.matrix().is_none()
    }
}
