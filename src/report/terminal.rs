//! Results for the terminal. They carry colour codes, which are stripped where unwanted.

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::batch::Batch;
use super::entry::Entry;
use super::findings::{self, Finding};
use super::gradebook::{Gradebook, Person, Student};
use super::text::{first_sentence, printable};
use super::totals::{by_size, passes, score, tally};
use crate::board::count_noun;
use crate::diagnose::check::Verdict;
use crate::diagnose::headline::REJECTED;

impl Batch {
    /// For a class's files, a line each and the counts. For a program's runs, the passes for each
    /// size or listed case, and then the run that explains the rest.
    pub fn text(&self) -> String {
        let (entries, required) = (&self.entries, self.summary.required);
        if entries[0].run().is_none() {
            let counts = [counts(entries)].into_iter().chain(self.rejection());
            return paragraphs([table(entries.iter().map(row)), Vec::from_iter(counts).join("\n")]);
        }
        let totals = match score(entries) {
            Some(score) => {
                let table = table(entries.iter().map(row));
                paragraphs([table, format!("Score: {score}; {}", counts(entries))])
            }
            None => by_size(entries).into_iter().map(size).collect(),
        };
        let explained = match &self.lead {
            Some(lead) => {
                paragraphs([lead.opening.join("\n"), lead.entry.text(required), again(&lead.entry)])
            }
            None => {
                let only = entries.first().filter(|_| entries.len() == 1);
                let shown = entries.iter().find(|entry| entry.passes_inexactly()).or(only);
                shown.map(|entry| entry.text(required)).unwrap_or_default()
            }
        };
        paragraphs([self.headline(), totals, self.summary.caveats.join("\n"), explained])
    }

    /// How a program did, and which it was.
    fn headline(&self) -> String {
        let (program, all) = (printable(&self.summary.subject), self.entries.len());
        let count = |test: fn(&Entry) -> bool| self.entries.iter().filter(|it| test(it)).count();
        let (runs, rejected) =
            (count_noun(all, "run"), count(|it| it.outcome.is_right_but_rejected));
        let is_right = rejected + count(|entry| entry.outcome.verdict == Verdict::Exact) == all;
        match count(|entry| !entry.passes) {
            _ if rejected > 0 && is_right => format!(
                "The tiling of `{program}` is right, but {REJECTED} in {rejected} of {runs}."
            ),
            0 if all == 1 => format!("The run passes: `{program}`."),
            0 => format!("All {runs} pass: `{program}`."),
            failed => {
                let failures = format!("`{program}` fails {failed} of {runs}.");
                Vec::from_iter([failures].into_iter().chain(self.rejection())).join(" ")
            }
        }
    }
}

impl Gradebook {
    /// A line for each student, and the counts.
    pub fn text<'a>(&'a self) -> String {
        let mut bearers: HashMap<&str, usize> = HashMap::new();
        for student in &self.students {
            *bearers.entry(&student.person.name).or_default() += 1;
        }
        let row = |student: &'a Student| {
            let score = format!("{}/{}", self.score(student), self.max_score());
            let entry = student.shown.as_deref();
            let remark = entry.map(|entry| findings::remark(entry, first_sentence));
            let Person { name, id, .. } = &student.person;
            let has_namesake = bearers[name.as_str()] > 1;
            let id =
                if has_namesake && !id.is_empty() { format!(" ({id})") } else { String::new() };
            let cells = vec![printable(&format!("{name}{id}")), score];
            Row { cells, entry, remark: remark.unwrap_or_default() }
        };
        let counts = format!("{}. {}.", self.passes_in_words(), self.averages());
        let counts = Vec::from_iter([counts].into_iter().chain(self.rejection()));
        paragraphs([table(self.students.iter().map(row)), counts.join("\n")])
    }
}

impl Entry {
    /// One output: the cause, the board, the faults and the verdict.
    pub fn text(&self, required: Verdict) -> String {
        diagnosis(self, required)
    }
}

fn diagnosis(entry: &Entry, required: Verdict) -> String {
    let outcome = &entry.outcome;
    let source = if entry.run().is_some() { "output".into() } else { entry.name() };
    let mut before: String =
        findings::headline(outcome).iter().map(|it| printable(it) + "\n").collect();
    if let Some(error) = &outcome.error {
        before += &render(Group::with_title(Level::ERROR.primary_title(printable(error))));
        before.extend(outcome.notes.iter().map(|line| format!("  | {}\n", printable(line))));
    }
    before.extend(findings::causes(outcome).map(|cause| finding(cause, Level::HELP, &source)));
    let (faults, more) = findings::faults(outcome);
    let faults = faults.into_iter().map(|fault| finding(fault, Level::ERROR, &source));
    let after = faults.chain(more.map(|more| more + "\n")).collect();

    let mut verdict = format!("{}: {}", entry.name(), coloured(Some(entry), 0));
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

fn again(entry: &Entry) -> String {
    let Some(run) = entry.run() else { return String::new() };
    let command = run.command.as_ref().map(|it| format!(" To run it again:\n  {}", printable(it)));
    format!("The program was given {}.{}", run.given(), command.unwrap_or_default())
}

fn size((side, runs): (usize, Vec<&Entry>)) -> String {
    let (n, holes, board) = (side.ilog2(), side * side, format!("{side}×{side}"));
    let part = if runs.len() < holes { format!(", out of {holes} holes") } else { String::new() };
    format!("n = {n:<2} {board:>9}  {}{part}\n", counts(runs.iter().copied()))
}

/// A line of a table: some cells, an entry's verdict, and a remark.
struct Row<'a> {
    cells: Vec<String>,
    /// `None` if all is exactly right.
    entry: Option<&'a Entry>,
    remark: String,
}

fn row(entry: &Entry) -> Row<'_> {
    let ((earned, offered), outcome) = (entry.points(), &entry.outcome);
    let rubric = entry.rubric().into_iter();
    let rubric = rubric.flat_map(|it| [format!("{earned}/{offered}"), it.visibility.name().into()]);
    let mut remark = findings::remark(entry, first_sentence);
    if outcome.fault_count() > 1 && outcome.answers.is_none() && !remark.is_empty() {
        remark += &format!(" ({})", outcome.summary());
    }
    Row { cells: [entry.name()].into_iter().chain(rubric).collect(), entry: Some(entry), remark }
}

fn table<'a>(rows: impl Iterator<Item = Row<'a>>) -> String {
    let rows = Vec::from_iter(rows);
    let widest = |column: usize| rows.iter().map(|row| row.cells[column].width()).max();
    let widths =
        Vec::from_iter((0..rows.first().map_or(0, |row| row.cells.len())).flat_map(widest));
    let line = |Row { cells, entry, remark }: &Row| {
        let pad = |(cell, &width): (&String, &usize)| {
            format!("{cell}{}  ", " ".repeat(width.min(72).saturating_sub(cell.width())))
        };
        let width = if remark.is_empty() { 0 } else { "shared-labels  ".len() };
        let start: String = cells.iter().zip(&widths).map(pad).collect();
        format!("{start}{}{}\n", coloured(*entry, width), printable(remark))
    };
    rows.iter().map(line).collect()
}

fn counts<'a>(entries: impl IntoIterator<Item = &'a Entry> + Clone) -> String {
    let count = |(count, entry)| format!("{count} {}", coloured(Some(entry), 0));
    let counts = Vec::from_iter(tally(entries.clone()).into_values().map(count));
    format!("{} ({})", passes(entries), counts.join(", "))
}

/// An entry's verdict. Green is for what an autograder accepts too.
fn coloured(entry: Option<&Entry>, width: usize) -> String {
    let colour = match entry {
        Some(entry) if !entry.passes => AnsiColor::Red,
        Some(entry) if entry.passes_inexactly() => AnsiColor::Yellow,
        _ => AnsiColor::Green,
    };
    let verdict = entry.map_or(Verdict::Exact, |entry| entry.outcome.verdict);
    let style = colour.on_default().bold();
    format!("{style}{verdict:width$}{style:#}")
}

/// The parts that aren't empty, with an empty line between them.
fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts.into_iter().filter(|part| !part.is_empty());
    Vec::from_iter(parts.map(|part| format!("{}\n", part.trim_end_matches('\n')))).join("\n")
}
