//! Tiles as a graph to be coloured: where each lies, and which ones touch.

use std::collections::VecDeque;

use fastrand::Rng;

use super::rgb::Rgb;
use crate::board::{Cell, Tiling};

/// The number of classes of tiles. See [`TileGraph::class`].
pub(super) const CLASSES: usize = 3;

/// What colouring has to know about tiles, which are numbered from 0.
pub(super) trait TileGraph {
    fn tile_count(&self) -> usize;

    /// Returns the number of cells on the board.
    fn cell_count(&self) -> usize;

    /// Returns the side of the smallest board of 2^n × 2^n cells that holds this one.
    fn side(&self) -> usize;

    /// Returns the tile's first cell in reading order.
    fn first_cell(&self, tile: usize) -> Cell;

    /// Returns 0, 1 or 2, such that in the recursion's tilings two tiles of one class never touch.
    ///
    /// Think of the board as a chequerboard whose squares are 2×2 blocks. A tile within a black
    /// block has class 0, and one within a white block class 1. The centre tiles of larger blocks
    /// lie across several, and have class 2.
    fn class(&self, tile: usize) -> usize;

    /// Returns the L in the middle of a 2^n × 2^n board, if there is one.
    fn centre_tile(&self) -> Option<usize>;

    /// Returns the tiles that touch this one. Some may come twice.
    fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize>;
}

impl TileGraph for Tiling {
    fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    fn cell_count(&self) -> usize {
        self.grid.labels.len()
    }

    fn side(&self) -> usize {
        self.grid.padded_side()
    }

    fn first_cell(&self, tile: usize) -> Cell {
        self.tiles[tile].first()
    }

    fn class(&self, tile: usize) -> usize {
        let tile = self.tiles[tile];
        let is_within_2x2_block = usize::from(tile.level) == self.levels();
        let first = tile.first();
        if is_within_2x2_block { (first.row / 2 + first.col / 2) % 2 } else { 2 }
    }

    fn centre_tile(&self) -> Option<usize> {
        let half = self.grid.proper_side()? / 2;
        let corner = Cell::new(half - 1, half - 1);
        // An L has at least one of the top two cells of its 2×2 square.
        let mut owners =
            [corner, corner.offset(0, 1)].into_iter().filter_map(|cell| self.owner(cell));
        owners.find(|&tile| self.tiles[tile].is_l() && self.tiles[tile].corner() == corner)
    }

    fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        Tiling::neighbours(self, tile)
    }
}

/// The recursion's tilings of one board for all its holes, laid over each other.
///
/// Wherever the hole is, a call's tile lies in the same 2×2 square and only turns. So it counts as
/// one tile here, which touches every tile that it touches in any of the tilings. One colouring of
/// the overlay then suits them all.
pub(super) struct Overlay<'a> {
    /// The tiling whose tile numbers the overlay uses.
    first: &'a Tiling,
    /// The overlay's tile for each 2×2 square, by [`square_index`].
    tile_by_square: Vec<usize>,
    neighbours: Vec<Vec<usize>>,
}

impl<'a> Overlay<'a> {
    /// Works out the overlay from `first`, which is the recursion's tiling for any one hole.
    pub fn new(first: &'a Tiling) -> Self {
        let mut tile_by_square = vec![0; first.cell_count()];
        for tile in 0..first.tile_count() {
            tile_by_square[square_index(first, tile)] = tile;
        }
        let mut neighbours = vec![Vec::new(); first.tile_count()];
        for tile in 0..first.tile_count() {
            for square in squares_touched(first.tiles[tile].corner(), first.cols()) {
                let other = tile_by_square[square.row * first.cols() + square.col];
                neighbours[tile].push(other);
                neighbours[other].push(tile);
            }
        }
        Self { first, tile_by_square, neighbours }
    }

    /// Returns the fills of one of the tilings, given those of the overlay.
    pub fn fills_for(&self, tiling: &Tiling, overlay_fills: &[Rgb]) -> Vec<Rgb> {
        (0..tiling.tile_count())
            .map(|tile| overlay_fills[self.tile_by_square[square_index(tiling, tile)]])
            .collect()
    }
}

/// Returns 2×2 squares whose tiles touch that of `square` for some hole, on a board with this
/// `side`. Each touching pair comes from just one of its two squares, which are given by their
/// top-left cells.
///
/// The smallest blocks cover the board, and the tile of each touches those of the blocks beside it.
/// The centre tile of a larger block lies where four of them meet, and touches just their tiles.
fn squares_touched(square: Cell, side: usize) -> impl Iterator<Item = Cell> {
    let is_smallest_block = square.row.is_multiple_of(2);
    let offsets: &[(isize, isize)] =
        if is_smallest_block { &[(0, 2), (2, 0)] } else { &[(-1, -1), (-1, 1), (1, -1), (1, 1)] };
    let squares = offsets.iter().map(move |&(down, right)| square.offset(down, right));
    squares.filter(move |other| other.row < side && other.col < side)
}

/// Returns the index, in reading order, of the top-left cell of the 2×2 square around a tile.
fn square_index(tiling: &Tiling, tile: usize) -> usize {
    let corner = tiling.tiles[tile].corner();
    corner.row * tiling.cols() + corner.col
}

impl TileGraph for Overlay<'_> {
    fn tile_count(&self) -> usize {
        self.neighbours.len()
    }

    fn cell_count(&self) -> usize {
        self.first.cell_count()
    }

    fn side(&self) -> usize {
        TileGraph::side(self.first)
    }

    fn first_cell(&self, tile: usize) -> Cell {
        self.first.first_cell(tile)
    }

    fn class(&self, tile: usize) -> usize {
        self.first.class(tile)
    }

    fn centre_tile(&self) -> Option<usize> {
        self.first.centre_tile()
    }

    fn neighbours(&self, tile: usize) -> impl Iterator<Item = usize> {
        self.neighbours[tile].iter().copied()
    }
}

/// Recolours tiles until none clashes with a neighbour, by the min-conflicts heuristic.
///
/// A clashing tile takes the first of its `choices` that suits all its neighbours. Failing that, it
/// takes one that suits the most, which passes the clash on until it meets a tile with a colour to
/// spare. The search gives up in the end, since there may be no solution.
pub(super) fn resolve_clashes<'a, Colour: Copy + 'a>(
    graph: &impl TileGraph,
    colours: &mut [Colour],
    choices: impl Fn(usize) -> &'a [Colour],
    clash: impl Fn(Colour, Colour) -> bool,
) {
    // A choice costs this much for each clash, plus random noise. The noise breaks ties. It can
    // also just outweigh one clash, which now and then leads out of a dead end.
    const CLASH_COST: u32 = 16;
    const NOISE: u32 = 20;
    /// The seed is fixed, so that a board always gets the same colours.
    const SEED: u64 = 1;

    let mut rng = Rng::with_seed(SEED);
    let mut to_check: VecDeque<usize> = (0..colours.len()).collect();
    let max_checks = 100_000 + 4 * colours.len();
    for _ in 0..max_checks {
        let Some(tile) = to_check.pop_front() else { return };
        let clashes_with =
            |colour| count_neighbours(graph, tile, |other| clash(colours[other], colour));
        if clashes_with(colours[tile]) == 0 {
            continue;
        }
        let candidates = choices(tile).iter().copied();
        let mut best = candidates.clone().find(|&colour| clashes_with(colour) == 0);
        if best.is_none() {
            best = candidates
                .min_by_key(|&colour| CLASH_COST * clashes_with(colour) + rng.u32(..NOISE));
        }
        let chosen = best.unwrap_or(colours[tile]);
        colours[tile] = chosen;
        to_check.extend(graph.neighbours(tile).filter(|&other| clash(colours[other], chosen)));
    }
}

/// Counts the tile's neighbours that pass a test. One that comes twice in a row is counted once.
fn count_neighbours(graph: &impl TileGraph, tile: usize, passes: impl Fn(usize) -> bool) -> u32 {
    let mut count = 0;
    let mut last_counted = None;
    for other in graph.neighbours(tile) {
        if passes(other) && last_counted != Some(other) {
            count += 1;
            last_counted = Some(other);
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::{Dialect, Problem};

    fn solved_16x16(hole: Cell) -> Tiling {
        Problem::new(4, hole).unwrap().solve(Dialect::default())
    }

    fn neighbours_differ(graph: &impl TileGraph, colour: impl Fn(usize) -> usize) -> bool {
        (0..graph.tile_count())
            .all(|tile| graph.neighbours(tile).all(|other| colour(other) != colour(tile)))
    }

    #[test]
    fn the_overlay_joins_just_the_tiles_that_touch_for_some_hole() {
        for n in 1..=4 {
            let solve = |hole| Problem::new(n, hole).unwrap().solve(Dialect::default());
            let first = solve(Cell::new(1, 0));
            let overlay = Overlay::new(&first);
            let mut touching = vec![BTreeSet::new(); first.tile_count()];
            for tiling in first.grid.region().cells().map(solve) {
                let in_overlay = |tile| overlay.tile_by_square[square_index(&tiling, tile)];
                for tile in 0..tiling.tile_count() {
                    touching[in_overlay(tile)].extend(tiling.neighbours(tile).map(in_overlay));
                }
            }
            for (tile, expected) in touching.into_iter().enumerate() {
                assert_eq!(overlay.neighbours(tile).collect::<BTreeSet<_>>(), expected, "n = {n}");
            }
        }
    }

    #[test]
    fn tiles_of_one_class_never_touch_wherever_the_hole_is() {
        let tiling = solved_16x16(Cell::new(0, 0));
        let overlay = Overlay::new(&tiling);
        assert!(neighbours_differ(&overlay, |tile| overlay.class(tile)));
    }

    #[test]
    fn a_board_of_one_colour_is_repaired_with_four() {
        let tiling = solved_16x16(Cell::new(5, 9));
        let mut colours = vec![0; tiling.tile_count()];
        resolve_clashes(&tiling, &mut colours, |_| &[0, 1, 2, 3], |a, b| a == b);
        assert!(neighbours_differ(&tiling, |tile| colours[tile]));
    }
}
