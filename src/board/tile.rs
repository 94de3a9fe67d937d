//! One tile, and how a grid is cut into them.

use super::{Call, Cell, Grid, Quadrant};

/// The owner of a cell that no tile covers.
pub(super) const NO_OWNER: u32 = u32::MAX;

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

impl Tile {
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

/// Makes a tile of each connected group of cells with the same key. Returns the tiles, and for
/// each cell its place among them.
pub(super) fn connect<Key: PartialEq>(grid: &Grid, keys: &[Key]) -> (Vec<Tile>, Vec<u32>) {
    let levels = grid.padded_side().ilog2();
    let (mut tiles, mut owners) = (Vec::new(), vec![NO_OWNER; keys.len()]);
    let mut pending = Vec::new();
    for (start, first) in grid.region().cells().enumerate() {
        if owners[start] != NO_OWNER || !grid.labels[start].is_tile() {
            continue;
        }
        let (mut size, mut left, mut last) = (0_u8, first.col, first);
        owners[start] = tiles.len() as u32;
        pending.push(first);
        while let Some(cell) = pending.pop() {
            size = size.saturating_add(1);
            left = left.min(cell.col);
            last = Cell::new(last.row.max(cell.row), last.col.max(cell.col));
            for next in cell.around() {
                if let Some(index) = grid.index_of(next)
                    && keys[index] == keys[start]
                    && owners[index] == NO_OWNER
                {
                    owners[index] = owners[start];
                    pending.push(next);
                }
            }
        }

        let corner = Cell::new(first.row, left);
        let shape = if last == corner.offset(1, 1) {
            let lacks = |quadrant: &Quadrant| {
                grid.index_of(quadrant.towards(corner, 1))
                    .is_some_and(|index| keys[index] != keys[start])
            };
            Quadrant::ALL.into_iter().find(lacks).map_or(Shape::Square, Shape::L)
        } else {
            Shape::Other(size)
        };
        // The highest bit in which opposite corners differ tells the block that holds both.
        let level = levels - ((corner.row ^ last.row) | (corner.col ^ last.col) | 1).ilog2();
        tiles.push(Tile { first: [first.row as u16, first.col as u16], level: level as u8, shape });
    }
    (tiles, owners)
}

/// Gives each of the reference's tiles an owner of its own, within the groups that consist of
/// such tiles alone.
pub(super) fn separate(
    grid: &Grid,
    groups: usize,
    mut owners: Vec<u32>,
    reference: Call,
) -> Vec<u32> {
    let indices = |call: Call| call.tile().map(|cell| cell.row * grid.cols + cell.col);
    let mut whole = vec![true; groups];
    let mut spoil = |owner: u32| whole.get_mut(owner as usize).map(|whole| *whole = false);
    spoil(owners[reference.hole.row * grid.cols + reference.hole.col]);
    reference.visit(&mut |call| {
        let [first, second, third] = indices(call).map(|index| owners[index]);
        if first != second || first != third {
            [first, second, third].into_iter().for_each(|owner| _ = spoil(owner));
        }
    });
    let mut fresh = groups as u32;
    reference.visit(&mut |call| {
        if whole.get(owners[indices(call)[0]] as usize) == Some(&true) {
            indices(call).into_iter().for_each(|index| owners[index] = fresh);
            fresh += 1;
        }
    });
    owners
}
