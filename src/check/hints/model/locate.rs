//! How a call finds out which of its quadrants need no cell of its tile.

use super::expression::{Axis, Frame, Point};
use super::machine::Machine;
use super::program::Choice;
use super::slip::{Branch, Edit, Part, Slip};
use crate::board::Quadrant;

/// For each quadrant, whether it is taken to hold the hole.
pub type Holds = [bool; 4];

#[derive(Clone, Copy, PartialEq)]
enum Locate {
    /// The hole is passed down and compared with the middle.
    Compared,
    /// It is passed down and tested for lying inside each quadrant.
    Contained,
    /// The block is searched for its first or its last taken cell.
    FirstTaken,
    LastTaken,
    /// Each quadrant is searched.
    AnyTaken,
}

impl Machine<'_> {
    /// `None` if no branch of the program is for this case, so that the call does nothing.
    pub fn locate(&mut self, frame: &Frame, middle: Point) -> Option<Holds> {
        use Locate::*;
        const WAYS: [Locate; 5] = [Compared, Contained, FirstTaken, LastTaken, AnyTaken];
        let scan = self.slip(Part::Scan, Branch::ONLY);
        let tests = Quadrant::ALL.map(|quadrant| {
            let branch = Branch::own(quadrant);
            (self.point(Part::Test, branch, frame, middle), self.slip(Part::Test, branch))
        });
        let test_all = |hole| {
            Quadrant::ALL
                .map(|quadrant| passes(tests[quadrant as usize], quadrant, frame.corner, hole))
        };
        let is_inside =
            |axis: usize| (0..frame.size).contains(&(frame.hole[axis] - frame.corner[axis]));
        let ways = if self.is_derailed { WAYS.len() } else { 1 };
        let holds = self.choose_by(Choice::Locate, ways, |machine, way| {
            let taken = |corner, size| machine.taken_cells(frame, corner, size, scan);
            match WAYS[way] {
                Contained if !(is_inside(0) && is_inside(1)) => [false; 4],
                Compared | Contained => test_all(frame.hole),
                FirstTaken => test_all(taken(frame.corner, frame.size).next().unwrap_or([0, 0])),
                LastTaken => {
                    test_all(taken(frame.corner, frame.size).next_back().unwrap_or([0, 0]))
                }
                AnyTaken => Quadrant::ALL.map(|quadrant| {
                    taken(frame.quadrant_corner(quadrant, middle), frame.half).next().is_some()
                }),
            }
        });
        let only = |chosen: usize| [0, 1, 2, 3].map(|index| index == chosen);
        let right = Quadrant::new(frame.hole[0] >= middle[0], frame.hole[1] >= middle[1]);
        if holds == only(right as usize) {
            return Some(holds);
        }
        self.is_derailed = true;
        // Four separate tests, or a chain of them, which ends in one of several ways.
        let first = holds.iter().position(|&holds| holds);
        self.choose_by(Choice::Tie, 5, |_, way| match way {
            0 => Some(holds),
            1 => Some(only(first.unwrap_or(3))),
            2 => Some(only(holds.iter().rposition(|&holds| holds).unwrap_or(0))),
            3 => Some(only([0, 1, 3].into_iter().find(|&index| holds[index]).unwrap_or(2))),
            _ => first.map(only),
        })
    }

    /// Which of its four cells a base case with code of its own leaves out. `None` if the program
    /// treats 2×2 as it does any other size.
    pub fn locate_in_base(&mut self, frame: &Frame) -> Option<Holds> {
        // The ways differ only if the block is not as it should be, or the other sizes' code has a slip.
        let parts = [
            Part::Middle,
            Part::Test,
            Part::Centre,
            Part::Cell,
            Part::Count,
            Part::Number,
            Part::Half,
            Part::Scan,
        ];
        let scan = self.slip(Part::Scan, Branch::ONLY);
        let is_odd = |quadrant| {
            (frame.centre(quadrant) == frame.hole) != self.is_taken(frame.centre(quadrant), scan)
        };
        let is_inside =
            Quadrant::ALL.into_iter().any(|quadrant| frame.centre(quadrant) == frame.hole);
        let matters = self.is_derailed && (!is_inside || Quadrant::ALL.into_iter().any(is_odd))
            || self.program.slips().any(|slip| parts.contains(&slip.part));
        self.choose_by(Choice::Base, if matters { 3 } else { 1 }, |machine, way| {
            let is_left_out =
                |cell| if way == 1 { cell == frame.hole } else { machine.is_taken(cell, scan) };
            (way > 0).then(|| Quadrant::ALL.map(|quadrant| is_left_out(frame.centre(quadrant))))
        })
    }

    /// The cells of a square that a search finds taken, in reading order.
    fn taken_cells(
        &self,
        frame: &Frame,
        corner: Point,
        size: i32,
        scan: Option<&'static Slip>,
    ) -> impl DoubleEndedIterator<Item = Point> {
        // The shift is between the loop's index and the cell that it looks at.
        let [(rows, down), (cols, right)] = Axis::BOTH.map(|axis| {
            let (start, own) = (corner[axis as usize], frame.corner[axis as usize]);
            match scan.filter(|slip| slip.is_on(axis)).map(|slip| slip.edit) {
                Some(Edit::NoOffset) => (start..start + size, -own),
                Some(Edit::OtherVariable) => {
                    (start..start + size, frame.corner[axis.other() as usize] - own)
                }
                Some(Edit::Plus(1)) => (start + 1..start + size, 0),
                Some(Edit::Plus(_)) => (start..start + size - 1, 0),
                Some(Edit::Halved) => (start..start + size / 2, 0),
                _ => (start..start + size, 0),
            }
        });
        let cells = rows.flat_map(move |row| cols.clone().map(move |col| [row, col]));
        cells.filter(move |[row, col]| self.is_taken([row + down, col + right], scan))
    }

    fn is_taken(&self, cell: Point, scan: Option<&Slip>) -> bool {
        let is_blind = |edit| scan.is_some_and(|slip| slip.edit == edit);
        self.looks.set(self.looks.get() + 1);
        self.printed.index(cell).is_some_and(|index| match self.board[index] {
            Some(number) => number != 0 || !is_blind(Edit::BlindToZero),
            None => index == self.printed.hole_index() && !is_blind(Edit::BlindToHole),
        })
    }
}

/// Whether a quadrant's test, which splits the block at `middle`, finds the hole in it.
fn passes(
    (middle, slip): (Point, Option<&Slip>),
    quadrant: Quadrant,
    corner: Point,
    hole: Point,
) -> bool {
    let on = |axis: Axis| {
        let compare = |coordinate: Axis, line: Axis| {
            i32::from(hole[coordinate as usize] >= middle[line as usize]) == axis.half_of(quadrant)
        };
        let is_in_half = compare(axis, axis);
        let start = [corner, middle][axis.half_of(quadrant) as usize][axis as usize];
        match slip.filter(|slip| slip.is_on(axis)).map(|slip| slip.edit) {
            Some(Edit::OtherCoordinate) => compare(axis.other(), axis),
            Some(Edit::OtherTest) => compare(axis.other(), axis.other()),
            Some(Edit::AfterStart) => is_in_half && hole[axis as usize] != start,
            Some(Edit::Inverted) => !is_in_half,
            Some(Edit::Omitted) => true,
            _ => is_in_half,
        }
    };
    match slip {
        Some(Slip { edit: Edit::Either, .. }) => on(Axis::Row) || on(Axis::Col),
        _ => on(Axis::Row) && on(Axis::Col),
    }
}
