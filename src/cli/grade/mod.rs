//! `plot-tiles grade`

mod main_file;
mod roster;
mod submission;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Gradebook, Grader, Student, Summary, printable};
use rayon::prelude::*;

use crate::args::{GradingArgs, ReadingArgs, ReportArgs};
use crate::console;
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::run::{JobsArgs, PythonArgs, RunArgs, User, cases, holes};
use submission::{Graded, Language, Marker};

#[derive(clap::Args)]
#[command(
    next_help_heading = "Class",
    mut_arg("require", |require| require.default_value("exact")),
    after_help = "\
Exits with 1 if anyone fails a case. Each run is in a temporary copy of the submission, but
that is no sandbox: a program runs with your rights.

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
    let mut summary = Summary {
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
    // One at a time from a queue, since a student whose program hangs takes a hundred times as long.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    let queue = submissions.iter().enumerate().par_bridge().map(|(place, submission)| {
        Ok((place, marker.mark(submission).inspect(|_| console::advance(1))?))
    });
    let mut graded: BTreeMap<usize, Graded> = pool.install(|| queue.collect::<Result<_>>())?;
    // Another student's program may have got in its way, as over `/tmp/out.txt`.
    for (&place, graded) in graded.iter_mut().filter(|(_, it)| it.is_unsteady && jobs > 1) {
        *graded = marker.mark(&submissions[place])?;
    }
    let mut graded = Vec::from_iter(graded.into_values());
    summary.caveats = caveats(&graded);
    let only = graded[0].runs.take();
    let mut students = Vec::from_iter(graded.into_iter().flat_map(|it| it.students));
    students.sort_by_cached_key(|student| student.person().name.to_lowercase());
    let book = Gradebook { summary, cases, students };
    let status = results.finish_class(&book, only.as_ref(), outputs)?;
    book.summary.caveats.iter().for_each(console::note);
    Ok(status)
}

fn caveats(graded: &[Graded]) -> Vec<String> {
    let unsteady = graded.iter().filter(|it| it.is_unsteady).flat_map(|it| &it.students);
    let mut caveats = Vec::from_iter(unsteady.map(|student| {
        let name = printable(&student.person().name);
        format!("The program of {name} does not do the same each time, so its score may change.")
    }));
    if !graded.iter().flat_map(|it| &it.students).any(Student::has_run) {
        let advice = "No program ran. Other languages than Python need a command after `--`, and \
                      perhaps `--build`. Both start in the student's own folder.";
        caveats.push(advice.into());
    }
    caveats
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
    console::announce_if_large(
        &format!("the class has {runs} runs"),
        time,
        0,
        "give fewer --cases",
    );
}
