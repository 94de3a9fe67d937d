//! Collects the lines that may need the edit, each with a weight, and chooses those to quote.
//!
//! The weights only order the lines. They were chosen on model-written programs with known mistakes.

use std::collections::{BTreeMap, HashSet};

use super::flow::Flow;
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
/// The weight of what explains it about as often as not.
pub(super) const PLAUSIBLE: f32 = 0.7;
/// The weight of what seldom does.
pub(super) const POSSIBLE: f32 = 0.35;
/// The weight of the line at which the mistake shows, unless the search gives it more.
pub(super) const SYMPTOM: f32 = 0.0;

/// What has less weight than this is not followed.
pub(super) const MIN_WEIGHT: f32 = 0.1;

/// The most lines that are quoted, if all are nearly as likely as the first.
const MAX_LINES: usize = 8;
/// The most lines that are quoted otherwise.
const USUAL_LINES: usize = 5;

/// A line that may be quoted.
pub(super) struct QuoteCandidate {
    pub weight: f32,
    pub quote: QuotedLine,
    /// Whether it is quoted whatever its weight, with the message that it has.
    is_required: bool,
}

/// The search for the lines behind one finding.
pub(super) struct Origin<'a> {
    pub parameters: &'a Parameters<'a>,
    pub flow: &'a Flow,
    /// The events whose values are known to be right.
    pub right: HashSet<usize>,
    /// The events whose values seem right, because they went into those.
    pub seems_right: HashSet<usize>,
    /// The sites of those events.
    pub right_sites: HashSet<usize>,
    /// The events that compute the board's side or half of a block's. They seem right on sight.
    pub halves: HashSet<usize>,
    /// By file and line.
    pub candidates: BTreeMap<(String, usize), QuoteCandidate>,
}

impl<'a> Origin<'a> {
    /// Starts a search in which the input, each block's half and the right arguments are trusted.
    pub fn new(parameters: &'a Parameters<'a>) -> Self {
        let mut origin = Self {
            parameters,
            flow: &parameters.recording.trace.flow,
            right: HashSet::new(),
            seems_right: HashSet::new(),
            right_sites: HashSet::new(),
            halves: HashSet::new(),
            candidates: BTreeMap::new(),
        };
        let input = parameters.input;
        origin.right.extend(input.hole.into_iter().chain([input.n]).flatten());
        for event in 0..origin.flow.events.len() {
            if origin.is_side_or_half(event) {
                origin.halves.insert(event);
            } else if origin.is_main_guard(event) {
                origin.right.insert(event);
            }
        }
        for (event, is_whole) in parameters.right_arguments() {
            origin.trust(event, is_whole);
        }
        origin
    }

    /// Notes the line of an event, with its value.
    pub fn accuse(&mut self, event: usize, weight: f32) {
        let quote = self.parameters.recording.trace.quote_value(event, Relation::Value, None);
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

    /// Notes the line that makes an invocation, with the arguments that it passes.
    pub fn suggest_call(&mut self, invocation: usize, weight: f32) {
        let callee = &self.parameters.recording.trace.invocations[invocation];
        let arguments: Vec<String> =
            callee.arguments.iter().map(|given| format!("{}={}", given.name, given.text)).collect();
        if let Some(caller) = callee.caller
            && !arguments.is_empty()
        {
            self.suggest(caller, weight, &format!("passes {}", arguments.join(", ")));
        }
    }

    /// Like [`Self::suggest`], but the line is sure to be quoted, and with this message.
    pub fn require(&mut self, location: Location, weight: f32, message: &str) {
        self.add(weight, self.parameters.recording.trace.quote_line(location, message), true);
    }

    pub fn add(&mut self, weight: f32, quote: QuotedLine, is_required: bool) {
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
        self.accuse_idle_statements();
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
