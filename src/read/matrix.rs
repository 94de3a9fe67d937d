//! A reading of some rows as a grid of labels, and the edits that can make rows a grid: dropping
//! their indices, and putting in a hole that is printed as a blank.

use rayon::prelude::*;

use super::rows::{TextRow, rows_beside};
use super::split::{Split, is_separator};
use super::text::offset_in;
use crate::board::{Cell, Grid, Label, number};
use crate::limits;

/// Rows of labels, with the edits that made them a grid. There is at least one row.
#[derive(Clone)]
pub(super) struct Matrix<'a> {
    pub rows: Vec<TextRow<'a>>,
    pub split: Split,
    /// The number of cells that each row should have.
    pub width: usize,
    /// Whether the rows were cut from one line, or from a cell on each line.
    pub is_folded: bool,
    /// How many columns of row indices were dropped: none, the left, or the left and the right.
    pub index_columns: usize,
    /// Whether punctuation or a heading sets those indices apart from the cells.
    pub are_indices_apart: bool,
    /// Where a short row has room for a hole that is printed as a blank.
    pub blank: Option<Cell>,
    /// Whether other numbers stand right above it, as many as a row has.
    pub is_crowded_above: bool,
    /// The same, right below it.
    pub is_crowded_below: bool,
    /// Whether no more rows follow, so that the output may have been cut off here.
    pub is_last: bool,
}

impl<'a> Matrix<'a> {
    /// Returns a matrix with no edits.
    pub fn new(rows: Vec<TextRow<'a>>, split: Split, width: usize) -> Self {
        Self {
            rows,
            split,
            width,
            is_folded: false,
            index_columns: 0,
            are_indices_apart: false,
            blank: None,
            is_crowded_above: false,
            is_crowded_below: false,
            is_last: false,
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn last_row(&self) -> &TextRow<'a> {
        &self.rows[self.height() - 1]
    }

    /// Returns the number of tokens in all rows together.
    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(|row| row.count).sum()
    }

    pub fn is_crowded(&self) -> bool {
        self.is_crowded_above || self.is_crowded_below
    }

    /// Returns the least [`TextRow::gap`] between its rows.
    pub fn usual_gap(&self) -> u8 {
        self.rows[1..].iter().map(|row| row.gap).min().unwrap_or(0)
    }

    /// Returns the prefix that names its rows, as in `Row 3: 1 1 2 2`. The last row tells, since
    /// the words before a first row may be a prompt.
    pub fn row_name(&self) -> Option<char> {
        if self.height() > 1 { self.last_row().prefix } else { None }
    }

    /// Returns the tokens of a row, which need not be one of its own, as this matrix splits them.
    pub fn tokens(&self, row: &TextRow<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.split.tokens(row.text)
    }

    /// Returns the tokens of all its rows, in reading order.
    pub fn all_tokens(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().flat_map(|row| self.tokens(row))
    }

    /// Returns whether a row has the same tokens as one of its own.
    pub fn has_row_like(&self, row: &TextRow<'a>) -> bool {
        self.rows.iter().any(|own| self.tokens(own).eq(self.tokens(row)))
    }

    /// Returns the labels of the first `cols` columns. Short rows end in empty cells, and long ones
    /// are cut.
    pub fn to_grid(&self, cols: usize) -> Grid {
        // Narrower rows than this are read sooner than threads start.
        const COLUMNS_WORTH_THREADS: usize = 64;
        let cols = cols.min(self.width);
        let mut grid = Grid::empty(self.height(), cols);

        // Rows of plain numbers need no table of names, so they can be read on all cores.
        let mut is_read = vec![false; self.height()];
        if self.split == Split::Separators && cols > COLUMNS_WORTH_THREADS {
            let rows = self.rows.par_iter().zip(grid.labels.par_chunks_mut(cols));
            is_read = rows.map(|(row, labels)| grid.names.read_plain(row.text, labels)).collect();
        }
        for (index, labels) in grid.labels.chunks_mut(cols).enumerate() {
            if is_read[index] {
                continue;
            }
            for (label, token) in labels.iter_mut().zip(self.tokens(&self.rows[index])) {
                *label = grid.names.intern(token);
            }
        }
        grid
    }

    /// Moves the short row's later cells one to the right, and puts the blank hole in their place.
    pub fn insert_blank(&self, grid: &mut Grid) {
        let Some(hole) = self.blank.and_then(|cell| grid.index_of(cell)) else { return };
        let row_end = (hole + 1).next_multiple_of(grid.cols);
        grid.labels[hole..row_end].rotate_right(1);
        grid.labels[hole] = Label::HOLE;
    }

    /// Returns the matrix without the indices at its left, and without the same ones at its right,
    /// or `None` if its first column does not count the rows.
    pub fn without_indices(&self) -> Option<Self> {
        let first = &self.rows[0];
        let second = self.rows.get(1)?;
        // In `Size? 0: 1 1` above `1: 1 2`, the first index was taken off with the prompt.
        let lacks_first_index =
            first.prefix.is_some() && second.prefix.is_none() && second.count == first.count + 1;
        let (unindexed, indexed) = self.rows.split_at(usize::from(lacks_first_index));

        let indices = indexed.iter().filter_map(|row| self.tokens(row).next());
        let are_indices = is_counting(indices.clone())
            || (lacks_first_index && is_counting(std::iter::once("0").chain(indices)));
        if !are_indices || indexed.iter().any(|row| row.count < 2) {
            return None;
        }

        let ends_with_index =
            |row: &TextRow<'a>| row.count > 3 && self.tokens(row).next() == self.tokens(row).last();
        let index_columns = if indexed.iter().all(ends_with_index) { 2 } else { 1 };
        let mut rows = unindexed.to_vec();
        for row in indexed {
            let count = row.count - index_columns;
            let text = self.split.span(row.text, 1..1 + count)?;
            rows.push(TextRow { text, count, ..*row });
        }

        let width = usual_width(&rows);
        if width < 2 {
            return None;
        }
        let are_indices_apart = is_index_set_apart(&indexed[0], &rows[unindexed.len()]);
        Some(Self { index_columns, are_indices_apart, ..Self::new(rows, self.split, width) })
    }

    /// Returns whether a row counts the columns, perhaps after a name for the corner above the row
    /// indices, as in `r\c 0 1 2 3`.
    pub fn is_heading(&self, row: &TextRow<'a>) -> bool {
        let Some(extra_tokens) = row.count.checked_sub(self.width) else { return false };
        let has_corner = extra_tokens > 0;
        let starts_with_number = self.tokens(row).next().and_then(number).is_some();
        if extra_tokens > self.index_columns || (has_corner && starts_with_number) {
            return false;
        }
        is_counting(self.tokens(row).skip(usize::from(has_corner)).take(self.width))
    }

    /// Finds a hole that is printed as a blank, which leaves one row a token short. It is where the
    /// labels best match the rows beside it, provided that the `text` has room for it there.
    pub fn find_blank(&self, text: &str) -> Option<Cell> {
        let mut uneven = (0..self.height()).filter(|&row| self.rows[row].count != self.width);
        let short = uneven.next()?;
        let lacks_one_token = self.rows[short].count + 1 == self.width;
        if !lacks_one_token || uneven.next().is_some() || self.width > limits::SIDE {
            return None;
        }

        let matches = self.matches_by_blank_column(short);
        let most_matches = *matches.iter().max()?;
        let usual_spacings = self.widest_spacings(text, short)?;
        let own_spacings = self.spacings(text, &self.rows[short]);

        // Of the columns that match equally well, the first with the most spare room wins.
        let mut best: Option<(usize, usize)> = None;
        for col in (0..self.width).filter(|&col| matches[col] == most_matches) {
            let usual = usual_spacings[col];
            let room = match own_spacings.get(col) {
                Some(&own) if own > usual => own.length.saturating_sub(usual.length),
                None if self.has_room_at_end(text, short) => 0,
                _ => continue,
            };
            if best.is_none_or(|(_, most_room)| room > most_room) {
                best = Some((col, room));
            }
        }
        best.map(|(col, _)| Cell::new(short, col))
    }

    /// Returns, for each column, how many more of the `short` row's tokens equal the one above or
    /// below them with the blank in that column than with the blank in column 0.
    fn matches_by_blank_column(&self, short: usize) -> Vec<isize> {
        let mut matches = vec![0; self.width];
        for other in rows_beside(&self.rows, short) {
            let other: Vec<&str> = self.tokens(other).collect();
            let mut gain = 0;
            // Moving the blank from `col` to `col + 1` moves one token from `col + 1` to `col`.
            for (col, token) in self.tokens(&self.rows[short]).enumerate() {
                gain += isize::from(other[col] == token) - isize::from(other[col + 1] == token);
                matches[col + 1] += gain;
            }
        }
        matches
    }

    /// Returns the widest spacing before each column in the rows other than the `short` one, or
    /// `None` if there are no others.
    fn widest_spacings(&self, text: &str, short: usize) -> Option<Vec<Spacing>> {
        const ROWS_COMPARED: usize = 64;
        let mut others = (0..self.height()).filter(|&row| row != short).take(ROWS_COMPARED);
        let mut widest = self.spacings(text, &self.rows[others.next()?]);
        for row in others {
            for (widest, spacing) in widest.iter_mut().zip(self.spacings(text, &self.rows[row])) {
                *widest = spacing.max(*widest);
            }
        }
        Some(widest)
    }

    /// Returns the spacing before each token of a row.
    fn spacings(&self, text: &str, row: &TextRow<'a>) -> Vec<Spacing> {
        let row_start = offset_in(text, row.text);
        self.tokens(row).map(|token| Spacing::before(text, token, row_start)).collect()
    }

    /// Returns whether the blank may be the `short` row's last cell.
    ///
    /// White space at the end of a line may have been trimmed, so its absence proves nothing. But a
    /// frame must go on for longer than in the rows beside it, as in `1 |   |`, and a text that
    /// stops with no line end is cut off.
    fn has_room_at_end(&self, text: &str, short: usize) -> bool {
        let row = &self.rows[short];
        let rest = &text[offset_in(text, row.text) + row.text.trim_end().len()..];
        if matches!(rest, "" | " ") {
            return false;
        }
        let own_frame = count_closing_marks(row);
        let mut frames = rows_beside(&self.rows, short).map(count_closing_marks);
        frames.all(|frame| frame == 0 || frame < own_frame)
    }
}

/// The separators before a token. One with more marks is the wider, however long the other is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Spacing {
    /// How many are not spaces, such as commas and walls.
    marks: usize,
    /// How many there are in all.
    length: usize,
}

impl Spacing {
    /// Measures the separators before a token of the row that starts at byte `row_start` of `text`.
    fn before(text: &str, token: &str, row_start: usize) -> Self {
        let mut spacing = Self::default();
        for (byte, character) in text[..offset_in(text, token)].char_indices().rev() {
            // What opens the row doesn't count, but a cell's own bracket does, as in `[ 1][  ]`.
            let opens_row = byte < row_start && matches!(character, '[' | ':');
            if opens_row || character == '\n' || !is_separator(character) {
                break;
            }
            spacing.marks += usize::from(character != ' ');
            spacing.length += 1;
        }
        spacing
    }
}

/// Counts the walls, commas and brackets after a row's last token.
fn count_closing_marks(row: &TextRow) -> usize {
    let separators = row.text.chars().rev().take_while(|&character| is_separator(character));
    separators.filter(|character| !character.is_whitespace()).count()
}

/// Returns the number of cells that each row should have: that which makes them a 2^n square, if a
/// row has it and none is more than half as long again, or else the commonest.
pub(super) fn usual_width(rows: &[TextRow]) -> usize {
    let mut counts: Vec<usize> = rows.iter().map(|row| row.count).collect();
    let side = rows.len();
    let none_is_far_longer = counts.iter().all(|&count| 2 * count <= 3 * side);
    if side.is_power_of_two() && counts.contains(&side) && none_is_far_longer {
        return side;
    }
    counts.sort_unstable();
    let commonest = counts.chunk_by(usize::eq).max_by_key(|equal| equal.len());
    commonest.map_or(0, |equal| equal[0])
}

/// Returns whether a mark stands between a row's index and its `cells`, and nowhere among those.
/// That is so in `0: 1 1`, but not in `| 0 | 1 | 1 |`.
fn is_index_set_apart(whole: &TextRow, cells: &TextRow) -> bool {
    let index = &whole.text[..offset_in(whole.text, cells.text)];
    let is_only_after_index = |mark| index.contains(mark) && !cells.text.contains(mark);
    cells.count > 1 && [':', '|', '│', '║'].into_iter().any(is_only_after_index)
}

/// Returns whether two or more tokens count up from 0, 1 or A, or down to it, as `0 1 2`,
/// `r3 r2 r1` and `a b` do.
pub(super) fn is_counting<'a>(tokens: impl Iterator<Item = &'a str>) -> bool {
    let mut values = tokens.map(index_value);
    let Some(first) = values.next().flatten() else { return false };
    let Some(mut last) = values.next().flatten() else { return false };
    let step = last.saturating_sub(first);
    for value in values {
        match value {
            Some(value) if last.checked_add(step) == Some(value) => last = value,
            _ => return false,
        }
    }
    matches!(step, 1 | -1) && matches!(first.min(last), 0 | 1)
}

/// Returns the index that a token stands for: 3 for `3`, `r3` and `D`.
fn index_value(token: &str) -> Option<i64> {
    let digits =
        token.trim_matches(|character: char| !character.is_ascii_digit() && character != '-');
    if let Ok(value) = digits.parse() {
        return Some(value);
    }
    match token.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some((letter.to_ascii_lowercase() - b'a').into())
        }
        _ => None,
    }
}

/// Returns whether a number on a small board comes from memory beyond its array, as 32767 and
/// -858993460 do.
pub(super) fn is_junk(value: i64) -> bool {
    !(-1..10_000).contains(&value)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::read::rows::tests::rows_in;

    /// Returns all rows of a text as one matrix.
    pub fn matrix_in(text: &str) -> Matrix<'_> {
        let rows = rows_in(text);
        let width = usual_width(&rows);
        Matrix::new(rows, Split::Separators, width)
    }

    #[test]
    fn indices_count_by_one_from_the_start() {
        for indices in ["0 1 2", "1 2", "r3 r2 r1", "A B C"] {
            assert!(is_counting(indices.split(' ')), "{indices}");
        }
        for others in ["0", "2 3 4", "0 2 4", "0 1 1", "0 1 #"] {
            assert!(!is_counting(others.split(' ')), "{others}");
        }
    }

    #[test]
    fn indices_are_dropped_on_both_sides() {
        let matrix = matrix_in("1 | 7 7 | 1\n2 | 7 X | 2\n").without_indices().unwrap();
        assert_eq!(matrix.all_tokens().collect::<Vec<_>>(), ["7", "7", "7", "X"]);
        assert_eq!(matrix.index_columns, 2);
        assert!(matrix.are_indices_apart);
        assert!(matrix_in("0 7 7\n0 7 X\n").without_indices().is_none());
    }

    #[test]
    fn a_blank_hole_needs_room() {
        let blank = |text| matrix_in(text).find_blank(text);
        assert_eq!(blank("1 1 2 2\n1 0 0 2\n3 3 0 4\n  3 4 4\n"), Some(Cell::new(3, 0)));
        assert_eq!(blank("1 1 2 2\n1 0 0 2\n3 3 0 4\n3 4 4\n"), None);
        assert_eq!(blank("1 1\n1\n"), Some(Cell::new(1, 1)));
        assert_eq!(blank("1 1\n1"), None);
    }

    #[test]
    fn the_width_of_ragged_rows_makes_a_square_if_it_can() {
        assert_eq!(matrix_in("1 1 1\n1 1 1\n1 1 1\n1 1 1 1\n").width, 4);
        assert_eq!(matrix_in("1 1 1\n1 1 1\n1 1 1 1\n").width, 3);
    }
}
