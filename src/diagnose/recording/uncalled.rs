//! Explains a run that does nothing, because none of the program's functions is ever called.
//!
//! Either the file has only definitions, or its test for `__main__` is misspelt.

use super::Recording;
use super::trace::{EndKind, Location};
use crate::diagnose::finding::{Finding, FindingKind};

const MAIN_GUARD: &str = r#"if __name__ == "__main__":"#;

impl Recording {
    /// Returns a finding if the main file defines functions, and the run ended without a call of any.
    pub(super) fn describe_uncalled(&self) -> Option<Finding> {
        let trace = &self.trace;
        let source = &trace.files.first()?.text;
        let functions: Vec<&str> = source.lines().filter_map(defined_function).collect();
        let has_call = trace.invocations.iter().any(|call| functions.contains(&&*call.function));
        if functions.is_empty() || has_call || trace.invocations.is_empty() {
            return None;
        }

        let guard_line = source.lines().position(is_misspelt_guard).map(|index| index + 1);
        // `_name_` is not defined, so a guard with it raises an error.
        let has_crashed_at_guard = trace.end.kind == EndKind::Crash
            && guard_line
                .is_some_and(|line| trace.end.location.is_some_and(|end| end.line == line));
        // A program that has printed something may have done its work without its functions.
        let has_done_nothing = trace.end.kind == EndKind::Exit && trace.prints.is_empty();
        if !has_crashed_at_guard && !has_done_nothing {
            return None;
        }

        let (line, message) = match guard_line {
            Some(line) => {
                (line, format!("is misspelt. Write `{MAIN_GUARD}`, with two underscores on each side"))
            }
            None => (
                trace.invocations[0].last_line?,
                "is the last line that runs. Add code that reads the input, calls the function that \
                 tiles, and prints the board"
                    .into(),
            ),
        };
        let stack = trace.stack(Some(Location { invocation: 0, line }));
        Some(self.finding_at_end(FindingKind::NeverCalled, message, stack, None))
    }
}

/// Returns the name of the function or method that a line defines.
fn defined_function(line: &str) -> Option<&str> {
    let (name, _) = line.trim_start().strip_prefix("def ")?.split_once('(')?;
    Some(name.trim())
}

/// Whether a line is the main guard but for its underscores, spaces or capitals.
fn is_misspelt_guard(line: &str) -> bool {
    let Some((test, _)) = line.strip_prefix("if").and_then(|rest| rest.split_once(':')) else {
        return false;
    };
    let letters: String = test.chars().filter(char::is_ascii_alphabetic).collect();
    let is_guard = ["namemain", "mainname"].contains(&&*letters.to_lowercase());
    let is_right = test.contains("__name__") && test.replace('\'', "\"").contains(r#""__main__""#);
    is_guard && !is_right
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wrong_guard_is_misspelt() {
        for test in ["__name__ == 'main'", "_name_=='_main_'", "'__name__' == ' __main__'"] {
            assert!(is_misspelt_guard(&format!("if {test}:")), "{test}");
        }
        for test in ["__name__ == '__main__'", "(\"__main__\" == __name__)", "name == 'Ann'"] {
            assert!(!is_misspelt_guard(&format!("if {test}: main()")), "{test}");
        }
    }
}
