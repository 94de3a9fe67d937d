//! The order in which a board's parts are drawn, whole or in pieces.

use super::board::Drawing;
use super::fault_marks::FaultMarks;
use super::{bridges, dividers, ground, guides, labels, tiles};
use crate::board::Region;
use crate::draw::figure::page::{BoardLayout, Rulers};
use crate::draw::scene::{FrameRange, Layer, Painter, Point};
use crate::error::Diagnostic;

/// The whole board, or one of the blocks that it explodes into.
struct Piece<'a> {
    drawing: Drawing<'a>,
    marks: Option<FaultMarks>,
    /// Where it is drawn before it is moved, so that it can be seen to move.
    home: Point,
}

/// The frames in which the same levels are apart.
struct Phase {
    life: FrameRange,
    placement: BoardLayout,
    is_apart: bool,
}

impl<'a> Drawing<'a> {
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> + use<> {
        [dividers::warning(self), guides::warning(self), labels::warning(self)]
            .into_iter()
            .flatten()
    }

    pub fn into_layer(self, placement: &BoardLayout, rulers: Rulers) -> Layer<'a> {
        let (timeline, whole) = (&self.view.timeline, placement.with_levels_apart(0));
        let piece = |block: Region| {
            let home = whole.area(&block).corners()[0];
            let drawing =
                if timeline.apart.is_empty() { self.clone() } else { self.piece(block, placement) };
            Piece { marks: FaultMarks::new(&drawing), drawing, home }
        };
        let pieces = Vec::from_iter(placement.pieces().into_iter().map(piece));
        let phase = |(life, levels)| Phase {
            life,
            placement: placement.with_levels_apart(levels),
            is_apart: levels > 0,
        };
        let phases = Vec::from_iter(timeline.phases().into_iter().map(phase));
        Box::new(move |painter| {
            for phase in &phases {
                painter.within(phase.life, |painter| {
                    rulers.draw(painter, &phase.placement, &self.theme);
                    draw(painter, &self, &pieces, phase);
                });
            }
        })
    }
}

/// From the bottom up, a part of all pieces at a time.
fn draw(painter: &mut Painter, whole: &Drawing, pieces: &[Piece], phase: &Phase) {
    let coats = whole.coats();
    let each = |painter: &mut Painter, draw: &dyn Fn(&Piece, &mut Painter, &Region)| {
        for (index, piece) in pieces.iter().enumerate() {
            let Piece { drawing: Drawing { lattice, .. }, home, .. } = piece;
            let place = phase.placement.area(&lattice.window);
            let by = Point { x: place.left - home.x, y: place.top - home.y };
            painter.shifted(index, by, |painter| {
                draw(piece, painter, &lattice.cells_near(painter.area))
            });
        }
    };
    each(painter, &|Piece { drawing, .. }, painter, cells| {
        ground::draw_grid(drawing, painter, cells);
        labels::draw_uncovered(drawing, painter, cells);
        bridges::draw_closed(drawing, painter, &phase.placement);
    });
    for &coat in coats {
        each(painter, &|Piece { drawing, .. }, painter, cells| match dividers::crossed_levels(
            drawing,
        ) {
            // The tiles that dividers cross lie on top of them, and so stay in one piece.
            Some(crossed) if coat == coats[0] => {
                tiles::draw(drawing, painter, cells, coat, crossed + 1..=u8::MAX);
                dividers::draw(drawing, painter, cells);
                tiles::draw(drawing, painter, cells, coat, 0..=crossed);
            }
            _ => tiles::draw(drawing, painter, cells, coat, 0..=u8::MAX),
        });
    }
    each(painter, &|Piece { drawing, .. }, painter, cells| {
        ground::draw_border(drawing, painter, cells);
        if phase.is_apart {
            ground::draw_cut_edges(drawing, painter, cells, &phase.placement);
        }
        match dividers::crossed_levels(drawing) {
            Some(_) => dividers::draw_dashes(drawing, painter, cells),
            None => dividers::draw(drawing, painter, cells),
        }
    });
    each(painter, &|piece, painter, _| {
        bridges::draw_open(&piece.drawing, painter, &phase.placement)
    });
    each(painter, &|Piece { drawing, marks, .. }, painter, cells| {
        guides::draw_hole(drawing, painter, cells);
        marks.iter().for_each(|marks| marks.draw_cells(drawing, painter, cells));
        labels::draw(drawing, painter, cells);
    });
    guides::draw_focus(whole, painter, &phase.placement);
    each(painter, &|Piece { drawing, marks, .. }, painter, cells| {
        guides::draw(drawing, painter, cells);
        marks.iter().for_each(|marks| marks.draw_on_top(drawing, painter));
    });
}
