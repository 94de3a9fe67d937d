//! Maps of boards with symbols on their cells, such as a tick on each hole that a program passed.
//!
//! Unlike the boards of other figures, all maps are drawn at one size, however many cells they have.

use super::Figure;
use super::lettering::{self, Lettering};
use super::page::{PageContent, PageLayout, Panel};
use super::style::Style;
use crate::board::{Cell, Region};
use crate::draw::colour::{Rgb, Theme};
use crate::draw::scene::{FrameRange, Layer, Painter, Rect};
use crate::error::Result;

/// Every map takes the room of a board with this side.
const SIDE_IN_UNITS: usize = 16;
/// The pixels to one of those units, unless the style has a scale.
const DEFAULT_UNIT: u32 = 20;
const DEFAULT_COLUMNS: usize = 4;
/// At most so many symbols fit across a map. On a larger board, a symbol is larger than its cell.
const MOST_SYMBOLS_ACROSS: i32 = 32;

/// A square board with symbols on some of its cells.
pub(crate) struct SymbolMap {
    pub heading: String,
    /// The number of cells along a side, which is at least 2.
    pub side: usize,
    /// Where symbols overlap, the later one is on top.
    pub symbols: Vec<MapSymbol>,
}

/// A character on a coloured square.
pub(crate) struct MapSymbol {
    pub cell: Cell,
    pub text: &'static str,
    pub colour: Rgb,
    pub background: Rgb,
}

impl Figure<'_> {
    /// Draws maps side by side, above a `legend`. The `description` is for screen readers.
    ///
    /// Of the style, only the sizes, columns, title, font and theme count.
    pub(crate) fn symbol_maps(
        maps: Vec<SymbolMap>,
        legend: String,
        description: String,
        style: &Style,
    ) -> Result<Self> {
        let content = PageContent {
            panels: maps.iter().map(SymbolMap::panel).collect(),
            columns: style.columns.unwrap_or(DEFAULT_COLUMNS),
            title: style.title.as_deref().map(lettering::sanitise),
            captions: vec![legend],
            axes: true,
            lettering: Lettering::new(style.font.clone()),
            ..PageContent::default()
        };
        let page = PageLayout::new(&content, style, DEFAULT_UNIT)?;
        let mut warnings = Vec::new();
        warnings.extend(page.warning());
        warnings.extend(content.lettering.warning(content.texts()));

        let theme = style.fitting_theme();
        let mut layers: Vec<Layer> = Vec::new();
        for (map, areas) in maps.into_iter().zip(&page.panels) {
            let board = areas.board.clone();
            let rulers = page.rulers.clone();
            let lettering = content.lettering.clone();
            layers.push(Box::new(move |painter| {
                rulers.draw(painter, &board, &theme);
                map.draw(painter, board.bounds, &lettering, &theme);
            }));
        }

        let places = page.places();
        let mut scene = page.into_scene(content, theme, description, vec![String::new()]);
        scene.layers.extend(layers);
        scene.has_editable_text = style.editable_text;
        Ok(Figure::still(scene, places, warnings))
    }
}

impl SymbolMap {
    fn panel(&self) -> Panel {
        let board = Region { rows: 0..self.side, cols: 0..self.side };
        Panel {
            headings: vec![self.heading.clone()],
            units: [SIDE_IN_UNITS; 2],
            ..Panel::new(&board)
        }
    }

    fn draw(&self, painter: &mut Painter, bounds: Rect, lettering: &Lettering, theme: &Theme) {
        // The border is what the paper leaves uncovered: one pixel on each side.
        let Rect { left, top, right, bottom } = bounds;
        let inside = Rect { left: left + 1, top: top + 1, right: right - 1, bottom: bottom - 1 };
        painter.rect(bounds, theme.grid, FrameRange::ALWAYS);
        painter.rect(inside, theme.paper, FrameRange::ALWAYS);

        let side = self.side as i32;
        let width = bounds.width();
        let symbol_size = (width / side.min(MOST_SYMBOLS_ACROSS)).max(2);
        // A character fills most of a small square, but would look crude if it filled a large one.
        let filling_size = 0.8 * symbol_size as f32;
        let modest_size = 0.35 * symbol_size as f32 + width as f32 / 40.0;
        let font_size = filling_size.min(modest_size);

        // A pixel is left between squares. Those of the last row and column end at the border.
        let first_square = Rect::sized(inside.left, inside.top, symbol_size - 1, symbol_size - 1);
        let offset = |index: usize| index as i32 * (width - symbol_size) / (side - 1);
        for symbol in &self.symbols {
            let square = first_square.moved(offset(symbol.cell.col), offset(symbol.cell.row));
            painter.rect(square, symbol.background, FrameRange::ALWAYS);
            lettering.draw(
                painter,
                symbol.text,
                square.middle(),
                font_size,
                symbol.colour,
                FrameRange::ALWAYS,
            );
        }
    }
}
