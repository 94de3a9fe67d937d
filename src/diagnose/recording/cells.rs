//! Explains a tile that is on the wrong cells or is missing, and a mark that is not on the hole,
//! where no call was given anything wrong.

use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE, PROVEN};
use super::roles::WriteRoles;
use super::search::WrongValue;
use super::{AXES, Position, Write, WriteTarget, position};
use crate::board::{Call, Cell, Quadrant, Tiling};

impl Origin<'_> {
    /// Trusts the rows and columns of the tiles' writes before the one with this index.
    pub fn trust_cells_before(&mut self, end: usize, roles: &WriteRoles, except: &[usize]) {
        let writes = &self.parameters.recording.writes;
        for index in roles.meaningful_writes().take_while(|&index| index < end) {
            if !except.contains(&index) {
                for event in writes[index].index_events.into_iter().flatten() {
                    self.trust(event, true);
                }
                // A program that looks at its board finds this write there.
                if let Some(store) = writes[index].event {
                    self.trust_alone(store);
                }
            }
        }
    }

    /// Follows back the rows and columns of a tile's `own` writes that miss the tile of `goal`.
    pub fn explain_cells(
        &mut self,
        own: &[usize],
        shown: usize,
        goal: Option<Call>,
        is_goal_known: bool,
    ) {
        let parameters = self.parameters;
        let writes = &parameters.recording.writes;
        let node = parameters.tree.node_around(writes[shown].invocation);
        let Some(goal) = goal else {
            self.follow_write(&writes[shown], [true, true], LIKELY);
            self.check_comparisons(node);
            return;
        };
        let square = Quadrant::ALL.map(|quadrant| position(goal.centre(quadrant)));
        if own.iter().all(|&index| square.contains(&writes[index].position)) {
            self.explain_choice_of_cells(own, goal);
        } else {
            self.explain_sums(own, goal, is_goal_known);
        }
        // The tile may have been worked out in the recursion, and written after it.
        self.check_comparisons(node.or(parameters.node_for(goal)));
    }

    /// Explains a tile that is in its block's centre, but not on the right three of the four cells.
    fn explain_choice_of_cells(&mut self, own: &[usize], goal: Call) {
        let parameters = self.parameters;
        let writes = &parameters.recording.writes;
        let mut missing = goal.tile().map(position).to_vec();
        let mut wrong = Vec::new();
        for write in own.iter().map(|&index| &writes[index]) {
            if let Some(place) = missing.iter().position(|&cell| cell == write.position) {
                missing.remove(place);
                for event in write.index_events.into_iter().flatten() {
                    self.trust(event, true);
                }
            } else {
                wrong.push(write);
            }
        }
        for write in &wrong {
            // If no cell is missing, the numbers are right and this write should not have been made.
            let differs =
                |axis: usize| missing.iter().any(|cell| cell[axis] != write.position[axis]);
            self.follow_write(write, [differs(0), differs(1)], LIKELY);
        }

        // A cell that is left out has no write to follow, so any test may be the cause.
        let first = &writes[own[0]];
        let weight = if wrong.is_empty() { LIKELY } else { POSSIBLE };
        self.follow_tests(first.invocation, weight);
        if wrong.is_empty() {
            for write in own.iter().map(|&index| &writes[index]) {
                let weight = if self.is_guarded_by_test(write.event) { POSSIBLE } else { CERTAIN };
                let node = parameters.tree.node_around(write.invocation);
                self.follow_loops_around(write.event, node, weight);
                self.suggest_write(write, POSSIBLE);
            }
        }
    }

    /// Explains a tile that has a cell outside its block's centre, so that a row or column is wrong.
    fn explain_sums(&mut self, own: &[usize], goal: Call, is_goal_known: bool) {
        let parameters = self.parameters;
        let writes: Vec<&Write> =
            own.iter().map(|&index| &parameters.recording.writes[index]).collect();
        let written: Vec<Position> = writes.iter().map(|write| write.position).collect();
        let meant = pair_with_nearest(&written, goal.tile().map(position));
        let middle = position(goal.centre(Quadrant::BottomRight));

        let mut wrong_values = Vec::new();
        for (write, meant) in writes.iter().zip(meant) {
            for axis in 0..2 {
                let Some(event) = write.index_events[axis] else { continue };
                let index = write.position[axis];
                let is_central = |index: i64| (middle[axis] - 1..=middle[axis]).contains(&index);
                // A tile that is shifted as a whole may still have a cell on a right row by chance.
                let spans_middle = [middle[axis] - 1, middle[axis]]
                    .iter()
                    .all(|&index| written.iter().any(|cell| cell[axis] == index));
                let is_sound = spans_middle || written.iter().all(|cell| is_central(cell[axis]));
                if !is_central(index) {
                    wrong_values.push((event, axis));
                } else if is_sound && write.position == meant {
                    self.trust(event, true);
                } else if is_sound && write.index_events[1 - axis] != Some(event) {
                    self.trust(event, false);
                }
            }
        }
        let mut doubts = Vec::new();
        for (event, axis) in wrong_values {
            let last = middle[axis] + parameters.first_index();
            let instead = format!("this tile belongs in {}s {} and {last}", AXES[axis], last - 1);
            // The index of a flat list, or of a view, is not the board's row or column.
            let is_plain = writes.iter().any(|write| {
                self.flow.number(event) == Some(write.position[axis] + parameters.first_index())
                    && write.index_events[0] != write.index_events[1]
            });
            let doubt = if is_plain && is_goal_known {
                WrongValue::number(instead, POSSIBLE)
            } else {
                WrongValue::any(POSSIBLE)
            };
            doubts.push((event, doubt));
        }
        self.follow_all(&doubts);
    }

    /// Follows what decided that a write is made, and those of its row and column that are `doubted`.
    pub fn follow_write(&mut self, write: &Write, doubted: [bool; 2], branch_blame: f32) {
        let doubt = WrongValue::any(branch_blame);
        for (event, is_doubted) in write.index_events.into_iter().zip(doubted) {
            if is_doubted && let Some(event) = event {
                self.follow(event, &doubt, CERTAIN);
            }
        }
        if let Some(guard) = write.event.and_then(|event| self.flow.events[event].guard) {
            self.follow_choice(guard, branch_blame);
        }
    }

    /// Whether a test other than that for the base case has let an event happen.
    pub fn is_guarded_by_test(&self, event: Option<usize>) -> bool {
        let guard = event.and_then(|event| self.flow.events[event].guard);
        guard.is_some_and(|guard| {
            self.flow.site(guard).is_test && !self.parameters.is_size_test(guard)
        })
    }

    pub fn suggest_write(&mut self, write: &Write, weight: f32) {
        if let Some(location) = write.location() {
            let verb = self.parameters.recording.verb();
            self.suggest(
                location,
                weight,
                &format!("{verb} {} on {}", write.label, write.short_place()),
            );
        }
    }

    /// Follows the tests of the call around an invocation, or of that invocation if there is none.
    pub fn follow_tests(&mut self, invocation: Option<usize>, weight: f32) {
        let parameters = self.parameters;
        match (parameters.tree.node_around(invocation), invocation) {
            (Some(node), _) => {
                self.follow_decisions(|event| parameters.node_at(event) == Some(node), weight);
            }
            (None, Some(invocation)) => self.follow_own_tests(invocation, weight),
            (None, None) => {}
        }
    }

    /// Follows the tests of one invocation, without those of its helpers.
    pub fn follow_own_tests(&mut self, invocation: usize, weight: f32) {
        let flow = self.flow;
        self.follow_decisions(|event| flow.events[event].invocation == invocation, weight);
    }

    /// Follows the tests, and the ends of loops, among some events.
    fn follow_decisions(&mut self, is_among: impl Fn(usize) -> bool, weight: f32) {
        /// Of a test in a long loop, only the last outcomes are followed.
        const MAX_DECISIONS: usize = 40;
        let flow = self.flow;
        let decides =
            |&event: &usize| flow.site(event).is_test || flow.kind(event) == SiteKind::End;
        let decisions =
            (0..flow.events.len()).rev().filter(decides).filter(|&event| is_among(event));
        for decision in decisions.take(MAX_DECISIONS) {
            if flow.kind(decision) == SiteKind::End && flow.number(decision) == Some(0) {
                self.accuse(decision, weight / LIKELY);
            }
            self.follow_choice(decision, weight);
        }
    }

    /// Points at where the hole is read and handed on, if the run behaves as if it were elsewhere.
    pub fn explain_other_hole(&mut self, printed: Option<&Tiling>, has_stray_mark: bool) {
        let parameters = self.parameters;
        let problem = parameters.recording.problem;
        let Cell { row, col } = problem.hole();
        let solved = printed.and_then(Tiling::solved).map(|solved| solved.hole());
        let is_swapped = row != col && solved == Some(Cell::new(col, row));
        let first_tile = Call::root(problem.side(), Cell::new(col, row)).tile();
        let looks_swapped = first_tile != problem.root().tile()
            && (1..3).all(|index| {
                parameters.recording.writes.len() > index
                    && parameters
                        .recording
                        .cell(index)
                        .is_some_and(|cell| first_tile.contains(&cell))
            });
        let weight = match (is_swapped, has_stray_mark) {
            (true, true) => PROVEN,
            (true, false) => LIKELY,
            _ if looks_swapped || has_stray_mark => POSSIBLE,
            _ => return,
        };
        self.suggest_reading(weight);
        let first_tile = parameters.recording.writes.get(1).and_then(|write| write.invocation);
        let trace = &parameters.recording.trace;
        let mut invocation = first_tile;
        while let Some(index) = invocation
            && let Some(caller) = trace.invocations[index].caller
        {
            let callee = &trace.invocations[index];
            let numbers: Vec<i64> =
                callee.arguments.iter().flat_map(|argument| argument.numbers.clone()).collect();
            let is_handed_swapped = numbers.windows(2).any(|pair| pair == [col as i64, row as i64])
                && !numbers.windows(2).any(|pair| pair == [row as i64, col as i64]);
            if is_swapped || looks_swapped {
                let share = if is_handed_swapped { CERTAIN } else { POSSIBLE };
                if numbers.len() >= 2 {
                    self.suggest_call(index, weight.max(LIKELY) * share * LIKELY);
                }
            }
            invocation = Some(caller.invocation);
        }
    }

    /// Points at the line that reads the hole's row.
    pub fn suggest_reading(&mut self, weight: f32) {
        let row = self.parameters.recording.problem.hole().row;
        if let Some(event) = self.parameters.input.hole[0] {
            self.accuse_with(event, weight, format!("reads {row}, which is the hole's row"));
        }
    }

    /// Points at the line that makes the board, and follows its size back if that is wrong.
    pub fn explain_board(&mut self, weight: f32) {
        let recording = self.parameters.recording;
        let flow = self.flow;
        let mut events = recording.writes.iter().filter_map(|write| write.event);
        let store = events.find(|&event| flow.kind(event) == SiteKind::Store);
        let Some(&board) = store.and_then(|store| flow.events[store].operands.first()) else {
            return;
        };
        let maker = flow.maker(board);
        let side = recording.problem.side();
        match recording.target {
            WriteTarget::Watched { has_one_row: true, .. } => {
                match flow.copies(board).find(|&copy| flow.kind(copy) == SiteKind::Change) {
                    Some(change) => {
                        self.accuse_with(change, weight, "adds the same list each time".into())
                    }
                    None => self.accuse_with(maker, weight, "has one list as all its rows".into()),
                }
            }
            WriteTarget::Watched { rows: Some(rows), .. } if rows != side => {
                let message = format!("makes the board, which gets a side of {rows}, not {side}");
                self.require(flow.location(maker), weight * PLAUSIBLE, &message);
                self.follow(maker, &WrongValue::any(CERTAIN), weight);
                self.follow_items(board, weight * PLAUSIBLE);
            }
            _ => self.accuse_with(maker, weight, "makes the board".into()),
        }
    }
}

/// Returns for each written cell the cell of the tile that it is likeliest meant to be. Squared
/// distances are added up, so that a tile that is shifted as a whole is paired in its own order.
fn pair_with_nearest(written: &[Position], tile: [Position; 3]) -> Vec<Position> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let distance = |a: &Position, b: Position| -> i128 {
        (0..2).map(|axis| i128::from(a[axis] - b[axis]).pow(2)).sum()
    };
    let total = |order: &[usize; 3]| -> i128 {
        written.iter().zip(order).map(|(cell, &index)| distance(cell, tile[index])).sum()
    };
    let best = ORDERS.into_iter().min_by_key(total).unwrap_or(ORDERS[0]);
    best.into_iter().cycle().take(written.len()).map(|index| tile[index]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shifted_tile_is_not_paired_with_the_cells_that_it_hits_by_chance() {
        let tile = [[1, 2], [2, 1], [2, 2]];
        assert_eq!(pair_with_nearest(&[[1, 3], [2, 2], [2, 3]], tile), tile);
    }
}
