//! `plot-tiles grade`: scoring a folder of students' programs.
//!
//! [`roster`] finds who handed in which files, with [`download`] for the names that course sites
//! give them. [`main_file`] picks the program among a student's files, and [`scoring`] builds and
//! runs it. This module does that for the whole class.

mod download;
mod main_file;
mod roster;
mod scoring;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Gradebook, Grader, Preamble, Student, printable};
use rayon::prelude::*;

use crate::args::{GradingArgs, ReadingArgs, ReportArgs};
use crate::console;
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::run::{
    Confinement, JobsArgs, PythonArgs, RunArgs, User, all_working_copies, cases, holes,
};
use roster::Submission;
use scoring::{Language, Scored, Scorer};

/// About how long one run of a small Python program takes.
const TYPICAL_RUN_TIME: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
#[command(
    next_help_heading = "Class",
    mut_arg("require", |require| require.default_value("exact")),
    after_help = "\
Exits with 1 if anyone fails a case. Each run is in a temporary copy of the submission. On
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
    /// Take DIR for one student's files, and write Gradescope's results.json
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    gradescope: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let cases = match &args.cases {
        Some(path) => cases::read(path)?,
        None => holes::standard_cases()?,
    };
    let submissions = if args.gradescope.is_some() {
        vec![roster::read_one_submission(&args.class)?]
    } else {
        roster::read_class(&args.class, args.cases.as_deref())?
    };

    // No report may overwrite a student's file or the cases.
    let files = submissions.iter().flat_map(|submission| &submission.files);
    let inputs = files.map(|file| file.source.as_path()).chain(args.cases.as_deref());
    let outputs = Outputs::new(inputs);
    let results = Results::new(&args.reports, args.gradescope.as_deref(), &[], &outputs)?;

    let mut preamble = Preamble {
        title: args.title.clone(),
        subject: args.subject(cases.len()),
        required: args.grading.require,
        caveats: Vec::new(),
    };
    let language = args.language()?;
    let confinement = args.confinement(&submissions, &language)?;
    let scorer = Scorer {
        cases: &cases,
        language,
        confinement,
        build: args.build.as_deref(),
        user: args.user,
        running: &args.running,
        reading: &args.reading,
        grader: Grader { terminal: None, ..results.grader(&args.grading, submissions.len()) },
        preamble: &preamble,
        is_for_student: args.gradescope.is_some(),
    };
    let jobs = args.jobs.get();
    announce_if_long(submissions.len() * cases.len(), jobs);
    let mut scored = score_class(&scorer, &submissions, jobs)?;

    preamble.caveats = caveats(&scored);
    preamble.caveats.extend(late_students(&submissions));
    let gradescope_runs = scored[0].runs.take();
    let mut students: Vec<Student> =
        scored.into_iter().flat_map(|submission| submission.students).collect();
    students.sort_by_cached_key(|student| student.person().name.to_lowercase());
    let gradebook = Gradebook { preamble, cases, students };
    let status = results.finish_class(&gradebook, gradescope_runs.as_ref(), outputs)?;
    for caveat in &gradebook.preamble.caveats {
        console::note(caveat);
    }
    Ok(status)
}

impl Args {
    fn language(&self) -> Result<Language<'_>> {
        if self.command.is_empty() {
            Ok(Language::Python { interpreter: self.python.find(self.user)? })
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
        if let Language::Python { interpreter } = language {
            // An interpreter at `env/bin/python` has its libraries in `env`.
            tools.extend(Path::new(interpreter).ancestors().nth(2).map(PathBuf::from));
        }

        let mut private = all_working_copies();
        // Our own binary would solve the cases for a student.
        private.extend(std::env::current_exe());
        private.extend(self.cases.clone());
        // The reports of an earlier run show hidden cases.
        let reports = self.reports.report.iter().chain(&self.gradescope);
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
fn score_class(scorer: &Scorer, submissions: &[Submission], jobs: usize) -> Result<Vec<Scored>> {
    console::stage_of_steps("grading", submissions.len());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    // `par_bridge` hands out one submission at a time. Dividing the class beforehand would leave
    // threads idle, since a student whose program hangs takes a hundred times as long as another.
    let queue = submissions.iter().enumerate().par_bridge().map(|(index, submission)| {
        let scored = scorer.score(submission)?;
        console::advance(1);
        Ok((index, scored))
    });
    let by_index: BTreeMap<usize, Scored> = pool.install(|| queue.collect::<Result<_>>())?;
    let mut class: Vec<Scored> = by_index.into_values().collect();

    // A result that changed may be the fault of another student's program that ran at the same
    // time, as when both use `/tmp/out.txt`. Such a student is scored again, alone.
    if jobs > 1 {
        for (scored, submission) in class.iter_mut().zip(submissions) {
            if scored.is_flaky {
                *scored = scorer.score(submission)?;
            }
        }
    }
    Ok(class)
}

/// Returns a sentence that names the students who were late, if any were.
fn late_students(submissions: &[Submission]) -> Option<String> {
    let names: Vec<String> = submissions
        .iter()
        .filter(|submission| submission.is_late)
        .flat_map(|submission| &submission.people)
        .map(|person| printable(&person.name))
        .collect();
    if names.is_empty() {
        return None;
    }
    Some(format!("Handed in late, with no points taken off: {}.", names.join(", ")))
}

/// Returns what a reader of the scores must know before trusting them.
fn caveats(class: &[Scored]) -> Vec<String> {
    let mut caveats = Vec::new();
    for scored in class {
        for student in &scored.students {
            let name = printable(&student.person().name);
            if scored.is_flaky {
                caveats.push(format!(
                    "The program of {name} does not do the same each time, so its score may change."
                ));
            }
            if scored.was_denied {
                caveats.push(format!(
                    "The program of {name} was denied a file or the network. Read it, and if it is \
                     harmless, grade it with `--unconfined`."
                ));
            }
        }
    }
    if !class.iter().flat_map(|scored| &scored.students).any(Student::has_run) {
        let advice = "No program ran. Other languages than Python need a command after `--`, and \
                      perhaps `--build`. Both start in the student's own folder.";
        caveats.push(advice.into());
    }
    caveats
}
