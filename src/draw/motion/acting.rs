//! How an item looks at a moment of a glide.

use super::easing::{Span, braking, smooth, springing};
use super::glide::{FADING, Glide};
use crate::draw::scene::{AxisTransform, Entrance, Item, MotionInfo, Point, Rect};

/// How large a body is when it starts to come down, and when it starts to grow in a block.
const FALLING_SCALE: f32 = 1.35;
const GROWING_SCALE: f32 = 0.3;
/// The share of their act that bodies spend on starting one after another.
const STAGGER: f32 = 0.45;

pub(super) struct Look<'a> {
    pub item: Item<'a>,
    /// From 0 to 1, at its own depth among the others.
    pub opacity: f32,
    /// The same, over all the others. A body that is in the air hides what will lie on it.
    pub opacity_on_top: f32,
}

impl<'a> Look<'a> {
    pub fn plain(item: Item<'a>) -> Self {
        Self::faded(item, 1.0)
    }

    fn faded(item: Item<'a>, opacity: f32) -> Self {
        Self { item, opacity, opacity_on_top: 0.0 }
    }
}

/// An item that the step before lacks, `time` seconds into the glide.
pub(super) fn coming<'a>(glide: &Glide, time: f32, item: Item<'a>, cue: &MotionInfo) -> Look<'a> {
    let acts = &glide.acts;
    if let (Entrance::Fade, Some(Point { x, y })) = (cue.entrance, glide.slide(cue)) {
        return riding(item, Point { x: -x, y: -y }, 1.0 - acts.moving.at(time));
    }
    let crowd = glide.crowd.unwrap_or_default();
    let length = (crowd.width() + crowd.height()) as f32;
    let in_turn = |body: Rect, progress: f32| {
        let (x, y) = body.middle();
        // A wave runs from the top left to the bottom right.
        let place = (x + y - (crowd.left + crowd.top) as f32) / length.max(1.0);
        let stagger = if length > 0.0 { STAGGER } else { 0.0 };
        Span(stagger * place, 1.0 - stagger * (1.0 - place)).at(progress)
    };
    let progress = match cue.entrance {
        // New text waits for the old to be gone, but shapes overlap so that no gap shows.
        Entrance::Fade if item.symbol().is_some() => Span(0.4 * FADING, FADING).at(time),
        Entrance::Fade => Span(0.0, 0.6 * FADING).at(time),
        Entrance::Draw(_) => acts.coming.at(time),
        Entrance::Settle(body) => in_turn(body, acts.coming.at(time)),
        Entrance::Fill { body, .. } => in_turn(body, Span(0.15, 0.85).at(acts.coming.at(time))),
        Entrance::Pop(_) => acts.popping.at(time),
    };
    let entrance = match cue.entrance {
        // Bodies that came down together would blur each other.
        Entrance::Settle(body) if length > 0.0 => Entrance::Fill { body, block: body },
        entrance => entrance,
    };
    entering(item, entrance, progress, glide.canvas)
}

/// An item that the next step lacks.
pub(super) fn leaving<'a>(glide: &Glide, time: f32, item: Item<'a>, cue: &MotionInfo) -> Look<'a> {
    if let Some(slide) = glide.slide(cue)
        && !matches!(cue.entrance, Entrance::Pop(_))
    {
        return riding(item, slide, glide.acts.moving.at(time));
    }
    let act = match cue.entrance {
        Entrance::Fade if item.symbol().is_some() => Span(0.0, 0.4 * FADING),
        // A shape stays until what slides into its place is there.
        Entrance::Fade => {
            let end = glide.acts.moving.1.max(FADING);
            Span(end - 0.6 * FADING, end)
        }
        _ => glide.acts.leaving,
    };
    entering(item, cue.entrance, 1.0 - act.at(time), glide.canvas)
}

/// An item that goes along with its piece, and is gone by the end of the `slide`.
fn riding(item: Item, slide: Point, progress: f32) -> Look {
    let [x, y] = [slide.x, slide.y].map(|length| (length as f32 * smooth(progress)).round() as i32);
    Look::faded(
        AxisTransform::shift(Point { x, y }).item(item),
        1.0 - smooth(Span(0.3, 0.9).at(progress)),
    )
}

/// An item whose entrance has made so much `progress`, from 0 to 1.
fn entering(item: Item, entrance: Entrance, progress: f32, canvas: Rect) -> Look {
    let zoomed = |body, from: f32, share: f32| {
        AxisTransform::zoom(body, from + (1.0 - from) * share).item(item)
    };
    match (entrance, item) {
        _ if progress <= 0.0 => Look::faded(item, 0.0),
        _ if progress >= 1.0 => Look::plain(item),
        (Entrance::Draw(line), Item::Rect(rect, colour)) => {
            let grown = AxisTransform::zoom(line, smooth(progress)).rect(line);
            let drawn = match line.width() > line.height() {
                true => Rect { left: grown.left, right: grown.right, ..rect },
                false => Rect { top: grown.top, bottom: grown.bottom, ..rect },
            };
            let opacity = if rect.meets(drawn) { 1.0 } else { 0.0 };
            Look::faded(Item::Rect(rect.intersect(drawn), colour), opacity)
        }
        (Entrance::Fade | Entrance::Draw(_), _) => Look::faded(item, smooth(progress)),
        (Entrance::Settle(body), _) => {
            let (fallen, sunk) = (Span(0.0, 0.85).at(progress), Span(0.8, 1.0).at(progress));
            // Once it has landed, what lies on a polygon comes through it. Other items may be
            // stacked, and would show through each other.
            let sunk = if matches!(item, Item::Polygon { .. }) { sunk } else { 0.0 };
            Look {
                item: zoomed(body, FALLING_SCALE.min(room(body, canvas)), smooth(fallen)),
                opacity: if sunk > 0.0 { 1.0 } else { 0.0 },
                opacity_on_top: smooth(Span(0.0, 0.45).at(progress)) * (1.0 - sunk),
            }
        }
        (Entrance::Fill { body, .. }, _) => {
            let opacity = Span(0.0, 0.35).at(progress);
            Look::faded(zoomed(body, GROWING_SCALE, braking(progress)), opacity)
        }
        (Entrance::Pop(body), _) => {
            Look { item: zoomed(body, 0.0, springing(progress)), opacity: 0.0, opacity_on_top: 1.0 }
        }
    }
}

/// The largest scale at which a body stays on the canvas.
fn room(body: Rect, canvas: Rect) -> f32 {
    let across = (body.left - canvas.left).min(canvas.right - body.right).max(0);
    let down = (body.top - canvas.top).min(canvas.bottom - body.bottom).max(0);
    1.0 + 2.0 * (across as f32 / body.width() as f32).min(down as f32 / body.height() as f32)
}
