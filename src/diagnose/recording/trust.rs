//! Tells which values of a run are right or seem so, to steer the search for a mistake past them.

use super::flow::{Operator, SiteKind};
use super::origin::Origin;

impl Origin<'_> {
    /// Notes that a value is right, and that those which it was made from seem right. If
    /// `with_containers`, so does the choice of the tuples and lists that it was taken from.
    pub fn trust(&mut self, event: usize, with_containers: bool) {
        self.right.insert(event);
        let mut waiting = vec![event];
        while let Some(event) = waiting.pop() {
            // A test has only two outcomes, so it is often right for a wrong reason.
            if self.flow.kind(event) == SiteKind::Comparison || !self.seems_right.insert(event) {
                continue;
            }
            self.right_sites.insert(self.flow.events[event].site);
            // One right item says nothing of the others, nor does a product of 0 of its factors.
            let is_zero_product = self.flow.site(event).operators == [Operator::Mult]
                && self.flow.number(event) == Some(0);
            if self.flow.kind(event) != SiteKind::Collection && !is_zero_product {
                waiting.extend(self.flow.ingredients(event));
            }
            if with_containers {
                waiting.extend(self.flow.container(event));
            }
        }
    }

    /// Notes that a value is right, whatever it was made from.
    pub fn trust_alone(&mut self, event: usize) {
        self.right.insert(event);
    }

    /// Stops taking a wrong value for a block's half, as in `mid_col = size // 2`.
    pub fn doubt_copies(&mut self, event: usize) {
        self.halves.remove(&self.flow.maker(event));
    }

    /// Whether a value is known to be right.
    pub fn is_right(&self, event: usize) -> bool {
        self.copies_on_line(event).any(|copy| self.right.contains(&copy))
    }

    /// Whether a value is right or seems so, or is the same in every call and so tells nothing.
    pub fn is_settled(&self, event: usize) -> bool {
        self.copies_on_line(event).any(|copy| self.is_trusted(copy) || self.is_fixed_loop(copy))
    }

    fn is_trusted(&self, event: usize) -> bool {
        [&self.right, &self.seems_right, &self.halves].iter().any(|events| events.contains(&event))
    }

    /// Returns an event and its sources on its line. A variable only gives a name to the value there.
    fn copies_on_line(&self, event: usize) -> impl Iterator<Item = usize> {
        let location = self.flow.location(event);
        self.flow.copies(event).take_while(move |&copy| self.flow.location(copy) == location)
    }

    /// Whether an event computes the board's side or half of its block's, as `2 ** n` or `size // 2`.
    pub fn is_side_or_half(&self, event: usize) -> bool {
        let flow = self.flow;
        let (Some(number), &[left, right]) = (flow.number(event), &flow.events[event].operands[..])
        else {
            return false;
        };
        let operator = flow.site(event).operators.first();
        let is_halving =
            matches!(operator, Some(Operator::Div | Operator::FloorDiv | Operator::RShift))
                && flow.kind(right) == SiteKind::Constant
                && number > 0
                && flow.number(left) == Some(2 * number);
        let is_power = matches!(operator, Some(Operator::Pow | Operator::LShift))
            && flow.kind(left) == SiteKind::Constant
            && flow.number(right) == number.checked_ilog2().map(i64::from);
        match self.parameters.node_at(event) {
            Some(node) => (is_halving || is_power) && 2 * number == self.parameters.side(node),
            None => {
                is_halving || is_power && number == self.parameters.recording.problem.side() as i64
            }
        }
    }

    /// Whether an event is the test `__name__ == "__main__"`, and has let the program run.
    pub fn is_main_guard(&self, event: usize) -> bool {
        self.flow.site(event).is_test
            && self.flow.is_true(event)
            && self.parameters.recording.trace.code(event).contains("__name__")
    }

    /// Whether an event is an item of a loop such as `for q in range(4)`, which every call shares.
    fn is_fixed_loop(&self, event: usize) -> bool {
        let flow = self.flow;
        let (Some(items), Some(_)) = (flow.container(event), &flow.events[event].value) else {
            return false;
        };
        if flow.kind(event) == SiteKind::Loop {
            let location = flow.location(event);
            let history = flow.history(items, |inner| flow.location(inner) != location);
            return history.into_iter().all(|inner| flow.location(inner) == location);
        }
        let is_from_enumerate = flow.container(items).is_some_and(|whole| {
            self.parameters.recording.trace.code(whole).starts_with("enumerate(")
        });
        is_from_enumerate && flow.events[event].source.is_none()
    }

    /// Whether a loop ends after as many items as a block has rows or quadrants, or a tile has cells.
    pub fn has_usual_length(&self, end: usize) -> bool {
        let count = self.flow.number(end).unwrap_or_default();
        let is_range = self.parameters.recording.trace.code(end).starts_with("range(");
        let is_over_tile = count == 3 && !is_range && !self.picks_among_items(end);
        count > 1 && count.count_ones() == 1 || is_over_tile
    }

    /// Whether a loop tests its items, as one does that picks a tile's three cells among four.
    fn picks_among_items(&self, end: usize) -> bool {
        let flow = self.flow;
        let Some(&items) = flow.events[end].operands.first() else {
            return false;
        };
        let is_item = |event: usize| flow.container(event) == Some(items);
        let mut tests = (items..end).filter(|&event| flow.site(event).is_test);
        tests.any(|test| flow.events[test].guard.is_some_and(is_item))
    }

    /// Whether a doubtful value from another line goes into an event's value.
    pub fn has_doubtful_input(&self, event: usize, excuses_usual: bool) -> bool {
        let location = self.flow.location(event);
        let is_elsewhere = |inner: usize| self.flow.location(inner) != location;
        let is_end = |inner: usize| is_elsewhere(inner) || self.is_trusted(inner);
        let history = self.flow.history(event, is_end);
        history.into_iter().any(|input| {
            let is_copied = self.flow.copies(event).any(|copy| copy == input);
            let is_excused = excuses_usual && !is_copied && self.is_usual(input);
            let is_sound_test =
                self.flow.copies(input).any(|copy| self.parameters.compares_rightly(copy));
            is_elsewhere(input) && !self.is_settled(input) && !is_excused && !is_sound_test
        })
    }

    /// Whether a number is one that right programs have too, though nothing here vouches for it: an
    /// offset of 0 or 1 from a table, or an edge or the middle of the block, made from its corner.
    pub fn is_usual(&self, event: usize) -> bool {
        let flow = self.flow;
        let Some(number) = flow.number(event) else {
            return false;
        };
        if !matches!(
            flow.kind(flow.maker(event)),
            SiteKind::Arithmetic | SiteKind::Update | SiteKind::Call
        ) {
            let is_from_table = flow.copies(event).any(|copy| {
                let container = flow.container(copy).unwrap_or(copy);
                [flow.kind(copy), flow.kind(container)]
                    .iter()
                    .any(|kind| matches!(kind, SiteKind::Loop | SiteKind::Parameter))
                    || flow.kind(copy) == SiteKind::Variable && flow.events[copy].source.is_none()
            });
            return is_from_table && (number == 0 || number == 1);
        }
        let invocation = flow.events[event].invocation;
        let Some(block) = self.parameters.block_around(Some(invocation)) else {
            return false;
        };
        let is_given = |input: usize| {
            flow.kind(input) == SiteKind::Parameter || flow.events[input].invocation < invocation
        };
        let history = flow.history(event, is_given);
        let side = block.side as i64;
        self.parameters.due_corner(block).into_iter().any(|corner| {
            [0, side / 2 - 1, side / 2, side - 1, side].contains(&(number - corner))
                && history
                    .iter()
                    .any(|&input| is_given(input) && flow.number(input) == Some(corner))
        })
    }
}
