//! Writes boards as text: box drawing with labels, in colour where the terminal has it.
//!
//! This file checks the style and decides how much of a board fits. `text_board` writes that part.

mod text_board;

use std::io::{BufWriter, Write};

use unicode_width::UnicodeWidthStr;

use self::text_board::TextBoard;
use super::refusals::check_style;
use super::style::{Scale, Style};
use super::{lettering, without_repeats};
use crate::board::{Label, Region, Tiling};
use crate::error::{Diagnostic, Error, Result, Setting};

/// A line is never taken to be narrower than one cell between its two borders.
const NARROWEST_LINE: usize = 3;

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

/// How a board is fitted to the width of a terminal.
struct TextLayout {
    /// The cells that are written.
    window: Region,
    /// The characters that the row indices take at the start of each line.
    index_width: usize,
    /// The characters between the borders of a cell. `None` if the cells are too many for borders,
    /// and each is half a character in colour.
    cell_width: Option<usize>,
    has_labels: bool,
}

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
        let tilings: Vec<&Tiling> = tilings.into_iter().collect();
        self.write_boards(&tilings, style, &mut writer)
    }

    fn write_boards(
        &self,
        tilings: &[&Tiling],
        style: &Style,
        writer: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>> {
        check_suits_text(style)?;
        style.check_highlight(tilings)?;
        if !style.headings.is_empty() && style.headings.len() != tilings.len() {
            return Err(Error::HeadingCount { given: style.headings.len(), needed: tilings.len() });
        }
        // All boards are checked first, so that an error leaves nothing half written.
        let mut warnings = Vec::new();
        let mut boards = Vec::new();
        for tiling in tilings {
            check_style(tiling, style, None)?;
            let layout = self.fit(tiling, style, &mut warnings)?;
            boards.push(TextBoard::new(*self, tiling, style, layout, &mut warnings));
        }

        let mut writer = BufWriter::new(writer);
        for (index, board) in boards.iter().enumerate() {
            if index > 0 {
                writeln!(writer)?;
            } else if let Some(title) = &style.title {
                writeln!(writer, "{}", lettering::sanitise(title))?;
            }
            if let Some(heading) = style.headings.get(index) {
                writeln!(writer, "{}", lettering::sanitise(heading))?;
            }
            board.write(&mut writer)?;
        }
        writer.flush()?;
        Ok(without_repeats(warnings))
    }

    /// Fits a board to the terminal's width, and adds a warning if something has to go.
    ///
    /// The spaces around labels go first, and then the labels. Next, a terminal with colour does
    /// without borders. If the board is still too wide, only its top-left part is written.
    fn fit(
        &self,
        tiling: &Tiling,
        style: &Style,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<TextLayout> {
        let mut window = style.window(tiling.grid.region())?;
        let last_row = window.rows.end - 1;
        let index_width = if style.axes { last_row.to_string().len() + 1 } else { 0 };
        let line_width = match self.width {
            Some(width) => width.saturating_sub(index_width).max(NARROWEST_LINE),
            None => usize::MAX,
        };

        // Each cell has a border on its left, and the last one has another on its right.
        let room_in_cell = ((line_width - 1) / window.cols.len()).saturating_sub(1);
        let label_width = widest_label(tiling, &window, style);
        let has_labels = room_in_cell >= label_width;
        let has_borders = room_in_cell > 0 || !self.colour;
        let cell_width = if has_borders {
            // A label needs no more than a space on each side.
            Some(room_in_cell.clamp(1, label_width + 2))
        } else {
            None
        };

        let most_cells = if has_borders { (line_width - 1) / 2 } else { line_width };
        if window.cols.len() > most_cells {
            window.cols.end = window.cols.start + most_cells;
            window.rows.end = window.rows.end.min(window.rows.start + most_cells);
            let cause = Diagnostic::new(format!("only {window} fit the terminal"));
            warnings.push(suggest_crop_or_file(cause));
        } else if !has_labels {
            let cause = Diagnostic::new("the labels don't fit the terminal and are left out");
            warnings.push(suggest_crop_or_file(cause.or("widen it")));
        }
        Ok(TextLayout { window, index_width, cell_width, has_labels })
    }
}

/// Checks that the style asks for nothing that only a picture can have.
fn check_suits_text(style: &Style) -> Result<()> {
    let impossible = if matches!(style.scale, Scale::Canvas(..) | Scale::PrintCanvas(..)) {
        "have a canvas size"
    } else if style.explode > 0 {
        "explode a board"
    } else if style.dimensions.is_some() {
        "mark dimensions"
    } else if style.key {
        "have a key"
    } else if style.font.is_some() {
        "use another font"
    } else {
        return Ok(());
    };
    let cause = Diagnostic::new(format!("text in a terminal can't {impossible}"));
    Err(Error::Unsupported(cause.or_set(Setting::Output, "draw to a file")))
}

/// Returns how many columns of the terminal the widest label in the window takes, and at least 1.
fn widest_label(tiling: &Tiling, window: &Region, style: &Style) -> usize {
    let mut widest = 1;
    for cell in window.cells() {
        let label = tiling.grid[cell];
        if label != Label::EMPTY {
            widest = widest.max(tiling.grid.names.brief(label).width());
        }
    }
    for text in style.empty_label.iter().chain(&style.hole_label) {
        widest = widest.max(lettering::sanitise_line(text).width());
    }
    widest
}

fn suggest_crop_or_file(warning: Diagnostic) -> Diagnostic {
    warning.or_set(Setting::Crop, "draw a crop").or_set(Setting::Output, "draw to a file")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Dialect, Problem};

    /// Fits an 8×8 board, whose labels have two digits.
    fn fit(width: usize, colour: bool) -> TextLayout {
        let tiling = Problem::new(3, Cell::new(0, 0)).unwrap().solve(Dialect::Assignment);
        let terminal = Terminal { width: Some(width), colour, only_256_colours: false };
        terminal.fit(&tiling, &Style::default(), &mut Vec::new()).unwrap()
    }

    #[test]
    fn cells_lose_their_spaces_before_their_labels() {
        // Nine borders leave 32, 16 and 15 characters for the eight cells.
        assert_eq!(fit(41, false).cell_width, Some(4));
        assert_eq!(fit(200, false).cell_width, Some(4));
        assert!(fit(25, false).has_labels);
        assert!(!fit(24, false).has_labels);
    }

    #[test]
    fn a_narrow_terminal_drops_borders_if_it_has_colour_and_else_cells() {
        let coloured = fit(11, true);
        assert_eq!(coloured.cell_width, None);
        assert_eq!(coloured.window, Region { rows: 0..8, cols: 0..8 });

        let plain = fit(11, false);
        assert_eq!(plain.cell_width, Some(1));
        assert_eq!(plain.window, Region { rows: 0..5, cols: 0..5 });
    }
}
