//! The rows just above and below a matrix. They decide whether it is a whole board, since to leave
//! out a surplus row would pass a program whose print loop runs too far.

use std::ops::Range;

use super::prose::is_word;
use super::runs::{Runs, stacked};
use super::{echo, indices};
use crate::board::number;
use crate::read::reading::{Matrix, Row, TRACE_WIDTH, is_junk};
use crate::read::split::Split;

/// What a row beside a matrix is to it.
#[derive(PartialEq)]
enum Neighbour {
    /// Nothing that could be taken for one of its rows.
    Apart,
    /// Its column indices.
    Heading,
    /// As many numbers as its rows have, which may be a trace or one more row.
    Doubtful,
    /// Plainly one more of its rows.
    Surplus,
}

impl<'a> Runs<'_, 'a> {
    /// The matrix of this `range` of rows with what its neighbours say, unless it is no whole
    /// board.
    pub fn with_neighbours(
        &self,
        mut matrix: Matrix<'a>,
        range: Range<usize>,
    ) -> Option<Matrix<'a>> {
        matrix.is_last = range.end == self.rows.len();
        if self.options.lines.is_some() {
            return Some(matrix);
        }
        let is_regular = |row: &&Row| 2 * row.count.abs_diff(matrix.width) < matrix.width + 2;
        if 2 * matrix.rows.iter().filter(is_regular).count() < range.len() {
            return None;
        }
        let (above, below) = (self.above(&matrix, &range), self.below(&matrix, &range));
        if above == Neighbour::Surplus || below == Neighbour::Surplus {
            return None;
        }
        matrix.are_indices_apart |= above == Neighbour::Heading && matrix.index_columns > 0;
        matrix.is_crowded_above = above == Neighbour::Doubtful;
        matrix.is_crowded_below = below == Neighbour::Doubtful;
        Some(matrix)
    }

    fn above(&self, matrix: &Matrix<'a>, range: &Range<usize>) -> Neighbour {
        let Some(index) = range.start.checked_sub(1) else { return Neighbour::Apart };
        let (row, first, run) = (&self.rows[index], &self.rows[range.start], self.around(index));
        if indices::is_heading(matrix, row) {
            return Neighbour::Heading;
        }
        let name = self.name(range);
        // A prompt may be glued to a board's first row, and swallow its index.
        let has_prompt = row.prefix.is_some() && row.prefix != name;
        let lacks_index =
            has_prompt && matrix.index_columns > 0 && row.count == matrix.width && run.len() == 1;
        let is_parted = first.gap > matrix.usual_gap() || first.prefix != name || row.has_suffix;
        let ends_boards =
            is_stack(matrix, range.start - run.start) && !self.is_input(matrix, run.start);
        let is_alike = self.is_alike(matrix, range, row) || lacks_index;
        if !is_alike || is_parted || ends_boards || self.is_input(matrix, index) {
            Neighbour::Apart
        } else if self.is_surplus(matrix, row, range.clone()) {
            Neighbour::Surplus
        } else if has_prompt {
            Neighbour::Apart
        } else {
            Neighbour::Doubtful
        }
    }

    fn below(&self, matrix: &Matrix<'a>, range: &Range<usize>) -> Neighbour {
        let Some(row) = self.rows.get(range.end) else { return Neighbour::Apart };
        // Below a bare 2×2 board, `0 1` is as likely to be junk.
        if matrix.width + matrix.index_columns > 2 && indices::is_heading(matrix, row) {
            return Neighbour::Heading;
        }
        let is_parted = row.gap > matrix.usual_gap() || row.prefix != self.name(range);
        let starts_boards = is_stack(matrix, self.around(range.end).end - range.end);
        if !self.is_alike(matrix, range, row) || is_parted || starts_boards {
            Neighbour::Apart
        } else if self.is_surplus(matrix, row, range.clone()) {
            Neighbour::Surplus
        } else {
            Neighbour::Doubtful
        }
    }

    /// The prefix that the rows have, as in `Row 3: 1 1 2 2`.
    fn name(&self, range: &Range<usize>) -> Option<char> {
        self.rows[range.end - 1].prefix.filter(|_| range.len() > 1)
    }

    fn is_alike(&self, matrix: &Matrix, range: &Range<usize>, row: &Row) -> bool {
        row.count == matrix.width + matrix.index_columns
            && (range.len() == 1 || row.punctuation() == self.rows[range.end - 1].punctuation())
    }

    /// Whether a row as wide as the matrix is what a loop prints when it runs too far: unused
    /// cells, junk from beyond the array, or one of the `others` again.
    fn is_surplus(&self, matrix: &Matrix<'a>, row: &Row<'a>, others: Range<usize>) -> bool {
        let numbers = || matrix.tokens(row).map(number);
        let is_repeated = |other: &Row<'a>| matrix.tokens(other).eq(matrix.tokens(row));
        let is_prose = matrix.split == Split::Characters && is_word(row.text);
        let is_unused = || numbers().all(|value| value.is_none_or(|value| value <= 0));
        matrix.index_columns > 0
            || !is_prose && (matrix.width > TRACE_WIDTH || is_unused())
            || numbers().flatten().any(is_junk)
            || self.rows[others].iter().any(is_repeated)
    }

    /// Whether a row is the hole's place, as the program was given it.
    fn is_input(&self, matrix: &Matrix, index: usize) -> bool {
        let row = &self.rows[index];
        let follows_n = index > 0 && self.rows[index - 1].count == 1;
        row.count == 2
            && (row.prefix.is_some() || row.punctuation() == 0)
            && match self.options.asked {
                Some(asked) => echo::has_hole(row, matrix.split, 2, asked),
                None => row.prefix.is_some() || follows_n,
            }
    }
}

/// Whether the matrix is a board, and so many `rows` are whole boards of its size.
fn is_stack(matrix: &Matrix, rows: usize) -> bool {
    let side = matrix.rows.len();
    side == matrix.width && side.is_power_of_two() && stacked(rows, side) * side == rows
}
