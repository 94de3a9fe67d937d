//! Running one program on many cases, and judging what it prints.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use plot_tiles::report::{Case, Entry, Grader, Run, Subject};
use plot_tiles::{FaultKind, Input, Outcome, Problem, Trouble, Verdict};
use rayon::prelude::*;

use super::holes;
use super::program::{Program, RunArgs};
use crate::args::ReadingArgs;
use crate::flags;

/// Once so many failures of one kind have come again alone, the rest of that kind are believed.
const CONFIRMATIONS: usize = 2;

#[derive(clap::Args)]
pub struct JobsArgs {
    /// How many programs run at a time [default: one for each core]
    #[arg(long, value_name = "J", help_heading = "Running")]
    jobs: Option<NonZeroUsize>,
}

impl JobsArgs {
    pub fn get(&self) -> usize {
        self.jobs.map_or_else(rayon::current_num_threads, |jobs| jobs.get().min(holes::SAMPLE))
    }
}

pub struct Sweep<'a> {
    pub program: &'a Program<'a>,
    pub reading: &'a ReadingArgs,
    pub grader: Grader,
    /// Whether the cause of each failing board is searched for.
    pub seeks_causes: bool,
    /// Above 1, runs share their folder with others that are under way.
    pub jobs: usize,
    /// After so many runs had to be stopped, the rest is skipped.
    pub patience: usize,
    /// Whether a program that can't be started gets a result, and not an error.
    pub is_start_scored: bool,
    /// The command that runs one problem again.
    pub rerun: &'a (dyn Fn(Problem) -> Option<String> + Sync),
    /// Called after each first run of a case.
    pub advance: fn(),
}

/// What runs that fail alike share, whatever the feedback: the verdict, the first fault's kind, and
/// an error's words without its numbers.
type Symptom = (Verdict, Option<FaultKind>, String);

impl Sweep<'_> {
    /// The entries of the cases in their order, up to where patience ends.
    pub fn run(&self, cases: &[Case]) -> Result<Vec<Entry>> {
        self.run_with_pause(cases, |_| {})
    }

    /// The same, with a `pause` for the visible cases' entries before any other case runs.
    pub fn run_with_pause(
        &self,
        cases: &[Case],
        pause: impl FnOnce(&mut [Entry]),
    ) -> Result<Vec<Entry>> {
        // The visible cases end first, so that a program can't keep a hidden input to print there.
        let (visible, hidden): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.is_visible());
        let mut visible = self.run_group(&visible)?;
        pause(&mut visible);
        let (mut visible, mut hidden) = (visible.into_iter(), self.run_group(&hidden)?.into_iter());
        let next = |case: &Case| if case.is_visible() { visible.next() } else { hidden.next() };
        Ok(cases.iter().map_while(next).collect())
    }

    fn run_group(&self, cases: &[&Case]) -> Result<Vec<Entry>> {
        let mut together = self.run_together(cases)?;
        let (mut entries, mut stopped) = (Vec::new(), 0);
        // Runs may have got in each other's way, as over a scratch file. Once that has been seen,
        // every failure is repeated.
        let (mut confirmed, mut interferes) = (HashMap::new(), false);
        for (index, case) in cases.iter().enumerate() {
            let entry = match together.remove(&index) {
                Some((entry, _)) if entry.passes => entry,
                Some((entry, symptom)) => {
                    let count = confirmed.entry(symptom.clone()).or_insert(0);
                    *count += 1;
                    if interferes || *count <= CONFIRMATIONS {
                        let (alone, again) = self.judge(case)?;
                        interferes |= again != symptom || alone.json() != entry.json();
                        alone
                    } else {
                        entry
                    }
                }
                None => self.judge(case).inspect(|_| (self.advance)())?.0,
            };
            stopped += was_stopped(&entry);
            entries.push(entry);
            if stopped >= self.patience {
                break;
            }
        }
        Ok(entries)
    }

    /// The entries of the first cases, by their places, unless one would run at a time anyway.
    fn run_together(&self, cases: &[&Case]) -> Result<HashMap<usize, (Entry, Symptom)>> {
        let jobs = self.jobs.min(cases.len());
        if jobs < 2 {
            return Ok(HashMap::new());
        }
        let stopped = AtomicUsize::new(0);
        let queue = cases.iter().enumerate().take_while(|_| stopped.load(Relaxed) < self.patience);
        let judge = |(index, case): (usize, &&Case)| {
            let judged = self.judge(case)?;
            stopped.fetch_add(was_stopped(&judged.0), Relaxed);
            (self.advance)();
            Ok((index, judged))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        pool.install(|| queue.par_bridge().map(judge).collect())
    }

    fn judge(&self, case: &Case) -> Result<(Entry, Symptom)> {
        let printed = match self.program.run(case.problem) {
            Err(error) if self.is_start_scored => {
                Err(Outcome::of_trouble(Trouble::NotStarted, format!("{error:#}"), vec![]).into())
            }
            finished => finished?.into_output(),
        };
        let options = self.reading.options(Some(case.problem));
        let output = printed.and_then(|stdout| {
            plot_tiles::read(&stdout[..], &options).and_then(Input::into_output).map_err(|error| {
                let error = error.diagnostic().worded(flags::for_setting);
                Outcome::without_board(Verdict::Unreadable, error).into()
            })
        });
        Ok(match output {
            Ok(output) => {
                let judgement = output.judge(options.asked, self.reading.dialect);
                let fault = judgement.tiling.faults().first().map(|fault| fault.kind);
                let symptom = (judgement.verdict, fault, String::new());
                let mut report =
                    if self.seeks_causes { judgement.explain() } else { judgement.unexplained() };
                (self.grader.entry(self.subject(case), &mut report), symptom)
            }
            Err(outcome) => {
                let words = outcome.error.as_deref().unwrap_or("").replace(char::is_numeric, "");
                let symptom = (outcome.verdict, None, words);
                (self.grader.plain_entry(self.subject(case), *outcome), symptom)
            }
        })
    }

    fn subject(&self, case: &Case) -> Subject {
        Subject::Run(Run { command: (self.rerun)(case.problem), ..run_of(case, self.program.args) })
    }
}

/// What a program is given for a case.
pub fn run_of(case: &Case, args: &RunArgs) -> Run {
    let (arguments, input) = (args.arguments(case.problem), args.input.fill(case.problem));
    Run { case: case.clone(), arguments, input, command: None }
}

fn was_stopped(entry: &Entry) -> usize {
    usize::from(entry.outcome.verdict == Verdict::Timeout)
}
