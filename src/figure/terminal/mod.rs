//! A board as text: box drawing with labels, in colour where the terminal has it.

mod picture;

use std::io::{BufWriter, Write};

use unicode_width::UnicodeWidthStr;

use super::steps::{self, Timeline};
use super::style::Style;
use super::{text, view};
use crate::board::{Label, Tiling};
use crate::error::{Error, Result};
use picture::Picture;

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
    /// Labels are always written, and the style's scale and margin don't count.
    ///
    /// # Errors
    /// If the crop is off the board, or the writer fails.
    pub fn show(&self, tiling: &Tiling, style: &Style, writer: impl Write) -> Result<Vec<String>> {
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
    ) -> Result<Vec<String>> {
        self.write(&Vec::from_iter(tilings), style, &mut writer)
    }

    fn write(
        &self,
        tilings: &[&Tiling],
        style: &Style,
        writer: &mut dyn Write,
    ) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        view::check_highlight(tilings, style)?;
        if ![0, tilings.len()].contains(&style.headings.len()) {
            return Err(Error::HeadingCount { given: style.headings.len(), needed: tilings.len() });
        }
        let fit = |tiling| self.fit(tiling, style, &mut warnings);
        let pictures: Vec<Picture> = tilings.iter().copied().map(fit).collect::<Result<_>>()?;

        let mut writer = BufWriter::new(writer);
        for (index, picture) in pictures.iter().enumerate() {
            let above = if index == 0 { style.title.as_deref() } else { Some("") };
            for line in above.into_iter().chain(style.headings.get(index).map(String::as_str)) {
                writeln!(writer, "{}", text::tidy(line))?;
            }
            match picture.inner {
                0 => picture.write_pixels(&mut writer)?,
                _ => picture.write_boxes(&mut writer)?,
            }
        }
        writer.flush()?;
        warnings.dedup();
        Ok(warnings)
    }

    fn fit<'a>(
        &self,
        tiling: &'a Tiling,
        style: &'a Style,
        warnings: &mut Vec<String>,
    ) -> Result<Picture<'a>> {
        steps::check_quadrants(tiling, style, None)?;
        let mut window = style.window(tiling.grid.region())?;
        let gutter = if style.axes { (window.rows.end - 1).to_string().len() + 1 } else { 0 };
        let room = self.width.map_or(usize::MAX, |width| width.saturating_sub(gutter).max(3));
        let labels =
            window.cells().map(|cell| tiling.grid[cell]).filter(|&label| label != Label::EMPTY);
        let widest =
            labels.map(|label| tiling.grid.names.brief(label).width()).max().unwrap_or(1).max(1);
        let widest =
            widest.max(style.empty_label.as_deref().map_or(0, |label| one_line(label).width()));
        // Each cell has a border on its left, and the last one on its right too.
        let fitting = ((room - 1) / window.cols.len()).saturating_sub(1).min(widest + 2);
        let as_pixels = fitting == 0 && self.colour;

        let most = if as_pixels { room } else { (room - 1) / 2 };
        if window.cols.len() > most {
            window.cols.end = window.cols.start + most;
            window.rows.end = window.rows.end.min(window.rows.start + most);
            warnings.push(format!("only {window} fit the terminal: use a crop, or draw to a file"));
        } else if fitting < widest {
            warnings.push(
                "the labels don't fit the terminal and are left out: widen it, use a crop, or \
                 draw to a file"
                    .into(),
            );
        }

        let fills = self.colour.then(|| {
            let mut fills = style.colouring().fills(tiling, None);
            warnings.extend(style.colouring().warnings(tiling, &fills));
            for (fill, _) in fills
                .iter_mut()
                .zip(view::pale_tiles(tiling, style))
                .filter(|(_, is_pale)| *is_pale)
            {
                *fill = style.theme.pale(*fill);
            }
            fills
        });
        let timeline = Timeline::still(tiling, style);
        Ok(Picture {
            tiling,
            style,
            window,
            fills,
            gutter,
            inner: if as_pixels { 0 } else { fitting.max(1) },
            labels: fitting >= widest,
            pretend_holes: timeline.pretend_holes.iter().map(|&(cell, _)| cell).collect(),
            timeline,
            only_256_colours: self.only_256_colours,
        })
    }
}

fn one_line(label: &str) -> String {
    text::tidy(label).replace('\n', " ")
}
