//! From a checked output to its entry: whether it passes, and how much is told of it.

use super::entry::{Entry, Subject};
use super::feedback::Feedback;
use super::pictures;
use crate::diagnose::cause::{Evidence, Report};
use crate::diagnose::check::Verdict;
use crate::diagnose::results::Outcome;
use crate::draw::figure::Terminal;
use crate::error::Setting;

/// What passes, and what is kept of each output.
#[derive(Debug, Clone, Copy)]
pub struct Grader {
    /// The worst verdict that passes.
    pub required: Verdict,
    /// How much is told.
    pub feedback: Feedback,
    /// The front end's names for settings.
    pub names: fn(Setting) -> Option<&'static str>,
    /// Where a faulty board may be shown as text.
    pub terminal: Option<Terminal>,
    /// If pictures are wanted, the largest side of one with labels.
    pub labelled_side: Option<usize>,
}

impl Grader {
    /// Keeps what will be told of a report, so that the board itself can be dropped.
    pub fn entry(&self, subject: Subject, report: &mut Report) -> Entry {
        self.feedback.limit(report);
        let mut entry = self.plain_entry(subject, Outcome::worded(report, self.names));
        let evidence = |problem| Evidence::new(problem, Some(report), entry.passes);
        entry.evidence = entry.run().map(|run| evidence(run.case.problem));
        if self.feedback > Feedback::Verdict {
            entry.board = self.terminal.and_then(|terminal| pictures::board(report, terminal));
            // A sweep's hundreds of passes look alike.
            let side = self.labelled_side.filter(|_| !entry.passes || entry.run().is_none());
            entry.picture = side.and_then(|side| pictures::picture(report, entry.passes, side));
        }
        entry
    }

    /// The entry of an output without a board.
    pub fn plain_entry(&self, subject: Subject, mut outcome: Outcome) -> Entry {
        if self.feedback == Feedback::Verdict {
            outcome.keep_verdict_only();
        }
        let passes = outcome.passes(self.required);
        let evidence = match &subject {
            Subject::Run(run) => Some(Evidence::new(run.case.problem, None, passes)),
            Subject::File(..) => None,
        };
        Entry { subject, outcome, passes, watched: None, board: None, picture: None, evidence }
    }
}
