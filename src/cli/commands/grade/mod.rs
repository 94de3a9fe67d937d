//! `plot-tiles grade`

mod copy;
mod main_file;
mod roster;
mod submission;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Batch, Gradebook, Grader, Student, Summary};
use rayon::prelude::*;

use crate::args::{GradingArgs, ReadingArgs, ReportArgs};
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::runner::{JobsArgs, PythonArgs, RunArgs, User, cases, holes};
use crate::{console, notice};
use roster::Submission;
use submission::{Language, Marker};

#[derive(clap::Args)]
#[command(
    next_help_heading = "Class",
    mut_arg("require", |require| require.default_value("exact")),
    after_help = "\
Exits with 1 if anyone fails a case. Each program runs in a temporary copy of its submission, but
that is no sandbox: it runs with your rights.

Examples:
  plot-tiles grade examples/programs --report grades.csv --report grades.html
  plot-tiles grade examples/programs --cases examples/gradescope/cases.csv --feedback place"
)]
pub struct Args {
    /// A subfolder or a file for each student, as in a Gradescope export or a Canvas download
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
    let cases = args.cases.as_deref().map_or_else(holes::standard_cases, cases::read)?;
    let submissions = match args.gradescope {
        Some(_) => vec![roster::single(&args.class)?],
        None => roster::find(&args.class, args.cases.as_deref())?,
    };
    let sources = submissions.iter().flat_map(|it| &it.files).map(|file| file.source.as_path());
    let outputs = Outputs::new(sources.chain(args.cases.as_deref()));
    let results = Results::new(&args.reports, args.gradescope.as_deref(), &[], &outputs)?;
    let summary = Summary {
        title: args.title.clone(),
        subject: args.subject(cases.len()),
        required: args.grading.require,
        caveats: Vec::new(),
    };
    let marker = Marker {
        cases: &cases,
        language: match &args.command[..] {
            [] => Language::Python(args.python.find(args.user)?),
            command => Language::Other(command),
        },
        build: args.build.as_deref(),
        user: args.user,
        running: &args.running,
        reading: &args.reading,
        grader: Grader { terminal: None, ..results.grader(&args.grading, submissions.len()) },
        summary: &summary,
        is_for_student: args.gradescope.is_some(),
    };

    let jobs = args.jobs.get();
    announce(submissions.len() * cases.len(), jobs);
    console::stage_of_steps("grading", submissions.len());
    let grade = |submission: &Submission| -> Result<(Vec<Student>, Option<Batch>)> {
        let runs = marker.mark(submission)?;
        console::advance(1);
        let students = submission.people.iter().map(|person| Student::new(person.clone(), &runs));
        Ok((students.collect(), marker.is_for_student.then_some(runs)))
    };
    // One at a time from a queue, since a student whose program hangs takes a hundred times as long.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let queue = submissions.iter().enumerate().par_bridge();
    let mut graded: Vec<_> =
        pool.install(|| queue.map(|(place, it)| Ok((place, grade(it)?))).collect::<Result<_>>())?;
    graded.sort_by_key(|(place, _)| *place);
    let only = graded[0].1.1.take();
    let mut students = Vec::from_iter(graded.into_iter().flat_map(|(_, (students, _))| students));
    students.sort_by_cached_key(|student| student.person().name.to_lowercase());
    results.finish_class(&Gradebook { summary, cases, students }, only.as_ref(), outputs)
}

impl Args {
    fn subject(&self, cases: usize) -> String {
        let source = self.cases.as_deref().map(Path::display);
        let source = source.map(|path| format!(" of {path}")).unwrap_or_default();
        format!("{}, on the {cases} cases{source}", self.class.display())
    }
}

/// The time goes by a small Python program's.
fn announce(runs: usize, jobs: usize) {
    let time = Duration::from_millis(25) * (runs / jobs.min(rayon::current_num_threads())) as u32;
    notice::if_large(&format!("the class has {runs} runs"), time, 0, "give fewer --cases");
}
