//! `plot-tiles check`: says what is wrong with one output, or with each of a class's.

mod files;
mod problems;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::report::{Batch, Entry, Grader, Preamble, Subject};
use plot_tiles::{Checker, Diagnosis, Feedback, Figure, Input, Problem, ReadOptions, Verdict};
use rayon::prelude::*;

use crate::args::{FigureArgs, GradingArgs, ProblemArgs, ReadingArgs, ReportArgs};
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::target::{StillArgs, Target};
use crate::{console, flags, input, target};
use files::OutputFile;
use problems::Asked;

#[derive(clap::Args)]
#[command(
    next_help_heading = "Input",
    after_help = "\
Exits with 0 if every output passes, 1 if not, and 2 if the only one is unreadable.

Examples:
  plot-tiles check examples/broken.txt -o faults.png
  plot-tiles check examples/class/ --report report.html --report grades.csv
  python3 examples/student.py < examples/sample2.in | plot-tiles check --problem examples/sample2.in"
)]
pub struct Args {
    /// Programs' outputs, or folders of them [default: standard input]
    #[arg(value_name = "FILE|DIR")]
    inputs: Vec<PathBuf>,
    /// What the program was asked, as the assignment's input
    #[arg(long = "problem", value_name = "FILE", conflicts_with_all = ["n", "hole"])]
    problem_file: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    grading: GradingArgs,
    #[command(flatten)]
    reports: ReportArgs,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let inputs =
        if args.inputs.is_empty() { vec![input::piped()?.into()] } else { args.inputs.clone() };
    let is_single = inputs.len() == 1 && !inputs[0].is_dir();
    let mut files = files::find(&inputs, args.problem_file.as_deref())?;

    let paths: Vec<PathBuf> = files.iter().map(|file| file.path.clone()).collect();
    let sources = paths.iter().chain(&args.problem_file).map(PathBuf::as_path);
    let outputs = Outputs::new(sources.chain(args.figure.inputs()));
    let targets = args.output.targets(&outputs)?;
    ensure!(
        is_single || targets.is_empty(),
        "-o draws one output: for several, use --report report.html"
    );
    ensure!(
        args.grading.feedback > Feedback::Verdict || targets.is_empty(),
        "{} shows where it goes wrong, which `{}` withholds: leave one of them out",
        flags::spell("-o"),
        flags::spell("--feedback verdict")
    );
    let results = Results::new(&args.reports, None, &targets, &outputs)?;
    let grader = results.grader(&args.grading, files.len());

    problems::leave_out_inputs(&mut files);
    let given = args.given_problem()?;
    let (asked, caveats) = match given {
        Some(problem) => (vec![Some(Asked::known(problem)); files.len()], Vec::new()),
        None => problems::find(&files, &args.reading.options(None)),
    };
    let entries = if is_single {
        console::stage(&format!("checking {}", input::name(&inputs[0])));
        let problem = asked[0].map(|asked| asked.problem);
        vec![args.check_single(&inputs[0], problem, &grader, &targets, &outputs)?]
    } else {
        // A table has no room for boards.
        args.check_class(&files, &asked, &Grader { terminal: None, ..grader })
    };

    let batch = Batch::from_files(entries, args.preamble(&inputs, given, caveats));
    let first = &batch.entries[0];
    let text = || if is_single { first.text(grader.required) } else { batch.text() };
    let status = results.finish(&batch, text, outputs)?;
    // The caveats come last, so that they are seen under a long table. That one board was judged by
    // its own problem can only mislead if it passes.
    if !is_single || first.passes || asked[0].is_some() {
        for caveat in &batch.preamble.caveats {
            console::note(caveat);
        }
    }
    Ok(status)
}

fn diagnose_unreadable(error: &anyhow::Error) -> Diagnosis {
    Diagnosis::unreadable(flags::diagnostic(error).worded(flags::for_setting))
}

impl Args {
    /// Checks one file. The diagnosis has no board if the file has only the writes of a crashed run.
    fn check(&self, checker: &Checker, path: &Path, asked: Option<Problem>) -> Result<Diagnosis> {
        // Standard input can't be read twice, so the start is kept for a second look.
        let mut file = input::open(path)?;
        let mut start = Vec::new();
        (&mut file).take(Diagnosis::MAX_WRITES_BYTES as u64 + 1).read_to_end(&mut start)?;

        let options = self.reading.options(asked);
        let output =
            plot_tiles::read(start.as_slice().chain(file), &options).and_then(Input::into_output);
        let result = output.map(|output| checker.check(output, asked));
        let is_tiling = result.as_ref().is_ok_and(|diagnosis| diagnosis.verdict < Verdict::Invalid);
        if !is_tiling
            && options.lines.is_none()
            && let Some(from_writes) = Diagnosis::from_writes(&start, asked)
        {
            return Ok(from_writes);
        }
        Ok(result?)
    }

    /// Checks each file against what its program was asked. One that can't be read gets an entry too.
    fn check_class(
        &self,
        files: &[OutputFile],
        asked: &[Option<Asked>],
        grader: &Grader,
    ) -> Vec<Entry> {
        console::stage_of_steps("checking", files.len());
        let checker = Checker::new(self.reading.dialect);
        let entries = files.par_iter().zip(asked).map(|(file, &asked)| {
            let problem = asked.map(|asked| asked.problem);
            let mut diagnosis = match file.obstacle {
                Some(obstacle) => Diagnosis::unreadable(obstacle),
                None => self
                    .check(&checker, &file.path, problem)
                    .unwrap_or_else(|error| diagnose_unreadable(&error)),
            };
            if let Some(asked) = asked {
                asked.drop_unfounded_hints(&mut diagnosis);
            }
            console::advance(1);
            grader.entry(Subject::File(file.path.clone(), problem), &mut diagnosis)
        });
        entries.collect()
    }

    /// Checks and draws the only input. If that can't be read, it is an error.
    fn check_single(
        &self,
        path: &Path,
        asked: Option<Problem>,
        grader: &Grader,
        targets: &[Target],
        outputs: &Outputs,
    ) -> Result<Entry> {
        // JSON calls standard input `-`. A person is told what the caller calls it.
        let is_named_for_person = input::is_dash(path) && !self.reports.json;
        let name = if is_named_for_person { input::name(path).into() } else { path.into() };
        let subject = Subject::File(name, asked);
        let mut diagnosis = match self.check(&Checker::new(self.reading.dialect), path, asked) {
            Ok(diagnosis) => diagnosis,
            Err(error) => {
                // A script that asked for JSON gets an object whatever the input.
                if self.reports.json {
                    let entry = grader.entry(subject, &mut diagnose_unreadable(&error));
                    console::print(|out| Ok(entry.write_json(out)?))?;
                }
                return Err(error.context(input::name(path)));
            }
        };
        let entry = grader.entry(subject, &mut diagnosis);
        if let Some(failure) = &diagnosis.failure {
            if self.reports.json {
                console::print(|out| Ok(entry.write_json(out)?))?;
            }
            let wrong_write =
                diagnosis.hints.first().map(|hint| format!(". Before that, {}", hint.message));
            bail!("{}: {}{}", input::name(path), failure.message, wrong_write.unwrap_or_default());
        }
        if !self.reports.json {
            for note in &diagnosis.notes {
                console::note(note);
            }
        }
        if !targets.is_empty() {
            self.draw(&diagnosis, targets, outputs)?;
        }
        Ok(entry)
    }

    fn draw(&self, diagnosis: &Diagnosis, targets: &[Target], outputs: &Outputs) -> Result<()> {
        let style = diagnosis.legible_style(self.figure.style());
        if let Some([first, last]) = diagnosis.focus(Diagnosis::LABELLED_SIDE)
            && !style.labels
            && diagnosis.fault_count() > 0
        {
            let crop = flags::spell(&format!("--crop {first}:{last}"));
            console::note(&format!("{crop} shows where it first goes wrong, with labels"));
        }
        let expected = diagnosis.expected.map(|problem| problem.solve(self.reading.dialect));
        target::write(&Figure::diagnosis(diagnosis, expected.as_ref(), &style)?, targets, outputs)
    }

    fn preamble(
        &self,
        inputs: &[PathBuf],
        given: Option<Problem>,
        caveats: Vec<String>,
    ) -> Preamble {
        let mut subject = input::name(&inputs[0]);
        if inputs.len() > 1 {
            subject += &format!(" and {} more", inputs.len() - 1);
        }
        if let Some(problem) = given {
            subject += &format!(", for n = {} and hole {}", problem.n(), problem.hole());
        }
        Preamble {
            title: self.figure.style().title,
            subject,
            required: self.grading.require,
            caveats,
        }
    }

    /// Returns the problem that the command line names, if it names one.
    fn given_problem(&self) -> Result<Option<Problem>> {
        let Some(path) = &self.problem_file else {
            return self.problem.get();
        };
        let context = format!(
            "{} takes the assignment's input: n, then the hole's row and column. {}",
            flags::spell("--problem"),
            input::name(path)
        );
        match input::read(path, &ReadOptions::default()).with_context(|| context.clone())? {
            Input::Problem(problem) => Ok(Some(problem)),
            Input::Output(_) => bail!("{context} holds a board"),
        }
    }
}
