//! How an item looks while it enters, leaves or moves, at one moment of a transition.
//!
//! `time` is always in seconds from the start of the transition. `progress` runs from 0 to 1 over
//! one effect, and an [`Interval`] of it picks out a part of that effect. The numbers were chosen
//! by eye.

use super::transition::{FADE_SECONDS, Interval, Predecessor, Transition};
use crate::draw::scene::{AxisTransform, Entrance, Item, MotionInfo, Point, Rect, Rgb};

/// Old text is gone before new text appears, since two captions over each other can't be read.
const TEXT_FADE_OUT: Interval = Interval::new(0.0, 0.4 * FADE_SECONDS);
const TEXT_FADE_IN: Interval = Interval::new(0.4 * FADE_SECONDS, FADE_SECONDS);
/// New shapes fade in early and old ones fade out late, so that no gap shows between them.
const SHAPE_FADE_SECONDS: f32 = 0.6 * FADE_SECONDS;

/// An item as it is drawn in one frame.
pub(super) struct Appearance<'a> {
    pub item: Item<'a>,
    /// Its opacity in its own layer, from 0 to 1.
    pub opacity: f32,
    /// The opacity of a copy over all the layers. A tile that is still in the air is drawn there,
    /// so that it hides the dividers which will lie on it once it has landed.
    pub opacity_on_top: f32,
}

impl<'a> Appearance<'a> {
    pub fn opaque(item: Item<'a>) -> Self {
        Self::faded(item, 1.0)
    }

    pub fn faded(item: Item<'a>, opacity: f32) -> Self {
        Self { item, opacity, opacity_on_top: 0.0 }
    }
}

/// Returns how an item looks on its way from the place and colours of its predecessor.
pub(super) fn moving<'a>(
    transition: &Transition,
    time: f32,
    item: Item<'a>,
    motion: &MotionInfo,
    predecessor: Predecessor,
) -> Appearance<'a> {
    let phases = &transition.phases;
    let move_progress = ease_in_out(phases.moving.progress(time));
    let colour_progress = ease_in_out(Interval::new(0.0, phases.seconds).progress(time));
    // An item that goes over to another piece is drawn on top, or it might pass under a piece.
    let changes_piece = predecessor.shift != motion.shift && transition.slide(motion).is_none();
    Appearance {
        item: predecessor.pose.blend_into(item, move_progress, colour_progress),
        opacity: 1.0,
        opacity_on_top: if changes_piece { 1.0 } else { 0.0 },
    }
}

/// Returns how an item looks that the earlier step lacks.
pub(super) fn entering<'a>(
    transition: &Transition,
    time: f32,
    item: Item<'a>,
    motion: &MotionInfo,
) -> Appearance<'a> {
    let phases = &transition.phases;
    if let Entrance::Fade = motion.entrance
        && let Some(slide) = transition.slide(motion)
    {
        // Fading in on a piece that slides is the same as fading out on it, played backwards.
        return slide_and_fade_out(item, slide.negated(), 1.0 - phases.moving.progress(time));
    }

    let centres = transition.entering_centres.unwrap_or_default();
    let progress = match motion.entrance {
        // An index that comes into view waits until the others have slid past its place.
        Entrance::Fade if motion.name.is_some() && transition.camera_move.is_some() => {
            Interval::new(0.75, 1.0).progress(phases.moving.progress(time))
        }
        Entrance::Fade if is_text(item) => TEXT_FADE_IN.progress(time),
        Entrance::Fade => Interval::new(0.0, SHAPE_FADE_SECONDS).progress(time),
        Entrance::Draw(_) => phases.entering.progress(time),
        Entrance::Settle(body) => {
            stagger(place_in_wave(body, centres), phases.entering.progress(time))
        }
        Entrance::Fill { body, round, .. } => fill_progress(transition, time, body, round),
        Entrance::Pop(_) => phases.popping.progress(time),
    };
    let has_several_bodies = centres.width() + centres.height() > 0;
    let entrance = match motion.entrance {
        // Bodies that drop are enlarged and would overlap, so several of them grow instead.
        Entrance::Settle(body) if has_several_bodies => {
            Entrance::Fill { body, block: body, round: 0 }
        }
        entrance => entrance,
    };
    play_entrance(item, entrance, progress, transition.picture)
}

/// Returns how an item looks that the later step lacks.
pub(super) fn leaving<'a>(
    transition: &Transition,
    time: f32,
    item: Item<'a>,
    motion: &MotionInfo,
) -> Appearance<'a> {
    let phases = &transition.phases;
    if let Some(slide) = transition.slide(motion)
        && !matches!(motion.entrance, Entrance::Pop(_))
    {
        return slide_and_fade_out(item, slide, phases.moving.progress(time));
    }
    let exit = match motion.entrance {
        Entrance::Fade if is_text(item) => TEXT_FADE_OUT,
        Entrance::Fade => {
            // A shape stays until whatever slides into its place has arrived.
            let end = phases.moving.end.max(FADE_SECONDS);
            Interval::new(end - SHAPE_FADE_SECONDS, end)
        }
        _ => phases.leaving,
    };
    play_entrance(item, motion.entrance, 1.0 - exit.progress(time), transition.picture)
}

/// Returns whether an item is a line of text, or a symbol such as one of its glyphs.
fn is_text(item: Item) -> bool {
    matches!(item, Item::Text(_) | Item::Symbol { .. })
}

/// Returns how far one of the bodies that fill a block has come. They start round after round, and
/// in a quick wave within each.
fn fill_progress(transition: &Transition, time: f32, body: Rect, round: u8) -> f32 {
    /// A round's wave takes this share of the time until the next round starts.
    const WAVE_SHARE: f32 = 0.4;
    /// A block's shadow starts before the bodies do, and ends after them.
    const UNDER_SHADOW: Interval = Interval::new(0.1, 0.9);

    let mut progress = transition.phases.entering.progress(time);
    if transition.lifted_block().is_some() {
        progress = UNDER_SHADOW.progress(progress);
    }
    let rounds = transition.fill_rounds.clone().unwrap_or(round..=round);
    let rounds_before = f32::from(round - rounds.start());
    let later_rounds = f32::from(rounds.end() - rounds.start());
    let centres = transition.entering_centres.unwrap_or_default();
    let in_wave = place_in_wave(body, centres).unwrap_or(0.0);
    stagger(Some((rounds_before + WAVE_SHARE * in_wave) / (later_rounds + WAVE_SHARE)), progress)
}

/// Returns when a wave from the top left to the bottom right of several bodies' `centres` reaches
/// this body, from 0 to 1. There is no wave for a single body.
fn place_in_wave(body: Rect, centres: Rect) -> Option<f32> {
    let length = centres.width() + centres.height();
    if length == 0 {
        return None;
    }
    let (x, y) = body.middle();
    Some((x + y - (centres.left + centres.top) as f32) / length as f32)
}

/// Returns one body's own progress, when `progress` is that of all bodies together. They start one
/// after another, and this one's `place` in that order runs from 0 to 1.
fn stagger(place: Option<f32>, progress: f32) -> f32 {
    /// The last body starts when this share of the time has passed.
    const LAST_START: f32 = 0.6;

    let Some(place) = place else { return progress };
    Interval::new(LAST_START * place, 1.0 - LAST_START * (1.0 - place)).progress(progress)
}

/// Moves an item along with its piece, and fades it out before the piece has arrived.
fn slide_and_fade_out(item: Item, slide: Point, progress: f32) -> Appearance {
    let travelled = ease_in_out(progress);
    let shift = Point {
        x: (slide.x as f32 * travelled).round() as i32,
        y: (slide.y as f32 * travelled).round() as i32,
    };
    let opacity = 1.0 - ease_in_out(Interval::new(0.3, 0.9).progress(progress));
    Appearance::faded(item.transformed(AxisTransform::shift(shift)), opacity)
}

/// Returns how an item looks when its entrance has made so much `progress`.
fn play_entrance(item: Item, entrance: Entrance, progress: f32, picture: Rect) -> Appearance {
    /// A body that fills a block grows from this share of its size.
    const FILL_START_SCALE: f32 = 0.3;

    if progress <= 0.0 {
        return Appearance::faded(item, 0.0);
    }
    if progress >= 1.0 {
        return Appearance::opaque(item);
    }
    match (entrance, item) {
        (Entrance::Draw(line), Item::Rect(rect, colour)) => grow_line(line, rect, colour, progress),
        (Entrance::Fade | Entrance::Draw(_), _) => Appearance::faded(item, ease_in_out(progress)),
        (Entrance::Settle(body), _) => settle(item, body, progress, picture),
        (Entrance::Fill { body, .. }, _) => {
            let item = scale_with_body(item, body, FILL_START_SCALE, ease_out(progress));
            Appearance::faded(item, Interval::new(0.0, 0.35).progress(progress))
        }
        (Entrance::Pop(body), _) => {
            let item = scale_with_body(item, body, 0.0, ease_out_back(progress));
            Appearance { item, opacity: 0.0, opacity_on_top: 1.0 }
        }
    }
}

/// Returns as much of `part` as its `line` has reached, growing from its middle to both ends.
fn grow_line(line: Rect, part: Rect, colour: Rgb, progress: f32) -> Appearance<'static> {
    let grown = AxisTransform::zoom(line, ease_in_out(progress)).apply(line);
    // Only the length grows. The line has its full thickness from the start.
    let reached = if line.width() > line.height() {
        Rect { left: grown.left, right: grown.right, ..part }
    } else {
        Rect { top: grown.top, bottom: grown.bottom, ..part }
    };
    let opacity = if part.meets(reached) { 1.0 } else { 0.0 };
    Appearance::faded(Item::Rect(part.intersect(reached), colour), opacity)
}

/// Drops an item into place: its body fades in over everything, too large, and shrinks to size.
fn settle(item: Item, body: Rect, progress: f32, picture: Rect) -> Appearance {
    const START_SCALE: f32 = 1.35;
    const FADE_IN: Interval = Interval::new(0.0, 0.45);
    const FALL: Interval = Interval::new(0.0, 0.85);
    const SINK: Interval = Interval::new(0.8, 1.0);

    // On landing, a polygon sinks into its own layer: the copy on top fades, and what lies on the
    // polygon comes through. Other items may be stacked, and would show through each other.
    let sunk = if matches!(item, Item::Polygon { .. }) { SINK.progress(progress) } else { 0.0 };
    let start_scale = START_SCALE.min(largest_scale_within(body, picture));
    Appearance {
        item: scale_with_body(item, body, start_scale, ease_in_out(FALL.progress(progress))),
        opacity: if sunk > 0.0 { 1.0 } else { 0.0 },
        opacity_on_top: ease_in_out(FADE_IN.progress(progress)) * (1.0 - sunk),
    }
}

/// Scales an item around its body's centre, from `start_scale` at progress 0 to its own size at 1.
fn scale_with_body(item: Item, body: Rect, start_scale: f32, progress: f32) -> Item {
    let scale = start_scale + (1.0 - start_scale) * progress;
    item.transformed(AxisTransform::zoom(body, scale))
}

/// Returns the largest scale at which a body stays inside the picture.
fn largest_scale_within(body: Rect, picture: Rect) -> f32 {
    let margin_x = (body.left - picture.left).min(picture.right - body.right).max(0);
    let margin_y = (body.top - picture.top).min(picture.bottom - body.bottom).max(0);
    let growth_x = margin_x as f32 / body.width() as f32;
    let growth_y = margin_y as f32 / body.height() as f32;
    1.0 + 2.0 * growth_x.min(growth_y)
}

/// The opacity of each rectangle of a [`block_shadow`].
pub(super) const SHADOW_OPACITY: f32 = 0.055;

/// Returns the rectangles of the shadow that makes a block seem to lift while it is filled. They
/// are rings of growing width, which overlap so that the shadow is darkest beside the block.
///
/// The block itself keeps its size and place. Enlarging it would tear the centre tile and the
/// dividers, which run across its edge.
pub(super) fn block_shadow(block: Rect, progress: f32) -> Vec<Rect> {
    /// The shadow's greatest width, as a share of the block's side.
    const FULL_WIDTH: f32 = 0.06;
    const RINGS: i32 = 8;
    const RISE: Interval = Interval::new(0.0, 0.3);
    const FALL: Interval = Interval::new(0.72, 1.0);

    let height = ease_in_out(RISE.progress(progress)) - ease_in_out(FALL.progress(progress));
    let side = block.width().max(block.height());
    let shadow_width = (height * FULL_WIDTH * side as f32).round() as i32;
    let mut rects = Vec::new();
    for ring_number in 1..=RINGS {
        let width = shadow_width * ring_number / RINGS;
        if width <= 0 {
            continue;
        }
        // The light comes from the top left.
        let ring = block.grown(width * 2 / 3).moved(width / 3, width / 3);
        // The block hides what is under it, so only the four sides of the ring are drawn.
        rects.extend([
            Rect { bottom: block.top, ..ring },
            Rect { left: ring.left, right: block.left, ..block },
            Rect { left: block.right, right: ring.right, ..block },
            Rect { top: block.bottom, ..ring },
        ]);
    }
    rects
}

/// Eases progress so that it starts and ends slowly.
pub(super) fn ease_in_out(progress: f32) -> f32 {
    progress * progress * (3.0 - 2.0 * progress)
}

/// Eases progress so that it starts at speed and ends slowly.
fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// Eases progress so that it goes a tenth too far, and comes back.
fn ease_out_back(progress: f32) -> f32 {
    let remaining = 1.0 - progress;
    1.0 + remaining * remaining * (1.7 - 2.7 * remaining)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_easing_runs_from_0_to_1() {
        for ease in [ease_in_out, ease_out, ease_out_back] {
            assert!(ease(0.0).abs() < 1e-6);
            assert_eq!(ease(1.0), 1.0);
        }
    }

    #[test]
    fn a_body_may_grow_until_it_touches_the_nearest_edge() {
        let picture = Rect::sized(0, 0, 100, 100);
        assert_eq!(largest_scale_within(Rect::sized(5, 40, 20, 20), picture), 1.5);
        assert_eq!(largest_scale_within(Rect::sized(0, 40, 20, 20), picture), 1.0);
    }

    #[test]
    fn a_shadow_comes_and_goes_and_never_covers_its_block() {
        let block = Rect::sized(50, 50, 200, 200);
        assert_eq!(block_shadow(block, 0.0), []);
        assert_eq!(block_shadow(block, 1.0), []);
        let shadow = block_shadow(block, 0.5);
        assert_eq!(Rect::around(&shadow).right, block.right + 12);
        assert!(shadow.iter().all(|rect| !rect.meets(block)));
    }
}
