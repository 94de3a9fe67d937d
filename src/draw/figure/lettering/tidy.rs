//! Making a user's text safe to show.

use unicode_normalization::UnicodeNormalization;

/// The text with its accents composed, and spaces for what XML and terminals must not get.
pub(in crate::draw::figure) fn sanitise(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.nfc().map(|c| if is_unsafe(c) { ' ' } else { c }).collect()
}

/// The same, with spaces for its line ends too.
pub(in crate::draw::figure) fn sanitise_line(text: &str) -> String {
    sanitise(text).replace('\n', " ")
}
