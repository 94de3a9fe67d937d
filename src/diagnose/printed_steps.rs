//! Finds the order in which a program wrote its board, where its output shows that for certain.
//!
//! Three kinds of output do: a list of tiles, a line for each write before the board, and the whole
//! board printed after each tile. This is how a program that can't be watched, such as one in C, is
//! shown its first wrong write.

use std::collections::BTreeMap;

use crate::board::{Cell, Grid, Label, Problem, Tiling, is_same_label, number};
use crate::read::{Places, Source};

/// Longer lists and logs are not taken for steps.
const MAX_LINES: usize = 200_000;

/// Cells that a program gave one label, at one point of its output.
pub(crate) struct PrintedStep {
    /// They may be off the board, and a negative index wraps around.
    pub cells: Vec<Cell>,
    /// It is `None` if it was not printed, and none of the cells still has it.
    pub label: Option<String>,
    /// The line of the output, from 1.
    pub line: usize,
}

/// Returns the steps in their order, or none if the output leaves them in doubt. `places` are those
/// of the final board, and `earlier` those of the boards before it.
pub(super) fn find(
    tiling: &Tiling,
    source: &Source,
    places: &Places,
    earlier: &[Places],
    asked: Option<Problem>,
) -> Vec<PrintedStep> {
    let listed = places.listed();
    if listed.len() > MAX_LINES {
        return Vec::new();
    }
    if !listed.is_empty() {
        let steps = listed.iter().enumerate().map(|(number, tile)| PrintedStep {
            cells: tile.cells.into(),
            label: Some(number.to_string()),
            line: tile.line,
        });
        return steps.collect();
    }
    let problem = asked.or(tiling.problem());
    steps_from_log(&tiling.grid, source.text(), places.line(None), problem)
        .or_else(|| {
            let boards = last_boards(&tiling.grid, source, places, earlier)?;
            steps_from_boards(&tiling.grid, &boards, asked, problem)
        })
        .unwrap_or_default()
}

/// Whether a label marks the hole rather than a tile. A `0` may be either, and counts as a tile's.
fn is_hole_mark(grid: &Grid, label: &str) -> bool {
    match number(label) {
        Some(..0) => true,
        Some(0) => false,
        _ => label == grid.names.hole,
    }
}

/// A line that may tell of a write, such as `3 4 7` or `board[3][4] = 7`.
struct LogLine {
    /// Its number in the output, from 1.
    line: usize,
    numbers: Vec<i64>,
}

/// Reads the lines before the board as a log of writes.
///
/// Nothing says whether such a log counts from 0 or 1, or has the label first or last. So each way
/// is tried, and one is accepted only if replaying it gives the board.
fn steps_from_log(
    grid: &Grid,
    text: &str,
    board_line: usize,
    problem: Option<Problem>,
) -> Option<Vec<PrintedStep>> {
    const MAX_FORMS_TRIED: usize = 8;
    if board_line > MAX_LINES {
        return None;
    }
    let mut forms = group_by_form(text, board_line, problem);
    forms.sort_by_key(Vec::len);
    for lines in forms.iter().rev().take(MAX_FORMS_TRIED) {
        for origin in [0, 1] {
            for is_label_first in [false, true] {
                let mut steps: Vec<PrintedStep> = lines
                    .iter()
                    .map(|line| read_log_line(grid, line, origin, is_label_first))
                    .collect();
                if confirm_with_board(grid, &mut steps) {
                    steps.retain(|step| !marks_hole(grid, step));
                    return Some(steps);
                }
            }
        }
    }
    None
}

/// Returns each way to read a text that ends with a log of writes, the likeliest first. No board
/// confirms such a log, so it must start with the three cells of a tile.
pub(super) fn read_unfinished_log(text: &str, asked: Option<Problem>) -> Vec<Vec<PrintedStep>> {
    let numbered_lines = (1..).zip(text.lines());
    let with_digits =
        numbered_lines.filter(|(_, line)| line.contains(|c: char| c.is_ascii_digit()));
    let last_line = with_digits.last().map(|(number, _)| number);
    let is_log = |lines: &Vec<LogLine>| {
        lines.last().is_some_and(|last| Some(last.line) == last_line && last.numbers.len() == 3)
    };
    let Some(lines) = group_by_form(text, MAX_LINES, asked).into_iter().find(is_log) else {
        return Vec::new();
    };

    let no_board = Grid::empty(0, 0);
    let mut readings = Vec::new();
    for origin in [0, 1] {
        for is_label_first in [false, true] {
            let mut steps: Vec<PrintedStep> = lines
                .iter()
                .map(|line| read_log_line(&no_board, line, origin, is_label_first))
                .collect();
            steps.retain(|step| !marks_hole(&no_board, step));
            if starts_with_tile(&steps) {
                readings.push(steps);
            }
        }
    }
    readings
}

/// Whether the first three steps, of a cell each, write one label on an L.
fn starts_with_tile(steps: &[PrintedStep]) -> bool {
    let [first, second, third, ..] = steps else {
        return false;
    };
    [(first, second), (first, third), (second, third)].iter().all(|(one, other)| {
        let rows_apart = one.cells[0].row.abs_diff(other.cells[0].row);
        let cols_apart = one.cells[0].col.abs_diff(other.cells[0].col);
        one.label == other.label && rows_apart.max(cols_apart) == 1
    })
}

/// Groups the lines that may be writes by the text between their numbers. The lines of one `print`
/// statement then come together, apart from any other debugging output.
fn group_by_form(text: &str, board_line: usize, problem: Option<Problem>) -> Vec<Vec<LogLine>> {
    let is_in_number = |c: char| c.is_ascii_digit() || c == '-';
    let input = problem.map(|problem| {
        [i64::from(problem.n()), problem.hole().row as i64, problem.hole().col as i64]
    });
    let mut forms: BTreeMap<(usize, String), Vec<LogLine>> = BTreeMap::new();
    for (line, text) in (1..board_line).zip(text.lines()) {
        let words = text.split(|c| !is_in_number(c));
        let numbers: Vec<i64> = words.filter_map(|word| word.parse().ok()).take(8).collect();
        // A write has a cell and a label. A tile has three cells, with or without a label.
        let may_be_step = matches!(numbers.len(), 3 | 6 | 7);
        let echoes_input = forms.is_empty() && input.is_some_and(|input| numbers == input);
        if may_be_step && !echoes_input {
            // What is before the first number is left out, as the first line may have a prompt there.
            let rest = text.trim_start_matches(|c: char| !c.is_ascii_digit());
            let form = rest.replace(|c: char| is_in_number(c) || c.is_whitespace(), "");
            forms.entry((numbers.len(), form)).or_default().push(LogLine { line, numbers });
        }
    }
    forms.into_values().collect()
}

fn read_log_line(grid: &Grid, line: &LogLine, origin: isize, is_label_first: bool) -> PrintedStep {
    let (label, indices) = match line.numbers.as_slice() {
        indices if indices.len() == 6 => (None, indices),
        [label, indices @ ..] if is_label_first => (Some(label), indices),
        [indices @ .., label] => (Some(label), indices),
        [] => (None, &[][..]),
    };
    let cells = indices
        .chunks_exact(2)
        .map(|pair| Cell::new(pair[0] as usize, pair[1] as usize).offset(-origin, -origin));
    PrintedStep {
        cells: cells.collect(),
        label: label.map(|&label| grid.names.padded(label)),
        line: line.line,
    }
}

/// Whether these steps, and no others, wrote the board. It gives each step the label that the board
/// shows for it.
fn confirm_with_board(grid: &Grid, steps: &mut [PrintedStep]) -> bool {
    let mut last_writers = vec![None; grid.labels.len()];
    for (step_index, step) in steps.iter().enumerate() {
        for cell_index in step.cells.iter().filter_map(|&cell| grid.index_of(cell)) {
            last_writers[cell_index] = Some(step_index);
        }
    }

    let mut unwritten_zeros = 0;
    let mut has_tiles = false;
    for (&label, writer) in grid.labels.iter().zip(last_writers) {
        match (label, writer) {
            (Label::HOLE, _) | (Label::EMPTY, None) => {}
            (Label(0), None) => unwritten_zeros += 1,
            (_, None) => return false,
            (_, Some(writer)) => {
                let shown = grid.names.spell(label);
                let logged = &mut steps[writer].label;
                if logged.as_deref().is_some_and(|logged| !is_same_label(logged, &shown)) {
                    return false;
                }
                *logged = Some(shown.into());
                has_tiles |= label.is_tile();
            }
        }
    }
    // Zeros that no step wrote are what the board began with. But just three of them may be a tile
    // that the log leaves out, and then the order is not known.
    let logs_tile_zero = steps.iter().any(|step| step.label.as_deref().and_then(number) == Some(0));
    has_tiles && (unwritten_zeros != 3 || logs_tile_zero)
}

fn marks_hole(grid: &Grid, step: &PrintedStep) -> bool {
    let (&[cell], Some(label)) = (step.cells.as_slice(), &step.label) else {
        return false;
    };
    is_hole_mark(grid, label) || grid.get(cell) == Some(Label::HOLE) && *label == grid.names.hole
}

/// One of the boards that a program printed on its way.
struct BoardInProgress<'a> {
    /// The number of its first line.
    line: usize,
    /// Its cells as they were printed, in reading order.
    tokens: Vec<&'a str>,
}

/// Returns the boards of the final one's size that lead up to it, if there are at least three. Two
/// are more likely the board before and after, or a sample and an answer.
fn last_boards<'a>(
    grid: &Grid,
    source: &'a Source,
    places: &Places,
    earlier: &[Places],
) -> Option<Vec<BoardInProgress<'a>>> {
    if earlier.len() < 2 {
        return None;
    }
    let from_last = earlier.iter().chain([places]).rev().map_while(|board| {
        let tokens = board.tokens(source.text(), grid.rows, grid.cols)?;
        Some(BoardInProgress { line: board.line(None), tokens })
    });
    let mut boards: Vec<BoardInProgress> = from_last.collect();
    boards.reverse();
    if boards.len() > 2 { Some(boards) } else { None }
}

/// Takes what changes from each board to the next for a step, if that is never more than one tile.
fn steps_from_boards(
    grid: &Grid,
    boards: &[BoardInProgress],
    asked: Option<Problem>,
    problem: Option<Problem>,
) -> Option<Vec<PrintedStep>> {
    let first = &boards[0].tokens;
    let count = |token: &str| first.iter().filter(|&&other| other == token).count();
    // The first board has at most a tile of four cells and the hole, so one of any six cells is blank.
    let filler = *first.iter().take(6).max_by_key(|token| count(token))?;
    let mut blank = vec![filler; first.len()];
    if let Some(hole) = grid.asked_hole(asked).and_then(|hole| grid.index_of(hole))
        && count(first[hole]) == 1
    {
        blank[hole] = first[hole];
    }

    let mut steps = Vec::new();
    // This is where among the steps, and on which line, a board first repeats the one before it.
    let mut first_repeat = None;
    let mut before = &blank;
    for board in boards {
        let mut cells = Vec::new();
        let mut labels = Vec::new();
        for (index, cell) in grid.region().cells().enumerate() {
            let token = board.tokens[index];
            if token != before[index] && !is_hole_mark(grid, token) {
                cells.push(cell);
                labels.push(token);
            }
        }
        if labels.is_empty() {
            first_repeat.get_or_insert((steps.len(), board.line));
        } else if labels.len() <= 4 && labels.iter().all(|&label| label == labels[0]) {
            steps.push(PrintedStep { cells, label: Some(labels[0].into()), line: board.line });
        } else {
            return None;
        }
        before = &board.tokens;
    }

    // Tile 0 on a board of zeros changes nothing, so a board that shows no change may have placed it.
    if number(filler) == Some(0)
        && let Some((position, line)) = first_repeat
    {
        let zeros: Vec<Cell> = grid.cells_with(Label(0)).collect();
        let is_centre_tile = problem
            .is_some_and(|problem| problem.root().tile().iter().all(|cell| zeros.contains(cell)));
        // A first board of zeros may just be the blank one. Zeros that are left elsewhere than in the
        // centre may then be cells that got no tile, so they are not blamed on a first step.
        if zeros.len() == 3 && (position > 0 || is_centre_tile) {
            steps.insert(position, PrintedStep { cells: zeros, label: Some(filler.into()), line });
        } else if position == 0 && !steps.first()?.cells.iter().all(|&cell| is_central(grid, cell))
        {
            return None;
        }
    }
    Some(steps)
}

/// Whether a cell is one of the four at the board's centre.
fn is_central(grid: &Grid, cell: Cell) -> bool {
    [cell.row, cell.col].iter().all(|index| (2 * index + 1).abs_diff(grid.rows) == 1)
}
