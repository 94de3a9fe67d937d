//! Explains a run that ends badly, by a crash or a timeout.

use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, POSSIBLE, PROVEN, WrongValue};
use super::trace::{EndKind, Location};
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
        Some(self.finding_at_end(kind, message, self.trace.stack(end.location), None))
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
            let line = recording.trace.invocations[location.invocation].first_line;
            let message = "has an assignment to that name, and no `global` or `nonlocal` for it";
            self.suggest(Location { line, ..location }, LIKELY * LIKELY, message);
        }
        if matches!(end.kind, EndKind::Timeout | EndKind::Limit) {
            self.follow_tests(Some(location.invocation), LIKELY);
        }
        if ![
            "TypeError",
            "IndexError",
            "KeyError",
            "ValueError",
            "ZeroDivisionError",
            "AttributeError",
        ]
        .contains(&error)
        {
            return;
        }
        for &operand in &end.operands {
            let is_last = end.operands.last() == Some(&operand);
            match self.flow.text(operand) {
                Some("None") => self.explain_none(operand),
                Some(text) if error == "TypeError" && is_of_wrong_type(text) => {
                    self.explain_type(operand);
                }
                _ if is_last && error != "TypeError" => {
                    self.accuse(self.flow.maker(operand), POSSIBLE);
                    self.follow(operand, &WrongValue::any(POSSIBLE), CERTAIN);
                }
                _ => {}
            }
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
            }
        }
    }
}

/// Whether a value is a float, or a string of digits, and so is likely meant to be a whole number.
fn is_of_wrong_type(text: &str) -> bool {
    text.trim_matches('\'').parse::<f64>().is_ok()
}
