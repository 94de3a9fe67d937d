//! The order in which a board's parts are drawn.
//!
//! An exploded board is drawn as several pieces, and any other board as a single piece. Each part
//! is drawn for all pieces before the next part, so that one piece's tiles never cover the marks
//! that reach over from another.

use super::dividers::Stacking;
use super::faults::FaultMarks;
use super::placement::{PiecePlace, Placement};
use super::{Drawing, dividers, guides, labels, lines, tiles};
use crate::board::Region;
use crate::draw::figure::page::{BoardLayout, Rulers};
use crate::draw::scene::{Group, Layer, Painter};
use crate::error::Diagnostic;

/// The whole board, or one of the blocks that it explodes into.
struct Piece<'a> {
    drawing: Drawing<'a>,
    fault_marks: Option<FaultMarks>,
    /// Where it is in each stretch of frames.
    places: Vec<PiecePlace>,
}

/// A function that draws one part of a piece. It gets the piece's cells that are near the painter's
/// area, and a layout whose gaps are open as those around the piece are.
type DrawPart<'a> = dyn Fn(&mut Painter, &Piece, &Region, &BoardLayout) + 'a;

impl<'a> Drawing<'a> {
    /// Returns a warning for each thing that is left out because the cells are too small.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> + use<> {
        let warnings = [
            dividers::warning(self),
            guides::pretend_hole_warning(self),
            labels::hole_label_warning(self),
        ];
        warnings.into_iter().flatten()
    }

    /// Returns the layer that draws the board and its rulers. `layout` has all its gaps open.
    pub fn into_layer(self, layout: &BoardLayout, rulers: Rulers) -> Layer<'a> {
        let placement = Placement::new(layout, &self.view.timeline.explosion);
        let mut pieces = Vec::new();
        for block in layout.pieces() {
            let places = placement.places(block.corners().0);
            let drawing = if self.explodes() { self.piece(block, layout) } else { self.clone() };
            let fault_marks = FaultMarks::new(&drawing);
            pieces.push(Piece { drawing, fault_marks, places });
        }
        let ruler_layouts = placement.ruler_layouts();

        Box::new(move |painter| {
            painter.start_group(Group::Text);
            for (frames, layout) in &ruler_layouts {
                painter.within(*frames, |painter| rulers.draw(painter, layout, &self.theme));
            }
            draw_board(painter, &self, &pieces, &placement);
        })
    }
}

/// Draws the board from the bottom up.
fn draw_board(painter: &mut Painter, whole: &Drawing, pieces: &[Piece], placement: &Placement) {
    // First comes what tiles will hide.
    draw_each_piece(painter, pieces, &|painter, Piece { drawing, .. }, cells, layout| {
        painter.start_group(Group::Grid);
        lines::draw_grid(drawing, painter, cells);
        painter.start_group(Group::Dividers);
        dividers::draw(drawing, painter, cells, Stacking::UnderTiles);
        painter.start_group(Group::Labels);
        labels::draw_on_uncovered_cells(drawing, painter, cells);
        painter.start_group(Group::Tiles);
        tiles::draw_closed_bridges(drawing, painter, layout);
    });

    for &pass in whole.passes() {
        draw_each_piece(painter, pieces, &|painter, Piece { drawing, .. }, cells, _| {
            tiles::draw(drawing, painter, cells, pass);
        });
    }

    draw_each_piece(painter, pieces, &|painter, Piece { drawing, .. }, cells, layout| {
        painter.start_group(Group::Border);
        lines::draw_border(drawing, painter, cells);
        if layout.has_gaps() {
            lines::draw_edges_along_gaps(drawing, painter, cells, layout);
        }
        painter.start_group(Group::Dividers);
        dividers::draw(drawing, painter, cells, Stacking::OverTiles);
    });

    // A bridge covers the edges of both pieces that it joins.
    draw_each_piece(painter, pieces, &|painter, Piece { drawing, .. }, _, layout| {
        painter.start_group(Group::Tiles);
        tiles::draw_open_bridges(drawing, painter, layout);
    });

    draw_each_piece(painter, pieces, &|painter, Piece { drawing, fault_marks, .. }, cells, _| {
        painter.start_group(Group::Marks);
        guides::draw_band_in_holes(drawing, painter, cells);
        if let Some(marks) = fault_marks {
            marks.draw_on_cells(drawing, painter, cells);
        }
        painter.start_group(Group::Labels);
        labels::draw_hole_label(drawing, painter, cells);
        labels::draw_on_covered_cells(drawing, painter, cells);
    });

    painter.start_group(Group::Marks);
    guides::draw_focus_frames(whole, painter, placement);

    // Last come the small marks, which the frame must not hide.
    draw_each_piece(painter, pieces, &|painter, Piece { drawing, fault_marks, .. }, cells, _| {
        guides::draw_pretend_holes(drawing, painter, cells);
        guides::draw_box_around_hole(drawing, painter);
        if let Some(marks) = fault_marks {
            marks.draw_heavy_outlines(drawing, painter, cells);
            marks.draw_rings_and_badges(drawing, painter);
        }
    });
}

/// Calls `draw` for each piece in each of its places, with the painter shifted there.
fn draw_each_piece(painter: &mut Painter, pieces: &[Piece], draw: &DrawPart) {
    for (index, piece) in pieces.iter().enumerate() {
        for place in &piece.places {
            painter.within(place.frames, |painter| {
                painter.shifted(index, place.shift, |painter| {
                    let cells = piece.drawing.lattice.cells_near(painter.area);
                    draw(painter, piece, &cells, &place.layout);
                });
            });
        }
    }
}
