//! One entry as HTML, in tags that are plain enough to survive Gradescope's sanitiser.

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};

use crate::diagnose::{Paragraph, Tone, Verdict};
use crate::error::capitalised;
use crate::read::Excerpt;
use crate::report::entry::Entry;
use crate::report::text::{describe_stack, printable, source_line};
use crate::report::thumbnails::Thumbnail;

/// Sets a message, with what is between backticks as code.
pub fn prose(message: &str) -> Markup {
    let message = printable(message);
    // With an odd number of backticks, one of them is the student's, so they can't be paired.
    if message.matches('`').count() % 2 == 1 {
        return html! { (message) };
    }
    html! {
        @for (index, part) in message.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// Sets each sentence as a paragraph of its own.
pub fn sentences<'a>(sentences: impl IntoIterator<Item = &'a String>) -> Markup {
    html! { @for sentence in sentences { p { (prose(sentence)) } } }
}

fn preformatted(lines: impl IntoIterator<Item: AsRef<str>>) -> Markup {
    let lines: Vec<String> = lines.into_iter().map(|line| printable(line.as_ref())).collect();
    html! { @if !lines.is_empty() { pre { (lines.join("\n")) } } }
}

/// Returns an entry's classes in the style sheet.
pub fn class(entry: &Entry) -> &'static str {
    if entry.passes_inexactly() {
        "pass inexact"
    } else if entry.passes {
        "pass"
    } else {
        "fail"
    }
}

pub fn badge(passes: bool) -> Markup {
    html! { b { @if passes { "Pass" } @else { "Fail" } } }
}

/// Sets the verdict and what it means here.
pub fn verdict(entry: &Entry, required: Verdict) -> Markup {
    html! {
        (badge(entry.passes)) " " (entry.diagnosis.verdict) ": " (entry.explain_verdict(required))
    }
}

/// Sets why the output is wrong, or why there is none.
pub fn causes(entry: &Entry) -> Markup {
    html! { @for cause in entry.diagnosis.causes() { (paragraph(&cause)) } }
}

/// Sets the board's first faults.
pub fn symptoms(entry: &Entry) -> Markup {
    html! { @for symptom in entry.diagnosis.symptoms() { (paragraph(&symptom)) } }
}

pub fn picture(thumbnail: &Thumbnail) -> Markup {
    let source = format!("data:image/png;base64,{}", Base64Display::new(&thumbnail.png, &STANDARD));
    html! {
        p.board {
            img alt="The board, with any faults marked" src=(source);
            @if let Some(caption) = &thumbnail.caption { br; small { (caption) } }
        }
    }
}

/// Sets what to give the program to see the same.
pub fn input(entry: &Entry) -> Markup {
    let Some(run) = entry.run() else {
        return html! {};
    };
    if !entry.diagnosis.has_run() {
        return html! {};
    }
    html! {
        @for (name, text) in [("Arguments", &run.arguments.join(" ")), ("Input", &run.input)] {
            @if !text.is_empty() {
                p { (name) " to try:" }
                (preformatted(text.lines()))
            }
        }
    }
}

/// Sets the cause, and below it the board beside its faults and whatever `more` there is to say.
pub fn body(entry: &Entry, more: Markup) -> Markup {
    let diagnosis = &entry.diagnosis;
    html! {
        (causes(entry))
        div.beside {
            @if let Some(thumbnail) = &entry.thumbnail { (picture(thumbnail)) }
            div {
                (sentences(entry.thumbnail.iter().flat_map(|thumbnail| &thumbnail.key)))
                (symptoms(entry))
                // Without a board, the notes are standard error, which the causes have shown.
                @if diagnosis.failure.is_none() {
                    @for note in &diagnosis.notes { p { "Note: " (prose(&note.to_string())) } }
                }
                (more)
                @if let Some(command) = entry.run().and_then(|run| run.command.as_deref()) {
                    p { "To run it again:" }
                    (preformatted([command]))
                }
            }
        }
    }
}

fn paragraph(paragraph: &Paragraph) -> Markup {
    html! {
        p {
            @if let Some(label) = &paragraph.label { b { (capitalised(label)) ":" } " " }
            @if paragraph.tone == Tone::Heading {
                b { (printable(&paragraph.text)) }
            } @else {
                (prose(&paragraph.text))
            }
            @if let Some((lines, place)) = &paragraph.excerpt { " (line " (lines.line) ", " (place) ")" }
        }
        (source(paragraph))
        @if let Some((lines, _)) = &paragraph.excerpt { (excerpt(lines)) }
        (preformatted(describe_stack(paragraph.stack)))
        (preformatted(&paragraph.verbatim))
    }
}

/// Sets the lines of the program that a paragraph is about, and what each does.
pub(super) fn source(paragraph: &Paragraph) -> Markup {
    html! {
        @for quote in &paragraph.source {
            p {
                b { (printable(&quote.file)) ":" (quote.line) } " "
                code { (source_line(quote)) }
                @if !quote.message.is_empty() { @if quote.span.is_some() { ":" } " " (prose(&quote.full_message())) "." }
            }
        }
    }
}

/// Sets lines of the output with a fault's cells marked. Carets on a line below would part from a line
/// that wraps.
fn excerpt(excerpt: &Excerpt) -> Markup {
    let text = &excerpt.text;
    let mut parts = Vec::new();
    let mut done = 0;
    for span in &excerpt.spans {
        // Spans may overlap, and no text is to be shown twice.
        let start = span.start.max(done);
        let end = span.end.max(start);
        parts.push(html! { (text[done..start]) ins { (text[start..end]) } });
        done = end;
    }
    html! { pre { @for part in parts { (part) } (text[done..].trim_end()) } }
}
