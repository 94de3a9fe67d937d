//! Which holes a program is tried on.

use std::collections::BTreeSet;

use plot_tiles::{Cell, Problem, Result};

/// The most holes for one size: all of a 16×16 board's.
pub const SAMPLE: usize = 256;

/// Every hole in reading order, or a seeded sample that has the places where bugs gather.
pub fn problems(n: u32) -> Result<Vec<Problem>> {
    let side = 1_usize << n;
    // The corners, the middles of the edges, and the centre.
    let notable = if side * side <= SAMPLE {
        (0..side).collect()
    } else {
        vec![0, side / 2 - 1, side / 2, side - 1]
    };
    let mut holes = BTreeSet::new();
    for &row in &notable {
        holes.extend(notable.iter().map(|&col| Cell::new(row, col)));
    }

    let mut rng = fastrand::Rng::with_seed(n.into());
    let mut index = || rng.u32(..side as u32) as usize;
    while holes.len() < SAMPLE.min(side * side) {
        let (row, col) = (index(), index());
        // The first few go along the edges.
        let on_edges = [(0, col), (side - 1, col), (row, 0), (row, side - 1)];
        let (row, col) =
            if holes.len() < SAMPLE / 8 { on_edges[holes.len() % 4] } else { (row, col) };
        holes.insert(Cell::new(row, col));
    }
    holes.into_iter().map(|hole| Problem::new(n, hole)).collect()
}
