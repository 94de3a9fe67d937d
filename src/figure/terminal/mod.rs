//! A board as text: box drawing with labels, in colour where the terminal has it.

mod boxes;
mod text_board;

use std::io::{BufWriter, Write};

use super::style::Style;
use super::{each_once, highlight, lettering};
use crate::board::Tiling;
use crate::error::Diagnostic;
use crate::error::{Error, Result};
use text_board::TextBoard;

/// Where a board is shown as text. The default is a pipe: plain, and of any width.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Terminal {
    /// The most characters on a line.
    pub width: Option<usize>,
    /// Whether to send 24-bit colour codes.
    pub colour: bool,
    /// Makes those the nearest of the 256 indexed colours, for a terminal that has no more.
    pub only_256_colours: bool,
}

impl Terminal {
    /// Writes the board as large as fits. Returns warnings about what did not fit.
    ///
    /// Labels are written wherever they fit, and the style's scale and margin don't count.
    ///
    /// # Errors
    /// If the crop is off the board, or the writer fails.
    pub fn show(
        &self,
        tiling: &Tiling,
        style: &Style,
        writer: impl Write,
    ) -> Result<Vec<Diagnostic>> {
        self.show_all([tiling], style, writer)
    }

    /// Like [`Self::show`], for boards one below the other, each under its heading.
    ///
    /// # Errors
    /// As [`Self::show`], or if the style asks for what a board lacks.
    pub fn show_all<'a>(
        &self,
        tilings: impl IntoIterator<Item = &'a Tiling>,
        style: &Style,
        mut writer: impl Write,
    ) -> Result<Vec<Diagnostic>> {
        self.write(&Vec::from_iter(tilings), style, &mut writer)
    }

    fn write(
        &self,
        tilings: &[&Tiling],
        style: &Style,
        writer: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>> {
        let mut warnings = Vec::new();
        highlight::check(tilings, style)?;
        if ![0, tilings.len()].contains(&style.headings.len()) {
            return Err(Error::HeadingCount { given: style.headings.len(), needed: tilings.len() });
        }
        let fit = |tiling| TextBoard::new(self, tiling, style, &mut warnings);
        let boards: Vec<TextBoard> = tilings.iter().copied().map(fit).collect::<Result<_>>()?;

        let mut writer = BufWriter::new(writer);
        for (index, board) in boards.iter().enumerate() {
            let above = if index == 0 { style.title.as_deref() } else { Some("") };
            for line in above.into_iter().chain(style.headings.get(index).map(String::as_str)) {
                writeln!(writer, "{}", lettering::tidy(line))?;
            }
            match board.inner {
                0 => board.write_pixels(&mut writer)?,
                _ => board.write_boxes(&mut writer)?,
            }
        }
        writer.flush()?;
        Ok(each_once(warnings))
    }
}
