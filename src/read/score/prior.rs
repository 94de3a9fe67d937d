//! What the asked problem and the board before make likelier.

use crate::read::ReadOptions;
use crate::read::bits::{Score, TIE_BITS, sum};
use crate::read::reading::{Matrix, Reading};
use crate::read::text::{line_start, offset};

/// The bits of a reading with its prior: a board is likelier if it is about the size that was asked
/// for, or printed like the one `before` it. Only a matrix with clear ends gains by that, so it
/// never pays for trimming one.
pub(in crate::read) fn with_prior(
    text: &str,
    reading: &Reading,
    &Score { bits, is_table, .. }: &Score,
    before: Option<&Reading>,
    options: &ReadOptions,
) -> f32 {
    let Some(matrix) = reading.matrix().filter(|it| !it.is_crowded() && !is_table) else {
        return bits;
    };
    // Any line of four numbers folds into a board, so a fold is no model for plain rows.
    let before = before.and_then(Reading::matrix).filter(|it| matrix.is_folded || !it.is_folded);
    let is_alike = before.is_none_or(|before| is_printed_like(matrix, before));
    let (height, width) = (matrix.rows.len(), matrix.width);
    let sides = [options.asked.map(|asked| asked.side()), before.map(|before| before.width)];
    let misfit = |side: usize| width.abs_diff(side).max(height.abs_diff(side));
    let misfit = sides.into_iter().flatten().map(misfit).min().filter(|_| is_alike);
    let is_cut_off = is_alike && matrix.is_last && height < width && sides.contains(&Some(width));
    let is_part =
        |before| is_cut_copy(text, matrix, before) || is_alike && has_rows_of(matrix, before);

    let prior = 5.0 + 3.0 * (width as f32).log2() + sum([(before.is_some(), 4.0)]);
    // What is not whole gains only enough to be a board, or two halves would beat a whole.
    let just_a_board = TIE_BITS + 1.0;
    if misfit == Some(0) {
        bits + prior
    } else if before.is_some_and(is_part) {
        bits.max(just_a_board)
    } else if is_cut_off || misfit == Some(1) && height.min(width) > 1 {
        bits.max((bits + prior).min(just_a_board))
    } else {
        bits
    }
}

fn is_printed_like(matrix: &Matrix, before: &Matrix) -> bool {
    // The first row's prefix may be a prompt, but the second's is a name, as in `Row 1:`.
    let has_names = |matrix: &Matrix| {
        matrix.rows[usize::from(!matrix.is_folded && matrix.rows.len() > 1)].prefix.is_some()
    };
    (before.split, before.is_folded) == (matrix.split, matrix.is_folded)
        && (!has_names(matrix) || has_names(before))
}

/// Whether the text ends with the start of the board before.
fn is_cut_copy(text: &str, matrix: &Matrix, before: &Matrix) -> bool {
    let onwards = |matrix: &Matrix| &text[line_start(text, offset(text, matrix.rows[0].text))..];
    if !matrix.is_last {
        return false;
    }
    let rest = onwards(matrix);
    match matrix.rows[..] {
        // One number on a whole line of its own is more likely a count.
        [row] if row.count == 1 => !rest.ends_with('\n') && onwards(before).starts_with(rest),
        _ => onwards(before).starts_with(rest.trim_end()),
    }
}

/// Whether its cells are whole rows' worth of those of the board before, in their order.
fn has_rows_of<'a>(matrix: &Matrix<'a>, before: &Matrix<'a>) -> bool {
    const COMPARED: usize = 256;
    let tokens = |matrix: &Matrix<'a>| {
        Vec::from_iter(matrix.rows.iter().flat_map(|row| matrix.tokens(row)).take(COMPARED))
    };
    let (own, mut earlier) = (tokens(matrix), tokens(before).into_iter());
    own.len() > 1
        && own.len().is_multiple_of(before.width)
        && [1, before.width].contains(&matrix.width)
        && own.iter().all(|&token| earlier.any(|other| other == token))
}
