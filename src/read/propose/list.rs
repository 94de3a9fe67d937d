//! Lists of tiles: three cells for each, or an elbow and the code of its empty corner.

use super::echo;
use super::indices::count_up_or_down;
use crate::board::{Cell, number};
use crate::limits;
use crate::read::ReadOptions;
use crate::read::places::ListedTile;
use crate::read::reading::{List, Row, TEXT_GAP};
use crate::read::split::Split::Separators;
use crate::read::text::{bytes_of, spanning};

/// Only the last few runs of rows are tried. Earlier ones can't be the answer.
const RUNS: usize = 16;
/// How many numbers an elbow and its code are, and three cells, and those after a tile's own.
const CODED: usize = 3;
const CELLS: usize = 6;
const NUMBERED: usize = 7;

/// Each run of rows with equally many numbers as a list, and also the parts that text cuts it into.
pub(super) fn lists<'r>(
    text: &'r str,
    rows: &'r [Row],
    options: &'r ReadOptions,
) -> impl Iterator<Item = List> + 'r {
    let runs = rows.chunk_by(|a, b| a.count == b.count).rev().filter(|run| may_be_list(run));
    let goes_on =
        |a: &Row, b: &Row| b.gap < TEXT_GAP && (b.prefix.is_none() || a.prefix == b.prefix);
    runs.take(RUNS).flat_map(move |run| {
        let parts = run.chunk_by(goes_on).rev().take(2);
        let parts = parts.filter(|part| part.len() < run.len() && options.lines.is_none());
        let mut lists = Vec::new();
        for rows in parts.chain([run]) {
            for &skipped in rows_before(rows, options) {
                let tiles = tiles(text, &rows[skipped..]);
                lists.extend(on_boards(&tiles, rows[0].count == CODED, options));
            }
        }
        lists
    })
}

/// Whether each row is a cell, a tile or several tiles in numbers.
fn may_be_list(run: &[Row]) -> bool {
    const LOOKED_AT: usize = 64;
    let count = run[0].count;
    let words = |row: &Row| {
        Separators.tokens(row.text).take(NUMBERED).filter(|token| number(token).is_none()).count()
    };
    let is_table =
        || count_up_or_down(run.iter().filter_map(|row| Separators.tokens(row.text).next()));
    (matches!(count, 2 | NUMBERED) || count.is_multiple_of(CELLS) || count == CODED && !is_table())
        && run.iter().take(LOOKED_AT).all(|row| words(row) <= usize::from(count == NUMBERED))
}

/// How many rows may come before the list itself: the first may be the hole's place.
fn rows_before(rows: &[Row], options: &ReadOptions) -> &'static [usize] {
    let first = &rows[0];
    let may_be_hole = match options.asked {
        _ if options.lines.is_some() || first.count > CODED => false,
        Some(asked) => echo::has_hole(first, Separators, first.count, asked),
        None => first.count == 2,
    };
    // `Hole at (1, 0)` above bare cells is surely none of them.
    let is_sentence =
        first.prefix.is_some() && rows.get(1).is_some_and(|it| it.prefix != first.prefix);
    match (may_be_hole, is_sentence) {
        (true, true) => &[1],
        (true, false) => &[0, 1],
        (false, _) => &[0],
    }
}

/// The tiles, with their cells as printed. Numbers left over at the end were cut off.
fn tiles(text: &str, rows: &[Row]) -> Vec<ListedTile> {
    let numbers = rows.iter().flat_map(|row| {
        let numbers =
            Separators.tokens(row.text).filter_map(|it| Some((number(it)?, it, row.line)));
        let has_own = row.count == NUMBERED && numbers.clone().count() == NUMBERED;
        numbers.skip(has_own.into())
    });
    let numbers = Vec::from_iter(numbers.take(2 * limits::SIDE * limits::SIDE));
    let tile = |numbers: &[(i64, &str, usize)]| {
        let ((_, first, line), (_, last, _)) = (numbers[0], numbers[numbers.len() - 1]);
        let cell = |at: usize| Cell::new(numbers[at].0 as usize, numbers[at + 1].0 as usize);
        let cells = match numbers.len() {
            CODED => around_elbow(cell(0), numbers[2].0),
            _ => [0, 2, 4].map(cell),
        };
        ListedTile { line, bytes: bytes_of(text, spanning(text, first, last)), cells }
    };
    let has_codes = rows.first().is_some_and(|row| row.count == CODED);
    numbers.chunks_exact(if has_codes { CODED } else { CELLS }).map(tile).collect()
}

/// Codes 1 to 4 name the empty corner in reading order. The arms point towards its row and column.
fn around_elbow(elbow: Cell, code: i64) -> [Cell; 3] {
    let (down, right) = match code {
        1 => (-1, -1),
        2 => (-1, 1),
        3 => (1, -1),
        4 => (1, 1),
        // With no such code, all three cells fall on the elbow.
        _ => (0, 0),
    };
    [elbow, elbow.offset(down, 0), elbow.offset(0, right)]
}

/// The list on the board that was asked for, and on those that its own tiles suggest.
fn on_boards(tiles: &[ListedTile], has_codes: bool, options: &ReadOptions) -> Vec<List> {
    let indices = || tiles.iter().flat_map(|tile| tile.cells).flat_map(|cell| [cell.row, cell.col]);
    let uses = |wanted| indices().filter(|&index| index == wanted).count();
    let side_by_count = ((3 * tiles.len()).isqrt() + 1).next_power_of_two();
    // A far greater index is a fault, and must not make the board huge.
    let reach = indices().filter(|&index| index <= 4 * side_by_count).max().unwrap_or(0);
    let on_board = |side: usize| {
        let any_shape = options.allows_any_shape();
        let is_from_one = has_codes || uses(side) > uses(0) || any_shape && uses(0) == 0;
        let mut tiles = tiles.to_vec();
        let cells = tiles.iter_mut().flat_map(|tile| &mut tile.cells);
        cells.filter(|_| is_from_one).for_each(|cell| *cell = cell.offset(-1, -1));
        let extent = |index: fn(Cell) -> usize| {
            let indices = tiles.iter().flat_map(|tile| tile.cells.map(index));
            let last = indices.filter(|&index| index <= reach).max().filter(|_| any_shape);
            last.map_or(side, |last| limits::SIDE.min(last + 1))
        };
        let (rows, cols) = (extent(|cell| cell.row), extent(|cell| cell.col));
        List { tiles, rows, cols, has_codes, is_from_one }
    };
    let sides = options.sides_to_try([side_by_count, reach.next_power_of_two()]);
    sides.into_iter().filter(|_| !tiles.is_empty()).map(on_board).collect()
}
