//! Gradescope's results.json: a test for each run.

use std::io::{self, Write};

use maud::{Markup, html};
use serde_json::{Value, json};

use super::batch::{Batch, Lead};
use super::entry::Entry;
use super::html::markup;
use super::totals::{inexact, passes};

/// How much of pictures the visible cases get, and the others as much again. With one allowance for
/// both, a missing picture would tell of hidden failures.
const PICTURE_BYTES: usize = 300_000;

impl Batch {
    /// Writes Gradescope's results.json for one program's runs.
    pub fn write_gradescope(&self, mut writer: impl Write) -> io::Result<()> {
        let mut spent = [0, 0];
        let test = |(index, entry): (usize, &Entry)| {
            let spent = &mut spent[usize::from(entry.is_visible())];
            *spent += entry.picture.as_ref().map_or(0, |picture| picture.png.len());
            let output = html! {
                p { (markup::verdict(entry, self.summary.required)) }
                (markup::causes(entry))
                @if !entry.passes {
                    @if let Some(picture) = entry.picture.as_ref().filter(|_| *spent <= PICTURE_BYTES) {
                        (markup::picture(picture)) (markup::paragraphs(&picture.key))
                    }
                    (markup::faults(entry)) (markup::input(entry))
                }
            };
            let (score, max_score) = entry.points();
            json!({
                "name": entry.name(),
                "number": (index + 1).to_string(),
                "score": score,
                "max_score": max_score,
                "status": if entry.passes { "passed" } else { "failed" },
                "visibility": entry.run().map(|run| run.case.visibility().name()),
                "output": output.into_string(),
                "output_format": "html",
            })
        };
        let results = json!({
            "output": self.opening().into_string(),
            "output_format": "html",
            "tests": Value::from_iter(self.entries.iter().enumerate().map(test)),
        });
        writeln!(writer, "{results:#}")
    }

    /// What students read first. Only the visible cases go into it.
    fn opening(&self) -> Markup {
        let visible = || self.entries.iter().filter(|entry| entry.is_visible());
        html! {
            @if visible().next().is_none() {
                p { "No case is shown yet." }
            } @else {
                p { "Of the cases shown, " (passes(visible())) "." }
            }
            (markup::paragraphs(&inexact(visible())))
            @if let Some(Lead { entry, opening }) = &self.visible_lead {
                (markup::paragraphs(opening)) (markup::causes(entry))
            }
        }
    }
}
