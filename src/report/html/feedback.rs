//! The page that is handed back to one student.
//!
//! Of the hidden cases it tells only how many there are and what they earned. Nothing on it comes
//! from the class's report, whose heading and caveats may name other students.

use std::io::{self, Write};

use maud::{Markup, html};

use super::markup;
use super::page::{document, heading};
use crate::board::count_noun;
use crate::report::batch::{Batch, count_passes};
use crate::report::case::round_points;
use crate::report::entry::Entry;
use crate::report::gradebook::{Gradebook, Student};
use crate::report::text::printable;

impl Gradebook {
    /// Writes one self-contained page for a student, from their `runs`.
    pub fn write_feedback(
        &self,
        student: &Student,
        runs: &Batch,
        mut writer: impl Write,
    ) -> io::Result<()> {
        let title = self.preamble.title.as_deref().map(printable);
        let body = html! {
            @if let Some(title) = &title { p.aside { (title) } }
            h1 {
                (printable(&student.person.name)) ": "
                @if let Some(score) = self.score(student) {
                    (score) " of " (self.max_score()) " points"
                } @else {
                    "no score yet"
                }
            }
            (markup::sentences(&runs.notices))
            @if student.has_score() {
                (hidden_summary(runs))
                (lead(runs))
                @if student.has_run() { (visible_cases(runs)) }
            }
        };
        writer.write_all(document(title.as_deref(), body).0.as_bytes())
    }
}

fn hidden_summary(runs: &Batch) -> Markup {
    let hidden: Vec<&Entry> = runs.entries.iter().filter(|entry| !entry.is_visible()).collect();
    let earned = round_points(hidden.iter().map(|entry| entry.points_earned()).sum());
    let offered = round_points(hidden.iter().map(|entry| entry.points_offered()).sum());
    html! {
        @if !hidden.is_empty() {
            p {
                "The score includes " (earned) " of " (offered) " points from "
                (count_noun(hidden.len(), "hidden case")) "."
            }
        }
    }
}

/// Sets the visible run that explains the other failures, if there is one.
fn lead(runs: &Batch) -> Markup {
    html! {
        @if let Some(explanation) = &runs.visible_explanation {
            @let entry = &explanation.entry;
            div #lead .fail {
                h2 { (heading(entry)) }
                @if entry.diagnosis.has_run() { (markup::sentences(&explanation.introduction)) }
                (markup::body(entry, markup::input(entry)))
            }
        }
    }
}

fn visible_cases(runs: &Batch) -> Markup {
    let visible = runs.visible_entries();
    html! {
        @if !visible.is_empty() {
            section {
                h2 { "Of the cases shown, " (count_passes(visible.iter().copied())) }
                @for entry in visible {
                    article class=(markup::class(entry)) {
                        header {
                            h3 { (entry.name()) } " "
                            p {
                                (markup::verdict(entry, runs.preamble.required)) "; "
                                (entry.points_earned()) " of " (entry.points_offered()) " points"
                            }
                        }
                    }
                }
            }
        }
    }
}
