//! Cheap proposers, which offer every reading that might be the board and judge none.

mod blank;
mod fold;
mod indices;
mod list;
mod prose;
mod rows;
mod runs;
mod split;

pub(super) use indices::counts;
pub(super) use prose::is_word;
pub(super) use split::{Split, is_separator};

use super::ReadOptions;
use super::reading::{Block, Reading, Row};
use crate::board::{Cell, Problem, number};
use crate::error::Limit;
use crate::limits;

/// How many rows each proposer may offer in all. They start at the end, where the answer is, so a
/// huge text only loses its earlier boards.
const ROWS_OFFERED: usize = 250_000;

/// Passes each reading of the text to `offer`. The `glance` is some of its lines.
pub(super) fn readings<'a>(
    text: &'a str,
    glance: &[(usize, &str)],
    options: &ReadOptions,
    mut offer: impl FnMut(Reading<'a>),
) -> Result<(), Limit> {
    let lines = options.lines.clone().unwrap_or(1..=usize::MAX);
    for split in Split::proposed(glance) {
        let mut rows = rows::rows(text, split, &lines)?;
        if options.lines.is_none()
            && options.asked.is_some_and(|asked| starts_with_echo(&rows, split, asked))
        {
            rows.drain(..2);
        }
        let mut offer_all = |blocks: &mut dyn Iterator<Item = Block<'a>>| {
            let mut offered = 0;
            let has_room = |block: &Block| {
                offered += block.rows.len();
                offered <= ROWS_OFFERED
            };
            blocks.take_while(has_room).map(Reading::Block).for_each(&mut offer);
        };
        offer_all(&mut runs::blocks(text, &rows, split, options));
        if matches!(split, Split::Separators | Split::Words) {
            offer_all(&mut fold::blocks(text, &rows, split, options));
        }
        if split == Split::Separators {
            // A tile's own number may be on a line above its cells.
            rows.retain(|row| row.count > 1);
            list::lists(text, &rows, options).map(Reading::List).for_each(&mut offer);
        }
    }
    Ok(())
}

/// Those that a board can have, each once and the smallest first.
fn possible_sides(sides: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut sides = Vec::from_iter(sides.filter(|side| (2..=limits::SIDE).contains(side)));
    sides.sort_unstable();
    sides.dedup();
    sides
}

/// Whether more follows the two lines of the program's input.
fn starts_with_echo(rows: &[Row], split: Split, asked: Problem) -> bool {
    let Cell { row, col } = asked.hole();
    let is = |row: &Row, values: &[usize]| {
        split.tokens(row.text).map(number).eq(values.iter().map(|&value| Some(value as i64)))
    };
    matches!(rows, [n, hole, _, ..] if is(n, &[asked.n() as usize]) && is(hole, &[row, col]))
}
