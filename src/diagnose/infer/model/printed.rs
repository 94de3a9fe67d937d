//! A board as the numbers that were printed, whatever the reader took them for.

use std::collections::HashMap;

use super::super::numbers;
use super::locals::Position;
use crate::board::{Cell, Grid, Label};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PrintedBoard {
    pub side: usize,
    pub hole: Cell,
    /// How many different labels there are: the more, the less a fit is chance.
    pub distinct_labels: usize,
    /// In reading order. Labels that no counter reaches have negative codes.
    values: Vec<i32>,
    /// For each number, its cells other than the hole.
    counts: Vec<u32>,
    /// Where the counter may have started.
    pub(super) starts: Vec<i32>,
    /// What cells without a tile seem to hold.
    pub filler: Option<i32>,
}

impl PrintedBoard {
    /// The numbers of a 2^n × 2^n grid, which was tiled around `hole`.
    pub fn new(grid: &Grid, hole: Cell) -> Self {
        let reach = 0..4 * grid.labels.len() as i64 + 1000;
        let mut codes = HashMap::new();
        let value = |&label: &Label| match numbers::number(grid, label) {
            Some(number) if reach.contains(&number) => number as i32,
            _ => {
                let next = -1 - codes.len() as i32;
                *codes.entry(grid.names.spell(label)).or_insert(next)
            }
        };
        Self::of(grid.labels.iter().map(value).collect(), grid.rows, hole)
    }

    fn of(values: Vec<i32>, side: usize, hole: Cell) -> Self {
        let mut counts = vec![0; values.iter().max().map_or(0, |&last| last.max(0) as usize + 1)];
        let (mut words, hole_index) = (HashMap::<i32, u32>::new(), hole.row * side + hole.col);
        for (_, &value) in values.iter().enumerate().filter(|&(index, _)| index != hole_index) {
            match usize::try_from(value) {
                Ok(number) => counts[number] += 1,
                Err(_) => *words.entry(value).or_default() += 1,
            }
        }
        let least = (1..counts.len()).find(|&number| counts[number] > 0).unwrap_or(1) as i32;
        // A program that marks its hole with 1 counts from 2.
        let first = if values[hole_index] == 1 && least > 1 { 2 } else { 1 };
        let starts = [Some(0), Some(first), (least > first).then_some(least)];
        let distinct_labels = words.len() + counts.iter().filter(|&&count| count > 0).count();
        // The commonest of 0 and the words, if it is on more cells than a tile has.
        let fillers = words.into_iter().chain([(0, counts[0])]).filter(|&(_, count)| count > 3);
        let filler = fillers.max_by_key(|&(value, count)| (count, value)).map(|(value, _)| value);
        let mut starts: Vec<i32> = starts.into_iter().flatten().collect();
        // With no 0 on the board, tile 0 would have to be written over.
        starts.rotate_left(usize::from(counts[0] == 0));
        Self { side, hole, distinct_labels, values, counts, starts, filler }
    }

    /// The same board with its tiles numbered 0, 1, 2 and so on, in the order of their numbers.
    pub fn without_gaps(mut self) -> Self {
        let mut next = 0;
        let rank = |&count: &u32| {
            next += i32::from(count > 0);
            next - 1
        };
        let ranks: Vec<i32> = self.counts.iter().map(rank).collect();
        for value in self.values.iter_mut().filter(|value| **value >= 0) {
            *value = ranks[*value as usize];
        }
        let hole = self.hole_index();
        self.values[hole] = -1;
        Self::of(self.values, self.side, self.hole)
    }

    pub(super) fn index(&self, [row, col]: Position) -> Option<usize> {
        let is_on = (row as usize) < self.side && (col as usize) < self.side;
        is_on.then(|| row as usize * self.side + col as usize)
    }

    pub(super) fn hole_index(&self) -> usize {
        self.hole.row * self.side + self.hole.col
    }

    pub(super) fn values(&self) -> &[i32] {
        &self.values
    }

    pub fn at(&self, cell: Cell) -> i32 {
        self.values[cell.row * self.side + cell.col]
    }

    pub fn count(&self, number: i32) -> u32 {
        self.counts.get(number as usize).copied().unwrap_or(0)
    }

    /// How many different numbers there are that a counter of cells could reach.
    pub fn distinct_numbers(&self) -> usize {
        self.counts.iter().take(2 * self.values.len()).filter(|&&count| count > 0).count()
    }

    pub fn cells_with(&self, number: i32) -> impl Iterator<Item = Cell> {
        let places = (0..self.values.len()).filter(move |&index| self.values[index] == number);
        places.map(|index| Cell::new(index / self.side, index % self.side))
    }

    /// Boards are filled with 0, a negative number, a word, or a number such as 99.
    fn may_be_tile(&self, value: i32) -> bool {
        (1..=self.values.len() as i32 / 2).contains(&value)
    }

    /// Whether a run that left these numbers, and `None` where it wrote nothing, prints this.
    pub(super) fn is_result_of(&self, written: &[Option<i32>]) -> bool {
        let mut filler = None;
        let agrees = |(index, (&number, &value)): (usize, (&Option<i32>, &i32))| {
            // The hole may be marked last, over whatever is there.
            let is_mark = || value <= 0 || self.count(value) == 0 && number.is_none();
            index == self.hole_index() && is_mark()
                || match number {
                    Some(number) => number == value,
                    None => value == *filler.get_or_insert(value) && !self.may_be_tile(value),
                }
        };
        written.iter().zip(&self.values).enumerate().all(agrees)
    }
}
