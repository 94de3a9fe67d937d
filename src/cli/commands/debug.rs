//! `plot-tiles debug`: runs a Python program on every hole, and watches the smallest run that fails.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::report::{
    Case, Entry, Grader, Subject, most_telling, printable, problem_name, with_common_causes,
};
use plot_tiles::{Animation, Diagnosis, Feedback, Figure, Format, Style, Verdict};

use crate::args::{self, ProblemArgs, ReadingArgs};
use crate::output::Outputs;
use crate::results::Status;
use crate::run::mismatch::{self, Mismatch};
use crate::run::{
    ForkServers, JobsArgs, Program, PythonArgs, RunArgs, Sweep, describe_run, holes, watch,
};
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
    program.forks = Some(&forks);
    let grader = Grader {
        required: Verdict::Valid,
        feedback: Feedback::Cause,
        names: flags::for_setting,
        terminal: Some(console::terminal()),
        labelled_side: None,
    };

    let entries = args.sweep(&program, grader)?;
    let has_failed = most_telling(&entries).is_some();
    let debugger = Debugger { args, grader, watches_success: !targets.is_empty() };
    let Report { entry, watched } = debugger.report(&program, &entries)?;
    match watched {
        Some(Ok(diagnosis)) => {
            for (path, format) in targets {
                draw(&diagnosis, path, format, &outputs)?;
            }
        }
        // Only the figures need a recording. The report can go by the output alone.
        Some(Err(error)) if targets.is_empty() => {
            console::note(&format!("the program could not be watched: {error}"));
        }
        Some(Err(error)) => return Err(error.context("the program could not be watched")),
        None => ensure!(
            targets.is_empty(),
            "the program does not take its problem as it is sent, so its run can't be drawn. To see \
             why, leave out -o"
        ),
    }

    if args.json {
        console::print(|out| Ok(entry.write_debug_json(out)?))?;
    } else if has_failed {
        console::print_styled(&entry.text(Verdict::Exact))?;
    } else {
        console::print_styled(&args.success_text(entries.len()))?;
    }
    outputs.commit()?;
    Ok(if has_failed { Status::Failed } else { Status::Passed })
}

/// The run that is shown.
struct Report {
    entry: Entry,
    /// Its diagnosis with a recording, or why there is none. It is `None` if it was not watched.
    watched: Option<Result<Diagnosis>>,
}

/// Chooses the run to show, and watches it.
struct Debugger<'a> {
    args: &'a Args,
    grader: Grader,
    /// Whether even an exact run is watched, as a replay needs.
    watches_success: bool,
}

impl Debugger<'_> {
    /// Returns the report on a program whose sweep gave these `entries`.
    fn report(&self, program: &Program, entries: &[Entry]) -> Result<Report> {
        let entry = most_telling(entries).or(entries.last()).context("there are no cases")?;
        // A program that gets every hole of one size right has understood its input.
        let order = |entry: &Entry| entry.problem().map(|problem| problem.n());
        if !entry.passes && order(entry) == order(&entries[0]) {
            let source = fs::read(&self.args.file)?;
            let source = String::from_utf8_lossy(&source);
            let mismatch = Mismatch::find(program, &self.args.reading, &source, &entry.diagnosis)?;
            if let Some(mismatch) = mismatch {
                return self.report_mismatch(program, entry, mismatch);
            }
        }
        if entry.diagnosis.verdict == Verdict::Exact && !self.watches_success {
            return Ok(Report { entry: entry.clone(), watched: None });
        }
        Ok(self.watch(program, &with_common_causes(entry, entries)))
    }

    /// Returns the report on a program that does not take its problem as it is sent. That would hide
    /// any bug in its tiling, so it is also run in the way that suits it.
    fn report_mismatch(
        &self,
        program: &Program,
        as_sent: &Entry,
        mismatch: Mismatch,
    ) -> Result<Report> {
        let running = mismatch.suit(program.args);
        let may_read_past_input = !matches!(mismatch, Mismatch::FailsToRead);
        let suited = Program { args: &running, may_read_past_input, ..program.clone() };

        let mut message = mismatch.describe(&self.args.file.to_string_lossy());
        let mut report = match mismatch {
            Mismatch::FailsToRead => self.watch(program, as_sent),
            Mismatch::IgnoresInput | Mismatch::ChoosesHole(_) => {
                let report = self.report_own_problem(&suited)?;
                let diagnosis = &report.entry.diagnosis;
                if diagnosis.is_never_called() {
                    // That is why it reads nothing, and there is no more to say.
                    return Ok(report);
                }
                // On a broken board, what looks like the hole may be what is left of a tile.
                let is_certain = diagnosis.was_watched() || diagnosis.verdict < Verdict::Invalid;
                if is_certain && let Some(own) = diagnosis.expected {
                    message += &format!(". It is judged by its own problem: {}", problem_name(own));
                }
                report
            }
            Mismatch::OtherForm(_) | Mismatch::ReadsOn => {
                let entries = self.args.sweep(&suited, self.grader)?;
                if let Some(failure) = entries.iter().find(|entry| !entry.passes) {
                    message += ". Apart from that, it has this mistake";
                    self.watch(&suited, failure)
                } else {
                    message += ". Apart from that, its tilings are right";
                    if running.args.is_some() && program.args.args.is_none() {
                        // Without its arguments it was not solving our problem, so no line is wrong.
                        Report { entry: as_sent.clone(), watched: None }
                    } else {
                        message += ". This is what happens with the assignment's input";
                        self.watch(program, as_sent)
                    }
                }
            }
        };
        report.entry.diagnosis.set_mismatch(mismatch.kind(), message);
        Ok(report)
    }

    fn report_own_problem(&self, program: &Program) -> Result<Report> {
        console::stage("watching");
        let mut diagnosis = mismatch::diagnose_by_own_problem(program, &self.args.reading)?;
        let problem = diagnosis.expected.unwrap_or(mismatch::sent_problem());
        let run = describe_run(&Case { problem, rubric: None }, program.args);
        let mut entry = self.grader.entry(Subject::Run(run), &mut diagnosis);
        self.grader.add_watched(&mut entry, &mut diagnosis);
        let watched = if diagnosis.was_watched() { Some(Ok(diagnosis)) } else { None };
        Ok(Report { entry, watched })
    }

    fn watch(&self, program: &Program, entry: &Entry) -> Report {
        console::stage("watching");
        let mut entry = entry.clone();
        let mut watched = watch::diagnose(program, &self.args.reading, &entry);
        if let Ok(diagnosis) = &mut watched {
            self.grader.add_watched(&mut entry, diagnosis);
        }
        Report { entry, watched: Some(watched) }
    }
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
        // For a single run, a fork would save nothing.
        let forks = if cases.len() > 1 { program.forks } else { None };
        let program = &Program { forks, ..program.clone() };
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
            let swept = sweep.run(cases_of_one_size)?;
            if let Some(caveat) = &swept.caveat {
                console::note(caveat);
            }
            entries.extend(swept.entries);
            if entries.iter().any(|entry| !entry.passes) {
                break;
            }
        }

        let reported = most_telling(&entries).and_then(Entry::problem);
        if let Some(index) = cases.iter().position(|case| Some(case.problem) == reported)
            && program.was_forked(cases[index].problem)
        {
            let plain = sweep.run_case(&cases[index])?.entry;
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
