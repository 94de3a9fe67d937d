//! What a program's runs tell together.

use plot_tiles::{Diagnosis, HintKind};

use super::judge::Judged;
use super::program::ProgramArgs;
use super::template;
use crate::results::{Entry, Lead, has_cause, problem_name};

const OTHER_FORMS: &str = "The runs fail alike. Does the program expect its problem in another \
    form? For arguments, add `--args '{n} {row} {col}'`; for other input, such as the side and \
    indices from 1, `--input '{side} {row1} {col1}\\n'`.";

/// Gives each failing run the causes that fit the other runs too. A visible run learns only from
/// visible ones. Returns the lead from the visible runs, and that from all.
pub fn share_causes(runs: &mut [Judged]) -> [Option<Lead>; 2] {
    [true, false].map(|visible| {
        let known = Vec::from_iter(runs.iter().filter(|run| !visible || run.entry.is_visible()));
        let diagnosis = Diagnosis::across(known.iter().map(|run| &run.evidence));
        let lead = lead(&known, diagnosis.clone());
        for Judged { entry, evidence, .. } in runs.iter_mut() {
            if !entry.passes
                && entry.is_visible() == visible
                && let Some(hints) = diagnosis.hints_for(evidence)
            {
                entry.outcome.hints = hints;
            }
        }
        lead
    })
}

fn lead(runs: &[&Judged], diagnosis: Diagnosis) -> Option<Lead> {
    let mut entry = runs[diagnosis.run?].entry.clone();
    entry.outcome.hints = diagnosis.hints;

    let problem = entry.run()?.problem;
    let failures = runs.iter().filter(|run| !run.entry.passes).filter_map(|run| run.entry.run());
    let smallest = failures.map(|run| run.problem).min_by_key(|problem| problem.n())?;
    let mut opening = Vec::new();
    if runs.len() > 1 {
        // A few listed cases fit patterns by chance, such as "exactly when the board is 8×8".
        let pattern = diagnosis.pattern.filter(|_| entry.rubric().is_none());
        opening.extend(pattern.map(|pattern| format!("The program {pattern}.")));
        opening.push(format!("The smallest input that fails is {}.", problem_name(smallest)));
    }
    if problem != smallest {
        let subject = if has_cause(&entry.outcome) { "cause" } else { "failure" };
        opening.push(format!("The {subject} shows best at {}.", problem_name(problem)));
    }
    Some(Lead { entry, opening })
}

/// Advice for a program whose runs fail alike, as when it expects its problem in another form.
pub fn convention(program: &ProgramArgs, entries: &[&Entry], lead: &Lead) -> Option<String> {
    let failures = Vec::from_iter(entries.iter().filter(|entry| !entry.passes));
    // Some holes read the same either way, such as those on the diagonal.
    if failures.len() < 2 || 2 * failures.len() < entries.len() {
        return None;
    }
    let is_default = program.input.0 == template::DEFAULT && program.args.is_none();
    let with_boards = Vec::from_iter(failures.iter().filter(|it| it.outcome.size.is_some()));
    let conventions = [
        (HintKind::HoleFromOne, "count from 1", r"{n}\n{row1} {col1}\n"),
        (HintKind::HoleFromBottom, "count rows from the bottom", r"{n}\n{up} {col}\n"),
        (HintKind::HoleTransposed, "read the column first", r"{n}\n{col} {row}\n"),
        (HintKind::SideIsN, "read the side, not n", r"{side}\n{row} {col}\n"),
    ];
    let count = |kind: HintKind| {
        let has = |entry: &Entry| entry.outcome.hints.iter().any(|hint| hint.kind == kind);
        with_boards.iter().filter(|entry| has(entry)).count()
    };
    let commonest = conventions.into_iter().max_by_key(|(kind, ..)| count(*kind));
    if let Some((_, habit, input)) =
        commonest.filter(|(kind, ..)| is_default && 2 * count(*kind) > with_boards.len())
    {
        return Some(format!("If the program is meant to {habit}, add `--input '{input}'`."));
    }

    // A board of the right size with the right hole shows that the problem came across.
    let was_understood = |entry: &&Entry| {
        let asked = entry.run().map(|run| (run.problem.side(), run.problem.hole()));
        asked.is_some_and(|(side, hole)| {
            entry.outcome.size == Some((side, side))
                && entry.outcome.hole.is_none_or(|found| found == hole)
        })
    };
    let is_overlooked = 10 * entries.iter().copied().filter(was_understood).count() < entries.len();
    (is_overlooked && !has_cause(&lead.entry.outcome)).then(|| OTHER_FORMS.into())
}
