//! A watched run's finding as HTML, in tags plain enough to survive Gradescope's sanitiser.

use maud::{Markup, html};

use super::told::{Passage, Watched, source};
use crate::report::text::printable;

impl Watched {
    /// The heading, the lines with what is said of them, and the board.
    pub(in crate::report) fn markup(&self) -> Markup {
        html! {
            p { b { (self.heading()) } }
            @for (index, part) in self.passages().iter().enumerate() {
                (passage(part))
                @if !part.calls.is_empty() { pre { (part.calls.join("\n")) } }
                @if index == 0 && !self.board.is_empty() { pre { (self.board.join("\n")) } }
            }
        }
    }
}

pub(super) fn passage(Passage { opening, frame, sentences, .. }: &Passage) -> Markup {
    html! {
        p {
            @if !opening.is_empty() { (opening) " " }
            @if let Some(frame) = frame {
                b { (printable(&frame.file)) ":" (frame.line) } " "
                code { (source(frame)) }
            }
            @for sentence in sentences { " " (sentence) "." }
        }
    }
}
