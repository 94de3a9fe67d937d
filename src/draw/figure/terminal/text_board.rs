//! The part of a board that fits the terminal, and its colours there.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::RgbColor;
use unicode_width::UnicodeWidthStr;

use super::screen::Terminal;
use crate::board::{Cell, Label, Region, Tiling};
use crate::draw::colour::{self, Rgb};
use crate::draw::figure::lettering::sanitise_line;
use crate::draw::figure::steps::Timeline;
use crate::draw::figure::style::Style;
use crate::draw::figure::{highlight, refusals};
use crate::error::{Diagnostic, Result, Setting};

pub(super) struct TextBoard<'a> {
    pub tiling: &'a Tiling,
    pub style: &'a Style,
    pub window: Region,
    /// `None` without colour.
    pub fills: Option<Vec<Rgb>>,
    /// The width of the row indices.
    pub gutter: usize,
    /// The width of a cell between its borders, or 0 if cells are too many for borders.
    pub inner: usize,
    pub has_labels: bool,
    pub pretend_holes: HashSet<Cell>,
    timeline: Timeline,
    only_256_colours: bool,
}

/// What covers a cell.
#[derive(PartialEq)]
pub(super) enum Cover {
    Outside,
    Nothing,
    Hole,
    Tile(usize),
}

impl<'a> TextBoard<'a> {
    pub fn new(
        terminal: &Terminal,
        tiling: &'a Tiling,
        style: &'a Style,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        refusals::check(tiling, style, None)?;
        let mut window = style.window(tiling.grid.region())?;
        let gutter = if style.axes { (window.rows.end - 1).to_string().len() + 1 } else { 0 };
        let room = terminal.width.map_or(usize::MAX, |width| width.saturating_sub(gutter).max(3));
        let widest = widest_label(tiling, &window, style);
        // Each cell has a border on its left, and the last one on its right too.
        let fitting = ((room - 1) / window.cols.len()).saturating_sub(1).min(widest + 2);
        let as_pixels = fitting == 0 && terminal.colour;

        let most = if as_pixels { room } else { (room - 1) / 2 };
        if window.cols.len() > most {
            window.cols.end = window.cols.start + most;
            window.rows.end = window.rows.end.min(window.rows.start + most);
            warnings
                .push(with_ways_out(Diagnostic::new(format!("only {window} fit the terminal"))));
        } else if fitting < widest {
            let cause = Diagnostic::new("the labels don't fit the terminal and are left out");
            warnings.push(with_ways_out(cause.or("widen it")));
        }

        let timeline = Timeline::still(tiling, style);
        Ok(Self {
            tiling,
            style,
            window,
            gutter,
            fills: terminal.colour.then(|| fills(tiling, style, warnings)),
            inner: if as_pixels { 0 } else { fitting.max(1) },
            has_labels: fitting >= widest,
            pretend_holes: timeline.pretend_holes.iter().map(|&(cell, _)| cell).collect(),
            timeline,
            only_256_colours: terminal.only_256_colours,
        })
    }

    pub fn cover(&self, cell: Cell) -> Cover {
        match self.tiling.owner(cell) {
            _ if !self.window.contains(cell) || !self.tiling.is_on_board(cell) => Cover::Outside,
            Some(tile) if self.timeline.tile(tile).is_some() => Cover::Tile(tile),
            None if self.tiling.grid[cell] == Label::HOLE => Cover::Hole,
            _ => Cover::Nothing,
        }
    }

    pub fn fill(&self, cell: Cell) -> Option<Rgb> {
        match (self.cover(cell), &self.fills) {
            (Cover::Hole, Some(_)) => Some(self.style.fitting_theme().hole),
            (Cover::Tile(tile), Some(fills)) => Some(fills[tile]),
            _ => None,
        }
    }

    pub fn is_marked(&self, cell: Cell) -> bool {
        !self.style.no_marks && self.tiling.is_at_fault(cell)
    }

    /// Two cells to a character, one above the other.
    pub fn write_pixels(&self, writer: &mut impl Write) -> io::Result<()> {
        let fault = self.style.fitting_theme().fault;
        for row in self.window.rows.clone().step_by(2) {
            for pair in
                self.window.cols.clone().map(|col| [Cell::new(row, col), Cell::new(row + 1, col)])
            {
                let [upper, lower] = pair.map(|cell| {
                    (self.cover(cell) != Cover::Outside)
                        .then(|| self.fill(cell).unwrap_or(self.style.fitting_theme().paper))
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

    pub fn paint(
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

fn widest_label(tiling: &Tiling, window: &Region, style: &Style) -> usize {
    let labels = window.cells().map(|cell| tiling.grid[cell]).filter(|&it| it != Label::EMPTY);
    let widths = labels.map(|label| tiling.grid.names.brief(label).width());
    widths
        .chain(
            style
                .empty_label
                .iter()
                .chain(&style.hole_label)
                .map(|text| sanitise_line(text).width()),
        )
        .fold(1, usize::max)
}

fn fills(tiling: &Tiling, style: &Style, warnings: &mut Vec<Diagnostic>) -> Vec<Rgb> {
    let mut fills = style.colouring().fills(tiling, None);
    warnings.extend(style.colouring().warnings(tiling, &fills));
    for (fill, is_pale) in fills.iter_mut().zip(highlight::pale_tiles(tiling, style)) {
        *fill = if is_pale { style.fitting_theme().pale(*fill) } else { *fill };
    }
    fills
}

fn with_ways_out(warning: Diagnostic) -> Diagnostic {
    warning.or_set(Setting::Crop, "draw a crop").or_set(Setting::Output, "draw to a file")
}
