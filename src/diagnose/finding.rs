//! One thing that was found out about a program, and all the kinds there are.
//!
//! To add a kind, add a variant to [`FindingKind`] and its line to [`FindingKind::words`], and see
//! whether the tests such as [`FindingKind::is_cause`] hold for it. Create it where it is found:
//! `check` shows where an output's findings come from, and `recording::findings` a watched run's.
//! Then list it in `docs/causes.md`. Every report shows it without further work.

use super::judge::{RecordedPlace, WrongStep};
use super::recording::{QuotedLine, StackFrame};
use super::verdict::Verdict;
use crate::board::{Cell, FaultKind};
use crate::error::capitalised;

/// Something that was seen of a program, or a cause that its board bears out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of thing it is.
    pub kind: FindingKind,
    /// How it is known.
    pub basis: Basis,
    /// What was found, followed by any advice. For a watched run, it has the quoted line as its
    /// subject, as in "writes 01 at row 1, column 0, which is the hole".
    pub message: String,
    /// The length of `message` without the advice.
    statement_length: usize,
    /// The step of the run in which it first shows.
    pub(crate) step: Option<WrongStep>,
    /// The calls of a watched run at that time, from the innermost. The first has the line to quote.
    pub(crate) stack: Vec<StackFrame>,
    /// The first duty that a watched run broke on its way there, if that is known.
    pub(crate) duty: Option<Duty>,
    /// The lines of a watched run that may need the edit, the likeliest first.
    pub(crate) origin: Vec<QuotedLine>,
}

/// What a watched program fails to do for one of its calls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Duty {
    pub kind: FindingKind,
    /// It has the program as its subject, as in "gives the top-left block the wrong hole".
    pub breach: String,
}

impl Duty {
    pub fn new(kind: FindingKind, breach: impl Into<String>) -> Self {
        Self { kind, breach: breach.into() }
    }
}

/// How a [`Finding`] is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// It was seen in the output, or in how the program ended.
    Observed,
    /// It was seen while the program ran under the watcher.
    Watched,
    /// A program with this mistake prints this board. The student's may have another.
    Inferred,
    /// It is inferred, and would explain the board in place of the finding before it.
    Alternative,
}

impl Basis {
    /// The name in JSON: `observed`, `inferred` or `alternative`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Observed | Self::Watched => "observed",
            Self::Inferred => "inferred",
            Self::Alternative => "alternative",
        }
    }
}

/// One call of the recursion, with the arguments that it should have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecursiveCall {
    /// Its block's first row.
    pub top: usize,
    /// Its block's first column.
    pub left: usize,
    /// Its block's side.
    pub size: usize,
    /// The block's cell that is taken: the board's hole, or a cell of a caller's tile.
    pub hole: Cell,
}

impl Finding {
    /// Creates a finding that states what was seen.
    pub(crate) fn observed(kind: FindingKind, statement: impl Into<String>) -> Self {
        let message = statement.into();
        Self {
            kind,
            basis: Basis::Observed,
            statement_length: message.len(),
            message,
            step: None,
            stack: Vec::new(),
            duty: None,
            origin: Vec::new(),
        }
    }

    /// Creates a finding about the innermost line of a watched run's `stack`.
    pub(crate) fn watched(kind: FindingKind, message: String, stack: Vec<StackFrame>) -> Self {
        let finding = Self { basis: Basis::Watched, stack, ..Self::observed(kind, message) };
        Self { origin: finding.own_line().into_iter().collect(), ..finding }
    }

    /// Creates a finding that is worded as a possibility. `mistake` is a clause, such as "the
    /// counter moves for each cell".
    pub(crate) fn inferred(kind: FindingKind, mistake: impl AsRef<str>) -> Self {
        let statement = format!("this is what happens when {}", mistake.as_ref());
        Self { basis: Basis::Inferred, ..Self::observed(kind, statement) }
    }

    /// Adds a sentence on what to change.
    pub(crate) fn with_advice(self, advice: impl AsRef<str>) -> Self {
        Self { message: format!("{}. {}", self.message, advice.as_ref()), ..self }
    }

    pub(crate) fn with_step(self, step: Option<WrongStep>) -> Self {
        Self { step, ..self }
    }

    pub(crate) fn with_duty(self, duty: Duty) -> Self {
        Self { duty: Some(duty), ..self }
    }

    pub(crate) fn with_origin(self, origin: Vec<QuotedLine>) -> Self {
        Self { origin, ..self }
    }

    /// Returns the line of a watched run that it is about, with its message.
    pub(crate) fn own_line(&self) -> Option<QuotedLine> {
        let frame = self.stack.first()?;
        Some(QuotedLine {
            file: frame.file.clone(),
            line: frame.line,
            source: frame.source.clone(),
            span: None,
            message: self.message.clone(),
        })
    }

    /// Whether a cause that the output suggests could be the reason for this watched finding.
    pub(crate) fn agrees_with(&self, cause: FindingKind) -> bool {
        use FindingKind::*;
        let seen = self.duty.as_ref().map_or(self.kind, |duty| duty.kind);
        let is_unwritten = seen == Fault(FaultKind::Uncovered);
        let is_number = matches!(seen, TileNumber | Fault(FaultKind::LabelReused));
        let is_cell = seen.is_wrong_write() && !is_number;
        match cause {
            HoleTransposed | HoleFromOne | HoleFromBottom => {
                is_cell || matches!(seen, ChildHole | ChildOrigin | Printing)
            }
            SideIsN | SideMiscomputed => matches!(seen, SideMiscomputed | Printing) || is_unwritten,
            QuadrantTest => is_cell || seen == ChildHole,
            OffsetForgotten | CentreCell | BaseCaseOverwrites => is_cell,
            CallMissing | BaseCaseMissing => is_unwritten,
            CounterReset => matches!(seen, CounterReset | Fault(FaultKind::LabelReused)),
            CounterReadLate | CounterPerCell => seen == TileNumber,
            PrintBounds => seen == Printing,
            _ => cause == seen,
        }
    }

    pub(crate) fn drop_advice(&mut self) {
        self.message = self.statement().into();
    }

    fn statement(&self) -> &str {
        self.message.get(..self.statement_length).unwrap_or(&self.message)
    }

    /// Returns the finding without its advice, as a plain sentence for a picture.
    pub fn sentence(&self) -> String {
        format!("{}.", capitalised(self.statement())).replace('`', "")
    }

    /// Returns its place in the recording, if it was found in one.
    pub(crate) fn place(&self) -> Option<&RecordedPlace> {
        self.step.as_ref()?.recorded.as_ref()
    }

    /// Returns the first call in which the finding shows, if it is about one call.
    pub fn call(&self) -> Option<RecursiveCall> {
        let call = self.step.as_ref()?.call?;
        Some(RecursiveCall {
            top: call.corner.row,
            left: call.corner.col,
            size: call.side,
            hole: call.hole,
        })
    }

    /// Returns the kind's name in JSON and CSV, such as `hole-transposed`.
    ///
    /// Scripts rely on these names, and know some kinds by another one where the run was watched.
    pub fn name(&self) -> &'static str {
        if self.basis != Basis::Watched {
            return self.kind.words().0;
        }
        match self.kind {
            FindingKind::Fault(FaultKind::Overlap) => "covered",
            FindingKind::Fault(FaultKind::Uncovered) => "unwritten",
            FindingKind::Fault(FaultKind::WrongHole) => "stray-mark",
            FindingKind::RowsAliased => "one-row",
            FindingKind::ChildHole => "call-hole",
            FindingKind::ChildOrigin | FindingKind::ChildSize => "call-block",
            FindingKind::Hang => "timeout",
            kind => kind.words().0,
        }
    }
}

/// Marks the first inferred finding as the likeliest, and each later one as an alternative to it.
pub(crate) fn rank_alternatives(findings: &mut [Finding]) {
    let inferred = findings
        .iter_mut()
        .filter(|finding| matches!(finding.basis, Basis::Inferred | Basis::Alternative));
    for (rank, finding) in inferred.enumerate() {
        finding.basis = if rank == 0 { Basis::Inferred } else { Basis::Alternative };
    }
}

/// The sorts of [`Finding`]. One bug is one kind, whether it was watched or inferred.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    // There was no program to run.
    /// The submission has no files.
    NothingHandedIn,
    /// None of its files is a program.
    NoProgram,
    /// The command that compiles it failed.
    BuildFailed,
    /// The system could not start it.
    NotStarted,

    // The program does not take its problem as it is sent.
    /// It sets its own hole, or its own size and hole.
    InputIgnored,
    /// It reads its problem in another form.
    InputForm,

    // The program gave no answer.
    /// It defines functions, and nothing calls them.
    NeverCalled,
    /// Python could not parse it.
    SyntaxError,
    /// It asked for more input than the problem has.
    PastInput,
    /// Its calls go ever deeper.
    EndlessRecursion,
    /// It ended with another error.
    Crash,
    /// It passed its time limit.
    Hang,
    /// It passed the limit on output.
    Flood,
    /// It passed the limit on memory.
    MemoryLimit,
    /// It passed the limit on what it writes to files.
    FileLimit,
    /// It ended well, but printed nothing.
    NoOutput,
    /// No more is told than this verdict, as for a text in which no board was found.
    Verdict(Verdict),

    // The board is set up wrongly.
    /// The board's side is n, not 2^n.
    SideIsN,
    /// The side is `2 ^ n` as XOR, `2 * n` or `n * n`.
    SideMiscomputed,
    /// All rows are one list, so each write lands in every row.
    RowsAliased,
    /// The hole has 0 or the first tile's label.
    HoleUnmarked,
    /// The hole's row and column are swapped.
    HoleTransposed,
    /// The hole's indices were counted from 1.
    HoleFromOne,
    /// The hole's row was counted from the bottom.
    HoleFromBottom,
    /// The board is a correct tiling, but of another problem than was asked.
    OtherProblem,

    // The recursion has a mistake.
    /// The test for which quadrant holds the hole is wrong.
    QuadrantTest,
    /// A recursive call gets the wrong top row or left column.
    ChildOrigin,
    /// A recursive call gets the wrong hole.
    ChildHole,
    /// A recursive call gets the wrong size.
    ChildSize,
    /// A call is made where the recursion should stop.
    CallTooDeep,
    /// A quadrant is never recursed into.
    CallMissing,
    /// Centre tiles were placed without their block's offset.
    OffsetForgotten,
    /// A cell of the centre tile is written in the wrong place.
    CentreCell,
    /// The base case covers the cell that is already taken.
    BaseCaseOverwrites,
    /// The base case leaves some or all of its cells uncovered.
    BaseCaseMissing,

    // The counter has a mistake.
    /// The counter starts again, or each call has its own copy.
    CounterReset,
    /// The counter was read after the recursive calls had moved it.
    CounterReadLate,
    /// The counter does not move when a tile is placed.
    CounterStuck,
    /// The counter moves for each cell.
    CounterPerCell,
    /// A tile is on the right cells, but they have different numbers.
    TileNumber,

    // It is known where the run goes wrong, but not why.
    /// A fault of the board, or the write that makes it.
    Fault(FaultKind),
    /// A tile's cell is written on the hole.
    OnHole,
    /// An L is placed after which the recursion can't finish the board.
    DeadEnd,
    /// The first call that goes wrong, as far as the final board tells.
    WrongBlock,
    /// The first wrong write, in an output that shows each step.
    WrongWrite,
    /// The line at which a watched run goes wrong, where the course withholds why.
    WrongLine,
    /// The writes of a watched run could not be followed.
    Unfollowed,

    // The tiling is correct, but the text is not the reference's.
    /// The tiling is not the recursion's.
    OtherTiling,
    /// The tiles are listed, and no board is printed.
    TileList,
    /// The labels are no numbers, or tiles share them.
    TileLabels,
    /// The quadrants were visited in another order.
    QuadrantOrder,
    /// The hole's quadrant was visited first.
    HoleQuadrantFirst,
    /// A centre tile was numbered after its quadrants.
    CentreLast,
    /// The tiles are numbered in an order that no recursion has.
    TileOrder,
    /// The first tile is 1, not 0.
    NumberedFromOne,
    /// The first tile has yet another number than the reference's.
    FirstNumber,
    /// Some numbers are skipped.
    NumberingGaps,
    /// The hole has another label than the reference's.
    HoleMark,
    /// A line writes a label that is not the reference's, on the right cells.
    Numbering,
    /// A row or column too many or too few is printed.
    PrintBounds,
    /// A line prints something other than the board.
    Printing,
    /// Where the text first differs from the reference's.
    FirstDifference,
}

impl FindingKind {
    /// Returns a few plain words to head the finding or to group by, such as "The counter does not
    /// move".
    pub fn heading(self) -> &'static str {
        self.words().1
    }

    /// Whether a hint of this kind names what to change in the program. The other hints say only
    /// where the board or the text first goes wrong.
    pub fn is_cause(self) -> bool {
        !matches!(self, Self::WrongBlock | Self::WrongWrite | Self::FirstDifference)
    }

    /// Whether it is about what was handed in, so that no program ran.
    pub(crate) fn is_before_running(self) -> bool {
        matches!(
            self,
            Self::NothingHandedIn | Self::NoProgram | Self::BuildFailed | Self::NotStarted
        )
    }

    /// Whether a watched finding of this kind is a write that no correct run could make.
    pub(crate) fn is_wrong_write(self) -> bool {
        match self {
            Self::Fault(fault) => fault != FaultKind::Uncovered,
            Self::OnHole | Self::DeadEnd | Self::RowsAliased => true,
            _ => false,
        }
    }

    /// Whether a watched finding of this kind is a call whose arguments can't be right.
    pub(crate) fn is_wrong_call(self) -> bool {
        matches!(self, Self::ChildOrigin | Self::ChildHole | Self::ChildSize | Self::CallTooDeep)
    }

    /// Returns the verdict of a program that gave no board for this reason.
    pub(crate) fn verdict_without_board(self) -> Verdict {
        match self {
            Self::Verdict(verdict) => verdict,
            Self::NothingHandedIn | Self::NoProgram | Self::NoOutput => Verdict::Unreadable,
            Self::Hang | Self::Flood | Self::MemoryLimit | Self::FileLimit => Verdict::Timeout,
            _ => Verdict::Crashed,
        }
    }

    /// Returns the kind's name and its heading.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NothingHandedIn => ("nothing-handed-in", "Nothing was handed in"),
            Self::NoProgram => ("no-program", "No program was found"),
            Self::BuildFailed => ("build-failed", "The build failed"),
            Self::NotStarted => ("not-started", "The program could not be started"),

            Self::InputIgnored => ("input-ignored", "The program ignores its input"),
            Self::InputForm => ("input-form", "The program reads another form of input"),

            Self::NeverCalled => ("never-called", "Nothing calls the program's functions"),
            Self::SyntaxError => ("syntax-error", "The program has a syntax error"),
            Self::PastInput => ("past-input", "The program reads past the end of its input"),
            Self::EndlessRecursion => ("endless-recursion", "The recursion does not end"),
            Self::Crash => ("crash", "The program crashed"),
            Self::Hang => ("hang", "The program did not finish"),
            Self::Flood => ("flood", "The program prints without end"),
            Self::MemoryLimit => ("memory-limit", "The program takes too much memory"),
            Self::FileLimit => ("file-limit", "The program writes too much to files"),
            Self::NoOutput => ("no-output", "The program printed nothing"),
            Self::Verdict(verdict) => ("", verdict.heading()),

            Self::SideIsN => ("side-is-n", "The side is n, not 2^n"),
            Self::SideMiscomputed => ("side-miscomputed", "The side is not 2^n"),
            Self::RowsAliased => ("rows-aliased", "All rows are one list"),
            Self::HoleUnmarked => ("hole-unmarked", "The hole is not marked"),
            Self::HoleTransposed => ("hole-transposed", "Row and column are swapped"),
            Self::HoleFromOne => ("hole-from-one", "The hole is counted from 1"),
            Self::HoleFromBottom => ("hole-from-bottom", "Rows count from the bottom"),
            Self::OtherProblem => ("other-problem", "The answer to another problem"),

            Self::QuadrantTest => ("quadrant-test", "The quadrant test is wrong"),
            Self::ChildOrigin => ("child-origin", "A call gets the wrong corner"),
            Self::ChildHole => ("child-hole", "A call gets the wrong hole"),
            Self::ChildSize => ("child-size", "A call gets the wrong size"),
            Self::CallTooDeep => ("call-depth", "The recursion does not stop in time"),
            Self::CallMissing => ("call-missing", "A recursive call is missing"),
            Self::OffsetForgotten => ("offset-forgotten", "A tile lacks its block's offset"),
            Self::CentreCell => ("centre-cell", "A tile cell is misplaced"),
            Self::BaseCaseOverwrites => ("base-case-overwrites", "The base case overwrites a cell"),
            Self::BaseCaseMissing => ("base-case-missing", "The base case leaves cells out"),

            Self::CounterReset => ("counter-reset", "The counter starts again"),
            Self::CounterReadLate => ("counter-read-late", "The counter is read too late"),
            Self::CounterStuck => ("counter-stuck", "The counter does not move"),
            Self::CounterPerCell => ("counter-per-cell", "The counter moves for each cell"),
            Self::TileNumber => ("tile-number", "A tile's cells have different numbers"),

            Self::Fault(fault) => (fault.name(), fault_heading(fault)),
            Self::OnHole => ("on-hole", "A tile is written on the hole"),
            Self::DeadEnd => ("dead-end", "A tile leaves a board that can't be finished"),
            Self::WrongBlock => ("wrong-block", "A call goes wrong"),
            Self::WrongWrite => ("wrong-write", "A tile is written wrongly"),
            Self::WrongLine => ("watched", "A line goes wrong"),
            Self::Unfollowed => ("unfollowed", "The program could not be followed"),

            Self::OtherTiling => ("other-tiling", "The tiles are not the recursion's"),
            Self::TileList => ("tile-list", "Tiles are listed"),
            Self::TileLabels => ("tile-labels", "Tiles have no numbers of their own"),
            Self::QuadrantOrder => ("quadrant-order", "The calls are in another order"),
            Self::HoleQuadrantFirst => ("hole-quadrant-first", "The hole's quadrant is first"),
            Self::CentreLast => ("centre-last", "The centre tile is numbered last"),
            Self::TileOrder => ("tile-order", "Tiles are numbered in another order"),
            Self::NumberedFromOne => ("numbered-from-one", "Tiles are numbered from 1"),
            Self::FirstNumber => ("first-number", "Tiles start at another number"),
            Self::NumberingGaps => ("numbering-gaps", "Tile numbers have gaps"),
            Self::HoleMark => ("hole-mark", "The hole has another mark"),
            Self::Numbering => ("numbering", "The right tiles are labelled otherwise"),
            Self::PrintBounds => ("print-bounds", "The print loop is off by one"),
            Self::Printing => ("printing", "The right board is printed wrongly"),
            Self::FirstDifference => ("first-difference", "The text differs"),
        }
    }
}

fn fault_heading(fault: FaultKind) -> &'static str {
    match fault {
        FaultKind::WrongSize => "The board has the wrong size",
        FaultKind::RaggedRow => "A row is too short or too long",
        FaultKind::NoHole => "The board has no hole",
        FaultKind::SeveralHoles => "The board has several holes",
        FaultKind::WrongHole => "The hole is in the wrong place",
        FaultKind::WrongCellCount => "A tile has too few or too many cells",
        FaultKind::NotAnL => "A tile is not an L",
        FaultKind::InPieces => "A tile is in pieces",
        FaultKind::Uncovered => "Cells are left uncovered",
        FaultKind::LabelReused => "Tiles share a label",
        FaultKind::Overlap => "Tiles overlap",
        FaultKind::OffBoard => "A tile is off the board",
    }
}
