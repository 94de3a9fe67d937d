//! Finds the first step of a run that no correct run could make.
//!
//! The recursion has one tiling for each problem, whatever the order of its calls. So a step is
//! right if it places one of the reference's tiles, whole and only once. Every source of steps
//! hands them to [`first_wrong_time`] as [`Attempt`]s: the watcher's recording, the steps that a
//! program printed, and the writes of a model program that inference found to fit the board.

use std::collections::HashMap;

use crate::board::{Call, Cell};

/// What a run did to place one tile.
///
/// Times only order things, so the caller may count in writes or in tiles. The writes of two
/// attempts may alternate, since a program may recurse between two cells of a centre tile.
pub(crate) struct Attempt {
    /// The call whose tile the run meant to place. `None` if no tile of the reference can be
    /// meant, as when the first write is off the board.
    pub goal: Option<Call>,
    /// The time of the first write, or at which that write was due.
    pub begun_at: usize,
    /// The time and the cell of each write. A write off the board has no cell.
    pub writes: Vec<(usize, Option<Cell>)>,
    /// The time from which the run added nothing to the tile. `None` if it still might have.
    pub left_at: Option<usize>,
    /// False if the tile is known to have another label than it should.
    pub has_right_label: bool,
}

impl Attempt {
    /// Creates the attempt of a run that wrote all `cells` at one time.
    pub fn at_once(time: usize, goal: Call, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            goal: Some(goal),
            begun_at: time,
            writes: cells.into_iter().map(|cell| (time, Some(cell))).collect(),
            left_at: Some(time),
            has_right_label: true,
        }
    }
}

/// Returns the earliest time at which an attempt goes wrong: it writes beside its tile or on a
/// covered cell, or it is left with too few cells or the wrong label.
///
/// The attempts must come in the order in which they began.
pub(crate) fn first_wrong_time(attempts: impl IntoIterator<Item = Attempt>) -> Option<usize> {
    const NEVER: usize = usize::MAX;
    let mut first_wrong = NEVER;
    let mut covered_at: HashMap<Cell, usize> = HashMap::new();
    for attempt in attempts {
        if first_wrong < attempt.begun_at {
            break;
        }
        for &(time, cell) in &attempt.writes {
            let own_cell =
                cell.filter(|cell| attempt.goal.is_some_and(|goal| goal.tile().contains(cell)));
            let Some(cell) = own_cell else {
                first_wrong = first_wrong.min(time);
                continue;
            };
            // Of two writes to one cell the later is wrong, and that may be the other attempt's.
            let other_time = covered_at.get(&cell).copied().unwrap_or(NEVER);
            first_wrong = first_wrong.min(time.max(other_time));
            covered_at.insert(cell, time.min(other_time));
        }
        if let Some(time) = attempt.left_at
            && (attempt.writes.len() < 3 || !attempt.has_right_label)
        {
            first_wrong = first_wrong.min(time);
        }
    }
    if first_wrong == NEVER { None } else { Some(first_wrong) }
}

/// The step at which a run goes wrong: where its tile belongs, and where it went.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct WrongStep {
    /// The reference's call for the tile that is missed, if the step can be tied to one.
    pub call: Option<Call>,
    /// The number that the tile should have, if that is known.
    pub number: Option<i64>,
    /// The cells that were wrongly written, though later tiles may have covered them. It is empty
    /// if nothing was written, or if the place is not known.
    pub landed: Vec<Cell>,
    /// Cells of the tiles before it, in their order. It is `None` where the labels tell that order.
    pub earlier: Option<Vec<Cell>>,
    pub certainty: Certainty,
    /// Its place in the recording, if the run has one.
    pub recorded: Option<RecordedPlace>,
}

/// Whether a step is known to be the first that is wrong. A final board can't always tell, because
/// a later tile may have been written over an earlier one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Certainty {
    #[default]
    Certain,
    /// The tile with this number, or one before it, is the first wrong one.
    AtOrBefore(i64),
    /// The labels don't tell in which order the tiles were placed.
    Unordered,
}

/// Where a wrong step is in a recording.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct RecordedPlace {
    /// How many writes make the board that shows the step.
    pub moment: usize,
    /// The index of the write to look at. A crash or a missing tile has none.
    pub write: Option<usize>,
    /// That write's row and column, which may be off the board.
    pub position: Option<[i64; 2]>,
    /// The tile's place among the run's tiles, from 0.
    pub tile: Option<usize>,
    /// The lines of the tile's writes: of the source for a watched run, and else of the output.
    pub lines: Vec<usize>,
}

impl WrongStep {
    /// Whether the tile is on the right cells, so that only its number is wrong.
    pub fn is_in_place(&self) -> bool {
        self.call.is_some_and(|call| self.landed == call.tile())
    }

    /// Returns the cells to point at: where the tile went, or else where it is missed.
    pub fn cells_at_fault(&self) -> Vec<Cell> {
        match self.call {
            Some(call) if self.landed.is_empty() => call.tile().into(),
            _ => self.landed.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With the hole at 0,0 of a 4×4 board, the centre tile is on 1,2, 2,1 and 2,2.
    fn centre() -> Call {
        Call::root(4, Cell::new(0, 0))
    }

    /// The top-left block's tile is on 0,1, 1,0 and 1,1.
    fn top_left() -> Call {
        Call::root(2, Cell::new(0, 0))
    }

    fn attempt(goal: Call, writes: &[(usize, usize, usize)], left_at: Option<usize>) -> Attempt {
        Attempt {
            goal: Some(goal),
            begun_at: writes[0].0,
            writes: writes.iter().map(|&(time, r, c)| (time, Some(Cell::new(r, c)))).collect(),
            left_at,
            has_right_label: true,
        }
    }

    #[test]
    fn right_tiles_may_be_written_in_turns() {
        let outer = attempt(centre(), &[(0, 1, 2), (4, 2, 1), (5, 2, 2)], Some(5));
        let inner = attempt(top_left(), &[(1, 0, 1), (2, 1, 0), (3, 1, 1)], Some(3));
        assert_eq!(first_wrong_time([outer, inner]), None);
    }

    #[test]
    fn the_earliest_wrong_write_counts_though_its_tile_began_later() {
        let outer = attempt(centre(), &[(0, 1, 2), (4, 3, 3), (5, 2, 2)], Some(5));
        let inner = attempt(top_left(), &[(1, 0, 1), (2, 0, 0), (3, 1, 1)], Some(3));
        assert_eq!(first_wrong_time([outer, inner]), Some(2));
    }

    #[test]
    fn a_tile_that_is_placed_twice_is_wrong_the_second_time() {
        let first = attempt(top_left(), &[(0, 0, 1), (1, 1, 0), (2, 1, 1)], Some(2));
        let second = attempt(top_left(), &[(3, 0, 1), (4, 1, 0), (5, 1, 1)], Some(5));
        assert_eq!(first_wrong_time([first, second]), Some(3));
    }

    #[test]
    fn a_short_tile_is_wrong_only_once_the_run_has_left_it() {
        let writes = [(0, 0, 1), (1, 1, 0)];
        assert_eq!(first_wrong_time([attempt(top_left(), &writes, None)]), None);
        assert_eq!(first_wrong_time([attempt(top_left(), &writes, Some(1))]), Some(1));
    }
}
