//! Works out which hole a broken board was tiled around. Its mark may have been written over, or
//! never have been written.

use crate::board::{Call, Cell, Grid, Problem, Quadrant, Tiling};

/// If the board leaves more cells than this open, it tells nothing.
const MAX_HOLES: usize = 3;
/// The most blocks of one size that are followed to find those cells.
const MAX_BLOCKS: usize = 64;

/// Returns the cells that the recursion may have had as its hole, the likeliest first.
pub(crate) fn likely_holes(tiling: &Tiling, asked: Option<Problem>) -> Vec<Cell> {
    let grid = &tiling.grid;
    let Some(side) = grid.proper_side() else {
        return Vec::new();
    };
    let mut holes: Vec<Cell> =
        marked_hole(tiling).into_iter().chain(grid.asked_hole(asked)).collect();
    holes.dedup();
    if holes.is_empty() { follow_centre_tiles(grid, side) } else { holes }
}

/// Returns the cell that is plainly marked as the hole. A lone `-1` or `X` is such a mark, but a lone
/// `7` may be what is left of a tile.
fn marked_hole(tiling: &Tiling) -> Option<Cell> {
    let grid = &tiling.grid;
    let minus_ones =
        grid.region().cells().filter(|&cell| grid.names.number(grid[cell]) == Some(-1));
    match minus_ones.take(2).collect::<Vec<Cell>>()[..] {
        [only] => Some(only),
        _ => tiling.hole().filter(|&hole| is_mark(grid, hole)),
    }
}

/// Whether a cell holds something that a counter from 1 does not write.
fn is_mark(grid: &Grid, cell: Cell) -> bool {
    grid.names.number(grid[cell]).is_none_or(|number| number <= 0)
}

/// Finds the hole by the centre tiles, each of which leaves out the quadrant that holds it.
fn follow_centre_tiles(grid: &Grid, side: usize) -> Vec<Cell> {
    // Only the blocks' places are used, so any hole will do here.
    let mut blocks = vec![Call::root(side, Cell::new(0, 0))];
    while blocks[0].side > 1 {
        blocks = blocks.into_iter().flat_map(|block| open_quadrants(grid, block)).collect();
        if blocks.len() > MAX_BLOCKS {
            return Vec::new();
        }
    }
    let mut cells: Vec<Cell> = blocks.iter().map(|block| block.corner).collect();
    if cells.iter().any(|&cell| is_mark(grid, cell)) {
        cells.retain(|&cell| is_mark(grid, cell));
    }
    if cells.len() <= MAX_HOLES { cells } else { Vec::new() }
}

/// Returns the quadrants that a block's centre tile may leave out: those whose centre cell shares its
/// label with the fewest of the other three. That is one if the tile is whole, and else may be all.
fn open_quadrants(grid: &Grid, block: Call) -> Vec<Call> {
    let label = |quadrant: Quadrant| grid[block.centre(quadrant)];
    let count_alike = |quadrant: Quadrant| {
        Quadrant::ALL.into_iter().filter(|&other| label(other) == label(quadrant)).count()
    };
    let fewest = Quadrant::ALL.into_iter().map(count_alike).min();
    Quadrant::ALL
        .into_iter()
        .filter(|&quadrant| Some(count_alike(quadrant)) == fewest)
        .map(|quadrant| block.child(quadrant))
        .collect()
}
