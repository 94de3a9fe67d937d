//! A block that comes forward, as its shadow on the rest shows.
//!
//! The block itself keeps its size and place: a larger one would tear the centre tile and the
//! dividers, which run across its edge.

use super::easing::{Span, smooth};
use crate::draw::scene::{Item, Rect, Rgb};

/// How far the shadow reaches, as a share of the block's side.
const REACH: f32 = 0.06;
/// The shadow is so many rings over each other, each of this opacity.
const RINGS: i32 = 8;
const OPACITY: f32 = 0.055;

/// Rectangles with their opacities. `progress` is that of the act in which the block is filled.
pub(super) fn shadow(
    block: Rect,
    progress: f32,
    colour: Rgb,
) -> impl Iterator<Item = (Item<'static>, f32)> {
    let height = smooth(Span(0.0, 0.3).at(progress)) - smooth(Span(0.72, 1.0).at(progress));
    let reach = (height * REACH * block.width().max(block.height()) as f32).round() as i32;
    // The block hides what is under it, so only the sides of each ring are drawn.
    let sides = move |width: i32| {
        let ring = block.grown(width * 2 / 3).moved(width / 3, width / 3);
        [
            Rect { bottom: block.top, ..ring },
            Rect { left: ring.left, right: block.left, ..block },
            Rect { left: block.right, right: ring.right, ..block },
            Rect { top: block.bottom, ..ring },
        ]
    };
    let widths = (1..=RINGS).map(move |ring| reach * ring / RINGS).filter(|&width| width > 0);
    widths.flat_map(sides).map(move |side| (Item::Rect(side, colour), OPACITY))
}
