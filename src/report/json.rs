//! The reports for other programs: a line of JSON for each entry or student.
//!
//! Fields are only ever added, and `docs/reports.md` lists them.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::batch::Batch;
use super::entry::{Entry, Subject};
use super::gradebook::{Gradebook, Student};
use super::text::spell_name;
use crate::board::{Cell, Fault};
use crate::diagnose::{Diagnosis, Feedback, Finding, QuotedLine, StackFrame};

impl Diagnosis {
    /// Returns an object with `verdict`, `rows`, `cols`, `hole`, `faults`, `fault_count`, `hints`,
    /// `notes` and `headline`. Without a board, the first note says why.
    pub fn json(&self) -> Value {
        let faults: Vec<Value> = self.faults.iter().map(|(fault, _)| fault_json(fault)).collect();
        let hints: Vec<Value> = self.mismatch.iter().chain(&self.hints).map(hint_json).collect();
        let mut notes: Vec<String> =
            self.failure.iter().map(|failure| failure.message.clone()).collect();
        notes.extend(self.notes.iter().map(ToString::to_string));
        json!({
            "verdict": self.verdict.name(),
            "rows": self.size.map(|(rows, _)| rows),
            "cols": self.size.map(|(_, cols)| cols),
            "hole": self.hole.map(cell_json),
            "faults": faults,
            "fault_count": self.fault_count(),
            "hints": hints,
            "notes": notes,
            "headline": self.headline(),
        })
    }
}

impl Entry {
    /// Returns an object with the fields of its subject, its diagnosis and its rubric, and with what
    /// was watched if the run was.
    pub fn json(&self) -> Value {
        let mut object = json!({});
        if let Subject::File(path, _) = &self.subject {
            object["file"] = spell_name(path.as_os_str(), r"\").into();
        }
        if let Some(problem) = self.problem() {
            object["n"] = problem.n().into();
            object["asked"] = cell_json(problem.hole());
        }
        if let Value::Object(fields) = self.diagnosis.json() {
            for (name, value) in fields {
                object[name] = value;
            }
        }
        if let Some(rubric) = self.rubric() {
            object["name"] = rubric.name.as_str().into();
            object["points"] = rubric.points.into();
            object["score"] = self.points_earned().into();
            object["visibility"] = rubric.visibility.name().into();
        }
        if !self.diagnosis.watched.is_empty() {
            add_watched_fields(&mut object, &self.diagnosis);
        }
        object
    }

    /// Writes its object on a line.
    pub fn write_json(&self, writer: impl Write) -> io::Result<()> {
        write_line(&self.json(), writer)
    }

    /// Writes its object on a line, with `first_wrong` and `finding` even where they are `null`.
    pub fn write_debug_json(&self, writer: impl Write) -> io::Result<()> {
        let mut object = self.json();
        add_watched_fields(&mut object, &self.diagnosis);
        write_line(&object, writer)
    }
}

impl Batch {
    /// Writes an object on a line for each entry.
    pub fn write_json(&self, mut writer: impl Write) -> io::Result<()> {
        for entry in &self.entries {
            entry.write_json(&mut writer)?;
        }
        Ok(())
    }
}

impl Gradebook {
    /// Writes an object on a line for each student.
    pub fn write_json(&self, mut writer: impl Write) -> io::Result<()> {
        for student in &self.students {
            write_line(&self.student_json(student), &mut writer)?;
        }
        Ok(())
    }

    fn student_json(&self, student: &Student) -> Value {
        let mut cases = Vec::new();
        for (index, score) in self.points(student).enumerate() {
            let problem = self.cases[index].problem;
            cases.push(json!({
                "n": problem.n(),
                "asked": cell_json(problem.hole()),
                "verdict": student.verdicts[index].name(),
                "score": score,
            }));
        }
        let failure = student.shown.as_deref().filter(|entry| !entry.passes);
        json!({
            "student": student.person.name,
            "score": self.score(student),
            "max_score": self.max_score(),
            "id": student.person.id,
            "email": student.person.email,
            "program": student.program,
            "cases": cases,
            "failure": failure.map(Entry::json),
            "status": student.status(),
            "reason": student.review.as_ref().map(|review| &review.reason),
            "late": student.is_late,
        })
    }
}

fn write_line(object: &Value, mut writer: impl Write) -> io::Result<()> {
    // JSON allows the control characters from U+007F on as they are, but a terminal would obey them.
    let mut line = String::new();
    for c in object.to_string().chars() {
        if c.is_control() {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    writeln!(writer, "{line}")
}

fn cell_json(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}

fn fault_json(fault: &Fault) -> Value {
    let cells: Vec<Value> = fault.cells.iter().copied().map(cell_json).collect();
    json!({"kind": fault.kind.name(), "message": fault.message, "cells": cells, "line": fault.line})
}

fn hint_json(hint: &Finding) -> Value {
    let mut object =
        json!({"kind": hint.name(), "message": hint.message, "basis": hint.basis.name()});
    if let Some(call) = hint.call() {
        object["call"] = json!({
            "top": call.top,
            "left": call.left,
            "size": call.size,
            "hole": cell_json(call.hole),
        });
    }
    object
}

/// Adds `finding`, and `first_wrong`, which is the same unless the finding is no wrong write.
fn add_watched_fields(object: &mut Value, diagnosis: &Diagnosis) {
    let finding = diagnosis.watched.first();
    let json = finding.map_or(Value::Null, |finding| watched_json(finding, diagnosis));
    let is_wrong_write = finding.is_some_and(|finding| finding.kind.is_wrong_write());
    object["first_wrong"] = if is_wrong_write { json.clone() } else { Value::Null };
    object["finding"] = json;
}

fn watched_json(finding: &Finding, diagnosis: &Diagnosis) -> Value {
    let place = finding.place();
    let mut object = json!({
        "kind": finding.name(),
        "message": finding.message,
        "cell": place.and_then(|place| place.position),
        "lines": place.map(|place| &place.lines),
        "stack": finding.stack.iter().map(frame_json).collect::<Vec<Value>>(),
        "origin": finding.origin.iter().map(origin_json).collect::<Vec<Value>>(),
        "wrong_call": diagnosis.wrong_call().map(sequel_json),
        "end": diagnosis.aftermath().map(sequel_json),
    });
    if diagnosis.feedback < Feedback::Cause {
        // Only the line and the cell may be told.
        object["kind"] = Value::Null;
        object["message"] = diagnosis.watched_heading().into();
        object["stack"] = finding.stack.iter().take(1).map(frame_json).collect();
    }
    object
}

/// Returns the object for the wrong call or the crash that goes with a watched finding.
fn sequel_json(finding: &Finding) -> Value {
    let frame = finding.stack.first();
    json!({
        "message": finding.message,
        "file": frame.map(|frame| &frame.file),
        "line": frame.map(|frame| frame.line),
    })
}

fn origin_json(quote: &QuotedLine) -> Value {
    json!({"file": quote.file, "line": quote.line, "message": quote.full_message()})
}

fn frame_json(frame: &StackFrame) -> Value {
    let mut arguments = Map::new();
    for argument in &frame.arguments {
        let value = match argument.text.parse::<i64>() {
            Ok(number) => number.into(),
            Err(_) => argument.text.as_str().into(),
        };
        arguments.insert(argument.name.clone(), value);
    }
    json!({"function": frame.function, "file": frame.file, "line": frame.line, "arguments": arguments})
}
