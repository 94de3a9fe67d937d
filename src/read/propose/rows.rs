//! Cutting a text into the stretches that may each be a row of a board.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::prose;
use crate::error::Limit;
use crate::limits;
use crate::read::reading::{Row, TEXT_GAP};
use crate::read::split::{Split, is_separator};
use crate::read::text::{BREAK, has_byte, line_ends, offset, spanning};

/// Fewer rows than this are done sooner than threads start.
const WORTH_THREADS: usize = 400;

/// The rows within some `lines`. Prose makes no row, only a gap.
pub(super) fn rows<'a>(
    text: &'a str,
    split: Split,
    lines: &RangeInclusive<usize>,
) -> Result<Vec<Row<'a>>, Limit> {
    let mut rows = with_prose(text, split, lines)?;
    let strip = |row: &mut Row| prose::strip(row, split);
    if rows.len() < WORTH_THREADS {
        rows.iter_mut().for_each(strip);
    } else {
        rows.par_iter_mut().for_each(strip);
    }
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

/// All that has tokens, be they cells or words.
fn with_prose<'a>(
    text: &'a str,
    split: Split,
    lines: &RangeInclusive<usize>,
) -> Result<Vec<Row<'a>>, Limit> {
    let (mut rows, mut gap, has_tags) = (Vec::new(), 0, has_byte(text, b'<'));
    for (mut line, whole) in unwrapped_lines(text).filter(|(line, _)| lines.contains(line)) {
        let parts = if has_tags { whole.split(BREAK).collect() } else { vec![whole] };
        let parts = parts.into_iter().flat_map(|part| match split {
            Split::Separators | Split::Words | Split::Also(_) => lists(part),
            Split::Fields(_) => vec![part.trim()],
            Split::Spaces => vec![part],
            Split::Characters => vec![part.trim_matches([' ', '\t', '\r', '|', '│', '║'])],
        });
        let (before, mut counted) = (rows.len(), 0);
        for part in parts.filter(|part| has_tokens(part, split)).take(limits::INPUT_LINES + 1) {
            line += line_ends(&whole[counted..offset(whole, part)]);
            counted = offset(whole, part);
            rows.push(Row { text: part, line, gap: std::mem::take(&mut gap), ..Row::default() });
        }
        if rows.len().max(line) > limits::INPUT_LINES {
            return Err(Limit::InputLines);
        }
        // A line without rows parts its neighbours, and so does the end of a line of several.
        gap = (gap + u8::from(rows.len() != before + 1)).min(TEXT_GAP - 1);
    }
    Ok(rows)
}

/// Whether a row is only a few numbers in a sentence, as in `Used 21 tiles`.
fn is_sentence(rows: &[Row], index: usize) -> bool {
    let Row { count, prefix, has_suffix, .. } = rows[index];
    let [above, below] = [index.wrapping_sub(1), index + 1].map(|other| rows.get(other));
    // With a cell on each line, a prompt may be glued to the first and a remark to the last.
    let is_narrow = |row: &Row| (1..=2).contains(&row.count) && row.is_bare();
    let is_few = match (prefix, has_suffix) {
        (None, false) => false,
        (None, true) => count == 1 && !above.is_some_and(is_narrow),
        (Some(_), false) => count == 1 && !below.is_some_and(is_narrow),
        (Some(_), true) => count < 4,
    };
    // `Row 0: 7` is a row with a blank, beside `Row 1: 7 7`.
    let is_like = |row: &Row| prefix.is_some() && row.prefix == prefix && row.count == count.max(2);
    is_few && !above.into_iter().chain(below).any(is_like)
}

/// Whether a row is one symbol over and over, as in `* * * *`. If it meant "not yet covered", the
/// rows beside it would have it too, and not only for the hole.
fn is_spaced_rule(rows: &[Row], index: usize, split: Split) -> bool {
    let symbol = split.tokens(rows[index].text).next().filter(|it| "*=~#+-_".contains(it));
    symbol.is_some_and(|symbol| {
        let uses = |row: &Row| split.tokens(row.text).filter(|&token| token == symbol).count();
        let mut beside =
            [index.wrapping_sub(1), index + 1].into_iter().filter_map(|it| rows.get(it));
        rows[index].count > 2
            && uses(&rows[index]) == rows[index].count
            && beside.all(|row| uses(row) < 2)
    })
}

/// The lines with their numbers. A list that wraps, as NumPy's do, counts as one line.
fn unwrapped_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let more = lines.by_ref().take(further_lines(text, line).unwrap_or(0));
        Some((number, spanning(text, line, more.last().map_or(line, |(_, last)| last))))
    })
}

/// How many more lines a list of numbers takes, if this line leaves one open.
fn further_lines(text: &str, line: &str) -> Option<usize> {
    let open = memchr::memrchr(b'[', line.as_bytes())?;
    let list = &text[offset(text, line) + open + 1..];
    let end = list.find(|c: char| !c.is_ascii_digit() && !" \t\r\n.,-+e".contains(c))?;
    list[end..].starts_with(']').then(|| line_ends(&list[..end]))
}

/// The innermost lists in brackets, if they are most of the line, and otherwise the whole line:
/// `[[1, 1], [1, 0]]` is two rows, but `[1][1]` and `[INFO] 1 1` are one.
fn lists(line: &str) -> Vec<&str> {
    if !has_byte(line, b']') && !has_byte(line, b'}') {
        return vec![line];
    }
    let count = |text| Split::Separators.count(text);
    let closed = line.split(['[', '{']).skip(1).filter_map(|rest| rest.split_once([']', '}']));
    let mut lists: Vec<&str> = closed.map(|(list, _)| list).take(limits::INPUT_LINES + 1).collect();
    let listed: usize = lists.iter().map(|list| count(list)).filter(|&count| count > 1).sum();
    // The last one may be cut off.
    let last = line.rsplit_once(['[', '{']).map(|(_, rest)| rest);
    lists.extend(last.filter(|rest| !rest.contains([']', '}'])));
    if 2 * listed > count(line) { lists } else { vec![line] }
}

fn has_tokens(line: &str, split: Split) -> bool {
    // A row of blank fields looks like part of a frame, but for the dashes.
    let has_fields = matches!(split, Split::Fields(bar) if line.contains(bar));
    (has_fields && !line.contains(['-', '─', '=']) || !is_rule(line))
        && split.tokens(line).next().is_some()
}

/// Whether a line is blank, or only part of a frame such as `+---+---+`.
fn is_rule(line: &str) -> bool {
    let only_frame = line.chars().all(|c| is_separator(c) || "-+=_~".contains(c));
    // Spaced out, as in `- - - -`, such characters are more likely uncovered cells.
    only_frame
        && (line.chars().all(is_separator)
            || !line.trim().contains([' ', '\t', ','])
            || Split::Separators.tokens(line).any(|token| token.len() > 2))
}
