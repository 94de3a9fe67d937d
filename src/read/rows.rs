//! Cuts a text into the stretches that may each be a row of a board, and takes the words off them.
//!
//! In `Size? 1 1 2 2 Done`, the row is `1 1 2 2`, with a prefix and a suffix. A line of prose makes
//! no row, but it is remembered as a gap between the rows around it.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::split::{Split, is_separator, is_word};
use super::text::{ROW_BREAK, count_line_ends, has_byte, offset_in, range_in, spanning};
use crate::board::{Problem, number};
use crate::error::Limit;
use crate::limits;

/// The widest [`TextRow::gap`], which means that other text lies in between.
pub(super) const TEXT_GAP: u8 = 4;

/// A debug trace or echoed input has at most so many numbers on a line, as a tile's three cells do.
pub(super) const TRACE_WIDTH: usize = 6;

/// The range of lines that leaves none out.
pub(super) const ALL_LINES: RangeInclusive<usize> = 1..=usize::MAX;

/// The cells on a line, in a list in brackets, or before a `<br>`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct TextRow<'a> {
    /// The cells and their separators, as a slice of the whole text.
    pub text: &'a str,
    /// The line that it starts on, from 1.
    pub line: usize,
    /// The number of tokens.
    pub count: usize,
    /// What parts it from the row before: 0 to 3 blank or ruled lines, or else [`TEXT_GAP`].
    pub gap: u8,
    /// The first character of the words that were taken off its start: `R` for `Row 0: 1 1`.
    pub prefix: Option<char>,
    /// Whether words were taken off its end.
    pub has_suffix: bool,
}

impl TextRow<'_> {
    /// Returns whether it had no words around its cells.
    pub fn is_bare(&self) -> bool {
        self.prefix.is_none() && !self.has_suffix
    }

    /// Returns a set with one bit for each kind of punctuation between its first cells. The rows of
    /// a board agree in it, while a trace such as `0, 0, 4, 1` above `1 1 2 2` differs.
    pub fn punctuation(&self) -> u8 {
        const KINDS: [char; 7] = [',', ';', ':', '&', '\t', '|', '│'];
        const CHARACTERS_LOOKED_AT: usize = 32;
        let mut set = 0;
        for character in self.text.trim_matches(is_separator).chars().take(CHARACTERS_LOOKED_AT) {
            if let Some(index) = KINDS.iter().position(|&kind| kind == character) {
                set |= 1 << index;
            }
        }
        set
    }

    /// Returns whether its first `count` tokens end with the asked hole's row and column, counted
    /// from 0 or from 1. They may then be the program's input, typed in a terminal or printed back.
    pub fn echoes_hole(&self, split: Split, count: usize, asked: Problem) -> bool {
        let numbers: Vec<Option<i64>> = split.tokens(self.text).take(count).map(number).collect();
        let row = asked.hole().row as i64;
        let col = asked.hole().col as i64;
        numbers.ends_with(&[Some(row), Some(col)])
            || numbers.ends_with(&[Some(row + 1), Some(col + 1)])
    }

    /// Returns whether its tokens are exactly these numbers.
    fn holds(&self, split: Split, numbers: &[usize]) -> bool {
        let expected = numbers.iter().map(|&value| Some(value as i64));
        split.tokens(self.text).map(number).eq(expected)
    }
}

/// Returns whether the first two rows are the asked input, such as `3` and `1 2`, and more follow.
pub(super) fn start_with_input(rows: &[TextRow], split: Split, asked: Problem) -> bool {
    rows.len() > 2
        && rows[0].holds(split, &[asked.n() as usize])
        && rows[1].holds(split, &[asked.hole().row, asked.hole().col])
}

/// Returns the rows right above and right below the one at `index`, as far as there are any.
pub(super) fn rows_beside<'r, 'a>(
    rows: &'r [TextRow<'a>],
    index: usize,
) -> impl Iterator<Item = &'r TextRow<'a>> {
    rows[..index].last().into_iter().chain(rows.get(index + 1))
}

/// Returns the rows that start on these `lines` of a text.
pub(super) fn find_rows<'a>(
    text: &'a str,
    split: Split,
    lines: &RangeInclusive<usize>,
) -> Result<Vec<TextRow<'a>>, Limit> {
    // Fewer rows than this are done sooner than threads start.
    const ROWS_WORTH_THREADS: usize = 400;

    let mut rows = cut_into_rows(text, split, lines)?;
    if rows.len() < ROWS_WORTH_THREADS {
        for row in &mut rows {
            strip_words(row, split);
        }
    } else {
        rows.par_iter_mut().for_each(|row| strip_words(row, split));
    }

    // What has no cells is dropped, and leaves its trace in the gap of the row after it.
    for index in 0..rows.len() {
        if is_sentence(&rows, index) || is_spaced_rule(&rows, index, split) {
            rows[index].count = 0;
        }
        if rows[index].count == 0 && index + 1 < rows.len() {
            rows[index + 1].gap = TEXT_GAP;
        }
    }
    rows.retain(|row| row.count > 0);
    Ok(rows)
}

/// Returns every stretch that has tokens, be they cells or words. They are not yet counted.
fn cut_into_rows<'a>(
    text: &'a str,
    split: Split,
    wanted_lines: &RangeInclusive<usize>,
) -> Result<Vec<TextRow<'a>>, Limit> {
    let has_tags = has_byte(text, b'<');
    let mut rows = Vec::new();
    let mut gap = 0;
    for (first_line, whole) in unwrapped_lines(text) {
        if !wanted_lines.contains(&first_line) {
            continue;
        }
        let rows_before = rows.len();
        let mut line = first_line;
        let mut counted_up_to = 0;
        let pieces = if has_tags { whole.split(ROW_BREAK).collect() } else { vec![whole] };
        let parts = pieces.into_iter().flat_map(|piece| parts_of_line(piece, split));
        for part in parts.filter(|part| has_tokens(part, split)).take(limits::INPUT_LINES + 1) {
            let start = offset_in(whole, part);
            line += count_line_ends(&whole[counted_up_to..start]);
            counted_up_to = start;
            rows.push(TextRow { text: part, line, gap, ..TextRow::default() });
            gap = 0;
        }
        if rows.len().max(line) > limits::INPUT_LINES {
            return Err(Limit::InputLines);
        }
        // A line without rows parts its neighbours, and so does the end of a line of several.
        if rows.len() != rows_before + 1 {
            gap = (gap + 1).min(TEXT_GAP - 1);
        }
    }
    Ok(rows)
}

/// Returns the lines with their numbers. A list that wraps, as NumPy's do, counts as one line.
fn unwrapped_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let further = lines_to_close_list(text, first).unwrap_or(0);
        let last = lines.by_ref().take(further).last().map_or(first, |(_, last)| last);
        Some((number, spanning(text, first, last)))
    })
}

/// Returns how many more lines it takes to close the list of numbers that a line opens last.
fn lines_to_close_list(text: &str, line: &str) -> Option<usize> {
    let bracket = memchr::memrchr(b'[', line.as_bytes())?;
    let list = &text[offset_in(text, line) + bracket + 1..];
    let is_in_list =
        |character: char| character.is_ascii_digit() || " \t\r\n.,-+e".contains(character);
    let end = list.find(|character| !is_in_list(character))?;
    if !list[end..].starts_with(']') {
        return None;
    }
    Some(count_line_ends(&list[..end]))
}

/// Returns the parts of a line that may each be a row, without the margins that a split would take
/// for cells.
fn parts_of_line(line: &str, split: Split) -> Vec<&str> {
    match split {
        Split::Separators | Split::Words | Split::Also(_) => innermost_lists(line),
        Split::Fields(_) => vec![line.trim()],
        Split::Spaces => vec![line],
        Split::Characters => vec![line.trim_matches([' ', '\t', '\r', '|', '│', '║'])],
    }
}

/// Returns the innermost lists in brackets if they are most of the line, and otherwise the whole
/// line: `[[1, 1], [1, 0]]` is two rows, but `[1][1]` and `[INFO] 1 1` are one.
fn innermost_lists(line: &str) -> Vec<&str> {
    const OPENING: [char; 2] = ['[', '{'];
    const CLOSING: [char; 2] = [']', '}'];
    if !has_byte(line, b']') && !has_byte(line, b'}') {
        return vec![line];
    }
    let mut lists: Vec<&str> = line
        .split(OPENING)
        .skip(1)
        .filter_map(|rest| rest.split_once(CLOSING))
        .map(|(list, _)| list)
        .take(limits::INPUT_LINES + 1)
        .collect();
    let counts = lists.iter().map(|list| Split::Separators.count(list));
    let tokens_in_lists: usize = counts.filter(|&count| count > 1).sum();
    if 2 * tokens_in_lists <= Split::Separators.count(line) {
        return vec![line];
    }
    // The output may be cut off within the last list.
    if let Some((_, unclosed)) = line.rsplit_once(OPENING)
        && !unclosed.contains(CLOSING)
    {
        lists.push(unclosed);
    }
    lists
}

/// Returns whether a line has tokens that are not just part of a frame.
fn has_tokens(line: &str, split: Split) -> bool {
    // A row of blank fields, `|   |   |`, looks like part of a frame, but it has no dashes.
    let is_row_of_fields = matches!(split, Split::Fields(separator) if line.contains(separator))
        && !line.contains(['-', '─', '=']);
    (is_row_of_fields || !is_blank_or_rule(line)) && split.tokens(line).next().is_some()
}

/// Returns whether a line is blank, or only part of a frame such as `+---+---+`.
fn is_blank_or_rule(line: &str) -> bool {
    if line.chars().all(is_separator) {
        return true;
    }
    if !line.chars().all(|character| is_separator(character) || "-+=_~".contains(character)) {
        return false;
    }
    // Short and spaced out, as in `- - - -`, such characters are more likely uncovered cells.
    let is_spaced = line.trim().contains([' ', '\t', ',']);
    !is_spaced || Split::Separators.tokens(line).any(|token| token.len() > 2)
}

/// Returns whether a row is only a few numbers in a sentence, as in `Used 21 tiles`.
fn is_sentence(rows: &[TextRow], index: usize) -> bool {
    let row = &rows[index];
    // With a cell on each line, a prompt may be glued to the first cell and a remark to the last.
    let is_single_cell = |other: &TextRow| (1..=2).contains(&other.count) && other.is_bare();
    let has_few_numbers = match (row.prefix, row.has_suffix) {
        (None, false) => false,
        (None, true) => row.count == 1 && !rows[..index].last().is_some_and(is_single_cell),
        (Some(_), false) => row.count == 1 && !rows.get(index + 1).is_some_and(is_single_cell),
        (Some(_), true) => row.count < 4,
    };
    // Beside `Row 1: 7 7`, even `Row 0: 7` is a row, whose hole is a blank.
    let is_named_alike = |other: &TextRow| {
        row.prefix.is_some() && other.prefix == row.prefix && other.count == row.count.max(2)
    };
    has_few_numbers && !rows_beside(rows, index).any(is_named_alike)
}

/// Returns whether a row is one symbol over and over, as in `* * * *`. If that meant "not yet
/// covered", a row beside it would have the symbol too, and not only once for the hole.
fn is_spaced_rule(rows: &[TextRow], index: usize, split: Split) -> bool {
    let row = &rows[index];
    let Some(symbol) = split.tokens(row.text).next() else { return false };
    let uses = |row: &TextRow| split.tokens(row.text).filter(|&token| token == symbol).count();
    "*=~#+-_".contains(symbol)
        && row.count > 2
        && uses(row) == row.count
        && rows_beside(rows, index).all(|other| uses(other) < 2)
}

/// Narrows a row to its cells, counts them, and notes what was taken off.
fn strip_words(row: &mut TextRow, split: Split) {
    let line = row.text;
    let cells = cells_among_words(line, split);
    // Any sentence is a row of characters, but a true one has at most one space, for the hole.
    let is_prose =
        split == Split::Characters && cells.matches(char::is_whitespace).nth(1).is_some();
    let bytes = range_in(line, cells);
    row.text = cells;
    row.count = if is_prose { 0 } else { split.count(cells) };
    row.prefix = line[..bytes.start].chars().find(|&character| !is_separator(character));
    row.has_suffix = !line[bytes.end..].chars().all(is_separator);
}

/// Returns the slice of a line that holds its cells.
fn cells_among_words(line: &str, split: Split) -> &str {
    // From `=` on come `?`, the letters and all that is not ASCII. A large board has none of them,
    // and a fold with no early exit finds that out many bytes at a time.
    let may_have_words = line.bytes().fold(false, |found, byte| found | (byte >= b'='));
    if !may_have_words {
        return line;
    }
    // Where words or letters are cells, only punctuation shows where a prompt ends.
    match split {
        Split::Words => {
            line.rsplit([':', '?', '：']).find(|part| !part.trim().is_empty()).unwrap_or(line)
        }
        Split::Characters => {
            let after_colon = line.rsplit(": ").next().unwrap_or(line);
            after_colon.rsplit("? ").next().unwrap_or(line)
        }
        _ => longest_stretch_of_cells(line, split),
    }
}

/// Returns the most tokens that no word comes between: `1 1 2` in `Size (2 to 8): 1 1 2 Done`.
fn longest_stretch_of_cells(line: &str, split: Split) -> &str {
    let mut longest = CellStretch::default();
    let mut current = CellStretch::default();
    let mut words = 0;
    let mut is_word_a_cell = false;

    let mut tokens = split.tokens(line).peekable();
    while let Some(token) = tokens.next() {
        let next = tokens.peek().copied();
        let is_in_sentence = words > 0;
        // After a word, `?` ends a prompt, as in `Size ? 1 1`. Among cells it may be a label.
        let is_prompt_sign =
            is_in_sentence && matches!(token, "?" | "=" | ">") && current.count < 2;
        let ends_prompt = is_prompt_sign || is_last_of_prompt(line, token, next, is_in_sentence);
        let is_times = is_in_sentence && is_times_sign(&current, token, next);
        if !ends_prompt && !is_times && !is_word(token) {
            current.push(token);
            continue;
        }

        // A line's only word, if it stands between cells, is the hole's mark: `1 1 empty 2`.
        is_word_a_cell = words == 0 && !ends_prompt && current.count > 0 && next.is_some();
        words += 1;
        if let Some(cell) = cell_glued_before(token) {
            current.push(cell);
        }
        longest = longest.or_longer(current);
        current = CellStretch::default();
        if !ends_prompt {
            if let Some(cell) = cell_glued_after(token) {
                current.push(cell);
            }
        } else if longest.count < 3 {
            // A few numbers before a prompt's colon are its own, as in `Size (2 to 8):`.
            longest = CellStretch::default();
        }
    }

    if words == 0 || is_word_a_cell {
        return line;
    }
    match longest.or_longer(current).ends {
        Some((first, last)) => spanning(line, first, last),
        None => &line[..0],
    }
}

/// Tokens side by side with no word between them.
#[derive(Default, Clone, Copy)]
struct CellStretch<'a> {
    count: usize,
    /// The first and the last token.
    ends: Option<(&'a str, &'a str)>,
}

impl<'a> CellStretch<'a> {
    fn push(&mut self, token: &'a str) {
        let first = self.ends.map_or(token, |(first, _)| first);
        self.ends = Some((first, token));
        self.count += 1;
    }

    /// Returns the longer of the two. The later wins a tie, since a prompt comes before its row.
    fn or_longer(self, later: Self) -> Self {
        if later.count >= self.count { later } else { self }
    }
}

/// Returns whether a token is the last of a prompt or a name, which a colon or ` = ` follows. That
/// is so in `n: 3` and `Row 2: 1 1`, but not in `2: 1 1` or `a:a:b`.
fn is_last_of_prompt(line: &str, token: &str, next: Option<&str>, is_in_sentence: bool) -> bool {
    let rest = &line[range_in(line, token).end..];
    let separators = match next {
        Some(next) => &rest[..offset_in(rest, next)],
        None => rest,
    };
    let is_text = is_in_sentence || (token.contains(char::is_alphabetic) && separators != ":");
    is_text && (separators.contains([':', '：']) || rest.starts_with(" = "))
}

/// Returns whether a token is the `x` of `4 x 4`. `X` and `*` are also marks for the hole, so they
/// count only after a single number.
fn is_times_sign(before: &CellStretch, token: &str, next: Option<&str>) -> bool {
    let is_between_equals = before.ends.is_some_and(|(_, last)| Some(last) == next);
    let is_sign = matches!(token, "x" | "×") || (before.count == 1 && matches!(token, "X" | "*"));
    is_between_equals && is_sign
}

fn is_not_part_of_number(character: char) -> bool {
    !character.is_ascii_digit() && character != '-'
}

/// Returns the cell that a sentence starts right after, as in `20Done`. `20ms` has none.
fn cell_glued_before(word: &str) -> Option<&str> {
    let (head, text) = word.split_at(word.find(is_not_part_of_number)?);
    let starts_sentence = text.starts_with(|first: char| first.is_uppercase() || !first.is_ascii());
    (starts_sentence && number(head).is_some()).then_some(head)
}

/// Returns the cell that a prompt runs into, as in `position4` and `hole?A`. `v1.2` has none.
fn cell_glued_after(word: &str) -> Option<&str> {
    if let Some((_, tail)) = word.rsplit_once(['?', '？', '=', '>']) {
        return (!tail.is_empty() && !is_word(tail)).then_some(tail);
    }
    if word.contains('.') {
        return None;
    }
    let tail = word.rsplit(is_not_part_of_number).next()?;
    number(tail).is_some().then_some(tail)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Returns all rows of a text whose cells are between separators.
    pub fn rows_in(text: &str) -> Vec<TextRow<'_>> {
        find_rows(text, Split::Separators, &ALL_LINES).unwrap()
    }

    #[test]
    fn words_are_taken_off_both_ends() {
        for (line, cells) in [
            ("Size (2 to 8): 1 1 2 Done", "1 1 2"),
            ("position4 4 5 20Done", "4 4 5 20"),
            ("1 1 empty 2", "1 1 empty 2"),
            ("Row 2: 7 7", "7 7"),
            ("no cells here", ""),
        ] {
            assert_eq!(longest_stretch_of_cells(line, Split::Separators), cells);
        }
    }

    #[test]
    fn prose_and_rules_become_gaps() {
        let rows = rows_in("1 1\n+---+\n\n2 2\nUsed 21 tiles\n3 3\n* * * *\n4 4\n5 5\n");
        let found: Vec<(usize, u8)> = rows.iter().map(|row| (row.line, row.gap)).collect();
        assert_eq!(found, [(1, 0), (4, 2), (6, TEXT_GAP), (8, TEXT_GAP), (9, 0)]);
    }

    #[test]
    fn a_list_is_a_row_also_when_it_wraps_or_is_cut_off() {
        let rows = rows_in("[[1 1\n  2 2] [3 3 4 4] [5");
        let found: Vec<(usize, usize)> = rows.iter().map(|row| (row.line, row.count)).collect();
        assert_eq!(found, [(1, 4), (2, 4), (2, 1)]);
        assert_eq!(innermost_lists("[INFO] 1 1"), ["[INFO] 1 1"]);
    }
}
