//! Listing a board's faults: its size and rows, its hole, its tiles and its uncovered cells.

use super::shapes;
use crate::board::{Cell, Fault, FaultKind, Findings, Label, Problem, Tiling};
use crate::read::SourceRow;

const MAX_FAULTS: usize = 20;
const MAX_CELLS: usize = 1024;

pub(super) fn find(tiling: &Tiling, rows: &[SourceRow], asked: Option<Problem>) -> Findings {
    let mut list = FaultList { tiling, rows, findings: Findings::default() };
    if !tiling.grid.any_shape {
        list.size(asked);
    }
    list.ragged_rows();
    if !tiling.grid.any_shape {
        list.hole(asked);
    }

    // A ragged row shifts its cells, so what is wrong with the tiles around it follows from that.
    let is_ragged = |row: usize| rows.get(row).is_some_and(|row| row.cells != tiling.cols());
    let is_shifted = |tile: usize| {
        let (first, size) = (tiling.tiles[tile].first().row, tiling.tiles[tile].size());
        (first.saturating_sub(1)..=first + size).any(is_ragged)
    };
    let mut faulty = Vec::new();
    shapes::visit_faults(tiling, &mut |fault| {
        if !fault.tiles.iter().copied().any(is_shifted) {
            faulty.resize(tiling.tiles.len(), false);
            fault.tiles.iter().for_each(|&tile| faulty[tile] = fault.is_marked());
            list.add(fault.kind(tiling), || {
                (fault.message(tiling), fault.cells(tiling, MAX_CELLS))
            });
        }
    });
    if !faulty.is_empty() {
        list.mark(
            tiling
                .grid
                .region()
                .cells()
                .filter(|&cell| tiling.owner(cell).is_some_and(|tile| faulty[tile])),
        );
    }

    list.uncovered();
    list.findings
}

struct FaultList<'a> {
    tiling: &'a Tiling,
    rows: &'a [SourceRow],
    findings: Findings,
}

impl FaultList<'_> {
    /// Counts a fault, and describes it unless the list is full.
    fn add(&mut self, kind: FaultKind, describe: impl FnOnce() -> (String, Vec<Cell>)) {
        *self.findings.counts.entry(kind).or_default() += 1;
        if self.findings.listed.len() < MAX_FAULTS {
            let (message, mut cells) = describe();
            cells.truncate(MAX_CELLS);
            let line = self.rows[cells.first().map_or(0, |cell| cell.row)].line;
            self.findings.listed.push(Fault { kind, message, cells, line });
        }
    }

    fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let grid = &self.tiling.grid;
        for index in cells.into_iter().filter_map(|cell| grid.index_of(cell)) {
            self.findings.marked.resize(grid.labels.len(), false);
            self.findings.marked[index] = true;
        }
    }

    fn size(&mut self, asked: Option<Problem>) {
        let (rows, cols) = (self.tiling.rows(), self.tiling.cols());
        let demand = match (asked, self.tiling.grid.proper_side()) {
            (Some(asked), side) if side != Some(asked.side()) => {
                format!("n = {} asks for {side}×{side}", asked.n(), side = asked.side())
            }
            (_, None) => "it should be a square whose side is a power of two".into(),
            _ => return,
        };
        self.add(FaultKind::WrongSize, || {
            (format!("the board has {rows} rows of {cols} cells, but {demand}"), Vec::new())
        });
    }

    fn ragged_rows(&mut self) {
        let cols = self.tiling.cols();
        for (row, &SourceRow { cells: count, .. }) in
            self.rows.iter().enumerate().filter(|(_, row)| row.cells != cols)
        {
            let cells = (0..cols).map(|col| Cell::new(row, col));
            self.mark(cells.clone());
            self.add(FaultKind::RaggedRow, || {
                (format!("row {row} has {count} cells, not {cols}"), cells.collect())
            });
        }
    }

    fn hole(&mut self, asked: Option<Problem>) {
        let grid = &self.tiling.grid;
        let asked = asked.filter(|asked| grid.fits(asked)).map(|asked| asked.hole());
        let holes: Vec<Cell> = grid.cells_with(Label::HOLE).collect();
        let is_shifted = |hole: Cell| self.rows[hole.row].cells != grid.cols;
        let (kind, message, cells) = match (&holes[..], asked) {
            ([], Some(asked)) => {
                let message = format!(
                    "there is no hole: cell {asked} should be it, but holds `{}`",
                    grid.names.brief(grid[asked])
                );
                (FaultKind::NoHole, message, vec![asked])
            }
            ([], None) => (
                FaultKind::NoHole,
                "there is no hole: no label stands out on a single cell".into(),
                holes,
            ),
            (&[hole], Some(asked)) if hole != asked && !is_shifted(hole) => (
                FaultKind::WrongHole,
                format!("the hole is at {hole}, but was asked for at {asked}"),
                holes,
            ),
            ([_], _) => return,
            _ => {
                let message = format!(
                    "{} cells hold `{}`, but a board has one hole",
                    holes.len(),
                    grid.names.brief(Label::HOLE)
                );
                (FaultKind::SeveralHoles, message, holes)
            }
        };
        self.mark(cells.iter().copied());
        self.add(kind, || (message, cells));
    }

    fn uncovered(&mut self) {
        let (grid, rows) = (&self.tiling.grid, self.rows);
        let cells = || grid.cells_with(Label::EMPTY).filter(|cell| cell.col < rows[cell.row].cells);
        let message = match cells().count() {
            0 => return,
            1 => "1 cell is not covered by a tile: it holds".into(),
            count => format!("{count} cells are not covered by a tile: they all hold"),
        };
        let message = format!("{message} `{}`", grid.names.brief(Label::EMPTY));
        self.add(FaultKind::Uncovered, || (message, cells().take(MAX_CELLS).collect()));
    }
}
