//! Telling what `check` and `sweep` found: as text, JSON, CSV or a page.

mod data;
mod html;
mod outcome;
pub mod text;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use plot_tiles::Report;

pub use html::{Cover, png};
pub use outcome::{LABELLED_SIDE, Outcome, Subject, crop_to_fault};

use crate::args::ResultArgs;
use crate::console;
use crate::output::Outputs;
use crate::target::{self, Target};

/// How a command ended, if not with an error.
pub enum Status {
    Passed,
    /// Something was less than `--require`d.
    Failed,
}

/// Where results go.
pub struct Results<'a> {
    args: &'a ResultArgs,
    reports: Vec<(&'a Path, ReportFormat)>,
    /// Whether a figure takes up standard output.
    is_displaced: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum ReportFormat {
    Html,
    Csv,
}

impl<'a> Results<'a> {
    pub fn new(args: &'a ResultArgs, figures: &[Target], outputs: &Outputs) -> Result<Self> {
        let report = |path: &'a std::path::PathBuf| {
            outputs.vet(path)?;
            match target::extension(path).as_deref() {
                Some("html" | "htm") => Ok((path.as_path(), ReportFormat::Html)),
                Some("csv") => Ok((path.as_path(), ReportFormat::Csv)),
                _ => bail!("{}: the extension of a report is .html or .csv", path.display()),
            }
        };
        let is_displaced = figures.iter().any(|target| matches!(target, Target::Standard(_)));
        ensure!(
            !(is_displaced && args.json),
            "--json and `-o -` both need standard output: give -o a file"
        );
        Ok(Self {
            args,
            reports: args.report.iter().map(report).collect::<Result<_>>()?,
            is_displaced,
        })
    }

    pub fn has_page(&self) -> bool {
        self.reports.iter().any(|(_, format)| *format == ReportFormat::Html)
    }

    /// Keeps what will be told of a report, so that the board itself can be dropped.
    pub fn outcome(&self, subject: Subject, report: &Result<Report>) -> Outcome {
        let figure = report
            .as_ref()
            .ok()
            .filter(|_| self.has_page())
            .and_then(|report| html::figure(&report.tiling));
        Outcome { figure, ..Outcome::new(subject, report) }
    }

    /// Prints the JSON, or else the `text`.
    pub fn print(&self, outcomes: &[Outcome], text: impl FnOnce() -> String) -> Result<()> {
        if self.args.json {
            return console::print(|out| {
                Ok(outcomes
                    .iter()
                    .try_for_each(|outcome| writeln!(out, "{}", data::json(outcome)))?)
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
        cover: &Cover,
        outcomes: &[Outcome],
        outputs: Outputs,
        text: impl FnOnce() -> String,
    ) -> Result<Status> {
        let required = self.args.require;
        for &(path, format) in &self.reports {
            outputs.write(path, |file| match format {
                ReportFormat::Html => Ok(html::write(cover, outcomes, required, file)?),
                ReportFormat::Csv => Ok(data::write_csv(outcomes, required, file)?),
            })?;
        }
        self.print(outcomes, text)?;
        outputs.commit()?;
        Ok(if outcomes.iter().all(|outcome| outcome.passes(required)) {
            Status::Passed
        } else {
            Status::Failed
        })
    }
}
