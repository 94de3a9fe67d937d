//! Placing the title, the boards with their headings and axes, and the captions on a canvas.

use super::style::{Scale, Style};
use super::text;
use crate::board::Region;
use crate::colour::{FAINT_INK, INK};
use crate::error::{Error, Limit, Result};
use crate::limits;
use crate::scene::{Layer, Life, Pen, Rect, Scene};

const BOARDS_PER_ROW: usize = 4;
const LINE_HEIGHT: f32 = 1.35;
const TITLE_SCALE: f32 = 1.35;
const AXIS_SCALE: f32 = 0.85;

/// What goes on a page.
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

/// Content that has been given its places.
pub(super) struct Page {
    /// The pixels to a unit.
    pub unit: i32,
    pub boards: Vec<Rect>,
    width: i32,
    height: i32,
    /// The size of the headings and captions.
    font: f32,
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
        let extent = |page: &Self| page.width.max(page.height);
        let needed = extent(&Self::at(content, style, 1)?);
        if needed > size {
            return Err(Error::SizeTooSmall { size: size as u32, needed: needed as u64 });
        }
        let units: Vec<u32> = (1..=size as u32).collect();
        let fitting = units.partition_point(|&unit| {
            Self::at(content, style, unit).is_ok_and(|page| extent(&page) <= size)
        });
        let mut page = Self::at(content, style, fitting.max(1) as u32)?;
        let (extra_width, extra_height) = (size - page.width, size - extent(&page));
        page.pad(extra_width, extra_height);
        Ok(page)
    }

    fn at(content: &Content, style: &Style, unit: u32) -> Result<Self> {
        let longest =
            |axis: usize| content.boards.iter().map(|slot| slot.units[axis]).max().unwrap_or(1);
        let [board_width, board_height] =
            [0, 1].map(|axis| within_limit(longest(axis) as u64 * u64::from(unit)));
        let (board_width, board_height, unit) = (board_width?, board_height?, unit as i32);
        let per_row = content.boards.len().clamp(1, BOARDS_PER_ROW) as i32;
        let font = (board_width.max(board_height) as f32 * (per_row as f32).sqrt() / 32.0)
            .max(12.0)
            .round();
        let lines = |count: usize, size: f32| (count as f32 * LINE_HEIGHT * size).ceil() as i32;

        let last_row =
            content.boards.iter().map(|slot| slot.window.rows.end - 1).max().unwrap_or(0);
        let axis_width = if content.axes {
            ((text::width(&last_row.to_string()) + 0.6) * AXIS_SCALE * font) as i32
        } else {
            0
        };
        let axis_height = lines(content.axes.into(), AXIS_SCALE * font);
        let heading_height =
            lines(content.boards.iter().any(|slot| slot.heading.is_some()).into(), 1.2 * font);
        let gap = (1.5 * font) as i32;
        let (step_x, step_y) =
            (axis_width + board_width + gap, heading_height + axis_height + board_height + gap);
        let boards_width = per_row * step_x - gap;
        // Sentences need some width, however small the board is.
        let has_text = content.title.is_some() || !content.captions.is_empty();
        let width = if has_text && !matches!(style.scale, Scale::Size(_)) {
            boards_width.max(160)
        } else {
            boards_width
        };
        let measure = width.max(8 * font as i32) as f32;

        let spaced = |count: usize, size: f32| {
            lines(count, size).min(i32::MAX / 4) + if count > 0 { font as i32 / 2 } else { 0 }
        };
        let title = content.title.as_deref().unwrap_or_default();
        let top =
            spaced(text::wrap(title, measure / (TITLE_SCALE * font)).len(), TITLE_SCALE * font);
        let place = |(index, slot): (i32, &Slot)| {
            let left = (width - boards_width) / 2 + index % per_row * step_x + axis_width;
            let top = top + index / per_row * step_y + heading_height + axis_height;
            Rect::sized(left, top, slot.units[0] as i32 * unit, slot.units[1] as i32 * unit)
        };
        let boards: Vec<Rect> = (0..).zip(&content.boards).map(place).collect();
        let captions_top = Rect::around(&boards).bottom;
        let caption_lines =
            content.captions.iter().map(|caption| text::wrap(caption, measure / font).len()).max();
        let height = captions_top + spaced(caption_lines.unwrap_or(0), font);

        let extent = width.max(height);
        let auto_margin = (board_width.max(board_height) / 32)
            .clamp(4, 64)
            .min((limits::PIXELS as i32 - extent).max(0) / 2);
        let margin = style.margin.map_or(auto_margin as u64, u64::from);
        within_limit(extent as u64 + 2 * margin)?;
        let mut page = Self {
            unit,
            boards,
            width,
            height,
            font,
            measure,
            title_top: 0,
            axis_height,
            captions_top,
        };
        page.pad(2 * margin as i32, 2 * margin as i32);
        Ok(page)
    }

    /// Grows the canvas evenly around what is on it.
    fn pad(&mut self, width: i32, height: i32) {
        for board in &mut self.boards {
            *board = Rect::sized(
                board.left + width / 2,
                board.top + height / 2,
                board.width(),
                board.height(),
            );
        }
        (self.width, self.height) = (self.width + width, self.height + height);
        (self.title_top, self.captions_top) =
            (self.title_top + height / 2, self.captions_top + height / 2);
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
            title,
            description,
            captions,
            uncaptioned: Rect { bottom, ..bounds },
            layers: vec![layer],
        }
    }

    fn draw(&self, pen: &mut Pen, content: &Content) {
        if let Some(title) = &content.title {
            self.paragraph(
                pen,
                title,
                self.title_top as f32,
                TITLE_SCALE * self.font,
                Life::ALWAYS,
            );
        }
        for (slot, &board) in content.boards.iter().zip(&self.boards) {
            if let Some(heading) = &slot.heading {
                let middle = (
                    (board.left + board.right) as f32 / 2.0,
                    (board.top - self.axis_height) as f32 - 0.9 * self.font,
                );
                let size = self.font.min((board.width() as f32 + self.font) / text::width(heading));
                text::draw(pen, heading, middle, size, INK, Life::ALWAYS);
            }
            if content.axes {
                self.axes(pen, &slot.window, board);
            }
        }
        for (frame, caption) in
            content.captions.iter().enumerate().take(pen.during.to).skip(pen.during.from)
        {
            self.paragraph(
                pen,
                caption,
                self.captions_top as f32 + 0.75 * self.font,
                self.font,
                Life::only(frame),
            );
        }
    }

    fn paragraph(&self, pen: &mut Pen, paragraph: &str, top: f32, size: f32, life: Life) {
        for (index, line) in text::wrap(paragraph, self.measure / size).into_iter().enumerate() {
            let middle =
                (self.width as f32 / 2.0, top + (index as f32 * LINE_HEIGHT + 0.55) * size);
            text::draw(pen, line, middle, size, INK, life);
        }
    }

    /// Writes every index, or every second, fourth and so on where they would crowd.
    fn axes(&self, pen: &mut Pen, window: &Region, board: Rect) {
        let (cell, largest) =
            (board.width() as f32 / window.cols.len() as f32, AXIS_SCALE * self.font);
        let room = text::width(&(window.rows.end.max(window.cols.end) - 1).to_string()) + 0.6;
        let step = ((0.7 * largest).max(9.0) * room / cell).ceil() as usize;
        let step = step.next_power_of_two();
        let size = largest.min(step as f32 * cell / room).floor();
        for (range, is_rows) in [(&window.rows, true), (&window.cols, false)] {
            let start =
                if range.len() < step { range.start } else { range.start.next_multiple_of(step) };
            for index in (start..range.end).step_by(step) {
                let (label, along) =
                    (index.to_string(), ((index - range.start) as f32 + 0.5) * cell);
                let middle = match is_rows {
                    true => (
                        board.left as f32 - (text::width(&label) / 2.0 + 0.5) * size,
                        board.top as f32 + along,
                    ),
                    false => (board.left as f32 + along, board.top as f32 - 0.8 * size),
                };
                text::draw(pen, &label, middle, size, FAINT_INK, Life::ALWAYS);
            }
        }
    }
}

fn within_limit(pixels: u64) -> Result<i32> {
    if pixels > limits::PIXELS { Err(Limit::Pixels(pixels).into()) } else { Ok(pixels as i32) }
}
