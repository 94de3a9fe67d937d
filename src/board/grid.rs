//! A board as a program printed it: a grid of labels, which may be wrong in any way.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use string_interner::{DefaultStringInterner, DefaultSymbol, Symbol};

use super::{Cell, Problem, Region};

/// Numbers up to so many above a grid's count of cells are still their own labels. That leaves room
/// for a counter that starts at 100, say.
const SPARE_NUMBERS: u32 = 1000;
/// The most zeros that a number is padded to, however long a token was.
const MAX_PADDED_DIGITS: usize = 20;
/// The most characters of a label that a message quotes.
const MAX_QUOTED_CHARS: usize = 20;
/// A number of up to so many digits always fits in a `u32`.
const MAX_PLAIN_DIGITS: usize = 9;

/// What a cell holds. [`Names`] knows how it was spelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(pub u32);

impl Label {
    pub const HOLE: Self = Self(u32::MAX);
    /// A cell that no tile covers.
    pub const EMPTY: Self = Self(u32::MAX - 1);
    /// A cell that is not part of the board, in a board of another shape.
    pub const OUTSIDE: Self = Self(u32::MAX - 2);

    /// Returns whether it is a tile's label, and none of the three marks.
    pub fn is_tile(self) -> bool {
        self.0 < Self::OUTSIDE.0
    }

    /// Returns a tile label's index in a table of [`Names::capacity`] entries.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The spelling of a grid's labels.
///
/// A small whole number is its own label, so that millions of tiles need no table: `7` and `07` are
/// both `Label(7)`. Any other token is a *word*. Words are kept in a table, and their labels come
/// after those of the numbers.
#[derive(Debug, Clone)]
pub(crate) struct Names {
    /// The label of the first word. All labels below it are numbers.
    first_word: u32,
    words: DefaultStringInterner,
    /// The width to which numbers are padded with zeros.
    pub digits: usize,
    /// The spelling of [`Label::HOLE`].
    pub hole: String,
    /// The spelling of [`Label::EMPTY`].
    pub empty: String,
}

impl Names {
    pub fn new(cell_count: usize) -> Self {
        Self {
            first_word: cell_count as u32 + SPARE_NUMBERS,
            words: DefaultStringInterner::new(),
            digits: 1,
            hole: String::new(),
            empty: String::new(),
        }
    }

    /// Lets all numbers below `count` be their own labels. This must come before any word is added.
    pub fn make_room(&mut self, count: usize) {
        self.first_word = self.first_word.max(count as u32);
    }

    /// Returns the length of a table that has an entry for every tile label.
    pub fn capacity(&self) -> usize {
        self.first_word as usize + self.words.len()
    }

    /// Returns the label for a token, and notes how it is spelled.
    pub fn intern(&mut self, token: &str) -> Label {
        // `parse` accepts `+7`, but that has to keep its spelling.
        if let Ok(number) = token.parse::<u32>()
            && number < self.first_word
            && !token.starts_with('+')
        {
            if token.starts_with('0') {
                self.digits = self.digits.max(token.len());
            }
            return Label(number);
        }
        let word_index = self.words.get_or_intern(token).to_usize();
        Label(self.first_word + word_index as u32)
    }

    /// Fills `labels` from a row of plain numbers, such as `7 12, 12`. Returns false if a token is
    /// anything else, and the row must then be read with [`Self::intern`].
    ///
    /// This is the fast path for large boards. It changes no names, so threads can share them.
    pub fn read_plain(&self, row: &str, labels: &mut [Label]) -> bool {
        let bytes = row.as_bytes();
        let mut position = 0;
        for label in labels {
            while matches!(bytes.get(position), Some(b' ' | b'\t' | b',')) {
                position += 1;
            }
            let start = position;
            let mut number: u32 = 0;
            while let Some(digit @ b'0'..=b'9') = bytes.get(position) {
                // A number that wraps around is too long, and is rejected below.
                number = number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
                position += 1;
            }
            let digits = &bytes[start..position];
            // The padding of `07` would have to be noted.
            let is_unpadded = matches!(digits, [b'0'] | [b'1'..=b'9', ..]);
            let ends_token =
                matches!(bytes.get(position), None | Some(b' ' | b'\t' | b',' | b'\r'));
            let is_own_label = digits.len() <= MAX_PLAIN_DIGITS && number < self.first_word;
            if !(is_unpadded && ends_token && is_own_label) {
                return false;
            }
            *label = Label(number);
        }
        true
    }

    /// Returns the spelling of a word or a mark, or `None` for a number that is its own label.
    #[inline]
    pub fn word(&self, label: Label) -> Option<&str> {
        match label {
            Label::HOLE => Some(&self.hole),
            Label::EMPTY => Some(&self.empty),
            Label::OUTSIDE => Some(""),
            Label(id) => {
                let word_index = id.checked_sub(self.first_word)? as usize;
                self.words.resolve(DefaultSymbol::try_from_usize(word_index)?)
            }
        }
    }

    /// Returns a label as it was printed.
    pub fn spell(&self, label: Label) -> Cow<'_, str> {
        match self.word(label) {
            Some(word) => Cow::Borrowed(word),
            None => Cow::Owned(self.padded(label.0.into())),
        }
    }

    /// Returns a label as it was printed, cut to a length that suits a message.
    pub fn brief(&self, label: Label) -> String {
        let spelling = self.spell(label);
        match spelling.char_indices().nth(MAX_QUOTED_CHARS) {
            Some((end, _)) => format!("{}…", &spelling[..end]),
            None => spelling.into_owned(),
        }
    }

    /// Spells a number with the zeros that this grid pads its own with.
    pub fn padded(&self, number: i64) -> String {
        let width = self.digits.min(MAX_PADDED_DIGITS);
        format!("{number:0width$}")
    }

    /// Returns the whole number that a label spells. Words such as `-1` and `6.0` spell one too.
    #[inline]
    pub fn number(&self, label: Label) -> Option<i64> {
        match self.word(label) {
            Some(word) => number(word),
            None => Some(label.0.into()),
        }
    }
}

/// Returns whether two tokens are one label, as `7` and `07` are.
pub(crate) fn is_same_label(one: &str, other: &str) -> bool {
    one == other || number(one).is_some_and(|value| number(other) == Some(value))
}

/// Returns the whole number that a token spells, also as `6.`, `6.0` or `6.0e+00`.
pub(crate) fn number(token: &str) -> Option<i64> {
    if let Ok(integer) = token.parse() {
        return Some(integer);
    }
    // Without a point, `1e3` is more likely a label in hexadecimal.
    if !token.contains('.') {
        return None;
    }
    let float: f64 = token.parse().ok()?;
    if float.fract() == 0.0 { Some(float as i64) } else { None }
}

/// A rectangle of labels.
#[derive(Debug, Clone)]
pub(crate) struct Grid {
    pub rows: usize,
    pub cols: usize,
    /// The label of each cell, in reading order.
    pub labels: Vec<Label>,
    pub names: Names,
    /// Whether it may have any size and any number of holes, without that being a fault.
    pub any_shape: bool,
}

impl Grid {
    /// Returns a grid whose cells are all [`Label::EMPTY`].
    pub fn empty(rows: usize, cols: usize) -> Self {
        let cell_count = rows * cols;
        let labels = vec![Label::EMPTY; cell_count];
        Self { rows, cols, labels, names: Names::new(cell_count), any_shape: false }
    }

    pub fn region(&self) -> Region {
        Region { rows: 0..self.rows, cols: 0..self.cols }
    }

    /// Returns the side, if the grid is 2^n × 2^n for an n of 1 or more.
    pub fn proper_side(&self) -> Option<usize> {
        let is_proper = self.rows == self.cols && self.rows > 1 && self.rows.is_power_of_two();
        if is_proper { Some(self.rows) } else { None }
    }

    /// Returns the side of the smallest 2^n × 2^n board that holds the grid.
    pub fn padded_side(&self) -> usize {
        self.rows.max(self.cols).next_power_of_two()
    }

    /// Returns whether the grid has the size that a problem asks for.
    pub fn fits(&self, problem: &Problem) -> bool {
        self.proper_side() == Some(problem.side())
    }

    /// Returns the hole of the `asked` problem, unless the grid has another size than that.
    pub fn asked_hole(&self, asked: Option<Problem>) -> Option<Cell> {
        let problem = asked?;
        if self.fits(&problem) { Some(problem.hole()) } else { None }
    }

    /// Returns a cell's index in `labels`, or `None` if it is off the grid.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        if cell.row < self.rows && cell.col < self.cols {
            Some(self.flat_index(cell))
        } else {
            None
        }
    }

    /// Returns the index in `labels` of a cell that is known to be on the grid.
    pub(super) fn flat_index(&self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// Returns a cell's label, or `None` if it is off the grid.
    pub fn get(&self, cell: Cell) -> Option<Label> {
        self.index_of(cell).map(|index| self.labels[index])
    }

    pub fn row(&self, row: usize) -> &[Label] {
        let start = row * self.cols;
        &self.labels[start..start + self.cols]
    }

    /// Returns the cells that have a label, in reading order.
    pub fn cells_with(&self, label: Label) -> impl Iterator<Item = Cell> {
        // This mostly looks for a mark that few cells have, so whole chunks are ruled out first.
        const CHUNK_LENGTH: usize = 64;
        self.labels
            .chunks(CHUNK_LENGTH)
            .zip((0..).step_by(CHUNK_LENGTH))
            .filter(move |(chunk, _)| chunk_contains(chunk, label))
            .flat_map(|(chunk, start)| start..start + chunk.len())
            .filter(move |&index| self.labels[index] == label)
            .map(|index| Cell::new(index / self.cols, index % self.cols))
    }
}

/// Does what `contains` does, but never stops early. That lets the compiler compare many labels in
/// one instruction.
#[inline]
fn chunk_contains(chunk: &[Label], wanted: Label) -> bool {
    chunk.iter().fold(false, |is_found, &label| is_found | (label == wanted))
}

impl Index<Cell> for Grid {
    type Output = Label;

    fn index(&self, cell: Cell) -> &Label {
        &self.labels[self.flat_index(cell)]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Label {
        let index = self.flat_index(cell);
        &mut self.labels[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_padded_number_is_the_same_label_and_pads_the_others() {
        let mut names = Names::new(16);
        let seven = names.intern("7");
        assert_eq!(names.intern("007"), seven);
        assert_ne!(names.intern("+7"), seven);
        assert_eq!(names.spell(Label(12)), "012");
    }

    #[test]
    fn the_fast_path_takes_only_small_unpadded_numbers() {
        let names = Names::new(16);
        let mut labels = [Label::EMPTY; 3];
        assert!(names.read_plain("0 12,\t3\r", &mut labels));
        assert_eq!(labels, [Label(0), Label(12), Label(3)]);
        // The last of these is 2^32 + 1, which would wrap around to 1.
        for row in ["1 02 3", "1 -2 3", "1 2 3x", "1 2", "1 2 5000", "1 2 4294967297"] {
            assert!(!names.read_plain(row, &mut labels), "{row}");
        }
    }

    #[test]
    fn a_float_is_a_number_only_if_it_is_whole_and_has_a_point() {
        assert_eq!(number("6.0e+01"), Some(60));
        assert_eq!(number("6.5"), None);
        assert_eq!(number("1e3"), None);
    }
}
