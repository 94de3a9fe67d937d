//! What became of one output.

use std::collections::BTreeMap;

use super::trouble::Trouble;
use crate::board::{Cell, Fault, FaultKind, Problem};
use crate::diagnose::cause::{Hint, HintKind, Report};
use crate::diagnose::check::Verdict;
use crate::error::{Diagnostic, Setting};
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
    /// Whether the tiles are right, though an autograder that compares text rejects the output.
    pub is_right_but_rejected: bool,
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
    /// The kind of that, if it is not with the text.
    pub trouble: Option<Trouble>,
    pub(crate) headline: String,
    /// The problem that it is a correct tiling of, if another was asked.
    pub(crate) answers: Option<Problem>,
}

/// The one finding that best says what went wrong.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake<'a> {
    /// The name of the kind of a hint, a fault or a trouble. Empty for an unreadable text.
    pub kind: &'static str,
    /// A few words that fit every mistake of this kind.
    pub heading: &'static str,
    /// What went wrong in this output.
    pub message: &'a str,
}

impl Outcome {
    /// The outcome of a board that was checked.
    pub fn of(report: &Report) -> Self {
        Self::with_words(report, Diagnostic::to_string)
    }

    /// The same for a front end that has a `name` for each setting that it offers.
    pub fn worded(report: &Report, name: impl Fn(Setting) -> Option<&'static str>) -> Self {
        Self::with_words(report, |note| note.worded(&name))
    }

    fn with_words(report: &Report, word: impl Fn(&Diagnostic) -> String) -> Self {
        let tiling = &report.tiling;
        let with_remedies = |fault: &Fault| Fault {
            message: word(&Diagnostic { line: None, ..fault.diagnostic() }),
            remedies: Vec::new(),
            ..fault.clone()
        };
        let excerpts = tiling.faults().iter().take(EXCERPTS).map(|fault| report.excerpt(fault));
        Self {
            verdict: report.verdict,
            is_right_but_rejected: report.is_right_but_rejected(),
            headline: report.headline(),
            answers: report.other_problem(),
            size: Some((tiling.rows(), tiling.cols())),
            hole: tiling.hole(),
            faults: tiling.faults().iter().map(with_remedies).collect(),
            excerpts: excerpts.collect(),
            fault_counts: tiling.fault_counts().clone(),
            hints: report.hints.clone(),
            notes: report.notes.iter().map(&word).collect(),
            crash: report.crash.as_ref().map(&word),
            error: None,
            trouble: None,
        }
    }

    /// The outcome of an unreadable text.
    pub fn without_board(verdict: Verdict, error: impl Into<String>) -> Self {
        Self {
            verdict,
            is_right_but_rejected: false,
            headline: format!("{}.", verdict.heading()),
            answers: None,
            size: None,
            hole: None,
            faults: Vec::new(),
            excerpts: Vec::new(),
            fault_counts: BTreeMap::new(),
            hints: Vec::new(),
            notes: Vec::new(),
            crash: None,
            error: Some(error.into()),
            trouble: None,
        }
    }

    /// The outcome of a program that gave no answer, with the last lines of its standard error.
    pub fn of_trouble(trouble: Trouble, error: impl Into<String>, notes: Vec<String>) -> Self {
        let headline = format!("{}.", trouble.heading());
        let outcome = Self::without_board(trouble.verdict(), error);
        Self { headline, notes, trouble: Some(trouble), ..outcome }
    }

    /// As [`Report::headline`], also where there is no board.
    pub fn headline(&self) -> &str {
        &self.headline
    }

    /// Whether there was a program to run, or an output to read.
    pub(crate) fn has_run(&self) -> bool {
        !self.trouble.is_some_and(Trouble::is_before_running)
    }

    /// Drops all that tells where or why. That there was nothing to run is still told.
    pub(crate) fn keep_verdict_only(&mut self) {
        (self.faults, self.excerpts, self.hints, self.notes, self.crash) = Default::default();
        if self.trouble == Some(Trouble::BuildFailed) {
            self.error = Some("the build failed".into());
        } else if self.has_run() {
            if self.answers.take().is_some() || self.trouble.take().is_some() {
                self.headline = format!("{}.", self.verdict.heading());
            }
            self.error = self.error.as_ref().map(|_| self.verdict.meaning().into());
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

    /// The first wrong write or the cause, or else the first fault, or why there is no board.
    pub fn mistake(&self) -> Option<Mistake<'_>> {
        let is_telling = |hint: &&Hint| hint.kind != HintKind::WrongBlock || self.faults.is_empty();
        let hint = self.hints.first().filter(is_telling);
        let hint = hint.map(|hint| (hint.kind.name(), hint.kind.heading(), &hint.message));
        let other = self
            .answers
            .map(|_| ("other-problem", "The answer to another problem", &self.headline));
        let fault = self.faults.first();
        let fault = fault.map(|fault| (fault.kind.name(), fault.kind.heading(), &fault.message));
        let (kind, heading) =
            self.trouble.map_or(("", self.verdict.heading()), |it| (it.name(), it.heading()));
        let error = self.error.as_ref().map(|error| (kind, heading, error));
        let (kind, heading, message) = hint.or(other).or(fault).or(error)?;
        Some(Mistake { kind, heading, message })
    }
}
