//! The reports for a spreadsheet or a grade book.
//!
//! Columns are only ever added. To add one, add a line at the end of [`entry_row`] or
//! [`Gradebook::student_row`], add the same field in `json.rs`, and list it in `docs/reports.md`.

use std::io::{self, Write};

use super::batch::Batch;
use super::entry::{Entry, Subject};
use super::gradebook::{Gradebook, Student};
use super::text::printable;

/// How the three kinds of file start. By this, a later run knows one from a submission.
pub(super) const OPENINGS: [&str; 3] =
    ["file,verdict,passed,", "n,asked_row,asked_col,", "student,score,max_score,"];

/// The values of one row, each with its column's heading.
#[derive(Default)]
struct CsvRow {
    headings: Vec<String>,
    values: Vec<String>,
}

impl CsvRow {
    /// Adds a value of our own, such as a number or a verdict.
    fn add(&mut self, heading: &str, value: impl ToString) {
        self.headings.push(heading.into());
        self.values.push(value.to_string());
    }

    /// Adds a number, or leaves the column empty.
    fn add_optional(&mut self, heading: &str, number: Option<impl ToString>) {
        self.add(heading, number.map(|number| number.to_string()).unwrap_or_default());
    }

    /// Adds text that a user wrote.
    fn add_text(&mut self, heading: &str, text: &str) {
        self.add(heading, guard_formulas(&printable(text)));
    }

    /// Adds the columns that say what went wrong in an entry.
    fn add_mistake(&mut self, entry: Option<&Entry>) {
        let diagnosis = entry.map(|entry| &entry.diagnosis);
        let finding = diagnosis.and_then(|diagnosis| diagnosis.main_finding());
        let message = diagnosis.map(|diagnosis| diagnosis.remark(|whole| whole));
        self.add("mistake", finding.map_or("", |finding| finding.name()));
        self.add_text("message", &to_ascii(&message.unwrap_or_default()));
    }
}

impl Batch {
    /// Writes a row for each entry.
    pub fn write_csv(&self, writer: impl Write) -> io::Result<()> {
        write_rows(self.entries.iter().map(entry_row), writer)
    }
}

fn entry_row(entry: &Entry) -> CsvRow {
    let diagnosis = &entry.diagnosis;
    let mut row = CsvRow::default();
    match &entry.subject {
        Subject::File(..) => row.add_text("file", &entry.name()),
        Subject::Run(run) => {
            row.add("n", run.case.problem.n());
            row.add("asked_row", run.case.problem.hole().row);
            row.add("asked_col", run.case.problem.hole().col);
        }
    }
    row.add("verdict", diagnosis.verdict);
    row.add("passed", if entry.passes { "yes" } else { "no" });
    row.add_optional("rows", diagnosis.size.map(|(rows, _)| rows));
    row.add_optional("cols", diagnosis.size.map(|(_, cols)| cols));
    row.add_optional("hole_row", diagnosis.hole.map(|hole| hole.row));
    row.add_optional("hole_col", diagnosis.hole.map(|hole| hole.col));
    row.add("faults", diagnosis.fault_count());
    row.add_mistake(Some(entry));
    if let Some(rubric) = entry.rubric() {
        row.add_text("name", &rubric.name);
        row.add("points", rubric.points);
        row.add("score", entry.points_earned());
        row.add("visibility", rubric.visibility.name());
    }
    row
}

impl Gradebook {
    /// Writes a row for each student, with a column for each case.
    pub fn write_csv(&self, writer: impl Write) -> io::Result<()> {
        let case_headings = self.case_headings();
        let rows = self.students.iter().map(|student| self.student_row(student, &case_headings));
        write_rows(rows, writer)
    }

    /// Returns a heading for each case. One that is listed twice gets a number, because a
    /// spreadsheet's column needs a name of its own.
    fn case_headings(&self) -> Vec<String> {
        let mut headings: Vec<String> = Vec::new();
        for case in &self.cases {
            let mut heading = guard_formulas(&case.name());
            if headings.contains(&heading) {
                let copies = headings.iter().filter(|other| other.starts_with(&heading)).count();
                heading += &format!(" #{}", copies + 1);
            }
            headings.push(heading);
        }
        headings
    }

    fn student_row(&self, student: &Student, case_headings: &[String]) -> CsvRow {
        let mut row = CsvRow::default();
        row.add_text("student", &student.person.name);
        row.add_optional("score", self.score(student));
        row.add("max_score", self.max_score());
        for (heading, points) in case_headings.iter().zip(self.points(student)) {
            row.add_optional(heading, points);
        }
        row.add_mistake(student.shown.as_deref());
        row.add_text("program", &student.program);
        row.add_text("id", &student.person.id);
        row.add_text("email", &student.person.email);
        row.add("status", student.status());
        let reason = student.review.as_ref().map_or("", |review| &review.reason);
        row.add_text("reason", &to_ascii(reason));
        row.add("late", student.is_late);
        row
    }
}

fn write_rows(rows: impl Iterator<Item = CsvRow>, writer: impl Write) -> io::Result<()> {
    let mut csv = ::csv::Writer::from_writer(writer);
    for (index, row) in rows.enumerate() {
        if index == 0 {
            csv.write_record(&row.headings)?;
        }
        csv.write_record(&row.values)?;
    }
    csv.flush()
}

/// Spells our own symbols in ASCII, which reads the same in any code page. What is between backticks
/// is the student's, and stays.
fn to_ascii(message: &str) -> String {
    let mut parts = Vec::new();
    for (index, part) in message.split('`').enumerate() {
        parts.push(if index % 2 == 0 {
            part.replace('×', "x").replace('≥', ">=").replace('≤', "<=").replace('→', "->")
        } else {
            part.into()
        });
    }
    parts.join("`").replace('…', "...")
}

/// Keeps a spreadsheet from taking text for a formula, by a `'` in front of it.
///
/// In many countries a spreadsheet splits fields at semicolons, so what follows one is guarded too.
/// So is `'=a`, which would otherwise be the same as a guarded `=a`.
fn guard_formulas(text: &str) -> String {
    let mut parts = Vec::new();
    for part in text.split(';') {
        let start = part.trim_start_matches('\'').trim_start();
        let guard = if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        parts.push(format!("{guard}{part}"));
    }
    parts.join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_wherever_a_field_may_start() {
        assert_eq!(guard_formulas("=1+1; @a;b-c"), "'=1+1;' @a;b-c");
        assert_eq!(guard_formulas("'=a"), "''=a");
    }

    #[test]
    fn only_our_own_symbols_become_ascii() {
        assert_eq!(to_ascii("a 2×2 block holds `×`"), "a 2x2 block holds `×`");
    }
}
