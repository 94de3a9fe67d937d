//! The order in which a board's parts are drawn, whole or in pieces.

use super::board::Drawing;
use super::fault_marks::FaultMarks;
use super::{bridges, dividers, ground, guides, labels, tiles};
use crate::board::Region;
use crate::draw::figure::page::{BoardLayout, Rulers};
use crate::draw::scene::{Layer, Life, Pen, Point};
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
    life: Life,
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
        Box::new(move |pen| {
            for phase in &phases {
                pen.within(phase.life, |pen| {
                    rulers.draw(pen, &phase.placement, &self.theme);
                    draw(pen, &self, &pieces, phase);
                });
            }
        })
    }
}

/// From the bottom up, a part of all pieces at a time.
fn draw(pen: &mut Pen, whole: &Drawing, pieces: &[Piece], phase: &Phase) {
    let coats = whole.coats();
    let each = |pen: &mut Pen, draw: &dyn Fn(&Piece, &mut Pen, &Region)| {
        for (index, piece) in pieces.iter().enumerate() {
            let Piece { drawing: Drawing { lattice, .. }, home, .. } = piece;
            let place = phase.placement.area(&lattice.window);
            let by = Point { x: place.left - home.x, y: place.top - home.y };
            pen.shifted(index, by, |pen| draw(piece, pen, &lattice.cells_near(pen.area)));
        }
    };
    each(pen, &|Piece { drawing, .. }, pen, cells| {
        ground::draw_grid(drawing, pen, cells);
        labels::draw_uncovered(drawing, pen, cells);
        bridges::draw_closed(drawing, pen, &phase.placement);
    });
    for &coat in coats {
        each(pen, &|Piece { drawing, .. }, pen, cells| match dividers::crossed_levels(drawing) {
            // The tiles that dividers cross lie on top of them, and so stay in one piece.
            Some(crossed) if coat == coats[0] => {
                tiles::draw(drawing, pen, cells, coat, crossed + 1..=u8::MAX);
                dividers::draw(drawing, pen, cells);
                tiles::draw(drawing, pen, cells, coat, 0..=crossed);
            }
            _ => tiles::draw(drawing, pen, cells, coat, 0..=u8::MAX),
        });
    }
    each(pen, &|Piece { drawing, .. }, pen, cells| {
        ground::draw_border(drawing, pen, cells);
        if phase.is_apart {
            ground::draw_cut_edges(drawing, pen, cells, &phase.placement);
        }
        match dividers::crossed_levels(drawing) {
            Some(_) => dividers::draw_dashes(drawing, pen, cells),
            None => dividers::draw(drawing, pen, cells),
        }
    });
    each(pen, &|piece, pen, _| bridges::draw_open(&piece.drawing, pen, &phase.placement));
    each(pen, &|Piece { drawing, marks, .. }, pen, cells| {
        guides::draw_hole(drawing, pen, cells);
        marks.iter().for_each(|marks| marks.draw_cells(drawing, pen, cells));
        labels::draw(drawing, pen, cells);
    });
    guides::draw_focus(whole, pen, &phase.placement);
    each(pen, &|Piece { drawing, marks, .. }, pen, cells| {
        guides::draw(drawing, pen, cells);
        marks.iter().for_each(|marks| marks.draw_on_top(drawing, pen));
    });
}
