//! MATLAB, Octave and R print a wide matrix as several blocks of columns, one below the other.

use std::borrow::Cow;

use crate::limits;

/// The text with each row's later blocks moved up to its first, or `None` if it has no such
/// blocks. Lines keep their numbers.
pub(in crate::read) fn rejoin(text: &str) -> Option<String> {
    let lines = || text.lines().take(limits::INPUT_LINES + 1);
    lines().filter_map(first_column).find(|&column| column > 1)?;
    let mut lines: Vec<Cow<str>> = lines().map(Cow::from).collect();
    let mut rows = 0..0;
    for heading in 0..lines.len() {
        let Some(column) = first_column(&lines[heading]) else { continue };
        lines[heading] = "".into();
        let is_row = |&line: &usize| first_column(&lines[line]).is_none() && is_cells(&lines[line]);
        let start =
            heading + 1 + usize::from(lines.get(heading + 1).is_some_and(|line| line.is_empty()));
        let block = start..start + (start..lines.len()).take_while(is_row).count();
        if column == 1 {
            rows = block;
            continue;
        }
        for (row, line) in rows.clone().zip(block) {
            let more = std::mem::take(&mut lines[line]);
            lines[row].to_mut().extend([" ", without_index(&more)]);
        }
    }
    Some(lines.join("\n") + "\n")
}

/// The column, from 1, that a heading such as `Columns 14 through 16` or `[,14] [,15]` starts at.
fn first_column(line: &str) -> Option<usize> {
    let starts = ["Columns ", "Column ", "[,"];
    let rest = starts.into_iter().find_map(|start| line.trim_start().strip_prefix(start))?;
    let mut words = rest.split([' ', '\r', ':', '[', ']', ',']).filter(|word| !word.is_empty());
    let first = words.next()?.parse().ok()?;
    // `Column 2: 1 1 4 4` is no heading.
    let is_end =
        |word: &str| word.parse::<usize>().is_ok() || matches!(word, "through" | "to" | "and");
    (words.all(is_end) && !rest.trim_end().trim_end_matches(':').contains(':')).then_some(first)
}

fn is_cells(line: &str) -> bool {
    without_index(line)
        .trim_start()
        .starts_with(|first: char| first.is_ascii_digit() || "-N\"".contains(first))
}

/// R starts each row with its index, as in `[3,]`.
fn without_index(line: &str) -> &str {
    line.split_once(",]").map_or(line, |(_, cells)| cells)
}
