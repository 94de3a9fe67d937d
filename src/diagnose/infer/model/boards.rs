//! The two boards of a search: the one that the student printed, and the one that a run of a model
//! program writes.
//!
//! Each write is compared with the printed board at once, so that a wrong program is dropped early.
//! A mismatch alone proves nothing, since a later tile may have been written over the cell. The
//! `require_…` methods are the things that no later write can put right.

use std::collections::HashMap;

use super::slip::{Coordinates, Locals};
use crate::board::{Call, Cell, Grid};
use crate::diagnose::infer::numbers;

/// A board as the numbers that were printed, whether the reader took them for tiles or for marks.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PrintedBoard {
    pub side: usize,
    pub hole: Cell,
    /// How many different labels there are outside the hole. With few, a fit may be chance.
    pub distinct_labels: usize,
    /// The value that cells without a tile seem to hold.
    pub filler: Option<i32>,
    /// The cells in reading order. A label that no counter gives, such as `.` or `-1`, has a
    /// negative code.
    values: Vec<i32>,
    /// For each number, how many cells other than the hole have it.
    counts: Vec<u32>,
    /// The numbers at which the counter may have started, the likeliest first.
    first_numbers: Vec<i32>,
}

impl PrintedBoard {
    /// Takes the numbers of a 2^n × 2^n grid that was tiled around `hole`.
    pub fn new(grid: &Grid, hole: Cell) -> Self {
        // This is more than any counter reaches, even one that starts at 100 or moves for each
        // cell. It also bounds the size of `counts`.
        let counter_range = 0..4 * grid.labels.len() as i64 + 1000;
        let mut codes = HashMap::new();
        let mut values = Vec::with_capacity(grid.labels.len());
        for &label in &grid.labels {
            let value = match numbers::number(grid, label) {
                Some(number) if counter_range.contains(&number) => number as i32,
                _ => {
                    let unused_code = -1 - codes.len() as i32;
                    *codes.entry(grid.names.spell(label)).or_insert(unused_code)
                }
            };
            values.push(value);
        }
        Self::from_values(values, grid.rows, hole)
    }

    fn from_values(values: Vec<i32>, side: usize, hole: Cell) -> Self {
        let hole_index = hole.row * side + hole.col;
        let largest = values.iter().copied().fold(0, i32::max);
        let mut counts = vec![0; largest as usize + 1];
        let mut code_counts = HashMap::new();
        for (index, &value) in values.iter().enumerate() {
            if index == hole_index {
                continue;
            }
            match usize::try_from(value) {
                Ok(number) => counts[number] += 1,
                Err(_) => *code_counts.entry(value).or_default() += 1,
            }
        }
        Self {
            side,
            hole,
            distinct_labels: code_counts.len() + counts.iter().filter(|&&count| count > 0).count(),
            filler: guess_filler(counts[0], code_counts),
            first_numbers: guess_first_numbers(&counts, values[hole_index]),
            values,
            counts,
        }
    }

    /// Takes a grid with its tiles renumbered 0, 1, 2 and so on, in the order of their numbers.
    pub fn without_gaps(grid: &Grid, hole: Cell) -> Self {
        let mut printed: Vec<Option<i64>> =
            grid.labels.iter().map(|&label| numbers::number(grid, label)).collect();
        // The hole's mark may be a number too, and takes no place in that order.
        printed[hole.row * grid.rows + hole.col] = None;
        let mut sorted: Vec<i64> = printed.iter().flatten().copied().collect();
        sorted.sort_unstable();
        sorted.dedup();
        let rank = |number: i64| sorted.partition_point(|&other| other < number) as i32;
        let values = printed.into_iter().map(|number| number.map_or(-1, rank)).collect();
        Self::from_values(values, grid.rows, hole)
    }

    /// Returns the value that was printed in a cell.
    pub fn at(&self, cell: Cell) -> i32 {
        self.values[cell.row * self.side + cell.col]
    }

    /// Returns how many cells other than the hole have a number.
    pub fn count(&self, number: i32) -> u32 {
        self.counts.get(number as usize).copied().unwrap_or(0)
    }

    /// Returns how many different numbers there are, up to twice the number of cells. A counter
    /// that moves for each cell gives no larger ones.
    pub fn distinct_numbers(&self) -> usize {
        self.counts.iter().take(2 * self.cell_count()).filter(|&&count| count > 0).count()
    }

    /// Returns the cells that have a number, in reading order.
    pub fn cells_with(&self, number: i32) -> impl Iterator<Item = Cell> {
        (0..self.cell_count())
            .filter(move |&index| self.values[index] == number)
            .map(|index| self.cell_at(index))
    }

    pub(super) fn cell_count(&self) -> usize {
        self.values.len()
    }

    pub(super) fn first_numbers(&self) -> &[i32] {
        &self.first_numbers
    }

    /// Returns a point's index in reading order, or `None` if it is off the board.
    pub(super) fn index(&self, [row, col]: Coordinates) -> Option<usize> {
        // A negative coordinate becomes a huge one, which fails the same comparison.
        let row = row as usize;
        let col = col as usize;
        if row < self.side && col < self.side { Some(row * self.side + col) } else { None }
    }

    pub(super) fn hole_index(&self) -> usize {
        self.hole.row * self.side + self.hole.col
    }

    pub(super) fn value(&self, index: usize) -> i32 {
        self.values[index]
    }

    fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index / self.side, index % self.side)
    }

    /// Returns whether a program may have filled its board with a value before tiling. Programs use
    /// 0, a negative number, a word, or a number such as 99 that is far above the last tile's.
    fn may_be_filler(&self, value: i32) -> bool {
        value <= 0 || value > self.cell_count() as i32 / 2
    }

    /// Returns whether a run prints this board if it ends with these numbers in its cells, and
    /// with `None` where it wrote nothing.
    fn is_result_of(&self, written: &[Option<i32>]) -> bool {
        let mut filler = None;
        for (index, (&number, &value)) in written.iter().zip(&self.values).enumerate() {
            if index == self.hole_index() {
                // A usual mark, such as -1, may have been written last, over a tile. A positive
                // value is a mark only if it is nowhere else and no tile was written here.
                let is_mark = value <= 0 || (self.count(value) == 0 && number.is_none());
                if is_mark {
                    continue;
                }
            }
            let agrees = match number {
                Some(number) => number == value,
                // All cells that were never written must hold one and the same value.
                None => value == *filler.get_or_insert(value) && self.may_be_filler(value),
            };
            if !agrees {
                return false;
            }
        }
        true
    }
}

/// Returns the commonest of 0 and the labels that are no numbers, if it is on more cells than one
/// tile has.
fn guess_filler(zero_count: u32, code_counts: HashMap<i32, u32>) -> Option<i32> {
    code_counts
        .into_iter()
        .chain([(0, zero_count)])
        .filter(|&(_, count)| count > 3)
        .max_by_key(|&(value, count)| (count, value))
        .map(|(value, _)| value)
}

/// Returns the numbers at which the counter may have started, the likeliest first.
fn guess_first_numbers(counts: &[u32], hole_value: i32) -> Vec<i32> {
    let least_positive = (1..counts.len()).find(|&number| counts[number] > 0).unwrap_or(1) as i32;
    // A program that marks its hole with 1 counts from 2.
    let usual_positive = if hole_value == 1 && least_positive > 1 { 2 } else { 1 };
    let mut first_numbers = vec![0, usual_positive];
    if least_positive > usual_positive {
        first_numbers.push(least_positive);
    }
    // With no 0 on the board, all of tile 0 would have to be written over, so 0 goes last.
    if counts[0] == 0 {
        first_numbers.rotate_left(1);
    }
    first_numbers
}

/// The proof that a run does not print the board. It ends the run, by way of `?`.
pub(super) struct Contradiction;

/// `Ok` for as long as a run may still print the board.
pub(super) type Agreement = Result<(), Contradiction>;

/// A tile as far as its call has written it.
#[derive(Clone, Copy, Default)]
pub(super) struct WrittenTile {
    pub number: i32,
    /// For each quadrant, the index of the board's cell at which that part of the tile landed.
    pub cells: [Option<usize>; 4],
}

/// A tile's number, with the call that gave it.
#[derive(Clone, Copy)]
pub(super) struct NumberedCall {
    pub locals: Locals,
    pub number: i32,
}

/// What one call wrote without a break, in a run that is traced.
#[derive(Debug, Clone)]
pub struct PlacedTile {
    /// Which call it is. The same call has the same path with and without a slip.
    pub path: u64,
    /// The call's arguments, which make sense only in a run without a slip.
    pub call: Call,
    /// The cells that landed on the board, each with the number that it got.
    pub cells: Vec<(Cell, i32)>,
}

/// The board that a run writes on.
pub(super) struct WrittenBoard<'a> {
    printed: &'a PrintedBoard,
    /// The latest number in each cell, in reading order.
    numbers: Vec<Option<i32>>,
    /// The indices of the cells that have a number. Most runs write only a few cells, and only
    /// those need clearing for the next run.
    dirty: Vec<usize>,
    /// Whether the slip is in the counter, so that numbers may repeat or go back.
    may_miscount: bool,
    /// The tiles of the calls that have not returned yet.
    pub open_tiles: Vec<WrittenTile>,
    /// How many cells were written with the very number that they were printed with.
    pub confirmed_cells: usize,
    /// The first call to write a cell that was printed with another number.
    pub first_mismatch: Option<NumberedCall>,
    /// Whether a tile was written on the hole, though the hole was printed with its mark.
    pub covers_hole: bool,
    /// The writes so far, if the run is traced. A traced run is never contradicted.
    pub trace: Option<Vec<PlacedTile>>,
}

impl<'a> WrittenBoard<'a> {
    pub fn new(printed: &'a PrintedBoard) -> Self {
        Self {
            printed,
            numbers: vec![None; printed.cell_count()],
            dirty: Vec::new(),
            may_miscount: false,
            open_tiles: Vec::new(),
            confirmed_cells: 0,
            first_mismatch: None,
            covers_hole: false,
            trace: None,
        }
    }

    /// Empties the board for a new run, which `may_miscount` if its slip is in the counter.
    pub fn clear(&mut self, may_miscount: bool) {
        for index in self.dirty.drain(..) {
            self.numbers[index] = None;
        }
        self.may_miscount = may_miscount;
        self.open_tiles.clear();
        self.confirmed_cells = 0;
        self.first_mismatch = None;
        self.covers_hole = false;
    }

    pub fn number_at(&self, index: usize) -> Option<i32> {
        self.numbers[index]
    }

    /// Writes a number in a cell, for the call with these `locals`. Fails if the printed board has
    /// something else there, which no later write can account for.
    pub fn write(&mut self, locals: &Locals, index: usize, number: i32) -> Agreement {
        if self.numbers[index].replace(number).is_none() {
            self.dirty.push(index);
        }
        if let Some(trace) = &mut self.trace {
            add_to_trace(trace, locals, self.printed.cell_at(index), number);
        }

        let printed_value = self.printed.value(index);
        if printed_value == number {
            // A 0 on a board that was filled with 0 confirms nothing.
            if Some(printed_value) != self.printed.filler {
                self.confirmed_cells += 1;
            }
            return Ok(());
        }
        self.first_mismatch.get_or_insert(NumberedCall { locals: *locals, number });
        if index == self.printed.hole_index() {
            self.covers_hole |= printed_value < 0;
            return Ok(());
        }
        // The cell must be written again: by a later tile, which has a larger number, or by a
        // caller that writes its tile after its calls. With a slip in the counter, every tile is
        // in its right place, and so no cell is written twice.
        self.require(|| {
            !self.may_miscount
                && (printed_value > number || self.is_cell_of_open_tile(index, printed_value))
        })
    }

    /// Fails if a tile's number was printed in a cell that the tile was not written to. Other tiles
    /// may cover its cells, but none can add to them.
    pub fn require_no_other_cells(&self, tile: &WrittenTile) -> Agreement {
        self.require(|| {
            !self.is_unique(tile.number)
                || self.visible_cells(tile).count() >= self.printed.count(tile.number) as usize
        })
    }

    /// Fails if another tile has covered a cell that was printed with this tile's number. This is
    /// for when the tile's call returns, since nothing writes that number afterwards.
    pub fn require_on_top(&self, tile: &WrittenTile) -> Agreement {
        self.require(|| {
            !self.is_unique(tile.number)
                || self.visible_cells(tile).all(|index| self.numbers[index] == Some(tile.number))
        })
    }

    /// Fails unless the finished board is the printed one.
    pub fn require_as_printed(&self) -> Agreement {
        self.require(|| self.printed.is_result_of(&self.numbers))
    }

    /// Fails unless the test holds or the run is traced.
    fn require(&self, test: impl FnOnce() -> bool) -> Agreement {
        if self.trace.is_some() || test() { Ok(()) } else { Err(Contradiction) }
    }

    /// Returns whether a call that has not returned has a tile with this number on this cell.
    fn is_cell_of_open_tile(&self, index: usize, number: i32) -> bool {
        self.open_tiles
            .iter()
            .any(|tile| tile.number == number && tile.cells.contains(&Some(index)))
    }

    /// Returns those of a tile's cells that were printed with its number, but for the hole.
    fn visible_cells(&self, tile: &WrittenTile) -> impl Iterator<Item = usize> {
        let hole_index = self.printed.hole_index();
        let cells = tile.cells.iter().flatten().copied();
        cells.filter(move |&index| self.printed.value(index) == tile.number && index != hole_index)
    }

    /// Returns whether only one tile can have put a number on the board. A 0 may be the filler.
    fn is_unique(&self, number: i32) -> bool {
        number > 0 && !self.may_miscount
    }
}

/// Adds a write to the last entry of a trace if the same call made that, and else starts an entry.
fn add_to_trace(trace: &mut Vec<PlacedTile>, locals: &Locals, cell: Cell, number: i32) {
    match trace.last_mut() {
        Some(last) if last.path == locals.path => last.cells.push((cell, number)),
        _ => trace.push(PlacedTile {
            path: locals.path,
            call: locals.to_call(),
            cells: vec![(cell, number)],
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counter_starts_after_a_hole_that_is_marked_with_one() {
        let board = PrintedBoard::from_values(vec![1, 2, 2, 2], 2, Cell::new(0, 0));
        assert_eq!(board.first_numbers(), [2, 0]);
    }

    #[test]
    fn only_a_later_tile_can_account_for_a_mismatch() {
        let printed = PrintedBoard::from_values(vec![-1, 5, 5, 5], 2, Cell::new(0, 0));
        let locals = Locals { corner: [0, 0], size: 2, half: 1, hole: [0, 0], path: 1 };
        let mut board = WrittenBoard::new(&printed);
        assert!(board.write(&locals, 1, 4).is_ok());
        assert!(board.write(&locals, 1, 6).is_err());
    }
}
