//! Finds the labels that are no tiles: the hole's, that of uncovered cells, and that of cells
//! outside the board.
//!
//! `0` and `-1` can each be the hole, an uncovered cell or a tile. So unless the user has said
//! which, each likely label is weighed by how it is spelled, how many cells it is on and how they
//! lie. The [`weights`] are in bits, as a reading's are.

use super::text::shorten;
use super::{ReadOptions, weights};
use crate::board::{Call, Cell, Grid, Label, Names, Problem, Quadrant, number};
use crate::error::{Diagnostic, Setting};

const HOLE_SPELLINGS: [&str; 13] =
    ["-1", "x", "#", "*", ".", "_", "-", "@", "none", "null", "hole", "■", "█"];
const FILLER_SPELLINGS: [&str; 6] = [".", "_", "-", " ", "none", "null"];

/// Replaces the marks in a grid by [`Label::OUTSIDE`], [`Label::HOLE`] and [`Label::EMPTY`], and
/// notes each guess.
pub(super) fn replace_marks(grid: &mut Grid, options: &ReadOptions, notes: &mut Vec<Diagnostic>) {
    grid.any_shape = options.allows_any_shape();
    if let Some(mark) = &options.outside_mark {
        match LabelCounts::new(grid, options).find(mark) {
            Some(outside) => relabel(grid, outside, Label::OUTSIDE),
            None => notes.push(missing_mark_note(mark, "outside the board", Setting::OutsideMark)),
        }
    }

    let counts = LabelCounts::new(grid, options);
    let (hole, mut empty) = counts.choose_hole_and_empty(options);
    // If `0` was guessed to mean "uncovered", three of the zeros may still be tile 0.
    let mut tile_zero = None;
    if let Some(zero) = empty
        && options.empty_mark.is_none()
        && let Some(cells) = counts.find_tile_zero(zero, hole)
    {
        tile_zero = Some((zero, cells));
        if counts.count(zero) == cells.len() as u32 {
            empty = None;
        }
    }

    let hole_name = hole.map(|label| grid.names.brief(label));
    let empty_name = empty.map(|label| grid.names.brief(label));
    // The assignment's own mark is no guess.
    if hole_name.as_deref() != Some("-1") {
        notes.extend(mark_note(hole_name, &options.hole_mark, "the hole", Setting::HoleMark));
    }
    notes.extend(mark_note(empty_name, &options.empty_mark, "not yet covered", Setting::EmptyMark));

    if let Some(hole) = hole {
        grid.names.hole = grid.names.spell(hole).into();
        relabel(grid, hole, Label::HOLE);
    }
    if let Some(empty) = empty {
        grid.names.empty = grid.names.spell(empty).into();
        relabel(grid, empty, Label::EMPTY);
    }
    if let Some((zero, cells)) = tile_zero {
        for cell in cells {
            grid[cell] = zero;
        }
    }
}

fn relabel(grid: &mut Grid, old: Label, new: Label) {
    // Writing every cell, and not only those that change, lets the compiler take many at a time.
    for label in &mut grid.labels {
        *label = if *label == old { new } else { *label };
    }
}

/// Returns a note if a mark was `found` by a guess, or if the one that was `told` was not found.
fn mark_note(
    found: Option<String>,
    told: &Option<String>,
    meaning: &str,
    setting: Setting,
) -> Option<Diagnostic> {
    match (found, told) {
        (None, Some(mark)) => Some(missing_mark_note(mark, meaning, setting)),
        (Some(name), None) => {
            let name = if name == " " { "the blank".into() } else { format!("`{name}`") };
            let note = Diagnostic::new(format!("read {name} as {meaning}"));
            Some(note.or_set(setting, "if that is wrong, give the right mark"))
        }
        _ => None,
    }
}

fn missing_mark_note(mark: &str, meaning: &str, setting: Setting) -> Diagnostic {
    Diagnostic::new(format!("no cell has `{}`, which was to be read as {meaning}", shorten(mark)))
        .or_set(setting, "give a label that the board has")
}

#[inline]
pub(super) fn is_spelled_as_hole(names: &Names, label: Label) -> bool {
    names.word(label).is_some_and(is_usual_mark)
}

/// Returns whether a token is one that programs print for the hole or for an uncovered cell.
pub(super) fn is_usual_mark(token: &str) -> bool {
    is_spelled_as(token, &HOLE_SPELLINGS)
}

/// Returns whether a word is one of `spellings`, or one of them repeated to fill its cell, as `XX`
/// is. Case doesn't matter.
fn is_spelled_as(word: &str, spellings: &[&str]) -> bool {
    const LONGEST_MARK: usize = 4;
    if !(1..=LONGEST_MARK).contains(&word.len()) {
        return false;
    }
    let word = word.to_ascii_lowercase();
    spellings.iter().any(|spelling| word.trim_start_matches(spelling).is_empty())
}

/// Returns the label with the most bits, if those are above 0. The first wins a tie.
fn likeliest(labels: impl Iterator<Item = Label>, weigh: impl Fn(Label) -> f32) -> Option<Label> {
    let mut best = None;
    let mut most_bits = 0.0;
    for label in labels {
        let bits = weigh(label);
        if bits > most_bits {
            best = Some(label);
            most_bits = bits;
        }
    }
    best
}

/// Which labels a grid has, and on how many cells.
struct LabelCounts<'a> {
    grid: &'a Grid,
    /// The problem that was asked, if the grid has its size.
    asked: Option<Problem>,
    may_be_unfinished: bool,
    /// The number of cells, by [`Label::index`].
    counts: Vec<u32>,
    /// Each label once, in reading order.
    labels: Vec<Label>,
    /// The labels that are not a number from 0 up, if they are few enough to stand out.
    outliers: Vec<Label>,
}

impl<'a> LabelCounts<'a> {
    fn new(grid: &'a Grid, options: &ReadOptions) -> Self {
        // A board may have a hole, a filler and one stray label. More such labels are its tiles.
        const MOST_OUTLIERS: usize = 3;
        let mut counts = vec![0; grid.names.capacity()];
        let mut labels = Vec::new();
        for &label in grid.labels.iter().filter(|label| label.is_tile()) {
            counts[label.index()] += 1;
            if counts[label.index()] == 1 {
                labels.push(label);
            }
        }
        let is_outlier = |label: &Label| grid.names.number(*label).is_none_or(|number| number < 0);
        let mut outliers: Vec<Label> =
            labels.iter().copied().filter(is_outlier).take(MOST_OUTLIERS + 1).collect();
        if outliers.len() > MOST_OUTLIERS || outliers.len() == labels.len() {
            outliers.clear();
        }
        let asked = options.asked.filter(|asked| grid.fits(asked));
        Self { grid, asked, may_be_unfinished: options.may_be_unfinished, counts, labels, outliers }
    }

    /// Returns the grid's label that is spelled as `mark`, or is the same number.
    fn find(&self, mark: &str) -> Option<Label> {
        let names = &self.grid.names;
        let mut labels = self.labels.iter().copied();
        match number(mark) {
            Some(value) => labels.find(|&label| names.number(label) == Some(value)),
            None => labels.find(|&label| names.word(label).map(str::trim) == Some(mark.trim())),
        }
    }

    /// Returns how many cells have a label.
    fn count(&self, label: Label) -> u32 {
        self.counts.get(label.index()).copied().unwrap_or(0)
    }

    /// Returns every label but this one.
    fn others(&self, label: Label) -> impl Iterator<Item = Label> + Clone {
        self.labels.iter().copied().filter(move |&other| other != label)
    }

    /// Returns the reference recursion around the grid's own hole, or else the one asked for.
    fn reference(&self, hole: Option<Label>) -> Option<Call> {
        let own_hole = self.grid.cells_with(hole.unwrap_or(Label::HOLE)).next();
        let asked_hole = self.asked.map(|asked| asked.hole());
        Some(Call::root(self.grid.proper_side()?, own_hole.or(asked_hole)?))
    }

    /// Returns the labels of the hole and of uncovered cells: those told, or else the likeliest.
    fn choose_hole_and_empty(&self, options: &ReadOptions) -> (Option<Label>, Option<Label>) {
        let suspects = self.suspects();
        let suspects_but = |taken: Option<Label>| {
            suspects.iter().copied().filter(move |&label| Some(label) != taken)
        };
        let told_empty = options.empty_mark.as_ref().and_then(|mark| self.find(mark));
        let hole = match &options.hole_mark {
            Some(mark) => self.find(mark),
            None => likeliest(suspects_but(told_empty), |label| self.weigh_as_hole(label)),
        };
        if options.empty_mark.is_some() {
            return (hole, told_empty);
        }
        (hole, likeliest(suspects_but(hole), |label| self.weigh_as_uncovered(label, hole)))
    }

    /// Returns the few labels that may be something other than a tile, since weighing one takes a
    /// pass over the grid: usual marks, outliers, labels on one cell, and the commonest label.
    fn suspects(&self) -> Vec<Label> {
        const MOST_LONE_LABELS: usize = 16;
        let labels = self.labels.iter().copied();
        let is_mark =
            |&label: &Label| label == Label(0) || is_spelled_as_hole(&self.grid.names, label);
        let mut suspects: Vec<Label> = labels.clone().filter(is_mark).collect();
        suspects.extend(&self.outliers);

        let irregular: Vec<Label> = labels.filter(|&label| self.count(label) != 3).collect();
        let lone = irregular.iter().filter(|&&label| self.count(label) == 1);
        suspects.extend(lone.take(MOST_LONE_LABELS));
        let large = irregular.iter().filter(|&&label| self.count(label) > 3);
        suspects.extend(large.max_by_key(|&&label| self.count(label)));
        suspects
    }

    /// Returns how much likelier a label is the hole than a tile, in bits.
    fn weigh_as_hole(&self, label: Label) -> f32 {
        use weights::hole::*;
        let grid = self.grid;
        let Some(cell) = grid.cells_with(label).next() else { return 0.0 };
        let mut neighbours = cell.around().into_iter().filter_map(|cell| grid.get(cell));
        let is_outlier = self.outliers.contains(&label);
        let is_mark = is_outlier || is_spelled_as_hole(&grid.names, label);
        let is_zero = grid.names.number(label) == Some(0);

        let mut bits = 0.0;
        if is_mark {
            bits += MARK;
        } else if self.asked.is_some_and(|asked| grid[asked.hole()] != label)
            && (!self.outliers.is_empty() || !self.are_others_tiles(label))
        {
            bits += AWAY_FROM_ASKED_CELL;
        }
        if is_zero {
            bits += ZERO;
        }
        bits += match self.count(label) {
            1 => self.weigh_lone_cell_as_hole(cell, is_mark || is_zero),
            2 if is_zero && neighbours.any(|other| other == label) => {
                TWO_CELLS + TWO_ZEROS_TOGETHER
            }
            2 => TWO_CELLS,
            3 if is_outlier => RECURRING_MARK,
            4.. if is_mark && grid.any_shape => RECURRING_MARK,
            _ => MANY_CELLS,
        };
        bits
    }

    /// Returns the weights that apply only to a cell whose label is on no other. Unless that is a
    /// mark or 0, it is such as a lone `7`, which may be the hole or what is left of a tile.
    fn weigh_lone_cell_as_hole(&self, cell: Cell, is_mark_or_zero: bool) -> f32 {
        use weights::hole::*;
        let grid = self.grid;
        let label = grid[cell];
        let mut bits = ONE_CELL;
        if grid.names.number(label) == Some(-1) {
            bits += MINUS_ONE;
        }
        if self.asked.is_some_and(|asked| asked.hole() == cell) {
            bits += AT_ASKED_CELL;
        }
        let mut neighbours = cell.around().into_iter().filter_map(|cell| grid.get(cell));
        if neighbours.any(|other| self.count(other) == 2) {
            bits += if is_mark_or_zero { MARK_COMPLETES_TILE } else { NUMBER_COMPLETES_TILE };
        }
        if !is_mark_or_zero {
            if self.others(label).any(|other| self.count(other) == 1) {
                bits += OTHER_LONE_LABELS;
            }
            if !self.are_others_tiles(label) && self.is_between_other_numbers(label) {
                bits += MIDDLE_NUMBER;
            }
        }
        bits
    }

    /// Returns whether every label but this one is on exactly three cells.
    fn are_others_tiles(&self, label: Label) -> bool {
        self.others(label).all(|other| self.count(other) == 3)
    }

    fn is_between_other_numbers(&self, label: Label) -> bool {
        let names = &self.grid.names;
        let Some(own) = names.number(label) else { return false };
        let mut others = self.others(label).filter_map(|other| names.number(other));
        others.clone().any(|other| other < own) && others.any(|other| other > own)
    }

    /// Returns how much likelier a label means "not yet covered" than it is a tile, in bits.
    fn weigh_as_uncovered(&self, label: Label, hole: Option<Label>) -> f32 {
        use weights::uncovered::*;
        let names = &self.grid.names;
        let count = self.count(label);
        let others = self.others(label).filter(|&other| Some(other) != hole);
        let other_labels = others.clone().count();
        let tiles_needed = self.grid.padded_side().pow(2) / 3;
        let is_symbol = |label| !names.spell(label).starts_with(char::is_alphanumeric);

        // Where labels are colours, each is on two tiles or more. A label stands out only if at
        // most a quarter of the others are like that.
        let large_labels = others.clone().filter(|&other| self.count(other) >= 6).count();
        let stands_out = count > 3 && 4 * large_labels <= other_labels;
        let is_shared_by_tiles = count > 3 && self.is_on_whole_tiles(label, hole);

        let mut bits = 0.0;
        if self.outliers.contains(&label) && (is_symbol(label) || (other_labels > 0 && count > 1)) {
            bits += OUTLIER;
        }
        // Among other symbols, `.` may be just one more label.
        let is_filler =
            names.word(label).is_some_and(|word| is_spelled_as(word, &FILLER_SPELLINGS));
        if is_filler && (stands_out || !others.clone().any(is_symbol)) {
            bits += FILLER;
        }
        if names.number(label) == Some(0) {
            if (tiles_needed..2 * tiles_needed).contains(&other_labels) {
                bits += SPARE_ZERO;
            }
            // Four zeros and no hole are tile 0 and a hole that was never marked.
            let has_zeros_to_spare = count > 4
                || (count == 4 && hole.is_some() && self.find_tile_zero(label, hole).is_some());
            if has_zeros_to_spare && stands_out && !is_shared_by_tiles
                || self.is_run_under_way(label, hole)
            {
                bits += MANY_ZEROS;
            }
        }
        // A number that a counter reaches is a tile's, on however many cells.
        let is_tile_number =
            names.number(label).is_some_and(|number| (1..=tiles_needed as i64).contains(&number));
        let is_only_large_label = count > 6 && others.clone().all(|other| self.count(other) <= 3);
        if is_only_large_label && !is_shared_by_tiles && !is_tile_number {
            bits += ONLY_LARGE_LABEL;
        }
        bits
    }

    /// Returns whether the board looks like one of zeros that a right run has partly filled.
    fn is_run_under_way(&self, zero: Label, hole: Option<Label>) -> bool {
        let mut tiles = self.others(zero).filter(|&other| Some(other) != hole);
        if !self.may_be_unfinished || !tiles.all(|tile| self.count(tile) == 3) {
            return false;
        }
        // Three zeros are tile 0, unless the run counts from 1 and has only its last tile to place.
        let Some(side) = self.grid.proper_side() else { return false };
        let last_block = cells_in_box(self.grid, Cell::new(side - 2, side - 2), zero);
        self.count(zero) > 3 || last_block.len() == 3 && self.has_tile_one_at_centre()
    }

    fn has_tile_one_at_centre(&self) -> bool {
        let middle = self.grid.padded_side() / 2;
        let corner = Cell::new(middle - 1, middle - 1);
        self.find("1").is_some_and(|one| cells_in_box(self.grid, corner, one).len() == 3)
    }

    /// Returns whether a label covers just a few whole tiles of the reference recursion.
    ///
    /// On 4×4, a label for each depth or orientation is on up to four of them. A program that stops
    /// early leaves whole tiles of zeros too, so zeros count only up to two tiles, besides the
    /// centre tile, which may be tile 0.
    fn is_on_whole_tiles(&self, label: Label, hole: Option<Label>) -> bool {
        let grid = self.grid;
        let Some(root) = self.reference(hole) else { return false };
        let most_tiles = match grid.names.number(label) {
            Some(0) if grid[root.tile()[0]] == label => 3,
            Some(0) => 2,
            _ => 4,
        };
        let mut has_all_or_none = |call: Call| {
            let cells = call.tile().iter().filter(|&&cell| grid[cell] == label).count();
            cells == 0 || cells == 3
        };
        self.count(label) <= 3 * most_tiles && root.all(&mut has_all_or_none)
    }

    /// Returns the cells of tile 0 among uncovered zeros, if `zero` is indeed the label 0.
    ///
    /// A program that counts from 0 has placed that tile once another is down. It is at the centre,
    /// or else, if the program went on to its last tile, where an L of zeros stands apart.
    fn find_tile_zero(&self, zero: Label, hole: Option<Label>) -> Option<[Cell; 3]> {
        let grid = self.grid;
        let side = grid.proper_side()?;
        if grid.names.number(zero) != Some(0) || side < 4 {
            return None;
        }
        let greatest = self.labels.iter().filter_map(|&label| grid.names.number(label)).max()?;
        let tiles = (side * side / 3) as i64;
        let may_count_from_zero = (1..tiles).contains(&greatest) || self.find("1").is_some();
        if !may_count_from_zero || self.may_be_unfinished && self.has_tile_one_at_centre() {
            return None;
        }

        if let Some(root) = self.reference(hole)
            && root.tile().iter().all(|&cell| grid.get(cell) == Some(zero))
        {
            return Some(root.tile());
        }
        let central_zeros = cells_in_box(grid, Cell::new(side / 2 - 1, side / 2 - 1), zero);
        // Two zeros at the centre are what is left of tile 0, so it is nowhere else.
        if central_zeros.len() >= 2 || greatest != tiles - 1 {
            return central_zeros.try_into().ok();
        }
        grid.region()
            .cells()
            .filter_map(|corner| cells_in_box(grid, corner, zero).try_into().ok())
            .find(|tile| stands_apart(grid, tile))
    }
}

/// Returns the cells that have a label in the 2×2 box with this top left corner.
fn cells_in_box(grid: &Grid, corner: Cell, label: Label) -> Vec<Cell> {
    let cells = Quadrant::ALL.map(|quadrant| quadrant.towards(corner, 1));
    cells.into_iter().filter(|&cell| grid.get(cell) == Some(label)).collect()
}

/// Returns whether no cell beside a tile has the tile's label.
fn stands_apart(grid: &Grid, tile: &[Cell; 3]) -> bool {
    let label = grid[tile[0]];
    let mut neighbours = tile.iter().flat_map(|cell| cell.around());
    neighbours.all(|cell| tile.contains(&cell) || grid.get(cell) != Some(label))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::matrix::tests::matrix_in;

    /// Returns a board's cells in reading order: `H` for a hole, `.` if uncovered, `t` for a tile.
    fn kinds(text: &str) -> String {
        let mut grid = matrix_in(text).to_grid(usize::MAX);
        replace_marks(&mut grid, &ReadOptions::default(), &mut Vec::new());
        let kind = |label: &Label| match *label {
            Label::HOLE => 'H',
            Label::EMPTY => '.',
            _ => 't',
        };
        grid.labels.iter().map(kind).collect()
    }

    #[test]
    fn zero_and_minus_one_change_roles() {
        assert_eq!(kinds("0 0\n0 -1\n"), "tttH");
        assert_eq!(kinds("1 1\n0 1\n"), "ttHt");
        assert_eq!(kinds("-1 -1\n0 -1\n"), "..H.");
        assert_eq!(kinds("1 2\n3 4\n"), "tttt");
    }

    #[test]
    fn tile_zero_stays_a_tile_among_uncovered_zeros() {
        assert_eq!(kinds("-1 1 0 0\n1 1 0 0\n0 0 0 0\n0 0 0 0\n"), "Ht..ttt..tt.....");
    }

    #[test]
    fn a_mark_may_be_repeated_to_fill_its_cell() {
        assert!(["X", "xx", "###", "None"].into_iter().all(is_usual_mark));
        assert!(!["", "xo", "#####", "7"].into_iter().any(is_usual_mark));
    }
}
