//! From the chosen reading to a grid, with a note for each edit that it took.

use std::ops::Range;

use super::propose::{Split, is_separator};
use super::reading::{Block, List, Row, TEXT_GAP};
use super::score::marks::Census;
use super::source::{Places, SourceRow};
use super::text::{line_ends, offset};
use super::{ReadOptions, choose};
use crate::board::{Cell, Grid, Label};
use crate::error::{Limit, Result, Unreadable};
use crate::limits;

pub(super) fn block(
    text: &str,
    mut block: Block,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Grid, Places)> {
    within_limit(block.rows.len().max(block.width))?;
    let mut grid = block.grid(usize::MAX);
    mark(&mut grid, options, notes);
    let has_other_mark = options.hole_mark.as_ref().is_some_and(|mark| !mark.trim().is_empty());
    block.blank = block.blank.filter(|_| !has_other_mark && !grid.labels.contains(&Label::HOLE));
    block.insert_blank(&mut grid);

    let (first, last) = (block.rows[0], block.rows[block.rows.len() - 1]);
    let start = offset(text, first.text);
    let lead = text[..start].rsplit('\n').next().unwrap_or_default();
    let lead = lead.trim_end_matches([' ', '\t', '[', '{', '|']);
    let has_prompt = !lead.chars().all(is_separator) && block.indices == 0 && last.lead.is_none();
    let is_interleaved = block.rows[1..]
        .iter()
        .any(|row| row.lead.is_some() || row.has_trail || row.gap == TEXT_GAP);
    let edits = [
        has_prompt.then(|| format!("skipped `{}` before the first row", shorten(lead))),
        is_interleaved.then(|| "skipped text beside or between the board's rows".into()),
        (block.indices > 0).then(|| "skipped the row indices".into()),
        block.is_folded.then(|| format!("cut the cells into rows of {}", block.width)),
        (block.split == Split::Characters).then(|| "read each character as a cell".into()),
        block.blank.map(|cell| format!("read the blank at {cell} as the hole")),
    ];
    notes.extend(edits.into_iter().flatten());

    let locate = |(index, row): (usize, &Row)| {
        let (start, split) = (offset(text, row.text), block.split);
        let blank = block.blank.filter(|cell| cell.row == index).map(|cell| cell.col);
        let cells = row.count + usize::from(blank.is_some());
        SourceRow { line: row.line, cells, bytes: start..start + row.text.len(), split, blank }
    };
    Ok((grid, Places::Rows(block.rows.iter().enumerate().map(locate).collect())))
}

/// A grid of labels that come from no text. Each row counts as a line.
pub(crate) fn from_labels(rows: &[Vec<String>], options: &ReadOptions) -> Result<(Grid, Places)> {
    let cols = rows.iter().map(Vec::len).max().filter(|&cols| cols > 0).ok_or(Unreadable::Empty)?;
    within_limit(rows.len().max(cols))?;
    let mut grid = Grid::empty(rows.len(), cols);
    for (row, labels) in rows.iter().zip(grid.labels.chunks_mut(cols)) {
        row.iter().zip(labels).for_each(|(token, label)| *label = grid.names.intern(token));
    }
    mark(&mut grid, options, &mut Vec::new());
    let place = |(line, row): (usize, &Vec<String>)| SourceRow {
        line,
        cells: row.len(),
        bytes: 0..0,
        split: Split::Separators,
        blank: None,
    };
    Ok((grid, Places::Rows((1..).zip(rows).map(place).collect())))
}

fn within_limit(side: usize) -> Result<()> {
    if side > limits::SIDE { Err(Limit::Side(side).into()) } else { Ok(()) }
}

/// Replaces the marks by [`Label::OUTSIDE`], [`Label::HOLE`] and [`Label::EMPTY`].
fn mark(grid: &mut Grid, options: &ReadOptions, notes: &mut Vec<String>) {
    let replace = |grid: &mut Grid, old: Option<Label>, new: Label| {
        let Some(old) = old else { return String::new() };
        grid.labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        grid.names.spell(old).into()
    };
    let mut note = |grid: &Grid,
                    label: Option<Label>,
                    is_told: bool,
                    meaning: &str,
                    setting: &str| {
        match label.map(|label| grid.names.brief(label)) {
            None if is_told => notes.push(format!("no cell has the given {setting}")),
            Some(name) if !is_told && (name != "-1" || setting != "hole mark") => {
                let name = if name == " " { "the blank".into() } else { format!("`{name}`") };
                notes.push(format!("read {name} as {meaning}; another {setting} overrules that"));
            }
            _ => {}
        }
    };
    grid.any_shape = options.allows_any_shape();
    if let Some(mark) = &options.outside_mark {
        let outside = Census::new(grid, None).find(mark);
        note(grid, outside, true, "outside", "outside mark");
        replace(grid, outside, Label::OUTSIDE);
    }

    let census = Census::new(grid, options.asked);
    let [hole, empty] = choose::marks(&census, options);
    let zero = empty.filter(|_| options.empty_mark.is_none());
    let first_tile = zero.and_then(|zero| Some((census.first_tile(zero, hole)?, zero)));
    note(grid, hole, options.hole_mark.is_some(), "the hole", "hole mark");
    note(grid, empty, options.empty_mark.is_some(), "not yet covered", "empty mark");
    grid.names.hole = replace(grid, hole, Label::HOLE);
    grid.names.empty = replace(grid, empty, Label::EMPTY);
    if let Some((cells, zero)) = first_tile {
        cells.into_iter().for_each(|cell| grid[cell] = zero);
    }
}

/// A list names no hole: it is the one cell left over, or the one asked for among several.
pub(super) fn list(list: List, options: &ReadOptions, notes: &mut Vec<String>) -> (Grid, Places) {
    let mut grid = list.grid();
    (grid.any_shape, grid.names.hole) = (options.allows_any_shape(), "-1".into());
    let mut holes: Vec<Cell> = grid.cells_with(Label::EMPTY).collect();
    if holes.len() > 1 && !grid.any_shape {
        holes.retain(|&cell| options.asked.is_some_and(|asked| asked.hole() == cell));
    }
    holes.into_iter().for_each(|cell| grid[cell] = Label::HOLE);
    let form =
        if list.has_codes { "an elbow and the code of its empty corner" } else { "three cells" };
    let (count, from) = (list.entries.len(), u8::from(list.is_from_one));
    notes.push(format!("read a list of {count}: each tile is {form}, counted from {from}"));
    (grid, Places::List(list.entries))
}

/// The first and last line of some bytes.
pub(super) fn lines(text: &str, bytes: &Range<usize>) -> [usize; 2] {
    let first = 1 + line_ends(&text[..bytes.start]);
    [first, first + line_ends(text[bytes.clone()].trim_end())]
}

/// Says where the board is, if other lines have text.
pub(super) fn skipped(text: &str, bytes: &Range<usize>) -> Option<String> {
    let outside =
        text[..bytes.start].rsplit('\n').skip(1).chain(text[bytes.end..].split('\n').skip(1));
    let count = outside.filter(|line| line.contains(char::is_alphanumeric)).count();
    let place = || match lines(text, bytes) {
        [first, last] if first == last => format!("line {first}"),
        [first, last] => format!("lines {first}-{last}"),
    };
    let plural = if count == 1 { "" } else { "s" };
    (count > 0).then(|| format!("the board is on {}; skipped {count} other line{plural}", place()))
}

pub(super) fn shorten(text: &str) -> String {
    let mut short: String = text.trim().chars().take(81).collect();
    if short.chars().count() > 80 {
        short.pop();
        short.push('…');
    }
    short.replace(['\t', '\r', '\n'], " ")
}
