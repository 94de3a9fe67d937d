//! Dropping the headings, echoed input and traces that stand right against a board.

use super::likeness::Likeness;
use super::rows::{Row, width};
use super::tokens::is_word;

pub(super) fn without_strays<'r, 'a>(mut rows: &'r [Row<'a>]) -> &'r [Row<'a>] {
    let width = width(rows);
    while rows.len() > 2 {
        let (last, too_many) = (rows.len() - 1, rows.len() > width);
        let ends = [(0, 1), (last, last - 1)];
        let is_border =
            rows[0].text == rows[last].text && !rows[0].text.contains(char::is_alphanumeric);
        rows = match ends
            .map(|(end, beside)| strangeness(&rows[end], &rows[beside], width, too_many))
        {
            _ if is_border && rows.len() == width + 2 => &rows[1..last],
            [0, 0] => break,
            [top, bottom] if top >= bottom => &rows[1..],
            _ => &rows[..last],
        };
    }
    if rows.len() <= width || width <= 2 && rows.len() > 4 {
        return rows;
    }

    // A tiling at either end is the board. But beside unused or repeated rows, it is a board of
    // the wrong size.
    let (top, below) = rows.split_at(width);
    let (above, bottom) = rows.split_at(rows.len() - width);
    let (square, rest) = if Likeness::of(top).score() > Likeness::of(bottom).score() {
        (top, below)
    } else {
        (bottom, above)
    };
    let is_unused = |row: &Row| row.tokens().zip(row.tokens().skip(2)).all(|(a, b)| a == b);
    let is_repeated = |row: &Row| square.iter().any(|own| own.text == row.text);
    let is_oversized =
        2 * rest.len() < width && rest.iter().any(|row| is_unused(row) || is_repeated(row));
    if Likeness::of(square).is_strong() && !is_oversized { square } else { rows }
}

/// How little a row at one end belongs to a board. Zero keeps it.
fn strangeness(row: &Row, beside: &Row, width: usize, too_many: bool) -> u8 {
    let is_far_off = 2 * row.count <= width || row.count >= 2 * width;
    let is_apart = !row.touches(beside);
    let is_stray = match (row.count == width, too_many) {
        (true, _) => too_many && width > 2 && is_foreign(row),
        (false, true) => is_foreign(row) || is_apart,
        (false, false) => is_far_off && is_apart,
    };
    if is_stray { 1 + 2 * u8::from(is_apart) + u8::from(is_far_off) } else { 0 }
}

/// Whether a row is more like a heading than like cells.
pub(super) fn is_foreign(row: &Row) -> bool {
    !row.has_repeat() || row.tokens().next().is_some_and(is_word)
}
