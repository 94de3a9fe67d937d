//! A second implementation of the assignment, written as a student would, with bugs to choose from.

use fastrand::Rng;

pub type Board = Vec<Vec<i64>>;
pub type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quirk {
    None,
    Order([usize; 4]),
    HoleQuadrantFirst,
    /// The hole's quadrant, the centre tile, and then the other quadrants.
    ProofOrder,
    CentreLast,
    FromOne,
    CountsSingleCells,
    CounterByValue,
    CounterResetPerQuadrant,
    CounterReadAfterCalls,
    CounterReadBetweenCalls,
    CounterStuckInBaseCase,
    CounterPerCell,
    OffsetForgotten,
    OffsetAlwaysForgotten,
    BaseCaseOverwrites,
    BaseCaseMissing,
    RealHoleForAll,
    /// `>` for `>=` in the test of the hole's row.
    StrictRowTest,
    TopRightKeepsLeft,
}

struct Tiler {
    board: Board,
    counter: i64,
    quirk: Quirk,
}

pub fn tile(n: u32, hole: Place, quirk: Quirk) -> Board {
    let side = 1 << n;
    let mut tiler = Tiler {
        board: vec![vec![0; side]; side],
        counter: (quirk == Quirk::FromOne).into(),
        quirk,
    };
    tiler.fill((0, 0), side, hole);
    tiler.board[hole.0][hole.1] = -1;
    tiler.board
}

pub fn reference(n: u32, hole: Place) -> Board {
    tile(n, hole, Quirk::None)
}

impl Tiler {
    fn fill(&mut self, (top, left): Place, side: usize, hole: Place) {
        if side == 1 || side == 2 && self.quirk == Quirk::BaseCaseMissing {
            self.counter += i64::from(self.quirk == Quirk::CountsSingleCells);
            return;
        }
        let (half, is_board, mut number) = (side / 2, side == self.board.len(), self.counter);
        self.counter += match self.quirk {
            Quirk::CentreLast | Quirk::ProofOrder => 0,
            Quirk::CounterStuckInBaseCase if side == 2 => 0,
            Quirk::CounterPerCell => 3,
            _ => 1,
        };
        let centre =
            |quadrant: usize| (top + half - 1 + quadrant / 2, left + half - 1 + quadrant % 2);
        let first_below = top + half + usize::from(self.quirk == Quirk::StrictRowTest);
        let taken = 2 * usize::from(hole.0 >= first_below) + usize::from(hole.1 >= left + half);
        let mut order = if let Quirk::Order(order) = self.quirk { order } else { [0, 1, 2, 3] };
        if matches!(self.quirk, Quirk::HoleQuadrantFirst | Quirk::ProofOrder) {
            order.sort_by_key(|&quadrant| quadrant != taken);
        }

        let mut numbers = [number; 4];
        for quadrant in order {
            numbers[quadrant] = self.counter - 1;
            match self.quirk {
                Quirk::CounterByValue => self.counter = number + 1,
                Quirk::CounterResetPerQuadrant if is_board => self.counter = 0,

                _ => {}
            }
            let keeps_left = self.quirk == Quirk::TopRightKeepsLeft && quadrant == 1;
            let corner = (
                top + quadrant / 2 * half,
                if keeps_left { left } else { left + quadrant % 2 * half },
            );
            let passes_hole = quadrant == taken || self.quirk == Quirk::RealHoleForAll;
            self.fill(corner, half, if passes_hole { hole } else { centre(quadrant) });
            if self.quirk == Quirk::ProofOrder && quadrant == taken {
                number = self.counter;
                self.counter += 1;
            }
        }
        if self.quirk == Quirk::CentreLast {
            self.counter += 1;
        }
        if matches!(self.quirk, Quirk::CentreLast | Quirk::CounterReadAfterCalls) {
            number = self.counter - 1;
        }

        let overwrites = self.quirk == Quirk::BaseCaseOverwrites;
        for quadrant in
            (0..4).filter(|&quadrant| if overwrites { side == 2 } else { quadrant != taken })
        {
            let (row, col) = centre(quadrant);
            let (row, col) = if self.quirk == Quirk::OffsetForgotten && side > 2
                || self.quirk == Quirk::OffsetAlwaysForgotten
            {
                (row - top, col - left)
            } else {
                (row, col)
            };
            self.board[row][col] = if self.quirk == Quirk::CounterReadBetweenCalls {
                numbers[quadrant]
            } else {
                number
            };
            number += i64::from(self.quirk == Quirk::CounterPerCell);
        }
    }
}

/// A random correct tiling: the reference, with pairs of tiles that form a 2×3 rectangle flipped.
pub fn scrambled(n: u32, hole: Place, rng: &mut Rng) -> Board {
    let (mut board, side) = (reference(n, hole), 1 << n);
    for _ in 0..30 * side * side {
        let (height, width) = if rng.bool() { (2, 3) } else { (3, 2) };
        let (top, left) = (rng.usize(..=side - height), rng.usize(..=side - width));
        let mut labels: Vec<i64> = board[top..top + height]
            .iter()
            .flat_map(|row| &row[left..left + width])
            .copied()
            .collect();
        labels.sort();
        if labels[0] == labels[2] && labels[3] == labels[5] {
            board[top..top + height].iter_mut().for_each(|row| row[left..left + width].reverse());
        }
    }
    board
}

pub fn places(side: usize) -> impl Iterator<Item = Place> {
    (0..side * side).map(move |index| (index / side, index % side))
}

/// Each pair of cells that share an edge.
pub fn edges(side: usize) -> impl Iterator<Item = [Place; 2]> {
    let pairs = places(side)
        .flat_map(|(row, col)| [[(row, col), (row + 1, col)], [(row, col), (row, col + 1)]]);
    pairs.filter(move |[_, (row, col)]| *row < side && *col < side)
}

pub fn print(
    board: &Board,
    cell: impl Fn(i64) -> String,
    between: &str,
    row: impl Fn(usize, String) -> String,
) -> String {
    let cells = |labels: &Vec<i64>| {
        labels.iter().map(|&label| cell(label)).collect::<Vec<_>>().join(between)
    };
    board.iter().enumerate().map(|(index, labels)| row(index, cells(labels))).collect()
}

/// As the assignment asks.
pub fn text(board: &Board) -> String {
    print(board, |label| format!("{label:02}"), " ", |_, row| row + "\n")
}
