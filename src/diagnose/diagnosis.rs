//! The one record of what is known about a program's output.

use std::collections::BTreeMap;

use super::finding::{Finding, FindingKind};
use super::infer::{self, ModelProgram};
use super::judge::WrongStep;
use super::recording::Recording;
use super::replay::Step;
use super::verdict::Verdict;
use crate::board::{Cell, Dialect, Fault, FaultKind, Grid, Problem, Tiling};
use crate::error::{Diagnostic, Setting};
use crate::read::Excerpt;

/// All that is known about one output, or about a run that gave none.
///
/// [`Output::check`](crate::Output::check) makes one from a board, and [`Self::without_board`] for
/// a run that printed none. Every report and picture is made from it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Diagnosis {
    /// What the output is.
    pub verdict: Verdict,
    /// The problem that should have been solved, if that is known.
    pub expected: Option<Problem>,
    /// The problem that the board is a correct tiling of, if another one was asked.
    pub other_problem: Option<Problem>,
    /// The board as it was printed. It has no cells if there was none.
    pub tiling: Tiling,
    /// The board's rows and columns, or `None` if there was no board.
    pub size: Option<(usize, usize)>,
    /// The board's hole, if it has exactly one.
    pub hole: Option<Cell>,
    /// The board's first faults, each with the lines of the output that show it.
    pub faults: Vec<(Fault, Option<Excerpt>)>,
    /// How many faults of each kind there are in all.
    pub fault_counts: BTreeMap<FaultKind, usize>,
    /// The writes of tiles in their order, if the run was watched or its output shows them.
    pub steps: Vec<Step>,

    /// The finding that the program does not take its problem as it is sent. It is told first, since
    /// it changes what the others mean.
    pub mismatch: Option<Finding>,
    /// The findings that come from the output: what was seen in it, and the likeliest causes.
    pub hints: Vec<Finding>,
    /// The findings that come from watching the run. The first is where it goes wrong. That may be
    /// followed by the call that led to it, and by the crash or timeout that came after it.
    pub watched: Vec<Finding>,
    /// The finding that says why there is no board.
    pub failure: Option<Finding>,
    /// What the reader guessed or skipped. Without a board, the last lines of standard error.
    pub notes: Vec<Diagnostic>,

    /// The note about a traceback beside the board. It is among the `notes` too.
    pub(crate) crash_note: Option<Diagnostic>,
    /// Whether the board may have any shape, so that there is no reference.
    pub(super) has_any_shape: bool,
    /// The writes that the `steps` are made of.
    pub(crate) recording: Option<Recording>,
    /// The name of the file that was watched.
    pub(super) program_name: Option<String>,
    /// The model programs that print the board, for other runs of the program to choose among.
    pub(super) suspects: Vec<ModelProgram>,
    /// How much of it may be told.
    pub(crate) feedback: Feedback,
}

/// How much a course lets a result tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feedback {
    /// Whether it passes.
    Verdict,
    /// Also where it goes wrong.
    Place,
    /// Also why.
    Cause,
}

impl Diagnosis {
    /// Creates a diagnosis that has a verdict, and no board or finding yet.
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            expected: None,
            tiling: no_board(),
            size: None,
            hole: None,
            faults: Vec::new(),
            fault_counts: BTreeMap::new(),
            steps: Vec::new(),
            mismatch: None,
            hints: Vec::new(),
            watched: Vec::new(),
            failure: None,
            notes: Vec::new(),
            crash_note: None,
            other_problem: None,
            has_any_shape: false,
            recording: None,
            program_name: None,
            suspects: Vec::new(),
            feedback: Feedback::Cause,
        }
    }

    /// Creates the diagnosis of a program that gave no answer, for a reason of this `kind`.
    /// `last_errors` are the last lines of its standard error.
    pub fn without_board(
        kind: FindingKind,
        message: impl Into<String>,
        last_errors: Vec<String>,
    ) -> Self {
        Self {
            failure: Some(Finding::observed(kind, message)),
            notes: last_errors.into_iter().map(Diagnostic::new).collect(),
            ..Self::new(kind.verdict_without_board())
        }
    }

    /// Creates the diagnosis of a text in which the reader found no board.
    pub fn unreadable(message: impl Into<String>) -> Self {
        Self::without_board(FindingKind::Verdict(Verdict::Unreadable), message, Vec::new())
    }

    /// Adds that the program does not take its problem as it is sent. The `message` starts with a
    /// sentence on what the program does.
    pub fn set_mismatch(&mut self, kind: FindingKind, message: String) {
        self.mismatch = Some(Finding::observed(kind, message));
    }

    /// Returns the problem that a watched program set itself, if its run leaves no doubt. The
    /// arguments are those of [`Self::add_recording`].
    pub fn own_problem(sent: &[u8], printed: Option<&Tiling>, dialect: Dialect) -> Option<Problem> {
        Recording::find_own_problem(sent, printed, dialect)
    }

    /// Adds what the watcher `sent` when the program was run again on the `problem`. Returns false,
    /// and adds nothing, if that is no sound recording.
    ///
    /// The findings are about the watched run, which for a program that uses chance may differ from
    /// the first. So this takes the `printed` board and the `verdict` of that run.
    #[must_use]
    pub fn add_recording(
        &mut self,
        sent: &[u8],
        problem: Problem,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> bool {
        let Some(recording) = Recording::from_watcher(sent, problem, printed, dialect) else {
            return false;
        };
        self.expected = Some(problem);
        self.program_name = recording.trace.files.first().map(|file| file.name.clone());
        self.watched = recording.findings(printed, verdict, dialect);
        self.set_recording(recording);
        true
    }

    /// Keeps a recording and its steps. The findings must be in place, since a step ends where the
    /// run goes wrong.
    pub(super) fn set_recording(&mut self, recording: Recording) {
        let moment = self.recorded_finding().and_then(Finding::place).map(|place| place.moment);
        self.steps = Step::group(&recording, moment);
        self.recording = Some(recording);
    }

    /// Returns the first step that goes wrong. One that was watched outranks one that is inferred.
    pub(crate) fn first_wrong(&self) -> Option<&WrongStep> {
        self.watched_finding().or(self.hints.first())?.step.as_ref()
    }

    /// Returns where a watched run goes wrong, unless its writes could not be followed.
    pub fn watched_finding(&self) -> Option<&Finding> {
        self.watched.first().filter(|finding| finding.kind != FindingKind::Unfollowed)
    }

    /// Whether it has the recording of a watched run.
    pub fn was_watched(&self) -> bool {
        self.program_name.is_some()
    }

    /// Whether a watched run did nothing, because none of its functions was called.
    pub fn is_never_called(&self) -> bool {
        self.watched.first().is_some_and(|finding| finding.kind == FindingKind::NeverCalled)
    }

    /// Returns the finding at which a replay of the recording stops.
    pub(crate) fn recorded_finding(&self) -> Option<&Finding> {
        let printed_step = self.hints.first().filter(|hint| hint.kind == FindingKind::WrongWrite);
        self.watched.first().or(printed_step)
    }

    /// Returns the watched call whose arguments can't be right.
    pub(crate) fn wrong_call(&self) -> Option<&Finding> {
        self.watched.iter().skip(1).find(|finding| finding.kind.is_wrong_call())
    }

    /// Returns the crash or the timeout that followed a watched run's first finding.
    pub(crate) fn aftermath(&self) -> Option<&Finding> {
        self.watched.iter().skip(1).find(|finding| !finding.kind.is_wrong_call())
    }

    /// Returns the likeliest cause, if a hint names one.
    pub fn cause(&self) -> Option<&Finding> {
        self.hints.iter().find(|hint| hint.kind.is_cause())
    }

    /// Returns the likeliest cause that the output suggests, if the watched run bears it out.
    pub(crate) fn agreed_cause(&self) -> Option<&Finding> {
        let watched = self.watched_finding()?;
        self.hints.iter().find(|hint| hint.kind.is_cause() && watched.agrees_with(hint.kind))
    }

    /// Returns the number of all faults, listed or not.
    pub fn fault_count(&self) -> usize {
        self.fault_counts.values().sum()
    }

    /// Whether the tiles are right, though an autograder that compares text rejects the output.
    pub fn is_right_but_rejected(&self) -> bool {
        (Verdict::Reformatted..=Verdict::SharedLabels).contains(&self.verdict)
            && !self.has_any_shape
            && !self.is_seen_broken()
    }

    /// Whether a watched run shows the tiles to be wrong. Cells that are left at 0 may pass for tiles.
    fn is_seen_broken(&self) -> bool {
        self.watched_finding().is_some_and(|finding| {
            matches!(finding.kind, FindingKind::Fault(kind) if kind != FaultKind::LabelReused)
                || matches!(finding.kind, FindingKind::OnHole | FindingKind::DeadEnd)
        })
    }

    /// Whether there was a program to run, or an output to read.
    pub fn has_run(&self) -> bool {
        self.failure.as_ref().is_none_or(|failure| !failure.kind.is_before_running())
    }

    /// Writes the remedies of the faults and notes into their text, for a front end that has a `name`
    /// for each setting that it offers.
    pub fn word_remedies(&mut self, name: impl Fn(Setting) -> Option<&'static str>) {
        for (fault, _) in &mut self.faults {
            fault.message = Diagnostic { line: None, ..fault.diagnostic() }.worded(&name);
            fault.remedies.clear();
        }
        for note in self.notes.iter_mut().chain(&mut self.crash_note) {
            *note = Diagnostic::new(note.worded(&name));
        }
    }

    /// Takes out what tells more than `feedback` allows.
    pub fn limit(&mut self, feedback: Feedback) {
        self.feedback = self.feedback.min(feedback);
        if feedback <= Feedback::Place {
            self.withhold_causes();
        }
        if feedback == Feedback::Verdict {
            self.withhold_places();
        }
    }

    fn withhold_causes(&mut self) {
        let step = self.hints.iter().find_map(|hint| hint.step.clone());
        self.hints.retain(|hint| !hint.kind.is_cause());
        for hint in &mut self.hints {
            if hint.kind == FindingKind::FirstDifference {
                hint.drop_advice();
            }
        }
        if self.hints.is_empty() {
            // The cause also said where it goes wrong, and that much may be told.
            self.hints.extend(step.and_then(|step| infer::describe_step(&self.tiling, step)));
        }
        self.suspects.clear();
        self.mismatch = None;
        // The first is kept for its line. Reports leave out its message, going by `self.feedback`.
        self.watched.truncate(1);
        for finding in &mut self.watched {
            finding.duty = None;
            finding.origin.clear();
        }
    }

    /// Leaves only the verdict. That there was nothing to run is still told, since the student could
    /// not otherwise know what to hand in.
    fn withhold_places(&mut self) {
        self.faults.clear();
        self.hints.clear();
        self.watched.clear();
        self.notes.clear();
        self.crash_note = None;
        self.other_problem = None;
        let Some(failure) = &mut self.failure else {
            return;
        };
        if failure.kind == FindingKind::BuildFailed {
            *failure = Finding::observed(failure.kind, "the build failed");
        } else if !failure.kind.is_before_running() {
            *failure =
                Finding::observed(FindingKind::Verdict(self.verdict), self.verdict.meaning());
        }
    }

    /// Returns a copy that is small enough to keep thousands of. It has no steps, and has its board
    /// only if that is small enough for other runs' causes to be tried on.
    pub(crate) fn compact_copy(&self) -> Self {
        let is_small = self.tiling.rows().max(self.tiling.cols()) <= infer::MAX_COMPARED_SIDE;
        Self {
            tiling: if is_small { self.tiling.clone() } else { no_board() },
            steps: Vec::new(),
            recording: None,
            faults: self.faults.clone(),
            fault_counts: self.fault_counts.clone(),
            mismatch: self.mismatch.clone(),
            hints: self.hints.clone(),
            watched: self.watched.clone(),
            failure: self.failure.clone(),
            notes: self.notes.clone(),
            crash_note: self.crash_note.clone(),
            program_name: self.program_name.clone(),
            suspects: self.suspects.iter().take(infer::MAX_SUSPECTS).copied().collect(),
            ..*self
        }
    }
}

fn no_board() -> Tiling {
    Tiling::new(Grid::empty(0, 0), None)
}
