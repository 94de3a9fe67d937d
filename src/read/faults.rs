//! From a grid as it was read to its tiles and its faults.

use std::collections::HashSet;

use super::{ListedTile, Output, Places, ReadOptions, from_labels};
use crate::board::{
    Call, Cell, Fault, FaultKind, Faults, Grid, Label, Problem, Shape, Tiling, count_noun,
};
use crate::error::{Diagnostic, Result, Setting};

impl Output {
    /// Cuts the board into tiles and finds its faults, which is all that a figure needs.
    pub fn into_tiling(self) -> Tiling {
        // The text goes first: on a large board it is most of the memory.
        let Self { grid, source, places, .. } = self;
        drop(source);
        build_tiling(grid, &places, None)
    }
}

impl Tiling {
    /// The tiling that some rows of labels show, with its faults. The hole and uncovered cells are
    /// told by their labels, as in a program's output.
    ///
    /// ```
    /// use plot_tiles::{Cell, ReadOptions, Tiling};
    ///
    /// let tiling = Tiling::from_grid([[7, -1], [7, 7]], &ReadOptions::default())?;
    /// assert_eq!(tiling.hole(), Some(Cell::new(0, 1)));
    /// assert_eq!(tiling.tiles(), [[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)]]);
    /// assert_eq!(tiling.label_at(Cell::new(1, 0)).as_deref(), Some("7"));
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, or too many along a side.
    pub fn from_grid<Row: IntoIterator<Item: ToString>>(
        rows: impl IntoIterator<Item = Row>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let spell = |row: Row| row.into_iter().map(|label| label.to_string()).collect();
        let (grid, places) = from_labels(&Vec::from_iter(rows.into_iter().map(spell)), options)?;
        Ok(build_tiling(grid, &places, options.asked))
    }
}

/// Cuts a grid into tiles and finds its faults.
pub(crate) fn build_tiling(mut grid: Grid, places: &Places, asked: Option<Problem>) -> Tiling {
    if let Some(hole) = grid.asked_hole(asked)
        && is_unmarked_hole(&grid, places, hole)
    {
        grid.names.hole = grid.names.spell(grid[hole]).into();
        grid[hole] = Label::HOLE;
    }
    let hole = grid.cells_with(Label::HOLE).next();
    let reference = grid.proper_side().zip(hole).map(|(side, hole)| Call::root(side, hole));
    let mut tiling = Tiling::new(grid, reference);
    tiling.faults = find(&tiling, places, asked);
    tiling
}

/// A program may leave its hole like any uncovered cell, or give it one of its few colour codes.
/// Only the problem tells then that it is the hole.
fn is_unmarked_hole(grid: &Grid, places: &Places, hole: Cell) -> bool {
    let label = grid[hole];
    let is_alone = || hole.around().into_iter().all(|beside| grid.get(beside) != Some(label));
    let has_codes = || {
        6 * HashSet::<u32>::from_iter(grid.labels.iter().map(|label| label.0)).len()
            < grid.labels.len()
    };
    !grid.labels.contains(&Label::HOLE)
        && grid.cells_with(label).nth(1).is_some()
        && (label == Label::EMPTY || places.listed().is_empty() && is_alone() && has_codes())
}

const MAX_FAULTS: usize = 20;
const MAX_CELLS: usize = 1024;

fn find(tiling: &Tiling, places: &Places, asked: Option<Problem>) -> Faults {
    let mut list = FaultList { tiling, places, faults: Faults::default() };
    list.size(asked);
    list.ragged_rows();
    let is_damaged = list.listed_tiles(places.listed());
    list.hole(asked);

    // A ragged row shifts its cells, and a listed tile loses those that overlap or are off the
    // board. What is then wrong with the tiles follows from that.
    let has_ragged_rows = list.faults.counts.contains_key(&FaultKind::RaggedRow);
    let is_explained = |tile: usize| {
        let (first, size) = (tiling.tiles[tile].first().row, tiling.tiles[tile].size());
        let is_ragged = |row| places.row_length(row).is_some_and(|cells| cells != tiling.cols());
        has_ragged_rows && (first.saturating_sub(1)..=first + size).any(is_ragged)
            || is_damaged.get(tiling.label(tile).index()) == Some(&true)
    };
    let mut faulty = Vec::new();
    visit_faults(tiling, &mut |fault| {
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
    list.faults
}

struct FaultList<'a> {
    tiling: &'a Tiling,
    places: &'a Places,
    faults: Faults,
}

impl FaultList<'_> {
    /// Counts a fault, and describes it unless the list is full.
    fn add(&mut self, kind: FaultKind, describe: impl FnOnce() -> (Diagnostic, Vec<Cell>)) {
        *self.faults.counts.entry(kind).or_default() += 1;
        if self.faults.first.len() < MAX_FAULTS {
            let (Diagnostic { cause: message, line, remedies }, mut cells) = describe();
            cells.truncate(MAX_CELLS);
            let line = line.unwrap_or_else(|| self.places.line(cells.first().copied()));
            self.faults.first.push(Fault { kind, message, cells, line, remedies });
        }
    }

    fn mark(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let grid = &self.tiling.grid;
        for index in cells.into_iter().filter_map(|cell| grid.index_of(cell)) {
            self.faults.at_fault.resize(grid.labels.len(), false);
            self.faults.at_fault[index] = true;
        }
    }

    fn size(&mut self, asked: Option<Problem>) {
        let grid = &self.tiling.grid;
        let (rows, cells) = (count_noun(grid.rows, "row"), count_noun(grid.cols, "cell"));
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
                let message = format!("row {row} has {}, not {cols}", count_noun(count, "cell"));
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

/// Tiles of one label that are wrong together.
struct ShapeFault<'a> {
    pub tiles: &'a [usize],
    context: Context,
}

#[derive(Clone, Copy, PartialEq)]
enum Context {
    None,
    /// They are strays, and the label's real tile starts at this cell.
    StrayedFrom(Cell),
    /// They are an example: the program shares this many labels throughout, as colour codes do.
    Scheme(usize),
}

/// Visits the misshapen tiles in reading order, and then the labels that are on several Ls.
fn visit_faults(tiling: &Tiling, visit: &mut impl FnMut(ShapeFault)) {
    const UNSEEN: u32 = 0;
    // For each label, one more than the place of its first tile.
    let mut first = vec![UNSEEN; tiling.grid.names.capacity()];
    let mut suspect = vec![false; tiling.tiles.len()];
    let mut labels = 0;
    for (index, tile) in tiling.tiles.iter().enumerate() {
        let first = &mut first[tiling.label(index).index()];
        if *first == UNSEEN {
            *first = index as u32 + 1;
            labels += 1;
        }
        suspect[*first as usize - 1] |= !tile.is_l() || *first as usize != index + 1;
    }
    if !suspect.contains(&true) {
        return;
    }
    let group = |tile: usize| first[tiling.label(tile).index()] as usize - 1;
    let mut suspects: Vec<usize> =
        (0..tiling.tiles.len()).filter(|&tile| suspect[group(tile)]).collect();
    // In place, since there may be millions.
    suspects.sort_unstable_by_key(|&tile| (group(tile), tiling.tiles[tile].is_l(), tile));

    let mut reused = Vec::new();
    for tiles in suspects.chunk_by(|&a, &b| group(a) == group(b)) {
        let (misshapen, ls) =
            tiles.split_at(tiles.partition_point(|&tile| !tiling.tiles[tile].is_l()));
        // Too few cells for two tiles are one tile gone wrong.
        if tiles.iter().map(|&tile| tiling.tiles[tile].size()).sum::<usize>() < 6 {
            let home = ls.first().map(|&tile| Context::StrayedFrom(tiling.tiles[tile].first()));
            visit(ShapeFault { tiles: misshapen, context: home.unwrap_or(Context::None) });
            continue;
        }
        misshapen.chunks(1).for_each(|tiles| visit(ShapeFault { tiles, context: Context::None }));
        reused.extend((ls.len() > 1).then_some(ls));
    }
    if 2 * reused.iter().map(|tiles| tiles.len()).sum::<usize>() > tiling.tiles.len() {
        visit(ShapeFault { tiles: &reused[0][..2], context: Context::Scheme(labels) });
    } else {
        reused.into_iter().for_each(|tiles| visit(ShapeFault { tiles, context: Context::None }));
    }
}

impl ShapeFault<'_> {
    /// A scheme of shared labels is at no place in particular.
    pub fn is_marked(&self) -> bool {
        !matches!(self.context, Context::Scheme(_))
    }

    pub fn kind(&self, tiling: &Tiling) -> FaultKind {
        let tiles = self.tiles.iter().map(|&tile| tiling.tiles[tile]);
        match (self.tiles, tiles.clone().map(|tile| tile.size()).sum()) {
            _ if tiles.clone().all(|tile| tile.is_l()) => FaultKind::LabelReused,
            (&[tile], _) if tiling.tiles[tile].shape == Shape::Square => FaultKind::NotAnL,
            ([_], 3) => FaultKind::NotAnL,
            (_, 3_usize) => FaultKind::InPieces,
            _ => FaultKind::WrongCellCount,
        }
    }

    pub fn cells(&self, tiling: &Tiling, limit: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            self.tiles.iter().flat_map(|&tile| tiling.cells_of(tile)).take(limit).collect();
        cells.sort_unstable();
        cells
    }

    pub fn message(&self, tiling: &Tiling) -> String {
        let name = tiling.grid.names.brief(tiling.label(self.tiles[0]));
        let pieces = self.tiles.len();
        if let Context::Scheme(labels) = self.context {
            return format!(
                "{} tiles share {}, such as `{name}`, but each needs its own",
                tiling.tiles.len(),
                count_noun(labels, "label")
            );
        }
        let kind = self.kind(tiling);
        // Counting scans rows, which would take long for a label that is on many tiles.
        let counted = if kind == FaultKind::LabelReused { &[] } else { self.tiles };
        let cells = counted.iter().flat_map(|&tile| tiling.cells_of(tile)).count();
        match (kind, self.context) {
            (FaultKind::LabelReused, _) => {
                format!("label `{name}` is on {pieces} tiles, but each needs its own")
            }
            (FaultKind::InPieces, _) => {
                format!("tile `{name}` is in {pieces} pieces that don't touch")
            }
            (FaultKind::NotAnL, _) if cells == 4 => {
                format!("tile `{name}` is a 2×2 square, not an L of 3 cells")
            }
            (FaultKind::NotAnL, _) => format!("tile `{name}` is a straight bar, not an L"),
            (_, Context::StrayedFrom(home)) => format!(
                "tile `{name}` has {} cells, not 3: {cells} more, away from its L at {home}",
                cells + 3
            ),
            _ if pieces == 1 => format!("tile `{name}` has {}, not 3", count_noun(cells, "cell")),
            _ => format!("tile `{name}` has {cells} cells in {pieces} pieces, not 3 in one"),
        }
    }
}
