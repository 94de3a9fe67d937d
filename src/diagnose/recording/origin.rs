//! Follows a wrong value back to the lines that made it, and ranks those lines.
//!
//! A value is known to be right if it went into an argument or a write that is right. The search
//! goes back from the wrong value through the copies, sums and tests that led to it, and stops at
//! such values. The likeliest line is one that makes a doubtful value out of right ones.
//!
//! Take `mid_col = half`, which should be `left + half`. The wrong column of a write leads to
//! `mid_col`, and that to `half`. The rows of the same tile are right and were made from `half` too,
//! so the search ends there, and `mid_col = half` comes first.
//!
//! The weights below only order the lines. They were chosen on the programs in `tests/programs`.

use std::collections::{BTreeMap, HashSet};

use super::comparisons::{HoleComparison, Soundness};
use super::flow::{Event, Flow, SiteKind};
use super::parameters::Parameters;
use super::quotes::{QuotedLine, Relation};
use super::trace::Location;
use crate::diagnose::finding::Finding;

/// The weight of a line that was seen to do wrong with right values.
pub(super) const PROVEN: f32 = 1.4;
/// The weight of the value that is wrong.
pub(super) const CERTAIN: f32 = 1.0;
/// The weight of what often explains this kind of mistake.
pub(super) const LIKELY: f32 = 0.85;
/// The weight of what seldom does.
pub(super) const POSSIBLE: f32 = 0.35;
/// The weight of the line at which the mistake shows, unless the search gives it more.
pub(super) const SYMPTOM: f32 = 0.0;

/// A line's weight is multiplied by this if a doubtful value comes into it from another line.
const HAS_DOUBTFUL_INPUT: f32 = 0.5;
/// It is multiplied by this if the line has also made a right value.
const HAS_WORKED: f32 = 0.7;
/// It is multiplied by this if the line compares the hole with the right rows and columns.
const COMPARES_RIGHTLY: f32 = 0.5;
/// It is multiplied by this if the line only passes a helper one of several things to work with.
const ONLY_HANDS_ON: f32 = 0.5;
/// It is multiplied by this if the line only makes a list or an object that is looked at.
const IS_BACKGROUND: f32 = 0.25;
/// It is multiplied by this if the line gives a number that right programs have too.
const LOOKS_USUAL: f32 = 0.55;
/// It is multiplied by this for each line between it and the wrong value.
const DISTANCE: f32 = 0.95;
/// It is multiplied by this for a test that only decides whether another test runs.
const OUTER_TEST: f32 = 0.75;
/// What has less weight than this is not followed.
const MIN_WEIGHT: f32 = 0.1;
/// The most events that one value is followed through.
const MAX_STEPS: usize = 2000;

/// The most lines that are quoted, if all are nearly as likely as the first.
const MAX_LINES: usize = 8;
/// The most lines that are quoted otherwise.
const USUAL_LINES: usize = 5;

/// What is known about a wrong value.
#[derive(Clone)]
pub(super) struct WrongValue {
    /// What should be instead, such as "the hole's column should be 1".
    pub instead: Option<String>,
    /// How likely it is that a test or an index chose wrongly, and not that a sum is wrong.
    pub branch_blame: f32,
}

impl WrongValue {
    pub fn number(instead: String, branch_blame: f32) -> Self {
        Self { instead: Some(instead), branch_blame }
    }

    pub fn any(branch_blame: f32) -> Self {
        Self { instead: None, branch_blame }
    }

    /// Creates the doubt about a label. The tests behind a write chose its cell, and not its label.
    pub fn label(instead: String) -> Self {
        Self::number(instead, 0.0)
    }

    fn is_about_cells(&self) -> bool {
        self.branch_blame > 0.0
    }
}

/// How the search has come to an event.
#[derive(Clone, Copy)]
struct Path {
    weight: f32,
    relation: Relation,
    /// Whether it came from another line, so that this event is the line's result.
    enters_line: bool,
}

/// A line that may be quoted.
struct QuoteCandidate {
    weight: f32,
    quote: QuotedLine,
    /// Whether it is quoted whatever its weight, with the message that it has.
    is_required: bool,
}

/// The search for the lines behind one finding.
pub(super) struct Origin<'a> {
    pub parameters: &'a Parameters<'a>,
    pub flow: &'a Flow,
    /// The events whose values are known to be right.
    pub right: HashSet<usize>,
    /// The sites of those events.
    pub right_sites: HashSet<usize>,
    /// By file and line.
    candidates: BTreeMap<(String, usize), QuoteCandidate>,
}

impl<'a> Origin<'a> {
    /// Starts a search in which the input, each block's half and the right arguments are trusted.
    pub fn new(parameters: &'a Parameters<'a>) -> Self {
        let mut origin = Self {
            parameters,
            flow: &parameters.recording.trace.flow,
            right: HashSet::new(),
            right_sites: HashSet::new(),
            candidates: BTreeMap::new(),
        };
        let input = parameters.input;
        origin.right.extend(input.hole.into_iter().chain([input.n]).flatten());
        for event in 0..origin.flow.events.len() {
            if origin.is_side_or_half(event) {
                origin.right.insert(event);
            }
        }
        for (event, is_whole) in parameters.right_arguments() {
            origin.trust(event, is_whole);
        }
        origin
    }

    /// Returns an event and those on its line that its value is made from.
    fn within_line(&self, event: usize) -> Vec<usize> {
        let location = self.flow.location(event);
        let mut events = self.flow.history(event, |inner| self.flow.location(inner) != location);
        events.retain(|&inner| self.flow.location(inner) == location);
        events
    }

    /// Follows a doubtful value back, and notes each line that it comes through.
    pub fn follow(&mut self, start: usize, doubt: &WrongValue, weight: f32) {
        self.search(start, Path { weight, relation: Relation::Value, enters_line: true }, doubt);
    }

    /// Follows back a test or an index that may have chosen wrongly.
    pub fn follow_choice(&mut self, start: usize, weight: f32) {
        let path = Path { weight, relation: Relation::Choice, enters_line: true };
        self.search(start, path, &WrongValue::any(POSSIBLE));
    }

    fn search(&mut self, start: usize, first: Path, doubt: &WrongValue) {
        // An event has only earlier ones behind it, so each is taken after all that lead to it.
        let mut waiting = BTreeMap::from([(start, first)]);
        for _ in 0..MAX_STEPS {
            let Some((event, path)) = waiting.pop_last() else {
                break;
            };
            let is_settled =
                self.is_settled(event) && (event != start || path.relation == Relation::Choice);
            let is_loop = self.flow.kind(event) == SiteKind::Loop;
            // The test for the base case is the guard of all the rest, and has let this call go on.
            let is_guard = path.relation == Relation::Choice && self.flow.site(event).is_test;
            let is_settled = is_settled || is_guard && self.parameters.is_size_test(event);
            // A block's half is trusted on sight, but may have been meant as its middle.
            let maker = self.flow.maker(event);
            if path.relation == Relation::Value
                && path.enters_line
                && self.is_side_or_half(maker)
                && self.flow.location(maker) == self.flow.location(event)
            {
                self.accuse(event, path.weight * POSSIBLE);
            }
            if path.weight < MIN_WEIGHT || is_settled && !is_loop {
                continue;
            }
            if path.enters_line && !is_settled {
                self.weigh_line(event, path, doubt);
            }
            // A right loop or comparison may still be reached only by a wrong test.
            let is_right = is_settled || self.parameters.compares_rightly(event);
            let guard = self.flow.events[event].guard;
            for (input, relation, share) in self.inputs(event, path.relation, doubt) {
                if is_right && Some(input) != guard {
                    continue;
                }
                let enters_line =
                    self.flow.location(input) != self.flow.location(event) || Some(input) == guard;
                let distance = if enters_line { DISTANCE } else { 1.0 };
                let is_usual = enters_line
                    && doubt.is_about_cells()
                    && relation != Relation::Value
                    && self.is_usual(input);
                let usual = if is_usual { LOOKS_USUAL } else { 1.0 };
                let next =
                    Path { weight: path.weight * share * distance * usual, relation, enters_line };
                let known = waiting.entry(input).or_insert(next);
                let enters_line = known.enters_line || enters_line;
                if next.weight > known.weight {
                    *known = next;
                }
                known.enters_line = enters_line;
            }
        }
    }

    /// Returns the events that an event depends on, each with its relation and its share of the blame.
    fn inputs(
        &self,
        event: usize,
        relation: Relation,
        doubt: &WrongValue,
    ) -> Vec<(usize, Relation, f32)> {
        let flow = self.flow;
        let choice = if relation == Relation::Choice { OUTER_TEST } else { doubt.branch_blame };
        let mut inputs = Vec::new();
        if let Some(source) = flow.events[event].source {
            inputs.push((source, relation, 1.0));
            if let Some(container) = flow.container(event) {
                let relation =
                    if relation == Relation::Choice { relation } else { Relation::Container };
                // A value that was assigned to its place, such as `self.count`, has not come with it.
                let was_assigned = matches!(flow.kind(source), SiteKind::Store | SiteKind::Update);
                let has_number = flow.number(source).is_some();
                inputs.push((
                    container,
                    relation,
                    if was_assigned && has_number { MIN_WEIGHT } else { LIKELY },
                ));
            }
        } else if relation != Relation::Container {
            let relation =
                if relation == Relation::Value { Relation::Ingredient } else { relation };
            inputs.extend(flow.ingredients(event).iter().map(|&input| (input, relation, 1.0)));
        } else if flow.kind(event) != SiteKind::Collection {
            // In `cells[:q] + cells[q + 1:]`, the numbers choose which items the container has.
            for &input in flow.ingredients(event) {
                let is_number = flow.number(input).is_some();
                inputs.push(if is_number {
                    (input, Relation::Choice, choice)
                } else {
                    (input, relation, 1.0)
                });
            }
        }

        let mut choosers = flow.selectors(event).to_vec();
        // A call's guard is inherited by its helpers, but tells nothing of a new block.
        let node = self.parameters.node_at(event);
        choosers.extend(
            flow.events[event].guard.filter(|&guard| self.parameters.node_at(guard) == node),
        );
        if flow.kind(event) == SiteKind::Return {
            choosers.extend(self.last_test_of_helper(event));
        }
        inputs.extend(choosers.into_iter().map(|input| (input, Relation::Choice, choice)));
        inputs
    }

    /// Returns the last test before a helper's `return`, such as that of a search that found nothing.
    fn last_test_of_helper(&self, returned: usize) -> Option<usize> {
        let invocation = self.flow.events[returned].invocation;
        (0..returned)
            .rev()
            .take_while(|&event| self.flow.events[event].invocation >= invocation)
            .find(|&event| self.flow.site(event).is_test)
            .filter(|&test| self.flow.events[test].invocation == invocation)
    }

    fn weigh_line(&mut self, event: usize, path: Path, doubt: &WrongValue) {
        // The `def` line only names its arguments, unless it has a default value for one.
        let Event { source, operands, site, value, .. } = &self.flow.events[event];
        if self.flow.kind(event) == SiteKind::Parameter
            && (source.is_some() || !operands.is_empty())
        {
            return;
        }
        let mut weight = path.weight;
        let judged: Vec<HoleComparison> = self
            .within_line(event)
            .into_iter()
            .filter_map(|inner| self.parameters.judge_comparison(inner))
            .collect();
        if !judged.is_empty()
            && judged.iter().all(|comparison| comparison.soundness == Soundness::Right)
        {
            weight *= COMPARES_RIGHTLY;
        } else if self.has_doubtful_input(event, doubt.is_about_cells()) {
            weight *= HAS_DOUBTFUL_INPUT;
        }
        let only_hands_on = matches!(self.flow.kind(event), SiteKind::Name | SiteKind::Constant);
        if only_hands_on && matches!(path.relation, Relation::Ingredient | Relation::Choice) {
            weight *= ONLY_HANDS_ON;
        }
        if value.is_none() && matches!(path.relation, Relation::Ingredient | Relation::Choice) {
            weight *= IS_BACKGROUND;
        }
        if self.right_sites.contains(site) {
            weight *= HAS_WORKED;
        }
        if path.relation == Relation::Choice && self.flow.kind(event) == SiteKind::Loop {
            // A loop is the guard of all that is in it, right or wrong.
            weight *= HAS_DOUBTFUL_INPUT;
        }
        let trace = &self.parameters.recording.trace;
        self.add(weight, trace.quote_value(event, path.relation, doubt.instead.as_deref()), false);
    }

    /// Accuses a test of a call that is seen to mistake where the block's hole is. A program without
    /// a recursion has its first tile checked so.
    pub fn check_comparisons(&mut self, node: Option<usize>) {
        let parameters = self.parameters;
        if let Some((event, comparison)) = parameters.find_wrong_comparison(node) {
            // With a bound that is far from the middle, the operator is not what is wrong.
            let blames_bound =
                !comparison.has_central_bound && self.has_doubtful_input(event, false);
            self.accuse(event, if blames_bound { LIKELY } else { PROVEN });
            self.follow(
                event,
                &WrongValue::any(POSSIBLE),
                if blames_bound { PROVEN } else { LIKELY },
            );
        }
        if let Some((test, write)) = node.and_then(|node| parameters.find_overlooked_hole(node)) {
            let message = format!(
                "takes {} for an empty cell, though it has {}",
                write.short_place(),
                write.label
            );
            self.accuse_with(test, PROVEN, message);
            self.explain_board(LIKELY);
            self.explain_label(write, "the test can't tell that from an empty cell".into());
        }
    }

    /// Notes the line of an event, with its value.
    pub fn accuse(&mut self, event: usize, weight: f32) {
        let quote = self.parameters.recording.trace.quote_value(event, Relation::Choice, None);
        self.add(weight, quote, false);
    }

    /// Notes the line of an event, with a `message` about its expression.
    pub fn accuse_with(&mut self, event: usize, weight: f32, message: String) {
        let quote = self.parameters.recording.trace.quote_expression(event, message);
        self.add(weight, quote, false);
    }

    /// Notes a line, with a `message` about what it does.
    pub fn suggest(&mut self, location: Location, weight: f32, message: &str) {
        self.add(weight, self.parameters.recording.trace.quote_line(location, message), false);
    }

    /// Like [`Self::suggest`], but the line is sure to be quoted, and with this message.
    pub fn require(&mut self, location: Location, weight: f32, message: &str) {
        self.add(weight, self.parameters.recording.trace.quote_line(location, message), true);
    }

    fn add(&mut self, weight: f32, quote: QuotedLine, is_required: bool) {
        let key = (quote.file.clone(), quote.line);
        let mut new = QuoteCandidate { weight, quote, is_required };
        if let Some(old) = self.candidates.remove(&key) {
            let weight = old.weight.max(new.weight);
            if (old.is_required, old.weight) >= (new.is_required, new.weight) {
                new = old;
            }
            new.weight = weight;
        }
        self.candidates.insert(key, new);
    }

    /// Returns a finding with the lines that were found. Its own line is among them, with this
    /// `weight` unless the search has given it more.
    pub fn conclude(mut self, finding: Finding, weight: f32) -> Finding {
        if let Some(quote) = finding.own_line() {
            self.add(weight, quote, true);
        }
        finding.with_origin(self.into_lines())
    }

    /// Returns the lines to quote, the likeliest first.
    fn into_lines(self) -> Vec<QuotedLine> {
        /// A line with less than this share of the first one's weight is left out.
        const MIN_SHARE: f32 = 0.2;
        /// Past the usual number of lines, one needs this share.
        const MIN_SHARE_OF_MANY: f32 = 0.6;
        let mut candidates: Vec<QuoteCandidate> = self.candidates.into_values().collect();
        candidates.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let best = candidates.first().map_or(0.0, |first| first.weight);
        let mut count = candidates.iter().filter(|candidate| candidate.is_required).count();
        let mut lines = Vec::new();
        for candidate in candidates {
            let share = if count < USUAL_LINES { MIN_SHARE } else { MIN_SHARE_OF_MANY };
            let has_room = count < MAX_LINES && candidate.weight >= share * best;
            if candidate.is_required || has_room {
                count += usize::from(!candidate.is_required);
                lines.push(candidate.quote);
            }
        }
        lines
    }
}
