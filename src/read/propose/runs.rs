//! Where a board can start and end among the rows. A *run* is rows that look alike.

use std::ops::Range;

use crate::limits;
use crate::read::ReadOptions;
use crate::read::reading::Row;

pub(super) struct Runs<'r, 'a> {
    pub rows: &'r [Row<'a>],
    pub options: &'r ReadOptions,
    /// The first row of each run, and then the number of rows.
    bounds: Vec<usize>,
    /// Whether a board may start or end before each row.
    is_cut: Vec<bool>,
}

impl<'r, 'a> Runs<'r, 'a> {
    pub fn new(rows: &'r [Row<'a>], options: &'r ReadOptions) -> Self {
        let bounds = Vec::from_iter((0..=rows.len()).filter(|&row| is_bound(rows, row)));
        // Nothing may part a board from a trace or from the next board, so there are also cuts at
        // each board's height from a bound.
        let mut is_cut = vec![false; rows.len() + 1];
        for (&start, &end) in bounds.iter().zip(&bounds[1..]) {
            // A row has a cell less for a blank hole, or more for its index.
            let count = rows[start].count.max(2);
            for side in [count, count.next_power_of_two(), 1 << count.ilog2()] {
                for height in (0..=stacked(end - start, side).max(1)).map(|boards| boards * side) {
                    for cut in [start + height, end.wrapping_sub(height)] {
                        is_cut.get_mut(cut).into_iter().for_each(|is_cut| *is_cut = true);
                    }
                }
            }
        }
        Self { rows, options, bounds, is_cut }
    }

    /// The run that a row is in.
    pub fn around(&self, row: usize) -> Range<usize> {
        let next = self.bounds.partition_point(|&bound| bound <= row);
        self.bounds[next - 1]..self.bounds[next]
    }

    /// Where a board that ends before this row may start.
    pub fn starts(&self, end: usize) -> Vec<usize> {
        let rows = self.rows;
        if self.options.lines.is_some() {
            return Vec::from_iter((end == rows.len() && end <= 2 * limits::SIDE).then_some(0));
        } else if !self.is_cut[end] {
            return Vec::new();
        }
        // The last row may be cut off, so the one before it counts as much.
        let last_two = [end.saturating_sub(2), end - 1];
        let width = rows[last_two[0]].count.max(rows[end - 1].count);
        let about_square = end.saturating_sub(width + 3)..(end + 3).saturating_sub(width).min(end);
        let follows_wider_gap = |&row: &usize| row == 0 || rows[row].gap > rows[end - 1].gap;

        let mut starts = Vec::from_iter(about_square.filter(|&start| self.is_cut[start]));
        starts.extend(last_two.map(|row| self.around(row).start));
        starts.extend((0..end).rev().take(width + 3).find(follows_wider_gap));
        let tallest = match width {
            1 => 2,
            _ if self.options.allows_any_shape() => limits::SIDE,
            _ => 4 * width + 4,
        };
        starts.retain(|start| end - start <= tallest);
        starts.sort_unstable();
        starts.dedup();
        starts
    }
}

/// Whether a row starts a run: it differs from the one above, or has a wider gap to it than usual.
fn is_bound(rows: &[Row], index: usize) -> bool {
    let (Some(above), Some(row)) = (rows.get(index.wrapping_sub(1)), rows.get(index)) else {
        return true;
    };
    let usual_gap = rows.get(index + 1).map_or(above.gap, |below| below.gap.min(above.gap));
    above.count != row.count
        || row.gap > usual_gap
        || row.prefix.is_some() && row.prefix != above.prefix
        || row.count > 1 && row.punctuation() != above.punctuation()
}

/// How many square boards so many rows hold, if not more than a program might print as it goes.
pub(super) fn stacked(rows: usize, side: usize) -> usize {
    Some(rows / side).filter(|&boards| boards <= side.saturating_mul(2 * side)).unwrap_or(0)
}
