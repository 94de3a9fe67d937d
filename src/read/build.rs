//! From the chosen reading to a grid, with a note for each edit that it took.

use std::ops::Range;
use std::rc::Rc;

use super::places::{Places, SourceRow};
use super::reading::{List, Matrix, Row, TEXT_GAP};
use super::split::{Split, is_separator};
use super::text::{bytes_of, line_start, lines_of, offset, shorten};
use super::{ReadOptions, marks};
use crate::board::{Cell, Grid, Label, count_noun};
use crate::error::{Diagnostic, Limit, Result, Unreadable};
use crate::limits;

pub(super) fn matrix(
    text: &str,
    mut matrix: Matrix,
    options: &ReadOptions,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Grid, Places)> {
    within_limit(matrix.rows.len().max(matrix.width))?;
    let mut grid = matrix.grid(usize::MAX);
    marks::replace(&mut grid, options, notes);
    // A short row is only ragged if the hole has a mark.
    let has_other_mark = options.hole_mark.as_ref().is_some_and(|mark| !mark.trim().is_empty());
    matrix.blank = matrix.blank.filter(|_| !has_other_mark && !grid.labels.contains(&Label::HOLE));
    matrix.insert_blank(&mut grid);

    notes.extend(edits(text, &matrix).map(Diagnostic::new));
    Ok((grid, places(text, &matrix)))
}

pub(super) fn places(text: &str, matrix: &Matrix) -> Places {
    let locate = |(index, row): (usize, &Row)| {
        let blank = matrix.blank.filter(|cell| cell.row == index).map(|cell| cell.col);
        let (cells, bytes) = (row.count + usize::from(blank.is_some()), bytes_of(text, row.text));
        let (line, breaks) = (row.line, breaks(row, matrix.split));
        SourceRow { line, breaks, cells, bytes, split: matrix.split, blank }
    };
    Places::Rows(matrix.rows.iter().enumerate().map(locate).collect())
}

/// For each line end within a row, how many tokens come before it.
fn breaks(row: &Row, split: Split) -> Vec<usize> {
    let Some(last_end) = memchr::memrchr(b'\n', row.text.as_bytes()) else { return Vec::new() };
    let count_on = |before: &mut usize, line| {
        *before += split.count(line);
        Some(*before)
    };
    row.text[..last_end].split('\n').scan(0, count_on).collect()
}

/// What it took to make the text a grid.
fn edits(text: &str, matrix: &Matrix) -> impl Iterator<Item = String> + use<> {
    let (first, last) = (matrix.rows[0], matrix.rows[matrix.rows.len() - 1]);
    let start = offset(text, first.text);
    let before = text[line_start(text, start)..start].trim_end_matches([' ', '\t', '[', '{', '|']);
    let has_prompt =
        !before.chars().all(is_separator) && matrix.index_columns == 0 && last.prefix.is_none();
    let has_text = matrix.rows[1..].iter().any(|row| !row.is_bare() || row.gap == TEXT_GAP);
    let edits = [
        has_prompt.then(|| format!("skipped `{}` before the first row", shorten(before))),
        has_text.then(|| "skipped text beside or between the board's rows".into()),
        (matrix.index_columns > 0).then(|| "skipped the row indices".into()),
        matrix.is_folded.then(|| format!("cut the cells into rows of {}", matrix.width)),
        (matrix.split == Split::Characters).then(|| "read each character as a cell".into()),
        matrix.blank.map(|cell| format!("read the blank at {cell} as the hole")),
    ];
    edits.into_iter().flatten()
}

/// A grid of labels that come from no text. Each row counts as a line.
pub(crate) fn from_labels(rows: &[Vec<String>], options: &ReadOptions) -> Result<(Grid, Places)> {
    let cols = rows.iter().map(Vec::len).max().filter(|&cols| cols > 0).ok_or(Unreadable::Empty)?;
    within_limit(rows.len().max(cols))?;
    let mut grid = Grid::empty(rows.len(), cols);
    for (row, labels) in rows.iter().zip(grid.labels.chunks_mut(cols)) {
        row.iter().zip(labels).for_each(|(token, label)| *label = grid.names.intern(token));
    }
    marks::replace(&mut grid, options, &mut Vec::new());
    let place = |(line, row): (usize, &Vec<String>)| SourceRow {
        line,
        breaks: Vec::new(),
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

/// A list names no hole: it is the one cell left over, or the one asked for among several.
pub(super) fn list(
    mut list: List,
    options: &ReadOptions,
    notes: &mut Vec<Diagnostic>,
) -> (Grid, Places) {
    let mut grid = list.grid();
    (grid.any_shape, grid.names.hole) = (options.allows_any_shape(), "-1".into());
    let mut holes: Vec<Cell> = grid.cells_with(Label::EMPTY).collect();
    if holes.len() > 1 && !grid.any_shape {
        holes.retain(|&cell| options.asked.is_some_and(|asked| asked.hole() == cell));
    }
    holes.into_iter().for_each(|cell| grid[cell] = Label::HOLE);
    let form = list.notation.map_or("three cells".into(), |notation| notation.to_string());
    let (count, from) = (list.tiles.len(), u8::from(list.is_from_one));
    notes.push(Diagnostic::new(format!(
        "read a list of {count}, counted from {from}: each tile is {form}"
    )));
    let uncoded = list.notation.and(list.tiles.iter().find(|tile| tile.cells[0] == tile.cells[1]));
    notes.extend(uncoded.map(|tile| Diagnostic::new("the code is not one of those").at(tile.line)));
    let mut tiles = Rc::unwrap_or_clone(std::mem::take(&mut list.tiles));
    tiles.iter_mut().for_each(|tile| tile.cells = list.cells(tile));
    (grid, Places::List(tiles))
}

/// Says where the board is, if other lines have text.
pub(super) fn skipped(text: &str, bytes: &Range<usize>) -> Option<Diagnostic> {
    let outside =
        text[..bytes.start].rsplit('\n').skip(1).chain(text[bytes.end..].split('\n').skip(1));
    let count = outside.filter(|line| line.contains(char::is_alphanumeric)).count();
    let place = || match lines_of(text, bytes) {
        [first, last] if first == last => format!("line {first}"),
        [first, last] => format!("lines {first}-{last}"),
    };
    (count > 0).then(|| {
        Diagnostic::new(format!(
            "the board is on {}; skipped {}",
            place(),
            count_noun(count, "other line")
        ))
    })
}
