//! A block that comes forward: a copy of it, enlarged, that casts a shadow on the rest.

use super::easing::{Span, smooth};
use crate::scene::{Item, Rect, Rgb, Warp};

/// How much of its side it grows by at each edge.
const GROWTH: f32 = 0.04;
/// A rectangle that is this much thinner than the block is a line.
const LINE: i32 = 20;
/// A line on the block's edge sticks out by less than its side divided by this.
const RIM: i32 = 70;

pub(super) struct Card {
    block: Rect,
    /// Where it is now.
    pub bounds: Rect,
    /// From 0 to 1.
    pub height: f32,
}

impl Card {
    /// `None` while it lies flat. `progress` is that of the act in which the block is filled.
    pub fn at(block: Rect, progress: f32, canvas: Rect) -> Option<Self> {
        let height = smooth(Span(0.0, 0.3).at(progress)) - smooth(Span(0.72, 1.0).at(progress));
        let growth = (height * GROWTH * block.width().max(block.height()) as f32).round() as i32;
        // At the canvas's edge it grows only inwards, and leaves room for its outline.
        let bounds = block.grown(growth).intersect(canvas.grown(-growth / 4).union(block));
        (growth > 0).then_some(Self { block, bounds, height })
    }

    /// How far it has moved any pixel at most.
    pub fn growth(&self) -> i32 {
        (self.bounds.width() - self.block.width()).max(self.bounds.height() - self.block.height())
    }

    /// Rectangles of shadow, with their opacities.
    pub fn shadow(&self) -> impl Iterator<Item = (Item<'static>, f32)> {
        const BLACK: Rgb = [0; 3];
        let step = (self.growth() + 4) / 8;
        let card = self.bounds;
        // The card hides what is under it, so only the sides of each ring are drawn.
        let sides = move |ring: Rect| {
            let beside = Rect { top: ring.top.max(card.top), bottom: card.bottom, ..ring };
            [
                Rect { bottom: card.top, ..ring },
                Rect { right: card.left, ..beside },
                Rect { left: card.right, ..beside },
                Rect { top: card.bottom, ..ring },
            ]
        };
        let rings = (1..=4).map(move |ring| card.grown(ring * step / 2).moved(0, step));
        rings.flat_map(sides).map(|side| (Item::Rect(side, BLACK), 0.08 * self.height))
    }

    /// Visits what the card shows of an item.
    pub fn copy(&self, item: Item, mut visit: impl FnMut(Item)) {
        let warp = Warp::between(self.block, self.bounds);
        let mut cut = |rect: Rect, colour, bounds: Rect| {
            if rect.meets(bounds) {
                visit(Item::Rect(rect.intersect(bounds), colour));
            }
        };
        match warp.item(item) {
            // A line of one pixel lies just outside two of the block's edges.
            _ if !item.bounds().meets(self.block.grown(1)) => {}
            Item::Rect(warped, colour) => {
                let keep = |rect| self.with_width_of_line(rect, item.bounds(), warped);
                cut(keep(warped), colour, keep(self.bounds));
            }
            Item::Polygon { notched, fill, outline, width }
                if notched.outer.intersect(self.bounds) != notched.outer =>
            {
                // One that crosses the edge still hides the line that is on it.
                let rim = self.block.width().max(self.block.height()) / RIM + 1;
                let crosses = notched.outer.meets(self.bounds);
                let bounds = self.bounds.grown(if crosses { rim } else { 0 });
                notched.paint(fill, outline, width, |rect, colour| cut(rect, colour, bounds));
            }
            warped => {
                let (x, y) = item.bounds().middle();
                if Rect::sized(x as i32, y as i32, 1, 1).meets(self.block) {
                    visit(warped);
                }
            }
        }
    }

    /// If `own` is a line, `rect` gets its width and the place that it is `warped` to. An enlarged
    /// line would flicker between two widths, and the card's edge would halve one that lies on it.
    fn with_width_of_line(&self, mut rect: Rect, own: Rect, warped: Rect) -> Rect {
        let thin = self.block.width().max(self.block.height()) / LINE;
        if own.width() <= thin.min(own.height()) {
            (rect.left, rect.right) = (warped.left, warped.left + own.width());
        } else if own.height() <= thin {
            (rect.top, rect.bottom) = (warped.top, warped.top + own.height());
        }
        rect
    }
}
