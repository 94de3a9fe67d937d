//! How much a course lets a result tell.

use crate::diagnose::cause::Report;

/// How much a result tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feedback {
    /// Whether it passes.
    Verdict,
    /// Also where it goes wrong.
    Place,
    /// Also why.
    Cause,
}

impl Feedback {
    /// Takes out of a report the hints that would tell more.
    pub fn limit(self, report: &mut Report) {
        match self {
            Self::Verdict => report.hints.clear(),
            Self::Place => report.withhold_causes(),
            Self::Cause => {}
        }
    }
}
