//! The ways to cut a line into the tokens that may be cells.

use std::ops::Range;

use super::text::spanning;

/// What tells one cell from the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    /// White space, punctuation, brackets or box drawing.
    Separators,
    /// The same, but words are cells too, as in `red red blue`.
    Words,
    /// Separators, and this character where it stands alone, as in `1 / 1 / 2`.
    Also(char),
    /// Only white space, since labels run through all of ASCII: `) ) * *`.
    Spaces,
    /// Only this character, so that a cell may be blank, as in `| 1 |   |`. Its token is then a
    /// space.
    Fields(char),
    /// Nothing: each character is a cell, and so is `-1`.
    Characters,
}

impl Split {
    /// The number of tokens.
    pub fn count(self, text: &str) -> usize {
        let quick = (self == Self::Separators).then(|| count_integers(text)).flatten();
        quick.unwrap_or_else(|| self.tokens(text).count())
    }

    pub fn tokens(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        let mut rest = text;
        std::iter::from_fn(move || {
            let length = match self {
                Self::Spaces => {
                    rest = rest.trim_start();
                    rest.find(char::is_whitespace).unwrap_or(rest.len())
                }
                Self::Separators | Self::Words | Self::Also(_) => {
                    rest = &rest[leading(rest, true)..];
                    leading(rest, false)
                }
                Self::Fields(separator) => return next_field(&mut rest, separator),
                Self::Characters if rest.starts_with("-1") => 2,
                Self::Characters => rest.chars().next()?.len_utf8(),
            };
            let token;
            (token, rest) = rest.split_at(length);
            (length > 0).then_some(token)
        })
        // NumPy wraps a number as `np.int64(3)`, and Rust as `Some(3)`.
        .filter(|&token| !token.starts_with("np.") && token != "Some")
        .filter(move |token| !matches!(self, Self::Also(separator) if is_run_of(token, separator)))
    }

    /// The slice of `text` from the first to the last of these tokens, if it has any of them.
    pub fn span(self, text: &str, tokens: Range<usize>) -> Option<&str> {
        let mut tokens = self.tokens(text).take(tokens.end).skip(tokens.start);
        let first = tokens.next()?;
        Some(spanning(text, first, tokens.last().unwrap_or(first)))
    }
}

/// How many tokens a text has, if it is only whole numbers between spaces, tabs or commas. Most
/// of a large input is, and then they need not be cut out one by one.
fn count_integers(text: &str) -> Option<usize> {
    let is_cell = |byte: u8| byte.is_ascii_digit() | (byte == b'-');
    let is_gap = |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'\r');
    // Without an early exit, the compiler takes many bytes at a time.
    let bytes = text.as_bytes();
    let has_others =
        bytes.iter().fold(false, |found, &byte| found | !(is_cell(byte) | is_gap(byte)));
    let pairs = bytes.iter().zip(bytes.get(1..).filter(|_| !has_others)?);
    let starts: u32 =
        pairs.map(|(&before, &byte)| u32::from(!is_cell(before) & is_cell(byte))).sum();
    Some(starts as usize + usize::from(is_cell(bytes[0])))
}

/// Such as `---`.
pub(super) fn is_run_of(token: &str, separator: char) -> bool {
    token.chars().all(|character| character == separator)
}

/// Takes the next field off `rest`, and strips it of its padding and quotes.
fn next_field<'a>(rest: &mut &'a str, separator: char) -> Option<&'a str> {
    let fields = rest.trim_start_matches(separator);
    let field;
    (field, *rest) = fields.split_at(fields.find(separator).unwrap_or(fields.len()));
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
    matches!(character, '\t'..='\r' | ' ' | ',' | ';' | ':' | '|' | '&' | '\\' | '─'..='╿')
        || matches!(character, '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
        || matches!(character, '（' | '）' | '，' | '：' | '；' | '、' | '‘' | '’' | '“' | '”')
}
