//! The key under the boards: a sample of each fill beside what it means, in centred rows.

use crate::board::{Cell, Quadrant};
use crate::draw::colour::{KeyEntry, Theme};
use crate::draw::figure::lettering::Lettering;
use crate::draw::scene::{FrameRange, Item, NotchedRect, Painter, Rect};

// These lengths are in ems.
const SAMPLE_SIDE: f32 = 1.2;
const SPACE_AFTER_SAMPLE: f32 = 0.4;
const SPACE_BETWEEN_ENTRIES: f32 = 1.2;
const ROW_HEIGHT: f32 = 1.7;

/// A key whose entries have their places. Lengths are in pixels.
#[derive(Default)]
pub(super) struct Key {
    /// Each entry, with the square of its sample.
    entries: Vec<(KeyEntry, Rect)>,
    font_size: f32,
    pub height: i32,
}

impl Key {
    /// Arranges the entries in columns of one width, in rows of at most `line_width`. The key is
    /// centred on x = 0, and its top is at y = 0.
    pub fn new(entries: &[KeyEntry], lettering: &Lettering, em: f32, line_width: f32) -> Self {
        if entries.is_empty() {
            return Self::default();
        }
        let widest = entries.iter().map(|entry| lettering.width(&entry.text)).fold(0.0, f32::max);
        let entry_width = SAMPLE_SIDE + SPACE_AFTER_SAMPLE + widest;
        let font_size = em.min(line_width / entry_width);
        let pitch = (entry_width + SPACE_BETWEEN_ENTRIES) * font_size;
        let space = SPACE_BETWEEN_ENTRIES * font_size;

        // The rows are filled evenly: four entries make two rows of two, not of three and one.
        let most_columns = (((line_width + space) / pitch) as usize).max(1);
        let rows = entries.len().div_ceil(most_columns);
        let columns = entries.len().div_ceil(rows);

        let first_left = -(columns as f32 * pitch - space) / 2.0;
        let row_height = (ROW_HEIGHT * font_size) as i32;
        // An even side gives an L three equal cells.
        let side = 2 * (SAMPLE_SIDE * font_size / 2.0).round() as i32;
        let mut placed = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            let left = first_left + (index % columns) as f32 * pitch;
            let top = (index / columns + 1) as i32 * row_height - side;
            placed.push((entry.clone(), Rect::sized(left as i32, top, side, side)));
        }
        Self { entries: placed, font_size, height: rows as i32 * row_height }
    }

    pub fn move_by(&mut self, right: i32, down: i32) {
        for (_, sample) in &mut self.entries {
            *sample = sample.moved(right, down);
        }
    }

    pub fn draw(&self, painter: &mut Painter, lettering: &Lettering, theme: &Theme) {
        let Self { font_size, .. } = *self;
        let width = (font_size as i32 / 14).max(1);
        for (entry, sample) in &self.entries {
            let notch = entry.gap.map(|gap| quarter(*sample, gap));
            let notched = NotchedRect { outer: *sample, notch };
            let shape = Item::Polygon { notched, fill: entry.fill, outline: theme.outline, width };
            painter.draw(shape, FrameRange::ALWAYS);

            let to_middle = SPACE_AFTER_SAMPLE + lettering.width(&entry.text) / 2.0;
            let middle = (sample.right as f32 + to_middle * font_size, sample.middle().1);
            lettering.draw(painter, &entry.text, middle, font_size, theme.ink, FrameRange::ALWAYS);
        }
    }
}

fn quarter(square: Rect, quadrant: Quadrant) -> Rect {
    let half = square.width() / 2;
    let Cell { row, col } = quadrant.towards(Cell::new(0, 0), half as usize);
    Rect::sized(square.left + col as i32, square.top + row as i32, half, half)
}
