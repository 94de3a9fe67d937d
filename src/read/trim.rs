//! Taking off what is printed on the same lines as a board: prompts, indices and remarks.

use super::rows::{Row, TEXT_GAP};
use super::tokens::{Split, is_word};
use crate::board::number;

/// The rows that could be cells, freed of the text glued to a board's first and last row.
pub(super) fn cellular_rows<'a>(lines: &[Row<'a>]) -> Vec<Row<'a>> {
    let (mut rows, mut after_text) = (Vec::new(), false);
    for (index, line) in lines.iter().enumerate() {
        let below = lines[index + 1..].iter().take_while(|row| row.cellular);
        let above = lines[..index].iter().rev().take_while(|row| row.cellular);
        let lead_in = without_text(line, below, true);
        let mut row = lead_in.or_else(|| without_text(line, above, false)).unwrap_or(*line);
        if std::mem::take(&mut after_text) || lead_in.is_some() {
            row.gap = TEXT_GAP;
        }
        let mut beside =
            lines[index.saturating_sub(1)..].iter().take(3).filter(|other| other.cellular);
        if row.cellular || beside.any(|other| belongs_beside(line, other)) {
            rows.push(row);
        } else {
            after_text = true;
        }
    }
    rows
}

/// Whether a line that doesn't look like cells by itself shares its labels with a row that does.
fn belongs_beside(line: &Row, row: &Row) -> bool {
    match (line.count, row.count) {
        // Beside a blank hole, a 2×2 board has a row of one cell.
        (1, 2) => row.tokens().eq(line.tokens().chain(line.tokens())),
        (own, other) => {
            own == other
                && row.has_repeat()
                && line.tokens().zip(row.tokens()).any(|(a, b)| a == b && is_word(a))
        }
    }
}

/// The end of `line` (or its start), if that continues the `neighbours` and the rest is text.
fn without_text<'a, 'b>(
    line: &Row<'a>,
    neighbours: impl Iterator<Item = &'b Row<'b>> + Clone,
    keep_end: bool,
) -> Option<Row<'a>> {
    let width = neighbours.clone().take(3).map(|row| row.count).max()?;
    let extra = line.count.checked_sub(width).filter(|&extra| extra > 0)?;
    let (cells, rest) =
        if keep_end { (extra..line.count, 0..extra) } else { (0..width, width..line.count) };
    let (row, nearest) = (line.slice(cells), neighbours.clone().next()?);
    // A lone letter, or a label that the next row has too, is one cell too many rather than text.
    let is_text = |token: &str| {
        let is_letter = token.len() == 1 && token.starts_with(char::is_alphabetic);
        number(token).is_none() && !is_letter && !nearest.tokens().any(|other| other == token)
    };
    let is_row =
        row.cellular && (row.touches(nearest) || width > 2 && row.has_repeat() && row.is_numeric());
    let is_complete =
        || neighbours.take(width + 1).take_while(|row| row.count == width).count() == width;
    (is_row && line.slice(rest).tokens().take(100).any(is_text) && !is_complete()).then_some(row)
}

/// Takes off text that runs into a board's first or last cell, as in `hole?02`.
pub(super) fn unglue_corners(rows: &mut [Row]) {
    let last = rows.len() - 1;
    for (index, beside, at_start) in [(0, 1, true), (last, last - 1, false)] {
        let row = rows[index];
        let ends = |row: Row<'_>| -> Vec<String> {
            let skip = if at_start { 0 } else { row.count.saturating_sub(2) };
            row.tokens().skip(skip).take(2).map(String::from).collect()
        };
        let mut near = ends(row);
        let corner = near.remove(if at_start { 0 } else { near.len() - 1 });
        near.extend(ends(rows[beside]));
        if row.split == Split::Characters || number(&corner).is_some() || near.contains(&corner) {
            continue;
        }
        // The cell is a number, or the label of a tile beside it, or follows the prompt's last
        // mark.
        let numeric = near.iter().all(|token| number(token).is_some());
        let cuts = corner.char_indices().skip(1).take(200).map(|(cut, _)| corner.split_at(cut));
        let mut parts: Vec<(&str, &str)> =
            cuts.map(|(head, tail)| if at_start { (head, tail) } else { (tail, head) }).collect();
        if !at_start {
            parts.reverse();
        }
        let is_cell = |(text, cell): &&(&str, &str)| {
            numeric && number(cell).is_some()
                || is_word(text) && near.iter().any(|token| token == cell)
                || at_start
                    && text.ends_with(['?', '？', '=', '>'])
                    && !cell.contains(['?', '？', '=', '>'])
        };
        if let Some((text, _)) = parts.iter().find(is_cell) {
            let cells = row.slice(0..row.count).text;
            let cells =
                if at_start { &cells[text.len()..] } else { &cells[..cells.len() - text.len()] };
            rows[index] = row.with_text(cells);
        }
    }
}

/// Takes off columns that only count the rows or repeat a word, if that leaves a board's width.
pub(super) fn drop_index_columns(rows: &mut [Row]) {
    let count = rows[0].count;
    let width = 1 << count.min(rows.len()).ilog2();
    // A few rows that have a board's width already are part of a ragged one.
    let is_whole = || count.is_power_of_two() && !rows[0].tokens().take(8).any(is_word);
    if !(1..=8).contains(&(count - width)) || width < 2 || is_whole() {
        return;
    }
    let is_index = |col: &usize| {
        // The row above the board's may be a heading.
        let board = &rows[usize::from(rows.len() > width)..];
        let column: Vec<&str> =
            board.iter().take(64).filter_map(|row| row.tokens().nth(*col)).collect();
        let place = |token: &str| {
            let digits = token.trim_matches(|character: char| !character.is_ascii_digit());
            digits.parse().ok().or_else(|| Some(i64::from(token.parse::<char>().ok()? as u32)))
        };
        let steps_by = |step| {
            column
                .windows(2)
                .all(|pair| place(pair[0]).zip(place(pair[1])).is_some_and(|(a, b)| b - a == step))
        };
        steps_by(1)
            || steps_by(-1)
            || column.iter().all(|token| *token == column[0] && number(token).is_none())
    };
    let left = (0..count - width).take_while(is_index).count();
    if (left + width..count).all(|col| is_index(&col)) {
        rows.iter_mut().for_each(|row| *row = row.slice(left..left + width));
    }
}
