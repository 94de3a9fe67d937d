//! Row and column indices. Only entries that count are indices.

use super::runs::width;
use crate::board::number;
use crate::read::reading::{Block, Row};
use crate::read::text::offset;

/// The block without the indices at its left, and the same ones at its right, if it has any.
pub(super) fn dropped<'a>(block: &Block<'a>) -> Option<Block<'a>> {
    // A prompt that is glued to the first row has swallowed its index.
    let (first, second) = (block.rows[0], block.rows.get(1)?);
    let bare = usize::from(
        first.lead.is_some() && second.lead.is_none() && second.count == first.count + 1,
    );
    let indexed = &block.rows[bare..];
    let firsts = indexed.iter().filter_map(|row| block.tokens(row).next());
    if indexed.iter().any(|row| row.count < 2)
        || !counts(["0"].into_iter().take(bare).chain(firsts.clone())) && !counts(firsts)
    {
        return None;
    }
    let is_mirrored =
        |row: &Row<'a>| row.count > 3 && block.tokens(row).next() == block.tokens(row).last();
    let indices = 1 + usize::from(indexed.iter().all(is_mirrored));
    let inner = |row: &Row<'a>| {
        let text = block.split.span(row.text, 1..row.count + 1 - indices)?;
        Some(Row { text, count: row.count - indices, ..*row })
    };
    let rows: Vec<Row> = block.rows[..bare]
        .iter()
        .copied()
        .map(Some)
        .chain(indexed.iter().map(inner))
        .collect::<Option<_>>()?;
    // In `0: 1 1` a colon sets the index apart, but in `| 0 | 1 | 1 |` nothing does.
    let (row, inner) = (indexed[0].text, rows[bare].text);
    let is_set_apart = |mark| row[..offset(row, inner)].contains(mark) && !inner.contains(mark);
    let (width, has_margin) =
        (width(&rows), rows[bare].count > 1 && [':', '|', '│', '║'].into_iter().any(is_set_apart));
    Some(Block { indices, has_margin, ..Block::new(rows, block.split, width) })
        .filter(|_| width > 1)
}

/// Whether a row counts the block's columns, perhaps after a name for the corner.
pub(super) fn is_heading<'a>(block: &Block<'a>, row: &Row<'a>, is_above: bool) -> bool {
    let corner = row.count.wrapping_sub(block.width);
    // Below a bare 2×2 board, `0 1` is as likely to be junk.
    (is_above || block.width + block.indices > 2)
        && corner <= block.indices
        && (corner == 0 || block.tokens(row).next().and_then(number).is_none())
        && counts(block.tokens(row).skip(corner.min(1)).take(block.width))
}

/// Whether two or more tokens count up from 0, 1 or A, or down to it: `0 1 2`, `r3 r2 r1`, `a b`.
pub(in crate::read) fn counts<'a>(tokens: impl Iterator<Item = &'a str>) -> bool {
    let place = |token: &str| {
        let digits =
            token.trim_matches(|character: char| !character.is_ascii_digit() && character != '-');
        let letter = || Some(i64::from(token.parse::<char>().ok()?.to_digit(36)?) - 10);
        digits.parse::<i64>().ok().or_else(letter)
    };
    let mut places = tokens.map(place);
    let (Some(Some(first)), Some(Some(mut last))) = (places.next(), places.next()) else {
        return false;
    };
    let step = last.saturating_sub(first);
    matches!(step, 1 | -1)
        && places.all(|place| {
            place == last.checked_add(step) && place.inspect(|&place| last = place).is_some()
        })
        && matches!(first.min(last), 0 | 1)
}
