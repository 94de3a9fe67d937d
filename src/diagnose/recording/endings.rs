//! Explains a run that ends badly, by a crash or a timeout.

use std::ops::Range;

use super::flow::{Flow, SiteKind};
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE, PROVEN};
use super::search::WrongValue;
use super::trace::{EndKind, Location, Trace};
use super::{Recording, WriteTarget};
use crate::diagnose::finding::{Finding, FindingKind};
use crate::diagnose::verdict::Verdict;

impl Recording {
    /// Describes the crash or the timeout that ended the run, if one did.
    pub(super) fn describe_bad_end(&self, verdict: Verdict) -> Option<Finding> {
        let end = &self.trace.end;
        let (kind, mut message) = match end.kind {
            EndKind::Crash if end.error.starts_with("SystemExit") => {
                (FindingKind::Crash, format!("ends the program with {}", end.error))
            }
            EndKind::Crash => (FindingKind::Crash, format!("raises {}", end.error)),
            EndKind::Recursion => (FindingKind::EndlessRecursion, "raises RecursionError".into()),
            // Watching slows a program down, so only the plain run's verdict tells that it hangs.
            EndKind::Timeout | EndKind::Limit if verdict == Verdict::Timeout => {
                (FindingKind::Hang, "is still running when the recording ends".into())
            }
            _ => return None,
        };
        if let Some(rows) = self.too_few_rows() {
            let side = self.problem.side();
            message += &format!(". Its board has {rows} of the {side} rows that it needs");
        }
        // The line of an endless loop at which the time runs out differs from run to run.
        let location = match self.trace.find_endless_loop() {
            Some(test) => Some(self.trace.flow.location(test)),
            None => end.location,
        };
        Some(self.finding_at_end(kind, message, self.trace.stack(location), None))
    }

    /// Returns the number of rows of the program's board, if that is too small.
    pub(super) fn too_few_rows(&self) -> Option<usize> {
        match self.target {
            WriteTarget::Watched { rows: Some(rows), .. } if rows < self.problem.side() => {
                Some(rows)
            }
            _ => None,
        }
    }
}

impl Trace {
    /// Returns the last recorded test of the `while` loop that the run was in when it was stopped.
    fn find_endless_loop(&self) -> Option<usize> {
        if !matches!(self.end.kind, EndKind::Timeout | EndKind::Limit) {
            return None;
        }
        let flow = &self.flow;
        let is_while_test = |&event: &usize| {
            let (line, _) = self.site_in_line(flow.site(event));
            flow.site(event).is_test && line.trim_start().starts_with("while")
        };
        let test = flow.last_turns().rfind(is_while_test)?;
        // Only the first values are recorded, so the run may have left that loop since.
        let invocation = flow.events[test].invocation;
        let running =
            self.outwards_from(self.end.location).find(|at| at.invocation == invocation)?;
        let in_loop =
            flow.last_turns().filter(|&event| flow.events[event].invocation == invocation);
        let last_line = in_loop.map(|event| flow.site(event).line).max()?;
        if (flow.site(test).line..=last_line).contains(&running.line) { Some(test) } else { None }
    }
}

impl Flow {
    /// Returns the last events. In an endless loop, so many are taken to hold a whole turn of it.
    fn last_turns(&self) -> Range<usize> {
        self.events.len().saturating_sub(400)..self.events.len()
    }
}

impl Origin<'_> {
    /// Follows back the values with which the run's last line failed.
    pub fn explain_end(&mut self) {
        let recording = self.parameters.recording;
        let end = &recording.trace.end;
        let Some(location) = end.location else {
            return;
        };
        if recording.too_few_rows().is_some() {
            self.explain_board(PROVEN);
        }
        let error = end.error.split(':').next().unwrap_or_default();
        if error == "UnboundLocalError" {
            let name = end.error.split('\'').nth(1).unwrap_or_default();
            let message = format!(
                "begins a function that assigns to `{name}`. Before it, declare that name `global` \
                 or `nonlocal`, or give it a value"
            );
            self.suggest_first_statement(location.invocation, PLAUSIBLE, &message);
        }
        if matches!(end.kind, EndKind::Timeout | EndKind::Limit) {
            self.explain_endless_loop();
        }
        let source = recording.trace.file_at(location).line(location.line);
        if error == "SystemExit" || source.trim_start().starts_with("raise ") {
            self.explain_deliberate_end();
            return;
        }
        // A name that is not defined is a mistake whatever the values are.
        if matches!(error, "NameError" | "UnboundLocalError") {
            return;
        }
        let has_wrong_type = |operand: usize| self.flow.text(operand).is_some_and(is_of_wrong_type);
        let mut mistyped = end.operands.clone();
        mistyped.retain(|&operand| has_wrong_type(operand));
        if error == "TypeError" && !mistyped.is_empty() {
            for operand in mistyped {
                self.explain_type(operand);
            }
            return;
        }
        for &operand in &end.operands {
            if self.flow.text(operand) == Some("None") {
                self.explain_none(operand);
                continue;
            }
            // An index is computed after its list, and is more often what is wrong.
            let is_index = end.operands.last() == Some(&operand) && error != "TypeError";
            let weight = if is_index { CERTAIN } else { PLAUSIBLE };
            self.follow(operand, &WrongValue::any(POSSIBLE), weight);
        }
    }

    /// Points at the last test before the program gave up, as at one that checks the input.
    fn explain_deliberate_end(&mut self) {
        let flow = self.flow;
        let last = self.parameters.recording.trace.end.operands.last().copied().unwrap_or_default();
        if let Some(test) = (0..last).rfind(|&event| flow.site(event).is_test) {
            self.accuse(test, CERTAIN);
            self.follow_choice(test, LIKELY);
        }
    }

    /// Points at the loop that the last recorded values come from, and at what decides its way.
    fn explain_endless_loop(&mut self) {
        let flow = self.flow;
        let trace = &self.parameters.recording.trace;
        let Some(test) = trace.find_endless_loop() else {
            self.follow_tests(trace.last_invocation(), LIKELY);
            return;
        };
        self.accuse(test, CERTAIN);
        self.follow_choice(test, LIKELY);
        let invocation = flow.events[test].invocation;
        let is_in_loop = |&event: &usize| flow.events[event].invocation == invocation;
        let mut turn = (flow.last_turns().start..test).filter(is_in_loop);
        for inner in turn.clone().filter(|&event| flow.site(event).is_test) {
            self.accuse(inner, PLAUSIBLE);
        }
        if let Some(before) = turn.rfind(|&event| flow.location(event) != flow.location(test)) {
            self.suggest(
                flow.location(before),
                LIKELY,
                "is the last line of each turn of the loop",
            );
        }
    }

    /// Points at the line that first made a float or a string out of what should be a whole number.
    fn explain_type(&mut self, operand: usize) {
        let flow = self.flow;
        let is_odd = |event: usize| flow.text(event).is_some_and(is_of_wrong_type);
        let history = flow.history(operand, |event| !is_odd(event));
        let is_made = |&event: &usize| is_odd(event) && flow.kind(event) != SiteKind::Constant;
        if let Some(first) = history.into_iter().rfind(is_made) {
            self.accuse(first, CERTAIN);
        }
        self.follow(operand, &WrongValue::any(0.0), POSSIBLE);
    }

    /// Points at where a `None` comes from, which is often a function that ends without a `return`.
    fn explain_none(&mut self, operand: usize) {
        let maker = self.flow.maker(operand);
        self.follow(operand, &WrongValue::any(POSSIBLE), LIKELY);
        let invocations = &self.parameters.recording.trace.invocations;
        if self.flow.kind(maker) == SiteKind::Return {
            self.accuse(maker, CERTAIN);
        } else if self.flow.kind(maker) == SiteKind::Call && maker > 0 {
            // The event before a call's own is the last of the function that it called.
            let callee = self.flow.events[maker - 1].invocation;
            if invocations[callee].caller == Some(self.flow.location(maker))
                && let Some(line) = invocations[callee].last_line
            {
                let name = &invocations[callee].function;
                let message = format!("is the last line that `{name}` runs, so it returns None");
                self.suggest(Location { invocation: callee, line }, CERTAIN, &message);
                // It may be a search that has found nothing.
                self.follow_own_tests(callee, PLAUSIBLE);
            }
        }
    }
}

/// Whether a value is a float, or a string of digits, and so is likely meant to be a whole number.
fn is_of_wrong_type(text: &str) -> bool {
    text.trim_matches('\'').parse::<f64>().is_ok()
}
