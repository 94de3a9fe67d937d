//! Picking the boards out of a text, by whichever way of reading it shows a tiling.

use super::blocks::grids;
use super::fold;
use super::likeness::Likeness;
use super::rows::{self, Board, Row, is_proper, width};
use super::tokens::Split;
use crate::error::Limit;

/// The boards in the order printed. The first way of reading that finds a tiling wins.
pub(super) fn boards<'a>(text: &'a str, lines: &[Row<'a>]) -> Result<Vec<Board<'a>>, Limit> {
    let mut boards = grids(lines);
    let is_whole =
        |board: &Board| board.len() > 2 && board.iter().all(|row| row.count == board.len());
    if !boards.iter().any(|board| is_whole(board) && is_tiling(board)) {
        // Cells may be blank, and punctuation may be labels or an unusual separator.
        let start = &text[..text.char_indices().nth(1 << 16).map_or(text.len(), |(end, _)| end)];
        let splits = [
            around_blanks(start).map(Split::Fields),
            Some(Split::Spaces),
            commonest_mark(start).map(Split::Also),
        ];
        for split in splits.into_iter().flatten() {
            let others = grids(&rows::rows(text, split)?);
            if others.iter().any(|board| is_whole(board) && Likeness::of(board).is_strong()) {
                boards = others;
                break;
            }
        }
    }
    if !boards.iter().any(|board| is_tiling(board) || is_whole(board) && is_square_board(board)) {
        let mut others = grids(&rows::rows(text, Split::Characters)?);
        others.retain(|board| is_unseparated_tiling(board));
        if others.is_empty() {
            others = fold::boards(text, lines);
        }
        if boards.is_empty() || others.iter().any(|board| is_tiling(board)) {
            boards = others;
        }
    }
    if boards.len() > 1 {
        drop_tables(&mut boards);
    }
    Ok(boards)
}

/// The separator between which cells are left blank, if more than a hole is.
fn around_blanks(text: &str) -> Option<char> {
    ['|', '│', ','].into_iter().find(|&mark| {
        let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric));
        let fields = lines.flat_map(|line| Split::Fields(mark).tokens(line.trim()));
        fields.filter(|&field| field == " ").nth(1).is_some()
    })
}

fn commonest_mark(text: &str) -> Option<char> {
    let counts = "&/\\-+*#.=~!".chars().map(|mark| (text.matches(mark).count(), mark));
    counts.max().filter(|&(count, _)| count > 4).map(|(_, mark)| mark)
}

/// Beside a board, a grid is a table or a trace unless it is like one too.
fn drop_tables(boards: &mut Vec<Board>) {
    // A square with no sign of tiles is a board only if no tiling has another size.
    let tiled = boards.iter().rfind(|board| is_proper(board) && is_tiling(board)).map(Vec::len);
    boards.retain(|board| {
        tiled.is_none_or(|side| side == board.len()) || Likeness::of(board).is_slight()
    });
    let largest = boards.iter().filter(|board| is_square_board(board)).map(Vec::len).max();
    let is_trace =
        |board: &Board| largest.is_some_and(|side| width(board).max(board.len()) + 1 < side);
    let is_board = |board: &Board| is_square_board(board) || is_tiling(board) && !is_trace(board);
    if boards.iter().any(is_board) {
        boards.retain(is_board);
    } else if boards.iter().any(|board| Likeness::of(board).is_fair()) {
        boards.retain(|board| board.len() > 4 || Likeness::of(board).is_fair());
    }
}

/// Whether rows are a board by their size, however broken. A small one has to show more.
fn is_square_board(rows: &[Row]) -> bool {
    match rows.len() {
        _ if !is_proper(rows) => false,
        2 => Likeness::of(rows).is_marked,
        4 => Likeness::of(rows).is_slight(),
        _ => true,
    }
}

fn is_tiling(rows: &[Row]) -> bool {
    rows.len() > 2 && 2 * rows.len() > width(rows) && Likeness::of(rows).is_fair()
}

/// Digits that run together also make rows of characters, but not a square of them.
fn is_unseparated_tiling(rows: &[Row]) -> bool {
    let missing: usize = rows.iter().map(|row| row.count.abs_diff(rows.len())).sum();
    let has_letters =
        rows[0].text.contains(|character: char| !character.is_ascii_digit() && character != '-');
    is_proper(rows)
        && (missing <= 1 || has_letters)
        && (rows.len() > 2 && Likeness::of(rows).is_fair() || Likeness::of(rows).is_strong())
}
