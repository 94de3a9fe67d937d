//! What is written around a board: the *axes*, which are its row and column indices, and the
//! *dimensions*, which are the lengths of its side and of its quadrants' sides.
//!
//! ```text
//!     0 1 2 3
//!   ┌─────────┐ ┬
//! 0 │         │ 2
//! 1 │         │ ┼
//! 2 │         │ 2
//! 3 └─────────┘ ┴
//!   ├─── 4 ───┤
//! ```

use std::ops::Range;

use super::board_layout::BoardLayout;
use crate::board::{Cell, Region};
use crate::draw::colour::{Rgb, Theme};
use crate::draw::figure::lettering::{Lettering, text_height};
use crate::draw::figure::stamps::ARROWHEADS;
use crate::draw::figure::style::Dimensions;
use crate::draw::scene::{FrameRange, Item, Painter, Point, Rect};

// These font sizes are in ems of the page's font.
const INDEX_SIZE: f32 = 0.85;
const DIMENSION_SIZE: f32 = 1.6;

/// Crowded indices shrink to this share of their size. Past that, some are left out instead.
const MIN_INDEX_SHARE: f32 = 0.7;
/// Nor do they shrink below so many dots.
const MIN_INDEX_SIZE: f32 = 9.0;
/// The ems that are kept free around an index or a dimension, both sides together.
const TEXT_PADDING: f32 = 0.6;

// These lengths are in ems of the dimensions' font.
/// From the board's edge to a dimension line.
const LINE_DISTANCE: f32 = 0.9;
/// From a dimension line to each end of the tick that crosses it.
const TICK_REACH: f32 = 0.3;
const ARROWHEAD_LENGTH: f32 = 0.45;
/// The break in a vertical dimension line that its text stands in.
const VERTICAL_BREAK: f32 = 1.4;

/// Draws the axes and the dimensions of a page's boards.
#[derive(Clone)]
pub(in crate::draw::figure) struct Rulers {
    pub(super) has_axes: bool,
    pub(super) dimensions: Option<Dimensions>,
    pub(super) lettering: Lettering,
    /// The page's font size in pixels.
    pub(super) em: f32,
    /// The pixels that look as large as one does on a screen.
    pub(super) dot: f32,
}

/// The pixels that rulers take up on each side of a board. Margins compare by their left side
/// first, which is wider the more rows a board has.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RulerMargins {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// What is written on a board's dimension lines.
struct DimensionTexts {
    side: String,
    half_side: String,
}

impl Rulers {
    /// Returns the room that the rulers need around these cells.
    pub(super) fn margins(&self, window: &Region) -> RulerMargins {
        let mut margins = RulerMargins::default();
        if self.has_axes {
            let last_row = window.rows.end - 1;
            margins.left = (self.padded_index_width(last_row) * INDEX_SIZE * self.em) as i32;
            margins.top = text_height(1, INDEX_SIZE * self.em);
        }
        if let Some(texts) = self.dimension_texts(window) {
            let size = DIMENSION_SIZE * self.em;
            // The text and the ticks are centred on the line, so half of the wider lies beyond it.
            let width = self.lettering.width(&texts.half_side).max(2.0 * TICK_REACH) * size;
            let distance = self.vertical_line_distance(&texts.half_side);
            margins.right = (distance + width / 2.0).ceil() as i32;
            // The room below is the gap from the board to the line, plus half the label's height.
            margins.bottom = (1.45 * size) as i32;
        }
        margins
    }

    /// Draws the rulers around a board.
    pub fn draw(&self, painter: &mut Painter, board: &BoardLayout, theme: &Theme) {
        if self.has_axes {
            self.draw_axes(painter, board, theme.faint_ink);
        }
        if let Some(texts) = self.dimension_texts(&board.window) {
            self.draw_dimensions(painter, board, &texts, theme.ink);
        }
    }

    /// Writes every index, or every second, fourth and so on where they would crowd.
    fn draw_axes(&self, painter: &mut Painter, board: &BoardLayout, ink: Rgb) {
        let Region { rows, cols } = &board.window;
        let cell_size = board.cell_size();
        let index_width = self.padded_index_width(rows.end.max(cols.end) - 1);

        // The step is a power of two, so that the indices fall on the edges of quadrants.
        let min_size = (MIN_INDEX_SHARE * INDEX_SIZE * self.em).max(MIN_INDEX_SIZE * self.dot);
        let cells_per_index = (min_size * index_width / cell_size).ceil() as usize;
        let step = cells_per_index.next_power_of_two();
        let fitting_size = step as f32 * cell_size / index_width;
        let size = (INDEX_SIZE * self.em).min(fitting_size).floor();

        // The indices are named, so that they slide along when the board explodes.
        for row in written_indices(rows, step) {
            let text = row.to_string();
            // Row indices end half an em left of the board.
            let x = board.bounds.left as f32 - (self.lettering.width(&text) / 2.0 + 0.5) * size;
            let (_, y) = board.area(&Region::from_cell(Cell::new(row, cols.start))).middle();
            painter.named(("row", row), |painter| {
                self.lettering.draw(painter, &text, (x, y), size, ink, FrameRange::ALWAYS);
            });
        }
        for col in written_indices(cols, step) {
            let (x, _) = board.area(&Region::from_cell(Cell::new(rows.start, col))).middle();
            let y = board.bounds.top as f32 - 0.8 * size;
            painter.named(("column", col), |painter| {
                self.lettering.draw(
                    painter,
                    &col.to_string(),
                    (x, y),
                    size,
                    ink,
                    FrameRange::ALWAYS,
                );
            });
        }
    }

    /// Marks the whole side below the board, and its two halves to the right of it.
    fn draw_dimensions(
        &self,
        painter: &mut Painter,
        board: &BoardLayout,
        texts: &DimensionTexts,
        ink: Rgb,
    ) {
        // The bounds end one past the board's last pixel, and the ticks belong on that pixel.
        let bounds = board.bounds;
        let last_x = bounds.right - 1;
        let last_y = bounds.bottom - 1;

        let y = bounds.bottom + (LINE_DISTANCE * DIMENSION_SIZE * self.em) as i32;
        let line = DimensionLine { from: Point { x: bounds.left, y }, to: Point { x: last_x, y } };
        painter.named(("side", 0), |painter| self.draw_dimension(painter, line, &texts.side, ink));

        let x = bounds.right + self.vertical_line_distance(&texts.half_side) as i32;
        let side = board.window.rows.end;
        for rows in [0..side / 2, side / 2..side] {
            let name = ("half side", rows.start);
            let half = board.area(&Region { rows, cols: 0..1 });
            let from = Point { x, y: half.top };
            let to = Point { x, y: half.bottom.min(last_y) };
            let line = DimensionLine { from, to };
            painter
                .named(name, |painter| self.draw_dimension(painter, line, &texts.half_side, ink));
        }
    }

    /// Draws one dimension: at each end a tick and an arrow that points at it, and the text
    /// between the arrows.
    ///
    /// ```text
    /// |<──── 8 ────>|
    /// ```
    fn draw_dimension(&self, painter: &mut Painter, line: DimensionLine, text: &str, ink: Rgb) {
        let size = DIMENSION_SIZE * self.em;
        let width = (size / 20.0).round().max(1.0) as i32;
        let tick_reach = (TICK_REACH * size) as i32;
        let head_length = ARROWHEAD_LENGTH * size;
        let break_in_ems = if line.is_horizontal() {
            self.lettering.width(text) + TEXT_PADDING
        } else {
            VERTICAL_BREAK
        };
        let arrow_length = (line.length() - (break_in_ems * size) as i32) / 2;

        let [left, up, right, down] = &*ARROWHEADS;
        let heads = if line.is_horizontal() { [left, right] } else { [up, down] };
        for (end, symbol) in [line.from, line.to].into_iter().zip(heads) {
            let tick_start = line.moved_across(end, -tick_reach);
            let tick_end = line.moved_across(end, tick_reach);
            painter.rect(Rect::line(tick_start, tick_end, width), ink, FrameRange::ALWAYS);

            // A short side has room only for its ticks and its text.
            if arrow_length as f32 > head_length {
                // The shaft starts halfway along the head, or it would blunt the tip.
                let shaft_start = line.moved_inwards(end, head_length as i32 / 2);
                let shaft_end = line.moved_inwards(end, arrow_length);
                painter.rect(Rect::line(shaft_start, shaft_end, width), ink, FrameRange::ALWAYS);
                let (x, y) = end.on_line(width);
                let head = Item::Symbol { symbol, x, y, size: head_length, colour: ink };
                painter.draw(head, FrameRange::ALWAYS);
            }
        }
        let middle = Rect::line(line.from, line.to, width).middle();
        self.lettering.draw(painter, text, middle, size, ink, FrameRange::ALWAYS);
    }

    /// Returns the width of an index in ems, with the space to the next one.
    fn padded_index_width(&self, index: usize) -> f32 {
        self.lettering.width(&index.to_string()) + TEXT_PADDING
    }

    /// Returns the texts for a board with these cells, or `None` if the page has no dimensions.
    fn dimension_texts(&self, window: &Region) -> Option<DimensionTexts> {
        let side = window.rows.len();
        let texts = match self.dimensions? {
            Dimensions::Numbers => {
                DimensionTexts { side: side.to_string(), half_side: (side / 2).to_string() }
            }
            Dimensions::Powers => {
                DimensionTexts { side: "2ⁿ".into(), half_side: "2ⁿ⁻¹".into() }
            }
        };
        Some(texts)
    }

    /// Returns the pixels from the board to a vertical dimension line. The text is centred on the
    /// line, so a wide one pushes it out, to keep 0.35 ems clear of the board.
    fn vertical_line_distance(&self, text: &str) -> f32 {
        let in_ems = (self.lettering.width(text) / 2.0 + 0.35).max(LINE_DISTANCE);
        in_ems * DIMENSION_SIZE * self.em
    }
}

/// A line that runs rightwards or downwards along the side that it measures.
#[derive(Clone, Copy)]
struct DimensionLine {
    from: Point,
    to: Point,
}

impl DimensionLine {
    fn is_horizontal(self) -> bool {
        self.from.y == self.to.y
    }

    fn length(self) -> i32 {
        (self.to.x - self.from.x) + (self.to.y - self.from.y)
    }

    /// Returns the point so many pixels from one of the line's ends towards the other.
    fn moved_inwards(self, end: Point, pixels: i32) -> Point {
        let shift = if end == self.from { pixels } else { -pixels };
        if self.is_horizontal() {
            Point { x: end.x + shift, ..end }
        } else {
            Point { y: end.y + shift, ..end }
        }
    }

    /// Returns the point so many pixels from `point`, at a right angle to the line.
    fn moved_across(self, point: Point, pixels: i32) -> Point {
        if self.is_horizontal() {
            Point { y: point.y + pixels, ..point }
        } else {
            Point { x: point.x + pixels, ..point }
        }
    }
}

/// Returns the indices of an axis that are written: the multiples of `step`. A crop that is
/// shorter than a step might have none of those, and gets its first index instead.
fn written_indices(indices: &Range<usize>, step: usize) -> impl Iterator<Item = usize> + use<> {
    let first =
        if indices.len() < step { indices.start } else { indices.start.next_multiple_of(step) };
    (first..indices.end).step_by(step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_indices_and_at_least_one() {
        let written = |indices, step| written_indices(&indices, step).collect::<Vec<_>>();
        assert_eq!(written(3..13, 4), [4, 8, 12]);
        assert_eq!(written(5..7, 4), [5]);
    }
}
