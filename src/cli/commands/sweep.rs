//! `plot-tiles sweep`: runs one program on every hole, and shows where it fails.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use plot_tiles::report::{Batch, Case, Entry, Preamble, problem_name};
use plot_tiles::{Feedback, Figure, FindingKind, Problem, Verdict};

use crate::args::{self, CanvasArgs, GradingArgs, ProblemArgs, ReadingArgs, ReportArgs};
use crate::output::Outputs;
use crate::results::{Results, Status};
use crate::run::{JobsArgs, Program, RunArgs, Sweep, cases, holes};
use crate::target::StillArgs;
use crate::{console, target};

/// After this many runs had to be stopped, waiting out hundreds more would tell nothing new.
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
    #[arg(long, value_name = "N", default_value = "4", value_parser = args::parse_order)]
    #[arg(conflicts_with = "n")]
    max_n: u32,
    /// Only these cases: a CSV with n, row and col, and optionally points
    #[arg(long, value_name = "FILE", conflicts_with_all = ["max_n", "n"])]
    cases: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    /// The program and its arguments, run directly, without a shell
    #[arg(required = true, value_name = "PROGRAM", help_heading = "Running")]
    words: Vec<OsString>,
    #[command(flatten)]
    running: RunArgs,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    grading: GradingArgs,
    #[command(flatten)]
    reports: ReportArgs,
    /// Write Gradescope's results.json, with a test for each case
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    canvas: CanvasArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    refuse_several_programs(&args.words)?;
    let sources = args.words.iter().map(Path::new).chain(args.cases.as_deref());
    let outputs = Outputs::new(sources.chain(args.canvas.inputs()));
    let targets = args.output.targets(&outputs)?;
    let cases = args.cases()?;
    let results = Results::new(&args.reports, args.gradescope.as_deref(), &targets, &outputs)?;
    let required = args.grading.require;
    let feedback = args.grading.feedback;
    let style = args.canvas.style();
    if !targets.is_empty() {
        // A map that can't be drawn is refused before the runs, not after them.
        let all_exact: Vec<_> = cases.iter().map(|case| (case.problem, Verdict::Exact)).collect();
        Figure::hole_map(&all_exact, required, &style)?;
    }

    let program = Program::new(args.words.clone(), &args.running);
    // A case that is skipped would lose its points.
    let is_scored = args.cases.is_some() || args.gradescope.is_some();
    let sweep = Sweep {
        program: &program,
        reading: &args.reading,
        grader: results.grader(&args.grading, cases.len()),
        seeks_causes: feedback > Feedback::Verdict,
        jobs: args.jobs.get(),
        patience: if is_scored { usize::MAX } else { PATIENCE },
        // Without a results file, the student would see only that the autograder failed.
        is_start_scored: args.gradescope.is_some(),
        rerun: &|problem| Some(args.rerun_command(&program, problem)),
        advance: || console::advance(1),
    };
    announce_if_long(&cases, sweep.jobs.min(rayon::current_num_threads()));
    console::stage_of_steps("running", cases.len());
    console::show_progress();
    let swept = sweep.run(&cases)?;
    let entries = swept.entries;
    if !targets.is_empty() {
        let runs = cases.iter().zip(&entries);
        let verdicts: Vec<_> =
            runs.map(|(case, entry)| (case.problem, entry.diagnosis.verdict)).collect();
        target::write(&Figure::hole_map(&verdicts, required, &style)?, &targets, &outputs)?;
    }

    let skipped = describe_skipped(&cases[entries.len()..], &entries);
    let caveats = swept.caveat.into_iter().chain(skipped).collect();
    let preamble = Preamble { title: style.title, subject: program.command(), required, caveats };
    let mut batch = Batch::from_runs(entries, preamble, feedback);
    if feedback == Feedback::Cause {
        batch.preamble.caveats.extend(advise_on_input(&args.running, &batch));
    }
    if args.reports.json {
        for caveat in &batch.preamble.caveats {
            console::note(caveat);
        }
    }
    results.finish(&batch, || batch.text(), outputs)
}

impl Args {
    fn cases(&self) -> Result<Vec<Case>> {
        let problem = self.problem.get()?;
        if let Some(path) = &self.cases {
            cases::read(path)
        } else if let Some(problem) = problem {
            Ok(vec![Case { problem, rubric: None }])
        } else {
            holes::sweep_cases(self.max_n)
        }
    }

    fn rerun_command(&self, program: &Program, problem: Problem) -> String {
        program.rerun(problem, self.reading.flags().chain(self.grading.flags()))
    }
}

/// Says which cases were `skipped`, if any were, after the runs of these `entries`.
fn describe_skipped(skipped: &[Case], entries: &[Entry]) -> Option<String> {
    let first = problem_name(skipped.first()?.problem);
    let mut caveat = format!(
        "{PATIENCE} runs had to be stopped, so the other {} were skipped, from {first} on.",
        skipped.len()
    );
    let mut failures = entries.iter().filter_map(|entry| entry.diagnosis.failure.as_ref());
    let advice = failures.find_map(|failure| match failure.kind {
        FindingKind::Hang => Some(" If the program is only slow, raise `--timeout`."),
        FindingKind::MemoryLimit => Some(" If the program needs that much, raise `--memory`."),
        _ => None,
    });
    caveat.extend(advice);
    Some(caveat)
}

/// Gives notice of a long sweep. The program's own speed is not known yet, so the estimate is for a
/// small Python program and our check of its board.
fn announce_if_long(cases: &[Case], jobs: usize) {
    const TIME_PER_RUN: Duration = Duration::from_millis(40);
    const TIME_PER_CELL: Duration = Duration::from_micros(2);
    let mut time = Duration::ZERO;
    for case in cases {
        time += TIME_PER_RUN + TIME_PER_CELL * case.problem.side().pow(2) as u32;
    }
    let job = format!("the sweep has {} runs", cases.len());
    let way_to_less = "ask for fewer cases or a smaller --max-n";
    console::announce_if_large(&job, time / jobs as u32, 0, way_to_less);
}

/// For the hint that a program gives when it reads another form of input: what it does, and the
/// `--input` that fits it.
const INPUT_CONVENTIONS: [(FindingKind, &str, &str); 4] = [
    (FindingKind::HoleFromOne, "count from 1", r"{n}\n{row1} {col1}\n"),
    (FindingKind::HoleFromBottom, "count rows from the bottom", r"{n}\n{up} {col}\n"),
    (FindingKind::HoleTransposed, "read the column first", r"{n}\n{col} {row}\n"),
    (FindingKind::SideIsN, "read the side, not n", r"{side}\n{row} {col}\n"),
];

/// Returns advice for a program whose runs fail as if it expected its problem in another form.
fn advise_on_input(running: &RunArgs, batch: &Batch) -> Option<String> {
    let explained = &batch.explanation.as_ref()?.entry.diagnosis;
    // What became of a program that crashed or hung is known, and has been said.
    if explained.verdict >= Verdict::Crashed {
        return None;
    }
    // Half is enough, since some holes read the same either way, such as those on the diagonal.
    let failures: Vec<&Entry> = batch.entries.iter().filter(|entry| !entry.passes).collect();
    if failures.len() < 2 || 2 * failures.len() < batch.entries.len() {
        return None;
    }

    let boards = failures.iter().filter(|entry| entry.diagnosis.size.is_some()).count();
    let count_hinted = |kind: FindingKind| {
        let has_hint = |entry: &Entry| entry.diagnosis.hints.iter().any(|hint| hint.kind == kind);
        failures.iter().filter(|entry| has_hint(entry)).count()
    };
    let (kind, convention, input) =
        INPUT_CONVENTIONS.into_iter().max_by_key(|&(kind, ..)| count_hinted(kind))?;
    if running.are_default() && 2 * count_hinted(kind) > boards {
        return Some(format!("If the program is meant to {convention}, add `--input '{input}'`."));
    }

    let understood = batch.entries.iter().filter(|entry| has_understood_problem(entry)).count();
    if 10 * understood >= batch.entries.len() || explained.cause().is_some() {
        return None;
    }
    Some(
        "The runs fail alike. Does the program expect its problem in another form? For arguments, \
         add `--args '{n} {row} {col}'`; for other input, such as the side and indices from 1, \
         `--input '{side} {row1} {col1}\\n'`."
            .into(),
    )
}

/// Whether a run printed a board of the right size, and not with its hole elsewhere.
fn has_understood_problem(entry: &Entry) -> bool {
    entry.problem().is_some_and(|asked| {
        entry.diagnosis.size == Some((asked.side(), asked.side()))
            && entry.diagnosis.hole.is_none_or(|hole| hole == asked.hole())
    })
}

/// Refuses `python3 class/*/tiling.py` and `python3 class/*.py`. The shell turns such a pattern into
/// several students' programs, of which only the first would run.
fn refuse_several_programs(words: &[OsString]) -> Result<()> {
    let program = Path::new(&words[0]);
    let paths: Vec<&Path> = words
        .iter()
        .map(Path::new)
        .filter(|path| path.exists() && !is_data(path, program))
        .collect();
    let Some(pair) = paths.windows(2).find(|pair| come_from_one_pattern(pair[0], pair[1], &paths))
    else {
        return Ok(());
    };
    let common_folder = pair[0]
        .ancestors()
        .find(|folder| !folder.as_os_str().is_empty() && pair[1].starts_with(folder))
        .unwrap_or(Path::new("."));
    bail!(
        "{} and {} look like several students' programs, and `sweep` runs one. For a class, use \
         `plot-tiles grade {}`. If the second is an argument of the first, give it with --args",
        pair[0].display(),
        pair[1].display(),
        common_folder.display()
    )
}

/// Whether a file is of a kind that a program may well be given several of. In `./ann.out ./bob.out`,
/// though, it is of the same kind as the `program`, and so is one too.
fn is_data(path: &Path, program: &Path) -> bool {
    const EXTENSIONS: [&str; 6] = ["txt", "in", "out", "csv", "json", "jar"];
    path.extension() != program.extension()
        && path.extension().is_some_and(|own| EXTENSIONS.iter().any(|extension| own == *extension))
}

/// Whether two neighbours among `all` the paths of a command look as if a shell's pattern gave them.
fn come_from_one_pattern(first: &Path, second: &Path, all: &[&Path]) -> bool {
    if first.extension() != second.extension() {
        return false;
    }
    let grandparent = |path| Path::parent(path).and_then(Path::parent);
    let is_in_folder = grandparent(first).is_some();
    if first.parent() == second.parent() {
        // A shell sorts what it finds. `harness.py student.py` may be meant, unless that is all there is.
        first < second && (is_in_folder || names_all_of_its_kind(first, all))
    } else {
        first.file_name() == second.file_name()
            || is_in_folder && grandparent(first) == grandparent(second)
    }
}

/// Whether `paths` has every file of the current folder that is of the same kind as `example`.
fn names_all_of_its_kind(example: &Path, paths: &[&Path]) -> bool {
    let entries = Path::new(".").read_dir().into_iter().flatten().flatten();
    entries
        .map(|entry| PathBuf::from(entry.file_name()))
        .filter(|path| path.extension() == example.extension() && path.is_dir() == example.is_dir())
        .all(|path| paths.contains(&path.as_path()))
}
