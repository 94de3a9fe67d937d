//! The report for the grade book. Columns are only ever added.

use std::io::{self, Write};

use super::batch::Batch;
use super::entry::{Entry, Subject};
use super::findings::remark;
use super::gradebook::{Gradebook, Student};
use super::text::printable;

/// How the files start.
pub const OPENINGS: [&str; 3] =
    ["file,verdict,passed,", "n,asked_row,asked_col,", "student,score,max_score,"];

/// Headings, each with a row's value.
type Row = Vec<(String, String)>;

impl Batch {
    /// Writes a row for each entry.
    pub fn write_csv(&self, writer: impl Write) -> io::Result<()> {
        write(self.entries.iter().map(|entry| row(fields(entry))), writer)
    }
}

impl Gradebook {
    /// Writes a row for each student, with a column for each case.
    pub fn write_csv(&self, writer: impl Write) -> io::Result<()> {
        let mut headings: Vec<String> = Vec::new();
        for name in self.cases.iter().map(|case| inert(&case.name())) {
            // A case may be listed twice, but a spreadsheet's column needs a name of its own.
            let copies = headings.iter().filter(|heading| heading.starts_with(&name)).count();
            let is_taken = headings.contains(&name);
            headings.push(if is_taken { format!("{name} #{}", copies + 1) } else { name });
        }
        write(self.students.iter().map(|student| self.row(student, &headings)), writer)
    }

    fn row(&self, student: &Student, cases: &[String]) -> Row {
        let (person, text) = (&student.person, |text| inert(&printable(text)));
        let mut fields = row([
            ("student", text(&person.name)),
            ("score", self.score(student).to_string()),
            ("max_score", self.max_score().to_string()),
        ]);
        fields.extend(cases.iter().cloned().zip(self.points(student).map(|it| it.to_string())));
        fields.extend(row(mistake(student.shown.as_deref())));
        let last = [("program", &student.program), ("id", &person.id), ("email", &person.email)];
        fields.extend(row(last.map(|(heading, value)| (heading, text(value)))));
        fields
    }
}

fn write(rows: impl Iterator<Item = Row>, writer: impl Write) -> io::Result<()> {
    let mut csv = ::csv::Writer::from_writer(writer);
    for (index, fields) in rows.enumerate() {
        if index == 0 {
            csv.write_record(fields.iter().map(|(heading, _)| heading))?;
        }
        csv.write_record(fields.iter().map(|(_, value)| value))?;
    }
    csv.flush()
}

fn row(fields: impl IntoIterator<Item = (&'static str, String)>) -> Row {
    fields.into_iter().map(|(heading, value)| (heading.into(), value)).collect()
}

fn mistake(entry: Option<&Entry>) -> [(&'static str, String); 2] {
    let kind = entry.and_then(Entry::mistake).unwrap_or_default().kind;
    let message = entry.map(|entry| remark(entry, |whole| whole)).unwrap_or_default();
    [("mistake", kind.into()), ("message", inert(&printable(&ascii(&message))))]
}

fn fields(entry: &Entry) -> Vec<(&'static str, String)> {
    let outcome = &entry.outcome;
    let number = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
    let mut fields = match &entry.subject {
        Subject::File(..) => vec![("file", inert(&entry.name()))],
        Subject::Run(run) => vec![
            ("n", run.case.problem.n().to_string()),
            ("asked_row", run.case.problem.hole().row.to_string()),
            ("asked_col", run.case.problem.hole().col.to_string()),
        ],
    };
    fields.extend([
        ("verdict", outcome.verdict.to_string()),
        ("passed", if entry.passes { "yes" } else { "no" }.into()),
        ("rows", number(outcome.size.map(|(rows, _)| rows))),
        ("cols", number(outcome.size.map(|(_, cols)| cols))),
        ("hole_row", number(outcome.hole.map(|hole| hole.row))),
        ("hole_col", number(outcome.hole.map(|hole| hole.col))),
        ("faults", outcome.fault_count().to_string()),
    ]);
    fields.extend(mistake(Some(entry)));
    if let Some(rubric) = entry.rubric() {
        fields.extend([
            ("name", inert(&printable(&rubric.name))),
            ("points", rubric.points.to_string()),
            ("score", entry.points().0.to_string()),
            ("visibility", rubric.visibility.name().into()),
        ]);
    }
    fields
}

/// Our own words in ASCII, which reads the same in any code page. The student's are in backticks.
fn ascii(message: &str) -> String {
    let spell = |(index, part): (usize, &str)| match index % 2 {
        0 => part.replace('×', "x").replace('≥', ">=").replace('≤', "<=").replace('→', "->"),
        _ => part.into(),
    };
    Vec::from_iter(message.split('`').enumerate().map(spell)).join("`").replace('…', "...")
}

/// Keeps a spreadsheet from taking text for a formula, also one that splits fields at semicolons.
fn inert(text: &str) -> String {
    // `'=a` is guarded too, or it would be the same as a guarded `=a`.
    let is_formula =
        |part: &str| part.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']);
    let guard = |part: &str| if is_formula(part) { format!("'{part}") } else { part.into() };
    text.split(';').map(guard).collect::<Vec<String>>().join(";")
}
