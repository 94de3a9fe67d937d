//! What colouring has to know of tiles: where they are, and which touch.

use crate::board::{Cell, Tiling};

/// Three colours are enough for the recursion's tilings.
pub(super) const CLASSES: usize = 3;

pub(super) trait Patchwork {
    fn tiles(&self) -> usize;

    /// The cells of the board.
    fn cells(&self) -> usize;

    /// The side of the smallest board of 2^n × 2^n cells that holds it.
    fn side(&self) -> usize;

    /// One of the tile's cells.
    fn place(&self, tile: usize) -> Cell;

    /// Whether a tile lies within a black or a white 2×2 block of a chequerboard, or in neither.
    /// In the recursion's tilings, two tiles of one class never touch.
    fn class(&self, tile: usize) -> usize;

    /// Some may come twice.
    fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize>;
}

impl Patchwork for Tiling {
    fn tiles(&self) -> usize {
        self.tiles.len()
    }

    fn cells(&self) -> usize {
        self.grid.labels.len()
    }

    fn side(&self) -> usize {
        self.grid.padded_side()
    }

    fn place(&self, tile: usize) -> Cell {
        self.tiles[tile].first()
    }

    fn class(&self, tile: usize) -> usize {
        let tile = self.tiles[tile];
        let (first, is_in_block) = (tile.first(), usize::from(tile.level) == self.levels());
        if is_in_block { (first.row / 2 + first.col / 2) % 2 } else { 2 }
    }

    fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        Tiling::neighbours(self, tile)
    }
}

/// The recursion's tilings of one board for several holes, laid over each other. Each call's tile
/// lies in the same 2×2 square in all of them, so it is one tile here, which touches all that it
/// touches in any.
pub(super) struct Overlay<'a> {
    first: &'a Tiling,
    /// For the top-left cell of each such square, its tile in `first`.
    by_corner: Vec<usize>,
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Overlay<'a> {
    pub fn of(mut tilings: impl Iterator<Item = &'a Tiling>) -> Option<Self> {
        let first = tilings.next()?;
        let neighbours = vec![Vec::new(); first.tiles.len()];
        let mut overlay = Self { first, by_corner: vec![0; first.cells()], neighbours };
        for tile in 0..first.tiles.len() {
            overlay.by_corner[corner(first, tile)] = tile;
        }
        for tiling in [first].into_iter().chain(tilings) {
            for tile in 0..tiling.tiles.len() {
                let own = overlay.tile(tiling, tile);
                for other in tiling.neighbours(tile) {
                    let other = overlay.tile(tiling, other);
                    if !overlay.neighbours[own].contains(&other) {
                        overlay.neighbours[own].push(other);
                    }
                }
            }
        }
        Some(overlay)
    }

    /// What a tile of one of the tilings is here.
    pub fn tile(&self, tiling: &Tiling, tile: usize) -> usize {
        self.by_corner[corner(tiling, tile)]
    }
}

fn corner(tiling: &Tiling, tile: usize) -> usize {
    let Cell { row, col } = tiling.tiles[tile].corner();
    row * tiling.cols() + col
}

impl Patchwork for Overlay<'_> {
    fn tiles(&self) -> usize {
        self.neighbours.len()
    }

    fn cells(&self) -> usize {
        self.first.cells()
    }

    fn side(&self) -> usize {
        self.first.side()
    }

    fn place(&self, tile: usize) -> Cell {
        self.first.place(tile)
    }

    fn class(&self, tile: usize) -> usize {
        self.first.class(tile)
    }

    fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        self.neighbours[tile].iter().copied()
    }
}
