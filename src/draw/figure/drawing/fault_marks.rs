//! MarkedFaults faults by shape: hatching, a heavy outline, and the number that the message repeats.

use std::collections::HashSet;

use super::badges::{self, Badge};
use super::board::{Drawing, Paint};
use crate::board::{Cell, Label, Region, Tiling};
use crate::draw::figure::stamps::{HATCHING, RING};
use crate::draw::figure::view::{MarkedFaults, View};
use crate::draw::scene::{FrameRange, Item, Painter, Rect};

/// Smaller cells have no room for hatching, and are filled instead.
const MIN_HATCHED_CELL: i32 = 8;

pub(super) struct FaultMarks {
    /// Whether faults count at all, or only the spot.
    marks_faults: bool,
    /// Whether uncovered cells count. In an exam's half-filled board they don't.
    marks_uncovered: bool,
    /// The first frame that has marks.
    since: usize,
    /// The spot's hatched cells, if there is a spot. All other faults are then quiet.
    culprits: Option<HashSet<Cell>>,
    badges: Vec<Badge>,
}

impl FaultMarks {
    pub fn new(drawing: &Drawing) -> Option<Self> {
        let (View { tiling, timeline, marked_faults, .. }, lattice) =
            (&*drawing.view, &drawing.lattice);
        if *marked_faults == MarkedFaults::Nothing && timeline.stop.is_none() {
            return None;
        }
        let since = timeline.stop.as_ref().map_or(0, |stop| stop.frame);
        let spot = timeline.stop.as_ref().and_then(|stop| stop.marks.as_ref());
        let mut marks = Self {
            marks_faults: *marked_faults != MarkedFaults::Nothing,
            // A replay that stops early has not come to most of the board.
            marks_uncovered: *marked_faults == MarkedFaults::All
                || timeline.stop.is_some() && timeline.tiles_shown() == tiling.tiles.len(),
            since,
            culprits: spot.map(|spot| spot.hatched.iter().copied().collect()),
            badges: Vec::new(),
        };
        if spot.is_none() {
            marks.badges =
                badges::lay_out(lattice, tiling.faults(), |cell| marks.covers(tiling, cell));
        }
        Some(marks)
    }

    fn covers(&self, tiling: &Tiling, cell: Cell) -> bool {
        let is_uncovered = self.marks_uncovered && tiling.grid.get(cell) == Some(Label::EMPTY);
        self.marks_faults && (tiling.is_at_fault(cell) || is_uncovered)
    }

    /// Whether a cell is hatched and heavily outlined, and not only thinly.
    fn is_strong(&self, tiling: &Tiling, cell: Cell) -> bool {
        self.culprits
            .as_ref()
            .map_or_else(|| self.covers(tiling, cell), |cells| cells.contains(&cell))
    }

    /// What a marked cell is drawn on, and when.
    fn paint(&self, drawing: &Drawing, cell: Cell) -> Option<Paint> {
        let View { tiling, timeline, .. } = &*drawing.view;
        let is_strong = self.is_strong(tiling, cell);
        let bare = Paint { fill: drawing.theme.paper, life: timeline.hole, is_pale: false };
        let is_bare = tiling.grid[cell] == Label::EMPTY || is_strong && self.culprits.is_some();
        if !is_strong && (self.since > 0 || !self.covers(tiling, cell)) {
            return None;
        }
        let paint = drawing.paint(cell).or(is_bare.then_some(bare))?;
        Some(Paint { life: FrameRange::since(paint.life.from.max(self.since)), ..paint })
    }

    pub fn draw_cells(&self, drawing: &Drawing, painter: &mut Painter, cells: &Region) {
        let (lattice, tiling, ink) = (&drawing.lattice, drawing.tiling(), drawing.theme.fault);
        let marked = || cells.cells().filter_map(|cell| Some((cell, self.paint(drawing, cell)?)));
        let has_room = lattice.cell_size >= MIN_HATCHED_CELL;
        for (cell, paint) in marked().filter(|(cell, _)| self.is_strong(tiling, *cell)) {
            if has_room {
                hatch(drawing, painter, cell, paint);
            } else if tiling.grid[cell] != Label::EMPTY {
                painter.rect(lattice.square(cell), ink, paint.life);
            }
        }
        let heavy =
            lattice.outline + 2 * (lattice.cell_size / 40).max((lattice.cell_size >= 16).into());
        for (cell, paint) in
            marked().filter(|(cell, _)| has_room || tiling.grid[*cell] == Label::EMPTY)
        {
            let is_strong = self.is_strong(tiling, cell);
            let is_alike = |beside| {
                if is_strong { self.is_strong(tiling, beside) } else { self.covers(tiling, beside) }
            };
            let width = if is_strong { heavy } else { lattice.outline };
            let sides = lattice
                .sides(&Region::from_cell(cell), width.max(1))
                .into_iter()
                .zip(cell.around());
            for (side, _) in
                sides.filter(|&(_, beside)| drawing.is_edge(cell, beside) || !is_alike(beside))
            {
                painter.rect(side, ink, paint.life);
            }
        }
    }

    /// Draws what goes over the labels and the frame: the rings, and the faults' numbers.
    pub fn draw_on_top(&self, drawing: &Drawing, painter: &mut Painter) {
        let Drawing { view, lattice, theme, .. } = drawing;
        let ringed =
            view.timeline.stop.iter().flat_map(|stop| &stop.marks).flat_map(|spot| &spot.ringed);
        for &cell in ringed.filter(|&&cell| lattice.window.contains(cell)) {
            let ((x, y), radius) = (lattice.square(cell).middle(), 0.37 * lattice.cell_size as f32);
            for (size, colour) in [(1.07 * radius, theme.paper), (radius, theme.focus)] {
                painter.draw(
                    Item::Symbol { symbol: &RING, x, y, size, colour },
                    FrameRange::since(self.since),
                );
            }
        }
        // The lowest number goes on top of a crowd.
        for badge in self.badges.iter().rev() {
            if let Some(Paint { life, .. }) = self.paint(drawing, badge.cell) {
                badge.draw(drawing, painter, life);
            }
        }
    }
}

/// Stripes a cell, but for the band that its label is on.
fn hatch(drawing: &Drawing, painter: &mut Painter, cell: Cell, Paint { fill, life, .. }: Paint) {
    let (square, side) = (drawing.lattice.square(cell), drawing.lattice.cell_size);
    let colour = drawing.theme.fault_on(fill);
    let (x, y) = (square.left as f32, square.top as f32);
    painter.draw(Item::Symbol { symbol: &HATCHING, x, y, size: side as f32, colour }, life);
    if drawing.labels.is_some() && drawing.paint(cell).is_some() {
        let (inset, rim) = (side / 12, side * 6 / 25);
        let Rect { left, top, right, bottom } = square;
        painter.rect(
            Rect { left: left + inset, top: top + rim, right: right - inset, bottom: bottom - rim },
            fill,
            life,
        );
    }
}
