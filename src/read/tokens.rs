//! Cutting a piece of text into the tokens that may be cells.

use std::ops::Range;

use crate::board::number;

/// What tells one cell from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    /// White space, punctuation, brackets or box drawing.
    Separators,
    /// Those, and any run of this character that stands alone, as `&` does in LaTeX.
    Also(char),
    /// Only white space, since labels run through all of ASCII.
    Spaces,
    /// Only this character, so that a cell may be blank. Its token is then a space.
    Fields(char),
    /// Nothing: each character is a cell, and so is `-1`.
    Characters,
}

impl Split {
    pub fn tokens(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        let mut rest = text;
        std::iter::from_fn(move || {
            let length = match self {
                Self::Spaces => {
                    rest = rest.trim_start();
                    rest.find(char::is_whitespace).unwrap_or(rest.len())
                }
                Self::Separators | Self::Also(_) => {
                    rest = &rest[leading(rest, true)..];
                    leading(rest, false)
                }
                Self::Fields(mark) => return next_field(&mut rest, mark),
                Self::Characters if rest.starts_with("-1") => 2,
                Self::Characters => rest.chars().next()?.len_utf8(),
            };
            let token;
            (token, rest) = rest.split_at(length);
            (length > 0).then_some(token)
        })
        // NumPy wraps a number as `np.int64(3)`, and Rust as `Some(3)`.
        .filter(|&token| !token.starts_with("np.") && token != "Some")
        .filter(move |token| !matches!(self, Self::Also(mark) if token.chars().all(|c| c == mark)))
    }

    /// The slice of `text` from the first to the last of these tokens, if it has any of them.
    pub fn span(self, text: &str, tokens: Range<usize>) -> Option<&str> {
        let mut tokens = self.tokens(text).take(tokens.end).skip(tokens.start);
        let first = tokens.next()?;
        Some(spanning(text, first, tokens.last().unwrap_or(first)))
    }
}

/// Takes the next field off `rest`, and strips it of its padding and quotes.
fn next_field<'a>(rest: &mut &'a str, mark: char) -> Option<&'a str> {
    let fields = rest.trim_start_matches(mark);
    let field;
    (field, *rest) = fields.split_at(fields.find(mark).unwrap_or(fields.len()));
    let label = field.trim_matches(is_separator);
    let blank = || field.find(' ').map(|space| &field[space..=space]);
    if label.is_empty() { blank() } else { Some(label) }
}

/// The length of the run of separators, or of other characters, at the start of `text`.
#[inline(always)]
fn leading(text: &str, separators: bool) -> usize {
    // Nearly all input is ASCII, for which a table is much quicker than decoding characters.
    let length = text
        .bytes()
        .take_while(|&byte| ASCII_SEPARATORS[usize::from(byte)] == Some(separators))
        .count();
    if text.as_bytes().get(length).is_none_or(u8::is_ascii) {
        return length;
    }
    text.find(|character| is_separator(character) != separators).unwrap_or(text.len())
}

const ASCII_SEPARATORS: [Option<bool>; 256] = {
    let (mut table, mut byte) = ([None; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = Some(is_separator(byte as char));
        byte += 1;
    }
    table
};

pub(super) const fn is_separator(character: char) -> bool {
    matches!(
        character,
        '\t'..='\r' | ' ' | ',' | ';' | ':' | '|' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}'
            | '，' | '：' | '；' | '、' | '‘' | '’' | '“' | '”' | '─'..='╿'
    )
}

/// Whether a token is more likely part of a sentence or a table than a label.
pub(super) fn is_word(token: &str) -> bool {
    if token.bytes().all(|byte| byte.is_ascii_digit()) || number(token).is_some() {
        return false;
    }
    let letters = token.chars().filter(|character| character.is_alphabetic());
    let weight: usize = letters.map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum();
    weight > 2 || token.parse::<f64>().is_ok() || token.len() > 1 && token.contains(['=', '?'])
}

/// Where `part` starts in the `text` that it is a slice of.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The slice of `text` from the start of its slice `first` to the end of its slice `last`.
pub(super) fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[offset(text, first)..offset(text, last) + last.len()]
}
