//! A hole that is printed as a blank, which leaves its row a token short.

use crate::board::Cell;
use crate::limits;
use crate::read::reading::{Matrix, Row};
use crate::read::split::is_separator;
use crate::read::text::offset;

/// The separators before a token: how many are not spaces, and how many there are in all.
type Spacing = (usize, usize);

/// The place in a matrix's one short row where the tiles fit best, if the text has room there.
pub(super) fn find(text: &str, matrix: &Matrix) -> Option<Cell> {
    const COMPARED: usize = 64;
    let (rows, width) = (&matrix.rows, matrix.width);
    let mut uneven = (0..rows.len()).filter(|&row| rows[row].count != width);
    let short = uneven.next().filter(|&row| {
        rows[row].count + 1 == width && width <= limits::SIDE && uneven.next().is_none()
    })?;
    let beside = Vec::from_iter(
        [short.wrapping_sub(1), short + 1].into_iter().filter_map(|row| rows.get(row)),
    );
    let fits = fits(matrix, &rows[short], &beside);
    let best = *fits.iter().max()?;

    let others = (0..rows.len()).filter(|&row| row != short).take(COMPARED);
    let widest = |a: Vec<_>, b: Vec<_>| a.into_iter().zip(b).map(|(a, b)| Ord::max(a, b)).collect();
    let usual = others.map(|row| spacings(text, matrix, &rows[row])).reduce(widest)?;
    let own = spacings(text, matrix, &rows[short]);
    let has_room = |&col: &usize| match own.get(col) {
        Some(&spacing) => spacing > usual[col],
        None => has_room_at_end(text, &rows[short], &beside),
    };
    let room = |&col: &usize| own.get(col).map_or(0, |own| own.1.saturating_sub(usual[col].1));
    let col =
        (0..width).filter(|&col| fits[col] == best).filter(has_room).rev().max_by_key(room)?;
    Some(Cell::new(short, col))
}

/// For each column, how many more tokens match the rows `beside` with the blank there than with
/// the blank at column 0. Each step to the right moves one token back.
fn fits<'a>(matrix: &Matrix<'a>, short: &Row<'a>, beside: &[&Row<'a>]) -> Vec<isize> {
    let mut fits = vec![0; matrix.width];
    for other in beside {
        let (other, mut fit) = (Vec::from_iter(matrix.tokens(other)), 0);
        for (col, token) in matrix.tokens(short).enumerate() {
            fit += isize::from(other[col] == token) - isize::from(other[col + 1] == token);
            fits[col + 1] += fit;
        }
    }
    fits
}

fn spacings<'a>(text: &str, matrix: &Matrix<'a>, row: &Row<'a>) -> Vec<Spacing> {
    // What opens the row doesn't count, but a cell's own bracket does, as in `[ 1][  ]`.
    let opens = |at, c| c == '\n' || at < offset(text, row.text) && matches!(c, '[' | ':');
    let spacing = |token: &str| {
        let before = text[..offset(text, token)].char_indices().rev();
        let separators = before.take_while(|&(at, c)| is_separator(c) && !opens(at, c));
        (separators.clone().filter(|&(_, c)| c != ' ').count(), separators.count())
    };
    matrix.tokens(row).map(spacing).collect()
}

/// White space at the end of a line may be trimmed, so it proves nothing. But a frame must be
/// longer than the others', as in `1 |   |`, and a text that just stops is cut off.
fn has_room_at_end(text: &str, short: &Row, beside: &[&Row]) -> bool {
    let frame = |row: &Row| {
        let end = &row.text[row.text.trim_end_matches(is_separator).len()..];
        end.chars().filter(|c| !c.is_whitespace()).count()
    };
    !matches!(&text[offset(text, short.text) + short.text.trim_end().len()..], "" | " ")
        && beside.iter().all(|other| frame(other) == 0 || frame(other) < frame(short))
}
