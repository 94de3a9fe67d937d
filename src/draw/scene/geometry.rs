//! Places on a canvas.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The middle of a [`Rect::line`] of this width through the point.
    pub fn on_line(self, width: i32) -> (f32, f32) {
        let shift = (width % 2) as f32 / 2.0;
        (self.x as f32 + shift, self.y as f32 + shift)
    }
}

/// Whole pixels, up to but not including `right` and `bottom`.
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

    /// A level or upright line with square ends. Of an odd width, the extra pixel lies right of or
    /// below the points.
    pub fn line(a: Point, b: Point, width: i32) -> Self {
        let (left, top) = (a.x.min(b.x) - width / 2, a.y.min(b.y) - width / 2);
        Self::sized(left, top, (a.x - b.x).abs() + width, (a.y - b.y).abs() + width)
    }

    /// What the [`Self::line`]s along its edges cover, and all within them.
    pub fn with_outline(self, width: i32) -> Self {
        Self::sized(
            self.left - width / 2,
            self.top - width / 2,
            self.width() + width,
            self.height() + width,
        )
    }

    /// What those lines leave free.
    pub fn within_outline(self, width: i32) -> Self {
        Self::sized(
            self.left - width / 2 + width,
            self.top - width / 2 + width,
            self.width() - width,
            self.height() - width,
        )
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| Point { x, y })
    }

    pub fn around(rects: &[Self]) -> Self {
        rects.iter().copied().reduce(Self::union).unwrap_or_default()
    }

    pub fn moved(self, right: i32, down: i32) -> Self {
        Self::sized(self.left + right, self.top + down, self.width(), self.height())
    }

    pub fn grown(self, by: i32) -> Self {
        self.with_outline(2 * by)
    }

    /// A band of this width along the inside of each edge.
    pub fn sides(self, width: i32) -> [Self; 4] {
        [
            Self { bottom: self.top + width, ..self },
            Self { right: self.left + width, ..self },
            Self { left: self.right - width, ..self },
            Self { top: self.bottom - width, ..self },
        ]
    }

    pub fn middle(self) -> (f32, f32) {
        ((self.left + self.right) as f32 / 2.0, (self.top + self.bottom) as f32 / 2.0)
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn pixels(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    pub fn meets(self, other: Self) -> bool {
        let common = self.intersect(other);
        common.width() > 0 && common.height() > 0
    }

    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
