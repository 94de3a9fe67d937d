//! The description of a picture that figures produce and that every file format is written from.
//!
//! A scene keeps no list of items. Its layers are functions that make the items on demand, for an
//! area and a range of frames. So a band of a huge board, or one step of an animation, costs only
//! as much as it shows.

mod frames;
mod geometry;
mod item;
mod painter;
mod text;

use std::cell::RefCell;
use std::io;
use std::ops::Range;

pub use frames::FrameTiming;

pub(crate) use frames::{FrameRange, Timing};
pub(crate) use geometry::{AxisTransform, NotchedRect, Point, Rect};
pub(crate) use item::{Item, Rgb, Symbol, SymbolSet};
pub(crate) use painter::{Entrance, GroupName, Layer, MotionInfo, Painter, keep_frames};
pub(crate) use painter::{Group, Part};
pub(crate) use text::{FontFile, Glyph, PlacedGlyph, Text};

/// The points in an inch. It is also the resolution of a PDF that has no size in print.
pub(crate) const POINTS_PER_INCH: f32 = 72.0;

/// A picture or an animation. Lengths are in pixels, from the top left.
#[derive(Default)]
pub(crate) struct Scene<'a> {
    pub bounds: Rect,
    /// The background, or the colour that a transparent picture is meant to lie on.
    pub paper: Rgb,
    pub is_transparent: bool,
    /// The colour of any text that a format puts around the picture, as the HTML player does.
    pub ink: Rgb,
    /// The pixels to an inch, if the picture has a size in print.
    pub dpi: Option<f32>,
    pub title: String,
    /// What the picture or the whole animation shows, for screen readers.
    pub description: String,
    /// A sentence for each frame. A still has one frame.
    pub captions: Vec<String>,
    /// Whether the captions are the caller's own, and so in a language that is not known.
    pub has_own_captions: bool,
    /// Whether an SVG has its text as characters, and not as outlines.
    pub has_editable_text: bool,
    /// The bounds without the band in which the captions are drawn, if they are drawn.
    pub uncaptioned: Rect,
    /// Parts side by side that a player may stack on a narrow screen. It is empty if the picture
    /// must stay whole.
    pub panels: Vec<Rect>,
    /// The layers from the bottom up.
    pub layers: Vec<Layer<'a>>,
}

impl Scene<'_> {
    /// Returns the number of frames.
    pub fn frames(&self) -> usize {
        self.captions.len()
    }

    /// Returns a rectangle that fills `area` with the background, unless the picture is
    /// transparent.
    pub fn background(&self, area: Rect) -> Option<Item<'static>> {
        if self.is_transparent { None } else { Some(Item::Rect(area, self.paper)) }
    }

    /// Visits, from the bottom up, the items that show within `area` in any frame of `during`.
    /// Each comes with the frames in which it shows.
    pub fn walk(&self, area: Rect, during: FrameRange, mut visit: impl FnMut(Item, FrameRange)) {
        for layer in &self.layers {
            layer(&mut Painter::new(area, during, &mut |item, frames, _| visit(item, frames)));
        }
    }

    /// Visits items as [`Self::walk`] does, but skips the rest once `visit` has failed.
    pub fn try_walk(
        &self,
        area: Rect,
        during: FrameRange,
        mut visit: impl FnMut(Item, FrameRange) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut result = Ok(());
        self.walk(area, during, |item, frames| {
            if result.is_ok() {
                result = visit(item, frames);
            }
        });
        result
    }

    /// Visits the items of one frame as [`Self::try_walk`] does, each with the part of the picture
    /// that it belongs to.
    pub fn try_walk_parts(
        &self,
        frame: usize,
        mut visit: impl FnMut(Item, &Part) -> io::Result<()>,
    ) -> io::Result<()> {
        let part = RefCell::default();
        let mut result = Ok(());
        let mut visit_item = |item: Item, _, _: &MotionInfo| {
            if result.is_ok() {
                result = visit(item, &part.borrow());
            }
        };
        for layer in &self.layers {
            part.replace(Part::default());
            let painter = Painter::new(self.bounds, FrameRange::only(frame), &mut visit_item);
            layer(&mut painter.recording_parts(&part));
        }
        result
    }

    /// Returns, for each of `frames`, one or more areas that cover all that differs from the frame
    /// before. The first frame's area is the whole picture.
    pub fn changed_areas(&self, frames: Range<usize>) -> Vec<Vec<Rect>> {
        let mut areas_by_frame = vec![Vec::new(); self.frames()];
        if frames.len() > 1 {
            // Each layer gets an area of its own. One rectangle around a new tile and a new
            // caption would cover much that is unchanged.
            for layer in &self.layers {
                for (areas, area) in areas_by_frame.iter_mut().zip(self.layer_changes(layer)) {
                    areas.extend(area);
                }
            }
        }
        areas_by_frame[frames.start] = vec![self.bounds];
        for areas in &mut areas_by_frame {
            // A frame of a GIF or an APNG can't be empty.
            if areas.is_empty() {
                areas.push(Rect::sized(0, 0, 1, 1));
            }
        }
        areas_by_frame.drain(frames).collect()
    }

    /// Returns, for each frame, the rectangle around the layer's items that appear or disappear in
    /// that frame.
    fn layer_changes(&self, layer: &Layer) -> Vec<Option<Rect>> {
        let mut areas: Vec<Option<Rect>> = vec![None; self.frames()];
        layer(&mut Painter::new(self.bounds, FrameRange::ALWAYS, &mut |item, frames, _| {
            let bounds = item.bounds().intersect(self.bounds);
            for frame in [frames.from, frames.to] {
                if let Some(area) = areas.get_mut(frame) {
                    *area = Some(area.map_or(bounds, |area| area.union(bounds)));
                }
            }
        }));
        areas
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_changes_where_an_item_appears_or_disappears() {
        let square = Rect::sized(2, 3, 4, 4);
        let scene = Scene {
            bounds: Rect::sized(0, 0, 10, 10),
            captions: vec![String::new(); 4],
            layers: vec![Box::new(move |painter| {
                painter.rect(square, [0; 3], FrameRange { from: 1, to: 3 });
            })],
            ..Scene::default()
        };
        let one_pixel = Rect::sized(0, 0, 1, 1);
        assert_eq!(scene.changed_areas(0..4), [[scene.bounds], [square], [one_pixel], [square]]);
        assert_eq!(scene.changed_areas(2..4), [[scene.bounds], [square]]);
    }
}
