//! Which arguments are a call's block and its hole.
//!
//! Names tell nothing. A number has a meaning if it goes from call to call as the recursion
//! would have it, in enough of the calls. If none does, nothing is said.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::placing::Placing;
use super::recursion::Recursion;
use super::writes::{Board, Recording};
use crate::board::{Call, Cell};

/// The most numbers of a call that are tried, and the most calls that they are tried on.
const SLOTS: usize = 12;
const SAMPLE: usize = 400;

/// An argument's name, and a place among its numbers.
type Slot<'a> = (&'a str, usize);
type Pair<'a> = [Slot<'a>; 2];

/// How a number tells a block's size.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Side,
    Exponent,
    /// Its last row or column, or the one past it.
    End {
        axis: usize,
        past: i64,
    },
}

pub(super) struct Arguments<'a> {
    pub recording: &'a Recording,
    pub recursion: Recursion,
    pub corner: Option<Pair<'a>>,
    /// With whether it counts from the block's corner.
    pub hole: Option<(Pair<'a>, bool)>,
    pub extents: Vec<(Slot<'a>, Extent)>,
}

impl<'a> Arguments<'a> {
    pub fn of(recording: &'a Recording, placing: &Placing) -> Self {
        let recursion = Recursion::of(&recording.trace);
        // The first cell that each level writes.
        let mut written = HashMap::new();
        for &write in placing.tiles.iter().filter_map(|tile| tile.first()).rev() {
            let level = recursion.index_of(recording.writes[write].call);
            written.extend(level.map(|level| (level, write)));
        }
        let root = recursion.levels.first().map(|root| &recording.trace.calls[root.call]);
        let slots = root.into_iter().flat_map(|root| &root.arguments).flat_map(|argument| {
            (0..argument.numbers.len()).map(|index| (argument.name.as_str(), index))
        });
        let mut slots = Vec::from_iter(slots.take(SLOTS));

        let mut this = Self { recording, recursion, corner: None, hole: None, extents: Vec::new() };
        this.corner = best(pairs(&slots), |pair| this.fit_as_corner(pair, &written));
        slots.retain(|slot| this.corner.is_none_or(|corner| !corner.contains(slot)));
        let holes = pairs(&slots).flat_map(|pair| [(pair, false), (pair, true)]);
        this.hole = best(holes, |hole| this.fit_as_hole(hole, &written));
        // With the column named first, `board[c][r] = …` looks like a hole that is passed swapped.
        let is_backwards =
            |[row, col]: Pair| slots.iter().find(|&&it| it == row || it == col) == Some(&col);
        let is_swapped = |pair: Pair| {
            let [given, due] = [this.place(0, pair), this.due_hole(0, (pair, false))];
            given != due && given.map(|[row, col]| [col, row]) == due
        };
        let hole = this.hole.filter(|&(pair, _)| !(is_backwards(pair) && is_swapped(pair)));
        slots.retain(|slot| this.hole.is_none_or(|(hole, _)| !hole.contains(slot)));
        this.hole = hole;
        let ends =
            [0, 1].into_iter().flat_map(|axis| [0, 1].map(|past| Extent::End { axis, past }));
        let extents = [Extent::Side, Extent::Exponent].into_iter().chain(ends);
        let extent =
            |&slot| Some((slot, best(extents.clone(), |it| this.fit_as_extent(slot, it))?));
        this.extents = slots.iter().filter_map(extent).collect();
        this
    }

    pub fn value(&self, level: usize, (name, index): Slot) -> Option<i64> {
        let call = &self.recording.trace.calls[self.recursion.levels[level].call];
        call.arguments.iter().find(|it| it.name == name)?.numbers.get(index).copied()
    }

    pub fn origin(&self) -> i64 {
        if let Board::Watched { origin, .. } = self.recording.board { origin } else { 0 }
    }

    pub fn place(&self, level: usize, [row, col]: Pair) -> Option<[i64; 2]> {
        Some([self.value(level, row)?, self.value(level, col)?].map(|it| it - self.origin()))
    }

    /// The side that a level's block has by its depth: 0 below a single cell.
    pub fn side(&self, level: usize) -> i64 {
        (self.recording.problem.side() >> self.recursion.levels[level].depth.min(31)) as i64
    }

    pub fn sample(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.recursion.levels.len().min(SAMPLE)).filter(|&level| self.side(level) > 0)
    }

    pub fn is_inside(&self, level: usize, corner: [i64; 2], at: [i64; 2]) -> bool {
        (0..2).all(|axis| (0..self.side(level)).contains(&(at[axis] - corner[axis])))
    }

    /// The caller of a level, if the `corner` makes the level one of its quadrants.
    pub fn quadrant(&self, level: usize, corner: Pair) -> Option<(usize, [i64; 2])> {
        let parent = self.recursion.levels[level].parent?;
        let (own, outer) = (self.place(level, corner)?, self.place(parent, corner)?);
        let is_step = |axis: usize| [0, self.side(level)].contains(&(own[axis] - outer[axis]));
        (is_step(0) && is_step(1)).then_some((parent, own))
    }

    fn fit_as_corner(&self, pair: Pair, written: &HashMap<usize, usize>) -> Option<usize> {
        let quadrants =
            HashSet::<_>::from_iter(self.sample().flat_map(|it| self.quadrant(it, pair)));
        // The writes tell the row from the column.
        let writes_inside = self.sample().filter(|level| {
            let places = self.place(*level, pair).zip(written.get(level));
            places.is_some_and(|(at, &it)| self.is_inside(*level, at, self.recording.writes[it].at))
        });
        let needed = if self.place(0, pair)? == [0, 0] { 2 } else { 4 };
        (quadrants.iter().filter(|(parent, _)| *parent == 0).count() >= needed)
            .then(|| quadrants.len() + writes_inside.count())
    }

    pub fn hole_of(&self, level: usize, (pair, is_relative): (Pair, bool)) -> Option<[i64; 2]> {
        let [row, col] = self.place(level, pair)?;
        let [top, left] = if is_relative { self.place(level, self.corner?)? } else { [0, 0] };
        Some([top + row, left + col])
    }

    /// The cell of a level's block that is taken, if its caller's arguments are right.
    pub fn due_hole(&self, level: usize, hole: (Pair, bool)) -> Option<[i64; 2]> {
        if self.recursion.levels[level].parent.is_none() {
            let Cell { row, col } = self.recording.problem.hole();
            return Some([row as i64, col as i64]);
        }
        let (parent, corner) = self.quadrant(level, self.corner?)?;
        let (outer, given) = (self.place(parent, self.corner?)?, self.hole_of(parent, hole)?);
        let side = self.side(level);
        let centre = [0, 1].map(|i| outer[i] + side - i64::from(corner[i] == outer[i]));
        Some(if self.is_inside(level, corner, given) { given } else { centre })
    }

    fn fit_as_hole(&self, hole: (Pair, bool), written: &HashMap<usize, usize>) -> Option<usize> {
        let corner = self.corner?;
        let fits = |level: usize| {
            self.due_hole(level, hole).is_some_and(|due| self.hole_of(level, hole) == Some(due))
        };
        let count = self.sample().filter(|&level| fits(level)).count();
        // The board's hole at 0,0, passed on unchanged, would be right for a relative one twice.
        let is_worked_out = |level: usize| {
            let given = self.recursion.levels[level].parent.map(|it| self.place(it, hole.0));
            given.is_some_and(|given| given != self.place(level, hole.0))
        };
        if hole.1 && !self.sample().any(|level| fits(level) && is_worked_out(level)) {
            return None;
        }
        // A program that looks for the taken cell may pass on the board's hole, to no effect.
        let (mut unharmed, mut harmed) = (0, 0);
        for level in self.sample().filter(|level| written.contains_key(level)) {
            if !self.is_inside(level, self.place(level, corner)?, self.hole_of(level, hole)?) {
                let is_right = self.block(level).is_some_and(|it| self.places(written[&level], it));
                *(if is_right { &mut unharmed } else { &mut harmed }) += 1;
            }
        }
        (count >= if fits(0) { 2 } else { 3 } && (unharmed < 2 || unharmed <= harmed))
            .then_some(count)
    }

    /// Whether the three writes from this one on are the tile of `call`.
    fn places(&self, write: usize, call: Call) -> bool {
        let mut writes = write..self.recording.writes.len().min(write + 3);
        writes.all(|it| self.recording.cell(it).is_some_and(|cell| call.tile().contains(&cell)))
    }

    pub fn due_extent(&self, level: usize, extent: Extent) -> Option<i64> {
        let side = self.side(level);
        match extent {
            Extent::Side => Some(side),
            Extent::Exponent => side.checked_ilog2().map(i64::from),
            Extent::End { axis, past } => {
                Some(self.value(level, self.corner?[axis])? + side - 1 + past)
            }
        }
    }

    fn fit_as_extent(&self, slot: Slot, extent: Extent) -> Option<usize> {
        let fits = |level: usize| self.value(level, slot) == self.due_extent(level, extent);
        let count = self.sample().filter(|&level| fits(level)).count();
        let is_most = |count: usize| count >= 3 && 2 * count > self.sample().count();
        // In a single cell, the hole's row is the last row, so the top levels must agree too.
        let top = self.sample().filter(|&it| self.recursion.levels[it].depth < 2);
        if is_most(count) && 2 * top.clone().filter(|&it| fits(it)).count() >= top.count() {
            return Some(count);
        }
        // Sides of 6, 3 and 1 on 8×8 end as exponents would, but they are halved.
        let is_halved = |&level: &usize| {
            let outer = self.recursion.levels[level].parent.and_then(|it| self.value(it, slot));
            outer.is_some_and(|outer| outer > 2 && self.value(level, slot) == Some(outer / 2))
        };
        (extent == Extent::Side && is_most(self.sample().filter(is_halved).count())).then_some(0)
    }

    /// The reference's call for the block that a level was given, if it has one.
    pub fn block(&self, level: usize) -> Option<Call> {
        let is_root = self.recursion.levels[level].parent.is_none();
        let [row, col] = if is_root { [0, 0] } else { self.place(level, self.corner?)? };
        let corner = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        let is_it = |call: &Call| call.corner == corner && call.side as i64 == self.side(level);
        self.recording.calls_around(corner).find(is_it)
    }
}

fn pairs<'a>(slots: &[Slot<'a>]) -> impl Iterator<Item = Pair<'a>> {
    slots.iter().flat_map(move |&a| slots.iter().filter(move |&&b| a != b).map(move |&b| [a, b]))
}

/// The first of those that fit best.
fn best<T: Copy>(all: impl Iterator<Item = T>, fit: impl Fn(T) -> Option<usize>) -> Option<T> {
    all.filter_map(|it| Some((it, Reverse(fit(it)?)))).min_by_key(|it| it.1).map(|it| it.0)
}
