//! Telling a line's cells from the words around them.

use crate::board::number;
use crate::read::reading::Row;
use crate::read::split::{Split, is_separator};
use crate::read::text::{offset, spanning};

/// Words that programs print in a cell.
const CELL_WORDS: [&str; 9] =
    ["none", "null", "nil", "nan", "undefined", "hole", "gap", "true", "false"];

/// Narrows a row to its cells, and counts them.
pub(super) fn strip(row: &mut Row, split: Split) {
    let line = row.text;
    // From `=` on come `?`, the letters and all that is not ASCII.
    let may_have_words = line.bytes().fold(false, |found, byte| found | (byte >= b'='));
    row.text = match split {
        _ if !may_have_words => line,
        Split::Words => {
            line.rsplit([':', '?', '：']).find(|part| !part.trim().is_empty()).unwrap_or(line)
        }
        Split::Characters => {
            line.rsplit(": ").next().and_then(|rest| rest.rsplit("? ").next()).unwrap_or(line)
        }
        _ => longest_stretch(line, split),
    };
    let is_sentence = || row.text.matches(char::is_whitespace).nth(1).is_some();
    row.count = if split == Split::Characters && is_sentence() { 0 } else { split.count(row.text) };
    let start = offset(line, row.text);
    row.prefix = line[..start].chars().find(|&character| !is_separator(character));
    row.has_suffix = !line[start + row.text.len()..].chars().all(is_separator);
}

/// The most tokens that no text comes between: `1 1 2` in `Size (2 to 8): 1 1 2 Done`.
fn longest_stretch(line: &str, split: Split) -> &str {
    let (mut best, mut stretch) = (Cells::default(), Cells::default());
    let (mut words, mut is_word_a_cell) = (0, false);
    let mut tokens = split.tokens(line).peekable();
    while let Some(token) = tokens.next() {
        let (next, is_in_sentence) = (tokens.peek().copied(), words > 0);
        let is_prompt = ends_prompt(line, token, next, is_in_sentence)
            || is_in_sentence && matches!(token, "?" | "=" | ">") && stretch.count < 2;
        let is_prose = is_in_sentence && is_times(&stretch, token, next);
        if !is_prompt && !is_prose && !is_word(token) {
            stretch.push(token);
            continue;
        }
        // A lone word between cells is the hole's mark: `1 1 empty 2`.
        is_word_a_cell = words == 0 && !is_prompt && stretch.count > 0 && next.is_some();
        words += 1;
        let (head, tail) = glued_cells(token);
        head.into_iter().for_each(|cell| stretch.push(cell));
        best = best.or_longer(std::mem::take(&mut stretch));
        // A few tokens before a prompt's colon are its own, as in `Size (2 to 8):`.
        if is_prompt && best.count < 3 {
            best = Cells::default();
        }
        tail.into_iter().filter(|_| !is_prompt).for_each(|cell| stretch.push(cell));
    }
    match best.or_longer(stretch).ends {
        _ if words == 0 || is_word_a_cell => line,
        Some((first, last)) => spanning(line, first, last),
        None => &line[..0],
    }
}

/// Whether a colon or ` = ` follows a token, as in `n: 3` and `Row 2: 1 1`, but not in `2: 1 1`
/// or `a:a:b`.
fn ends_prompt(line: &str, token: &str, next: Option<&str>, is_in_sentence: bool) -> bool {
    let rest = &line[offset(line, token) + token.len()..];
    let separators = &rest[..next.map_or(rest.len(), |next| offset(rest, next))];
    (is_in_sentence || token.contains(char::is_alphabetic) && separators != ":")
        && (separators.contains([':', '：']) || rest.starts_with(" = "))
}

/// Whether a token is the `x` of `4 x 4`.
fn is_times(before: &Cells, token: &str, next: Option<&str>) -> bool {
    before.ends.is_some_and(|(_, last)| Some(last) == next)
        && (matches!(token, "x" | "×") || before.count == 1 && matches!(token, "X" | "*"))
}

/// Tokens side by side: how many, and the first and the last.
#[derive(Default)]
struct Cells<'a> {
    count: usize,
    ends: Option<(&'a str, &'a str)>,
}

impl<'a> Cells<'a> {
    fn push(&mut self, token: &'a str) {
        self.count += 1;
        self.ends = Some((self.ends.map_or(token, |(first, _)| first), token));
    }

    fn or_longer(self, later: Self) -> Self {
        if later.count >= self.count { later } else { self }
    }
}

/// The cells that run into a word from either side, as in `20Done`, `position4` and `hole?A`.
fn glued_cells(word: &str) -> (Option<&str>, Option<&str>) {
    let is_text = |character: char| !character.is_ascii_digit() && character != '-';
    let (head, text) = word.split_at(word.find(is_text).unwrap_or(0));
    let starts_sentence = text.starts_with(|first: char| first.is_uppercase() || !first.is_ascii());
    let tail = match word.rsplit_once(['?', '？', '=', '>']) {
        Some((_, tail)) => Some(tail).filter(|tail| !tail.is_empty() && !is_word(tail)),
        None if word.contains('.') => None,
        None => word.rsplit(is_text).next().filter(|tail| number(tail).is_some()),
    };
    (Some(head).filter(|head| starts_sentence && number(head).is_some()), tail)
}

/// Whether a token is more likely part of a sentence or a table than a label.
pub(in crate::read) fn is_word(token: &str) -> bool {
    if token.bytes().all(|byte| byte.is_ascii_digit()) || number(token).is_some() {
        return false;
    }
    let letters = || token.chars().filter(|character| character.is_alphabetic());
    // `at` and `位置` are words, but `UL` and `XXX` are labels.
    let weight: usize =
        letters().map(|letter| if letter.is_ascii_uppercase() { 2 } else { 3 }).sum();
    let is_mark = CELL_WORDS.iter().any(|word| token.eq_ignore_ascii_case(word))
        || token.chars().all(|character| character.eq_ignore_ascii_case(&'x'));
    let is_operator = token.len() > 1 && token.contains(['=', '?', '>', '<']) && token != "??";
    let is_date_or_range = token.trim_matches('-').contains('-')
        && token.starts_with(|first: char| first.is_ascii_digit());
    let is_prose = weight > 4 || token.contains(char::REPLACEMENT_CHARACTER);
    !is_mark && (is_prose || is_operator || is_date_or_range || token.parse::<f64>().is_ok())
}
