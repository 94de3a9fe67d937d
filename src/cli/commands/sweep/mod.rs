//! `plot-tiles sweep`

mod convention;
mod pattern;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::report::{Batch, Case, Feedback, Summary, problem_name};
use plot_tiles::{Figure, Problem, Verdict};

use crate::args::{self, CanvasArgs, GradingArgs, ProblemArgs, ReadingArgs, ReportArgs};
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::run::{JobsArgs, Program, RunArgs, Sweep, cases, holes};
use crate::target::StillArgs;
use crate::{console, target};

/// After so many runs had to be stopped, waiting out hundreds more would tell nothing new.
const PATIENCE: usize = 8;

#[derive(clap::Args)]
#[command(
    next_help_heading = "Cases",
    override_usage = "plot-tiles sweep [OPTIONS] -- <PROGRAM> [ARG]...",
    after_help = "\
This is no sandbox: the program runs with your rights.

Examples:
  plot-tiles sweep --max-n 2 -- python3 examples/student.py
  plot-tiles sweep --max-n 3 -o map.png --report report.html -- python3 examples/buggy.py
  plot-tiles sweep --cases examples/gradescope/cases.csv -- python3 examples/buggy.py"
)]
pub struct Args {
    /// Boards from n = 1 up to N. Past 16×16, a fixed sample of holes
    #[arg(long, value_name = "N", default_value = "4", value_parser = args::parse_order)]
    #[arg(conflicts_with = "n")]
    max_n: u32,
    /// Only these cases: a CSV with n, row and col, and optionally points
    #[arg(long, value_name = "FILE", conflicts_with_all = ["max_n", "n"])]
    cases: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    /// The program and its arguments, run directly, without a shell
    #[arg(required = true, value_name = "PROGRAM", help_heading = "Running")]
    words: Vec<OsString>,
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
    /// Write Gradescope's results.json, with a test for each case
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    canvas: CanvasArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    pattern::refuse_several(&args.words)?;
    let outputs = Outputs::new(args.words.iter().map(Path::new).chain(args.cases.as_deref()));
    let targets = args.output.targets(&outputs)?;
    let cases = args.cases()?;
    let results = Results::new(&args.reports, args.gradescope.as_deref(), &targets, &outputs)?;
    let (required, style) = (args.grading.require, args.canvas.style());
    let map = |cases: &[_]| Figure::hole_map(cases, required, &style);
    if !targets.is_empty() {
        // A map that can't be drawn is refused before the runs, not after them.
        map(&Vec::from_iter(cases.iter().map(|case| (case.problem, Verdict::Exact))))?;
    }

    let program = Program { words: args.words.clone(), home: None, args: &args.running };
    // A case that is skipped would lose its points.
    let is_scored = args.cases.is_some() || args.gradescope.is_some();
    let sweep = Sweep {
        program: &program,
        reading: &args.reading,
        grader: results.grader(&args.grading, cases.len()),
        seeks_causes: args.grading.feedback > Feedback::Verdict,
        jobs: args.jobs.get(),
        patience: if is_scored { usize::MAX } else { PATIENCE },
        // Without a file, the student would see only that the autograder failed.
        is_start_scored: args.gradescope.is_some(),
        rerun: &|problem| Some(args.rerun(&program, problem)),
        advance: || console::advance(1),
    };
    announce(&cases, sweep.jobs.min(rayon::current_num_threads()));
    console::stage_of_steps("running", cases.len());
    console::show_progress();
    let entries = sweep.run(&cases)?;
    if !targets.is_empty() {
        let verdicts =
            cases.iter().zip(&entries).map(|(it, run)| (it.problem, run.outcome.verdict));
        target::write(&map(&Vec::from_iter(verdicts))?, &targets, &outputs)?;
    }

    let caveats = Vec::from_iter(skipped(&cases[entries.len()..]));
    let summary =
        Summary { title: style.title.clone(), subject: program.command(), required, caveats };
    let mut batch = Batch::of_runs(entries, summary, args.grading.feedback);
    if args.grading.feedback == Feedback::Cause {
        batch.summary.caveats.extend(convention::advice(&args.running, &batch));
    }
    if args.reports.json {
        batch.summary.caveats.iter().for_each(console::note);
    }
    results.finish(&batch, || batch.text(), outputs)
}

fn skipped(cases: &[Case]) -> Option<String> {
    Some(format!(
        "{PATIENCE} runs had to be stopped, so the other {} were skipped, from {} on. If the \
         program is only slow, raise `--timeout`.",
        cases.len(),
        problem_name(cases.first()?.problem)
    ))
}

/// The time goes by a small Python program's, with our check of its board.
fn announce(cases: &[Case], jobs: usize) {
    let (run, cell) = (Duration::from_millis(40), Duration::from_micros(2));
    let time: Duration = cases.iter().map(|it| run + cell * it.problem.side().pow(2) as u32).sum();
    let job = format!("the sweep has {} runs", cases.len());
    console::announce_if_large(
        &job,
        time / jobs as u32,
        0,
        "ask for fewer cases or a smaller --max-n",
    );
}

impl Args {
    fn cases(&self) -> Result<Vec<Case>> {
        match (&self.cases, self.problem.get()?) {
            (Some(path), _) => cases::read(path),
            (_, Some(problem)) => Ok(vec![Case { problem, rubric: None }]),
            _ => holes::sweep_cases(self.max_n),
        }
    }

    fn rerun(&self, program: &Program, problem: Problem) -> String {
        program.rerun(problem, self.reading.flags().chain(self.grading.flags()))
    }
}
