//! The faults' numbers, each on a disc.

use super::board::Drawing;
use super::lattice::Lattice;
use crate::board::{Cell, Fault};
use crate::draw::colour;
use crate::draw::figure::stamps::DISC;
use crate::draw::scene::{FrameRange, Item, Painter, Rect};

pub(super) struct Badge {
    number: usize,
    pub cell: Cell,
    middle: (f32, f32),
}

/// A badge for each fault that has a marked cell in the window, clear of the others if it can be.
pub(super) fn lay_out(
    lattice: &Lattice,
    faults: &[Fault],
    is_marked: impl Fn(Cell) -> bool,
) -> Vec<Badge> {
    let (mut badges, reach) = (Vec::<Badge>::new(), 2.2 * radius(lattice));
    for (number, fault) in (1..).zip(faults) {
        let cells =
            fault.cells.iter().filter(|&&cell| lattice.window.contains(cell) && is_marked(cell));
        // The first place on any of its cells is better than a later one.
        let firsts = cells.clone().map(|&cell| (cell, places(lattice, cell)[0]));
        let others = cells.flat_map(|&cell| places(lattice, cell).map(|middle| (cell, middle)));
        let mut places = firsts.chain(others);
        let is_clear = |&(_, (x, y)): &(Cell, (f32, f32))| {
            let mut distances = badges.iter().map(|other| (other.middle.0 - x, other.middle.1 - y));
            distances.all(|(x, y)| x * x + y * y >= reach * reach)
        };
        let place = places.clone().find(is_clear).or_else(|| places.next());
        badges.extend(place.map(|(cell, middle)| Badge { number, cell, middle }));
    }
    badges
}

impl Badge {
    pub fn draw(
        &self,
        Drawing { lattice, lettering, theme, .. }: &Drawing,
        painter: &mut Painter,
        life: FrameRange,
    ) {
        let (radius, (x, y)) = (radius(lattice), self.middle);
        for (size, colour) in [(1.15 * radius, theme.paper), (radius, theme.fault)] {
            painter.draw(Item::Symbol { symbol: &DISC, x, y, size, colour }, life);
        }
        let size = if self.number < 10 { 1.4 } else { 1.15 } * radius;
        lettering.draw(
            painter,
            &self.number.to_string(),
            (x, y),
            size,
            colour::text_on(theme.fault),
            life,
        );
    }
}

fn radius(lattice: &Lattice) -> f32 {
    (0.17 * lattice.cell_size as f32)
        .max(lattice.extent() as f32 / 64.0)
        .max(8.0 * lattice.dot)
        .round()
}

/// Where a cell's badge may go: in its corners, or beside a cell so small that it would hide it.
/// Those on the board come first.
fn places(lattice: &Lattice, cell: Cell) -> [(f32, f32); 4] {
    let (side, radius, (x, y)) =
        (lattice.cell_size as f32, radius(lattice), lattice.square(cell).middle());
    let clearance = if radius > side { 1.5 * side } else { 0.15 * side };
    let away = (0.5 * side - 0.9 * radius).max(0.7 * radius + clearance);
    let corners = [(-away, -away), (away, -away), (-away, away), (away, away)];
    let mut places = corners.map(|(right, down)| ((x + right).round(), (y + down).round()));
    places.sort_by_key(|&(x, y)| !lattice.bounds.meets(Rect::sized(x as i32, y as i32, 1, 1)));
    places
}
