//! Works out which parameters of the recursive function are a block's corner, its size and its hole.
//!
//! Names tell nothing, since `n` may be the side or its exponent, and `x` the row or the column. So
//! each number among the arguments is tried in each meaning, and keeps the one in which it goes from
//! call to call as the recursion would have it. If none fits enough calls, nothing is said.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::roles::WriteRoles;
use super::trace::CallTree;
use super::{Position, Recording, Target};
use crate::board::{Call, Cell};

/// The most numbers among a call's arguments that are tried.
const MAX_SLOTS: usize = 12;
/// The most calls that they are tried on.
const MAX_SAMPLE: usize = 400;

/// One number among the arguments. For `hole=(1, 2)`, the 2 is at index 1 of the parameter `hole`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot<'a> {
    pub parameter: &'a str,
    index: usize,
}

/// The slots of a row and a column.
type SlotPair<'a> = [Slot<'a>; 2];

/// Where a call's hole is among its arguments.
#[derive(Clone, Copy)]
pub(super) struct HoleSlots<'a> {
    pub pair: SlotPair<'a>,
    /// Whether it counts from the block's corner, and not from the board's.
    pub is_relative: bool,
}

/// How a number tells a block's size.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Side,
    /// The side is 2 to this power.
    Exponent,
    /// The block's last row (on axis 0) or column (on axis 1).
    Last(usize),
    /// The row or column just past the block.
    PastLast(usize),
}

const EXTENTS: [Extent; 6] = [
    Extent::Side,
    Extent::Exponent,
    Extent::Last(0),
    Extent::PastLast(0),
    Extent::Last(1),
    Extent::PastLast(1),
];

/// What the parameters of a watched program's recursive function mean, as far as its run tells.
///
/// A `node` in its methods is an index into the call tree.
pub(super) struct Parameters<'a> {
    pub recording: &'a Recording,
    pub tree: CallTree,
    pub corner: Option<SlotPair<'a>>,
    pub hole: Option<HoleSlots<'a>>,
    pub extents: Vec<(Slot<'a>, Extent)>,
    /// For each node that begins a tile, the index of its first such write.
    first_writes: HashMap<usize, usize>,
}

impl<'a> Parameters<'a> {
    /// Finds the corner first, because the hole and the size are tested against it.
    pub fn find(recording: &'a Recording, roles: &WriteRoles) -> Self {
        let tree = CallTree::new(&recording.trace);
        let mut first_writes = HashMap::new();
        for tile in &roles.tiles {
            if let Some(node) = tree.node_around(recording.writes[tile[0]].invocation) {
                first_writes.entry(node).or_insert(tile[0]);
            }
        }
        let mut found =
            Self { recording, tree, corner: None, hole: None, extents: Vec::new(), first_writes };

        let mut free_slots = found.all_slots();
        found.corner = best_fit(pairs(&free_slots), |pair| found.fit_as_corner(pair));
        if let Some(corner) = found.corner {
            free_slots.retain(|slot| !corner.contains(slot));
        }

        let holes = pairs(&free_slots)
            .flat_map(|pair| [false, true].map(|is_relative| HoleSlots { pair, is_relative }));
        if let Some(hole) = best_fit(holes, |hole| found.fit_as_hole(hole)) {
            if !found.may_be_swapped_in_writes(hole.pair, &free_slots) {
                found.hole = Some(hole);
            }
            free_slots.retain(|slot| !hole.pair.contains(slot));
        }

        for slot in free_slots {
            if let Some(extent) = best_fit(EXTENTS, |extent| found.fit_as_extent(slot, extent)) {
                found.extents.push((slot, extent));
            }
        }
        found
    }

    /// Returns the first numbers among the arguments of the call for the whole board.
    fn all_slots(&self) -> Vec<Slot<'a>> {
        let mut slots = Vec::new();
        if let Some(root) = self.tree.nodes.first() {
            for argument in &self.recording.trace.invocations[root.invocation].arguments {
                let parameter = argument.name.as_str();
                slots.extend((0..argument.numbers.len()).map(|index| Slot { parameter, index }));
            }
        }
        slots.truncate(MAX_SLOTS);
        slots
    }

    /// Returns the number that a call was given in a slot.
    pub fn value(&self, node: usize, slot: Slot) -> Option<i64> {
        let invocation = &self.recording.trace.invocations[self.tree.nodes[node].invocation];
        let argument = invocation.arguments.iter().find(|given| given.name == slot.parameter)?;
        argument.numbers.get(slot.index).copied()
    }

    /// Returns the index that the program uses for the first row and column.
    pub fn origin(&self) -> i64 {
        match self.recording.target {
            Target::Watched { origin, .. } => origin,
            _ => 0,
        }
    }

    /// Returns the row and column that a call was given in two slots, counted from 0.
    pub fn position(&self, node: usize, [row, col]: SlotPair) -> Option<Position> {
        Some([self.value(node, row)? - self.origin(), self.value(node, col)? - self.origin()])
    }

    /// Returns the side that a call's block must have at its depth. It is 0 below a single cell.
    pub fn side(&self, node: usize) -> i64 {
        (self.recording.problem.side() >> self.tree.nodes[node].depth.min(31)) as i64
    }

    /// Returns the first calls, without those that are deeper than a single cell.
    pub fn sample(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.tree.nodes.len().min(MAX_SAMPLE)).filter(|&node| self.side(node) > 0)
    }

    /// Whether a position is in a call's block, if that block has this corner.
    pub fn is_inside(&self, node: usize, corner: Position, position: Position) -> bool {
        (0..2).all(|axis| (0..self.side(node)).contains(&(position[axis] - corner[axis])))
    }

    /// Returns a call's parent and its own corner, if these slots put it on one of the parent's
    /// quadrants.
    pub fn as_quadrant(&self, node: usize, corner: SlotPair) -> Option<(usize, Position)> {
        let parent = self.tree.nodes[node].parent?;
        let own = self.position(node, corner)?;
        let outer = self.position(parent, corner)?;
        let is_aligned =
            (0..2).all(|axis| [0, self.side(node)].contains(&(own[axis] - outer[axis])));
        if is_aligned { Some((parent, own)) } else { None }
    }

    /// Returns the hole that a call was given, counted from the board's corner.
    pub fn given_hole(&self, node: usize, hole: HoleSlots) -> Option<Position> {
        let [row, col] = self.position(node, hole.pair)?;
        if !hole.is_relative {
            return Some([row, col]);
        }
        let [top, left] = self.position(node, self.corner?)?;
        Some([top + row, left + col])
    }

    /// Returns the hole that a call should be given, if its parent's arguments are right. That is
    /// the parent's hole if the block holds it, and else the block's cell of the centre tile.
    pub fn due_hole(&self, node: usize, hole: HoleSlots) -> Option<Position> {
        if self.tree.nodes[node].parent.is_none() {
            let Cell { row, col } = self.recording.problem.hole();
            return Some([row as i64, col as i64]);
        }
        let (parent, corner) = self.as_quadrant(node, self.corner?)?;
        let parent_hole = self.given_hole(parent, hole)?;
        if self.is_inside(node, corner, parent_hole) {
            return Some(parent_hole);
        }
        let parent_corner = self.position(parent, self.corner?)?;
        Some([0, 1].map(|axis| {
            let middle = parent_corner[axis] + self.side(node);
            if corner[axis] == parent_corner[axis] { middle - 1 } else { middle }
        }))
    }

    /// Returns the number by which a call should be told its size.
    pub fn due_extent(&self, node: usize, extent: Extent) -> Option<i64> {
        let side = self.side(node);
        match extent {
            Extent::Side => Some(side),
            Extent::Exponent => side.checked_ilog2().map(i64::from),
            Extent::Last(axis) => Some(self.value(node, self.corner?[axis])? + side - 1),
            Extent::PastLast(axis) => Some(self.value(node, self.corner?[axis])? + side),
        }
    }

    /// Returns the reference's call for the block that a call was given, if there is such a block.
    pub fn reference_call(&self, node: usize) -> Option<Call> {
        let [row, col] = match self.tree.nodes[node].parent {
            Some(_) => self.position(node, self.corner?)?,
            None => [0, 0],
        };
        let corner = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        self.recording
            .calls_around(corner)
            .find(|call| call.corner == corner && call.side as i64 == self.side(node))
    }

    /// Scores two slots as the block's corner, or returns `None` if they can't be it.
    fn fit_as_corner(&self, pair: SlotPair) -> Option<usize> {
        let quadrants: HashSet<(usize, Position)> =
            self.sample().filter_map(|node| self.as_quadrant(node, pair)).collect();
        // A pair that starts at 0,0 is likely a corner, so less is asked of it.
        let needed = if self.position(0, pair)? == [0, 0] { 2 } else { 4 };
        if quadrants.iter().filter(|(parent, _)| *parent == 0).count() < needed {
            return None;
        }
        // The swapped pair gives the same quadrants. Only the writes tell the row from the column.
        let writing_inside = self.sample().filter(|&node| {
            match (self.position(node, pair), self.first_writes.get(&node)) {
                (Some(corner), Some(&write)) => {
                    self.is_inside(node, corner, self.recording.writes[write].position)
                }
                _ => false,
            }
        });
        Some(quadrants.len() + writing_inside.count())
    }

    /// Scores two slots as the block's hole, or returns `None` if they can't be it.
    fn fit_as_hole(&self, hole: HoleSlots) -> Option<usize> {
        let fits = |node: usize| {
            self.due_hole(node, hole).is_some_and(|due| self.given_hole(node, hole) == Some(due))
        };
        // A hole at 0,0 that is passed on unchanged fits as a relative one by chance. So some call
        // must have been given other numbers than its parent.
        let differs_from_parent = |node: usize| {
            self.tree.nodes[node].parent.is_some_and(|parent| {
                self.position(parent, hole.pair) != self.position(node, hole.pair)
            })
        };
        if hole.is_relative && !self.sample().any(|node| fits(node) && differs_from_parent(node)) {
            return None;
        }
        if self.is_ignored(hole)? {
            return None;
        }
        let count = self.sample().filter(|&node| fits(node)).count();
        let needed = if fits(0) { 2 } else { 3 };
        if count >= needed { Some(count) } else { None }
    }

    /// Whether calls place the right tile even where these slots point outside their block.
    ///
    /// A program that looks on the board for a block's taken cell may still pass the board's hole
    /// to every call, to no effect. Returns `None` if the slots can't be read.
    fn is_ignored(&self, hole: HoleSlots) -> Option<bool> {
        let corner = self.corner?;
        let mut right_tiles = 0;
        let mut wrong_tiles = 0;
        for node in self.sample() {
            let Some(&first_write) = self.first_writes.get(&node) else {
                continue;
            };
            if self.is_inside(node, self.position(node, corner)?, self.given_hole(node, hole)?) {
                continue;
            }
            if self.reference_call(node).is_some_and(|call| self.places_tile(first_write, call)) {
                right_tiles += 1;
            } else {
                wrong_tiles += 1;
            }
        }
        Some(right_tiles >= 2 && right_tiles > wrong_tiles)
    }

    /// Whether the three writes from `first_write` on are the tile of `call`.
    fn places_tile(&self, first_write: usize, call: Call) -> bool {
        (first_write..self.recording.writes.len())
            .take(3)
            .all(|index| self.recording.cell(index).is_some_and(|cell| call.tile().contains(&cell)))
    }

    /// Whether the hole only looks swapped, because the program writes `board[col][row]`.
    ///
    /// The writes then make the later parameter look like the row. A student who passes the hole
    /// rightly as `(row, col)` would be told that it is the wrong way round.
    fn may_be_swapped_in_writes(&self, pair: SlotPair, slots_in_order: &[Slot]) -> bool {
        let is_column_first =
            slots_in_order.iter().find(|slot| pair.contains(slot)) == Some(&pair[1]);
        let Cell { row, col } = self.recording.problem.hole();
        is_column_first && row != col && self.position(0, pair) == Some([col as i64, row as i64])
    }

    /// Scores a slot as the block's size, or returns `None` if it can't be that.
    fn fit_as_extent(&self, slot: Slot, extent: Extent) -> Option<usize> {
        let fits = |&node: &usize| self.value(node, slot) == self.due_extent(node, extent);
        let is_most = |count: usize| count >= 3 && 2 * count > self.sample().count();
        let count = self.sample().filter(fits).count();
        // Most calls may be for single cells, where the hole's row is also the last row. So half of
        // the calls on the top two levels must fit as well.
        let top_calls = self.sample().filter(|&node| self.tree.nodes[node].depth < 2);
        if is_most(count) && 2 * top_calls.clone().filter(fits).count() >= top_calls.count() {
            return Some(count);
        }

        // A side that starts wrong, such as 6, 3 and 1 on 8×8, is still halved from call to call.
        let halved = self.sample().filter(|&node| {
            let outer = self.tree.nodes[node].parent.and_then(|parent| self.value(parent, slot));
            outer.is_some_and(|outer| outer > 2 && self.value(node, slot) == Some(outer / 2))
        });
        if extent == Extent::Side && is_most(halved.count()) { Some(0) } else { None }
    }
}

/// Returns every ordered pair of two different slots.
fn pairs<'a>(slots: &[Slot<'a>]) -> impl Iterator<Item = SlotPair<'a>> {
    slots.iter().flat_map(move |&row| {
        slots.iter().filter(move |&&col| col != row).map(move |&col| [row, col])
    })
}

/// Returns the candidate with the highest score, or on a tie the first of them.
fn best_fit<T: Copy>(
    candidates: impl IntoIterator<Item = T>,
    score: impl Fn(T) -> Option<usize>,
) -> Option<T> {
    candidates
        .into_iter()
        .filter_map(|candidate| Some((candidate, score(candidate)?)))
        .min_by_key(|&(_, score)| Reverse(score))
        .map(|(candidate, _)| candidate)
}
