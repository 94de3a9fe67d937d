//! Entries that are reported together: a class's files, or one program's runs. This adds them up,
//! and picks the run from which a program's failures are explained.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::case::round_points;
use super::entry::Entry;
use crate::diagnose::{
    CommonCauses, Feedback, REJECTED, RunResult, Verdict, failure_pattern, problem_name,
};

/// A class's files, or one program's runs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Batch {
    /// What is said of them all.
    pub preamble: Preamble,
    /// The entries, of which there is at least one.
    pub entries: Vec<Entry>,
    /// Why the program fails, if these are its runs and it does.
    pub explanation: Option<Explanation>,
    /// What the program's author is told before any result, such as which file was run.
    pub notices: Vec<String>,
    /// The explanation as the visible cases alone give it, which students may see.
    pub(super) visible_explanation: Option<Explanation>,
}

/// What stands at the head of a report.
#[derive(Debug, Clone)]
pub struct Preamble {
    /// The user's own heading.
    pub title: Option<String>,
    /// What was checked or run.
    pub subject: String,
    /// The worst verdict that passes.
    pub required: Verdict,
    /// What the counts leave out or might mislead about.
    pub caveats: Vec<String>,
}

/// The run from which a program's failures are explained.
#[derive(Debug, Clone)]
pub struct Explanation {
    /// The run, with the hints that fit all runs in place of its own.
    pub entry: Entry,
    /// The sentences that say which runs fail, and why this one is shown.
    pub(super) introduction: Vec<String>,
}

impl Batch {
    /// Creates a batch of files, of which none tells anything about another.
    pub fn from_files(entries: Vec<Entry>, preamble: Preamble) -> Self {
        let notices = Vec::new();
        Self { preamble, entries, explanation: None, notices, visible_explanation: None }
    }

    /// Creates a batch of one program's runs. Each that fails gets the causes that fit the others
    /// too. A visible run learns only from visible ones, so that it gives no hidden result away.
    pub fn from_runs(mut entries: Vec<Entry>, preamble: Preamble, feedback: Feedback) -> Self {
        let visible_explanation = explain(&mut entries, Audience::Student, feedback);
        let explanation = if entries.iter().all(Entry::is_visible) {
            visible_explanation.clone()
        } else {
            explain(&mut entries, Audience::Staff, feedback)
        };
        Self { preamble, entries, explanation, notices: Vec::new(), visible_explanation }
    }

    /// Whether every entry passes.
    pub fn passes(&self) -> bool {
        self.entries.iter().all(|entry| entry.passes)
    }

    /// Whether the entries are one program's runs, and not files.
    pub(super) fn has_runs(&self) -> bool {
        self.entries[0].run().is_some()
    }

    /// Returns a score such as "10 of 18 points", if the runs are those of a list of cases.
    pub(super) fn score(&self) -> Option<String> {
        self.entries[0].rubric()?;
        let earned = round_points(self.entries.iter().map(Entry::points_earned).sum());
        let offered = round_points(self.entries.iter().map(Entry::points_offered).sum());
        Some(format!("{earned} of {offered} points"))
    }

    /// Returns the runs whose results students may see at once.
    pub(super) fn visible_entries(&self) -> Vec<&Entry> {
        self.entries.iter().filter(|entry| entry.is_visible()).collect()
    }

    /// Returns the runs by the side of their board.
    pub(super) fn runs_by_side(&self) -> BTreeMap<usize, Vec<&Entry>> {
        let mut by_side: BTreeMap<usize, Vec<&Entry>> = BTreeMap::new();
        for entry in &self.entries {
            if let Some(run) = entry.run() {
                by_side.entry(run.case.problem.side()).or_default().push(entry);
            }
        }
        by_side
    }
}

/// Returns the run that best shows what is wrong with a program: of its worst runs, the first on the
/// smallest board. Returns `None` if all are exact.
///
/// A program with a prompt and a bug is thus described by the bug, though the prompt already fails
/// a smaller board.
pub fn most_telling<E: Borrow<Entry>>(entries: impl IntoIterator<Item = E>) -> Option<E> {
    let inexact =
        entries.into_iter().filter(|entry| entry.borrow().diagnosis.verdict > Verdict::Exact);
    inexact.min_by_key(|entry| {
        let entry = entry.borrow();
        // A crash is no worse than a broken board, and often comes from the same bug.
        let severity = entry.diagnosis.verdict.min(Verdict::Invalid);
        // A broken 2×2 board fits too many causes for one to be named. A class is grouped by the
        // cause of one run each, so a list of cases is told by a larger board if one fails.
        let is_too_small = entry.rubric().is_some()
            && entry.diagnosis.verdict == Verdict::Invalid
            && entry.problem().is_some_and(|problem| problem.n() == 1);
        (entry.passes, Reverse(severity), is_too_small, entry.problem().map(|problem| problem.n()))
    })
}

/// Returns one of a program's runs with the causes that fit all of its `runs`, if any do.
pub fn with_common_causes(shown: &Entry, runs: &[Entry]) -> Entry {
    let results: Vec<RunResult> = runs.iter().filter_map(run_result).collect();
    let index = results.iter().position(|run| Some(run.asked) == shown.problem());
    let mut entry = shown.clone();
    if let Some(hints) = index.and_then(|index| CommonCauses::find(&results).hints_for(index)) {
        entry.diagnosis.hints = hints;
    }
    entry
}

fn run_result(entry: &Entry) -> Option<RunResult<'_>> {
    Some(RunResult { asked: entry.problem()?, diagnosis: &entry.diagnosis, passes: entry.passes })
}

/// Who an explanation is for. Students may learn only from the visible cases.
#[derive(Clone, Copy, PartialEq)]
enum Audience {
    Student,
    Staff,
}

/// Explains a program's failures from the runs that the `audience` may see. The causes that fit them
/// all also replace the hints of each failed run that is meant for just that audience.
fn explain(entries: &mut [Entry], audience: Audience, feedback: Feedback) -> Option<Explanation> {
    let known: Vec<usize> = (0..entries.len())
        .filter(|&index| audience == Audience::Staff || entries[index].is_visible())
        .collect();
    let smallest = most_telling(known.iter().map(|&index| &entries[index]))?;
    if smallest.passes {
        return None;
    }
    let mut runs = Vec::new();
    for &index in &known {
        runs.push(run_result(&entries[index])?);
    }
    let mut introduction = introduce(&runs, smallest, feedback);
    if feedback < Feedback::Cause {
        return Some(Explanation { entry: smallest.clone(), introduction });
    }

    let causes = CommonCauses::find(&runs);
    let (example, hints) = if smallest.diagnosis.watched_finding().is_some() {
        // The run that was watched tells most, even if another shows the cause more clearly.
        let watched = known.iter().position(|&index| std::ptr::eq(&entries[index], smallest))?;
        (watched, causes.hints_for(watched).unwrap_or_else(|| smallest.diagnosis.hints.clone()))
    } else {
        causes.best_example()?
    };
    let mut entry = entries[known[example]].clone();
    entry.diagnosis.hints = hints;
    if entry.problem() != smallest.problem() {
        let what = if entry.diagnosis.cause().is_some() { "cause" } else { "failure" };
        introduction.push(format!("The {what} shows best at {}.", problem_name(entry.problem()?)));
    }

    let mut replacements = Vec::new();
    for (run, &index) in known.iter().enumerate() {
        if entries[index].is_visible() == (audience == Audience::Student) {
            replacements.extend(causes.hints_for(run).map(|hints| (index, hints)));
        }
    }
    for (index, hints) in replacements {
        entries[index].diagnosis.hints = hints;
    }
    Some(Explanation { entry, introduction })
}

/// Returns the sentences that say which of several runs fail.
fn introduce(runs: &[RunResult], smallest: &Entry, feedback: Feedback) -> Vec<String> {
    let mut sentences = Vec::new();
    if runs.len() > 1
        && let Some(problem) = smallest.problem()
    {
        // A short list of cases fits patterns by chance, such as "exactly when the board is 8×8".
        if smallest.rubric().is_none()
            && feedback > Feedback::Verdict
            && let Some(pattern) = failure_pattern(runs)
        {
            sentences.push(format!("The program {pattern}."));
        }
        let has_smaller_failure = runs.iter().any(|run| !run.passes && run.asked.n() < problem.n());
        let name = problem_name(problem);
        sentences.push(if has_smaller_failure {
            format!("A small input that shows its worst failure is {name}.")
        } else {
            format!("The smallest input that fails is {name}.")
        });
    }
    sentences
}

/// Returns a count such as "3 of 5 pass".
pub(super) fn count_passes<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let mut passes = 0;
    let mut total = 0;
    for entry in entries {
        passes += usize::from(entry.passes);
        total += 1;
    }
    format!("{passes} of {total} pass")
}

/// Returns the warning that must go with a count of passes if an autograder would reject some.
pub(super) fn inexact_warning<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Option<String> {
    let count = entries.into_iter().filter(|entry| entry.passes_inexactly()).count();
    if count == 0 {
        return None;
    }
    Some(format!("In {count} of the passes the tiling is right, but {REJECTED}."))
}

/// Groups entries by their verdict, the best first.
pub(super) fn group_by_verdict<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
) -> BTreeMap<Verdict, Vec<&'a Entry>> {
    let mut groups: BTreeMap<Verdict, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        groups.entry(entry.diagnosis.verdict).or_default().push(entry);
    }
    groups
}
