//! One entry as HTML, in tags plain enough to survive Gradescope's sanitiser.

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};

use crate::diagnose::check::Verdict;
use crate::error::capitalised;
use crate::read::Excerpt;
use crate::report::entry::Entry;
use crate::report::findings::{self, Finding};
use crate::report::pictures::Picture;
use crate::report::text::printable;

/// A message, with what is in backticks as code.
pub fn prose(message: &str) -> Markup {
    let message = printable(message);
    // With an odd number, one of the backticks is the student's, so they can't be paired.
    let is_paired = message.matches('`').count().is_multiple_of(2);
    html! {
        @for (index, part) in message.split(|c| is_paired && c == '`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

pub fn paragraphs<'a>(lines: impl IntoIterator<Item = &'a String>) -> Markup {
    html! { @for line in lines { p { (prose(line)) } } }
}

pub fn preformatted<'a>(lines: impl IntoIterator<Item = &'a str>) -> Markup {
    let lines = Vec::from_iter(lines.into_iter().map(printable));
    html! { @if !lines.is_empty() { pre { (lines.join("\n")) } } }
}

/// Its classes in the style sheet.
pub fn class(entry: &Entry) -> &'static str {
    match entry.passes {
        true if entry.passes_inexactly() => "pass inexact",
        true => "pass",
        false => "fail",
    }
}

pub fn badge(passes: bool) -> Markup {
    html! { b { @if passes { "Pass" } @else { "Fail" } } }
}

/// The verdict and what it means here.
pub fn verdict(entry: &Entry, required: Verdict) -> Markup {
    html! { (badge(entry.passes)) " " (entry.outcome.verdict) ": " (entry.meaning(required)) }
}

/// The headline and the causes, or why there is no board.
pub fn causes(entry: &Entry) -> Markup {
    let outcome = &entry.outcome;
    html! {
        @if let Some(headline) = findings::headline(outcome) { p { (prose(headline)) } }
        @if let Some(watched) = &entry.watched {
            (watched.markup())
        } @else {
            @for cause in findings::causes(outcome) { (finding(cause)) }
        }
        @if let Some(error) = &outcome.error {
            p { b { "Error:" } " " (prose(error)) }
            (preformatted(outcome.notes.iter().map(String::as_str)))
        }
    }
}

pub fn picture(picture: &Picture) -> Markup {
    let data = Base64Display::new(&picture.png, &STANDARD);
    html! {
        p.board {
            img alt="The board, with any faults marked" src={ "data:image/png;base64," (data.to_string()) };
            @if let Some(part) = &picture.part { br; small { (part) } }
        }
    }
}

pub fn faults(entry: &Entry) -> Markup {
    let (faults, more) = findings::faults(&entry.outcome);
    html! { @for fault in faults { (finding(fault)) } (paragraphs(&more)) }
}

/// What to give the program to see the same.
pub fn input(entry: &Entry) -> Markup {
    html! {
        @if let Some(run) = entry.run().filter(|_| entry.outcome.has_run()) {
            @for (name, text) in [("Arguments", &run.arguments.join(" ")), ("Input", &run.input)] {
                @if !text.is_empty() { p { (name) " to try:" } (preformatted(text.lines())) }
            }
        }
    }
}

/// The cause, and the board beside its faults and what is `more` to say.
pub fn body(entry: &Entry, more: Markup) -> Markup {
    let notes = entry.outcome.notes.iter().filter(|_| entry.outcome.error.is_none());
    html! {
        (causes(entry))
        div.beside {
            @if let Some(board) = &entry.picture { (picture(board)) }
            div {
                (paragraphs(entry.picture.iter().flat_map(|picture| &picture.key)))
                (faults(entry))
                @for note in notes { p { "Note: " (prose(note)) } }
                (more)
                @if let Some(command) = entry.run().and_then(|run| run.command.as_deref()) {
                    p { "To run it again:" } (preformatted([command]))
                }
            }
        }
    }
}

fn finding(Finding { label, message, lines, .. }: Finding) -> Markup {
    html! {
        p {
            b { (capitalised(&label)) ":" } " " (prose(&message))
            @if let Some((lines, place)) = &lines { " (line " (lines.line) ", " (place) ")" }
        }
        @if let Some((lines, _)) = lines { (excerpt(lines)) }
    }
}

/// The cells are marked themselves, since a line of carets would part from a line that wraps.
fn excerpt(Excerpt { text, spans, .. }: &Excerpt) -> Markup {
    let (mut parts, mut done) = (Vec::new(), 0);
    for span in spans {
        let start = span.start.max(done);
        parts.push((&text[done..start], &text[start..span.end.max(start)]));
        done = span.end.max(start);
    }
    html! { pre { @for (before, cells) in parts { (before) ins { (cells) } } (text[done..].trim_end()) } }
}
