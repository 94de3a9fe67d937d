//! Giving everything on a page its place, at a given scale.
//!
//! The page is built from the top down with no margin, and is then padded on all sides.

use super::board_layout::BoardLayout;
use super::key::Key;
use super::metrics::{PageMetrics, PixelScale, within_limit};
use super::rulers::Rulers;
use super::{BoardPlace, PageContent, Panel, Place};
use crate::draw::colour::Theme;
use crate::draw::figure::lettering::{LINE_HEIGHT, Lettering, MIN_LEGIBLE_SIZE, text_height};
use crate::draw::figure::style::{Distance, Style};
use crate::draw::scene::{FrameRange, Group, Layer, POINTS_PER_INCH, Painter, Rect, Scene};
use crate::error::{Diagnostic, Result, Setting};
use crate::limits;

// These font sizes are in ems of the page's font.
const TITLE_SIZE: f32 = 1.5;
const LARGE_TITLE_SIZE: f32 = 2.3;
const INTRODUCTION_SIZE: f32 = 1.15;
const NOTE_SIZE: f32 = 0.85;

/// A line of more ems is hard to read, however wide the canvas is.
const MAX_LINE_WIDTH: f32 = 60.0;
/// A line of fewer ems would hold hardly a word.
const MIN_LINE_WIDTH: f32 = 8.0;
/// How many ems the caption and the note are moved down, to stand clear of the boards.
const FOOTER_DROP: f32 = 0.75;

/// A page on which everything has its place. Lengths are in pixels.
pub(in crate::draw::figure) struct PageLayout {
    pub scale: PixelScale,
    pub panels: Vec<PanelLayout>,
    pub rulers: Rulers,
    pub(super) width: i32,
    pub(super) height: i32,
    /// The page's font size.
    em: f32,
    panel_font_size: f32,
    paragraphs: Vec<TextBlock>,
    key: Key,
    margin: i32,
    /// Where the last row of panels ends, with the key.
    panels_bottom: i32,
    /// If the captions are beside the panels, the rest of the page.
    beside_captions: Option<Rect>,
}

/// Where the parts of one panel are.
#[derive(Clone)]
pub(in crate::draw::figure) struct PanelLayout {
    /// The board with its heading, rulers and caption, but without the tree.
    bounds: Rect,
    pub board: BoardLayout,
    pub tree: Option<Rect>,
}

impl PageLayout {
    /// Lays out a page at this scale. Fails if it would pass the limit of pixels.
    pub(super) fn at_scale(
        content: &PageContent,
        style: &Style,
        scale: PixelScale,
    ) -> Result<Self> {
        let metrics = PageMetrics::new(content, scale)?;
        let em = metrics.em;
        let panels_width = panels_width(&metrics)?;
        let has_text = content.page_texts().next().is_some() || !content.key.is_empty();
        let min_width = if has_text { metrics.min_page_text_width } else { 0 };
        let mut page = Self {
            scale,
            panels: Vec::new(),
            rulers: metrics.rulers.clone(),
            width: panels_width.max(min_width),
            height: 0,
            em,
            panel_font_size: metrics.panel_font_size,
            paragraphs: Vec::new(),
            key: Key::default(),
            margin: 0,
            panels_bottom: 0,
            beside_captions: None,
        };

        let mut margin = margin(style, scale, &metrics);
        let line_width = page.line_width(margin);
        let wrap = |texts: &[String], font_size: f32| {
            TextBlock::new(&content.lettering, texts, font_size, line_width)
        };

        let title_size = if content.has_large_title { LARGE_TITLE_SIZE } else { TITLE_SIZE };
        page.add_paragraph(wrap(content.title.as_slice(), title_size * em), 0.0);
        page.add_paragraph(wrap(content.introduction.as_slice(), INTRODUCTION_SIZE * em), 0.0);

        let panels_left = (page.width - panels_width) / 2;
        for (index, row) in content.panels.chunks(metrics.column_widths.len()).enumerate() {
            if index > 0 {
                page.height += metrics.panel_gap;
            }
            page.add_row(row, panels_left, &metrics);
            // Checking each row keeps the height of a very long sheet from overflowing.
            within_limit(page.height as u64)?;
        }
        page.key = Key::new(&content.key, &content.lettering, em, line_width);
        page.key.move_by(page.width / 2, page.height);
        page.height += page.key.height;
        page.panels_bottom = page.height;

        page.add_paragraph(wrap(&content.captions, metrics.caption_font_size), FOOTER_DROP * em);
        let note = TextBlock { is_faint: true, ..wrap(content.note.as_slice(), NOTE_SIZE * em) };
        page.add_paragraph(note, FOOTER_DROP * em);

        // A margin that nobody asked for must not push the picture past the limit.
        let longer_side = page.longer_side() as u64;
        if style.margin.is_none() {
            margin = margin.min(limits::PIXELS.saturating_sub(longer_side) / 2);
        }
        within_limit(longer_side + 2 * margin)?;
        page.margin = margin as i32;
        page.pad(2 * page.margin, 2 * page.margin);
        Ok(page)
    }

    /// Returns the width at which text across the page is wrapped. That is the width of the
    /// panels, but if the page's width is given, text may use all of it within the margins.
    fn line_width(&self, margin: u64) -> f32 {
        let given_width = match self.scale.page_width {
            Some(width) => width as f32 - 2.0 * margin as f32,
            None => 0.0,
        };
        let readable_width = given_width.min(MAX_LINE_WIDTH * self.em);
        (self.width as f32).max(readable_width).max(MIN_LINE_WIDTH * self.em)
    }

    /// Adds text across the bottom of the page, which grows by its height and half an em. The text
    /// is moved down by `drop` pixels, so that the space comes above it rather than below.
    fn add_paragraph(&mut self, paragraph: TextBlock, drop: f32) {
        if paragraph.line_count == 0 {
            return;
        }
        let top = self.height as f32 + drop;
        self.height += paragraph.height() + self.em as i32 / 2;
        self.paragraphs.push(paragraph.placed_at(self.width as f32 / 2.0, top));
    }

    /// Adds a row of panels to the bottom of the page, starting at `left`.
    fn add_row(&mut self, row: &[Panel], mut left: i32, metrics: &PageMetrics) {
        // The boards' top edges line up, below the tallest heading.
        let mut headings = Vec::new();
        let mut headings_height = 0;
        for (panel, &width) in row.iter().zip(&metrics.column_widths) {
            let heading = wrap_panel_text(&panel.headings, width, metrics);
            if heading.line_count > 0 {
                // The last line is given a fifth more, which parts it from the board.
                let height = text_height(1, 1.2 * self.em) + heading.height_of_extra_lines();
                headings_height = headings_height.max(height);
            }
            headings.push(heading);
        }
        let top = self.height;
        let board_top = top + headings_height + metrics.ruler_margins.top;

        for (column, heading) in headings.into_iter().enumerate() {
            let slot = PanelSlot { left, width: metrics.column_widths[column], top, board_top };
            self.add_panel(&row[column], heading, slot, metrics);
            left += slot.width + metrics.panel_gap;
        }
    }

    /// Places a panel's board, tree, heading and caption, and makes the page high enough for them.
    fn add_panel(
        &mut self,
        panel: &Panel,
        heading: TextBlock,
        slot: PanelSlot,
        metrics: &PageMetrics,
    ) {
        let margins = metrics.ruler_margins;
        let slot_right = slot.left + slot.width;
        let board_bounds = Rect::sized(
            slot.left + metrics.board_indent(panel, slot.width),
            slot.board_top,
            metrics.board_width(panel),
            metrics.board_height(panel),
        );
        let mut bounds = Rect {
            left: slot.left,
            top: slot.top,
            right: slot_right,
            bottom: board_bounds.bottom + margins.bottom,
        };

        let mut tree = None;
        if panel.has_tree {
            let left = slot_right - metrics.tree_width;
            let area = Rect::sized(left, slot.board_top, metrics.tree_width, metrics.tree_height);
            bounds.right = area.left - metrics.panel_gap;
            bounds.bottom = bounds.bottom.max(area.bottom);
            tree = Some(area);
        }

        // Text is centred on the board and its tree. Rulers at the sides don't count.
        let text_left = slot.left + margins.left;
        let text_right = if panel.has_tree { slot_right } else { slot_right - margins.right };
        let text_middle = (text_left + text_right) as f32 / 2.0;

        // A heading's last line is just above the rulers, and more lines stack upwards.
        let rulers_top = slot.board_top - margins.top;
        let heading_top = (rulers_top - heading.height_of_extra_lines()) as f32 - 1.45 * self.em;
        self.paragraphs.push(heading.placed_at(text_middle, heading_top));

        if panel.caption.is_some() {
            let caption = wrap_panel_text(panel.caption.as_slice(), slot.width, metrics);
            let caption_top = bounds.bottom + self.em as i32 / 2;
            bounds.bottom = caption_top + caption.height();
            self.paragraphs.push(caption.placed_at(text_middle, caption_top as f32));
        }

        let window = panel.window.clone();
        let board = BoardLayout { window, bounds: board_bounds, gaps: metrics.gaps(panel) };
        self.panels.push(PanelLayout { bounds, board, tree });
        self.height = self.height.max(bounds.bottom);
    }

    /// Widens the page by a column of `width` pixels, and writes the captions there, large enough
    /// for a lecture hall. Returns `None` if they don't fit it at a legible size.
    pub(super) fn with_captions_beside(
        mut self,
        content: &PageContent,
        width: i32,
    ) -> Option<Self> {
        /// The column is at least so many ems wide, which is about four words to a line.
        const COLUMN_EMS: f32 = 13.5;
        /// A long caption shrinks by this factor at a time until it fits.
        const SHRINK_STEP: f32 = 0.9;

        let board = self.panels[0].board.bounds;
        let room = (width - self.margin) as f32;
        let mut font_size = (room / COLUMN_EMS).floor();
        let captions = loop {
            if font_size < MIN_LEGIBLE_SIZE * self.scale.dot {
                return None;
            }
            // Half an em stays free on each side.
            let line_width = room - font_size;
            let captions =
                TextBlock::new(&content.lettering, &content.captions, font_size, line_width);
            if captions.height() <= board.height() {
                break captions;
            }
            font_size *= SHRINK_STEP;
        };

        let top = board.middle().1 - captions.height() as f32 / 2.0;
        self.paragraphs.push(captions.placed_at(self.width as f32 + room / 2.0, top));
        self.beside_captions = Some(Rect::sized(0, 0, self.width, self.height));
        self.width += width;
        Some(self)
    }

    /// Makes the page wider and higher by so many pixels, evenly around what is on it.
    pub(super) fn pad(&mut self, extra_width: i32, extra_height: i32) {
        let right = extra_width / 2;
        let down = extra_height / 2;
        for panel in &mut self.panels {
            panel.bounds = panel.bounds.moved(right, down);
            panel.board.bounds = panel.board.bounds.moved(right, down);
            panel.tree = panel.tree.map(|tree| tree.moved(right, down));
        }
        for paragraph in &mut self.paragraphs {
            paragraph.middle += right as f32;
            paragraph.top += down as f32;
        }
        self.key.move_by(right, down);
        self.panels_bottom += down;
        self.beside_captions = self.beside_captions.map(|area| area.moved(right, down));
        self.width += extra_width;
        self.height += extra_height;
    }

    pub(super) fn longer_side(&self) -> i32 {
        self.width.max(self.height)
    }

    /// Returns a warning if the panels are so narrow that their text had to become illegible.
    pub fn warning(&self) -> Option<Diagnostic> {
        if self.panel_font_size >= MIN_LEGIBLE_SIZE * self.scale.dot {
            return None;
        }
        let warning = Diagnostic::new("the panels' text is too small to read")
            .or_set(Setting::Size, "use a larger picture size")
            .or_set(Setting::Columns, "on a sheet use fewer columns");
        Some(warning)
    }

    /// Returns where each board and each tree is, so that a caller can lay things over them.
    pub fn places(&self) -> Vec<Place> {
        let to_array = |area: Rect| [area.left, area.top, area.width(), area.height()];
        let mut places = Vec::new();
        for panel in &self.panels {
            let window = &panel.board.window;
            let board = BoardPlace {
                first: window.corners().0,
                rows: window.rows.len(),
                cols: window.cols.len(),
                bounds: to_array(panel.board.bounds),
            };
            places.push(Place { bounds: to_array(panel.bounds), board: Some(board) });
            if let Some(tree) = panel.tree {
                places.push(Place { bounds: to_array(tree), board: None });
            }
        }
        places
    }

    /// Returns a scene with the page's text, for the boards' layers to be added to. It has a frame
    /// for each of the `step_captions`, which are the sentences that a player shows.
    pub fn into_scene<'a>(
        self,
        content: PageContent,
        theme: Theme,
        description: String,
        step_captions: Vec<String>,
    ) -> Scene<'a> {
        let bounds = Rect::sized(0, 0, self.width, self.height);
        // A player writes the captions itself, and cuts ours off.
        let mut uncaptioned = bounds;
        if let Some(rest) = self.beside_captions {
            uncaptioned = rest;
        } else if !content.captions.is_empty() {
            uncaptioned.bottom = self.panels_bottom + self.em as i32 / 3;
        }
        // On a narrow screen, a player may put the tree of a single board below that board.
        let stackable_parts = match &self.panels[..] {
            [PanelLayout { bounds, tree: Some(tree), .. }] => vec![*bounds, *tree],
            _ => Vec::new(),
        };

        let paragraphs = self.paragraphs;
        let key = self.key;
        let lettering = content.lettering;
        let text_layer: Layer = Box::new(move |painter| {
            painter.start_group(Group::Text);
            key.draw(painter, &lettering, &theme);
            for paragraph in &paragraphs {
                paragraph.draw(painter, &lettering, &theme);
            }
        });
        Scene {
            bounds,
            paper: theme.paper,
            is_transparent: theme.is_transparent,
            ink: theme.ink,
            dpi: self.scale.dpi,
            title: content.title.unwrap_or_else(|| "L-tromino tiling".into()),
            description,
            captions: step_captions,
            uncaptioned,
            layers: vec![text_layer],
            panels: stackable_parts,
            ..Scene::default()
        }
    }
}

/// The part of a row that one panel gets. It is open at the bottom.
#[derive(Clone, Copy)]
struct PanelSlot {
    left: i32,
    width: i32,
    top: i32,
    /// Where the boards of the row start, below their headings and rulers.
    board_top: i32,
}

/// Returns the width of all columns with the gaps between them, if that is within the limit.
fn panels_width(metrics: &PageMetrics) -> Result<i32> {
    let columns: u64 = metrics.column_widths.iter().map(|&width| width as u64).sum();
    let gap_count = metrics.column_widths.len() as u64 - 1;
    within_limit(columns + gap_count * metrics.panel_gap as u64)
}

/// Returns the margin around the page in pixels. By default it grows with the boards.
fn margin(style: &Style, scale: PixelScale, metrics: &PageMetrics) -> u64 {
    match style.margin {
        Some(Distance::Pixels(pixels)) => pixels.into(),
        Some(Distance::InPrint(length)) => {
            let dpi = scale.dpi.unwrap_or(POINTS_PER_INCH);
            (length.inches() * f64::from(dpi)).round() as u64
        }
        None => (metrics.longest_board_side as u64 / 32).clamp(4, 64),
    }
}

/// Wraps a panel's headings, or its caption, for a column of this width.
fn wrap_panel_text(texts: &[String], column_width: i32, metrics: &PageMetrics) -> TextBlock {
    let line_width = metrics.line_width(column_width);
    TextBlock::new(&metrics.rulers.lettering, texts, metrics.panel_font_size, line_width)
}

/// Centred lines of text, which may change from frame to frame.
struct TextBlock {
    /// The lines of each frame's text. A single text shows in all frames.
    texts: Vec<Vec<String>>,
    font_size: f32,
    /// The most lines that any of the texts has. All frames leave room for so many, so that
    /// nothing jumps.
    line_count: usize,
    /// The x that the lines are centred on.
    middle: f32,
    top: f32,
    is_faint: bool,
}

impl TextBlock {
    /// Wraps each text into lines of at most `line_width` pixels. The result has yet to be placed.
    fn new(lettering: &Lettering, texts: &[String], font_size: f32, line_width: f32) -> Self {
        let texts: Vec<Vec<String>> =
            texts.iter().map(|text| lettering.wrap(text, line_width / font_size)).collect();
        let line_count = texts.iter().map(Vec::len).max().unwrap_or(0);
        Self { texts, font_size, line_count, middle: 0.0, top: 0.0, is_faint: false }
    }

    fn placed_at(self, middle: f32, top: f32) -> Self {
        Self { middle, top, ..self }
    }

    fn height(&self) -> i32 {
        text_height(self.line_count, self.font_size)
    }

    /// Returns how much higher this is than a paragraph of one line.
    fn height_of_extra_lines(&self) -> i32 {
        text_height(self.line_count.saturating_sub(1), self.font_size)
    }

    fn draw(&self, painter: &mut Painter, lettering: &Lettering, theme: &Theme) {
        let ink = if self.is_faint { theme.faint_ink } else { theme.ink };
        let wanted_frames = painter.during.from..painter.during.to.min(self.texts.len());
        let mut draw_lines = |lines: &[String], frames: FrameRange| {
            for (index, line) in lines.iter().enumerate() {
                // A line's middle is a little over half an em down, to leave room for accents.
                let y = self.top + (index as f32 * LINE_HEIGHT + 0.55) * self.font_size;
                lettering.draw(painter, line, (self.middle, y), self.font_size, ink, frames);
            }
        };
        if let [lines] = &self.texts[..] {
            draw_lines(lines, FrameRange::ALWAYS);
        } else {
            for frame in wanted_frames {
                draw_lines(&self.texts[frame], FrameRange::only(frame));
            }
        }
    }
}
