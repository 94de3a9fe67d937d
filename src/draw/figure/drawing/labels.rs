//! The text on cells: how large it can be, and drawing it.

use super::Drawing;
use super::lattice::Lattice;
use crate::board::{Cell, Label, Region};
use crate::draw::colour;
use crate::draw::figure::lettering::{self, Lettering, MIN_LEGIBLE_SIZE};
use crate::draw::figure::page::PixelScale;
use crate::draw::figure::style::Style;
use crate::draw::figure::view::View;
use crate::draw::scene::{FrameRange, Painter};
use crate::error::{Diagnostic, Setting};
use crate::limits;

/// A font size that is easy to read, in dots.
const COMFORTABLE_SIZE: f32 = 11.0;
/// The share of a cell's width that a label may take, so that it stays clear of the outline.
const MAX_WIDTH_SHARE: f32 = 0.82;
/// The font size of labels that have plenty of room, as a share of a cell's side.
const USUAL_SIZE_SHARE: f32 = 0.36;
/// The font size of a short text in the hole, as a share of a cell's side.
const HOLE_LABEL_SIZE_SHARE: f32 = 0.62;
/// A cell is at least so many ems high, however short its label is.
const MIN_CELL_HEIGHT: f32 = 1.5;

/// What the labels of a page's boards need. All get one size, which the widest of them decides.
pub(in crate::draw::figure) struct LabelSizes {
    /// The width of the widest label of a tile or an uncovered cell, in ems.
    widest: f32,
    /// What is written on uncovered cells.
    empty_label: Option<String>,
    /// The labels that may have characters that the font lacks.
    pub unusual: Vec<String>,
}

impl LabelSizes {
    /// Measures the labels that these views show. Returns `None` if the style wants no labels.
    pub fn new(views: &[View], style: &Style, lettering: &Lettering) -> Option<Self> {
        let empty_label = style.empty_label.as_deref().map(lettering::sanitise_line);
        if !style.labels && empty_label.is_none() {
            return None;
        }
        let mut sizes = Self {
            widest: lettering.width(empty_label.as_deref().unwrap_or_default()),
            unusual: empty_label.iter().cloned().collect(),
            empty_label,
        };
        for view in views {
            sizes.measure(view, lettering);
        }
        Some(sizes)
    }

    /// Takes the labels in one view's window into account.
    fn measure(&mut self, view: &View, lettering: &Lettering) {
        let grid = &view.tiling.grid;
        let mut is_measured = vec![false; grid.names.capacity()];
        let mut largest_number = None;
        for label in view.window.cells().map(|cell| grid[cell]).filter(|label| label.is_tile()) {
            let Some(word) = grid.names.word(label) else {
                // Digits are equally wide, so of the plain numbers only the largest counts.
                largest_number = largest_number.max(Some(label.0));
                continue;
            };
            if !is_measured[label.index()] {
                is_measured[label.index()] = true;
                self.widest = self.widest.max(lettering.width(word));
                if !word.is_ascii() {
                    self.unusual.push(word.into());
                }
            }
        }
        if let Some(number) = largest_number {
            self.widest = self.widest.max(lettering.width(&grid.names.spell(Label(number))));
        }
        self.unusual.push(grid.names.hole.clone());
    }

    /// Returns a warning if the labels can't be read at this scale, on a board of `side` cells.
    pub fn warning(&self, scale: PixelScale, side: u32) -> Option<Diagnostic> {
        let needed = self.cell_size_for(MIN_LEGIBLE_SIZE * scale.dot);
        if scale.unit >= needed {
            return None;
        }
        let mut warning = Diagnostic::new("the labels are too small to read and are left out");
        // A larger picture is no advice if it would pass the limit of pixels.
        if u64::from(needed) * u64::from(side) < limits::PIXELS {
            let is_on_screen = scale.dot == 1.0;
            warning = if is_on_screen {
                warning.or_set(Setting::Cell, format!("use a cell size of {needed} or more"))
            } else {
                warning.or_set(Setting::Size, "use a larger picture size")
            };
        }
        Some(warning.or_set(Setting::Crop, "draw a crop"))
    }

    /// Returns the smallest cell, in pixels, on which the labels are easy to read on a screen.
    pub fn comfortable_cell(&self) -> u32 {
        self.cell_size_for(COMFORTABLE_SIZE)
    }

    /// Returns the smallest cell, in pixels, that holds every label at this font size.
    fn cell_size_for(&self, font_size: f32) -> u32 {
        let side_in_ems = (self.widest / MAX_WIDTH_SHARE).max(MIN_CELL_HEIGHT);
        (font_size * side_in_ems).ceil() as u32
    }

    /// Returns the font size for a label that is `width` ems wide. It is the same for all labels
    /// but a wide mark in the hole, which shrinks on its own rather than make all others small.
    fn font_size(&self, lattice: &Lattice, width: f32) -> f32 {
        let side = lattice.cell_size as f32;
        let wanted = (USUAL_SIZE_SHARE * side).max(COMFORTABLE_SIZE * lattice.dot);
        let max_by_height = side / MIN_CELL_HEIGHT;
        let max_by_width = MAX_WIDTH_SHARE * side / self.widest.max(width);
        wanted.min(max_by_height).min(max_by_width)
    }
}

/// Writes each covered cell's label on it, if labels are wanted.
pub(super) fn draw_on_covered_cells(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, lettering, theme, .. } = drawing;
    let Some(sizes) = &drawing.label_sizes else { return };
    let grid = &drawing.tiling().grid;
    // A tile that fades changes its colour from pass to pass, and its label has to change with it.
    for &pass in drawing.passes() {
        for cell in cells.cells() {
            let is_hole = grid[cell] == Label::HOLE;
            if is_hole && drawing.hole_label.is_some() {
                continue;
            }
            let Some(paint) = drawing.cell_paint_in(pass, cell) else { continue };
            if !paint.frames.meets(painter.during) {
                continue;
            }

            let text = grid.names.spell(grid[cell]);
            let size = sizes.font_size(lattice, lettering.width(&text));
            let ink = if paint.is_pale { theme.faint_ink } else { colour::text_on(paint.fill) };
            let middle = lattice.square(cell).middle();
            let draw = |painter: &mut Painter| {
                lettering.draw(painter, &text, middle, size, ink, paint.frames)
            };
            drawing.moving_with_cell(painter, cell, |painter| {
                if is_hole {
                    drawing.moving_with_hole(painter, "hole's label", draw)
                } else {
                    draw(painter)
                }
            });
        }
    }
}

/// Writes the style's text for uncovered cells on each cell, until that cell is covered.
pub(super) fn draw_on_uncovered_cells(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, lettering, theme, .. } = drawing;
    let Some(sizes) = &drawing.label_sizes else { return };
    let Some(text) = &sizes.empty_label else { return };
    let size = sizes.font_size(lattice, lettering.width(text));
    for cell in cells.cells().filter(|&cell| drawing.tiling().is_on_board(cell)) {
        let frames = match drawing.cell_paint(cell) {
            Some(paint) => FrameRange { from: 0, to: paint.frames.from },
            None => FrameRange::ALWAYS,
        };
        lettering.draw(painter, text, lattice.square(cell).middle(), size, theme.faint_ink, frames);
    }
}

/// Writes a cell's label again, on the disc of a pretend hole that covers the first one.
pub(super) fn draw_on_disc(
    drawing: &Drawing,
    painter: &mut Painter,
    cell: Cell,
    radius: f32,
    frames: FrameRange,
) {
    let Drawing { lattice, lettering, theme, .. } = drawing;
    let Some(sizes) = &drawing.label_sizes else { return };
    let grid = &drawing.tiling().grid;
    let text = grid.names.spell(grid[cell]);
    let width = lettering.width(&text);
    // At four fifths of the diameter, the corners of the text stay on the disc.
    let size = sizes.font_size(lattice, width).min(1.6 * radius / width);
    let ink = colour::text_on(theme.hole);
    lettering.draw(painter, &text, lattice.square(cell).middle(), size, ink, frames);
}

/// Writes the style's text for the hole in each hole, unless it would be illegible.
pub(super) fn draw_hole_label(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, lettering, theme, view, .. } = drawing;
    let Some(text) = &drawing.hole_label else { return };
    let Some(size) = legible_size_in_hole(drawing, text) else { return };
    let ink = colour::text_on(theme.hole);
    for hole in drawing.tiling().holes_in(cells) {
        let middle = lattice.square(hole).middle();
        drawing.moving_with_hole(painter, "hole's label", |painter| {
            drawing.moving_with_cell(painter, hole, |painter| {
                lettering.draw(painter, text, middle, size, ink, view.timeline.hole);
            });
        });
    }
}

/// Returns a warning if the style's text for the hole is left out.
pub(super) fn hole_label_warning(drawing: &Drawing) -> Option<Diagnostic> {
    let text = drawing.hole_label.as_deref()?;
    if legible_size_in_hole(drawing, text).is_some() {
        return None;
    }
    let warning = Diagnostic::new("the hole's label is too small to read and is left out")
        .or_set(Setting::Cell, "use a larger cell size")
        .or_set(Setting::Crop, "draw a crop");
    Some(warning)
}

/// Returns the font size at which a text fits into the hole, or `None` if that is illegible.
fn legible_size_in_hole(drawing: &Drawing, text: &str) -> Option<f32> {
    let Drawing { lattice, lettering, .. } = drawing;
    let share = (MAX_WIDTH_SHARE / lettering.width(text)).min(HOLE_LABEL_SIZE_SHARE);
    let size = lattice.cell_size as f32 * share;
    if size < MIN_LEGIBLE_SIZE * lattice.dot { None } else { Some(size) }
}
