//! The text that tells a program its problem, on its standard input or in its arguments.

use plot_tiles::{Cell, Problem};

const PLACEHOLDERS: [&str; 8] =
    ["{n}", "{side}", "{row}", "{col}", "{row1}", "{col1}", "{up}", "{up1}"];

/// The handout's input.
pub const DEFAULT: &str = "{n}\n{row} {col}\n";

/// As it was typed.
#[derive(Clone)]
pub struct Template(pub String);

impl Template {
    pub fn parse(text: &str) -> Result<Self, String> {
        let braced = text
            .match_indices('{')
            .filter_map(|(start, _)| text[start..].split_inclusive('}').next());
        let mut names = braced.filter(|name| {
            name.ends_with('}') && name[1..name.len() - 1].chars().all(char::is_alphanumeric)
        });
        if let Some(unknown) = names.find(|name| !PLACEHOLDERS.contains(name)) {
            return Err(format!("{unknown} is not one of {}", PLACEHOLDERS.join(", ")));
        }
        Ok(Self(text.into()))
    }

    /// Takes `\n` and `\t` as escapes, since shells pass them on as typed.
    pub fn fill(&self, problem: Problem) -> String {
        let unescape =
            |part: &str| part.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\r", "\r");
        let text = self.0.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\");
        let (side, Cell { row, col }) = (problem.side(), problem.hole());
        let up = side - 1 - row;
        let values = [problem.n() as usize, side, row, col, row + 1, col + 1, up, up + 1];
        let pairs = PLACEHOLDERS.iter().zip(values);
        pairs.fold(text, |text, (name, value)| text.replace(name, &value.to_string()))
    }
}
