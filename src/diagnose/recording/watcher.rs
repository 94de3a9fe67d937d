//! Turns what the watcher sent into a [`Recording`].
//!
//! The watcher runs inside the student's program, which could forge its message, so all of that is
//! checked. It records the writes to every list, array and dict, and knows nothing of tilings. Which
//! of them is the board, and which way round the program keeps it, is decided here.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Deserialize;

use super::flow::{Event, Flow, Site, Value};
use super::roles::{Role, WriteRoles};
use super::trace::{CallTree, End, EndKind, Invocation, Location, Print, SourceFile, Trace};
use super::{RECORDING_LIMIT, Recording, Write, WriteTarget, spell_label};
use crate::board::{Cell, Dialect, Problem, Tiling};

/// The most characters of a name, a label or an argument.
const MAX_CHARACTERS: usize = 400;
/// The most arguments of an invocation, and the most numbers in one argument.
const MAX_ARGUMENTS: usize = 64;
/// Python's floats hold whole numbers up to here, and a sum of a few stays far from overflow.
const MAX_NUMBER: u64 = 1 << 53;

// These are the reasons why a board can't be followed.
const NOT_FOUND: &str = "no list, array or dict was written to as a board is";
const JOINED: &str =
    "no one board gets every write, as when smaller boards are joined or one is copied";
const UNSEEN: &str = "its board also changes by other means than an assignment to its cells";

/// The watcher's JSON.
#[derive(Deserialize)]
struct Message {
    files: Vec<SourceFile>,
    calls: Vec<Invocation>,
    sites: Vec<Site>,
    events: Vec<Event>,
    grids: Vec<Container>,
    writes: Vec<RawWrite>,
    prints: Vec<Print>,
    end: End,
}

/// Any list, array or dict that the program wrote a number or a string to.
#[derive(Deserialize)]
struct Container {
    /// The number of its rows, or of all its cells if it is flat. A dict has none.
    length: Option<usize>,
    /// How many cells differed from the rest before the first write.
    filled: usize,
    has_one_row: bool,
    /// Whether it ended with values that no recorded write put there.
    has_unseen_writes: bool,
}

/// A write to a container, with the indices that the program used.
#[derive(Deserialize)]
struct RawWrite {
    /// An index into the message's containers.
    grid: usize,
    /// A flat container has no rows.
    row: Option<i64>,
    col: i64,
    label: String,
    location: Location,
    /// Whether the container has such a cell.
    has_landed: bool,
    event: Option<usize>,
}

impl Message {
    /// Whether every index leads somewhere, and everything is within its limit.
    fn is_sound(&self) -> bool {
        // The watcher may add one invocation past the limit, for the place of a syntax error.
        let counts = [self.calls.len(), self.grids.len(), self.writes.len(), self.prints.len()];
        let is_location = |location| is_among(location, self.calls.len());
        counts.into_iter().all(|count| count <= RECORDING_LIMIT + 1)
            && self.files.iter().all(|file| is_short(&file.name))
            && (0..self.calls.len()).all(|index| self.is_sound_invocation(index))
            && self.writes.iter().all(|write| self.is_sound_write(write))
            && self.sites.iter().all(|site| site.file < self.files.len() && is_line(site.line))
            && self.events.len() <= RECORDING_LIMIT
            && (0..self.events.len()).all(|index| self.is_sound_event(index))
            && self
                .prints
                .iter()
                .all(|print| is_location(print.location) && self.are_events(&print.operands))
            && self.are_events(&self.end.operands)
            && self.end.location.is_none_or(is_location)
            && is_short(&self.end.error)
    }

    fn are_events<'a>(&self, events: impl IntoIterator<Item = &'a usize>) -> bool {
        events.into_iter().all(|&event| event < self.events.len())
    }

    fn is_sound_event(&self, index: usize) -> bool {
        let event = &self.events[index];
        // What it came from must come first, or following a value back might never end.
        let mut inputs = event.operands.iter().chain(&event.source).chain(&event.guard);
        inputs.all(|&input| input < index)
            && event.site < self.sites.len()
            && event.invocation < self.calls.len()
            && event.value.as_ref().is_none_or(|value| match value {
                Value::Number(number) => is_small(*number),
                Value::Text(text) => is_short(text),
            })
    }

    fn is_sound_invocation(&self, index: usize) -> bool {
        let invocation = &self.calls[index];
        // A caller must come first, or walking up the stack might never end.
        invocation.caller.is_none_or(|caller| is_among(caller, index))
            && invocation.file < self.files.len()
            && is_line(invocation.first_line)
            && invocation.last_line.is_none_or(is_line)
            && self.are_events(&invocation.result)
            && invocation.board.iter().all(|row| {
                row.len() == invocation.board.len()
                    && row.iter().all(|cell| is_short(&cell.label) && self.are_events(&cell.event))
            })
            && is_short(&invocation.function)
            && invocation.arguments.len() <= MAX_ARGUMENTS
            && invocation.arguments.iter().all(|argument| {
                is_short(&argument.name)
                    && is_short(&argument.text)
                    && self.are_events(&argument.events)
                    && argument.numbers.len() <= MAX_ARGUMENTS
                    && argument.numbers.iter().copied().all(is_small)
            })
    }

    fn is_sound_write(&self, write: &RawWrite) -> bool {
        write.grid < self.grids.len()
            && is_among(write.location, self.calls.len())
            && is_short(&write.label)
            && self.are_events(&write.event)
            && write.row.is_none_or(is_small)
            && is_small(write.col)
    }
}

fn is_short(text: &str) -> bool {
    text.chars().count() <= MAX_CHARACTERS
}

fn is_small(number: i64) -> bool {
    number.unsigned_abs() <= MAX_NUMBER
}

fn is_line(line: usize) -> bool {
    (1..=u32::MAX as usize).contains(&line)
}

/// Whether a location is a line of one of the first `count` invocations.
fn is_among(location: Location, count: usize) -> bool {
    location.invocation < count && is_line(location.line)
}

/// A container that may be the board, with its writes by row and column.
struct BoardCandidate<'a> {
    container: &'a Container,
    rows: Option<usize>,
    writes: Vec<Write>,
}

/// How a program's indices map to the board's.
#[derive(Clone, Copy)]
struct Orientation {
    /// The index of the first row and column.
    origin: i64,
    /// Whether the program keeps `board[col][row]`.
    is_transposed: bool,
}

/// The ways in which a board may be kept, the most usual first.
const ORIENTATIONS: [Orientation; 4] = [
    Orientation { origin: 0, is_transposed: false },
    Orientation { origin: 1, is_transposed: false },
    Orientation { origin: 0, is_transposed: true },
    Orientation { origin: 1, is_transposed: true },
];

impl Recording {
    /// Reads the watcher's JSON, or returns `None` if that is no sound recording. The board that the
    /// run `printed` helps to tell the program's board from its other lists.
    pub fn from_watcher(
        json: &[u8],
        problem: Problem,
        printed: Option<&Tiling>,
        dialect: Dialect,
    ) -> Option<Self> {
        let message = serde_json::from_slice(json).ok().filter(Message::is_sound)?;
        let Message { files, calls, sites, events, grids, writes, prints, end } = message;
        let trace = Trace { files, invocations: calls, flow: Flow { sites, events }, prints, end };
        let mut recording =
            Self { problem, writes: Vec::new(), trace, target: WriteTarget::PrintedSteps };
        let printed = printed.filter(|printed| printed.grid.fits(&problem));
        if let Err(reason) = recording.follow_board(&grids, &writes, printed, dialect)
            && !recording.take_returned_board(dialect)
            && !printed.is_some_and(|printed| recording.take_printed_board(printed, dialect))
        {
            recording.writes.clear();
            recording.target = WriteTarget::Lost(reason);
        }
        Some(recording)
    }

    /// Fills in the writes to the program's board, or says why they can't be followed.
    fn follow_board(
        &mut self,
        containers: &[Container],
        raw_writes: &[RawWrite],
        printed: Option<&Tiling>,
        dialect: Dialect,
    ) -> Result<(), &'static str> {
        if has_many_boards(raw_writes, &self.trace) {
            return Err(JOINED);
        }
        let board = self.choose_board(containers, raw_writes, printed, dialect).ok_or(NOT_FOUND)?;
        let orientation = self.choose_orientation(&board, printed);
        self.take_writes(&board, orientation);

        // A board that holds a tile before the first write was copied from another.
        let roles = WriteRoles::new(self);
        let is_cleared = roles.by_write.iter().take(2).any(|&role| role == Role::Housekeeping);
        let is_copy = board.container.filled >= 3 && !is_cleared;
        // A small board is one block's own if it is first written deep in the recursion, or if the
        // whole board is printed all the same.
        let tree = CallTree::new(&self.trace);
        let first_writer = tree.node_around(self.writes[0].invocation);
        let is_written_deep = first_writer.is_some_and(|node| tree.nodes[node].depth > 0);
        let is_one_block = self.too_few_rows().is_some() && (is_written_deep || printed.is_some());
        if is_copy || is_one_block {
            Err(JOINED)
        } else if board.container.has_unseen_writes && !board.container.has_one_row {
            Err(UNSEEN)
        } else {
            Ok(())
        }
    }

    /// Returns the container that is most like a board. It overwrites `self.writes` to try each.
    fn choose_board<'a>(
        &mut self,
        containers: &'a [Container],
        raw_writes: &[RawWrite],
        printed: Option<&Tiling>,
        dialect: Dialect,
    ) -> Option<BoardCandidate<'a>> {
        let mut writes_by_container: BTreeMap<usize, Vec<&RawWrite>> = BTreeMap::new();
        for write in raw_writes {
            writes_by_container.entry(write.grid).or_default().push(write);
        }
        let mut ranked = Vec::new();
        for (index, writes) in writes_by_container {
            let side = self.problem.side();
            let Some(candidate) =
                as_board(&containers[index], &writes, &self.trace.flow, side, dialect)
            else {
                continue;
            };
            self.writes.clone_from(&candidate.writes);
            // Each test matters only where those above it tie.
            let rank = (
                !self.is_one_pass(),
                self.is_as_printed(printed),
                count_whole_tiles(&self.writes),
                writes[0].row.is_some(),
                Reverse(index),
            );
            ranked.push((rank, candidate));
        }
        ranked.into_iter().max_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate)
    }

    /// Returns the orientation in which the writes make most sense. It overwrites `self.writes` to
    /// try each.
    fn choose_orientation(
        &mut self,
        board: &BoardCandidate,
        printed: Option<&Tiling>,
    ) -> Orientation {
        let can_count_from_one = board.rows.is_none_or(|rows| rows > self.problem.side());
        let mut ranked = Vec::new();
        for (index, orientation) in ORIENTATIONS.into_iter().enumerate() {
            if orientation.origin == 1 && !can_count_from_one {
                continue;
            }
            self.take_writes(board, orientation);
            let roles = WriteRoles::new(self);
            let is_as_printed = self.is_as_printed(printed);
            let first_role = roles.by_write.iter().find(|&&role| role != Role::Housekeeping);
            let marks_hole_first = first_role == Some(&Role::HoleMark);
            // Each test matters only where those above it tie.
            let rank = (
                // If the writes are right as they are, a transposed output is the printing's fault.
                !orientation.is_transposed
                    && roles.ends_right(self)
                    && self.tells_rows_from_columns(),
                is_as_printed,
                // If the board is printed alike both ways, only the mark is the wrong way round.
                marks_hole_first && !(orientation.is_transposed && is_as_printed),
                !orientation.is_transposed,
                self.find_wrong_write(&roles).map_or(usize::MAX, |wrong| wrong.index),
                Reverse(index),
            );
            ranked.push((rank, orientation));
        }
        let best = ranked.into_iter().max_by_key(|(rank, _)| *rank);
        best.map_or(ORIENTATIONS[0], |(_, orientation)| orientation)
    }

    /// Whether the writes show that their first index is the row. With the hole on the diagonal the
    /// tiling is symmetric, so only a write with the row that was read shows it.
    fn tells_rows_from_columns(&self) -> bool {
        let hole = self.problem.hole();
        let read_row = self.trace.input_events(self.problem).hole[0];
        let mut rows = self.writes.iter().filter_map(|write| write.index_events[0]);
        hole.row != hole.col
            || rows.any(|row| self.trace.flow.copies(row).any(|copy| Some(copy) == read_row))
    }

    /// Makes the writes to `board` this recording's, with row and column counted from 0.
    fn take_writes(&mut self, board: &BoardCandidate, orientation: Orientation) {
        self.writes.clone_from(&board.writes);
        for write in &mut self.writes {
            write.position = write.position.map(|index| index - orientation.origin);
            if orientation.is_transposed {
                write.position.reverse();
                write.index_events.reverse();
            }
        }
        self.target = WriteTarget::Watched {
            origin: orientation.origin,
            rows: board.rows,
            has_one_row: board.container.has_one_row,
        };
    }

    /// Whether the run ended well, and printed each cell that it wrote with that cell's last label.
    pub(super) fn is_as_printed(&self, printed: Option<&Tiling>) -> bool {
        let Some(Tiling { grid, .. }) = printed else {
            return false;
        };
        let last_writes: HashMap<Cell, &Write> = (0..self.writes.len())
            .filter_map(|index| Some((self.cell(index)?, &self.writes[index])))
            .collect();
        self.trace.end.kind == EndKind::Exit
            && !last_writes.is_empty()
            && last_writes
                .iter()
                .all(|(&cell, write)| write.is_printed_as(&grid.names.spell(grid[cell])))
    }

    /// Whether the writes go over the whole board once in reading order, as when a copy is made for
    /// printing.
    fn is_one_pass(&self) -> bool {
        self.writes.len() >= self.problem.side().pow(2)
            && self.writes.is_sorted_by(|first, next| first.position < next.position)
    }
}

/// Whether one line writes to a new container time after time, as when each call makes a board.
fn has_many_boards(writes: &[RawWrite], trace: &Trace) -> bool {
    let mut containers_by_line: HashMap<(usize, usize), HashSet<usize>> = HashMap::new();
    for write in writes.iter().filter(|write| write.row.is_some()) {
        let file = trace.invocations[write.location.invocation].file;
        containers_by_line.entry((file, write.location.line)).or_default().insert(write.grid);
    }
    containers_by_line.values().any(|containers| containers.len() > 2)
}

/// Reads a container as a board with this `side`, folding a flat one into rows. Returns `None` for
/// a flat container that is no board.
fn as_board<'a>(
    container: &'a Container,
    raw_writes: &[&RawWrite],
    flow: &Flow,
    side: usize,
    dialect: Dialect,
) -> Option<BoardCandidate<'a>> {
    // A flat board of the wrong size is still square.
    let own_side = container.length.filter(|length| length.isqrt().pow(2) == *length);
    let width = own_side.map_or(side, usize::isqrt);
    let mut rows = container.length;
    if raw_writes[0].row.is_none() {
        // A counter in a list is one cell, and a table by quadrant is short or has no value twice.
        let is_too_short = container
            .length
            .is_some_and(|length| length < side * side && (length != width * width || width <= 2));
        if is_too_short || !has_label_on_two_cells(raw_writes) {
            return None;
        }
        rows = container.length.and(Some(width));
    }

    let width = width.max(1) as i64;
    let mut writes = Vec::new();
    for raw in raw_writes {
        writes.push(Write {
            position: match raw.row {
                Some(row) => [row, raw.col],
                None => [raw.col.div_euclid(width), raw.col.rem_euclid(width)],
            },
            label: spell_label(&raw.label, dialect),
            line: raw.location.line,
            invocation: Some(raw.location.invocation),
            has_landed: raw.has_landed,
            event: raw.event,
            index_events: index_events(raw, flow),
        });
    }
    Some(BoardCandidate { container, rows, writes })
}

/// Returns the events that give a write its row and its column. After `line = board[r]`, that of the
/// row is the event of `line`.
fn index_events(write: &RawWrite, flow: &Flow) -> [Option<usize>; 2] {
    match write.event.map(|store| flow.events[store].operands.as_slice()) {
        Some(&[.., row, col]) if write.row.is_some() => [Some(row), Some(col)],
        Some(&[.., index]) => [Some(index); 2],
        _ => [None; 2],
    }
}

fn has_label_on_two_cells(flat_writes: &[&RawWrite]) -> bool {
    let mut first_cells = HashMap::new();
    flat_writes
        .iter()
        .any(|write| *first_cells.entry(&write.label).or_insert(write.col) != write.col)
}

/// Counts the labels that are written exactly three times.
fn count_whole_tiles(writes: &[Write]) -> usize {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for write in writes {
        *counts.entry(&write.label).or_default() += 1;
    }
    counts.values().filter(|&&count| count == 3).count()
}
