//! The arithmetic of a call: rows and columns such as `left + half - 1`.

use std::fmt;

use crate::board::{Call, Cell, Quadrant};

/// A row and a column. A wrong program's may be off the board.
pub type Position = [i32; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Row,
    Col,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Row, Self::Col];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// 1 for the bottom or the right half, else 0.
    pub fn half_of(self, quadrant: Quadrant) -> i32 {
        (quadrant as i32 >> (1 - self as i32)) & 1
    }

    /// The quadrant in the other half.
    pub fn across(self, quadrant: Quadrant) -> Quadrant {
        Quadrant::ALL[quadrant as usize ^ (2 >> self as usize)]
    }

    pub fn name(self) -> &'static str {
        ["row", "column"][self as usize]
    }

    /// What a block's first row or column is called.
    pub fn edge(self) -> &'static str {
        ["top", "left"][self as usize]
    }
}

/// The variables of one call.
#[derive(Debug, Clone, Copy)]
pub struct Locals {
    pub corner: Position,
    pub size: i32,
    pub half: i32,
    pub hole: Position,
    /// The quadrants that lead here from the first call, two bits each, after a leading 1.
    pub path: u64,
}

impl Locals {
    /// The call, in a run without slips.
    pub fn call(&self) -> Call {
        let cell = |[row, col]: Position| Cell::new(row as usize, col as usize);
        Call { corner: cell(self.corner), side: self.size as usize, hole: cell(self.hole) }
    }

    pub fn quadrant_corner(&self, quadrant: Quadrant, middle: Position) -> Position {
        let pick =
            |axis: Axis| [self.corner, middle][axis.half_of(quadrant) as usize][axis as usize];
        [pick(Axis::Row), pick(Axis::Col)]
    }

    /// The cell of `quadrant` that touches the block's centre.
    pub fn centre(&self, quadrant: Quadrant) -> Position {
        let [top, left] = self.corner;
        let (down, right) = (Axis::Row.half_of(quadrant), Axis::Col.half_of(quadrant));
        [top + self.half - 1 + down, left + self.half - 1 + right]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Term {
    Zero,
    Corner(Axis),
    /// What `(top + size) / 2` makes of `top`.
    HalfCorner(Axis),
    Hole(Axis),
    /// The hole's distance from the corner.
    HoleInBlock(Axis),
    /// The hole, mirrored in its block's diagonal.
    Mirrored(Axis),
}

/// `term + halves * half + plus`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Expression {
    pub term: Term,
    pub halves: i32,
    pub plus: i32,
}

impl Expression {
    pub fn of(term: Term) -> Self {
        Self { term, halves: 0, plus: 0 }
    }

    /// The first row or column of the second half.
    pub fn middle(axis: Axis) -> Self {
        Self { halves: 1, ..Self::of(Term::Corner(axis)) }
    }

    pub fn corner(quadrant: Quadrant, axis: Axis) -> Self {
        Self { halves: axis.half_of(quadrant), ..Self::middle(axis) }
    }

    pub fn centre(quadrant: Quadrant, axis: Axis) -> Self {
        Self { plus: axis.half_of(quadrant) - 1, ..Self::middle(axis) }
    }

    pub fn value(self, locals: &Locals) -> i32 {
        let term = match self.term {
            Term::Zero => 0,
            Term::Mirrored(axis) => {
                locals.corner[axis as usize] + locals.hole[axis.other() as usize]
                    - locals.corner[axis.other() as usize]
            }
            Term::Corner(axis) => locals.corner[axis as usize],
            Term::HalfCorner(axis) => locals.corner[axis as usize] / 2,
            Term::Hole(axis) => locals.hole[axis as usize],
            Term::HoleInBlock(axis) => locals.hole[axis as usize] - locals.corner[axis as usize],
        };
        term + self.halves * locals.half + self.plus
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let hole = |axis: Axis| ["hole_row", "hole_col"][axis as usize];
        let mut text = match self.term {
            Term::Zero => String::new(),
            Term::Mirrored(axis) => {
                format!("{} + {} - {}", axis.edge(), hole(axis.other()), axis.other().edge())
            }
            Term::Corner(axis) => axis.edge().into(),
            Term::HalfCorner(axis) => format!("{} / 2", axis.edge()),
            Term::Hole(axis) => hole(axis).into(),
            Term::HoleInBlock(axis) => format!("{} - {}", hole(axis), axis.edge()),
        };
        let length = if self.halves.abs() == 1 { "half" } else { "2 * half" };
        for (sign, word) in [(self.halves, length.into()), (self.plus, self.plus.abs().to_string())]
        {
            match (sign.signum(), text.is_empty()) {
                (0, _) => {}
                (1, true) => text = word,
                (_, true) => text = format!("-{word}"),
                (1, false) => text += &format!(" + {word}"),
                (_, false) => text += &format!(" - {word}"),
            }
        }
        f.write_str(if text.is_empty() { "0" } else { &text })
    }
}
