//! Drawing one board on the canvas.
//!
//! A [`Drawing`] is a view that has its place: its [`Lattice`] says where each cell is, and this
//! file says how a cell looks and when. `tiles`, `lines`, `dividers`, `labels`, `guides` and
//! `faults` each draw one kind of thing, and `layer` calls them in order.
//!
//! A large picture is drawn a band at a time. So most functions take `cells`, the cells near the
//! painter's area, and look at no others.

mod dividers;
mod faults;
mod guides;
mod labels;
mod lattice;
mod layer;
mod lines;
mod placement;
mod tiles;

pub(super) use labels::LabelSizes;
pub(super) use lattice::{Lattice, MIN_OUTLINED_CELL};

use std::sync::Arc;

use super::lettering::{self, Lettering};
use super::page::BoardLayout;
use super::style::Style;
use super::view::View;
use crate::board::{Cell, Label, Region, Tile, Tiling};
use crate::draw::colour::{Rgb, Theme};
use crate::draw::scene::{Entrance, FrameRange, Painter, Rect};
use crate::limits;

/// Cells of fewer pixels get a lighter outline, as a dark one would outweigh their colours.
const MIN_DARKLY_OUTLINED_CELL: i32 = 12;

/// A board that is ready to be drawn, or one piece of an exploded board.
///
/// It is cheap to clone. The pieces of a board differ only in their lattice's window.
#[derive(Clone)]
pub(super) struct Drawing<'a> {
    pub view: Arc<View<'a>>,
    pub lattice: Lattice,
    pub theme: Theme,
    pub lettering: Lettering,
    /// `None` if cells get no labels.
    label_sizes: Option<Arc<LabelSizes>>,
    /// The text that the style wants in the hole.
    hole_label: Option<String>,
    /// For a piece, where all pieces are once they are fully apart.
    exploded_layout: Option<BoardLayout>,
    /// Whether faint lines are drawn between the cells of a tile.
    has_inner_grid: bool,

    // These facts are worked out once, to spare each band of a large board a look at its cells.
    /// Whether some cells of the grid are not part of the board.
    has_outside: bool,
    /// Whether some tiles may be misshapen, or cut by the window.
    has_irregular_tiles: bool,
    /// Whether every frame has a tile or the hole on every cell.
    is_always_covered: bool,
}

/// How a covered cell is drawn, and in which frames.
#[derive(Clone, Copy)]
struct Paint {
    fill: Rgb,
    frames: FrameRange,
    is_pale: bool,
}

/// Tiles are drawn in up to three passes. Neighbours share the line between them, so the pale
/// tiles have to come first, or their outlines would cover dark ones.
#[derive(Clone, Copy, PartialEq)]
enum TilePass {
    /// Tiles that are not highlighted, or that have faded since their step.
    Pale,
    /// Tiles in full colour, and the hole.
    Full,
    /// Faded tiles again, which get their colours back in the last frame.
    LastFrame,
}

impl<'a> Drawing<'a> {
    pub fn new(
        view: Arc<View<'a>>,
        lattice: Lattice,
        lettering: &Lettering,
        label_sizes: Option<Arc<LabelSizes>>,
        style: &Style,
    ) -> Self {
        let tiling = &view.tiling;
        let is_cropped = view.window != tiling.grid.region();
        let is_misshapen = |tile: &Tile| !tile.is_l() && tile.size() > 1;
        Self {
            lattice,
            theme: style.fitting_theme(),
            lettering: lettering.clone(),
            label_sizes,
            hole_label: style.hole_label.as_deref().map(lettering::sanitise_line),
            exploded_layout: None,
            has_inner_grid: style.grid,
            has_outside: tiling.has_outside(),
            has_irregular_tiles: is_cropped || tiling.tiles.iter().any(is_misshapen),
            is_always_covered: view.is_always_covered(),
            view,
        }
    }

    /// Returns the drawing of one of the blocks that the board explodes into.
    fn piece(&self, block: Region, exploded_layout: &BoardLayout) -> Self {
        Self {
            lattice: Lattice { window: block, ..self.lattice },
            exploded_layout: Some(exploded_layout.clone()),
            has_irregular_tiles: true,
            ..self.clone()
        }
    }

    #[inline]
    fn tiling(&self) -> &Tiling {
        &self.view.tiling
    }

    /// Returns whether the board is drawn apart in any frame.
    fn explodes(&self) -> bool {
        self.view.timeline.explosion.level_count() > 0
    }

    /// Returns whether one tile covers both a cell and its neighbour.
    fn is_same_tile(&self, cell: Cell, neighbour: Cell) -> bool {
        self.tiling().owner(cell).is_some() && !self.has_edge_towards(cell, neighbour)
    }

    /// Returns whether an outline runs between a cell and its neighbour, which may be off the grid.
    fn has_edge_towards(&self, cell: Cell, neighbour: Cell) -> bool {
        let tiling = self.tiling();
        tiling.owner(cell) != tiling.owner(neighbour)
            || tiling.grid.get(neighbour) != Some(tiling.grid[cell])
    }
}

// The colours of cells.
impl Drawing<'_> {
    /// Returns the passes that this board's tiles need, from the bottom up.
    fn passes(&self) -> &'static [TilePass] {
        if self.view.timeline.tiles_fade {
            &[TilePass::Pale, TilePass::Full, TilePass::LastFrame]
        } else if self.view.pale.is_empty() {
            &[TilePass::Full]
        } else {
            &[TilePass::Pale, TilePass::Full]
        }
    }

    /// Returns how a cell looks when it is first covered, with all the frames in which it is
    /// covered. Returns `None` for a cell that stays uncovered.
    fn cell_paint(&self, cell: Cell) -> Option<Paint> {
        if let Some(tile) = self.tiling().owner(cell) {
            self.tile_paint(tile)
        } else if self.tiling().grid[cell] == Label::HOLE {
            Some(Paint { fill: self.theme.hole, frames: self.view.timeline.hole, is_pale: false })
        } else {
            None
        }
    }

    /// Returns how a cell is drawn in one pass, if that pass draws it.
    fn cell_paint_in(&self, pass: TilePass, cell: Cell) -> Option<Paint> {
        match self.tiling().owner(cell) {
            Some(tile) => self.tile_paint_in(pass, tile),
            None if pass == TilePass::Full => self.cell_paint(cell),
            None => None,
        }
    }

    /// Returns how a tile looks when it appears, or `None` if it never does.
    #[inline]
    fn tile_paint(&self, tile: usize) -> Option<Paint> {
        let frames = self.view.timeline.tile_frames(tile)?;
        let paint = Paint { fill: self.view.fills[tile], frames, is_pale: false };
        let is_pale = self.view.pale.get(tile) == Some(&true);
        Some(if is_pale { self.made_pale(paint) } else { paint })
    }

    /// Returns how a tile is drawn in one pass, if that pass draws it.
    #[inline]
    fn tile_paint_in(&self, pass: TilePass, tile: usize) -> Option<Paint> {
        let paint = self.tile_paint(tile)?;
        let timeline = &self.view.timeline;
        if paint.is_pale || !timeline.tiles_fade {
            let own_pass = if paint.is_pale { TilePass::Pale } else { TilePass::Full };
            return if pass == own_pass { Some(paint) } else { None };
        }

        // A tile that fades has its full colour in the frame that places it, and in the last.
        let arrival = paint.frames.from;
        let last_frame = timeline.frame_count() - 1;
        let interim = match self.view.interim_fill {
            Some(fill) if self.tiling().tiles[tile].level > 1 => Paint { fill, ..paint },
            _ => paint,
        };
        let paint = match pass {
            TilePass::Full => Paint { frames: FrameRange::only(arrival), ..interim },
            TilePass::Pale => Paint {
                frames: FrameRange { from: arrival + 1, to: last_frame },
                ..self.made_pale(interim)
            },
            TilePass::LastFrame => Paint { frames: FrameRange::since(last_frame), ..paint },
        };
        Some(paint)
    }

    fn made_pale(&self, paint: Paint) -> Paint {
        Paint { fill: self.theme.pale(paint.fill), is_pale: true, ..paint }
    }

    /// Returns the colour of the outline around a tile or the hole.
    fn outline_colour(&self, paint: Paint) -> Rgb {
        let theme = &self.theme;
        if paint.is_pale {
            theme.pale_outline
        } else if paint.fill == theme.blank || paint.fill == theme.hole {
            theme.blank_outline
        } else if self.lattice.cell_size < MIN_DARKLY_OUTLINED_CELL {
            theme.fine_outline
        } else {
            theme.outline
        }
    }
}

// How things move between the steps of an animation.
impl Drawing<'_> {
    /// Runs `draw`, whose items then come and go as one with the tile or the hole on `cell`.
    #[inline(always)]
    fn moving_with_cell(&self, painter: &mut Painter, cell: Cell, draw: impl FnOnce(&mut Painter)) {
        // In a still nothing moves, and working out a million entrances would be a waste.
        let is_still = self.view.timeline.frame_count() == 1;
        painter.tile(
            || self.tile_name(cell),
            #[inline(always)]
            |painter| {
                if is_still { draw(painter) } else { painter.entering(self.entrance(cell), draw) }
            },
        );
    }

    /// Returns the name by which an SVG knows the tile or the hole on `cell`, such as "tile-07".
    fn tile_name(&self, cell: Cell) -> Option<String> {
        if self.view.window.longer_side() > limits::NAMED_TILES_SIDE {
            return None;
        }
        let grid = &self.tiling().grid;
        match grid[cell] {
            Label::HOLE => Some("hole".into()),
            label => Some(format!("tile-{}", grid.names.spell(label))),
        }
    }

    /// Runs `draw`, whose items are the `part` of the hole that has this name. They then slide to
    /// where the next board has its hole. Of several holes, none would know where to go.
    fn moving_with_hole(
        &self,
        painter: &mut Painter,
        part: &'static str,
        draw: impl FnOnce(&mut Painter),
    ) {
        let has_single_hole = self.tiling().hole().is_some();
        if has_single_hole { painter.named((part, 0), draw) } else { draw(painter) }
    }

    /// Returns how the tile or the hole on a cell arrives: on its own, or as one of many tiles
    /// that fill a block in one step.
    fn entrance(&self, cell: Cell) -> Entrance {
        let View { tiling, timeline, window, .. } = &*self.view;
        let Some(index) = tiling.owner(cell) else {
            return Entrance::Settle(self.lattice.cell_rect(cell));
        };
        let tile = tiling.tiles[index];
        // The cells of a misshapen tile may be far apart, so each arrives by itself.
        let body =
            if tile.is_l() { self.square_around(tile) } else { self.lattice.cell_rect(cell) };
        match timeline.block_filled_with(index) {
            Some(block) => {
                let block = self.lattice.region_rect(&block.intersect(window));
                // The tiles come in the order of their levels, which shows how the block is tiled.
                Entrance::Fill { body, block, round: tile.level }
            }
            None => Entrance::Settle(body),
        }
    }

    /// Returns the 2×2 square around an L.
    ///
    /// An L in the middle of an exploded block lies on three pieces. It moves as one only if they
    /// all mean the same square, so there the square includes the gaps.
    fn square_around(&self, tile: Tile) -> Rect {
        let corner = tile.corner();
        let spans_gaps = usize::from(tile.level) <= self.view.timeline.explosion.level_count();
        if spans_gaps && let Some(layout) = &self.exploded_layout {
            let block =
                Region { rows: corner.row..corner.row + 2, cols: corner.col..corner.col + 2 };
            let on_page = layout.area(&block.intersect(&self.view.window));
            // A piece is drawn where it is in the closed board and then shifted, so that shift has
            // to be taken off here.
            let closed = self.lattice.square(self.lattice.window.corners().0);
            let apart = layout.area(&self.lattice.window);
            on_page.moved(closed.left - apart.left, closed.top - apart.top)
        } else {
            self.lattice.between(corner, corner.offset(2, 2))
        }
    }
}
