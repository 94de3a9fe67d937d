//! Which hole a broken board was tiled around.

use crate::board::{Call, Cell, Grid, Label, Problem, Quadrant, Tiling};

/// The most holes that are tried.
const TRIED: usize = 4;

/// The cells that the recursion may have had as its hole, the likeliest first.
pub(super) fn candidates(tiling: &Tiling, asked: Option<Problem>) -> Vec<Cell> {
    let grid = &tiling.grid;
    let Some(side) = grid.proper_side().filter(|&side| side > 1) else { return Vec::new() };
    let asked = asked.filter(|asked| grid.fits(asked)).map(|asked| asked.hole());
    // A lone number may be what is left of a tile, but a mark such as -1 or X is the hole's.
    let is_mark = grid.names.number(Label::HOLE).is_none_or(|number| number <= 0);
    let mut holes = match (tiling.hole(), asked) {
        (Some(own), _) if is_mark => [Some(own), asked].into_iter().flatten().collect(),
        (_, Some(asked)) => vec![asked],
        _ => implied(grid, Call::root(side, Cell::new(0, 0))),
    };
    holes.dedup();
    holes
}

/// Follows the quadrants that the centre tiles leave out. Where a block's tile is not there, each
/// quadrant may have the hole, and the board tells nothing if too many do.
fn implied(grid: &Grid, block: Call) -> Vec<Cell> {
    let mut blocks = vec![block];
    while blocks[0].side > 1 {
        blocks = blocks.into_iter().flat_map(|block| open_quadrants(grid, block)).collect();
        if blocks.len() > TRIED {
            return Vec::new();
        }
    }
    blocks.into_iter().map(|cell| cell.corner).collect()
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
