//! Works out which problem a run was solving, where nobody told it one or we don't know what it was
//! told. That is the problem with which its writes stay right longest.

use super::roles::WriteRoles;
use super::{Recording, WriteTarget};
use crate::board::{Cell, Dialect, Problem, Tiling};

/// Every hole is tried, which would take too long on a board past 32×32.
const MAX_N: u32 = 5;
/// The hole's mark and one tile.
const WRITES_OF_FIRST_TILE: usize = 4;

/// The problems of one size with which a run's writes stay right longest.
pub(crate) struct BestFit {
    pub problems: Vec<Problem>,
    /// How many writes come before the first wrong one.
    pub right_writes: usize,
}

impl Recording {
    /// Returns the problem that a watched program set itself, if its writes leave no doubt. This takes
    /// what the watcher `sent`, and the board that the run `printed`, if it got so far.
    pub fn find_own_problem(
        sent: &[u8],
        printed: Option<&Tiling>,
        dialect: Dialect,
    ) -> Option<Problem> {
        if let Some(solved) = printed.and_then(Tiling::solved) {
            return Some(solved);
        }
        let orders = match printed {
            Some(printed) => vec![printed.grid.proper_side()?.ilog2()],
            None => (1..=MAX_N).collect(),
        };
        let mut best: Option<BestFit> = None;
        for n in orders {
            // Reading needs some hole. This one is seldom another one's mirror image, or the cell
            // beside it, which would make the board seem transposed or counted from 1.
            let some_problem = Problem::new(n, Cell::new(1, (1 << n) - 1)).ok()?;
            let mut recording = Self::from_watcher(sent, some_problem, printed, dialect)?;
            if matches!(recording.target, WriteTarget::Lost(_)) {
                continue;
            }
            let fit = recording.try_every_hole()?;
            if best.as_ref().is_none_or(|best| fit.right_writes > best.right_writes) {
                best = Some(fit);
            }
        }

        let best = best?;
        // Without a board, only a right first tile shows that the size is right.
        let is_size_known = printed.is_some() || best.right_writes >= WRITES_OF_FIRST_TILE;
        match best.problems[..] {
            [only] if is_size_known => Some(only),
            _ => None,
        }
    }

    /// Judges the writes with each hole of their board, unless that is too large. It leaves the
    /// recording with the last hole.
    pub fn try_every_hole(&mut self) -> Option<BestFit> {
        let n = self.problem.n();
        if n > MAX_N {
            return None;
        }
        let mut best = BestFit { problems: Vec::new(), right_writes: 0 };
        for hole in self.problem.root().region().cells() {
            self.problem = Problem::new(n, hole).ok()?;
            let wrong = self.find_wrong_write(&WriteRoles::new(self));
            let right_writes = wrong.map_or(self.writes.len(), |wrong| wrong.index);
            if right_writes > best.right_writes {
                best = BestFit { problems: Vec::new(), right_writes };
            }
            if right_writes == best.right_writes {
                best.problems.push(self.problem);
            }
        }
        Some(best)
    }
}
