//! Marking what is wrong with a board.
//!
//! The marks differ in shape, so that they survive a photocopier. A wrong cell is hatched and
//! heavily outlined, a *badge* gives the number that its fault has in the messages, and rings show
//! where a tile belongs.
//!
//! A figure may single out one wrong step. Then only that step's cells are hatched. Other faults
//! get a thin outline at most, and no badges.

use std::collections::HashSet;

use super::lattice::Lattice;
use super::{Drawing, Paint};
use crate::board::{Cell, Label, Region, Tiling};
use crate::draw::colour::{self, Rgb, WHITE};
use crate::draw::figure::stamps::{DISC, HATCHING, RING};
use crate::draw::figure::view::{MarkedFaults, View};
use crate::draw::scene::{FrameRange, Item, Painter, Rect};

/// Cells of fewer pixels have no room for hatching, and are filled instead.
const MIN_HATCHED_CELL: i32 = 8;
/// The radius of a ring, as a share of a cell's side. It goes around the cell's label.
const RING_RADIUS: f32 = 0.37;
/// A ring is first drawn larger and smaller by these factors in the colour of the paper, so that it
/// stands out from any tile.
const RING_HALOS: [f32; 2] = [1.1, 0.9];
/// A badge is first drawn larger by this factor, likewise.
const BADGE_HALO: f32 = 1.15;
/// The least distance between the middles of two badges, in radii.
const BADGE_SPACING: f32 = 2.2;

/// The marks on one board, or on one piece of it.
pub(super) struct FaultMarks {
    /// Whether the board's faults are marked. If not, only a step that is singled out is.
    marks_faults: bool,
    /// Whether uncovered cells count as faults. In an exam's half-filled board they don't.
    marks_uncovered: bool,
    /// The first frame that has marks.
    first_frame: usize,
    /// The wrong cells of the step that is singled out, if one is.
    singled_out: Option<HashSet<Cell>>,
    badges: Vec<Badge>,
}

impl FaultMarks {
    /// Returns `None` if the drawing has nothing to mark.
    pub fn new(drawing: &Drawing) -> Option<Self> {
        let View { tiling, timeline, marked_faults, .. } = &*drawing.view;
        let stop = timeline.stop.as_ref();
        if *marked_faults == MarkedFaults::Nothing && stop.is_none() {
            return None;
        }
        // Cells that are uncovered when a replay stops are a fault only if it has placed every
        // tile. Otherwise it has just not come to them.
        let stops_at_end = stop.is_some() && timeline.tiles_shown() == tiling.tiles.len();
        let step_marks = stop.and_then(|stop| stop.marks.as_ref());
        let mut marks = Self {
            marks_faults: *marked_faults != MarkedFaults::Nothing,
            marks_uncovered: *marked_faults == MarkedFaults::All || stops_at_end,
            first_frame: stop.map_or(0, |stop| stop.frame),
            singled_out: step_marks.map(|marks| marks.hatched.iter().copied().collect()),
            badges: Vec::new(),
        };
        if step_marks.is_none() {
            marks.badges = marks.place_badges(&drawing.lattice, tiling);
        }
        Some(marks)
    }

    /// Returns a badge for each fault that has a marked cell in the window.
    fn place_badges(&self, lattice: &Lattice, tiling: &Tiling) -> Vec<Badge> {
        let mut badges = Vec::new();
        for (number, fault) in (1..).zip(tiling.faults()) {
            let cells = fault.cells.iter().copied();
            let marked_cells =
                cells.filter(|&cell| lattice.window.contains(cell) && self.is_faulty(tiling, cell));
            if let Some(badge) = Badge::place(lattice, number, marked_cells, &badges) {
                badges.push(badge);
            }
        }
        badges
    }

    /// Returns whether a cell is part of a fault of a kind that is marked.
    fn is_faulty(&self, tiling: &Tiling, cell: Cell) -> bool {
        let is_wrongly_uncovered =
            self.marks_uncovered && tiling.grid.get(cell) == Some(Label::EMPTY);
        self.marks_faults && (tiling.is_at_fault(cell) || is_wrongly_uncovered)
    }

    /// Returns whether a cell is hatched and heavily outlined.
    fn is_hatched(&self, tiling: &Tiling, cell: Cell) -> bool {
        match &self.singled_out {
            Some(cells) => cells.contains(&cell),
            None => self.is_faulty(tiling, cell),
        }
    }

    /// Returns the fill under a cell's mark and the frames in which the mark shows, or `None` if
    /// the cell gets no mark.
    fn mark_paint(&self, drawing: &Drawing, cell: Cell) -> Option<Paint> {
        let View { tiling, timeline, .. } = &*drawing.view;
        let is_hatched = self.is_hatched(tiling, cell);
        // A replay that stops partway points at that step alone, and outlines no other faults.
        let is_marked = is_hatched || (self.first_frame == 0 && self.is_faulty(tiling, cell));
        if !is_marked {
            return None;
        }

        let is_singled_out = is_hatched && self.singled_out.is_some();
        let paint = match drawing.cell_paint(cell) {
            Some(paint) => paint,
            None if is_singled_out || tiling.grid[cell] == Label::EMPTY => {
                Paint { fill: drawing.theme.paper, frames: timeline.hole, is_pale: false }
            }
            // The cell's tile is never shown, so neither is its fault.
            None => return None,
        };
        Some(Paint { frames: FrameRange::since(paint.frames.from.max(self.first_frame)), ..paint })
    }

    /// Draws the hatching and the thin outlines, which go under the labels.
    pub fn draw_on_cells(&self, drawing: &Drawing, painter: &mut Painter, cells: &Region) {
        let lattice = &drawing.lattice;
        let tiling = drawing.tiling();
        // Where there is no room, covered cells are filled and uncovered ones only outlined, so
        // that the two can still be told apart.
        let has_room = lattice.cell_size >= MIN_HATCHED_CELL;
        let is_uncovered = |cell: Cell| tiling.grid[cell] == Label::EMPTY;

        for cell in cells.cells() {
            if let Some(paint) = self.mark_paint(drawing, cell)
                && self.is_hatched(tiling, cell)
            {
                if has_room {
                    draw_hatching(drawing, painter, cell, paint);
                } else if !is_uncovered(cell) {
                    painter.rect(lattice.square(cell), drawing.theme.fault, paint.frames);
                }
            }
        }
        for cell in cells.cells() {
            if !self.is_hatched(tiling, cell) {
                self.draw_outline(
                    drawing,
                    painter,
                    cell,
                    lattice.outline_width,
                    drawing.theme.fault,
                );
            }
        }
    }

    /// Draws the heavy outline of the hatched cells. It goes over the frame around the block, and
    /// where there is room a halo parts it from the frame and the fills.
    pub fn draw_heavy_outlines(&self, drawing: &Drawing, painter: &mut Painter, cells: &Region) {
        let Drawing { lattice, theme, .. } = drawing;
        let hatched: Vec<Cell> =
            cells.cells().filter(|&cell| self.is_hatched(drawing.tiling(), cell)).collect();
        // It is widened equally on both sides, so that it stays centred on the tile's outline.
        let extra = if lattice.cell_size < 16 { 0 } else { (lattice.cell_size / 40).max(1) };
        let width = lattice.outline_width + 2 * extra;
        if extra > 0 {
            let halo = (extra / 2).max(1);
            for &cell in &hatched {
                self.draw_outline(drawing, painter, cell, width + 2 * halo, theme.paper);
            }
        }
        for &cell in &hatched {
            self.draw_outline(drawing, painter, cell, width, theme.fault);
        }
    }

    /// Draws the sides of a marked cell at which its tile ends, or the cells marked like it end.
    fn draw_outline(
        &self,
        drawing: &Drawing,
        painter: &mut Painter,
        cell: Cell,
        width: i32,
        colour: Rgb,
    ) {
        let lattice = &drawing.lattice;
        let tiling = drawing.tiling();
        let is_filled_instead =
            lattice.cell_size < MIN_HATCHED_CELL && tiling.grid[cell] != Label::EMPTY;
        if is_filled_instead {
            return;
        }
        let Some(paint) = self.mark_paint(drawing, cell) else { return };
        let is_hatched = self.is_hatched(tiling, cell);
        let sides = lattice.sides(&Region::from_cell(cell), width.max(1));
        for (side, neighbour) in sides.into_iter().zip(cell.around()) {
            let is_marked_alike = if is_hatched {
                self.is_hatched(tiling, neighbour)
            } else {
                self.is_faulty(tiling, neighbour)
            };
            if !is_marked_alike || drawing.has_edge_towards(cell, neighbour) {
                painter.rect(side, colour, paint.frames);
            }
        }
    }

    /// Draws the marks that go over the labels and over the frame around the block.
    pub fn draw_rings_and_badges(&self, drawing: &Drawing, painter: &mut Painter) {
        if let Some(stop) = &drawing.view.timeline.stop
            && let Some(step_marks) = &stop.marks
        {
            for &cell in &step_marks.ringed {
                if drawing.lattice.window.contains(cell) {
                    draw_ring(drawing, painter, cell, FrameRange::since(self.first_frame));
                }
            }
        }
        // Where badges overlap, the lowest number goes on top.
        for badge in self.badges.iter().rev() {
            if let Some(paint) = self.mark_paint(drawing, badge.cell) {
                badge.draw(drawing, painter, paint.frames);
            }
        }
    }
}

/// Draws stripes across a cell. If it has a label, they are covered again behind that.
fn draw_hatching(drawing: &Drawing, painter: &mut Painter, cell: Cell, paint: Paint) {
    let square = drawing.lattice.square(cell);
    let side = drawing.lattice.cell_size;
    // A copier turns crimson black, so on a dark fill the stripes are white.
    let is_dark = colour::text_on(paint.fill) == WHITE;
    let colour =
        if is_dark { WHITE } else { colour::standing_out(drawing.theme.fault, paint.fill) };
    let stripes = Item::Symbol {
        symbol: &HATCHING,
        x: square.left as f32,
        y: square.top as f32,
        size: side as f32,
        colour,
    };
    painter.draw(stripes, paint.frames);

    if drawing.label_sizes.is_some() && drawing.cell_paint(cell).is_some() {
        // The patch is as wide as a label may be, and about half as high as the cell.
        let inset_x = side / 12;
        let inset_y = side * 6 / 25;
        let patch = Rect {
            left: square.left + inset_x,
            top: square.top + inset_y,
            right: square.right - inset_x,
            bottom: square.bottom - inset_y,
        };
        painter.rect(patch, paint.fill, paint.frames);
    }
}

fn draw_ring(drawing: &Drawing, painter: &mut Painter, cell: Cell, frames: FrameRange) {
    let Drawing { lattice, theme, .. } = drawing;
    let (x, y) = lattice.square(cell).middle();
    let radius = RING_RADIUS * lattice.cell_size as f32;
    let [outer, inner] = RING_HALOS.map(|factor| factor * radius);
    for (size, colour) in [(outer, theme.paper), (inner, theme.paper), (radius, theme.focus)] {
        painter.draw(Item::Symbol { symbol: &RING, x, y, size, colour }, frames);
    }
}

/// A disc with a fault's number.
struct Badge {
    number: usize,
    /// The cell that it belongs to.
    cell: Cell,
    middle: (f32, f32),
}

impl Badge {
    /// Finds a place for a badge at one of its fault's `cells`, clear of the `others` if there is
    /// such a place. Returns `None` if there are no cells.
    fn place(
        lattice: &Lattice,
        number: usize,
        mut cells: impl Iterator<Item = Cell> + Clone,
        others: &[Self],
    ) -> Option<Self> {
        let min_distance = BADGE_SPACING * badge_radius(lattice);
        let is_clear =
            |middle: (f32, f32)| !others.iter().any(|other| other.is_within(min_distance, middle));

        // The best position at any of the cells is preferred to a worse one at the first cell.
        for cell in cells.clone() {
            let middle = badge_positions(lattice, cell)[0];
            if is_clear(middle) {
                return Some(Self { number, cell, middle });
            }
        }
        for cell in cells.clone() {
            for middle in badge_positions(lattice, cell) {
                if is_clear(middle) {
                    return Some(Self { number, cell, middle });
                }
            }
        }
        let cell = cells.next()?;
        Some(Self { number, cell, middle: badge_positions(lattice, cell)[0] })
    }

    /// Returns whether the badge's middle is less than `distance` from a point.
    fn is_within(&self, distance: f32, (x, y): (f32, f32)) -> bool {
        let dx = self.middle.0 - x;
        let dy = self.middle.1 - y;
        dx * dx + dy * dy < distance * distance
    }

    fn draw(&self, drawing: &Drawing, painter: &mut Painter, frames: FrameRange) {
        let Drawing { lattice, lettering, theme, .. } = drawing;
        let radius = badge_radius(lattice);
        let (x, y) = self.middle;
        for (size, colour) in [(BADGE_HALO * radius, theme.paper), (radius, theme.fault)] {
            painter.draw(Item::Symbol { symbol: &DISC, x, y, size, colour }, frames);
        }
        // Two digits need a smaller font to fit on the disc.
        let font_size = if self.number < 10 { 1.4 * radius } else { 1.15 * radius };
        let ink = colour::text_on(theme.fault);
        lettering.draw(painter, &self.number.to_string(), self.middle, font_size, ink, frames);
    }
}

/// Returns the radius of badges. They fit into the corner of a large cell, but never get so small
/// that they are lost on the board or that their numbers can't be read.
fn badge_radius(lattice: &Lattice) -> f32 {
    let by_cell = 0.17 * lattice.cell_size as f32;
    let by_board = lattice.longer_side() as f32 / 64.0;
    let legible = 8.0 * lattice.dot;
    by_cell.max(by_board).max(legible).round()
}

/// Returns where the middle of a cell's badge may go, the best position first. There is one
/// towards each corner of the cell, and those that are on the board come first.
fn badge_positions(lattice: &Lattice, cell: Cell) -> [(f32, f32); 4] {
    let side = lattice.cell_size as f32;
    let radius = badge_radius(lattice);
    // A badge sits in a corner of its cell, but moves out as far as it takes to leave the cell's
    // middle free. Beside a cell smaller than itself, it leaves the neighbours free too. Along a
    // diagonal, a disc reaches 0.7 radii in x and in y.
    let in_corner = 0.5 * side - 0.9 * radius;
    let kept_free = if radius > side { 1.5 * side } else { 0.15 * side };
    let offset = in_corner.max(0.7 * radius + kept_free);

    let (x, y) = lattice.square(cell).middle();
    let left = (x - offset).round();
    let right = (x + offset).round();
    let top = (y - offset).round();
    let bottom = (y + offset).round();
    let mut positions = [(left, top), (right, top), (left, bottom), (right, bottom)];
    positions.sort_by_key(|&(x, y)| !lattice.bounds.meets(Rect::sized(x as i32, y as i32, 1, 1)));
    positions
}
