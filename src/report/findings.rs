//! Which of an outcome's findings a person is told, and under what names. The terminal and the
//! pages only set them differently.

use super::entry::Entry;
use crate::diagnose::cause::Basis;
use crate::diagnose::results::Outcome;
use crate::read::Excerpt;

pub struct Finding<'a> {
    /// Such as "cause" or "fault 2".
    pub label: String,
    pub kind: &'static str,
    pub message: String,
    /// The student's lines, and where on the board they start.
    pub lines: Option<(&'a Excerpt, String)>,
}

pub fn has_cause(outcome: &Outcome) -> bool {
    outcome.hints.iter().any(|hint| hint.kind.is_cause())
}

/// The headline, where it says more than the verdict does.
pub fn headline(outcome: &Outcome) -> Option<&str> {
    (outcome.is_right_but_rejected || outcome.answers.is_some()).then_some(&outcome.headline)
}

/// What goes before the board, after any [`headline`]. That of a right tiling has the first hint.
pub fn causes(outcome: &Outcome) -> impl Iterator<Item = Finding<'_>> {
    outcome.hints.iter().skip(outcome.is_right_but_rejected.into()).map(|hint| {
        let label = match hint.basis {
            Basis::Alternative => "another possibility",
            Basis::Inferred => "likely cause",
            // Numbering from 1 is no bug.
            _ if hint.kind.is_cause() && !outcome.faults.is_empty() => "cause",
            _ => "hint",
        };
        let (kind, message) = (hint.kind.name(), hint.message.clone());
        Finding { label: label.into(), kind, message, lines: None }
    })
}

/// What goes after the board, and a line that counts the faults left out.
pub fn faults(outcome: &Outcome) -> (Vec<Finding<'_>>, Option<String>) {
    // Once the cause is known, the faults are only its symptoms.
    let (listed, quoted) = if has_cause(outcome) { (3, 1) } else { (8, 2) };
    let finding = |index: usize| {
        let fault = &outcome.faults[index];
        let excerpt = outcome.excerpts.get(index).filter(|_| index < quoted);
        let (mut message, mut lines) = (fault.message.clone(), None);
        match (excerpt.and_then(Option::as_ref), fault.cells.first()) {
            (Some(excerpt), Some(cell)) => {
                let from = if fault.cells.len() > 1 { "from " } else { "" };
                lines = Some((excerpt, format!("{from}row {}, column {}", cell.row, cell.col)));
            }
            (_, Some(cell)) => message += &format!(" (line {}, cell {cell})", fault.line),
            _ => {}
        }
        Finding { label: format!("fault {}", index + 1), kind: fault.kind.name(), message, lines }
    };
    let findings: Vec<Finding> = (0..outcome.faults.len().min(listed)).map(finding).collect();
    let counts =
        outcome.fault_counts.iter().map(|(kind, count)| format!("{count} {}", kind.name()));
    let (listed, counts) = (findings.len(), Vec::from_iter(counts));
    let more = outcome.fault_count() - listed;
    (
        findings,
        (more > 0 && listed > 0)
            .then(|| format!("... and {more} more. In all: {}", counts.join(", "))),
    )
}

/// What a table says of an entry: a crash that followed the board, and its mistake.
pub fn remark(entry: &Entry, shorten: fn(&str) -> &str) -> String {
    let outcome = &entry.outcome;
    let mistake = entry.mistake().map(|mistake| shorten(mistake.message).to_owned());
    let rejected =
        outcome.is_right_but_rejected.then(|| "right, but an autograder rejects it".into());
    let mistake =
        rejected.into_iter().chain(mistake).reduce(|first: String, more| first + ": " + &more);
    let crash = outcome.crash.as_ref().map(|note| format!("the program crashed: {note}"));
    Vec::from_iter(crash.into_iter().chain(mistake)).join("; ")
}
