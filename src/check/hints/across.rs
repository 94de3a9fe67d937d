//! Reasoning across several runs of one program.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::model::{Printed, Program, Search};
use super::{Hint, HintKind, cause, pattern};
use crate::board::Problem;
use crate::check::Report;

/// The largest side whose numbers are kept, to try other runs' causes on.
const KEPT: usize = 32;
/// The most programs that are tried on all runs.
const TRIED: usize = 2000;

/// What one run tells about its program. It is small: of a large board it keeps only the hints.
#[derive(Debug, Clone)]
pub struct Evidence {
    asked: Problem,
    passed: bool,
    /// `None` if there was no board.
    hints: Option<Vec<Hint>>,
    printed: Option<Printed>,
}

impl Evidence {
    /// The evidence of a run that was `asked` a problem. It has no `report` if it crashed, was
    /// stopped or printed no board. Whether it `passed` is for the caller to say.
    pub fn new(asked: Problem, report: Option<&Report>, passed: bool) -> Self {
        let grid = report.map(|report| &report.tiling.grid);
        let kept = grid.filter(|grid| grid.fits(&asked) && asked.side() <= KEPT);
        let printed = kept.map(|grid| Printed::new(grid, asked.hole()));
        Self { asked, passed, hints: report.map(|report| report.hints.clone()), printed }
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
}

impl Diagnosis {
    /// Reasons from these runs and no others, so hidden cases can be left out.
    pub fn across<'a>(runs: impl IntoIterator<Item = &'a Evidence>) -> Self {
        let runs: Vec<&Evidence> = runs.into_iter().collect();
        let mut failed: Vec<usize> = (0..runs.len()).filter(|&run| !runs[run].passed).collect();
        failed.sort_by_key(|&run| runs[run].asked.n());
        let (run, hints) =
            by_programs(&runs, &failed).or_else(|| by_majority(&runs, &failed)).unzip();
        let outcomes: Vec<_> = runs.iter().map(|run| (run.asked, !run.passed)).collect();
        let mut hints = hints.unwrap_or_default();
        if let Some(first) = hints.first_mut() {
            first.message = first.message.trim_start_matches("or ").into();
        }
        Self { run, hints, pattern: pattern::sentence(&outcomes) }
    }
}

/// Explains by the programs that print every run's board, those of the runs that passed too.
fn by_programs(runs: &[&Evidence], failed: &[usize]) -> Option<(usize, Vec<Hint>)> {
    let boards = || failed.iter().filter_map(|&run| Some((run, runs[run].printed.as_ref()?)));
    // Larger boards have fewer chance fits, so theirs come first.
    let suggested =
        failed.iter().rev().flat_map(|&run| runs[run].hints()).flat_map(|hint| &hint.fits);
    let mut seen = HashSet::new();
    let mut programs: Vec<Program> =
        suggested.map(|fit| fit.slips_only()).filter(|&fit| seen.insert(fit)).take(TRIED).collect();
    for printed in runs.iter().filter_map(|run| run.printed.as_ref()) {
        let mut search = Search::new(printed);
        programs.retain(|&program| search.fit(program).is_some());
    }
    let fewest = programs.iter().map(|program| program.slips().count()).min()?;
    programs.retain(|program| program.slips().count() == fewest);

    let explain = |printed| {
        let mut search = Search::new(printed);
        let mut fits: Vec<_> = programs.iter().filter_map(|&program| search.fit(program)).collect();
        fits.sort_by_key(Program::rarity);
        cause::explain(printed, &fits)
    };
    let causes = kinds(&explain(boards().next_back()?.1));
    let telling = boards().find(|&(run, _)| runs[run].causes() == causes);
    // Where it takes several boards to tell, the smallest shows the slip best.
    let (run, printed) = telling.or(boards().next()).filter(|_| !causes.is_empty())?;
    let mut hints = explain(printed);
    hints.retain(|hint| causes.contains(&hint.kind));
    (!hints.is_empty()).then_some((run, hints))
}

/// Keeps the causes that most failed runs name. Small boards vote only if there are no others.
fn by_majority(runs: &[&Evidence], failed: &[usize]) -> Option<(usize, Vec<Hint>)> {
    let with_board = || failed.iter().map(|&run| runs[run]).filter(|run| run.hints.is_some());
    let least = with_board().map(|run| run.asked.n()).max().unwrap_or(0).min(3);
    let votes: Vec<_> =
        with_board().filter(|run| run.asked.n() >= least).map(Evidence::causes).collect();
    let is_agreed =
        |kind: &HintKind| 2 * votes.iter().filter(|vote| vote.contains(kind)).count() > votes.len();
    let agreed: HashSet<HintKind> = votes
        .iter()
        .flatten()
        .copied()
        .collect::<HashSet<_>>()
        .into_iter()
        .filter(is_agreed)
        .collect();
    let merit = |&&run: &&usize| {
        let causes = runs[run].causes();
        let right = causes.iter().filter(|kind| agreed.contains(kind)).count();
        (Reverse(right), causes.len() - right)
    };
    let run = *failed.iter().min_by_key(merit)?;
    let kept =
        runs[run].hints().filter(|hint| !hint.kind.is_cause() || agreed.contains(&hint.kind));
    Some((run, kept.cloned().collect()))
}
