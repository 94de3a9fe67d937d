//! Results for the terminal. They carry colour codes, which are stripped where unwanted.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use clap::builder::styling::AnsiColor;
use plot_tiles::Verdict;
use unicode_width::UnicodeWidthStr;

use super::Summary;
use super::entry::Entry;
use super::findings::{self, Finding};
use super::totals::{by_size, passes, score, tally};
use crate::console::printable;

/// One output: the cause, the board, the faults and the verdict.
pub fn diagnosis(entry: &Entry, required: Verdict) -> String {
    let outcome = &entry.outcome;
    let source = if entry.run().is_some() { "output".into() } else { entry.name() };
    let mut before = String::new();
    if let Some(error) = &outcome.error {
        before += &render(Group::with_title(Level::ERROR.primary_title(printable(error))));
        before.extend(outcome.notes.iter().map(|line| format!("  | {}\n", printable(line))));
    }
    before.extend(findings::causes(outcome).map(|cause| finding(cause, Level::HELP, &source)));
    let (faults, more) = findings::faults(outcome);
    let faults = faults.into_iter().map(|fault| finding(fault, Level::ERROR, &source));
    let after = faults.chain(more.map(|more| more + "\n")).collect();

    let mut verdict = format!("{}: {}", entry.name(), coloured(outcome.verdict, entry.passes, 0));
    if let Some((rows, cols)) = outcome.size {
        let hole = outcome.hole.map(|hole| format!(", hole {hole}")).unwrap_or_default();
        verdict += &format!(" ({rows}×{cols}{hole}): {}", entry.meaning(required));
    }
    paragraphs([before, entry.board.clone().unwrap_or_default(), after, verdict])
}

/// A finding as a compiler shows an error.
fn finding(finding: Finding, level: Level, source: &str) -> String {
    let level = level.with_name(finding.label);
    let title = level.primary_title(printable(&finding.message)).id(finding.kind);
    let Some((excerpt, place)) = finding.lines else { return render(Group::with_title(title)) };
    let spans = excerpt.spans.iter().enumerate().map(|(index, span)| {
        AnnotationKind::Primary.span(span.clone()).label((index == 0).then_some(place.as_str()))
    });
    let snippet = Snippet::source(&excerpt.text).line_start(excerpt.line).path(source);
    render(title.element(snippet.annotations(spans))) + "\n"
}

fn render(group: Group) -> String {
    Renderer::styled().render(&[group]) + "\n"
}

/// A line for each file, and the counts.
pub fn class(entries: &[&Entry]) -> String {
    paragraphs([table(entries), counts(entries)])
}

/// The passes for each size or listed case, and then the run that explains the failures.
pub fn sweep(entries: &[&Entry], summary: &Summary) -> String {
    let mut parts = match score(entries) {
        Some(score) => vec![table(entries), format!("Score: {score}; {}", counts(entries))],
        None => vec![by_size(entries).iter().map(|(&side, runs)| size(side, runs)).collect()],
    };
    parts.push(summary.caveats.join("\n"));
    parts.push(match &summary.lead {
        Some(lead) => {
            let again = lead.entry.run().map(|run| {
                let command = printable(&run.command);
                format!("The program was given {}. To run it again:\n  {command}", run.given())
            });
            let diagnosis = diagnosis(&lead.entry, summary.required);
            paragraphs([lead.opening.join("\n"), diagnosis, again.unwrap_or_default()])
        }
        None if entries.len() == 1 => diagnosis(entries[0], summary.required),
        None => format!("All {} runs pass.", entries.len()),
    });
    paragraphs(parts)
}

fn size(side: usize, runs: &[&Entry]) -> String {
    let (n, holes, board) = (side.ilog2(), side * side, format!("{side}×{side}"));
    let part = if runs.len() < holes { format!(", out of {holes} holes") } else { String::new() };
    format!("n = {n:<2} {board:>9}  {}{part}\n", counts(runs))
}

fn table(entries: &[&Entry]) -> String {
    let cells = |entry: &Entry| {
        let (earned, offered) = entry.points();
        let rubric = entry.rubric().into_iter();
        let rubric = rubric.flat_map(|it| [format!("{earned}/{offered}"), it.visibility.into()]);
        Vec::from_iter([entry.name()].into_iter().chain(rubric))
    };
    let rows = Vec::from_iter(entries.iter().map(|entry| cells(entry)));
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows.first().map_or(0, Vec::len)).map(widest));
    let line = |(entry, row): (&&Entry, &Vec<String>)| {
        let pad = |(cell, &width): (&String, &usize)| {
            format!("{cell}{}  ", " ".repeat(width.min(72).saturating_sub(cell.width())))
        };
        let outcome = &entry.outcome;
        // The first sentence says what is wrong, and the rest what to do about it.
        let mut remark = findings::remark(outcome, |all| all.split(". ").next().unwrap_or(all));
        if outcome.fault_count() > 1 {
            remark += &format!(" ({})", outcome.summary());
        }
        let width = if remark.is_empty() { 0 } else { "shared-labels  ".len() };
        let verdict = coloured(outcome.verdict, entry.passes, width);
        let start: String = row.iter().zip(&widths).map(pad).collect();
        format!("{start}{verdict}{}\n", printable(&remark))
    };
    entries.iter().zip(&rows).map(line).collect()
}

fn counts(entries: &[&Entry]) -> String {
    let count = |((verdict, passes), count)| format!("{count} {}", coloured(verdict, passes, 0));
    let counts = Vec::from_iter(tally(entries).into_iter().map(count));
    format!("{} ({})", passes(entries), counts.join(", "))
}

fn coloured(verdict: Verdict, passes: bool, width: usize) -> String {
    let style = if passes { AnsiColor::Green } else { AnsiColor::Red }.on_default().bold();
    format!("{style}{verdict:width$}{style:#}")
}

/// The parts that aren't empty, with an empty line between them.
fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(parts.map(|part| format!("{}\n", part.trim_end_matches('\n')))).join("\n")
}
