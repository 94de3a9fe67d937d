//! Sends the results of `check`, `sweep` and `grade` to the terminal, to JSON and to report files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use plot_tiles::Diagnosis;
use plot_tiles::report::{self, Batch, Grader};

use crate::args::{GradingArgs, ReportArgs};
use crate::output::Outputs;
use crate::target::{self, Target};
use crate::{console, flags};

/// In a report of more entries than this, labels would be most of the bytes.
const MAX_LABELLED_ENTRIES: usize = 100;
/// In such a report, only boards up to this side have labels.
const SMALL_SIDE: usize = 8;
/// Excel reads a CSV as UTF-8 only after this.
pub const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// How a command ended, if not with an error.
pub enum Status {
    Passed,
    /// Something was less than `--require`d.
    Failed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ReportFormat {
    Html,
    Csv,
    Gradescope,
    Json,
}

impl ReportFormat {
    fn from_extension(path: &Path) -> Option<Self> {
        match target::extension(path)?.as_str() {
            "html" | "htm" => Some(Self::Html),
            "csv" => Some(Self::Csv),
            _ => None,
        }
    }
}

/// Whether a file is a report of an earlier run.
pub fn is_report(path: &Path) -> bool {
    if ReportFormat::from_extension(path).is_none() || !path.is_file() {
        return false;
    }
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    read.is_ok() && report::is_report(&start)
}

/// Where a command's results are to go.
pub struct Results<'a> {
    args: &'a ReportArgs,
    files: Vec<(&'a Path, ReportFormat)>,
    /// Whether a figure goes to standard output, so that the text must go to standard error.
    is_stdout_taken: bool,
}

impl<'a> Results<'a> {
    /// Claims the report files, so that what can't be written is refused before any work is done.
    pub fn new(
        args: &'a ReportArgs,
        gradescope: Option<&'a Path>,
        figures: &[Target],
        outputs: &Outputs,
    ) -> Result<Self> {
        let mut files = Vec::new();
        for path in &args.report {
            outputs.claim(path)?;
            let Some(format) = ReportFormat::from_extension(path) else {
                bail!("{}: the extension of a report is .html or .csv", path.display());
            };
            files.push((path.as_path(), format));
        }
        if let Some(path) = gradescope {
            // Any other file that is named twice gets the same bytes twice, since its extension
            // decides its format. This one may have any name.
            let is_free = outputs.claim(path)?;
            ensure!(is_free, "two outputs go to {}: give each a file of its own", path.display());
            files.push((path, ReportFormat::Gradescope));
        }
        let is_stdout_taken = figures.iter().any(|target| matches!(target, Target::Standard(_)));
        ensure!(
            !(is_stdout_taken && args.json),
            "--json and `-o -` both need standard output: give -o a file"
        );
        ensure!(
            !args.excel || files.iter().any(|&(_, format)| format == ReportFormat::Csv),
            "{} is for a CSV report: add {}",
            flags::spell("--excel"),
            flags::spell("--report grades.csv")
        );
        Ok(Self { args, files, is_stdout_taken })
    }

    /// Returns a grader that keeps, of each of so many `entries`, all that these results will show.
    pub fn grader(&self, args: &GradingArgs, entries: usize) -> Grader {
        let has_pictures = self.files.iter().any(|&(_, format)| format != ReportFormat::Csv);
        let labelled_side =
            if entries > MAX_LABELLED_ENTRIES { SMALL_SIDE } else { Diagnosis::LABELLED_SIDE };
        Grader {
            required: args.require,
            feedback: args.feedback,
            names: flags::for_setting,
            terminal: if self.args.json { None } else { Some(console::terminal()) },
            labelled_side: if has_pictures { Some(labelled_side) } else { None },
        }
    }

    /// Writes the reports, prints the JSON or else the `text`, and puts all files in place.
    pub fn finish(
        &self,
        batch: &Batch,
        text: impl FnOnce() -> String,
        outputs: Outputs,
    ) -> Result<Status> {
        let write = |format, out: &mut dyn Write| match format {
            ReportFormat::Html => batch.write_html(out),
            ReportFormat::Csv => batch.write_csv(out),
            ReportFormat::Gradescope => batch.write_gradescope(out),
            ReportFormat::Json => batch.write_json(out),
        };
        self.write_all(write, text, outputs)?;
        Ok(if batch.passes() { Status::Passed } else { Status::Failed })
    }

    /// Returns the reports that exist already and pass a `test`. They will no longer be written from
    /// here.
    pub fn take_existing_reports(
        &mut self,
        test: impl Fn(&Path, ReportFormat) -> bool,
    ) -> Vec<(&'a Path, ReportFormat)> {
        self.files.extract_if(.., |(path, format)| path.is_file() && test(path, *format)).collect()
    }

    /// Whether a CSV must start with a byte-order mark.
    pub fn is_for_excel(&self) -> bool {
        self.args.excel
    }

    /// Like [`Self::finish`], for results that `write` can give in each format.
    pub fn write_all(
        &self,
        write: impl Fn(ReportFormat, &mut dyn Write) -> io::Result<()>,
        text: impl FnOnce() -> String,
        outputs: Outputs,
    ) -> Result<()> {
        for &(path, format) in &self.files {
            outputs.write(path, |file| {
                if format == ReportFormat::Csv && self.args.excel {
                    file.write_all(BYTE_ORDER_MARK.as_bytes())?;
                }
                Ok(write(format, file)?)
            })?;
        }
        if self.args.json {
            console::print(|out| Ok(write(ReportFormat::Json, out)?))?;
        } else if self.is_stdout_taken {
            let plain = anstream::adapter::strip_str(&text()).to_string();
            for line in plain.lines().filter(|line| !line.is_empty()) {
                console::note(line);
            }
        } else {
            console::print_styled(&text())?;
        }
        outputs.commit()
    }
}
