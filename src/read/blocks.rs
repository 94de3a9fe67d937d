//! Grouping rows into the blocks that have a board's shape.

use super::likeness::Likeness;
use super::rows::{Board, Row, TEXT_GAP, is_proper, width};
use super::strays::{is_foreign, without_strays};
use super::trim;

/// Any few numbers could be a board smaller than 4×4, so only so short a text is taken for one.
const ROWS_AROUND_TINY: usize = 8;

/// Every run of rows that could be a board, broken or not.
pub(super) fn grids<'a>(lines: &[Row<'a>]) -> Vec<Board<'a>> {
    let mut rows = trim::cellular_rows(lines);
    for slack in [0, 1] {
        rows.chunk_by_mut(|a, b| a.count.abs_diff(b.count) <= slack && b.gap < TEXT_GAP)
            .for_each(trim::drop_index_columns);
    }

    let mut parts = Vec::new();
    rows.chunk_by(|a, b| a.count == b.count).for_each(|run| cut(run, &mut parts));
    // Parts too short to be a board may be one together, with ragged rows.
    let is_short = |part: &[Row]| part.len() < part[0].count.max(2);
    // So may a square with a heading at one end and a row that lacks a cell at the other.
    let completes = |row: &[Row], square: &[Row], far: &Row| {
        row.len() == 1
            && row[0].count + 1 == far.count
            && square.len() == far.count
            && is_foreign(far)
    };
    let joins = |a: &&[Row], b: &&[Row]| {
        is_short(a) && is_short(b) || completes(a, b, &b[b.len() - 1]) || completes(b, a, &a[0])
    };
    let (mut blocks, mut start) = (Vec::new(), 0);
    for group in parts.chunk_by(|a, b| b[0].gap < TEXT_GAP && joins(a, b)) {
        let length: usize = group.iter().map(|part| part.len()).sum();
        cut(&rows[start..start + length], &mut blocks);
        start += length;
    }

    let plausible = |board: &&[Row]| is_plausible(board, rows.len());
    let mut boards: Vec<Board> =
        blocks.into_iter().map(without_strays).filter(plausible).map(Vec::from).collect();
    boards.iter_mut().for_each(|board| trim::unglue_corners(board));
    boards
}

/// Whether a block is a board, in a text that has so many rows of cells in all.
fn is_plausible(board: &[Row], rows: usize) -> bool {
    let is_fair = || Likeness::of(board).is_fair();
    let is_alone = rows == board.len() && board.iter().any(Row::is_numeric);
    let has_labels = board[0].text.contains(char::is_alphanumeric);
    match (board.len(), width(board)) {
        (0 | 1, _) | (_, 0 | 1) => false,
        (2, 2) => {
            let signs = [rows <= ROWS_AROUND_TINY, is_fair(), Likeness::of(board).is_marked];
            is_alone || signs.into_iter().filter(|&sign| sign).count() > 1
        }
        (3, 3) if is_alone && board.iter().any(Row::has_repeat) => true,
        (3, 2 | 3) => rows <= ROWS_AROUND_TINY && has_labels && is_fair(),
        (height, width) => {
            is_proper(board) || has_labels && width > 3 && height <= 2 * width && is_fair()
        }
    }
}

/// Cuts rows that are too many for one board: into squares if they divide so, or else at their
/// widest gaps.
fn cut<'r, 'a>(rows: &'r [Row<'a>], parts: &mut Vec<&'r [Row<'a>]>) {
    let width = width(rows);
    let widest = rows[1..].iter().map(|row| row.gap).max().unwrap_or(0);
    let at_gaps = || rows.chunk_by(move |_, next| next.gap < widest);
    let divides = rows.len().is_multiple_of(width)
        && (width > 2 || widest > 0)
        && rows.iter().step_by(width).skip(1).all(|row| row.gap == widest);
    if rows.len() <= width {
        parts.push(rows);
    } else if divides && width > 1 {
        parts.extend(rows.chunks(width));
    } else if widest > 0 && at_gaps().any(|part| part.len() + 1 >= width.max(3)) {
        at_gaps().for_each(|part| cut(part, parts));
    } else {
        parts.push(rows);
    }
}
