//! The page's choices, as the library's options.

use std::collections::BTreeMap;

use plot_tiles::{
    Animation, Cell, Diagnostic, Dialect, Input, Palette, Problem, ReadOptions, Sequence, Style,
    Theme,
};

use crate::advice::{Refusal, Result};

/// Values by the names of the command's flags. Those of menus are trusted, and typed ones are not.
#[derive(PartialEq)]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    pub fn parse(json: &str) -> Result<Self> {
        Ok(Self(serde_json::from_str(json).map_err(|error| error.to_string())?))
    }

    /// Without what only picks a frame.
    pub fn at_any_step(&self) -> Self {
        let mut settings = self.0.clone();
        settings.retain(|name, _| name != "step" && name != "progress");
        Self(settings)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.text(name) == Some("1")
    }

    pub fn number(&self, name: &str) -> Result<Option<usize>> {
        self.parsed(name, "give a whole number", |text| text.parse().ok())
    }

    fn parsed<T>(&self, name: &str, help: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let value = |text| parse(text).ok_or(format!("“{text}” won't do for the {name}: {help}"));
        Ok(self.text(name).map(value).transpose()?)
    }

    pub fn problem(&self) -> Result<Problem> {
        let n = self.parsed("n", "give a whole number", |text| text.parse().ok())?;
        let board = n.zip(self.parsed("hole", "give R,C", cell)?);
        let (n, hole) = board.ok_or("no board is named".to_owned())?;
        Ok(Problem::new(n, hole)?)
    }

    /// What the program was given, if the student has said.
    pub fn input(&self) -> Option<plot_tiles::Result<Input>> {
        Some(plot_tiles::read(self.text("input")?.as_bytes(), &ReadOptions::default()))
    }

    /// How far the motion into the `step` has come, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.text("progress").and_then(|text| text.parse().ok()).unwrap_or(1.0)
    }

    pub fn dialect(&self) -> Dialect {
        match self.text("dialect") {
            Some("textbook") => Dialect::Textbook,
            _ => Dialect::Assignment,
        }
    }

    pub fn read_options(&self) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.asked = self.input().map(asked).transpose()?;
        options.hole_mark = self.text("hole-mark").map(Into::into);
        options.empty_mark = self.text("empty-mark").map(Into::into);
        options.outside_mark = self.text("outside-mark").map(Into::into);
        options.any_shape = self.is_on("any-shape");
        options.board = self.number("board")?;
        options.lines =
            self.parsed("lines", "give the first and the last, such as 3-10", |text| {
                let (first, last) = pair(text, '-', |line| line.parse().ok())?;
                (0 < first && first <= last).then_some(first..=last)
            })?;
        Ok(options)
    }

    pub fn style(&self) -> Result<Style> {
        let mut style = Style::default();
        let is_chosen = |palette: &Palette| self.text("palette") == Some(palette.name());
        style.palette = Palette::ALL.into_iter().find(is_chosen).unwrap_or_default();
        style.theme = if self.text("theme") == Some("dark") { Theme::DARK } else { Theme::LIGHT };
        if self.text("background") == Some("none") {
            style.theme = style.theme.transparent();
        }
        style.labels = self.is_on("labels");
        style.grid = self.is_on("grid");
        style.pretend_holes = self.is_on("pretend-holes");
        style.explode = self.is_on("explode").into();
        style.crop = self.parsed("crop", "give two corners, such as 0,4:3,7", |text| {
            pair(text, ':', cell).map(Into::into)
        })?;
        Ok(style)
    }

    /// `None` for a still.
    pub fn animation(&self) -> Result<Option<Animation>> {
        let mut animation = Animation::default();
        animation.sequence = match (self.text("sequence"), self.text("depth")) {
            (Some("proof"), _) if self.is_on("zoom") => Sequence::Zoom,
            (Some("proof"), Some("all")) => Sequence::Proof { depth: usize::MAX },
            (Some("proof"), _) => Sequence::Proof { depth: self.number("depth")?.unwrap_or(1) },
            (Some("levels"), _) => Sequence::Levels,
            (Some("calls"), _) => Sequence::Calls,
            (Some("holes"), _) => Sequence::Holes,
            _ => return Ok(None),
        };
        animation.captions = self.is_on("captions");
        animation.no_dividers = !self.is_on("dividers");
        animation.tree = self.is_on("tree");
        animation.motion = self.is_on("motion");
        animation.only = self.number("only")?.into_iter().collect();
        Ok(Some(animation))
    }
}

fn asked(input: plot_tiles::Result<Input>) -> Result<Problem> {
    match input {
        Ok(Input::Problem(problem)) => Ok(problem),
        Ok(Input::Output(_)) | Err(plot_tiles::Error::Unreadable(_)) => {
            let cause = "the input is three whole numbers: n, then the hole's row and column";
            Err(Refusal(Diagnostic::new(cause).or("complete it").or("leave it blank")))
        }
        Err(error) => {
            let mut why = error.diagnostic();
            why.cause = format!("in the input, {}", why.cause);
            Err(Refusal(why))
        }
    }
}

fn cell(text: &str) -> Option<Cell> {
    pair(text, ',', |index| index.parse().ok()).map(|(row, col)| Cell::new(row, col))
}

fn pair<T>(text: &str, between: char, parse: fn(&str) -> Option<T>) -> Option<(T, T)> {
    let (first, second) = text.split_once(between)?;
    parse(first.trim()).zip(parse(second.trim()))
}
