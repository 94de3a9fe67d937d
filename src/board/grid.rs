//! A board as a program printed it: a grid of labels, which may be wrong in any way.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use string_interner::{DefaultStringInterner, DefaultSymbol, Symbol};

use super::geometry::{Cell, Region};
use super::problem::Problem;

/// What a cell holds. [`Names`] knows how it was spelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Label(pub u32);

impl Label {
    pub const HOLE: Self = Self(u32::MAX);
    pub const EMPTY: Self = Self(u32::MAX - 1);
    /// Not part of the board.
    pub const OUTSIDE: Self = Self(u32::MAX - 2);

    pub fn is_tile(self) -> bool {
        self.0 < Self::OUTSIDE.0
    }

    /// A tile label's place in a table of [`Names::capacity`] entries.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The spelling of a grid's labels.
///
/// A plain number is its own label, so that millions of tiles need no table. Other words follow
/// the numbers.
#[derive(Debug, Clone)]
pub(crate) struct Names {
    first_word: u32,
    words: DefaultStringInterner,
    /// The width to which numbers are padded with zeros.
    pub digits: usize,
    pub hole: String,
    pub empty: String,
}

impl Names {
    pub fn new(cells: usize) -> Self {
        Self {
            first_word: cells as u32 + 1000,
            words: DefaultStringInterner::new(),
            digits: 1,
            hole: String::new(),
            empty: String::new(),
        }
    }

    /// Lets all numbers below `count` be their own labels. For names that have no words yet.
    pub fn make_room(&mut self, count: usize) {
        self.first_word = self.first_word.max(count as u32);
    }

    pub fn capacity(&self) -> usize {
        self.first_word as usize + self.words.len()
    }

    /// Reads a row such as `7 12, 12`, whose numbers are their own labels, and so leave the names
    /// as they are. Returns whether every one of the `labels` got such a number.
    pub fn read_plain(&self, row: &str, labels: &mut [Label]) -> bool {
        let (row, mut at) = (row.as_bytes(), 0);
        for label in labels {
            while matches!(row.get(at), Some(b' ' | b'\t' | b',')) {
                at += 1;
            }
            let (start, mut number) = (at, 0_u32);
            while let Some(digit @ b'0'..=b'9') = row.get(at) {
                number = number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0'));
                at += 1;
            }
            // The padding of `07` would have to be noted.
            let is_plain = matches!(row[start..at], [b'0'] | [b'1'..=b'9', ..])
                && at - start < 10
                && matches!(row.get(at), None | Some(b' ' | b'\t' | b',' | b'\r'));
            if !is_plain || number >= self.first_word {
                return false;
            }
            *label = Label(number);
        }
        true
    }

    pub fn intern(&mut self, token: &str) -> Label {
        match token.parse::<u32>() {
            Ok(number) if number < self.first_word && !token.starts_with('+') => {
                if token.starts_with('0') {
                    self.digits = self.digits.max(token.len());
                }
                Label(number)
            }
            _ => Label(self.first_word + self.words.get_or_intern(token).to_usize() as u32),
        }
    }

    /// The spelling of a label that is not a plain number.
    #[inline]
    pub fn word(&self, label: Label) -> Option<&str> {
        match label {
            Label::HOLE => Some(&self.hole),
            Label::EMPTY => Some(&self.empty),
            Label::OUTSIDE => Some(""),
            Label(id) => {
                let index = id.checked_sub(self.first_word)? as usize;
                self.words.resolve(DefaultSymbol::try_from_usize(index)?)
            }
        }
    }

    pub fn spell(&self, label: Label) -> Cow<'_, str> {
        match self.word(label) {
            Some(word) => word.into(),
            None => self.padded(label.0.into()).into(),
        }
    }

    /// A number with the zeros that this grid pads its own with.
    pub fn padded(&self, number: i64) -> String {
        format!("{number:00$}", self.digits.min(20))
    }

    /// The spelling, cut to a length that suits a message.
    pub fn brief(&self, label: Label) -> String {
        let name = self.spell(label);
        match name.char_indices().nth(20) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None => name.into(),
        }
    }

    #[inline]
    pub fn number(&self, label: Label) -> Option<i64> {
        self.word(label).map_or(Some(label.0.into()), number)
    }
}

/// Whether two tokens are one label: `7` may be printed as `07`.
pub(crate) fn is_same_label(one: &str, other: &str) -> bool {
    one == other || number(one).is_some_and(|it| number(other) == Some(it))
}

/// The whole number that a token spells, also as `6.`, `6.0` or `6.0e+00`.
pub(crate) fn number(token: &str) -> Option<i64> {
    token.parse().ok().or_else(|| {
        // Without a point, `1e3` is more likely a label in hexadecimal.
        let float: f64 = token.parse().ok().filter(|_| token.contains('.'))?;
        (float.fract() == 0.0).then_some(float as i64)
    })
}

#[derive(Debug, Clone)]
pub(crate) struct Grid {
    pub rows: usize,
    pub cols: usize,
    /// In reading order.
    pub labels: Vec<Label>,
    pub names: Names,
    /// Whether it may have any size and any number of holes.
    pub any_shape: bool,
}

impl Grid {
    pub fn empty(rows: usize, cols: usize) -> Self {
        let (labels, names) = (vec![Label::EMPTY; rows * cols], Names::new(rows * cols));
        Self { rows, cols, labels, names, any_shape: false }
    }

    pub fn region(&self) -> Region {
        Region { rows: 0..self.rows, cols: 0..self.cols }
    }

    /// The side, if the grid is 2^n × 2^n for an n from 1.
    pub fn proper_side(&self) -> Option<usize> {
        (self.rows == self.cols && self.rows > 1 && self.rows.is_power_of_two())
            .then_some(self.rows)
    }

    /// Whether the grid has the size that a problem asks for.
    pub fn fits(&self, problem: &Problem) -> bool {
        self.proper_side() == Some(problem.side())
    }

    /// The hole that was `asked` for, if the grid has the size that was.
    pub fn asked_hole(&self, asked: Option<Problem>) -> Option<Cell> {
        asked.filter(|asked| self.fits(asked)).map(|asked| asked.hole())
    }

    /// The side of the smallest 2^n × 2^n board that holds the grid.
    pub fn padded_side(&self) -> usize {
        self.rows.max(self.cols).next_power_of_two()
    }

    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.col < self.cols).then(|| cell.row * self.cols + cell.col)
    }

    pub fn get(&self, cell: Cell) -> Option<Label> {
        self.index_of(cell).map(|index| self.labels[index])
    }

    pub fn row(&self, row: usize) -> &[Label] {
        &self.labels[row * self.cols..][..self.cols]
    }

    pub fn cells_with(&self, label: Label) -> impl Iterator<Item = Cell> {
        // A mark is on few cells, and the compiler rules out a stretch of them in a few steps.
        const STRETCH: usize = 64;
        let has = move |labels: &[Label]| labels.iter().fold(false, |has, &it| has | (it == label));
        let stretches = self.labels.chunks(STRETCH).zip((0..).step_by(STRETCH));
        let places = stretches
            .filter(move |(labels, _)| has(labels))
            .flat_map(|(labels, start)| start..start + labels.len());
        places
            .filter(move |&index| self.labels[index] == label)
            .map(|index| Cell::new(index / self.cols, index % self.cols))
    }
}

impl Index<Cell> for Grid {
    type Output = Label;

    fn index(&self, cell: Cell) -> &Label {
        &self.labels[cell.row * self.cols + cell.col]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Label {
        &mut self.labels[cell.row * self.cols + cell.col]
    }
}
