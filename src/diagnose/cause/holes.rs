//! Which hole a broken board was tiled around.

use crate::board::{Call, Cell, Grid, Problem, Quadrant, Tiling};

/// The most holes that are tried, and the most blocks that are followed to find them.
const TRIED: usize = 3;
const FOLLOWED: usize = 64;

/// The cells that the recursion may have had as its hole, the likeliest first.
pub(super) fn candidates(tiling: &Tiling, asked: Option<Problem>) -> Vec<Cell> {
    let grid = &tiling.grid;
    let Some(side) = grid.proper_side() else { return Vec::new() };
    let asked = grid.asked_hole(asked);
    // A lone number may be what is left of a tile, but a mark such as -1 or X is the hole's.
    let mut minus_ones =
        grid.region().cells().filter(|&cell| grid.names.number(grid[cell]) == Some(-1));
    let marked = minus_ones.next().filter(|_| minus_ones.next().is_none());
    let marked = marked.or(tiling.hole().filter(|&hole| is_mark(grid, hole)));
    let mut holes: Vec<_> = marked.into_iter().chain(asked).collect();
    holes.dedup();
    if holes.is_empty() { implied(grid, Call::root(side, Cell::new(0, 0))) } else { holes }
}

/// Whether a cell holds something that a counter from 1 does not write.
fn is_mark(grid: &Grid, cell: Cell) -> bool {
    grid.names.number(grid[cell]).is_none_or(|number| number <= 0)
}

/// Follows the quadrants that the centre tiles leave out. Where a block's tile is not there, each
/// quadrant may have the hole, and the board tells nothing if too many do.
fn implied(grid: &Grid, block: Call) -> Vec<Cell> {
    let mut blocks = vec![block];
    while blocks[0].side > 1 {
        blocks = blocks.into_iter().flat_map(|block| open_quadrants(grid, block)).collect();
        if blocks.len() > FOLLOWED {
            return Vec::new();
        }
    }
    let (marks, others): (Vec<_>, _) =
        blocks.iter().map(|cell| cell.corner).partition(|&cell| is_mark(grid, cell));
    Some(if marks.is_empty() { others } else { marks })
        .filter(|holes| holes.len() <= TRIED)
        .unwrap_or_default()
}

fn open_quadrants(grid: &Grid, block: Call) -> Vec<Call> {
    let labels = Quadrant::ALL.map(|quadrant| grid[block.centre(quadrant)]);
    let sharing = |quadrant: Quadrant| {
        labels.iter().filter(|&&label| label == labels[quadrant as usize]).count()
    };
    let fewest = Quadrant::ALL.into_iter().map(sharing).min();
    let open = Quadrant::ALL.into_iter().filter(|&quadrant| Some(sharing(quadrant)) == fewest);
    open.map(|quadrant| block.child(quadrant)).collect()
}
