//! The ways to cut a line into tokens, which of them a text calls for, and which tokens are words.

use std::ops::Range;

use super::text::{NumberedLine, UNDECODED, spanning};
use crate::board::number;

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
    /// Returns the number of tokens.
    pub fn count(self, text: &str) -> usize {
        if self == Self::Separators
            && let Some(count) = count_integers(text)
        {
            return count;
        }
        self.tokens(text).count()
    }

    /// Returns the tokens, each as a slice of `text`, so that its place can be found again.
    pub fn tokens(self, text: &str) -> impl Iterator<Item = &str> + Clone {
        let mut rest = text;
        std::iter::from_fn(move || self.take_token(&mut rest))
            .filter(move |token| !self.ignores(token))
    }

    /// Returns the slice of `text` from the first to the last of these tokens, if it has any.
    pub fn span(self, text: &str, tokens: Range<usize>) -> Option<&str> {
        let mut tokens = self.tokens(text).take(tokens.end).skip(tokens.start);
        let first = tokens.next()?;
        let last = tokens.last().unwrap_or(first);
        Some(spanning(text, first, last))
    }

    /// Takes the next token off the start of `rest`.
    #[inline]
    fn take_token<'a>(self, rest: &mut &'a str) -> Option<&'a str> {
        let length = match self {
            Self::Separators | Self::Words | Self::Also(_) => {
                *rest = &rest[leading_length(rest, true)..];
                leading_length(rest, false)
            }
            Self::Spaces => {
                *rest = rest.trim_start();
                rest.find(char::is_whitespace).unwrap_or(rest.len())
            }
            Self::Fields(separator) => return take_field(rest, separator),
            Self::Characters if rest.starts_with("-1") => 2,
            Self::Characters => rest.chars().next()?.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        *rest = after;
        (length > 0).then_some(token)
    }

    /// Returns whether a token is no cell, but only wraps or parts cells.
    #[inline]
    fn ignores(self, token: &str) -> bool {
        // NumPy prints a number as `np.int64(3)`, and Rust as `Some(3)`.
        let is_wrapper = token.starts_with("np.") || token == "Some";
        is_wrapper || matches!(self, Self::Also(separator) if consists_of(token, separator))
    }
}

/// Returns how many tokens a text has, if it is only whole numbers between spaces, tabs or commas.
/// Most of a large input is, and then the tokens need not be cut out one by one.
fn count_integers(text: &str) -> Option<usize> {
    // With `|` for `||` and no early exit, the compiler takes many bytes at a time.
    let is_cell = |byte: u8| byte.is_ascii_digit() | (byte == b'-');
    let is_gap = |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'\r');
    let bytes = text.as_bytes();
    let has_other_bytes =
        bytes.iter().fold(false, |found, &byte| found | !(is_cell(byte) | is_gap(byte)));
    if has_other_bytes {
        return None;
    }
    let (&first, later) = bytes.split_first()?;
    let pairs = bytes.iter().zip(later);
    let later_starts: u32 =
        pairs.map(|(&before, &byte)| u32::from(!is_cell(before) & is_cell(byte))).sum();
    Some(usize::from(is_cell(first)) + later_starts as usize)
}

/// Returns whether a token is only one character, over and over, as `---` is.
fn consists_of(token: &str, repeated: char) -> bool {
    token.chars().all(|character| character == repeated)
}

/// Takes the next field off `rest`, without its padding and quotes. A blank field is one space.
fn take_field<'a>(rest: &mut &'a str, separator: char) -> Option<&'a str> {
    let fields = rest.trim_start_matches(separator);
    let (field, after) = fields.split_at(fields.find(separator).unwrap_or(fields.len()));
    *rest = after;
    let label = field.trim_matches(is_separator);
    if !label.is_empty() {
        return Some(label);
    }
    let space = field.find(' ')?;
    Some(&field[space..=space])
}

/// Returns the length of the separators that `text` starts with or, if `of_separators` is false, of
/// the other characters that it starts with.
#[inline(always)]
fn leading_length(text: &str, of_separators: bool) -> usize {
    // Nearly all input is ASCII, for which a table is much quicker than decoding characters.
    let length = text
        .bytes()
        .take_while(|&byte| IS_ASCII_SEPARATOR[usize::from(byte)] == Some(of_separators))
        .count();
    if text.as_bytes().get(length).is_none_or(u8::is_ascii) {
        return length;
    }
    text.find(|character| is_separator(character) != of_separators).unwrap_or(text.len())
}

/// What [`is_separator`] says of each byte, or `None` if the byte is not ASCII.
const IS_ASCII_SEPARATOR: [Option<bool>; 256] = {
    let mut table = [None; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = Some(is_separator(byte as char));
        byte += 1;
    }
    table
};

/// Returns whether a character is white space, punctuation, a bracket, a quote or box drawing.
pub(super) const fn is_separator(character: char) -> bool {
    matches!(character, '\t'..='\r' | ' ' | ',' | ';' | ':' | '|' | '&' | '\\' | '─'..='╿')
        || matches!(character, '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
        || matches!(character, '（' | '）' | '，' | '：' | '；' | '、' | '‘' | '’' | '“' | '”')
}

/// Returns whether a token is more likely part of a sentence or a table than a label.
pub(super) fn is_word(token: &str) -> bool {
    const WORDS_FOR_CELLS: [&str; 9] =
        ["none", "null", "nil", "nan", "undefined", "hole", "gap", "true", "false"];

    if token.bytes().all(|byte| byte.is_ascii_digit()) || number(token).is_some() {
        return false;
    }
    let is_mark = WORDS_FOR_CELLS.iter().any(|word| token.eq_ignore_ascii_case(word))
        || token.chars().all(|character| character.eq_ignore_ascii_case(&'x'));
    if is_mark {
        return false;
    }
    // `at` and `位置` are words, but one letter or two capitals, as in `b` and `UL`, are a label.
    let mut letters = token.chars().filter(|character| character.is_alphabetic());
    let is_prose = match letters.clone().count() {
        0 | 1 => false,
        2 => !letters.all(|letter| letter.is_ascii_uppercase()),
        _ => true,
    };
    let is_operator = token.len() > 1 && token.contains(['=', '?', '>', '<']) && token != "??";
    let is_date_or_range = token.trim_matches('-').contains('-')
        && token.starts_with(|first: char| first.is_ascii_digit());
    let is_fraction = token.parse::<f64>().is_ok();
    is_prose || is_operator || is_date_or_range || is_fraction || token.contains(UNDECODED)
}

/// Returns the splits that some lines show a sign of. Each one costs a pass over the whole text,
/// so only [`Split::Separators`] is tried without a sign.
pub(super) fn splits_to_try(sample: &[NumberedLine]) -> Vec<Split> {
    let lines: Vec<&str> = sample.iter().map(|line| line.text.trim()).collect();
    let mut splits = vec![Split::Separators];

    if has_label_twice_running(&lines, Split::Separators, is_word) || repeats_last_word(&lines) {
        splits.push(Split::Words);
    }
    if has_label_twice_running(&lines, Split::Spaces, |token| token.chars().all(is_separator)) {
        splits.push(Split::Spaces);
    }
    // A row of characters may have one space, for a blank hole, but no more.
    if lines.iter().any(|line| line.len() > 1 && line.split_whitespace().count() <= 2) {
        splits.push(Split::Characters);
    }
    for separator in ['|', '│', ','] {
        if count_blank_fields(&lines, separator) > 1 {
            splits.push(Split::Fields(separator));
        }
    }
    for separator in ['/', '-', '+', '*', '#', '=', '~', '!'] {
        if lines.iter().filter(|line| is_parted_by(line, separator)).count() > 1 {
            splits.push(Split::Also(separator));
        }
    }
    splits
}

/// Returns whether a line has such a label twice running, as every tile has in one of its rows.
fn has_label_twice_running(lines: &[&str], split: Split, is_label: fn(&str) -> bool) -> bool {
    const TOKENS_LOOKED_AT: usize = 24;
    lines.iter().any(|line| {
        let tokens: Vec<&str> = split.tokens(line).take(TOKENS_LOOKED_AT).collect();
        tokens.windows(2).any(|pair| pair[0] == pair[1] && is_label(pair[0]))
    })
}

/// Returns whether two lines running end in the same word, as they do if words are the labels and
/// each cell has a line of its own.
fn repeats_last_word(lines: &[&str]) -> bool {
    let last_tokens: Vec<Option<&str>> =
        lines.iter().map(|line| Split::Separators.tokens(line).last()).collect();
    last_tokens.windows(2).any(|pair| pair[0] == pair[1] && pair[0].is_some_and(is_word))
}

fn count_blank_fields(lines: &[&str], separator: char) -> usize {
    lines
        .iter()
        .filter(|line| line.contains(separator))
        .flat_map(|line| Split::Fields(separator).tokens(line))
        .filter(|&field| field == " ")
        .count()
}

/// Returns whether a character stands alone between a line's two cells, as in `1 / 1`, or stands
/// alone in it several times. Once among more cells, it is more likely the hole's mark.
fn is_parted_by(line: &str, separator: char) -> bool {
    if !line.contains(separator) {
        return false;
    }
    let is_divider: Vec<bool> =
        Split::Separators.tokens(line).map(|token| consists_of(token, separator)).collect();
    let dividers = is_divider.iter().filter(|&&is_divider| is_divider).count();
    is_divider == [false, true, false] || dividers > 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::text::sample_lines;

    #[test]
    fn each_split_finds_its_cells() {
        let cases: [(Split, &str, &[&str]); 6] = [
            (Split::Separators, "│ np.int64(7), '-1' │", &["7", "-1"]),
            (Split::Separators, " 1,\t-1 22 ", &["1", "-1", "22"]),
            (Split::Also('/'), "1 / 1 // a/b", &["1", "1", "a/b"]),
            (Split::Spaces, ") ) ,", &[")", ")", ","]),
            (Split::Fields('|'), "| 1 |   | 2 |", &["1", " ", "2"]),
            (Split::Characters, "a-1 é", &["a", "-1", " ", "é"]),
        ];
        for (split, line, expected) in cases {
            assert_eq!(split.tokens(line).collect::<Vec<_>>(), expected);
            assert_eq!(split.count(line), expected.len());
        }
    }

    #[test]
    fn words_are_told_from_labels() {
        for word in ["at", "位置", "SIZE", "n=3", "0.25", "2024-03-01"] {
            assert!(is_word(word), "{word}");
        }
        for label in ["7", "-1", "6.", "b", "UL", "XXX", "None", "??"] {
            assert!(!is_word(label), "{label}");
        }
    }

    #[test]
    fn a_split_is_tried_only_on_a_sign() {
        let splits = |text| splits_to_try(&sample_lines(text, 1));
        assert_eq!(splits("1 1 2 2\n1 * 3 2\n"), [Split::Separators]);
        assert_eq!(splits("1 * 1\n1 * 0\n"), [Split::Separators, Split::Also('*')]);
        assert_eq!(splits("red red blue\n"), [Split::Separators, Split::Words]);
        assert_eq!(splits("aabb\n"), [Split::Separators, Split::Characters]);
    }
}
