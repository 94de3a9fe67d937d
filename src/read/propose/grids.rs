//! Boards printed a row at a time.

use super::runs::Runs;
use super::{blank, indices};
use crate::read::ReadOptions;
use crate::read::reading::{Matrix, Row, width};
use crate::read::split::Split;
use crate::read::text::offset;

/// The matrices of whole rows, from the last to the first.
pub(super) fn matrices<'r, 'a>(
    text: &'a str,
    rows: &'r [Row<'a>],
    split: Split,
    options: &'r ReadOptions,
) -> impl Iterator<Item = Matrix<'a>> {
    let runs = Runs::new(rows, options);
    // In `the hole is at (1, 0)`, the numbers are no first row.
    let is_place = move |row: &Row| {
        row.count == 2 && row.prefix.is_some() && text[..offset(text, row.text)].ends_with('(')
    };
    (1..=rows.len()).rev().flat_map(move |end| {
        let mut matrices = Vec::new();
        for start in runs.starts(end).into_iter().filter(|&start| !is_place(&rows[start])) {
            let whole = Matrix::new(rows[start..end].to_vec(), split, width(&rows[start..end]));
            let dropped = indices::dropped(&whole);
            let has_sure_indices = dropped.as_ref().is_some_and(|it| it.are_indices_apart);
            for mut matrix in dropped.into_iter().chain((!has_sure_indices).then_some(whole)) {
                matrix.blank = blank::find(text, &matrix);
                matrices.extend(runs.with_neighbours(matrix, start..end));
            }
        }
        matrices
    })
}
