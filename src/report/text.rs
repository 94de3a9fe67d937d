//! Makes users' text safe to show, and words the parts of a program that reports quote.

use std::ffi::OsStr;

use crate::board::count_noun;
use crate::diagnose::{QuotedLine, StackFrame};

/// Of a deeper stack, this many calls are listed at each end.
const LISTED_AT_EACH_END: usize = 5;

/// Spells out the control characters in a user's text, and those that reverse its direction, so that
/// it can't steer a terminal or disguise what is beside it.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// Spells a file's name with each byte that is not Unicode as an escape such as `\xE9`, so that
/// `Jos\xE9` and `Jos\xE8` stay two names. Each real backslash is written as `backslash`.
pub(super) fn spell_name(name: &OsStr, backslash: &str) -> String {
    let mut spelling = String::new();
    for chunk in name.as_encoded_bytes().utf8_chunks() {
        spelling += &chunk.valid().replace('\\', backslash);
        for byte in chunk.invalid() {
            spelling += &format!(r"\x{byte:02X}");
        }
    }
    spelling
}

/// Returns a message's first sentence, which says what is wrong. The rest says what to do about it.
pub(super) fn first_sentence(message: &str) -> &str {
    for (end, _) in message.match_indices(". ") {
        // An exception that is quoted in backticks may have sentences of its own.
        let is_in_quote = message[..end].matches('`').count() % 2 == 1;
        if !is_in_quote {
            return &message[..end];
        }
    }
    message
}

/// Returns a quoted line without its indentation, and safe to print.
pub(super) fn source_line(quote: &QuotedLine) -> String {
    printable(&quote.source.trim().replace('\t', " "))
}

/// Returns a line for each call on a stack, such as "in tile(top=0, size=2), called at line 27". The
/// middle of a deep stack is left out.
pub(super) fn describe_stack(stack: &[StackFrame]) -> Vec<String> {
    let calls: Vec<&StackFrame> =
        stack.iter().filter(|frame| frame.function != "<module>").collect();
    let mut lines: Vec<String> = calls.iter().map(|frame| describe_call(frame)).collect();
    if calls.len() > 2 * LISTED_AT_EACH_END + 1 {
        let middle = LISTED_AT_EACH_END..calls.len() - LISTED_AT_EACH_END;
        // The stack may have lost frames already, so the depths are what tell how many there were.
        let count = calls[middle.start - 1].depth - calls[middle.end].depth - 1;
        lines.splice(middle, [format!("… {} …", count_noun(count, "more call"))]);
    }
    lines
}

fn describe_call(frame: &StackFrame) -> String {
    let arguments: Vec<String> = frame
        .arguments
        .iter()
        .map(|argument| format!("{}={}", argument.name, argument.text))
        .collect();
    let caller = match &frame.called_at {
        Some((file, line)) if *file == frame.file => format!(", called at line {line}"),
        Some((file, line)) => format!(", called at {file}:{line}"),
        None => String::new(),
    };
    printable(&format!("in {}({}){caller}", frame.function, arguments.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("é\u{1b}[2J\n\u{202E}"), r"é\u{1b}[2J\n\u{202e}");
    }

    #[test]
    fn a_sentence_does_not_end_inside_a_quote() {
        assert_eq!(first_sentence("it raised `No. Stop`. Try again"), "it raised `No. Stop`");
        assert_eq!(first_sentence("it ended"), "it ended");
    }
}
