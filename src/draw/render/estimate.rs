//! Telling beforehand whether a job is a large one.
//!
//! The rates were measured on two cores at 2.6 GHz. They are good for telling seconds from minutes.

use std::time::Duration;

use super::format::Format;
use super::pdf;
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

/// How a sequence is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileLayout {
    /// As [`Figure::write`](crate::Figure::write) does it.
    OneFile,
    /// As [`Figure::write_frame`](crate::Figure::write_frame) does it, called for every frame.
    FilePerFrame,
}

pub(crate) fn estimate(scene: &Scene, format: Format, file_layout: FileLayout) -> Estimate {
    let is_one_picture =
        matches!(format, Format::Png | Format::Svg) && file_layout == FileLayout::OneFile;
    let frames = if is_one_picture { scene.frames() - 1 } else { 0 }..scene.frames();
    let (during, count) = (FrameRange::from_range(&frames), frames.len() as f64);
    // Each item once, and once for each frame that shows it.
    let (mut items, mut shown, mut stamps_shown) = (0.0, 0.0, 0.0);
    scene.walk(scene.bounds, during, |item, life| {
        let life = life.intersect(during);
        let frames = (life.to - life.from) as f64;
        items += 1.0;
        shown += frames;
        stamps_shown += if item.symbol().is_some() { frames } else { 0.0 };
    });
    let pixels = scene.bounds.pixels() as f64 * count;
    // The share of all pixels that an animation has to store.
    let redrawn = || {
        let changes = scene.changes(frames.clone());
        changes.iter().map(|areas| Rect::around(areas).pixels() as f64).sum::<f64>() / pixels
    };
    // Smoothed edges compress badly, and items of a pixel or two have no room for many bytes.
    let png_bytes = (15.0 * shown + 110.0 * stamps_shown).min(pixels / 2.0) + pixels / 200.0;
    let png = (png_bytes, 250.0 * shown + 700.0 * stamps_shown + 1.5 * pixels);

    let (bytes, nanoseconds) = match (format, file_layout) {
        (Format::Png, _) | (Format::Gif | Format::Apng, FileLayout::FilePerFrame) => png,
        (Format::Svg, _) | (Format::Html, FileLayout::FilePerFrame) => {
            (85.0 * shown, 1200.0 * shown)
        }
        (Format::Pdf, FileLayout::FilePerFrame) => (20.0 * shown, 1000.0 * shown),
        (Format::Pdf, FileLayout::OneFile) => {
            let bytes = pdf::file_bytes(items, frames.len()).min(20.0 * shown);
            (bytes, 30.0 * bytes)
        }
        (Format::Html, FileLayout::OneFile) => (120.0 * items, 2000.0 * items),
        (Format::Gif, FileLayout::OneFile) => {
            let pixels = redrawn() * pixels;
            ((30.0 * items).min(pixels / 8.0) + pixels / 700.0, 8.0 * pixels)
        }
        (Format::Apng, FileLayout::OneFile) => {
            let share = redrawn();
            (share * png.0, share * png.1)
        }
    };
    Estimate { bytes: bytes as u64, time: Duration::from_nanos(nanoseconds as u64) }
}
