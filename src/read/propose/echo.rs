//! The program's input, where it shows in its output: typed in a terminal, or printed back.

use crate::board::{Cell, Problem, number};
use crate::read::reading::Row;
use crate::read::split::Split;

/// Whether the first rows are `3` and `1 2` for that problem, and more follows.
pub(super) fn starts_text(rows: &[Row], split: Split, asked: Problem) -> bool {
    let Cell { row, col } = asked.hole();
    let is = |row: &Row, values: &[usize]| {
        split.tokens(row.text).map(number).eq(values.iter().map(|&value| Some(value as i64)))
    };
    matches!(rows, [n, hole, _, ..] if is(n, &[asked.n() as usize]) && is(hole, &[row, col]))
}

/// Whether the first `count` tokens of a row end with the hole's row and column, from 0 or 1.
pub(super) fn has_hole(row: &Row, split: Split, count: usize, asked: Problem) -> bool {
    let numbers = Vec::from_iter(split.tokens(row.text).take(count).map(number));
    let [row, col] = [asked.hole().row, asked.hole().col].map(|index| index as i64);
    (0..=1).any(|from| numbers.ends_with(&[Some(row + from), Some(col + from)]))
}
