//! The runs of rows that may be a board: where one can start and end.

use std::collections::BTreeSet;
use std::ops::Range;

use super::split::Split;
use super::{blank, indices};
use crate::board::number;
use crate::limits;
use crate::read::ReadOptions;
use crate::read::reading::{Block, Row, TRACE_WIDTH, is_junk};
use crate::read::text::offset;

/// The blocks of rows, from the last to the first.
pub(super) fn blocks<'r, 'a>(
    text: &'a str,
    rows: &'r [Row<'a>],
    split: Split,
    options: &'r ReadOptions,
) -> impl Iterator<Item = Block<'a>> {
    let runs = Runs::new(rows, options);
    (1..=rows.len()).rev().flat_map(move |end| {
        let mut blocks = Vec::new();
        // In `the hole is at (1, 0)`, the numbers are no first row.
        let is_place = |row: &Row| {
            row.count == 2 && row.lead.is_some() && text[..offset(text, row.text)].ends_with('(')
        };
        for start in runs.starts(end).into_iter().filter(|&start| !is_place(&rows[start])) {
            let whole = Block::new(rows[start..end].to_vec(), split, width(&rows[start..end]));
            let dropped = indices::dropped(&whole);
            let whole = dropped.as_ref().is_none_or(|dropped| !dropped.has_margin).then_some(whole);
            for mut block in dropped.into_iter().chain(whole) {
                block.blank = blank::find(text, &block);
                blocks.extend(runs.framed(block, start..end));
            }
        }
        blocks
    })
}

/// The number of cells that each row should have: the side of a square, or else the commonest.
pub(super) fn width(rows: &[Row]) -> usize {
    let mut counts: Vec<usize> = rows.iter().map(|row| row.count).collect();
    counts.sort_unstable();
    let is_near = |count: &usize| 2 * count <= 3 * rows.len();
    if rows.len().is_power_of_two() && counts.contains(&rows.len()) && counts.iter().all(is_near) {
        return rows.len();
    }
    counts.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// The rows, cut wherever the count changes or a gap widens.
struct Runs<'r, 'a> {
    rows: &'r [Row<'a>],
    options: &'r ReadOptions,
    /// The first row of each run, and then the number of rows.
    bounds: Vec<usize>,
    /// Where a board may start or end: also a board's height from a bound.
    is_cut: Vec<bool>,
}

impl<'r, 'a> Runs<'r, 'a> {
    fn new(rows: &'r [Row<'a>], options: &'r ReadOptions) -> Self {
        let is_bound = |&index: &usize| {
            let (Some(above), Some(row)) = (rows.get(index.wrapping_sub(1)), rows.get(index))
            else {
                return true;
            };
            let beside = rows.get(index + 1).map_or(above.gap, |below| below.gap.min(above.gap));
            above.count != row.count
                || row.gap > beside
                || row.lead.is_some() && row.lead != above.lead
                || row.count > 1 && row.punctuation() != above.punctuation()
        };
        let bounds: Vec<usize> = (0..=rows.len()).filter(is_bound).collect();
        let mut is_cut = vec![false; rows.len() + 1];
        for (&start, &end) in bounds.iter().zip(&bounds[1..]) {
            // A row has a cell less for a blank hole, or more for its index.
            let count = rows[start].count.max(2);
            for side in [count, count.next_power_of_two(), 1 << count.ilog2()] {
                for boards in 0..=stacked(end - start, side).max(1) {
                    let cuts = [Some(start + boards * side), end.checked_sub(boards * side)];
                    cuts.into_iter()
                        .flatten()
                        .filter(|&cut| cut <= rows.len())
                        .for_each(|cut| is_cut[cut] = true);
                }
            }
        }
        Self { rows, options, bounds, is_cut }
    }

    /// The run that a row is in.
    fn around(&self, row: usize) -> Range<usize> {
        let next = self.bounds.partition_point(|&bound| bound <= row);
        self.bounds[next - 1]..self.bounds[next]
    }

    /// Where a board that ends before this row may start.
    fn starts(&self, end: usize) -> BTreeSet<usize> {
        let (rows, mut starts) = (self.rows, BTreeSet::new());
        if self.options.lines.is_some() {
            starts.extend((end == rows.len() && end <= 2 * limits::SIDE).then_some(0));
        } else if self.is_cut[end] {
            let last_two = end.saturating_sub(2)..end;
            let width = last_two.clone().map(|row| rows[row].count).max().unwrap_or(0);
            let near_square =
                end.saturating_sub(width + 3)..(end + 3).saturating_sub(width).min(end);
            starts.extend(near_square.filter(|&start| self.is_cut[start]));
            starts.extend(last_two.map(|row| self.around(row).start));
            let is_wider = |&row: &usize| row == 0 || rows[row].gap > rows[end - 1].gap;
            starts.extend((0..end).rev().take(width + 3).find(is_wider));
            let most = if width == 1 {
                2
            } else if self.options.allows_any_shape() {
                limits::SIDE
            } else {
                4 * width + 4
            };
            starts.retain(|start| end - start <= most);
        }
        starts
    }

    /// The block with what stands around it, unless that is plainly more of the same board.
    fn framed(&self, mut block: Block<'a>, range: Range<usize>) -> Option<Block<'a>> {
        block.is_last = range.end == self.rows.len();
        let (height, first) = (range.len(), &self.rows[range.start]);
        let is_regular = |row: &&Row| 2 * row.count.abs_diff(block.width) < block.width + 2;
        if self.options.lines.is_some() {
            return Some(block);
        } else if 2 * block.rows.iter().filter(is_regular).count() < height {
            return None;
        }
        let gap = block.rows[1..].iter().map(|row| row.gap).min().unwrap_or(0);
        let last = self.rows[range.end - 1];
        let name = last.lead.filter(|_| height > 1);
        let sides = [(range.start.checked_sub(1), range.start), (Some(range.end), range.end)];
        for (side, (index, lower)) in sides.into_iter().enumerate() {
            let Some(index) = index.filter(|&index| index < self.rows.len()) else { continue };
            let (row, run, is_above) = (&self.rows[index], self.around(index), side == 0);
            if indices::is_heading(&block, row, is_above) {
                block.has_margin |= is_above && block.indices > 0;
                continue;
            }
            // A prompt may be glued to a board's first row, and swallow its index.
            let has_prompt = is_above && row.lead.is_some() && row.lead != name;
            let is_alike = row.count == block.width + block.indices
                && (row.punctuation() == last.punctuation() || height == 1)
                || has_prompt && block.indices > 0 && row.count == block.width && run.len() == 1;
            let is_parted = self.rows[lower].gap > gap
                || if is_above { first.lead != name || row.has_trail } else { row.lead != name };
            let rest = if is_above { range.start - run.start } else { run.end - range.end };
            let are_boards = height == block.width
                && height.is_power_of_two()
                && stacked(rest, height) * height == rest
                && !(is_above && self.is_echo(&block, run.start));
            if !is_alike || is_parted || are_boards || is_above && self.is_echo(&block, index) {
                continue;
            } else if self.belongs(&block, row, range.clone()) {
                return None;
            }
            block.is_crowded[side] = !has_prompt;
        }
        // A surplus first row that is unlike a board's is no likelier inside than outside.
        let is_foreign = || {
            !self.belongs(&block, first, range.start + 1..range.end)
                && !self.belongs(&block, &last, range.start..range.end - 1)
        };
        block.is_crowded[0] |=
            height > block.width && !self.options.allows_any_shape() && is_foreign();
        Some(block)
    }

    /// Whether a row as wide as the block is what a loop prints when it runs too far: unused
    /// cells, junk from beyond the array, or a row again.
    fn belongs(&self, block: &Block<'a>, row: &Row<'a>, others: Range<usize>) -> bool {
        let numbers = || block.tokens(row).map(number);

        let is_repeated = |other: &Row<'a>| block.tokens(other).eq(block.tokens(row));
        let is_word = block.split == Split::Characters && super::is_word(row.text);
        block.indices > 0
            || block.width > TRACE_WIDTH && !is_word
            || numbers().all(|value| value.is_none_or(|value| value <= 0)) && !is_word
            || numbers().flatten().any(is_junk)
            || self.rows[others].iter().any(is_repeated)
    }

    /// Whether a row is the hole's place, as the program was given it.
    fn is_echo(&self, block: &Block<'a>, index: usize) -> bool {
        let row = &self.rows[index];
        let is_likely = row.lead.is_some() || index > 0 && self.rows[index - 1].count == 1;
        let numbers: Vec<_> = block.tokens(row).take(4).map(number).collect();
        row.count == 2
            && (row.lead.is_some() || row.punctuation() == 0)
            && self.options.asked.map_or(is_likely, |asked| super::list::echoes(asked, &numbers))
    }
}

/// How many square boards so many rows hold, if not more than a program might print as it goes.
fn stacked(rows: usize, side: usize) -> usize {
    Some(rows / side).filter(|&boards| boards <= side.saturating_mul(2 * side)).unwrap_or(0)
}
