//! The reports for the terminal. They carry colour codes, which the caller strips where they are
//! not wanted.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::batch::{Batch, count_passes, group_by_verdict, inexact_warning};
use super::entry::{Entry, Run};
use super::gradebook::{Gradebook, Student};
use super::text::{describe_stack, first_sentence, printable, source_line};
use crate::board::count_noun;
use crate::diagnose::{Paragraph, QuotedLine, REJECTED, Tone, Verdict};
use crate::read::Excerpt;

/// One long name does not widen a table's column past this.
const MAX_COLUMN_WIDTH: usize = 72;
/// The longest verdict, and the gap after it.
const VERDICT_WIDTH: usize = "shared-labels  ".len();

impl Entry {
    /// Returns the report on one output: the cause, the board, the faults and the verdict.
    pub fn text(&self, required: Verdict) -> String {
        let diagnosis = &self.diagnosis;
        let output_name = if self.run().is_some() { "output".into() } else { self.name() };
        let render_all = |paragraphs: Vec<Paragraph>| -> String {
            paragraphs.iter().map(|paragraph| render(paragraph, &output_name)).collect()
        };
        let causes = render_all(diagnosis.causes());
        let board = self.text_board.clone().unwrap_or_default();
        if diagnosis.watched_finding().is_some() {
            // The board is the one at the wrong write, which the final faults would not match.
            return join_sections([causes, board]);
        }

        let mut verdict = format!("{}: {}", self.name(), coloured_verdict(Some(self)));
        if let Some((rows, cols)) = diagnosis.size {
            let hole = diagnosis.hole.map(|hole| format!(", hole {hole}")).unwrap_or_default();
            verdict += &format!(" ({rows}×{cols}{hole}): {}", self.explain_verdict(required));
        }
        join_sections([causes, board, render_all(diagnosis.symptoms()), verdict])
    }
}

impl Batch {
    /// Returns the report on them all. A class's files get a line each. A program's runs get the passes
    /// for each size or listed case, and then the run that explains the rest.
    pub fn text(&self) -> String {
        if !self.has_runs() {
            let mut totals = vec![count_verdicts(&self.entries)];
            totals.extend(inexact_warning(&self.entries));
            return join_sections([self.table(), totals.join("\n")]);
        }
        let totals = match self.score() {
            Some(score) => {
                let total = format!("Score: {score}; {}", count_verdicts(&self.entries));
                join_sections([self.table(), total])
            }
            None => self.runs_by_side().iter().map(|(&side, runs)| size_line(side, runs)).collect(),
        };
        join_sections([self.headline(), totals, self.preamble.caveats.join("\n"), self.one_run()])
    }

    /// Says which program it was, and how it did.
    fn headline(&self) -> String {
        let program = printable(&self.preamble.subject);
        let total = self.entries.len();
        let runs = count_noun(total, "run");
        let count =
            |test: fn(&Entry) -> bool| self.entries.iter().filter(|entry| test(entry)).count();
        let exact = count(|entry| entry.diagnosis.verdict == Verdict::Exact);
        let rejected = count(|entry| entry.diagnosis.is_right_but_rejected());
        let failed = count(|entry| !entry.passes);

        if rejected > 0 && exact + rejected == total {
            format!("The tiling of `{program}` is right, but {REJECTED} in {rejected} of {runs}.")
        } else if failed > 0 {
            let mut sentences = vec![format!("`{program}` fails {failed} of {runs}.")];
            sentences.extend(inexact_warning(&self.entries));
            sentences.join(" ")
        } else if total == 1 {
            format!("The run passes: `{program}`.")
        } else {
            format!("All {runs} pass: `{program}`.")
        }
    }

    /// Returns the report on the run that explains the others, if any needs explaining.
    fn one_run(&self) -> String {
        let required = self.preamble.required;
        if let Some(explanation) = &self.explanation {
            let entry = &explanation.entry;
            let rerun = entry.run().map(how_to_rerun).unwrap_or_default();
            return join_sections([
                explanation.introduction.join("\n"),
                entry.text(required),
                rerun,
            ]);
        }
        let shown = match self.entries.as_slice() {
            [only] => Some(only),
            entries => entries.iter().find(|entry| entry.passes_inexactly()),
        };
        shown.map(|entry| entry.text(required)).unwrap_or_default()
    }

    fn table(&self) -> String {
        let rows: Vec<TableRow> = self.entries.iter().map(TableRow::for_entry).collect();
        render_table(&rows)
    }
}

impl Gradebook {
    /// Returns a line for each student, and the totals. Those who need a review come first.
    pub fn text(&self) -> String {
        let mut students: Vec<&Student> = self.students.iter().collect();
        students.sort_by_key(|student| student.review.is_none());
        let rows: Vec<TableRow> = students.iter().map(|student| self.table_row(student)).collect();
        let mut totals = vec![format!("{}. {}.", self.count_passes(), self.averages())];
        totals.extend(self.inexact_warning());
        join_sections([render_table(&rows), totals.join("\n")])
    }

    fn table_row(&self, student: &Student) -> TableRow {
        let mut name = printable(&student.person.distinct_name());
        if student.is_late {
            name += " (late)";
        }
        let score = self.score(student).map_or("-".into(), |score| score.to_string());
        let cells = vec![name, format!("{score}/{}", self.max_score())];
        if let Some(review) = &student.review {
            let verdict = ColouredWord { word: "review", colour: AnsiColor::Yellow };
            return TableRow { cells, verdict, remark: review.reason.clone() };
        }

        let entry = student.shown.as_deref();
        let mut remarks = Vec::new();
        if student.has_other_programs {
            remarks.push(format!("from `{}`", student.program));
        }
        remarks.extend(entry.map(|entry| entry.diagnosis.remark(first_sentence)));
        remarks.retain(|remark| !remark.is_empty());
        TableRow { cells, verdict: coloured_verdict(entry), remark: remarks.join(": ") }
    }
}

/// Sets a paragraph as a compiler shows an error. `output_name` is what its excerpt is from.
fn render(paragraph: &Paragraph, output_name: &str) -> String {
    let text = printable(&paragraph.text);
    if paragraph.tone == Tone::Plain && paragraph.source.is_empty() {
        return text + "\n";
    }
    let level = if paragraph.tone == Tone::Help { Level::HELP } else { Level::ERROR };
    let level = match &paragraph.label {
        Some(label) => level.with_name(label),
        None => level.no_name(),
    };
    let mut title = match paragraph.tone {
        Tone::Plain => level.secondary_title(text),
        _ => level.primary_title(text),
    };
    if let Some(kind_name) = paragraph.kind_name {
        title = title.id(kind_name);
    }

    let mut group = Group::with_title(title);
    if let Some((excerpt, place)) = &paragraph.excerpt {
        group = quote_output(group, excerpt, place, output_name);
    }
    let mut rendered = Renderer::styled().render(&[group]) + "\n";
    rendered += &render_source(&paragraph.source);
    for call in describe_stack(paragraph.stack) {
        rendered += &format!("{call}\n");
    }
    for line in &paragraph.verbatim {
        rendered += &format!("  | {}\n", printable(line));
    }
    if paragraph.excerpt.is_some() || !paragraph.source.is_empty() {
        rendered.push('\n');
    }
    rendered
}

/// Adds lines of the output, with a fault's cells underlined.
fn quote_output<'a>(
    group: Group<'a>,
    excerpt: &'a Excerpt,
    place: &'a str,
    output_name: &'a str,
) -> Group<'a> {
    let mut snippet = Snippet::source(&excerpt.text).line_start(excerpt.line).path(output_name);
    for (index, span) in excerpt.spans.iter().enumerate() {
        let label = if index == 0 { Some(place) } else { None };
        snippet = snippet.annotation(AnnotationKind::Primary.span(span.clone()).label(label));
    }
    group.element(snippet)
}

/// Sets lines of the program, each with what it does below it. They are not in the file's order, so
/// they can't be set as one snippet.
fn render_source(quotes: &[QuotedLine]) -> String {
    let margin = AnsiColor::BrightBlue.on_default().bold();
    let emphasis = AnsiColor::BrightRed.on_default().bold();
    let width = quotes.iter().map(|quote| quote.line.to_string().len()).max().unwrap_or(0);
    let bar = |number: &str| format!("{margin}{number:>width$} |{margin:#}");
    let spell = |code: &str| printable(&code.replace('\t', " "));

    let mut text = String::new();
    let mut last_file = None;
    for quote in quotes {
        if last_file.replace(&quote.file) != Some(&quote.file) {
            text += &format!(
                "{:width$}{margin}-->{margin:#} {}:{}\n",
                "",
                printable(&quote.file),
                quote.line
            );
        }
        text += &format!("{} {}\n", bar(&quote.line.to_string()), source_line(quote));
        let mut carets = String::new();
        if let Some(span) = &quote.span {
            let indent = spell(quote.source[..span.start].trim_start()).width();
            let underline = "^".repeat(spell(&quote.source[span.clone()]).width());
            carets = format!("{:indent$}{emphasis}{underline}{emphasis:#} ", "");
        }
        for sentence in split_sentences(&printable(&quote.message)) {
            text += &format!("{} {}{sentence}\n", bar(""), std::mem::take(&mut carets));
        }
    }
    text
}

/// Parts a message into its sentences, without their full stops.
fn split_sentences(message: &str) -> impl Iterator<Item = &str> {
    message.split(". ").filter(|sentence| !sentence.is_empty())
}

fn how_to_rerun(run: &Run) -> String {
    let mut given = format!("the input `{}`", printable(&run.input));
    let arguments = run.arguments.join(" ");
    if !arguments.is_empty() {
        given = format!("the arguments `{}` and {given}", printable(&arguments));
    }
    let mut text = format!("The program was given {given}.");
    if let Some(command) = &run.command {
        text += &format!(" To run it again:\n  {}", printable(command));
    }
    text
}

/// Returns a sweep's line for the runs on boards of one `side`.
fn size_line(side: usize, runs: &[&Entry]) -> String {
    let n = side.ilog2();
    let board = format!("{side}×{side}");
    let mut line = format!("n = {n:<2} {board:>9}  {}", count_verdicts(runs.iter().copied()));
    if runs.len() < side * side {
        line += &format!(", out of {} holes", side * side);
    }
    line + "\n"
}

/// Returns a count such as "3 of 5 pass (3 exact, 2 invalid)".
fn count_verdicts<'a>(entries: impl IntoIterator<Item = &'a Entry> + Clone) -> String {
    let counts: Vec<String> = group_by_verdict(entries.clone())
        .values()
        .map(|group| format!("{} {}", group.len(), coloured_verdict(Some(group[0]))))
        .collect();
    format!("{} ({})", count_passes(entries), counts.join(", "))
}

/// A line of a table: some cells, then a verdict, then a remark.
struct TableRow {
    cells: Vec<String>,
    verdict: ColouredWord,
    remark: String,
}

impl TableRow {
    fn for_entry(entry: &Entry) -> Self {
        let mut cells = vec![entry.name()];
        if let Some(rubric) = entry.rubric() {
            cells.push(format!("{}/{}", entry.points_earned(), entry.points_offered()));
            cells.push(rubric.visibility.name().into());
        }
        let diagnosis = &entry.diagnosis;
        let mut remark = diagnosis.remark(first_sentence);
        if !remark.is_empty() && diagnosis.fault_count() > 1 && diagnosis.other_problem.is_none() {
            remark += &format!(" ({})", diagnosis.short_result());
        }
        Self { cells, verdict: coloured_verdict(Some(entry)), remark }
    }
}

fn render_table(rows: &[TableRow]) -> String {
    let mut widths = vec![0; rows.first().map_or(0, |row| row.cells.len())];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(&row.cells) {
            *width = cell.width().min(MAX_COLUMN_WIDTH).max(*width);
        }
    }
    let mut table = String::new();
    for row in rows {
        for (cell, width) in row.cells.iter().zip(&widths) {
            // Padding by `format!` counts characters, and a Chinese one takes two columns.
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            table += &format!("{cell}{padding}  ");
        }
        let verdict_width = if row.remark.is_empty() { 0 } else { VERDICT_WIDTH };
        table += &format!("{:verdict_width$}{}\n", row.verdict, printable(&row.remark));
    }
    table
}

/// A word in bold and in colour. Its colour codes don't count towards a width that it is padded to.
struct ColouredWord {
    word: &'static str,
    colour: AnsiColor,
}

impl fmt::Display for ColouredWord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let style = self.colour.on_default().bold();
        let width = f.width().unwrap_or(0);
        write!(f, "{style}{:width$}{style:#}", self.word)
    }
}

/// Returns an entry's verdict, or `exact` for none. Only what an autograder accepts too is green.
fn coloured_verdict(entry: Option<&Entry>) -> ColouredWord {
    let colour = match entry {
        Some(entry) if !entry.passes => AnsiColor::Red,
        Some(entry) if entry.passes_inexactly() => AnsiColor::Yellow,
        _ => AnsiColor::Green,
    };
    let verdict = entry.map_or(Verdict::Exact, |entry| entry.diagnosis.verdict);
    ColouredWord { word: verdict.name(), colour }
}

/// Joins the sections that aren't empty, with one empty line between each two.
fn join_sections(sections: impl IntoIterator<Item = String>) -> String {
    let sections: Vec<String> = sections
        .into_iter()
        .filter(|section| !section.is_empty())
        .map(|section| format!("{}\n", section.trim_end_matches('\n')))
        .collect();
    sections.join("\n")
}
