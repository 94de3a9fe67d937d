//! The order in which a board's parts are drawn.
//!
//! An exploded board is drawn as several pieces, and any other board as a single piece. Each part
//! is drawn for all pieces before the next part, so that one piece's tiles never cover the marks
//! that reach over from another.

use super::faults::FaultMarks;
use super::{Drawing, dividers, guides, labels, lines, tiles};
use crate::board::Region;
use crate::draw::figure::page::{BoardLayout, Rulers};
use crate::draw::scene::{FrameRange, Group, Layer, Painter, Point};
use crate::error::Diagnostic;

/// The whole board, or one of the blocks that it explodes into.
struct Piece<'a> {
    drawing: Drawing<'a>,
    fault_marks: Option<FaultMarks>,
    /// Its top-left corner in the closed board. A piece is always drawn there and then shifted, so
    /// that an animation knows its items from step to step and can slide them.
    closed_corner: Point,
}

/// A stretch of frames in which the same recursion levels are apart.
struct Phase {
    frames: FrameRange,
    layout: BoardLayout,
    is_apart: bool,
}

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
        let closed_layout = layout.with_levels_apart(0);
        let mut pieces = Vec::new();
        for block in layout.pieces() {
            let closed_area = closed_layout.area(&block);
            let closed_corner = Point { x: closed_area.left, y: closed_area.top };
            let drawing = if self.explodes() { self.piece(block, layout) } else { self.clone() };
            let fault_marks = FaultMarks::new(&drawing);
            pieces.push(Piece { drawing, fault_marks, closed_corner });
        }

        let mut phases = Vec::new();
        for (frames, levels_apart) in self.view.timeline.phases() {
            let layout = layout.with_levels_apart(levels_apart);
            phases.push(Phase { frames, layout, is_apart: levels_apart > 0 });
        }

        Box::new(move |painter| {
            for phase in &phases {
                painter.within(phase.frames, |painter| {
                    painter.start_group(Group::Text);
                    rulers.draw(painter, &phase.layout, &self.theme);
                    draw_board(painter, &self, &pieces, phase);
                });
            }
        })
    }
}

/// Draws the board as it is in one phase, from the bottom up.
fn draw_board(painter: &mut Painter, whole: &Drawing, pieces: &[Piece], phase: &Phase) {
    let layout = &phase.layout;

    // First comes what tiles will hide.
    draw_each_piece(painter, pieces, layout, &|painter, Piece { drawing, .. }, cells| {
        painter.start_group(Group::Grid);
        lines::draw_grid(drawing, painter, cells);
        painter.start_group(Group::Labels);
        labels::draw_on_uncovered_cells(drawing, painter, cells);
        painter.start_group(Group::Tiles);
        tiles::draw_closed_bridges(drawing, painter, layout);
    });

    for &pass in whole.passes() {
        draw_each_piece(painter, pieces, layout, &|painter, Piece { drawing, .. }, cells| {
            tiles::draw(drawing, painter, cells, pass);
        });
    }

    draw_each_piece(painter, pieces, layout, &|painter, Piece { drawing, .. }, cells| {
        painter.start_group(Group::Border);
        lines::draw_border(drawing, painter, cells);
        if phase.is_apart {
            lines::draw_edges_along_gaps(drawing, painter, cells, layout);
        }
        painter.start_group(Group::Dividers);
        dividers::draw(drawing, painter, cells);
    });

    // A bridge covers the edges of both pieces that it joins.
    draw_each_piece(painter, pieces, layout, &|painter, Piece { drawing, .. }, _| {
        painter.start_group(Group::Tiles);
        tiles::draw_open_bridges(drawing, painter, layout);
    });

    draw_each_piece(
        painter,
        pieces,
        layout,
        &|painter, Piece { drawing, fault_marks, .. }, cells| {
            painter.start_group(Group::Marks);
            guides::draw_band_in_holes(drawing, painter, cells);
            if let Some(marks) = fault_marks {
                marks.draw_on_cells(drawing, painter, cells);
            }
            painter.start_group(Group::Labels);
            labels::draw_hole_label(drawing, painter, cells);
            labels::draw_on_covered_cells(drawing, painter, cells);
        },
    );

    painter.start_group(Group::Marks);
    guides::draw_focus_frames(whole, painter, layout);

    // Last come the small marks, which the frame must not hide.
    draw_each_piece(
        painter,
        pieces,
        layout,
        &|painter, Piece { drawing, fault_marks, .. }, cells| {
            guides::draw_pretend_holes(drawing, painter, cells);
            guides::draw_box_around_hole(drawing, painter);
            if let Some(marks) = fault_marks {
                marks.draw_heavy_outlines(drawing, painter, cells);
                marks.draw_rings_and_badges(drawing, painter);
            }
        },
    );
}

/// Calls `draw` for each piece, with the painter shifted to where `layout` has that piece, and with
/// the piece's cells that are near the painter's area.
fn draw_each_piece(
    painter: &mut Painter,
    pieces: &[Piece],
    layout: &BoardLayout,
    draw: &dyn Fn(&mut Painter, &Piece, &Region),
) {
    for (index, piece) in pieces.iter().enumerate() {
        let lattice = &piece.drawing.lattice;
        let area = layout.area(&lattice.window);
        let shift =
            Point { x: area.left - piece.closed_corner.x, y: area.top - piece.closed_corner.y };
        painter.shifted(index, shift, |painter| {
            let cells = lattice.cells_near(painter.area);
            draw(painter, piece, &cells);
        });
    }
}
