//! Telling what `check` and `sweep` found: in the terminal, as JSON, CSV or a page, and to
//! Gradescope.

mod csv;
mod entry;
mod findings;
mod format;
mod gradescope;
mod map;
mod markup;
mod page;
mod pictures;
pub mod terminal;
mod totals;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use plot_tiles::{Outcome, Report, Verdict};

pub use entry::{Entry, Rubric, Run, Subject, problem_name};
pub use findings::has_cause;
pub use format::is_report;

use crate::args::ResultArgs;
use crate::console;
use crate::output::Outputs;
use crate::target::Target;
use format::ReportFormat;

/// In a report of more entries than this, labels would be most of the bytes.
const LABELLED_ENTRIES: usize = 100;

/// How a command ended, if not with an error.
pub enum Status {
    Passed,
    /// Something was less than `--require`d.
    Failed,
}

/// What is said of all entries together.
pub struct Summary {
    pub title: Option<String>,
    /// What was checked, and against what.
    pub subject: String,
    pub required: Verdict,
    /// What the counts leave out or might mislead about.
    pub caveats: Vec<String>,
    pub lead: Option<Lead>,
    /// The lead as the visible cases alone give it.
    pub visible_lead: Option<Lead>,
}

/// The run from which a program's failures are explained.
pub struct Lead {
    /// Its hints are those that fit all runs.
    pub entry: Entry,
    /// The sentences that introduce it.
    pub opening: Vec<String>,
}

/// Where results go.
pub struct Results<'a> {
    args: &'a ResultArgs,
    reports: Vec<(&'a Path, ReportFormat)>,
    /// Whether a figure goes to standard output, so that the text must go to standard error.
    is_stdout_taken: bool,
    /// The largest side of a picture with labels.
    labelled_side: usize,
}

impl<'a> Results<'a> {
    /// For so many `entries`.
    pub fn new(
        args: &'a ResultArgs,
        entries: usize,
        figures: &[Target],
        outputs: &Outputs,
    ) -> Result<Self> {
        let report = |path: &'a PathBuf| {
            outputs.claim(path)?;
            let Some(format) = ReportFormat::of(path) else {
                bail!("{}: the extension of a report is .html or .csv", path.display())
            };
            Ok((path.as_path(), format))
        };
        let is_stdout_taken = figures.iter().any(|target| matches!(target, Target::Standard(_)));
        ensure!(
            !(is_stdout_taken && args.json),
            "--json and `-o -` both need standard output: give -o a file"
        );
        let reports = args.report.iter().map(report).collect::<Result<_>>()?;
        let labelled_side = if entries > LABELLED_ENTRIES { 8 } else { Report::LABELLED_SIDE };
        let results = Self { args, reports, is_stdout_taken, labelled_side };
        ensure!(
            !args.excel || results.has(ReportFormat::Csv),
            "--excel is for a CSV report: add --report grades.csv"
        );
        Ok(results)
    }

    pub fn add_gradescope(&mut self, path: &'a Path, outputs: &Outputs) -> Result<()> {
        self.reports.push((path, ReportFormat::Gradescope));
        // Other outputs go by their extensions, so two of those to one file are the same.
        ensure!(
            outputs.claim(path)?,
            "two outputs go to {}: give each a file of its own",
            path.display()
        );
        Ok(())
    }

    fn has(&self, wanted: ReportFormat) -> bool {
        self.reports.iter().any(|(_, format)| *format == wanted)
    }

    /// An entry without a board, or with no picture of it.
    pub fn plain_entry(&self, subject: Subject, outcome: Outcome) -> Entry {
        let passes = outcome.passes(self.args.require);
        Entry { subject, outcome, passes, board: None, picture: None }
    }

    /// Keeps what will be told of a report, so that the board itself can be dropped. Only an entry
    /// that `may_be_explained` in the terminal keeps its board as text.
    pub fn entry(
        &self,
        subject: Subject,
        report: &Result<Report>,
        may_be_explained: bool,
    ) -> Entry {
        let report = match report {
            Ok(report) => report,
            Err(error) => {
                let outcome = Outcome::without_board(Verdict::Unreadable, format!("{error:#}"));
                return self.plain_entry(subject, outcome);
            }
        };
        let mut entry = self.plain_entry(subject, Outcome::of(report));
        if may_be_explained && !self.args.json {
            entry.board = pictures::board(report);
        }
        let has_pictures = self.has(ReportFormat::Html) || self.has(ReportFormat::Gradescope);
        if has_pictures && !(entry.passes && entry.run().is_some()) {
            entry.picture = pictures::picture(report, entry.passes, self.labelled_side);
        }
        entry
    }

    /// Prints the JSON, or else the `text`.
    pub fn print(&self, entries: &[&Entry], text: impl FnOnce() -> String) -> Result<()> {
        if self.args.json {
            return console::print(|out| {
                Ok(entries.iter().try_for_each(|entry| writeln!(out, "{}", entry.json()))?)
            });
        }
        let text = text();
        let plain = || anstream::adapter::strip_str(&text).to_string();
        if self.is_stdout_taken {
            plain().lines().filter(|line| !line.is_empty()).for_each(console::note);
            return Ok(());
        }
        console::print(|out| {
            Ok(write!(out, "{}", if console::has_colour() { text.clone() } else { plain() })?)
        })
    }

    /// Writes the reports, prints, and puts all files in place.
    pub fn finish(
        &self,
        entries: &[&Entry],
        summary: &Summary,
        outputs: Outputs,
        text: impl FnOnce() -> String,
    ) -> Result<Status> {
        for &(path, format) in &self.reports {
            outputs.write(path, |file| {
                Ok(match format {
                    ReportFormat::Html => page::write(entries, summary, file),
                    ReportFormat::Csv => csv::write(entries, self.args.excel, file),
                    ReportFormat::Gradescope => gradescope::write(entries, summary, file),
                }?)
            })?;
        }
        self.print(entries, text)?;
        outputs.commit()?;
        Ok(if entries.iter().all(|entry| entry.passes) { Status::Passed } else { Status::Failed })
    }
}
