//! Estimates a figure's file size and writing time, so that a large job can be announced first.
//!
//! The rates were measured on two cores at 2.6 GHz. They are good for telling seconds from minutes.

use std::ops::Range;
use std::time::Duration;

use super::{Format, pdf};
use crate::draw::scene::{FrameRange, Rect, Scene};

/// Roughly what writing a figure takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// The size of all its files.
    pub bytes: u64,
    /// The time on a modest laptop.
    pub time: Duration,
}

impl Estimate {
    fn new(bytes: f64, nanoseconds: f64) -> Self {
        Self { bytes: bytes as u64, time: Duration::from_nanos(nanoseconds as u64) }
    }
}

/// How the frames of a sequence are divided among files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileLayout {
    /// As [`Figure::write`](crate::Figure::write) does it.
    OneFile,
    /// As [`Figure::write_frame`](crate::Figure::write_frame) does it, called for every frame.
    FilePerFrame,
}

pub(crate) fn estimate(scene: &Scene, format: Format, layout: FileLayout) -> Estimate {
    use FileLayout::{FilePerFrame, OneFile};

    let is_one_picture = matches!(format, Format::Png | Format::Svg) && layout == OneFile;
    let first_frame = if is_one_picture { scene.frames() - 1 } else { 0 };
    let frames = first_frame..scene.frames();
    let work = Workload::count(scene, &frames);

    // Each factor below is the bytes or the nanoseconds for one item or one pixel.
    match (format, layout) {
        (Format::Png, _) | (Format::Gif | Format::Apng, FilePerFrame) => {
            Estimate::new(work.png_bytes(), work.png_nanoseconds())
        }
        (Format::Svg, _) | (Format::Html, FilePerFrame) => {
            let nanoseconds = 400.0 * work.item_frames + 800.0 * work.symbol_frames;
            Estimate::new(85.0 * work.item_frames, nanoseconds)
        }
        (Format::Pdf, FilePerFrame) => {
            Estimate::new(20.0 * work.item_frames, 500.0 * work.item_frames)
        }
        (Format::Pdf, OneFile) => {
            let bytes = pdf::estimate_bytes(work.items, frames.len()).min(20.0 * work.item_frames);
            Estimate::new(bytes, 30.0 * bytes)
        }
        (Format::Html, OneFile) => Estimate::new(120.0 * work.items, 2000.0 * work.items),
        (Format::Gif, OneFile) => {
            let stored_pixels = changed_share(scene, frames, work.pixels) * work.pixels;
            let bytes = (30.0 * work.items).min(stored_pixels / 8.0) + stored_pixels / 700.0;
            Estimate::new(bytes, 8.0 * stored_pixels)
        }
        (Format::Apng, OneFile) => {
            let share = changed_share(scene, frames, work.pixels);
            Estimate::new(share * work.png_bytes(), share * work.png_nanoseconds())
        }
    }
}

/// How much there is to draw in some frames.
#[derive(Default)]
struct Workload {
    /// The items, each counted once.
    items: f64,
    /// The items, each counted once for every frame that shows it.
    item_frames: f64,
    /// The part of `item_frames` that is symbols, such as glyphs.
    symbol_frames: f64,
    /// The pixels of all the frames together.
    pixels: f64,
}

impl Workload {
    fn count(scene: &Scene, frames: &Range<usize>) -> Self {
        let pixels = scene.bounds.pixels() as f64 * frames.len() as f64;
        let mut work = Self { pixels, ..Self::default() };
        let during = FrameRange::from_range(frames);
        scene.walk(scene.bounds, during, |item, item_frames| {
            let shown = item_frames.intersect(during);
            let frame_count = (shown.to - shown.from) as f64;
            item.visit_as_outlines(|item| {
                work.items += 1.0;
                work.item_frames += frame_count;
                if item.symbol().is_some() {
                    work.symbol_frames += frame_count;
                }
            });
        });
        work
    }

    /// Returns the size of a whole PNG for each frame.
    fn png_bytes(&self) -> f64 {
        // The smoothed edges of symbols compress badly.
        let item_bytes = 15.0 * self.item_frames + 110.0 * self.symbol_frames;
        // Items of only a pixel or two can't take that many bytes.
        item_bytes.min(self.pixels / 2.0) + self.pixels / 200.0
    }

    fn png_nanoseconds(&self) -> f64 {
        250.0 * self.item_frames + 700.0 * self.symbol_frames + 1.5 * self.pixels
    }
}

/// Returns the share of `all_pixels` that an animation stores, which is only what each frame
/// changes.
fn changed_share(scene: &Scene, frames: Range<usize>, all_pixels: f64) -> f64 {
    let areas_by_frame = scene.changed_areas(frames);
    let changed: f64 = areas_by_frame.iter().map(|areas| Rect::around(areas).pixels() as f64).sum();
    changed / all_pixels
}
