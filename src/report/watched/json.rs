//! A watched run's finding for other programs.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::told::Watched;
use crate::diagnose::recording::{Frame, Remark};
use crate::report::entry::Entry;
use crate::report::json::write_line;

impl Watched {
    /// The fields `first_wrong`, which is `null` unless a write is wrong, and `finding`. Without
    /// a watched run, both are `null`.
    pub fn fields(watched: Option<&Self>) -> Map<String, Value> {
        let wrong = watched.filter(|watched| watched.kind().is_wrong_write());
        let fields = [("first_wrong", wrong), ("finding", watched)];
        fields.into_iter().map(|(name, it)| (name.into(), it.map(Self::json).into())).collect()
    }

    /// Writes on a line the object of a run's `entry`, with those fields.
    pub fn write_json(watched: Option<&Self>, entry: &Entry, writer: impl Write) -> io::Result<()> {
        let mut object = entry.json();
        Self::fields(watched).into_iter().for_each(|(name, value)| object[name] = value);
        write_line(&object, writer)
    }

    fn json(&self) -> Value {
        let finding = &self.finding;
        let (Remark { message, stack }, why) = (&finding.remark, self.tells_why);
        json!({
            "kind": why.then_some(finding.kind.name()),
            "message": if why { message.clone() } else { self.heading() },
            "cell": finding.cell,
            "lines": finding.lines,
            "stack": Value::from_iter(stack.iter().take(if why { stack.len() } else { 1 }).map(frame)),
            "wrong_call": finding.wrong_call.as_ref().filter(|_| why).map(|it| remark(&it.remark)),
            "end": finding.aftermath.as_ref().filter(|_| why).map(remark),
        })
    }
}

fn remark(Remark { message, stack }: &Remark) -> Value {
    let frame = stack.first();
    json!({"message": message, "file": frame.map(|it| &it.file), "line": frame.map(|it| it.line)})
}

fn frame(frame: &Frame) -> Value {
    let arguments = frame.arguments.iter().map(|argument| {
        let number = argument.text.parse::<i64>().map(Value::from);
        (argument.name.clone(), number.unwrap_or_else(|_| argument.text.as_str().into()))
    });
    let arguments = Map::from_iter(arguments);
    json!({"function": frame.function, "file": frame.file, "line": frame.line, "arguments": arguments})
}
