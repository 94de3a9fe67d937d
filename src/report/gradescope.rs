//! Gradescope's results.json, which has a test for each run.

use std::io::{self, Write};

use maud::{Markup, html};
use serde_json::{Value, json};

use super::batch::{Batch, count_passes, inexact_warning};
use super::entry::Entry;
use super::html::markup;

/// How many bytes of pictures the visible cases get. The others get as many again, because with one
/// allowance for both, a missing picture would tell a student of hidden failures.
const PICTURE_BYTES: usize = 300_000;

impl Batch {
    /// Writes Gradescope's results.json for one program's runs.
    pub fn write_gradescope(&self, mut writer: impl Write) -> io::Result<()> {
        let mut visible_bytes = 0;
        let mut hidden_bytes = 0;
        let mut tests = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let bytes = if entry.is_visible() { &mut visible_bytes } else { &mut hidden_bytes };
            *bytes += entry.thumbnail.as_ref().map_or(0, |thumbnail| thumbnail.png.len());
            tests.push(self.test(index + 1, entry, *bytes <= PICTURE_BYTES));
        }
        let results = json!({
            "output": self.opening().into_string(),
            "output_format": "html",
            "tests": tests,
        });
        writeln!(writer, "{results:#}")
    }

    fn test(&self, number: usize, entry: &Entry, has_room_for_picture: bool) -> Value {
        let output = html! {
            p { (markup::verdict(entry, self.preamble.required)) }
            (markup::causes(entry))
            @if !entry.passes {
                @if has_room_for_picture {
                    @if let Some(thumbnail) = &entry.thumbnail {
                        (markup::picture(thumbnail))
                        (markup::sentences(&thumbnail.key))
                    }
                }
                (markup::symptoms(entry))
                (markup::input(entry))
            }
        };
        json!({
            "name": entry.name(),
            "number": number.to_string(),
            "score": entry.points_earned(),
            "max_score": entry.points_offered(),
            "status": if entry.passes { "passed" } else { "failed" },
            "visibility": entry.run().map(|run| run.case.visibility().name()),
            "output": output.into_string(),
            "output_format": "html",
        })
    }

    /// Returns what students read first. Only the visible cases go into it.
    fn opening(&self) -> Markup {
        let visible = self.visible_entries();
        html! {
            (markup::sentences(&self.notices))
            @if visible.is_empty() {
                p { "No case is shown yet." }
            } @else {
                p { "Of the cases shown, " (count_passes(visible.iter().copied())) "." }
            }
            (markup::sentences(&inexact_warning(visible)))
            @if let Some(explanation) = &self.visible_explanation {
                (markup::sentences(&explanation.introduction))
                (markup::causes(&explanation.entry))
            }
        }
    }
}
