//! What became of one file or one run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use plot_tiles::{
    Cell, Excerpt, Fault, FaultKind, Hint, HintKind, Problem, Report, Tiling, Verdict,
};

use crate::{console, input};

/// How many faults are shown with the student's lines.
const EXCERPTS: usize = 4;
/// The largest side of a board whose figure has room for labels.
pub const LABELLED_SIDE: usize = 32;

pub enum Subject {
    File(PathBuf),
    Run {
        problem: Problem,
        /// A shell command that makes the run again.
        command: String,
    },
}

pub struct Outcome {
    pub subject: Subject,
    pub verdict: Verdict,
    /// Rows and columns.
    pub size: Option<(usize, usize)>,
    pub hole: Option<Cell>,
    pub faults: Vec<Fault>,
    /// For the first of the faults.
    pub excerpts: Vec<Option<Excerpt>>,
    pub fault_counts: BTreeMap<FaultKind, usize>,
    pub hints: Vec<Hint>,
    pub notes: Vec<String>,
    /// Why there is no board.
    pub cause: Option<String>,
    /// The last lines of a failed run's standard error.
    pub stderr: Vec<String>,
    /// A PNG for the report.
    pub figure: Option<Vec<u8>>,
}

impl Outcome {
    pub fn new(subject: Subject, report: &anyhow::Result<Report>) -> Self {
        let report = match report {
            Ok(report) => report,
            Err(error) => {
                return Self::without_board(subject, Verdict::Unreadable, format!("{error:#}"));
            }
        };
        let tiling = &report.tiling;
        Self {
            size: Some((tiling.rows(), tiling.cols())),
            hole: tiling.hole(),
            faults: tiling.faults().to_vec(),
            excerpts: tiling
                .faults()
                .iter()
                .take(EXCERPTS)
                .map(|fault| report.excerpt(fault))
                .collect(),
            fault_counts: tiling.fault_counts().clone(),
            hints: report.hints.clone(),
            notes: report.notes.clone(),
            cause: None,
            ..Self::without_board(subject, report.verdict, String::new())
        }
    }

    pub fn without_board(subject: Subject, verdict: Verdict, cause: String) -> Self {
        Self {
            subject,
            verdict,
            size: None,
            hole: None,
            faults: Vec::new(),
            excerpts: Vec::new(),
            fault_counts: BTreeMap::new(),
            hints: Vec::new(),
            notes: Vec::new(),
            cause: Some(cause),
            stderr: Vec::new(),
            figure: None,
        }
    }

    /// Safe to print.
    pub fn name(&self) -> String {
        match &self.subject {
            Subject::File(path) => console::printable(&input::name(path)),
            Subject::Run { problem, .. } => format!("n = {}, hole {}", problem.n(), problem.hole()),
        }
    }

    pub fn passes(&self, required: Verdict) -> bool {
        self.verdict <= required
    }

    pub fn fault_count(&self) -> usize {
        self.fault_counts.values().sum()
    }

    /// The kind and message of the finding that best says what went wrong: a hint that explains
    /// the faults, or else the first fault.
    pub fn mistake(&self) -> Option<(&str, &str)> {
        use HintKind::*;
        let explanations = [
            SideIsN,
            HoleUnmarked,
            HoleTransposed,
            HoleFromOne,
            HoleFromBottom,
            OffsetForgotten,
            BaseCaseOverwrites,
            BaseCaseMissing,
            CounterReset,
            CounterReadLate,
            CounterStuck,
            CounterPerCell,
        ];
        let hint = self
            .hints
            .iter()
            .find(|hint| self.faults.is_empty() || explanations.contains(&hint.kind));
        let fault = self.faults.first().map(|fault| (fault.kind.name(), fault.message.as_str()));
        hint.map(|hint| (hint.kind.name(), hint.message.as_str()))
            .or(fault)
            .or(self.cause.as_deref().map(|cause| ("", cause)))
    }
}

/// The corners of a part small enough for labels, around the first fault or else the hole.
pub fn crop_to_fault(tiling: &Tiling) -> [Cell; 2] {
    let fault = tiling.faults().iter().find_map(|fault| fault.cells.first().copied());
    let focus = fault.or(tiling.hole()).unwrap_or(Cell::new(0, 0));
    let span = |index: usize, length: usize| {
        let start =
            index.saturating_sub(LABELLED_SIDE / 2).min(length.saturating_sub(LABELLED_SIDE));
        (start, length.min(start + LABELLED_SIDE) - 1)
    };
    let ((top, bottom), (left, right)) =
        (span(focus.row, tiling.rows()), span(focus.col, tiling.cols()));
    [Cell::new(top, left), Cell::new(bottom, right)]
}

/// Such as "3 of 5 pass".
pub fn score(outcomes: &[Outcome], required: Verdict) -> String {
    let passed = outcomes.iter().filter(|outcome| outcome.passes(required)).count();
    format!("{passed} of {} pass", outcomes.len())
}

/// How many outcomes have each verdict.
pub fn tally<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>) -> BTreeMap<Verdict, usize> {
    let mut tally = BTreeMap::new();
    outcomes.into_iter().for_each(|outcome| *tally.entry(outcome.verdict).or_default() += 1);
    tally
}
