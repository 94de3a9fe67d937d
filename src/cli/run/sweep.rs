//! Runs one program on many cases, and judges what it prints.

use std::collections::{BTreeMap, HashMap};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use plot_tiles::report::{Case, Entry, Grader, Run, Subject, problem_name};
use plot_tiles::{Checker, Crash, Diagnosis, FaultKind, FindingKind, Input, Problem, Verdict};
use rayon::prelude::*;

use super::child::Finished;
use super::child::{Obstacle, ObstacleKind};
use super::copy::MachineFailure;
use super::holes;
use super::program::{Program, RunArgs};
use crate::args::ReadingArgs;
use crate::flags;

/// Once this many failures of one kind have come again alone, the rest of that kind are believed.
const CONFIRMATIONS: usize = 2;

#[derive(clap::Args)]
pub struct JobsArgs {
    /// How many programs run at a time [default: one for each core]
    #[arg(long, value_name = "J", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
}

impl JobsArgs {
    pub fn get(&self) -> usize {
        match self.jobs {
            Some(jobs) => jobs.get().min(holes::SAMPLE),
            None => rayon::current_num_threads(),
        }
    }
}

/// How a program is run on its cases.
pub struct Sweep<'a> {
    pub program: &'a Program<'a>,
    pub reading: &'a ReadingArgs,
    pub grader: Grader,
    /// Whether the cause of each failing board is searched for.
    pub seeks_causes: bool,
    /// How many runs may be under way at once. They share one folder.
    pub jobs: usize,
    /// After this many runs had to be stopped, the rest is skipped.
    pub patience: usize,
    /// Whether a program that can't be started gets a result, and not an error.
    pub is_start_scored: bool,
    /// Returns the command that runs one problem again.
    pub rerun: &'a (dyn Fn(Problem) -> Option<String> + Sync),
    /// Is called for each run, other than one that only confirms a failure.
    pub advance: fn(),
}

/// What runs that fail alike have in common. It is taken before `--feedback` withholds anything.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Symptom {
    verdict: Verdict,
    first_fault: Option<FaultKind>,
    /// The error's words without their numbers, which differ from case to case.
    error: Option<String>,
}

impl Symptom {
    fn new(diagnosis: &Diagnosis) -> Self {
        let failure = diagnosis.failure.as_ref();
        Self {
            verdict: diagnosis.verdict,
            first_fault: diagnosis.faults.first().map(|(fault, _)| fault.kind),
            error: failure.map(|failure| failure.message.replace(char::is_numeric, "")),
        }
    }
}

/// The results of a sweep.
pub struct Swept {
    /// The entries of the cases in their order, up to where patience ends.
    pub entries: Vec<Entry>,
    /// What must be said if a result changed when its case was run again.
    pub caveat: Option<String>,
}

/// The result of one run, with what `--feedback` may have taken out of its entry.
pub struct Outcome {
    pub entry: Entry,
    /// Why the run may have failed through no fault of the program's.
    pub obstacle: Option<Obstacle>,
    /// Whether it ended well and printed nothing, as a module of functions does.
    pub is_silent: bool,
    symptom: Symptom,
}

impl Outcome {
    /// Whether another run of the same case has come out the same way.
    fn is_same_as(&self, other: &Self) -> bool {
        // Without a board, the entries may differ in no more than an address in an error.
        let has_board = self.entry.diagnosis.size.is_some();
        self.symptom == other.symptom && (!has_board || self.entry.json() == other.entry.json())
    }
}

impl Sweep<'_> {
    /// Runs the cases. The visible ones end first, so that a program can't keep a hidden input to
    /// print there.
    ///
    /// Parallel runs may get in each other's way, as over a scratch file, and a program may use
    /// chance. So if a failure comes out otherwise when it is repeated alone, no parallel result is
    /// believed, and the cases are run one at a time.
    pub fn run(&self, cases: &[Case]) -> Result<Swept> {
        let (visible, hidden): (Vec<&Case>, Vec<&Case>) =
            cases.iter().partition(|case| case.is_visible());
        let mut caveat = None;
        let mut visible_entries = self.run_group(&visible, &mut caveat)?.into_iter();
        let mut hidden_entries = self.run_group(&hidden, &mut caveat)?.into_iter();
        let entries = cases.iter().map_while(|case| {
            if case.is_visible() { visible_entries.next() } else { hidden_entries.next() }
        });
        Ok(Swept { entries: entries.collect(), caveat })
    }

    /// Runs cases in parallel unless there is a `caveat`, which is set if a result changes.
    fn run_group(&self, cases: &[&Case], caveat: &mut Option<String>) -> Result<Vec<Entry>> {
        let mut parallel = BTreeMap::new();
        if caveat.is_none() {
            parallel = self.run_in_parallel(cases)?;
        }
        if let Some(changed) = self.find_changed_failure(cases, &parallel)? {
            *caveat = Some(format!(
                "The run on {} came out differently when it was repeated. So the cases were run \
                 again one at a time, and those results stand. Either the runs get in each other's \
                 way, as over a file, or the program does not do the same each time.",
                problem_name(changed.problem)
            ));
            parallel.clear();
        }

        let mut entries = Vec::new();
        let mut stopped_runs = 0;
        for (index, case) in cases.iter().enumerate() {
            let outcome = match parallel.remove(&index) {
                Some(outcome) => outcome,
                None => {
                    (self.advance)();
                    self.run_case(case)?
                }
            };
            stopped_runs += usize::from(was_stopped(&outcome.entry));
            entries.push(outcome.entry);
            if stopped_runs >= self.patience {
                break;
            }
        }
        Ok(entries)
    }

    /// Returns the results of the cases by their indices, up to where patience ends. Returns none if
    /// only one would run at a time anyway.
    fn run_in_parallel(&self, cases: &[&Case]) -> Result<BTreeMap<usize, Outcome>> {
        let jobs = self.jobs.min(cases.len());
        if jobs < 2 {
            return Ok(BTreeMap::new());
        }
        let stopped_runs = AtomicUsize::new(0);
        let has_patience = || stopped_runs.load(Ordering::Relaxed) < self.patience;
        let queue = cases.iter().enumerate().take_while(|_| has_patience());
        let results = queue.par_bridge().map(|(index, case)| {
            let outcome = self.run_case(case)?;
            stopped_runs.fetch_add(usize::from(was_stopped(&outcome.entry)), Ordering::Relaxed);
            (self.advance)();
            Ok((index, outcome))
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        pool.install(|| results.collect())
    }

    /// Repeats the first few failures of each kind alone, and returns the first case that then comes
    /// out otherwise.
    fn find_changed_failure<'c>(
        &self,
        cases: &[&'c Case],
        parallel: &BTreeMap<usize, Outcome>,
    ) -> Result<Option<&'c Case>> {
        let mut counts: HashMap<&Symptom, usize> = HashMap::new();
        let mut stopped_runs = 0;
        for (&index, outcome) in parallel.iter().filter(|(_, outcome)| !outcome.entry.passes) {
            let count = counts.entry(&outcome.symptom).or_default();
            *count += 1;
            if *count <= CONFIRMATIONS && !self.run_case(cases[index])?.is_same_as(outcome) {
                return Ok(Some(cases[index]));
            }
            stopped_runs += usize::from(was_stopped(&outcome.entry));
            if stopped_runs >= self.patience {
                break;
            }
        }
        Ok(None)
    }

    /// Runs one case, once.
    pub fn run_case(&self, case: &Case) -> Result<Outcome> {
        let (mut diagnosis, obstacle) = match self.program.run(case.problem) {
            Ok(finished) => {
                let obstacle =
                    Obstacle::find(&finished).or_else(|| self.find_pause(&finished, case.problem));
                (self.diagnose(finished, case.problem), obstacle)
            }
            Err(error) if self.is_start_scored && !error.is::<MachineFailure>() => {
                let message = format!("{error:#}");
                let diagnosis =
                    Diagnosis::without_board(FindingKind::NotStarted, message, Vec::new());
                (diagnosis, Some(Obstacle::not_started(&self.program.words[0])))
            }
            Err(error) => return Err(error),
        };
        let symptom = Symptom::new(&diagnosis);
        let failure = diagnosis.failure.as_ref();
        let is_silent = failure.is_some_and(|failure| failure.kind == FindingKind::NoOutput);
        let run =
            Run { command: (self.rerun)(case.problem), ..describe_run(case, self.program.args) };
        let entry = self.grader.entry(Subject::Run(run), &mut diagnosis);
        Ok(Outcome { entry, obstacle, is_silent, symptom })
    }

    /// Returns an obstacle if a program printed an answer that would pass, and then crashed only
    /// because it waited for Enter.
    fn find_pause(&self, finished: &Finished, problem: Problem) -> Option<Obstacle> {
        let crash = Crash::find(&finished.stderr)?;
        if finished.has_succeeded() || !crash.read_past_input {
            return None;
        }
        let checker = Checker::without_hints(self.reading.dialect);
        if self.check(&finished.stdout, problem, &checker).verdict > self.grader.required {
            return None;
        }
        Some(Obstacle { kind: ObstacleKind::Paused, error: crash.to_string() })
    }

    fn diagnose(&self, finished: Finished, problem: Problem) -> Diagnosis {
        let stdout = match finished.into_output(Some(problem)) {
            Ok(stdout) => stdout,
            Err(diagnosis) => return *diagnosis,
        };
        let checker = if self.seeks_causes {
            Checker::new(self.reading.dialect)
        } else {
            Checker::without_hints(self.reading.dialect)
        };
        self.check(&stdout, problem, &checker)
    }

    fn check(&self, stdout: &[u8], problem: Problem, checker: &Checker) -> Diagnosis {
        let options = self.reading.options(Some(problem));
        match plot_tiles::read(stdout, &options).and_then(Input::into_output) {
            Ok(output) => checker.check(output, options.asked),
            Err(error) => Diagnosis::unreadable(error.diagnostic().worded(flags::for_setting)),
        }
    }
}

/// Returns what a program is given for a case.
pub fn describe_run(case: &Case, args: &RunArgs) -> Run {
    Run {
        case: case.clone(),
        arguments: args.arguments(case.problem),
        input: args.input.fill(case.problem),
        command: None,
    }
}

fn was_stopped(entry: &Entry) -> bool {
    entry.diagnosis.verdict == Verdict::Timeout
}
