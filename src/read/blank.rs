//! A hole that is printed as a blank, which leaves its row a token short.

use super::ReadOptions;
use super::rows::Row;
use super::tokens::offset;
use crate::board::{Cell, Grid, Label};

/// Puts the hole into the one short row of a board that has none, if the text has room for it at
/// the place where the tiles fit best.
pub(super) fn insert_hole(grid: &mut Grid, rows: &[Row], options: &ReadOptions) -> Option<Cell> {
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
    // White space at either end of a line can't be relied on, so both ends always have room.
    let col = wide_gaps(&rows[row])
        .into_iter()
        .chain([0, grid.cols - 1])
        .find(|&col| fit(col) == best)?;

    let (labels, start) = (with_hole(col), row * grid.cols);
    grid.labels[start..start + labels.len()].copy_from_slice(&labels);
    Some(Cell::new(row, col))
}

/// The places before which a row has its widest gap, unless all gaps are alike.
fn wide_gaps(row: &Row) -> Vec<usize> {
    let pairs = row.tokens().zip(row.tokens().skip(1));
    let gaps = pairs.map(|(left, right)| {
        &row.text[offset(row.text, left) + left.len()..offset(row.text, right)]
    });
    let widths: Vec<_> =
        gaps.map(|gap| (gap.chars().filter(|&c| c != ' ').count(), gap.len())).collect();
    let widest = widths.iter().max().filter(|&widest| Some(widest) != widths.iter().min());
    (0..widths.len()).filter(|&gap| widths.get(gap) == widest).map(|gap| gap + 1).collect()
}
