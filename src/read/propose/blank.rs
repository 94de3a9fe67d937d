//! A hole that is printed as a blank, which leaves its row a token short.

use super::split::is_separator;
use crate::board::Cell;
use crate::read::reading::{Block, Row};
use crate::read::text::offset;

/// The place in a block's one short row where the tiles fit best, if the text has room there.
pub(super) fn find<'a>(text: &str, block: &Block<'a>) -> Option<Cell> {
    let (rows, width) = (&block.rows, block.width);
    let mut uneven = (0..rows.len()).filter(|&row| rows[row].count != width);
    let short =
        uneven.next().filter(|&row| rows[row].count + 1 == width && uneven.next().is_none())?;
    let beside = [short.wrapping_sub(1), short + 1].map(|row| rows.get(row));

    // With the blank at column 0 every token moves right, and each step on moves one back.
    let own: Vec<&str> = block.tokens(&rows[short]).collect();
    let mut fits = vec![0_isize; width];
    for other in beside.into_iter().flatten() {
        let (other, mut fit): (Vec<&str>, _) = (block.tokens(other).collect(), 0);
        for (col, token) in own.iter().enumerate() {
            fit += isize::from(other[col] == *token) - isize::from(other[col + 1] == *token);
            fits[col + 1] += fit;
        }
    }
    let best = *fits.iter().max()?;

    let others = rows.iter().enumerate().filter(|&(row, _)| row != short).take(64);
    let widest =
        |a: Vec<_>, b: Vec<_>| a.into_iter().zip(b).map(|(a, b)| std::cmp::max(a, b)).collect();
    let usual = others.map(|(_, row)| gaps(text, block, row)).reduce(widest)?;
    let own = gaps(text, block, &rows[short]);
    // White space at the end of a line can't be relied on, but a frame can, and a text that just
    // stops is cut off.
    let frame = |row: &Row| {
        row.text
            .chars()
            .rev()
            .take_while(|&c| is_separator(c))
            .filter(|c| !c.is_whitespace())
            .count()
    };
    let has_end = offset(text, rows[short].text) + rows[short].text.trim_end().len() < text.len()
        && beside
            .into_iter()
            .flatten()
            .all(|other| frame(other) == 0 || frame(other) < frame(&rows[short]));
    let has_room = |&col: &usize| own.get(col).map_or(has_end, |gap| *gap > usual[col]);
    let room = |&col: &usize| own.get(col).map_or(0, |gap| gap.1.saturating_sub(usual[col].1));
    let col =
        (0..width).filter(|&col| fits[col] == best).filter(has_room).rev().max_by_key(room)?;
    Some(Cell::new(short, col))
}

/// The separators before each token of a row: how many are not spaces, and how many in all.
fn gaps<'a>(text: &str, block: &Block<'a>, row: &Row<'a>) -> Vec<(usize, usize)> {
    let gap = |token: &str| {
        let before = text[..offset(text, token)].char_indices().rev();
        // What opens the row is no part of a gap, but a cell's own bracket is.
        let opens = |at, c| c == '\n' || at < offset(text, row.text) && matches!(c, '[' | ':');
        let gap = before.take_while(|&(at, c)| is_separator(c) && !opens(at, c)).map(|(_, c)| c);
        (gap.clone().filter(|&c| c != ' ').count(), gap.count())
    };
    block.tokens(row).map(gap).collect()
}
