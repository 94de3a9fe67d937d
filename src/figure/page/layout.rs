//! Giving everything on a page its place, at a given number of pixels to a unit.

use super::metrics::{Metrics, Zoom};
use super::paragraph::Paragraph;
use super::{Content, Panel};
use crate::error::{Limit, Result};
use crate::figure::lettering;
use crate::figure::style::Style;
use crate::limits;
use crate::scene::{POINTS_PER_INCH, Rect};

const TITLE_SCALE: f32 = 1.5;

/// Content that has been given its places.
pub(in crate::figure) struct Page {
    pub zoom: Zoom,
    pub panels: Vec<PanelAreas>,
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) em: f32,
    pub(super) panel_em: f32,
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

impl Page {
    pub(super) fn at(content: &Content, style: &Style, zoom: Zoom) -> Result<Self> {
        let metrics = Metrics::new(content, style, zoom)?;
        let Metrics { em, panel_em, gap, .. } = metrics;
        let with_gaps: u64 = metrics.columns.iter().map(|&width| (width + gap) as u64).sum();
        let panels_width = within_limit(with_gaps - gap as u64)?;
        let has_text = content.page_texts().next().is_some();
        let mut page = Self {
            zoom,
            panels: Vec::new(),
            width: panels_width.max(if has_text { metrics.page_text_width } else { 0 }),
            height: 0,
            em,
            panel_em,
            paragraphs: Vec::new(),
            captions_top: 0,
        };

        page.add_band(&content.title, TITLE_SCALE * em, 0.0);
        page.add_band(&content.introduction, em, 0.0);
        for (index, row) in content.panels.chunks(metrics.columns.len()).enumerate() {
            page.height += if index > 0 { gap } else { 0 };
            page.add_row(row, (page.width - panels_width) / 2, &metrics);
            within_limit(page.height as u64)?;
        }
        page.captions_top = page.height;
        page.add_band(&content.captions, metrics.caption_em, 0.75 * em);

        let spare = (limits::PIXELS as i32 - page.extent()).max(0);
        let auto_margin = (metrics.board_side / 32).clamp(4, 64).min(spare / 2);
        let dpi = f64::from(zoom.dpi.unwrap_or(POINTS_PER_INCH));
        let in_print = style.print_margin.map(|length| (length.inches() * dpi).round() as u32);
        let margins = 2 * in_print.or(style.margin).map_or(auto_margin as u64, u64::from);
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
        let paragraph = Paragraph::new(texts, size, (self.width as f32).max(8.0 * self.em));
        if paragraph.lines > 0 {
            let top = self.height as f32 + lowered;
            self.height += paragraph.height() + self.em as i32 / 2;
            self.paragraphs.push(paragraph.at(self.width as f32 / 2.0, top));
        }
    }

    /// Adds panels from `left` on. Their boards' top edges line up.
    fn add_row(&mut self, row: &[Panel], mut left: i32, metrics: &Metrics) {
        let &Metrics { em, panel_em, axis_width, axis_height, gap, .. } = metrics;
        let row = row.iter().zip(metrics.columns.iter().copied());
        let paragraph =
            |texts: &[String], width| Paragraph::new(texts, panel_em, metrics.line_width(width));
        // How much higher a heading is than one of a single line.
        let extra =
            |heading: &Paragraph| lettering::height(heading.lines.saturating_sub(1), panel_em);
        let headings = row.clone().map(|(panel, width)| paragraph(&panel.headings, width));
        let above = headings
            .filter(|heading| heading.lines > 0)
            .map(|heading| lettering::height(1, 1.2 * em) + extra(&heading));
        let (row_top, top) = (self.height, self.height + above.max().unwrap_or(0) + axis_height);

        for (panel, width) in row {
            let ([board_width, board_height], [tree_width, tree_height]) =
                (metrics.board(panel), metrics.tree);
            let indent = (width - metrics.width(panel) + metrics.body(panel) - board_width) / 2;
            let board = Rect::sized(left + axis_width + indent, top, board_width, board_height);
            let tree = Rect::sized(left + width - tree_width, top, tree_width, tree_height);
            let tree = panel.has_tree.then_some(tree);
            let middle = (2 * left + axis_width + width) as f32 / 2.0;

            let heading = paragraph(&panel.headings, width);
            let heading_top = (top - axis_height - extra(&heading)) as f32 - 1.45 * em;
            self.paragraphs.push(heading.at(middle, heading_top));
            let mut bottom = tree.unwrap_or(board).bottom;
            if panel.caption.is_some() {
                let (caption, caption_top) =
                    (paragraph(panel.caption.as_slice(), width), bottom + em as i32 / 2);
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

    /// Says so if the panels are too narrow for their text.
    pub fn warning(&self) -> Option<String> {
        (self.panel_em < lettering::LEGIBLE * self.zoom.dot).then(|| {
            "the panels' text is too small to read: use a larger picture size, or fewer columns"
                .into()
        })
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
