//! One tile.

use super::{Cell, Grid, Quadrant};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tile {
    first: [u16; 2],
    /// The depth of the smallest aligned block that holds it, from 1 for the whole board.
    pub level: u8,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A 2×2 square that lacks this quadrant.
    L(Quadrant),
    Square,
    /// Anything else, of so many cells, up to 255.
    Other(u8),
}

impl Shape {
    /// The cells that share an edge with an L, from its [`Tile::corner`]. For other shapes, those
    /// that share one with the first cell.
    pub(super) fn surroundings(self) -> &'static [(isize, isize)] {
        /// In the order of [`Quadrant::ALL`].
        static AROUND_L: [[(isize, isize); 7]; 4] = [
            [(-1, 1), (0, 0), (0, 2), (1, -1), (1, 2), (2, 0), (2, 1)],
            [(-1, 0), (0, -1), (0, 1), (1, -1), (1, 2), (2, 0), (2, 1)],
            [(-1, 0), (-1, 1), (0, -1), (0, 2), (1, 0), (1, 2), (2, 1)],
            [(-1, 0), (-1, 1), (0, -1), (0, 2), (1, -1), (1, 1), (2, 0)],
        ];
        match self {
            Self::L(lacking) => &AROUND_L[lacking as usize],
            Self::Square | Self::Other(_) => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
        }
    }
}

impl Tile {
    /// `last` has its greatest row and column, and `corner` its least.
    pub(super) fn new(grid: &Grid, first: Cell, [corner, last]: [Cell; 2], shape: Shape) -> Self {
        // The highest bit in which opposite corners differ tells the block that holds both.
        let below = ((corner.row ^ last.row) | (corner.col ^ last.col) | 1).ilog2();
        let level = (grid.padded_side().ilog2() - below) as u8;
        Self { first: [first.row as u16, first.col as u16], level, shape }
    }

    /// Its first cell in reading order.
    pub fn first(&self) -> Cell {
        Cell::new(self.first[0].into(), self.first[1].into())
    }

    pub fn is_l(&self) -> bool {
        matches!(self.shape, Shape::L(_))
    }

    /// Its number of cells, up to 255.
    pub fn size(&self) -> usize {
        match self.shape {
            Shape::L(_) => 3,
            Shape::Square => 4,
            Shape::Other(size) => size.into(),
        }
    }

    /// For an L, the top-left cell of its 2×2 square. For other shapes, the first cell.
    pub fn corner(&self) -> Cell {
        self.first().offset(0, -isize::from(self.shape == Shape::L(Quadrant::TopLeft)))
    }
}
