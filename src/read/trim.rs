//! Taking off what is printed on the same lines as a board: prompts, indices and remarks.

use super::rows::{Row, SAMPLE, TEXT_GAP};
use super::tokens::is_word;
use crate::board::number;

/// The rows that could be cells, freed of the text glued to a board's first and last row.
pub(super) fn cellular_rows<'a>(lines: &[Row<'a>]) -> Vec<Row<'a>> {
    let (mut rows, mut after_text) = (Vec::new(), false);
    for (index, line) in lines.iter().enumerate() {
        let below = lines[index + 1..].iter().take_while(|row| row.cellular);
        let above = lines[..index].iter().rev().take_while(|row| row.cellular);
        // A row that goes on from the next as it stands has no text to lose.
        let goes_on = |row: &Row| row.count == line.count && row.touches(line);
        let is_whole =
            line.cellular && below.clone().take(1).chain(above.clone().take(1)).any(goes_on);
        let lead_in = if is_whole { None } else { without_text(line, below, true) };
        let lead_out = || if is_whole { None } else { without_text(line, above, false) };
        let mut row = lead_in.or_else(lead_out).unwrap_or(*line);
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
    let (mut row, nearest) = (line.slice(cells), neighbours.clone().next()?);
    // A prompt ends at its colon, even if that leaves the row short.
    if let Some((_, cells)) =
        row.text.rsplit_once(':').filter(|_| keep_end && !nearest.text.contains(':'))
    {
        row = row.with_text(cells);
    }
    // A lone letter, or a label that the next row has too, is one cell too many rather than text.
    let is_text = |token: &str| {
        let is_letter = token.len() == 1 && token.starts_with(char::is_alphabetic);
        number(token).is_none() && !is_letter && !nearest.tokens().any(|other| other == token)
    };
    let others = || neighbours.clone().take(width + 1).take_while(|row| row.count == width).count();
    let fits = || width > 2 && row.is_numeric() && (row.has_repeat() || others() + 1 == width);
    let is_row = row.cellular && (row.touches(nearest) || fits());
    (is_row && line.slice(rest).tokens().take(100).any(is_text) && others() != width).then_some(row)
}

/// Takes off text that runs into a board's first or last cell, as in `hole?02` or `20Done`.
pub(super) fn unglue_corners<'a>(rows: &mut [Row<'a>]) {
    const PROMPT_ENDS: [char; 4] = ['?', '？', '=', '>'];
    let last = rows.len() - 1;
    let tokens = |row: &Row<'a>, skip| row.tokens().skip(skip).take(2).collect::<Vec<&str>>();

    let block = [tokens(&rows[0], 0), tokens(&rows[1], 0)].concat();
    if let Some((corner, near)) = block.split_first() {
        let is_prompt =
            |text: &str, cell: &str| text.ends_with(PROMPT_ENDS) && !cell.contains(PROMPT_ENDS);
        let mut cuts = cuts(corner, near);
        if let Some((text, _)) =
            cuts.find(|(text, cell)| is_cell(cell, text, near) || is_prompt(text, cell))
        {
            let row = rows[0].slice(0..rows[0].count);
            rows[0] = row.with_text(&row.text[text.len()..]);
        }
    }

    let block =
        [last - 1, last].map(|row| tokens(&rows[row], rows[row].count.saturating_sub(2))).concat();
    if let Some((corner, near)) = block.split_last()
        && let Some((_, text)) = cuts(corner, near).rfind(|(cell, text)| is_cell(cell, text, near))
    {
        let row = rows[last].slice(0..rows[last].count);
        rows[last] = row.with_text(&row.text[..row.text.len() - text.len()]);
    }
}

/// The ways to cut a corner's token in two, unless it is a label as it stands.
fn cuts<'a>(corner: &'a str, near: &[&str]) -> impl DoubleEndedIterator<Item = (&'a str, &'a str)> {
    let is_label = number(corner).is_some() || near.contains(&corner);
    let end = if is_label { 0 } else { corner.len().min(1000) };
    (1..end).filter_map(|cut| corner.split_at_checked(cut))
}

/// Whether `cell` is a number among numbers, or a label from `near` that `text` has run into.
fn is_cell(cell: &str, text: &str, near: &[&str]) -> bool {
    let is_number = |token: &str| number(token).is_some();
    is_number(cell) && near.iter().all(|token| is_number(token))
        || is_word(text) && near.contains(&cell)
}

/// Takes off columns that only count the rows or repeat a word, if that leaves a board's width.
/// A few rows may be short, as a heading or the row of a blank hole is.
pub(super) fn drop_index_columns(rows: &mut [Row]) {
    let count = rows.iter().map(|row| row.count).max().unwrap_or(1);
    let width = 1 << count.min(rows.len()).ilog2();
    // A few rows that have a board's width already are part of a ragged one.
    let is_whole = || count.is_power_of_two() && !rows[0].tokens().take(8).any(is_word);
    let short = rows.iter().filter(|row| row.count < count).count();
    if !(1..=8).contains(&(count - width)) || width < 2 || 2 * short >= rows.len() || is_whole() {
        return;
    }
    // A heading has nothing above the indices, or no number.
    let is_bare = rows.len() > width && rows[0].count < count;
    let is_named = rows.len() > width && rows[0].tokens().next().and_then(number).is_none();
    // Without one, a square is a board of the wrong size, whose columns may count by chance.
    if rows.len() == count && !is_bare && !is_named {
        return;
    }
    let holds_indices = |col: &usize| {
        let board = rows[usize::from(is_bare || is_named)..].iter().take(SAMPLE);
        let column: Option<Vec<&str>> = board.map(|row| row.tokens().nth(*col)).collect();
        column.is_some_and(|column| is_index(&column))
    };
    let left = (0..count - width).take_while(holds_indices).count();
    if (left + width..count).all(|col| holds_indices(&col)) {
        rows[is_bare.into()..].iter_mut().for_each(|row| *row = row.slice(left..left + width));
    }
}

/// Whether tokens count up or down by one, in digits or in letters, or are all one word.
fn is_index(tokens: &[&str]) -> bool {
    let place = |token: &str| {
        let digits = token.trim_matches(|character: char| !character.is_ascii_digit());
        digits.parse().ok().or_else(|| Some(i64::from(token.parse::<char>().ok()? as u32)))
    };
    let step = |pair: &[&str]| Some(place(pair[1])? - place(pair[0])?);
    [1, -1].into_iter().any(|by| tokens.windows(2).all(|pair| step(pair) == Some(by)))
        || tokens.iter().all(|token| *token == tokens[0] && number(token).is_none())
}
