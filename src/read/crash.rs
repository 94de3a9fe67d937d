//! Finds what Python, Java, C++ and Rust print when a program crashes.
//!
//! A report is taken out of the text before a board is looked for, since it may quote numbers that
//! look like one. Its exception and place are what a student needs to be told first.

use std::fmt;
use std::ops::Range;

use super::text::{clean, line_range, line_start, offset_in, range_in, shorten};

/// Words that start a report, and that the exception's name follows.
const OPENINGS_BEFORE_NAME: [&str; 4] = [
    "Traceback (most recent call last)",
    "Exception in thread ",
    "terminate called after throwing an instance of ",
    "uncaught exception of type ",
];

/// Words that start a report, and that are themselves the best name for what happened.
const OPENINGS_AS_NAME: [&str; 7] = [
    PYTHON_FRAME,
    "Assertion `",
    "Assertion failed",
    "Segmentation fault",
    "stack smashing detected",
    SANITIZER,
    "panicked at",
];

const PYTHON_TRACEBACK: &str = "Traceback (";
const PYTHON_FRAME: &str = "  File \"";
const SANITIZER: &str = "AddressSanitizer: ";

/// The most lines of a message that are searched for its end.
const LONGEST_MESSAGE: usize = 300;

/// A report of a crash, in a program's output or its standard error.
///
/// ```
/// use plot_tiles::Crash;
///
/// let errors = "Traceback (most recent call last):\n  File \"a.py\", line 7, in <module>\n\
///               EOFError: EOF when reading a line\n";
/// let crash = Crash::find(errors).unwrap();
/// assert_eq!(crash.to_string(), "`EOFError: EOF when reading a line` at a.py:7");
/// assert!(crash.read_past_input);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crash {
    /// The first and the last line of the report, from 1.
    pub lines: [usize; 2],
    /// Such as `IndexError`, `std::out_of_range` or `Segmentation fault`.
    pub exception: String,
    /// The start of what it says. It may be empty.
    pub message: String,
    /// The innermost file and line that is not a library's, if the report has one.
    pub place: Option<(String, usize)>,
    /// Whether the program asked for more input than it was given.
    pub read_past_input: bool,
}

impl Crash {
    /// Returns the last report in a text that names a place, or else the last of all.
    pub fn find(text: &str) -> Option<Self> {
        let cleaned = clean(text);
        let (crash, _) = Self::extract(cleaned.as_deref().unwrap_or(text))?;
        Some(crash)
    }

    /// Returns the report that [`Self::find`] does, and the text without any of its reports. Lines
    /// keep their numbers.
    pub(super) fn extract(text: &str) -> Option<(Self, String)> {
        let mut other_text = String::new();
        let mut position = 0;
        let mut last = None;
        let mut last_with_place = None;
        while let Some(bytes) = next_report(text, position) {
            let report = &text[bytes.clone()];
            other_text.push_str(&text[position..bytes.start]);
            other_text.extend(report.matches('\n'));
            position = bytes.end;
            if innermost_place(report).is_some() {
                last_with_place = Some(bytes.clone());
            }
            last = Some(bytes);
        }
        let crash = Self::parse(text, last_with_place.or(last)?);
        other_text.push_str(&text[position..]);
        Some((crash, other_text))
    }

    /// Takes apart the report that is these `bytes` of a text.
    fn parse(text: &str, bytes: Range<usize>) -> Self {
        let report = &text[bytes.clone()];
        let (exception, message) = exception_and_message(report);
        let is_scanner_at_end =
            exception.ends_with("NoSuchElementException") && report.contains("Scanner");
        Self {
            lines: line_range(text, &bytes),
            exception: shorten(exception),
            message: shorten(message),
            place: innermost_place(report).map(|(file, line)| (file.into(), line)),
            read_past_input: is_scanner_at_end || exception == "EOFError",
        }
    }
}

/// Writes the exception, its message and the place, with only the last part of the file's path.
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.message.is_empty() { "" } else { ": " };
        write!(f, "`{}{colon}{}`", self.exception, self.message)?;
        if let Some((path, line)) = &self.place {
            let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
            write!(f, " at {}:{line}", shorten(file))?;
        }
        Ok(())
    }
}

/// Returns the bytes of the first report after `position`, which is the end of a line or 0.
fn next_report(text: &str, mut position: usize) -> Option<Range<usize>> {
    loop {
        // Each opening has one of these letters and a large board has none, so it is jumped over.
        let letter = position + memchr::memchr3(b'a', b'e', b'r', &text.as_bytes()[position..])?;
        let start = line_start(text, letter);
        let mut lines = text[start..].lines();
        let first = lines.next()?;
        if let Some(column) = report_start_in(first) {
            let further = count_further_lines(first, lines.clone());
            let last = lines.take(further).last().unwrap_or(first);
            return Some(start + column..range_in(text, last).end);
        }
        position = start + first.len();
    }
}

/// Returns where in a line a report starts. A prompt or a board's last row may come before it.
fn report_start_in(line: &str) -> Option<usize> {
    let openings = OPENINGS_BEFORE_NAME.iter().chain(&OPENINGS_AS_NAME);
    let column = match openings.filter_map(|opening| line.find(opening)).min() {
        Some(column) => column,
        None => offset_in(line, line.split(' ').find(|word| names_error(word))?),
    };
    // C's `assert` names the place first, as in `a.out: tile.c:9: main: Assertion ...`.
    if innermost_place(&line[..column]).is_some() { Some(0) } else { Some(column) }
}

/// Returns whether a word is such as `IndexError:`, `java.lang.StackOverflowError` or `error:`.
/// Without a colon or a package, as in `No Error`, it is only prose.
fn names_error(word: &str) -> bool {
    let name = word.trim_end_matches(':');
    let is_class = name.ends_with("Exception") || name.ends_with("Error");
    let has_colon = name != word;
    (is_class && (has_colon || name.contains('.'))) || matches!(word, "error:" | "panic:")
}

/// Returns how many of the `lines` after a report's `first` line belong to it.
fn count_further_lines(first: &str, lines: std::str::Lines) -> usize {
    let second = lines.clone().next().unwrap_or("");
    if first.contains(PYTHON_TRACEBACK) || first.contains(PYTHON_FRAME) {
        count_python_lines(lines)
    } else if first.contains("error: ") && innermost_place(first).is_some() {
        count_compiler_lines(lines)
    } else if second.trim_start().starts_with("what():") {
        // The message of a C++ exception goes on to the next empty line.
        lines.take_while(|line| !line.is_empty()).count()
    } else if first.contains(SANITIZER) {
        // All of it must go, since its map of the memory is a grid of `00` and `fa`.
        lines.take_while(|line| !line.ends_with("==ABORTING")).count() + 1
    } else {
        count_java_lines(lines)
    }
}

/// Counts the indented frames of a traceback, the exception after them, and the rest of its
/// message.
fn count_python_lines(lines: std::str::Lines) -> usize {
    let frames: Vec<&str> =
        lines.clone().take_while(|line| line.starts_with(' ') || line.is_empty()).collect();
    // Python's own messages have one line, but one that the program raised may quote a board.
    let quotes_source = frames.iter().any(|line| line.starts_with("    "));
    let shows_raise = frames.iter().any(|line| line.contains("raise ") || line.contains("assert"));
    let may_be_raised = shows_raise || !quotes_source;

    let mut rest = lines.skip(frames.len());
    let exception = rest.next().unwrap_or("");
    let mut count = frames.len() + 1;
    // A colon announces more, even after an empty line.
    let announces_more = exception.trim_end().ends_with(':');
    let mut empty_lines = 0;
    if announces_more {
        empty_lines = rest.clone().take_while(|line| line.is_empty()).count();
    }
    if may_be_raised || announces_more {
        count += empty_lines + rest.skip(empty_lines).take_while(|line| !line.is_empty()).count();
    }
    count
}

/// Counts the lines in which a compiler quotes the source, up to the last `^~~` that points at it.
fn count_compiler_lines(lines: std::str::Lines) -> usize {
    let mut count = 0;
    for (index, line) in lines.take(LONGEST_MESSAGE).enumerate() {
        if line.is_empty() {
            break;
        }
        if line.contains('^') && line.chars().all(|character| " \t|^~".contains(character)) {
            count = index + 1;
        }
    }
    count
}

/// Counts the further lines of a Java exception's message, and the frames after them.
fn count_java_lines(lines: std::str::Lines) -> usize {
    const FRAME_STARTS: [&str; 3] = ["at ", "Caused by: ", "... "];
    let message_lines = lines
        .clone()
        .take(LONGEST_MESSAGE)
        .take_while(|line| report_start_in(line).is_none())
        .position(|line| line.starts_with("\tat "))
        .unwrap_or(0);
    let is_frame =
        |line: &&str| FRAME_STARTS.iter().any(|start| line.trim_start().starts_with(start));
    message_lines + lines.skip(message_lines).take_while(is_frame).count()
}

/// Returns a report's exception and its message, which may be empty.
fn exception_and_message(report: &str) -> (&str, &str) {
    let line = exception_line(report);
    let (exception, mut message) = line.split_once(": ").unwrap_or((line, ""));
    // C++ has the message on a line of its own.
    if let Some((_, what)) = report.split_once("what():") {
        message = what.lines().next().unwrap_or(message);
    }
    // A sanitizer goes on to give addresses, which differ from run to run.
    let address = message.find(" on address 0x").or_else(|| message.find(" on unknown address"));
    if let Some(end) = address {
        message = &message[..end];
    }
    (exception.trim_matches(['\'', ':', '*', ' ']), message)
}

/// Returns the line of a report that names the exception, from that name on.
fn exception_line(report: &str) -> &str {
    let first = report.lines().next().unwrap_or(report);
    if first.starts_with(PYTHON_TRACEBACK) || first.starts_with(PYTHON_FRAME) {
        let mut later = report.lines().skip(1);
        return later.find(|line| !line.starts_with(' ') && !line.is_empty()).unwrap_or(first);
    }
    if let Some(thread) = first.strip_prefix("Exception in thread ") {
        // The thread's name comes first, in quotes.
        return thread.split_once("\" ").map_or(first, |(_, rest)| rest);
    }
    if let Some((_, rest)) = OPENINGS_BEFORE_NAME.iter().find_map(|words| first.split_once(words)) {
        return rest;
    }
    let start = OPENINGS_AS_NAME.iter().find_map(|words| first.find(words));
    &first[start.unwrap_or(0)..]
}

/// Returns the innermost file and line of a report that is not a library's.
fn innermost_place(report: &str) -> Option<(&str, usize)> {
    const LIBRARIES: [&str; 9] = [
        "/lib/python",
        "\\Lib\\",
        "<frozen ",
        "at java.",
        "at jdk.",
        "/usr/include/",
        "sanitizer",
        "/sysdeps/",
        "libc_start",
    ];
    let own_lines =
        report.lines().filter(|line| !LIBRARIES.iter().any(|library| line.contains(library)));
    // Python names the innermost frame last, and the others name it first.
    if let Some(place) = own_lines.clone().rev().find_map(parse_python_frame) {
        return Some(place);
    }
    own_lines.flat_map(|line| line.split([' ', '('])).find_map(parse_file_and_line)
}

/// Parses a line such as `  File "a.py", line 7, in tile`.
fn parse_python_frame(line: &str) -> Option<(&str, usize)> {
    let (file, rest) = line.strip_prefix(PYTHON_FRAME)?.split_once("\", line ")?;
    Some((file, leading_number(rest)?))
}

/// Parses a word such as `Main.java:12)` or `tile.cpp:9:5`.
fn parse_file_and_line(word: &str) -> Option<(&str, usize)> {
    const EXTENSIONS: [&str; 7] = [".java", ".c", ".cc", ".cpp", ".h", ".hpp", ".rs"];
    let (file, rest) = word.split_once(':')?;
    if !EXTENSIONS.iter().any(|extension| file.ends_with(extension)) {
        return None;
    }
    Some((file, leading_number(rest)?))
}

fn leading_number(text: &str) -> Option<usize> {
    text.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_is_taken_out_and_lines_keep_their_numbers() {
        let text = "1 1\n1 0 Exception in thread \"main\" java.lang.Error: no\n\
                    \tat java.base/Arrays.fill(Arrays.java:3)\n\tat Main.tile(Main.java:12)\nend\n";
        let (crash, other_text) = Crash::extract(text).unwrap();
        assert_eq!(other_text, "1 1\n1 0 \n\n\nend\n");
        assert_eq!(crash.lines, [2, 4]);
        assert_eq!(crash.to_string(), "`java.lang.Error: no` at Main.java:12");
    }

    #[test]
    fn a_report_with_a_place_wins_over_a_later_one_without() {
        let text = "a.out: tile.c:9: main: Assertion `n > 0' failed.\n\nSegmentation fault\n";
        assert_eq!(Crash::find(text).unwrap().place, Some(("tile.c".into(), 9)));
    }

    #[test]
    fn prose_about_errors_is_no_report() {
        assert_eq!(Crash::find("No Error found\nExceptions raised: 0\n"), None);
    }
}
