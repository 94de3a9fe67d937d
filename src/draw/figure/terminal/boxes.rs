//! Writing a board in box characters.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::text_board::{Cover, TextBoard};
use crate::board::{Cell, Region};
use crate::draw::colour;
use crate::draw::figure::lettering::sanitise_line;

impl TextBoard<'_> {
    /// Whether a divider runs before this row or column.
    fn divides(&self, index: usize, shown: &std::ops::Range<usize>) -> bool {
        let spacing =
            self.tiling.grid.padded_side() >> self.style.dividers.min(self.tiling.levels());
        index > shown.start && index < shown.end && index.is_multiple_of(spacing)
    }

    pub fn write_boxes(&self, writer: &mut impl Write) -> io::Result<()> {
        let Region { rows, cols } = &self.window;
        if self.style.axes {
            self.write_column_indices(writer)?;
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

    /// Every index, or every second or third where they are wider than a cell.
    fn write_column_indices(&self, writer: &mut impl Write) -> io::Result<()> {
        let (cols, inner) = (&self.window.cols, self.inner);
        let step = ((cols.end - 1).to_string().len() + 1).div_ceil(inner + 1);
        let index = |col| format!("{:1$}", format!(" {col:^inner$}"), step * (inner + 1));
        let indices: String = cols.clone().step_by(step).map(index).collect();
        writeln!(writer, "{:2$}{}", "", indices.trim_end(), self.gutter)
    }

    /// The top-left corner of a cell, and its top edge.
    fn write_border(&self, writer: &mut impl Write, cell: Cell) -> io::Result<()> {
        // By the arms that meet: 1 up, 2 left, 4 right, 8 down.
        const CORNERS: [&str; 16] =
            [" ", "╵", "╴", "┘", "╶", "└", "─", "┴", "╷", "│", "┐", "┤", "┌", "├", "┬", "┼"];
        // The four cells around it, in reading order.
        let [a, b, c, d] = [(-1, -1), (-1, 0), (0, -1), (0, 0)]
            .map(|(down, right)| self.cover(cell.offset(down, right)));
        let arms = [c != d, b != d, a != c, a != b]
            .into_iter()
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
            true if across && b == d && matches!(d, Cover::Tile(_)) => {
                self.write_dashes(writer, &"╌".repeat(self.inner), cell)
            }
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
            match cover == left && matches!(cover, Cover::Tile(_)) {
                true => self.write_dashes(writer, "╎", cell)?,
                false => self.write_divider(writer, "┃")?,
            }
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
                .filter(|_| self.has_labels)
                .map_or("·".into(), sanitise_line),
            Cover::Hole if self.has_labels && self.style.hole_label.is_some() => {
                self.style.hole_label.as_deref().map(sanitise_line).unwrap_or_default()
            }
            _ if self.has_labels => self.tiling.grid.names.brief(self.tiling.grid[cell]),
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

    /// A divider where it crosses the tile on `cell`.
    fn write_dashes(&self, writer: &mut impl Write, line: &str, cell: Cell) -> io::Result<()> {
        let fill = self.fill(cell);
        self.paint(writer, line, fill.map(|_| self.style.fitting_theme().divider), fill)
    }

    fn write_divider(&self, writer: &mut impl Write, line: &str) -> io::Result<()> {
        self.paint(
            writer,
            line,
            self.fills.as_ref().map(|_| self.style.fitting_theme().divider),
            None,
        )
    }
}
