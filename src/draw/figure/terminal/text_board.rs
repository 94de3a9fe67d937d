//! Writes the characters and colour codes of one board.
//!
//! With borders, each row of cells takes two lines: one for the corners and edges above it, and one
//! for the cells with the edges between them. A line is drawn wherever two sides differ.
//!
//! ```text
//! ┌───┬───┐
//! │███│ 1 │
//! ├───┘   │
//! │ 1   1 │
//! └───────┘
//! ```

use std::collections::HashSet;
use std::io::{self, Write};
use std::ops::Range;

use anstyle::RgbColor;
use unicode_width::UnicodeWidthStr;

use super::{Terminal, TextLayout};
use crate::board::{Cell, Label, Region, Tiling};
use crate::draw::colour::{self, Rgb, Theme};
use crate::draw::figure::lettering::sanitise_line;
use crate::draw::figure::steps::Timeline;
use crate::draw::figure::style::Style;
use crate::error::Diagnostic;

/// The characters that fill a cell around its label, so that nothing is told by colour alone.
const FAULT_MARK: &str = "!";
const PRETEND_HOLE_MARK: &str = "•";
const HOLE_MARK: &str = "█";

/// The part of a board that fits the terminal, ready to be written.
pub(super) struct TextBoard<'a> {
    terminal: Terminal,
    tiling: &'a Tiling,
    style: &'a Style,
    theme: Theme,
    layout: TextLayout,
    /// It tells which tiles the style shows.
    timeline: Timeline,
    /// The colour of each tile. Empty if the terminal has no colour.
    fills: Vec<Rgb>,
    pretend_holes: HashSet<Cell>,
}

/// What is shown on a cell.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    /// The cell is off the board, or outside the part that is written.
    Outside,
    Uncovered,
    Hole,
    Tile(usize),
}

impl<'a> TextBoard<'a> {
    /// Colours the board if the terminal has colour, and adds any warnings about the colours.
    pub fn new(
        terminal: Terminal,
        tiling: &'a Tiling,
        style: &'a Style,
        layout: TextLayout,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let theme = style.fitting_theme();
        let mut fills = Vec::new();
        if terminal.colour {
            fills = style.colouring().fills(tiling, None);
            warnings.extend(style.colouring().warnings(tiling, &fills));
            for (fill, is_pale) in fills.iter_mut().zip(style.pale_tiles(tiling)) {
                if is_pale {
                    *fill = theme.pale(*fill);
                }
            }
        }
        let timeline = Timeline::still(tiling, style);
        let pretend_holes = timeline.pretend_holes.iter().map(|&(cell, _)| cell).collect();
        Self { terminal, tiling, style, theme, layout, timeline, fills, pretend_holes }
    }

    pub fn write(&self, writer: &mut impl Write) -> io::Result<()> {
        match self.layout.cell_width {
            Some(cell_width) => self.write_with_borders(writer, cell_width),
            None => self.write_half_blocks(writer),
        }
    }

    /// Writes two cells to a character, one above the other, which makes them about square.
    fn write_half_blocks(&self, writer: &mut impl Write) -> io::Result<()> {
        let Region { rows, cols } = &self.layout.window;
        for row in rows.clone().step_by(2) {
            for col in cols.clone() {
                let upper = Cell::new(row, col);
                let lower = Cell::new(row + 1, col);
                if self.is_marked(upper) || self.is_marked(lower) {
                    let fault = self.theme.fault;
                    self.paint(writer, FAULT_MARK, Some(colour::text_on(fault)), Some(fault))?;
                    continue;
                }
                match (self.half_block_colour(upper), self.half_block_colour(lower)) {
                    (Some(upper), lower) => self.paint(writer, "▀", Some(upper), lower)?,
                    (None, Some(lower)) => self.paint(writer, "▄", Some(lower), None)?,
                    (None, None) => write!(writer, " ")?,
                }
            }
            writeln!(writer)?;
        }
        Ok(())
    }

    /// Returns the colour of a cell's half of a character, or `None` outside the board.
    fn half_block_colour(&self, cell: Cell) -> Option<Rgb> {
        match self.cover(cell) {
            Cover::Outside => None,
            cover => Some(self.fill(cover).unwrap_or(self.theme.paper)),
        }
    }

    fn write_with_borders(&self, writer: &mut impl Write, cell_width: usize) -> io::Result<()> {
        let rows = &self.layout.window.rows;
        if self.style.axes {
            self.write_column_indices(writer, cell_width)?;
        }
        for row in rows.clone() {
            self.write_line_above(writer, row, cell_width)?;
            self.write_row(writer, row, cell_width)?;
        }
        self.write_line_above(writer, rows.end, cell_width)
    }

    /// Writes the index of every column, or of every second or third if they are too wide for that.
    fn write_column_indices(&self, writer: &mut impl Write, cell_width: usize) -> io::Result<()> {
        let cols = &self.layout.window.cols;
        let column_width = cell_width + 1;
        let digits = (cols.end - 1).to_string().len();
        let stride = (digits + 1).div_ceil(column_width);
        let room = stride * column_width;

        let mut line = " ".repeat(self.layout.index_width);
        for col in cols.clone().step_by(stride) {
            // The space stands above the cell's left border.
            let index = format!(" {col:^cell_width$}");
            line += &format!("{index:room$}");
        }
        writeln!(writer, "{}", line.trim_end())
    }

    /// Writes the line of corners and edges above a row.
    fn write_line_above(
        &self,
        writer: &mut impl Write,
        row: usize,
        cell_width: usize,
    ) -> io::Result<()> {
        let cols = &self.layout.window.cols;
        write!(writer, "{}", " ".repeat(self.layout.index_width))?;
        for col in cols.clone() {
            self.write_corner(writer, Cell::new(row, col))?;
            self.write_top_edge(writer, Cell::new(row, col), cell_width)?;
        }
        self.write_corner(writer, Cell::new(row, cols.end))?;
        writeln!(writer)
    }

    /// Writes the line with a row's cells and the edges between them.
    fn write_row(&self, writer: &mut impl Write, row: usize, cell_width: usize) -> io::Result<()> {
        let cols = &self.layout.window.cols;
        if self.style.axes {
            write!(writer, "{row:>digits$} ", digits = self.layout.index_width - 1)?;
        }
        for col in cols.clone() {
            self.write_left_edge(writer, Cell::new(row, col))?;
            self.write_inside(writer, Cell::new(row, col), cell_width)?;
        }
        self.write_left_edge(writer, Cell::new(row, cols.end))?;
        writeln!(writer)
    }

    /// Writes the character at the top-left corner of a cell, where four cells meet.
    fn write_corner(&self, writer: &mut impl Write, cell: Cell) -> io::Result<()> {
        /// The corners by the sum of their arms: 1 up, 2 left, 4 right and 8 down.
        const CORNERS: [&str; 16] =
            [" ", "╵", "╴", "┘", "╶", "└", "─", "┴", "╷", "│", "┐", "┤", "┌", "├", "┬", "┼"];

        let top_left = self.cover(cell.offset(-1, -1));
        let top_right = self.cover(cell.offset(-1, 0));
        let bottom_left = self.cover(cell.offset(0, -1));
        let bottom_right = self.cover(cell);

        let has_horizontal_divider = self.has_divider_above(cell)
            && (are_inside(top_left, bottom_left) || are_inside(top_right, bottom_right));
        let has_vertical_divider = self.has_divider_left_of(cell)
            && (are_inside(top_left, top_right) || are_inside(bottom_left, bottom_right));
        match (has_horizontal_divider, has_vertical_divider) {
            (true, true) => return self.write_divider(writer, "╋", None),
            (true, false) => return self.write_divider(writer, "━", None),
            (false, true) => return self.write_divider(writer, "┃", None),
            (false, false) => {}
        }

        let arms = usize::from(top_left != top_right)
            + 2 * usize::from(top_left != bottom_left)
            + 4 * usize::from(top_right != bottom_right)
            + 8 * usize::from(bottom_left != bottom_right);
        // A corner without arms is in the middle of a tile, and so has its colour.
        let background = if arms == 0 { self.fill(bottom_right) } else { None };
        self.paint(writer, CORNERS[arms], None, background)
    }

    fn write_top_edge(
        &self,
        writer: &mut impl Write,
        cell: Cell,
        cell_width: usize,
    ) -> io::Result<()> {
        let edge = Edge {
            before: self.cover(cell.offset(-1, 0)),
            after: self.cover(cell),
            is_on_divider: self.has_divider_above(cell),
        };
        self.write_edge(writer, edge, &HORIZONTAL, cell_width)
    }

    fn write_left_edge(&self, writer: &mut impl Write, cell: Cell) -> io::Result<()> {
        let edge = Edge {
            before: self.cover(cell.offset(0, -1)),
            after: self.cover(cell),
            is_on_divider: self.has_divider_left_of(cell),
        };
        self.write_edge(writer, edge, &VERTICAL, 1)
    }

    /// Writes `length` characters for the edge between two cells.
    fn write_edge(
        &self,
        writer: &mut impl Write,
        edge: Edge,
        lines: &LineCharacters,
        length: usize,
    ) -> io::Result<()> {
        let is_divider = edge.is_on_divider && are_inside(edge.before, edge.after);
        let is_within_tile = edge.before == edge.after && matches!(edge.after, Cover::Tile(_));
        if is_divider && is_within_tile {
            // A solid line would seem to cut the tile in two.
            self.write_divider(writer, &lines.dashed.repeat(length), self.fill(edge.after))
        } else if is_divider {
            self.write_divider(writer, &lines.heavy.repeat(length), None)
        } else if edge.before != edge.after {
            write!(writer, "{}", lines.thin.repeat(length))
        } else {
            self.paint(writer, &" ".repeat(length), None, self.fill(edge.after))
        }
    }

    /// Writes what is between a cell's borders: its label in the middle, and any mark around it.
    fn write_inside(
        &self,
        writer: &mut impl Write,
        cell: Cell,
        cell_width: usize,
    ) -> io::Result<()> {
        let cover = self.cover(cell);
        let fill = self.fill(cover);
        let padding = if self.is_marked(cell) {
            FAULT_MARK
        } else if self.pretend_holes.contains(&cell) {
            PRETEND_HOLE_MARK
        } else if cover == Cover::Hole && fill.is_none() {
            HOLE_MARK
        } else {
            " "
        };
        let mut label = self.label(cell, cover);
        // Where there is no room for both, these marks matter more than the label.
        if matches!(padding, FAULT_MARK | PRETEND_HOLE_MARK) && label.width() == cell_width {
            label.clear();
        }
        let spare = cell_width.saturating_sub(label.width());
        let left = padding.repeat(spare.div_ceil(2));
        let right = padding.repeat(spare / 2);
        self.paint(writer, &format!("{left}{label}{right}"), fill.map(colour::text_on), fill)
    }

    /// Returns the text on a cell. An uncovered cell gets a dot even where labels don't fit.
    fn label(&self, cell: Cell, cover: Cover) -> String {
        let has_labels = self.layout.has_labels;
        match cover {
            Cover::Outside => String::new(),
            Cover::Uncovered => match &self.style.empty_label {
                Some(text) if has_labels => sanitise_line(text),
                _ => "·".into(),
            },
            Cover::Hole | Cover::Tile(_) if !has_labels => String::new(),
            Cover::Hole | Cover::Tile(_) => match &self.style.hole_label {
                Some(text) if cover == Cover::Hole => sanitise_line(text),
                _ => self.tiling.grid.names.brief(self.tiling.grid[cell]),
            },
        }
    }

    fn cover(&self, cell: Cell) -> Cover {
        if !self.layout.window.contains(cell) || !self.tiling.is_on_board(cell) {
            return Cover::Outside;
        }
        match self.tiling.owner(cell) {
            Some(tile) if self.timeline.tile_frames(tile).is_some() => Cover::Tile(tile),
            None if self.tiling.grid[cell] == Label::HOLE => Cover::Hole,
            _ => Cover::Uncovered,
        }
    }

    /// Returns the background of a cell with this cover, or `None` for the terminal's own.
    fn fill(&self, cover: Cover) -> Option<Rgb> {
        if !self.terminal.colour {
            return None;
        }
        match cover {
            Cover::Hole => Some(self.theme.hole),
            Cover::Tile(tile) => Some(self.fills[tile]),
            Cover::Outside | Cover::Uncovered => None,
        }
    }

    fn is_marked(&self, cell: Cell) -> bool {
        !self.style.no_marks && self.tiling.is_at_fault(cell)
    }

    fn has_divider_above(&self, cell: Cell) -> bool {
        self.has_divider_before(cell.row, &self.layout.window.rows)
    }

    fn has_divider_left_of(&self, cell: Cell) -> bool {
        self.has_divider_before(cell.col, &self.layout.window.cols)
    }

    /// Returns whether a divider runs before a row or column. None runs along the outer border of
    /// the rows or columns that are `shown`.
    fn has_divider_before(&self, index: usize, shown: &Range<usize>) -> bool {
        let levels = self.style.dividers.min(self.tiling.levels());
        let spacing = self.tiling.grid.padded_side() >> levels;
        index > shown.start && index < shown.end && index.is_multiple_of(spacing)
    }

    fn write_divider(
        &self,
        writer: &mut impl Write,
        line: &str,
        background: Option<Rgb>,
    ) -> io::Result<()> {
        let foreground = if self.terminal.colour { Some(self.theme.divider) } else { None };
        self.paint(writer, line, foreground, background)
    }

    /// Writes text between the codes that set these colours and reset them.
    fn paint(
        &self,
        writer: &mut impl Write,
        text: &str,
        foreground: Option<Rgb>,
        background: Option<Rgb>,
    ) -> io::Result<()> {
        let codes = anstyle::Style::new()
            .fg_color(foreground.map(|colour| self.terminal_colour(colour)))
            .bg_color(background.map(|colour| self.terminal_colour(colour)));
        write!(writer, "{codes}{text}{codes:#}")
    }

    fn terminal_colour(&self, [red, green, blue]: Rgb) -> anstyle::Color {
        let colour = RgbColor(red, green, blue);
        if self.terminal.only_256_colours {
            anstyle_lossy::rgb_to_xterm(colour).into()
        } else {
            colour.into()
        }
    }
}

/// Where two cells touch.
struct Edge {
    /// The cell above it, or to its left.
    before: Cover,
    after: Cover,
    is_on_divider: bool,
}

/// The characters for the edges of one direction.
struct LineCharacters {
    /// The outline of a tile.
    thin: &'static str,
    /// A divider.
    heavy: &'static str,
    /// A divider where it crosses a tile.
    dashed: &'static str,
}

const HORIZONTAL: LineCharacters = LineCharacters { thin: "─", heavy: "━", dashed: "╌" };
const VERTICAL: LineCharacters = LineCharacters { thin: "│", heavy: "┃", dashed: "╎" };

/// Returns whether both are written cells of the board. A divider runs only between such cells.
fn are_inside(first: Cover, second: Cover) -> bool {
    first != Cover::Outside && second != Cover::Outside
}
