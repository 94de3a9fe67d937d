//! Marking faults by shape: hatching, a heavy outline, and the number that the message repeats.

use std::collections::HashSet;

use super::badges::{self, Badge};
use super::{LISTED, Stop};
use crate::board::{Cell, Label, Region, Tiling};
use crate::colour::{self, BLACK, Theme, WHITE};
use crate::figure::drawing::{Drawing, HATCHING, Paint};
use crate::figure::style::Style;
use crate::figure::view::View;
use crate::scene::{Item, Life, Pen, Rect};

/// Smaller cells have no room for hatching, and are filled instead.
const MIN_HATCHED_CELL: i32 = 8;

/// Which of a board's faults are marked.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::figure) enum Marking {
    Nothing,
    /// All but uncovered cells, which an exam's half-filled board is meant to have.
    Covered,
    All,
}

impl Marking {
    /// This marking, unless the style wants none or the board needs none.
    pub fn unless_off(self, tiling: &Tiling, style: &Style) -> Self {
        if style.no_marks || tiling.faults().is_empty() { Self::Nothing } else { self }
    }
}

pub(in crate::figure) struct FaultMarks {
    /// Whether uncovered cells count. In an exam's half-filled board they don't.
    marks_uncovered: bool,
    /// The first frame that has marks.
    since: usize,
    /// The cells of the first wrong step, if it is known. All other faults are then quiet.
    culprits: Option<HashSet<Cell>>,
    badges: Vec<Badge>,
}

impl FaultMarks {
    pub fn new(drawing: &Drawing) -> Option<Self> {
        let (View { tiling, timeline, marking, .. }, lattice) = (&*drawing.view, &drawing.lattice);
        if *marking == Marking::Nothing && timeline.stop.is_none() {
            return None;
        }
        let since = timeline.stop.as_ref().map_or(0, |stop| stop.frame);
        let step = timeline.stop.as_ref().and_then(|stop| stop.step.as_ref());
        let mut marks = Self {
            // A replay that stops early has not come to most of the board.
            marks_uncovered: *marking == Marking::All
                || timeline.stop.is_some() && timeline.tiles_shown() == tiling.tiles.len(),
            since,
            culprits: step
                .filter(|_| *marking != Marking::Nothing)
                .map(|step| step.culprits().into_iter().collect()),
            badges: Vec::new(),
        };
        // A number is of use only where the text lists its fault.
        let is_listed = step.is_none() || since == 0 && tiling.fault_count() <= LISTED;
        if is_listed {
            marks.badges =
                badges::lay_out(lattice, tiling.faults(), |cell| marks.covers(tiling, cell));
        }
        Some(marks)
    }

    fn covers(&self, tiling: &Tiling, cell: Cell) -> bool {
        tiling.is_at_fault(cell)
            || self.marks_uncovered && tiling.grid.get(cell) == Some(Label::EMPTY)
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
        Some(Paint { life: Life::since(paint.life.from.max(self.since)), ..paint })
    }

    pub fn draw_cells(&self, drawing: &Drawing, pen: &mut Pen, cells: &Region) {
        let (lattice, tiling, ink) = (&drawing.lattice, drawing.view.tiling, drawing.theme.fault);
        let marked = || cells.cells().filter_map(|cell| Some((cell, self.paint(drawing, cell)?)));
        let has_room = lattice.cell_size >= MIN_HATCHED_CELL;
        for (cell, paint) in marked().filter(|(cell, _)| self.is_strong(tiling, *cell)) {
            if has_room {
                hatch(drawing, pen, cell, paint);
            } else if tiling.grid[cell] != Label::EMPTY {
                pen.rect(lattice.square(cell), ink, paint.life);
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
            let sides =
                lattice.sides(&Region::of(cell), width.max(1)).into_iter().zip(cell.around());
            for (side, _) in
                sides.filter(|&(_, beside)| drawing.is_edge(cell, beside) || !is_alike(beside))
            {
                pen.rect(side, ink, paint.life);
            }
        }
    }

    /// Draws what goes over the labels and the frame: the rings, and the faults' numbers.
    pub fn draw_on_top(&self, drawing: &Drawing, pen: &mut Pen) {
        if let Some(Stop { frame, step: Some(step) }) = &drawing.view.timeline.stop {
            step.draw_rings(drawing, pen, Life::since(*frame));
        }
        // The lowest number goes on top of a crowd.
        for badge in self.badges.iter().rev() {
            if let Some(Paint { life, .. }) = self.paint(drawing, badge.cell) {
                badge.draw(drawing, pen, life);
            }
        }
    }
}

/// Stripes a cell, but for the band that its label is on.
fn hatch(drawing: &Drawing, pen: &mut Pen, cell: Cell, Paint { fill, life, .. }: Paint) {
    let (square, side) = (drawing.lattice.square(cell), drawing.lattice.cell_size);
    let colour = if colour::text_on(fill) == BLACK { Theme::LIGHT.fault } else { WHITE };
    let (x, y) = (square.left as f32, square.top as f32);
    pen.draw(Item::Stamp { stencil: &HATCHING, x, y, size: side as f32, colour }, life);
    if drawing.labels.is_some() && drawing.paint(cell).is_some() {
        let (inset, rim) = (side / 12, side * 6 / 25);
        let Rect { left, top, right, bottom } = square;
        pen.rect(
            Rect { left: left + inset, top: top + rim, right: right - inset, bottom: bottom - rim },
            fill,
            life,
        );
    }
}
