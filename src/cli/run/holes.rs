//! Which holes a program is tried on.

use std::collections::BTreeSet;

use anyhow::Result;
use plot_tiles::report::{Case, Rubric};
use plot_tiles::{Cell, Problem};

use crate::console;

/// The most holes for one size: all of a 16×16 board's.
pub const SAMPLE: usize = 256;

/// The cases of a sweep up to this n.
pub fn sweep_cases(max_n: u32) -> Result<Vec<Case>> {
    if 1 << (2 * max_n) > SAMPLE {
        console::note(&format!(
            "past 16×16, each size gets a seeded sample of {SAMPLE} holes, with corners, edges and \
             centre"
        ));
    }
    let sizes: Vec<_> = (1..=max_n).map(problems).collect::<Result<_, _>>()?;
    Ok(sizes.into_iter().flatten().map(|problem| Case { problem, rubric: None }).collect())
}

/// A point for a hole in each quadrant of each size up to 16×16. They are corners, edges, and cells
/// on both sides of the middle lines.
pub fn standard_cases() -> Result<Vec<Case>> {
    const HOLES: [[(usize, usize); 4]; 4] = [
        [(0, 0), (0, 1), (1, 0), (1, 1)],
        [(0, 1), (1, 2), (2, 1), (3, 3)],
        [(2, 3), (0, 6), (5, 2), (4, 4)],
        [(7, 7), (3, 12), (8, 5), (15, 10)],
    ];
    let case = |n, (row, col)| {
        Ok(Case { problem: Problem::new(n, Cell::new(row, col))?, rubric: Some(Rubric::default()) })
    };
    (1..).zip(HOLES).flat_map(|(n, holes)| holes.map(|hole| case(n, hole))).collect()
}

/// Every hole in reading order, or a seeded sample that has the places where bugs gather.
fn problems(n: u32) -> plot_tiles::Result<Vec<Problem>> {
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
