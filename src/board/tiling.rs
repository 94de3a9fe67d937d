//! A grid cut into its tiles, and the questions that drawing and diagnosing ask about them.
//!
//! Within the crate, a tile is referred to by its index in `Tiling::tiles`.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tile::{NO_OWNER, Partition, cut_into_tiles};
use super::{Call, Cell, Fault, FaultKind, Faults, Grid, Label, Problem, Quadrant, Region, Tile};
use crate::error::Result;

/// A board cut into tiles, with its faults if it has any.
///
/// It comes from [`Problem::solve`], from a program's [`Output`](crate::Output), or
/// [from a grid](Self::from_grid). A tile is then any connected group of cells with one label,
/// L-shaped or not.
#[derive(Debug, Clone)]
pub struct Tiling {
    pub(crate) grid: Grid,
    /// The tiles in the reading order of their first cells, so that labels have no say in a
    /// picture.
    pub(crate) tiles: Vec<Tile>,
    /// For each cell, the index of its tile, or [`NO_OWNER`].
    owners: Vec<u32>,
    /// The cells that are marked as a hole, in reading order.
    holes: Vec<Cell>,
    pub(crate) faults: Faults,
}

impl Tiling {
    /// Cuts a grid into tiles. It does not look for faults, which `read::build_tiling` adds.
    ///
    /// Where a label covers several whole tiles of the `reference` recursion, as colour codes do,
    /// each of those is a tile.
    pub(crate) fn new(grid: Grid, reference: Option<Call>) -> Self {
        let Partition { tiles, owners } = cut_into_tiles(&grid, reference);
        let holes = grid.cells_with(Label::HOLE).collect();
        Self { grid, tiles, owners, holes, faults: Faults::default() }
    }

    /// Returns the 2^`n` × 2^`n` board with no tile and no hole, for a figure of it.
    ///
    /// # Errors
    /// If `n` is not from 1 to 12.
    pub fn empty(n: u32) -> Result<Self> {
        let side = Problem::new(n, Cell::new(0, 0))?.side();
        Ok(Self::new(Grid::empty(side, side), None))
    }

    /// Returns the four ways that a tile can turn, side by side, for a figure of them. Their labels
    /// are A to D, and the cells around them are not part of the board.
    pub fn four_ls() -> Self {
        /// Each L has a 2×2 square, and a column parts it from the next.
        const COLS_PER_L: usize = 3;

        let mut grid = Grid::empty(2, 4 * COLS_PER_L - 1);
        grid.any_shape = true;
        grid.labels.fill(Label::OUTSIDE);
        for (index, name) in ["A", "B", "C", "D"].into_iter().enumerate() {
            let label = grid.names.intern(name);
            let corner = Cell::new(0, index * COLS_PER_L);
            for quadrant in Quadrant::ALL[index].others() {
                grid[quadrant.towards(corner, 1)] = label;
            }
        }
        Self::new(grid, None)
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// Returns the number of columns.
    pub fn cols(&self) -> usize {
        self.grid.cols
    }

    /// Returns the hole, if there is exactly one.
    pub fn hole(&self) -> Option<Cell> {
        match self.holes[..] {
            [hole] => Some(hole),
            _ => None,
        }
    }

    /// Returns the board's own size and hole, if it is 2^n × 2^n with one hole.
    pub fn problem(&self) -> Option<Problem> {
        let n = self.grid.proper_side()?.ilog2();
        Problem::new(n, self.hole()?).ok()
    }

    /// Returns the problem that the board is a correct tiling of, even if another was asked.
    pub fn solved(&self) -> Option<Problem> {
        if self.is_sound_but_for(&[FaultKind::WrongSize, FaultKind::WrongHole]) {
            self.problem()
        } else {
            None
        }
    }

    /// Returns the cells of each tile. Tiles and cells are in reading order.
    pub fn tiles(&self) -> Vec<Vec<Cell>> {
        let mut cells_by_tile = vec![Vec::new(); self.tiles.len()];
        for cell in self.grid.region().cells() {
            if let Some(tile) = self.owner(cell) {
                cells_by_tile[tile].push(cell);
            }
        }
        cells_by_tile
    }

    /// Returns the label of the tile that covers a cell, as it was printed.
    pub fn label_at(&self, cell: Cell) -> Option<String> {
        let label = self.label(self.owner(cell)?);
        Some(self.grid.names.spell(label).into_owned())
    }

    /// Returns the first 20 faults. Figures number them from 1 in this order.
    pub fn faults(&self) -> &[Fault] {
        &self.faults.first
    }

    /// Returns how many faults of each kind there are, also beyond those in [`Self::faults`].
    pub fn fault_counts(&self) -> &BTreeMap<FaultKind, usize> {
        &self.faults.counts
    }

    pub(crate) fn fault_count(&self) -> usize {
        self.faults.counts.values().sum()
    }

    pub(crate) fn has_fault(&self, kind: FaultKind) -> bool {
        self.faults.counts.contains_key(&kind)
    }

    /// Returns whether the board has no faults other than of these kinds.
    pub(crate) fn is_sound_but_for(&self, kinds: &[FaultKind]) -> bool {
        self.faults.counts.keys().all(|kind| kinds.contains(kind))
    }

    /// Returns whether a cell is part of a fault, other than being uncovered.
    pub(crate) fn is_at_fault(&self, cell: Cell) -> bool {
        self.grid.index_of(cell).is_some_and(|index| self.faults.at_fault.get(index) == Some(&true))
    }

    /// Makes these cells, and no others, the ones that are at fault.
    pub(crate) fn mark_at_fault(&mut self, cells: &[Cell]) {
        self.faults.at_fault = vec![false; self.grid.labels.len()];
        for index in cells.iter().filter_map(|&cell| self.grid.index_of(cell)) {
            self.faults.at_fault[index] = true;
        }
    }

    /// Returns how many levels deep the recursion goes on a board of this size.
    pub(crate) fn levels(&self) -> usize {
        self.grid.padded_side().ilog2() as usize
    }

    /// Returns whether a cell is on the grid, and not marked as outside the board.
    pub(crate) fn is_on_board(&self, cell: Cell) -> bool {
        self.grid.get(cell).is_some_and(|label| label != Label::OUTSIDE)
    }

    /// Returns whether some cells of the grid are not part of the board.
    pub(crate) fn has_outside(&self) -> bool {
        self.grid.any_shape && self.grid.labels.contains(&Label::OUTSIDE)
    }

    /// Returns all cells that are marked as a hole, in reading order.
    pub(crate) fn holes(&self) -> &[Cell] {
        &self.holes
    }

    /// Returns the holes in a region, in reading order.
    pub(crate) fn holes_in(&self, region: &Region) -> impl Iterator<Item = Cell> {
        // A wrong board may have millions, so those above and below the region are not looked at.
        let start = self.holes.partition_point(|hole| hole.row < region.rows.start);
        let in_rows = self.holes[start..].iter().take_while(|hole| hole.row < region.rows.end);
        in_rows.copied().filter(|hole| region.cols.contains(&hole.col))
    }

    /// Returns the tile that covers a cell.
    pub(crate) fn owner(&self, cell: Cell) -> Option<usize> {
        match self.owners[self.grid.index_of(cell)?] {
            NO_OWNER => None,
            tile => Some(tile as usize),
        }
    }

    pub(crate) fn label(&self, tile: usize) -> Label {
        self.grid[self.tiles[tile].first()]
    }

    /// Returns the tiles whose first cells are in these columns of a row.
    pub(crate) fn tiles_starting_in(&self, row: usize, cols: &Range<usize>) -> Range<usize> {
        let start = self.tiles.partition_point(|tile| tile.first() < Cell::new(row, cols.start));
        let end = self.tiles.partition_point(|tile| tile.first() < Cell::new(row, cols.end));
        start..end
    }

    /// Returns a tile's cells in reading order. This scans whole rows, so use it for few tiles
    /// only.
    pub(crate) fn cells_of(&self, tile: usize) -> impl Iterator<Item = Cell> {
        let owner = tile as u32;
        let first_row = self.tiles[tile].first().row;
        let rows = self.owners.chunks(self.cols()).enumerate().skip(first_row);
        // A tile is connected, so it ends before the first row that has none of its cells.
        let rows_with_tile = rows.take_while(move |(_, owners)| owners.contains(&owner));
        rows_with_tile.flat_map(move |(row, owners)| {
            let cols = (0..owners.len()).filter(move |&col| owners[col] == owner);
            cols.map(move |col| Cell::new(row, col))
        })
    }

    /// Returns the tiles that share an edge with an L, or with the first cell of another shape. A
    /// tile that touches it in several cells comes several times.
    #[inline]
    pub(crate) fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        let corner = self.tiles[tile].corner();
        let offsets = self.tiles[tile].shape.surroundings();
        offsets
            .iter()
            .filter_map(move |&(down, right)| self.owner(corner.offset(down, right)))
            .filter(move |&neighbour| neighbour != tile)
    }

    /// Returns whether the board has the very tile that a call of the reference places.
    pub(crate) fn has_tile_of(&self, call: Call) -> bool {
        let [first, second, third] = call.tile().map(|cell| self.owner(cell));
        first == second && first == third && first.is_some_and(|tile| self.tiles[tile].is_l())
    }

    /// Returns the tile of `other` that covers the same cells as a tile here, if that is an L.
    pub(crate) fn twin_in(&self, tile: usize, other: &Self) -> Option<usize> {
        let tile = self.tiles[tile];
        if !tile.is_l() {
            return None;
        }
        other.owner(tile.first()).filter(|&twin| other.tiles[twin] == tile)
    }
}
