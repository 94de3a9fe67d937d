//! Marking one submission: copying it, building it, finding its program and running that.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{
    Batch, Case, Entry, Feedback, Grader, Student, Subject, Summary, most_telling,
};
use plot_tiles::{Outcome, Trouble};

use super::main_file::{self, Behaviour};
use super::roster::Submission;
use crate::args::ReadingArgs;
use crate::run::child::{self, Ending, Limits};
use crate::run::watch;
use crate::run::{Program, RunArgs, Sweep, User, WorkingCopy, run_of};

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

/// What is kept of a submission's results.
pub struct Graded {
    pub students: Vec<Student>,
    /// All runs, if they are for the student to see.
    pub runs: Option<Batch>,
    /// Whether a failure came out otherwise when it was repeated.
    pub is_unsteady: bool,
}

impl Marker<'_> {
    /// An entry for each case, whatever was handed in. It fails only for what would hit everyone.
    pub fn mark(&self, submission: &Submission) -> Result<Graded> {
        let copy = WorkingCopy::empty(self.user)?;
        let (subject, (entries, is_unsteady)) = match self.prepare(submission, &copy) {
            Ok((name, program)) => (name, self.run(&program)?),
            Err(outcome) => (String::new(), (self.without_running(&outcome), false)),
        };
        let summary = Summary { subject, ..self.summary.clone() };
        let runs = Batch::of_runs(entries, summary, self.grader.feedback);
        let people = submission.people.iter().cloned();
        let students = people.map(|person| Student::new(person, &runs)).collect();
        Ok(Graded { students, runs: self.is_for_student.then_some(runs), is_unsteady })
    }

    /// The program with its name, or why there is none to run.
    fn prepare<'a>(
        &'a self,
        submission: &'a Submission,
        copy: &'a WorkingCopy,
    ) -> Result<(String, Program<'a>), Box<Outcome>> {
        let refuse = |trouble, error: String| Box::new(Outcome::of_trouble(trouble, error, vec![]));
        if submission.files.is_empty() {
            return Err(refuse(Trouble::NothingHandedIn, "nothing was handed in".into()));
        }
        let copied = submission.files.iter().try_for_each(|it| copy.add(&it.source, &it.name));
        copied.map_err(|error| refuse(Trouble::NoProgram, format!("{error:#}")))?;
        self.build(copy, submission.common_folder())?;
        let program =
            |words, folder| Program { words, home: Some((copy, folder)), args: self.running };
        match &self.language {
            Language::Other(words) => {
                let program = program(words.to_vec(), submission.common_folder());
                Ok((program.command(), program))
            }
            Language::Python(python) => {
                let script = |file: &'a Path| {
                    // With `./`, a file named `-c.py` is no flag.
                    let name = Path::new(".").join(file.file_name().unwrap_or_default());
                    program(vec![python.clone(), name.into()], file.parent().unwrap_or(file))
                };
                let behaviour = |file| Behaviour::of(&script(file), self.reading);
                let file = main_file::find(&submission.files, behaviour)?;
                Ok((file.display().to_string(), script(file)))
            }
        }
    }

    fn build(&self, copy: &WorkingCopy, folder: &Path) -> Result<(), Box<Outcome>> {
        let Some(line) = self.build else { return Ok(()) };
        let shell = if cfg!(windows) { ["cmd", "/C", line] } else { ["sh", "-c", line] };
        let command = copy.command(&shell.map(OsString::from), folder);
        let built = command.and_then(|command| child::run(command, "", BUILD_LIMITS));
        let (error, notes) = match built {
            Ok(built) => match built.ending {
                Ending::Exit(status) if status.success() => return Ok(()),
                Ending::Exit(status) => {
                    let lines = || built.stderr.lines().map(str::trim).filter(|it| !it.is_empty());
                    let is_error =
                        |line: &&str| line.contains("error") || line.contains("undefined");
                    let first = lines().find(is_error).or(lines().next());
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

    /// The entries, and whether the program is unsteady.
    fn run(&self, program: &Program) -> Result<(Vec<Entry>, bool)> {
        // A name that is looked up on the path, such as `java`, is no student's fault.
        let is_own = program.words[0].to_string_lossy().contains(std::path::is_separator);
        let sweep = Sweep {
            program,
            reading: self.reading,
            grader: self.grader,
            seeks_causes: self.grader.feedback > Feedback::Verdict,
            jobs: 1,
            patience: usize::MAX,
            is_start_scored: is_own || self.is_for_student,
            rerun: &|_| None,
            advance: || {},
        };
        if self.is_for_student {
            let entries =
                sweep.run_with_pause(self.cases, |visible| self.watch(program, visible))?;
            return Ok((entries, false));
        }
        // Watching one run tells more than a search of every failing board would, and sooner.
        let seeks_causes = sweep.seeks_causes && matches!(self.language, Language::Other(_));
        let grader = Grader { labelled_side: None, ..self.grader };
        let mut entries = Sweep { grader, seeks_causes, ..sweep }.run(self.cases)?;
        // The case that is shown runs again, for its picture and to see that it comes out alike.
        if let Some(shown) = most_telling(&mut entries) {
            let mut again = sweep.run(shown.run().map(|run| run.case.clone()).as_slice())?;
            match again.pop().filter(|it| it.outcome.verdict == shown.outcome.verdict) {
                Some(again) => *shown = again,
                None => return Ok((entries, true)),
            }
        }
        self.watch(program, &mut entries);
        Ok((entries, false))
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
