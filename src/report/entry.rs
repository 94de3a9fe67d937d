//! One file or one run, and what became of it.

use std::path::PathBuf;

use super::case::{Case, Rubric};
use super::pictures::Picture;
use super::text::{printable, spelled};
use super::watched::Watched;
use crate::board::Problem;
use crate::diagnose::cause::Evidence;
use crate::diagnose::check::Verdict;
use crate::diagnose::results::{Mistake, Outcome};

/// All that a report tells of one output. It holds no board, so thousands can be kept.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Where the output came from.
    pub subject: Subject,
    /// What it is.
    pub outcome: Outcome,
    /// Whether that is as good as required.
    pub passes: bool,
    /// What watching the run showed. It outranks any inferred cause.
    pub watched: Option<Watched>,
    /// The part of a faulty board that the terminal shows.
    pub(super) board: Option<String>,
    pub(super) picture: Option<Picture>,
    /// What a run tells about its program.
    pub(super) evidence: Option<Evidence>,
}

/// Where an output came from.
#[derive(Debug, Clone)]
pub enum Subject {
    /// A file, or `-` for standard input, with what its program was asked if that is known.
    File(PathBuf, Option<Problem>),
    /// A run of a program.
    Run(Run),
}

/// One start of a program.
#[derive(Debug, Clone)]
pub struct Run {
    /// What it was asked.
    pub case: Case,
    /// The arguments that were added for this run.
    pub arguments: Vec<String>,
    /// Its standard input.
    pub input: String,
    /// A command that makes the run again, if one would work for the reader.
    pub command: Option<String>,
}

impl Entry {
    /// `None` for a file.
    pub fn run(&self) -> Option<&Run> {
        match &self.subject {
            Subject::Run(run) => Some(run),
            Subject::File(..) => None,
        }
    }

    /// What the program was asked, if that is known.
    pub fn problem(&self) -> Option<Problem> {
        match &self.subject {
            Subject::Run(run) => Some(run.case.problem),
            Subject::File(_, problem) => *problem,
        }
    }

    /// What was watched comes first. But a crash's own words, or a right tiling's, say more.
    pub(super) fn mistake(&self) -> Option<Mistake<'_>> {
        let has_board = self.outcome.trouble.is_none() && !self.outcome.is_right_but_rejected;
        let is_telling = |watched: &&Watched| has_board || watched.kind().is_wrong_write();
        let watched = self.watched.as_ref().filter(is_telling);
        watched.map(Watched::mistake).or_else(|| self.outcome.mistake())
    }

    pub(super) fn rubric(&self) -> Option<&Rubric> {
        self.run()?.case.rubric.as_ref()
    }

    pub(super) fn is_visible(&self) -> bool {
        self.run().is_none_or(|run| run.case.is_visible())
    }

    /// Whether it passes here, but would not pass an autograder that compares text.
    pub(super) fn passes_inexactly(&self) -> bool {
        self.passes && self.outcome.is_right_but_rejected
    }

    /// The points earned, and those on offer.
    pub(super) fn points(&self) -> (f64, f64) {
        let offered = self.run().map_or(1.0, |run| run.case.points());
        (if self.passes { offered } else { 0.0 }, offered)
    }

    /// Safe to print.
    pub(super) fn name(&self) -> String {
        match &self.subject {
            Subject::File(path, _) if path.as_os_str() == "-" => "standard input".into(),
            // A real backslash must not look like the start of an escape.
            Subject::File(path, _) => {
                printable(&spelled(path.as_os_str(), if cfg!(unix) { r"\\" } else { r"\" }))
            }
            Subject::Run(run) => run.case.name(),
        }
    }

    /// What the verdict means here, and for a correct tiling that fails, why it does.
    pub(super) fn meaning(&self, required: Verdict) -> String {
        match self.outcome.summary() {
            summary if self.passes || self.outcome.verdict >= Verdict::Invalid => summary,
            summary => format!("{summary}; {required} is required"),
        }
    }
}

impl Run {
    /// What the program was given, such as "the input `2\n0 1\n`".
    pub(super) fn given(&self) -> String {
        let input = format!("the input `{}`", printable(&self.input));
        match self.arguments.join(" ") {
            arguments if arguments.is_empty() => input,
            arguments => format!("the arguments `{}` and {input}", printable(&arguments)),
        }
    }
}
