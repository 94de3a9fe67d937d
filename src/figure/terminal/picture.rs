//! Writing a board in box characters, or two cells to a character.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::RgbColor;
use unicode_width::UnicodeWidthStr;

use super::one_line;
use crate::board::{Cell, Label, Region, Tiling};
use crate::colour::{self, Rgb};
use crate::figure::steps::Timeline;
use crate::figure::style::Style;

/// The part of a board that fits the terminal, and how it is written.
pub(super) struct Picture<'a> {
    pub tiling: &'a Tiling,
    pub style: &'a Style,
    pub window: Region,
    /// `None` without colour.
    pub fills: Option<Vec<Rgb>>,
    /// The width of the row indices.
    pub gutter: usize,
    /// The width of a cell between its borders, or 0 if cells are too many for borders.
    pub inner: usize,
    pub labels: bool,
    pub pretend_holes: HashSet<Cell>,
    pub timeline: Timeline,
    pub only_256_colours: bool,
}

/// What covers a cell.
#[derive(PartialEq)]
enum Cover {
    Outside,
    Nothing,
    Hole,
    Tile(usize),
}

impl Picture<'_> {
    fn cover(&self, cell: Cell) -> Cover {
        match self.tiling.owner(cell) {
            _ if !self.window.contains(cell) || !self.tiling.is_on_board(cell) => Cover::Outside,
            Some(tile) if self.timeline.tile(tile).is_some() => Cover::Tile(tile),
            None if self.tiling.grid[cell] == Label::HOLE => Cover::Hole,
            _ => Cover::Nothing,
        }
    }

    fn fill(&self, cell: Cell) -> Option<Rgb> {
        match (self.cover(cell), &self.fills) {
            (Cover::Hole, Some(_)) => Some(self.style.theme.hole),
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

    pub fn write_boxes(&self, writer: &mut impl Write) -> io::Result<()> {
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
        // A divider runs only between two cells of the board.
        let are_cells = |a: &Cover, b: &Cover| *a != Cover::Outside && *b != Cover::Outside;
        let across =
            self.divides(cell.row, &self.window.rows) && (are_cells(&a, &c) || are_cells(&b, &d));
        let down =
            self.divides(cell.col, &self.window.cols) && (are_cells(&a, &b) || are_cells(&c, &d));
        match (across, down) {
            (true, true) => self.write_divider(writer, "╋"),
            (true, false) => self.write_divider(writer, "━"),
            (false, true) => self.write_divider(writer, "┃"),
            (false, false) => {
                self.paint(writer, CORNERS[arms], None, self.fill(cell).filter(|_| arms == 0))
            }
        }?;
        match cell.col < self.window.cols.end {
            true if across && are_cells(&b, &d) => {
                self.write_divider(writer, &"━".repeat(self.inner))
            }
            true if b != d => self.paint(writer, &"─".repeat(self.inner), None, None),
            true => self.paint(writer, &" ".repeat(self.inner), None, self.fill(cell)),
            false => Ok(()),
        }
    }

    /// A cell's left edge, and its inside.
    fn write_cell(&self, writer: &mut impl Write, cell: Cell) -> io::Result<()> {
        let (cover, fill) = (self.cover(cell), self.fill(cell));
        let left = self.cover(cell.offset(0, -1));
        if self.divides(cell.col, &self.window.cols) && ![&left, &cover].contains(&&Cover::Outside)
        {
            self.write_divider(writer, "┃")?;
        } else if cover != left {
            self.paint(writer, "│", None, None)?;
        } else {
            self.paint(writer, " ", None, fill)?;
        }
        let mut label = match cover {
            Cover::Outside if cell.col == self.window.cols.end => return Ok(()),
            Cover::Outside => String::new(),
            Cover::Nothing => self
                .style
                .empty_label
                .as_deref()
                .filter(|_| self.labels)
                .map_or("·".into(), one_line),
            _ if self.labels => self.tiling.grid.names.brief(self.tiling.grid[cell]),
            _ => String::new(),
        };
        let padding = match cover {
            _ if self.is_marked(cell) => "!",
            _ if self.pretend_holes.contains(&cell) => "•",
            Cover::Hole if fill.is_none() => "█",
            _ => " ",
        };
        if matches!(padding, "!" | "•") && label.width() == self.inner {
            label.clear();
        }
        let spare = self.inner.saturating_sub(label.width());
        let inside =
            format!("{}{label}{}", padding.repeat(spare.div_ceil(2)), padding.repeat(spare / 2));
        self.paint(writer, &inside, fill.map(colour::text_on), fill)
    }

    fn write_divider(&self, writer: &mut impl Write, line: &str) -> io::Result<()> {
        self.paint(writer, line, self.fills.as_ref().map(|_| self.style.theme.divider), None)
    }

    /// Two cells to a character, one above the other.
    pub fn write_pixels(&self, writer: &mut impl Write) -> io::Result<()> {
        let fault = self.style.theme.fault;
        for row in self.window.rows.clone().step_by(2) {
            for pair in
                self.window.cols.clone().map(|col| [Cell::new(row, col), Cell::new(row + 1, col)])
            {
                let [upper, lower] = pair.map(|cell| {
                    (self.cover(cell) != Cover::Outside)
                        .then(|| self.fill(cell).unwrap_or(self.style.theme.paper))
                });
                match pair.into_iter().any(|cell| self.is_marked(cell)) {
                    true => self.paint(writer, "!", Some(colour::text_on(fault)), Some(fault))?,
                    false if upper.is_some() => self.paint(writer, "▀", upper, lower)?,
                    false => {
                        self.paint(writer, if lower.is_some() { "▄" } else { " " }, lower, None)?
                    }
                }
            }
            writeln!(writer)?;
        }
        Ok(())
    }

    fn paint(
        &self,
        writer: &mut impl Write,
        text: &str,
        ink: Option<Rgb>,
        ground: Option<Rgb>,
    ) -> io::Result<()> {
        let code = |[red, green, blue]: Rgb| match RgbColor(red, green, blue) {
            colour if self.only_256_colours => anstyle_lossy::rgb_to_xterm(colour).into(),
            colour => colour.into(),
        };
        let style = anstyle::Style::new().fg_color(ink.map(code)).bg_color(ground.map(code));
        write!(writer, "{style}{text}{style:#}")
    }
}
