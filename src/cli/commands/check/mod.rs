//! `plot-tiles check`

mod asked;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use plot_tiles::report::{Batch, Entry, Feedback, Grader, Subject, Summary};
use plot_tiles::{
    Explainer, Figure, Input, Judgement, Outcome, Problem, ReadOptions, Report, Verdict,
};
use rayon::prelude::*;

use crate::args::{FigureArgs, GradingArgs, ProblemArgs, ReadingArgs, ReportArgs};
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::target::{StillArgs, Target};
use crate::{console, flags, input, target};
use submissions::Submission;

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
    let mut submissions = submissions::find(&inputs, args.problem_file.as_deref())?;
    let paths = Vec::from_iter(submissions.iter().map(|submission| submission.path.clone()));
    let outputs = Outputs::new(paths.iter().chain(&args.problem_file).map(PathBuf::as_path));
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
    let grader = results.grader(&args.grading, submissions.len());

    asked::leave_out_inputs(&mut submissions);
    let given = args.given()?;
    let (asked, caveats) = match given {
        Some(_) => (vec![given; submissions.len()], Vec::new()),
        None => asked::find(&submissions, &args.reading.options(None)),
    };
    let entries = if is_single {
        console::stage(&format!("checking {}", input::name(&inputs[0])));
        vec![args.single(&inputs[0], asked[0], &grader, &targets, &outputs)?]
    } else {
        args.class(&submissions, &asked, &Grader { terminal: None, ..grader })
    };

    let batch = Batch::of_files(entries, args.summary(&inputs, given, caveats));
    let first = &batch.entries[0];
    let text = || if is_single { first.text(grader.required) } else { batch.text() };
    let status = results.finish(&batch, text, outputs)?;
    // Last, so that it is seen under a long table. A board's own problem can only mislead about a
    // pass.
    if !is_single || first.passes || asked[0].is_some() {
        batch.summary.caveats.iter().for_each(console::note);
    }
    Ok(status)
}

fn unreadable(subject: Subject, error: &anyhow::Error, grader: &Grader) -> Entry {
    let error = flags::diagnostic(error).worded(flags::for_setting);
    grader.plain_entry(subject, Outcome::without_board(Verdict::Unreadable, error))
}

impl Args {
    fn judge(&self, path: &Path, asked: Option<Problem>) -> Result<Judgement> {
        let options = self.reading.options(asked);
        Ok(input::read(path, &options)?.into_output()?.judge(asked, self.reading.dialect))
    }

    fn class(
        &self,
        files: &[Submission],
        asked: &[Option<Problem>],
        grader: &Grader,
    ) -> Vec<Entry> {
        console::stage_of_steps("checking", files.len());
        let explainer = Explainer::default();
        let entry = |(Submission { path, obstacle }, &asked): (&Submission, _)| {
            let judged = obstacle.map_or_else(|| self.judge(path, asked), |it| Err(anyhow!(it)));
            let subject = Subject::File(path.clone(), asked);
            console::advance(1);
            match judged {
                Ok(judgement) => grader.entry(subject, &mut explainer.explain(judgement)),
                Err(error) => unreadable(subject, &error, grader),
            }
        };
        files.par_iter().zip(asked).map(entry).collect()
    }

    /// The entry of the only input, for which being unreadable is an error.
    fn single(
        &self,
        path: &Path,
        asked: Option<Problem>,
        grader: &Grader,
        targets: &[Target],
        outputs: &Outputs,
    ) -> Result<Entry> {
        let subject = Subject::File(path.into(), asked);
        let mut report = match self.judge(path, asked) {
            Ok(judgement) => judgement.explain(),
            Err(error) => {
                if self.reports.json {
                    console::print(|out| Ok(unreadable(subject, &error, grader).write_json(out)?))?;
                }
                return Err(error.context(input::name(path)));
            }
        };
        let entry = grader.entry(subject, &mut report);
        if !self.reports.json {
            entry.outcome.notes.iter().for_each(console::note);
        }
        if !targets.is_empty() {
            self.draw(&report, targets, outputs)?;
        }
        Ok(entry)
    }

    fn draw(&self, report: &Report, targets: &[Target], outputs: &Outputs) -> Result<()> {
        let (tiling, style) = (&report.tiling, report.legible(self.figure.style()));
        if let Some([first, last]) = report.focus(Report::LABELLED_SIDE)
            && !style.labels
            && !tiling.faults().is_empty()
        {
            console::note(&format!(
                "{} shows where it first goes wrong, with labels",
                flags::spell(&format!("--crop {first}:{last}"))
            ));
        }
        let expected = report.expected.map(|problem| problem.solve(self.reading.dialect));
        target::write(&Figure::of_report(report, expected.as_ref(), &style)?, targets, outputs)
    }

    fn summary(&self, inputs: &[PathBuf], asked: Option<Problem>, caveats: Vec<String>) -> Summary {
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
            required: self.grading.require,
            caveats,
        }
    }

    /// The problem of the command line.
    fn given(&self) -> Result<Option<Problem>> {
        let Some(path) = &self.problem_file else { return self.problem.get() };
        let advice = format!(
            "{} takes the assignment's input: n, then the hole's row and column",
            flags::spell("--problem")
        );
        match input::read(path, &ReadOptions::default())
            .with_context(|| format!("{advice}. {}", input::name(path)))?
        {
            Input::Problem(problem) => Ok(Some(problem)),
            Input::Output(_) => bail!("{advice}. {} holds a board", input::name(path)),
        }
    }
}
