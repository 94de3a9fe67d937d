//! Results for other programs: JSON lines and CSV.

use std::io::{self, Write};

use plot_tiles::{Cell, Verdict};
use serde_json::{Value, json};

use super::outcome::{Outcome, Subject};
use crate::console::printable;

pub fn json(outcome: &Outcome) -> String {
    let pair = |cell: &Cell| [cell.row, cell.col];
    let faults = outcome.faults.iter().map(|fault| {
        let cells: Vec<_> = fault.cells.iter().map(pair).collect();
        json!({"kind": fault.kind.name(), "message": fault.message, "cells": cells, "line": fault.line})
    });
    let hints =
        outcome.hints.iter().map(|hint| json!({"kind": hint.kind.name(), "message": hint.message}));
    let notes = outcome.cause.iter().chain(&outcome.stderr).chain(&outcome.notes);

    let mut object = match &outcome.subject {
        Subject::File(path) => json!({"file": path.to_string_lossy()}),
        Subject::Run { problem, .. } => json!({"n": problem.n(), "asked": pair(&problem.hole())}),
    };
    object["verdict"] = outcome.verdict.name().into();
    object["rows"] = outcome.size.map(|(rows, _)| rows).into();
    object["cols"] = outcome.size.map(|(_, cols)| cols).into();
    object["hole"] = outcome.hole.as_ref().map(pair).into();
    object["faults"] = Value::from_iter(faults);
    object["fault_count"] = outcome.fault_count().into();
    object["hints"] = Value::from_iter(hints);
    object["notes"] = Value::from_iter(notes.map(String::as_str));
    // JSON allows the later control characters as they are, but a terminal would obey them.
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    object.to_string().chars().map(escape).collect()
}

pub fn write_csv(outcomes: &[Outcome], required: Verdict, writer: impl Write) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(writer);
    for (index, outcome) in outcomes.iter().enumerate() {
        let number =
            |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
        let (mistake, message) = outcome.mistake().unwrap_or_default();
        let mut fields = match &outcome.subject {
            Subject::File(_) => vec![("file", inert(&outcome.name()))],
            Subject::Run { problem, .. } => {
                let Cell { row, col } = problem.hole();
                vec![
                    ("n", problem.n().to_string()),
                    ("asked_row", row.to_string()),
                    ("asked_col", col.to_string()),
                ]
            }
        };
        fields.extend([
            ("verdict", outcome.verdict.to_string()),
            ("passed", if outcome.passes(required) { "yes" } else { "no" }.into()),
            ("rows", number(outcome.size.map(|(rows, _)| rows))),
            ("cols", number(outcome.size.map(|(_, cols)| cols))),
            ("hole_row", number(outcome.hole.map(|hole| hole.row))),
            ("hole_col", number(outcome.hole.map(|hole| hole.col))),
            ("faults", outcome.fault_count().to_string()),
            ("mistake", mistake.into()),
            ("message", inert(&printable(message))),
        ]);
        if index == 0 {
            csv.write_record(fields.iter().map(|(heading, _)| heading))?;
        }
        csv.write_record(fields.iter().map(|(_, value)| value))?;
    }
    csv.flush()
}

/// Keeps a spreadsheet from taking text for a formula, also one that splits fields at semicolons.
fn inert(text: &str) -> String {
    let guard = |part: &str| {
        if part.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{part}")
        } else {
            part.into()
        }
    };
    text.split(';').map(guard).collect::<Vec<String>>().join(";")
}
