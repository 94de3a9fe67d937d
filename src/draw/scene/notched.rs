//! The one kind of polygon that figures need.

use super::geometry::{Point, Rect};

/// A rectangle that may lack one of its corners, as an L does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct NotchedRect {
    pub outer: Rect,
    /// The part that it lacks, which has a corner in common with `outer`.
    pub notch: Option<Rect>,
}

impl NotchedRect {
    /// Clockwise.
    pub fn corners(self) -> Vec<Point> {
        let (mut corners, Self { outer, notch }) = (Vec::new(), self);
        for (turn, corner) in outer.corners().into_iter().enumerate() {
            match notch.map(Rect::corners).filter(|notch| notch[turn] == corner) {
                // The way leads round the notch's other three corners, against the clock.
                Some(notch) => corners.extend([3, 2, 1].map(|step| notch[(turn + step) % 4])),
                None => corners.push(corner),
            }
        }
        corners
    }

    /// Visits rectangles that make it up: first those in the colour of an outline of this `width`,
    /// and then those of its inside, which go over them.
    #[inline(always)]
    pub fn paint<C: Copy>(self, fill: C, outline: C, width: i32, mut visit: impl FnMut(Rect, C)) {
        let (bar, leg) = self.bar_and_leg(width);
        if width > 0 {
            visit(bar.with_outline(width), outline);
            if let Some(leg) = leg {
                visit(leg.with_outline(width), outline);
            }
        }
        visit(bar.within_outline(width), fill);
        if let Some(leg) = leg {
            visit(leg.within_outline(width), fill);
        }
    }

    /// The part that has the whole width, and the narrow one above or below it. That one reaches
    /// into the other by `overlap`.
    #[inline]
    fn bar_and_leg(self, overlap: i32) -> (Rect, Option<Rect>) {
        let (outer, Some(notch)) = (self.outer, self.notch) else { return (self.outer, None) };
        let leg = match notch.left == outer.left {
            true => Rect { left: notch.right, ..outer },
            false => Rect { right: notch.left, ..outer },
        };
        if notch.top == outer.top {
            let leg = Rect { bottom: notch.bottom + overlap, ..leg };
            (Rect { top: notch.bottom, ..outer }, Some(leg))
        } else {
            (Rect { bottom: notch.top, ..outer }, Some(Rect { top: notch.top - overlap, ..leg }))
        }
    }
}
