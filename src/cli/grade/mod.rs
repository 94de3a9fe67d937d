//! `plot-tiles grade`: scoring a folder of students' programs.
//!
//! [`roster`] finds who handed in which files, with [`download`] for the names that course sites
//! give them. [`scoring`] builds a submission and makes an [`attempt`] of each of its
//! [`candidates`]. [`review`] decides whether the best score is certain. [`reports`] writes the
//! results, with [`regrade`] for `--only`. This module does all that for the whole class.

mod candidates;
mod download;
mod regrade;
mod reports;
mod review;
mod roster;
mod scoring;

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use plot_tiles::Diagnosis;
use plot_tiles::report::{Gradebook, Grader, Preamble, Student};
use rayon::prelude::*;

use crate::args::{GradingArgs, ReadingArgs, ReportArgs};
use crate::console;
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::run::{
    Confinement, JobsArgs, PythonArgs, RunArgs, User, all_working_copies, cases, holes,
};
use candidates::NamePattern;
use reports::ClassReports;
use review::Reason;
use roster::Submission;
use scoring::{Language, Readers, Scored, Scorer};

/// About how long one run of a small Python program takes.
const TYPICAL_RUN_TIME: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
#[command(
    next_help_heading = "Class",
    mut_arg("require", |require| require.default_value("exact")),
    after_help = "\
Exits with 1 if anyone fails a case or needs a review. Each run is in a temporary copy. On
Linux it can write nowhere else, and can't read the class or the cases, or use the network.

Examples:
  plot-tiles grade examples/programs --report grades.csv --report grades.html
  plot-tiles grade examples/programs --cases examples/gradescope/cases.csv --feedback place"
)]
pub struct Args {
    /// A subfolder or a file for each student, or a download from Canvas, Blackboard, Moodle or
    /// Gradescope
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// What to run in each student's folder [default: their Python program]
    #[arg(last = true, value_name = "COMMAND", conflicts_with = "python")]
    command: Vec<OsString>,
    /// A CSV with n, row and col, and optionally points [default: 16 cases]
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// The Python file to grade, or a pattern such as '*final*.py' [default: the one that scores best]
    #[arg(long, value_name = "NAME", value_parser = NamePattern::parse, conflicts_with = "command")]
    program: Option<NamePattern>,
    /// Grade only this student, by name or id, and update their row of the CSV. May be repeated
    #[arg(long, value_name = "STUDENT", conflicts_with = "gradescope")]
    only: Vec<String>,
    /// A shell's line to run first in each student's folder, such as 'g++ *.cpp'
    #[arg(long, value_name = "COMMAND", help_heading = "Running")]
    build: Option<String>,
    /// Build and run as this user, who should have no rights. Needs root
    #[arg(long, value_name = "NAME", value_parser = User::parse, help_heading = "Running")]
    user: Option<User>,
    /// Let builds and programs use all your rights: your files, the cases and the network
    #[arg(long, help_heading = "Running")]
    unconfined: bool,
    #[command(flatten)]
    python: PythonArgs,
    #[command(flatten)]
    running: RunArgs,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    grading: GradingArgs,
    #[command(flatten)]
    reports: ReportArgs,
    /// A heading for the HTML report
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Results")]
    title: Option<String>,
    /// Write a page for each student, which shows nothing of the hidden cases
    #[arg(long, value_name = "DIR", help_heading = "Results")]
    feedback_dir: Option<PathBuf>,
    /// Take DIR for one student's files, and write Gradescope's results.json
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    gradescope: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let cases = match &args.cases {
        Some(path) => cases::read(path)?,
        None => holes::standard_cases()?,
    };
    let class = if args.gradescope.is_some() {
        vec![roster::read_one_submission(&args.class)?]
    } else {
        roster::read_class(&args.class, args.cases.as_deref())?
    };
    let selected = args.select(&class)?;

    // No report may overwrite a student's file or the cases.
    let files = class.iter().flat_map(|submission| &submission.files);
    let inputs = files.map(|file| file.source.as_path()).chain(args.cases.as_deref());
    let outputs = Outputs::new(inputs);
    let results = Results::new(&args.reports, args.gradescope.as_deref(), &[], &outputs)?;
    let mut grader = Grader { terminal: None, ..results.grader(&args.grading, selected.len()) };
    if args.feedback_dir.is_some() {
        grader.labelled_side = Some(Diagnosis::LABELLED_SIDE);
    }
    let reports = args.class_reports(results, &class, &outputs)?;

    let mut preamble = Preamble {
        title: args.title.clone(),
        subject: args.subject(cases.len()),
        required: args.grading.require,
        caveats: Vec::new(),
    };
    let language = args.language()?;
    let confinement = args.confinement(&class, &language)?;
    let scorer = Scorer {
        cases: &cases,
        language,
        confinement,
        build: args.build.as_deref(),
        user: args.user,
        running: &args.running,
        reading: &args.reading,
        grader,
        preamble: &preamble,
        readers: args.readers(),
    };
    let jobs = args.jobs.get();
    announce_if_long(selected.len() * cases.len(), jobs);
    let mut scored = score_class(&scorer, &selected, jobs)?;
    if args.gradescope.is_some()
        && let Language::Python { interpreter, .. } = &scorer.language
        && let Some(runs) = &mut scored[0].runs
    {
        runs.notices.push(format!("Programs are run with {}.", python_version(interpreter)?));
    }

    let mut students: Vec<Student> =
        scored.iter().flat_map(|submission| submission.students.clone()).collect();
    students.sort_by_cached_key(|student| student.person.name.to_lowercase());
    if args.only.is_empty() && !students.iter().any(Student::has_run) {
        let advice = "No program ran. Other languages than Python need a command after `--`, and \
                      perhaps `--build`. Both start in the student's own folder.";
        preamble.caveats.push(advice.into());
    }
    let gradebook = Gradebook { preamble, cases, students };
    let status = reports.finish(&gradebook, &scored, outputs)?;
    for caveat in &gradebook.preamble.caveats {
        console::note(caveat);
    }
    Ok(status)
}

/// Returns a version such as "Python 3.10.12".
fn python_version(interpreter: &OsStr) -> Result<String> {
    let output = Command::new(interpreter).arg("--version").output()?;
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

impl Args {
    /// Returns the submissions that are to be graded.
    fn select<'a>(&self, class: &'a [Submission]) -> Result<Vec<&'a Submission>> {
        for student in &self.only {
            ensure!(
                class.iter().any(|submission| submission.is_from(student)),
                "{} has no student {student}. Give --only a name or an id as the report has it",
                self.class.display()
            );
        }
        let is_selected = |submission: &&Submission| {
            self.only.is_empty() || self.only.iter().any(|student| submission.is_from(student))
        };
        Ok(class.iter().filter(is_selected).collect())
    }

    fn readers(&self) -> Readers {
        if self.gradescope.is_some() {
            Readers::Student
        } else if self.feedback_dir.is_some() {
            Readers::GraderAndStudents
        } else {
            Readers::Grader
        }
    }

    fn class_reports<'a>(
        &self,
        results: Results<'a>,
        class: &[Submission],
        outputs: &Outputs,
    ) -> Result<ClassReports<'a>> {
        let mut reports = ClassReports::new(results);
        reports.keep_earlier_work(!self.only.is_empty())?;
        if let Some(folder) = &self.feedback_dir {
            ensure!(
                !path::absolute(folder)?.starts_with(path::absolute(&self.class)?),
                "{} is inside the class, where it would be taken for a student. Choose another folder",
                folder.display()
            );
            reports.add_pages(folder, class, outputs)?;
        }
        Ok(reports)
    }

    fn language(&self) -> Result<Language<'_>> {
        if self.command.is_empty() {
            Ok(Language::Python {
                interpreter: self.python.find(self.user)?,
                pattern: self.program.as_ref(),
            })
        } else {
            Ok(Language::Other { command: &self.command })
        }
    }

    /// Returns the confinement of builds and runs, unless it is unwanted or impossible here.
    fn confinement(
        &self,
        submissions: &[Submission],
        language: &Language,
    ) -> Result<Option<Confinement>> {
        if self.unconfined {
            return Ok(None);
        }
        let class = self.class.canonicalize()?;
        let mut tools = roster::virtual_environments(&class);
        let mut binary_folders: Vec<PathBuf> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        if let Language::Python { interpreter, .. } = language {
            binary_folders.extend(Path::new(interpreter).parent().map(PathBuf::from));
            // An interpreter at `env/bin/python` has its libraries in `env`.
            tools.extend(Path::new(interpreter).ancestors().nth(2).map(PathBuf::from));
        }

        let mut private = all_working_copies();
        // Our binary, or another copy that is installed, would solve the cases for a student.
        private.extend(env::current_exe());
        let binaries = binary_folders.iter().map(|folder| folder.join("plot-tiles"));
        private.extend(binaries.filter(|binary| binary.is_file()));
        private.extend(self.cases.clone());
        // The reports of an earlier run show hidden cases.
        let reports = self.reports.report.iter().chain(&self.gradescope).chain(&self.feedback_dir);
        private.extend(reports.filter(|report| report.exists()).cloned());
        // A student's folder may be a link to somewhere outside the class.
        for file in submissions.iter().flat_map(|submission| &submission.files) {
            if file.source.canonicalize().is_ok_and(|source| !source.starts_with(&class)) {
                private.push(file.source.clone());
            }
        }
        private.push(class);
        Ok(Confinement::new(&private, &tools))
    }

    /// Returns what the reports say was graded, such as "hw3, on the 11 cases of cases.csv".
    fn subject(&self, case_count: usize) -> String {
        let class = self.class.display();
        match &self.cases {
            Some(path) => format!("{class}, on the {case_count} cases of {}", path.display()),
            None => format!("{class}, on the {case_count} cases"),
        }
    }
}

/// Says beforehand how long grading will take, if that is long.
fn announce_if_long(runs: usize, jobs: usize) {
    let runs_per_core = runs / jobs.min(rayon::current_num_threads());
    let time = TYPICAL_RUN_TIME * runs_per_core as u32;
    let job = format!("the class has {runs} runs");
    console::announce_if_large(&job, time, 0, "give fewer --cases");
}

/// Scores the submissions, `jobs` at a time, and returns the results in the same order.
fn score_class(scorer: &Scorer, submissions: &[&Submission], jobs: usize) -> Result<Vec<Scored>> {
    console::stage_of_steps("grading", submissions.len());
    let score = |submission: &Submission| {
        let name = submission.people[0].distinct_name();
        scorer
            .score(submission)
            .with_context(|| format!("no grades were written, as {name} could not be graded"))
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    // `par_bridge` hands out one submission at a time. Dividing the class beforehand would leave
    // threads idle, since a student whose program hangs takes a hundred times as long as another.
    let queue = submissions.iter().enumerate().par_bridge().map(|(index, &submission)| {
        let scored = score(submission)?;
        console::advance(1);
        Ok((index, scored))
    });
    let by_index: BTreeMap<usize, Scored> = pool.install(|| queue.collect::<Result<_>>())?;
    let mut class: Vec<Scored> = by_index.into_values().collect();

    // A result that changed may be the fault of another student's program that ran at the same
    // time, as when both use `/tmp/out.txt`. Such a student is scored again, alone.
    for (scored, submission) in class.iter_mut().zip(submissions) {
        if scored.is_flaky {
            *scored = score(submission)?;
            for student in &mut scored.students {
                student.review.get_or_insert(Reason::changing_results().review());
            }
        }
    }
    Ok(class)
}
