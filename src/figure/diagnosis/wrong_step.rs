//! Showing the first tile that went wrong: its call, where it belongs and where it went.

use crate::board::{Cell, Tiling};
use crate::check::{Hint, HintKind, Report, WrongStep};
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
    /// The cells to mark strongly: where the tile went, or else where it is missed.
    pub(super) fn culprits(&self) -> Vec<Cell> {
        if self.landed.is_empty() { self.call.tile().into() } else { self.landed.clone() }
    }

    /// What is left of the tile on the board, or what is in its place if no numbers tell.
    pub(super) fn own_tiles(&self, tiling: &Tiling) -> Vec<usize> {
        let is_own = |&tile: &usize| {
            let number = tiling.grid.names.number(tiling.label(tile));
            self.earlier.is_some() || self.number.is_none_or(|own| number == Some(own))
        };
        self.culprits().into_iter().filter_map(|cell| tiling.owner(cell)).filter(is_own).collect()
    }

    /// Whether only its number is wrong.
    fn is_in_place(&self) -> bool {
        self.landed == self.call.tile()
    }

    /// What the frame, the rings and the hatching mean.
    fn key(&self, tiling: &Tiling, kind: HintKind) -> String {
        let names = &tiling.grid.names;
        let number = self.number.map(|number| format!("{number:00$}", names.digits.min(20)));
        if self.is_in_place() {
            let should =
                number.map_or("a number of its own".into(), |number| format!("number {number}"));
            return format!(
                "The first call that goes wrong is framed. Its tile is in the right place, but \
                 should have {should} on all three cells."
            );
        }
        let tile = number.map_or("Its tile".into(), |number| format!("Its tile, {number},"));
        let is_own = |&cell: &Cell| {
            self.number.is_none_or(|own| names.number(tiling.grid[cell]) == Some(own))
        };
        let outcome = match self.landed[..] {
            [] if kind.is_cause() => "but is never placed there",
            [] => "but is not there",
            _ if self.landed.iter().all(is_own) => "but went to the hatched ones",
            _ => "but went to the hatched ones, where it was written over",
        };
        format!(
            "The first call that goes wrong is framed. {tile} belongs on the ringed cells, \
             {outcome}."
        )
    }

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

impl Report {
    /// What the frame, the rings and the hatching of
    /// [`Figure::of_report`](crate::Figure::of_report) mean. `None` if no call is known to be the
    /// first that went wrong.
    pub fn key(&self) -> Option<String> {
        self.hints.first()?.key(&self.tiling)
    }
}

impl Hint {
    pub(super) fn key(&self, tiling: &Tiling) -> Option<String> {
        Some(self.step.as_ref()?.key(tiling, self.kind))
    }

    /// The message as a sentence in a picture, where nothing is quoted.
    pub(super) fn sentence(&self) -> String {
        let (first, rest) =
            self.message.split_at(self.message.chars().next().map_or(0, char::len_utf8));
        format!("{}{rest}.", first.to_uppercase()).replace('`', "")
    }
}
