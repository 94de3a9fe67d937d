//! `plot-tiles debug`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::report::{Case, Entry, Feedback, Grader, Watched, WatchedRun, printable};
use plot_tiles::{Animation, Figure, FindingKind, Format, Style, Verdict};

use crate::args::{self, ProblemArgs, ReadingArgs};
use crate::output::Outputs;
use crate::results::Status;
use crate::run::watch;
use crate::run::{JobsArgs, Program, PythonArgs, RunArgs, Sweep, holes};
use crate::target::{self, FORMATS, Target};
use crate::{console, flags};

/// The columns that text may take where there is no terminal to ask.
const PIPE_WIDTH: usize = 100;

#[derive(clap::Args)]
#[command(
    next_help_heading = "Cases",
    after_help = "\
This is no sandbox: the program runs with your rights.

Examples:
  plot-tiles debug examples/buggy.py
  plot-tiles debug examples/buggy.py -n 3 --hole 5,2 -o replay.html"
)]
pub struct Args {
    /// The Python program, as it would be handed in
    #[arg(help_heading = "Arguments")]
    file: PathBuf,
    /// Boards from n = 1 up to N, or to the first that goes wrong
    #[arg(long, value_name = "N", default_value = "4", value_parser = args::parse_order)]
    #[arg(conflicts_with = "n")]
    max_n: u32,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    running: RunArgs,
    #[command(flatten)]
    python: PythonArgs,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    /// A replay as .html, .gif or .apng, or a picture as .png, .svg or .pdf. May be repeated
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Vec<PathBuf>,
    /// Print one JSON object: the fields of `check`, and first_wrong
    #[arg(long, help_heading = "Output")]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    vet(&args.file)?;
    let outputs = Outputs::new([args.file.as_path()]);
    let targets = args.output.iter().map(|path| Ok((path, format_of(path, &outputs)?)));
    let targets: Vec<_> = targets.collect::<Result<_>>()?;
    // Python would take `-a.py` for its flags.
    let is_like_flag = args.file.to_string_lossy().starts_with('-');
    let file = if is_like_flag { Path::new(".").join(&args.file) } else { args.file.clone() };
    let words = vec![args.python.find(None)?, file.into()];
    let program = Program { words, home: None, args: &args.running };

    let entries = args.sweep(&program)?;
    // A wrong tiling matters more than the prompt that keeps a smaller one from being exact.
    let worse_than = |verdict| entries.iter().find(|entry| entry.outcome.verdict > verdict);
    let failure = worse_than(Verdict::Valid).or_else(|| worse_than(Verdict::Exact));
    let entry = failure.or(entries.last()).context("there are no cases")?;
    let problem = entry.problem().context("a run has a problem")?;

    console::stage("watching");
    let is_wanted = failure.is_some() || !targets.is_empty();
    let run =
        is_wanted.then(|| watch::run(&program, &args.reading, problem, entry.outcome.verdict));
    let run = match run.transpose() {
        Err(error) if targets.is_empty() => {
            console::note(&format!("the program could not be watched: {error}"));
            None
        }
        run => run.context("the program could not be watched")?,
    };
    if let Some(run) = &run {
        targets.iter().try_for_each(|&(path, format)| draw(run, path, format, &outputs))?;
    }
    let told = run.as_ref().and_then(WatchedRun::told);
    if args.json {
        console::print(|out| Ok(Watched::write_json(told.as_ref(), entry, out)?))?;
    } else {
        console::print_styled(&args.text(told.as_ref(), entry, entries.len()))?;
    }
    outputs.commit()?;
    Ok(if failure.is_some() { Status::Failed } else { Status::Passed })
}

/// Refuses what is not a Python program, before it is run hundreds of times.
fn vet(file: &Path) -> Result<()> {
    let shown = file.display();
    let kind = file.metadata().with_context(|| format!("can't read {shown}"))?;
    ensure!(!kind.is_dir(), "{shown} is a folder. Name the .py file that starts the program");
    match target::extension(file).as_deref() {
        Some("py" | "pyw") => Ok(()),
        Some("txt" | "out") => bail!(
            "{shown} is not a Python program. For a program's output, use `plot-tiles check {shown}`"
        ),
        _ => bail!(
            "{shown} is not a Python program: `debug` takes a .py file. For another language, use \
             `plot-tiles sweep -- COMMAND`, and print `row col label` at each write to be shown \
             the first wrong one"
        ),
    }
}

fn format_of(path: &Path, outputs: &Outputs) -> Result<Format> {
    let extension = target::extension(path);
    let known = FORMATS.iter().find(|(name, _)| Some(*name) == extension.as_deref());
    let (_, format) = known.with_context(|| {
        format!("{}: use .html, .gif or .apng for a replay, or .png, .svg or .pdf", path.display())
    })?;
    outputs.claim(path)?;
    Ok(*format)
}

fn draw(run: &WatchedRun, path: &Path, format: Format, outputs: &Outputs) -> Result<()> {
    let (recording, finding, style) = (&run.recording, run.finding.as_ref(), Style::default());
    let figure = match format {
        Format::Html => return outputs.write(path, |file| run.write_page(&style, file)),
        Format::Gif | Format::Apng => {
            Figure::of_recording(recording, finding, &style, &Animation::default())?
        }
        _ => Figure::of_finding(recording, finding, &style)?,
    };
    target::write(&figure, &[Target::File(path.into(), format)], outputs)
}

impl Args {
    /// The runs, a size at a time, up to the first size with a wrong tiling or none.
    fn sweep(&self, program: &Program) -> Result<Vec<Entry>> {
        let cases = match self.problem.get()? {
            Some(problem) => vec![Case { problem, rubric: None }],
            None => holes::sweep_cases(self.max_n)?,
        };
        let sweep = Sweep {
            program,
            reading: &self.reading,
            grader: Grader {
                required: Verdict::Valid,
                feedback: Feedback::Cause,
                names: flags::for_setting,
                terminal: Some(console::terminal()),
                labelled_side: None,
            },
            seeks_causes: true,
            jobs: self.jobs.get(),
            patience: 1,
            is_start_scored: false,
            rerun: &|_| None,
            advance: || console::advance(1),
        };
        console::stage_of_steps("running", cases.len());
        let mut entries: Vec<Entry> = Vec::new();
        for size in cases.chunk_by(|a, b| a.problem.n() == b.problem.n()) {
            if entries.iter().all(|entry| entry.passes) {
                entries.extend(sweep.run(size)?);
            }
        }
        Ok(entries)
    }

    fn text(&self, told: Option<&Watched>, entry: &Entry, runs: usize) -> String {
        let width = terminal_size::terminal_size().map_or(PIPE_WIDTH, |(width, _)| width.0.into());
        let (file, checked) = (printable(&self.file.to_string_lossy()), entry.text(Verdict::Exact));
        match told {
            Some(told) if told.kind() == FindingKind::Unfollowed => {
                format!("{}\nFrom its output alone:\n\n{checked}", told.text(width))
            }
            // The whole output tells the pattern, such as the order of the calls.
            Some(told) if told.kind() == FindingKind::Numbering && entry.passes => {
                format!("{}\n{}\n", told.text(width), printable(entry.outcome.headline()))
            }
            Some(told) => told.text(width),
            None if entry.outcome.verdict != Verdict::Exact => checked,
            None if runs == 1 => format!("The run of {file} is exact.\n"),
            None => format!("All {runs} runs of {file} are exact, up to n = {}.\n", self.max_n),
        }
    }
}
