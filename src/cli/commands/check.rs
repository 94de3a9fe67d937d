//! `plot-tiles check`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::{Figure, Input, Problem, ReadOptions, Report};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::args::{FigureArgs, ProblemArgs, ReadingArgs, ResultArgs};
use crate::output::Outputs;
use crate::results::{
    Cover, LABELLED_SIDE, Outcome, Results, Status, Subject, crop_to_fault, text,
};
use crate::target::{StillArgs, Target};
use crate::{console, input, target};

#[derive(clap::Args)]
#[command(
    next_help_heading = "Input",
    after_help = "\
Exits with 0 if every output passes, 1 if not, and 2 if the only one is unreadable.

Examples:
  plot-tiles check examples/broken.txt -o faults.png
  python3 examples/student.py < examples/sample2.in | plot-tiles check --problem examples/sample2.in
  plot-tiles check examples/class/ --report report.html --report grades.csv"
)]
pub struct Args {
    /// Programs' outputs, or folders of them [default: standard input]
    #[arg(value_name = "FILE|DIR")]
    inputs: Vec<PathBuf>,
    /// What the program was asked, as the assignment's input [default: the board's size and hole]
    #[arg(long = "problem", value_name = "FILE", conflicts_with_all = ["n", "hole"])]
    problem_file: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    results: ResultArgs,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    figure: FigureArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let inputs =
        if args.inputs.is_empty() { vec![input::piped()?.into()] } else { args.inputs.clone() };
    let is_single = inputs.len() == 1 && !inputs[0].is_dir();
    let files = files(&inputs)?;
    let outputs = Outputs::new(
        files.iter().map(|(path, _)| path.as_path()).chain(args.problem_file.as_deref()),
    );
    let targets = args.output.targets(&outputs)?;
    ensure!(
        is_single || targets.is_empty(),
        "-o draws one output: for several, use --report report.html"
    );
    let results = Results::new(&args.results, &targets, &outputs)?;
    let asked = args.asked()?;
    let check = |path: &Path| {
        let output = input::read(path, &args.reading.options())?.into_output()?;
        Ok(output.check(asked, args.reading.dialect))
    };

    let cover = args.cover(&inputs, asked);
    if is_single {
        console::stage(&format!("checking {}", input::name(&inputs[0])));
        let outcomes = single(args, &inputs[0], check(&inputs[0]), &targets, &results, &outputs)?;
        let text = || text::diagnosis(&outcomes[0], args.results.require);
        return results.finish(&cover, &outcomes, outputs, text);
    }
    console::stage_of_steps("checking", files.len());
    let outcome = |(path, is_readable): &(PathBuf, bool)| {
        let report = if *is_readable {
            check(path)
        } else {
            Err(anyhow::anyhow!("this is not a regular file, or can't be opened"))
        };
        console::advance(1);
        results.outcome(Subject::File(path.clone()), &report)
    };
    let outcomes: Vec<Outcome> = files.par_iter().map(outcome).collect();
    results.finish(&cover, &outcomes, outputs, || text::class(&outcomes, args.results.require))
}

/// The outcome of the only input, for which being unreadable is an error.
fn single(
    args: &Args,
    path: &Path,
    report: Result<Report>,
    targets: &[Target],
    results: &Results,
    outputs: &Outputs,
) -> Result<[Outcome; 1]> {
    let outcomes = [results.outcome(Subject::File(path.into()), &report)];
    let report = match report {
        Ok(report) => report,
        Err(error) => {
            results.print(&outcomes, String::new)?;
            return Err(error.context(input::name(path)));
        }
    };
    if !args.results.json {
        report.notes.iter().for_each(|note| console::note(note));
    }
    if !targets.is_empty() {
        args.draw(&report, targets, outputs)?;
    }
    Ok(outcomes)
}

impl Args {
    fn draw(&self, report: &Report, targets: &[Target], outputs: &Outputs) -> Result<()> {
        let (tiling, mut style) = (&report.tiling, self.figure.style());
        // The messages speak of labels and indices.
        style.axes = true;
        style.labels |= style.crop.is_some() || tiling.rows() <= LABELLED_SIDE;
        if !style.labels && !tiling.faults().is_empty() {
            let [first, last] = crop_to_fault(tiling);
            console::note(&format!("--crop {first}:{last} shows the first fault with its labels"));
        }
        let expected = report.expected.map(|problem| problem.solve(self.reading.dialect));
        target::write(&Figure::diagnosis(tiling, expected.as_ref(), &style)?, targets, outputs)
    }

    fn cover(&self, inputs: &[PathBuf], asked: Option<Problem>) -> Cover {
        let mut subject = input::name(&inputs[0]);
        if inputs.len() > 1 {
            subject += &format!(" and {} more", inputs.len() - 1);
        }
        if let Some(asked) = asked {
            subject += &format!(", for n = {} and hole {}", asked.n(), asked.hole());
        }
        Cover { title: self.figure.style().title, subject, png: None }
    }

    fn asked(&self) -> Result<Option<Problem>> {
        let Some(path) = &self.problem_file else { return self.problem.get() };
        let advice = "--problem takes the assignment's input: n, then the hole's row and column";
        match input::read(path, &ReadOptions::default())
            .with_context(|| format!("{advice}. {}", input::name(path)))?
        {
            Input::Problem(problem) => Ok(Some(problem)),
            Input::Output(_) => bail!("{advice}. {} holds a board", input::name(path)),
        }
    }
}

/// The inputs with each folder replaced by all files below it that aren't hidden, by name. Each
/// comes with whether to read it: a named pipe in a folder would wait forever.
fn files(inputs: &[PathBuf]) -> Result<Vec<(PathBuf, bool)>> {
    let mut files = Vec::new();
    for input in inputs {
        if !input.is_dir() {
            files.push((input.clone(), true));
            continue;
        }
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        for entry in WalkDir::new(input)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => files.push((entry.path().into(), entry.file_type().is_file())),
                Err(error) => files.push((error.path().unwrap_or(input).into(), false)),
            }
        }
    }
    ensure!(
        !files.is_empty(),
        "{} has no files to check: name a folder of programs' outputs",
        inputs[0].display()
    );
    Ok(files)
}
