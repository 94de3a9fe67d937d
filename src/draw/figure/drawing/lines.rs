//! The lines that belong to the board and not to a tile: the grid under the tiles, the border
//! around them, and the dividers that cut blocks into quadrants.
//!
//! On a board of another shape, the cells outside it get none of these.

use std::ops::Range;

use super::Drawing;
use crate::board::{Cell, Region};
use crate::draw::colour::blend;
use crate::draw::figure::page::BoardLayout;
use crate::draw::figure::steps::Divider;
use crate::draw::scene::{Entrance, FrameRange, Painter, Point, Rect};
use crate::error::{Diagnostic, Setting};

/// How much of the focus colour the uncovered cells of the current block get, in percent.
const FOCUS_TINT_PERCENT: i32 = 9;
/// Dividers closer than this many dots would only paint the board red.
const MIN_DIVIDER_SPACING: f32 = 8.0;
/// Cells of fewer dots have no room for dashes.
const MIN_DASHED_CELL: f32 = 12.0;
/// Where the three dashes along a cell's side start, as shares of that side. They and the spaces
/// around them are each about a seventh.
const DASH_STARTS: [f32; 3] = [0.14, 0.43, 0.72];
const DASH_LENGTH: f32 = 0.14;

/// Draws what shows of the bare board: the tint of the current block, and the light lines between
/// cells. Cells that are too small for lines are all tinted instead.
pub(super) fn draw_grid(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, theme, view, .. } = drawing;
    let first_frame = painter.during.from;
    let is_covered =
        |cell| drawing.cell_paint(cell).is_some_and(|paint| paint.frames.from <= first_frame);
    if drawing.is_always_covered || cells.cells().all(is_covered) {
        return;
    }

    for focus in view.timeline.focus.iter().filter(|focus| focus.is_tinted) {
        let block = focus.block.intersect(&lattice.window);
        if !block.is_empty() {
            let tint = blend(theme.paper, theme.focus, FOCUS_TINT_PERCENT);
            painter.rect(lattice.region_rect(&block), tint, focus.frames);
        }
    }

    let width = lattice.grid_line_width();
    visit_board_parts(drawing, cells, |part| {
        if lattice.outline_width == 0 {
            painter.rect(lattice.region_rect(part), theme.tint, FrameRange::ALWAYS);
            return;
        }
        // A line spans the whole part, so that it is the same item in every band that it crosses.
        let near = part.intersect(cells);
        for row in near.rows.start..=near.rows.end {
            painter.rect(
                lattice.line_above(row, &part.cols, width),
                theme.grid,
                FrameRange::ALWAYS,
            );
        }
        for col in near.cols.start..=near.cols.end {
            painter.rect(
                lattice.line_left_of(col, &part.rows, width),
                theme.grid,
                FrameRange::ALWAYS,
            );
        }
    });
}

/// Draws the board's own edges. The edges of a crop get no line, to show that the board goes on.
pub(super) fn draw_border(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    draw_edges(drawing, painter, cells, |_, beyond| !drawing.tiling().is_on_board(beyond));
}

/// Draws the edges of a piece that face a gap.
pub(super) fn draw_edges_along_gaps(
    piece: &Drawing,
    painter: &mut Painter,
    cells: &Region,
    layout: &BoardLayout,
) {
    draw_edges(piece, painter, cells, |cell, beyond| {
        layout.window.contains(beyond) && layout.gap_between(cell.min(beyond), cell.max(beyond)) > 0
    });
}

/// Draws some sides of the board's parts. `is_wanted` picks them: for each side, it gets one cell
/// along that side and the cell beyond it.
fn draw_edges(
    drawing: &Drawing,
    painter: &mut Painter,
    cells: &Region,
    is_wanted: impl Fn(Cell, Cell) -> bool,
) {
    let Drawing { lattice, theme, .. } = drawing;
    visit_board_parts(drawing, cells, |part| {
        let (first, end) = part.corners();
        let last = end.offset(-1, -1);
        let [top, left, right, bottom] = lattice.sides(part, lattice.outline_width);
        let mut draw_side = |side: Rect, cell: Cell, beyond: Cell| {
            if is_wanted(cell, beyond) {
                painter.rect(side, theme.ink, FrameRange::ALWAYS);
            }
        };
        draw_side(top, first, first.offset(-1, 0));
        draw_side(left, first, first.offset(0, -1));
        draw_side(right, last, last.offset(0, 1));
        draw_side(bottom, last, last.offset(1, 0));
    });
}

/// Visits rectangles that make up the board. Usually that is just the window. A board of another
/// shape is made up of single cells, of which only those among `cells` are visited.
fn visit_board_parts(drawing: &Drawing, cells: &Region, mut visit: impl FnMut(&Region)) {
    if !drawing.has_outside {
        visit(&drawing.lattice.window);
        return;
    }
    for cell in cells.cells() {
        if drawing.tiling().is_on_board(cell) {
            visit(&Region::from_cell(cell));
        }
    }
}

/// Returns the deepest recursion level whose tiles are drawn over the dividers, or `None` if the
/// dividers go over all tiles.
pub(super) fn deepest_level_over_dividers(drawing: &Drawing) -> Option<u8> {
    let lattice = &drawing.lattice;
    // If cells have no outline, or are no wider than a divider, tiles would only be specks on it.
    if lattice.outline_width == 0 || lattice.divider_width(1) >= lattice.cell_size {
        return None;
    }
    let deepest_divider =
        drawing.view.timeline.dividers.iter().map(|divider| divider.level).max()?;
    // The tile of a 2×2 block stays under its dividers, as it would hide them altogether.
    let deepest_allowed = drawing.tiling().levels().saturating_sub(1);
    Some(deepest_divider.min(deepest_allowed) as u8)
}

/// Draws the dividers as solid lines.
pub(super) fn draw_dividers(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let tiling = drawing.tiling();
    for divider in &drawing.view.timeline.dividers {
        let Some(divider) = VisibleDivider::new(drawing, divider, painter.during) else { continue };
        let block = &divider.block;
        if !drawing.has_outside {
            divider.draw_within(drawing, painter, block, cells);
            continue;
        }
        // On a board of another shape, a divider runs only between two cells of the board.
        for cell in block.intersect(cells).cells().filter(|&cell| tiling.is_on_board(cell)) {
            for next in [cell.offset(0, 1), cell.offset(1, 0)] {
                if block.contains(next) && tiling.is_on_board(next) {
                    let pair =
                        Region { rows: cell.row..next.row + 1, cols: cell.col..next.col + 1 };
                    divider.draw_within(drawing, painter, &pair, cells);
                }
            }
        }
    }
}

/// Continues the dividers as thin dashed lines across the tiles that are drawn over them.
pub(super) fn draw_divider_dashes(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let lattice = &drawing.lattice;
    if (lattice.cell_size as f32) < MIN_DASHED_CELL * lattice.dot {
        return;
    }
    for divider in &drawing.view.timeline.dividers {
        let Some(divider) = VisibleDivider::new(drawing, divider, painter.during) else { continue };
        let near = divider.block.intersect(cells);
        for row in divider.cuts(&divider.block.rows, &cells.rows) {
            for col in near.cols.clone() {
                let cell = Cell::new(row, col);
                draw_dashes_between(drawing, painter, cell, cell.offset(-1, 0), divider.frames);
            }
        }
        for col in divider.cuts(&divider.block.cols, &cells.cols) {
            for row in near.rows.clone() {
                let cell = Cell::new(row, col);
                draw_dashes_between(drawing, painter, cell, cell.offset(0, -1), divider.frames);
            }
        }
    }
}

/// Draws dashes between `cell` and the `previous` one, above it or to its left, if one tile covers
/// both.
fn draw_dashes_between(
    drawing: &Drawing,
    painter: &mut Painter,
    cell: Cell,
    previous: Cell,
    divider_frames: FrameRange,
) {
    if !drawing.is_same_tile(cell, previous) {
        return;
    }
    let Some(paint) = drawing.cell_paint(cell) else { return };
    let frames = divider_frames.intersect(paint.frames);

    let lattice = &drawing.lattice;
    let width = lattice.grid_line_width().max(lattice.outline_width * 2 / 3);
    let corner = lattice.corner(cell);
    let is_horizontal = previous.col == cell.col;
    let point_at = |share: f32| {
        let distance = (share * lattice.cell_size as f32).round() as i32;
        if is_horizontal {
            Point { x: corner.x + distance, ..corner }
        } else {
            Point { y: corner.y + distance, ..corner }
        }
    };
    for start in DASH_STARTS {
        let dash = Rect::line(point_at(start), point_at(start + DASH_LENGTH), width);
        drawing.moving_with_cell(painter, cell, |painter| {
            painter.rect(dash, drawing.theme.divider, frames)
        });
    }
}

/// Returns a warning if some dividers are left out for lack of room.
pub(super) fn divider_warning(drawing: &Drawing) -> Option<Diagnostic> {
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
        Some(Self {
            block,
            frames: divider.frames,
            quadrant_side: quadrant_side(drawing, divider.level),
            width,
            width_in_cells: (width / lattice.cell_size) as usize,
        })
    }

    /// Draws the lines that run through `part` of the block, as far as they come near `cells`.
    fn draw_within(&self, drawing: &Drawing, painter: &mut Painter, part: &Region, cells: &Region) {
        let lattice = &drawing.lattice;
        // A line's square ends would stick out past the part's outline, and are cut off there.
        let bounds = lattice.region_rect(part).with_outline(lattice.outline_width);
        let mut draw_line = |line: Rect| {
            let line = line.intersect(bounds);
            painter.entering(Entrance::Draw(line), |painter| {
                painter.rect(line, drawing.theme.divider, self.frames);
            });
        };
        for row in self.cuts(&part.rows, &cells.rows) {
            draw_line(lattice.line_above(row, &part.cols, self.width));
        }
        for col in self.cuts(&part.cols, &cells.cols) {
            draw_line(lattice.line_left_of(col, &part.rows, self.width));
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
