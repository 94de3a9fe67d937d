//! Points and shapes on whole pixels, and a transform that keeps them there.
//!
//! An edge that lies on a whole pixel is sharp in every format, and leaves no seam between fills.

/// A corner between pixels, counted from the top left.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// Returns where a vector stroke of this width must pass to cover the same pixels as a
    /// [`Rect::line`] through the point. For an odd width, that is half a pixel right and down.
    pub fn on_line(self, width: i32) -> (f32, f32) {
        let shift = (width % 2) as f32 / 2.0;
        (self.x as f32 + shift, self.y as f32 + shift)
    }

    /// Returns the shift that undoes this one.
    pub fn negated(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

/// A rectangle of whole pixels, up to but not including `right` and `bottom`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn sized(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// Returns the pixels of a horizontal or vertical line with square ends. If the width is odd,
    /// the extra pixel lies right of or below the points.
    pub fn line(a: Point, b: Point, width: i32) -> Self {
        let left = a.x.min(b.x) - width / 2;
        let top = a.y.min(b.y) - width / 2;
        Self::sized(left, top, (a.x - b.x).abs() + width, (a.y - b.y).abs() + width)
    }

    /// Returns the smallest rectangle that holds all of `rects`.
    pub fn around(rects: &[Self]) -> Self {
        rects.iter().copied().reduce(Self::union).unwrap_or_default()
    }

    /// Returns the rectangle together with a [`Self::line`] of this width along each edge.
    pub fn with_outline(self, width: i32) -> Self {
        Self::sized(
            self.left - width / 2,
            self.top - width / 2,
            self.width() + width,
            self.height() + width,
        )
    }

    /// Returns the part that a [`Self::line`] of this width along each edge leaves uncovered.
    pub fn within_outline(self, width: i32) -> Self {
        Self::sized(
            self.left - width / 2 + width,
            self.top - width / 2 + width,
            self.width() - width,
            self.height() - width,
        )
    }

    /// Returns the corners clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            Point { x: self.left, y: self.top },
            Point { x: self.right, y: self.top },
            Point { x: self.right, y: self.bottom },
            Point { x: self.left, y: self.bottom },
        ]
    }

    pub fn moved(self, right: i32, down: i32) -> Self {
        Self::sized(self.left + right, self.top + down, self.width(), self.height())
    }

    /// Returns the rectangle with each edge moved outwards `by` so many pixels.
    pub fn grown(self, by: i32) -> Self {
        self.with_outline(2 * by)
    }

    /// Returns a band of this width along the inside of each edge: top, left, right and bottom.
    pub fn sides(self, width: i32) -> [Self; 4] {
        [
            Self { bottom: self.top + width, ..self },
            Self { right: self.left + width, ..self },
            Self { left: self.right - width, ..self },
            Self { top: self.bottom - width, ..self },
        ]
    }

    /// Returns the x and y of the centre.
    pub fn middle(self) -> (f32, f32) {
        ((self.left + self.right) as f32 / 2.0, (self.top + self.bottom) as f32 / 2.0)
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// Returns the number of pixels inside.
    pub fn pixels(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    /// Returns whether the rectangles have a pixel in common.
    pub fn meets(self, other: Self) -> bool {
        let common = self.intersect(other);
        common.width() > 0 && common.height() > 0
    }

    /// Returns the part that is in both. If there is none, its width or height is zero or less.
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Returns the smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// A rectangle that may lack one of its corners, as an L does. Figures need no other polygon.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NotchedRect {
    pub outer: Rect,
    /// The part that is missing. It has a corner in common with `outer`.
    pub notch: Option<Rect>,
}

impl NotchedRect {
    /// Returns the four or six corners clockwise.
    pub fn corners(self) -> Vec<Point> {
        let notch_corners = self.notch.map(Rect::corners);
        let mut corners = Vec::new();
        for (index, corner) in self.outer.corners().into_iter().enumerate() {
            match notch_corners {
                // In place of the missing corner, the outline visits the notch's other three
                // corners, anticlockwise.
                Some(notch) if notch[index] == corner => {
                    corners.extend([3, 2, 1].map(|step| notch[(index + step) % 4]));
                }
                _ => corners.push(corner),
            }
        }
        corners
    }

    /// Returns the shape with the top left of `outer` at the origin. Shapes that differ only in
    /// their places then are equal.
    #[inline]
    pub fn at_origin(self) -> Self {
        let moved = |rect: Rect| rect.moved(-self.outer.left, -self.outer.top);
        Self { outer: moved(self.outer), notch: self.notch.map(moved) }
    }

    /// Draws the shape with an outline of this `width`, by calling `fill_rect` up to four times.
    /// The whole shape is filled in the outline's colour first, and its inside then goes over that.
    #[inline(always)]
    pub fn paint<Colour: Copy>(
        self,
        fill: Colour,
        outline: Colour,
        width: i32,
        mut fill_rect: impl FnMut(Rect, Colour),
    ) {
        // The two parts overlap by the outline's width, so that no outline shows between them.
        let (wide, narrow) = self.split(width);
        if width > 0 {
            fill_rect(wide.with_outline(width), outline);
            if let Some(narrow) = narrow {
                fill_rect(narrow.with_outline(width), outline);
            }
        }
        fill_rect(wide.within_outline(width), fill);
        if let Some(narrow) = narrow {
            fill_rect(narrow.within_outline(width), fill);
        }
    }

    /// Splits the shape into the part that has the full width, and the narrow part beside the
    /// notch. The narrow part reaches `overlap` pixels into the wide one.
    #[inline]
    fn split(self, overlap: i32) -> (Rect, Option<Rect>) {
        let outer = self.outer;
        let Some(notch) = self.notch else { return (outer, None) };
        let column = if notch.left == outer.left {
            Rect { left: notch.right, ..outer }
        } else {
            Rect { right: notch.left, ..outer }
        };
        if notch.top == outer.top {
            let wide = Rect { top: notch.bottom, ..outer };
            (wide, Some(Rect { bottom: notch.bottom + overlap, ..column }))
        } else {
            let wide = Rect { bottom: notch.top, ..outer };
            (wide, Some(Rect { top: notch.top - overlap, ..column }))
        }
    }
}

/// A transform that scales and moves along each axis, and never turns.
#[derive(Clone, Copy)]
pub(crate) struct AxisTransform {
    pub(super) x: LinearMap,
    pub(super) y: LinearMap,
}

impl AxisTransform {
    /// Returns the transform that only moves.
    pub fn shift(by: Point) -> Self {
        Self {
            x: LinearMap { scale: 1.0, offset: by.x as f32 },
            y: LinearMap { scale: 1.0, offset: by.y as f32 },
        }
    }

    /// Returns the transform that scales around the centre of a rectangle.
    pub fn zoom(around: Rect, scale: f32) -> Self {
        let (x, y) = around.middle();
        Self {
            x: LinearMap { scale, offset: x * (1.0 - scale) },
            y: LinearMap { scale, offset: y * (1.0 - scale) },
        }
    }

    /// Returns the transform that takes one rectangle to another.
    pub fn between(from: Rect, to: Rect) -> Self {
        Self {
            x: LinearMap::between(from.left, from.width(), to.left, to.width()),
            y: LinearMap::between(from.top, from.height(), to.top, to.height()),
        }
    }

    /// Returns the transform that lies a `share` of the way from this one to another.
    pub fn blended(self, other: Self, share: f32) -> Self {
        let blend = |from: LinearMap, to: LinearMap| LinearMap {
            scale: from.scale + (to.scale - from.scale) * share,
            offset: from.offset + (to.offset - from.offset) * share,
        };
        Self { x: blend(self.x, other.x), y: blend(self.y, other.y) }
    }

    /// Transforms a rectangle, and rounds its edges to whole pixels.
    pub fn apply(self, rect: Rect) -> Rect {
        Rect {
            left: self.x.apply_rounded(rect.left),
            top: self.y.apply_rounded(rect.top),
            right: self.x.apply_rounded(rect.right),
            bottom: self.y.apply_rounded(rect.bottom),
        }
    }
}

/// What an [`AxisTransform`] does along one axis: it scales, and then adds an offset.
#[derive(Clone, Copy)]
pub(super) struct LinearMap {
    pub scale: f32,
    offset: f32,
}

impl LinearMap {
    /// Returns the map that takes one interval to another.
    fn between(start: i32, length: i32, new_start: i32, new_length: i32) -> Self {
        let scale = new_length as f32 / length.max(1) as f32;
        Self { scale, offset: new_start as f32 - start as f32 * scale }
    }

    pub fn apply(self, position: f32) -> f32 {
        position * self.scale + self.offset
    }

    /// Halves always round up. `f32::round` takes them away from zero, which would change the size
    /// of a rectangle that crosses the picture's edge.
    fn apply_rounded(self, position: i32) -> i32 {
        (self.apply(position as f32) + 0.5).floor() as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An L of three 3×3 cells that lacks the top right one.
    fn l_shape() -> NotchedRect {
        NotchedRect { outer: Rect::sized(0, 0, 6, 6), notch: Some(Rect::sized(3, 0, 3, 3)) }
    }

    #[test]
    fn the_corners_of_an_l_go_round_its_notch() {
        let expected = [(0, 0), (3, 0), (3, 3), (6, 3), (6, 6), (0, 6)];
        assert_eq!(l_shape().corners(), expected.map(|(x, y)| Point { x, y }));
    }

    #[test]
    fn an_l_has_an_outline_around_it_and_none_inside() {
        let mut pixels = [['.'; 7]; 7];
        l_shape().paint('o', '#', 1, |rect, colour| {
            for row in &mut pixels[rect.top as usize..rect.bottom as usize] {
                row[rect.left as usize..rect.right as usize].fill(colour);
            }
        });
        let expected =
            ["####...", "#oo#...", "#oo#...", "#oo####", "#ooooo#", "#ooooo#", "#######"];
        assert_eq!(pixels.map(String::from_iter), expected);
    }

    #[test]
    fn rectangles_that_only_touch_do_not_meet() {
        let square = Rect::sized(0, 0, 4, 4);
        assert!(!square.meets(square.moved(4, 0)));
        assert!(square.meets(square.moved(3, 3)));
    }

    #[test]
    fn transforms_take_a_rectangle_where_they_say() {
        let from = Rect::sized(10, 20, 4, 8);
        let to = Rect::sized(-3, 5, 7, 2);
        assert_eq!(AxisTransform::between(from, to).apply(from), to);
        assert_eq!(AxisTransform::zoom(from, 2.0).apply(from), Rect::sized(8, 16, 8, 16));
    }
}
