//! Runs one program on many cases, and judges what it prints.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use plot_tiles::report::{Case, Entry, Grader, Run, Subject};
use plot_tiles::{Checker, Diagnosis, FaultKind, FindingKind, Input, Problem, Verdict};
use rayon::prelude::*;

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
    /// Is called after the first run of each case.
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

impl Sweep<'_> {
    /// Returns the entries of the cases in their order, up to where patience ends.
    pub fn run(&self, cases: &[Case]) -> Result<Vec<Entry>> {
        self.run_with_pause(cases, |_| {})
    }

    /// Like [`Self::run`], but hands the visible cases' entries to `pause` before any other case runs.
    pub fn run_with_pause(
        &self,
        cases: &[Case],
        pause: impl FnOnce(&mut [Entry]),
    ) -> Result<Vec<Entry>> {
        // The visible cases end first, so that a program can't keep a hidden input to print there.
        let (visible, hidden): (Vec<&Case>, Vec<&Case>) =
            cases.iter().partition(|case| case.is_visible());
        let mut visible_entries = self.run_group(&visible)?;
        pause(&mut visible_entries);
        let mut visible_entries = visible_entries.into_iter();
        let mut hidden_entries = self.run_group(&hidden)?.into_iter();
        let entries = cases.iter().map_while(|case| {
            if case.is_visible() { visible_entries.next() } else { hidden_entries.next() }
        });
        Ok(entries.collect())
    }

    /// Runs cases in parallel, and then repeats failures alone.
    ///
    /// Parallel runs may get in each other's way, as over a scratch file. Once a repeat has come out
    /// otherwise, every later failure is repeated.
    fn run_group(&self, cases: &[&Case]) -> Result<Vec<Entry>> {
        let mut parallel_results = self.run_in_parallel(cases)?;
        let mut entries = Vec::new();
        let mut stopped_runs = 0;
        let mut failure_counts: HashMap<Symptom, usize> = HashMap::new();
        let mut has_interference = false;
        for (index, case) in cases.iter().enumerate() {
            let entry = match parallel_results.remove(&index) {
                Some((entry, _)) if entry.passes => entry,
                Some((mut entry, symptom)) => {
                    let count = failure_counts.entry(symptom.clone()).or_default();
                    *count += 1;
                    if has_interference || *count <= CONFIRMATIONS {
                        let (alone, symptom_alone) = self.run_case(case)?;
                        has_interference |=
                            symptom_alone != symptom || alone.json() != entry.json();
                        entry = alone;
                    }
                    entry
                }
                None => {
                    let (entry, _) = self.run_case(case)?;
                    (self.advance)();
                    entry
                }
            };
            stopped_runs += usize::from(was_stopped(&entry));
            entries.push(entry);
            if stopped_runs >= self.patience {
                break;
            }
        }
        Ok(entries)
    }

    /// Returns the results of the cases by their indices, up to where patience ends. Returns none if
    /// only one would run at a time anyway.
    fn run_in_parallel(&self, cases: &[&Case]) -> Result<HashMap<usize, (Entry, Symptom)>> {
        let jobs = self.jobs.min(cases.len());
        if jobs < 2 {
            return Ok(HashMap::new());
        }
        let stopped_runs = AtomicUsize::new(0);
        let has_patience = || stopped_runs.load(Ordering::Relaxed) < self.patience;
        let queue = cases.iter().enumerate().take_while(|_| has_patience());
        let results = queue.par_bridge().map(|(index, case)| {
            let (entry, symptom) = self.run_case(case)?;
            stopped_runs.fetch_add(usize::from(was_stopped(&entry)), Ordering::Relaxed);
            (self.advance)();
            Ok((index, (entry, symptom)))
        });
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        pool.install(|| results.collect())
    }

    fn run_case(&self, case: &Case) -> Result<(Entry, Symptom)> {
        let mut diagnosis = self.diagnose(case.problem)?;
        let symptom = Symptom::new(&diagnosis);
        let run =
            Run { command: (self.rerun)(case.problem), ..describe_run(case, self.program.args) };
        Ok((self.grader.entry(Subject::Run(run), &mut diagnosis), symptom))
    }

    fn diagnose(&self, problem: Problem) -> Result<Diagnosis> {
        let finished = match self.program.run(problem) {
            Ok(finished) => finished,
            Err(error) if self.is_start_scored => {
                let message = format!("{error:#}");
                return Ok(Diagnosis::without_board(FindingKind::NotStarted, message, Vec::new()));
            }
            Err(error) => return Err(error),
        };
        let stdout = match finished.into_output(Some(problem)) {
            Ok(stdout) => stdout,
            Err(diagnosis) => return Ok(*diagnosis),
        };
        let options = self.reading.options(Some(problem));
        let checker = if self.seeks_causes {
            Checker::new(self.reading.dialect)
        } else {
            Checker::without_hints(self.reading.dialect)
        };
        Ok(match plot_tiles::read(stdout.as_slice(), &options).and_then(Input::into_output) {
            Ok(output) => checker.check(output, options.asked),
            Err(error) => Diagnosis::unreadable(error.diagnostic().worded(flags::for_setting)),
        })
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
