//! Marking one submission: copying it, building it, finding its program and running that.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Batch, Case, Entry, Feedback, Grader, Subject, Summary, most_telling};
use plot_tiles::{Outcome, Trouble};

use super::copy::WorkingCopy;
use super::main_file::{self, Behaviour};
use super::roster::Submission;
use crate::args::ReadingArgs;
use crate::runner::child::{self, Ending, Limits};
use crate::runner::{Program, RunArgs, Sweep, User, run_of};
use crate::watch;

const BUILD_LIMITS: Limits = Limits::of(Duration::from_secs(120));

pub enum Language<'a> {
    /// With the interpreter's path.
    Python(OsString),
    /// With the command that runs any student's program.
    Other(&'a [OsString]),
}

/// What is the same for every submission.
pub struct Marker<'a> {
    pub cases: &'a [Case],
    pub language: Language<'a>,
    pub build: Option<&'a str>,
    pub user: Option<User>,
    pub running: &'a RunArgs,
    pub reading: &'a ReadingArgs,
    pub grader: Grader,
    pub summary: &'a Summary,
    /// Whether every case is told of, and not only the smallest that fails.
    pub is_for_student: bool,
}

impl Marker<'_> {
    /// An entry for each case, whatever was handed in. It fails only for what would hit everyone.
    pub fn mark(&self, submission: &Submission) -> Result<Batch> {
        let copy = WorkingCopy::new()?;
        let (subject, entries) = match self.prepare(submission, &copy) {
            Ok((name, program)) => (name, self.run(&program)?),
            Err(outcome) => (String::new(), self.without_running(&outcome)),
        };
        Ok(Batch::of_runs(
            entries,
            Summary { subject, ..self.summary.clone() },
            self.grader.feedback,
        ))
    }

    /// The program with its name, or why there is none to run.
    fn prepare(
        &self,
        submission: &Submission,
        copy: &WorkingCopy,
    ) -> Result<(String, Program<'_>), Box<Outcome>> {
        let refuse = |trouble, error: String| Box::new(Outcome::of_trouble(trouble, error, vec![]));
        if submission.files.is_empty() {
            return Err(refuse(Trouble::NothingHandedIn, "nothing was handed in".into()));
        }
        let copied = copy.fill(&submission.files, self.user);
        copied.map_err(|error| refuse(Trouble::NoProgram, format!("{error:#}")))?;
        let root = copy.path(submission.common_folder());
        self.build(&self.program(Vec::new(), root.clone()))?;
        match &self.language {
            Language::Other(words) => {
                let program = self.program(words.to_vec(), root);
                Ok((program.command(), program))
            }
            Language::Python(python) => {
                // Each is tried in a copy of its own, since `clean.py` may do anything to it.
                let behaviour = |file: &Path| {
                    let fill =
                        |trial: &WorkingCopy| trial.fill(&submission.files, self.user).is_ok();
                    WorkingCopy::new().ok().filter(fill).map_or(Behaviour::Acts, |trial| {
                        Behaviour::of(&self.script(python, file, &trial), self.reading)
                    })
                };
                let file = main_file::find(&submission.files, behaviour)?;
                Ok((file.display().to_string(), self.script(python, file, copy)))
            }
        }
    }

    fn program(&self, words: Vec<OsString>, folder: PathBuf) -> Program<'_> {
        Program { words, folder: Some(folder), user: self.user, args: self.running }
    }

    /// A Python file, run in its own folder of a copy.
    fn script(&self, python: &OsString, file: &Path, copy: &WorkingCopy) -> Program<'_> {
        // With `./`, a file named `-c.py` is no flag.
        let name = Path::new(".").join(file.file_name().unwrap_or_default());
        self.program(vec![python.clone(), name.into()], copy.path(file.parent().unwrap_or(file)))
    }

    fn build(&self, place: &Program) -> Result<(), Box<Outcome>> {
        let Some(line) = self.build else { return Ok(()) };
        let shell = if cfg!(windows) { ["cmd", "/C", line] } else { ["sh", "-c", line] };
        let built = child::run(place.prepare(&shell.map(OsString::from)), "", BUILD_LIMITS);
        let (error, notes) = match built {
            Ok(built) => match built.ending {
                Ending::Exit(status) if status.success() => return Ok(()),
                Ending::Exit(status) => {
                    let lines = || built.stderr.lines().map(str::trim).filter(|it| !it.is_empty());
                    let first = lines().find(|line| line.contains("error")).or(lines().next());
                    let quoted = first.map(|line| format!("`{line:.200}`"));
                    (quoted.unwrap_or(format!("it ended with {status}")), built.last_errors())
                }
                _ => ("it had to be stopped".into(), built.last_errors()),
            },
            Err(error) => (error.to_string(), Vec::new()),
        };
        Err(Outcome::of_trouble(Trouble::BuildFailed, format!("the build failed: {error}"), notes)
            .into())
    }

    fn run(&self, program: &Program) -> Result<Vec<Entry>> {
        // A name that is looked up on the path, such as `java`, is no student's fault.
        let is_own = program.words[0].to_string_lossy().contains(std::path::is_separator);
        let sweep = Sweep {
            program,
            reading: self.reading,
            grader: self.grader,
            jobs: 1,
            patience: usize::MAX,
            is_start_scored: is_own || self.is_for_student,
            rerun: &|_| None,
            advance: || {},
        };
        if self.is_for_student {
            return sweep.run_with_pause(self.cases, |visible| self.watch(program, visible));
        }
        if let Language::Other(_) = self.language {
            return sweep.run(self.cases);
        }
        // Watching one run tells more than a search of every failing board would, and sooner. So
        // only the case that is shown is run again for more than its verdict.
        let grader = Grader { feedback: Feedback::Verdict, ..self.grader };
        let mut entries = Sweep { grader, ..sweep }.run(self.cases)?;
        if let Some(shown) = most_telling(&mut entries) {
            let again = sweep.run(shown.run().map(|run| run.case.clone()).as_slice())?;
            if let Some(again) =
                again.into_iter().find(|it| it.outcome.verdict == shown.outcome.verdict)
            {
                *shown = again;
            }
        }
        self.watch(program, &mut entries);
        Ok(entries)
    }

    /// Runs the smallest failure again, to see which line goes wrong.
    fn watch(&self, program: &Program, entries: &mut [Entry]) {
        let feedback = self.grader.feedback;
        let failure = most_telling(entries).filter(|entry| !entry.passes);
        if let Some(entry) = failure.filter(|_| feedback > Feedback::Verdict) {
            let watched = watch::finding(program, self.reading, entry);
            entry.watched = watched.and_then(|watched| watched.limited(feedback));
        }
    }

    fn without_running(&self, outcome: &Outcome) -> Vec<Entry> {
        let subject = |case| Subject::Run(run_of(case, self.running));
        self.cases
            .iter()
            .map(|case| self.grader.plain_entry(subject(case), outcome.clone()))
            .collect()
    }
}
