//! Where the results of `check`, `sweep` and `grade` go: the terminal, JSON and report files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use plot_tiles::Report;
use plot_tiles::report::{self, Batch, Gradebook, Grader};

use crate::args::{GradingArgs, ReportArgs};
use crate::output::Outputs;
use crate::target::{self, Target};
use crate::{console, flags};

/// In a report of more entries than this, labels would be most of the bytes.
const LABELLED_ENTRIES: usize = 100;
/// Excel reads a CSV as UTF-8 only after this.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// How a command ended, if not with an error.
pub enum Status {
    Passed,
    /// Something was less than `--require`d.
    Failed,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Html,
    Csv,
    Gradescope,
    Json,
}

impl Kind {
    fn of(path: &Path) -> Option<Self> {
        match target::extension(path)?.as_str() {
            "html" | "htm" => Some(Self::Html),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Whether a file is a report of an earlier run.
pub fn is_report(path: &Path) -> bool {
    let mut start = Vec::new();
    Kind::of(path).is_some()
        && path.is_file()
        && File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok()
        && report::is_report(&start)
}

pub struct Results<'a> {
    args: &'a ReportArgs,
    files: Vec<(&'a Path, Kind)>,
    /// Whether a figure goes to standard output, so that the text must go to standard error.
    is_stdout_taken: bool,
}

impl<'a> Results<'a> {
    /// Refuses what can't be written, before any work is done.
    pub fn new(
        args: &'a ReportArgs,
        gradescope: Option<&'a Path>,
        figures: &[Target],
        outputs: &Outputs,
    ) -> Result<Self> {
        let file = |path: &'a PathBuf| {
            outputs.claim(path)?;
            let Some(kind) = Kind::of(path) else {
                bail!("{}: the extension of a report is .html or .csv", path.display())
            };
            Ok((path.as_path(), kind))
        };
        let mut files: Vec<_> = args.report.iter().map(file).collect::<Result<_>>()?;
        if let Some(path) = gradescope {
            // Other outputs go by their extensions, so two of those to one file are the same.
            let name = path.display();
            ensure!(outputs.claim(path)?, "two outputs go to {name}: give each a file of its own");
            files.push((path, Kind::Gradescope));
        }
        let is_stdout_taken = figures.iter().any(|target| matches!(target, Target::Standard(_)));
        ensure!(
            !(is_stdout_taken && args.json),
            "--json and `-o -` both need standard output: give -o a file"
        );
        ensure!(
            !args.excel || files.iter().any(|(_, kind)| *kind == Kind::Csv),
            "{} is for a CSV report: add {}",
            flags::spell("--excel"),
            flags::spell("--report grades.csv")
        );
        Ok(Self { args, files, is_stdout_taken })
    }

    /// What keeps of each of so many `entries` all that these results show.
    pub fn grader(&self, args: &GradingArgs, entries: usize) -> Grader {
        let has_pictures = self.files.iter().any(|(_, kind)| *kind != Kind::Csv);
        let labelled_side = if entries > LABELLED_ENTRIES { 8 } else { Report::LABELLED_SIDE };
        Grader {
            required: args.require,
            feedback: args.feedback,
            names: flags::for_setting,
            terminal: (!self.args.json).then(console::terminal),
            labelled_side: has_pictures.then_some(labelled_side),
        }
    }

    /// Writes the reports, prints the JSON or else the `text`, and puts all files in place.
    pub fn finish(
        &self,
        batch: &Batch,
        text: impl FnOnce() -> String,
        outputs: Outputs,
    ) -> Result<Status> {
        let write = |kind, out: &mut dyn Write| match kind {
            Kind::Html => batch.write_html(out),
            Kind::Csv => batch.write_csv(out),
            Kind::Gradescope => batch.write_gradescope(out),
            Kind::Json => batch.write_json(out),
        };
        self.write(write, text, batch.passes(), outputs)
    }

    /// The same for a class's programs. Gradescope's file is for the `only` student's runs.
    pub fn finish_class(
        &self,
        book: &Gradebook,
        only: Option<&Batch>,
        outputs: Outputs,
    ) -> Result<Status> {
        let write = |kind, out: &mut dyn Write| match kind {
            Kind::Html => book.write_html(out),
            Kind::Csv => book.write_csv(out),
            Kind::Gradescope => only.map_or(Ok(()), |runs| runs.write_gradescope(out)),
            Kind::Json => book.write_json(out),
        };
        self.write(write, || book.text(), book.passes(), outputs)
    }

    fn write(
        &self,
        write: impl Fn(Kind, &mut dyn Write) -> io::Result<()>,
        text: impl FnOnce() -> String,
        passes: bool,
        outputs: Outputs,
    ) -> Result<Status> {
        for &(path, kind) in &self.files {
            outputs.write(path, |file| {
                if kind == Kind::Csv && self.args.excel {
                    file.write_all(BYTE_ORDER_MARK.as_bytes())?;
                }
                Ok(write(kind, file)?)
            })?;
        }
        if self.args.json {
            console::print(|out| Ok(write(Kind::Json, out)?))?;
        } else if self.is_stdout_taken {
            let plain = anstream::adapter::strip_str(&text()).to_string();
            plain.lines().filter(|line| !line.is_empty()).for_each(console::note);
        } else {
            console::print_styled(&text())?;
        }
        outputs.commit()?;
        Ok(if passes { Status::Passed } else { Status::Failed })
    }
}
