//! From bytes to the text that a person would see, and the helpers that locate slices in it.
//!
//! Lines keep their numbers through every change, so that messages can name the user's own lines.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Result, Unreadable};
use crate::limits;

/// What stands in a cleaned text for every HTML tag that ends a row.
pub(super) const ROW_BREAK: &str = "<br>";

/// What stands in a decoded text for bytes that are not UTF-8.
pub(super) const UNDECODED: &str = "\u{FFFD}";

/// The first bytes of files that people give by mistake, and what each is called in the error.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"\x89PNG", "a PNG picture"),
    (b"\xFF\xD8\xFF", "a JPEG picture"),
    (b"GIF8", "a GIF picture"),
    (b"<svg", "an SVG picture"),
    (b"%PDF", "a PDF document"),
    (b"PK\x03\x04", "a ZIP archive or an Office document"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"\x7FELF", "a compiled program"),
];

/// Returns the text that [`read`](crate::read()) sees in some bytes: UTF-8, or what a byte-order
/// mark says. Other bytes become U+FFFD. Its lines are those that findings count.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    if let Some((_, kind)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Err(Unreadable::NotText(kind).into());
    }
    let (decoded, ..) = encoding_rs::UTF_8.decode(&bytes);
    // If the text is the very bytes, a copy would double the memory that a large board takes.
    let text = if std::ptr::eq(decoded.as_bytes(), bytes.as_slice()) {
        String::from_utf8(bytes).unwrap_or_default()
    } else {
        decoded.into_owned()
    };

    if text.starts_with(r"{\rtf") {
        return Err(Unreadable::RichText.into());
    }
    if is_binary(&text) {
        return Err(Unreadable::NotText("binary data").into());
    }
    let has_only_carriage_returns = has_byte(&text, b'\r') && !text.trim_end().contains('\n');
    if has_only_carriage_returns {
        return Ok(text.replace('\r', "\n"));
    }
    Ok(text)
}

/// Returns whether more than a twentieth of a text's start is control characters that text has no
/// use for. Two more are allowed, so that a stray NUL does not condemn a 2×2 board.
fn is_binary(text: &str) -> bool {
    const BYTES_LOOKED_AT: usize = 4096;
    let start = &text.as_bytes()[..text.len().min(BYTES_LOOKED_AT)];
    let is_unusual = |byte: &&u8| byte.is_ascii_control() && !b"\t\n\r\x0C\x1B".contains(byte);
    start.iter().filter(is_unusual).count() > 2 + start.len() / 20
}

/// Returns the text without colour codes, HTML tags, LaTeX rules, control characters and look-alike
/// digits, or `None` if it has none of them.
pub(super) fn clean(text: &str) -> Option<String> {
    // Folding without an early exit lets the compiler take many bytes at a time.
    if text.bytes().fold(true, |all, byte| all & is_plain_byte(byte)) {
        return None;
    }
    let uncoloured: Cow<str> = if text.contains('\x1B') {
        text.split_inclusive('\n').map(remove_colours).collect()
    } else {
        text.into()
    };

    let mut cleaned = String::with_capacity(uncoloured.len());
    let mut position = 0;
    let mut follows_ascii = true;
    while let Some(character) = uncoloured[position..].chars().next() {
        let rest = &uncoloured[position..];
        let replacement = match character {
            '<' => replace_html_tag(rest),
            '&' => replace_by_space(rest, "&nbsp;"),
            '\\' => replace_by_space(rest, r"\hline"),
            _ if !character.is_ascii() && follows_ascii => replace_undecoded(&uncoloured, position),
            _ => None,
        };
        follows_ascii = character.is_ascii();
        if let Some(replacement) = replacement {
            cleaned.push_str(replacement.text);
            position += replacement.replaced_bytes;
        } else {
            cleaned.extend(as_seen(character));
            position += character.len_utf8();
        }
    }
    (cleaned != text).then_some(cleaned)
}

/// Returns whether a byte is printable ASCII or white space that starts no markup.
fn is_plain_byte(byte: u8) -> bool {
    matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~') && !matches!(byte, b'<' | b'&' | b'\\')
}

/// What [`clean`] puts in place of the next few bytes.
struct Replacement {
    replaced_bytes: usize,
    text: &'static str,
}

/// Replaces `markup` by a space, if `rest` starts with it.
fn replace_by_space(rest: &str, markup: &str) -> Option<Replacement> {
    rest.starts_with(markup).then_some(Replacement { replaced_bytes: markup.len(), text: " " })
}

/// Replaces the HTML tag that `rest` starts with by a [`ROW_BREAK`] or a space. Only known tags
/// count, since `<` may as well be a label or part of a prompt.
fn replace_html_tag(rest: &str) -> Option<Replacement> {
    const LONGEST_TAG: usize = 200;
    const ROW_TAGS: [&str; 5] = ["br", "tr", "p", "div", "li"];
    const OTHER_TAGS: [&str; 11] =
        ["td", "th", "table", "tbody", "pre", "code", "span", "font", "b", "body", "html"];

    let end =
        1 + rest.bytes().take(LONGEST_TAG).skip(1).position(|byte| b"<>\n".contains(&byte))?;
    if !rest[end..].starts_with('>') {
        return None;
    }
    let name = rest[1..end].trim_matches('/').split([' ', '/']).next()?;
    let is_among = |tags: &[&str]| tags.iter().any(|tag| name.eq_ignore_ascii_case(tag));
    let text = if is_among(&ROW_TAGS) {
        ROW_BREAK
    } else if is_among(&OTHER_TAGS) {
        " "
    } else {
        return None;
    };
    Some(Replacement { replaced_bytes: end + 1, text })
}

/// Replaces the stretch of non-ASCII characters from `start` on, if some of it did not decode. The
/// rest of it then decoded only by chance.
///
/// A single such byte becomes a space, since it is likely the wall of a frame. Several become one
/// [`UNDECODED`], which counts as a word.
fn replace_undecoded(text: &str, start: usize) -> Option<Replacement> {
    let (before, rest) = text.split_at(start);
    let length = rest.find(|character: char| character.is_ascii()).unwrap_or(rest.len());
    let (stretch, after) = rest.split_at(length);
    if !stretch.contains(UNDECODED) {
        return None;
    }
    let is_wall = stretch == UNDECODED && !may_be_minus_sign(before, after);
    Some(Replacement { replaced_bytes: length, text: if is_wall { " " } else { UNDECODED } })
}

/// Returns whether an undecoded byte between two texts may be the dash of `–1`: a digit follows,
/// and it is the only such byte on its line, which a frame's wall would not be.
fn may_be_minus_sign(before: &str, after: &str) -> bool {
    const STOPS: [char; 2] = ['\n', char::REPLACEMENT_CHARACTER];
    after.starts_with(|character: char| character.is_ascii_digit())
        && before.rmatches(STOPS).next() != Some(UNDECODED)
        && after.matches(STOPS).next() != Some(UNDECODED)
}

/// Returns the plain character that this one looks like, or `None` if it is invisible.
fn as_seen(character: char) -> Option<char> {
    match character {
        '\t' | '\n' | '\r' => Some(character),
        '−' | '–' | '‐' | '‑' | '－' => Some('-'),
        '０'..='９' => char::from_digit(character as u32 - '０' as u32, 10),
        // These are zero-width characters, direction controls and emoji variation selectors.
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => None,
        '\u{FE0F}' | '\u{FEFF}' => None,
        _ if character.is_control() || character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// Returns a line without its escape codes, and without the blocks that only show a colour.
fn remove_colours(line: &str) -> String {
    if !line.contains('\x1B') {
        return line.into();
    }
    // A code that is cut off must not swallow the line's end.
    let (content, line_end) = line.split_at(line.trim_end().len());
    let shown = anstream::adapter::strip_str(content).to_string();
    shown.replace(|character| matches!(character, '▀'..='■' | '⬛' | '⬜'), " ") + line_end
}

/// Puts each row of a wide matrix back on one line, or returns `None` if there is no such matrix.
///
/// MATLAB, Octave and R print it as several blocks of columns, one below the other. The later
/// blocks are moved up to the first, and leave empty lines behind.
pub(super) fn join_column_blocks(text: &str) -> Option<String> {
    let lines = text.lines().take(limits::INPUT_LINES + 1);
    if !lines.clone().filter_map(first_column_of_heading).any(|column| column > 1) {
        return None;
    }
    let mut lines: Vec<Cow<str>> = lines.map(Cow::from).collect();
    let mut first_block = 0..0;
    for heading in 0..lines.len() {
        let Some(column) = first_column_of_heading(&lines[heading]) else { continue };
        lines[heading] = "".into();
        let has_blank_line = lines.get(heading + 1).is_some_and(|line| line.is_empty());
        let start = heading + 1 + usize::from(has_blank_line);
        let height = lines[start..].iter().take_while(|line| is_row_of_block(line)).count();
        let block = start..start + height;
        if column == 1 {
            first_block = block;
            continue;
        }
        for (target, moved) in first_block.clone().zip(block) {
            let cells = std::mem::take(&mut lines[moved]);
            lines[target].to_mut().extend([" ", without_row_index(&cells)]);
        }
    }
    Some(lines.join("\n") + "\n")
}

/// Returns the column, from 1, at which a heading such as `Columns 14 through 16` or `[,14] [,15]`
/// starts, or `None` if the line is no such heading.
fn first_column_of_heading(line: &str) -> Option<usize> {
    const OPENINGS: [&str; 3] = ["Columns ", "Column ", "[,"];
    let rest = OPENINGS.iter().find_map(|opening| line.trim_start().strip_prefix(opening))?;
    // `Column 2: 1 1 4 4` is a row of cells with a name.
    if rest.trim_end().trim_end_matches(':').contains(':') {
        return None;
    }
    let mut words = rest.split([' ', '\r', ':', '[', ']', ',']).filter(|word| !word.is_empty());
    let first = words.next()?.parse().ok()?;
    let is_part_of_range =
        |word: &str| word.parse::<usize>().is_ok() || matches!(word, "through" | "to" | "and");
    words.all(is_part_of_range).then_some(first)
}

/// Returns whether a line starts with a cell: a number, `NA`, `NaN` or a quoted string.
fn is_row_of_block(line: &str) -> bool {
    let starts_cell = |first: char| first.is_ascii_digit() || "-N\"".contains(first);
    first_column_of_heading(line).is_none()
        && without_row_index(line).trim_start().starts_with(starts_cell)
}

/// Returns a line without the index that R starts each row with, such as `[3,]`.
fn without_row_index(line: &str) -> &str {
    line.split_once(",]").map_or(line, |(_, cells)| cells)
}

/// A line of the input, or the start of a long one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct NumberedLine<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// Returns the starts of the first and last few hundred lines, numbered from `first_number`. They
/// tell what kind of text it is, at a cost that does not grow with the board.
pub(super) fn sample_lines(text: &str, first_number: usize) -> Vec<NumberedLine<'_>> {
    const LINES_AT_EACH_END: usize = 300;
    const BYTES_OF_A_LINE: usize = 200;

    let head = (first_number..).zip(text.lines()).take(LINES_AT_EACH_END);
    let last_number = first_number + count_line_ends(text.trim_end());
    let numbers_after_head = first_number + LINES_AT_EACH_END..=last_number;
    let tail = numbers_after_head.rev().zip(text.trim_end().lines().rev()).take(LINES_AT_EACH_END);

    let mut sample = Vec::new();
    for (number, line) in head.chain(tail) {
        let mut end = line.len().min(BYTES_OF_A_LINE);
        while !line.is_char_boundary(end) {
            end -= 1;
        }
        sample.push(NumberedLine { number, text: &line[..end] });
    }
    sample.sort_by_key(|line| line.number);
    sample
}

/// Returns the start of some text, on one line, to quote in a message.
pub(super) fn shorten(text: &str) -> String {
    const MOST_CHARACTERS: usize = 80;
    let text = text.trim().replace(['\t', '\r', '\n'], " ");
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Does what `contains` does, but several times as quickly on a long text.
pub(super) fn has_byte(text: &str, byte: u8) -> bool {
    memchr::memchr(byte, text.as_bytes()).is_some()
}

pub(super) fn count_line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Returns where `part` starts in the `text` that it is a slice of.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Returns the bytes that `part` takes up in the `text` that it is a slice of.
pub(super) fn range_in(text: &str, part: &str) -> Range<usize> {
    let start = offset_in(text, part);
    start..start + part.len()
}

/// Returns the slice of `text` from the start of its slice `first` to the end of its slice `last`.
pub(super) fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[offset_in(text, first)..range_in(text, last).end]
}

/// Returns where the line starts that has this byte.
pub(super) fn line_start(text: &str, byte: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..byte]).map_or(0, |end| end + 1)
}

/// Returns the numbers, from 1, of the first and the last line of some bytes.
pub(super) fn line_range(text: &str, bytes: &Range<usize>) -> [usize; 2] {
    let first = 1 + count_line_ends(&text[..bytes.start]);
    let last = first + count_line_ends(text[bytes.clone()].trim_end());
    [first, last]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_leaves_what_a_person_sees() {
        assert_eq!(clean("1 < 2\n"), None);
        assert_eq!(clean("\x1B[31m−１\x1B[0m\u{200B} 0\n").unwrap(), "-1 0\n");
        assert_eq!(clean("<TD>1</td>&nbsp;2</tr>").unwrap(), " 1  2<br>");
    }

    #[test]
    fn undecoded_bytes_are_walls_unless_they_may_be_a_word_or_a_sign() {
        assert_eq!(clean("\u{FFFD}1\u{FFFD}2\n").unwrap(), " 1 2\n");
        assert_eq!(clean("\u{FFFD}é\u{FFFD} 1\n").unwrap(), "\u{FFFD} 1\n");
        assert_eq!(clean("0 \u{FFFD}1\n"), None);
    }

    #[test]
    fn blocks_of_columns_are_joined_and_lines_keep_their_numbers() {
        let text = "Columns 1 and 2\n1 2\n4 5\nColumn 3\n3\n6\nend\n";
        assert_eq!(join_column_blocks(text).unwrap(), "\n1 2 3\n4 5 6\n\n\n\nend\n");
        assert_eq!(join_column_blocks("Column 1: 1 1\nColumn 2: 1 0\n"), None);
    }

    #[test]
    fn a_sample_has_both_ends_of_a_long_text() {
        let text: String = (1..=1000).map(|number| format!("{number}\n")).collect();
        let sample = sample_lines(&text, 1);
        let numbers: Vec<usize> = sample.iter().map(|line| line.number).collect();
        let expected: Vec<usize> = (1..=300).chain(701..=1000).collect();
        assert_eq!(numbers, expected);
        assert!(sample.iter().all(|line| line.text == line.number.to_string()));
    }
}
