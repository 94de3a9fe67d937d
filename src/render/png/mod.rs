//! PNG and APNG. Bands are drawn and compressed on several cores, and the picture is never whole
//! in memory, which the `png` crate doesn't offer.

mod layout;

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;
use zlib_rs::crc32::crc32;

use super::deflate::{self, Deflater, Effort, Part, Trailer};
use super::pace::Pace;
use super::raster::{self, Canvas};
use crate::scene::{Rect, Scene};
use layout::Layout;

/// Browsers slow a shorter delay, in milliseconds, down to 100.
const MIN_DELAY: u16 = 11;
/// The most bands that are in memory at once, however many cores there are.
const LANES: usize = 6;
/// The bands that go into one chunk.
const BATCH: usize = 8 * LANES;

/// An area of a frame.
type View = (usize, Rect);

pub(super) fn write_still(scene: &Scene, frame: usize, writer: impl Write) -> io::Result<()> {
    let view = (frame, scene.bounds);
    let mut png = Png::start(scene, &[view], writer)?;
    png.pixels(view, |png, data| png.chunk(b"IDAT", &[data]))?;
    png.chunk(b"IEND", &[])
}

/// Returns warnings.
pub(super) fn write_animation(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    writer: impl Write,
) -> io::Result<Vec<String>> {
    const FOREVER: u32 = 0;
    const KEEP_AND_REPLACE: [u8; 2] = [0, 0];
    let changes = scene.changes(frames.clone());
    let views: Vec<View> =
        frames.clone().zip(changes.iter().map(|areas| Rect::around(areas))).collect();
    let mut png = Png::start(scene, &views, writer)?;
    png.chunk(b"acTL", &[&(frames.len() as u32).to_be_bytes(), &FOREVER.to_be_bytes()])?;
    // A viewer that can't animate shows this picture. One that can leaves it out.
    png.pixels((frames.end - 1, scene.bounds), |png, data| png.chunk(b"IDAT", &[data]))?;

    let mut count = 0_u32;
    let mut number = || {
        count += 1;
        (count - 1).to_be_bytes()
    };
    for (frame, area) in views {
        let place = [area.width(), area.height(), area.left, area.top].map(i32::to_be_bytes);
        let delay = pace.milliseconds(frame + 1 == frames.end).max(MIN_DELAY);
        let seconds = [delay, 1000].map(u16::to_be_bytes);
        let control = [&number(), place.as_flattened(), seconds.as_flattened(), &KEEP_AND_REPLACE];
        png.chunk(b"fcTL", &control)?;
        png.pixels((frame, area), |png, data| png.chunk(b"fdAT", &[&number(), data]))?;
    }
    png.chunk(b"IEND", &[])?;
    Ok(Vec::from_iter(pace.warning("an APNG", MIN_DELAY)))
}

struct Png<'a, W> {
    scene: &'a Scene<'a>,
    layout: Layout,
    effort: Effort,
    writer: W,
}

impl<'a, W: Write> Png<'a, W> {
    /// Writes all that comes before the pixels, for a file that will show `views`.
    fn start(scene: &'a Scene<'a>, views: &[View], mut writer: W) -> io::Result<Self> {
        const METRES_TO_AN_INCH: f32 = 0.0254;
        const IN_METRES: u8 = 1;
        writer.write_all(b"\x89PNG\r\n\x1a\n")?;
        let layout = Layout::of(scene, views);
        let pixels = views.iter().map(|(_, area)| area.pixels() as u64).sum::<u64>();
        let effort = Effort::for_bytes(pixels * layout.bits() as u64 / 8);
        let (format, tables) = (layout.format(), layout.tables());
        let mut png = Self { scene, layout, effort, writer };

        let size = [scene.bounds.width(), scene.bounds.height()].map(i32::to_be_bytes);
        // Deflated, filtered by rows and not interlaced.
        png.chunk(b"IHDR", &[size.as_flattened(), &format, &[0; 3]])?;
        if let Some(dpi) = scene.dpi {
            let density = ((dpi / METRES_TO_AN_INCH).round() as u32).to_be_bytes();
            png.chunk(b"pHYs", &[&density, &density, &[IN_METRES]])?;
        }
        tables.iter().try_for_each(|(name, table)| png.chunk(name, &[table]))?;
        Ok(png)
    }

    fn chunk(&mut self, name: &[u8; 4], data: &[&[u8]]) -> io::Result<()> {
        let length = data.iter().map(|part| part.len() as u32).sum::<u32>();
        let checksum = data.iter().fold(crc32(0, name), |sum, part| crc32(sum, part));
        let parts = [&[&length.to_be_bytes()[..], name], data, &[&checksum.to_be_bytes()]];
        parts.concat().iter().try_for_each(|part| self.writer.write_all(part))
    }

    /// Passes the compressed pixels of a view to `write`, a chunk at a time.
    fn pixels(
        &mut self,
        (frame, area): View,
        mut write: impl FnMut(&mut Self, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let bands: Vec<Rect> = raster::bands(area).collect();
        let (mut chunk, mut trailer) = (deflate::HEADER.to_vec(), Trailer::new());
        for (index, batch) in bands.chunks(BATCH).enumerate() {
            if index > 0 {
                write(self, &std::mem::take(&mut chunk))?;
            }
            let Self { scene, ref layout, effort, .. } = *self;
            let lanes = in_lanes(batch, |bands| {
                let (mut canvas, mut deflater) = (Canvas::new(scene), Deflater::new(effort));
                let compress = |&band: &Rect| {
                    layout.scan(canvas.draw(frame, band), |line| deflater.add(line))?;
                    deflater.part()
                };
                bands.iter().map(compress).collect::<io::Result<Vec<Part>>>()
            });
            for part in lanes.into_iter().collect::<io::Result<Vec<_>>>()?.into_iter().flatten() {
                trailer.add(&part);
                chunk.extend(part.bytes);
            }
        }
        chunk.extend(trailer.bytes());
        write(self, &chunk)
    }
}

/// Shares bands out among at most [`LANES`] threads. A few bands are done sooner than threads start.
fn in_lanes<B: Sync, T: Send>(bands: &[B], work: impl Fn(&[B]) -> T + Sync) -> Vec<T> {
    if bands.len() < LANES {
        return vec![work(bands)];
    }
    let lanes = LANES.min(rayon::current_num_threads());
    bands.par_chunks(bands.len().div_ceil(lanes)).map(&work).collect()
}
