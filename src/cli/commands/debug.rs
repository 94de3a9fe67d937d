//! `plot-tiles debug`: runs a Python program on every hole, and watches the smallest run that fails.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::report::{Case, Entry, Grader, most_telling, printable};
use plot_tiles::{Animation, Diagnosis, Feedback, Figure, Format, Style, Verdict};

use crate::args::{self, ProblemArgs, ReadingArgs};
use crate::output::Outputs;
use crate::results::Status;
use crate::run::{ForkServers, JobsArgs, Program, PythonArgs, RunArgs, Sweep, holes, watch};
use crate::target::{self, FORMATS, Target};
use crate::{console, flags};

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
    require_python_file(&args.file)?;
    let outputs = Outputs::new([args.file.as_path()]);
    let mut targets = Vec::new();
    for path in &args.output {
        targets.push((path, format_for(path)?));
        outputs.claim(path)?;
    }
    let python = args.python.find(None)?;
    let forks = ForkServers::new(python.clone(), args.script());
    let mut program = Program::new(vec![python, args.script()], &args.running);
    // For a single run, a fork would save nothing.
    if args.problem.get()?.is_none() {
        program.forks = Some(&forks);
    }
    let grader = Grader {
        required: Verdict::Valid,
        feedback: Feedback::Cause,
        names: flags::for_setting,
        terminal: Some(console::terminal()),
        labelled_side: None,
    };

    let entries = args.sweep(&program, grader)?;
    let failure = most_telling(&entries);
    let mut entry = failure.or(entries.last()).context("there are no cases")?.clone();
    if failure.is_some() || !targets.is_empty() {
        console::stage("watching");
        match watch::diagnose(&program, &args.reading, &entry) {
            Ok(mut diagnosis) => {
                grader.add_watched(&mut entry, &mut diagnosis);
                for (path, format) in targets {
                    draw(&diagnosis, path, format, &outputs)?;
                }
            }
            // Only the figures need a recording. The report can go by the output alone.
            Err(error) if targets.is_empty() => {
                console::note(&format!("the program could not be watched: {error}"));
            }
            Err(error) => return Err(error.context("the program could not be watched")),
        }
    }

    if args.json {
        console::print(|out| Ok(entry.write_debug_json(out)?))?;
    } else if failure.is_some() {
        console::print_styled(&entry.text(Verdict::Exact))?;
    } else {
        console::print_styled(&args.success_text(entries.len()))?;
    }
    outputs.commit()?;
    Ok(if failure.is_some() { Status::Failed } else { Status::Passed })
}

/// Refuses what is not a Python program, before it is run hundreds of times.
fn require_python_file(file: &Path) -> Result<()> {
    let name = file.display();
    let metadata = file.metadata().with_context(|| format!("can't read {name}"))?;
    ensure!(!metadata.is_dir(), "{name} is a folder. Name the .py file that starts the program");
    match target::extension(file).as_deref() {
        Some("py" | "pyw") => Ok(()),
        Some("txt" | "out") => bail!(
            "{name} is not a Python program. For a program's output, use `plot-tiles check {name}`"
        ),
        _ => bail!(
            "{name} is not a Python program: `debug` takes a .py file. For another language, use \
             `plot-tiles sweep -- COMMAND`, and print `row col label` at each write to be shown \
             the first wrong one"
        ),
    }
}

fn format_for(path: &Path) -> Result<Format> {
    let extension = target::extension(path);
    let known = FORMATS.iter().find(|(name, _)| Some(*name) == extension.as_deref());
    let Some(&(_, format)) = known else {
        bail!("{}: use .html, .gif or .apng for a replay, or .png, .svg or .pdf", path.display());
    };
    Ok(format)
}

fn draw(diagnosis: &Diagnosis, path: &Path, format: Format, outputs: &Outputs) -> Result<()> {
    let style = Style::default();
    let figure = match format {
        Format::Html => return outputs.write(path, |file| diagnosis.write_replay(&style, file)),
        Format::Gif | Format::Apng => {
            Figure::recorded_steps(diagnosis, &style, &Animation::default())?
        }
        _ => Figure::recorded_moment(diagnosis, &style)?,
    };
    target::write(&figure, &[Target::File(path.into(), format)], outputs)
}

impl Args {
    /// Returns the file's name as Python is given it.
    fn script(&self) -> OsString {
        if self.file.to_string_lossy().starts_with('-') {
            // Python would take `-a.py` for its flags.
            Path::new(".").join(&self.file).into()
        } else {
            self.file.clone().into()
        }
    }

    /// Runs the program on one size after another, and stops after the first size that it fails.
    ///
    /// The run that will be reported is always a plain one. If it does not bear out its fork, no
    /// fork is trusted, and all runs are made again.
    fn sweep(&self, program: &Program, grader: Grader) -> Result<Vec<Entry>> {
        let cases = match self.problem.get()? {
            Some(problem) => vec![Case { problem, rubric: None }],
            None => holes::sweep_cases(self.max_n)?,
        };
        let sweep = Sweep {
            program,
            reading: &self.reading,
            grader,
            seeks_causes: true,
            jobs: self.jobs.get(),
            patience: 1,
            is_start_scored: false,
            rerun: &|_| None,
            advance: || console::advance(1),
        };
        console::stage_of_steps("running", cases.len());
        let mut entries: Vec<Entry> = Vec::new();
        for cases_of_one_size in cases.chunk_by(|a, b| a.problem.n() == b.problem.n()) {
            entries.extend(sweep.run(cases_of_one_size)?);
            if entries.iter().any(|entry| !entry.passes) {
                break;
            }
        }

        let reported = most_telling(&entries).and_then(Entry::problem);
        if let Some(index) = cases.iter().position(|case| Some(case.problem) == reported)
            && program.was_forked(cases[index].problem)
        {
            let plain = sweep.run(&cases[index..=index])?.remove(0);
            if plain.diagnosis.verdict != entries[index].diagnosis.verdict {
                return self.sweep(&Program { forks: None, ..program.clone() }, grader);
            }
            entries[index] = plain;
        }
        Ok(entries)
    }

    fn success_text(&self, runs: usize) -> String {
        let file = printable(&self.file.to_string_lossy());
        if runs == 1 {
            format!("The run of {file} is exact.\n")
        } else {
            format!("All {runs} runs of {file} are exact, up to n = {}.\n", self.max_n)
        }
    }
}
