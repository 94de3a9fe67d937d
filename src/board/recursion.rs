//! The divide and conquer that solving, judging and animating all follow.

use std::fmt;

use super::geometry::{Cell, Quadrant, Region};

/// One recursive call: a square block in which one cell is already taken.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Call {
    pub corner: Cell,
    pub side: usize,
    /// The board's hole, or the cell that a caller's centre tile covers.
    pub hole: Cell,
}

impl Call {
    pub fn root(side: usize, hole: Cell) -> Self {
        Self { corner: Cell::new(0, 0), side, hole }
    }

    pub fn region(&self) -> Region {
        let Cell { row, col } = self.corner;
        Region { rows: row..row + self.side, cols: col..col + self.side }
    }

    pub fn quadrant_of(&self, cell: Cell) -> Quadrant {
        let half = self.side / 2;
        Quadrant::new(cell.row >= self.corner.row + half, cell.col >= self.corner.col + half)
    }

    pub fn hole_quadrant(&self) -> Quadrant {
        self.quadrant_of(self.hole)
    }

    /// The cell of `quadrant` that touches the block's centre.
    pub fn centre(&self, quadrant: Quadrant) -> Cell {
        quadrant.towards(Quadrant::BottomRight.towards(self.corner, self.side / 2 - 1), 1)
    }

    /// The tile that this call places, in reading order.
    pub fn tile(&self) -> [Cell; 3] {
        self.hole_quadrant().others().map(|quadrant| self.centre(quadrant))
    }

    pub fn child(&self, quadrant: Quadrant) -> Self {
        let side = self.side / 2;
        let hole = if quadrant == self.hole_quadrant() { self.hole } else { self.centre(quadrant) };
        Self { corner: quadrant.towards(self.corner, side), side, hole }
    }

    /// The calls that this one makes, in reading order. A 2×2 block makes none.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let count = if self.side > 2 { 4 } else { 0 };
        Quadrant::ALL.into_iter().take(count).map(move |quadrant| self.child(quadrant))
    }

    /// Visits this call and all below it, in the order in which the reference numbers their tiles.
    pub fn visit(self, visitor: &mut impl FnMut(Self)) {
        visitor(self);
        self.children().for_each(|child| child.visit(visitor));
    }

    /// Whether `test` holds for this call and all below it, asked in the order of [`Self::visit`].
    pub fn all(self, test: &mut impl FnMut(Self) -> bool) -> bool {
        test(self) && self.children().all(|child| child.all(test))
    }

    /// Returns the first call in the order of [`Self::visit`] for which `test` holds.
    pub fn find(self, test: impl Fn(Self) -> bool + Copy) -> Option<Self> {
        if test(self) { Some(self) } else { self.children().find_map(|child| child.find(test)) }
    }
}

/// As a program would write it.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { corner: Cell { row, col }, side, hole } = self;
        write!(f, "tile(top={row}, left={col}, size={side}, hole=({hole}))")
    }
}
