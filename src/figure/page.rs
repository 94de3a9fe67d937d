//! Placing the title, the boards with their headings and axes, and the captions on a canvas.

use super::style::{Scale, Style};
use super::{axes, text};
use crate::board::Region;
use crate::colour::INK;
use crate::error::{Error, Limit, Result};
use crate::limits;
use crate::scene::{Layer, Life, Pen, Rect, Scene};

const BOARDS_PER_ROW: usize = 4;
const TITLE_SCALE: f32 = 1.5;
/// Under a single board, so that a caption can be read on a slide.
const CAPTION_SCALE: f32 = 1.35;
/// Sentences need this many pixels, however small the board is.
const MIN_TEXT_WIDTH: i32 = 160;

/// What goes on a page.
#[derive(Default)]
pub(super) struct Content {
    pub boards: Vec<Slot>,
    pub title: Option<String>,
    /// A caption for each frame, or none.
    pub captions: Vec<String>,
    pub axes: bool,
}

/// Room for a board.
pub(super) struct Slot {
    pub heading: Option<String>,
    /// The cells that the axes count.
    pub window: Region,
    /// Its width and height in units, which are cells unless boards differ in scale.
    pub units: [usize; 2],
}

impl Slot {
    pub fn of(window: &Region, heading: Option<&str>) -> Self {
        let units = [window.cols.len(), window.rows.len()];
        Self { heading: heading.map(Into::into), window: window.clone(), units }
    }
}

/// Content that has been given its places.
#[derive(Default)]
pub(super) struct Page {
    /// The pixels to a unit.
    pub unit: i32,
    pub boards: Vec<Rect>,
    width: i32,
    height: i32,
    /// The size of the headings.
    font: f32,
    caption_font: f32,
    /// The longest line of text, in pixels.
    measure: f32,
    title_top: i32,
    /// The room above a board for its axis.
    axis_height: i32,
    captions_top: i32,
}

impl Page {
    /// Lays out at the style's scale, or else with `auto_unit` pixels to a unit.
    pub fn new(content: &Content, style: &Style, auto_unit: u32) -> Result<Self> {
        let size = match style.scale {
            Scale::Auto => return Self::at(content, style, auto_unit),
            Scale::Cell(unit) => return Self::at(content, style, unit.max(1)),
            Scale::Size(size) => within_limit(size.into())?,
        };
        let needed = Self::at(content, style, 1)?.extent();
        if needed > size {
            return Err(Error::SizeTooSmall { size: size as u32, needed: needed as u64 });
        }
        let units: Vec<u32> = (1..=size as u32).collect();
        let fitting = units.partition_point(|&unit| {
            Self::at(content, style, unit).is_ok_and(|page| page.extent() <= size)
        });
        let mut page = Self::at(content, style, fitting.max(1) as u32)?;
        let (extra_width, extra_height) = (size - page.width, size - page.extent());
        page.pad(extra_width, extra_height);
        Ok(page)
    }

    /// Stacks the title, the boards and the captions, with `unit` pixels to a unit.
    fn at(content: &Content, style: &Style, unit: u32) -> Result<Self> {
        let longest = |axis: usize| {
            let units = content.boards.iter().map(|slot| slot.units[axis]).max().unwrap_or(1);
            within_limit(units as u64 * u64::from(unit))
        };
        let (board_width, board_height) = (longest(0)?, longest(1)?);
        let board_side = board_width.max(board_height);
        let per_row = content.boards.len().clamp(1, BOARDS_PER_ROW) as i32;
        let by_board = board_side as f32 * (per_row as f32).sqrt() / 32.0;
        let font = by_board.max(unit as f32 / 10.0).round().max(12.0);
        let caption_font =
            if per_row == 1 { (CAPTION_SCALE * by_board).round().max(font) } else { font };

        let axes = content
            .boards
            .iter()
            .filter(|_| content.axes)
            .map(|slot| axes::room(&slot.window, font));
        let (axis_width, axis_height) = axes.max().unwrap_or_default();
        let has_headings = content.boards.iter().any(|slot| slot.heading.is_some());
        let above = text::height(has_headings.into(), 1.2 * font) + axis_height;
        let gap = (1.5 * font) as i32;
        let (step_x, step_y) = (axis_width + board_width + gap, above + board_height + gap);
        let boards_width = per_row * step_x - gap;

        let mut page = Self {
            unit: unit as i32,
            width: boards_width,
            font,
            caption_font,
            axis_height,
            ..Self::default()
        };
        let has_text = content.title.is_some() || !content.captions.is_empty();
        if has_text && !matches!(style.scale, Scale::Size(_)) {
            page.width = page.width.max(MIN_TEXT_WIDTH);
        }
        page.measure = (page.width as f32).max(8.0 * font);
        let left = (page.width - boards_width) / 2 + axis_width;
        let top = page.band(&content.title, TITLE_SCALE * font) + above;
        for (index, slot) in (0..).zip(&content.boards) {
            let [width, height] = slot.units.map(|units| units as i32 * page.unit);
            let board = Rect::sized(left, top, width, height);
            page.boards.push(board.moved(index % per_row * step_x, index / per_row * step_y));
        }
        page.captions_top = Rect::around(&page.boards).bottom;
        page.height = page.captions_top + page.band(&content.captions, caption_font);

        let spare = (limits::PIXELS as i32 - page.extent()).max(0);
        let auto_margin = (board_side / 32).clamp(4, 64).min(spare / 2);
        let margins = 2 * style.margin.map_or(auto_margin as u64, u64::from);
        within_limit(page.extent() as u64 + margins)?;
        page.pad(margins as i32, margins as i32);
        Ok(page)
    }

    fn extent(&self) -> i32 {
        self.width.max(self.height)
    }

    /// The height of a band that holds any one of some paragraphs, and space to the boards.
    fn band<'a>(&self, paragraphs: impl IntoIterator<Item = &'a String>, size: f32) -> i32 {
        let lines = paragraphs.into_iter().map(|text| text::wrap(text, self.measure / size).len());
        lines.max().map_or(0, |lines| text::height(lines, size) + self.font as i32 / 2)
    }

    /// Grows the canvas evenly around what is on it.
    fn pad(&mut self, width: i32, height: i32) {
        self.boards.iter_mut().for_each(|board| *board = board.moved(width / 2, height / 2));
        self.width += width;
        self.height += height;
        self.title_top += height / 2;
        self.captions_top += height / 2;
    }

    /// The scene of the page's text, for the boards' layers to be added to.
    pub fn into_scene<'a>(
        self,
        content: Content,
        description: String,
        captions: Vec<String>,
    ) -> Scene<'a> {
        let bounds = Rect::sized(0, 0, self.width, self.height);
        let bottom = if content.captions.is_empty() {
            self.height
        } else {
            self.captions_top + self.font as i32 / 3
        };
        let title = content.title.clone().unwrap_or_else(|| "L-tromino tiling".into());
        let layer: Layer = Box::new(move |pen| self.draw(pen, &content));
        Scene {
            bounds,
            ground: Some(crate::colour::WHITE),
            dpi: None,
            title,
            description,
            captions,
            uncaptioned: Rect { bottom, ..bounds },
            layers: vec![layer],
        }
    }

    fn draw(&self, pen: &mut Pen, content: &Content) {
        let font = self.font;
        if let Some(title) = &content.title {
            self.paragraph(pen, title, self.title_top as f32, TITLE_SCALE * font, Life::ALWAYS);
        }
        for (slot, &board) in content.boards.iter().zip(&self.boards) {
            if let Some(heading) = &slot.heading {
                let y = (board.top - self.axis_height) as f32 - 0.9 * font;
                let size = font.min((board.width() as f32 + font) / text::width(heading));
                text::draw(pen, heading, (board.middle().0, y), size, INK, Life::ALWAYS);
            }
            if content.axes {
                axes::draw(pen, &slot.window, board, font);
            }
        }
        let top = self.captions_top as f32 + 0.75 * font;
        for frame in pen.during.from..pen.during.to.min(content.captions.len()) {
            self.paragraph(
                pen,
                &content.captions[frame],
                top,
                self.caption_font,
                Life::only(frame),
            );
        }
    }

    fn paragraph(&self, pen: &mut Pen, paragraph: &str, top: f32, size: f32, life: Life) {
        for (index, line) in text::wrap(paragraph, self.measure / size).into_iter().enumerate() {
            let y = top + (index as f32 * text::LINE_HEIGHT + 0.55) * size;
            text::draw(pen, line, (self.width as f32 / 2.0, y), size, INK, life);
        }
    }
}

fn within_limit(pixels: u64) -> Result<i32> {
    if pixels > limits::PIXELS { Err(Limit::Pixels(pixels).into()) } else { Ok(pixels as i32) }
}
