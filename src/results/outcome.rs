//! What became of one output.

use std::collections::BTreeMap;

use crate::board::{Cell, Fault, FaultKind};
use crate::cause::{Hint, Report};
use crate::check::Verdict;
use crate::read::Excerpt;

/// How many faults keep the student's lines.
const EXCERPTS: usize = 4;

/// All that is told of one output. It holds no board, so thousands can be kept.
///
/// ```
/// use plot_tiles::{Dialect, Outcome, ReadOptions, read};
///
/// let output = read("-1 00\n00 00\n".as_bytes(), &ReadOptions::default())?.into_output()?;
/// let outcome = Outcome::of(&output.check(None, Dialect::Assignment));
/// assert_eq!(outcome.summary(), "the reference's text");
/// assert_eq!(outcome.json()["verdict"], "exact");
/// # Ok::<(), plot_tiles::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outcome {
    /// What the output is.
    pub verdict: Verdict,
    /// The board's rows and columns.
    pub size: Option<(usize, usize)>,
    /// The hole, if there is exactly one.
    pub hole: Option<Cell>,
    /// The first faults.
    pub faults: Vec<Fault>,
    /// The student's lines for the first few of the faults.
    pub excerpts: Vec<Option<Excerpt>>,
    /// How many faults there are of each kind.
    pub fault_counts: BTreeMap<FaultKind, usize>,
    /// Likely causes, and remarks.
    pub hints: Vec<Hint>,
    /// What the reader guessed or skipped.
    pub notes: Vec<String>,
    /// The note about a traceback beside the board. It is among the `notes` too.
    pub crash: Option<String>,
    /// Why there is no board.
    pub error: Option<String>,
}

/// The one finding that best says what went wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake<'a> {
    /// The name of a hint's or a fault's kind. Empty if there is no board.
    pub kind: &'static str,
    /// A few words that fit every mistake of this kind.
    pub heading: &'static str,
    /// What went wrong in this output.
    pub message: &'a str,
}

impl Outcome {
    /// The outcome of a board that was checked.
    pub fn of(report: &Report) -> Self {
        let tiling = &report.tiling;
        let excerpts = tiling.faults().iter().take(EXCERPTS).map(|fault| report.excerpt(fault));
        Self {
            verdict: report.verdict,
            size: Some((tiling.rows(), tiling.cols())),
            hole: tiling.hole(),
            faults: tiling.faults().to_vec(),
            excerpts: excerpts.collect(),
            fault_counts: tiling.fault_counts().clone(),
            hints: report.hints.clone(),
            notes: report.notes.iter().map(ToString::to_string).collect(),
            crash: report.crash.as_ref().map(ToString::to_string),
            error: None,
        }
    }

    /// The outcome of an unreadable text, or of a program that crashed or was stopped.
    pub fn without_board(verdict: Verdict, error: impl Into<String>) -> Self {
        Self {
            verdict,
            size: None,
            hole: None,
            faults: Vec::new(),
            excerpts: Vec::new(),
            fault_counts: BTreeMap::new(),
            hints: Vec::new(),
            notes: Vec::new(),
            crash: None,
            error: Some(error.into()),
        }
    }

    /// Whether the verdict is as good as `required`.
    pub fn passes(&self, required: Verdict) -> bool {
        self.verdict <= required
    }

    /// The number of all faults, listed or not.
    pub fn fault_count(&self) -> usize {
        self.fault_counts.values().sum()
    }

    /// The cause, or else the first fault, or else where the text differs, or why it has no board.
    pub fn mistake(&self) -> Option<Mistake<'_>> {
        let hint = self.hints.first().filter(|hint| hint.kind.is_cause() || self.faults.is_empty());
        let hint = hint.map(|hint| (hint.kind.name(), hint.kind.heading(), &hint.message));
        let fault = self.faults.first();
        let fault = fault.map(|fault| (fault.kind.name(), fault.kind.heading(), &fault.message));
        let error = self.error.as_ref().map(|error| ("", self.verdict.heading(), error));
        let (kind, heading, message) = hint.or(fault).or(error)?;
        Some(Mistake { kind, heading, message })
    }
}
