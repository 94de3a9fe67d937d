//! Saying why a text has no board, and what was skipped around one.

use super::rows::Row;
use super::source::Source;
use super::tokens::{Split, is_separator, offset};
use crate::board::{Grid, number};
use crate::error::Unreadable;

pub(super) fn no_board(source: &Source, lines: &[Row]) -> Unreadable {
    let coloured = source.original().contains("\x1B[4") || source.original().contains("\x1B[3");
    if !source.text().contains(char::is_alphanumeric) && coloured {
        return Unreadable::ColoursOnly;
    } else if source.text().trim().is_empty() {
        return Unreadable::Empty;
    }
    (traceback(lines).map(|(line, message)| Unreadable::Traceback { line, message }))
        .or_else(|| elided(lines))
        .or_else(|| address(lines))
        .or_else(|| one_cell(lines))
        .or_else(|| walls(source.text()))
        .or_else(|| tile_list(lines))
        .or_else(|| run_together(lines, 4))
        .unwrap_or(Unreadable::NoGrid)
}

/// Why rows that pass for a broken board are really something else.
pub(super) fn false_board(
    source: &Source,
    lines: &[Row],
    rows: &[Row],
    grid: &Grid,
) -> Option<Unreadable> {
    let (first, last) = (rows[0].line, rows[rows.len() - 1].line);
    let start = lines.partition_point(|row| row.line + grid.cols < first);
    let near = &lines[start..lines.partition_point(|row| row.line <= last + grid.cols)];
    let is_solid = |row: &Row| row.tokens().all(|token| token.starts_with(['█', '■']));
    if source.original().contains('\x1B')
        && rows.iter().filter(|row| !is_solid(row)).count() <= 1
        && rows.len() > 2
    {
        return Some(Unreadable::ColoursOnly);
    } else if grid.proper_side().is_some() && rows.iter().all(|row| row.count == grid.cols) {
        return None;
    }
    let digits = rows.iter().flat_map(|row| row.tokens().take(1)).map(str::len).min().unwrap_or(1);
    let narrow: Vec<Row> = near.iter().filter(|row| row.count < grid.cols).copied().collect();
    let longest = grid.labels.len().ilog10() as usize + 1;
    elided(near)
        .or_else(|| run_together(&narrow, (2 * digits).max(longest + 1)))
        .or_else(|| walls(source.text()).filter(|_| !rows[0].text.contains(char::is_alphanumeric)))
}

pub(super) fn skipped(text: &str, lines: &[Row], rows: &[Row]) -> Vec<String> {
    let mut notes = Vec::new();
    let (first, last) = (rows[0].line, rows[rows.len() - 1].line);
    let end = last + rows[rows.len() - 1].text.matches('\n').count();
    let is_board = |line: &&Row| (first..=end).contains(&line.line);
    let in_rows: usize = rows.iter().map(|row| row.count).sum();
    let span = lines.iter().filter(is_board).fold(0, |count, line| count + line.count);

    let outside = lines.iter().filter(|line| !is_board(line)).count();
    if outside > 0 {
        let place =
            if first == end { format!("line {first}") } else { format!("lines {first}-{end}") };
        let plural = if outside == 1 { "" } else { "s" };
        notes.push(format!("the board is on {place}; skipped {outside} other line{plural}"));
    }
    let before = text[..offset(text, rows[0].text)].rsplit('\n').next().unwrap_or_default();
    let prompt = before.trim_end_matches([' ', '\t', '[', '{', '|']).trim();
    if !prompt.is_empty() && !prompt.chars().all(is_separator) {
        notes.push(format!("skipped `{}` before the first row", shorten(prompt)));
    } else if rows[0].split == Split::Separators && span > in_rows {
        notes.push("skipped text beside or between the board's rows".into());
    }
    if rows[0].split == Split::Characters {
        notes.push("read each character as a cell".into());
    }
    if let Some((line, last)) = traceback(lines) {
        notes.push(format!("line {line} has a traceback or error report that ends with `{last}`"));
    }
    notes
}

fn shorten(text: &str) -> String {
    let mut short: String = text.trim().replace(['\t', '\r', '\n'], " ").chars().take(81).collect();
    if short.chars().count() > 80 {
        short.pop();
        short.push('…');
    }
    short
}

/// The line on which a crash is first reported, and the last line that names an error.
fn traceback(lines: &[Row]) -> Option<(usize, String)> {
    const SIGNS: [&str; 8] = [
        "Traceback (",
        "Exception",
        "Error:",
        "error:",
        "panicked at",
        "panic:",
        "Segmentation fault",
        "terminate called",
    ];
    let mut reports = lines.iter().filter(|row| {
        row.text.len() < 1000
            && row.text.contains(|c: char| c.is_ascii_lowercase())
            && SIGNS.iter().any(|sign| row.text.contains(sign))
    });
    let first = reports.next()?;
    Some((first.line, shorten(reports.next_back().unwrap_or(first).text)))
}

fn elided(lines: &[Row]) -> Option<Unreadable> {
    let has_dots = |row: &&Row| {
        row.count > 4
            && row.text.contains(" ...")
            && row.tokens().take(3).all(|token| number(token).is_some())
    };
    lines.iter().find(has_dots).map(|row| Unreadable::Elided { line: row.line })
}

fn address(lines: &[Row]) -> Option<Unreadable> {
    const SIGNS: [&str; 5] = ["[I@", "[C@", "[Ljava.", " at 0x", "System.Int32["];
    let row = lines.iter().find(|row| SIGNS.iter().any(|sign| row.text.contains(sign)))?;
    Some(Unreadable::Address { line: row.line })
}

fn one_cell(lines: &[Row]) -> Option<Unreadable> {
    matches!(lines, [row] if row.count == 1 && row.text.trim().len() <= 2)
        .then_some(Unreadable::OneCell)
}

fn walls(text: &str) -> Option<Unreadable> {
    let is_wall = |line: &str| {
        line.chars().take(200).filter(|c| matches!(c, '|' | '_' | '+' | '─'..='╿')).count() > 2
            && line.chars().filter(|c| c.is_alphanumeric()).count() < 2
    };
    let mut walls = (1..).zip(text.lines()).filter(|(_, line)| is_wall(line));
    let (first, _) = walls.next()?;
    (walls.nth(1)?.0 <= first + 4 && !text.lines().nth(first)?.contains(char::is_numeric))
        .then_some(Unreadable::Walls { line: first })
}

/// Many lines of a few numbers each, or any that hold pairs of coordinates.
fn tile_list(lines: &[Row]) -> Option<Unreadable> {
    let numbers = |row: &Row| row.tokens().take(20).filter(|token| number(token).is_some()).count();
    let mut runs = lines.chunk_by(|a, b| a.count == b.count);
    let is_list = |run: &&[Row]| {
        run.len() > 4 && run.iter().take(5).all(|row| (2..=8).contains(&numbers(row)))
    };
    let first =
        lines.iter().find(|row| row.has_coordinates()).or_else(|| runs.find(is_list)?.first())?;
    Some(Unreadable::TileList { line: first.line })
}

/// Two lines of numbers, each with one of at least so many `digits`.
fn run_together(lines: &[Row], digits: usize) -> Option<Unreadable> {
    let is_long = |token: &str| token.bytes().filter(u8::is_ascii_digit).count() >= digits;
    let is_run = |row: &&Row| {
        row.text.chars().filter(|c| c.is_alphabetic() || *c == '.').count() < 2
            && row.tokens().any(is_long)
    };
    let mut runs = lines.iter().filter(is_run);
    let first = runs.next()?;
    (runs.next().is_some() || first.text.len() > 15)
        .then_some(Unreadable::RunTogether { line: first.line })
}
