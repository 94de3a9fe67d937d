//! What an output is, in one word, and where its text first differs from the reference's.

use std::fmt;

use crate::board::{Dialect, FaultKind, Grid, Label, Tiling};

/// What an output is. Verdicts sort from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The reference's text, apart from encoding, line ends and trailing white space.
    Exact,
    /// The reference's numbers, with other padding, separators or text around them.
    Reformatted,
    /// The reference's tiles, each with a label of its own, labelled differently.
    Renumbered,
    /// Another correct tiling.
    Valid,
    /// Correct tiles, some of which share a label.
    SharedLabels,
    /// Not a tiling of this board.
    Invalid,
    /// No board was found: [`read`](crate::read) gave an error.
    Unreadable,
    /// The program ended with an error. This is for callers that run programs.
    Crashed,
    /// The program had to be stopped. This is for callers that run programs.
    Timeout,
}

impl Verdict {
    /// Returns the name in JSON and reports, such as `shared-labels`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Reformatted => "reformatted",
            Self::Renumbered => "renumbered",
            Self::Valid => "valid",
            Self::SharedLabels => "shared-labels",
            Self::Invalid => "invalid",
            Self::Unreadable => "unreadable",
            Self::Crashed => "crashed",
            Self::Timeout => "timeout",
        }
    }

    /// Returns a heading for all outputs with this verdict.
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Exact => "Exactly right",
            Self::Reformatted => "Printed differently",
            Self::Renumbered => "Labelled differently",
            Self::Valid => "A correct tiling",
            Self::SharedLabels => "Tiles share a label",
            Self::Invalid => "Not a tiling",
            Self::Unreadable => "No board was found",
            Self::Crashed => "The program crashed",
            Self::Timeout => "The program did not finish",
        }
    }

    /// Returns what the verdict says of an output, as a phrase to follow its name.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Exact => "the reference's text",
            Self::Reformatted => "the reference's numbers, printed differently",
            Self::Renumbered => "the reference's tiles, labelled differently",
            Self::Valid => "a correct tiling, but not the reference",
            Self::SharedLabels => "correct tiles, some of which share a label",
            Self::Invalid => "not a tiling of this board",
            Self::Unreadable => "no board was found",
            Self::Crashed => "the program ended with an error",
            Self::Timeout => "the program had to be stopped",
        }
    }

    /// Returns the verdict as far as a board shows it. That is never `Exact`, which only the text
    /// can tell from `Reformatted`.
    pub(super) fn for_board(tiling: &Tiling, dialect: Dialect) -> Self {
        if !tiling.is_sound_but_for(&[FaultKind::LabelReused]) {
            return Self::Invalid;
        }
        if !tiling.faults().is_empty() {
            return Self::SharedLabels;
        }
        let Some(problem) = tiling.problem() else {
            // A board of any shape has no reference to be compared with.
            return Self::Valid;
        };
        if !problem.root().all(&mut |call| tiling.has_tile_of(call)) {
            return Self::Valid;
        }

        let grid = &tiling.grid;
        let mut due_numbers = i64::from(dialect.first_tile())..;
        let has_reference_numbers = grid.names.number(Label::HOLE) == Some(dialect.hole())
            && problem
                .root()
                .all(&mut |call| grid.names.number(grid[call.tile()[0]]) == due_numbers.next());
        if has_reference_numbers { Self::Reformatted } else { Self::Renumbered }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The first place at which an autograder would find a text different from the reference's.
#[derive(Debug, PartialEq)]
pub(super) struct TextDifference {
    /// The number of the line, from 1.
    line: usize,
    /// How many characters of that line are the same in both.
    same: usize,
    /// The place in the text, in bytes.
    pub offset: usize,
    /// The text's line, or `None` if the text has ended.
    found: Option<String>,
    /// The reference's line, or `None` if that has ended.
    expected: Option<String>,
}

impl TextDifference {
    /// Compares a text with a grid of the reference's numbers, as the dialect prints it. Line ends
    /// and trailing white space make no difference.
    pub fn find(text: &str, reference: &Grid, dialect: Dialect) -> Option<Self> {
        let mut lines = text.trim_end().split_inclusive('\n');
        let mut line_start = 0;
        // One more line than the board has is read, to see that the text ends there.
        for row in 0..=reference.rows {
            let line = lines.next();
            let found = line.map(str::trim_end);
            let due = if row < reference.rows { Some(dialect.line(reference, row)) } else { None };
            let expected = due.as_deref().map(str::trim_end);
            if found != expected {
                let pairs = found.unwrap_or("").chars().zip(expected.unwrap_or("").chars());
                // The reference is ASCII, so each of these characters is one byte.
                let same = pairs.take_while(|(found, expected)| found == expected).count();
                return Some(Self {
                    line: row + 1,
                    same,
                    offset: line_start + same,
                    found: found.map(String::from),
                    expected: expected.map(String::from),
                });
            }
            line_start += line.map_or(0, str::len);
        }
        None
    }

    /// Words it as a place in the output: `line 1, column 3 has "," where the reference has " 02"`.
    pub fn describe(&self) -> String {
        const QUOTED_CHARACTERS: usize = 16;
        let quote = |line: &Option<String>| match line {
            None => "the end of the output".into(),
            Some(line) => quote_part(line, self.same, QUOTED_CHARACTERS)
                .unwrap_or_else(|| "the end of the line".into()),
        };
        format!(
            "line {}, column {} has {} where the reference has {}",
            self.line,
            self.same + 1,
            quote(&self.found),
            quote(&self.expected)
        )
    }

    /// Words it as what a line of the program does. The quotes start before the difference, so that
    /// the student knows the text that the line prints.
    pub fn describe_as_print(&self) -> String {
        const QUOTED_CHARACTERS: usize = 60;
        let start = self.same.saturating_sub(QUOTED_CHARACTERS / 2);
        let quote = |line: &Option<String>| {
            quote_part(line.as_deref().unwrap_or(""), start, QUOTED_CHARACTERS)
                .unwrap_or_else(|| "nothing".into())
        };
        format!(
            "prints {} on line {} of the output, where the reference has {}",
            quote(&self.found),
            self.line,
            quote(&self.expected)
        )
    }
}

/// Quotes up to `length` characters of a line from `start` on, unless there are none.
fn quote_part(line: &str, start: usize, length: usize) -> Option<String> {
    let part: String = line.chars().skip(start).take(length).map(spell_character).collect();
    if part.is_empty() { None } else { Some(format!("\"{part}\"")) }
}

/// Returns a character as it is, or its name if it can't be seen or would pass for a space.
fn spell_character(character: char) -> String {
    match character {
        '\t' => "<tab>".into(),
        '\r' => "<carriage return>".into(),
        '\u{1b}' => "<escape>".into(),
        '\u{a0}' => "<no-break space>".into(),
        '\\' | '"' | '\'' => character.into(),
        // Rust escapes the other characters that have no shape of their own.
        _ if character.escape_debug().len() > 1 => format!("<U+{:04X}>", u32::from(character)),
        _ => character.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Problem};

    /// Compares a text with "-1 00\n00 00\n".
    fn difference(text: &str) -> Option<TextDifference> {
        let reference = Problem::new(1, Cell::new(0, 0)).unwrap().solve(Dialect::Assignment);
        TextDifference::find(text, &reference.grid, Dialect::Assignment)
    }

    #[test]
    fn line_ends_and_trailing_space_make_no_difference() {
        assert_eq!(difference("-1 00 \r\n00 00\n\n"), None);
    }

    #[test]
    fn a_difference_has_its_line_column_and_byte() {
        let found = difference("-1 00\r\n00,00\n").unwrap();
        assert_eq!(found.offset, 9);
        assert_eq!(found.describe(), r#"line 2, column 3 has ",00" where the reference has " 00""#);
    }

    #[test]
    fn a_quote_names_unseen_characters_and_leaves_the_others() {
        let quote = quote_part("\u{a0}é\t\\n \"\u{200b}", 0, 16).unwrap();
        assert_eq!(quote, r#""<no-break space>é<tab>\n "<U+200B>""#);
    }

    #[test]
    fn a_line_too_many_is_a_difference() {
        let found = difference("-1 00\n00 00\ndone\n").unwrap();
        assert_eq!(
            found.describe_as_print(),
            r#"prints "done" on line 3 of the output, where the reference has nothing"#
        );
    }
}
