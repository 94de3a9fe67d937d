//! Works out which parameters of the recursive function are a block's corner, its size and its hole,
//! and which block each call is for.
//!
//! Names tell nothing, since `n` may be the side or its exponent, and `x` the row or the column. But
//! the first call's arguments can be traced to the input: the hole comes from the hole that was
//! read, the size from n, and the corner from neither. Each is then tried in every meaning that is
//! left, and keeps the one in which it goes from call to call as the recursion would have it. If
//! none fits, nothing is said.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::flow::InputEvents;
use super::roles::WriteRoles;
use super::trace::{Argument, CallTree, Invocation};
use super::{Position, Recording, WriteTarget, position};
use crate::board::{Call, Quadrant};

/// The most numbers among a call's arguments that are tried.
const MAX_SLOTS: usize = 16;
/// The most calls that they are tried on.
const MAX_SAMPLE: usize = 400;

/// One number among the arguments. For `hole=(1, 2)`, the 2 is at index 1 of the parameter `hole`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot<'a> {
    pub parameter: &'a str,
    index: usize,
}

/// The slots of a row and a column.
pub(super) type SlotPair<'a> = [Slot<'a>; 2];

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

const EXTENTS: [[Extent; 2]; 3] = [
    [Extent::Last(0), Extent::PastLast(0)],
    [Extent::Last(1), Extent::PastLast(1)],
    [Extent::Side, Extent::Exponent],
];

/// What the parameters of a watched program's recursive function mean, as far as its run tells.
///
/// A `node` in its methods is an index into the call tree.
pub(super) struct Parameters<'a> {
    pub recording: &'a Recording,
    pub tree: CallTree,
    pub input: InputEvents,
    pub corner: Option<SlotPair<'a>>,
    pub hole: Option<HoleSlots<'a>>,
    pub extents: Vec<(Slot<'a>, Extent)>,
    /// For each node, the reference's call for the block that it is made for, if that is known. A
    /// node with a wrong corner has the block that it should have been given.
    pub blocks: Vec<Option<Call>>,
    /// For each node that begins a tile, the index of its first such write.
    pub first_writes: HashMap<usize, usize>,
}

impl<'a> Parameters<'a> {
    /// Finds the corner first, because it tells the blocks, against which the rest is tested.
    pub fn find(recording: &'a Recording, roles: &WriteRoles) -> Self {
        let tree = CallTree::new(&recording.trace);
        let mut first_writes = HashMap::new();
        for tile in &roles.tiles {
            if let Some(node) = tree.node_around(recording.writes[tile[0]].invocation) {
                first_writes.entry(node).or_insert(tile[0]);
            }
        }
        let mut found = Self {
            recording,
            input: recording.trace.input_events(recording.problem),
            corner: None,
            hole: None,
            extents: Vec::new(),
            blocks: vec![None; tree.nodes.len()],
            tree,
            first_writes,
        };

        let InputEvents { n, hole: [row, col] } = found.input;
        let constants = found.slots_made_from(&[]);
        found.corner = best_fit(pairs(&constants, &constants), |pair| found.fit_as_corner(pair));
        found.find_blocks();

        let rows = found.slots_made_from(&[row]);
        let cols = found.slots_made_from(&[col]);
        let holes = pairs(&rows, &cols)
            .flat_map(|pair| [false, true].map(|is_relative| HoleSlots { pair, is_relative }));
        found.hole = best_fit(holes, |hole| found.fit_as_hole(hole));

        // A block has one size, and one end on each axis. So each goes to the slot that fits it best.
        let mut slots = found.slots_made_from(&[n]);
        for meanings in EXTENTS {
            let candidates = slots.iter().flat_map(|&slot| meanings.map(|extent| (slot, extent)));
            let best = best_fit(candidates, |(slot, extent)| found.fit_as_extent(slot, extent));
            if let Some((slot, extent)) = best {
                slots.retain(|&other| other != slot);
                found.extents.push((slot, extent));
            }
        }
        found
    }

    /// Returns the slots of the first call whose numbers come from just these numbers of the input.
    pub fn slots_made_from(&self, wanted: &[Option<usize>]) -> Vec<Slot<'a>> {
        if self.tree.nodes.is_empty() {
            return Vec::new();
        }
        let inputs = [self.input.n, self.input.hole[0], self.input.hole[1]];
        let is_input = |event: usize| inputs.contains(&Some(event));
        let mut slots = Vec::new();
        for argument in &self.invocation(0).arguments {
            for index in 0..argument.numbers.len() {
                let history = match argument.events.get(index) {
                    Some(&event) => self.recording.trace.flow.history(event, is_input),
                    None => Vec::new(),
                };
                let sources = history.into_iter().filter(|&event| is_input(event));
                // An array's view has its corner and its size in one value, which n makes.
                let is_view = argument.text.starts_with('<');
                let fits = if is_view {
                    wanted == if index < 2 { &[][..] } else { &inputs[..1] }
                } else {
                    sources.map(Some).eq(wanted.iter().copied())
                };
                if fits && slots.len() < MAX_SLOTS {
                    slots.push(Slot { parameter: &argument.name, index });
                }
            }
        }
        slots
    }

    pub fn invocation(&self, node: usize) -> &'a Invocation {
        &self.recording.trace.invocations[self.tree.nodes[node].invocation]
    }

    fn argument(&self, node: usize, slot: Slot) -> Option<&'a Argument> {
        self.invocation(node).arguments.iter().find(|given| given.name == slot.parameter)
    }

    /// Returns the number that a call was given in a slot.
    pub fn value(&self, node: usize, slot: Slot) -> Option<i64> {
        self.argument(node, slot)?.numbers.get(slot.index).copied()
    }

    /// Returns the event of that number.
    pub fn event(&self, node: usize, slot: Slot) -> Option<usize> {
        self.argument(node, slot)?.events.get(slot.index).copied()
    }

    /// Returns the row and column that a call was given in two slots.
    pub fn given(&self, node: usize, [row, col]: SlotPair) -> Option<Position> {
        Some([self.value(node, row)?, self.value(node, col)?])
    }

    /// Returns the index that the program uses for the first row and column.
    pub fn first_index(&self) -> i64 {
        match self.recording.target {
            WriteTarget::Watched { origin, .. } => origin,
            _ => 0,
        }
    }

    /// Returns the side that a call's block must have at its depth. It is 0 below a single cell.
    pub fn side(&self, node: usize) -> i64 {
        (self.recording.problem.side() >> self.tree.nodes[node].depth.min(31)) as i64
    }

    /// Returns a block's corner as the program counts.
    pub fn due_corner(&self, block: Call) -> Position {
        position(block.corner).map(|index| index + self.first_index())
    }

    /// Returns a block's hole as the program counts.
    pub fn due_hole(&self, block: Call, slots: HoleSlots) -> Position {
        let hole = position(block.hole);
        let from = if slots.is_relative { position(block.corner) } else { [0, 0] };
        [0, 1].map(|axis| hole[axis] - from[axis] + self.first_index())
    }

    /// Returns the number by which a call should be told the size of its block.
    pub fn due_extent(&self, node: usize, extent: Extent) -> Option<i64> {
        let side = self.side(node);
        let corner = self.blocks[node].map(|block| self.due_corner(block));
        match extent {
            Extent::Side => Some(side),
            Extent::Exponent => side.checked_ilog2().map(i64::from),
            Extent::Last(axis) => Some(corner?[axis] + side - 1),
            Extent::PastLast(axis) => Some(corner?[axis] + side),
        }
    }

    /// Returns the node that is made for a block.
    pub fn node_for(&self, block: Call) -> Option<usize> {
        self.blocks.iter().position(|&other| other == Some(block))
    }

    /// Returns the block for whose tile an invocation is running, if that is known.
    pub fn block_around(&self, invocation: Option<usize>) -> Option<Call> {
        let problem = self.recording.problem;
        match self.tree.node_around(invocation) {
            Some(node) => self.blocks[node].filter(|block| block.side > 1),
            None if problem.side() == 2 => Some(problem.root()),
            None => None,
        }
    }

    /// Returns the first calls, without those that are deeper than a single cell.
    fn sample(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.tree.nodes.len().min(MAX_SAMPLE)).filter(|&node| self.side(node) > 0)
    }

    /// Returns the quadrant of its parent's block on which these slots put a call's corner.
    pub fn quadrant_given(&self, node: usize, corner: SlotPair) -> Option<Quadrant> {
        let own = self.given(node, corner)?;
        let outer = self.given(self.tree.nodes[node].parent?, corner)?;
        let offsets = [own[0] - outer[0], own[1] - outer[1]];
        let is_aligned = offsets.iter().all(|offset| [0, self.side(node)].contains(offset));
        if is_aligned { Some(Quadrant::new(offsets[0] > 0, offsets[1] > 0)) } else { None }
    }

    /// Fills in `blocks`, from the first call down.
    fn find_blocks(&mut self) {
        let roots = self.tree.nodes.iter().filter(|node| node.parent.is_none()).count();
        // If the recursive function is started several times, it is not started on the whole board.
        if roots == 1 {
            self.blocks[0] = Some(self.recording.problem.root());
        }
        for parent in 0..self.tree.nodes.len() {
            let Some(block) = self.blocks[parent].filter(|block| block.side > 1) else {
                continue;
            };
            let quadrants = match self.corner {
                Some(corner) => self.quadrants_by_corner(parent, corner),
                None if self.recording.target == WriteTarget::ReturnedBoard => {
                    self.quadrants_by_board(parent)
                }
                None => self.quadrants_by_writes(parent, block),
            };
            for (&child, quadrant) in self.tree.nodes[parent].children.iter().zip(quadrants) {
                self.blocks[child] = quadrant.map(|quadrant| block.child(quadrant));
            }
        }
    }

    /// Returns the quadrant that each of a node's calls is for. One whose corner is on no quadrant,
    /// or on another call's, gets a quadrant that is left over.
    fn quadrants_by_corner(&self, parent: usize, corner: SlotPair) -> Vec<Option<Quadrant>> {
        let children = &self.tree.nodes[parent].children;
        let given: Vec<Option<Quadrant>> =
            children.iter().take(4).map(|&child| self.quadrant_given(child, corner)).collect();
        // Of two calls with one corner, the one that is in its place in reading order keeps it.
        let keeper = |quadrant: Quadrant| {
            let in_order =
                Some(quadrant as usize).filter(|&at| given.get(at) == Some(&Some(quadrant)));
            in_order.or(given.iter().position(|&other| other == Some(quadrant)))
        };
        let mut left_over =
            Quadrant::ALL.into_iter().filter(|&quadrant| keeper(quadrant).is_none());
        let mut quadrants = Vec::new();
        for (place, &quadrant) in given.iter().enumerate() {
            let is_kept = quadrant.is_some_and(|quadrant| keeper(quadrant) == Some(place));
            quadrants.push(if is_kept { quadrant } else { left_over.next() });
        }
        quadrants
    }

    /// Returns the quadrant that each of a node's calls begins its tile in, if it is the first to.
    fn quadrants_by_writes(&self, parent: usize, block: Call) -> Vec<Option<Quadrant>> {
        let mut quadrants = Vec::new();
        for (child, in_order) in self.tree.nodes[parent].children.iter().zip(Quadrant::ALL) {
            let cell = self.first_writes.get(child).and_then(|&write| self.recording.cell(write));
            let written = cell.filter(|&cell| block.region().contains(cell));
            // The write may be the wrong one, so it counts only where the order bears it out.
            let quadrant = written.map(|cell| block.quadrant_of(cell));
            quadrants.push(quadrant.filter(|&quadrant| quadrant == in_order));
        }
        quadrants
    }

    /// Scores two slots as the block's corner, or returns `None` if they can't be it.
    fn fit_as_corner(&self, pair: SlotPair) -> Option<usize> {
        let mut quadrants = HashSet::new();
        let mut score = 0;
        for node in self.sample() {
            let (Some(parent), Some(quadrant)) =
                (self.tree.nodes[node].parent, self.quadrant_given(node, pair))
            else {
                continue;
            };
            quadrants.insert((parent, quadrant as usize));
            // The swapped pair gives the same quadrants. The writes tell the row from the column,
            // and failing that the order of the calls does.
            let place = self.tree.nodes[parent].children.get(quadrant as usize);
            score += usize::from(place == Some(&node));
            score += 2 * usize::from(self.writes_inside(node, self.given(node, pair)?));
        }
        // A pair that starts at the board's corner is likely a corner, so less is asked of it.
        let needed = if self.given(0, pair)? == [self.first_index(); 2] { 2 } else { 4 };
        let of_first_call = quadrants.iter().filter(|(parent, _)| *parent == 0).count();
        if of_first_call >= needed { Some(score + 2 * quadrants.len()) } else { None }
    }

    /// Whether a call begins its tile inside its block, if that block has this corner.
    fn writes_inside(&self, node: usize, corner: Position) -> bool {
        self.first_writes.get(&node).is_some_and(|&write| {
            let position = self.recording.writes[write].position;
            let offset = |axis: usize| position[axis] + self.first_index() - corner[axis];
            (0..2).all(|axis| (0..self.side(node)).contains(&offset(axis)))
        })
    }

    /// Scores two slots as the block's hole, or returns `None` if they can't be it.
    fn fit_as_hole(&self, hole: HoleSlots) -> Option<usize> {
        let mut fitting = 0;
        for node in self.sample() {
            let given = self.given(node, hole.pair)?;
            let outer =
                self.tree.nodes[node].parent.and_then(|parent| self.given(parent, hole.pair));
            // A hole that is passed on unchanged fits some blocks as a relative one by chance.
            let is_due = self.blocks[node].is_some_and(|block| given == self.due_hole(block, hole));
            fitting += usize::from(is_due && outer != Some(given));
        }
        Some(fitting)
    }

    /// Whether most calls for blocks like this one place the right tile though their hole is in a wrong
    /// quadrant.
    ///
    /// A program that looks on the board for a block's taken cell may still pass a hole to every
    /// call, to no effect. Many do so only in their base case, so 2×2 blocks are counted apart.
    pub fn ignores_hole(&self, like: Call, hole: HoleSlots) -> bool {
        let mut unharmed = 0;
        let mut harmed = 0;
        for node in self.sample().filter(|node| self.first_writes.contains_key(node)) {
            if let Some(block) = self.blocks[node]
                && block.side > 1
                && (block.side == 2) == (like.side == 2)
                && self.quadrant_of_hole(node, block, hole) != Some(block.hole_quadrant())
            {
                if self.places_tile(node, block) {
                    unharmed += 1;
                } else {
                    harmed += 1;
                }
            }
        }
        unharmed >= 2 && unharmed > harmed
    }

    /// Returns the quadrant of its block that a call's hole is in, or is nearest to.
    fn quadrant_of_hole(&self, node: usize, block: Call, hole: HoleSlots) -> Option<Quadrant> {
        let [row, col] = self.given(node, hole.pair)?;
        let middle =
            self.due_hole(Call { hole: block.centre(Quadrant::BottomRight), ..block }, hole);
        Some(Quadrant::new(row >= middle[0], col >= middle[1]))
    }

    /// Whether the first three writes of a call's own are the tile of `block`.
    fn places_tile(&self, node: usize, block: Call) -> bool {
        let recording = self.recording;
        (self.first_writes[&node]..recording.writes.len())
            .filter(|&index| {
                self.tree.node_around(recording.writes[index].invocation) == Some(node)
            })
            .take(3)
            .all(|index| recording.cell(index).is_some_and(|cell| block.tile().contains(&cell)))
    }

    /// Scores a slot as the block's size, or returns `None` if it can't be that.
    fn fit_as_extent(&self, slot: Slot, extent: Extent) -> Option<usize> {
        let value = |node: usize| self.value(node, slot);
        let fits =
            |&node: &usize| value(node).is_some() && value(node) == self.due_extent(node, extent);
        let count = self.sample().filter(fits).count();
        // The board's n or side may be passed on unchanged, beside the block's own size.
        let changes = self.sample().any(|node| value(node) != value(0));
        // The first call for a quadrant can't tell the block's end from its size.
        let is_end = matches!(extent, Extent::Last(_) | Extent::PastLast(_));
        let is_told_apart = self.sample().skip(1).filter(fits).any(|node| value(node) == value(0));
        if fits(&0)
            && count >= 2
            && changes
            && (is_told_apart
                || !is_end && (self.corner.is_some() || 2 * count > self.sample().count()))
        {
            return Some(count);
        }
        // A first call that places its tile has understood its n as an exponent.
        let is_understood = self.first_writes.contains_key(&0)
            && self.blocks[0].is_some_and(|block| self.places_tile(0, block));
        if extent == Extent::Exponent && fits(&0) && changes && is_understood && self.side(0) > 4 {
            return Some(0);
        }
        // Without the corner, nothing tells a side from the end of a block that starts at 0.
        let keeps_first = self.sample().skip(1).any(|node| value(node) == value(0));
        if extent != Extent::Side || !changes || keeps_first {
            return None;
        }
        // A side that starts wrong, such as 6, 3 and 1 on 8×8, is still halved from call to call.
        let halved = self.sample().filter(|&node| {
            let outer = self.tree.nodes[node].parent.and_then(value);
            outer.is_some_and(|outer| outer > 3 && value(node) == Some(outer / 2))
        });
        let is_halved = halved.count() >= 3 && value(0) > Some(self.side(0) / 2);
        if fits(&0) || is_halved { Some(0) } else { None }
    }
}

/// Returns every pair of two different slots, one from each list.
fn pairs<'a>(rows: &[Slot<'a>], cols: &[Slot<'a>]) -> impl Iterator<Item = SlotPair<'a>> {
    rows.iter().flat_map(move |&row| {
        cols.iter().filter(move |&&col| col != row).map(move |&col| [row, col])
    })
}

/// Returns the candidate with the highest score, or on a tie the first of them.
pub(super) fn best_fit<T: Copy>(
    candidates: impl IntoIterator<Item = T>,
    score: impl Fn(T) -> Option<usize>,
) -> Option<T> {
    candidates
        .into_iter()
        .filter_map(|candidate| Some((candidate, score(candidate)?)))
        .min_by_key(|&(_, score)| Reverse(score))
        .map(|(candidate, _)| candidate)
}
