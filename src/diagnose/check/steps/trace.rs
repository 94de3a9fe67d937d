//! A line for each write before the board, such as `3 4 7` or `board[3][4] = 7`.

use std::collections::BTreeMap;

use super::step::{MAX_LINES, Step, is_mark};
use crate::board::{Cell, Grid, Label, is_same_label, number};
use crate::diagnose::check::judge::Judgement;

/// A line's number, and the numbers on it.
type Line = (usize, Vec<i64>);

/// The lines of one form, read in the way in which replaying them gives the board.
pub(super) fn steps(judgement: &Judgement) -> Option<Vec<Step>> {
    const FORMS_TRIED: usize = 8;
    let (grid, mut forms) = (&judgement.tiling.grid, forms(judgement)?);
    forms.sort_by_key(Vec::len);
    forms.iter().rev().take(FORMS_TRIED).find_map(|lines| {
        [(0, false), (0, true), (1, false), (1, true)].into_iter().find_map(
            |(from, is_label_first)| {
                let steps = lines.iter().map(|line| step(grid, line, from, is_label_first));
                replayed(grid, steps.collect())
            },
        )
    })
}

/// The lines before the board that may be writes, grouped by the text between their numbers.
fn forms(judgement: &Judgement) -> Option<Vec<Vec<Line>>> {
    let is_digit = |c: char| c.is_ascii_digit() || c == '-';
    let first_row = Some(judgement.places.line(None)).filter(|&line| line <= MAX_LINES)?;
    let problem = judgement.asked.or(judgement.tiling.problem());
    let input = problem.map(|it| [it.n().into(), it.hole().row as i64, it.hole().col as i64]);
    let mut forms: BTreeMap<_, Vec<Line>> = BTreeMap::new();
    for (line, text) in (1..first_row).zip(judgement.source.text().lines()) {
        let numbers = text.split(|c| !is_digit(c)).filter_map(|it| it.parse().ok());
        let numbers: Vec<i64> = numbers.take(8).collect();
        let is_echo = forms.is_empty() && input.is_some_and(|input| numbers == input);
        if matches!(numbers.len(), 3 | 6 | 7) && !is_echo {
            // A prompt may come before the first number.
            let rest = text.trim_start_matches(|c: char| !c.is_ascii_digit());
            let words = rest.replace(|c: char| is_digit(c) || c.is_whitespace(), "");
            forms.entry((numbers.len(), words)).or_default().push((line, numbers));
        }
    }
    Some(forms.into_values().collect())
}

fn step(grid: &Grid, (line, numbers): &Line, from: isize, is_label_first: bool) -> Step {
    let (label, indices) = match &numbers[..] {
        indices if indices.len() == 6 => (None, indices),
        [label, indices @ ..] if is_label_first => (Some(label), indices),
        indices => (indices.last(), indices),
    };
    let cell = |pair: &[i64]| Cell::new(pair[0] as usize, pair[1] as usize).offset(-from, -from);
    let label = label.map(|&label| grid.names.padded(label));
    Step { cells: indices.chunks_exact(2).map(cell).collect(), label, line: *line }
}

/// The steps of tiles with the board's own labels, if they and no others wrote it.
fn replayed(grid: &Grid, mut steps: Vec<Step>) -> Option<Vec<Step>> {
    let mut writers = vec![None; grid.labels.len()];
    for (index, step) in steps.iter().enumerate() {
        let places = step.cells.iter().filter_map(|&cell| grid.index_of(cell));
        places.for_each(|place| writers[place] = Some(index));
    }
    let (mut unwritten_zeros, mut has_tiles) = (0, false);
    for (&label, writer) in grid.labels.iter().zip(writers) {
        let name = grid.names.spell(label);
        let is_same = |own: &str| is_same_label(own, &name);
        match (label, writer.map(|index| &mut steps[index].label)) {
            (Label::HOLE, _) | (Label::EMPTY, None) => {}
            (Label(0), None) => unwritten_zeros += 1,
            (_, Some(own)) if own.as_deref().is_none_or(is_same) => {
                *own = Some(name.into());
                has_tiles |= label.is_tile();
            }
            _ => return None,
        }
    }
    // Three zeros that no step wrote may be a tile that the trace leaves out.
    let has_tile_zero = steps.iter().any(|step| step.label.as_deref().and_then(number) == Some(0));
    steps.retain(|step| {
        let (&[cell], Some(label)) = (&step.cells[..], &step.label) else { return true };
        !(is_mark(grid, label) || grid.get(cell) == Some(Label::HOLE) && *label == grid.names.hole)
    });
    (has_tiles && (unwritten_zeros != 3 || has_tile_zero)).then_some(steps)
}
