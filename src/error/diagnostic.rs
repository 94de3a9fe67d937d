//! An error, a warning or a note as a value, for each front end to word in its own way.

use std::fmt;

/// Something to tell a user: what happened, where, and the ways out.
///
/// ```
/// use plot_tiles::{Diagnostic, Setting};
///
/// let warning = Diagnostic::new("the labels don't fit").or_set(Setting::Crop, "draw a crop");
/// assert_eq!(warning.to_string(), "the labels don't fit. Draw a crop");
/// assert_eq!(warning.worded(|_| Some("--crop")), "the labels don't fit. Draw a crop (--crop)");
/// assert_eq!(warning.worded(|_| None), "the labels don't fit");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What happened.
    pub cause: String,
    /// The line of the input that it is about, from 1.
    pub line: Option<usize>,
    /// What the user can do about it. Any one is enough.
    pub remedies: Vec<Remedy>,
}

/// One way out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Remedy {
    /// What to do, such as "use a larger cell size".
    pub action: String,
    /// The setting that it takes.
    pub setting: Option<Setting>,
}

/// A choice that a front end may offer as a flag, a keyword or a control.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after the option that it stands for")]
pub enum Setting {
    AnyShape,
    Board,
    Captions,
    Cell,
    Colours,
    Columns,
    Crop,
    Delay,
    Depth,
    Duration,
    EmptyMark,
    Explode,
    Font,
    Headings,
    Highlight,
    HoleMark,
    Lines,
    Margin,
    Motion,
    Only,
    Output,
    OutsideMark,
    PerFrame,
    Sequence,
    Size,
    Zoom,
}

impl Diagnostic {
    /// Returns a diagnostic with this cause, and with no place and no remedy yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), line: None, remedies: Vec::new() }
    }

    /// Places it on a line of the input, from 1.
    pub fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Adds a remedy that takes no setting.
    pub fn or(mut self, action: impl Into<String>) -> Self {
        self.remedies.push(Remedy { action: action.into(), setting: None });
        self
    }

    /// Adds a remedy that takes a setting.
    pub fn or_set(mut self, setting: Setting, action: impl Into<String>) -> Self {
        self.remedies.push(Remedy { action: action.into(), setting: Some(setting) });
        self
    }

    /// Returns the text for a front end that has a `name` for each setting that it offers. Remedies
    /// that take any other setting are left out.
    pub fn worded(&self, name: impl Fn(Setting) -> Option<&'static str>) -> String {
        let mut actions = Vec::new();
        for remedy in &self.remedies {
            let Some(setting) = remedy.setting else {
                actions.push(remedy.action.clone());
                continue;
            };
            if let Some(setting_name) = name(setting) {
                actions.push(format!("{} ({setting_name})", remedy.action));
            }
        }
        self.text_with_actions(&actions)
    }

    /// Joins the place, the cause and some actions, as in "line 3: the cause. Do this, or that".
    fn text_with_actions(&self, actions: &[String]) -> String {
        let statement = match self.line {
            Some(line) => format!("line {line}: {}", self.cause),
            None => self.cause.clone(),
        };
        let advice = match actions {
            [] => return statement,
            [only] => only.clone(),
            [others @ .., last] => format!("{}, or {last}", others.join(", ")),
        };
        format!("{statement}. {}", capitalised(&advice))
    }
}

/// Writes it with all its remedies, and with no names for their settings.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let actions: Vec<String> =
            self.remedies.iter().map(|remedy| remedy.action.clone()).collect();
        f.write_str(&self.text_with_actions(&actions))
    }
}

/// Returns the text with its first letter in upper case.
pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_of_several_remedies_follows_an_or() {
        let diagnostic = Diagnostic::new("too wide").at(3).or("crop").or("shrink").or("give up");
        assert_eq!(diagnostic.to_string(), "line 3: too wide. Crop, shrink, or give up");
    }
}
