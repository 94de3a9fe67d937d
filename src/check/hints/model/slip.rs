//! One mistake: an edit to one part of the algorithm, in some of its branches.

use super::expression::{Axis, Expression, Term};
use crate::board::Quadrant;
use crate::check::HintKind;

/// A part of the algorithm that can be written wrongly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// The hole and the size that the first call gets.
    FirstHole,
    FirstSize,
    /// Variables for half the size and for the middle row and column, which all else uses.
    Half,
    Middle,
    /// Looking for the block's taken cell, in programs that don't pass it down.
    Scan,
    /// Whether a quadrant holds the hole.
    Test,
    /// A centre cell that is computed once, to be written and passed on.
    Centre,
    /// Where a centre cell is written.
    Cell,

    /// A recursive call, and what it is given.
    Call,
    Origin,
    Size,
    Hole,
    /// The 2×2 base case: which cells it covers, and where it writes them.
    Base,
    BaseCell,
    /// Moving the counter for a new tile. This and all below are about numbers, not places.
    Count,
    BaseCount,
    /// Reading the counter for a cell.
    Number,
    /// Handing the counter to a recursive call.
    Counter,
}

impl Part {
    pub const COUNT: usize = Self::Counter as usize + 1;

    pub fn is_numbering(self) -> bool {
        self as usize >= Self::Count as usize
    }

    /// The right row or column, for the parts that have one.
    pub fn expression(self, branch: Branch, axis: Axis) -> Expression {
        match self {
            Self::Middle | Self::Test => Expression::middle(axis),
            Self::Origin => Expression::corner(branch.quadrant, axis),
            Self::Scan => Expression::of(Term::Corner(axis)),
            Self::Hole | Self::FirstHole if branch.has_hole() => Expression::of(Term::Hole(axis)),
            _ => Expression::centre(branch.quadrant, axis),
        }
    }
}

/// The code for one quadrant, in the case that the hole is in another or the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    pub hole: Quadrant,
    pub quadrant: Quadrant,
}

impl Branch {
    /// Stands for all branches, in the parts that have none.
    pub const ONLY: Self = Self::own(Quadrant::TopLeft);

    pub const fn own(quadrant: Quadrant) -> Self {
        Self { hole: quadrant, quadrant }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let case = |hole| Quadrant::ALL.map(|quadrant| Self { hole, quadrant });
        Quadrant::ALL.into_iter().flat_map(case)
    }

    pub fn has_hole(self) -> bool {
        self.hole == self.quadrant
    }

    pub fn bit(self) -> u16 {
        1 << (4 * self.hole as u16 + self.quadrant as u16)
    }

    /// The bits of the branches that pass a test.
    pub fn set(test: impl Fn(Self) -> bool) -> u16 {
        Self::all().filter(|&branch| test(branch)).map(Self::bit).sum()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edit {
    // To a row or a column.
    Plus(i32),
    Halves(i32),
    NoOffset,
    HalfOffset,
    /// `left` for `top`, or the hole's column for its row.
    OtherVariable,
    /// The whole expression of the other axis.
    OtherAxis,
    /// That of the quadrant across the middle.
    OtherHalf,
    OneForHalf,
    RealHole,
    CentreCell,
    OwnCorner,
    ParentCorner,
    /// To a hole that is counted from its block's corner: not made relative to the quadrant's, or
    /// with its row and column swapped.
    Unreduced,
    Transposed,
    // To a test.
    OtherCoordinate,
    /// The whole comparison of the other axis.
    OtherTest,
    /// `top < row` in a test for lying inside the quadrant.
    AfterStart,

    Inverted,
    Either,
    // To a size.
    Halved,
    Unhalved,
    Two,

    /// A field or a global, which the recursive calls change.
    Shared,
    // To a statement.
    Omitted,
    /// A quadrant is left out of a loop that both writes its cell and makes its call.
    WithCell,
    AllFour,
    WholeBoard,
    /// `row != hole_row && col != hole_col`.
    DiagonalOnly,
    AtFour,
    /// The first tile's number, or the hole's mark, is also that of an empty cell.
    BlindToZero,
    BlindToHole,
    // To the counter.
    /// It moves for each cell, and by this much more for each tile.
    PerCell(i32),
    /// `++count` without the `++`, where `Omitted` is `count++` without it.
    LastAgain,
    AfterCalls,
    Restarted,
    ByValue,
    /// The calls get the tile's number plus this, plus one more for each call.
    ByValuePlus(i32),
    /// The counter itself plus this, for the number that was saved.
    Current(i32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slip {
    pub part: Part,
    pub edit: Edit,
    /// The axis that it is on, if not on both.
    pub axis: Option<Axis>,
    /// The [`Branch::bit`]s of the code that has it.
    pub branches: u16,
    /// How unusual it is, from 0.
    pub rarity: u8,
}

impl Slip {
    pub fn is_in(&self, branch: Branch) -> bool {
        self.branches & branch.bit() != 0
    }

    pub fn is_on(&self, axis: Axis) -> bool {
        self.axis.is_none_or(|own| own == axis)
    }

    /// The row or column with this slip in it.
    pub fn expression(&self, branch: Branch, axis: Axis) -> Expression {
        let (right, quadrant) = (self.part.expression(branch, axis), branch.quadrant);
        let with = |term| Expression { term, ..right };
        let is_hole = matches!(right.term, Term::Hole(_));
        match self.edit {
            _ if !self.is_on(axis) => right,
            Edit::Plus(more) => Expression { plus: right.plus + more, ..right },
            Edit::Halves(more) => Expression { halves: right.halves + more, ..right },
            Edit::NoOffset => with(if is_hole { Term::HoleInBlock(axis) } else { Term::Zero }),
            Edit::HalfOffset if right.halves == 1 => with(Term::HalfCorner(axis)),
            Edit::OtherVariable if is_hole => with(Term::Hole(axis.other())),
            Edit::OtherVariable => with(Term::Corner(axis.other())),
            Edit::OtherAxis => self.part.expression(branch, axis.other()),
            Edit::OtherHalf if !is_hole => {
                let across = Quadrant::ALL[quadrant as usize ^ (2 >> axis as usize)];
                self.part.expression(Branch { hole: quadrant, quadrant: across }, axis)
            }
            Edit::OneForHalf if right.halves == 1 => {
                Expression { halves: 0, plus: right.plus + 1, ..right }
            }
            Edit::Unreduced if is_hole => Expression { halves: axis.half_of(quadrant), ..right },
            Edit::Transposed if is_hole => Expression {
                halves: axis.half_of(quadrant) - axis.other().half_of(quadrant),
                ..with(Term::Mirrored(axis))
            },
            Edit::RealHole => Expression::of(Term::Hole(axis)),
            Edit::CentreCell => Expression::centre(quadrant, axis),
            Edit::OwnCorner => Expression::corner(quadrant, axis),
            Edit::ParentCorner => Expression::of(Term::Corner(axis)),
            _ => right,
        }
    }

    pub fn kind(&self) -> HintKind {
        let quadrants = Quadrant::ALL.into_iter().filter(|&quadrant| {
            self.branches & Branch::set(|branch| branch.quadrant == quadrant) != 0
        });
        match (self.part, self.edit) {
            (Part::FirstHole, Edit::OtherAxis) => HintKind::HoleTransposed,
            (Part::FirstHole, _) => HintKind::HoleFromOne,
            (Part::FirstSize | Part::Half | Part::Size, _) => HintKind::ChildSize,
            (_, Edit::BlindToZero) => HintKind::FirstNumber,
            (_, Edit::BlindToHole) => HintKind::HoleUnmarked,
            (Part::Scan | Part::Test, _) => HintKind::QuadrantTest,
            (Part::Call, _) => HintKind::CallMissing,
            (Part::Origin, _) => HintKind::ChildOrigin,
            (Part::Hole, _) => HintKind::ChildHole,
            (Part::Base, Edit::Omitted | Edit::AtFour | Edit::DiagonalOnly)
            | (Part::BaseCell, Edit::Omitted) => HintKind::BaseCaseMissing,
            (Part::Base, _) => HintKind::BaseCaseOverwrites,
            (Part::Middle, Edit::NoOffset | Edit::HalfOffset) => HintKind::OffsetForgotten,
            (_, Edit::NoOffset) if quadrants.count() > 1 => HintKind::OffsetForgotten,
            (Part::Middle | Part::Centre | Part::Cell | Part::BaseCell, _) => HintKind::CentreCell,
            (_, Edit::PerCell(_)) => HintKind::CounterPerCell,
            (Part::Number, _) => HintKind::CounterReadLate,
            (Part::Counter, _) | (_, Edit::Restarted) => HintKind::CounterReset,
            (Part::Count | Part::BaseCount, _) => HintKind::CounterStuck,
        }
    }
}
