//! The board printed after each step.

use super::step::{Step, is_mark};
use crate::board::{Cell, Grid, Label, number};
use crate::diagnose::check::judge::Judgement;

/// What changes from each board to the next, if that is never more than one tile.
pub(super) fn steps(judgement: &Judgement) -> Option<Vec<Step>> {
    let Judgement { tiling, source, places, earlier, asked, .. } = judgement;
    if earlier.len() < 2 {
        return None;
    }
    let grid = &tiling.grid;
    let boards = Vec::from_iter(earlier.iter().chain([places]).rev().map_while(|board| {
        Some((board.line(None), board.tokens(source.text(), grid.rows, grid.cols)?))
    }));
    let (_, first) = boards.last().filter(|_| boards.len() > 2)?;
    // At most four cells of the first board are a tile, and one is the hole.
    let uses = |token: &str| first.iter().filter(|&&other| other == token).count();
    let filler = *first.iter().take(6).max_by_key(|token| uses(token))?;
    let mut start = vec![filler; first.len()];
    let hole = grid.asked_hole(*asked).and_then(|hole| grid.index_of(hole));
    hole.into_iter().filter(|&at| uses(first[at]) == 1).for_each(|at| start[at] = first[at]);

    let (mut before, mut steps, mut first_idle) = (&start, Vec::new(), None);
    for &(line, ref board) in boards.iter().rev() {
        let changes = grid.region().cells().zip(board).zip(before);
        let writes = changes.filter(|((_, new), old)| new != old && !is_mark(grid, new));
        let (cells, labels): (_, Vec<&str>) = writes.map(|((cell, new), _)| (cell, *new)).unzip();
        match labels[..] {
            [] => first_idle = first_idle.or(Some((steps.len(), line))),
            [label, ..] if labels.len() <= 4 && labels.iter().all(|&it| it == label) => {
                steps.push(Step { cells, label: Some(label.into()), line });
            }
            _ => return None,
        }
        before = board;
    }

    // Tile 0 on a board of zeros changes nothing, so a board that shows no change may have it.
    if let Some((at, line)) = first_idle.filter(|_| number(filler) == Some(0)) {
        let cells = Vec::from_iter(grid.cells_with(Label(0)));
        // Other zeros may be cells that no tile got, so they accuse no first tile.
        let root = asked.or(tiling.problem()).map(|problem| problem.root());
        let is_root = root.is_some_and(|root| root.tile().iter().all(|it| cells.contains(it)));
        if cells.len() == 3 && (at > 0 || is_root) {
            steps.insert(at, Step { cells, label: Some(filler.into()), line });
        } else if at == 0 && !steps.first()?.cells.iter().all(|&cell| is_central(grid, cell)) {
            return None;
        }
    }
    Some(steps)
}

fn is_central(grid: &Grid, Cell { row, col }: Cell) -> bool {
    [row, col].iter().all(|index| (2 * index + 1).abs_diff(grid.rows) == 1)
}
