//! Knowing an item again in the next step.

use crate::draw::scene::{AxisTransform, Item, MotionInfo, Name, NotchedRect, Point, Rect, Rgb};

/// All of an item but its colours and its shift.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Named(Name, usize),
    /// With its piece, since two pieces have an edge in common.
    Placed(Option<usize>, Geometry),
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Geometry {
    Rect(Rect),
    Polygon(NotchedRect, i32),
    /// Its symbol, and its origin and size in sixteenths of a pixel.
    Stamp(u32, [i32; 3]),
}

impl Identity {
    pub fn of(item: Item, cue: &MotionInfo) -> Self {
        if let Some((name, place)) = cue.name {
            return Self::Named(name, place);
        }
        let unshift = AxisTransform::shift(Point { x: -cue.shift.x, y: -cue.shift.y });
        let geometry = match unshift.item(item) {
            Item::Polygon { notched, width, .. } => Geometry::Polygon(notched, width),
            Item::Symbol { symbol, x, y, size, .. } => Geometry::Stamp(
                symbol.id,
                [x, y, size].map(|length| (16.0 * length).round() as i32),
            ),
            item => Geometry::Rect(item.bounds()),
        };
        Self::Placed(cue.piece, geometry)
    }
}

/// What may differ between two items of one identity.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    pub bounds: Rect,
    /// Its fill and its outline.
    pub colours: [Rgb; 2],
}

impl Pose {
    pub fn of(item: Item) -> Self {
        let colours = match item {
            Item::Rect(_, colour) | Item::Symbol { colour, .. } => [colour; 2],
            Item::Polygon { fill, outline, .. } => [fill, outline],
            Item::Faded(&item, _) => Self::of(item).colours,
        };
        Self { bounds: item.bounds(), colours }
    }

    pub fn is_that_of(self, item: Item) -> bool {
        self == Self::of(item)
    }

    /// The farthest that any edge is from the other's.
    pub fn distance(self, other: Self) -> i32 {
        let (a, b) = (self.bounds, other.bounds);
        let gaps = [a.left - b.left, a.top - b.top, a.right - b.right, a.bottom - b.bottom];
        gaps.into_iter().map(i32::abs).fold(0, i32::max)
    }

    /// An item that had this pose, when it has `moved` and been `tinted` so far towards its own.
    pub fn towards(self, item: Item, moved: f32, tinted: f32) -> Item {
        let own = Self::of(item);
        // Items that move alike are rounded alike, so no gap opens between them.
        let part =
            |from: i32, to: i32, share: f32| from + ((to - from) as f32 * share).round() as i32;
        let (from, to) = (self.bounds, own.bounds);
        let bounds = Rect {
            left: part(from.left, to.left, moved),
            top: part(from.top, to.top, moved),
            right: part(from.right, to.right, moved),
            bottom: part(from.bottom, to.bottom, moved),
        };
        let [first, second] = [0, 1].map(|which| {
            let (from, to) = (self.colours[which], own.colours[which]);
            [0, 1, 2].map(|channel| part(from[channel].into(), to[channel].into(), tinted) as u8)
        });
        let mut item = AxisTransform::between(to, bounds).item(item);
        match &mut item {
            Item::Rect(_, colour) | Item::Symbol { colour, .. } => *colour = first,
            Item::Polygon { fill, outline, .. } => (*fill, *outline) = (first, second),
            Item::Faded(..) => {}
        }
        item
    }
}
