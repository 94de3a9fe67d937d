//! A grid cut into its tiles.

use std::collections::BTreeMap;

use super::{Call, Cell, Fault, FaultKind, Findings, Grid, Label, Problem, Quadrant};

/// A board cut into tiles, with its faults if it has any.
///
/// It comes from [`Problem::solve`], or from a program's [`Output`](crate::Output). A tile is
/// then any connected group of cells with one label, L-shaped or not.
#[derive(Debug, Clone)]
pub struct Tiling {
    pub(crate) grid: Grid,
    /// In the reading order of their first cells, so that labels have no say in a picture.
    pub(crate) tiles: Vec<Tile>,
    /// For each cell, its place in `tiles`.
    owners: Vec<u32>,
    hole: Option<Cell>,
    pub(crate) findings: Findings,
}

const NO_OWNER: u32 = u32::MAX;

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

impl Tiling {
    /// Finds the tiles. Where a label covers several whole tiles of the `reference` recursion,
    /// as colour codes do, each of those is a tile.
    pub(crate) fn new(grid: Grid, reference: Option<Call>) -> Self {
        let (mut tiles, mut owners) = connect(&grid, &grid.labels);
        let merged = tiles.iter().any(|tile| tile.size() > 3 && tile.size() % 3 == 0);
        if let Some(reference) = reference.filter(|_| merged) {
            let groups = separate(&grid, tiles.len(), owners, reference);
            (tiles, owners) = connect(&grid, &groups);
        }
        let holes: Vec<Cell> = grid.cells_with(Label::HOLE).take(2).collect();
        let hole = (holes.len() == 1).then(|| holes[0]);
        Self { grid, tiles, owners, hole, findings: Findings::default() }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.grid.cols
    }

    /// The hole, if there is exactly one.
    pub fn hole(&self) -> Option<Cell> {
        self.hole
    }

    /// The board's own size and hole, if it is 2^n × 2^n with one hole.
    pub fn problem(&self) -> Option<Problem> {
        Problem::new(self.grid.proper_side()?.ilog2(), self.hole?).ok()
    }

    /// The first 20 faults. Figures number them from 1 in this order.
    pub fn faults(&self) -> &[Fault] {
        &self.findings.listed
    }

    /// How many faults of each kind there are, also beyond those in [`Self::faults`].
    pub fn fault_counts(&self) -> &BTreeMap<FaultKind, usize> {
        &self.findings.counts
    }

    /// The number of recursion levels.
    pub(crate) fn levels(&self) -> usize {
        self.grid.padded_side().ilog2() as usize
    }

    /// The place in `tiles` of the tile that covers `cell`.
    pub(crate) fn owner(&self, cell: Cell) -> Option<usize> {
        let owner = self.owners[self.grid.index_of(cell)?];
        (owner != NO_OWNER).then_some(owner as usize)
    }

    pub(crate) fn label(&self, tile: usize) -> Label {
        self.grid[self.tiles[tile].first()]
    }

    pub(crate) fn is_marked(&self, cell: Cell) -> bool {
        self.grid.index_of(cell).is_some_and(|index| self.findings.marked.get(index) == Some(&true))
    }

    /// A tile's cells in reading order. This scans whole rows, so it is for a few tiles only.
    pub(crate) fn cells_of(&self, tile: usize) -> impl Iterator<Item = Cell> {
        let rows = self.owners.chunks(self.cols()).enumerate().skip(self.tiles[tile].first().row);
        rows.take_while(move |(_, owners)| owners.contains(&(tile as u32))).flat_map(
            move |(row, owners)| {
                let cols = (0..owners.len()).filter(move |&col| owners[col] == tile as u32);
                cols.map(move |col| Cell::new(row, col))
            },
        )
    }

    /// The tiles that share an edge with an L, or with the first cell of another shape. Some
    /// come twice.
    pub(crate) fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let (corner, shape) = (self.tiles[tile].corner(), self.tiles[tile].shape);
        let edges: &[(isize, isize)] = match shape {
            Shape::L(Quadrant::TopLeft) => {
                &[(-1, 1), (0, 0), (0, 2), (1, -1), (1, 2), (2, 0), (2, 1)]
            }
            Shape::L(Quadrant::TopRight) => {
                &[(-1, 0), (0, -1), (0, 1), (1, -1), (1, 2), (2, 0), (2, 1)]
            }
            Shape::L(Quadrant::BottomLeft) => {
                &[(-1, 0), (-1, 1), (0, -1), (0, 2), (1, 0), (1, 2), (2, 1)]
            }
            Shape::L(Quadrant::BottomRight) => {
                &[(-1, 0), (-1, 1), (0, -1), (0, 2), (1, -1), (1, 1), (2, 0)]
            }
            Shape::Square | Shape::Other(_) => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
        };
        let owners =
            edges.iter().filter_map(move |&(down, right)| self.owner(corner.offset(down, right)));
        owners.filter(move |&other| other != tile)
    }

    /// Whether the tile that `call` places is on the board.
    pub(crate) fn has_tile_of(&self, call: Call) -> bool {
        let [first, second, third] = call.tile().map(|cell| self.owner(cell));
        first == second && first == third && first.is_some_and(|tile| self.tiles[tile].is_l())
    }

    /// The tile of `other` that covers the same cells as this L.
    pub(crate) fn twin_in(&self, tile: usize, other: &Self) -> Option<usize> {
        let tile = self.tiles[tile];
        other.owner(tile.first()).filter(|&twin| tile.is_l() && other.tiles[twin] == tile)
    }
}

/// Makes a tile of each connected group of cells with the same key.
fn connect<Key: PartialEq>(grid: &Grid, keys: &[Key]) -> (Vec<Tile>, Vec<u32>) {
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
fn separate(grid: &Grid, groups: usize, mut owners: Vec<u32>, reference: Call) -> Vec<u32> {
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
