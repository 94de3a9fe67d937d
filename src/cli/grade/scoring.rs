//! Scoring one submission: copying it, building it, finding its program and running that on the
//! cases.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::slice;
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Batch, Case, Entry, Grader, Preamble, Student, Subject, most_telling};
use plot_tiles::{Diagnosis, Feedback, FindingKind};

use super::main_file;
use super::roster::Submission;
use crate::args::ReadingArgs;
use crate::run::child::{Finished, GIBIBYTE, Limits, Termination};
use crate::run::{Confinement, Program, RunArgs, Sweep, User, WorkingCopy, describe_run, watch};

const BUILD_TIME: Duration = Duration::from_secs(120);
/// The memory that a build may use, and the bytes that it may write. Compilers need more of both
/// than the programs that they make.
const BUILD_BYTES: u64 = 4 * GIBIBYTE;
/// The most characters of a compiler's error that a message quotes.
const QUOTED_ERROR_LENGTH: usize = 200;

/// How the class's programs are started.
pub enum Language<'a> {
    /// Each student's own main file is found, and run by this interpreter.
    Python { interpreter: OsString },
    /// One command, such as `java Main`, runs any student's program.
    Other { command: &'a [OsString] },
}

/// The settings that are the same for every submission.
pub struct Scorer<'a> {
    pub cases: &'a [Case],
    pub language: Language<'a>,
    /// The shell's line that builds a submission.
    pub build: Option<&'a str>,
    pub user: Option<User>,
    pub confinement: Option<Confinement>,
    pub running: &'a RunArgs,
    pub reading: &'a ReadingArgs,
    pub grader: Grader,
    pub preamble: &'a Preamble,
    /// Whether the student reads the results, as on Gradescope. Every failing case is then
    /// explained, where a TA gets only the smallest.
    pub is_for_student: bool,
}

/// What is kept of a submission's results.
pub struct Scored {
    /// One for each person who handed it in.
    pub students: Vec<Student>,
    /// All the runs, if they are for the student to read.
    pub runs: Option<Batch>,
    /// Whether a failure came out differently when it was repeated.
    pub is_flaky: bool,
    /// Whether the build or a run seems to have failed because it was confined.
    pub was_denied: bool,
}

/// A program that is ready to run, with the name that the reports give it.
struct NamedProgram<'a> {
    name: String,
    program: Program<'a>,
}

/// Why a submission has no program to run. Every case then fails for this reason.
struct Unrunnable {
    kind: FindingKind,
    message: String,
    /// The last lines of the compiler's errors, if the build failed.
    errors: Vec<String>,
}

impl Unrunnable {
    fn new(kind: FindingKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), errors: Vec::new() }
    }
}

impl Scorer<'_> {
    /// Scores a submission on every case, whatever was handed in. It fails only for a reason that
    /// would hit every student, such as a command that is not installed.
    pub fn score(&self, submission: &Submission) -> Result<Scored> {
        let copy = WorkingCopy::empty(self.user, self.confinement.as_ref())?;
        let mut preamble = Preamble { subject: String::new(), ..self.preamble.clone() };
        let mut is_flaky = false;
        let entries = match self.prepare(submission, &copy) {
            Ok(NamedProgram { name, program }) => {
                preamble.subject = name;
                if self.is_for_student {
                    self.run_and_explain_all(&program)?
                } else {
                    let mut entries = self.run_for_scores(&program)?;
                    is_flaky = !self.repeat_shown_case(&program, &mut entries)?;
                    if !is_flaky {
                        self.watch_smallest_failure(&program, &mut entries);
                    }
                    entries
                }
            }
            Err(reason) => self.fail_every_case(reason),
        };

        let runs = Batch::from_runs(entries, preamble, self.grader.feedback);
        let students =
            submission.people.iter().map(|person| Student::new(person.clone(), &runs)).collect();
        let runs = if self.is_for_student { Some(runs) } else { None };
        Ok(Scored { students, runs, is_flaky, was_denied: copy.was_denied() })
    }

    /// Puts the submission's files into `copy`, builds them, and returns the program to run.
    fn prepare<'a>(
        &'a self,
        submission: &'a Submission,
        copy: &'a WorkingCopy,
    ) -> Result<NamedProgram<'a>, Unrunnable> {
        if submission.files.is_empty() {
            return Err(Unrunnable::new(FindingKind::NothingHandedIn, "nothing was handed in"));
        }
        for file in &submission.files {
            let added = match &file.link_target {
                #[cfg(unix)]
                Some(target) => copy.add_link(target, &file.name),
                _ => copy.add(&file.source, &file.name),
            };
            if let Err(error) = added {
                return Err(Unrunnable::new(FindingKind::NoProgram, format!("{error:#}")));
            }
        }
        let folder = submission.code_folder();
        if let Some(line) = self.build {
            build(line, copy, folder)?;
        }

        match &self.language {
            Language::Other { command } => {
                let home = Some((copy, folder));
                let program = Program { home, ..Program::new(command.to_vec(), self.running) };
                Ok(NamedProgram { name: program.command(), program })
            }
            Language::Python { interpreter } => {
                let found = main_file::find(&submission.files, |file| {
                    main_file::try_out(&self.python_program(interpreter, copy, file), self.reading)
                });
                let file = found.map_err(|(kind, message)| Unrunnable::new(kind, message))?;
                let program = self.python_program(interpreter, copy, file);
                Ok(NamedProgram { name: file.display().to_string(), program })
            }
        }
    }

    /// Returns the program that runs one of a submission's Python files in that file's own folder.
    fn python_program<'a>(
        &'a self,
        interpreter: &OsStr,
        copy: &'a WorkingCopy,
        file: &'a Path,
    ) -> Program<'a> {
        // With `./` before it, a file named `-c.py` is not taken for a flag.
        let script = Path::new(".").join(file.file_name().unwrap_or_default());
        let folder = file.parent().unwrap_or(file);
        Program {
            home: Some((copy, folder)),
            ..Program::new(vec![interpreter.into(), script.into()], self.running)
        }
    }

    /// Returns a sweep that runs one case at a time, and explains and draws each failure.
    fn sweep<'a>(&'a self, program: &'a Program) -> Sweep<'a> {
        // A missing `./tiling` is the student's fault. A missing `java`, which is looked up on the
        // path, is not, so that ends the grading.
        let is_given_by_path = program.words[0].to_string_lossy().contains(path::is_separator);
        Sweep {
            program,
            reading: self.reading,
            grader: self.grader,
            seeks_causes: self.grader.feedback > Feedback::Verdict,
            jobs: 1,
            patience: usize::MAX,
            is_start_scored: is_given_by_path || self.is_for_student,
            rerun: &|_| None,
            advance: || {},
        }
    }

    /// Runs every case, with all the feedback that the student is to read.
    fn run_and_explain_all(&self, program: &Program) -> Result<Vec<Entry>> {
        // The watched run comes before the hidden cases, so that it can't show a hidden input.
        self.sweep(program).run_with_pause(self.cases, |visible_entries| {
            self.watch_smallest_failure(program, visible_entries);
        })
    }

    /// Runs every case, without the pictures that a class's report would not show.
    fn run_for_scores(&self, program: &Program) -> Result<Vec<Entry>> {
        let mut sweep = self.sweep(program);
        sweep.grader.labelled_side = None;
        // Watching one run of a Python program tells more than searching every failing board for
        // its cause would, and sooner.
        if matches!(self.language, Language::Python { .. }) {
            sweep.seeks_causes = false;
        }
        sweep.run(self.cases)
    }

    /// Runs the case that the report will show once more, this time for its picture and its cause.
    /// Returns false, and keeps the first result, if the verdict is not the same again.
    fn repeat_shown_case(&self, program: &Program, entries: &mut [Entry]) -> Result<bool> {
        let Some(shown) = most_telling(entries) else {
            return Ok(true);
        };
        let case = &shown.run().expect("the entries of a sweep are runs").case;
        let repeated = self.sweep(program).run(slice::from_ref(case))?.remove(0);
        if repeated.diagnosis.verdict != shown.diagnosis.verdict {
            return Ok(false);
        }
        *shown = repeated;
        Ok(true)
    }

    /// Runs the smallest failing case under the watcher, and adds the line that goes wrong to it.
    fn watch_smallest_failure(&self, program: &Program, entries: &mut [Entry]) {
        // Where watching shows nothing, what the output tells is reported instead.
        if let Some(entry) = most_telling(entries)
            && !entry.passes
            && self.grader.feedback > Feedback::Verdict
            && watch::can_watch(program)
            && let Ok(mut diagnosis) = watch::diagnose(program, self.reading, entry)
            && diagnosis.watched_finding().is_some()
        {
            self.grader.add_watched(entry, &mut diagnosis);
        }
    }

    fn fail_every_case(&self, reason: Unrunnable) -> Vec<Entry> {
        let mut diagnosis = Diagnosis::without_board(reason.kind, reason.message, reason.errors);
        let mut entries = Vec::new();
        for case in self.cases {
            let subject = Subject::Run(describe_run(case, self.running));
            entries.push(self.grader.entry(subject, &mut diagnosis));
        }
        entries
    }
}

/// Runs the `--build` line in a folder of the copy.
fn build(line: &str, copy: &WorkingCopy, folder: &Path) -> Result<(), Unrunnable> {
    let limits =
        Limits { memory: BUILD_BYTES, files: BUILD_BYTES, ..Limits::with_time(BUILD_TIME) };
    match copy.build(line, folder, limits) {
        Ok(finished) if finished.has_succeeded() => Ok(()),
        Ok(finished) => Err(Unrunnable {
            kind: FindingKind::BuildFailed,
            message: format!("the build failed: {}", build_failure(&finished)),
            errors: finished.last_errors(),
        }),
        Err(error) => {
            Err(Unrunnable::new(FindingKind::BuildFailed, format!("the build failed: {error:#}")))
        }
    }
}

/// Says in a few words why a build failed, which is usually the compiler's first error.
fn build_failure(build: &Finished) -> String {
    let status = match build.termination {
        Termination::Exited(status) => status,
        Termination::MemoryLimit(_) => return "it took too much memory".into(),
        Termination::FileLimit(_) => return "it wrote too much to files".into(),
        Termination::TimeLimit(_) | Termination::OutputLimit(_) => {
            return "it had to be stopped".into();
        }
    };
    let lines: Vec<&str> =
        build.stderr.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // Warnings may come first. A linker says "undefined reference" before it says "error".
    let first_error =
        lines.iter().find(|line| line.contains("error") || line.contains("undefined"));
    match first_error.or(lines.first()) {
        Some(line) => format!("`{line:.QUOTED_ERROR_LENGTH$}`"),
        None => format!("it ended with {status}"),
    }
}
