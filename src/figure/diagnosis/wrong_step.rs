//! Showing the first tile that went wrong: its call, where it belongs and where it went.

use crate::cause::WrongStep;
use crate::figure::drawing::{Drawing, RING};
use crate::figure::steps::{Focus, Timeline};
use crate::scene::{Item, Life, Pen};

/// Where a figure shows what is wrong.
pub(in crate::figure) struct Stop {
    /// The frame from which faults are marked.
    pub frame: usize,
    pub step: Option<WrongStep>,
}

impl Timeline {
    pub(super) fn stop_at(&mut self, frame: usize, step: Option<&WrongStep>) {
        let life = Life::since(frame);
        self.focus.extend(step.map(|step| Focus {
            block: step.call.region(),
            life,
            is_tinted: false,
        }));
        self.stop = Some(Stop { frame, step: step.cloned() });
    }
}

impl WrongStep {
    pub(super) fn draw_rings(
        &self,
        Drawing { lattice, theme, .. }: &Drawing,
        pen: &mut Pen,
        life: Life,
    ) {
        let ringed = self.call.tile().into_iter().filter(|_| !self.is_in_place());
        for cell in ringed.filter(|&cell| lattice.window.contains(cell)) {
            let ((x, y), radius) = (lattice.square(cell).middle(), 0.37 * lattice.cell_size as f32);
            for (size, colour) in [(1.07 * radius, theme.paper), (radius, theme.focus)] {
                pen.draw(Item::Stamp { stencil: &RING, x, y, size, colour }, life);
            }
        }
    }
}
