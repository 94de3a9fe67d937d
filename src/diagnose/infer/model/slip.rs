//! What a slip is: an edit to one part of the algorithm, in some branches of its code.
//!
//! The examples use the names that a student might: `top` and `left` are a block's first row and
//! column, `size` is its side, and `half` is half of that.

use crate::board::{Call, Cell, Quadrant};
use crate::diagnose::finding::FindingKind;

/// A row and a column, indexed by [`Axis`]. Unlike a [`Cell`], it may be off the board on any side.
pub(super) type Coordinates = [i32; 2];

/// The rows or the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Row,
    Col,
}

impl Axis {
    pub(super) const BOTH: [Self; 2] = [Self::Row, Self::Col];

    pub(super) fn other(self) -> Self {
        match self {
            Self::Row => Self::Col,
            Self::Col => Self::Row,
        }
    }

    /// Returns this axis's coordinate of a point.
    pub(super) fn pick(self, point: Coordinates) -> i32 {
        point[self as usize]
    }

    /// Returns whether a quadrant is in the bottom half (for rows) or the right half (for columns).
    pub(super) fn is_in_second_half(self, quadrant: Quadrant) -> bool {
        match self {
            Self::Row => quadrant.is_bottom(),
            Self::Col => quadrant.is_right(),
        }
    }

    /// Returns how many halves of a block come before a quadrant on this axis: 0 or 1.
    fn halves_before(self, quadrant: Quadrant) -> i32 {
        i32::from(self.is_in_second_half(quadrant))
    }

    /// Returns the quadrant that is in the other half on this axis, and the same on the other.
    fn mirror(self, quadrant: Quadrant) -> Quadrant {
        match self {
            Self::Row => Quadrant::new(!quadrant.is_bottom(), quadrant.is_right()),
            Self::Col => Quadrant::new(quadrant.is_bottom(), !quadrant.is_right()),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Col => "column",
        }
    }
}

/// The local variables of one call of a model program.
#[derive(Debug, Clone, Copy)]
pub(super) struct Locals {
    /// The block's `top` and `left`.
    pub corner: Coordinates,
    pub size: i32,
    pub half: i32,
    /// The cell that the call was told is taken.
    pub hole: Coordinates,
    /// Which call this is: [`Self::FIRST_CALL`], then two bits for each quadrant on the way down.
    /// It is the same with and without a slip, wherever the slip has moved the block.
    pub path: u64,
}

impl Locals {
    pub const FIRST_CALL: u64 = 1;

    /// Returns the `path` of the recursive call for a quadrant.
    pub fn child_path(&self, quadrant: Quadrant) -> u64 {
        (self.path << 2) | quadrant as u64
    }

    /// Returns how many callers this call has.
    pub fn depth(&self) -> u32 {
        self.path.ilog2() / 2
    }

    /// Converts to a call of the reference. That makes sense only in a run without a slip.
    pub fn to_call(self) -> Call {
        let to_cell = |[row, col]: Coordinates| Cell::new(row as usize, col as usize);
        Call { corner: to_cell(self.corner), side: self.size as usize, hole: to_cell(self.hole) }
    }

    /// Returns the first row and column of the block's second halves.
    pub fn middle(&self) -> Coordinates {
        self.corner.map(|start| start + self.half)
    }

    /// Returns the top-left cell of a quadrant, if the block is split at `middle`.
    pub fn quadrant_corner(&self, quadrant: Quadrant, middle: Coordinates) -> Coordinates {
        let top = if quadrant.is_bottom() { middle[0] } else { self.corner[0] };
        let left = if quadrant.is_right() { middle[1] } else { self.corner[1] };
        [top, left]
    }

    /// Returns the cell of `quadrant` that touches the block's centre.
    pub fn centre(&self, quadrant: Quadrant) -> Coordinates {
        centre_cell(self.middle(), quadrant)
    }
}

/// Returns the cell of `quadrant` that touches the centre of a block that is split at `middle`.
pub(super) fn centre_cell(middle: Coordinates, quadrant: Quadrant) -> Coordinates {
    let row = middle[0] - 1 + Axis::Row.halves_before(quadrant);
    let col = middle[1] - 1 + Axis::Col.halves_before(quadrant);
    [row, col]
}

/// The code that handles one quadrant, in the case that the hole is in a given quadrant.
///
/// Some students write out all sixteen branches, and others one loop. So a slip is in a set of
/// branches: a slip in the body of a loop is in all of them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Branch {
    /// The quadrant that has the hole.
    pub hole: Quadrant,
    /// The quadrant that the code handles.
    pub quadrant: Quadrant,
}

/// A set of branches, with one [`Branch::bit`] for each.
pub type BranchSet = u16;

impl Branch {
    pub(super) const COUNT: usize = 16;
    /// The branch that stands for code that is written only once, such as computing `half`.
    pub(super) const ONLY: Self = Self::with_hole(Quadrant::TopLeft);
    pub const EVERY: BranchSet = BranchSet::MAX;

    /// Returns the branch that handles a quadrant when the hole is in that very quadrant.
    pub(super) const fn with_hole(quadrant: Quadrant) -> Self {
        Self { hole: quadrant, quadrant }
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Quadrant::ALL
            .into_iter()
            .flat_map(|hole| Quadrant::ALL.map(|quadrant| Self { hole, quadrant }))
    }

    /// Returns whether the quadrant that it handles is the hole's.
    pub fn has_hole(self) -> bool {
        self.hole == self.quadrant
    }

    pub(super) fn bit(self) -> BranchSet {
        1 << (4 * self.hole as u16 + self.quadrant as u16)
    }

    /// Returns the set of the branches that pass a test.
    pub fn set_where(test: impl Fn(Self) -> bool) -> BranchSet {
        Self::all().filter(|&branch| test(branch)).map(Self::bit).sum()
    }
}

/// A part of the algorithm that can be written wrongly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CodePart {
    /// The hole that the first call gets.
    FirstHole,
    /// The variable for half the size.
    Half,
    /// The variables for the middle row and column, which the rest of the call uses.
    Middle,
    /// The search for the block's taken cell, in a program that does not pass the hole down.
    Scan,
    /// The test of whether a quadrant holds the hole.
    Test,
    /// A centre cell that is computed once, and then both written and passed on as a hole.
    Centre,
    /// The place where a centre cell is written.
    Cell,
    /// The statement that makes a recursive call.
    Call,
    /// The corner that a recursive call is given.
    Origin,
    /// The size that a recursive call is given.
    Size,
    /// The hole that a recursive call is given.
    Hole,
    /// Which of its four cells the 2×2 base case covers.
    Base,
    /// The place where the base case writes a cell.
    BaseCell,
    /// Moving the counter for a new tile.
    Increment,
    /// Moving the counter in the base case.
    BaseIncrement,
    /// Reading the counter to write a cell.
    ReadCounter,
    /// Handing the counter to a recursive call. This stays last, for [`Self::COUNT`].
    PassCounter,
}

impl CodePart {
    pub(super) const COUNT: usize = Self::PassCounter as usize + 1;

    /// Returns whether a slip here changes the numbers of tiles, and not their places.
    pub fn is_numbering(self) -> bool {
        matches!(
            self,
            Self::Increment | Self::BaseIncrement | Self::ReadCounter | Self::PassCounter
        )
    }

    /// Returns whether this part writes a tile's cell on the board.
    pub fn writes_cell(self) -> bool {
        matches!(self, Self::Cell | Self::BaseCell)
    }

    /// Returns the row or column that this part computes when it has no slip.
    fn correct_value(self, branch: Branch, axis: Axis, locals: &Locals) -> i32 {
        let start = axis.pick(locals.corner);
        match self {
            Self::Middle | Self::Test => start + locals.half,
            Self::Origin => start + axis.halves_before(branch.quadrant) * locals.half,
            _ if self.passes_on_hole(branch) => axis.pick(locals.hole),
            _ => axis.pick(locals.centre(branch.quadrant)),
        }
    }

    /// Returns whether this part, in this branch, hands the block's own hole to a call.
    fn passes_on_hole(self, branch: Branch) -> bool {
        matches!(self, Self::Hole | Self::FirstHole) && branch.has_hole()
    }
}

/// A way in which a part of the algorithm is written wrongly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edit {
    // These edit a row or a column. The examples are for `top + half`.
    /// A constant is added: `top + half + 1`. This also edits a size.
    Plus(i32),
    /// So many halves are added: `top + size`.
    Halves(i32),
    /// The block's offset is forgotten: `half`.
    NoOffset,
    /// The offset is halved along with the size: `(top + size) / 2`.
    HalfOffset,
    /// A variable of the other axis is used: `left + half`, or the hole's column for its row.
    OtherVariable,
    /// The whole expression of the other axis is used.
    OtherAxis,
    /// The other axis's step from the centre is used, as in `board[row + j][col + j]`.
    OtherStep,
    /// The expression is that of the quadrant across the middle.
    OtherHalf,
    /// The block's hole is used in its place.
    RealHole,
    /// The quadrant's centre cell is used in its place.
    CentreCell,
    /// The quadrant's corner is used in its place.
    OwnCorner,
    /// The block's corner is used in its place.
    ParentCorner,

    // These edit the hole, in a program that counts it from its block's corner.
    /// The hole is passed on without subtracting `half`.
    Unreduced,
    /// The hole's row and column are swapped.
    Transposed,

    // These edit a test. The examples are for the first half of
    // `row >= top + half && col < left + half`.
    /// The hole's other coordinate is compared: `col >= top + half`.
    OtherCoordinate,
    /// The whole comparison is that of the other axis: `col >= left + half`.
    OtherTest,
    /// The quadrant's first row or column is left out of it: `row > top + half`.
    AfterStart,
    /// The comparison is the wrong way round: `row < top + half`.
    Inverted,
    /// The two comparisons are joined by `||`.
    Either,

    // These edit `size / 2`.
    /// It is halved twice: `size / 4`.
    Halved,
    /// It is kept in a field or a global, which the recursive calls change.
    Shared,

    // These edit a statement.
    /// The statement is left out. For the counter, that is `count` in place of `count++`.
    Omitted,
    /// The taken cell is covered too.
    AllFour,
    /// A search for the taken cell takes the cells of tile 0 for empty ones.
    BlindToZero,

    // These edit the counter.
    /// A tile gets the number of the one before it: `count` in place of `++count`.
    LastAgain,
    /// The counter moves only when the call returns.
    AfterCalls,
    /// The counter is set to the first number again.
    Restarted,
    /// A call gets a copy of the counter, so its caller never sees it move.
    ByValue,
    /// The first call gets the tile's number plus this, and each later call gets one more.
    ByValuePlus(i32),
    /// A cell gets the counter's present value plus this, in place of its tile's saved number.
    Current(i32),
}

/// One mistake in a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slip {
    pub part: CodePart,
    pub edit: Edit,
    /// The one axis that it is on. `None` if it is on both, or if its edit has no axis.
    pub axis: Option<Axis>,
    /// The branches whose code has it.
    pub branches: BranchSet,
    /// How unusual it is, from 0 for an everyday slip.
    pub rarity: u8,
}

impl Slip {
    pub(super) fn is_in(&self, branch: Branch) -> bool {
        self.branches & branch.bit() != 0
    }

    pub(super) fn is_on(&self, axis: Axis) -> bool {
        self.axis.is_none_or(|own_axis| own_axis == axis)
    }

    /// Returns the quadrants whose code has the slip, for at least one place of the hole.
    pub fn quadrants(&self) -> Vec<Quadrant> {
        let has_slip = |&quadrant: &Quadrant| {
            Quadrant::ALL.into_iter().any(|hole| self.is_in(Branch { hole, quadrant }))
        };
        Quadrant::ALL.into_iter().filter(has_slip).collect()
    }

    /// Returns the quadrants that the hole can be in for the slip to act.
    pub fn hole_quadrants(&self) -> Vec<Quadrant> {
        let has_slip = |&hole: &Quadrant| {
            Quadrant::ALL.into_iter().any(|quadrant| self.is_in(Branch { hole, quadrant }))
        };
        Quadrant::ALL.into_iter().filter(has_slip).collect()
    }

    /// Returns by how much the slip moves the row or column that its part computes in a branch.
    ///
    /// For example, `half` in place of `top + half` moves a row by `-top`. Edits that are no
    /// arithmetic move nothing: `algorithm` applies those.
    pub(super) fn displacement(&self, branch: Branch, axis: Axis, locals: &Locals) -> i32 {
        if !self.is_on(axis) {
            return 0;
        }
        let other_axis = axis.other();
        let correct = self.part.correct_value(branch, axis, locals);
        let is_hole = self.part.passes_on_hole(branch);
        let start = axis.pick(locals.corner);
        let other_start = other_axis.pick(locals.corner);
        let step = axis.halves_before(branch.quadrant);
        let other_step = other_axis.halves_before(branch.quadrant);
        match self.edit {
            Edit::Plus(amount) => amount,
            Edit::Halves(count) => count * locals.half,
            Edit::NoOffset => -start,
            Edit::HalfOffset => start / 2 - start,
            Edit::OtherVariable if !is_hole => other_start - start,
            // The hole's row is a single variable, so swapping that swaps the whole expression.
            Edit::OtherVariable | Edit::OtherAxis => {
                self.part.correct_value(branch, other_axis, locals) - correct
            }
            Edit::OtherStep => other_step - step,
            Edit::OtherHalf if !is_hole => {
                let quadrant = axis.mirror(branch.quadrant);
                let across = Branch { hole: branch.quadrant, quadrant };
                self.part.correct_value(across, axis, locals) - correct
            }
            Edit::Unreduced if is_hole => step * locals.half,
            Edit::Transposed if is_hole => {
                let quadrant_start = start + step * locals.half;
                let other_quadrant_start = other_start + other_step * locals.half;
                let other_offset = other_axis.pick(locals.hole) - other_quadrant_start;
                quadrant_start + other_offset - correct
            }
            Edit::RealHole => axis.pick(locals.hole) - correct,
            Edit::CentreCell => CodePart::Centre.correct_value(branch, axis, locals) - correct,
            Edit::OwnCorner => CodePart::Origin.correct_value(branch, axis, locals) - correct,
            Edit::ParentCorner => start - correct,
            _ => 0,
        }
    }

    /// Returns the kind of cause that the slip is reported as. Many slips share each kind.
    pub fn kind(&self) -> FindingKind {
        match (self.part, self.edit) {
            (CodePart::FirstHole, Edit::OtherAxis) => FindingKind::HoleTransposed,
            (CodePart::FirstHole, _) => FindingKind::HoleFromOne,
            (CodePart::Half | CodePart::Size, _) => FindingKind::ChildSize,
            (CodePart::Scan, _) => FindingKind::FirstNumber,
            (CodePart::Test, _) => FindingKind::QuadrantTest,
            (CodePart::Call, _) => FindingKind::CallMissing,
            (CodePart::Origin, _) => FindingKind::ChildOrigin,
            (CodePart::Hole, _) => FindingKind::ChildHole,
            (CodePart::Base | CodePart::BaseCell, Edit::Omitted) => FindingKind::BaseCaseMissing,
            (CodePart::Base, _) => FindingKind::BaseCaseOverwrites,
            (CodePart::Middle, Edit::NoOffset | Edit::HalfOffset) => FindingKind::OffsetForgotten,
            // In the code for a single cell, a missing offset is a typo and no misunderstanding.
            (_, Edit::NoOffset) if self.quadrants().len() > 1 => FindingKind::OffsetForgotten,
            (CodePart::Middle | CodePart::Centre | CodePart::Cell | CodePart::BaseCell, _) => {
                FindingKind::CentreCell
            }
            (CodePart::ReadCounter, _) => FindingKind::CounterReadLate,
            (CodePart::PassCounter, _) | (_, Edit::Restarted) => FindingKind::CounterReset,
            (CodePart::Increment | CodePart::BaseIncrement, _) => FindingKind::CounterStuck,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The 8×8 block at row 16 and column 40, with its hole in the top-right quadrant.
    const BLOCK: Locals = Locals { corner: [16, 40], size: 8, half: 4, hole: [17, 47], path: 1 };

    /// Returns the point that a part computes for a quadrant of [`BLOCK`], with an edit.
    fn edited(part: CodePart, edit: Edit, axis: Option<Axis>, quadrant: Quadrant) -> Coordinates {
        let slip = Slip { part, edit, axis, branches: Branch::EVERY, rarity: 0 };
        let branch = Branch { hole: Quadrant::TopRight, quadrant };
        Axis::BOTH.map(|axis| {
            part.correct_value(branch, axis, &BLOCK) + slip.displacement(branch, axis, &BLOCK)
        })
    }

    #[test]
    fn an_edited_corner_is_what_the_wrong_expression_gives() {
        // The correct corner is `top + half, left`, which is 20,40.
        let corner = |edit, axis| edited(CodePart::Origin, edit, axis, Quadrant::BottomLeft);
        assert_eq!(corner(Edit::Plus(1), Some(Axis::Col)), [20, 41]);
        assert_eq!(corner(Edit::NoOffset, None), [4, 0]);
        assert_eq!(corner(Edit::OtherVariable, Some(Axis::Row)), [44, 40]);
        assert_eq!(corner(Edit::OtherHalf, Some(Axis::Col)), [20, 44]);
    }

    #[test]
    fn an_edited_hole_is_what_the_wrong_expression_gives() {
        assert_eq!(edited(CodePart::Hole, Edit::RealHole, None, Quadrant::BottomLeft), [17, 47]);
        // The hole is at 1,3 of its quadrant, whose corner is 16,44.
        assert_eq!(edited(CodePart::Hole, Edit::Transposed, None, Quadrant::TopRight), [19, 45]);
    }
}
