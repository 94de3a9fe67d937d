//! How much likelier a label is the hole, or means "not yet covered", than it is a tile.
//!
//! `0` and `-1` can each be any of the three, so this goes by how a label is spelled, how many
//! cells it is on and how they lie.

use super::cost;
use crate::board::{Call, Cell, Grid, Label, Names, Problem, Quadrant, number};

const HOLES: [&str; 13] =
    ["-1", "x", "#", "*", ".", "_", "-", "@", "none", "null", "hole", "■", "█"];
const FILLERS: [&str; 6] = [".", "_", "-", " ", "none", "null"];

pub(super) fn is_spelled_as_hole(names: &Names, label: Label) -> bool {
    is_spelled(names, label, &HOLES)
}

/// Whether a label is one of `spellings`, or one of them repeated to fill its cell.
fn is_spelled(names: &Names, label: Label, spellings: &[&str]) -> bool {
    let name = names.word(label).filter(|name| (1..=4).contains(&name.len()));
    name.map(str::to_ascii_lowercase).is_some_and(|name| {
        spellings.iter().any(|spelling| name.trim_start_matches(spelling).is_empty())
    })
}

/// How many cells each label is on.
pub(in crate::read) struct Census<'a> {
    grid: &'a Grid,
    asked: Option<Problem>,
    counts: Vec<u32>,
    /// Each label once, in reading order.
    labels: Vec<Label>,
    /// Those that are not a number from 0 up, if they are few enough to stand out.
    outliers: Vec<Label>,
}

impl<'a> Census<'a> {
    pub fn new(grid: &'a Grid, asked: Option<Problem>) -> Self {
        let (mut counts, mut labels) = (vec![0; grid.names.capacity()], Vec::new());
        for &label in grid.labels.iter().filter(|label| label.is_tile()) {
            counts[label.index()] += 1;
            if counts[label.index()] == 1 {
                labels.push(label);
            }
        }
        let is_outlier = |label: &Label| grid.names.number(*label).is_none_or(|number| number < 0);
        let mut outliers: Vec<Label> = labels.iter().copied().filter(is_outlier).take(4).collect();
        if outliers.len() > 3 || outliers.len() == labels.len() {
            outliers.clear();
        }
        Self { grid, asked: asked.filter(|asked| grid.fits(asked)), counts, labels, outliers }
    }

    /// The labels that may be something other than a tile.
    pub fn suspects(&self) -> Vec<Label> {
        const LOOKED_AT: usize = 16;
        let labels = || self.labels.iter().copied();
        let is_mark =
            |&label: &Label| label == Label(0) || is_spelled_as_hole(&self.grid.names, label);
        let lone = labels().filter(|&label| self.count(label) == 1).take(LOOKED_AT);
        let commonest =
            labels().max_by_key(|&label| self.count(label)).filter(|&label| self.count(label) > 3);
        let marks = labels().filter(is_mark).chain(self.outliers.iter().copied());
        marks.chain(lone).chain(commonest).collect()
    }

    /// The label that is spelled so, or is that number.
    pub fn find(&self, mark: &str) -> Option<Label> {
        let (names, value) = (&self.grid.names, number(mark));
        let is_mark = |&label: &Label| match value {
            Some(_) => names.number(label) == value,
            None => names.word(label).map(str::trim) == Some(mark.trim()),
        };
        self.labels.iter().copied().find(is_mark)
    }

    pub fn as_hole(&self, label: Label) -> f32 {
        let (grid, count) = (self.grid, self.count(label));
        let is_outlier = self.outliers.contains(&label);
        let is_mark = is_outlier || is_spelled_as_hole(&grid.names, label);
        let is_zero = grid.names.number(label) == Some(0);
        let Some(cell) = grid.cells_with(label).next() else { return 0.0 };
        let beside = || cell.around().into_iter().filter_map(|cell| grid.get(cell));
        let on = |cells: fn(u32) -> bool| self.others(label).any(|other| cells(self.count(other)));
        // Among letters or symbols, `X` on three cells is a tile.
        let may_recur = if count == 3 { is_outlier } else { is_mark && grid.any_shape };
        let is_plain = !is_mark && !is_zero && count == 1;
        cost([
            (is_mark, 8.0),
            (is_zero, 5.0),
            (count == 1, 2.0),
            (count == 2, -4.0),
            (count == 2 && is_zero && beside().any(|other| other == label), -2.0),
            (count > 2, if may_recur { -7.0 } else { -20.0 }),
            // A lone cell beside a tile of two cells is more likely that tile's third.
            (
                count == 1 && beside().any(|other| self.count(other) == 2),
                if is_plain { -1.0 } else { -4.0 },
            ),
            (is_plain && on(|cells| cells == 1), -3.0),
            (is_plain && on(|cells| cells != 3) && self.is_among_numbers(label), -3.0),
            (count == 1 && self.asked.is_some_and(|asked| asked.hole() == cell), 4.0),
        ])
    }

    pub fn as_empty(&self, label: Label, hole: Option<Label>) -> f32 {
        let (grid, names, count) = (self.grid, &self.grid.names, self.count(label));
        let others = || self.others(label).filter(|&other| Some(other) != hole);
        let (labels, tiles) = (others().count(), grid.padded_side().pow(2) / 3);
        let over = |cells| others().filter(|&other| self.count(other) > cells).count();
        // Colour codes put every label on many cells.
        let is_alone = 4 * over(5) <= labels;
        let is_symbol = |label| !names.spell(label).starts_with(char::is_alphanumeric);
        let is_outlier = self.outliers.contains(&label)
            && (labels > 0 || is_symbol(label))
            && (count > 1 || is_symbol(label));
        let is_filler = is_spelled(names, label, &FILLERS)
            && (count > 3 && is_alone || !others().any(is_symbol));
        let is_zero = names.number(label) == Some(0);

        // On 4×4, a label for each depth or orientation is on up to four whole tiles.
        let root = self.root(hole);
        let has_centre = root.is_some_and(|root| grid[root.tile()[0]] == label);
        let most = if is_zero { 6 + 3 * u32::from(has_centre) } else { 12 };
        let is_whole =
            |call: Call| call.tile().iter().filter(|&&cell| grid[cell] == label).count() % 3 == 0;
        let is_tiles = count > 3
            && count <= most
            && root.is_some_and(|root| root.all(&mut |call| is_whole(call)));
        // Four zeros and no hole are tile 0 and a hole that was never marked.
        let is_many =
            count > 4 || count == 4 && hole.is_some() && self.first_tile(label, hole).is_some();
        cost([
            (is_outlier, 8.0),
            (is_filler, 6.0),
            (is_zero && (tiles..2 * tiles).contains(&labels), 4.0),
            (is_zero && is_many && is_alone && !is_tiles, 4.0),
            (count > 6 && over(3) == 0 && !is_tiles, 2.0),
        ])
    }

    /// The cells of tile 0 among uncovered zeros. A program that counts from 0 has placed it once
    /// another tile is down: at the centre, or else where an L of zeros stands apart.
    pub fn first_tile(&self, zero: Label, hole: Option<Label>) -> Option<[Cell; 3]> {
        let (grid, side) = (self.grid, self.grid.proper_side()?);
        let last = self.labels.iter().filter_map(|&label| grid.names.number(label)).max()?;
        let tiles = (side * side / 3) as i64;
        let counts_from_zero = (1..tiles).contains(&last) || self.find("1").is_some();
        if grid.names.number(zero) != Some(0) || !counts_from_zero || side < 4 {
            return None;
        }
        let l_at = |corner: Cell| {
            let mut cells = Quadrant::ALL.map(|to| to.towards(corner, 1)).to_vec();
            cells.retain(|&cell| grid.get(cell) == Some(zero));
            <[Cell; 3]>::try_from(cells).ok()
        };
        let is_apart = |tile: &[Cell; 3]| {
            let mut beside = tile.iter().flat_map(|cell| cell.around());
            beside.all(|cell| tile.contains(&cell) || grid.get(cell) != Some(zero))
        };
        let is_zeros = |tile: &[Cell; 3]| tile.iter().all(|&cell| grid[cell] == zero);
        let centre = self.root(hole).map(|root| root.tile()).filter(is_zeros);

        let middle = Cell::new(side / 2 - 1, side / 2 - 1);
        // Two zeros at the centre are what is left of tile 0, so it is nowhere else.
        let at_centre =
            Quadrant::ALL.into_iter().filter(|to| grid[to.towards(middle, 1)] == zero).count();
        let is_elsewhere = last == tiles - 1 && at_centre < 2;
        (centre.or_else(|| l_at(middle))).or_else(|| {
            grid.region().cells().take_while(|_| is_elsewhere).filter_map(l_at).find(is_apart)
        })
    }

    fn count(&self, label: Label) -> u32 {
        self.counts.get(label.index()).copied().unwrap_or(0)
    }

    fn others(&self, label: Label) -> impl Iterator<Item = Label> {
        self.labels.iter().copied().filter(move |&other| other != label)
    }

    fn is_among_numbers(&self, label: Label) -> bool {
        let numbers = || self.others(label).filter_map(|other| self.grid.names.number(other));
        let own = self.grid.names.number(label);
        own.is_some_and(|own| {
            numbers().any(|other| other < own) && numbers().any(|other| other > own)
        })
    }

    /// The recursion around the board's own hole, or else the one asked for.
    fn root(&self, hole: Option<Label>) -> Option<Call> {
        let own = self.grid.cells_with(hole.unwrap_or(Label::HOLE)).next();
        let side = self.grid.proper_side()?;
        Some(Call::root(side, own.or(self.asked.map(|asked| asked.hole()))?))
    }
}
