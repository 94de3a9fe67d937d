//! The board that a run writes, held against the printed one to stop at the first cell that can't be.

use super::locals::Locals;
use super::printed::PrintedBoard;
use crate::board::{Call, Cell};

/// The printed board cannot come from this run.
pub struct Contradicted;

pub type Agreement = Result<(), Contradicted>;

/// Where a tile's cell in each quadrant was written, as a place in the board.
pub type Written = [Option<usize>; 4];

/// What one call wrote.
#[derive(Debug, Clone)]
pub struct PlacedTile {
    /// Which call it is: equal for the same call in two runs.
    pub path: u64,
    /// Its arguments, which mean something only in a run without a slip.
    pub call: Call,
    /// The cells that are on the board, with their numbers.
    pub cells: Vec<(Cell, i32)>,
}

pub struct Sheet<'a> {
    printed: &'a PrintedBoard,
    pub numbers: Vec<Option<i32>>,
    /// The places that have a number, so that the next run starts quickly.
    written: Vec<usize>,
    /// The numbers and cells of the tiles whose calls have not returned.
    pub open: Vec<(i32, Written)>,
    /// Whether one number may be on several tiles, or one tile have several.
    miscounts: bool,
    /// How many cells were written with the very number that they were printed with.
    pub confirmed: usize,
    /// The first call, and its number, to write a cell that was printed with another.
    pub doubted: Option<(Locals, i32)>,
    /// Whether a tile was written on a hole that was printed with its mark.
    pub covers_hole: bool,
    /// If there is a log, the run is not compared with the board.
    pub log: Option<Vec<PlacedTile>>,
}

impl<'a> Sheet<'a> {
    pub fn new(printed: &'a PrintedBoard) -> Self {
        Self {
            printed,
            numbers: vec![None; printed.values().len()],
            written: Vec::new(),
            open: Vec::new(),
            miscounts: false,
            confirmed: 0,
            doubted: None,
            covers_hole: false,
            log: None,
        }
    }

    pub fn clear(&mut self, miscounts: bool) {
        self.written.drain(..).for_each(|index| self.numbers[index] = None);
        self.open.clear();
        (self.miscounts, self.confirmed) = (miscounts, 0);
        (self.doubted, self.covers_hole) = (None, false);
    }

    /// Writes a cell, unless the board shows that nothing can have been written there.
    pub fn write(&mut self, locals: &Locals, index: usize, number: i32) -> Agreement {
        let (printed, value) = (self.printed, self.printed.values()[index]);
        if self.numbers[index].replace(number).is_none() {
            self.written.push(index);
        }
        if let Some(log) = &mut self.log {
            let cell = (Cell::new(index / printed.side, index % printed.side), number);
            match log.last_mut().filter(|last| last.path == locals.path) {
                Some(last) => last.cells.push(cell),
                None => log.push(PlacedTile {
                    path: locals.path,
                    call: locals.call(),
                    cells: vec![cell],
                }),
            }
        }
        if value == number {
            self.confirmed += usize::from(Some(value) != printed.filler);
            return Ok(());
        }
        self.doubted.get_or_insert((*locals, number));
        if index == printed.hole_index() {
            self.covers_hole |= value < 0;
            return Ok(());
        }
        // A later tile may cover it, or a caller's that is written late.
        self.require(|| !self.miscounts && (value > number || self.is_callers(index, value)))
    }

    /// Other tiles may cover a tile's cells, but none can add to them.
    pub fn require_no_other_cells(&self, cells: &Written, number: i32) -> Agreement {
        let shown = || self.shown(cells, number).count();
        self.require(|| !self.is_unique(number) || shown() >= self.printed.count(number) as usize)
    }

    /// Once its call returns, a tile's cells that are covered stay so.
    pub fn require_on_top(&self, cells: &Written, number: i32) -> Agreement {
        let is_on_top = |index: usize| self.numbers[index] == Some(number);
        self.require(|| !self.is_unique(number) || self.shown(cells, number).all(is_on_top))
    }

    pub fn require_as_printed(&self) -> Agreement {
        self.require(|| self.printed.is_result_of(&self.numbers))
    }

    fn require(&self, test: impl FnOnce() -> bool) -> Agreement {
        if self.log.is_some() || test() { Ok(()) } else { Err(Contradicted) }
    }

    /// Whether a call that has not returned has written this number there.
    fn is_callers(&self, index: usize, number: i32) -> bool {
        self.open.iter().any(|(own, cells)| *own == number && cells.contains(&Some(index)))
    }

    /// Those of a tile's cells that were printed with its number.
    fn shown(&self, cells: &Written, number: i32) -> impl Iterator<Item = usize> {
        let (values, hole) = (self.printed.values(), self.printed.hole_index());
        let is_shown = move |&index: &usize| values[index] == number && index != hole;
        cells.iter().flatten().copied().filter(is_shown)
    }

    /// Whether only one tile can have put this number on the board, which 0 may have filled.
    fn is_unique(&self, number: i32) -> bool {
        number > 0 && !self.miscounts
    }
}
