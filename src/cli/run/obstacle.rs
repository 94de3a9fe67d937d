//! Recognising a failure that may be the grader's doing, and not the student's.
//!
//! This goes by the program's own error. A program could fake one, but gains nothing by that: it
//! only makes a person look.

use std::ffi::OsStr;

use plot_tiles::Crash;

use super::child::Finished;

/// What stopped a build or a run.
#[derive(Clone)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// The error, as a message can quote it.
    pub error: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ObstacleKind {
    /// The confinement refused it a file or the network.
    Denied,
    /// Python could not import something, which is usually a package that is not installed.
    FailedImport,
    /// It asked our Python package for the answer.
    CalledSolve,
    /// The program that the command names is not in the submission.
    NotStarted,
    /// It printed its answer, and then waited for Enter, as it would at a keyboard.
    Paused,
    DiskFull,
}

/// Words in an error that tell of an obstacle.
const PHRASES: [(&str, ObstacleKind); 5] = [
    ("ModuleNotFoundError", ObstacleKind::FailedImport),
    ("ImportError", ObstacleKind::FailedImport),
    // This is raised by `stand_in.py`.
    ("solve() gives no answer", ObstacleKind::CalledSolve),
    // This is Java's.
    ("Could not find or load main class", ObstacleKind::NotStarted),
    ("No space left on device", ObstacleKind::DiskFull),
];

impl Obstacle {
    /// Returns what stopped a child, if its error tells of an obstacle.
    pub fn find(finished: &Finished) -> Option<Self> {
        let is_denied = finished.was_denied();
        if finished.has_succeeded() && !is_denied {
            return None;
        }
        // Only the error that ended it counts, and not an earlier warning.
        let errors = match Crash::find(&finished.stderr) {
            Some(crash) => vec![crash.to_string()],
            None => finished.last_errors().iter().map(|line| format!("`{line}`")).collect(),
        };
        if is_denied {
            return Some(Self { kind: ObstacleKind::Denied, error: errors.last()?.clone() });
        }
        errors.into_iter().find_map(|error| {
            let &(_, kind) = PHRASES.iter().find(|(phrase, _)| error.contains(phrase))?;
            Some(Self { kind, error })
        })
    }

    pub fn not_started(executable: &OsStr) -> Self {
        let error = format!("`{}` is missing, or is no program", executable.display());
        Self { kind: ObstacleKind::NotStarted, error }
    }
}
