//! The sizes that all panels of a page share, so that their boards and their text line up.
//!
//! Each panel is centred in its column, and is made up like this:
//!
//! ```text
//! │ left ruler │      body       │ right ruler │ gap │  tree  │
//!                 │   board   │
//! ```
//!
//! The body is the board, widened if the panel's text needs more room.

use super::board_layout::Gaps;
use super::rulers::{RulerMargins, Rulers};
use super::{PageContent, Panel};
use crate::error::{Limit, Result};
use crate::limits;

/// How much larger than other text the caption under a single column is, to be read on a slide.
const CAPTION_SCALE: f32 = 1.35;
/// The smallest font size of a page, in dots.
const MIN_FONT_SIZE: f32 = 12.0;
/// The width in dots that sentences need, however small the board is.
const MIN_PAGE_TEXT_WIDTH: f32 = 160.0;
/// The width in ems that a panel's heading or caption needs, however small the board is.
const MIN_PANEL_TEXT_WIDTH: f32 = 7.0;
/// The height in dots that a tree needs, however small the board is.
const MIN_TREE_HEIGHT: f32 = 240.0;
/// Text shrinks for a word of up to so many ems. Anything longer is cut across lines instead.
const MAX_WORD_WIDTH: f32 = 12.0;

/// How many pixels the lengths of a page come to.
#[derive(Clone, Copy)]
pub(in crate::draw::figure) struct PixelScale {
    /// The pixels to a unit of a [`Panel`], which is usually a cell.
    pub unit: u32,
    /// The pixels that look as large as one does on a screen: 1 on a screen, and 2.5 at 300 dpi.
    /// The least sizes of text and lines are given in dots, so that they hold in print too.
    pub dot: f32,
    /// The pixels to an inch, if the page has a size in print.
    pub dpi: Option<f32>,
    /// The width in pixels that the page is to have, if that is given.
    pub(super) page_width: Option<i32>,
}

/// The sizes of a page's parts at one scale, in pixels.
pub(super) struct PageMetrics {
    unit: i32,
    /// The longest side of any board, without its gaps.
    pub longest_board_side: i32,
    /// The page's font size. The sizes of all text, and of the space around it, go by it.
    pub em: f32,
    /// The font size of the caption under all panels.
    pub caption_font_size: f32,
    /// The font size of the panels' headings and captions: `em`, unless a word would not fit.
    pub panel_font_size: f32,
    pub rulers: Rulers,
    pub ruler_margins: RulerMargins,
    /// The space between two panels, and between a board and its tree.
    pub panel_gap: i32,
    /// The least width of a page that has text across it.
    pub min_page_text_width: i32,
    /// The least width of the body of a panel that has text.
    min_panel_text_width: i32,
    pub tree_width: i32,
    pub tree_height: i32,
    pub column_widths: Vec<i32>,
}

impl PageMetrics {
    /// Measures a page. Fails if a board would pass the limit of pixels.
    pub fn new(content: &PageContent, scale: PixelScale) -> Result<Self> {
        let panels = &content.panels;
        let most_units = panels.iter().flat_map(|panel| panel.units).max().unwrap_or(1);
        let longest_board_side = within_limit(most_units as u64 * u64::from(scale.unit))?;
        let column_count = content.columns.clamp(1, panels.len().max(1));

        // Beside the huge cells of a tiny board, text is at least a tenth of a cell.
        let proportional_size = proportional_font_size(longest_board_side, panels, column_count);
        let min_size = (MIN_FONT_SIZE * scale.dot).round();
        let em = proportional_size.max(scale.unit as f32 / 10.0).round().max(min_size);
        let caption_font_size = if column_count == 1 {
            (CAPTION_SCALE * proportional_size).round().max(em)
        } else {
            em
        };

        let rulers = Rulers {
            has_axes: content.axes,
            dimensions: content.dimensions,
            lettering: content.lettering.clone(),
            em,
            dot: scale.dot,
        };
        // All panels get the margins of the one whose rulers need the most.
        let ruler_margins =
            panels.iter().map(|panel| rulers.margins(&panel.window)).max().unwrap_or_default();

        // Where the page's width is given, text and trees make do with the room that there is.
        let minimum = |pixels: f32| if scale.page_width.is_none() { pixels as i32 } else { 0 };
        let tree_height = longest_board_side.max(minimum(MIN_TREE_HEIGHT * scale.dot));

        let mut metrics = Self {
            unit: scale.unit as i32,
            longest_board_side,
            em,
            caption_font_size,
            panel_font_size: em,
            rulers,
            ruler_margins,
            panel_gap: (1.5 * em) as i32,
            min_page_text_width: minimum(MIN_PAGE_TEXT_WIDTH * scale.dot),
            min_panel_text_width: minimum(MIN_PANEL_TEXT_WIDTH * em),
            tree_width: tree_height * 6 / 5,
            tree_height,
            column_widths: vec![0; column_count],
        };
        // Each of these steps builds on the one before.
        metrics.widen_panel_gap(panels);
        metrics.widen_columns(panels);
        metrics.shrink_panel_font(content);
        Ok(metrics)
    }

    /// Moves panels well farther apart than the quadrants of an exploded board, which would
    /// otherwise seem to belong to the next board.
    fn widen_panel_gap(&mut self, panels: &[Panel]) {
        let widest_gap = panels.iter().map(|panel| self.gaps(panel).widest()).max().unwrap_or(0);
        self.panel_gap += widest_gap * 3 / 2;
    }

    /// Makes each column as wide as its widest panel.
    fn widen_columns(&mut self, panels: &[Panel]) {
        for (index, panel) in panels.iter().enumerate() {
            let column = index % self.column_widths.len();
            self.column_widths[column] = self.column_widths[column].max(self.panel_width(panel));
        }
    }

    /// Makes the panels' font small enough for each of their words to fit on a line.
    fn shrink_panel_font(&mut self, content: &PageContent) {
        for (index, panel) in content.panels.iter().enumerate() {
            let words = panel.texts().flat_map(|text| text.split([' ', '\n']));
            let widest_word = words.map(|word| content.lettering.width(word)).fold(0.0, f32::max);
            let column_width = self.column_widths[index % self.column_widths.len()];
            // With no slack, a rounding error could make the word too long after all.
            let room = 0.99 * self.line_width(column_width);
            let fitting_size = room / widest_word.min(MAX_WORD_WIDTH);
            self.panel_font_size = self.panel_font_size.min(fitting_size);
        }
    }

    pub fn gaps(&self, panel: &Panel) -> Gaps {
        Gaps::new(panel.board_side, panel.levels_apart, &panel.window, self.unit)
    }

    /// Returns the width of a panel's board, with its gaps.
    pub fn board_width(&self, panel: &Panel) -> i32 {
        let [units_across, _] = panel.units;
        units_across as i32 * self.unit + self.gaps(panel).width_within(&panel.window.cols)
    }

    /// Returns the height of a panel's board, with its gaps.
    pub fn board_height(&self, panel: &Panel) -> i32 {
        let [_, units_down] = panel.units;
        units_down as i32 * self.unit + self.gaps(panel).width_within(&panel.window.rows)
    }

    /// Returns the distance from the left edge of a column of this width to a panel's board.
    pub fn board_indent(&self, panel: &Panel, column_width: i32) -> i32 {
        let spare_in_column = column_width - self.panel_width(panel);
        let spare_in_body = self.body_width(panel) - self.board_width(panel);
        self.ruler_margins.left + (spare_in_column + spare_in_body) / 2
    }

    /// Returns the width that a panel's text may have in a column of this width. It may reach a
    /// little past the body.
    pub fn line_width(&self, column_width: i32) -> f32 {
        let margins = self.ruler_margins;
        (column_width - margins.left - margins.right) as f32 + 0.25 * self.em
    }

    fn body_width(&self, panel: &Panel) -> i32 {
        let has_text = panel.texts().next().is_some();
        let min_width = if has_text { self.min_panel_text_width } else { 0 };
        self.board_width(panel).max(min_width)
    }

    fn panel_width(&self, panel: &Panel) -> i32 {
        let for_tree = if panel.has_tree { self.panel_gap + self.tree_width } else { 0 };
        self.ruler_margins.left + self.body_width(panel) + self.ruler_margins.right + for_tree
    }
}

/// Returns the font size that suits boards of `board_side` pixels: a 32nd of a single board.
///
/// A figure is usually scaled to the width of a page or a slide. The more boards and trees share
/// that width, the smaller each is shown, and so the larger its text has to be.
fn proportional_font_size(board_side: i32, panels: &[Panel], column_count: usize) -> f32 {
    let trees_across = panels.iter().take(column_count).filter(|panel| panel.has_tree).count();
    let items_across = (column_count + trees_across) as f32;
    let enlargement = items_across.sqrt().max(items_across / 2.0);
    board_side as f32 * enlargement / 32.0
}

/// Returns a length in pixels as a coordinate, or an error if no picture may be that long.
pub(super) fn within_limit(pixels: u64) -> Result<i32> {
    if pixels > limits::PIXELS {
        return Err(Limit::Pixels(pixels).into());
    }
    Ok(pixels as i32)
}
