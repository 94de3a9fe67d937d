//! Takes out of a text what a person reading it would not see. Lines keep their numbers.

/// Stands for every HTML tag that ends a row.
pub(super) const BREAK: &str = "<br>";

/// The text without colour codes, HTML tags, control characters and look-alike digits, or `None`
/// if it has none of them.
pub(super) fn clean(text: &str) -> Option<String> {
    let is_plain = |byte: u8| {
        matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~') && byte != b'<' && byte != b'&'
    };
    // Folding without an early exit lets the compiler take many bytes at a time.
    if text.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
        return None;
    }
    let (mut cleaned, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let markup = match first {
            '\x1B' => Some((escape_length(rest), "")),
            '<' => tag(rest),
            '&' if rest.starts_with("&nbsp;") => Some((6, " ")),
            _ => None,
        };
        match markup {
            Some((_, replacement)) => cleaned.push_str(replacement),
            None => cleaned.extend(plain(first)),
        }
        rest = &rest[markup.map_or(first.len_utf8(), |(length, _)| length)..];
    }
    (cleaned != text).then_some(cleaned)
}

fn plain(character: char) -> Option<char> {
    match character {
        '\t' | '\n' | '\r' => Some(character),
        '−' | '–' | '‐' | '‑' | '－' => Some('-'),
        '０'..='９' => char::from_digit(character as u32 - '０' as u32, 10),
        // Zero-width characters, direction controls and emoji variation selectors.
        '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' => None,
        '\u{FE0F}' | '\u{FEFF}' => None,
        _ if character.is_control() || character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// The length of the terminal escape sequence at the start of `text`.
fn escape_length(text: &str) -> usize {
    let (start, parameters) = match text.as_bytes().get(1) {
        Some(b'[') => (2, b' '..=b'?'),
        _ => (1, b' '..=b'/'),
    };
    let end = start + text.bytes().skip(start).take_while(|byte| parameters.contains(byte)).count();
    end + usize::from(text.as_bytes().get(end).is_some_and(u8::is_ascii_graphic))
}

/// The length of the HTML tag at the start of `text`, and what stands for it.
fn tag(text: &str) -> Option<(usize, &'static str)> {
    const ROW_ENDS: [&str; 5] = ["br", "tr", "p", "div", "li"];
    const OTHERS: [&str; 11] =
        ["td", "th", "table", "tbody", "pre", "code", "span", "font", "b", "body", "html"];
    let end = text.bytes().take(200).skip(1).position(|byte| b"<>\n".contains(&byte))? + 1;
    let name = text[1..end].trim_matches('/').split([' ', '/']).next()?;
    let is = |names: &[&str]| {
        text[end..].starts_with('>') && names.iter().any(|known| name.eq_ignore_ascii_case(known))
    };
    let replacement = if is(&ROW_ENDS) { BREAK } else { " " };
    (is(&ROW_ENDS) || is(&OTHERS)).then_some((end + 1, replacement))
}
