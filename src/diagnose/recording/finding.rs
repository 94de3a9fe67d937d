//! What a recording shows to be wrong.

use super::trace::Frame;
use crate::board::{Call, Cell, Problem};
use crate::error::capitalised;

/// Where a recorded run goes wrong. It says only what was seen.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding {
    /// What kind of thing goes wrong first.
    pub kind: FindingKind,
    /// The row and the column of the write that it is about. They may be off the board.
    pub cell: Option<[i64; 2]>,
    /// The lines of that tile's writes, from 1: of the source if the run was watched, or else of
    /// the output.
    pub lines: Vec<usize>,
    pub(crate) problem: Problem,
    pub(crate) remark: Remark,
    /// The first call on the way whose arguments can't be right.
    pub(crate) wrong_call: Option<WrongCall>,
    /// A crash or a timeout that came after it.
    pub(crate) aftermath: Option<Remark>,
    /// The tile's place among the run's tiles, from 0.
    pub(crate) tile: Option<usize>,
    /// The write that it is about.
    pub(crate) write: Option<usize>,
    /// How many writes make the board that shows it.
    pub(crate) moment: usize,
    /// The cells that were wrongly written.
    pub(crate) wrong_cells: Vec<Cell>,
    /// The reference's call for the tile that is missed.
    pub(crate) missed: Option<Call>,
}

/// The kinds of [`Finding`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// A write off the board, or with a negative index.
    OffBoard,
    /// A tile's cell on the hole.
    OnHole,
    /// A write on a cell that a tile covers.
    Covered,
    /// A tile that is no L.
    NotAnL,
    /// An L after which the recursion can't finish the board.
    DeadEnd,
    /// The hole's mark on another cell.
    StrayMark,
    /// A write that lands in every row, because they are one list.
    OneRow,
    /// A right tile with the label of an earlier one.
    LabelReused,
    /// Every write is right, but some cells get none.
    Unwritten,
    /// The tiles are right, but their labels or the hole's are not the reference's.
    Numbering,
    /// The board is right, but not what is printed of it.
    Printing,
    /// The program ends with an error.
    Crash,
    /// Its calls go ever deeper.
    EndlessRecursion,
    /// It does not end.
    Timeout,
    /// Its writes could not be followed.
    Unfollowed,
}

impl FindingKind {
    /// The name in JSON, such as `off-board`.
    pub fn name(self) -> &'static str {
        match self {
            Self::OffBoard => "off-board",
            Self::OnHole => "on-hole",
            Self::Covered => "covered",
            Self::NotAnL => "not-an-l",
            Self::DeadEnd => "dead-end",
            Self::StrayMark => "stray-mark",
            Self::OneRow => "one-row",
            Self::LabelReused => "label-reused",
            Self::Unwritten => "unwritten",
            Self::Numbering => "numbering",
            Self::Printing => "printing",
            Self::Crash => "crash",
            Self::EndlessRecursion => "endless-recursion",
            Self::Timeout => "timeout",
            Self::Unfollowed => "unfollowed",
        }
    }

    /// Whether it is a write that no correct run could make.
    pub fn is_wrong_write(self) -> bool {
        use FindingKind::*;
        matches!(
            self,
            OffBoard | OnHole | Covered | NotAnL | DeadEnd | StrayMark | OneRow | LabelReused
        )
    }
}

/// Something that was seen, and where. Without a stack, it has no place in the source.
#[derive(Debug, Clone)]
pub(crate) struct Remark {
    /// With the line or the program as its subject: "writes 01 at row 1, column 0".
    pub message: String,
    /// From the innermost call.
    pub stack: Vec<Frame>,
}

/// A call whose arguments can't be right, at the line that makes it.
#[derive(Debug, Clone)]
pub(crate) struct WrongCall {
    pub fault: CallFault,
    pub remark: Remark,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum CallFault {
    Block,
    Hole,
    /// It should not be made at all.
    Depth,
}

impl Finding {
    /// One that is about the board after `moment` writes, and about no write of it.
    pub(super) fn new(kind: FindingKind, problem: Problem, remark: Remark, moment: usize) -> Self {
        Self {
            kind,
            cell: None,
            lines: Vec::from_iter(remark.stack.first().map(|frame| frame.line)),
            problem,
            remark,
            wrong_call: None,
            aftermath: None,
            tile: None,
            write: None,
            moment,
            wrong_cells: Vec::new(),
            missed: None,
        }
    }

    /// What happens, such as "the 2nd tile goes wrong: the program writes 01 at row 1, column 0,
    /// which tile 00 already covers".
    pub fn sentence(&self) -> String {
        let what = format!("the program {}", self.remark.message);
        match self.tile.filter(|_| self.kind.is_wrong_write()) {
            Some(tile) => format!("the {} tile goes wrong: {what}", ordinal(tile + 1)),
            None => what,
        }
    }

    /// Such as "Line 19 writes 01 at row 1, column 0, which tile 00 already covers."
    pub(super) fn caption(&self) -> String {
        match self.remark.stack.first() {
            Some(frame) => format!("Line {} {}.", frame.line, self.remark.message),
            None => format!("{}.", capitalised(&self.sentence())),
        }
    }

    /// Such as "2nd", if it is about a tile.
    pub(crate) fn nth_tile(&self) -> Option<String> {
        self.tile.map(|tile| ordinal(tile + 1))
    }
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// "1,2; 1,3 and 2,2": cells have commas of their own.
pub(super) fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join("; ")),
        _ => items.concat(),
    }
}

/// Such as "the 2×2 block at rows 0-1, columns 2-3".
pub(super) fn block(call: Call) -> String {
    format!("the {0}×{0} block at {1}", call.side, call.region())
}
