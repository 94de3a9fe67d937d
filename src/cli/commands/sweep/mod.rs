//! `plot-tiles sweep`

mod cases;
mod explain;
mod holes;
mod judge;
mod program;
mod template;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::{Figure, Verdict};

use crate::args::{self, CanvasArgs, ProblemArgs, ReadingArgs, ResultArgs};
use crate::output::Outputs;
use crate::results::{Results, Status, Summary, problem_name, terminal};
use crate::target::StillArgs;
use crate::{console, notice, parallel, target};
use cases::Case;
use judge::PATIENCE;
use program::ProgramArgs;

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
    #[arg(long, value_name = "N", default_value = "4", value_parser = args::order)]
    #[arg(conflicts_with = "n")]
    max_n: u32,
    /// Only these cases: a CSV with n, row and col, and optionally points, visibility and name
    #[arg(long, value_name = "FILE", conflicts_with_all = ["max_n", "n"])]
    cases: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    program: ProgramArgs,
    /// How many runs at a time [default: one for each core]
    #[arg(long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    results: ResultArgs,
    /// Write Gradescope's results.json, with a test for each case
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    canvas: CanvasArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let inputs = args.program.words.iter().map(Path::new).chain(args.cases.as_deref());
    let outputs = Outputs::new(inputs);
    let targets = args.output.targets(&outputs)?;
    let cases = args.cases()?;
    let mut results = Results::new(&args.results, cases.len(), &targets, &outputs)?;
    if let Some(path) = &args.gradescope {
        results.add_gradescope(path, &outputs)?;
    }

    let map = |cases: &[_]| Figure::hole_map(cases, args.results.require, &args.canvas.style());
    if !targets.is_empty() {
        // A map that can't be drawn is refused before the runs, not after them.
        map(&Vec::from_iter(cases.iter().map(|case| (case.problem, Verdict::Exact))))?;
    }
    announce(&cases, args.jobs().min(parallel::threads()));
    let mut runs = args.judge_all(&cases, &results)?;
    let [visible_lead, lead] = explain::share_causes(&mut runs);
    let entries = Vec::from_iter(runs.iter().map(|run| &run.entry));
    if !targets.is_empty() {
        let verdicts =
            cases.iter().zip(&entries).map(|(it, run)| (it.problem, run.outcome.verdict));
        target::write(&map(&Vec::from_iter(verdicts))?, &targets, &outputs)?;
    }

    let skipped = cases.get(runs.len()).map(|next| {
        format!(
            "{PATIENCE} runs had to be stopped, so the other {} were skipped, from {} on. If the \
             program is only slow, raise `--timeout`.",
            cases.len() - runs.len(),
            problem_name(next.problem)
        )
    });
    let advice = lead.as_ref().filter(|_| runs.iter().any(|run| run.has_run));
    let advice = advice.and_then(|lead| explain::convention(&args.program, &entries, lead));
    let summary = Summary {
        title: args.canvas.style().title,
        subject: args.program.command(),
        required: args.results.require,
        caveats: skipped.into_iter().chain(advice).collect(),
        lead,
        visible_lead,
    };
    if args.results.json {
        summary.caveats.iter().for_each(|caveat| console::note(caveat));
    }
    results.finish(&entries, &summary, outputs, || terminal::sweep(&entries, &summary))
}

/// The time goes by a small Python program's, with our check of its board.
fn announce(cases: &[Case], jobs: usize) {
    let (run, cell) = (Duration::from_millis(40), Duration::from_micros(2));
    let time: Duration = cases.iter().map(|it| run + cell * it.problem.side().pow(2) as u32).sum();
    let job = format!("the sweep has {} runs", cases.len());
    notice::if_large(&job, time / jobs as u32, 0, "ask for fewer cases or a smaller --max-n");
}

impl Args {
    fn jobs(&self) -> usize {
        self.jobs.map_or_else(parallel::threads, |jobs| jobs.get().min(holes::SAMPLE))
    }

    fn cases(&self) -> Result<Vec<Case>> {
        if let Some(path) = &self.cases {
            return cases::read(path);
        } else if let Some(problem) = self.problem.get()? {
            return Ok(vec![Case { problem, rubric: None }]);
        } else if 1 << (2 * self.max_n) > holes::SAMPLE {
            console::note(&format!(
                "past 16×16, each size gets a seeded sample of {} holes, with corners, edges and \
                 centre",
                holes::SAMPLE
            ));
        }
        let sizes: Vec<_> = (1..=self.max_n).map(holes::problems).collect::<Result<_, _>>()?;
        Ok(sizes.into_iter().flatten().map(|problem| Case { problem, rubric: None }).collect())
    }
}
