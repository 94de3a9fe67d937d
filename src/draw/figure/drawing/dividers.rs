//! The lines that cut blocks into quadrants.
//!
//! They lie on top of the tiles, so that they keep their width beside one. But a solid line would cut
//! the L in the middle of its block in two. So where there is room, a line passes under a tile that
//! lies across it, and dashes on the tile show its way.

use std::ops::Range;

use super::Drawing;
use crate::board::{Cell, Region};
use crate::draw::colour;
use crate::draw::figure::steps::Divider;
use crate::draw::scene::{Entrance, FrameRange, Painter, Point, Rect};
use crate::error::{Diagnostic, Setting};

/// Dividers closer than this many dots would only paint the board red.
const MIN_DIVIDER_SPACING: f32 = 8.0;
/// Cells of fewer dots have no room for dashes.
const MIN_DASHED_CELL: f32 = 12.0;
/// Where the three dashes along a cell's side start, as shares of that side. They and the spaces
/// around them are each about a seventh.
const DASH_STARTS: [f32; 3] = [0.14, 0.43, 0.72];
const DASH_LENGTH: f32 = 0.14;

/// Whether a stretch of a line is drawn before the tiles or after them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stacking {
    /// It shows only until the tile across it is placed.
    UnderTiles,
    OverTiles,
}

/// Draws the stretches of dividers that have this stacking and come near `cells`.
pub(super) fn draw(drawing: &Drawing, painter: &mut Painter, cells: &Region, stacking: Stacking) {
    // In a still, a tile that is drawn at all is always there.
    if stacking == Stacking::UnderTiles && drawing.view.timeline.frame_count() == 1 {
        return;
    }
    for divider in &drawing.view.timeline.dividers {
        let Some(divider) = VisibleDivider::new(drawing, divider, painter.during) else { continue };
        let Region { rows, cols } = &divider.block;
        for row in divider.cuts(rows, &cells.rows) {
            divider.draw_line(drawing, painter, Line::Above(row), cols, &cells.cols, stacking);
        }
        for col in divider.cuts(cols, &cells.cols) {
            divider.draw_line(drawing, painter, Line::LeftOf(col), rows, &cells.rows, stacking);
        }
    }
}

/// Returns a warning if some dividers are left out for lack of room.
pub(super) fn warning(drawing: &Drawing) -> Option<Diagnostic> {
    let levels = drawing.view.timeline.dividers.iter().map(|divider| divider.level);
    let level = levels.filter(|&level| !has_room_for_dividers(drawing, level)).min()?;
    let cause = format!("dividers from level {level} on are too close to see and are left out");
    let warning = Diagnostic::new(cause)
        .or_set(Setting::Cell, "use a larger cell size")
        .or_set(Setting::Crop, "draw a crop");
    Some(warning)
}

/// Returns whether a level's dividers are far enough apart. The first level's always are.
fn has_room_for_dividers(drawing: &Drawing, level: usize) -> bool {
    let lattice = &drawing.lattice;
    let spacing = quadrant_side(drawing, level) as i32 * lattice.cell_size;
    level == 1 || spacing as f32 >= MIN_DIVIDER_SPACING * lattice.dot
}

/// Returns the side, in cells, of the quadrants that a level's dividers cut blocks into.
fn quadrant_side(drawing: &Drawing, level: usize) -> usize {
    drawing.tiling().grid.padded_side() >> level
}

/// A line of the lattice, by the row or the column that it runs just before. A *position* along it
/// is a column or a row, whichever it crosses.
#[derive(Clone, Copy)]
enum Line {
    Above(usize),
    LeftOf(usize),
}

impl Line {
    /// Returns the cell below the line or to its right, at a position.
    fn cell_after(self, position: usize) -> Cell {
        match self {
            Self::Above(row) => Cell::new(row, position),
            Self::LeftOf(col) => Cell::new(position, col),
        }
    }

    /// Returns the cell above the line or to its left, at a position.
    fn cell_before(self, position: usize) -> Cell {
        match self {
            Self::Above(row) => Cell::new(row - 1, position),
            Self::LeftOf(col) => Cell::new(position, col - 1),
        }
    }

    /// Returns the pixels of the line along some positions. It ends at the far side of the outlines
    /// that it meets.
    fn rect(self, drawing: &Drawing, span: &Range<usize>, width: i32) -> Rect {
        let lattice = &drawing.lattice;
        let start = self.cell_after(span.start);
        let end = self.cell_after(span.end);
        let wide = lattice.line(start, end, width);
        let thin = lattice.line(start, end, lattice.outline_width);
        let line = match self {
            Self::Above(_) => Rect { left: thin.left, right: thin.right, ..wide },
            Self::LeftOf(_) => Rect { top: thin.top, bottom: thin.bottom, ..wide },
        };
        line.intersect(lattice.bounds)
    }
}

/// A divider that is to be drawn, with its measurements.
struct VisibleDivider {
    /// The cells of its block that are in the window.
    block: Region,
    frames: FrameRange,
    quadrant_side: usize,
    /// The width of its lines in pixels.
    width: i32,
    /// The same in whole cells. It is more than 0 only where cells are tiny.
    width_in_cells: usize,
    /// Whether its lines give way to the tiles that they cross.
    spares_tiles: bool,
}

impl VisibleDivider {
    /// Returns `None` if the divider is outside these frames or the window, or has no room.
    fn new(drawing: &Drawing, divider: &Divider, frames: FrameRange) -> Option<Self> {
        if !divider.frames.meets(frames) || !has_room_for_dividers(drawing, divider.level) {
            return None;
        }
        let Drawing { view, lattice, .. } = drawing;
        let block = divider.block.intersect(&lattice.window);
        if block.is_empty() {
            return None;
        }

        // A crop is treated like a small board: its dividers thin out from the first level whose
        // blocks fit into it. Otherwise a crop of a large board would show only hairlines.
        let levels_in_window = view.window.longer_side().next_power_of_two().ilog2() as usize;
        let apparent_level =
            (divider.level + levels_in_window).saturating_sub(view.tiling.levels());
        let width = lattice.divider_width(apparent_level);
        // On tiny cells, tiles would only be specks on the line. And the tile of a 2×2 block would
        // leave little of its dividers.
        let has_room = lattice.outline_width > 0 && lattice.divider_width(1) < lattice.cell_size;
        let spares_tiles = has_room && divider.level < view.tiling.levels();
        Some(Self {
            block,
            frames: divider.frames,
            quadrant_side: quadrant_side(drawing, divider.level),
            width,
            width_in_cells: (width / lattice.cell_size) as usize,
            spares_tiles,
        })
    }

    /// Draws a line along the positions of `span`, in each block that has some of the `near` ones.
    fn draw_line(
        &self,
        drawing: &Drawing,
        painter: &mut Painter,
        line: Line,
        span: &Range<usize>,
        near: &Range<usize>,
        stacking: Stacking,
    ) {
        let whole = line.rect(drawing, span, self.width);
        let draw_solid = |painter: &mut Painter, part: Rect| {
            painter.entering(Entrance::Draw(whole), |painter| {
                painter.rect(part, drawing.theme.divider, self.frames);
            });
        };
        let is_over_tiles = stacking == Stacking::OverTiles;
        if !self.spares_tiles && !drawing.has_outside {
            if is_over_tiles {
                draw_solid(painter, whole);
            }
            return;
        }

        // Blocks are taken whole, so that each stretch is the same item in every band.
        let block_side = 2 * self.quadrant_side;
        for block_start in (near.start - near.start % block_side..near.end).step_by(block_side) {
            let positions = block_start.max(span.start)..(block_start + block_side).min(span.end);
            let middle = block_start + self.quadrant_side;
            for stretch in self.stretches(drawing, line, positions.clone(), stacking) {
                let mut part = line.rect(drawing, &stretch, self.width);
                // Two lines may end in the middle of a block, and then have to fill their corner.
                if is_over_tiles && (stretch.start == middle || stretch.end == middle) {
                    let cell = line.cell_after(middle);
                    let corner = drawing.lattice.line(cell, cell, self.width);
                    part = part.union(corner).intersect(whole);
                }
                draw_solid(painter, part);
            }
            if is_over_tiles && self.spares_tiles {
                for position in positions {
                    self.draw_dashes(drawing, painter, line, position);
                }
            }
        }
    }

    /// Returns the runs of positions at which a line has this stacking.
    fn stretches(
        &self,
        drawing: &Drawing,
        line: Line,
        positions: Range<usize>,
        stacking: Stacking,
    ) -> Vec<Range<usize>> {
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for position in positions {
            if self.stacking_at(drawing, line, position) != Some(stacking) {
                continue;
            }
            match stretches.last_mut() {
                Some(last) if last.end == position => last.end += 1,
                _ => stretches.push(position..position + 1),
            }
        }
        stretches
    }

    /// Returns how a line is stacked at a position, or `None` where it would leave the board.
    fn stacking_at(&self, drawing: &Drawing, line: Line, position: usize) -> Option<Stacking> {
        let before = line.cell_before(position);
        let after = line.cell_after(position);
        if !drawing.tiling().is_on_board(before) || !drawing.tiling().is_on_board(after) {
            return None;
        }
        let is_crossed = drawing.is_same_tile(after, before) && drawing.cell_paint(after).is_some();
        Some(if self.spares_tiles && is_crossed {
            Stacking::UnderTiles
        } else {
            Stacking::OverTiles
        })
    }

    /// Draws dashes along a line at one position, if a tile lies across it there.
    fn draw_dashes(&self, drawing: &Drawing, painter: &mut Painter, line: Line, position: usize) {
        let lattice = &drawing.lattice;
        let cell = line.cell_after(position);
        let has_room = lattice.cell_size as f32 >= MIN_DASHED_CELL * lattice.dot;
        if !has_room || !drawing.is_same_tile(cell, line.cell_before(position)) {
            return;
        }

        let corner = lattice.corner(cell);
        let point_at = |share: f32| {
            let distance = (share * lattice.cell_size as f32).round() as i32;
            match line {
                Line::Above(_) => Point { x: corner.x + distance, ..corner },
                Line::LeftOf(_) => Point { y: corner.y + distance, ..corner },
            }
        };
        // A tile that fades changes its colour from pass to pass, and its dashes change with it.
        for &pass in drawing.passes() {
            let Some(paint) = drawing.cell_paint_in(pass, cell) else { continue };
            let colour = colour::standing_out(drawing.theme.divider, paint.fill);
            let frames = self.frames.intersect(paint.frames);
            for start in DASH_STARTS {
                let end = start + DASH_LENGTH;
                let dash = Rect::line(point_at(start), point_at(end), lattice.outline_width);
                // The painter would drop it too, but only after its entrance had been worked out.
                if !frames.meets(painter.during) || !dash.meets(painter.area) {
                    continue;
                }
                drawing
                    .moving_with_cell(painter, cell, |painter| painter.rect(dash, colour, frames));
            }
        }
    }

    /// Returns the rows or columns `within` a range that a line runs just before, leaving out those
    /// whose line can't reach the `near` ones.
    ///
    /// They are the odd multiples of the quadrants' side. With a side of 2, they are 2, 6, 10 and
    /// so on, while 4, 8 and 12 are edges of blocks, and belong to the levels above.
    fn cuts(&self, within: &Range<usize>, near: &Range<usize>) -> impl Iterator<Item = usize> {
        let side = self.quadrant_side;
        let start = (within.start + 1).max(near.start.saturating_sub(self.width_in_cells));
        let end = within.end.min(near.end + self.width_in_cells + 1);
        (start.next_multiple_of(side)..end).step_by(side).filter(move |cut| cut / side % 2 == 1)
    }
}
