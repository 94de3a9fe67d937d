//! What the asked problem and the board before make likelier.

use super::layout::is_table;
use super::{MARGIN, cost};
use crate::read::ReadOptions;
use crate::read::reading::{Block, Reading};
use crate::read::text::offset;

/// The bits of a reading with its prior: a board is likelier if it is about the size that was asked
/// for, or printed like the one `before` it. Only a block with clear ends gains by that, so it
/// never pays for trimming one.
pub(in crate::read) fn with_prior(
    text: &str,
    reading: &Reading,
    bits: f32,
    before: Option<&Reading>,
    options: &ReadOptions,
) -> f32 {
    let before = before.and_then(Reading::block);
    let Some(block) =
        reading.block().filter(|block| !block.is_crowded.contains(&true) && !is_table(block))
    else {
        return bits;
    };
    // Any line of four numbers folds into a board, so a fold is no model for plain rows.
    let before = before.filter(|before| block.is_folded || !before.is_folded);
    let name =
        |block: &Block| block.rows[usize::from(!block.is_folded && block.rows.len() > 1)].lead;
    let is_alike = before.is_none_or(|before| {
        (before.split, before.is_folded) == (block.split, block.is_folded)
            && (name(block).is_none() || name(before).is_some())
    });
    let (height, width) = (block.rows.len(), block.width);
    let sides = [options.asked.map(|asked| asked.side()), before.map(|before| before.width)];
    let is_near = |reach: usize| {
        let is_near = |side: usize| width.abs_diff(side).max(height.abs_diff(side)) <= reach;
        is_alike && sides.into_iter().flatten().any(is_near)
    };
    let prior = cost([(true, 5.0 + 3.0 * (width as f32).log2()), (before.is_some(), 4.0)]);
    // What is cut off gains only enough to be a board, or two halves would beat a whole.
    let lifted = |prior: f32| bits.max((bits + prior).min(MARGIN + 1.0));
    let is_cut_off = is_alike && block.is_last && height < width && sides.contains(&Some(width));
    if is_near(0) {
        bits + prior
    } else if before.is_some_and(|before| is_part_of(text, block, before, is_alike)) {
        lifted(f32::MAX)
    } else if is_cut_off || is_near(1) && height.min(width) > 1 {
        lifted(prior)
    } else {
        bits
    }
}

/// Whether the block is some of an earlier board again, as when the output was cut off.
fn is_part_of<'a>(text: &str, block: &Block<'a>, before: &Block<'a>, is_alike: bool) -> bool {
    const COMPARED: usize = 256;
    let onwards = |block: &Block| {
        let start = offset(text, block.rows[0].text);
        &text[text[..start].rfind('\n').map_or(0, |end| end + 1)..]
    };
    let tokens = |block: &Block<'a>| {
        Vec::from_iter(block.rows.iter().flat_map(|row| block.tokens(row)).take(COMPARED))
    };
    let (own, mut earlier) = (tokens(block), tokens(before).into_iter());
    // One number on a line of its own is more likely a count.
    let rest = if own.len() > 1 { onwards(block).trim_end() } else { onwards(block) };
    let is_again = block.is_last
        && onwards(before).starts_with(rest)
        && (own.len() > 1 || !rest.ends_with('\n'));
    let has_lines = own.len() > 1
        && own.len().is_multiple_of(before.width)
        && [1, before.width].contains(&block.width);
    is_again
        || is_alike && has_lines && own.iter().all(|&token| earlier.any(|other| other == token))
}
