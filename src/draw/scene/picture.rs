//! A whole picture or animation.

use std::io;
use std::ops::Range;

use super::cue::MotionInfo;
use super::geometry::Rect;
use super::item::{Item, Rgb};
use super::life::FrameRange;
use super::pen::{Layer, Painter};

/// Also the resolution of a PDF that has no size in print.
pub(crate) const POINTS_PER_INCH: f32 = 72.0;

/// A picture or an animation. Lengths are in pixels, from the top left.
#[derive(Default)]
pub(crate) struct Scene<'a> {
    pub bounds: Rect,
    /// What lies under all items, or what a transparent picture is meant to lie on.
    pub paper: Rgb,
    pub is_transparent: bool,
    /// For text that a back end puts around the picture.
    pub ink: Rgb,
    /// The pixels to an inch, if the picture has a size in print.
    pub dpi: Option<f32>,
    pub title: String,
    pub description: String,
    /// A sentence for each frame. A still has one frame.
    pub captions: Vec<String>,
    /// The bounds without the band in which the captions are drawn, if they are.
    pub uncaptioned: Rect,
    /// Parts side by side that a player may stack on a narrow screen. Empty if it must stay whole.
    pub panels: Vec<Rect>,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
}

impl Scene<'_> {
    pub fn frames(&self) -> usize {
        self.captions.len()
    }

    /// The paper under an area, unless the picture is transparent.
    pub fn backdrop(&self, area: Rect) -> Option<Item<'static>> {
        (!self.is_transparent).then_some(Item::Rect(area, self.paper))
    }

    /// Visits the items that show within `area` at some time `during`, from the bottom up.
    pub fn walk(&self, area: Rect, during: FrameRange, mut visit: impl FnMut(Item, FrameRange)) {
        for layer in &self.layers {
            layer(&mut Painter::new(area, during, &mut |item, life, _| visit(item, life)));
        }
    }

    /// Like [`Self::walk`], but visits nothing more after an error.
    pub fn try_walk(
        &self,
        area: Rect,
        during: FrameRange,
        mut visit: impl FnMut(Item, FrameRange) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut result = Ok(());
        self.walk(area, during, |item, life| {
            if result.is_ok() {
                result = visit(item, life);
            }
        });
        result
    }

    /// For each of `frames`, one or more areas that hold all that differs from the frame before.
    /// For the first, that is everything.
    pub fn changes(&self, frames: Range<usize>) -> Vec<Vec<Rect>> {
        let mut changes = vec![Vec::new(); self.frames()];
        for layer in self.layers.iter().filter(|_| frames.len() > 1) {
            let mut areas: Vec<Option<Rect>> = vec![None; self.frames()];
            let visit = &mut |item: Item, life: FrameRange, _: &MotionInfo| {
                let bounds = item.bounds().intersect(self.bounds);
                for frame in [life.from, life.to].into_iter().filter(|&frame| frame < self.frames())
                {
                    areas[frame] = Some(areas[frame].map_or(bounds, |area| area.union(bounds)));
                }
            };
            layer(&mut Painter::new(self.bounds, FrameRange::ALWAYS, visit));
            changes.iter_mut().zip(areas).for_each(|(changes, area)| changes.extend(area));
        }
        changes[frames.start] = vec![self.bounds];
        // A frame of a GIF or an APNG can't be empty.
        for areas in changes.iter_mut().filter(|areas| areas.is_empty()) {
            areas.push(Rect::sized(0, 0, 1, 1));
        }
        changes.drain(frames).collect()
    }
}
