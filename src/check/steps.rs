//! The order in which a program wrote its board, where its output shows that for certain.

use std::collections::BTreeMap;

use super::judge::Judgement;
use crate::board::{Cell, Grid, Label, number};

/// Longer traces are not read.
const MAX_LINES: usize = 200_000;

/// Cells that a program gave one label, at one point of its output.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// From 0. They may be off the board, and a negative index wraps.
    pub cells: Vec<Cell>,
    /// As printed. `None` if it was not, and none of the cells still has it.
    pub label: Option<String>,
    /// The line of the output, from 1.
    pub line: usize,
}

impl Judgement {
    /// The writes of tiles in their order: from a list, from a trace before the board, or from
    /// boards printed after each step. Empty if the output leaves them in doubt.
    ///
    /// ```
    /// use plot_tiles::{Cell, Dialect, ReadOptions, read};
    ///
    /// let text = "b[1][1] = 7\nb[0][1] = 7\nb[1][0] = 7\n\n-1 7\n7 7\n";
    /// let output = read(text.as_bytes(), &ReadOptions::default())?.into_output()?;
    /// let steps = output.judge(None, Dialect::Assignment).steps();
    /// assert_eq!((&steps[1].cells[..], steps[1].line), (&[Cell::new(0, 1)][..], 2));
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    pub fn steps(&self) -> Vec<Step> {
        if self.places.listed().is_empty() {
            return self.traced().or_else(|| self.between_boards()).unwrap_or_default();
        }
        let tiles = self
            .places
            .listed()
            .iter()
            .enumerate()
            .take_while(|_| self.places.listed().len() <= MAX_LINES);
        tiles
            .map(|(number, tile)| Step {
                cells: tile.cells.into(),
                label: Some(number.to_string()),
                line: tile.line,
            })
            .collect()
    }

    /// Lines of one form before the board, each with a cell or three and perhaps a label, if
    /// replaying them gives the board.
    fn traced(&self) -> Option<Vec<Step>> {
        let is_digit = |c: char| c.is_ascii_digit() || c == '-';
        let first_row = Some(self.places.line(None)).filter(|&line| line <= MAX_LINES)?;
        let input = self.asked.or(self.tiling.problem());
        let input =
            input.map(|it| [it.n() as usize, it.hole().row, it.hole().col].map(|it| it as i64));
        let mut forms: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (line, text) in (1..first_row).zip(self.source.text().lines()) {
            let numbers = text.split(|c| !is_digit(c)).filter_map(|it| it.parse::<i64>().ok());
            let numbers = Vec::from_iter(numbers.take(8));
            // A prompt may come before the first number.
            let words = text
                .chars()
                .skip_while(|c| !c.is_ascii_digit())
                .filter(|&c| !is_digit(c) && !c.is_whitespace());
            let is_echo = forms.is_empty() && input.is_some_and(|input| numbers == input);
            if matches!(numbers.len(), 3 | 6 | 7) && !is_echo {
                forms
                    .entry((numbers.len(), String::from_iter(words)))
                    .or_default()
                    .push((line, numbers));
            }
        }
        let digits = self.tiling.grid.names.digits.min(20);
        let ways = [(0, false), (0, true), (1, false), (1, true)];
        let most = forms.values().map(Vec::len).max()?;
        forms.values().filter(|lines| 8 * lines.len() >= most).take(8).find_map(|lines| {
            ways.into_iter().find_map(|(from, is_label_first)| {
                let step = |(line, numbers): &(usize, Vec<i64>)| {
                    let label = if is_label_first { numbers.first() } else { numbers.last() };
                    let label = label.filter(|_| numbers.len() % 2 == 1);
                    let pairs =
                        numbers[usize::from(label.is_some() && is_label_first)..].chunks_exact(2);
                    let cell = |pair: &[i64]| {
                        Cell::new(pair[0] as usize, pair[1] as usize).offset(-from, -from)
                    };
                    Step {
                        cells: pairs.map(cell).collect(),
                        label: label.map(|it| format!("{it:0digits$}")),
                        line: *line,
                    }
                };
                replayed(&self.tiling.grid, lines.iter().map(step).collect())
            })
        })
    }

    /// What changes from each board to the next, if that is never more than one tile.
    fn between_boards(&self) -> Option<Vec<Step>> {
        let grid = &self.tiling.grid;
        let boards =
            self.earlier.iter().chain([&self.places]).rev().take_while(|_| self.earlier.len() > 1);
        let boards = boards.map_while(|it| {
            Some((it.line(None), it.tokens(self.source.text(), grid.rows, grid.cols)?))
        });
        let boards = Vec::from_iter(boards);
        let (_, first) = boards.last().filter(|_| boards.len() > 2)?;
        // At most four cells of the first board are a tile, and one the hole.
        let uses = |token: &&&str| first.iter().filter(|other| other == token).count();
        let filler = *first.iter().take(6).max_by_key(uses)?;

        let (mut before, mut steps, mut idle) = (&vec![filler; first.len()], Vec::new(), None);
        for (line, board) in boards.iter().rev() {
            let changes =
                grid.region().cells().zip(board).zip(before).filter(|((_, new), old)| new != old);
            let is_hole = |cell| {
                std::ptr::eq(board, first)
                    && grid.asked_hole(self.asked) == Some(cell)
                    && uses(&&board[cell.row * grid.cols + cell.col]) == 1
            };
            let writes = changes
                .map(|(write, _)| write)
                .filter(|&(cell, new)| !is_mark(grid, new) && !is_hole(cell));
            let (cells, labels): (Vec<_>, Vec<&str>) =
                writes.map(|(cell, new)| (cell, *new)).unzip();
            match labels[..] {
                [] => idle = idle.or(Some((steps.len(), *line))),
                [label, ..] if labels.len() <= 4 && labels.iter().all(|&it| it == label) => {
                    steps.push(Step { cells, label: Some(label.into()), line: *line });
                }
                _ => return None,
            }
            before = board;
        }

        // Tile 0 on a board of zeros changes nothing, so it may be on a board that shows no change.
        let Some((at, line)) = idle.filter(|_| number(filler) == Some(0)) else {
            return Some(steps);
        };
        let cells = Vec::from_iter(grid.cells_with(Label(0)));
        let is_central = |cell: &Cell| {
            [cell.row, cell.col].iter().all(|index| (2 * index + 1).abs_diff(grid.rows) == 1)
        };
        if cells.len() == 3 {
            steps.insert(at, Step { cells, label: Some(filler.into()), line });
        } else if at == 0 && !steps.first()?.cells.iter().all(is_central) {
            return None;
        }
        Some(steps)
    }
}

/// Whether a label marks the hole rather than a tile.
fn is_mark(grid: &Grid, label: &str) -> bool {
    label == grid.names.hole && number(label) != Some(0) || number(label).is_some_and(|it| it < 0)
}

/// The steps with the board's own labels, if they and no others wrote it.
fn replayed(grid: &Grid, mut steps: Vec<Step>) -> Option<Vec<Step>> {
    let mut writers = vec![None; grid.labels.len()];
    for (index, step) in steps.iter().enumerate() {
        step.cells
            .iter()
            .filter_map(|&cell| grid.index_of(cell))
            .for_each(|at| writers[at] = Some(index));
    }
    let mut zeros = 0;
    for (&label, writer) in
        grid.labels.iter().zip(writers).filter(|(label, _)| **label != Label::HOLE)
    {
        let name = grid.names.spell(label);
        match writer.map(|index| &mut steps[index].label) {
            None if label == Label::EMPTY => {}
            None if label == Label(0) => zeros += 1,
            Some(own)
                if own.as_ref().is_none_or(|own| {
                    *own == name || number(own).is_some() && number(own) == number(&name)
                }) =>
            {
                *own = Some(name.into());
            }
            _ => return None,
        }
    }
    // Three zeros that no step wrote may be a tile that the trace leaves out.
    let has_tile_zero = steps.iter().any(|step| step.label.as_deref().and_then(number) == Some(0));
    let is_hole = |step: &Step| match (&step.cells[..], step.label.as_deref()) {
        (&[cell], Some(label)) => {
            is_mark(grid, label) || grid.get(cell) == Some(Label::HOLE) && label == grid.names.hole
        }
        _ => false,
    };
    steps.retain(|step| !is_hole(step));
    let is_on_board = steps
        .iter()
        .flat_map(|step| &step.cells)
        .any(|&cell| grid.get(cell).is_some_and(Label::is_tile));
    (is_on_board && (zeros != 3 || has_tile_zero)).then_some(steps)
}
