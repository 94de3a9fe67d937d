//! How a call finds out which of its quadrants need no cell of its tile.

use super::branch::Branch;
use super::edit::Edit;
use super::locals::{Axis, Locals, Position};
use super::machine::Machine;
use super::program::Choice;
use super::slip::{Part, Slip};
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
    pub fn locate(&mut self, locals: &Locals, middle: Position) -> Option<Holds> {
        use Locate::*;
        const WAYS: [Locate; 5] = [Compared, Contained, FirstTaken, LastTaken, AnyTaken];
        let is_blind = self.slip(Part::Scan, Branch::ONLY).is_some();
        let tests = Quadrant::ALL.map(|quadrant| {
            let branch = Branch::own(quadrant);
            (self.point(Part::Test, branch, locals, middle), self.slip(Part::Test, branch))
        });
        let test_all = |hole| {
            Quadrant::ALL
                .map(|quadrant| passes(tests[quadrant as usize], quadrant, locals.corner, hole))
        };
        let is_inside =
            |axis: usize| (0..locals.size).contains(&(locals.hole[axis] - locals.corner[axis]));
        let ways = if self.is_derailed { WAYS.len() } else { 1 };
        let holds = self.choose_by(Choice::Locate, ways, |machine, way| {
            let taken = |corner, size| machine.taken_cells(corner, size, is_blind);
            match WAYS[way] {
                Contained if !(is_inside(0) && is_inside(1)) => [false; 4],
                Compared | Contained => test_all(locals.hole),
                FirstTaken => test_all(taken(locals.corner, locals.size).next().unwrap_or([0, 0])),
                LastTaken => {
                    test_all(taken(locals.corner, locals.size).next_back().unwrap_or([0, 0]))
                }
                AnyTaken => Quadrant::ALL.map(|quadrant| {
                    taken(locals.quadrant_corner(quadrant, middle), locals.half).next().is_some()
                }),
            }
        });
        let only = |chosen: usize| [0, 1, 2, 3].map(|index| index == chosen);
        let right = Quadrant::new(locals.hole[0] >= middle[0], locals.hole[1] >= middle[1]);
        if holds == only(right as usize) {
            return Some(holds);
        }
        self.is_derailed = true;
        // Several tests passed, or none. What comes of that depends on how they are joined.
        let first = holds.iter().position(|&holds| holds);
        self.choose_by(Choice::Tie, Choice::WITHOUT_ELSE + 1, |_, way| match way {
            // Four separate tests.
            0 => Some(holds),
            // A chain whose `else` is the last quadrant.
            1 => Some(only(first.unwrap_or(3))),
            // A variable that starts as the first, and that each test may set.
            2 => Some(only(holds.iter().rposition(|&holds| holds).unwrap_or(0))),
            // A clockwise chain.
            3 => Some(only([0, 1, 3].into_iter().find(|&index| holds[index]).unwrap_or(2))),
            // A chain without an `else`.
            _ => first.map(only),
        })
    }

    /// Which of its four cells a base case with code of its own leaves out. `None` if the program
    /// treats 2×2 as it does any other size.
    pub fn locate_in_base(&mut self, locals: &Locals) -> Option<Holds> {
        use Part::{Cell, Centre, Half, Increment, Middle, ReadCounter, Scan, Test};
        let is_blind = self.slip(Scan, Branch::ONLY).is_some();
        let cells = Quadrant::ALL.map(|quadrant| locals.centre(quadrant));
        // The ways differ only if the hole is not the block's one taken cell, or if the code for
        // other sizes has a slip.
        let is_sound = || {
            cells.contains(&locals.hole)
                && cells.iter().all(|&cell| (cell == locals.hole) == self.is_taken(cell, is_blind))
        };
        let is_general = |slip: &Slip| {
            matches!(
                slip.part,
                Middle | Test | Centre | Cell | Increment | ReadCounter | Half | Scan
            )
        };
        let matters =
            self.is_derailed && !is_sound() || self.program.slip().is_some_and(is_general);
        self.choose_by(Choice::Base, if matters { 3 } else { 1 }, |machine, way| match way {
            0 => None,
            1 => Some(cells.map(|cell| cell == locals.hole)),
            _ => Some(cells.map(|cell| machine.is_taken(cell, is_blind))),
        })
    }

    /// The cells of a square that a search finds taken, in reading order.
    fn taken_cells(
        &self,
        [top, left]: Position,
        size: i32,
        is_blind: bool,
    ) -> impl DoubleEndedIterator<Item = Position> {
        let cells =
            (top..top + size).flat_map(move |row| (left..left + size).map(move |col| [row, col]));
        cells.filter(move |&cell| self.is_taken(cell, is_blind))
    }

    /// A search that `is_blind` takes tile 0 for empty cells.
    fn is_taken(&self, cell: Position, is_blind: bool) -> bool {
        self.looks.set(self.looks.get() + 1);
        self.printed.index(cell).is_some_and(|index| match self.sheet.numbers[index] {
            Some(number) => number != 0 || !is_blind,
            None if index == self.printed.hole_index() => true,
            // It may be in a block that was skipped.
            None => (1..self.resumes_at.min(self.counter)).contains(&self.printed.values()[index]),
        })
    }
}

/// Whether a quadrant's test, which splits the block at `middle`, finds the hole in it.
fn passes(
    (middle, slip): (Position, Option<&Slip>),
    quadrant: Quadrant,
    corner: Position,
    hole: Position,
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
            _ => is_in_half,
        }
    };
    match slip {
        Some(Slip { edit: Edit::Either, .. }) => on(Axis::Row) || on(Axis::Col),
        _ => on(Axis::Row) && on(Axis::Col),
    }
}
