//! A run whose writes are all right, but too few.

use super::arguments::Arguments;
use super::finding::{Finding, FindingKind, Remark, block, listed};
use super::placing::Placing;
use super::trace::Site;
use super::writes::Recording;
use crate::board::Call;

impl Recording {
    /// The first block that gets no tile, and the call that returned without it.
    pub(super) fn unwritten(&self, placing: &Placing, arguments: &Arguments) -> Option<Finding> {
        let last = placing.last_writes(self);
        let mut missed = None;
        self.problem.root().all(&mut |call| {
            missed = Some(call).filter(|call| !call.tile().iter().all(|it| last.contains_key(it)));
            missed.is_none()
        });
        let missed = missed?;

        let recursion = &arguments.recursion;
        let given = |call: Call| {
            let level = (0..recursion.levels.len()).find(|&it| arguments.block(it) == Some(call));
            level.map(|level| recursion.levels[level].call)
        };
        // Where the arguments don't tell, a block's call is the one that wrote its tile.
        let writer = |call: Call| {
            let wrote = self.writes[*last.get(&call.tile()[0])?].call;
            recursion.level_of(wrote).map(|level| level.call).or(wrote)
        };
        let outer = self.calls_around(missed.corner).find(|call| call.side == 2 * missed.side);
        let (what, cells) = (block(missed), listed(missed.tile()));
        let (call, message) = match (given(missed), outer.and_then(|it| given(it).or(writer(it)))) {
            // It may have been given less than the whole board, as n in place of the side.
            (Some(own), None) if outer.is_none() => {
                (Some(own), format!("returns with no tile on {cells}, the centre of {what}"))
            }
            (Some(own), _) => {
                (Some(own), format!("returns from the call for {what}. No tile is on {cells}"))
            }
            (None, Some(outer)) if arguments.corner.is_some() => {
                (Some(outer), format!("returns with no call made for {what}"))
            }
            (None, Some(outer)) => {
                (Some(outer), format!("returns with no tile on {cells}, in {what}"))
            }
            (None, None) => {
                let call = self.innermost_only_call();
                (call, format!("returns with no tile on {cells}, in {what}"))
            }
        };
        let site =
            call.and_then(|call| Some(Site { call, line: self.trace.calls[call].last_line? }));
        let remark = Remark { message, stack: self.trace.stack(site) };
        Some(Finding {
            wrong_call: arguments.wrong_call_up_to(call).or_else(|| arguments.first_wrong_call()),
            missed: Some(missed),
            ..Finding::new(FindingKind::Unwritten, self.problem, remark, self.writes.len())
        })
    }

    /// In a run that never recurs, the last call that was given the board's side or its n, and
    /// more than that alone.
    fn innermost_only_call(&self) -> Option<usize> {
        let sizes = [self.problem.side() as i64, self.problem.n().into()];
        self.trace.calls.iter().rposition(|call| {
            let numbers = Vec::from_iter(call.arguments.iter().flat_map(|it| &it.numbers));
            numbers.len() >= 3 && numbers.iter().any(|number| sizes.contains(number))
        })
    }
}
