//! Giving everything on a page its place, at a given number of pixels to a unit.

use super::paragraph::Paragraph;
use super::{Content, Panel, axes};
use crate::error::{Limit, Result};
use crate::figure::style::{Scale, Style};
use crate::figure::text;
use crate::limits;
use crate::scene::Rect;

const TITLE_SCALE: f32 = 1.5;
/// Under a single board, so that a caption can be read on a slide.
const CAPTION_SCALE: f32 = 1.35;
/// In dots: the smallest font, and the width that sentences and a tree need however small the
/// board is.
const MIN_FONT: f32 = 12.0;
const MIN_TEXT_WIDTH: f32 = 160.0;
const MIN_TREE_HEIGHT: f32 = 240.0;

/// How large things are drawn.
#[derive(Clone, Copy)]
pub(in crate::figure) struct Zoom {
    /// The pixels to a unit of a [`Panel`].
    pub unit: u32,
    /// The pixels that look as large as one does on a screen. The least sizes of text and lines
    /// are in dots, so that they hold in print too.
    pub dot: f32,
}

/// Content that has been given its places.
pub(in crate::figure) struct Page {
    pub zoom: Zoom,
    pub panels: Vec<PanelAreas>,
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) dpi: Option<f32>,
    /// The size of the headings.
    pub(super) font: f32,
    pub(super) paragraphs: Vec<Paragraph>,
    /// Where the panels end.
    pub(super) captions_top: i32,
}

#[derive(Clone, Copy)]
pub(in crate::figure) struct PanelAreas {
    /// The board with its heading, axes and caption.
    pub whole: Rect,
    pub board: Rect,
    pub tree: Option<Rect>,
}

/// The sizes that all panels share.
struct Metrics {
    unit: i32,
    font: f32,
    axis_width: i32,
    axis_height: i32,
    gap: i32,
    /// The width that a board with a heading or a caption takes up at least.
    text_width: i32,
    tree_height: i32,
}

impl Metrics {
    fn board(&self, panel: &Panel) -> [i32; 2] {
        panel.units.map(|units| units as i32 * self.unit)
    }

    /// The width from a panel's axis on, without its tree.
    fn body(&self, panel: &Panel) -> i32 {
        let has_text = panel.caption.is_some() || !panel.headings.is_empty();
        self.board(panel)[0].max(if has_text { self.text_width } else { 0 })
    }

    fn tree_width(&self) -> i32 {
        self.tree_height * 6 / 5
    }

    fn width(&self, panel: &Panel) -> i32 {
        let tree = if panel.has_tree { self.gap + self.tree_width() } else { 0 };
        self.axis_width + self.body(panel) + tree
    }
}

impl Page {
    pub(super) fn at(content: &Content, style: &Style, zoom: Zoom) -> Result<Self> {
        let Zoom { unit, dot } = zoom;
        let longest = content.panels.iter().flat_map(|panel| panel.units).max().unwrap_or(1);
        let board_side = within_limit(longest as u64 * u64::from(unit))?;
        let columns = content.columns.clamp(1, content.panels.len().max(1));
        // The more boards share a printed line, the smaller each is, and the larger its text.
        let by_board = board_side as f32 * (columns as f32).sqrt().max(columns as f32 / 2.0) / 32.0;
        let font = by_board.max(unit as f32 / 10.0).round().max((MIN_FONT * dot).round());
        // Where the width is given, text and trees make do with what there is.
        let may_grow = !matches!(style.scale, Scale::Size(_) | Scale::PrintWidth(_));
        let at_least = |pixels: f32| if may_grow { pixels as i32 } else { 0 };
        let axes = content.panels.iter().map(|panel| axes::room(&panel.window, font));
        let (axis_width, axis_height) = axes.max().filter(|_| content.axes).unwrap_or_default();
        let metrics = Metrics {
            unit: unit as i32,
            font,
            axis_width,
            axis_height,
            gap: (1.5 * font) as i32,
            text_width: at_least(7.0 * font),
            tree_height: board_side.max(at_least(MIN_TREE_HEIGHT * dot)),
        };

        let column_width = |column: usize| {
            let panels = content.panels.iter().skip(column).step_by(columns);
            panels.map(|panel| metrics.width(panel)).max().unwrap_or(0)
        };
        let widths: Vec<i32> = (0..columns).map(column_width).collect();
        let panels_width = widths.iter().map(|&width| (width + metrics.gap) as u64).sum::<u64>();
        let panels_width = within_limit(panels_width - metrics.gap as u64)?;
        let has_text =
            content.title.is_some() || content.lead.is_some() || !content.captions.is_empty();
        let width = panels_width.max(if has_text { at_least(MIN_TEXT_WIDTH * dot) } else { 0 });

        let (panels, paragraphs) = (Vec::new(), Vec::new());
        let mut page =
            Self { zoom, panels, width, height: 0, dpi: None, font, paragraphs, captions_top: 0 };
        page.add_band(&content.title, TITLE_SCALE * font, 0.0);
        page.add_band(&content.lead, font, 0.0);
        for (index, row) in content.panels.chunks(columns).enumerate() {
            page.height += if index > 0 { metrics.gap } else { 0 };
            page.add_row(row, &widths, (width - panels_width) / 2, &metrics);
            within_limit(page.height as u64)?;
        }
        page.captions_top = page.height;
        let caption_scale = if columns == 1 { CAPTION_SCALE } else { 0.0 };
        page.add_band(&content.captions, (caption_scale * by_board).round().max(font), 0.75 * font);

        let spare = (limits::PIXELS as i32 - page.extent()).max(0);
        let auto_margin = (board_side / 32).clamp(4, 64).min(spare / 2);
        let margins = 2 * style.margin.map_or(auto_margin as u64, u64::from);
        within_limit(page.extent() as u64 + margins)?;
        page.pad(margins as i32, margins as i32);
        Ok(page)
    }

    /// Adds text across the page, `lowered` within the band that it takes up.
    fn add_band<'a>(
        &mut self,
        texts: impl IntoIterator<Item = &'a String>,
        size: f32,
        lowered: f32,
    ) {
        let paragraph = Paragraph::new(texts, size, (self.width as f32).max(8.0 * self.font));
        if paragraph.lines > 0 {
            let top = self.height as f32 + lowered;
            self.height += paragraph.height() + self.font as i32 / 2;
            self.paragraphs.push(paragraph.at(self.width as f32 / 2.0, top));
        }
    }

    /// Adds panels in columns of these `widths`. Their boards' top edges line up.
    fn add_row(&mut self, row: &[Panel], widths: &[i32], mut left: i32, metrics: &Metrics) {
        let &Metrics { font, axis_width, axis_height, gap, .. } = metrics;
        let heading = |panel: &Panel, width: i32| {
            Paragraph::fitted(&panel.headings, font, (width - axis_width) as f32 + font)
        };
        let lines = row.iter().zip(widths).map(|(panel, &width)| heading(panel, width).lines);
        let above = lines
            .max()
            .filter(|&lines| lines > 0)
            .map_or(0, |lines| text::height(1, 1.2 * font) + text::height(lines - 1, font));
        let (row_top, top) = (self.height, self.height + above + axis_height);
        for (panel, &width) in row.iter().zip(widths) {
            let [board_width, board_height] = metrics.board(panel);
            let indent = (width - metrics.width(panel) + metrics.body(panel) - board_width) / 2;
            let board = Rect::sized(left + axis_width + indent, top, board_width, board_height);
            let (tree_width, tree_height) = (metrics.tree_width(), metrics.tree_height);
            let tree = Rect::sized(left + width - tree_width, top, tree_width, tree_height);
            let tree = panel.has_tree.then_some(tree);
            let middle = (2 * left + axis_width + width) as f32 / 2.0;

            let heading = heading(panel, width);
            let rise = 1.45 * font + text::height(heading.lines.saturating_sub(1), font) as f32;
            self.paragraphs.push(heading.at(middle, (top - axis_height) as f32 - rise));
            let mut bottom = tree.map_or(board.bottom, |tree| tree.bottom);
            if panel.caption.is_some() {
                let caption = Paragraph::fitted(&panel.caption, font, (width - axis_width) as f32);
                let caption_top = bottom + font as i32 / 2;
                bottom = caption_top + caption.height();
                self.paragraphs.push(caption.at(middle, caption_top as f32));
            }
            let right = tree.map_or(left + width, |tree| tree.left - gap);
            let whole = Rect { left, top: row_top, right, bottom };
            self.panels.push(PanelAreas { whole, board, tree });
            self.height = self.height.max(bottom);
            left += width + gap;
        }
    }

    pub(super) fn extent(&self) -> i32 {
        self.width.max(self.height)
    }

    /// Grows the canvas evenly around what is on it.
    pub(super) fn pad(&mut self, width: i32, height: i32) {
        let (right, down) = (width / 2, height / 2);
        for PanelAreas { whole, board, tree } in &mut self.panels {
            [whole, board].into_iter().chain(tree).for_each(|area| *area = area.moved(right, down));
        }
        for Paragraph { anchor: (x, y), .. } in &mut self.paragraphs {
            (*x, *y) = (*x + right as f32, *y + down as f32);
        }
        self.width += width;
        self.height += height;
        self.captions_top += down;
    }
}

pub(super) fn within_limit(pixels: u64) -> Result<i32> {
    if pixels > limits::PIXELS { Err(Limit::Pixels(pixels).into()) } else { Ok(pixels as i32) }
}
