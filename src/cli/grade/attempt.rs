//! One program of a submission, with the results of its runs so far.

use std::collections::BTreeMap;

use anyhow::Result;
use plot_tiles::report::{Case, Entry, round_points};
use plot_tiles::{Cell, Problem, Verdict};

use crate::run::{Obstacle, Outcome, Program, Sweep};

/// The n and the hole of each trial. With two sizes, a board that is always printed fits only one.
const TRIALS: [(u32, Cell); 2] = [(3, Cell::new(1, 2)), (2, Cell::new(3, 0))];

/// A file or a command that is graded.
pub struct Attempt<'a> {
    /// What the reports call it.
    pub name: String,
    pub program: Program<'a>,
    /// The runs on the [`TRIALS`], which earn nothing. They are made only if there are several files.
    pub trials: Vec<Outcome>,
    /// The runs on the cases, by the index of the case.
    pub outcomes: BTreeMap<usize, Outcome>,
}

/// How much a file behaves like the program, from least to most. It decides between equal scores.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It ends well without answering, as a demo does.
    PrintsSomethingElse,
    /// It crashes or has to be stopped, as a broken program does.
    Crashes,
    /// It prints boards of the sizes that it is asked for, right or wrong.
    AnswersTrials,
}

/// Runs a file on small problems, to learn whether it is a tiling program at all.
pub fn try_out(sweep: &Sweep) -> Result<Vec<Outcome>> {
    let mut trials = Vec::new();
    for (n, hole) in TRIALS {
        trials.push(sweep.run_case(&Case { problem: Problem::new(n, hole)?, rubric: None })?);
        if trials[0].is_silent {
            break;
        }
    }
    Ok(trials)
}

impl<'a> Attempt<'a> {
    pub fn new(name: String, program: Program<'a>) -> Self {
        Self { name, program, trials: Vec::new(), outcomes: BTreeMap::new() }
    }

    /// Whether its trials show a module of functions, which prints nothing.
    pub fn is_module(&self) -> bool {
        self.trials.first().is_some_and(|trial| trial.is_silent)
    }

    pub fn passes_trials(&self) -> bool {
        self.trials.iter().all(|trial| trial.entry.passes)
    }

    pub fn likeness(&self) -> Likeness {
        let fits_size = |trial: &Outcome| {
            let side = trial.entry.problem().map(|problem| problem.side());
            trial.entry.diagnosis.size.map(|(rows, _)| rows) == side
        };
        if self.trials.iter().all(fits_size) {
            Likeness::AnswersTrials
        } else if self.entries().any(|entry| entry.diagnosis.verdict >= Verdict::Crashed) {
            Likeness::Crashes
        } else {
            Likeness::PrintsSomethingElse
        }
    }

    /// Whether any of its runs printed a board, right or wrong.
    pub fn has_printed_board(&self) -> bool {
        let mut runs = self.trials.iter().chain(self.outcomes.values());
        runs.any(|run| run.entry.diagnosis.size.is_some())
    }

    /// Returns an obstacle that a run met, and whether that run is visible. Visible runs come first.
    pub fn obstacle(&self) -> Option<(&Obstacle, bool)> {
        // The trials count only for a file that was left out after them.
        let runs: Vec<&Outcome> = if self.outcomes.is_empty() {
            self.trials.iter().collect()
        } else {
            self.outcomes.values().collect()
        };
        let found = runs
            .into_iter()
            .filter_map(|run| Some((run.obstacle.as_ref()?, run.entry.is_visible())));
        found.min_by_key(|&(_, is_visible)| !is_visible)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.outcomes.values().map(|outcome| &outcome.entry)
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.outcomes.values_mut().map(|outcome| &mut outcome.entry)
    }

    pub fn score(&self) -> f64 {
        round_points(self.entries().map(Entry::points_earned).sum())
    }
}
