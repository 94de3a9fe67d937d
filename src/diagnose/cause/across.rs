//! Reasoning across several runs of one program.

use std::cmp::{Reverse, max_by_key};
use std::collections::HashSet;

use super::hint::Hint;
use super::kind::HintKind;
use super::report::Report;
use super::{pattern, slips};
use crate::board::Problem;
use crate::diagnose::infer::model::{ModelProgram, PrintedBoard, Search};

/// The largest side whose numbers are kept, to try other runs' causes on.
const KEPT: usize = 32;
/// The most programs that are tried on all runs.
const TRIED: usize = 256;

/// What one run tells about its program. It is small: of a large board it keeps only the hints.
#[derive(Debug, Clone)]
pub struct Evidence {
    asked: Problem,
    passed: bool,
    /// `None` if there was no board.
    hints: Option<Vec<Hint>>,
    printed: Option<PrintedBoard>,
    suspects: Vec<ModelProgram>,
}

impl Evidence {
    /// The evidence of a run that was `asked` a problem. It has no `report` if it crashed, was
    /// stopped or printed no board. Whether it `passed` is for the caller to say.
    pub fn new(asked: Problem, report: Option<&Report>, passed: bool) -> Self {
        let grid = report.map(|report| &report.tiling.grid);
        let kept = grid.filter(|grid| grid.fits(&asked) && asked.side() <= KEPT);
        let printed = kept.map(|grid| PrintedBoard::new(grid, asked.hole()));
        let suspects =
            report.iter().flat_map(|report| &report.suspects).take(TRIED).copied().collect();
        Self { asked, passed, hints: report.map(|report| report.hints.clone()), printed, suspects }
    }

    fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.hints.iter().flatten()
    }

    fn causes(&self) -> Vec<HintKind> {
        kinds(self.hints())
    }
}

fn kinds<'a>(hints: impl IntoIterator<Item = &'a Hint>) -> Vec<HintKind> {
    hints.into_iter().map(|hint| hint.kind).filter(|kind| kind.is_cause()).collect()
}

/// What several runs of one program tell together.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The failed run to explain from, as its place among those given: the smallest that tells
    /// the causes from their look-alikes. `None` if all passed.
    pub run: Option<usize>,
    /// The hints for that run, in place of its own: only causes that fit all runs, likeliest first.
    pub hints: Vec<Hint>,
    /// Which runs fail, if there is a rule: "fails exactly when the hole is in the bottom half".
    pub pattern: Option<String>,
    /// The slips that fit all runs.
    programs: Vec<ModelProgram>,
}

impl Diagnosis {
    /// Reasons from these runs and no others, so hidden cases can be left out.
    pub fn across<'a>(runs: impl IntoIterator<Item = &'a Evidence>) -> Self {
        let runs: Vec<&Evidence> = runs.into_iter().collect();
        let mut failed: Vec<usize> = (0..runs.len()).filter(|&run| !runs[run].passed).collect();
        failed.sort_by_key(|&run| runs[run].asked.side());
        let outcomes: Vec<_> = runs.iter().map(|run| (run.asked, !run.passed)).collect();
        let (programs, pattern) = (fitting_all(&runs, &failed), pattern::sentence(&outcomes));
        let mut diagnosis = Self { pattern, programs, ..Self::default() };
        if let Some((run, hints)) =
            diagnosis.most_telling(&runs, &failed).or_else(|| by_majority(&runs, &failed))
        {
            (diagnosis.run, diagnosis.hints) = (Some(run), hints);
        }
        diagnosis
    }

    /// The causes that fit all runs, as they show in a failed one. `None` if there are none, or
    /// if its board was too large to keep.
    pub fn hints_for(&self, run: &Evidence) -> Option<Vec<Hint>> {
        let printed = run.printed.as_ref().filter(|_| !run.passed)?;
        let mut search = Search::new(printed);
        // They stay in the order in which all runs together put them.
        let fits: Vec<_> =
            self.programs.iter().filter_map(|&program| search.fit(program)).collect();
        let causes = Some(slips::causes(printed, &fits)).filter(|hints| !hints.is_empty())?;
        let seen = run.hints().filter(|hint| hint.kind == HintKind::WrongWrite);
        Some(seen.cloned().chain(causes).collect())
    }

    /// The smallest failed run that names these causes and no others by itself, or else the
    /// smallest of all.
    fn most_telling(&self, runs: &[&Evidence], failed: &[usize]) -> Option<(usize, Vec<Hint>)> {
        let explained = |&run: &usize| Some((run, self.hints_for(runs[run])?));
        let smallest = failed.iter().find_map(explained)?;
        let causes = kinds(&smallest.1);
        let mut telling = failed.iter().filter(|&&run| runs[run].causes() == causes);
        telling.find_map(explained).or(Some(smallest))
    }
}

/// The programs that print every run's board, those of the runs that passed too, likeliest first.
/// None, if they are of too many kinds to name.
fn fitting_all(runs: &[&Evidence], failed: &[usize]) -> Vec<ModelProgram> {
    // Larger boards have fewer chance fits, so theirs come first.
    let largest_first = || failed.iter().rev().map(|&run| runs[run]);
    let mut seen = HashSet::new();
    let suspects = largest_first().flat_map(|run| &run.suspects).copied();
    let mut programs: Vec<_> = suspects.filter(|it| seen.insert(it.slip())).take(TRIED).collect();
    let passed = runs.iter().copied().filter(|run| run.passed);
    for printed in largest_first().chain(passed).filter_map(|run| run.printed.as_ref()) {
        let mut search = Search::new(printed);
        // A program is as rare as the habits that some board forces on it.
        let fit = |program| Some(max_by_key(program, search.fit(program)?, ModelProgram::rarity));
        programs = programs.into_iter().filter_map(fit).collect();
    }
    programs.sort_by_key(ModelProgram::rank);
    if slips::rivals(&programs).is_empty() {
        Vec::new()
    } else {
        slips::likely(&programs).collect()
    }
}

/// Keeps the causes that most failed runs name. Small boards vote only if there are no others.
fn by_majority(runs: &[&Evidence], failed: &[usize]) -> Option<(usize, Vec<Hint>)> {
    let with_board = || failed.iter().map(|&run| runs[run]).filter(|run| run.hints.is_some());
    let least = with_board().map(|run| run.asked.n()).max().unwrap_or(0).min(3);
    let votes: Vec<_> =
        with_board().filter(|run| run.asked.n() >= least).map(Evidence::causes).collect();
    let is_agreed =
        |kind: &HintKind| 2 * votes.iter().filter(|vote| vote.contains(kind)).count() > votes.len();
    let merit = |&&run: &&usize| {
        let causes = runs[run].causes();
        let right = causes.iter().filter(|kind| is_agreed(kind)).count();
        (Reverse(right), causes.len() - right)
    };
    let run = *failed.iter().min_by_key(merit)?;
    let kept = runs[run].hints().filter(|hint| !hint.kind.is_cause() || is_agreed(&hint.kind));
    Some((run, Hint::alternatives(kept.cloned())))
}
