//! A line of JSON for each entry or student. Fields are only ever added.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::batch::Batch;
use super::entry::{Entry, Subject};
use super::gradebook::{Gradebook, Person};
use super::text::spelled;
use super::watched::Watched;

impl Entry {
    /// Writes an object on a line.
    pub fn write_json(&self, writer: impl Write) -> io::Result<()> {
        write_line(&self.json(), writer)
    }

    /// Its subject's fields, its outcome's, and those of its rubric.
    pub fn json(&self) -> Value {
        let file = match &self.subject {
            Subject::File(path, _) => Some(json!({"file": spelled(path.as_os_str(), r"\")})),
            Subject::Run(_) => None,
        };
        let asked =
            self.problem().map(|it| json!({"n": it.n(), "asked": [it.hole().row, it.hole().col]}));
        let rubric = self.rubric().map(|rubric| {
            json!({
                "name": rubric.name,
                "points": rubric.points,
                "score": self.points().0,
                "visibility": rubric.visibility.name(),
            })
        });
        let parts = [file, asked, Some(self.outcome.json()), rubric].into_iter().flatten();
        let watched = self.watched.as_ref().map(|watched| Watched::fields(Some(watched)));
        let fields = |part| if let Value::Object(fields) = part { Some(fields) } else { None };
        let parts = parts.filter_map(fields).chain(watched);
        Value::Object(parts.flatten().collect())
    }
}

impl Batch {
    /// Writes an object on a line for each entry.
    pub fn write_json(&self, mut writer: impl Write) -> io::Result<()> {
        self.entries.iter().try_for_each(|entry| entry.write_json(&mut writer))
    }
}

impl Gradebook {
    /// Writes an object on a line for each student.
    pub fn write_json(&self, mut writer: impl Write) -> io::Result<()> {
        for student in &self.students {
            let results = self.cases.iter().zip(&student.verdicts).zip(self.points(student));
            let cases = results.map(|((case, verdict), score)| {
                let (n, hole) = (case.problem.n(), case.problem.hole());
                let (asked, verdict) = ([hole.row, hole.col], verdict.name());
                json!({"n": n, "asked": asked, "verdict": verdict, "score": score})
            });
            let Person { name, id, email } = &student.person;
            let failure = student.shown.as_deref().filter(|entry| !entry.passes);
            let object = json!({
                "student": name,
                "score": self.score(student),
                "max_score": self.max_score(),
                "id": id,
                "email": email,
                "program": student.program,
                "cases": Value::from_iter(cases),
                "failure": failure.map(Entry::json),
            });
            write_line(&object, &mut writer)?;
        }
        Ok(())
    }
}

pub(super) fn write_line(object: &Value, mut writer: impl Write) -> io::Result<()> {
    // JSON allows the later control characters as they are, but a terminal would obey them.
    let escape =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    writeln!(writer, "{}", object.to_string().chars().map(escape).collect::<String>())
}
