//! A hole that is printed as a blank, which leaves its row a token short.

use super::options::ReadOptions;
use super::rows::Row;
use super::tokens::{is_separator, offset};
use crate::board::{Cell, Grid, Label};

/// Puts the hole into the one short row of a board that has none, if the text has room for it at
/// the place where the tiles fit best.
pub(super) fn insert_hole(
    grid: &mut Grid,
    text: &str,
    rows: &[Row],
    options: &ReadOptions,
) -> Option<Cell> {
    let mut odd_rows = (0..rows.len()).filter(|&row| rows[row].count != grid.cols);
    let row = odd_rows.next().filter(|&row| rows[row].count + 1 == grid.cols)?;
    let other_mark = options.hole_mark.as_ref().is_some_and(|mark| !mark.trim().is_empty());
    if odd_rows.next().is_some() || other_mark || grid.labels.contains(&Label::HOLE) {
        return None;
    }

    let with_hole = |col: usize| {
        let mut labels = grid.row(row)[..grid.cols - 1].to_vec();
        labels.insert(col, Label::HOLE);
        labels
    };
    let fit = |col: usize| {
        let labels = with_hole(col);
        let beside = [row.wrapping_sub(1), row + 1].into_iter().filter(|&other| other < grid.rows);
        let pairs = beside
            .flat_map(|other| labels.iter().zip(grid.row(other)))
            .chain(labels.iter().zip(&labels[1..]));
        pairs.filter(|(a, b)| a == b).count()
    };
    let best = (0..grid.cols).map(fit).max()?;
    let others =
        (0..rows.len()).filter(|&other| other != row).map(|other| gaps(text, &rows[other]));
    let usual = others
        .reduce(|widest, gaps| widest.into_iter().zip(gaps).map(|(a, b)| a.max(b)).collect())?;
    let own = gaps(text, &rows[row]);
    // White space at the end of a line can't be relied on, so there is always room there.
    let roomy = (0..grid.cols).filter(|&col| own.get(col).is_none_or(|gap| *gap > usual[col]));
    let room = |&col: &usize| own.get(col).map_or(0, |gap| gap.1.saturating_sub(usual[col].1));
    let col = roomy.filter(|&col| fit(col) == best).rev().max_by_key(room)?;

    let (labels, start) = (with_hole(col), row * grid.cols);
    grid.labels[start..start + labels.len()].copy_from_slice(&labels);
    Some(Cell::new(row, col))
}

/// The separators before each token of a row: how many are not spaces, and how many in all.
fn gaps(text: &str, row: &Row) -> Vec<(usize, usize)> {
    let gap = |token: &str| {
        let before = text[..offset(text, token)].char_indices().rev();
        // What opens the row is no part of a gap, but a cell's own bracket is.
        let opens = |at, c| c == '\n' || at < offset(text, row.text) && matches!(c, '[' | ':');
        let gap = before.take_while(|&(at, c)| is_separator(c) && !opens(at, c)).map(|(_, c)| c);
        (gap.clone().filter(|&c| c != ' ').count(), gap.count())
    };
    row.tokens().map(gap).collect()
}
