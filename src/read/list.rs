//! Proposes the lists of tiles in a text. A tile is its three cells, as in `(0,0) (0,1) (1,0)`, or
//! one cell and a code for its orientation, as in `1 4 3` or `0 3 UR`.
//!
//! A list tells neither the size of its board, nor whether it counts from 0 or 1, nor what its
//! codes mean. All three are worked out from how the tiles fit.

use std::fmt;
use std::rc::Rc;

use super::ReadOptions;
use super::matrix::is_counting;
use super::rows::{TEXT_GAP, TextRow};
use super::source::ListedTile;
use super::split::Split::Separators;
use super::text::{range_in, spanning};
use crate::board::{Cell, Grid, Label, Quadrant, number};
use crate::limits;

/// How many tokens a row has that is one cell.
const ONE_CELL: usize = 2;
/// How many it has if it is a cell and a code.
const CELL_AND_CODE: usize = 3;
/// How many it has if it is a tile's three cells.
const THREE_CELLS: usize = 6;
/// How many it has if the tile's label goes with those.
const LABEL_AND_THREE_CELLS: usize = 7;

/// So many rows or tiles tell what kind of list it is.
const ENTRIES_LOOKED_AT: usize = 64;

/// Tiles listed one by one, on a board of some size. There is at least one tile.
pub(super) struct TileList {
    /// With their cells as printed. The readings of one list on several boards share them.
    pub tiles: Rc<Vec<ListedTile>>,
    pub rows: usize,
    pub cols: usize,
    /// `None` if a tile is its three cells.
    pub notation: Option<Notation>,
    /// Whether the text counts rows and columns from 1.
    pub is_from_one: bool,
}

impl TileList {
    /// Returns a tile's cells, counted from 0.
    pub fn cells(&self, tile: &ListedTile) -> [Cell; 3] {
        let shift = if self.is_from_one { -1 } else { 0 };
        tile.cells.map(|cell| cell.offset(shift, shift))
    }

    /// Lays the tiles on the board, each on top of earlier ones and labelled by its place in the
    /// list.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::empty(self.rows, self.cols);
        grid.names.make_room(self.tiles.len());
        for (tile, number) in self.tiles.iter().zip(0..) {
            for cell in self.cells(tile) {
                if let Some(index) = grid.index_of(cell) {
                    grid.labels[index] = Label(number);
                }
            }
        }
        grid
    }
}

/// Returns whether three cells form an L, which they do if each touches the other two.
pub(super) fn is_l([a, b, c]: [Cell; 3]) -> bool {
    let touch = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
    touch(a, b) && touch(b, c) && touch(a, c)
}

/// Returns the lists that each run of equally long rows may be, from the last run to the first.
pub(super) fn propose<'r>(
    text: &'r str,
    rows: &'r [TextRow],
    options: &'r ReadOptions,
) -> impl Iterator<Item = TileList> + 'r {
    // Earlier runs than these can't be the answer.
    const RUNS_TRIED: usize = 16;
    rows.chunk_by(|row, next| row.count == next.count)
        .rev()
        .filter(|run| may_be_list(run))
        .take(RUNS_TRIED)
        .flat_map(move |run| lists_in_run(text, run, options))
        // Among other rows, `1 1 1` is more likely a board's row than one tile counted from 0.
        .filter(move |list| {
            list.notation.is_none() || list.is_from_one || list.tiles.len() > 1 || rows.len() == 1
        })
}

/// Returns whether each of some equally long rows is a cell, a tile or several tiles.
fn may_be_list(run: &[TextRow]) -> bool {
    let count = run[0].count;
    let first_column = run.iter().filter_map(|row| Separators.tokens(row.text).next());
    // A code or a label may be letters. All else must be numbers.
    let letters_allowed = match count {
        // Three columns of which the first counts are a table.
        CELL_AND_CODE if !is_counting(first_column) => 1,
        LABEL_AND_THREE_CELLS => 1,
        _ if count == ONE_CELL || count.is_multiple_of(THREE_CELLS) => 0,
        _ => return false,
    };
    run.iter().take(ENTRIES_LOOKED_AT).all(|row| {
        let tokens = Separators.tokens(row.text).take(LABEL_AND_THREE_CELLS);
        tokens.filter(|token| number(token).is_none()).count() <= letters_allowed
    })
}

/// Returns the readings of a run as one list. If text cuts the run into parts, each of the last two
/// may be the list as well.
fn lists_in_run(text: &str, run: &[TextRow], options: &ReadOptions) -> Vec<TileList> {
    let continues_part = |row: &TextRow, next: &TextRow| {
        next.gap < TEXT_GAP && (next.prefix.is_none() || next.prefix == row.prefix)
    };
    let mut parts = Vec::new();
    if options.lines.is_none() {
        let last_parts = run.chunk_by(continues_part).rev().take(2);
        parts.extend(last_parts.filter(|part| part.len() < run.len()));
    }
    parts.push(run);

    let mut lists = Vec::new();
    for part in parts {
        for &first_row in possible_first_rows(part, options) {
            if let Some((tiles, notation)) = parse_tiles(text, &part[first_row..], options) {
                lists.extend(on_likely_boards(tiles, notation, options));
            }
        }
    }
    lists
}

/// Returns the rows at which the list itself may start: the first row may be the hole's place.
fn possible_first_rows(rows: &[TextRow], options: &ReadOptions) -> &'static [usize] {
    let first = &rows[0];
    if options.lines.is_some() || first.count > CELL_AND_CODE {
        return &[0];
    }
    let may_be_hole = match options.asked {
        Some(asked) => first.echoes_hole(Separators, first.count, asked),
        None => first.count == ONE_CELL,
    };
    if !may_be_hole {
        return &[0];
    }
    // `Hole at (1, 0)` above bare cells is surely none of them.
    let is_sentence =
        first.prefix.is_some() && rows.get(1).is_some_and(|second| second.prefix != first.prefix);
    if is_sentence { &[1] } else { &[0, 1] }
}

/// Returns the tiles of some equally long rows, and their notation if they have codes. Returns
/// `None` if the numbers seem to mean something else.
fn parse_tiles(
    text: &str,
    rows: &[TextRow],
    options: &ReadOptions,
) -> Option<(Vec<ListedTile>, Option<Notation>)> {
    if rows.first()?.count != CELL_AND_CODE {
        return Some((parse_cell_triples(text, rows)?, None));
    }
    let side = side_for_tiles(rows.len()).max(options.asked_side().unwrap_or(0));
    let notation = Notation::infer(rows.iter().filter_map(CodedTile::parse), side)?;
    let mut tiles = Vec::with_capacity(rows.len());
    for row in rows {
        let cells = notation.cells(CodedTile::parse(row)?);
        tiles.push(ListedTile { line: row.line, bytes: range_in(text, row.text.trim()), cells });
    }
    Some((tiles, Some(notation)))
}

/// A row or column number of a listed cell, and where it was printed.
struct Coordinate<'a> {
    /// A negative number wraps around, and so lies off every board.
    value: usize,
    token: &'a str,
    line: usize,
}

/// Returns a tile for every six numbers, however they are spread over the rows, unless most are no
/// Ls. Numbers that are left over at the end make no tile.
fn parse_cell_triples(text: &str, rows: &[TextRow]) -> Option<Vec<ListedTile>> {
    let mut coordinates = rows.iter().flat_map(coordinates_in);
    let mut tiles = std::iter::from_fn(|| take_tile(text, &mut coordinates));
    let mut list: Vec<ListedTile> = tiles.by_ref().take(ENTRIES_LOOKED_AT).collect();
    let ls = list.iter().filter(|tile| is_l(tile.cells)).count();
    if 2 * ls <= list.len() {
        return None;
    }
    list.extend(tiles.take(limits::SIDE * limits::SIDE / 3));
    Some(list)
}

/// Returns the numbers of a row, without the tile's own if it starts with one.
fn coordinates_in<'a>(row: &TextRow<'a>) -> impl Iterator<Item = Coordinate<'a>> + use<'a> {
    let line = row.line;
    let numbers = Separators
        .tokens(row.text)
        .filter_map(move |token| Some(Coordinate { value: number(token)? as usize, token, line }));
    let starts_with_label =
        row.count == LABEL_AND_THREE_CELLS && numbers.clone().count() == LABEL_AND_THREE_CELLS;
    numbers.skip(usize::from(starts_with_label))
}

/// Takes the next six coordinates as a tile, if there are so many.
fn take_tile<'a>(
    text: &str,
    coordinates: &mut impl Iterator<Item = Coordinate<'a>>,
) -> Option<ListedTile> {
    let mut next_cell = || Some((coordinates.next()?, coordinates.next()?));
    let pairs = [next_cell()?, next_cell()?, next_cell()?];
    let [(first, _), _, (_, last)] = &pairs;
    let line = first.line;
    let bytes = range_in(text, spanning(text, first.token, last.token));
    let cells = pairs.map(|(row, col)| Cell::new(row.value, col.value));
    Some(ListedTile { line, bytes, cells })
}

/// Returns the side of the smallest 2^n board with room for so many tiles and a hole.
fn side_for_tiles(tiles: usize) -> usize {
    ((3 * tiles).isqrt() + 1).next_power_of_two()
}

/// Returns the list on the board that was asked for, on the one that its number of tiles suggests,
/// and on the one that its greatest index suggests.
fn on_likely_boards(
    tiles: Vec<ListedTile>,
    notation: Option<Notation>,
    options: &ReadOptions,
) -> Vec<TileList> {
    let tiles = Rc::new(tiles);
    let cells = tiles.iter().flat_map(|tile| tile.cells);
    let indices = cells.clone().flat_map(|cell| [cell.row, cell.col]);
    let side_by_count = side_for_tiles(tiles.len());
    // A far greater index is a fault, and must not make the board huge.
    let is_sane = |index: &usize| *index <= 4 * side_by_count;
    let greatest = indices.clone().filter(is_sane).max().unwrap_or(0);
    let zeros = indices.clone().filter(|&index| index == 0).count();
    // The side says nothing on a board of any shape, and judges that use codes count from 1.
    let lacks_zero = zeros == 0 && (options.allows_any_shape() || notation.is_some());

    let mut lists = Vec::new();
    for side in options.sides_to_try([side_by_count, greatest.next_power_of_two()]) {
        // An index equal to the side is on the board only from 1, and a 0 only from 0.
        let is_from_one =
            lacks_zero || indices.clone().filter(|&index| index == side).count() > zeros;
        let mut list =
            TileList { tiles: Rc::clone(&tiles), rows: side, cols: side, notation, is_from_one };
        if options.allows_any_shape() {
            // The board is then just as large as the tiles need.
            let length = |last: usize| (last + usize::from(!is_from_one)).clamp(1, limits::SIDE);
            list.rows =
                cells.clone().map(|cell| cell.row).filter(is_sane).max().map_or(side, length);
            list.cols =
                cells.clone().map(|cell| cell.col).filter(is_sane).max().map_or(side, length);
        }
        lists.push(list);
    }
    lists
}

/// The usual names of the corners of a tile's 2×2 box, in reading order.
const CORNER_NAMES: [[&str; 3]; 4] =
    [["UL", "TL", "NW"], ["UR", "TR", "NE"], ["LL", "BL", "SW"], ["LR", "BR", "SE"]];

/// The four corners' names count as this code and the next three, far from any printed number.
const FIRST_NAME_CODE: i64 = i64::MIN;

/// Notations are tried on the tiles in so many rows and columns at the top left.
const WINDOW: usize = 16;

/// A tile as one cell and a code, before it is known what those mean.
#[derive(Clone, Copy)]
struct CodedTile {
    cell: Cell,
    code: i64,
}

impl CodedTile {
    /// Parses a row of three tokens. A corner's name may stand anywhere, as in `UL 0 0`.
    fn parse(row: &TextRow) -> Option<Self> {
        let mut tokens = Separators.tokens(row.text);
        let mut tokens = [tokens.next()?, tokens.next()?, tokens.next()?];
        // The sort is stable, so it only moves a name to the end.
        tokens.sort_by_key(|token| number(token).is_none());
        let [row, col, code] = tokens;
        let cell = Cell::new(number(row)? as usize, number(col)? as usize);
        let code = match CORNER_NAMES.iter().position(|names| names.contains(&code)) {
            Some(corner) => FIRST_NAME_CODE + corner as i64,
            None => number(code)?,
        };
        Some(Self { cell, code })
    }
}

/// One way in which a cell and a code stand for a tile.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Notation {
    /// Whether the cell is the L's elbow, rather than the top left of its 2×2 box.
    is_elbow: bool,
    first_code: i64,
    /// For each code in turn, the corner of the box that the tile leaves empty.
    empty_corners: [Quadrant; 4],
}

impl Notation {
    /// The notation of online judges.
    const USUAL: Self = Self { is_elbow: true, first_code: 1, empty_corners: Quadrant::ALL };

    /// Returns the notation in which most of the tiles fit side by side, if one stands out.
    ///
    /// The usual one needs more than half of them to fit. Any other must beat it, fit more than
    /// three in four, and tie with none that would place a tile differently.
    fn infer(tiles: impl Iterator<Item = CodedTile>, side: usize) -> Option<Self> {
        let in_window = tiles.filter(|tile| tile.cell.row.max(tile.cell.col) < WINDOW);
        let sample: Vec<CodedTile> = in_window.take(WINDOW * WINDOW).collect();
        let usual_fit = Self::USUAL.count_fitting(&sample, side);

        let mut better = Vec::new();
        // Some notation or other fits any three tiles.
        if usual_fit < sample.len() && sample.len() > 3 {
            for notation in Self::all() {
                let fit = notation.count_fitting(&sample, side);
                if fit > usual_fit {
                    better.push((notation, fit));
                }
            }
        }
        let Some(&(best, best_fit)) = better.iter().max_by_key(|(_, fit)| fit) else {
            return (2 * usual_fit > sample.len()).then_some(Self::USUAL);
        };
        let is_unrivalled = better.iter().all(|(other, fit)| {
            *fit < best_fit || sample.iter().all(|&tile| other.cells(tile) == best.cells(tile))
        });
        (is_unrivalled && 4 * best_fit > 3 * sample.len()).then_some(best)
    }

    /// Returns every notation. Numbers from 0 or 1 may stand for the corners in any order. A name
    /// is that of the empty corner, or that of the elbow's, which is opposite.
    fn all() -> Vec<Self> {
        let mut codes = Vec::new();
        for order in corner_orders() {
            codes.push((0, order));
            codes.push((1, order));
        }
        codes.push((FIRST_NAME_CODE, Quadrant::ALL));
        codes.push((FIRST_NAME_CODE, Quadrant::ALL.map(opposite_corner)));

        let mut notations = Vec::new();
        for (first_code, empty_corners) in codes {
            for is_elbow in [false, true] {
                notations.push(Self { is_elbow, first_code, empty_corners });
            }
        }
        notations
    }

    /// Counts the tiles that lie on a board and on no earlier tile. The board counts from 0 or
    /// from 1, whichever lets more of them fit.
    fn count_fitting(&self, tiles: &[CodedTile], side: usize) -> usize {
        let mut most = 0;
        for board in [0..side, 1..side + 1] {
            // A tile in the window reaches at most one cell beyond it.
            let mut is_taken = [[false; WINDOW + 1]; WINDOW + 1];
            let mut take = |cell: Cell| {
                board.contains(&cell.row)
                    && board.contains(&cell.col)
                    && !std::mem::replace(&mut is_taken[cell.row][cell.col], true)
            };
            let fitting = tiles.iter().filter(|&&tile| self.cells(tile).into_iter().all(&mut take));
            most = most.max(fitting.count());
        }
        most
    }

    /// Returns a tile's cells. With a code that the notation lacks, all three are the one cell.
    fn cells(&self, tile: CodedTile) -> [Cell; 3] {
        let index = tile.code.wrapping_sub(self.first_code) as usize;
        let Some(&empty) = self.empty_corners.get(index) else { return [tile.cell; 3] };
        let printed = if self.is_elbow { opposite_corner(empty) } else { Quadrant::TopLeft };
        // Corners are numbered in reading order, so half of the number is the row in the box.
        empty.others().map(|corner| {
            let down = corner as isize / 2 - printed as isize / 2;
            let right = corner as isize % 2 - printed as isize % 2;
            tile.cell.offset(down, right)
        })
    }
}

/// Writes what a tile's cell and code mean, to follow "each tile is".
impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut meanings = Vec::new();
        for (index, corner) in self.empty_corners.iter().enumerate() {
            let code = match self.first_code {
                FIRST_NAME_CODE => CORNER_NAMES[index][0].to_string(),
                first => (first + index as i64).to_string(),
            };
            meanings.push(format!("{code} {}", corner.name()));
        }
        let cell = if self.is_elbow { "its elbow" } else { "the top left of its 2×2 box" };
        write!(f, "{cell} and a code for its empty corner ({})", meanings.join(", "))
    }
}

fn opposite_corner(corner: Quadrant) -> Quadrant {
    Quadrant::ALL[3 - corner as usize]
}

/// Returns the 24 orders of the four corners.
fn corner_orders() -> Vec<[Quadrant; 4]> {
    let mut orders = Vec::new();
    for fourth in Quadrant::ALL {
        for third in fourth.others() {
            for second in fourth.others().into_iter().filter(|&corner| corner != third) {
                let later = [second, third, fourth];
                let first = Quadrant::ALL.into_iter().find(|corner| !later.contains(corner));
                orders.extend(first.map(|first| [first, second, third, fourth]));
            }
        }
    }
    orders
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::rows::tests::rows_in;

    fn cells(pairs: [(usize, usize); 3]) -> [Cell; 3] {
        pairs.map(|(row, col)| Cell::new(row, col))
    }

    #[test]
    fn an_l_is_three_cells_of_a_box() {
        assert!(is_l(cells([(4, 4), (5, 5), (4, 5)])));
        assert!(!is_l(cells([(0, 0), (0, 1), (0, 2)])));
        assert!(!is_l(cells([(0, 0), (0, 1), (0, 1)])));
    }

    #[test]
    fn the_usual_code_names_the_corner_across_from_the_elbow() {
        let tile = |code| Notation::USUAL.cells(CodedTile { cell: Cell::new(2, 2), code });
        assert_eq!(tile(1), cells([(1, 2), (2, 1), (2, 2)]));
        assert_eq!(tile(4), cells([(2, 2), (2, 3), (3, 2)]));
        assert_eq!(tile(5), [Cell::new(2, 2); 3]);
    }

    #[test]
    fn another_notation_is_found_from_how_the_tiles_fit() {
        // These tile 4×4 around a hole at 0,0, by each box's top left and its empty corner.
        let rows = rows_in("1 1 UL\n0 0 UL\n0 2 LL\n2 0 UR\n2 2 UL\n");
        let notation = Notation::infer(rows.iter().filter_map(CodedTile::parse), 4).unwrap();
        let third = CodedTile::parse(&rows[2]).unwrap();
        assert_eq!(notation.cells(third), cells([(0, 2), (0, 3), (1, 3)]));
    }

    #[test]
    fn a_board_has_room_for_a_third_as_many_tiles_as_cells() {
        assert_eq!([1, 2, 5, 6, 21, 22].map(side_for_tiles), [2, 4, 4, 8, 8, 16]);
    }
}
