//! What Python, Java and C++ print when a program crashes.

use std::fmt;
use std::ops::Range;

use super::text::{self, line_start, offset, shorten};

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

/// The words that start a report, and whether the exception's name comes after them.
const OPENINGS: [(&str, bool); 11] = [
    ("Traceback (most recent call last)", true),
    ("  File \"", false),
    ("Exception in thread ", true),
    ("terminate called after throwing an instance of ", true),
    ("uncaught exception of type ", true),
    ("Assertion `", false),
    ("Assertion failed", false),
    ("Segmentation fault", false),
    ("stack smashing detected", false),
    ("AddressSanitizer: ", false),
    ("panicked at", false),
];

impl Crash {
    /// The last report in a text, and rather one that names a place.
    pub fn find(text: &str) -> Option<Self> {
        Self::take(text::clean(text).as_deref().unwrap_or(text)).map(|(crash, _)| crash)
    }

    /// The same, and the text without any of its reports. Lines keep their numbers.
    pub(super) fn take(text: &str) -> Option<(Self, String)> {
        let (mut rest, mut kept, mut best) = (String::new(), 0, None::<(Range<usize>, bool)>);
        while let Some(bytes) = next_report(text, kept) {
            rest += &text[kept..bytes.start];
            rest.extend(text[bytes.clone()].matches('\n'));
            kept = bytes.end;
            let has_place = place(&text[bytes.clone()]).is_some();
            best = best.filter(|&(_, had)| had && !has_place).or(Some((bytes, has_place)));
        }
        let (bytes, _) = best?;
        let report = &text[bytes.clone()];
        let (exception, message) = headline(report);
        let is_scanner =
            exception.ends_with("NoSuchElementException") && report.contains("Scanner");
        let crash = Self {
            lines: text::lines_of(text, &bytes),
            exception: shorten(exception),
            message: shorten(message),
            place: place(report).map(|(file, line)| (file.into(), line)),
            read_past_input: is_scanner || exception == "EOFError",
        };
        Some((crash, rest + &text[kept..]))
    }
}

/// The exception, its message and the place, with only the last part of the file's path.
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colon = if self.message.is_empty() { "" } else { ": " };
        write!(f, "`{}{colon}{}`", self.exception, self.message)?;
        let Some((path, line)) = &self.place else { return Ok(()) };
        write!(f, " at {}:{line}", shorten(path.rsplit(['/', '\\']).next().unwrap_or(path)))
    }
}

/// The bytes of the first report `from` a line's end on.
fn next_report(text: &str, mut from: usize) -> Option<Range<usize>> {
    loop {
        // Each opening has one of these letters, and a large board has none.
        let start =
            line_start(text, from + memchr::memchr3(b'a', b'e', b'r', &text.as_bytes()[from..])?);
        let line = text[start..].lines().next()?;
        from = start + line.len();
        if let Some(column) = opening(line) {
            return Some(start + column..from + further_bytes(&text[start..], line));
        }
    }
}

/// Where a report starts in a line. A prompt or a board's last row may come before it.
fn opening(line: &str) -> Option<usize> {
    let names_error = |word: &&str| {
        let name = word.trim_end_matches(':');
        let is_class = name.ends_with("Exception") || name.ends_with("Error");
        is_class && (name != *word || name.contains('.')) || matches!(*word, "error:" | "panic:")
    };
    let known = OPENINGS.iter().filter_map(|(words, _)| line.find(words)).min();
    let column = known.or_else(|| line.split(' ').find(names_error).map(|it| offset(line, it)))?;
    // C's `assert` names the place first.
    Some(if place(&line[..column]).is_some() { 0 } else { column })
}

/// How many more bytes belong to a `report` after its `first` line.
fn further_bytes(report: &str, first: &str) -> usize {
    const LONGEST_MESSAGE: usize = 300;
    let lines = report.lines().skip(1);
    let is_frame = |line: &&str| {
        ["at ", "Caused by: ", "... "].iter().any(|it| line.trim_start().starts_with(it))
    };
    let length = if first.contains("Traceback (") || first.contains("  File \"") {
        traceback_length(lines.clone())
    } else if first.contains("error: ") && place(first).is_some() {
        // A compiler quotes the source, over a line that points at it.
        let points =
            |line: &str| line.contains('^') && line.chars().all(|it| " \t|^~".contains(it));
        let near = lines.clone().take(LONGEST_MESSAGE).take_while(|line| !line.is_empty());
        near.zip(1..).filter(|(line, _)| points(line)).last().map_or(0, |(_, count)| count)
    } else if lines.clone().next().is_some_and(|line| line.trim_start().starts_with("what():")) {
        lines.clone().take_while(|line| !line.is_empty()).count()
    } else if first.contains("AddressSanitizer: ") {
        // Its map of the memory is a grid of `00` and `fa`.
        lines.clone().take_while(|line| !line.ends_with("==ABORTING")).count() + 1
    } else {
        // Java's message may have several lines before the frames.
        let mut message =
            lines.clone().take(LONGEST_MESSAGE).take_while(|it| opening(it).is_none());
        let message = message.position(|it| it.starts_with("\tat ")).unwrap_or(0);
        message + lines.clone().skip(message).take_while(is_frame).count()
    };
    lines.take(length).last().map_or(0, |last| offset(report, last) + last.len() - first.len())
}

/// How many of the `lines` after a Python traceback's first are part of it. Frames are indented. The
/// exception follows, and one's own may have several lines.
fn traceback_length<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> usize {
    let frames = lines.clone().take_while(|line| line.starts_with(' ') || line.is_empty());
    let is_own = |line: &str| line.contains("raise ") || line.contains("assert");
    let has_source = frames.clone().any(|line| line.starts_with("    "));
    let is_raised = frames.clone().any(is_own) || !has_source;
    let frames = frames.count();
    let mut message = lines.skip(frames);
    // A colon announces more, even after an empty line.
    let is_announced = message.next().is_some_and(|line| line.trim_end().ends_with(':'));
    let gap = message.clone().take_while(|line| is_announced && line.is_empty()).count();
    let more = message.skip(gap).take_while(|it| (is_raised || is_announced) && !it.is_empty());
    frames + 1 + gap + more.count()
}

/// A report's exception and its message.
fn headline(report: &str) -> (&str, &str) {
    let first = report.lines().next().unwrap_or(report);
    let line = if first.starts_with("Traceback (") || first.starts_with("  File \"") {
        report.lines().skip(1).find(|it| !it.starts_with(' ') && !it.is_empty()).unwrap_or(first)
    } else if let Some(thread) = first.strip_prefix("Exception in thread ") {
        thread.split_once("\" ").map_or(first, |(_, rest)| rest)
    } else {
        let start = |&(words, is_before): &(&str, bool)| {
            Some(first.find(words)? + usize::from(is_before) * words.len())
        };
        &first[OPENINGS.iter().find_map(start).unwrap_or(0)..]
    };
    let (exception, message) = line.split_once(": ").unwrap_or((line, ""));
    let what = report.split_once("what():").and_then(|(_, what)| what.lines().next());
    let message = what.unwrap_or(message);
    // A sanitizer goes on to give addresses, which differ from run to run.
    let end = [" on address 0x", " on unknown address"].into_iter().find_map(|it| message.find(it));
    (exception.trim_matches(['\'', ':', '*', ' ']), &message[..end.unwrap_or(message.len())])
}

/// Python names the innermost frame last, and the others name it first.
fn place(report: &str) -> Option<(&str, usize)> {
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
    const SOURCES: [&str; 7] = [".java", ".c", ".cc", ".cpp", ".h", ".hpp", ".rs"];
    let own = report.lines().filter(|line| !LIBRARIES.iter().any(|it| line.contains(it)));
    let number = |rest: &str| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let python = own.clone().rev().find_map(|line| {
        let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
        Some((file, number(rest)?))
    });
    python.or_else(|| {
        own.flat_map(|line| line.split([' ', '('])).find_map(|word| {
            let (file, rest) = word.split_once(':')?;
            SOURCES.iter().any(|it| file.ends_with(it)).then_some((file, number(rest)?))
        })
    })
}
