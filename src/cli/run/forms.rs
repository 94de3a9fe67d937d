//! The forms in which programs expect their problem, other than the assignment's.
//!
//! A [`Form`] is a choice of three things: where the numbers stand, what the size is, and how the
//! hole is counted. Each list starts with the assignment's choice.

use super::program::{RunArgs, Template};

/// Where the numbers stand. In the patterns, `S` is the size, and `A` and `B` are the hole's indices.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pattern: &'static str,
    /// Whether the pattern is of arguments, and not of standard input.
    pub is_arguments: bool,
    words: &'static str,
}

impl Layout {
    const fn input(pattern: &'static str, words: &'static str) -> Self {
        Self { pattern, is_arguments: false, words }
    }

    const fn arguments(pattern: &'static str, words: &'static str) -> Self {
        Self { pattern, is_arguments: true, words }
    }
}

pub const LAYOUTS: [Layout; 9] = [
    Layout::input("S\nA B\n", "S on one line, and A and B on the next"),
    Layout::input("S\nA\nB\n", "S, A and B, each on a line of its own"),
    Layout::input("S A B\n", "S, A and B on one line"),
    Layout::input("S\nA,B\n", "S on one line, and A and B on the next, with a comma between them"),
    Layout::input("A B\nS\n", "A and B on one line, and S on the next"),
    Layout::input("A\nB\nS\n", "A, B and S, each on a line of its own"),
    Layout::input("1\nS\nA B\n", "a number of cases, then S, and then A and B on one line"),
    Layout::input("1\nS A B\n", "a number of cases, and then S, A and B on one line"),
    Layout::arguments("S A B", "S, A and B as arguments"),
];

/// The layouts of a program that chooses the hole by itself.
pub const LAYOUTS_WITHOUT_HOLE: [Layout; 2] =
    [Layout::input("S\n", "only S"), Layout::arguments("S", "only S, as an argument")];

/// One number of a problem: its placeholder in a [`Template`], and what a sentence calls it.
#[derive(Clone, Copy, PartialEq)]
pub struct Number {
    placeholder: &'static str,
    words: &'static str,
}

pub const SIZES: [Number; 2] = [
    Number { placeholder: "{n}", words: "n" },
    Number { placeholder: "{side}", words: "the side (2^n)" },
];

const ROW: Number = Number { placeholder: "{row}", words: "the row" };
const COLUMN: Number = Number { placeholder: "{col}", words: "the column" };
const ROW_FROM_ONE: Number = Number { placeholder: "{row1}", words: "the row (from 1)" };
const COLUMN_FROM_ONE: Number = Number { placeholder: "{col1}", words: "the column (from 1)" };
const ROW_UP: Number = Number { placeholder: "{up}", words: "the row (from the bottom)" };
const ROW_UP_FROM_ONE: Number =
    Number { placeholder: "{up1}", words: "the row (from 1 at the bottom)" };

pub const HOLES: [[Number; 2]; 8] = [
    [ROW, COLUMN],
    [ROW_FROM_ONE, COLUMN_FROM_ONE],
    [COLUMN, ROW],
    [COLUMN_FROM_ONE, ROW_FROM_ONE],
    [COLUMN, ROW_UP],
    [COLUMN_FROM_ONE, ROW_UP_FROM_ONE],
    [ROW_UP, COLUMN],
    [ROW_UP_FROM_ONE, COLUMN_FROM_ONE],
];

/// One way to tell a program its problem.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    pub layout: Layout,
    pub size: Number,
    pub hole: [Number; 2],
}

impl Form {
    pub const ASSIGNMENT: Self = Self { layout: LAYOUTS[0], size: SIZES[0], hole: HOLES[0] };

    /// Returns each of these layouts with each kind of size.
    pub fn with_each_size(layouts: &[Layout]) -> impl Iterator<Item = Self> {
        layouts.iter().flat_map(|&layout| SIZES.map(|size| Self { layout, size, hole: HOLES[0] }))
    }

    /// Returns the settings that send this form, with the limits of `args`.
    pub fn apply_to(self, args: &RunArgs) -> RunArgs {
        let template = Template(self.fill(self.layout.pattern, |number| number.placeholder));
        if self.layout.is_arguments {
            RunArgs { args: Some(template), ..args.clone() }
        } else {
            RunArgs { input: template, ..args.clone() }
        }
    }

    /// Returns the flag that sends this form, as it would be typed.
    pub fn flag(self) -> String {
        let name = if self.layout.is_arguments { "--args" } else { "--input" };
        let template = self.fill(self.layout.pattern, |number| number.placeholder);
        // Double quotes suit every shell here, and are the only ones that `cmd` knows.
        format!("{name} \"{}\"", template.replace('\n', r"\n"))
    }

    /// Returns words such as "n, the row and the column on one line".
    pub fn describe(self) -> String {
        self.fill(self.layout.words, |number| number.words)
    }

    fn fill(self, pattern: &str, spell: fn(Number) -> &'static str) -> String {
        pattern
            .replace('S', spell(self.size))
            .replace('A', spell(self.hole[0]))
            .replace('B', spell(self.hole[1]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_has_a_flag_and_words() {
        let form = Form { layout: LAYOUTS[1], size: SIZES[1], hole: HOLES[3] };
        assert_eq!(form.flag(), r#"--input "{side}\n{col1}\n{row1}\n""#);
        assert_eq!(
            form.describe(),
            "the side (2^n), the column (from 1) and the row (from 1), each on a line of its own"
        );
        assert_eq!(
            Form { layout: LAYOUTS[8], ..Form::ASSIGNMENT }.flag(),
            r#"--args "{n} {row} {col}""#
        );
    }
}
