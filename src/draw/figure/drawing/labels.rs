//! Writing on cells.

use super::board::Drawing;
use super::label_sizes::FILL;
use crate::board::{Cell, Label, Region};
use crate::draw::colour;
use crate::draw::figure::lettering;
use crate::draw::scene::{FrameRange, Painter};
use crate::error::{Diagnostic, Setting};

/// Writes each covered cell's label, and the style's text in the hole.
pub(super) fn draw(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let (Drawing { lattice, lettering, theme, .. }, grid) = (drawing, &drawing.tiling().grid);
    if let Some((text, size)) = hole_label(drawing).filter(|_| warning(drawing).is_none()) {
        let (ink, life) = (colour::text_on(theme.hole), drawing.view.timeline.hole);
        for hole in drawing.tiling().holes_in(cells) {
            let middle = lattice.square(hole).middle();
            let draw =
                |painter: &mut Painter| lettering.draw(painter, text, middle, size, ink, life);
            drawing.with_hole(painter, "hole's label", |painter| {
                drawing.with_tile(painter, hole, draw)
            });
        }
    }
    let Some(labels) = &drawing.labels else { return };
    let is_free = |&cell: &Cell| drawing.hole_label.is_none() || grid[cell] != Label::HOLE;
    for &coat in drawing.coats() {
        for cell in cells.cells().filter(is_free) {
            let paint = drawing.paint_in(coat, cell);
            let Some(paint) = paint.filter(|paint| paint.life.meets(painter.during)) else {
                continue;
            };
            let label = grid.names.spell(grid[cell]);
            let size = labels.size(lattice, lettering.width(&label));
            let ink = if paint.is_pale { theme.faint_ink } else { colour::text_on(paint.fill) };
            let middle = lattice.square(cell).middle();
            let draw = |painter: &mut Painter| {
                lettering.draw(painter, &label, middle, size, ink, paint.life)
            };
            drawing.with_tile(painter, cell, |painter| match grid[cell] {
                Label::HOLE => drawing.with_hole(painter, "hole's label", draw),
                _ => draw(painter),
            });
        }
    }
}

pub(super) fn draw_uncovered(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, lettering, labels: Some(labels), theme, .. } = drawing else { return };
    let Some(label) = &labels.empty else { return };
    let size = labels.size(lattice, lettering.width(label));
    for cell in cells.cells().filter(|&cell| drawing.tiling().is_on_board(cell)) {
        let to = drawing.paint(cell).map_or(usize::MAX, |paint| paint.life.from);
        let middle = lattice.square(cell).middle();
        lettering.draw(painter, label, middle, size, theme.faint_ink, FrameRange { from: 0, to });
    }
}

/// Writes a label again, on the disc of a pretend hole.
pub(super) fn draw_on_disc(
    drawing: &Drawing,
    painter: &mut Painter,
    cell: Cell,
    radius: f32,
    life: FrameRange,
) {
    let Drawing { lattice, lettering, labels: Some(labels), theme, .. } = drawing else { return };
    let grid = &drawing.tiling().grid;
    let label = grid.names.spell(grid[cell]);
    let width = lettering.width(&label);
    let (size, ink) =
        (labels.size(lattice, width).min(1.6 * radius / width), colour::text_on(theme.hole));
    lettering.draw(painter, &label, lattice.square(cell).middle(), size, ink, life);
}

pub(super) fn warning(drawing: &Drawing) -> Option<Diagnostic> {
    let (_, size) = hole_label(drawing)?;
    (size < lettering::LEGIBLE * drawing.lattice.dot).then(|| {
        Diagnostic::new("the hole's label is too small to read and is left out")
            .or_set(Setting::Cell, "use a larger cell size")
            .or_set(Setting::Crop, "draw a crop")
    })
}

/// The text and its size.
fn hole_label<'a>(drawing: &'a Drawing) -> Option<(&'a str, f32)> {
    let (text, side) = (drawing.hole_label.as_deref()?, drawing.lattice.cell_size as f32);
    Some((text, side * (FILL / drawing.lettering.width(text)).min(0.62)))
}
