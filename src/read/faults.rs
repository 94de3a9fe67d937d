//! From a grid as it was read to its tiles and its faults.
//!
//! A fault is something that is wrong with the board itself, whatever program printed it. Faults
//! are listed in a fixed order: the size, the rows, the tiles of a list, the hole, the shapes of
//! the tiles, and the uncovered cells. What merely follows from an earlier fault is left out.

use std::collections::HashSet;

use super::{Output, Places, ReadOptions, from_labels};
use crate::board::{
    Call, Cell, Fault, FaultKind, Faults, Grid, Label, Problem, Shape, Tiling, count_noun,
};
use crate::error::{Diagnostic, Result, Setting};

/// The most faults that are described. Any more are only counted.
const MAX_FAULTS: usize = 20;
/// The most cells that one fault lists.
const MAX_CELLS: usize = 1024;
/// A label that is on fewer cells than this is one tile gone wrong, and not several.
const CELLS_OF_TWO_TILES: usize = 6;

impl Output {
    /// Cuts the board into tiles and finds its faults, which is all that a figure needs.
    pub fn into_tiling(self) -> Tiling {
        let Self { grid, source, places, .. } = self;
        // On a large board the text is most of the memory, so it goes before the tiles are made.
        drop(source);
        build_tiling(grid, &places, None)
    }
}

impl Tiling {
    /// Returns the tiling that some rows of labels show, with its faults. The hole and uncovered
    /// cells are told by their labels, as in a program's output.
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
        let tokens: Vec<Vec<String>> = rows
            .into_iter()
            .map(|row| row.into_iter().map(|label| label.to_string()).collect())
            .collect();
        let (grid, places) = from_labels(&tokens, options)?;
        drop(tokens);
        Ok(build_tiling(grid, &places, options.asked))
    }
}

/// Cuts a grid into tiles and finds its faults. If the problem that the program was `asked` is
/// known, another size or another hole is a fault too.
pub(crate) fn build_tiling(mut grid: Grid, places: &Places, asked: Option<Problem>) -> Tiling {
    if let Some(hole) = grid.asked_hole(asked)
        && is_unmarked_hole(&grid, places, hole)
    {
        grid.names.hole = grid.names.spell(grid[hole]).into_owned();
        grid[hole] = Label::HOLE;
    }
    let first_hole = grid.cells_with(Label::HOLE).next();
    let reference = grid.proper_side().zip(first_hole).map(|(side, hole)| Call::root(side, hole));
    let mut tiling = Tiling::new(grid, reference);
    tiling.faults = find_faults(&tiling, places, asked);
    tiling
}

/// Returns whether the cell that was asked to be the `hole` is one, though no mark says so.
///
/// A program may leave its hole like any uncovered cell, or give it one of its few colour codes.
/// Only the problem tells then that it is the hole.
fn is_unmarked_hole(grid: &Grid, places: &Places, hole: Cell) -> bool {
    let label = grid[hole];
    // A label that is on no other cell would have been read as a mark, if it were one.
    if grid.labels.contains(&Label::HOLE) || grid.cells_with(label).nth(1).is_none() {
        return false;
    }
    if label == Label::EMPTY {
        return true;
    }
    let is_part_of_tile = hole.around().into_iter().any(|cell| grid.get(cell) == Some(label));
    places.listed().is_empty() && !is_part_of_tile && has_colour_codes(grid)
}

/// Returns whether a grid has so few labels that the average one is on more than two tiles.
fn has_colour_codes(grid: &Grid) -> bool {
    let distinct_labels: HashSet<u32> = grid.labels.iter().map(|label| label.0).collect();
    distinct_labels.len() * CELLS_OF_TWO_TILES < grid.labels.len()
}

fn find_faults(tiling: &Tiling, places: &Places, asked: Option<Problem>) -> Faults {
    let mut finder = FaultFinder { tiling, places, faults: Faults::default() };
    finder.check_size(asked);
    finder.check_row_lengths();
    let has_lost_cells = finder.check_listed_tiles();
    finder.check_hole(asked);
    finder.check_shapes(&has_lost_cells);
    finder.check_coverage();
    finder.faults
}

/// Collects the faults of one board.
struct FaultFinder<'a> {
    tiling: &'a Tiling,
    places: &'a Places,
    faults: Faults,
}

impl FaultFinder<'_> {
    fn check_size(&mut self, asked: Option<Problem>) {
        let grid = &self.tiling.grid;
        if grid.any_shape {
            return;
        }
        let rows = count_noun(grid.rows, "row");
        let cells = count_noun(grid.cols, "cell");
        let actual = format!("the board has {rows} of {cells}");
        if let Some(asked) = asked
            && !grid.fits(&asked)
        {
            let side = asked.side();
            let message = format!("{actual}, but n = {} asks for {side}×{side}", asked.n());
            self.add(FaultKind::WrongSize, Diagnostic::new(message), Vec::new());
        } else if grid.proper_side().is_none() {
            let message =
                format!("{actual}, but it should be a square whose side is a power of two");
            let diagnostic = Diagnostic::new(message)
                .or_set(Setting::AnyShape, "if that is meant, allow any shape");
            self.add(FaultKind::WrongSize, diagnostic, Vec::new());
        }
    }

    fn check_row_lengths(&mut self) {
        let cols = self.tiling.cols();
        for row in 0..self.tiling.rows() {
            if let Some(length) = self.ragged_length(row) {
                let message = format!("row {row} has {}, not {cols}", count_noun(length, "cell"));
                let cells = (0..cols).map(|col| Cell::new(row, col)).collect();
                self.add_and_mark(FaultKind::RaggedRow, Diagnostic::new(message), cells);
            }
        }
    }

    /// Finds the tiles of a list that leave the board or overlap. Returns for each listed tile
    /// whether it has lost cells in one of these ways.
    fn check_listed_tiles(&mut self) -> Vec<bool> {
        let grid = &self.tiling.grid;
        let tiles = self.places.listed();
        let mut has_lost_cells = vec![false; tiles.len()];
        // A listed tile's label is its number in the list, and a later tile lies on top.
        for (number, tile) in tiles.iter().enumerate() {
            let mut cells = tile.cells.to_vec();
            cells.sort_unstable();
            cells.retain(|&cell| grid.get(cell).is_some());
            let covering = cells.iter().map(|&cell| grid[cell].index()).find(|&top| top != number);

            if cells.len() < tile.cells.len() {
                let message =
                    format!("tile `{number}` reaches off the {}×{} board", grid.rows, grid.cols);
                let diagnostic = Diagnostic::new(message).at(tile.line);
                self.add_and_mark(FaultKind::OffBoard, diagnostic, cells);
                has_lost_cells[number] = true;
            } else if let Some(later) = covering {
                cells.retain(|&cell| grid[cell].index() == later);
                let message =
                    format!("tile `{later}` overlaps tile `{number}`, of line {}", tile.line);
                let diagnostic = Diagnostic::new(message).at(tiles[later].line);
                self.add_and_mark(FaultKind::Overlap, diagnostic, cells);
                has_lost_cells[number] = true;
            }
        }
        has_lost_cells
    }

    fn check_hole(&mut self, asked: Option<Problem>) {
        let grid = &self.tiling.grid;
        let asked_hole = grid.asked_hole(asked);
        // A board of any shape may have any number of holes. It needs a tile, though, or else a
        // board of nothing but holes would pass.
        let allows_any_count = grid.any_shape && !self.tiling.tiles.is_empty();
        match self.tiling.holes() {
            &[hole] => {
                // In a ragged row, the hole may only have been shifted along with the other cells.
                if let Some(asked_hole) = asked_hole
                    && hole != asked_hole
                    && self.ragged_length(hole.row).is_none()
                {
                    let message =
                        format!("the hole is at {hole}, but was asked for at {asked_hole}");
                    self.add_and_mark(FaultKind::WrongHole, Diagnostic::new(message), vec![hole]);
                }
            }
            _ if allows_any_count => {}
            [] => self.report_missing_hole(asked_hole),
            holes => {
                let mark = grid.names.brief(Label::HOLE);
                let message =
                    format!("{} cells hold `{mark}`, but a board has one hole", holes.len());
                self.add_and_mark(
                    FaultKind::SeveralHoles,
                    Diagnostic::new(message),
                    holes.to_vec(),
                );
            }
        }
    }

    fn report_missing_hole(&mut self, asked_hole: Option<Cell>) {
        let grid = &self.tiling.grid;
        if let Some(cell) = asked_hole {
            let label = grid.names.brief(grid[cell]);
            let message =
                format!("there is no hole: cell {cell} should be it, but holds `{label}`");
            self.add_and_mark(FaultKind::NoHole, Diagnostic::new(message), vec![cell]);
            return;
        }
        // A list of tiles marks no hole. Any of the cells that it leaves uncovered may be it.
        let is_list = !self.places.listed().is_empty();
        if is_list && grid.labels.contains(&Label::EMPTY) {
            return;
        }
        let message = "there is no hole: no label stands out on a single cell";
        self.add(FaultKind::NoHole, Diagnostic::new(message), Vec::new());
    }

    /// Checks that each label is on one L, and on nothing else.
    ///
    /// A tile is excused if it is near a ragged row, which has shifted its cells, or if it is a
    /// listed tile that `has_lost_cells`.
    fn check_shapes(&mut self, has_lost_cells: &[bool]) {
        let tiling = self.tiling;
        let has_ragged_rows = self.faults.counts.contains_key(&FaultKind::RaggedRow);
        // This stays empty, and takes no memory, if no tile is at fault.
        let mut is_tile_at_fault = Vec::new();
        visit_shape_faults(tiling, &mut |fault| {
            let is_excused = fault.tiles.iter().any(|&tile| {
                (has_ragged_rows && self.is_near_ragged_row(tile))
                    || has_lost_cells.get(tiling.label(tile).index()) == Some(&true)
            });
            if is_excused {
                return;
            }
            is_tile_at_fault.resize(tiling.tiles.len(), false);
            for &tile in fault.tiles {
                is_tile_at_fault[tile] = fault.is_about_these_tiles();
            }
            // Describing a tile scans its rows, which would take too long for millions.
            let kind = fault.kind(tiling);
            if self.has_room() {
                self.add(kind, Diagnostic::new(fault.message(tiling)), fault.cells(tiling));
            } else {
                self.count(kind);
            }
        });

        if is_tile_at_fault.is_empty() {
            return;
        }
        for cell in tiling.grid.region().cells() {
            if tiling.owner(cell).is_some_and(|tile| is_tile_at_fault[tile]) {
                self.mark(cell);
            }
        }
    }

    /// Makes one fault of all the cells that no tile covers.
    fn check_coverage(&mut self) {
        let grid = &self.tiling.grid;
        let count = self.uncovered_cells().count();
        if count == 0 {
            return;
        }
        let mut message = if count == 1 {
            "1 cell is not covered by a tile".to_string()
        } else {
            format!("{count} cells are not covered by a tile")
        };
        // A list prints nothing for such cells.
        if self.places.listed().is_empty() {
            let they_hold = if count == 1 { "it holds" } else { "they all hold" };
            message += &format!(": {they_hold} `{}`", grid.names.brief(Label::EMPTY));
        }
        if self.tiling.tiles.is_empty() && grid.names.number(Label::EMPTY) == Some(0) {
            message += ". Either no tile is placed, or the counter stays at 0";
        }
        let cells = self.uncovered_cells().take(MAX_CELLS).collect();
        self.add(FaultKind::Uncovered, Diagnostic::new(message), cells);
    }

    /// Returns the empty cells, but for those that only pad a short row.
    fn uncovered_cells(&self) -> impl Iterator<Item = Cell> {
        let empty_cells = self.tiling.grid.cells_with(Label::EMPTY);
        empty_cells.filter(|cell| self.places.row_length(cell.row).is_none_or(|end| cell.col < end))
    }

    /// Returns the number of cells that a row was printed with, if that is not the board's width.
    fn ragged_length(&self, row: usize) -> Option<usize> {
        self.places.row_length(row).filter(|&length| length != self.tiling.cols())
    }

    /// Returns whether a tile may be in a ragged row, or in a row next to one.
    fn is_near_ragged_row(&self, tile: usize) -> bool {
        let tile = self.tiling.tiles[tile];
        let top = tile.first().row;
        // A tile spans at most as many rows as it has cells.
        let mut nearby_rows = top.saturating_sub(1)..=top + tile.size();
        nearby_rows.any(|row| self.ragged_length(row).is_some())
    }

    fn has_room(&self) -> bool {
        self.faults.first.len() < MAX_FAULTS
    }

    fn count(&mut self, kind: FaultKind) {
        *self.faults.counts.entry(kind).or_default() += 1;
    }

    /// Counts a fault, and lists it if there is room. Unless the diagnostic has a line, the fault
    /// is on the line of its first cell.
    fn add(&mut self, kind: FaultKind, diagnostic: Diagnostic, mut cells: Vec<Cell>) {
        self.count(kind);
        if !self.has_room() {
            return;
        }
        cells.truncate(MAX_CELLS);
        let line = diagnostic.line.unwrap_or_else(|| self.places.line(cells.first().copied()));
        let Diagnostic { cause: message, remedies, .. } = diagnostic;
        self.faults.first.push(Fault { kind, message, cells, line, remedies });
    }

    /// Adds a fault, and marks all its cells.
    fn add_and_mark(&mut self, kind: FaultKind, diagnostic: Diagnostic, cells: Vec<Cell>) {
        for &cell in &cells {
            self.mark(cell);
        }
        self.add(kind, diagnostic, cells);
    }

    /// Notes that a cell is at fault, so that a figure can point it out.
    fn mark(&mut self, cell: Cell) {
        let grid = &self.tiling.grid;
        if let Some(index) = grid.index_of(cell) {
            self.faults.at_fault.resize(grid.labels.len(), false);
            self.faults.at_fault[index] = true;
        }
    }
}

/// Tiles with one label that make up one fault.
struct ShapeFault<'a> {
    tiles: &'a [usize],
    context: ShapeContext,
}

/// What the rest of the board adds to a [`ShapeFault`].
#[derive(Clone, Copy)]
enum ShapeContext {
    /// The tiles tell the whole story.
    None,
    /// The tiles are stray cells, and their label's proper L starts at this cell.
    StrayedFrom(Cell),
    /// The tiles are just an example: the whole board shares a few labels, as colour codes do.
    SharedLabels { label_count: usize },
}

/// Visits the misshapen tiles, label by label in reading order, and then the labels that are on
/// several Ls.
fn visit_shape_faults(tiling: &Tiling, visit: &mut impl FnMut(ShapeFault)) {
    let LabelSurvey { suspect_tiles, label_count } = survey_labels(tiling);
    let mut reused_labels: Vec<&[usize]> = Vec::new();
    for tiles in suspect_tiles.chunk_by(|&one, &other| tiling.label(one) == tiling.label(other)) {
        let misshapen_count = tiles.partition_point(|&tile| !tiling.tiles[tile].is_l());
        let (misshapen, proper) = tiles.split_at(misshapen_count);
        if total_size(tiling, tiles) < CELLS_OF_TWO_TILES {
            let context = match proper.first() {
                Some(&home) => ShapeContext::StrayedFrom(tiling.tiles[home].first()),
                None => ShapeContext::None,
            };
            visit(ShapeFault { tiles: misshapen, context });
            continue;
        }
        for one_tile in misshapen.chunks(1) {
            visit(ShapeFault { tiles: one_tile, context: ShapeContext::None });
        }
        if proper.len() > 1 {
            reused_labels.push(proper);
        }
    }

    // If most tiles share their labels, the program means them to, and that is a single fault.
    let sharing_tile_count: usize = reused_labels.iter().map(|tiles| tiles.len()).sum();
    if 2 * sharing_tile_count > tiling.tiles.len() {
        let example = &reused_labels[0][..2];
        visit(ShapeFault { tiles: example, context: ShapeContext::SharedLabels { label_count } });
    } else {
        for tiles in reused_labels {
            visit(ShapeFault { tiles, context: ShapeContext::None });
        }
    }
}

/// What [`survey_labels`] finds.
struct LabelSurvey {
    /// The tiles of each label that is on anything but a single L. Labels are in the order in which
    /// they first appear, and each label's misshapen tiles come before its Ls.
    suspect_tiles: Vec<usize>,
    /// How many different labels the board's tiles have.
    label_count: usize,
}

/// Groups the tiles of wrong labels. There may be millions, so it keeps no list for each label.
fn survey_labels(tiling: &Tiling) -> LabelSurvey {
    // For each label, this has its place in the order of appearance, from 1. Using 0 for a label
    // that is not on the board leaves most of the table's memory untouched.
    let mut ordinals = vec![0_u32; tiling.grid.names.capacity()];
    // For each label in that order, this has whether it is on anything but a single L.
    let mut is_suspect = Vec::new();
    for (index, tile) in tiling.tiles.iter().enumerate() {
        let ordinal = &mut ordinals[tiling.label(index).index()];
        if *ordinal == 0 {
            is_suspect.push(!tile.is_l());
            *ordinal = is_suspect.len() as u32;
        } else {
            is_suspect[*ordinal as usize - 1] = true;
        }
    }

    let mut suspect_tiles = Vec::new();
    if is_suspect.contains(&true) {
        let label_order = |tile: usize| ordinals[tiling.label(tile).index()] as usize - 1;
        suspect_tiles.extend((0..tiling.tiles.len()).filter(|&tile| is_suspect[label_order(tile)]));
        suspect_tiles
            .sort_unstable_by_key(|&tile| (label_order(tile), tiling.tiles[tile].is_l(), tile));
    }
    LabelSurvey { suspect_tiles, label_count: is_suspect.len() }
}

fn total_size(tiling: &Tiling, tiles: &[usize]) -> usize {
    tiles.iter().map(|&tile| tiling.tiles[tile].size()).sum()
}

impl ShapeFault<'_> {
    /// Returns whether the tiles are to blame, and not just an example of a fault of the whole
    /// board.
    fn is_about_these_tiles(&self) -> bool {
        !matches!(self.context, ShapeContext::SharedLabels { .. })
    }

    fn kind(&self, tiling: &Tiling) -> FaultKind {
        if self.tiles.iter().all(|&tile| tiling.tiles[tile].is_l()) {
            return FaultKind::LabelReused;
        }
        let has_three_cells = total_size(tiling, self.tiles) == 3;
        match *self.tiles {
            [tile] if has_three_cells || tiling.tiles[tile].shape == Shape::Square => {
                FaultKind::NotAnL
            }
            _ if has_three_cells => FaultKind::InPieces,
            _ => FaultKind::WrongCellCount,
        }
    }

    /// Returns the cells of the tiles in reading order, up to the most that a fault lists.
    fn cells(&self, tiling: &Tiling) -> Vec<Cell> {
        let mut cells: Vec<Cell> =
            self.tiles.iter().flat_map(|&tile| tiling.cells_of(tile)).take(MAX_CELLS).collect();
        cells.sort_unstable();
        cells
    }

    fn message(&self, tiling: &Tiling) -> String {
        let first_tile = self.tiles[0];
        let name = tiling.grid.names.brief(tiling.label(first_tile));
        if let ShapeContext::SharedLabels { label_count } = self.context {
            let tile_count = tiling.tiles.len();
            let labels = count_noun(label_count, "label");
            return format!(
                "{tile_count} tiles share {labels}, such as `{name}`, but each needs its own"
            );
        }
        let pieces = self.tiles.len();
        match self.kind(tiling) {
            FaultKind::LabelReused => {
                format!("label `{name}` is on {pieces} tiles, but each needs its own")
            }
            FaultKind::InPieces => format!("tile `{name}` is in {pieces} pieces that don't touch"),
            FaultKind::NotAnL if tiling.tiles[first_tile].shape == Shape::Square => {
                format!("tile `{name}` is a 2×2 square, not an L of 3 cells")
            }
            FaultKind::NotAnL => format!("tile `{name}` is a straight bar, not an L"),
            _ => self.cell_count_message(tiling, &name),
        }
    }

    /// Words a fault of the kind [`FaultKind::WrongCellCount`], for the tile with this `name`.
    fn cell_count_message(&self, tiling: &Tiling, name: &str) -> String {
        // A tile's own size stops at 255, so the cells are counted on the board.
        let cells = self.tiles.iter().flat_map(|&tile| tiling.cells_of(tile)).count();
        let pieces = self.tiles.len();
        if let ShapeContext::StrayedFrom(home) = self.context {
            let total = cells + 3;
            format!(
                "tile `{name}` has {total} cells, not 3: {cells} more, away from its L at {home}"
            )
        } else if pieces == 1 {
            format!("tile `{name}` has {}, not 3", count_noun(cells, "cell"))
        } else {
            format!("tile `{name}` has {cells} cells in {pieces} pieces, not 3 in one")
        }
    }
}
