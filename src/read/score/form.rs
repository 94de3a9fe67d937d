//! What a matrix's size says for it, and its edits against it.

use super::tiles;
use crate::board::number;
use crate::read::ReadOptions;
use crate::read::bits::{Score, sum};
use crate::read::propose::count_up_or_down;
use crate::read::reading::{Matrix, Row, TEXT_GAP, TRACE_WIDTH};
use crate::read::split::Split;

pub(in crate::read) fn of_matrix(matrix: &Matrix, options: &ReadOptions) -> Score {
    let (tiles, is_table) = (tiles::of(matrix, options), is_table(matrix));
    Score { bits: tiles.bits + size(matrix, is_table, options) - edits(matrix), is_table, ..tiles }
}

/// Any four numbers may happen to form a square, but 64 hardly do.
fn size(matrix: &Matrix, is_table: bool, options: &ReadOptions) -> f32 {
    let (height, width) = (matrix.rows.len(), matrix.width);
    let n = (height.min(width) as f32).log2();
    // -7 bits for 2×2, -2 for 4×4, and 8 more for each doubling.
    let size = (5.0 * n - 12.0).max(8.0 * n - 18.0);
    if options.allows_any_shape() && height > 1 {
        return size;
    }
    let surplus = height.saturating_sub(width + 1) * (width + 2);
    let is_other_size = options.asked.is_some_and(|asked| asked.side().abs_diff(width) > 1);
    size - sum([
        (height != width || !width.is_power_of_two() || width == 1, 5.0),
        (is_other_size, 3.0),
        (true, surplus.min(18) as f32),
        (is_table, 12.0),
    ])
}

/// A table's first column counts or doubles, as n and the side do. A trace has a column of sizes,
/// and no hole.
fn is_table(matrix: &Matrix) -> bool {
    let column = |col: usize| matrix.rows.iter().filter_map(move |row| matrix.tokens(row).nth(col));
    let doubles = |(a, b)| number(a).is_some_and(|a| a > 0 && number(b) == a.checked_mul(2));
    let is_size =
        |token: &str| token.parse().is_ok_and(|size: u32| size > 1 && size.is_power_of_two());
    let is_trace = || {
        let mut tokens = matrix.rows.iter().flat_map(|row| matrix.tokens(row));
        (2..matrix.width).any(|col| column(col).all(is_size))
            && tokens.all(|token| token.parse::<u8>().is_ok())
            && matrix.rows.windows(2).all(|pair| pair[0].text != pair[1].text)
    };
    matrix.rows.len() > 2
        && (count_up_or_down(column(0))
            || column(0).zip(column(0).skip(1)).all(doubles)
            || matrix.width <= TRACE_WIDTH && is_trace())
}

/// The bits that it costs to make the matrix's text a grid.
fn edits(matrix: &Matrix) -> f32 {
    let (rows, last) = (&matrix.rows[..], matrix.rows.len() - 1);
    let how_many = |rows: &[Row], test: &dyn Fn(&Row) -> bool| {
        rows.iter().filter(|row| test(row)).count() as f32
    };
    let gap = matrix.usual_gap();
    // As in `Row 1: 1 1 2 2`.
    let is_named = last > 0
        && rows[1..].iter().all(|row| row.prefix.is_some() && row.prefix == rows[last].prefix);
    let is_cut_off = matrix.is_last && rows[last].count < matrix.width;
    let is_numeric = || !rows[0].text.contains(char::is_alphabetic);
    sum([
        (matrix.split != Split::Separators, 1.0),
        (matrix.split == Split::Characters && is_numeric(), 6.0),
        (matrix.is_folded, 4.0),
        (matrix.blank.is_some(), 2.0),
        // Three entries may count by chance.
        (matrix.index_columns > 0, 5.0 - 2.0 * last as f32),
        (matrix.are_indices_apart, -14.0),
        (matrix.blank.is_none(), 3.0 * how_many(rows, &|row| row.count != matrix.width)),
        (matrix.blank.is_none() && is_cut_off, -2.0),
        (matrix.is_crowded_above, 6.0),
        (matrix.is_crowded_below, 14.0),
        // Text between all rows, or a wider gap between some.
        (gap == TEXT_GAP, 4.0),
        (true, 4.0 * how_many(&rows[1..], &|row| row.gap > gap)),
        (true, 4.0 * how_many(&rows[1..], &|row| row.gap > gap && row.gap == TEXT_GAP)),
        // Text beside any row but before the first and after the last.
        (is_named, 2.0),
        (!is_named, 8.0 * how_many(&rows[1..], &|row| row.prefix.is_some())),
        (true, 12.0 * how_many(&rows[..last], &|row| row.has_suffix)),
    ])
}
