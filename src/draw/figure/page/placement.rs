//! Where a board's rows and columns are, with gaps between the blocks that are drawn apart.

use std::ops::Range;

use crate::board::{Cell, Region};
use crate::draw::scene::Rect;

/// The space between the quadrants of one recursion level's blocks.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// A quadrant's side in cells.
    quadrant: usize,
    pub pixels: i32,
}

impl Gap {
    /// One for each of the first `levels` of a board with this `side`, of which `window` is drawn.
    pub fn all(side: usize, levels: usize, window: &Region, cell: i32) -> Vec<Self> {
        // Under a cell on small boards, so that a gap is not taken for a row.
        let shown = window.longer_side() as f32;
        let widest = (shown / 14.0).clamp(0.4, 1.5).max(shown / 40.0) * cell as f32;
        let gap = |level: usize| Self {
            quadrant: side >> level,
            pixels: ((widest * 0.55_f32.powi(level as i32 - 1)) as i32).max(2),
        };
        (1..=levels).map(gap).collect()
    }

    /// The pixels that gaps take up between the first and the last of these rows or columns.
    pub fn within(gaps: &[Self], indices: &Range<usize>) -> i32 {
        let multiples = |of: usize| (indices.end - 1) / of - indices.start / of;
        let count = |gap: &Self| multiples(gap.quadrant) - multiples(2 * gap.quadrant);
        gaps.iter().map(|gap| count(gap) as i32 * gap.pixels).sum()
    }
}

#[derive(Clone)]
pub(in crate::draw::figure) struct BoardLayout {
    pub window: Region,
    pub bounds: Rect,
    pub(super) gaps: Vec<Gap>,
}

impl BoardLayout {
    /// A cell's side. It is whole, but on a map of holes.
    pub fn cell(&self) -> f32 {
        let cols = &self.window.cols;
        (self.bounds.width() - Gap::within(&self.gaps, cols)) as f32 / cols.len() as f32
    }

    /// The board around the same middle, with only its first `levels` apart.
    pub fn with_levels_apart(&self, levels: usize) -> Self {
        let (open, closed) = self.gaps.split_at(levels);
        let [across, down] =
            [&self.window.cols, &self.window.rows].map(|it| Gap::within(closed, it));
        let Rect { left, top, right, bottom } = self.bounds;
        let bounds = Rect { left, top, right: right - across, bottom: bottom - down };
        let (window, bounds) = (self.window.clone(), bounds.moved(across / 2, down / 2));
        Self { window, bounds, gaps: open.into() }
    }

    /// What some cells of the window cover, with the gaps between them.
    pub fn area(&self, cells: &Region) -> Rect {
        let span = |part: &Range<usize>, whole: &Range<usize>, origin: i32| {
            let edge = |index: usize, cell_within: usize| {
                let gaps = Gap::within(&self.gaps, &(whole.start..cell_within + 1));
                origin + ((index - whole.start) as f32 * self.cell()).round() as i32 + gaps
            };
            (edge(part.start, part.start), edge(part.end, part.end - 1))
        };
        let (left, right) = span(&cells.cols, &self.window.cols, self.bounds.left);
        let (top, bottom) = span(&cells.rows, &self.window.rows, self.bounds.top);
        Rect { left, top, right, bottom }
    }

    /// The pixels between two cells of the window, of which the second is right of or below the
    /// first.
    pub fn gap(&self, cell: Cell, next: Cell) -> i32 {
        let [down, across] = [cell.row..next.row + 1, cell.col..next.col + 1];
        Gap::within(&self.gaps, &down) + Gap::within(&self.gaps, &across)
    }

    /// The blocks between the gaps, as far as they are in the window.
    pub fn pieces(&self) -> Vec<Region> {
        let side = self.gaps.last().map_or(usize::MAX, |gap| gap.quadrant);
        let cut = |whole: &Range<usize>| {
            let part =
                |index: usize| (index * side).max(whole.start)..((index + 1) * side).min(whole.end);
            Vec::from_iter((whole.start / side..=(whole.end - 1) / side).map(part))
        };
        let (rows, cols) = (cut(&self.window.rows), cut(&self.window.cols));
        let row = |rows: Range<usize>| {
            cols.iter().map(move |cols| Region { rows: rows.clone(), cols: cols.clone() })
        };
        rows.into_iter().flat_map(row).collect()
    }
}
