//! The report for the grade book. Columns are only ever added.

use std::io::{self, Write};

use super::entry::{Entry, Run, Subject};
use super::findings::remark;
use crate::console::printable;

/// Excel reads a CSV as UTF-8 only after this.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub fn write(entries: &[&Entry], for_excel: bool, mut writer: impl Write) -> io::Result<()> {
    if for_excel {
        writer.write_all(BYTE_ORDER_MARK.as_bytes())?;
    }
    let mut csv = ::csv::Writer::from_writer(writer);
    for (index, fields) in entries.iter().map(|entry| fields(entry)).enumerate() {
        if index == 0 {
            csv.write_record(fields.iter().map(|(heading, _)| heading))?;
        }
        csv.write_record(fields.iter().map(|(_, value)| value))?;
    }
    csv.flush()
}

fn fields(entry: &Entry) -> Vec<(&'static str, String)> {
    let outcome = &entry.outcome;
    let number = |number: Option<usize>| number.map(|it| it.to_string()).unwrap_or_default();
    let mut fields = match &entry.subject {
        Subject::File(_) => vec![("file", inert(&entry.name()))],
        Subject::Run(Run { problem, .. }) => vec![
            ("n", problem.n().to_string()),
            ("asked_row", problem.hole().row.to_string()),
            ("asked_col", problem.hole().col.to_string()),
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
        ("mistake", outcome.mistake().unwrap_or_default().kind.into()),
        ("message", inert(&printable(&ascii(&remark(outcome, |whole| whole))))),
    ]);
    if let Some(rubric) = entry.rubric() {
        fields.extend([
            ("name", inert(&printable(&rubric.name))),
            ("points", rubric.points.to_string()),
            ("score", entry.points().0.to_string()),
            ("visibility", rubric.visibility.into()),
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
