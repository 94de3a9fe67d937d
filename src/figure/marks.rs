//! Marking faults by shape: hatching, a heavy outline, and the number that the message repeats.

use std::sync::LazyLock;

use tiny_skia::PathBuilder;

use super::lattice::Lattice;
use super::panel::{Paint, Panel};
use super::text;
use crate::board::{Cell, Label, Region, Tiling};
use crate::colour::{self, BLACK, FAULT, WHITE};
use crate::scene::{Item, Pen, Rect, Shape};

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
    badges: Vec<Badge>,
}

/// A fault's number on a disc.
struct Badge {
    number: usize,
    cell: Cell,
    middle: (f32, f32),
}

impl Marks {
    pub fn new(panel: &Panel, uncovered: bool) -> Self {
        let (tiling, lattice) = (panel.tiling, &panel.lattice);
        let mut marks = Self { uncovered, badges: Vec::new() };
        for (number, fault) in (1..).zip(tiling.faults()) {
            let is_shown =
                |cell: &Cell| lattice.window.contains(*cell) && marks.covers(tiling, *cell);
            let cells = fault.cells.iter().copied().filter(is_shown);
            let badge_at =
                |cell| places(lattice, cell).map(move |middle| Badge { number, cell, middle });
            let is_clear = |Badge { middle: (x, y), .. }: &Badge| {
                let distance = |other: &Badge| (other.middle.0 - x, other.middle.1 - y);
                let reach = 2.2 * radius(lattice);
                marks.badges.iter().map(distance).all(|(x, y)| x * x + y * y >= reach * reach)
            };
            // The first place on any of its cells is better than a later one.
            let mut places = cells
                .clone()
                .flat_map(|cell| badge_at(cell).take(1))
                .chain(cells.flat_map(badge_at));
            let badge = places.clone().find(is_clear).or_else(|| places.next());
            marks.badges.extend(badge);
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
        let radius = radius(&panel.lattice);
        // The lowest number goes on top of a crowd.
        for &Badge { number, cell, middle: (x, y) } in self.badges.iter().rev() {
            let Some(Paint { life, .. }) = self.paint(panel, cell) else { continue };
            for (size, colour) in [(1.15 * radius, WHITE), (radius, FAULT)] {
                pen.draw(Item::Stamp { shape: &DISC, x, y, size, colour }, life);
            }
            let size = if number < 10 { 1.4 } else { 1.15 } * radius;
            text::draw(pen, &number.to_string(), (x, y), size, WHITE, life);
        }
    }
}

/// The radius of a badge.
fn radius(Lattice { bounds, cell, .. }: &Lattice) -> f32 {
    (0.17 * *cell as f32).max(bounds.width().max(bounds.height()) as f32 / 64.0).max(8.0).round()
}

/// Where a cell's badge may go: in its corners, or beside a cell so small that it would hide it.
fn places(lattice: &Lattice, cell: Cell) -> impl Iterator<Item = (f32, f32)> + Clone + use<> {
    let (side, radius, (x, y)) =
        (lattice.cell as f32, radius(lattice), lattice.square(cell).middle());
    let clearance = if radius > side { 1.5 * side } else { 0.15 * side };
    let away = (0.5 * side - 0.9 * radius).max(0.7 * radius + clearance);
    let corners = [(-away, -away), (away, -away), (-away, away), (away, away)];
    let mut places = corners.map(|(right, down)| ((x + right).round(), (y + down).round()));
    places.sort_by_key(|&(x, y)| !lattice.bounds.meets(Rect::sized(x as i32, y as i32, 1, 1)));
    places.into_iter()
}
