//! Lists of tiles: three cells for each, or an elbow and the code of its empty corner.

use super::indices::counts;
use super::possible_sides;
use super::split::Split;
use crate::board::{Cell, Problem, Quadrant, number};
use crate::limits;
use crate::read::ReadOptions;
use crate::read::reading::{List, Row, TEXT_GAP};
use crate::read::source::Entry;
use crate::read::text::offset;

/// Only the last few runs of rows are tried. Earlier ones can't be the answer.
const RUNS: usize = 16;

/// Each run of rows with equally many numbers as a list, and also the parts that text cuts it into.
pub(super) fn lists<'r>(
    text: &'r str,
    rows: &'r [Row],
    options: &'r ReadOptions,
) -> impl Iterator<Item = List> + 'r {
    let is_listed = |run: &&[Row]| {
        let others = |row: &Row| {
            Split::Separators
                .tokens(row.text)
                .take(7)
                .filter(|token| number(token).is_none())
                .count()
        };
        (matches!(run[0].count, 2 | 3 | 7) || run[0].count.is_multiple_of(6))
            && (run[0].count != 3
                || !counts(run.iter().filter_map(|row| Split::Separators.tokens(row.text).next())))
            && run.iter().take(64).all(|row| others(row) <= usize::from(row.count == 7))
    };
    let runs = rows.chunk_by(|a, b| a.count == b.count).rev().filter(is_listed).take(RUNS);
    runs.flat_map(move |run| {
        let parts = run
            .chunk_by(|a, b| b.gap < TEXT_GAP && (b.lead.is_none() || a.lead == b.lead))
            .rev()
            .take(2);
        let parts = parts.filter(|part| part.len() < run.len() && options.lines.is_none());
        let lists = parts.chain([run]).flat_map(|rows| {
            let first: Vec<_> =
                Split::Separators.tokens(rows[0].text).take(4).map(number).collect();
            let is_echo = first.len() < 4
                && options.asked.map_or(first.len() == 2, |asked| echoes(asked, &first));
            let most = usize::from(is_echo && options.lines.is_none());
            // `Hole at (1, 0)` above bare cells is surely none of them.
            let is_sentence =
                rows[0].lead.is_some() && rows.get(1).is_some_and(|next| next.lead != rows[0].lead);
            let skips = if is_sentence { most } else { 0 }..=most;
            skips.flat_map(|skip| sized(entries(text, &rows[skip..]), rows[0].count == 3, options))
        });
        lists.collect::<Vec<_>>()
    })
}

/// Whether numbers are the hole's row and column, from 0 or 1, perhaps after the size.
pub(super) fn echoes(asked: Problem, numbers: &[Option<i64>]) -> bool {
    let [row, col] = [asked.hole().row, asked.hole().col].map(|index| index as i64);
    (0..=1).any(|from| numbers.ends_with(&[Some(row + from), Some(col + from)]))
}

/// The tiles, with their cells as printed. Numbers left over at the end were cut off.
fn entries(text: &str, rows: &[Row]) -> Vec<Entry> {
    let numbers = rows.iter().flat_map(|row| {
        let numbers =
            Split::Separators.tokens(row.text).filter_map(|token| Some((number(token)?, token)));
        // The first of seven numbers is the tile's own.
        let skip = usize::from(row.count == 7 && numbers.clone().count() == 7);
        numbers
            .skip(skip)
            .map(|(value, token)| (value as isize, offset(text, token), token.len(), row.line))
    });
    let numbers: Vec<_> = numbers.take(2 * limits::SIDE * limits::SIDE).collect();
    let cell = |row: isize, col: isize| Cell::new(0, 0).offset(row, col);
    let entry = |tile: &[(isize, usize, usize, usize)]| {
        let value = |index: usize| tile[index].0;
        let cells = match (tile.len(), value(2)) {
            (6, _) => [0, 2, 4].map(|index| cell(value(index), value(index + 1))),
            (_, code @ 1..=4) => {
                let (elbow, gap) =
                    (cell(value(0), value(1)), Quadrant::ALL[code as usize - 1] as isize);
                [elbow, elbow.offset(2 * (gap / 2) - 1, 0), elbow.offset(0, 2 * (gap % 2) - 1)]
            }
            _ => [cell(value(0), value(1)); 3],
        };
        let ((_, start, _, line), (_, last, length, _)) = (tile[0], tile[tile.len() - 1]);
        Entry { line, bytes: start..last + length, cells }
    };
    numbers
        .chunks_exact(if rows.first().is_some_and(|row| row.count == 3) { 3 } else { 6 })
        .map(entry)
        .collect()
}

/// The list on the board that was asked for, and on the one that its own tiles suggest.
fn sized(entries: Vec<Entry>, has_codes: bool, options: &ReadOptions) -> Vec<List> {
    let indices =
        || entries.iter().flat_map(|entry| entry.cells).flat_map(|cell| [cell.row, cell.col]);
    let by_count = ((3 * entries.len()).isqrt() + 1).next_power_of_two();
    let reach = indices().filter(|&index| index <= 4 * by_count).max().unwrap_or(0);
    let sides = [by_count, reach.next_power_of_two()]
        .into_iter()
        .chain(options.asked.map(|asked| asked.side()));
    let on_board = |side: usize| {
        let count = |wanted| indices().filter(|&index| index == wanted).count();
        let is_from_one =
            has_codes || count(side) > count(0) || options.allows_any_shape() && count(0) == 0;
        let mut entries = entries.clone();
        let cells = entries.iter_mut().flat_map(|entry| &mut entry.cells);
        cells.filter(|_| is_from_one).for_each(|cell| *cell = cell.offset(-1, -1));
        let extent = |index: fn(Cell) -> usize| {
            let indices = entries.iter().flat_map(|entry| entry.cells.map(index));
            let last = indices
                .filter(|&index| index <= reach)
                .max()
                .filter(|_| options.allows_any_shape());
            last.map_or(side, |last| limits::SIDE.min(last + 1))
        };
        let (rows, cols) = (extent(|cell| cell.row), extent(|cell| cell.col));
        List { entries, rows, cols, has_codes, is_from_one }
    };
    possible_sides(sides).into_iter().filter(|_| !entries.is_empty()).map(on_board).collect()
}
