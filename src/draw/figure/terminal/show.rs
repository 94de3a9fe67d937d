//! Writing boards to a terminal.

use std::io::{BufWriter, Write};

use super::screen::Terminal;
use super::text_board::TextBoard;
use crate::board::Tiling;
use crate::draw::figure::laid_out::each_once;
use crate::draw::figure::style::{Scale, Style};
use crate::draw::figure::{highlight, lettering};
use crate::error::{Diagnostic, Error, Result, Setting};

impl Terminal {
    /// Writes the board as large as fits. Returns warnings about what did not fit.
    ///
    /// Labels are written wherever they fit, and the style's scale and margin don't count.
    ///
    /// # Errors
    /// If the crop is off the board, the style asks for what only a picture has, or the writer
    /// fails.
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
        check(style)?;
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
                writeln!(writer, "{}", lettering::sanitise(line))?;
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

fn check(style: &Style) -> Result<()> {
    let what = match style.scale {
        Scale::Canvas(..) | Scale::PrintCanvas(..) => "have a canvas size",
        _ if style.explode > 0 => "explode a board",
        _ if style.dimensions.is_some() => "mark dimensions",
        _ if style.font.is_some() => "use another font",
        _ => return Ok(()),
    };
    let cause = Diagnostic::new(format!("text in a terminal can't {what}"));
    Err(Error::Unsupported(cause.or_set(Setting::Output, "draw to a file")))
}
