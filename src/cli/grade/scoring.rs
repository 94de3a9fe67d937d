//! Scoring one submission: copying it, building it, and running on the cases each file that could
//! be its program.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Batch, Case, Entry, Grader, Preamble, Student, Subject, most_telling};
use plot_tiles::{Diagnosis, Feedback, FindingKind};

use super::candidates::GradedProgram;
use super::candidates::{self, NamePattern};
use super::review::{self, Reason};
use super::roster::Submission;
use crate::args::ReadingArgs;
use crate::run::child::{Finished, GIBIBYTE, Limits, Termination};
use crate::run::{
    Confinement, Obstacle, Program, RunArgs, Sweep, User, WorkingCopy, describe_run, watch,
};

const BUILD_TIME: Duration = Duration::from_secs(120);
/// The memory that a build may use, and the bytes that it may write. Compilers need more of both
/// than the programs that they make.
const BUILD_BYTES: u64 = 4 * GIBIBYTE;
/// The most characters of a compiler's error that a message quotes.
const QUOTED_ERROR_LENGTH: usize = 200;
/// The most files of a submission that are tried. More are likely a library that was handed in too.
const MAX_CANDIDATES: usize = 24;

/// How the class's programs are started.
pub enum Language<'a> {
    /// This interpreter runs each of a student's Python files, or those that fit the pattern.
    Python { interpreter: OsString, pattern: Option<&'a NamePattern> },
    /// One command, such as `java Main`, runs any student's program.
    Other { command: &'a [OsString] },
}

/// Who reads the results. A run is explained and drawn only if somebody will see that.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    /// Only the grader, who gets one failure of each student.
    Grader,
    /// The grader, and each student, who gets the visible cases.
    GraderAndStudents,
    /// The student, who sooner or later gets every case, as on Gradescope.
    Student,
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
    pub readers: Readers,
}

/// What is kept of a submission's results.
pub struct Scored {
    /// One for each person who handed it in.
    pub students: Vec<Student>,
    /// All the runs, if they are for students to read.
    pub runs: Option<Batch>,
    /// Whether a failure came out differently when it was repeated.
    pub is_flaky: bool,
}

/// The results of a submission's best program, or of its having none.
#[derive(Default)]
struct Graded {
    /// The program's name. It is empty if there is none.
    name: String,
    /// One for each case.
    entries: Vec<Entry>,
    has_other_programs: bool,
    is_flaky: bool,
    reason: Option<Reason>,
}

impl Scorer<'_> {
    /// Scores a submission on every case, whatever was handed in. It fails only for a reason that
    /// is not the student's, such as a full disk or a command that is not installed.
    pub fn score(&self, submission: &Submission) -> Result<Scored> {
        let graded = self.grade(submission)?;
        let preamble = Preamble { subject: graded.name.clone(), ..self.preamble.clone() };
        let mut runs = Batch::from_runs(graded.entries, preamble, self.grader.feedback);
        if graded.has_other_programs {
            runs.notices
                .push(format!("Of your files, `{}` was taken for the program.", graded.name));
        }
        runs.notices.extend(graded.reason.as_ref().and_then(Reason::notice));

        let mut students = Vec::new();
        for person in &submission.people {
            let mut student = Student::new(person.clone(), &runs);
            student.is_late = submission.is_late;
            student.has_other_programs = graded.has_other_programs;
            student.review = graded.reason.as_ref().map(Reason::review);
            students.push(student);
        }
        let runs = if self.readers == Readers::Grader { None } else { Some(runs) };
        Ok(Scored { students, runs, is_flaky: graded.is_flaky })
    }

    fn grade(&self, submission: &Submission) -> Result<Graded> {
        if submission.files.is_empty() {
            let message = "nothing was handed in";
            let diagnosis = Diagnosis::without_board(FindingKind::NothingHandedIn, message, vec![]);
            return Ok(self.fail_every_case(diagnosis, None));
        }
        let copy = self.copy(submission)?;
        if let Some(line) = self.build {
            let limits =
                Limits { memory: BUILD_BYTES, files: BUILD_BYTES, ..Limits::with_time(BUILD_TIME) };
            let build = copy.build(line, submission.code_folder(), limits)?;
            if !build.has_succeeded() {
                return Ok(self.fail_build(submission, &build));
            }
        }

        let mut attempts = self.attempts(submission, &copy);
        if attempts.is_empty() {
            return Ok(self.fail_without_program(submission));
        }
        let file_count = attempts.len();
        attempts.truncate(MAX_CANDIDATES);
        let mut best = self.take_best(&mut attempts)?;
        let is_flaky = self.readers != Readers::Student && !self.confirm_failure(&mut best)?;

        // Nothing that went unrun could have bettered full marks.
        let mut reason = None;
        if !best.entries().all(|entry| entry.passes) {
            reason = review::find_obstacle(&best, &attempts)
                .or_else(|| self.find_unrun_file(submission, best.has_printed_board()));
            if reason.is_none() && file_count > MAX_CANDIDATES {
                reason = Some(Reason::too_many_files(MAX_CANDIDATES, file_count));
            }
        }
        let reason = reason
            .or_else(|| review::find_hard_coding(&best))
            .or_else(|| review::find_rival(&best, &attempts));
        Ok(Graded {
            name: best.name,
            entries: best.outcomes.into_values().map(|outcome| outcome.entry).collect(),
            has_other_programs: attempts.iter().any(|other| !other.is_module()),
            is_flaky,
            reason,
        })
    }

    fn copy(&self, submission: &Submission) -> Result<WorkingCopy<'_>> {
        let copy = WorkingCopy::empty(self.user, self.confinement.as_ref())?;
        for file in &submission.files {
            match &file.link_target {
                #[cfg(unix)]
                Some(target) => copy.add_link(target, &file.name)?,
                _ => copy.add(&file.source, &file.name)?,
            }
        }
        Ok(copy)
    }

    /// Returns an attempt, with no runs yet, for each thing that could be the program.
    fn attempts<'a>(
        &'a self,
        submission: &'a Submission,
        copy: &'a WorkingCopy,
    ) -> Vec<GradedProgram<'a>> {
        match &self.language {
            Language::Other { command } => {
                let home = Some((copy, submission.code_folder()));
                let program = Program { home, ..Program::new(command.to_vec(), self.running) };
                vec![GradedProgram::new(program.command(), program)]
            }
            Language::Python { interpreter, pattern } => {
                let files = candidates::find(&submission.files, *pattern);
                files.into_iter().map(|file| self.python_attempt(interpreter, copy, file)).collect()
            }
        }
    }

    /// Returns the attempt that runs one of a submission's Python files in that file's own folder.
    fn python_attempt<'a>(
        &'a self,
        interpreter: &OsStr,
        copy: &'a WorkingCopy,
        file: &'a Path,
    ) -> GradedProgram<'a> {
        // With `./` before it, a file named `-c.py` is not taken for a flag.
        let script = Path::new(".").join(file.file_name().unwrap_or_default());
        let folder = file.parent().unwrap_or(file);
        let words = vec![interpreter.into(), script.into()];
        let program = Program { home: Some((copy, folder)), ..Program::new(words, self.running) };
        GradedProgram::new(file.display().to_string(), program)
    }

    /// Runs the attempts on the cases, and takes out the one with the best score.
    fn take_best<'a>(&self, attempts: &mut Vec<GradedProgram<'a>>) -> Result<GradedProgram<'a>> {
        let contenders = self.find_contenders(attempts)?;
        // All that a student reads of the visible cases is known before any file sees a hidden
        // one. So no file can keep a hidden input, and print it where the student would see it.
        for are_visible in [true, false] {
            for &index in &contenders {
                let attempt = &mut attempts[index];
                self.run_cases(attempt, are_visible)?;
                if are_visible && self.readers != Readers::Grader {
                    let program = attempt.program.clone();
                    if let Some(entry) = most_telling(attempt.entries_mut()) {
                        self.watch(&program, entry);
                    }
                }
            }
        }

        // Of equals, `max_by` takes the last, so the likeliest name goes there.
        let best = contenders.into_iter().rev().max_by(|&first, &second| {
            let first = &attempts[first];
            let second = &attempts[second];
            first.score().total_cmp(&second.score()).then(first.likeness().cmp(&second.likeness()))
        });
        Ok(attempts.remove(best.expect("there is a contender")))
    }

    /// Returns the indices of the attempts that are worth running on every case, which is at least
    /// one. Modules are not. Nor is a file that prints no board, beside one that prints right ones.
    fn find_contenders(&self, attempts: &mut [GradedProgram]) -> Result<Vec<usize>> {
        if attempts.len() > 1 {
            for attempt in attempts.iter_mut() {
                attempt.trials = candidates::try_out(&self.sweep(&attempt.program, false))?;
            }
        }
        let has_right_one = attempts.iter().any(GradedProgram::passes_trials);
        let mut contenders = Vec::new();
        for (index, attempt) in attempts.iter().enumerate() {
            if attempt.has_printed_board() || !(has_right_one || attempt.is_module()) {
                contenders.push(index);
            }
        }
        if contenders.is_empty() {
            contenders.push(0);
        }
        Ok(contenders)
    }

    /// Runs either the visible cases or the others.
    fn run_cases(&self, attempt: &mut GradedProgram, are_visible: bool) -> Result<()> {
        let sweep = self.sweep(&attempt.program, self.is_read_by_student(are_visible));
        for (index, case) in self.cases.iter().enumerate() {
            if case.is_visible() == are_visible {
                attempt.outcomes.insert(index, sweep.run_case(case)?);
            }
        }
        Ok(())
    }

    fn is_read_by_student(&self, is_visible: bool) -> bool {
        match self.readers {
            Readers::Grader => false,
            Readers::GraderAndStudents => is_visible,
            Readers::Student => true,
        }
    }

    /// Returns a sweep that runs one case at a time. It draws each failure only if it `is_shown`.
    fn sweep<'a>(&'a self, program: &'a Program, is_shown: bool) -> Sweep<'a> {
        // A missing `./tiling` is about one submission. A missing `java`, which is looked up on the
        // path, is not, so that ends the grading.
        let is_given_by_path = program.words[0].to_string_lossy().contains(path::is_separator);
        // Watching one run of a Python program tells more than searching every failing board for
        // its cause would, and sooner.
        let needs_causes = is_shown || matches!(self.language, Language::Other { .. });
        let labelled_side = if is_shown { self.grader.labelled_side } else { None };
        Sweep {
            program,
            reading: self.reading,
            grader: Grader { labelled_side, ..self.grader },
            seeks_causes: needs_causes && self.grader.feedback > Feedback::Verdict,
            jobs: 1,
            patience: usize::MAX,
            is_start_scored: is_given_by_path || self.readers == Readers::Student,
            rerun: &|_| None,
            advance: || {},
        }
    }

    /// Repeats the run that the grader's report will show, and explains it unless that has been done
    /// for the student. Returns false, and keeps the first result, if the verdict is not the same.
    fn confirm_failure(&self, attempt: &mut GradedProgram) -> Result<bool> {
        let program = attempt.program.clone();
        let Some(shown) = most_telling(attempt.entries_mut()) else {
            return Ok(true);
        };
        let is_explained = self.is_read_by_student(shown.is_visible());
        let case = &shown.run().expect("the entries of a sweep are runs").case;
        let repeated = self.sweep(&program, !is_explained).run_case(case)?.entry;
        if repeated.diagnosis.verdict != shown.diagnosis.verdict {
            return Ok(false);
        }
        if !is_explained {
            *shown = repeated;
            self.watch(&program, shown);
        }
        Ok(true)
    }

    /// Makes a failing run again under the watcher, and adds the line that goes wrong to its entry.
    fn watch(&self, program: &Program, entry: &mut Entry) {
        // Where watching shows nothing, what the output tells is reported instead.
        if !entry.passes
            && self.grader.feedback > Feedback::Verdict
            && watch::can_watch(program)
            && let Ok(mut diagnosis) = watch::diagnose(program, self.reading, entry)
            && diagnosis.watched_finding().is_some()
        {
            self.grader.add_watched(entry, &mut diagnosis);
        }
    }

    /// Returns a reason if the program may be in a file that was not run. The score then stands only
    /// if what was run `has_printed_board`.
    fn find_unrun_file(&self, submission: &Submission, has_printed_board: bool) -> Option<Reason> {
        let mut reason = match &self.language {
            // The grader has said which file it is.
            Language::Python { pattern: Some(_), .. } => return None,
            Language::Other { command } if !has_printed_board => {
                let words: Vec<String> = match self.build {
                    Some(line) => line.split_whitespace().map(Into::into).collect(),
                    None => command.iter().map(|word| word.to_string_lossy().into()).collect(),
                };
                review::find_unopened_file(submission)
                    .or_else(|| review::find_missing_source(submission, &words))?
            }
            _ => review::find_unopened_file(submission)?,
        };
        reason.has_score = has_printed_board;
        Some(reason)
    }

    fn fail_build(&self, submission: &Submission, build: &Finished) -> Graded {
        let message = format!("the build failed: {}", build_failure(build));
        let diagnosis =
            Diagnosis::without_board(FindingKind::BuildFailed, message, build.last_errors());
        let reason = match Obstacle::find(build) {
            Some(obstacle) => Some(Reason::from_obstacle("the build", &obstacle)),
            None => self.find_unrun_file(submission, false),
        };
        self.fail_every_case(diagnosis, reason)
    }

    fn fail_without_program(&self, submission: &Submission) -> Graded {
        let wanted = match &self.language {
            Language::Python { pattern: Some(pattern), .. } => format!("`{}`", pattern.text),
            _ => "Python program".into(),
        };
        let reason = review::find_unopened_file(submission)
            .unwrap_or_else(|| Reason::no_program(submission, &wanted));
        let message = format!("there is no {wanted}");
        let diagnosis = Diagnosis::without_board(FindingKind::NoProgram, message, Vec::new());
        self.fail_every_case(diagnosis, Some(reason))
    }

    fn fail_every_case(&self, mut diagnosis: Diagnosis, reason: Option<Reason>) -> Graded {
        let mut entries = Vec::new();
        for case in self.cases {
            let subject = Subject::Run(describe_run(case, self.running));
            entries.push(self.grader.entry(subject, &mut diagnosis));
        }
        Graded { entries, reason, ..Graded::default() }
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
