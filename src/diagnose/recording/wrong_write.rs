//! Hands a recording's writes to the judge, and words the first wrong one.

use super::roles::{Role, WriteRoles};
use super::trace::{CallTree, EndKind};
use super::{Recording, WriteTarget, list_cells, name_block};
use crate::board::{Call, Cell, FaultKind, count_noun};
use crate::diagnose::finding::{Finding, FindingKind};
use crate::diagnose::judge::{self, Attempt, RecordedPlace, WrongStep};

/// A write that no correct run could make.
pub(super) struct WrongWrite {
    /// Its index among the recording's writes.
    pub index: usize,
    pub kind: FindingKind,
}

impl Recording {
    /// Returns the first write that no correct run could make.
    pub(super) fn find_wrong_write(&self, roles: &WriteRoles) -> Option<WrongWrite> {
        if self.rows_are_aliased() {
            let index = roles.meaningful_writes().next()?;
            return Some(WrongWrite { index, kind: FindingKind::RowsAliased });
        }
        let tree = CallTree::new(&self.trace);
        let index = judge::first_wrong_time(self.attempts(roles, &tree))?;
        Some(match roles.by_write[index].tile() {
            Some(tile) => self.classify_tile(tile, index, roles, &tree),
            None if self.cell(index).is_none() => {
                WrongWrite { index, kind: FindingKind::Fault(FaultKind::OffBoard) }
            }
            None => WrongWrite { index, kind: FindingKind::Fault(FaultKind::WrongHole) },
        })
    }

    /// Returns an attempt for each tile and each stray mark, with the writes' indices as times.
    fn attempts(&self, roles: &WriteRoles, tree: &CallTree) -> Vec<Attempt> {
        let mut attempts = Vec::new();
        for own in &roles.tiles {
            // A tile is taken to be meant for the place of its first cell.
            let goal = self.cell(own[0]).and_then(|cell| self.call_that_covers(cell));
            let last = own[own.len() - 1];
            attempts.push(Attempt {
                goal,
                begun_at: own[0],
                writes: own.iter().map(|&index| (index, self.cell(index))).collect(),
                left_at: Some(last).filter(|&last| self.has_left_tile(last, roles, tree)),
                has_right_label: true,
            });
        }
        for (index, &role) in roles.by_write.iter().enumerate() {
            // Neither of these can be part of any right tile.
            let is_stray = role == Role::StrayMark
                || matches!(role, Role::Repeat(_)) && !is_harmless(role, roles);
            if is_stray {
                attempts.push(Attempt {
                    goal: None,
                    begun_at: index,
                    writes: vec![(index, self.cell(index))],
                    left_at: None,
                    has_right_label: true,
                });
            }
        }
        attempts.sort_by_key(|attempt| attempt.begun_at);
        attempts
    }

    /// Whether the run would have added no cell to a tile after the write with this index.
    ///
    /// A program may write one cell of a centre tile before each recursive call. If it then crashes,
    /// a tile with too few cells is no mistake.
    fn has_left_tile(&self, index: usize, roles: &WriteRoles, tree: &CallTree) -> bool {
        if self.trace.end.kind == EndKind::Exit {
            return true;
        }
        // A program that wrote two cells in a row and then began another tile is not of that kind.
        let around = roles.by_write.get(index.saturating_sub(1)..=index + 1);
        if matches!(around, Some([before, own, Role::Tile(_)]) if before == own) {
            return true;
        }
        // The tile is also left once the invocation that wrote it has returned.
        let Some(writer) = tree.node_around(self.writes[index].invocation) else {
            return false;
        };
        let mut running = tree.node_around(self.trace.last_invocation());
        while let Some(node) = running.filter(|&node| node > writer) {
            running = tree.nodes[node].parent;
        }
        running != Some(writer)
    }

    /// Says what is wrong with a tile that goes astray at the write `first_wrong`.
    ///
    /// The tile is followed as long as the run stays with it, because "on the hole" or "on another
    /// tile" is plainer to a student than "not the recursion's tile".
    fn classify_tile(
        &self,
        tile: usize,
        first_wrong: usize,
        roles: &WriteRoles,
        tree: &CallTree,
    ) -> WrongWrite {
        let mut last = first_wrong;
        for (index, &role) in roles.by_write.iter().enumerate().skip(first_wrong) {
            if is_harmless(role, roles) {
                continue;
            }
            if role.tile() != Some(tile) {
                break;
            }
            if self.cell(index).is_none() {
                return WrongWrite { index, kind: FindingKind::Fault(FaultKind::OffBoard) };
            }
            if self.is_on_hole(index) {
                return WrongWrite { index, kind: FindingKind::OnHole };
            }
            if self.covering_write(index, roles).is_some() {
                return WrongWrite { index, kind: FindingKind::Fault(FaultKind::Overlap) };
            }
            last = index;
        }

        let own = &roles.tiles[tile];
        let cells = self.cells_on_board(own);
        let is_whole = own.len() == 3 && cells.len() == 3;
        let is_unfinished = own.len() < 3 && !self.has_left_tile(last, roles, tree);
        let kind = if (is_whole || is_unfinished) && fit_one_square(&cells) {
            FindingKind::DeadEnd
        } else {
            FindingKind::Fault(FaultKind::NotAnL)
        };
        WrongWrite { index: last, kind }
    }

    /// Returns the latest earlier write of a tile to the same cell.
    fn covering_write(&self, index: usize, roles: &WriteRoles) -> Option<usize> {
        (0..index).rev().find(|&earlier| {
            matches!(roles.by_write[earlier], Role::Tile(_))
                && self.cell(earlier) == self.cell(index)
        })
    }

    fn cells_on_board(&self, indices: &[usize]) -> Vec<Cell> {
        indices.iter().filter_map(|&index| self.cell(index)).collect()
    }

    /// Turns a wrong write into a finding, with its message and its step. `goal` is the block for
    /// which the write's call was made, if that is known.
    pub(super) fn describe_wrong_write(
        &self,
        wrong: &WrongWrite,
        roles: &WriteRoles,
        goal: Option<Call>,
    ) -> Finding {
        let tile = roles.by_write[wrong.index].tile();
        let own = match tile {
            Some(tile) => roles.tiles[tile].clone(),
            None => vec![wrong.index],
        };
        let missed = goal.or_else(|| self.nearest_call(&self.cells_on_board(&own)));
        let so_far: Vec<usize> =
            own.iter().copied().filter(|&index| index <= wrong.index).collect();

        let mut shown = wrong.index;
        let mut landed = self.cells_on_board(&[shown]);
        if matches!(wrong.kind, FindingKind::DeadEnd | FindingKind::Fault(FaultKind::NotAnL)) {
            // Of a tile that is right but for one cell, that cell's write is the one to look at.
            let stray = missed.and_then(|call| {
                so_far
                    .iter()
                    .copied()
                    .find(|&index| self.cell(index).is_none_or(|cell| !call.tile().contains(&cell)))
            });
            shown = stray.unwrap_or(shown);
            landed = match stray {
                Some(stray) => self.cells_on_board(&[stray]),
                None => self.cells_on_board(&so_far),
            };
        }

        let message = self.word_wrong_write(wrong.kind, shown, &own, missed, roles);
        let place =
            RecordedPlace { moment: wrong.index + 1, tile, ..self.place_write(shown, &own) };
        let step =
            WrongStep { call: missed, landed, recorded: Some(place), ..WrongStep::default() };
        Finding::watched(wrong.kind, message, self.stack_at(shown)).with_step(Some(step))
    }

    /// Returns the place of the write with this index, which is one of a tile's `own` writes.
    pub(super) fn place_write(&self, index: usize, own: &[usize]) -> RecordedPlace {
        let mut lines: Vec<usize> =
            own.iter().chain([&index]).map(|&index| self.writes[index].line).collect();
        lines.sort_unstable();
        lines.dedup();
        RecordedPlace {
            moment: index + 1,
            write: Some(index),
            position: Some(self.writes[index].position),
            tile: None,
            lines,
        }
    }

    /// Returns the reference's call whose tile has most of these cells, if it has at least two.
    pub(super) fn nearest_call(&self, cells: &[Cell]) -> Option<Call> {
        let count_shared =
            |call: &Call| cells.iter().filter(|cell| call.tile().contains(cell)).count();
        cells
            .iter()
            .filter_map(|&cell| self.call_that_covers(cell))
            .max_by_key(count_shared)
            .filter(|call| count_shared(call) >= 2)
    }

    /// Says what the write with this index does, with the line that makes it as the subject.
    fn word_wrong_write(
        &self,
        kind: FindingKind,
        index: usize,
        own: &[usize],
        missed: Option<Call>,
        roles: &WriteRoles,
    ) -> String {
        let write = &self.writes[index];
        let writes = format!("writes {} at {}", write.label, write.place());
        let cells = list_cells(own.iter().map(|&index| self.writes[index].short_place()));
        let belongs = match missed {
            Some(call) => {
                format!(". The tile of {} belongs on {}", name_block(call), list_cells(call.tile()))
            }
            None => String::new(),
        };
        match kind {
            FindingKind::Fault(FaultKind::OffBoard) => {
                format!("{writes}, {}", self.word_off_board(write.position))
            }
            FindingKind::OnHole => format!("{writes}, which is the hole"),
            FindingKind::Fault(FaultKind::Overlap) => {
                let earlier = self.covering_write(index, roles);
                let earlier_label = earlier.map_or("", |earlier| &self.writes[earlier].label);
                if earlier_label == write.label && own.len() < 3 {
                    format!("{writes} a second time{belongs}")
                } else {
                    format!("{writes}, which tile {earlier_label} already covers")
                }
            }
            FindingKind::Fault(FaultKind::WrongHole) => {
                format!("{writes} and nowhere else, but the hole is at {}", self.problem.hole())
            }
            FindingKind::RowsAliased => format!(
                "{writes}, and so in every row: they are all one list, as after `[[0] * n] * n`"
            ),
            FindingKind::DeadEnd => format!(
                "{writes}, so the tile is on {cells}, and the recursion can't finish the \
                 board{belongs}"
            ),
            _ if own.len() == 3 => format!("{writes}, so the tile is on {cells}: no L{belongs}"),
            _ => {
                let count = count_noun(own.len(), "cell");
                format!("{writes}. The tile gets {count}, not 3: {cells}{belongs}")
            }
        }
    }

    /// Says why a write to this position missed the board.
    fn word_off_board(&self, position: [i64; 2]) -> String {
        let side = self.problem.side();
        if position.iter().all(|index| (0..side as i64).contains(index)) {
            return format!("which its board does not have. It must be {side}×{side}");
        }
        let is_list = matches!(self.target, WriteTarget::Watched { origin: 0, rows: Some(_), .. });
        let mut words = format!("which is off the {side}×{side} board");
        if is_list && position.iter().any(|&index| index < 0) {
            words += ". Python counts a negative index from the end";
        }
        words
    }
}

/// Whether a write can't be wrong. Writing a tile's cell twice does no harm, unless that takes the
/// place of another cell.
fn is_harmless(role: Role, roles: &WriteRoles) -> bool {
    match role {
        Role::Housekeeping => true,
        Role::Repeat(tile) => roles.tiles[tile].len() >= 3,
        _ => false,
    }
}

/// Whether one 2×2 square holds all these cells.
fn fit_one_square(cells: &[Cell]) -> bool {
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
    cells.iter().all(|a| cells.iter().all(|b| touch(a, b)))
}
