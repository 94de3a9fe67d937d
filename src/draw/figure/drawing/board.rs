//! A view that has its place, and how each of its cells looks.

use std::sync::Arc;

use super::label_sizes::LabelSizes;
use super::lattice::Lattice;
use crate::board::{Cell, Label, Region, Tile, Tiling};
use crate::draw::colour::{Rgb, Theme};
use crate::draw::figure::lettering::{self, Lettering};
use crate::draw::figure::page::BoardLayout;
use crate::draw::figure::style::Style;
use crate::draw::figure::view::View;
use crate::draw::scene::{Entrance, FrameRange, Painter, Rect};

/// The panels of a sheet, and the pieces of an exploded board, share all but the lattice.
#[derive(Clone)]
pub(in crate::draw::figure) struct Drawing<'a> {
    pub view: Arc<View<'a>>,
    pub lattice: Lattice,
    pub theme: Theme,
    pub lettering: Lettering,
    pub(super) labels: Option<Arc<LabelSizes>>,
    pub(super) hole_label: Option<String>,
    /// For a piece, where all pieces are once they are apart.
    spread: Option<BoardLayout>,
    pub(super) has_inner_grid: bool,
    /// Whether some cells of the grid are not part of the board.
    pub(super) has_outside: bool,
    // Known once, these spare each band of a large board a look at all its cells.
    /// Whether some tiles may be misshapen, or cut by the window.
    pub(super) has_loose_cells: bool,
    pub(super) is_always_covered: bool,
}

/// How a covered cell is drawn.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub fill: Rgb,
    pub life: FrameRange,
    pub is_pale: bool,
}

/// Tiles are drawn in up to three coats, so that dark outlines go over pale ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coat {
    Pale,
    Full,
    /// The full colours that tiles get back in the last frame, if they faded.
    Last,
}

impl<'a> Drawing<'a> {
    pub fn new(
        view: Arc<View<'a>>,
        lattice: Lattice,
        lettering: &Lettering,
        labels: Option<Arc<LabelSizes>>,
        style: &Style,
    ) -> Self {
        let View { tiling, window, .. } = &*view;
        Self {
            theme: style.fitting_theme(),
            lettering: lettering.clone(),
            hole_label: style.hole_label.as_deref().map(lettering::sanitise_line),
            spread: None,
            has_inner_grid: style.grid,
            has_outside: tiling.has_outside(),
            has_loose_cells: *window != tiling.grid.region()
                || tiling.tiles.iter().any(|tile| !tile.is_l() && tile.size() > 1),
            is_always_covered: view.is_always_covered(),
            view,
            lattice,
            labels,
        }
    }

    /// One of the blocks that are drawn apart.
    pub(super) fn piece(&self, block: Region, spread: &BoardLayout) -> Self {
        let lattice = Lattice { window: block, ..self.lattice };
        Self { lattice, spread: Some(spread.clone()), has_loose_cells: true, ..self.clone() }
    }

    #[inline]
    pub(super) fn tiling(&self) -> &Tiling {
        &self.view.tiling
    }

    /// From the bottom up.
    pub(super) fn coats(&self) -> &'static [Coat] {
        match (self.view.timeline.tiles_fade, self.view.pale.is_empty()) {
            (true, _) => &[Coat::Pale, Coat::Full, Coat::Last],
            (false, false) => &[Coat::Pale, Coat::Full],
            (false, true) => &[Coat::Full],
        }
    }

    /// Draws what arrives, in motion, together with the tile or the hole on a cell.
    #[inline(always)]
    pub(super) fn with_tile(
        &self,
        painter: &mut Painter,
        cell: Cell,
        draw: impl FnOnce(&mut Painter),
    ) {
        match self.view.timeline.captions.len() {
            1 => draw(painter),
            _ => painter.entering(self.entrance(cell), draw),
        }
    }

    /// Draws a `part` of the hole. In motion, a single hole slides to where the next board has it.
    pub(super) fn with_hole(
        &self,
        painter: &mut Painter,
        part: &'static str,
        draw: impl FnOnce(&mut Painter),
    ) {
        if self.tiling().hole().is_some() { painter.named((part, 0), draw) } else { draw(painter) }
    }

    fn entrance(&self, cell: Cell) -> Entrance {
        let (View { tiling, timeline, window, .. }, lattice) = (&*self.view, &self.lattice);
        let tile = tiling.owner(cell);
        let body = match tile.map(|tile| tiling.tiles[tile]).filter(|tile| tile.is_l()) {
            Some(tile) => self.body(tile),
            None => lattice.between(cell, cell.offset(1, 1)),
        };
        match tile.and_then(|tile| timeline.block_filled_with(tile)) {
            Some(block) => {
                let (first, end) = block.intersect(window).corners();
                Entrance::Fill { body, block: lattice.between(first, end) }
            }
            None => Entrance::Settle(body),
        }
    }

    /// The square around an L. The pieces that it joins all mean the same one.
    fn body(&self, tile: Tile) -> Rect {
        let (first @ Cell { row, col }, lattice) = (tile.corner(), &self.lattice);
        let is_spread = usize::from(tile.level) <= self.view.timeline.apart.len();
        let Some(spread) = self.spread.as_ref().filter(|_| is_spread) else {
            return lattice.between(first, first.offset(2, 2));
        };
        let square = Region { rows: row..row + 2, cols: col..col + 2 }.intersect(&self.view.window);
        let (home, away) =
            (lattice.square(lattice.window.corners().0), spread.area(&lattice.window));
        spread.area(&square).moved(home.left - away.left, home.top - away.top)
    }

    /// How a cell looks from when it is covered on. `None` for one that stays uncovered.
    pub(super) fn paint(&self, cell: Cell) -> Option<Paint> {
        match self.view.tiling.owner(cell) {
            Some(tile) => self.first_paint(tile),
            None => (self.view.tiling.grid[cell] == Label::HOLE).then_some(Paint {
                fill: self.theme.hole,
                life: self.view.timeline.hole,
                is_pale: false,
            }),
        }
    }

    pub(super) fn paint_in(&self, coat: Coat, cell: Cell) -> Option<Paint> {
        match self.view.tiling.owner(cell) {
            Some(tile) => self.tile_paint(coat, tile),
            None => self.paint(cell).filter(|_| coat == Coat::Full),
        }
    }

    /// How a tile looks when it appears.
    #[inline]
    fn first_paint(&self, tile: usize) -> Option<Paint> {
        let paint = Paint {
            fill: self.view.fills[tile],
            life: self.view.timeline.tile(tile)?,
            is_pale: false,
        };
        Some(if self.view.pale.get(tile) == Some(&true) { self.paled(paint) } else { paint })
    }

    #[inline]
    pub(super) fn tile_paint(&self, coat: Coat, tile: usize) -> Option<Paint> {
        let (paint, timeline) = (self.first_paint(tile)?, &self.view.timeline);
        if !timeline.tiles_fade || paint.is_pale {
            return (coat == if paint.is_pale { Coat::Pale } else { Coat::Full }).then_some(paint);
        }
        let (arrival, last) = (paint.life.from, timeline.captions.len() - 1);
        Some(match coat {
            Coat::Full => Paint { life: FrameRange::only(arrival), ..paint },
            Coat::Pale => {
                Paint { life: FrameRange { from: arrival + 1, to: last }, ..self.paled(paint) }
            }
            Coat::Last => Paint { life: FrameRange::since(last), ..paint },
        })
    }

    fn paled(&self, paint: Paint) -> Paint {
        Paint { fill: self.theme.pale(paint.fill), is_pale: true, ..paint }
    }

    pub(super) fn outline(&self, paint: Paint) -> Rgb {
        let theme = &self.theme;
        match self.lattice.cell_size {
            _ if paint.is_pale => theme.pale_outline,
            _ if theme.is_dark() && [theme.blank, theme.hole].contains(&paint.fill) => theme.ink,
            ..12 => theme.fine_outline,
            _ => theme.outline,
        }
    }

    /// The colour of a tile's edge on bare paper, where a dark theme's outline would be lost.
    pub(super) fn edge_colour(&self, paint: Paint) -> Rgb {
        if paint.is_pale { self.theme.pale_outline } else { self.theme.ink }
    }

    /// Whether one tile covers two cells that share an edge.
    pub(super) fn is_within_tile(&self, cell: Cell, beside: Cell) -> bool {
        self.tiling().owner(cell).is_some() && !self.is_edge(cell, beside)
    }

    /// Whether a cell's edge towards `beside` is the edge of its tile.
    pub(super) fn is_edge(&self, cell: Cell, beside: Cell) -> bool {
        let tiling = self.tiling();
        tiling.owner(cell) != tiling.owner(beside)
            || tiling.grid.get(beside) != Some(tiling.grid[cell])
    }
}
