//! The one cost model. A score is in bits: how much likelier a text is if this reading is a board
//! than if it is other text. Each weight is a rough estimate, tried by the printings in the tests.

pub(super) mod marks;
mod tiles;

use super::ReadOptions;
use super::propose::{Split, counts};
use super::reading::{Block, List, Reading, Row, TEXT_GAP, TRACE_WIDTH};
use super::text::offset;
use crate::board::{Cell, Label, number};

/// A program is meant to print a board, so "no board at all" starts this far behind.
pub(super) const NO_BOARD: f32 = -16.0;
/// Readings closer than this are about as likely.
pub(super) const MARGIN: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub bits: f32,
    /// Whether it looks like a correct answer.
    pub passes: bool,
    /// Whether it has more than a hole and a filler.
    pub has_tiles: bool,
}

pub(super) fn of(reading: &Reading, options: &ReadOptions) -> Score {
    match reading {
        Reading::Block(block) => {
            let mut score = tiles::of(block, options);
            score.bits += shape(block, options) - edits(block);
            score
        }
        Reading::List(list) => of_list(list, options),
    }
}

/// Any four numbers may happen to form a square, but 64 hardly do.
fn shape(block: &Block, options: &ReadOptions) -> f32 {
    let (height, width) = (block.rows.len(), block.width);
    let n = (height.min(width) as f32).log2();
    let size = (5.0 * n - 12.0).max(8.0 * n - 18.0);
    if options.allows_any_shape() && height > 1 {
        return size;
    }
    let surplus = height.saturating_sub(width + 1) * (width + 2);
    let is_other_size = options.asked.is_some_and(|asked| asked.side().abs_diff(width) > 1);
    size - cost([
        (height != width || !width.is_power_of_two() || width == 1, 5.0),
        (is_other_size, 3.0),
        (true, surplus.min(18) as f32),
        (is_table(block), 12.0),
    ])
}

/// A table's first column counts or doubles, as n and the side do. A trace has a column of sizes,
/// and no hole.
fn is_table(block: &Block) -> bool {
    let column = |col: usize| block.rows.iter().filter_map(move |row| block.tokens(row).nth(col));
    let doubles = |(a, b)| number(a).is_some_and(|a| a > 0 && number(b) == a.checked_mul(2));
    let is_size =
        |token: &str| token.parse().is_ok_and(|size: u32| size > 1 && size.is_power_of_two());
    let is_trace = || {
        let mut tokens = block.rows.iter().flat_map(|row| block.tokens(row));
        (2..block.width).any(|col| column(col).all(is_size))
            && tokens.all(|token| token.parse::<u8>().is_ok())
            && block.rows.windows(2).all(|pair| pair[0].text != pair[1].text)
    };
    block.rows.len() > 2
        && (counts(column(0))
            || column(0).zip(column(0).skip(1)).all(doubles)
            || block.width <= TRACE_WIDTH && is_trace())
}

/// What it takes to make the block's text a grid.
fn edits(block: &Block) -> f32 {
    let (rows, last) = (&block.rows[..], block.rows.len() - 1);
    let how_many = |rows: &[Row], test: &dyn Fn(&Row) -> bool| {
        rows.iter().filter(|row| test(row)).count() as f32
    };
    let gap = rows[1..].iter().map(|row| row.gap).min().unwrap_or(0);
    let is_named =
        last > 0 && rows[1..].iter().all(|row| row.lead.is_some() && row.lead == rows[last].lead);
    let is_cut_off = block.is_last && rows[last].count < block.width;
    let is_numeric = || !rows[0].text.contains(char::is_alphabetic);
    cost([
        (block.split != Split::Separators, 1.0),
        (block.split == Split::Characters && is_numeric(), 6.0),
        (block.is_folded, 4.0),
        (block.blank.is_some(), 2.0),
        // Three entries may count by chance.
        (block.indices > 0, 5.0 - 2.0 * last as f32),
        (block.has_margin, -14.0),
        (block.blank.is_none(), 3.0 * how_many(rows, &|row| row.count != block.width)),
        (block.blank.is_none() && is_cut_off, -2.0),
        (block.is_crowded[0], 6.0),
        (block.is_crowded[1], 14.0),
        (gap == TEXT_GAP, 4.0),
        (true, 4.0 * how_many(&rows[1..], &|row| row.gap > gap)),
        (true, 4.0 * how_many(&rows[1..], &|row| row.gap > gap && row.gap == TEXT_GAP)),
        (is_named, 2.0),
        (!is_named, 8.0 * how_many(&rows[1..], &|row| row.lead.is_some())),
        (true, 12.0 * how_many(&rows[..last], &|row| row.has_trail)),
    ])
}

/// The bits of a reading with its prior: a board is likelier if it is about the size that was asked
/// for, or printed like the one `before` it. Only a block with clear ends gains by that, so it
/// never pays for trimming one.
pub(super) fn with_prior(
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

fn of_list(list: &List, options: &ReadOptions) -> Score {
    let grid = list.grid();
    let is_near = |a: &Cell, b: &Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
    let (mut bits, mut sound) = (-6.0, 0);
    for (entry, number) in list.entries.iter().zip(0..) {
        let [a, b, c] = &entry.cells;
        let is_l = is_near(a, b) && is_near(b, c) && is_near(a, c);
        let labels = entry.cells.map(|cell| grid.get(cell));
        let is_l = is_l && !(list.has_codes && labels[0].is_none());
        let is_sound = is_l && labels == [Some(Label(number)); 3];
        // Any three small numbers are an elbow and a code, but few six are an L.
        bits += if list.has_codes { 2.0 } else { 5.0 };
        bits -= cost([(!is_l, 9.0), (labels.contains(&None), 4.0), (!is_sound, 1.5)]);
        sound += usize::from(is_sound);
    }
    let has_count = 3 * list.entries.len() + 1 == grid.labels.len();
    let is_complete = sound == list.entries.len() && (has_count || options.allows_any_shape());
    let is_asked = options.asked.is_some_and(|asked| grid.fits(&asked));
    // One tile's count proves nothing: `1 1`, `1 2`, `2 2` are as well two Ls on a 3×2 board.
    let is_telling =
        2 * sound > list.entries.len() && (sound > 1 || is_asked) && !options.allows_any_shape();
    bits += cost([(is_complete, 3.0), (has_count && is_telling, 5.0), (is_asked, 3.0)]);
    Score { bits, passes: is_complete && (is_asked || options.asked.is_none()), has_tiles: true }
}

/// The sum of the weights that apply.
fn cost<const N: usize>(terms: [(bool, f32); N]) -> f32 {
    terms.into_iter().filter(|&(applies, _)| applies).map(|(_, bits)| bits).sum()
}
