//! Cutting a text into the stretches that may each be a row of a board.

use std::ops::RangeInclusive;

use super::prose;
use super::split::{Split, is_separator};
use crate::error::Limit;
use crate::limits;
use crate::parallel;
use crate::read::reading::{ROWS_PER_JOB, Row, TEXT_GAP};
use crate::read::text::{BREAK, has_byte, line_ends, offset, spanning};

/// The rows within some `lines`. Prose makes no row, only a gap.
pub(super) fn rows<'a>(
    text: &'a str,
    split: Split,
    lines: &RangeInclusive<usize>,
) -> Result<Vec<Row<'a>>, Limit> {
    let (mut rows, mut gap, has_breaks) = (Vec::new(), 0, has_byte(text, b'<'));
    for (mut line, stretch) in unwrapped_lines(text).filter(|(line, _)| lines.contains(line)) {
        let parts = if has_breaks { stretch.split(BREAK).collect() } else { vec![stretch] };
        let parts = parts.into_iter().flat_map(|part| match split {
            Split::Separators | Split::Words | Split::Also(_) => lists(part),
            Split::Fields(_) => vec![part.trim()],
            Split::Spaces => vec![part],
            Split::Characters => vec![part.trim_matches([' ', '\t', '\r', '|', '│', '║'])],
        });
        let (before, mut counted) = (rows.len(), 0);
        for part in parts.filter(|part| has_cells(part, split)).take(limits::INPUT_LINES + 1) {
            line += line_ends(&stretch[counted..offset(stretch, part)]);
            counted = offset(stretch, part);
            rows.push(Row { text: part, line, gap: std::mem::take(&mut gap), ..Row::default() });
        }
        if rows.len().max(line) > limits::INPUT_LINES {
            return Err(Limit::InputLines);
        }
        // A line without rows parts its neighbours, and so does the end of a line of several.
        gap = (gap + u8::from(rows.len() != before + 1)).min(TEXT_GAP - 1);
    }
    parallel::share(rows.chunks_mut(ROWS_PER_JOB), |jobs| {
        jobs.flatten().for_each(|row| prose::strip(row, split))
    });

    // A few numbers in a sentence are no row, unless rows like it or bare cells go on from it.
    let is_narrow =
        |row: &Row| (1..=2).contains(&row.count) && row.lead.is_none() && !row.has_trail;
    for index in 0..rows.len() {
        let Row { count, lead, has_trail, .. } = rows[index];
        let [above, below] = [index.wrapping_sub(1), index + 1].map(|other| rows.get(other));
        let is_like = |row: &Row| row.lead == lead && row.count == count.max(2);
        let is_loose = match (lead, has_trail) {
            (None, false) => false,
            (None, true) => count == 1 && !above.is_some_and(is_narrow),
            (Some(_), false) => count == 1 && !below.is_some_and(is_narrow),
            (Some(_), true) => count < 4,
        };
        if is_loose && !(lead.is_some() && above.into_iter().chain(below).any(is_like)) {
            rows[index].count = 0;
        }
        if let Some(next) = (rows[index].count == 0).then(|| rows.get_mut(index + 1)).flatten() {
            next.gap = TEXT_GAP;
        }
    }
    rows.retain(|row| row.count > 0);
    Ok(rows)
}

/// The lines with their numbers. A list that wraps, as NumPy's do, counts as one line.
fn unwrapped_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut last = line;
        if let Some(open) = has_byte(line, b'[').then(|| line.rfind('[')).flatten()
            && !line[open..].contains(']')
        {
            let list = &text[offset(text, line) + open + 1..];
            let end = list.find(|c: char| !c.is_ascii_digit() && !" \t\r\n.,-+e".contains(c));
            if let Some(end) = end.filter(|&end| list[end..].starts_with(']')) {
                last = lines
                    .by_ref()
                    .take(line_ends(&list[..end]))
                    .last()
                    .map_or(line, |(_, last)| last);
            }
        }
        Some((number, spanning(text, line, last)))
    })
}

/// The innermost lists in brackets, if they are most of the line, and otherwise the whole line.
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

fn has_cells(line: &str, split: Split) -> bool {
    // A row of blank fields looks like part of a frame, but for the dashes.
    let has_fields = matches!(split, Split::Fields(mark) if line.contains(mark));
    (has_fields && !line.contains(['-', '─', '=']) || !is_rule(line))
        && split.tokens(line).next().is_some()
}

/// Whether a line is blank, or only part of a frame such as `+---+---+`.
fn is_rule(line: &str) -> bool {
    let only_frame =
        line.chars().all(|character| is_separator(character) || "-+=_~".contains(character));
    // Spaced out, as in `- - - -`, such characters are more likely uncovered cells.
    let is_long = |token: &str| token.len() > 2;
    only_frame
        && (line.chars().all(is_separator)
            || !line.trim().contains([' ', '\t', ','])
            || Split::Separators.tokens(line).any(is_long))
}
