//! What a block's size says for it, and its edits against it.

use super::cost;
use crate::board::number;
use crate::read::ReadOptions;
use crate::read::propose::{Split, counts};
use crate::read::reading::{Block, Row, TEXT_GAP, TRACE_WIDTH};

/// Any four numbers may happen to form a square, but 64 hardly do.
pub(super) fn shape(block: &Block, options: &ReadOptions) -> f32 {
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
pub(super) fn is_table(block: &Block) -> bool {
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
pub(super) fn edits(block: &Block) -> f32 {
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
