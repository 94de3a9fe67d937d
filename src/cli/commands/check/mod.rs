//! `plot-tiles check`

mod submissions;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use plot_tiles::{Figure, Input, Problem, ReadOptions, Report};

use crate::args::{FigureArgs, ProblemArgs, ReadingArgs, ResultArgs};
use crate::output::Outputs;
use crate::results::{Entry, Results, Status, Subject, Summary, terminal};
use crate::target::{StillArgs, Target};
use crate::{console, input, notice, parallel, target};
use submissions::Submission;

const NO_PROBLEM: &str = "No problem was given, so a board is judged by its own size and hole, and \
    the answer to another input would pass. Give `--problem FILE`, or `-n` and `--hole`.";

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
    let submissions = submissions::find(&inputs, args.problem_file.as_deref())?;
    let paths = submissions.iter().map(|submission| submission.path.as_path());
    let outputs = Outputs::new(paths.chain(args.problem_file.as_deref()));
    let targets = args.output.targets(&outputs)?;
    ensure!(
        is_single || targets.is_empty(),
        "-o draws one output: for several, use --report report.html"
    );
    let results = Results::new(&args.results, submissions.len(), &targets, &outputs)?;
    let mut options = args.reading.options();
    options.asked = args.asked()?;
    let check = |path: &Path| {
        let output = input::read(path, &options)?.into_output()?;
        Ok(output.check(options.asked, args.reading.dialect))
    };

    let entries: Vec<Entry> = if is_single {
        console::stage(&format!("checking {}", input::name(&inputs[0])));
        vec![single(args, &inputs[0], check(&inputs[0]), &targets, &results, &outputs)?]
    } else {
        announce(&submissions);
        console::stage_of_steps("checking", submissions.len());
        let entry = |Submission { path, obstacle }: &Submission| {
            let report = obstacle.map_or_else(|| check(path), |obstacle| Err(anyhow!(obstacle)));
            console::advance(1);
            Ok(results.entry(Subject::File(path.clone()), &report, false))
        };
        parallel::map(submissions.iter(), parallel::threads(), entry)?
    };
    let (entries, summary) = (Vec::from_iter(&entries), args.summary(&inputs, options.asked));
    let status = results.finish(&entries, &summary, outputs, || match is_single {
        true => terminal::diagnosis(entries[0], summary.required),
        false => terminal::class(&entries),
    })?;
    // Last, so that it is seen under a long table. It can only mislead about a pass.
    if entries.iter().any(|entry| entry.passes) || !is_single {
        summary.caveats.iter().for_each(|caveat| console::note(caveat));
    }
    Ok(status)
}

/// The time is that of broken boards, whose causes are searched for.
fn announce(submissions: &[Submission]) {
    let (search, byte_nanos) = (Duration::from_millis(60), 50);
    let size = |it: &Submission| it.path.metadata().map_or(0, |file| file.len());
    let time: Duration = submissions
        .iter()
        .map(|it| search + Duration::from_nanos(size(it).saturating_mul(byte_nanos)))
        .sum();
    let job = format!("there are {} files", submissions.len());
    notice::if_large(&job, time / parallel::threads() as u32, 0, "name fewer of them");
}

/// The entry of the only input, for which being unreadable is an error.
fn single(
    args: &Args,
    path: &Path,
    report: Result<Report>,
    targets: &[Target],
    results: &Results,
    outputs: &Outputs,
) -> Result<Entry> {
    let entry = results.entry(Subject::File(path.into()), &report, true);
    let report = match report {
        Ok(report) => report,
        Err(error) => {
            results.print(&[&entry], String::new)?;
            return Err(error.context(input::name(path)));
        }
    };
    if !args.results.json {
        report.notes.iter().for_each(|note| console::note(note));
    }
    if !targets.is_empty() {
        args.draw(&report, targets, outputs)?;
    }
    Ok(entry)
}

impl Args {
    fn draw(&self, report: &Report, targets: &[Target], outputs: &Outputs) -> Result<()> {
        let (tiling, style) = (&report.tiling, report.legible(self.figure.style()));
        if let Some([first, last]) = report.focus(Report::LABELLED_SIDE)
            && !style.labels
            && !tiling.faults().is_empty()
        {
            console::note(&format!(
                "--crop {first}:{last} shows where it first goes wrong, with labels"
            ));
        }
        let expected = report.expected.map(|problem| problem.solve(self.reading.dialect));
        target::write(&Figure::of_report(report, expected.as_ref(), &style)?, targets, outputs)
    }

    fn summary(&self, inputs: &[PathBuf], asked: Option<Problem>) -> Summary {
        let mut subject = input::name(&inputs[0]);
        if inputs.len() > 1 {
            subject += &format!(" and {} more", inputs.len() - 1);
        }
        if let Some(asked) = asked {
            subject += &format!(", for n = {} and hole {}", asked.n(), asked.hole());
        }
        Summary {
            title: self.figure.style().title,
            subject,
            required: self.results.require,
            caveats: Vec::from_iter(asked.is_none().then(|| NO_PROBLEM.into())),
            lead: None,
            visible_lead: None,
        }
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
