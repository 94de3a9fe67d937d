//! Gradescope's results.json: a test for each run.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::entry::{Entry, Rubric};
use super::totals::passes;
use super::{Lead, Summary, markup};

/// How much of pictures the visible cases get, and the others as much again. With one allowance for
/// both, a missing picture would tell of hidden failures.
const PICTURE_BYTES: usize = 300_000;

pub fn write(entries: &[&Entry], summary: &Summary, mut writer: impl Write) -> io::Result<()> {
    let mut spent = [0, 0];
    let test = |(index, entry): (usize, &&Entry)| {
        let mut output = format!("<p>{}</p>", markup::verdict(entry, summary.required));
        if !entry.passes {
            let spent = &mut spent[usize::from(entry.is_visible())];
            *spent += entry.picture.as_ref().map_or(0, |picture| picture.png.len());
            output += &markup::causes(entry);
            if let Some(picture) = entry.picture.as_ref().filter(|_| *spent <= PICTURE_BYTES) {
                output += &(markup::picture(picture) + &markup::key(picture));
            }
            output += &markup::faults(entry);
            output.extend(entry.run().map(markup::input));
        }
        let (score, max_score) = entry.points();
        json!({
            "name": entry.name(),
            "number": (index + 1).to_string(),
            "score": score,
            "max_score": max_score,
            "status": if entry.passes { "passed" } else { "failed" },
            "visibility": entry.rubric().unwrap_or(&Rubric::default()).visibility,
            "output": output,
            "output_format": "html",
        })
    };
    let results = json!({
        "output": opening(entries, summary),
        "output_format": "html",
        "tests": Value::from_iter(entries.iter().enumerate().map(test)),
    });
    writeln!(writer, "{results:#}")
}

/// What students read first. Only the visible cases go into it.
fn opening(entries: &[&Entry], summary: &Summary) -> String {
    let visible = Vec::from_iter(entries.iter().copied().filter(|entry| entry.is_visible()));
    let mut html = match visible.len() {
        0 => "<p>No case is shown yet.</p>".into(),
        _ => format!("<p>Of the cases shown, {}.</p>", passes(&visible)),
    };
    if let Some(Lead { entry, opening }) = &summary.visible_lead {
        html += &(markup::paragraphs(opening) + &markup::causes(entry));
    }
    html
}
