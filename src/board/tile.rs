//! Tiles, and how a grid of labels is cut into them.
//!
//! A tile is a connected group of cells with one label, of any shape, since a wrong board has to be
//! drawn too. The largest board has over five million tiles, so a [`Tile`] is kept to a few bytes,
//! and an L is recognised without a flood fill.

use super::geometry::EDGE_OFFSETS;
use super::{Call, Cell, Grid, Quadrant};

/// A connected group of cells with one label.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tile {
    first_row: u16,
    first_col: u16,
    /// The depth of the smallest block of the recursion that holds it, from 1 for the whole board.
    /// In the reference tiling, that is the depth of the call that places it.
    pub level: u8,
    pub shape: Shape,
}

/// The shape of a [`Tile`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// A 2×2 square that lacks this quadrant.
    L(Quadrant),
    /// A whole 2×2 square.
    Square,
    /// Any other shape, with its number of cells. The count stops at 255.
    Other(u8),
}

impl Shape {
    /// Returns the steps down and right from [`Tile::corner`] to the cells that share an edge with
    /// an L. For other shapes, they lead to those that share one with the first cell.
    pub(super) fn surroundings(self) -> &'static [(isize, isize)] {
        /// The steps for each quadrant that an L may lack, in the order of [`Quadrant::ALL`].
        static AROUND_L: [[(isize, isize); 7]; 4] = [
            [(-1, 1), (0, 0), (0, 2), (1, -1), (1, 2), (2, 0), (2, 1)],
            [(-1, 0), (0, -1), (0, 1), (1, -1), (1, 2), (2, 0), (2, 1)],
            [(-1, 0), (-1, 1), (0, -1), (0, 2), (1, 0), (1, 2), (2, 1)],
            [(-1, 0), (-1, 1), (0, -1), (0, 2), (1, -1), (1, 1), (2, 0)],
        ];
        match self {
            Self::L(lacking) => &AROUND_L[lacking as usize],
            Self::Square | Self::Other(_) => &EDGE_OFFSETS,
        }
    }
}

impl Tile {
    /// Makes a tile from its `first` cell in reading order and two corners of its bounding box.
    fn new(grid: &Grid, first: Cell, top_left: Cell, bottom_right: Cell, shape: Shape) -> Self {
        // Two cells are in the same block of side 2^k if their rows and their columns differ only
        // in the lowest k bits. Rows 3 and 4 differ in three bits, so they need a block of side 8.
        // The `| 1` puts a single cell in a 2×2 block.
        let differing_bits = (top_left.row ^ bottom_right.row) | (top_left.col ^ bottom_right.col);
        let levels_below = (differing_bits | 1).ilog2();
        let level = (grid.padded_side().ilog2() - levels_below) as u8;
        Self { first_row: first.row as u16, first_col: first.col as u16, level, shape }
    }

    /// Returns its first cell in reading order.
    pub fn first(&self) -> Cell {
        Cell::new(self.first_row.into(), self.first_col.into())
    }

    /// Returns the top-left cell of an L's 2×2 square, or the first cell of another shape.
    pub fn corner(&self) -> Cell {
        let starts_at_top_right = self.shape == Shape::L(Quadrant::TopLeft);
        self.first().offset(0, -isize::from(starts_at_top_right))
    }

    pub fn is_l(&self) -> bool {
        matches!(self.shape, Shape::L(_))
    }

    /// Returns its number of cells, up to 255.
    pub fn size(&self) -> usize {
        match self.shape {
            Shape::L(_) => 3,
            Shape::Square => 4,
            Shape::Other(size) => size.into(),
        }
    }
}

/// The owner of a cell that no tile covers.
pub(super) const NO_OWNER: u32 = u32::MAX;

/// A grid's tiles, and the cells that each covers.
pub(super) struct Partition {
    /// The tiles, in the reading order of their first cells.
    pub tiles: Vec<Tile>,
    /// For each cell, the index of its tile, or [`NO_OWNER`].
    pub owners: Vec<u32>,
}

/// Cuts a grid into tiles.
///
/// Some programs print a few colour codes in place of numbers, so that tiles with one label touch.
/// A group of cells that is made of whole tiles of the `reference` is cut into those tiles.
pub(super) fn cut_into_tiles(grid: &Grid, reference: Option<Call>) -> Partition {
    let partition = group_cells(grid, &grid.labels);
    let may_have_merged =
        partition.tiles.iter().any(|tile| tile.size() > 3 && tile.size() % 3 == 0);
    if let Some(reference) = reference
        && may_have_merged
        && !has_one_flood(grid, &partition.tiles)
    {
        let keys = separate_reference_tiles(grid, partition, reference);
        return group_cells(grid, &keys);
    }
    partition
}

/// Makes a tile of each connected group of cells with the same key. There is a key for each cell.
fn group_cells<Key: Copy + PartialEq>(grid: &Grid, keys: &[Key]) -> Partition {
    let mut tiles = Vec::with_capacity(keys.len() / 3);
    let mut owners = vec![NO_OWNER; keys.len()];
    for (start, first) in grid.region().cells().enumerate() {
        if owners[start] != NO_OWNER || !grid.labels[start].is_tile() {
            continue;
        }
        let owner = tiles.len() as u32;
        let has_key = |cell| grid.index_of(cell).is_some_and(|index| keys[index] == keys[start]);
        if let Some((tile, cells)) = find_l(grid, first, has_key) {
            for cell in cells {
                owners[grid.flat_index(cell)] = owner;
            }
            tiles.push(tile);
        } else {
            tiles.push(flood_fill(grid, first, has_key, &mut owners, owner));
        }
    }
    Partition { tiles, owners }
}

/// Returns the tile that starts at `first`, and its cells, if that tile is an L.
#[inline]
fn find_l(grid: &Grid, first: Cell, has_key: impl Fn(Cell) -> bool) -> Option<(Tile, [Cell; 3])> {
    let right = first.offset(0, 1);
    let below = first.offset(1, 0);
    let below_right = first.offset(1, 1);
    let below_left = first.offset(1, -1);
    let (lacking, cells) = match (has_key(right), has_key(below), has_key(below_right)) {
        (true, true, false) => (Quadrant::BottomRight, [first, right, below]),
        (true, false, true) => (Quadrant::BottomLeft, [first, right, below_right]),
        (false, true, true) => (Quadrant::TopRight, [first, below, below_right]),
        (false, true, false) if has_key(below_left) => {
            (Quadrant::TopLeft, [first, below_left, below])
        }
        _ => return None,
    };
    let corner = if lacking == Quadrant::TopLeft { first.offset(0, -1) } else { first };
    let shape = Shape::L(lacking);
    let has_more_cells =
        shape.surroundings().iter().any(|&(down, right)| has_key(corner.offset(down, right)));
    if has_more_cells {
        return None;
    }
    Some((Tile::new(grid, first, corner, corner.offset(1, 1), shape), cells))
}

/// Gives `owner` all cells with the key that are connected to `first`, and returns their tile. This
/// is for tiles that are known not to be an L.
fn flood_fill(
    grid: &Grid,
    first: Cell,
    has_key: impl Fn(Cell) -> bool,
    owners: &mut [u32],
    owner: u32,
) -> Tile {
    let mut size: u8 = 0;
    let mut top_left = first;
    let mut bottom_right = first;
    // The first cell is kept out of `pending`, so that a tile of one cell allocates nothing.
    let mut pending = Vec::new();
    let mut next = Some(first);
    owners[grid.flat_index(first)] = owner;
    while let Some(cell) = next {
        size = size.saturating_add(1);
        // No cell is above the first, so the top row is already right.
        top_left.col = top_left.col.min(cell.col);
        bottom_right.row = bottom_right.row.max(cell.row);
        bottom_right.col = bottom_right.col.max(cell.col);
        for neighbour in cell.around() {
            if has_key(neighbour) && owners[grid.flat_index(neighbour)] == NO_OWNER {
                owners[grid.flat_index(neighbour)] = owner;
                pending.push(neighbour);
            }
        }
        next = pending.pop();
    }
    // A connected shape that spans 2×2 and is no L has all four cells.
    let spans_two_by_two = bottom_right == top_left.offset(1, 1);
    let shape = if spans_two_by_two { Shape::Square } else { Shape::Other(size) };
    Tile::new(grid, first, top_left, bottom_right, shape)
}

/// Returns whether one label has spread over many cells, while every other label is on one small
/// tile. Colour codes never look like that. It is what a board's filler or a runaway write looks
/// like, and nothing then shows that there are tiles under that label at all.
fn has_one_flood(grid: &Grid, tiles: &[Tile]) -> bool {
    const CELLS_OF_FOUR_TILES: usize = 12;
    const CELLS_OF_TWO_TILES: usize = 6;
    let Some(flood) = tiles.iter().find(|tile| tile.size() > CELLS_OF_FOUR_TILES) else {
        return false;
    };
    let flood_label = grid[flood.first()];
    let mut is_seen = vec![false; grid.names.capacity()];
    for tile in tiles {
        let label = grid[tile.first()];
        if label == flood_label {
            continue;
        }
        if tile.size() >= CELLS_OF_TWO_TILES || is_seen[label.index()] {
            return false;
        }
        is_seen[label.index()] = true;
    }
    true
}

/// Returns a key for each cell, by which to group the cells again. A group that is made of whole
/// tiles of the reference gets a new key for each of them, and any other group keeps its one key.
fn separate_reference_tiles(grid: &Grid, partition: Partition, reference: Call) -> Vec<u32> {
    let group_count = partition.tiles.len();
    let mut keys = partition.owners;
    let indices_of = |call: Call| call.tile().map(|cell| grid.flat_index(cell));

    // A group is left as it is if it covers the hole, or only a part of one of those tiles.
    let mut is_separable = vec![true; group_count];
    let mut leave_whole = |group: u32| {
        if group != NO_OWNER {
            is_separable[group as usize] = false;
        }
    };
    leave_whole(keys[grid.flat_index(reference.hole)]);
    reference.visit(&mut |call| {
        let groups = indices_of(call).map(|index| keys[index]);
        if groups != [groups[0]; 3] {
            for group in groups {
                leave_whole(group);
            }
        }
    });

    let mut unused_key = group_count as u32;
    reference.visit(&mut |call| {
        let indices = indices_of(call);
        let group = keys[indices[0]];
        if group != NO_OWNER && is_separable[group as usize] {
            for index in indices {
                keys[index] = unused_key;
            }
            unused_key += 1;
        }
    });
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Label;

    /// Cuts a 4×4 board with a character for each cell, and with its hole at 0,0.
    fn cut(rows: [&str; 4], reference: Option<Call>) -> Vec<Tile> {
        let mut grid = Grid::empty(4, 4);
        grid.labels = rows.concat().bytes().map(|byte| Label(byte.into())).collect();
        grid.labels[0] = Label::HOLE;
        cut_into_tiles(&grid, reference).tiles
    }

    #[test]
    fn each_connected_group_gets_its_shape_and_level() {
        let tiles = cut(["#abb", "aabb", "cccd", "eeed"], None);
        let shapes: Vec<Shape> = tiles.iter().map(|tile| tile.shape).collect();
        let bar = Shape::Other(3);
        assert_eq!(shapes, [Shape::L(Quadrant::TopLeft), Shape::Square, bar, Shape::Other(2), bar]);
        let levels: Vec<u8> = tiles.iter().map(|tile| tile.level).collect();
        assert_eq!(levels, [2, 2, 1, 2, 1]);
    }

    #[test]
    fn touching_tiles_of_one_colour_are_told_apart_by_the_reference() {
        let rows = ["#aaa", "aaba", "abba", "aaaa"];
        assert_eq!(cut(rows, None).len(), 2);
        let tiles = cut(rows, Some(Call::root(4, Cell::new(0, 0))));
        assert_eq!(tiles.len(), 5);
        assert!(tiles.iter().all(Tile::is_l));
    }
}
