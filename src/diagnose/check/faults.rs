//! Listing a board's faults: its size and rows, its hole, its tiles and its uncovered cells.

use super::shapes;
use crate::board::{Cell, Fault, FaultKind, Findings, Label, Problem, Tiling, so_many};
use crate::error::{Diagnostic, Setting};
use crate::read::{ListedTile, Places};

const MAX_FAULTS: usize = 20;
const MAX_CELLS: usize = 1024;

pub(super) fn find(tiling: &Tiling, places: &Places, asked: Option<Problem>) -> Findings {
    let mut list = FaultList { tiling, places, findings: Findings::default() };
    list.size(asked);
    list.ragged_rows();
    let is_damaged = list.listed_tiles(places.listed());
    list.hole(asked);

    // A ragged row shifts its cells, and a listed tile loses those that overlap or are off the
    // board. What is then wrong with the tiles follows from that.
    let has_ragged_rows = list.findings.counts.contains_key(&FaultKind::RaggedRow);
    let is_explained = |tile: usize| {
        let (first, size) = (tiling.tiles[tile].first().row, tiling.tiles[tile].size());
        let is_ragged = |row| places.row_length(row).is_some_and(|cells| cells != tiling.cols());
        has_ragged_rows && (first.saturating_sub(1)..=first + size).any(is_ragged)
            || is_damaged.get(tiling.label(tile).index()) == Some(&true)
    };
    let mut faulty = Vec::new();
    shapes::visit_faults(tiling, &mut |fault| {
        if !fault.tiles.iter().copied().any(is_explained) {
            faulty.resize(tiling.tiles.len(), false);
            fault.tiles.iter().for_each(|&tile| faulty[tile] = fault.is_marked());
            list.add(fault.kind(tiling), || {
                (Diagnostic::new(fault.message(tiling)), fault.cells(tiling, MAX_CELLS))
            });
        }
    });
    if !faulty.is_empty() {
        let is_faulty = |&cell: &Cell| tiling.owner(cell).is_some_and(|tile| faulty[tile]);
        list.mark(tiling.grid.region().cells().filter(is_faulty));
    }

    list.uncovered();
    list.findings
}

struct FaultList<'a> {
    tiling: &'a Tiling,
    places: &'a Places,
    findings: Findings,
}

impl FaultList<'_> {
    /// Counts a fault, and describes it unless the list is full.
    fn add(&mut self, kind: FaultKind, describe: impl FnOnce() -> (Diagnostic, Vec<Cell>)) {
        *self.findings.counts.entry(kind).or_default() += 1;
        if self.findings.first.len() < MAX_FAULTS {
            let (Diagnostic { cause: message, line, remedies }, mut cells) = describe();
            cells.truncate(MAX_CELLS);
            let line = line.unwrap_or_else(|| self.places.line(cells.first().copied()));
            self.findings.first.push(Fault { kind, message, cells, line, remedies });
        }
    }

    fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let grid = &self.tiling.grid;
        for index in cells.into_iter().filter_map(|cell| grid.index_of(cell)) {
            self.findings.at_fault.resize(grid.labels.len(), false);
            self.findings.at_fault[index] = true;
        }
    }

    fn size(&mut self, asked: Option<Problem>) {
        let grid = &self.tiling.grid;
        let (rows, cells) = (so_many(grid.rows, "row"), so_many(grid.cols, "cell"));
        let but = |demand: &str| {
            Diagnostic::new(format!("the board has {rows} of {cells}, but {demand}"))
        };
        let fault = match (asked, grid.proper_side()) {
            _ if grid.any_shape => return,
            (Some(asked), side) if side != Some(asked.side()) => {
                but(&format!("n = {} asks for {side}×{side}", asked.n(), side = asked.side()))
            }
            (_, None) => but("it should be a square whose side is a power of two")
                .or_set(Setting::AnyShape, "if that is meant, allow any shape"),
            _ => return,
        };
        self.add(FaultKind::WrongSize, || (fault, Vec::new()));
    }

    fn ragged_rows(&mut self) {
        let cols = self.tiling.cols();
        let rows =
            (0..self.tiling.rows()).filter_map(|row| Some((row, self.places.row_length(row)?)));
        for (row, count) in Vec::from_iter(rows.filter(|&(_, count)| count != cols)) {
            let cells = (0..cols).map(|col| Cell::new(row, col));
            self.mark(cells.clone());
            self.add(FaultKind::RaggedRow, || {
                let message = format!("row {row} has {}, not {cols}", so_many(count, "cell"));
                (Diagnostic::new(message), cells.collect())
            });
        }
    }

    /// Finds the tiles of a list that overlap or leave the board. Returns for each whether it has
    /// lost cells by that.
    fn listed_tiles(&mut self, tiles: &[ListedTile]) -> Vec<bool> {
        let grid = &self.tiling.grid;
        let mut is_damaged = vec![false; tiles.len()];
        for (number, tile) in tiles.iter().enumerate() {
            let mut cells = tile.cells.to_vec();
            cells.sort_unstable();
            cells.retain(|&cell| grid.get(cell).is_some());
            // The later of two tiles lies on top.
            let later = cells.iter().map(|&cell| grid[cell].index()).find(|&top| top != number);
            let (kind, line, message) = if cells.len() < tile.cells.len() {
                let (rows, cols) = (grid.rows, grid.cols);
                (
                    FaultKind::OffBoard,
                    tile.line,
                    format!("tile `{number}` reaches off the {rows}×{cols} board"),
                )
            } else if let Some(later) = later {
                cells.retain(|&cell| grid[cell].index() == later);
                let message =
                    format!("tile `{later}` overlaps tile `{number}`, of line {}", tile.line);
                (FaultKind::Overlap, tiles[later].line, message)
            } else {
                continue;
            };
            is_damaged[number] = true;
            self.mark(cells.iter().copied());
            self.add(kind, || (Diagnostic::new(message).at(line), cells));
        }
        is_damaged
    }

    fn hole(&mut self, asked: Option<Problem>) {
        let grid = &self.tiling.grid;
        let asked = grid.asked_hole(asked);
        let holes = self.tiling.holes().to_vec();
        let is_shifted =
            |hole: Cell| self.places.row_length(hole.row).is_some_and(|cells| cells != grid.cols);
        let (kind, message, cells) = match (&holes[..], asked) {
            // With no tile at all, holes alone would pass.
            ([] | [_, _, ..], _) if grid.any_shape && !self.tiling.tiles.is_empty() => return,
            // The hole of a list is one of the cells left over.
            ([], None)
                if !self.places.listed().is_empty() && grid.labels.contains(&Label::EMPTY) =>
            {
                return;
            }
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
        self.add(kind, || (Diagnostic::new(message), cells));
    }

    fn uncovered(&mut self) {
        let (grid, places) = (&self.tiling.grid, self.places);
        let is_printed =
            |cell: &Cell| places.row_length(cell.row).is_none_or(|cells| cell.col < cells);
        let cells = || grid.cells_with(Label::EMPTY).filter(is_printed);
        let (mut message, holds) = match cells().count() {
            0 => return,
            1 => ("1 cell is not covered by a tile".into(), "it holds"),
            count => (format!("{count} cells are not covered by a tile"), "they all hold"),
        };
        if places.listed().is_empty() {
            message += &format!(": {holds} `{}`", grid.names.brief(Label::EMPTY));
        }
        if self.tiling.tiles.is_empty() && grid.names.number(Label::EMPTY) == Some(0) {
            message += ". Either no tile is placed, or the counter stays at 0";
        }
        self.add(FaultKind::Uncovered, || {
            (Diagnostic::new(message), cells().take(MAX_CELLS).collect())
        });
    }
}
