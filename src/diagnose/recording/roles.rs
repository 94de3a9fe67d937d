//! Tells what each write of a recording is for.
//!
//! Not every write places a tile. A correct program may clear its board first, mark the hole, paint
//! a 2×2 square and put one cell back, or turn all numbers into strings for printing. Only the
//! writes of tiles are judged, so the others are set apart here.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::trace::{CallTree, EndKind};
use super::{Recording, Write, WriteTarget};
use crate::board::{Cell, number};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It clears the board, rewrites it for printing, or paints a cell that is put back at once.
    Housekeeping,
    HoleMark,
    /// It writes a mark like the hole's on another cell.
    StrayMark,
    /// It writes a cell of the tile with this index.
    Tile(usize),
    /// It writes a cell of that tile once more.
    Repeat(usize),
}

impl Role {
    pub fn tile(self) -> Option<usize> {
        match self {
            Self::Tile(tile) | Self::Repeat(tile) => Some(tile),
            _ => None,
        }
    }
}

/// The writes of a recording, sorted by what they are for.
pub(crate) struct WriteRoles {
    pub by_write: Vec<Role>,
    /// The indices of each tile's writes, without repeats. Tiles are in the order in which they began.
    pub tiles: Vec<Vec<usize>>,
}

impl WriteRoles {
    pub fn new(recording: &Recording) -> Self {
        let writes = &recording.writes;
        let mut roles =
            Self { by_write: vec![Role::Housekeeping; writes.len()], tiles: Vec::new() };
        if recording.target == WriteTarget::PrintedSteps {
            let all: Vec<usize> = (0..writes.len()).collect();
            roles.group_into_tiles(writes, &all);
            return roles;
        }

        // A finished board has one write for each cell, so none of them is housekeeping.
        let (span, undone) = if recording.has_only_finished_board() {
            (0..writes.len(), HashSet::new())
        } else {
            (span_between_passes(recording), find_undone_writes(writes))
        };
        let marks = find_marks(recording, &span, &undone);
        let mut tile_writes = Vec::new();
        for index in span.filter(|index| !undone.contains(index)) {
            match marks.get(&index) {
                Some(&mark) => roles.by_write[index] = mark,
                None => tile_writes.push(index),
            }
        }
        roles.group_into_tiles(writes, &tile_writes);
        roles
    }

    /// Sorts writes into tiles by their labels. Their order alone would not do, since a program may
    /// recurse between two cells of one tile.
    fn group_into_tiles(&mut self, writes: &[Write], indices: &[usize]) {
        let mut latest_tile_by_label: HashMap<&str, usize> = HashMap::new();
        for streak in indices.chunk_by(|&a, &b| writes[a].label == writes[b].label) {
            let mut counts_by_invocation: HashMap<Option<usize>, usize> = HashMap::new();
            for &index in streak {
                *counts_by_invocation.entry(writes[index].invocation).or_default() += 1;
            }
            for &index in streak {
                let write = &writes[index];
                if let Some(&tile) = latest_tile_by_label.get(write.label.as_str()) {
                    let own = &mut self.tiles[tile];
                    if own.iter().any(|&earlier| writes[earlier].position == write.position) {
                        self.by_write[index] = Role::Repeat(tile);
                        continue;
                    }
                    // Six writes in a row with one label are two tiles and a counter that is stuck.
                    // Four or five are one tile with too many cells, and so are those of one
                    // invocation among more.
                    let is_whole_streak = matches!(streak.len(), 4 | 5) && own[0] == streak[0];
                    let is_whole_invocation = writes[own[0]].invocation == write.invocation
                        && own[0] >= streak[0]
                        && matches!(counts_by_invocation[&write.invocation], 4 | 5);
                    let is_oversized = is_whole_streak || is_whole_invocation;
                    if own.len() < 3 || is_oversized {
                        own.push(index);
                        self.by_write[index] = Role::Tile(tile);
                        continue;
                    }
                }
                latest_tile_by_label.insert(&write.label, self.tiles.len());
                self.by_write[index] = Role::Tile(self.tiles.len());
                self.tiles.push(vec![index]);
            }
        }
    }

    /// Returns the indices of the writes that are no housekeeping.
    pub fn meaningful_writes(&self) -> impl Iterator<Item = usize> {
        (0..self.by_write.len()).filter(|&index| self.by_write[index] != Role::Housekeeping)
    }

    /// Returns the last meaningful write to each cell.
    pub(super) fn last_writes(&self, recording: &Recording) -> HashMap<Cell, usize> {
        self.meaningful_writes().filter_map(|index| Some((recording.cell(index)?, index))).collect()
    }

    /// Whether the run ended by itself with the reference's tiles on its board, whatever it wrote
    /// over on its way.
    pub(super) fn ends_right(&self, recording: &Recording) -> bool {
        let last_writes = self.last_writes(recording);
        let label_at = |cell| last_writes.get(&cell).map(|&index| &recording.writes[index].label);
        let on_hole = last_writes.get(&recording.problem.hole());
        recording.trace.end.kind == EndKind::Exit
            && self.meaningful_writes().all(|index| recording.cell(index).is_some())
            && !self.by_write.contains(&Role::StrayMark)
            && !recording.rows_are_aliased()
            && on_hole.is_none_or(|&index| self.by_write[index] == Role::HoleMark)
            && recording.problem.root().all(&mut |call| {
                let [first, second, third] = call.tile().map(label_at);
                first.is_some() && first == second && first == third
            })
    }
}

/// Returns the writes after a pass that clears the board, and before one that rewrites it.
fn span_between_passes(recording: &Recording) -> Range<usize> {
    let writes = &recording.writes;
    let by_rows = count_clearing_writes(recording, |write| write.position);
    let by_columns =
        count_clearing_writes(recording, |write| [write.position[1], write.position[0]]);
    let start = by_rows.max(by_columns);

    // The last pass is as long as one line goes on through the cells in reading order.
    let last_pass = 1 + writes[start..]
        .windows(2)
        .rev()
        .take_while(|pair| pair[0].position < pair[1].position && pair[0].line == pair[1].line)
        .count();
    let tile_cells = recording.problem.side().pow(2) - 1;
    // On 2×2, three such writes could be a second tile, so the pass must include the hole.
    let covers_board = last_pass >= tile_cells.max(4);
    let follows_tiling = writes.len() - start >= last_pass + tile_cells;
    if covers_board && follows_tiling {
        start..writes.len() - last_pass
    } else {
        start..writes.len()
    }
}

/// Counts the first writes if they fill the board with one value, in the order that `sort_key` gives.
fn count_clearing_writes(recording: &Recording, sort_key: impl Fn(&Write) -> [i64; 2]) -> usize {
    /// Up to five equal writes may be one tile with too many cells.
    const MAX_TILE_CELLS: usize = 5;
    let writes = &recording.writes;
    let Some(first) = (0..writes.len()).find(|&index| !recording.is_on_hole(index)) else {
        return 0;
    };
    let is_blank = |index: usize| writes[index].label == writes[first].label;
    let mut end = first + 1;
    while end < writes.len()
        && sort_key(&writes[end - 1]) < sort_key(&writes[end])
        && (is_blank(end) || recording.is_on_hole(end))
    {
        end += 1;
    }
    let blanks = (0..end).filter(|&index| is_blank(index)).count();

    // On 2×2, four equal cells are a base case that fills its block, unless the run goes on.
    let goes_on = recording.trace.end.kind != EndKind::Exit
        || (end..writes.len()).any(|index| !recording.is_on_hole(index));
    let clears_smallest_board = recording.problem.side() == 2 && blanks == 4 && goes_on;
    if blanks > MAX_TILE_CELLS || clears_smallest_board { end } else { 0 }
}

/// Finds where an invocation paints a whole 2×2 square and then puts one cell back as it was, and
/// returns both writes to that cell.
fn find_undone_writes(writes: &[Write]) -> HashSet<usize> {
    let mut undone = HashSet::new();
    let mut labels_before = HashMap::new();
    for (start, five) in writes.windows(5).enumerate() {
        if let Some((painted, restored)) = find_repainted_cell(five) {
            let old_label = labels_before.get(&five[restored].position);
            if old_label.is_none_or(|&old| old == &five[restored].label) {
                undone.extend([start + painted, start + restored]);
            }
        }
        labels_before.insert(five[0].position, &five[0].label);
    }
    undone
}

/// If five writes of one invocation give four cells one label and then write one of them again,
/// returns the indices of the two writes to that cell.
fn find_repainted_cell(five: &[Write]) -> Option<(usize, usize)> {
    let first = &five[0];
    if five.iter().any(|write| write.invocation != first.invocation || !write.has_landed) {
        return None;
    }
    let (painted, restored) = (1..five.len()).find_map(|later| {
        let position = five[later].position;
        let earlier = five[..later].iter().position(|write| write.position == position)?;
        Some((earlier, later))
    })?;
    let has_one_label =
        (0..five.len()).all(|index| index == restored || five[index].label == first.label);
    let cells: HashSet<_> = five.iter().map(|write| write.position).collect();
    if has_one_label && cells.len() == 4 { Some((painted, restored)) } else { None }
}

/// Finds the writes within `span` that mark the hole, or are meant to.
fn find_marks(
    recording: &Recording,
    span: &Range<usize>,
    undone: &HashSet<usize>,
) -> HashMap<usize, Role> {
    // For each label, these are the invocations that write it anywhere but on the hole.
    let mut writers_by_label: HashMap<&str, Vec<Option<usize>>> = HashMap::new();
    for index in span.clone() {
        if !recording.is_on_hole(index) && !undone.contains(&index) {
            let write = &recording.writes[index];
            writers_by_label.entry(&write.label).or_default().push(write.invocation);
        }
    }
    let lone_labels = writers_by_label.values().filter(|writers| writers.len() == 1).count();
    let tree = CallTree::new(&recording.trace);

    let mut marks = HashMap::new();
    let mut hole_label = None;
    for index in span.clone() {
        let write = &recording.writes[index];
        let writers = writers_by_label.get(write.label.as_str()).map_or(&[][..], Vec::as_slice);
        let is_first_or_last = index == span.start || index + 1 == span.end;
        // No counter gives a label such as `-1` or `X`.
        let is_no_tile_number = number(&write.label).is_none_or(|number| number < 0);

        if recording.is_on_hole(index) {
            // The hole may be marked `0` like the first tile. Such a mark is written outside the
            // recursion, and leaves the label's other cells as whole tiles.
            let is_apart_from_tiles = writers.is_empty()
                || is_first_or_last
                    && writers.len().is_multiple_of(3)
                    && !writers.contains(&write.invocation)
                    && tree.node_around(write.invocation).is_none();
            // Once the hole is marked, another number on it is a tile's.
            let looks_like_mark =
                is_no_tile_number || hole_label.is_none_or(|label| label == &write.label);
            if is_apart_from_tiles && looks_like_mark {
                hole_label = Some(&write.label);
                marks.insert(index, Role::HoleMark);
            }
        } else {
            // A lone `0` is a mark too, unless it may begin a tile. It may if the run ended with it,
            // or if the recursion wrote it.
            let may_begin_tile = span.len() == 1 || tree.node_around(write.invocation).is_some();
            let is_lone_zero =
                number(&write.label) == Some(0) && lone_labels == 1 && !may_begin_tile;
            let looks_like_mark = writers.len() == 1 && (is_no_tile_number || is_lone_zero);
            if looks_like_mark && is_first_or_last && hole_label.is_none() {
                marks.insert(index, Role::StrayMark);
            }
        }
    }
    marks
}

#[cfg(test)]
mod tests {
    use super::super::trace::Trace;
    use super::*;
    use crate::board::Problem;

    /// Returns the roles of writes to a 2×2 board with its hole at 0,0.
    fn roles(writes: &[(i64, i64, &str)]) -> Vec<Role> {
        let write = |&(row, col, label): &(i64, i64, &str)| Write {
            position: [row, col],
            label: label.into(),
            line: 1,
            // The board is cleared elsewhere than in the call that tiles it.
            invocation: if label == "." { Some(0) } else { None },
            has_landed: true,
            event: None,
            index_events: [None; 2],
        };
        let recording = Recording {
            problem: Problem::new(1, Cell::new(0, 0)).unwrap(),
            writes: writes.iter().map(write).collect(),
            trace: Trace::default(),
            target: WriteTarget::Watched { origin: 0, rows: Some(2), has_one_row: false },
        };
        WriteRoles::new(&recording).by_write
    }

    const TILE: Role = Role::Tile(0);

    #[test]
    fn a_mark_is_the_holes_only_on_the_hole() {
        let tile = [(0, 1, "0"), (1, 0, "0"), (1, 1, "0")];
        let marked = roles(&[&[(0, 0, "-1")], &tile[..]].concat());
        assert_eq!(marked, [Role::HoleMark, TILE, TILE, TILE]);
        let astray = roles(&[&[(1, 1, "-1")], &tile[..]].concat());
        assert_eq!(astray, [Role::StrayMark, TILE, TILE, TILE]);
    }

    #[test]
    fn a_cell_that_is_painted_and_put_back_is_no_part_of_the_tile() {
        let writes = [(1, 1, "0"), (0, 0, "0"), (0, 1, "0"), (1, 0, "0"), (0, 0, "-1")];
        assert_eq!(roles(&writes), [TILE, Role::Housekeeping, TILE, TILE, Role::Housekeeping]);
    }

    #[test]
    fn clearing_the_board_is_housekeeping() {
        let clear = [(0, 0, "."), (0, 1, "."), (1, 0, "."), (1, 1, ".")];
        let tile = [(1, 1, "0"), (0, 1, "0"), (1, 0, "0")];
        let found = roles(&[&clear[..], &tile[..]].concat());
        assert_eq!(found, [&[Role::Housekeeping; 4][..], &[TILE; 3]].concat());
    }
}
