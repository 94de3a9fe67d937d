//! Takes out of a text what a person reading it would not see. Lines keep their numbers.

/// Stands for every HTML tag that ends a row.
pub(in crate::read) const BREAK: &str = "<br>";

/// The text without colour codes, HTML tags, LaTeX rules, control characters and look-alike digits,
/// or `None` if it has none of them.
pub(in crate::read) fn clean(text: &str) -> Option<String> {
    let is_clean = |byte: u8| {
        matches!(byte, b'\t' | b'\n' | b'\r' | b' '..=b'~') && !matches!(byte, b'<' | b'&' | b'\\')
    };
    // Folding without an early exit lets the compiler take many bytes at a time.
    if text.bytes().fold(true, |all, byte| all & is_clean(byte)) {
        return None;
    }
    let uncoloured: Option<String> =
        text.contains('\x1B').then(|| text.split_inclusive('\n').map(uncolour).collect());
    let whole = uncoloured.as_deref().unwrap_or(text);
    let mut rest = whole;
    let mut cleaned = String::with_capacity(rest.len());
    let mut is_in_word = false;
    while let Some(first) = rest.chars().next() {
        let markup = match first {
            '<' => tag(rest),
            '&' if rest.starts_with("&nbsp;") => Some((6, " ")),
            '\\' if rest.starts_with(r"\hline") => Some((6, " ")),
            _ if !first.is_ascii() && !is_in_word => undecodable(whole, whole.len() - rest.len()),
            _ => None,
        };
        is_in_word = !first.is_ascii();
        match markup {
            Some((_, replacement)) => cleaned.push_str(replacement),
            None => cleaned.extend(as_seen(first)),
        }
        rest = &rest[markup.map_or(first.len_utf8(), |(length, _)| length)..];
    }
    (cleaned != text).then_some(cleaned)
}

fn as_seen(character: char) -> Option<char> {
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

/// The length of what is not ASCII from `start` on, if some of it did not decode: the rest then did
/// by chance. One such byte parts cells, as a frame's wall does, and more are a word. So is a
/// line's only one if a digit follows, since it may be the minus of `–1`.
fn undecodable(text: &str, start: usize) -> Option<(usize, &'static str)> {
    const LOST: &str = "\u{FFFD}";
    let (before, rest) = text.split_at(start);
    let (run, after) = rest.split_at(rest.find(|it: char| it.is_ascii()).unwrap_or(rest.len()));
    let is_sign = || {
        let stops = ['\n', char::REPLACEMENT_CHARACTER];
        let nearest = [before.rmatches(stops).next(), after.matches(stops).next()];
        after.starts_with(|it: char| it.is_ascii_digit()) && !nearest.contains(&Some(LOST))
    };
    run.contains(LOST).then(|| (run.len(), if run == LOST && !is_sign() { " " } else { LOST }))
}

/// A line without its escape codes, and without the blocks that are only there to show a colour.
fn uncolour(line: &str) -> String {
    if !line.contains('\x1B') {
        return line.into();
    }
    // A code that is cut off must not swallow the line's end.
    let (text, end) = line.split_at(line.trim_end().len());
    let shown = anstream::adapter::strip_str(text).to_string();
    shown.replace(|c| matches!(c, '▀'..='■' | '⬛' | '⬜'), " ") + end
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
