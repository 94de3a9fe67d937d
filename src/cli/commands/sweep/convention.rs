//! Advice for a program whose runs fail alike, as when it expects its problem in another form.

use plot_tiles::report::{Batch, Entry};
use plot_tiles::{HintKind, Verdict};

use crate::run::RunArgs;

const OTHER_FORMS: &str = "The runs fail alike. Does the program expect its problem in another \
    form? For arguments, add `--args '{n} {row} {col}'`; for other input, such as the side and \
    indices from 1, `--input '{side} {row1} {col1}\\n'`.";

pub fn advice(running: &RunArgs, Batch { entries, lead, .. }: &Batch) -> Option<String> {
    // What became of a program that crashed or hung is known, and has been said.
    let lead = &lead.as_ref().filter(|lead| lead.entry.outcome.verdict < Verdict::Crashed)?.entry;
    let failures = Vec::from_iter(entries.iter().filter(|entry| !entry.passes));
    // Some holes read the same either way, such as those on the diagonal.
    if failures.len() < 2 || 2 * failures.len() < entries.len() {
        return None;
    }
    let is_default = running.are_default();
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
        let asked = entry.problem().map(|problem| (problem.side(), problem.hole()));
        asked.is_some_and(|(side, hole)| {
            entry.outcome.size == Some((side, side))
                && entry.outcome.hole.is_none_or(|found| found == hole)
        })
    };
    let is_overlooked = 10 * entries.iter().filter(was_understood).count() < entries.len();
    let has_cause = lead.outcome.hints.iter().any(|hint| hint.kind.is_cause());
    (is_overlooked && !has_cause).then(|| OTHER_FORMS.into())
}
