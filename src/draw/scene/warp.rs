//! Moving and stretching items. Edges stay on whole pixels.

use super::geometry::{Point, Rect};
use super::item::Item;
use super::notched::NotchedRect;

/// For each axis, a scale and then an offset.
#[derive(Clone, Copy)]
pub(crate) struct AxisTransform([(f32, f32); 2]);

impl AxisTransform {
    pub fn shift(by: Point) -> Self {
        Self([(1.0, by.x as f32), (1.0, by.y as f32)])
    }

    /// Enlarges around the middle of a rectangle.
    pub fn zoom(around: Rect, scale: f32) -> Self {
        let (x, y) = around.middle();
        Self([x, y].map(|middle| (scale, middle * (1.0 - scale))))
    }

    /// Takes one rectangle to another.
    pub fn between(from: Rect, to: Rect) -> Self {
        let axes = [
            (from.left, from.width(), to.left, to.width()),
            (from.top, from.height(), to.top, to.height()),
        ];
        Self(axes.map(|(start, length, new_start, new_length)| {
            let scale = new_length as f32 / length.max(1) as f32;
            (scale, new_start as f32 - start as f32 * scale)
        }))
    }

    fn along(self, axis: usize, place: f32) -> f32 {
        place * self.0[axis].0 + self.0[axis].1
    }

    pub fn rect(self, Rect { left, top, right, bottom }: Rect) -> Rect {
        let edge = |axis, place: i32| (self.along(axis, place as f32) + 0.5).floor() as i32;
        Rect {
            left: edge(0, left),
            top: edge(1, top),
            right: edge(0, right),
            bottom: edge(1, bottom),
        }
    }

    /// Outlines keep their width, since a step of a whole pixel in it would flicker. An item is
    /// warped before it is faded.
    pub fn item(self, mut item: Item) -> Item {
        match &mut item {
            Item::Rect(rect, _) => *rect = self.rect(*rect),
            Item::Polygon { notched: NotchedRect { outer, notch }, .. } => {
                (*outer, *notch) = (self.rect(*outer), notch.map(|notch| self.rect(notch)));
            }
            Item::Symbol { x, y, size, .. } => {
                (*x, *y, *size) = (self.along(0, *x), self.along(1, *y), *size * self.0[0].0);
            }
            Item::Faded(..) => {}
        }
        item
    }
}
