//! Follows a wrong value back to the lines that made it, and weighs those lines.
//!
//! The search goes back from the wrong value through the copies, sums and tests that led to it. It
//! stops at a value that is known to be right, such as the input or an argument that was checked. A
//! value that went into a right one only seems right, because two mistakes can cancel, so the search
//! goes on from there with less weight. The likeliest line makes a doubtful value out of right ones.
//!
//! Take `mid_col = half`, which should be `left + half`. The wrong column of a write leads to
//! `mid_col`, and that to `half`. The rows of the same tile are right and were made from `half` too,
//! so its line loses weight, and `mid_col = half` comes first.

use std::collections::BTreeMap;

use super::comparisons::{HoleComparison, Soundness};
use super::flow::{Event, SiteKind};
use super::origin::{CERTAIN, LIKELY, MIN_WEIGHT, Origin, POSSIBLE};
use super::quotes::Relation;

/// A line's weight is multiplied by this if a doubtful value comes into it from another line.
const HAS_DOUBTFUL_INPUT: f32 = 0.5;
/// It is multiplied by this for each value on the way to it that seems right.
const SEEMS_RIGHT: f32 = 0.45;
/// It is multiplied by this if the line has also made a right value.
const HAS_WORKED: f32 = 0.7;
/// It is multiplied by this if the line compares the hole with the right rows and columns.
const COMPARES_RIGHTLY: f32 = 0.5;
/// It is multiplied by this if the line only passes a helper one of several things to work with.
const ONLY_HANDS_ON: f32 = 0.5;
/// It is multiplied by this if the line only makes a list or an object that is looked at.
const IS_BACKGROUND: f32 = 0.25;
/// It is multiplied by this if the line gives a number that right programs have too.
const LOOKS_USUAL: f32 = 0.7;
/// It is multiplied by this if the line begins a loop that has as many items as such loops do.
const HAS_USUAL_LENGTH: f32 = 0.2;
/// It is multiplied by this if some of the wrong values do not come through the line.
const EXPLAINS_ONLY_SOME: f32 = 0.7;
/// It is multiplied by this for each line between it and the wrong value.
pub(super) const DISTANCE: f32 = 0.95;
/// It is multiplied by this for a test that only decides whether another test runs.
const OUTER_TEST: f32 = 0.75;
/// The most events that one value is followed through.
pub(super) const MAX_STEPS: usize = 2000;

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
    /// Whether it came through a value on this line that seems right.
    is_in_right_value: bool,
    /// Whether it came through any such value. From there back, the value is only used wrongly.
    has_passed_right_value: bool,
}

impl Path {
    fn new(weight: f32, relation: Relation) -> Self {
        Self {
            weight,
            relation,
            enters_line: true,
            is_in_right_value: false,
            has_passed_right_value: false,
        }
    }
}

impl Origin<'_> {
    /// Returns an event and those on its line that its value is made from.
    fn within_line(&self, event: usize) -> Vec<usize> {
        let location = self.flow.location(event);
        let mut events = self.flow.history(event, |inner| self.flow.location(inner) != location);
        events.retain(|&inner| self.flow.location(inner) == location);
        events
    }

    /// Follows a doubtful value back, and notes each line that it comes through.
    pub fn follow(&mut self, start: usize, doubt: &WrongValue, weight: f32) {
        self.search(start, Path::new(weight, Relation::Value), doubt);
    }

    /// Follows back several wrong values. One mistake has made them all, so a line that only some of
    /// them come through is less likely than one that they share.
    pub fn follow_all(&mut self, wrong_values: &[(usize, WrongValue)]) {
        for &(event, _) in wrong_values {
            self.doubt_copies(event);
        }
        let mut found = Vec::new();
        for (event, doubt) in wrong_values {
            let known = std::mem::take(&mut self.candidates);
            self.follow(*event, doubt, CERTAIN);
            found.extend(std::mem::replace(&mut self.candidates, known));
        }
        for (line, candidate) in &found {
            let count = found.iter().filter(|(other, _)| other == line).count();
            let share = if count == wrong_values.len() { 1.0 } else { EXPLAINS_ONLY_SOME };
            self.add(candidate.weight * share, candidate.quote.clone(), false);
        }
    }

    /// Follows back a test or an index that may have chosen wrongly.
    pub fn follow_choice(&mut self, start: usize, weight: f32) {
        self.search(start, Path::new(weight, Relation::Choice), &WrongValue::any(POSSIBLE));
    }

    fn search(&mut self, start: usize, first: Path, doubt: &WrongValue) {
        // An event has only earlier ones behind it, so each is taken after all that lead to it.
        let mut waiting = BTreeMap::from([(start, first)]);
        for _ in 0..MAX_STEPS {
            let Some((event, path)) = waiting.pop_last() else {
                break;
            };
            if path.weight < MIN_WEIGHT {
                continue;
            }
            // The value that the search starts from is wrong, whatever else it has gone into.
            let is_wrong = event == start && path.relation != Relation::Choice;
            for (input, next) in self.visit(event, path, is_wrong, doubt) {
                let known = waiting.entry(input).or_insert(next);
                let enters_line = known.enters_line || next.enters_line;
                if next.weight > known.weight {
                    *known = next;
                }
                known.enters_line = enters_line;
            }
        }
    }

    /// Weighs the line of an event that the search has come to, and returns where to go on from it.
    fn visit(
        &mut self,
        event: usize,
        mut path: Path,
        is_wrong: bool,
        doubt: &WrongValue,
    ) -> Vec<(usize, Path)> {
        let flow = self.flow;
        // The test for the base case is the guard of all the rest, and has let this call go on.
        let is_base_case_test = path.relation == Relation::Choice
            && flow.site(event).is_test
            && self.parameters.is_size_test(event);
        let is_right = is_base_case_test || !is_wrong && self.is_right(event);
        let is_loop = flow.kind(event) == SiteKind::Loop;
        if is_right && !is_loop {
            return Vec::new();
        }
        let arriving_weight = path.weight;
        let seems_right = !is_wrong && self.is_settled(event);
        if seems_right && !path.is_in_right_value {
            path.weight *= SEEMS_RIGHT;
            path.has_passed_right_value = true;
        }
        if path.enters_line && !is_right {
            self.weigh_line(event, path, doubt);
        }

        // A right loop or comparison may still be reached only by a wrong test.
        let only_guard_matters = is_right || self.parameters.compares_rightly(event);
        let mut next_paths = Vec::new();
        for (input, relation, share) in self.inputs(event, path.relation, doubt) {
            let is_guard = Some(input) == flow.events[event].guard;
            if only_guard_matters && !is_guard {
                continue;
            }
            let enters_line = is_guard || flow.location(input) != flow.location(event);
            let mut weight = if is_loop && is_guard { arriving_weight } else { path.weight };
            weight *= share;
            if enters_line {
                weight *= DISTANCE;
                if doubt.is_about_cells() && relation != Relation::Value && self.is_usual(input) {
                    weight *= LOOKS_USUAL;
                }
            }
            let is_in_right_value = seems_right && !enters_line;
            next_paths
                .push((input, Path { weight, relation, enters_line, is_in_right_value, ..path }));
        }
        next_paths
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
                let is_own_value = was_assigned && flow.events[source].value.is_some();
                inputs.push((container, relation, if is_own_value { MIN_WEIGHT } else { LIKELY }));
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
        inputs.extend(choosers.into_iter().map(|input| (input, Relation::Choice, choice)));
        inputs
    }

    fn weigh_line(&mut self, event: usize, path: Path, doubt: &WrongValue) {
        let trace = &self.parameters.recording.trace;
        // The `def` line only names its arguments, unless it has a default value for one.
        let Event { source, site, value, invocation, .. } = &self.flow.events[event];
        if self.flow.kind(event) == SiteKind::Parameter {
            let (line, span) = trace.site_in_line(self.flow.site(event));
            let has_default = line[span.unwrap_or_default().end..].trim_start().starts_with('=');
            if source.is_some() || !has_default {
                return;
            }
            if let Some(caller) = trace.invocations[*invocation].caller {
                let message = format!("passes nothing for `{}`", trace.code(event));
                self.suggest(caller, path.weight, &message);
            }
        }
        // A list that starts empty got the value later, from another line.
        let maker = self.flow.maker(event);
        let starts_empty = self.flow.kind(maker) == SiteKind::Collection
            && self.flow.events[maker].operands.is_empty()
            && self.flow.location(maker) == self.flow.location(event);
        if starts_empty && path.relation == Relation::Container {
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
        if self.flow.kind(event) == SiteKind::End && self.has_usual_length(event) {
            weight *= HAS_USUAL_LENGTH;
        }
        let instead = if path.has_passed_right_value { None } else { doubt.instead.as_deref() };
        self.add(weight, trace.quote_value(event, path.relation, instead), false);
    }
}
