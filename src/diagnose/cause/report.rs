//! A judged output together with its likely causes.

use super::hint::Hint;
use super::kind::HintKind;
use super::symptom;
use crate::board::{Fault, Problem, Tiling};
use crate::diagnose::check::Verdict;
use crate::diagnose::infer::model::ModelProgram;
use crate::diagnose::recording::{Finding, Recording};
use crate::error::Diagnostic;
use crate::read::{Excerpt, Places, Source};

/// What [`Output::check`](crate::Output::check) found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// What the output is.
    pub verdict: Verdict,
    /// The board as printed, with its faults.
    pub tiling: Tiling,
    /// The board that should have been tiled, if that is known.
    pub expected: Option<Problem>,
    /// What was seen, and causes that the board bears out. The first is the one to tell.
    pub hints: Vec<Hint>,
    /// The writes in their order, if the output shows them, as a list or boards after each step do.
    pub recording: Option<Recording>,
    /// The first of them that is wrong, which is also the first hint.
    pub first_wrong: Option<Finding>,
    /// What the reader guessed or skipped.
    pub notes: Vec<Diagnostic>,
    /// The note about a traceback beside the board.
    pub(crate) crash: Option<Diagnostic>,
    /// The programs that print the board, for other runs to choose among.
    pub(super) suspects: Vec<ModelProgram>,
    pub(super) source: Source,
    pub(super) places: Places,
}

impl Report {
    /// The input's own lines around a fault, if the fault has cells.
    pub fn excerpt(&self, fault: &Fault) -> Option<Excerpt> {
        self.source.excerpt(&self.places, fault)
    }

    /// The likeliest cause, if a hint names one.
    pub fn cause(&self) -> Option<&Hint> {
        self.hints.iter().find(|hint| hint.kind.is_cause())
    }

    /// Leaves only the hints that tell where it goes wrong, and none that tells why.
    pub fn withhold_causes(&mut self) {
        let step = self.hints.iter().find_map(|hint| hint.step.clone());
        self.hints.retain(|hint| !hint.kind.is_cause());
        let differences = self.hints.iter_mut().filter(|it| it.kind == HintKind::FirstDifference);
        differences.for_each(Hint::drop_advice);
        if self.hints.is_empty() {
            self.hints.extend(step.map(|step| symptom::hint(&self.tiling, step)));
        }
        self.suspects.clear();
    }

    /// What the frame, the rings and the hatching of
    /// [`Figure::of_report`](crate::Figure::of_report) mean. `None` if no call is known to be the
    /// first that went wrong.
    pub fn key(&self) -> Option<String> {
        self.hints.first()?.key(&self.tiling)
    }
}
