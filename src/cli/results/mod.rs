//! Telling what `check` and `sweep` found: in the terminal, as JSON, CSV or a page, and to
//! Gradescope.

mod csv;
mod entry;
mod findings;
mod gradescope;
mod map;
mod markup;
mod page;
pub mod text;
mod views;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use plot_tiles::{Outcome, Report, Verdict};

pub use entry::{Entry, Rubric, Run, Subject, problem_name};

use crate::advice::with_flags;
use crate::args::ResultArgs;
use crate::console;
use crate::output::Outputs;
use crate::target::{self, Target};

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
    /// Whether a figure takes up standard output.
    is_displaced: bool,
    /// The largest side of a picture with labels.
    labelled_side: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum ReportFormat {
    Html,
    Csv,
    Gradescope,
}

impl ReportFormat {
    fn of(path: &Path) -> Option<Self> {
        match target::extension(path)?.as_str() {
            "html" | "htm" => Some(Self::Html),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Whether a file is a report that `check` or `sweep` wrote.
pub fn is_report(path: &Path) -> bool {
    const SIGNS: [&str; 3] =
        ["<title>Tiling report</title>", "file,verdict,passed,", "n,asked_row,asked_col,"];
    let mut start = Vec::new();
    ReportFormat::of(path).is_some()
        && path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && SIGNS.iter().any(|sign| String::from_utf8_lossy(&start).contains(sign))
}

impl<'a> Results<'a> {
    pub fn new(args: &'a ResultArgs, figures: &[Target], outputs: &Outputs) -> Result<Self> {
        let report = |path: &'a PathBuf| {
            outputs.vet(path)?;
            let Some(format) = ReportFormat::of(path) else {
                bail!("{}: the extension of a report is .html or .csv", path.display())
            };
            Ok((path.as_path(), format))
        };
        let is_displaced = figures.iter().any(|target| matches!(target, Target::Standard(_)));
        ensure!(
            !(is_displaced && args.json),
            "--json and `-o -` both need standard output: give -o a file"
        );
        let reports = args.report.iter().map(report).collect::<Result<_>>()?;
        let results = Self { args, reports, is_displaced, labelled_side: Report::LABELLED_SIDE };
        ensure!(
            !args.excel || results.has(ReportFormat::Csv),
            "--excel is for a CSV report: add --report grades.csv"
        );
        Ok(results)
    }

    pub fn add_gradescope(&mut self, path: &'a Path, outputs: &Outputs) -> Result<()> {
        ensure!(
            self.reports.iter().all(|(report, _)| *report != path),
            "--report and --gradescope both name {}: give each a file of its own",
            path.display()
        );
        self.reports.push((path, ReportFormat::Gradescope));
        outputs.vet(path)
    }

    /// Keeps a report of so many entries small.
    pub fn expect(&mut self, entries: usize) {
        if entries > LABELLED_ENTRIES {
            self.labelled_side = 8;
        }
    }

    fn has(&self, wanted: ReportFormat) -> bool {
        self.reports.iter().any(|(_, format)| *format == wanted)
    }

    /// An entry without a board, or with no view of it.
    pub fn plain_entry(&self, subject: Subject, mut outcome: Outcome) -> Entry {
        // Without a board, the notes are the program's words, not the library's.
        let messages = outcome.error.as_mut().map_or(&mut outcome.notes[..], std::slice::from_mut);
        messages.iter_mut().for_each(|message| *message = with_flags(message));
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
            entry.board = views::board(report);
        }
        let has_pictures = self.has(ReportFormat::Html) || self.has(ReportFormat::Gradescope);
        if has_pictures && !(entry.passes && entry.run().is_some()) {
            entry.picture = views::picture(report, self.labelled_side);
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
        if self.is_displaced {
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
