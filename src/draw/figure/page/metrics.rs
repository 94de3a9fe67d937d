//! The sizes that all panels of a page share.

use super::content::{PageContent, Panel};
use super::placement::Gap;
use super::rulers::{Room, Rulers};
use crate::error::{Limit, Result};
use crate::limits;

/// Under a single board, so that a caption can be read on a slide.
const CAPTION_SCALE: f32 = 1.35;
/// In dots: the smallest font, and the room that sentences and a tree need however small the
/// board is.
const MIN_FONT: f32 = 12.0;
const MIN_TEXT_WIDTH: f32 = 160.0;
const MIN_TREE_HEIGHT: f32 = 240.0;

/// How large things are drawn.
#[derive(Clone, Copy)]
pub(in crate::draw::figure) struct PixelScale {
    /// The pixels to a unit of a [`Panel`].
    pub unit: u32,
    /// The pixels that look as large as one does on a screen. The least sizes of text and lines
    /// are in dots, so that they hold in print too.
    pub dot: f32,
    /// The pixels to an inch, if the page has a size in print.
    pub dpi: Option<f32>,
    /// The width that the page is to have, if that is given.
    pub(super) width: Option<i32>,
}

/// In pixels.
pub(super) struct Metrics {
    unit: i32,
    /// The longest side of any board.
    pub board_side: i32,
    /// What the sizes of all text, and the space around it, go by: the size of the font.
    pub em: f32,
    /// For the caption under all panels.
    pub caption_em: f32,
    /// For the panels' own headings and captions: `em`, unless a word would then not fit.
    pub panel_em: f32,
    pub rulers: Rulers,
    pub room: Room,
    pub gap: i32,
    /// The least width of a page with text, and of a panel with text.
    pub page_text_width: i32,
    panel_text_width: i32,
    /// The width and the height.
    pub tree: [i32; 2],
    /// The width of each column.
    pub columns: Vec<i32>,
}

impl Metrics {
    pub fn new(
        content: &PageContent,
        PixelScale { unit, dot, width, .. }: PixelScale,
    ) -> Result<Self> {
        let panels = &content.panels;
        let longest = panels.iter().flat_map(|panel| panel.units).max().unwrap_or(1);
        let board_side = within_limit(longest as u64 * u64::from(unit))?;
        let columns = content.columns.clamp(1, panels.len().max(1));
        // The more boards and trees share a printed line, the smaller each is, and so the larger
        // its text has to be.
        let across =
            (columns + panels.iter().take(columns).filter(|panel| panel.has_tree).count()) as f32;
        let by_board = board_side as f32 * across.sqrt().max(across / 2.0) / 32.0;
        let em = by_board.max(unit as f32 / 10.0).round().max((MIN_FONT * dot).round());
        let caption_em = if columns == 1 { (CAPTION_SCALE * by_board).round() } else { em };

        // Where the width is given, text and trees make do with what there is.
        let at_least = |pixels: f32| if width.is_none() { pixels as i32 } else { 0 };
        let tree_height = board_side.max(at_least(MIN_TREE_HEIGHT * dot));
        let PageContent { axes: has_axes, dimensions, ref lettering, .. } = *content;
        let rulers = Rulers { has_axes, dimensions, lettering: lettering.clone(), em, dot };
        let room = panels.iter().map(|panel| rulers.room(&panel.window)).max().unwrap_or_default();
        let mut metrics = Self {
            unit: unit as i32,
            board_side,
            em,
            caption_em: caption_em.max(em),
            panel_em: em,
            rulers,
            room,
            gap: (1.5 * em) as i32,
            page_text_width: at_least(MIN_TEXT_WIDTH * dot),
            panel_text_width: at_least(7.0 * em),
            tree: [tree_height * 6 / 5, tree_height],
            columns: vec![0; columns],
        };
        // Panels lie well farther apart than the quadrants within them.
        let gaps = panels.iter().flat_map(|panel| metrics.gaps(panel));
        metrics.gap += gaps.map(|gap| gap.pixels).max().unwrap_or(0) * 3 / 2;
        for (index, panel) in panels.iter().enumerate() {
            metrics.columns[index % columns] =
                metrics.columns[index % columns].max(metrics.width(panel));
        }
        for (index, panel) in panels.iter().enumerate() {
            let words = panel.texts().flat_map(|text| text.split([' ', '\n']));
            // Past a dozen ems it is no word, and is cut instead.
            let widest = words.map(|word| lettering.width(word)).fold(0.0, f32::max).min(12.0);
            let fitting = 0.99 * metrics.line_width(metrics.columns[index % columns]) / widest;
            metrics.panel_em = metrics.panel_em.min(fitting);
        }
        Ok(metrics)
    }

    /// The width and the height.
    pub fn board(&self, panel: &Panel) -> [i32; 2] {
        let (gaps, [across, down]) = (self.gaps(panel), panel.units);
        [(across, &panel.window.cols), (down, &panel.window.rows)]
            .map(|(units, cells)| units as i32 * self.unit + Gap::within(&gaps, cells))
    }

    pub fn gaps(&self, panel: &Panel) -> Vec<Gap> {
        let (side, levels) = (panel.board_side, panel.levels_apart);
        Gap::all(side, levels, &panel.window, self.unit)
    }

    /// A panel's width without its rulers and its tree.
    pub fn body(&self, panel: &Panel) -> i32 {
        let has_text = panel.texts().next().is_some();
        self.board(panel)[0].max(if has_text { self.panel_text_width } else { 0 })
    }

    pub fn width(&self, panel: &Panel) -> i32 {
        let tree = if panel.has_tree { self.gap + self.tree[0] } else { 0 };
        self.room.left + self.body(panel) + self.room.right + tree
    }

    /// The longest line of a panel's text in a column of this width. It may reach into the gaps.
    pub fn line_width(&self, column: i32) -> f32 {
        (column - self.room.left - self.room.right) as f32 + 0.25 * self.em
    }
}

pub(super) fn within_limit(pixels: u64) -> Result<i32> {
    if pixels > limits::PIXELS { Err(Limit::Pixels(pixels).into()) } else { Ok(pixels as i32) }
}
