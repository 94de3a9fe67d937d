//! Turns the chosen reading into a grid and the places of its cells, with a note for each edit.

use std::ops::Range;
use std::rc::Rc;

use super::ReadOptions;
use super::list::TileList;
use super::marks::replace_marks;
use super::matrix::Matrix;
use super::rows::{TEXT_GAP, TextRow};
use super::source::{Places, SourceRow};
use super::split::{Split, is_separator};
use super::text::{line_range, line_start, offset_in, range_in, shorten};
use crate::board::{Cell, Grid, Label, count_noun};
use crate::error::{Diagnostic, Limit, Result, Unreadable};
use crate::limits;

/// Builds the grid of a matrix that was found in `text`.
pub(super) fn from_matrix(
    text: &str,
    mut matrix: Matrix,
    options: &ReadOptions,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Grid, Places)> {
    check_side(matrix.height().max(matrix.width))?;
    let mut grid = matrix.to_grid(matrix.width);
    replace_marks(&mut grid, options, notes);
    // If the hole has a mark, a short row is only ragged.
    let is_mark_told = options.hole_mark.as_ref().is_some_and(|mark| !mark.trim().is_empty());
    if matrix.blank.is_some() && (is_mark_told || grid.labels.contains(&Label::HOLE)) {
        matrix.blank = None;
    }
    matrix.insert_blank(&mut grid);
    notes.extend(describe_edits(text, &matrix).into_iter().map(Diagnostic::new));
    Ok((grid, locate_rows(text, &matrix)))
}

/// Returns where a matrix's rows are in `text`.
pub(super) fn locate_rows(text: &str, matrix: &Matrix) -> Places {
    let mut rows = Vec::with_capacity(matrix.height());
    for (index, row) in matrix.rows.iter().enumerate() {
        let blank = matrix.blank.filter(|cell| cell.row == index).map(|cell| cell.col);
        rows.push(SourceRow {
            line: row.line,
            wrap_columns: wrap_columns(row, matrix.split),
            cells: row.count + usize::from(blank.is_some()),
            bytes: range_in(text, row.text),
            split: matrix.split,
            blank,
        });
    }
    Places::Rows(rows)
}

/// Returns, for each line end within a row, how many tokens come before it.
fn wrap_columns(row: &TextRow, split: Split) -> Vec<usize> {
    let Some(last_line_end) = memchr::memrchr(b'\n', row.text.as_bytes()) else {
        return Vec::new();
    };
    let mut columns = Vec::new();
    let mut tokens = 0;
    for line in row.text[..last_line_end].split('\n') {
        tokens += split.count(line);
        columns.push(tokens);
    }
    columns
}

/// Returns a sentence for each thing that it took to make the text a grid.
fn describe_edits(text: &str, matrix: &Matrix) -> Vec<String> {
    let mut edits = Vec::new();
    let start = offset_in(text, matrix.rows[0].text);
    let prompt = text[line_start(text, start)..start].trim_end_matches([' ', '\t', '[', '{', '|']);
    // An index or a name stands before every row, and has a sentence of its own below.
    let is_on_every_row = matrix.index_columns > 0 || matrix.last_row().prefix.is_some();
    if !prompt.chars().all(is_separator) && !is_on_every_row {
        edits.push(format!("skipped `{}` before the first row", shorten(prompt)));
    }
    if matrix.rows[1..].iter().any(|row| !row.is_bare() || row.gap == TEXT_GAP) {
        edits.push("skipped text beside or between the board's rows".into());
    }
    if matrix.index_columns > 0 {
        edits.push("skipped the row indices".into());
    }
    if matrix.is_folded {
        edits.push(format!("cut the cells into rows of {}", matrix.width));
    }
    if matrix.split == Split::Characters {
        edits.push("read each character as a cell".into());
    }
    if let Some(cell) = matrix.blank {
        edits.push(format!("read the blank at {cell} as the hole"));
    }
    edits
}

/// Builds the grid of some labels that come from no text. Each row counts as a line.
pub(crate) fn from_labels(rows: &[Vec<String>], options: &ReadOptions) -> Result<(Grid, Places)> {
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    if cols == 0 {
        return Err(Unreadable::Empty.into());
    }
    check_side(rows.len().max(cols))?;
    let mut grid = Grid::empty(rows.len(), cols);
    let mut places = Vec::with_capacity(rows.len());
    for (index, row) in rows.iter().enumerate() {
        for (col, token) in row.iter().enumerate() {
            grid[Cell::new(index, col)] = grid.names.intern(token);
        }
        places.push(SourceRow {
            line: index + 1,
            wrap_columns: Vec::new(),
            cells: row.len(),
            bytes: 0..0,
            split: Split::Separators,
            blank: None,
        });
    }
    replace_marks(&mut grid, options, &mut Vec::new());
    Ok((grid, Places::Rows(places)))
}

fn check_side(side: usize) -> Result<()> {
    if side > limits::SIDE {
        return Err(Limit::Side(side).into());
    }
    Ok(())
}

/// Builds the grid of a list of tiles.
pub(super) fn from_list(
    mut list: TileList,
    options: &ReadOptions,
    notes: &mut Vec<Diagnostic>,
) -> (Grid, Places) {
    let mut grid = list.to_grid();
    grid.any_shape = options.allows_any_shape();
    grid.names.hole = "-1".into();
    // A list names no hole: it is the one cell left over, or the one asked for among several.
    let mut holes: Vec<Cell> = grid.cells_with(Label::EMPTY).collect();
    if holes.len() > 1 && !grid.any_shape {
        holes.retain(|&cell| options.asked.is_some_and(|asked| asked.hole() == cell));
    }
    for hole in holes {
        grid[hole] = Label::HOLE;
    }

    let count = list.tiles.len();
    let first_index = u8::from(list.is_from_one);
    let form = list.notation.map_or("three cells".into(), |notation| notation.to_string());
    notes.push(Diagnostic::new(format!(
        "read a list of {count}, counted from {first_index}: each tile is {form}"
    )));
    // A code that the notation lacks puts all three cells in one place.
    if list.notation.is_some()
        && let Some(tile) = list.tiles.iter().find(|tile| tile.cells[0] == tile.cells[1])
    {
        notes.push(Diagnostic::new("the code is not one of those").at(tile.line));
    }

    let mut tiles = Rc::unwrap_or_clone(std::mem::take(&mut list.tiles));
    for tile in &mut tiles {
        tile.cells = list.cells(tile);
    }
    (grid, Places::List(tiles))
}

/// Returns a note that says which lines these `bytes` of the board are on, if others have text.
pub(super) fn note_of_other_lines(text: &str, bytes: &Range<usize>) -> Option<Diagnostic> {
    let lines_before = text[..bytes.start].rsplit('\n').skip(1);
    let lines_after = text[bytes.end..].split('\n').skip(1);
    let skipped =
        lines_before.chain(lines_after).filter(|line| line.contains(char::is_alphanumeric)).count();
    if skipped == 0 {
        return None;
    }
    let [first, last] = line_range(text, bytes);
    let lines =
        if first == last { format!("line {first}") } else { format!("lines {first}-{last}") };
    let others = count_noun(skipped, "other line");
    Some(Diagnostic::new(format!("the board is on {lines}; skipped {others}")))
}
