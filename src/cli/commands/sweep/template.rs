//! The text that a program gets on its standard input.

use plot_tiles::{Cell, Problem};

const PLACEHOLDERS: [&str; 6] = ["{n}", "{side}", "{row}", "{col}", "{row1}", "{col1}"];

#[derive(Clone)]
pub struct Template(String);

impl Template {
    /// Takes `\n` and `\t` as escapes, since shells pass them on as typed.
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
        let unescape =
            |part: &str| part.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\r", "\r");
        Ok(Self(text.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\")))
    }

    pub fn fill(&self, problem: Problem) -> String {
        let Cell { row, col } = problem.hole();
        let values = [problem.n() as usize, problem.side(), row, col, row + 1, col + 1];
        PLACEHOLDERS
            .iter()
            .zip(values)
            .fold(self.0.clone(), |text, (name, value)| text.replace(name, &value.to_string()))
    }
}
