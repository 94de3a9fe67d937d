//! Writes the SVG of a scene that draws each frame anew, with each item that lasts written once.
//!
//! A replay has a board of its own for each step, though a step changes only a few cells. Written
//! frame by frame, a replay of 32×32 would take 40 MB. Written once each, its items take under 1 MB.

use std::collections::HashMap;
use std::hash::Hash;

use foldhash::fast::FixedState;

use super::frames::FramesWriter;
use crate::draw::scene::{FrameRange, Item, NotchedRect, Rect, Rgb, Scene};
use crate::error::Result;

/// Returns one SVG of all the frames without their captions, for a page that has its own player.
pub(crate) fn player_svg(scene: &Scene) -> Result<String> {
    let mut bytes = Vec::new();
    let all_frames = FrameRange { from: 0, to: scene.frames() };
    let mut writer = FramesWriter::start(scene, all_frames, &mut bytes)?;

    // An item can't outlive the walk, so it gets its element and a number when it is first seen.
    let mut numbers: HashMap<ItemLook, usize, FixedState> = HashMap::default();
    let mut elements: Vec<Vec<u8>> = Vec::new();
    let mut numbers_by_frame = Vec::new();
    for frame in 0..scene.frames() {
        let mut shown = Vec::new();
        scene.try_walk(scene.uncaptioned, FrameRange::only(frame), |item, _| {
            let number = *numbers.entry(item.into()).or_insert(elements.len());
            if number == elements.len() {
                elements.push(Vec::new());
                writer.items.write(item, &mut elements[number])?;
            }
            shown.push(number);
            Ok(())
        })?;
        numbers_by_frame.push(shown);
    }

    for (number, frames) in merge_frames(numbers_by_frame) {
        writer.prepare_for_still(frames, &mut bytes)?;
        bytes.extend(&elements[number]);
    }
    writer.finish(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// All that decides how an item looks. Unlike the item, it can be kept, compared and hashed.
#[derive(PartialEq, Eq, Hash)]
enum ItemLook {
    Rect(Rect, Rgb),
    Polygon { notched: NotchedRect, fill: Rgb, outline: Rgb, width: i32 },
    Symbol { id: u32, placement: [u32; 3], colour: Rgb },
    Text { string: String, placement: [u32; 3], colour: Rgb },
    Faded(Box<ItemLook>, u8),
}

impl From<Item<'_>> for ItemLook {
    fn from(item: Item) -> Self {
        match item {
            Item::Rect(rect, colour) => Self::Rect(rect, colour),
            Item::Polygon { notched, fill, outline, width } => {
                Self::Polygon { notched, fill, outline, width }
            }
            Item::Symbol { symbol, x, y, size, colour } => {
                Self::Symbol { id: symbol.id, placement: [x, y, size].map(f32::to_bits), colour }
            }
            Item::Text(text) => Self::Text {
                string: text.string.into(),
                placement: [text.x, text.y, text.size].map(f32::to_bits),
                colour: text.colour,
            },
            Item::Faded(&item, opacity) => Self::Faded(Box::new(item.into()), opacity),
        }
    }
}

/// Returns the things of all frames in one list, in which a thing that lasts for several frames
/// stands once. The things that show in any one frame are in that frame's own order, so that each
/// covers what it covered there.
///
/// The frames `a c` and `a b c` give `a` in both frames, `b` in the second, and `c` in both.
fn merge_frames<T: Eq + Hash>(frames: impl IntoIterator<Item = Vec<T>>) -> Vec<(T, FrameRange)> {
    let mut merged: Vec<(T, FrameRange)> = Vec::new();
    for (frame, things) in frames.into_iter().enumerate() {
        let matches = match_with_previous(&merged, frame, &things);
        let mut earlier = std::mem::take(&mut merged).into_iter();
        let mut copied = 0;
        for (thing, position) in things.into_iter().zip(matches) {
            let Some(position) = position else {
                merged.push((thing, FrameRange::only(frame)));
                continue;
            };
            merged.extend(earlier.by_ref().take(position + 1 - copied));
            copied = position + 1;
            if let Some((_, frames)) = merged.last_mut() {
                frames.to = frame + 1;
            }
        }
        merged.extend(earlier);
    }
    merged
}

/// Returns, for each thing of a frame, where in `merged` the previous frame has the same. The
/// positions rise, so a thing that has changed places with another counts as new.
fn match_with_previous<T: Eq + Hash>(
    merged: &[(T, FrameRange)],
    frame: usize,
    things: &[T],
) -> Vec<Option<usize>> {
    let mut positions: HashMap<&T, Vec<usize>, FixedState> = HashMap::default();
    for (position, (thing, frames)) in merged.iter().enumerate() {
        if frames.to == frame {
            positions.entry(thing).or_default().push(position);
        }
    }
    let mut matches = Vec::new();
    let mut first_free = 0;
    for thing in things {
        let mut candidates = positions.get(thing).into_iter().flatten().copied();
        let found = candidates.find(|&position| position >= first_free);
        if let Some(position) = found {
            first_free = position + 1;
        }
        matches.push(found);
    }
    matches
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merge(frames: &[&str]) -> Vec<(char, FrameRange)> {
        merge_frames(frames.iter().map(|frame| frame.chars().collect()))
    }

    #[test]
    fn what_lasts_is_listed_once() {
        let merged = merge(&["ac", "abc", "bcd"]);
        let listed: Vec<String> = merged
            .iter()
            .map(|(letter, frames)| format!("{letter} {}..{}", frames.from, frames.to))
            .collect();
        assert_eq!(listed, ["a 0..2", "b 1..3", "c 0..3", "d 2..3"]);
    }

    #[test]
    fn each_frame_keeps_its_own_order() {
        let frames = ["abc", "cab", "", "aab", "aba", "xaybaz", "ba"];
        let merged = merge(&frames);
        for (frame, expected) in frames.into_iter().enumerate() {
            let shown = merged.iter().filter(|(_, frames)| frames.meets(FrameRange::only(frame)));
            assert_eq!(shown.map(|(letter, _)| letter).collect::<String>(), expected);
        }
    }
}
