//! Row and column indices, left of and above a board.

use crate::board::Region;
use crate::colour::Rgb;
use crate::figure::lettering;
use crate::scene::{Life, Pen, Rect};

/// The size of indices against the page's font.
const SCALE: f32 = 0.85;

/// The width and height that the axes of a board take up.
pub(super) fn room(window: &Region, em: f32) -> (i32, i32) {
    let width = index_width(window.rows.end - 1) * SCALE * em;
    (width as i32, lettering::height(1, SCALE * em))
}

/// In ems, with space to the next.
fn index_width(index: usize) -> f32 {
    lettering::width(&index.to_string()) + 0.6
}

/// Writes every index, or every second, fourth and so on where they would crowd.
pub(super) fn draw(pen: &mut Pen, window: &Region, board: Rect, em: f32, dot: f32, ink: Rgb) {
    let cell = board.width() as f32 / window.cols.len() as f32;
    let widest = index_width(window.rows.end.max(window.cols.end) - 1);
    let smallest = (0.7 * SCALE * em).max(9.0 * dot);
    let step = ((smallest * widest / cell).ceil() as usize).next_power_of_two();
    let size = (SCALE * em).min(step as f32 * cell / widest).floor();

    let ticks = |range: &std::ops::Range<usize>| {
        let first = range.start;
        let start = if range.len() < step { first } else { first.next_multiple_of(step) };
        let indices = (start..range.end).step_by(step);
        indices.map(move |index| (index.to_string(), ((index - first) as f32 + 0.5) * cell))
    };
    let (left, top) = (board.left as f32, board.top as f32);
    for (index, down) in ticks(&window.rows) {
        let middle = (left - (lettering::width(&index) / 2.0 + 0.5) * size, top + down);
        lettering::draw(pen, &index, middle, size, ink, Life::ALWAYS);
    }
    for (index, right) in ticks(&window.cols) {
        lettering::draw(pen, &index, (left + right, top - 0.8 * size), size, ink, Life::ALWAYS);
    }
}
