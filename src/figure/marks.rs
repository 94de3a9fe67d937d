//! Marking faults by shape: hatching, a heavy outline, and the number that the message repeats.

use std::sync::LazyLock;

use tiny_skia::PathBuilder;

use super::panel::{Paint, Panel};
use super::text;
use crate::board::{Cell, FaultKind, Label, Region, Tiling};
use crate::colour::{self, BLACK, FAULT, WHITE};
use crate::scene::{Item, Life, Pen, Shape};

/// Smaller cells have no room for hatching, and are filled instead.
const MIN_HATCHED_CELL: i32 = 8;

/// Diagonal stripes across a square of one em. They join those of the next square.
static HATCHING: LazyLock<Shape> = LazyLock::new(|| {
    let mut path = PathBuilder::new();
    for stripe in 0..8 {
        let [near, far] =
            [-0.015, 0.015].map(|edge| ((stripe as f32 + 0.5) / 4.0 + edge) * Shape::EM);
        let end = |sum: f32| (sum.min(Shape::EM), (sum - Shape::EM).max(0.0));
        let ((ax, ay), (bx, by)) = (end(near), end(far));
        path.move_to(ax, ay);
        [(bx, by), (by, bx), (ay, ax)].into_iter().for_each(|(x, y)| path.line_to(x, y));
        path.close();
    }
    shape(0, path)
});

/// A disc with a radius of one em.
static DISC: LazyLock<Shape> = LazyLock::new(|| {
    let mut path = PathBuilder::new();
    path.push_circle(0.0, 0.0, Shape::EM);
    shape(1, path)
});

fn shape(index: u32, path: PathBuilder) -> Shape {
    // Glyphs have the ids below.
    Shape { id: (1 << 16) + index, path: path.finish().expect("the path has segments") }
}

pub(super) struct Marks {
    /// Whether uncovered cells count. In an exam's half-filled board they don't.
    uncovered: bool,
    /// Each fault's number, and the cell that carries it.
    numbers: Vec<(usize, Cell)>,
}

impl Marks {
    pub fn new(panel: &Panel, uncovered: bool) -> Self {
        let (tiling, window) = (panel.tiling, &panel.lattice.window);
        let mut marks = Self { uncovered, numbers: Vec::new() };
        for (number, fault) in (1..)
            .zip(tiling.faults())
            .filter(|(_, fault)| uncovered || fault.kind != FaultKind::Uncovered)
        {
            let cells = || {
                fault
                    .cells
                    .iter()
                    .copied()
                    .filter(|&cell| window.contains(cell) && marks.covers(tiling, cell))
            };
            let free = cells().find(|cell| marks.numbers.iter().all(|(_, taken)| taken != cell));
            let cell = free.or_else(|| cells().next());
            marks.numbers.extend(cell.map(|cell| (number, cell)));
        }
        marks
    }

    fn covers(&self, tiling: &Tiling, cell: Cell) -> bool {
        tiling.is_marked(cell) || self.uncovered && tiling.grid.get(cell) == Some(Label::EMPTY)
    }

    /// What a marked cell is drawn on, and when.
    fn paint(&self, panel: &Panel, cell: Cell) -> Option<Paint> {
        let bare = Paint { fill: WHITE, life: panel.timeline.hole, is_muted: false };
        match panel.tiling.grid[cell] {
            _ if !self.covers(panel.tiling, cell) => None,
            Label::EMPTY => Some(bare),
            _ => panel.paint(cell),
        }
    }

    pub fn draw_cells(&self, panel: &Panel, pen: &mut Pen, cells: &Region) {
        let lattice = &panel.lattice;
        let marked = || cells.cells().filter_map(|cell| Some((cell, self.paint(panel, cell)?)));
        for (cell, Paint { fill, life, .. }) in marked() {
            let square = lattice.square(cell);
            if lattice.cell >= MIN_HATCHED_CELL {
                let colour = if colour::text_on(fill) == BLACK { FAULT } else { WHITE };
                let (x, y, size) = (square.left as f32, square.top as f32, lattice.cell as f32);
                pen.draw(Item::Stamp { shape: &HATCHING, x, y, size, colour }, life);
            } else if panel.tiling.grid[cell] != Label::EMPTY {
                pen.rect(square, FAULT, life);
            }
        }
        let width = lattice.outline + 2 * (lattice.cell / 40).max((lattice.cell >= 16).into());
        for (cell, paint) in marked().filter(|(cell, _)| {
            lattice.cell >= MIN_HATCHED_CELL || panel.tiling.grid[*cell] == Label::EMPTY
        }) {
            let sides =
                lattice.sides(&Region::of(cell), width.max(1)).into_iter().zip(cell.around());
            for (side, _) in sides.filter(|&(_, beside)| {
                panel.is_edge(cell, beside) || !self.covers(panel.tiling, beside)
            }) {
                pen.rect(side, FAULT, paint.life);
            }
        }
    }

    pub fn draw_numbers(&self, panel: &Panel, pen: &mut Pen) {
        let (bounds, side) = (panel.lattice.bounds, panel.lattice.cell as f32);
        let radius =
            (0.17 * side).max(bounds.width().max(bounds.height()) as f32 / 64.0).max(8.0).round();
        // The lowest number goes on top of a crowd.
        for &(number, cell) in self.numbers.iter().rev() {
            let Some(Paint { life, .. }) = self.paint(panel, cell) else { continue };
            // It sits in the cell's corner, or beside a cell so small that it would hide it.
            let (x, y) = panel.lattice.square(cell).middle();
            let away = (0.5 * side - 0.9 * radius).max(0.7 * radius + 0.15 * side);
            let place = |middle: f32, start: i32| {
                (if middle - away < start as f32 { middle + away } else { middle - away }).round()
            };
            let (x, y) = (place(x, bounds.left), place(y, bounds.top));
            disc(pen, (x, y), radius, life);
            text::draw(
                pen,
                &number.to_string(),
                (x, y),
                if number < 10 { 1.4 } else { 1.15 } * radius,
                WHITE,
                life,
            );
        }
    }
}

fn disc(pen: &mut Pen, (x, y): (f32, f32), radius: f32, life: Life) {
    for (size, colour) in [(1.15 * radius, WHITE), (radius, FAULT)] {
        pen.draw(Item::Stamp { shape: &DISC, x, y, size, colour }, life);
    }
}
