//! Where slices are in their text.

use std::ops::Range;

/// Like `contains`, but several times as quick on a long text.
pub(in crate::read) fn has_byte(text: &str, byte: u8) -> bool {
    memchr::memchr(byte, text.as_bytes()).is_some()
}

pub(in crate::read) fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Where `part` starts in the `text` that it is a slice of.
pub(in crate::read) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The bytes of `text` that its slice `part` is.
pub(in crate::read) fn bytes_of(text: &str, part: &str) -> Range<usize> {
    offset(text, part)..offset(text, part) + part.len()
}

/// Where the line starts that has this byte.
pub(in crate::read) fn line_start(text: &str, byte: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..byte]).map_or(0, |end| end + 1)
}

/// The slice of `text` from the start of its slice `first` to the end of its slice `last`.
pub(in crate::read) fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}

/// The first and last line of some bytes, from 1.
pub(in crate::read) fn lines_of(text: &str, bytes: &Range<usize>) -> [usize; 2] {
    let first = 1 + line_ends(&text[..bytes.start]);
    [first, first + line_ends(text[bytes.clone()].trim_end())]
}

/// The start of some text, on one line, to quote in a message.
pub(in crate::read) fn shorten(text: &str) -> String {
    const LONGEST: usize = 80;
    let text = text.trim();
    let end = text.char_indices().nth(LONGEST).map_or(text.len(), |(end, _)| end);
    text[..end].replace(['\t', '\r', '\n'], " ") + if end < text.len() { "…" } else { "" }
}

/// Some lines with their numbers. They tell what kind of text it is, however long it is.
pub(in crate::read) type Glance<'a> = [(usize, &'a str)];

/// The first and the last few hundred lines, numbered from `first` and cut to a screenful of bytes.
pub(in crate::read) fn glance(text: &str, first: usize) -> Vec<(usize, &str)> {
    const LINES: usize = 300;
    const BYTES: usize = 200;
    let last = first + line_ends(text.trim_end());
    let tail = (first + LINES..=last).rev().zip(text.trim_end().lines().rev()).take(LINES);
    let tail = Vec::from_iter(tail).into_iter().rev();
    let mut lines: Vec<_> = (first..).zip(text.lines()).take(LINES).chain(tail).collect();
    for (_, line) in &mut lines {
        *line = (0..=BYTES).rev().find_map(|end| line.get(..end.min(line.len()))).unwrap_or("");
    }
    lines
}
