//! One file or one run in a report: its diagnosis, whether it passes, and its pictures.

use std::path::PathBuf;

use super::case::{Case, Rubric};
use super::text::{printable, spell_name};
use super::thumbnails::{self, Thumbnail};
use crate::board::Problem;
use crate::diagnose::{Diagnosis, Feedback, Verdict};
use crate::draw::figure::Terminal;
use crate::error::Setting;

/// All that a report tells of one output. It holds no large board, so thousands can be kept.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Where the output came from.
    pub subject: Subject,
    /// What is known about it, as far as the course lets that be told.
    pub diagnosis: Diagnosis,
    /// Whether its verdict is as good as required.
    pub passes: bool,
    /// The part of a faulty board that the terminal shows.
    pub(super) text_board: Option<String>,
    pub(super) thumbnail: Option<Thumbnail>,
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

/// Decides what passes, and what is kept of each output for the reports.
#[derive(Debug, Clone, Copy)]
pub struct Grader {
    /// The worst verdict that passes.
    pub required: Verdict,
    /// How much is told.
    pub feedback: Feedback,
    /// The front end's names for settings.
    pub names: fn(Setting) -> Option<&'static str>,
    /// The terminal, if a faulty board is to be shown there.
    pub terminal: Option<Terminal>,
    /// If pictures are wanted, the largest side of one that has labels.
    pub labelled_side: Option<usize>,
}

impl Grader {
    /// Makes the entry for a diagnosis, and takes out of that what may not be told. The pictures are
    /// drawn now, so that the caller can drop the board.
    pub fn entry(&self, subject: Subject, diagnosis: &mut Diagnosis) -> Entry {
        diagnosis.limit(self.feedback);
        diagnosis.word_remedies(self.names);
        let mut entry = Entry {
            subject,
            diagnosis: diagnosis.compact_copy(),
            passes: diagnosis.verdict <= self.required,
            text_board: None,
            thumbnail: None,
        };
        if self.feedback > Feedback::Verdict && diagnosis.size.is_some() {
            entry.text_board = self
                .terminal
                .and_then(|terminal| thumbnails::final_text_board(diagnosis, terminal));
            // A sweep's hundreds of passes look alike, so they get no picture.
            if let Some(labelled_side) = self.labelled_side
                && (!entry.passes || entry.run().is_none())
            {
                entry.thumbnail =
                    thumbnails::final_thumbnail(diagnosis, entry.passes, labelled_side);
            }
        }
        entry
    }

    /// Gives an entry the diagnosis that has its [recording](Diagnosis::add_recording). Its pictures
    /// then show the board at the moment when the run goes wrong, as the replay does.
    pub fn add_watched(&self, entry: &mut Entry, diagnosis: &mut Diagnosis) {
        diagnosis.limit(self.feedback);
        entry.diagnosis = diagnosis.compact_copy();
        if diagnosis.watched_finding().is_some() {
            entry.text_board = self
                .terminal
                .and_then(|terminal| thumbnails::recorded_text_board(diagnosis, terminal));
            entry.thumbnail =
                self.labelled_side.and_then(|side| thumbnails::recorded_thumbnail(diagnosis, side));
        }
    }
}

impl Entry {
    /// Returns the run that printed the output, or `None` for a file.
    pub fn run(&self) -> Option<&Run> {
        match &self.subject {
            Subject::Run(run) => Some(run),
            Subject::File(..) => None,
        }
    }

    /// Returns what the program was asked, if that is known.
    pub fn problem(&self) -> Option<Problem> {
        match &self.subject {
            Subject::Run(run) => Some(run.case.problem),
            Subject::File(_, problem) => *problem,
        }
    }

    pub(super) fn rubric(&self) -> Option<&Rubric> {
        self.run()?.case.rubric.as_ref()
    }

    /// Whether students may see its result at once.
    pub fn is_visible(&self) -> bool {
        self.run().is_none_or(|run| run.case.is_visible())
    }

    /// Whether it passes here, but would not pass an autograder that compares text.
    pub(super) fn passes_inexactly(&self) -> bool {
        self.passes && self.diagnosis.is_right_but_rejected()
    }

    pub(super) fn points_offered(&self) -> f64 {
        self.run().map_or(1.0, |run| run.case.points())
    }

    /// Returns its case's points if it passes, and else 0.
    pub fn points_earned(&self) -> f64 {
        if self.passes { self.points_offered() } else { 0.0 }
    }

    /// Returns the name of its file or its case, which is safe to print.
    pub(super) fn name(&self) -> String {
        match &self.subject {
            Subject::File(path, _) if path.as_os_str() == "-" => "standard input".into(),
            Subject::File(path, _) => {
                // A backslash in a name must not look like the start of an escape. On Windows it can
                // only part folders, and doubling it would spoil every path.
                let backslash = if cfg!(unix) { r"\\" } else { r"\" };
                printable(&spell_name(path.as_os_str(), backslash))
            }
            Subject::Run(run) => run.case.name(),
        }
    }

    /// Says what the verdict means here. For a correct tiling that fails, it also says why it does.
    pub(super) fn explain_verdict(&self, required: Verdict) -> String {
        let result = self.diagnosis.short_result();
        if self.passes || self.diagnosis.verdict >= Verdict::Invalid {
            result
        } else {
            format!("{result}; {required} is required")
        }
    }
}
