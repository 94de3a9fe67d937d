//! Working out which label is the hole and which means "not yet covered".
//!
//! `0` and `-1` can each be a tile, the hole or an uncovered cell, so this goes by how many cells
//! a label is on and by how they lie.

use super::options::ReadOptions;
use crate::board::{Call, Cell, Grid, Label, Quadrant, number};

/// What programs with letters for tiles print for the hole.
const HOLE_SPELLINGS: [&str; 13] =
    ["-1", "x", "#", "*", ".", "_", "-", "@", "none", "null", "hole", "■", "█"];

/// And for uncovered cells.
const EMPTY_SPELLINGS: [&str; 6] = [".", "_", "-", " ", "none", "null"];

/// Replaces those labels by [`Label::HOLE`] and [`Label::EMPTY`], and says what was guessed.
pub(super) fn apply(grid: &mut Grid, options: &ReadOptions) -> Vec<String> {
    let census = Census::new(grid);
    let [told_hole, told_empty] = [&options.hole_mark, &options.empty_mark]
        .map(|mark| mark.as_deref().map(|mark| census.find(mark)));
    let hole = told_hole.unwrap_or_else(|| census.hole(told_empty.flatten()));
    let empty = told_empty.unwrap_or_else(|| census.empty(hole));
    let first_tile =
        empty.filter(|_| told_empty.is_none()).and_then(|empty| census.first_tile(empty, hole));

    let mut notes = Vec::new();
    for (label, told, meaning, flag) in [
        (hole, told_hole, "the hole", "--hole-mark"),
        (empty, told_empty, "not yet covered", "--empty-mark"),
    ] {
        match (label.map(|label| grid.names.brief(label)), told) {
            (None, Some(_)) => notes.push(format!("no cell has the label given with {flag}")),
            (Some(name), None) if name != "-1" || label != hole => {
                let name = if name == " " { "the blank".into() } else { format!("`{name}`") };
                notes.push(format!("read {name} as {meaning}; {flag} overrules that"));
            }
            _ => {}
        }
    }

    let spell = |label: Option<Label>| {
        label.map(|label| grid.names.spell(label).into()).unwrap_or_default()
    };
    (grid.names.hole, grid.names.empty) = (spell(hole), spell(empty));
    for label in &mut grid.labels {
        if Some(*label) == hole {
            *label = Label::HOLE;
        } else if Some(*label) == empty {
            *label = Label::EMPTY;
        }
    }
    if let Some((cells, label)) = first_tile.zip(empty) {
        cells.into_iter().for_each(|cell| grid[cell] = label);
    }
    notes
}

/// How many cells each label is on.
struct Census<'a> {
    grid: &'a Grid,
    counts: Vec<u32>,
    /// Each label once, in reading order.
    labels: Vec<Label>,
    /// On a board of numbered tiles, the few labels that are not such numbers.
    odd: Vec<Label>,
}

impl<'a> Census<'a> {
    fn new(grid: &'a Grid) -> Self {
        let (mut counts, mut labels) = (vec![0; grid.names.capacity()], Vec::new());
        for &label in grid.labels.iter().filter(|label| label.is_tile()) {
            counts[label.index()] += 1;
            if counts[label.index()] == 1 {
                labels.push(label);
            }
        }
        let is_odd = |label: &Label| grid.names.number(*label).is_none_or(|number| number < 0);
        let mut odd: Vec<Label> = labels.iter().copied().filter(is_odd).take(4).collect();
        if odd.len() > 3 || odd.len() == labels.len() {
            odd.clear();
        }
        Self { grid, counts, labels, odd }
    }

    fn count(&self, label: Label) -> u32 {
        self.counts.get(label.index()).copied().unwrap_or(0)
    }

    fn find(&self, mark: &str) -> Option<Label> {
        let names = &self.grid.names;
        let is_mark = |label: &Label| match number(mark) {
            Some(number) => names.number(*label) == Some(number),
            None => names.spell(*label) == mark,
        };
        self.labels.iter().copied().find(is_mark)
    }

    /// Whether a label is one of `spellings`, or one of them repeated to fill its cell.
    fn is_spelled(&self, label: Label, spellings: &[&str]) -> bool {
        let name = self.grid.names.word(label).filter(|name| (1..=4).contains(&name.len()));
        let name = name.map(str::to_ascii_lowercase);
        name.is_some_and(|name| {
            spellings.iter().any(|spelling| name.trim_start_matches(spelling).is_empty())
        })
    }

    fn hole(&self, empty: Option<Label>) -> Option<Label> {
        let on = |cells: u32| {
            self.labels
                .iter()
                .copied()
                .filter(move |&label| self.count(label) == cells && Some(label) != empty)
        };
        let is_mark =
            |label: &Label| self.odd.contains(label) || self.is_spelled(*label, &HOLE_SPELLINGS);
        let is_zero = |label: &Label| self.grid.names.number(*label) == Some(0);
        // A lone cell beside a tile of two cells is more likely that tile's third.
        let completes_tile = |&label: &Label| {
            let around = self.grid.cells_with(label).take(1).flat_map(Cell::around);
            around.filter_map(|cell| self.grid.get(cell)).any(|beside| self.count(beside) == 2)
        };
        (on(1).filter(is_mark).chain(on(1).filter(is_zero)).min_by_key(completes_tile))
            .or_else(|| on(2).find(is_mark))
            .or_else(|| on(3).find(|label| self.odd.contains(label)))
            .or_else(|| on(2).find(is_zero))
            .or_else(|| {
                on(1).next().filter(|&lone| on(1).nth(1).is_none() && !self.is_remnant(lone))
            })
    }

    /// Whether a label on one cell is what is left of a tile: its number lies among the others',
    /// and they are not all on three cells.
    fn is_remnant(&self, lone: Label) -> bool {
        let number = |&label: &Label| self.grid.names.number(label);
        let others = || self.labels.iter().filter(|&&label| label != lone);
        let is_among = |own| {
            let numbers = || others().filter_map(number);
            numbers().any(|other| other < own) && numbers().any(|other| other > own)
        };
        number(&lone).is_some_and(is_among) && others().any(|&label| self.count(label) != 3)
    }

    fn empty(&self, hole: Option<Label>) -> Option<Label> {
        let others =
            |label| self.labels.iter().filter(move |&&other| other != label && Some(other) != hole);
        let oversized =
            |label, cells| others(label).filter(|&&other| self.count(other) > cells).count();

        let is_mark = |label: &Label| {
            self.count(*label) > 1
                || !self.grid.names.spell(*label).starts_with(char::is_alphanumeric)
        };
        let marks = self.odd.iter().copied().filter(|&label| Some(label) != hole).filter(is_mark);
        let zero = || {
            let zero = self.find("0").filter(|&zero| Some(zero) != hole)?;
            let tiles = self.grid.padded_side().pow(2) / 3;
            let is_spare = (tiles..2 * tiles).contains(&others(zero).count());
            let is_more_than_a_tile = self.count(zero) > 6
                || self.count(zero) > 4 && !self.is_only_ls(zero)
                || self.count(zero) == 4 && self.first_tile(zero, hole).is_some();
            (is_spare || is_more_than_a_tile && 4 * oversized(zero, 5) <= others(zero).count())
                .then_some(zero)
        };
        let large_region = || {
            let label = self
                .labels
                .iter()
                .copied()
                .filter(|&label| Some(label) != hole)
                .max_by_key(|&label| self.count(label))?;
            (self.count(label) > 6 && oversized(label, 3) == 0 && !self.is_only_ls(label))
                .then_some(label)
        };
        let placeholder = || {
            let is_placeholder = |&label: &Label| {
                self.count(label) > 3
                    && self.is_spelled(label, &EMPTY_SPELLINGS)
                    && Some(label) != hole
            };
            self.labels
                .iter()
                .copied()
                .find(is_placeholder)
                .filter(|&label| !self.is_only_ls(label))
        };
        marks
            .max_by_key(|&label| self.count(label))
            .or_else(placeholder)
            .or_else(zero)
            .or_else(large_region)
    }

    /// Whether a label's cells are separate Ls: two arms, each touching one cell, for each elbow.
    fn is_only_ls(&self, label: Label) -> bool {
        let mut balance = 0;
        for cell in self.grid.cells_with(label) {
            match cell.around().map(|beside| self.grid.get(beside) == Some(label)) {
                [up, left, right, down] if up != down && left != right => balance += 2,
                touching if touching.iter().filter(|&&touches| touches).count() == 1 => {
                    balance -= 1
                }
                _ => return false,
            }
        }
        balance == 0
    }

    /// A program that counts from 0 on a board of zeros has placed tile 0 once tile 1 is down.
    fn first_tile(&self, empty: Label, hole: Option<Label>) -> Option<[Cell; 3]> {
        let root = Call::root(self.grid.proper_side().filter(|&side| side > 2)?, Cell::new(0, 0));
        let number = |cell| self.grid.names.number(self.grid[cell]);
        let in_first_quadrant =
            Quadrant::ALL.map(|quadrant| root.child(Quadrant::TopLeft).centre(quadrant));
        let has_second =
            in_first_quadrant.into_iter().filter(|&cell| number(cell) == Some(1)).count() == 3;
        let hole = self.grid.cells_with(hole?).next()?;
        let tile = Call { hole, ..root }.tile();
        (has_second && tile.iter().all(|&cell| self.grid[cell] == empty && number(cell) == Some(0)))
            .then_some(tile)
    }
}
