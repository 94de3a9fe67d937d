//! Picking the boards out of a text, by whichever way of reading it shows a tiling.

use super::blocks::{grids, is_proper, width};
use super::fold;
use super::likeness::Likeness;
use super::rows::{self, Board, Row};
use super::tokens::Split;
use crate::error::Limit;

/// The boards in the order printed. The first way of reading that finds a tiling wins.
pub(super) fn boards<'a>(text: &'a str, lines: &[Row<'a>]) -> Result<Vec<Board<'a>>, Limit> {
    let mut boards = grids(lines);
    let is_whole =
        |board: &Board| board.len() > 2 && board.iter().all(|row| row.count == board.len());
    if !boards.iter().any(|board| is_whole(board) && is_tiling(board)) {
        // Punctuation may be labels after all, or a separator that isn't among the usual ones.
        for split in [Split::Spaces].into_iter().chain(commonest_mark(text).map(Split::Also)) {
            let others = grids(&rows::rows(text, split)?);
            if others.iter().any(|board| is_whole(board) && Likeness::of(board).is_strong()) {
                boards = others;
                break;
            }
        }
    }
    if !boards.iter().any(|board| is_tiling(board)) {
        let mut others = grids(&rows::rows(text, Split::Characters)?);
        others.retain(|board| is_unseparated_tiling(board));
        if others.is_empty() {
            others = fold::boards(text, lines);
        }
        if boards.is_empty() || others.iter().any(|board| is_tiling(board)) {
            boards = others;
        }
    }
    drop_tables(&mut boards);
    Ok(boards)
}

fn commonest_mark(text: &str) -> Option<char> {
    let start = &text.as_bytes()[..text.len().min(1 << 16)];
    let counts = b"&/\\-+*#.=~!"
        .map(|mark| (start.iter().filter(|&&byte| byte == mark).count(), char::from(mark)));
    counts.into_iter().max().filter(|&(count, _)| count > 4).map(|(_, mark)| mark)
}

/// Beside a real tiling, a grid is a table or a trace unless it looks like one too, or is large
/// and of the same size.
fn drop_tables(boards: &mut Vec<Board>) {
    let any_fair = boards.iter().any(|board| Likeness::of(board).is_fair());
    let mut latest = None;
    boards.retain(|board| {
        if is_tiling(board) {
            latest = Some(board.len());
            return true;
        }
        match latest {
            Some(side) => side > 4 && board.len() == side && is_proper(board),
            None => !any_fair || board.len() > 4 || Likeness::of(board).is_fair(),
        }
    });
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
