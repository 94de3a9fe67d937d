//! One way to read a part of a text as a board.

use std::rc::Rc;

use rayon::prelude::*;

use super::notation::Notation;
use super::places::ListedTile;
use super::split::{Split, is_separator};
use crate::board::{Cell, Grid, Label};

/// The widest [`Row::gap`]: other text lies in between.
pub(super) const TEXT_GAP: u8 = 4;

/// Traces and echoed input have at most so many numbers on a line.
pub(super) const TRACE_WIDTH: usize = 6;

/// Whether a number on a small board comes from beyond its array.
pub(super) fn is_junk(value: i64) -> bool {
    !(-1..10_000).contains(&value)
}

pub(super) fn is_l([a, b, c]: [Cell; 3]) -> bool {
    let is_near = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
    is_near(a, b) && is_near(b, c) && is_near(a, c)
}

pub(super) enum Reading<'a> {
    Matrix(Matrix<'a>),
    List(List),
}

impl<'a> Reading<'a> {
    pub fn matrix(&self) -> Option<&Matrix<'a>> {
        match self {
            Self::Matrix(matrix) => Some(matrix),
            Self::List(_) => None,
        }
    }
}

/// The cells on a line, in a list in brackets, or before a `<br>`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The number of tokens.
    pub count: usize,
    /// How much parts it from the row before: the blank and ruled lines up to 3, or [`TEXT_GAP`].
    pub gap: u8,
    /// The first character of the words that were taken off its start: `R` for `Row 0: 1 1`.
    pub prefix: Option<char>,
    /// Whether words were taken off its end.
    pub has_suffix: bool,
}

impl Row<'_> {
    /// Whether it had no words around its cells.
    pub fn is_bare(&self) -> bool {
        self.prefix.is_none() && !self.has_suffix
    }

    /// A bit for each kind of punctuation between its first cells. The rows of a board agree in it.
    pub fn punctuation(&self) -> u8 {
        let bit =
            |c: char| ",;:&\t|│".chars().position(|mark| mark == c).map_or(0, |place| 1 << place);
        self.text.trim_matches(is_separator).chars().take(32).fold(0, |bits, c| bits | bit(c))
    }
}

/// The number of cells that each row should have: the side of a square, or else the commonest.
pub(super) fn width(rows: &[Row]) -> usize {
    let (mut counts, side) = (Vec::from_iter(rows.iter().map(|row| row.count)), rows.len());
    let is_near = |count: &usize| 2 * count <= 3 * side;
    if side.is_power_of_two() && counts.contains(&side) && counts.iter().all(is_near) {
        return side;
    }
    counts.sort_unstable();
    counts.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Rows of labels, with the edits that made them a grid.
#[derive(Clone)]
pub(super) struct Matrix<'a> {
    pub rows: Vec<Row<'a>>,
    pub split: Split,
    /// The number of cells that each row should have.
    pub width: usize,
    /// Whether the rows were cut from one line, or from a cell on each line.
    pub is_folded: bool,
    /// How many columns of row indices were dropped.
    pub index_columns: usize,
    /// Whether punctuation or a heading sets those apart from the cells.
    pub are_indices_apart: bool,
    /// Where a short row has room for a hole that is printed as a blank.
    pub blank: Option<Cell>,
    /// Whether other numbers stand right above it, as many as a row has.
    pub is_crowded_above: bool,
    pub is_crowded_below: bool,
    /// Whether no more rows follow, so that the output may have been cut off here.
    pub is_last: bool,
}

impl<'a> Matrix<'a> {
    pub fn new(rows: Vec<Row<'a>>, split: Split, width: usize) -> Self {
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

    pub fn is_crowded(&self) -> bool {
        self.is_crowded_above || self.is_crowded_below
    }

    /// The least [`Row::gap`] between its rows.
    pub fn usual_gap(&self) -> u8 {
        self.rows[1..].iter().map(|row| row.gap).min().unwrap_or(0)
    }

    pub fn tokens(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.split.tokens(row.text)
    }

    /// The labels of the first columns. Short rows end in empty cells, and long ones are cut.
    pub fn grid(&self, cols: usize) -> Grid {
        let cols = cols.min(self.width);
        let mut grid = Grid::empty(self.rows.len(), cols);
        const NARROW: usize = 64;
        // Wide rows of plain numbers are read on all cores, and the others in order afterwards.
        let mut is_read = vec![false; self.rows.len()];
        if self.split == Split::Separators && cols > NARROW {
            let rows = self.rows.par_iter().zip(grid.labels.par_chunks_mut(cols));
            is_read = rows.map(|(row, labels)| grid.names.read_plain(row.text, labels)).collect();
        }
        let rows = self.rows.iter().zip(grid.labels.chunks_mut(cols)).zip(is_read);
        for ((row, labels), _) in rows.filter(|(_, is_read)| !is_read) {
            for (label, token) in labels.iter_mut().zip(self.tokens(row)) {
                *label = grid.names.intern(token);
            }
        }
        grid
    }

    /// Moves the short row's cells aside for the blank hole.
    pub fn insert_blank(&self, grid: &mut Grid) {
        if let Some(start) = self.blank.and_then(|cell| grid.index_of(cell)) {
            let end = (start + 1).next_multiple_of(grid.cols);
            grid.labels[start..end].rotate_right(1);
            grid.labels[start] = Label::HOLE;
        }
    }
}

/// Tiles listed one by one, on a board of this size.
pub(super) struct List {
    /// As printed. Its readings on boards of several sizes share them.
    pub tiles: Rc<Vec<ListedTile>>,
    pub rows: usize,
    pub cols: usize,
    /// `None` if a tile is its three cells.
    pub notation: Option<Notation>,
    /// Whether the text counts rows and columns from 1.
    pub is_from_one: bool,
}

impl List {
    /// A tile's cells, counted from 0.
    pub fn cells(&self, tile: &ListedTile) -> [Cell; 3] {
        let shift = -isize::from(self.is_from_one);
        tile.cells.map(|cell| cell.offset(shift, shift))
    }

    /// Each tile has its place in the list for a label, and lies on top of earlier ones.
    pub fn grid(&self) -> Grid {
        let mut grid = Grid::empty(self.rows, self.cols);
        grid.names.make_room(self.tiles.len());
        for (tile, number) in self.tiles.iter().zip(0..) {
            for index in self.cells(tile).map(|cell| grid.index_of(cell)).into_iter().flatten() {
                grid.labels[index] = Label(number);
            }
        }
        grid
    }
}
