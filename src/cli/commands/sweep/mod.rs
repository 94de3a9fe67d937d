//! `plot-tiles sweep`

mod holes;
mod template;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use plot_tiles::{Figure, Input, Problem, Style, Verdict};
use rayon::prelude::*;

use crate::args::{self, CanvasArgs, ReadingArgs, ResultArgs};
use crate::child::{self, Ending};
use crate::output::Outputs;
use crate::results::{Cover, Outcome, Results, Status, Subject, png, text};
use crate::target::StillArgs;
use crate::{console, target};
use template::Template;

#[derive(clap::Args)]
#[command(
    next_help_heading = "Running",
    override_usage = "plot-tiles sweep [OPTIONS] -- <PROGRAM> [ARG]...",
    after_help = "\
This is no sandbox: the program runs with your rights.

Examples:
  plot-tiles sweep --max-n 2 -- python3 examples/student.py
  plot-tiles sweep --max-n 3 -o map.png --report report.html -- python3 examples/buggy.py"
)]
pub struct Args {
    /// The program and its arguments, run directly, without a shell
    #[arg(required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
    /// Boards from n = 1 up to N. Past 16×16, a fixed sample of holes
    #[arg(long, value_name = "N", default_value = "4", value_parser = args::order)]
    max_n: u32,
    /// How long one run may take
    #[arg(long, value_name = "SECS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// How many runs at a time [default: one for each core]
    #[arg(long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
    /// The program's input. It may also have {side}, and {row1} and {col1} counted from 1
    #[arg(long, value_name = "TEMPLATE", default_value = "{n}\n{row} {col}\n")]
    #[arg(value_parser = Template::parse)]
    input: Template,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    canvas: CanvasArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above 0, such as 2.5")
}

pub fn run(args: &Args) -> Result<Status> {
    let outputs = Outputs::new(args.program.iter().map(Path::new));
    let targets = args.output.targets(&outputs)?;
    let results = Results::new(&args.results, &targets, &outputs)?;
    let sizes: Vec<Vec<Problem>> =
        (1..=args.max_n).map(holes::problems).collect::<Result<_, _>>()?;
    if let Some(sample) = sizes.iter().find(|size| size.len() < size[0].side().pow(2)) {
        console::note(&format!(
            "past 16×16, each size gets a seeded sample of {} holes, with corners, edges and \
             centre",
            sample.len()
        ));
    }

    let map = |cases: &[_]| Figure::hole_map(cases, args.results.require, &args.canvas.style());
    if !targets.is_empty() {
        // A map that can't be drawn is refused before the runs, not after them.
        map(&Vec::from_iter(sizes.iter().map(|size| (size[0], Verdict::Exact))))?;
    }

    let jobs = args.jobs.map_or(0, |jobs| jobs.get().min(holes::SAMPLE));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
    console::stage_of_steps("running", sizes.iter().map(Vec::len).sum());
    console::show_progress();
    let mut outcomes: Vec<Outcome> = Vec::new();
    for (done, problems) in sizes.iter().enumerate() {
        // Waiting out hundreds more would tell nothing new.
        if done == 2 && outcomes.iter().all(|outcome| outcome.verdict == Verdict::Timeout) {
            console::note(
                "every run on 2×2 and 4×4 had to be stopped, so larger boards were not tried",
            );
            break;
        }
        let runs =
            problems.par_iter().with_max_len(1).map(|&problem| args.judge(problem, &results));
        outcomes.extend(pool.install(|| runs.collect::<Result<Vec<_>>>())?);
    }

    let verdicts = outcomes.iter().map(|outcome| outcome.verdict);
    let cases: Vec<_> = sizes.into_iter().flatten().zip(verdicts).collect();
    if !targets.is_empty() {
        target::write(&map(&cases)?, &targets, &outputs)?;
    }
    let plain_map = || png(Figure::hole_map(&cases, args.results.require, &Style::default()));
    let (title, subject) = (args.canvas.style().title, args.command());
    let cover = Cover { title, subject, png: results.has_page().then(plain_map).flatten() };
    results.finish(&cover, &outcomes, outputs, || text::sweep(&outcomes, args.results.require))
}

impl Args {
    fn judge(&self, problem: Problem, results: &Results) -> Result<Outcome> {
        // Room for the board many times over, and for a trace.
        let output_limit = ((16 << 20) + 16 * problem.side().pow(2)).min(256 << 20);
        let input = self.input.fill(problem);
        let run = child::run(&self.program, &input, self.timeout, output_limit)?;
        console::advance(1);

        let subject = Subject::Run { problem, command: self.reproduction(problem, &input) };
        let (verdict, cause) = match run.ending {
            Ending::Exit(status) if status.success() => {
                let output = plot_tiles::read(&run.stdout[..], &self.reading.options())
                    .and_then(Input::into_output);
                let report = output.map(|output| output.check(Some(problem), self.reading.dialect));
                return Ok(results.outcome(subject, &report.map_err(Into::into)));
            }
            Ending::Exit(status) => (Verdict::Crashed, format!("the program ended with {status}")),
            Ending::Timeout => (
                Verdict::Timeout,
                format!(
                    "the program was stopped after {:?}: an endless loop, or too short a --timeout?",
                    self.timeout
                ),
            ),
            Ending::Flood => (
                Verdict::Timeout,
                format!(
                    "the program was stopped after {} MiB of output: an endless loop?",
                    output_limit >> 20
                ),
            ),
        };
        Ok(Outcome { stderr: run.last_errors, ..Outcome::without_board(subject, verdict, cause) })
    }

    fn command(&self) -> String {
        quote(self.program.iter().map(|word| word.to_string_lossy().into_owned()))
    }

    /// A shell command that makes this run again, and checks it.
    fn reproduction(&self, problem: Problem, input: &str) -> String {
        let format = input
            .replace('\\', r"\\")
            .replace('%', "%%")
            .replace('\n', r"\n")
            .replace('\t', r"\t")
            .replace('\r', r"\r");
        let program = self.command();
        let required = (self.results.require != Verdict::Valid)
            .then(|| ["--require".into(), self.results.require.to_string()]);
        let flags = quote(self.reading.flags().chain(required.into_iter().flatten()));
        let check =
            format!("plot-tiles check -n {} --hole {} {flags}", problem.n(), problem.hole());
        format!("printf '{}' | {program} | {}", format.replace('\'', r"'\''"), check.trim_end())
    }
}

fn quote(words: impl Iterator<Item = String>) -> String {
    let quoted = words.map(|word| shlex::try_quote(&word).map_or(word.clone(), Into::into));
    quoted.collect::<Vec<String>>().join(" ")
}
