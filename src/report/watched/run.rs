//! A run under watch, with its whole recording.

use super::told::Watched;
use crate::board::{Dialect, Problem, Tiling};
use crate::diagnose::check::Verdict;
use crate::diagnose::recording::{Finding, Recording, Replay};

/// What the watcher recorded of one run, and where that goes wrong.
#[derive(Debug)]
#[non_exhaustive]
pub struct WatchedRun {
    /// Its writes to its board.
    pub recording: Recording,
    /// `None` if the run is `exact`.
    pub finding: Option<Finding>,
}

impl WatchedRun {
    /// Judges the JSON that the watcher `sent`. The run `printed` a board or none, and got its
    /// `verdict` when it was not watched. Anything but a sound recording gives `None`.
    pub fn new(
        sent: &[u8],
        problem: Problem,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Option<Self> {
        let recording = Recording::of_watcher(sent, problem, printed, dialect)?;
        let finding = recording.judge(printed, verdict, dialect);
        Some(Self { recording, finding })
    }

    /// What is told of its finding.
    pub fn told(&self) -> Option<Watched> {
        Watched::of(&self.replay())
    }

    pub(super) fn replay(&self) -> Replay<'_> {
        Replay::new(&self.recording, self.finding.as_ref())
    }
}
