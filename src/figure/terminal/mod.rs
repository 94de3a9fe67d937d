//! A board as text: box drawing with labels, in colour where the terminal has it.

use std::io::{self, BufWriter, Write};

use unicode_width::UnicodeWidthStr;

use super::style::Style;
use super::text;
use crate::board::{Cell, Label, Region, Tiling};
use crate::colour::{self, BLACK, Rgb, WHITE};
use crate::error::Result;

/// Where a board is shown as text. The default is a pipe: plain, and of any width.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Terminal {
    /// The most characters on a line.
    pub width: Option<usize>,
    /// Whether to send 24-bit colour codes.
    pub colour: bool,
}

impl Terminal {
    /// Writes the board as large as fits. Returns warnings about what did not fit.
    ///
    /// Labels are always written, and the style's scale and margin don't count.
    ///
    /// # Errors
    /// If the crop is off the board, or the writer fails.
    pub fn show(&self, tiling: &Tiling, style: &Style, writer: impl Write) -> Result<Vec<String>> {
        let mut window = style.window(tiling.grid.region())?;
        let gutter = if style.axes { (window.rows.end - 1).to_string().len() + 1 } else { 0 };
        let room = self.width.map_or(usize::MAX, |width| width.saturating_sub(gutter).max(3));
        let labels =
            window.cells().map(|cell| tiling.grid[cell]).filter(|&label| label != Label::EMPTY);
        let widest =
            labels.map(|label| tiling.grid.names.brief(label).width()).max().unwrap_or(1).max(1);
        // Each cell has a border on its left, and the last one on its right too.
        let fitting = ((room - 1) / window.cols.len()).saturating_sub(1).min(widest + 2);
        let as_pixels = fitting == 0 && self.colour;

        let mut warnings = Vec::new();
        let most = if as_pixels { room } else { (room - 1) / 2 };
        if window.cols.len() > most {
            window.cols.end = window.cols.start + most;
            window.rows.end = window.rows.end.min(window.rows.start + most);
            warnings.push(format!(
                "only {window} fit the terminal: pick others with --crop, or draw all with -o FILE"
            ));
        } else if fitting < widest {
            warnings.push(
                "the labels don't fit the terminal and are left out: widen it, or use --crop or \
                 -o FILE"
                    .into(),
            );
        }

        let fills = self.colour.then(|| style.colouring().fills(tiling, None));
        let view = View {
            tiling,
            style,
            window,
            fills,
            gutter,
            inner: fitting.max(1),
            labels: fitting >= widest,
        };
        let mut writer = BufWriter::new(writer);
        if let Some(title) = &style.title {
            writeln!(writer, "{}", text::tidy(title))?;
        }
        if as_pixels { view.write_pixels(&mut writer) } else { view.write_boxes(&mut writer) }?;
        writer.flush()?;
        Ok(warnings)
    }
}

struct View<'a> {
    tiling: &'a Tiling,
    style: &'a Style,
    window: Region,
    /// `None` without colour.
    fills: Option<Vec<Rgb>>,
    /// The width of the row indices.
    gutter: usize,
    /// The width of a cell between its borders.
    inner: usize,
    labels: bool,
}

/// What covers a cell.
#[derive(PartialEq)]
enum Cover {
    Outside,
    Nothing,
    Hole,
    Tile(usize),
}

impl View<'_> {
    fn cover(&self, cell: Cell) -> Cover {
        match self.tiling.owner(cell) {
            _ if !self.window.contains(cell) => Cover::Outside,
            Some(tile) if self.style.shows_level(self.tiling.tiles[tile].level) => {
                Cover::Tile(tile)
            }
            None if self.tiling.grid[cell] == Label::HOLE => Cover::Hole,
            _ => Cover::Nothing,
        }
    }

    fn fill(&self, cell: Cell) -> Option<Rgb> {
        match (self.cover(cell), &self.fills) {
            (Cover::Hole, Some(_)) => Some(BLACK),
            (Cover::Tile(tile), Some(fills)) => Some(fills[tile]),
            _ => None,
        }
    }

    fn is_marked(&self, cell: Cell) -> bool {
        !self.style.no_marks && self.tiling.is_marked(cell)
    }

    /// Whether a divider runs before this row or column.
    fn divides(&self, index: usize, shown: &std::ops::Range<usize>) -> bool {
        let spacing =
            self.tiling.grid.padded_side() >> self.style.dividers.min(self.tiling.levels());
        index > shown.start && index < shown.end && index.is_multiple_of(spacing)
    }

    fn write_boxes(&self, writer: &mut impl Write) -> io::Result<()> {
        let Region { rows, cols } = &self.window;
        if self.style.axes {
            let step = ((cols.end - 1).to_string().len() + 1).div_ceil(self.inner + 1);
            let indices = cols.clone().step_by(step).map(|col| {
                format!(
                    " {col:^width$}{:rest$}",
                    "",
                    width = self.inner,
                    rest = (step * (self.inner + 1))
                        .saturating_sub(self.inner.max(col.to_string().len()) + 1)
                )
            });
            writeln!(
                writer,
                "{:gutter$}{}",
                "",
                indices.collect::<String>().trim_end(),
                gutter = self.gutter
            )?;
        }
        for row in rows.start..=rows.end {
            write!(writer, "{:1$}", "", self.gutter)?;
            (cols.start..=cols.end)
                .try_for_each(|col| self.write_border(writer, Cell::new(row, col)))?;
            if row < rows.end {
                let index = if self.style.axes { format!("{row} ") } else { String::new() };
                write!(writer, "\n{index:>0$}", self.gutter)?;
                (cols.start..=cols.end)
                    .try_for_each(|col| self.write_cell(writer, Cell::new(row, col)))?;
            }
            writeln!(writer)?;
        }
        Ok(())
    }

    /// The top-left corner of a cell, and its top edge.
    fn write_border(&self, writer: &mut impl Write, cell: Cell) -> io::Result<()> {
        // By the arms that meet: 1 up, 2 left, 4 right, 8 down.
        const CORNERS: [&str; 16] =
            [" ", "╵", "╴", "┘", "╶", "└", "─", "┴", "╷", "│", "┐", "┤", "┌", "├", "┬", "┼"];
        let [a, b, c, d] = [(-1, -1), (-1, 0), (0, -1), (0, 0)]
            .map(|(down, right)| self.cover(cell.offset(down, right)));
        let arms = [a != b, a != c, b != d, c != d]
            .into_iter()
            .rev()
            .fold(0, |arms, arm| 2 * arms + usize::from(arm));
        let (across, down) =
            (self.divides(cell.row, &self.window.rows), self.divides(cell.col, &self.window.cols));
        match (across, down) {
            (true, true) => self.write_divider(writer, "╋"),
            (true, false) => self.write_divider(writer, "━"),
            (false, true) => self.write_divider(writer, "┃"),
            (false, false) => {
                paint(writer, CORNERS[arms], None, self.fill(cell).filter(|_| arms == 0))
            }
        }?;
        match cell.col < self.window.cols.end {
            true if across => self.write_divider(writer, &"━".repeat(self.inner)),
            true if b != d => paint(writer, &"─".repeat(self.inner), None, None),
            true => paint(writer, &" ".repeat(self.inner), None, self.fill(cell)),
            false => Ok(()),
        }
    }

    /// A cell's left edge, and its inside.
    fn write_cell(&self, writer: &mut impl Write, cell: Cell) -> io::Result<()> {
        let (cover, fill) = (self.cover(cell), self.fill(cell));
        if self.divides(cell.col, &self.window.cols) {
            self.write_divider(writer, "┃")?;
        } else if cover != self.cover(cell.offset(0, -1)) {
            paint(writer, "│", None, None)?;
        } else {
            paint(writer, " ", None, fill)?;
        }
        let mut label = match cover {
            Cover::Outside => return Ok(()),
            Cover::Nothing => "·".into(),
            _ if self.labels => self.tiling.grid.names.brief(self.tiling.grid[cell]),
            _ => String::new(),
        };
        let padding = match cover {
            _ if self.is_marked(cell) => "!",
            Cover::Hole if fill.is_none() => "█",
            _ => " ",
        };
        if padding == "!" && label.width() == self.inner {
            label.clear();
        }
        let spare = self.inner.saturating_sub(label.width());
        let inside =
            format!("{}{label}{}", padding.repeat(spare.div_ceil(2)), padding.repeat(spare / 2));
        paint(writer, &inside, fill.map(colour::text_on), fill)
    }

    fn write_divider(&self, writer: &mut impl Write, line: &str) -> io::Result<()> {
        paint(writer, line, self.fills.as_ref().map(|_| self.style.theme.divider), None)
    }

    /// Two cells to a character, one above the other.
    fn write_pixels(&self, writer: &mut impl Write) -> io::Result<()> {
        for row in self.window.rows.clone().step_by(2) {
            for pair in
                self.window.cols.clone().map(|col| [Cell::new(row, col), Cell::new(row + 1, col)])
            {
                let [upper, lower] = pair.map(|cell| {
                    self.window.contains(cell).then(|| self.fill(cell).unwrap_or(WHITE))
                });
                match pair.into_iter().any(|cell| self.is_marked(cell)) {
                    true => paint(writer, "!", Some(WHITE), Some(self.style.theme.fault))?,
                    false => paint(writer, "▀", upper, lower)?,
                }
            }
            writeln!(writer)?;
        }
        Ok(())
    }
}

fn paint(
    writer: &mut impl Write,
    text: &str,
    ink: Option<Rgb>,
    ground: Option<Rgb>,
) -> io::Result<()> {
    for (code, colour) in [(38, ink), (48, ground)] {
        if let Some([red, green, blue]) = colour {
            write!(writer, "\x1B[{code};2;{red};{green};{blue}m")?;
        }
    }
    write!(writer, "{text}{}", if ink.or(ground).is_some() { "\x1B[0m" } else { "" })
}
