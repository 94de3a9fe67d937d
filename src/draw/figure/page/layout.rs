//! Giving everything on a page its place, at a given number of pixels to a unit.

use super::content::{PageContent, Panel};
use super::metrics::{Metrics, PixelScale, within_limit};
use super::paragraph::Paragraph;
use super::placement::BoardLayout;
use super::rulers::Rulers;
use crate::draw::figure::lettering;
use crate::draw::figure::style::{Distance, Style};
use crate::draw::scene::{POINTS_PER_INCH, Rect};
use crate::error::{Diagnostic, Result, Setting};
use crate::limits;

/// Against the page's font.
const TITLE_SCALE: f32 = 1.5;
const INTRODUCTION_SCALE: f32 = 1.15;
const NOTE_SCALE: f32 = 0.85;
/// In ems: a longer line is hard to read, however wide the canvas is.
const LONGEST_LINE: f32 = 60.0;

/// Content that has been given its places.
pub(in crate::draw::figure) struct PageLayout {
    pub scale: PixelScale,
    pub panels: Vec<PanelLayout>,
    pub rulers: Rulers,
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) panel_em: f32,
    pub(super) paragraphs: Vec<Paragraph>,
    /// Where the panels end.
    pub(super) captions_top: i32,
}

#[derive(Clone)]
pub(in crate::draw::figure) struct PanelLayout {
    /// The board with its heading, rulers and caption.
    pub whole: Rect,
    pub board: BoardLayout,
    pub tree: Option<Rect>,
}

impl PageLayout {
    pub(super) fn at(content: &PageContent, style: &Style, zoom: PixelScale) -> Result<Self> {
        let metrics = Metrics::new(content, zoom)?;
        let Metrics { em, panel_em, gap, .. } = metrics;
        let with_gaps: u64 = metrics.columns.iter().map(|&width| (width + gap) as u64).sum();
        let panels_width = within_limit(with_gaps - gap as u64)?;
        let has_text = content.page_texts().next().is_some();
        let mut page = Self {
            scale: zoom,
            panels: Vec::new(),
            width: panels_width.max(if has_text { metrics.page_text_width } else { 0 }),
            height: 0,
            rulers: metrics.rulers.clone(),
            panel_em,
            paragraphs: Vec::new(),
            captions_top: 0,
        };

        let dpi = f64::from(zoom.dpi.unwrap_or(POINTS_PER_INCH));
        let margin = match style.margin {
            Some(Distance::Pixels(pixels)) => pixels.into(),
            Some(Distance::InPrint(length)) => (length.inches() * dpi).round() as u64,
            None => (metrics.board_side as u64 / 32).clamp(4, 64),
        };
        // Text may use all of a width that is given, however narrow the boards are.
        let given = zoom.width.map_or(0.0, |width| width as f32 - 2.0 * margin as f32);
        let measure = (page.width as f32).max(given.min(LONGEST_LINE * em)).max(8.0 * em);
        let band =
            |texts: &[String], size| Paragraph::new(&content.lettering, texts, size, measure);

        page.add_band(band(content.title.as_slice(), TITLE_SCALE * em), 0.0);
        page.add_band(band(content.introduction.as_slice(), INTRODUCTION_SCALE * em), 0.0);
        for (index, row) in content.panels.chunks(metrics.columns.len()).enumerate() {
            page.height += if index > 0 { gap } else { 0 };
            page.add_row(row, (page.width - panels_width) / 2, &metrics);
            within_limit(page.height as u64)?;
        }
        page.captions_top = page.height;
        page.add_band(band(&content.captions, metrics.caption_em), 0.75 * em);
        let mut note = band(content.note.as_slice(), NOTE_SCALE * em);
        note.is_faint = true;
        page.add_band(note, 0.75 * em);

        let spare = limits::PIXELS.saturating_sub(page.extent() as u64);
        let margins = 2 * if style.margin.is_some() { margin } else { margin.min(spare / 2) };
        within_limit(page.extent() as u64 + margins)?;
        page.pad(margins as i32, margins as i32);
        Ok(page)
    }

    /// Adds text across the page, `lowered` within the band that it takes up.
    fn add_band(&mut self, paragraph: Paragraph, lowered: f32) {
        if paragraph.lines > 0 {
            let top = self.height as f32 + lowered;
            self.height += paragraph.height() + self.rulers.em as i32 / 2;
            self.paragraphs.push(paragraph.at(self.width as f32 / 2.0, top));
        }
    }

    /// Adds panels from `left` on. Their boards' top edges line up.
    fn add_row(&mut self, row: &[Panel], mut left: i32, metrics: &Metrics) {
        let &Metrics { em, panel_em, room, gap, ref rulers, .. } = metrics;
        let row = row.iter().zip(metrics.columns.iter().copied());
        let paragraph = |texts: &[String], width| {
            Paragraph::new(&rulers.lettering, texts, panel_em, metrics.line_width(width))
        };
        // How much higher a heading is than one of a single line.
        let extra =
            |heading: &Paragraph| lettering::height(heading.lines.saturating_sub(1), panel_em);
        let headings = row.clone().map(|(panel, width)| paragraph(&panel.headings, width));
        let above = headings
            .filter(|heading| heading.lines > 0)
            .map(|heading| lettering::height(1, 1.2 * em) + extra(&heading));
        let (row_top, top) = (self.height, self.height + above.max().unwrap_or(0) + room.top);

        for (panel, width) in row {
            let ([board_width, board_height], [tree_width, tree_height]) =
                (metrics.board(panel), metrics.tree);
            let indent = (width - metrics.width(panel) + metrics.body(panel) - board_width) / 2;
            let board = Rect::sized(left + room.left + indent, top, board_width, board_height);
            let tree = Rect::sized(left + width - tree_width, top, tree_width, tree_height);
            let tree = panel.has_tree.then_some(tree);
            let middle = (2 * left + room.left + width
                - if panel.has_tree { 0 } else { room.right }) as f32
                / 2.0;

            let heading = paragraph(&panel.headings, width);
            let heading_top = (top - room.top - extra(&heading)) as f32 - 1.45 * em;
            self.paragraphs.push(heading.at(middle, heading_top));
            let mut bottom = (board.bottom + room.bottom).max(tree.map_or(0, |tree| tree.bottom));
            if panel.caption.is_some() {
                let (caption, caption_top) =
                    (paragraph(panel.caption.as_slice(), width), bottom + em as i32 / 2);
                bottom = caption_top + caption.height();
                self.paragraphs.push(caption.at(middle, caption_top as f32));
            }
            let right = tree.map_or(left + width, |tree| tree.left - gap);
            let whole = Rect { left, top: row_top, right, bottom };
            let (window, gaps) = (panel.window.clone(), metrics.gaps(panel));
            let board = BoardLayout { window, bounds: board, gaps };
            self.panels.push(PanelLayout { whole, board, tree });
            self.height = self.height.max(bottom);
            left += width + gap;
        }
    }

    /// Says so if the panels are too narrow for their text.
    pub fn warning(&self) -> Option<Diagnostic> {
        (self.panel_em < lettering::LEGIBLE * self.scale.dot).then(|| {
            Diagnostic::new("the panels' text is too small to read")
                .or_set(Setting::Size, "use a larger picture size")
                .or_set(Setting::Columns, "on a sheet use fewer columns")
        })
    }

    pub(super) fn extent(&self) -> i32 {
        self.width.max(self.height)
    }

    /// Grows the canvas evenly around what is on it.
    pub(super) fn pad(&mut self, width: i32, height: i32) {
        let (right, down) = (width / 2, height / 2);
        for PanelLayout { whole, board, tree } in &mut self.panels {
            [whole, &mut board.bounds]
                .into_iter()
                .chain(tree)
                .for_each(|area| *area = area.moved(right, down));
        }
        for Paragraph { anchor: (x, y), .. } in &mut self.paragraphs {
            (*x, *y) = (*x + right as f32, *y + down as f32);
        }
        self.width += width;
        self.height += height;
        self.captions_top += down;
    }
}
