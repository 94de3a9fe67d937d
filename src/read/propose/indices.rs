//! Row and column indices. Only entries that count are indices.

use crate::board::number;
use crate::read::reading::{Matrix, Row, width};
use crate::read::text::offset;

/// The matrix without the indices at its left, and the same ones at its right, if it has any.
pub(super) fn dropped<'a>(matrix: &Matrix<'a>) -> Option<Matrix<'a>> {
    // In `Size? 0: 1 1` above `1: 1 2`, the first index went with the prompt.
    let (first, second) = (matrix.rows[0], matrix.rows.get(1)?);
    let lacks_first =
        first.prefix.is_some() && second.prefix.is_none() && second.count == first.count + 1;
    let (bare, indexed) = matrix.rows.split_at(lacks_first.into());
    let indices = indexed.iter().filter_map(|row| matrix.tokens(row).next());
    let do_count = count_up_or_down(indices.clone())
        || lacks_first && count_up_or_down(["0"].into_iter().chain(indices));
    if !do_count || indexed.iter().any(|row| row.count < 2) {
        return None;
    }

    let ends_alike =
        |row: &Row<'a>| row.count > 3 && matrix.tokens(row).next() == matrix.tokens(row).last();
    let index_columns = if indexed.iter().all(ends_alike) { 2 } else { 1 };
    let mut rows = bare.to_vec();
    for row in indexed {
        let text = matrix.split.span(row.text, 1..row.count + 1 - index_columns)?;
        rows.push(Row { text, count: row.count - index_columns, ..*row });
    }
    let are_indices_apart = is_index_apart(&indexed[0], &rows[bare.len()]);
    let width = width(&rows);
    (width > 1).then(|| Matrix {
        index_columns,
        are_indices_apart,
        ..Matrix::new(rows, matrix.split, width)
    })
}

/// In `0: 1 1` a colon sets the index apart from the `cells`, but in `| 0 | 1 | 1 |` nothing does.
fn is_index_apart(row: &Row, cells: &Row) -> bool {
    let index = &row.text[..offset(row.text, cells.text)];
    let is_only_there = |mark| index.contains(mark) && !cells.text.contains(mark);
    cells.count > 1 && [':', '|', '│', '║'].into_iter().any(is_only_there)
}

/// Whether a row counts the matrix's columns, perhaps after a name for the corner: `r\c 0 1 2 3`.
pub(super) fn is_heading<'a>(matrix: &Matrix<'a>, row: &Row<'a>) -> bool {
    let corner = row.count.wrapping_sub(matrix.width);
    corner <= matrix.index_columns
        && (corner == 0 || matrix.tokens(row).next().and_then(number).is_none())
        && count_up_or_down(matrix.tokens(row).skip(corner.min(1)).take(matrix.width))
}

/// Whether two or more tokens count up from 0, 1 or A, or down to it: `0 1 2`, `r3 r2 r1`, `a b`.
pub(in crate::read) fn count_up_or_down<'a>(tokens: impl Iterator<Item = &'a str>) -> bool {
    let mut places = tokens.map(place);
    let (Some(Some(first)), Some(Some(mut last))) = (places.next(), places.next()) else {
        return false;
    };
    let step = last.saturating_sub(first);
    for place in places {
        match place {
            Some(place) if last.checked_add(step) == Some(place) => last = place,
            _ => return false,
        }
    }
    matches!(step, 1 | -1) && matches!(first.min(last), 0 | 1)
}

/// 3 for `3`, `r3` and `D`.
fn place(token: &str) -> Option<i64> {
    let digits = token.trim_matches(|c: char| !c.is_ascii_digit() && c != '-');
    let letter = || Some(i64::from(token.parse::<char>().ok()?.to_digit(36)?) - 10);
    digits.parse().ok().or_else(letter)
}
