//! Drawing one board on the canvas, from the bottom up: its grid, tiles, labels and guides.

mod ground;
mod guides;
mod labels;
mod lattice;
mod stamps;
mod tiles;

use std::sync::Arc;

pub(super) use labels::Labels;
pub(super) use lattice::{Lattice, MIN_OUTLINED_CELL};
pub(super) use stamps::{DISC, HATCHING, RING};

use super::diagnosis::FaultMarks;
use super::style::Style;
use super::view::View;
use crate::board::{Cell, Label};
use crate::colour::{Rgb, Theme};
use crate::scene::{Layer, Life};

/// A view that has its place and its colours. The panels of a sheet share all but the place.
pub(super) struct Drawing<'a> {
    pub view: Arc<View<'a>>,
    pub fills: Arc<Vec<Rgb>>,
    pub lattice: Lattice,
    pub theme: Theme,
    pub labels: Option<Arc<Labels>>,
    pub has_inner_grid: bool,
    /// Whether some cells of the grid are not part of the board.
    pub has_outside: bool,
    // Known once, these spare each band of a large board a look at all its cells.
    has_loose_cells: bool,
    is_always_covered: bool,
}

/// How a covered cell is drawn.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub fill: Rgb,
    pub life: Life,
    pub is_pale: bool,
}

/// Tiles are drawn in up to three coats, so that dark outlines go over pale ones.
#[derive(Clone, Copy, PartialEq)]
enum Coat {
    Pale,
    Full,
    /// The full colours that tiles get back in the last frame, if they faded.
    Last,
}

impl<'a> Drawing<'a> {
    pub fn new(
        view: Arc<View<'a>>,
        fills: Arc<Vec<Rgb>>,
        lattice: Lattice,
        labels: Option<Arc<Labels>>,
        style: &Style,
    ) -> Self {
        Self {
            theme: style.theme,
            has_inner_grid: style.grid,
            has_outside: view.tiling.has_outside(),
            has_loose_cells: tiles::has_loose_cells(&view),
            is_always_covered: view.is_always_covered(),
            view,
            fills,
            lattice,
            labels,
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        guides::warnings(self)
    }

    pub fn into_layer(self) -> Layer<'a> {
        let marks = FaultMarks::new(&self);
        let coats: &[Coat] = match (self.view.timeline.tiles_fade, self.view.pale.is_empty()) {
            (true, _) => &[Coat::Pale, Coat::Full, Coat::Last],
            (false, false) => &[Coat::Pale, Coat::Full],
            (false, true) => &[Coat::Full],
        };
        Box::new(move |pen| {
            let cells = self.lattice.cells_near(pen.area);
            ground::draw_grid(&self, pen, &cells);
            self.labels.iter().for_each(|labels| labels.draw_uncovered(&self, pen, &cells));
            coats.iter().for_each(|&coat| tiles::draw(&self, pen, &cells, coat));
            ground::draw_border(&self, pen, &cells);
            guides::draw_hole(&self, pen, &cells);
            marks.iter().for_each(|marks| marks.draw_cells(&self, pen, &cells));
            if let Some(labels) = &self.labels {
                coats.iter().for_each(|&coat| labels.draw(&self, pen, &cells, coat));
            }
            guides::draw(&self, pen, &cells);
            marks.iter().for_each(|marks| marks.draw_on_top(&self, pen));
        })
    }

    /// How a cell looks from when it is covered on. `None` for one that stays uncovered.
    pub fn paint(&self, cell: Cell) -> Option<Paint> {
        match self.view.tiling.owner(cell) {
            Some(tile) => self.first_paint(tile),
            None => (self.view.tiling.grid[cell] == Label::HOLE).then_some(Paint {
                fill: self.theme.hole,
                life: self.view.timeline.hole,
                is_pale: false,
            }),
        }
    }

    fn paint_in(&self, coat: Coat, cell: Cell) -> Option<Paint> {
        match self.view.tiling.owner(cell) {
            Some(tile) => self.tile_paint(coat, tile),
            None => self.paint(cell).filter(|_| coat == Coat::Full),
        }
    }

    /// How a tile looks when it appears.
    #[inline]
    fn first_paint(&self, tile: usize) -> Option<Paint> {
        let paint =
            Paint { fill: self.fills[tile], life: self.view.timeline.tile(tile)?, is_pale: false };
        Some(if self.view.pale.get(tile) == Some(&true) { self.paled(paint) } else { paint })
    }

    #[inline]
    fn tile_paint(&self, coat: Coat, tile: usize) -> Option<Paint> {
        let (paint, timeline) = (self.first_paint(tile)?, &self.view.timeline);
        if !timeline.tiles_fade || paint.is_pale {
            return (coat == if paint.is_pale { Coat::Pale } else { Coat::Full }).then_some(paint);
        }
        let (arrival, last) = (paint.life.from, timeline.captions.len() - 1);
        Some(match coat {
            Coat::Full => Paint { life: Life::only(arrival), ..paint },
            Coat::Pale => Paint { life: Life { from: arrival + 1, to: last }, ..self.paled(paint) },
            Coat::Last => Paint { life: Life::since(last), ..paint },
        })
    }

    fn paled(&self, paint: Paint) -> Paint {
        Paint { fill: self.theme.pale(paint.fill), is_pale: true, ..paint }
    }

    fn outline(&self, paint: Paint) -> Rgb {
        let theme = &self.theme;
        match self.lattice.cell_size {
            _ if paint.is_pale => theme.pale_outline,
            _ if theme.is_dark() && [theme.blank, theme.hole].contains(&paint.fill) => theme.ink,
            ..12 => theme.fine_outline,
            _ => theme.outline,
        }
    }

    /// Whether a cell's edge towards `beside` is the edge of its tile.
    pub fn is_edge(&self, cell: Cell, beside: Cell) -> bool {
        let tiling = self.view.tiling;
        tiling.owner(cell) != tiling.owner(beside)
            || tiling.grid.get(beside) != Some(tiling.grid[cell])
    }
}
