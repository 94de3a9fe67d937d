//! What is written around a board: indices to its left and above it, and the lengths of its sides
//! to its right and below it.

use std::ops::Range;

use super::placement::BoardLayout;
use crate::board::{Cell, Region};
use crate::draw::colour::{Rgb, Theme};
use crate::draw::figure::lettering::{self, Lettering};
use crate::draw::figure::stamps::ARROWHEADS;
use crate::draw::figure::style::Dimensions;
use crate::draw::scene::{FrameRange, Item, Painter, Point, Rect};

/// Against the page's font: the sizes of indices and of lengths.
const INDEX_SCALE: f32 = 0.85;
const LENGTH_SCALE: f32 = 1.6;

#[derive(Clone)]
pub(in crate::draw::figure) struct Rulers {
    pub(super) has_axes: bool,
    pub(super) dimensions: Option<Dimensions>,
    pub(super) lettering: Lettering,
    pub(super) em: f32,
    pub(super) dot: f32,
}

/// The pixels that rulers take up on each side of a board.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Room {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rulers {
    pub(super) fn room(&self, window: &Region) -> Room {
        let mut room = Room::default();
        if self.has_axes {
            room.left = (self.index_width(window.rows.end - 1) * INDEX_SCALE * self.em) as i32;
            room.top = lettering::height(1, INDEX_SCALE * self.em);
        }
        if let Some([_, half]) = self.lengths(window) {
            let size = LENGTH_SCALE * self.em;
            room.right = (self.standoff(&half) + self.lettering.width(&half).max(0.6) * size / 2.0)
                .ceil() as i32;
            room.bottom = (1.45 * size) as i32;
        }
        room
    }

    pub fn draw(&self, painter: &mut Painter, board: &BoardLayout, theme: &Theme) {
        if self.has_axes {
            self.draw_axes(painter, board, theme.faint_ink);
        }
        if let Some([whole, half]) = self.lengths(&board.window) {
            let Rect { left, right, bottom, .. } = board.bounds;
            let y = bottom + (0.9 * LENGTH_SCALE * self.em) as i32;
            let ends = [left, right - 1].map(|x| Point { x, y });
            painter
                .named(("side", 0), |painter| self.draw_length(painter, ends, &whole, theme.ink));
            let (x, side) = (right + self.standoff(&half) as i32, board.window.rows.end);
            for rows in [0..side / 2, side / 2..side] {
                let name = ("half side", rows.start);
                let Rect { top, bottom, .. } = board.area(&Region { rows, cols: 0..1 });
                let ends = [top, bottom.min(board.bounds.bottom - 1)].map(|y| Point { x, y });
                painter.named(name, |painter| self.draw_length(painter, ends, &half, theme.ink));
            }
        }
    }

    /// In ems, with space to the next.
    fn index_width(&self, index: usize) -> f32 {
        self.lettering.width(&index.to_string()) + 0.6
    }

    /// Writes every index, or every second, fourth and so on where they would crowd.
    fn draw_axes(&self, painter: &mut Painter, board: &BoardLayout, ink: Rgb) {
        let (Region { rows, cols }, cell) = (&board.window, board.cell());
        let widest = self.index_width(rows.end.max(cols.end) - 1);
        let smallest = (0.7 * INDEX_SCALE * self.em).max(9.0 * self.dot);
        let step = ((smallest * widest / cell).ceil() as usize).next_power_of_two();
        let size = (INDEX_SCALE * self.em).min(step as f32 * cell / widest).floor();

        let ticks = |range: &Range<usize>| {
            let first = range.start;
            let start = if range.len() < step { first } else { first.next_multiple_of(step) };
            (start..range.end).step_by(step).map(|index| (index, index.to_string()))
        };
        let middle = |row, col| board.area(&Region::from_cell(Cell::new(row, col))).middle();
        let (left, top) = (board.bounds.left as f32, board.bounds.top as f32);
        let mut write = |name, text: &str, place| {
            painter.named(name, |painter| {
                self.lettering.draw(painter, text, place, size, ink, FrameRange::ALWAYS)
            });
        };
        for (row, text) in ticks(rows) {
            let x = left - (self.lettering.width(&text) / 2.0 + 0.5) * size;
            write(("row", row), &text, (x, middle(row, cols.start).1));
        }
        for (col, text) in ticks(cols) {
            write(("column", col), &text, (middle(rows.start, col).0, top - 0.8 * size));
        }
    }

    /// The side of the board, and of a quadrant.
    fn lengths(&self, window: &Region) -> Option<[String; 2]> {
        let side = window.rows.len();
        Some(match self.dimensions? {
            Dimensions::Numbers => [side, side / 2].map(|length| length.to_string()),
            Dimensions::Powers => ["2ⁿ", "2ⁿ⁻¹"].map(String::from),
        })
    }

    /// From the board to an upright line that has this text on it.
    fn standoff(&self, text: &str) -> f32 {
        (self.lettering.width(text) / 2.0 + 0.35).max(0.9) * LENGTH_SCALE * self.em
    }

    /// A level or upright arrow with two heads, and the text in a break in its middle.
    fn draw_length(&self, painter: &mut Painter, [from, to]: [Point; 2], text: &str, ink: Rgb) {
        let (size, is_level) = (LENGTH_SCALE * self.em, from.y == to.y);
        let (width, head) = ((size / 20.0).round().max(1.0) as i32, 0.45 * size);
        let along = |at: Point, by: i32| match is_level {
            true => Point { x: at.x + by, ..at },
            false => Point { y: at.y + by, ..at },
        };
        let across = |at: Point, by: i32| match is_level {
            true => Point { y: at.y + by, ..at },
            false => Point { x: at.x + by, ..at },
        };
        let text_length = if is_level { self.lettering.width(text) + 0.6 } else { 1.4 } * size;
        let shaft = (to.x - from.x + to.y - from.y - text_length as i32) / 2;
        for (end, inwards, turn) in [(from, 1, 0), (to, -1, 2)] {
            let tick = (0.3 * size) as i32;
            painter.rect(
                Rect::line(across(end, -tick), across(end, tick), width),
                ink,
                FrameRange::ALWAYS,
            );
            // A short side has room only for its ticks and its text.
            if shaft as f32 > head {
                let [start, stop] = [head as i32 / 2, shaft].map(|by| along(end, inwards * by));
                painter.rect(Rect::line(start, stop, width), ink, FrameRange::ALWAYS);
                let (symbol, (x, y)) =
                    (&ARROWHEADS[turn + usize::from(!is_level)], end.on_line(width));
                painter.draw(
                    Item::Symbol { symbol, x, y, size: head, colour: ink },
                    FrameRange::ALWAYS,
                );
            }
        }
        let middle = Rect::line(from, to, width).middle();
        self.lettering.draw(painter, text, middle, size, ink, FrameRange::ALWAYS);
    }
}
