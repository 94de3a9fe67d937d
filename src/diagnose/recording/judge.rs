//! From a recording to its finding.

use super::arguments::Arguments;
use super::finding::{Finding, FindingKind, Remark};
use super::placing::Placing;
use super::trace::Ending;
use super::writes::{Board, Recording};
use crate::board::{Dialect, Tiling};
use crate::diagnose::check::Verdict;

impl Recording {
    /// The first write that no correct run could make: off the board, on the hole or on a covered
    /// cell, or of a tile that is no L or is not the recursion's.
    ///
    /// A run that ends with the recursion's tiles has none, whatever it wrote on its way.
    pub fn first_wrong(&self) -> Option<Finding> {
        let placing = Placing::of(self);
        self.first_wrong_of(&placing, &Arguments::of(self, &placing))
    }

    fn first_wrong_of(&self, placing: &Placing, arguments: &Arguments) -> Option<Finding> {
        if self.board != Board::Printed && placing.ends_right(self) {
            return None;
        }
        let mut finding = self.describe(&self.wrong_write(placing)?, placing);
        let call = finding.write.and_then(|write| self.writes[write].call);
        finding.wrong_call = match arguments.recursion.level_of(call) {
            Some(_) => arguments.wrong_call_up_to(call),
            // The recursion yields or collects its tiles, and they are written elsewhere.
            None => finding.tile.and_then(|_| arguments.first_wrong_call()),
        };
        Some(finding)
    }

    /// Why a watched run got its `verdict`, unless that is `exact`.
    pub(crate) fn judge(
        &self,
        printed: Option<&Tiling>,
        verdict: Verdict,
        dialect: Dialect,
    ) -> Option<Finding> {
        if verdict == Verdict::Exact {
            return None;
        }
        let end = self.bad_end(verdict);
        let placing = Placing::of(self);
        let arguments = Arguments::of(self, &placing);
        let unwritten = self.unwritten(&placing, &arguments);
        // A correct tiling is never accused, however it came about. But cells that are left at 0
        // may look like tiles that share the first one's label.
        let is_tiled =
            verdict <= Verdict::Valid || verdict == Verdict::SharedLabels && unwritten.is_none();
        if !is_tiled && let Some(wrong) = self.first_wrong_of(&placing, &arguments) {
            return Some(Finding { aftermath: end.map(|(_, remark)| remark), ..wrong });
        }
        // Printing a cell that is still `None` crashes, but the slip is in the recursion.
        let is_in_recursion = |call| arguments.recursion.index_of(call).is_some();
        let has_returned = self.trace.end.kind == Ending::Crash
            && !is_in_recursion(self.trace.end.site.map(|site| site.call))
            && self.writes.iter().any(|write| is_in_recursion(write.call));
        if has_returned && let Some(unwritten) = unwritten {
            return Some(Finding { aftermath: end.map(|(_, remark)| remark), ..unwritten });
        }
        let whole = |kind, remark| Finding::new(kind, self.problem, remark, self.writes.len());
        let unfollowed = |reason: &str| {
            let message = format!("could not be followed write by write: {reason}");
            whole(FindingKind::Unfollowed, Remark { message, stack: Vec::new() })
        };
        Some(match (end, self.board) {
            (Some((kind, remark)), _) => {
                let call = self.trace.end.site.map(|site| site.call);
                Finding { wrong_call: arguments.wrong_call_up_to(call), ..whole(kind, remark) }
            }
            (None, Board::Lost(reason)) => unfollowed(reason),
            _ if self.trace.end.kind != Ending::Exit => unfollowed(&format!(
                "nothing was wrong when the recording ended, at its limit of time or of {} writes, \
                 calls or prints",
                Self::LIMIT
            )),
            _ if placing.ends_right(self) => self.difference(&placing, printed, verdict, dialect),
            _ => unwritten.unwrap_or_else(|| unfollowed("its tiles are not the recursion's")),
        })
    }

    /// A crash or a timeout. Watching takes time, so only the `verdict` tells that a run is slow.
    fn bad_end(&self, verdict: Verdict) -> Option<(FindingKind, Remark)> {
        let end = &self.trace.end;
        let (kind, mut message) = match end.kind {
            Ending::Crash => (FindingKind::Crash, format!("raises {}", end.error)),
            Ending::Recursion => (FindingKind::EndlessRecursion, "raises RecursionError".into()),
            Ending::Timeout | Ending::Limit if verdict == Verdict::Timeout => {
                (FindingKind::Timeout, "is still running when the recording ends".into())
            }
            _ => return None,
        };
        let side = self.problem.side();
        if let Board::Watched { rows: Some(rows), .. } = self.board
            && rows < side
        {
            message += &format!(". Its board has {rows} of the {side} rows that it needs");
        }
        Some((kind, Remark { message, stack: self.trace.stack(end.site) }))
    }
}
