//! Names and users' text, in a form that is safe to show.

use std::ffi::OsStr;

/// Users' text with control characters, and those that reverse text, spelled out.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A name with the bytes that are not Unicode as `\xE9`, so that `Jos\xE9` is not `Jos\xE8`.
pub(super) fn spelled(name: &OsStr, backslash: &str) -> String {
    let spell = |chunk: std::str::Utf8Chunk| {
        let bytes = chunk.invalid().iter().map(|byte| format!(r"\x{byte:02X}"));
        chunk.valid().replace('\\', backslash) + &bytes.collect::<String>()
    };
    name.as_encoded_bytes().utf8_chunks().map(spell).collect()
}

/// It says what is wrong, and the rest what to do about it.
pub(super) fn first_sentence(message: &str) -> &str {
    // A quoted exception may have sentences of its own.
    let is_ours = |end: &usize| message[..*end].matches('`').count().is_multiple_of(2);
    let mut ends = message.match_indices(". ").map(|(end, _)| end);
    &message[..ends.find(is_ours).unwrap_or(message.len())]
}
