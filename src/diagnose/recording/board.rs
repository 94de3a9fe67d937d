//! Which of the grids that a program wrote to is its board, and which way round it is kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::placing::{Placing, Role};
use super::recursion::Recursion;
use super::sent::{Sent, SentGrid, SentWrite};
use super::trace::{Ending, Trace};
use super::writes::{Board, Recording, Write};
use crate::board::{Dialect, Problem, Tiling, number};

const NOT_FOUND: &str = "no list, array or dict was written to as a board is";
const JOINED: &str =
    "no one board gets every write, as when smaller boards are joined or one is copied";
const UNSEEN: &str = "its board also changes by other means than an assignment to its cells";

impl Recording {
    /// The recording in what the watcher sent, or `None` if that is no sound one. The board that
    /// the run `printed` helps to tell the program's board from its other grids.
    pub(crate) fn of_watcher(
        json: &[u8],
        problem: Problem,
        printed: Option<&Tiling>,
        dialect: Dialect,
    ) -> Option<Self> {
        let mut sent = Sent::parse(json)?;
        let trace = sent.take_trace();
        let mut recording = Self { problem, writes: Vec::new(), trace, board: Board::Printed };
        let printed = printed.filter(|printed| printed.grid.fits(&problem));
        if let Err(reason) = recording.find_board(&sent, printed, dialect) {
            (recording.writes, recording.board) = (Vec::new(), Board::Lost(reason));
        }
        Some(recording)
    }

    fn find_board(
        &mut self,
        sent: &Sent,
        printed: Option<&Tiling>,
        dialect: Dialect,
    ) -> Result<(), &'static str> {
        if has_many_boards(&sent.writes, &self.trace) {
            return Err(JOINED);
        }
        let mut by_grid: BTreeMap<usize, Vec<&SentWrite>> = BTreeMap::new();
        sent.writes.iter().for_each(|write| by_grid.entry(write.grid).or_default().push(write));
        let side = self.problem.side();
        let candidates = by_grid.iter().filter_map(|(&index, writes)| {
            let (rows, writes) = unfold(&sent.grids[index], writes, side, dialect)?;
            let is_nested = by_grid[&index][0].row.is_some();
            self.writes = writes;
            let likeness = (self.is_as_printed(printed), whole_tiles(&self.writes), is_nested);
            let rank = (!self.is_one_pass(), likeness, Reverse(index));
            Some((rank, &sent.grids[index], rows, std::mem::take(&mut self.writes)))
        });
        let (_, grid, rows, writes) = candidates.max_by_key(|it| it.0).ok_or(NOT_FOUND)?;
        self.orient(&writes, rows, grid.has_one_row, printed);

        let recursion = Recursion::of(&self.trace);
        let begins_deep = recursion.level_of(self.writes[0].call).is_some_and(|it| it.depth > 0);
        let is_cleared = Placing::of(self).roles.iter().take(2).any(|&it| it == Role::Pass);
        if grid.filled >= 3 && !is_cleared || rows.is_some_and(|rows| rows < side) && begins_deep {
            return Err(JOINED);
        }
        if grid.has_unseen_writes && !grid.has_one_row { Err(UNSEEN) } else { Ok(()) }
    }

    /// A program may count from 1 on a larger board, or keep `board[x][y]`.
    fn orient(
        &mut self,
        writes: &[Write],
        rows: Option<usize>,
        has_one_row: bool,
        printed: Option<&Tiling>,
    ) {
        let has_room = rows.is_none_or(|rows| rows > self.problem.side());
        let turn = |recording: &mut Self, (origin, is_transposed): (i64, bool)| {
            let turned = |write: &Write| {
                let [row, col] = write.at.map(|index| index - origin);
                Write { at: if is_transposed { [col, row] } else { [row, col] }, ..write.clone() }
            };
            recording.writes = writes.iter().map(turned).collect();
            recording.board = Board::Watched { origin, rows, has_one_row };
        };
        let ways = [(0, false), (1, false), (0, true), (1, true)].into_iter().enumerate();
        let ways = ways.filter(|(_, (origin, _))| *origin == 0 || has_room);
        let best = ways.max_by_key(|&(index, way @ (_, is_transposed))| {
            turn(self, way);
            let placing = Placing::of(self);
            let first = placing.roles.iter().position(|&role| role != Role::Pass);
            let progress = self.wrong_write(&placing).map_or(usize::MAX, |wrong| wrong.write);
            let is_as_printed = self.is_as_printed(printed);
            let is_marked = first.is_some_and(|first| placing.roles[first] == Role::HoleMark);
            (
                // If its writes are right as they are, a transposed output is the printing's fault.
                !is_transposed && placing.ends_right(self),
                is_as_printed,
                // If it is printed alike both ways, only the mark is the wrong way round.
                is_marked && !(is_transposed && is_as_printed),
                !is_transposed,
                progress,
                Reverse(index),
            )
        });
        turn(self, best.map_or((0, false), |(_, way)| way));
    }

    /// Whether each cell that was written was printed with its last label.
    pub(super) fn is_as_printed(&self, printed: Option<&Tiling>) -> bool {
        let Some(Tiling { grid, .. }) = printed else { return false };
        let writes = (0..self.writes.len()).filter_map(|it| Some((self.cell(it)?, it)));
        let last: HashMap<_, _> = writes.collect();
        self.trace.end.kind == Ending::Exit
            && !last.is_empty()
            && last.iter().all(|(&cell, &write)| {
                self.writes[write].is_printed_as(&grid.names.spell(grid[cell]))
            })
    }

    /// As a copy for printing is made.
    fn is_one_pass(&self) -> bool {
        self.writes.len() >= self.problem.side().pow(2)
            && self.writes.is_sorted_by(|first, next| first.at < next.at)
    }
}

/// Whether one line writes to a new grid time after time.
fn has_many_boards(writes: &[SentWrite], trace: &Trace) -> bool {
    let mut grids: HashMap<_, HashSet<usize>> = HashMap::new();
    for write in writes.iter().filter(|write| write.row.is_some()) {
        let line = (trace.calls[write.site.call].file, write.site.line);
        grids.entry(line).or_default().insert(write.grid);
    }
    grids.values().any(|grids| grids.len() > 2)
}

/// A grid's number of rows and its writes by row and column, unless it is flat and no board.
fn unfold(
    grid: &SentGrid,
    writes: &[&SentWrite],
    side: usize,
    dialect: Dialect,
) -> Option<(Option<usize>, Vec<Write>)> {
    let is_flat = writes[0].row.is_none();
    let width = grid.length.filter(|it| it.isqrt().pow(2) == *it).map_or(side, usize::isqrt);
    // A counter is one cell, and a table by quadrant is short or has no value twice.
    let repeats = || {
        let mut first = HashMap::new();
        writes.iter().any(|write| *first.entry(&write.label).or_insert(write.col) != write.col)
    };
    let is_short = |length| length < side * side && (length != width * width || width <= 2);
    if is_flat && (grid.length.is_some_and(is_short) || !repeats()) {
        return None;
    }
    let write = |write: &&SentWrite| {
        let (col, width) = (write.col, width.max(1) as i64);
        let padded = number(&write.label).map(|it| format!("{it:00$}", dialect.digits()));
        Write {
            at: write.row.map_or([col.div_euclid(width), col.rem_euclid(width)], |row| [row, col]),
            label: padded.unwrap_or_else(|| write.label.clone()),
            line: write.site.line,
            call: Some(write.site.call),
            has_landed: write.has_landed,
        }
    };
    let rows = if is_flat { grid.length.map(|_| width) } else { grid.length };
    Some((rows, writes.iter().map(write).collect()))
}

/// How many labels are written three times.
fn whole_tiles(writes: &[Write]) -> usize {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    writes.iter().for_each(|write| *counts.entry(&write.label).or_default() += 1);
    counts.values().filter(|&&count| count == 3).count()
}
