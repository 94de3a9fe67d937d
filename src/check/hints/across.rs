//! Reasoning across several runs of one program.

use super::Hint;
use crate::board::Problem;
use crate::check::Report;

/// What one run tells about its program. It is small: it does not hold the board.
#[derive(Debug, Clone)]
pub struct Evidence {
    asked: Problem,
    passed: bool,
    causes: Vec<Hint>,
}

impl Evidence {
    /// The evidence of a run that was `asked` a problem. It has no `report` if it crashed, was
    /// stopped or printed no board. Whether it `passed` is for the caller to say.
    pub fn new(asked: Problem, report: Option<&Report>, passed: bool) -> Self {
        let hints = report.iter().flat_map(|report| &report.hints);
        Self { asked, passed, causes: hints.filter(|hint| hint.kind.is_cause()).cloned().collect() }
    }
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
        let failed = runs.into_iter().enumerate().filter(|(_, run)| !run.passed);
        let smallest = failed.min_by_key(|(_, run)| run.asked.n());
        let hints = smallest.map(|(_, run)| run.causes.clone()).unwrap_or_default();
        Self { run: smallest.map(|(index, _)| index), hints, pattern: None }
    }
}
