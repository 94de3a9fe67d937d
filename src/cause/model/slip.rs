//! One mistake: an edit to one part of the algorithm, in some of its branches.

use super::branch::{Branch, Branches};
use super::edit::Edit;
use super::expression::{Axis, Expression, Term};
use crate::board::Quadrant;
use crate::cause::kind::HintKind;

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
    Increment,
    BaseIncrement,
    /// Reading the counter for a cell.
    ReadCounter,
    /// Handing the counter to a recursive call.
    PassCounter,
}

impl Part {
    pub const COUNT: usize = Self::PassCounter as usize + 1;

    pub fn is_numbering(self) -> bool {
        self as usize >= Self::Increment as usize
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slip {
    pub part: Part,
    pub edit: Edit,
    /// The axis that it is on, if not on both.
    pub axis: Option<Axis>,
    /// The code that has it.
    pub branches: Branches,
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

    pub fn changes(&self, branch: Branch, axis: Axis) -> bool {
        self.expression(branch, axis) != self.part.expression(branch, axis)
    }

    /// The quadrants whose code has it, in some case.
    pub fn quadrants(&self) -> Vec<Quadrant> {
        self.in_branches(|branch| branch.quadrant)
    }

    /// The places of the hole in whose case it is.
    pub fn cases(&self) -> Vec<Quadrant> {
        self.in_branches(|branch| branch.hole)
    }

    fn in_branches(&self, quadrant: fn(Branch) -> Quadrant) -> Vec<Quadrant> {
        let has = |&one: &Quadrant| self.branches & Branch::set(|it| quadrant(it) == one) != 0;
        Quadrant::ALL.into_iter().filter(has).collect()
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
            Edit::OtherStep => Expression { plus: axis.other().half_of(quadrant) - 1, ..right },
            Edit::OtherHalf if !is_hole => {
                let across = axis.across(quadrant);
                self.part.expression(Branch { hole: quadrant, quadrant: across }, axis)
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
            (_, Edit::NoOffset) if self.quadrants().len() > 1 => HintKind::OffsetForgotten,
            (Part::Middle | Part::Centre | Part::Cell | Part::BaseCell, _) => HintKind::CentreCell,
            (Part::ReadCounter, _) => HintKind::CounterReadLate,
            (Part::PassCounter, _) | (_, Edit::Restarted) => HintKind::CounterReset,
            (Part::Increment | Part::BaseIncrement, _) => HintKind::CounterStuck,
        }
    }
}
