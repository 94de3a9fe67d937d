//! What a program's runs tell together.

use std::borrow::Borrow;
use std::cmp::Reverse;

use super::batch::{Batch, Lead, Summary};
use super::entry::Entry;
use super::feedback::Feedback;
use super::findings::has_cause;
use crate::diagnose::cause::Diagnosis;
use crate::diagnose::check::Verdict;
use crate::diagnose::headline::problem_name;

impl Batch {
    /// One program's runs. Each that fails gets the causes that fit the others too, though a
    /// visible run learns only from visible ones.
    pub fn of_runs(mut entries: Vec<Entry>, summary: Summary, feedback: Feedback) -> Self {
        let visible_lead = share_causes(&mut entries, true, feedback);
        let lead = match entries.iter().all(Entry::is_visible) {
            true => visible_lead.clone(),
            false => share_causes(&mut entries, false, feedback),
        };
        Self { summary, entries, lead, visible_lead }
    }
}

/// Gives the failures that are `visible`, or else the others, the causes that they may know of.
fn share_causes(entries: &mut [Entry], visible: bool, feedback: Feedback) -> Option<Lead> {
    let known = Vec::from_iter(entries.iter().filter(|entry| !visible || entry.is_visible()));
    let smallest = most_telling(known.iter().copied()).filter(|entry| !entry.passes)?;
    let mut diagnosis = Diagnosis::across(known.iter().flat_map(|entry| &entry.evidence));
    // A few listed cases fit patterns by chance, such as "exactly when the board is 8×8".
    diagnosis.pattern.take_if(|_| smallest.rubric().is_some() || feedback == Feedback::Verdict);
    let mut opening = Vec::new();
    if known.len() > 1 {
        opening.extend(diagnosis.pattern.iter().map(|pattern| format!("The program {pattern}.")));
        let name = problem_name(smallest.problem()?);
        opening.push(format!("The smallest input that fails is {name}."));
    }
    if feedback < Feedback::Cause || smallest.watched.is_some() {
        return Some(Lead { entry: smallest.clone(), opening });
    }

    let mut entry = known[diagnosis.run?].clone();
    entry.outcome.hints = diagnosis.hints.clone();
    if entry.problem() != smallest.problem() {
        let subject = if has_cause(&entry.outcome) { "cause" } else { "failure" };
        opening.push(format!("The {subject} shows best at {}.", problem_name(entry.problem()?)));
    }
    for entry in entries.iter_mut().filter(|it| !it.passes && it.is_visible() == visible) {
        if let Some(hints) = entry.evidence.as_ref().and_then(|it| diagnosis.hints_for(it)) {
            entry.outcome.hints = hints;
        }
    }
    Some(Lead { entry, opening })
}

/// The first failure on the smallest board, or else the worst pass that is not exact.
pub fn most_telling<E: Borrow<Entry>>(entries: impl IntoIterator<Item = E>) -> Option<E> {
    let inexact = entries.into_iter().filter(|it| it.borrow().outcome.verdict > Verdict::Exact);
    inexact.min_by_key(|entry| {
        let entry = entry.borrow();
        (entry.passes.then_some(Reverse(entry.outcome.verdict)), entry.problem().map(|it| it.n()))
    })
}
