//! Choosing the holes that a program is tried on when no file lists the cases.

use std::collections::BTreeSet;

use anyhow::Result;
use plot_tiles::report::{Case, Rubric};
use plot_tiles::{Cell, Problem};

use crate::console;

/// The most holes that a sweep tries on one size of board. A 16×16 board has exactly this many.
pub const SAMPLE: usize = 256;

/// Until a sample has this many holes, the random ones are put on the edges of the board.
const BORDER_SAMPLE: usize = SAMPLE / 8;

/// The holes of the standard cases as `(row, col)`, for n from 1 to 4. Each size has one in each
/// quadrant, and together they cover corners, edges and both sides of the middle lines.
const STANDARD_HOLES: [[(usize, usize); 4]; 4] = [
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(0, 1), (1, 2), (2, 1), (3, 3)],
    [(2, 3), (0, 6), (5, 2), (4, 4)],
    [(7, 7), (3, 12), (8, 5), (15, 10)],
];

/// Returns the cases of a sweep, from n = 1 up to `max_n`.
pub fn sweep_cases(max_n: u32) -> Result<Vec<Case>> {
    let largest_side = 1_usize << max_n;
    if largest_side * largest_side > SAMPLE {
        console::note(&format!(
            "past 16×16, each size gets a seeded sample of {SAMPLE} holes, with corners, edges and \
             centre"
        ));
    }
    let mut cases = Vec::new();
    for n in 1..=max_n {
        for hole in sweep_holes(n) {
            cases.push(Case { problem: Problem::new(n, hole)?, rubric: None });
        }
    }
    Ok(cases)
}

/// Returns the 16 cases, of a point each, that `grade` uses without `--cases`.
pub fn standard_cases() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (n, holes) in (1..).zip(STANDARD_HOLES) {
        for (row, col) in holes {
            let problem = Problem::new(n, Cell::new(row, col))?;
            cases.push(Case { problem, rubric: Some(Rubric::default()) });
        }
    }
    Ok(cases)
}

/// Returns every cell of a small board, or a sample of a large one that is the same every time.
fn sweep_holes(n: u32) -> BTreeSet<Cell> {
    let side = 1_usize << n;
    if side * side <= SAMPLE {
        let all_lines: Vec<usize> = (0..side).collect();
        return crossings(&all_lines);
    }

    // Bugs gather at the corners, the middles of the edges and the centre.
    let last = side - 1;
    let mut holes = crossings(&[0, side / 2 - 1, side / 2, last]);

    // The numbers are drawn as `u32`, so that 32-bit and 64-bit systems get the same sample.
    let mut random = fastrand::Rng::with_seed(n.into());
    while holes.len() < SAMPLE {
        let row = random.u32(..side as u32) as usize;
        let col = random.u32(..side as u32) as usize;
        if holes.len() < BORDER_SAMPLE {
            let on_each_edge =
                [Cell::new(0, col), Cell::new(last, col), Cell::new(row, 0), Cell::new(row, last)];
            holes.insert(on_each_edge[holes.len() % on_each_edge.len()]);
        } else {
            holes.insert(Cell::new(row, col));
        }
    }
    holes
}

/// Returns the cells whose row and column are both among `lines`.
fn crossings(lines: &[usize]) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    for &row in lines {
        for &col in lines {
            cells.insert(Cell::new(row, col));
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_boards_get_every_hole() {
        assert_eq!(sweep_cases(4).unwrap().len(), 4 + 16 + 64 + 256);
    }

    #[test]
    fn a_sample_has_the_corners_and_the_centre() {
        let holes = sweep_holes(6);
        assert_eq!(holes.len(), 256);
        for (row, col) in [(0, 0), (0, 63), (63, 0), (63, 63), (31, 31), (31, 32), (32, 32)] {
            assert!(holes.contains(&Cell::new(row, col)), "{row},{col}");
        }
    }
}
