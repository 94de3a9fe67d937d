//! One mistake: an edit to one part of the algorithm, in some of its branches.

use super::branch::{Branch, Branches};
use super::edit::Edit;
use super::locals::{Axis, Locals};
use crate::board::Quadrant;
use crate::diagnose::finding::FindingKind;

/// A part of the algorithm that can be written wrongly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Part {
    /// The hole that the first call gets.
    FirstHole,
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
    fn value(self, branch: Branch, axis: Axis, locals: &Locals) -> i32 {
        let start = locals.corner[axis as usize];
        match self {
            Self::Middle | Self::Test => start + locals.half,
            Self::Origin => start + axis.half_of(branch.quadrant) * locals.half,
            _ if self.is_hole(branch) => locals.hole[axis as usize],
            _ => locals.centre(branch.quadrant)[axis as usize],
        }
    }

    /// Whether its value is the block's own hole.
    fn is_hole(self, branch: Branch) -> bool {
        matches!(self, Self::Hole | Self::FirstHole) && branch.has_hole()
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

    /// By how much it moves the row or column that its part computes.
    pub fn error(&self, branch: Branch, axis: Axis, locals: &Locals) -> i32 {
        let value = |part: Part, branch, axis| part.value(branch, axis, locals);
        let (right, quadrant) = (value(self.part, branch, axis), branch.quadrant);
        let (own, other, is_hole) =
            (axis as usize, axis.other() as usize, self.part.is_hole(branch));
        let (Locals { corner, half, hole, .. }, step) = (*locals, axis.half_of(quadrant));
        let other_step = axis.other().half_of(quadrant);
        match self.edit {
            _ if !self.is_on(axis) => 0,
            Edit::Plus(more) => more,
            Edit::Halves(more) => more * half,
            Edit::NoOffset => -corner[own],
            Edit::HalfOffset => corner[own] / 2 - corner[own],
            Edit::OtherVariable if !is_hole => corner[other] - corner[own],
            Edit::OtherVariable | Edit::OtherAxis => value(self.part, branch, axis.other()) - right,
            Edit::OtherStep => other_step - step,
            Edit::OtherHalf if !is_hole => {
                let across = Branch { hole: quadrant, quadrant: axis.across(quadrant) };
                value(self.part, across, axis) - right
            }
            Edit::Unreduced if is_hole => step * half,
            Edit::Transposed if is_hole => {
                corner[own] + hole[other] - corner[other] + (step - other_step) * half - right
            }
            Edit::RealHole => hole[own] - right,
            Edit::CentreCell => value(Part::Centre, branch, axis) - right,
            Edit::OwnCorner => value(Part::Origin, branch, axis) - right,
            Edit::ParentCorner => corner[own] - right,
            _ => 0,
        }
    }

    pub fn kind(&self) -> FindingKind {
        match (self.part, self.edit) {
            (Part::FirstHole, Edit::OtherAxis) => FindingKind::HoleTransposed,
            (Part::FirstHole, _) => FindingKind::HoleFromOne,
            (Part::Half | Part::Size, _) => FindingKind::ChildSize,
            (Part::Scan, _) => FindingKind::FirstNumber,
            (Part::Test, _) => FindingKind::QuadrantTest,
            (Part::Call, _) => FindingKind::CallMissing,
            (Part::Origin, _) => FindingKind::ChildOrigin,
            (Part::Hole, _) => FindingKind::ChildHole,
            (Part::Base | Part::BaseCell, Edit::Omitted) => FindingKind::BaseCaseMissing,
            (Part::Base, _) => FindingKind::BaseCaseOverwrites,
            (Part::Middle, Edit::NoOffset | Edit::HalfOffset) => FindingKind::OffsetForgotten,
            (_, Edit::NoOffset) if self.quadrants().len() > 1 => FindingKind::OffsetForgotten,
            (Part::Middle | Part::Centre | Part::Cell | Part::BaseCell, _) => {
                FindingKind::CentreCell
            }
            (Part::ReadCounter, _) => FindingKind::CounterReadLate,
            (Part::PassCounter, _) | (_, Edit::Restarted) => FindingKind::CounterReset,
            (Part::Increment | Part::BaseIncrement, _) => FindingKind::CounterStuck,
        }
    }
}
