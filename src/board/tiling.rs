//! A grid cut into its tiles.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cut::{NO_OWNER, connect, has_one_flood, separate};
use super::{Call, Cell, Fault, FaultKind, Faults, Grid, Label, Problem, Region, Tile};
use crate::error::Result;

/// A board cut into tiles, with its faults if it has any.
///
/// It comes from [`Problem::solve`], from a program's [`Output`](crate::Output), or
/// [from a grid](Self::from_grid). A tile is then any connected group of cells with one label,
/// L-shaped or not.
#[derive(Debug, Clone)]
pub struct Tiling {
    pub(crate) grid: Grid,
    /// In the reading order of their first cells, so that labels have no say in a picture.
    pub(crate) tiles: Vec<Tile>,
    /// For each cell, its place in `tiles`.
    owners: Vec<u32>,
    /// In reading order.
    holes: Vec<Cell>,
    pub(crate) faults: Faults,
}

impl Tiling {
    /// Finds the tiles. Where a label covers several whole tiles of the `reference` recursion,
    /// as colour codes do, each of those is a tile.
    pub(crate) fn new(grid: Grid, reference: Option<Call>) -> Self {
        let (mut tiles, mut owners) = connect(&grid, &grid.labels);
        let merged = tiles.iter().any(|tile| tile.size() > 3 && tile.size() % 3 == 0);
        if let Some(reference) = reference.filter(|_| merged && !has_one_flood(&grid, &tiles)) {
            let groups = separate(&grid, tiles.len(), owners, reference);
            (tiles, owners) = connect(&grid, &groups);
        }
        let holes = grid.cells_with(Label::HOLE).collect();
        Self { grid, tiles, owners, holes, faults: Faults::default() }
    }

    /// The 2^`n` × 2^`n` board with no tile and no hole, for a figure of it.
    ///
    /// # Errors
    /// If `n` is not from 1 to 12.
    pub fn empty(n: u32) -> Result<Self> {
        let side = Problem::new(n, Cell::new(0, 0))?.side();
        Ok(Self::new(Grid::empty(side, side), None))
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
        (self.holes.len() == 1).then(|| self.holes[0])
    }

    /// The board's own size and hole, if it is 2^n × 2^n with one hole.
    pub fn problem(&self) -> Option<Problem> {
        Problem::new(self.grid.proper_side()?.ilog2(), self.hole()?).ok()
    }

    /// The problem that the board is a correct tiling of, whichever was asked.
    pub fn solved(&self) -> Option<Problem> {
        self.problem()
            .filter(|_| self.is_sound_but_for(&[FaultKind::WrongSize, FaultKind::WrongHole]))
    }

    /// The cells of each tile. Tiles and cells are in reading order.
    pub fn tiles(&self) -> Vec<Vec<Cell>> {
        let mut tiles = vec![Vec::new(); self.tiles.len()];
        for cell in self.grid.region().cells() {
            self.owner(cell).into_iter().for_each(|tile| tiles[tile].push(cell));
        }
        tiles
    }

    /// The label of the tile that covers a cell, as it was printed.
    pub fn label_at(&self, cell: Cell) -> Option<String> {
        self.owner(cell).map(|tile| self.grid.names.spell(self.label(tile)).into())
    }

    /// The first 20 faults. Figures number them from 1 in this order.
    pub fn faults(&self) -> &[Fault] {
        &self.faults.first
    }

    /// How many faults of each kind there are, also beyond those in [`Self::faults`].
    pub fn fault_counts(&self) -> &BTreeMap<FaultKind, usize> {
        &self.faults.counts
    }

    pub(crate) fn fault_count(&self) -> usize {
        self.faults.counts.values().sum()
    }

    pub(crate) fn has_fault(&self, kind: FaultKind) -> bool {
        self.faults.counts.contains_key(&kind)
    }

    /// Whether every fault, if any, is of one of these kinds.
    pub(crate) fn is_sound_but_for(&self, kinds: &[FaultKind]) -> bool {
        self.faults.counts.keys().all(|kind| kinds.contains(kind))
    }

    /// The number of recursion levels.
    pub(crate) fn levels(&self) -> usize {
        self.grid.padded_side().ilog2() as usize
    }

    pub(crate) fn is_on_board(&self, cell: Cell) -> bool {
        self.grid.get(cell).is_some_and(|label| label != Label::OUTSIDE)
    }

    /// Whether some cells of the grid are not part of the board.
    pub(crate) fn has_outside(&self) -> bool {
        self.grid.any_shape && self.grid.labels.contains(&Label::OUTSIDE)
    }

    /// The place in `tiles` of the tile that covers `cell`.
    pub(crate) fn owner(&self, cell: Cell) -> Option<usize> {
        let owner = self.owners[self.grid.index_of(cell)?];
        (owner != NO_OWNER).then_some(owner as usize)
    }

    /// All of them, in reading order.
    pub(crate) fn holes(&self) -> &[Cell] {
        &self.holes
    }

    pub(crate) fn holes_in(&self, region: &Region) -> impl Iterator<Item = Cell> {
        let before = |row: usize| self.holes.partition_point(|hole| hole.row < row);
        let in_rows = self.holes.get(before(region.rows.start)..before(region.rows.end));
        in_rows.into_iter().flatten().copied().filter(|&hole| region.contains(hole))
    }

    /// The tiles whose first cells are in these columns of a row.
    pub(crate) fn tiles_starting_in(&self, row: usize, cols: &Range<usize>) -> Range<usize> {
        let before = |col| self.tiles.partition_point(|tile| tile.first() < Cell::new(row, col));
        before(cols.start)..before(cols.end)
    }

    pub(crate) fn label(&self, tile: usize) -> Label {
        self.grid[self.tiles[tile].first()]
    }

    /// Makes these cells, and no others, the ones that are at fault.
    pub(crate) fn mark_at_fault(&mut self, cells: &[Cell]) {
        self.faults.at_fault = vec![false; self.grid.labels.len()];
        for index in cells.iter().filter_map(|&cell| self.grid.index_of(cell)) {
            self.faults.at_fault[index] = true;
        }
    }

    pub(crate) fn is_at_fault(&self, cell: Cell) -> bool {
        self.grid.index_of(cell).is_some_and(|index| self.faults.at_fault.get(index) == Some(&true))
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
    #[inline]
    pub(crate) fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let (corner, shape) = (self.tiles[tile].corner(), self.tiles[tile].shape);
        let edges = shape.surroundings();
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
