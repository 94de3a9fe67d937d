//! Drawing one board: its grid, tiles, labels and dividers.

use super::labels::Labels;
use super::lattice::Lattice;
use super::marks::Marks;
use super::timeline::Timeline;
use crate::board::{Cell, Label, Quadrant, Region, Shape, Tiling};
use crate::colour::{self, BLACK, DIVIDER, FOCUS, GRID, INK, Rgb, WHITE};
use crate::scene::{Item, Life, Pen, Rect};

/// Dividers closer than this many pixels would only paint the board red.
const MIN_DIVIDER_SPACING: i32 = 8;

pub(super) struct Panel<'a> {
    pub tiling: &'a Tiling,
    pub timeline: Timeline,
    pub lattice: Lattice,
    pub fills: Vec<Rgb>,
    pub labels: Option<Labels>,
    pub marks: Option<Marks>,
    /// For each tile, whether it is pale so that the eye goes to the faults. Empty if none is.
    pub muted: Vec<bool>,
}

/// How a covered cell is drawn.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub fill: Rgb,
    pub life: Life,
    pub is_muted: bool,
}

impl Panel<'_> {
    pub fn draw(&self, pen: &mut Pen) {
        let cells = self.lattice.cells_near(pen.area);
        self.grid(pen, &cells);
        self.tiles(pen, &cells);
        self.border(pen);
        self.marks.iter().for_each(|marks| marks.draw_cells(self, pen, &cells));
        self.labels.iter().for_each(|labels| labels.draw(self, pen, &cells));
        self.dividers(pen, &cells);
        self.focus(pen);
        self.find_hole(pen);
        self.marks.iter().for_each(|marks| marks.draw_numbers(self, pen));
    }

    /// `None` for a cell that stays uncovered.
    pub fn paint(&self, cell: Cell) -> Option<Paint> {
        let Some(tile) = self.tiling.owner(cell) else {
            let hole = Paint { fill: BLACK, life: self.timeline.hole, is_muted: false };
            return (self.tiling.grid[cell] == Label::HOLE).then_some(hole);
        };
        let is_muted = self.muted.get(tile) == Some(&true);
        let fill = if is_muted { colour::mute(self.fills[tile]) } else { self.fills[tile] };
        Some(Paint { fill, life: self.timeline.tile(tile)?, is_muted })
    }

    /// Whether a cell's edge towards `beside` is the edge of its tile.
    pub fn is_edge(&self, cell: Cell, beside: Cell) -> bool {
        self.tiling.owner(cell) != self.tiling.owner(beside)
            || self.tiling.grid.get(beside) != Some(self.tiling.grid[cell])
    }

    pub fn has_room_for_dividers(&self, level: usize) -> bool {
        level == 1
            || (self.tiling.grid.padded_side() >> level) as i32 * self.lattice.cell
                >= MIN_DIVIDER_SPACING
    }

    /// The light lines between cells, unless tiles hide them all.
    fn grid(&self, pen: &mut Pen, cells: &Region) {
        let is_covered =
            |cell| self.paint(cell).is_some_and(|paint| paint.life.from <= pen.during.from);
        if self.lattice.outline == 0 || cells.cells().all(is_covered) {
            return;
        }
        let (Region { rows, cols }, width) = (&self.lattice.window, (self.lattice.outline + 1) / 2);
        let level = (cells.rows.start..=cells.rows.end)
            .map(|row| (Cell::new(row, cols.start), Cell::new(row, cols.end)));
        let upright = (cells.cols.start..=cells.cols.end)
            .map(|col| (Cell::new(rows.start, col), Cell::new(rows.end, col)));
        for (from, to) in level.chain(upright) {
            pen.draw(Item::Rect(self.lattice.line(from, to, width), GRID), Life::ALWAYS);
        }
    }

    /// An L is one polygon. Other shapes, and those that a crop cuts, are drawn cell by cell.
    fn tiles(&self, pen: &mut Pen, cells: &Region) {
        let mut has_loose_cells = false;
        // Dark outlines go over pale ones.
        for muted in [true, false].into_iter().skip(self.muted.is_empty().into()) {
            for cell in cells.cells() {
                match self.outline_at(cell) {
                    Some((first, corner, steps)) if first == cell => {
                        let paint = self.paint(cell).filter(|paint| {
                            paint.is_muted == muted && paint.life.meets(pen.during)
                        });
                        paint.into_iter().for_each(|paint| self.polygon(pen, paint, corner, steps));
                    }
                    Some(_) => {}
                    None => has_loose_cells |= self.tiling.grid[cell] != Label::EMPTY,
                }
            }
        }
        if !has_loose_cells {
            return;
        }
        let loose = || {
            cells
                .cells()
                .filter(|&cell| self.outline_at(cell).is_none())
                .filter_map(|cell| Some((cell, self.paint(cell)?)))
        };
        let width = self.lattice.outline;
        for (cell, paint) in loose() {
            // Reaching under the next cell or the outline leaves no seam when a viewer zooms.
            let square = Rect::line(
                self.lattice.corner(cell),
                self.lattice.corner(cell.offset(1, 1)),
                width.min(1),
            );
            pen.draw(Item::Rect(square, paint.fill), paint.life);
        }
        for (cell, paint) in loose().filter(|_| width > 0) {
            let sides = self.lattice.sides(&Region::of(cell), width).into_iter().zip(cell.around());
            sides
                .filter(|&(_, beside)| self.is_edge(cell, beside))
                .for_each(|(side, _)| pen.draw(Item::Rect(side, self.lattice.ink()), paint.life));
        }
    }

    /// If the cell is part of a polygon: its first cell, and its corners as steps from a cell.
    fn outline_at(&self, cell: Cell) -> Option<(Cell, Cell, &'static [(isize, isize)])> {
        const SQUARE: &[(isize, isize)] = &[(0, 0), (0, 1), (1, 1), (1, 0)];
        let Some(tile) = self.tiling.owner(cell).map(|tile| self.tiling.tiles[tile]) else {
            return (self.tiling.grid[cell] == Label::HOLE).then_some((cell, cell, SQUARE));
        };
        let steps: &[_] = match tile.shape {
            Shape::Other(1) => return Some((cell, cell, SQUARE)),
            Shape::L(Quadrant::TopLeft) => &[(0, 1), (0, 2), (2, 2), (2, 0), (1, 0), (1, 1)],
            Shape::L(Quadrant::TopRight) => &[(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)],
            Shape::L(Quadrant::BottomLeft) => &[(0, 0), (0, 2), (2, 2), (2, 1), (1, 1), (1, 0)],
            Shape::L(Quadrant::BottomRight) => &[(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0)],
            Shape::Square | Shape::Other(_) => return None,
        };
        let (corner, window) = (tile.corner(), &self.lattice.window);
        (window.contains(corner) && window.contains(corner.offset(1, 1))).then_some((
            tile.first(),
            corner,
            steps,
        ))
    }

    fn polygon(&self, pen: &mut Pen, paint: Paint, origin: Cell, steps: &[(isize, isize)]) {
        let Paint { fill, life, is_muted } = paint;
        let lines = [0, 1, 2].map(|step| self.lattice.corner(origin.offset(step, step)));
        let mut corners = [lines[0]; 6];
        for (corner, &(down, right)) in corners.iter_mut().zip(steps) {
            (corner.x, corner.y) = (lines[right as usize].x, lines[down as usize].y);
        }
        let outline = if is_muted { colour::MUTED_INK } else { self.lattice.ink() };
        pen.draw(
            Item::Polygon {
                corners: &corners[..steps.len()],
                fill,
                outline,
                width: self.lattice.outline,
            },
            life,
        );
    }

    /// The board's own edges, but not those of a crop.
    fn border(&self, pen: &mut Pen) {
        let Region { rows, cols } = &self.lattice.window;
        let is_real = [
            rows.start == 0,
            cols.start == 0,
            cols.end == self.tiling.cols(),
            rows.end == self.tiling.rows(),
        ];
        let sides =
            self.lattice.sides(&self.lattice.window, self.lattice.outline).into_iter().zip(is_real);
        sides
            .filter(|&(_, is_real)| is_real)
            .for_each(|(side, _)| pen.draw(Item::Rect(side, INK), Life::ALWAYS));
    }

    fn dividers(&self, pen: &mut Pen, cells: &Region) {
        // Dividers thin out from the first level that fits into a crop.
        let outer_levels = self.tiling.levels()
            - self.lattice.window.longer_side().next_power_of_two().ilog2() as usize;
        for divider in self
            .timeline
            .dividers
            .iter()
            .filter(move |divider| self.has_room_for_dividers(divider.level))
        {
            if !divider.life.meets(pen.during) {
                continue;
            }
            let Region { rows, cols } = divider.block.intersect(&self.lattice.window);
            let (half, width) = (
                self.tiling.grid.padded_side() >> divider.level,
                self.lattice.divider(divider.level.saturating_sub(outer_levels)),
            );
            // The widest line spreads over a few cells where those are tiny.
            let reach = (width / self.lattice.cell) as usize;
            let cuts = |within: &std::ops::Range<usize>, near: &std::ops::Range<usize>| {
                let (start, end) = (
                    (within.start + 1).max(near.start.saturating_sub(reach)),
                    within.end.min(near.end + reach + 1),
                );
                (start.next_multiple_of(half)..end)
                    .step_by(half)
                    .filter(move |index| index / half % 2 == 1)
            };
            let level = cuts(&rows, &cells.rows)
                .map(|row| (Cell::new(row, cols.start), Cell::new(row, cols.end)));
            let upright = cuts(&cols, &cells.cols)
                .map(|col| (Cell::new(rows.start, col), Cell::new(rows.end, col)));
            let block = Rect::line(
                self.lattice.corner(Cell::new(rows.start, cols.start)),
                self.lattice.corner(Cell::new(rows.end, cols.end)),
                self.lattice.outline,
            );
            for (from, to) in level.chain(upright).filter(|_| !rows.is_empty() && !cols.is_empty())
            {
                pen.draw(
                    Item::Rect(self.lattice.line(from, to, width).intersect(block), DIVIDER),
                    divider.life,
                );
            }
        }
    }

    /// A blue frame around the block that is being worked on.
    fn focus(&self, pen: &mut Pen) {
        for (block, life) in &self.timeline.focus {
            if life.meets(pen.during) {
                self.frame(pen, block, self.lattice.divider(1) + 1, FOCUS, *life);
            }
        }
    }

    /// A black frame around a hole that would be lost in an overview.
    fn find_hole(&self, pen: &mut Pen) {
        let reach = self.lattice.window.longer_side() / 64;
        let hole = self
            .tiling
            .hole()
            .filter(|&hole| self.lattice.is_overview && self.lattice.window.contains(hole));
        if let Some(Cell { row, col }) = hole {
            let [rows, cols] =
                [row, col].map(|index| index.saturating_sub(reach)..index + reach + 1);
            self.frame(
                pen,
                &Region { rows, cols },
                self.lattice.divider(2),
                BLACK,
                self.timeline.hole,
            );
        }
    }

    /// A frame, edged in white so that it shows on any tile.
    fn frame(&self, pen: &mut Pen, block: &Region, width: i32, colour: Rgb, life: Life) {
        let block = block.intersect(&self.lattice.window);
        for (width, colour) in [(width + 2 * (width / 3), WHITE), (width, colour)] {
            let sides = self.lattice.sides(&block, width).into_iter().filter(|_| !block.is_empty());
            sides.for_each(|side| pen.draw(Item::Rect(side, colour), life));
        }
    }
}
