//! Lists of tiles: three cells for each, or one cell and a code.

use std::rc::Rc;

use super::echo;
use super::indices::count_up_or_down;
use crate::board::{Cell, number};
use crate::limits;
use crate::read::ReadOptions;
use crate::read::notation::{Notation, code};
use crate::read::places::ListedTile;
use crate::read::reading::{List, Row, TEXT_GAP, is_l};
use crate::read::split::Split::Separators;
use crate::read::text::{bytes_of, spanning};

/// Only the last few runs of rows are tried. Earlier ones can't be the answer.
const RUNS: usize = 16;
/// So many rows or tiles tell what kind of list it is.
const LOOKED_AT: usize = 64;
/// How many numbers a cell and a code are, and three cells, and those after a tile's own.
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
                let tiles = tiles(text, &rows[skipped..], options);
                lists.extend(
                    tiles
                        .into_iter()
                        .flat_map(|(tiles, notation)| on_boards(tiles, notation, options)),
                );
            }
        }
        // A board's row may be `1 1 1`, which is a tile from 0.
        lists.retain(|it| {
            it.notation.is_none() || it.is_from_one || it.tiles.len() > 1 || rows.len() == 1
        });
        lists
    })
}

/// Whether each row is a cell, a tile or several tiles in numbers.
fn may_be_list(run: &[Row]) -> bool {
    let count = run[0].count;
    let words = |row: &Row| {
        Separators.tokens(row.text).take(NUMBERED).filter(|token| number(token).is_none()).count()
    };
    let is_table =
        || count_up_or_down(run.iter().filter_map(|row| Separators.tokens(row.text).next()));
    (matches!(count, 2 | NUMBERED) || count.is_multiple_of(CELLS) || count == CODED && !is_table())
        && run
            .iter()
            .take(LOOKED_AT)
            .all(|row| words(row) <= usize::from(matches!(count, CODED | NUMBERED)))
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

/// The tiles with their cells as printed, unless most are no Ls: the numbers then mean something
/// else. Numbers left over at the end were cut off.
fn tiles(
    text: &str,
    rows: &[Row],
    options: &ReadOptions,
) -> Option<(Vec<ListedTile>, Option<Notation>)> {
    if rows.first()?.count == CODED {
        let side = side_for(rows.len()).max(options.asked.map_or(0, |asked| asked.side()));
        let notation = Notation::of(rows.iter().filter_map(coded), side)?;
        let tile = |row: &Row| {
            let cells = notation.cells(coded(row)?);
            Some(ListedTile { line: row.line, bytes: bytes_of(text, row.text.trim()), cells })
        };
        return Some((rows.iter().map(tile).collect::<Option<_>>()?, Some(notation)));
    }
    let mut numbers = rows.iter().flat_map(|row| {
        let numbers =
            Separators.tokens(row.text).filter_map(|it| Some((number(it)?, it, row.line)));
        let has_own = row.count == NUMBERED && numbers.clone().count() == NUMBERED;
        numbers.skip(has_own.into())
    });
    let mut tiles = std::iter::from_fn(|| {
        let [a, b, c, d, e, f] = [(); CELLS].map(|()| numbers.next());
        let cells = [(a?, b?), (c?, d?), (e?, f?)]
            .map(|(row, col)| Cell::new(row.0 as usize, col.0 as usize));
        Some(ListedTile { line: a?.2, bytes: bytes_of(text, spanning(text, a?.1, f?.1)), cells })
    });
    let mut list = Vec::from_iter(tiles.by_ref().take(LOOKED_AT));
    if 2 * list.iter().filter(|tile| is_l(tile.cells)).count() <= list.len() {
        return None;
    }
    list.extend(tiles.take(limits::SIDE * limits::SIDE / 3));
    Some((list, None))
}

/// A row's cell and code. Letters may come first, as in `UL 0 0`.
fn coded(row: &Row) -> Option<(Cell, i64)> {
    let mut tokens = Separators.tokens(row.text);
    let mut tokens = [tokens.next()?, tokens.next()?, tokens.next()?];
    tokens.sort_by_key(|token| number(token).is_none());
    Some((Cell::new(number(tokens[0])? as usize, number(tokens[1])? as usize), code(tokens[2])?))
}

/// The side of the smallest board with room for so many tiles.
fn side_for(tiles: usize) -> usize {
    ((3 * tiles).isqrt() + 1).next_power_of_two()
}

/// The list on the board that was asked for, and on those that its own tiles suggest.
fn on_boards(
    tiles: Vec<ListedTile>,
    notation: Option<Notation>,
    options: &ReadOptions,
) -> Vec<List> {
    let tiles = Rc::new(tiles);
    let cells = || tiles.iter().flat_map(|tile| tile.cells);
    let indices = || cells().flat_map(|cell| [cell.row, cell.col]);
    let uses = |wanted| indices().filter(|&index| index == wanted).count();
    let side_by_count = side_for(tiles.len());
    // A far greater index is a fault, and must not make the board huge.
    let reach = indices().filter(|&index| index <= 4 * side_by_count).max().unwrap_or(0);
    let (any_shape, zeros) = (options.allows_any_shape(), uses(0));
    let on_board = |side: usize| {
        let is_from_one = uses(side) > zeros || (any_shape || notation.is_some()) && zeros == 0;
        let extent = |index: fn(Cell) -> usize| {
            if !any_shape {
                return side;
            }
            let last = cells().map(index).filter(|&index| index <= reach).max();
            last.map_or(side, |last| (last + usize::from(!is_from_one)).clamp(1, limits::SIDE))
        };
        let (rows, cols) = (extent(|cell| cell.row), extent(|cell| cell.col));
        List { tiles: Rc::clone(&tiles), rows, cols, notation, is_from_one }
    };
    let sides = options.sides_to_try([side_by_count, reach.next_power_of_two()]);
    sides.into_iter().map(on_board).collect()
}
