//! How much likelier a label is the hole, or means "not yet covered", than it is a tile.
//!
//! `0` and `-1` can each be any of the three, so this goes by how a label is spelled, how many
//! cells it is on and how they lie. The odds are in bits, as a reading's are.

use super::census::Census;
use crate::board::{Call, Cell, Label, Names, Quadrant};
use crate::read::bits::sum;

const HOLES: [&str; 13] =
    ["-1", "x", "#", "*", ".", "_", "-", "@", "none", "null", "hole", "■", "█"];
const FILLERS: [&str; 6] = [".", "_", "-", " ", "none", "null"];

#[inline]
pub(in crate::read) fn is_spelled_as_hole(names: &Names, label: Label) -> bool {
    names.word(label).is_some_and(|word| is_one_of(word, &HOLES))
}

/// Whether a word is one of `spellings`, or one of them repeated to fill its cell, as `XX` is.
fn is_one_of(word: &str, spellings: &[&str]) -> bool {
    let is_repeat = |spelling| word.to_ascii_lowercase().trim_start_matches(spelling).is_empty();
    (1..=4).contains(&word.len()) && spellings.iter().any(is_repeat)
}

impl Census<'_> {
    /// The labels that may be something other than a tile.
    pub fn suspects(&self) -> Vec<Label> {
        const LONE: usize = 16;
        let (names, labels) = (&self.grid.names, || self.labels.iter().copied());
        let marks = labels().filter(|&label| label == Label(0) || is_spelled_as_hole(names, label));
        let irregular = Vec::from_iter(labels().filter(|&label| self.count(label) != 3));
        let lone = irregular.iter().copied().filter(|&label| self.count(label) == 1).take(LONE);
        let large = irregular.iter().copied().filter(|&label| self.count(label) > 3);
        let commonest = large.max_by_key(|&label| self.count(label));
        marks.chain(self.outliers.iter().copied()).chain(lone).chain(commonest).collect()
    }

    pub fn as_hole(&self, label: Label) -> f32 {
        let (grid, count) = (self.grid, self.count(label));
        let Some(cell) = grid.cells_with(label).next() else { return 0.0 };
        let beside = || cell.around().into_iter().filter_map(|cell| grid.get(cell));
        let is_outlier = self.outliers.contains(&label);
        let is_mark = is_outlier || is_spelled_as_hole(&grid.names, label);
        let is_zero = grid.names.number(label) == Some(0);
        // Such as `7` on one cell, which may be the hole or what is left of a tile.
        let is_lone_number = !is_mark && !is_zero && count == 1;
        let other_counts = || self.others(label).map(|other| self.count(other));
        let completes_tile = count == 1 && beside().any(|other| self.count(other) == 2);
        // Among letters or symbols, `X` on three cells is a tile.
        let may_recur = if count == 3 { is_outlier } else { is_mark && grid.any_shape };
        // Away from the hole that was asked for, a number is one only if all else is tiles.
        let is_stray = !is_mark
            && self.asked.is_some_and(|asked| grid[asked.hole()] != label)
            && (!self.outliers.is_empty() || other_counts().any(|cells| cells != 3));
        sum([
            (is_stray, -20.0),
            (is_mark, 8.0),
            (is_zero, 5.0),
            (count == 1, 2.0),
            (count == 1 && grid.names.number(label) == Some(-1), 0.5),
            (count == 2, -4.0),
            (count == 2 && is_zero && beside().any(|other| other == label), -2.0),
            (count > 2, if may_recur { -7.0 } else { -20.0 }),
            (completes_tile, if is_lone_number { -1.0 } else { -4.0 }),
            (is_lone_number && other_counts().any(|cells| cells == 1), -3.0),
            (is_lone_number && other_counts().any(|cells| cells != 3) && self.is_mid(label), -3.0),
            (count == 1 && self.asked.is_some_and(|asked| asked.hole() == cell), 4.0),
        ])
    }

    /// Whether there are smaller and greater numbers. A hole's is at an end, as 0 and 9999 are.
    fn is_mid(&self, label: Label) -> bool {
        let numbers = || self.others(label).filter_map(|other| self.grid.names.number(other));
        let own = self.grid.names.number(label);
        own.is_some_and(|own| numbers().any(|it| it < own) && numbers().any(|it| it > own))
    }

    pub fn as_empty(&self, label: Label, hole: Option<Label>) -> f32 {
        let (grid, names, count) = (self.grid, &self.grid.names, self.count(label));
        let others = || self.others(label).filter(|&other| Some(other) != hole);
        let (labels, tiles) = (others().count(), grid.padded_side().pow(2) / 3);
        let on_more_than = |cells| others().filter(|&other| self.count(other) > cells).count();
        // With colour codes, every label is on many cells.
        let stands_out = count > 3 && 4 * on_more_than(5) <= labels;
        let is_symbol = |label| !names.spell(label).starts_with(char::is_alphanumeric);
        let is_outlier =
            self.outliers.contains(&label) && (is_symbol(label) || labels > 0 && count > 1);
        let is_filler = names.word(label).is_some_and(|word| is_one_of(word, &FILLERS))
            && (stands_out || !others().any(is_symbol));
        let is_zero = names.number(label) == Some(0);
        let is_few_tiles = count > 3 && self.is_on_whole_tiles(label, hole);
        // Four zeros and no hole are tile 0 and a hole that was never marked.
        let is_many =
            count > 4 || count == 4 && hole.is_some() && self.first_tile(label, hole).is_some();
        // A number that a counter reaches is a tile's, on however many cells.
        let is_counted = names.number(label).is_some_and(|it| (1..=tiles as i64).contains(&it));
        sum([
            (is_outlier, 8.0),
            (is_filler, 6.0),
            // The other labels are enough for all tiles, so 0 is none.
            (is_zero && (tiles..2 * tiles).contains(&labels), 4.0),
            (is_zero && is_many && stands_out && !is_few_tiles, 4.0),
            (count > 6 && on_more_than(3) == 0 && !is_few_tiles && !is_counted, 2.0),
        ])
    }

    /// On 4×4, a label for each depth or orientation is on up to four of the recursion's tiles.
    /// A program that stops early leaves whole tiles of zeros too, so those count up to two,
    /// besides the centre tile, which may be tile 0.
    fn is_on_whole_tiles(&self, label: Label, hole: Option<Label>) -> bool {
        let (grid, Some(root)) = (self.grid, self.root(hole)) else { return false };
        let most_tiles = match grid.names.number(label) {
            Some(0) if grid[root.tile()[0]] == label => 3,
            Some(0) => 2,
            _ => 4,
        };
        let cells = |call: Call| call.tile().iter().filter(|&&cell| grid[cell] == label).count();
        self.count(label) <= 3 * most_tiles && root.all(&mut |call| matches!(cells(call), 0 | 3))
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
        let is_zero = |cell: &Cell| grid.get(*cell) == Some(zero);
        let zeros_at =
            |corner| Quadrant::ALL.map(|to| to.towards(corner, 1)).into_iter().filter(is_zero);
        let l_at = |corner| <[Cell; 3]>::try_from(Vec::from_iter(zeros_at(corner))).ok();
        let is_apart = |tile: &[Cell; 3]| {
            tile.iter().flat_map(|cell| cell.around()).filter(is_zero).all(|it| tile.contains(&it))
        };

        let middle = Cell::new(side / 2 - 1, side / 2 - 1);
        let centre = self.root(hole).map(|root| root.tile()).filter(|it| it.iter().all(is_zero));
        // Two zeros at the centre are what is left of tile 0, so it is nowhere else.
        let may_be_elsewhere = last == tiles - 1 && zeros_at(middle).count() < 2;
        let elsewhere = grid.region().cells().take_while(|_| may_be_elsewhere);
        centre.or_else(|| l_at(middle)).or_else(|| elsewhere.filter_map(l_at).find(is_apart))
    }
}
