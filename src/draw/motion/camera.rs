//! Moves the view between two steps that show a picture at different scales.
//!
//! Each step is drawn at its own scale, with lines of the width that suits it. Of two such steps,
//! one is the *wide* shot, and the other is a *close* shot of one block of it. On the way in, the
//! block grows until it fills the viewport, and what surrounds it is pushed out and fades:
//!
//! ```text
//! ┌────┬────┐     ┌──┬──────┐     ┌─────────┐
//! │    │ ▪  │     │  │  ▪   │     │   ■     │
//! ├────┼────┤     │  │      │     │         │
//! │    │    │     ├──┼──────┤     │         │
//! └────┴────┘     └──┴──────┘     └─────────┘
//! ```
//!
//! The way out is the same, played backwards. `closeness` is 0 at the wide shot and 1 at the close.

use super::effects::{Appearance, ease_in_out};
use super::transition::Interval;
use crate::draw::scene::{AxisTransform, Entrance, Item, MotionInfo, NotchedRect, Rect};

/// From here on the block is drawn as the close shot has it. Its lines change their width at once,
/// which goes unnoticed because this is where they move fastest.
const HANDOVER: f32 = 0.5;
/// The block gets its border early, which shows where the view is going.
const BORDER_FADE: Interval = Interval::new(0.0, 0.2);
/// What surrounds the block fades in this part of the move, and is not drawn after it.
const SURROUNDINGS_FADE: Interval = Interval::new(0.1, 0.9);

/// What each step of an animation has in view.
pub(crate) struct Camera {
    /// The part of the picture that the view fills. Nothing outside it moves with the view.
    pub viewport: Rect,
    /// For each step, what is in view, in any unit. Of two shots, one must lie within the other.
    pub shots: Vec<Rect>,
}

impl Camera {
    /// Returns the move that leads to `step`, unless the step before has the same shot.
    pub(super) fn move_to(&self, step: usize) -> Option<CameraMove> {
        let earlier = self.shots[step.checked_sub(1)?];
        let later = self.shots[step];
        if earlier == later {
            return None;
        }
        let is_inwards = later.width() < earlier.width();
        let wide = earlier.union(later);
        let close = earlier.intersect(later);
        let block = AxisTransform::between(wide, self.viewport).apply(close);
        Some(CameraMove { viewport: self.viewport, block, is_inwards })
    }
}

/// Which of the two steps of a transition an item belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TransitionEnd {
    Earlier,
    Later,
}

/// A move of the view into a block, or back out of it.
#[derive(Clone, Copy)]
pub(super) struct CameraMove {
    pub viewport: Rect,
    /// Where the wide shot has the block.
    block: Rect,
    is_inwards: bool,
}

impl CameraMove {
    /// Returns whether an item moves with the view.
    pub fn carries(&self, item: Item) -> bool {
        item.bounds().meets(self.viewport)
    }

    /// Returns how an item of one of the steps looks when the move has made so much `progress`.
    pub fn appearance<'a>(
        &self,
        item: Item<'a>,
        motion: &MotionInfo,
        step: TransitionEnd,
        progress: f32,
    ) -> Appearance<'a> {
        let closeness = self.closeness(progress);
        let is_close_shot = self.is_inwards == (step == TransitionEnd::Later);
        if is_close_shot {
            // The close shot goes on top, so that the veil never covers the block's border.
            let mut opacity_on_top = if closeness >= HANDOVER { 1.0 } else { 0.0 };
            if runs_along_edge(item, self.viewport) {
                opacity_on_top = BORDER_FADE.progress(closeness);
            }
            let item = zoomed(item, self.transform(self.viewport, closeness));
            return Appearance { item, opacity: 0.0, opacity_on_top };
        }

        let is_handed_over = closeness >= HANDOVER && lies_within(item, self.block);
        if is_handed_over || closeness >= SURROUNDINGS_FADE.end {
            return Appearance::faded(item, 0.0);
        }
        let mut appearance =
            self.clipped(zoomed(item, self.transform(self.block, closeness)), closeness);
        // The lines that cut out the block lie half within it, but the close shot lacks them.
        if matches!(motion.entrance, Entrance::Draw(_)) {
            appearance.opacity *= 1.0 - Interval::new(0.1, HANDOVER).progress(closeness);
        }
        appearance
    }

    /// Returns the rectangles that are to be covered in the colour of the paper, and their opacity.
    /// This *veil* fades the block's surroundings as a whole. If each item faded by itself, those
    /// under it would show through.
    pub fn veil(&self, progress: f32) -> ([Rect; 4], f32) {
        let closeness = self.closeness(progress);
        let viewport = self.viewport;
        let block = self.transform(self.block, closeness).apply(self.block);
        let rects = [
            Rect { bottom: block.top, ..viewport },
            Rect { left: viewport.left, right: block.left, ..block },
            Rect { left: block.right, right: viewport.right, ..block },
            Rect { top: block.bottom, ..viewport },
        ];
        let is_needed = closeness < SURROUNDINGS_FADE.end;
        (rects, if is_needed { SURROUNDINGS_FADE.progress(closeness) } else { 0.0 })
    }

    fn closeness(&self, progress: f32) -> f32 {
        ease_in_out(if self.is_inwards { progress } else { 1.0 - progress })
    }

    /// Returns the transform that takes a shot from having the block at `drawn_at` to having it
    /// where it is at this `closeness`.
    fn transform(&self, drawn_at: Rect, closeness: f32) -> AxisTransform {
        // A zoom looks steady if it multiplies the size by the same factor in each frame.
        let full_factor = self.viewport.width() as f32 / self.block.width() as f32;
        // Systems differ in the last bit of a power. Rounding one of double precision hides that, so
        // that the web page and the command write the same bytes.
        let factor = f64::from(full_factor).powf(closeness.into()) as f32;
        let share = (factor - 1.0) / (full_factor - 1.0);
        let in_wide_shot = AxisTransform::between(drawn_at, self.block);
        in_wide_shot.blended(AxisTransform::between(drawn_at, self.viewport), share)
    }

    /// Cuts an item off at the viewport's edge. Text and other symbols can't be cut, so they fade
    /// as they reach over it.
    fn clipped<'a>(&self, item: Item<'a>, closeness: f32) -> Appearance<'a> {
        /// A symbol is gone once it is so many pixels over the edge.
        const OVERHANG: f32 = 6.0;

        let viewport = self.viewport;
        let clipped = match item {
            Item::Rect(rect, colour) if rect.meets(viewport) => {
                Item::Rect(rect.intersect(viewport), colour)
            }
            Item::Polygon { notched, fill, outline, width } => {
                match clip_polygon(notched, centre_line(viewport, width)) {
                    Some(notched) => Item::Polygon { notched, fill, outline, width },
                    None => return Appearance::faded(item, 0.0),
                }
            }
            Item::Rect(..) => return Appearance::faded(item, 0.0),
            _ => {
                let both = item.bounds().union(viewport);
                let over = (both.width() - viewport.width()).max(both.height() - viewport.height());
                let mut opacity = (1.0 - over as f32 / OVERHANG).max(0.0);
                if over > 0 {
                    // The veil ends at the edge, so what is beyond that has to be faint already.
                    opacity *= 1.0 - SURROUNDINGS_FADE.progress(closeness);
                }
                return Appearance::faded(item, opacity);
            }
        };
        Appearance::opaque(clipped)
    }
}

/// Returns whether no more of an item lies outside a block than half of its outline.
fn lies_within(item: Item, block: Rect) -> bool {
    let bounds = match item {
        Item::Polygon { notched, .. } => notched.outer,
        _ => item.bounds(),
    };
    bounds.union(block) == block
}

/// Returns whether an item is a line along a whole side of an area, just within it.
fn runs_along_edge(item: Item, area: Rect) -> bool {
    let Item::Rect(rect, _) = item else { return false };
    let thickness = rect.width().min(rect.height());
    thickness < area.width() && area.sides(thickness).contains(&rect)
}

/// Transforms an item. A rectangle that is much longer than it is thick is a line, and keeps its
/// thickness as a polygon's outline does.
fn zoomed(item: Item, transform: AxisTransform) -> Item {
    if let Item::Rect(rect, colour) = item {
        let thickness = rect.width().min(rect.height());
        let length = rect.width().max(rect.height());
        if 2 * length >= 3 * thickness {
            let line = transform.apply(centre_line(rect, thickness)).with_outline(thickness);
            return Item::Rect(line, colour);
        }
    }
    item.transformed(transform)
}

/// Returns the rectangle that, with an outline of this width, covers just `rect`.
fn centre_line(rect: Rect, width: i32) -> Rect {
    let half = width / 2;
    Rect::sized(rect.left + half, rect.top + half, rect.width() - width, rect.height() - width)
}

/// Returns the part of a polygon that lies in `area`, if any does.
fn clip_polygon(polygon: NotchedRect, area: Rect) -> Option<NotchedRect> {
    if !polygon.outer.meets(area) {
        return None;
    }
    let outer = polygon.outer.intersect(area);
    let Some(notch) = polygon.notch.filter(|notch| notch.meets(area)) else {
        return Some(NotchedRect { outer, notch: None });
    };
    let notch = notch.intersect(area);

    // A notch that now spans a whole side leaves a plain rectangle, or nothing.
    let spans_width = notch.width() == outer.width();
    let spans_height = notch.height() == outer.height();
    let rest = match (spans_width, spans_height) {
        (false, false) => return Some(NotchedRect { outer, notch: Some(notch) }),
        (true, true) => return None,
        (true, false) if notch.top == outer.top => Rect { top: notch.bottom, ..outer },
        (true, false) => Rect { bottom: notch.top, ..outer },
        (false, true) if notch.left == outer.left => Rect { left: notch.right, ..outer },
        (false, true) => Rect { right: notch.left, ..outer },
    };
    Some(NotchedRect { outer: rest, notch: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the move from a board of 4×4 cells, drawn at 10, 10, into its top-right quadrant.
    fn move_inwards() -> CameraMove {
        let shots = vec![Rect::sized(0, 0, 4, 4), Rect::sized(2, 0, 2, 2)];
        Camera { viewport: Rect::sized(10, 10, 200, 200), shots }.move_to(1).unwrap()
    }

    #[test]
    fn the_block_grows_from_its_place_to_the_viewport_at_a_steady_rate() {
        let camera = move_inwards();
        let block_at = |closeness| camera.transform(camera.block, closeness).apply(camera.block);
        assert_eq!(block_at(0.0), Rect::sized(110, 10, 100, 100));
        // Halfway, it is √2 times as large.
        assert_eq!(block_at(0.5), Rect::sized(69, 10, 141, 141));
        assert_eq!(block_at(1.0), camera.viewport);
    }

    #[test]
    fn a_line_keeps_its_thickness_and_a_square_does_not() {
        let double = AxisTransform::between(Rect::sized(0, 0, 1, 1), Rect::sized(0, 0, 2, 2));
        let doubled = |rect| zoomed(Item::Rect(rect, [0; 3]), double).bounds();
        assert_eq!(doubled(Rect::sized(9, 19, 42, 2)), Rect::sized(19, 39, 82, 2));
        assert_eq!(doubled(Rect::sized(10, 20, 5, 5)), Rect::sized(20, 40, 10, 10));
    }

    #[test]
    fn an_l_is_cut_to_a_smaller_l_or_a_rectangle_or_nothing() {
        // It lacks its top-right cell.
        let l =
            NotchedRect { outer: Rect::sized(0, 0, 8, 8), notch: Some(Rect::sized(4, 0, 4, 4)) };
        let clipped = |area| clip_polygon(l, area).map(|rest| (rest.outer, rest.notch));
        let smaller = (Rect::sized(2, 2, 6, 6), Some(Rect::sized(4, 2, 4, 2)));
        assert_eq!(clipped(Rect::sized(2, 2, 9, 9)), Some(smaller));
        assert_eq!(clipped(Rect::sized(5, 0, 9, 9)), Some((Rect::sized(5, 4, 3, 4), None)));
        assert_eq!(clipped(Rect::sized(0, 0, 9, 3)), Some((Rect::sized(0, 0, 4, 3), None)));
        assert_eq!(clipped(Rect::sized(5, 0, 9, 3)), None);
    }
}
