//! The first write that no correct run could make.
//!
//! The recursion has one tiling for each problem, whatever the order of its calls. So a tile is
//! right if it is one of the reference's.

use std::collections::HashMap;

use super::finding::{Finding, FindingKind, Remark, block, listed};
use super::placing::{Placing, Role};
use super::recursion::Recursion;
use super::trace::Ending;
use super::writes::{Board, Recording};
use crate::board::{Call, Cell, count_noun};

pub(super) struct WrongWrite {
    pub write: usize,
    kind: FindingKind,
    /// The write that covered the cell before.
    covered_by: Option<usize>,
}

impl Recording {
    pub(super) fn wrong_write(&self, placing: &Placing) -> Option<WrongWrite> {
        let recursion = Recursion::of(&self.trace);
        let still_running = recursion.levels_around(self.trace.end.site.map(|site| site.call));
        // A run that was cut short might have come back to a tile, unless its call had returned.
        // Nor does it if it wrote two cells of the tile at once, and went on to another.
        let is_left = |write: usize| {
            let level = recursion.index_of(self.writes[write].call);
            let roles = placing.roles.get(write.saturating_sub(1)..=write + 1);
            self.trace.end.kind == Ending::Exit
                || matches!(roles, Some([before, own, Role::Tile(_)]) if before == own)
                || level.is_some_and(|level| still_running.binary_search(&level).is_err())
        };
        let mut covered: HashMap<Cell, usize> = HashMap::new();
        // A tile that has gone astray is followed to its end, where a plainer fault may show.
        let mut astray: Option<(usize, usize)> = None;
        for (write, &role) in placing.roles.iter().enumerate() {
            let wrong = |kind, covered_by| Some(WrongWrite { write, kind, covered_by });
            match role {
                Role::Pass => continue,
                // It does no harm, unless it takes the place of another cell.
                Role::Repeat(tile) if placing.tiles[tile].len() >= 3 => continue,
                _ if astray.is_some_and(|(tile, _)| Some(tile) != role.tile()) => break,
                _ if matches!(self.board, Board::Watched { has_one_row: true, .. }) => {
                    return wrong(FindingKind::OneRow, None);
                }
                Role::HoleMark => continue,
                Role::StrayMark if self.cell(write).is_none() => {
                    return wrong(FindingKind::OffBoard, None);
                }
                Role::StrayMark => return wrong(FindingKind::StrayMark, None),
                Role::Tile(tile) | Role::Repeat(tile) => {
                    let Some(cell) = self.cell(write) else {
                        return wrong(FindingKind::OffBoard, None);
                    };
                    if cell == self.problem.hole() {
                        return wrong(FindingKind::OnHole, None);
                    } else if let Some(earlier) = covered.insert(cell, write) {
                        return wrong(FindingKind::Covered, Some(earlier));
                    }
                    let own = &placing.tiles[tile];
                    let is_short = own.len() < 3 && own.last() == Some(&write) && is_left(write);
                    let begun = self.cell(own[0]).and_then(|first| self.call_that_covers(first));
                    if astray.is_some() || is_short || begun != self.call_that_covers(cell) {
                        astray = Some((tile, write));
                    }
                }
            }
        }
        let (tile, write) = astray?;
        let own = &placing.tiles[tile];
        let cells = Vec::from_iter(own.iter().filter_map(|&write| self.cell(write)));
        let is_unfinished = own.len() < 3 && !is_left(write) && fit_one_square(&cells);
        let is_l = own.len() == 3 && cells.len() == 3 && fit_one_square(&cells);
        let kind = if is_l || is_unfinished { FindingKind::DeadEnd } else { FindingKind::NotAnL };
        Some(WrongWrite { write, kind, covered_by: None })
    }

    pub(super) fn describe(&self, wrong: &WrongWrite, placing: &Placing) -> Finding {
        let tile = placing.roles[wrong.write].tile();
        let own = tile.map_or(vec![wrong.write], |tile| placing.tiles[tile].clone());
        let cells = Vec::from_iter(own.iter().filter_map(|&write| self.cell(write)));
        let missed = self.nearest_call(&cells);
        let is_of_shape = matches!(wrong.kind, FindingKind::NotAnL | FindingKind::DeadEnd);
        // Of a tile that is right but for one cell, that cell's write is the one to look at.
        let is_stray = |write: &usize| {
            let is_missing =
                |call: Call| self.cell(*write).is_none_or(|it| !call.tile().contains(&it));
            is_of_shape && *write <= wrong.write && missed.is_some_and(is_missing)
        };
        let write = own.iter().copied().find(is_stray).unwrap_or(wrong.write);

        let message = self.message(wrong, write, &own, missed);
        let mut finding = self.about_write(wrong.kind, write, &own, message);
        (finding.tile, finding.moment, finding.missed) = (tile, wrong.write + 1, missed);
        if is_of_shape && !is_stray(&write) {
            let so_far = own.iter().filter(|&&it| it <= wrong.write);
            finding.wrong_cells = so_far.filter_map(|&it| self.cell(it)).collect();
        }
        finding
    }

    /// A finding about one `write` among a tile's `own`.
    pub(super) fn about_write(
        &self,
        kind: FindingKind,
        write: usize,
        own: &[usize],
        message: String,
    ) -> Finding {
        let remark = Remark { message, stack: self.trace.stack(self.writes[write].site()) };
        let mut lines = Vec::from_iter(own.iter().chain([&write]).map(|&it| self.writes[it].line));
        lines.sort_unstable();
        lines.dedup();
        Finding {
            cell: Some(self.writes[write].at),
            lines,
            write: Some(write),
            wrong_cells: Vec::from_iter(self.cell(write)),
            ..Finding::new(kind, self.problem, remark, write + 1)
        }
    }

    /// The reference's call whose tile has most of these cells, and at least two.
    fn nearest_call(&self, cells: &[Cell]) -> Option<Call> {
        let shared = |call: &Call| cells.iter().filter(|cell| call.tile().contains(cell)).count();
        let calls = cells.iter().filter_map(|&cell| self.call_that_covers(cell));
        calls.max_by_key(shared).filter(|call| shared(call) >= 2)
    }

    fn message(
        &self,
        wrong: &WrongWrite,
        write: usize,
        own: &[usize],
        missed: Option<Call>,
    ) -> String {
        let (write, side) = (&self.writes[write], self.problem.side());
        let writes = format!("writes {} at {}", write.label, write.place());
        let places = own.iter().map(|&it| self.writes[it].at).map(|[r, c]| format!("{r},{c}"));
        let places = listed(places);
        let belongs = missed.map_or(String::new(), |call| {
            format!(". The tile of {} belongs on {}", block(call), listed(call.tile()))
        });
        match wrong.kind {
            FindingKind::OffBoard if write.at.iter().all(|it| (0..side as i64).contains(it)) => {
                format!("{writes}, which its board does not have. It must be {side}×{side}")
            }
            FindingKind::OffBoard => {
                let is_negative = write.at.iter().any(|&index| index < 0);
                let wraps = is_negative
                    && matches!(self.board, Board::Watched { origin: 0, rows: Some(_), .. });
                let why = if wraps { ". Python counts a negative index from the end" } else { "" };
                format!("{writes}, which is off the {side}×{side} board{why}")
            }
            FindingKind::OnHole => format!("{writes}, which is the hole"),
            FindingKind::Covered => {
                let earlier = wrong.covered_by.map_or("", |it| &self.writes[it].label);
                match earlier == write.label && own.len() < 3 {
                    true => format!("{writes} a second time{belongs}"),
                    false => format!("{writes}, which tile {earlier} already covers"),
                }
            }
            FindingKind::StrayMark => {
                format!("{writes} and nowhere else, but the hole is at {}", self.problem.hole())
            }
            FindingKind::OneRow => format!(
                "{writes}, and so in every row: they are all one list, as after `[[0] * n] * n`"
            ),
            FindingKind::DeadEnd => format!(
                "{writes}, so the tile is on {places}, and the recursion can't finish the \
                 board{belongs}"
            ),
            _ if own.len() == 3 => format!("{writes}, so the tile is on {places}: no L{belongs}"),
            _ => format!(
                "{writes}. The tile gets {}, not 3: {places}{belongs}",
                count_noun(own.len(), "cell")
            ),
        }
    }
}

/// Whether a 2×2 square holds them all.
fn fit_one_square(cells: &[Cell]) -> bool {
    let is_near = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
    cells.iter().all(|a| cells.iter().all(|b| is_near(a, b)))
}
