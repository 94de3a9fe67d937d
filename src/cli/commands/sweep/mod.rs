//! `plot-tiles sweep`

mod cases;
mod explain;
mod holes;
mod program;
mod template;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use plot_tiles::{Evidence, Figure, Input, Outcome, Verdict};
use rayon::prelude::*;

use crate::args::{self, CanvasArgs, ProblemArgs, ReadingArgs, ResultArgs};
use crate::output::Outputs;
use crate::results::{Results, Rubric, Run, Status, Subject, Summary, problem_name, text};
use crate::target::StillArgs;
use crate::{console, target};
use cases::Case;
use explain::Judged;
use program::Program;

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
    #[arg(long, value_name = "N", default_value = "4", value_parser = args::order)]
    #[arg(conflicts_with = "n")]
    max_n: u32,
    /// Only these cases: a CSV with n, row and col, and optionally points, visibility and name
    #[arg(long, value_name = "FILE", conflicts_with_all = ["max_n", "n"])]
    cases: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    program: Program,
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
    let mut results = Results::new(&args.results, &targets, &outputs)?;
    if let Some(path) = &args.gradescope {
        results.add_gradescope(path, &outputs)?;
    }
    let cases = args.cases()?;
    results.expect(cases.len());

    let map = |cases: &[_]| Figure::hole_map(cases, args.results.require, &args.canvas.style());
    if !targets.is_empty() {
        // A map that can't be drawn is refused before the runs, not after them.
        map(&Vec::from_iter(cases.iter().map(|case| (case.problem, Verdict::Exact))))?;
    }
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
    results.finish(&entries, &summary, outputs, || text::sweep(&entries, &summary))
}

impl Args {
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

    /// The runs of the cases in their order, up to where patience ends.
    fn judge_all(&self, cases: &[Case], results: &Results) -> Result<Vec<Judged>> {
        let jobs = self.jobs.map_or(0, |jobs| jobs.get().min(holes::SAMPLE));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        console::stage_of_steps("running", cases.len());
        console::show_progress();
        // A case that is skipped would lose its points.
        let is_scored = self.cases.is_some() || self.gradescope.is_some();
        let patience = if is_scored { usize::MAX } else { PATIENCE };
        let was_stopped = |run: &Judged| usize::from(run.entry.outcome.verdict == Verdict::Timeout);

        let (mut runs, stopped) = (Vec::new(), AtomicUsize::new(0));
        let judge = |(index, case): (usize, &Case)| {
            let run = self.judge(case, results)?;
            stopped.fetch_add(was_stopped(&run), Relaxed);
            console::advance(1);
            Ok((index, run))
        };
        // The visible cases end first, so that a program can't keep a hidden input to print there.
        for visible in [true, false] {
            let is_due =
                |case: &Case| case.rubric.as_ref().is_none_or(Rubric::is_visible) == visible;
            let queue = cases.iter().enumerate().filter(|(_, case)| is_due(case));
            let queue = queue.take_while(|_| stopped.load(Relaxed) < patience);
            runs.extend(
                pool.install(|| queue.par_bridge().map(judge).collect::<Result<Vec<_>>>())?,
            );
        }
        runs.sort_by_key(|(index, _)| *index);
        // Runs that were under way are dropped, so that the result doesn't depend on timing.
        let mut stopped = 0;
        let is_kept = |run: &Judged| {
            let is_kept = stopped < patience;
            stopped += was_stopped(run);
            is_kept
        };
        Ok(runs.into_iter().map(|(_, run)| run).take_while(is_kept).collect())
    }

    fn judge(&self, case: &Case, results: &Results) -> Result<Judged> {
        let (problem, program) = (case.problem, &self.program);
        let required = (self.results.require != Verdict::Valid)
            .then(|| ["--require".into(), self.results.require.to_string()]);
        let flags = self.reading.flags().chain(required.into_iter().flatten());
        let subject = Subject::Run(Run {
            problem,
            rubric: case.rubric.clone(),
            arguments: program.arguments(problem),
            input: program.input.fill(problem),
            command: program.rerun(problem, flags),
        });
        let ran = program.run(problem);
        let has_run = ran.is_ok();
        let ran = match ran {
            // Without a file, the student would see only that the autograder failed.
            Err(error) if self.gradescope.is_some() => {
                Err(Outcome::without_board(Verdict::Crashed, format!("{error:#}")))
            }
            ran => ran?,
        };
        let (entry, report) = match ran {
            Ok(stdout) => {
                let mut options = self.reading.options();
                options.asked = Some(problem);
                let output = plot_tiles::read(&stdout[..], &options).and_then(Input::into_output);
                let report = output.map(|output| output.check(Some(problem), self.reading.dialect));
                let report = report.map_err(Into::into);
                (results.entry(subject, &report, true), report.ok())
            }
            Err(outcome) => (results.plain_entry(subject, outcome), None),
        };
        Ok(Judged {
            evidence: Evidence::new(problem, report.as_ref(), entry.passes),
            entry,
            has_run,
        })
    }
}
