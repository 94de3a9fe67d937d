//! One entry as HTML, in tags plain enough to survive Gradescope's sanitiser.

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use html_escape::encode_text;
use plot_tiles::{Excerpt, Verdict};

use super::entry::{Entry, Run};
use super::findings::{self, Finding};
use super::pictures::Picture;
use crate::console::printable;

/// Text that stays text.
pub fn escape(text: &str) -> String {
    encode_text(&printable(text)).into_owned()
}

/// A message, with what is in backticks as code.
pub fn prose(message: &str) -> String {
    let parts = Vec::from_iter(message.split('`').map(escape));
    if parts.len() % 2 == 0 {
        // One of the backticks is the student's, so they can't be paired.
        return parts.join("`");
    }
    let pair = |pair: &[String]| match pair {
        [text, code] => format!("{text}<code>{code}</code>"),
        last => last.concat(),
    };
    parts.chunks(2).map(pair).collect()
}

pub fn paragraphs(lines: &[String]) -> String {
    lines.iter().map(|line| format!("<p>{}</p>", prose(line))).collect()
}

pub fn class(entry: &Entry) -> &'static str {
    if entry.passes { "pass" } else { "fail" }
}

pub fn badge(entry: &Entry) -> &'static str {
    if entry.passes { "<b>Pass</b>" } else { "<b>Fail</b>" }
}

/// The verdict and what it means here.
pub fn verdict(entry: &Entry, required: Verdict) -> String {
    format!("{} {}: {}", badge(entry), entry.outcome.verdict, entry.meaning(required))
}

/// The causes, or why there is no board.
pub fn causes(entry: &Entry) -> String {
    let outcome = &entry.outcome;
    let mut html: String = findings::causes(outcome).map(finding).collect();
    if let Some(error) = &outcome.error {
        html += &format!("<p><b>Error:</b> {}</p>", prose(error));
        if !outcome.notes.is_empty() {
            let lines = Vec::from_iter(outcome.notes.iter().map(|line| escape(line)));
            html += &format!("<pre>{}</pre>", lines.join("\n"));
        }
    }
    html
}

pub fn picture(picture: &Picture) -> String {
    let data = Base64Display::new(&picture.png, &STANDARD);
    let part = picture.part.as_ref().map(|part| format!("<br><small>{part}</small>"));
    format!(
        r#"<p class="board"><img alt="The board, with any faults marked" src="data:image/png;base64,{data}">{}</p>"#,
        part.unwrap_or_default()
    )
}

/// How to read the picture.
pub fn key(picture: &Picture) -> String {
    paragraphs(picture.key.as_slice())
}

pub fn faults(entry: &Entry) -> String {
    let (faults, more) = findings::faults(&entry.outcome);
    faults.into_iter().map(finding).collect::<String>() + &paragraphs(more.as_slice())
}

/// What the reader guessed or skipped.
pub fn notes(entry: &Entry) -> String {
    let notes = entry.outcome.notes.iter().filter(|_| entry.outcome.error.is_none());
    notes.map(|note| format!("<p>Note: {}</p>", prose(note))).collect()
}

/// What to give the program to see the same.
pub fn input(run: &Run) -> String {
    let arguments = run.arguments.join(" ");
    let lines = Vec::from_iter(run.input.lines().map(escape)).join("\n");
    let parts = [("Arguments", escape(&arguments)), ("Input", lines)];
    let given = parts.iter().filter(|(_, text)| !text.is_empty());
    given.map(|(name, text)| format!("<p>{name} to try:</p><pre>{text}</pre>")).collect()
}

fn finding(Finding { label, message, lines, .. }: Finding) -> String {
    let label = label[..1].to_uppercase() + &label[1..];
    let (place, lines) = lines
        .map(|(lines, place)| (format!(" (line {}, {place})", lines.line), excerpt(lines)))
        .unwrap_or_default();
    format!("<p><b>{label}:</b> {}{place}</p>{lines}", prose(&message))
}

/// The cells are marked themselves, since a line of carets would part from a line that wraps.
fn excerpt(Excerpt { text, spans, .. }: &Excerpt) -> String {
    let (mut html, mut done) = (String::new(), 0);
    for span in spans {
        let start = span.start.max(done);
        let end = span.end.max(start);
        let (before, cells) = (encode_text(&text[done..start]), encode_text(&text[start..end]));
        html += &format!("{before}<ins>{cells}</ins>");
        done = end;
    }
    format!("<pre>{html}{}</pre>", encode_text(text[done..].trim_end()))
}
