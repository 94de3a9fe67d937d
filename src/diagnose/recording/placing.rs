//! What each write is for: a tile, the hole's mark, or a pass over the whole board.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::recursion::Recursion;
use super::trace::Ending;
use super::writes::{Board, Recording, Write};
use crate::board::{Cell, number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Clearing the board before the tiles, rewriting it for printing after them, or painting over a
    /// cell and putting it back.
    Pass,
    HoleMark,
    /// A mark like the hole's, on another cell.
    StrayMark,
    /// A cell of the tile with this place among the tiles.
    Tile(usize),
    /// A cell of that tile once more.
    Repeat(usize),
}

impl Role {
    pub fn tile(self) -> Option<usize> {
        if let Self::Tile(tile) | Self::Repeat(tile) = self { Some(tile) } else { None }
    }
}

pub(crate) struct Placing {
    /// For each write.
    pub roles: Vec<Role>,
    /// The writes of each tile, in the order of their first.
    pub tiles: Vec<Vec<usize>>,
}

impl Placing {
    /// Tiles are told by their labels, since a program may make a call between two cells of one.
    pub fn of(recording: &Recording) -> Self {
        let writes = &recording.writes;
        let is_watched = recording.board != Board::Printed;
        let span = if is_watched { between_passes(recording) } else { 0..writes.len() };
        let mut roles = vec![Role::Pass; writes.len()];
        let mut marks = HashMap::new();
        if is_watched {
            let undone = undone(writes);
            marks = self::marks(recording, &span, &undone);
            marks.extend(undone.into_iter().map(|write| (write, Role::Pass)));
        }
        marks.iter().for_each(|(&write, &role)| roles[write] = role);

        let mut tiles: Vec<Vec<usize>> = Vec::new();
        let mut latest: HashMap<&str, usize> = HashMap::new();
        let cells = Vec::from_iter(span.filter(|write| !marks.contains_key(write)));
        for run in cells.chunk_by(|&a, &b| writes[a].label == writes[b].label) {
            for &write in run {
                let label = writes[write].label.as_str();
                let is_here = |&earlier: &usize| writes[earlier].at == writes[write].at;
                // Six cells in a row with one label are two tiles, but four are one.
                let is_open = |tile: &Vec<usize>| {
                    tile.len() < 3 || matches!(run.len(), 4 | 5) && tile[0] == run[0]
                };
                roles[write] = match latest.get(label) {
                    Some(&tile) if tiles[tile].iter().any(is_here) => Role::Repeat(tile),
                    Some(&tile) if is_open(&tiles[tile]) => {
                        tiles[tile].push(write);
                        Role::Tile(tile)
                    }
                    _ => {
                        latest.insert(label, tiles.len());
                        tiles.push(vec![write]);
                        Role::Tile(tiles.len() - 1)
                    }
                };
            }
        }
        Self { roles, tiles }
    }

    /// The last write to each cell, the passes apart.
    pub(super) fn last_writes(&self, recording: &Recording) -> HashMap<Cell, usize> {
        let writes = (0..self.roles.len()).filter(|&write| self.roles[write] != Role::Pass);
        writes.filter_map(|write| Some((recording.cell(write)?, write))).collect()
    }

    /// Whether the run ended by itself with the reference's tiles, whatever it wrote on its way.
    pub(super) fn ends_right(&self, recording: &Recording) -> bool {
        let (last, problem) = (self.last_writes(recording), recording.problem);
        let label = |cell| last.get(&cell).map(|&write| &recording.writes[write].label);
        recording.trace.end.kind == Ending::Exit
            && (0..self.roles.len())
                .all(|it| self.roles[it] == Role::Pass || recording.cell(it).is_some())
            && !self.roles.contains(&Role::StrayMark)
            && !matches!(recording.board, Board::Watched { has_one_row: true, .. })
            && last.get(&problem.hole()).is_none_or(|&write| self.roles[write] == Role::HoleMark)
            && problem.root().all(&mut |call| {
                let [a, b, c] = call.tile().map(label);
                a.is_some() && a == b && a == c
            })
    }
}

/// The writes after the one pass that clears the board, and before one that rewrites it.
fn between_passes(recording: &Recording) -> Range<usize> {
    let (writes, side) = (&recording.writes, recording.problem.side());
    let start = [false, true].map(|by_columns| clearing(recording, by_columns)).into_iter().max();
    let start = start.unwrap_or(0);
    let is_next = |pair: &[Write]| pair[0].at < pair[1].at && pair[0].line == pair[1].line;
    let last_pass = 1 + writes[start..].windows(2).rev().take_while(|pair| is_next(pair)).count();
    let cells = side * side - 1;
    // On 2×2, a second tile would look the same, but for the hole.
    let rewrites = last_pass >= cells.max(4) && writes.len() - start >= last_pass + cells;
    start..writes.len() - if rewrites { last_pass } else { 0 }
}

/// How many of the first writes fill the board in order with one value.
fn clearing(recording: &Recording, by_columns: bool) -> usize {
    let writes = &recording.writes;
    let order = |write: &Write| if by_columns { [write.at[1], write.at[0]] } else { write.at };
    let Some(first) = (0..writes.len()).find(|&write| !recording.is_on_hole(write)) else {
        return 0;
    };
    let is_blank = |write: usize| writes[write].label == writes[first].label;
    let goes_on = |&write: &usize| {
        order(&writes[write - 1]) < order(&writes[write])
            && (is_blank(write) || recording.is_on_hole(write))
    };
    let end = first + 1 + (first + 1..writes.len()).take_while(goes_on).count();
    let blanks = (0..end).filter(|&write| is_blank(write)).count();
    // On 2×2, four equal cells may be a base case that fills its block, if nothing follows.
    let has_more = (end..writes.len()).any(|write| !recording.is_on_hole(write))
        || recording.trace.end.kind != Ending::Exit;
    let is_all = recording.problem.side() == 2 && blanks == 4 && has_more;
    if blanks > 5 || is_all { end } else { 0 }
}

/// Where a call paints a whole 2×2 square and puts one cell back as it was, those two writes.
fn undone(writes: &[Write]) -> HashSet<usize> {
    let (mut undone, mut before) = (HashSet::new(), HashMap::new());
    for (start, first) in writes.iter().enumerate() {
        if let Some(five) = writes.get(start..start + 5)
            && five.iter().all(|it| it.call == first.call && it.has_landed)
            && let Some(back) =
                (1..5).find(|&it| five[..it].iter().any(|own| own.at == five[it].at))
            && let Some(painted) = five.iter().position(|it| it.at == five[back].at)
            && (0..5).all(|it| it == back || five[it].label == first.label)
            && HashSet::<_>::from_iter(five.iter().map(|it| it.at)).len() == 4
            && before.get(&five[back].at).is_none_or(|&old| old == &five[back].label)
        {
            undone.extend([start + painted, start + back]);
        }
        before.insert(first.at, &first.label);
    }
    undone
}

/// The writes that mark the hole, or are meant to.
fn marks(
    recording: &Recording,
    span: &Range<usize>,
    undone: &HashSet<usize>,
) -> HashMap<usize, Role> {
    let writes = &recording.writes;
    // For each label, the calls that write it beside the hole.
    let mut uses: HashMap<&str, Vec<Option<usize>>> = HashMap::new();
    for write in
        span.clone().filter(|write| !recording.is_on_hole(*write) && !undone.contains(write))
    {
        uses.entry(&writes[write].label).or_default().push(writes[write].call);
    }
    let single_labels = uses.values().filter(|calls| calls.len() == 1).count();
    let (recursion, mut first_mark) = (Recursion::of(&recording.trace), None);
    let mut role = |write: usize| {
        let Write { label, call, .. } = &writes[write];
        let calls = uses.get(label.as_str()).map_or(&[][..], Vec::as_slice);
        let is_outermost = write == span.start || write + 1 == span.end;
        if !recording.is_on_hole(write) {
            let is_odd = number(label).is_none_or(|it| it < 0 || it == 0 && single_labels == 1);
            let is_stray = is_outermost && calls.len() == 1 && is_odd && first_mark.is_none();
            // A run that ends at once may have got no further with its first tile.
            let is_begun = span.len() == 1 && number(label) == Some(0);
            return (is_stray && !is_begun).then_some(Role::StrayMark);
        }
        // The hole may be marked `0`, like the first tile.
        let is_apart = calls.is_empty()
            || is_outermost
                && calls.len().is_multiple_of(3)
                && !calls.contains(call)
                && recursion.index_of(*call).is_none();
        // Once it is marked, a number that could be a tile's is one.
        let is_like_mark =
            first_mark.is_none_or(|first| first == label) || number(label).is_none_or(|it| it < 0);
        (is_apart && is_like_mark).then(|| {
            first_mark = Some(label);
            Role::HoleMark
        })
    };
    span.clone().filter_map(|write| Some((write, role(write)?))).collect()
}
