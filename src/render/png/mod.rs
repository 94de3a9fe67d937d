//! PNG and APNG. Bands are drawn and compressed on several cores, and the picture is never whole
//! in memory, which the `png` crate doesn't offer.

mod storage;

use std::io::{self, Write};
use std::ops::Range;

use zlib_rs::crc32::crc32;

use super::deflate::{self, Deflater, Segment, Squeeze, Trailer};
use super::pace::Pace;
use super::raster::{self, Canvas};
use crate::parallel;
use crate::scene::{Rect, Scene};
use storage::Storage;

/// Browsers slow a shorter delay, in milliseconds, down to 100.
const MIN_DELAY: u16 = 11;
/// The bands that go into one chunk.
const BATCH: usize = 48;
/// So many bytes of pixels are compressed thoroughly in no time that anyone would feel.
const THOROUGH_BYTES: u64 = 1 << 20;
/// A smaller patch doesn't repay the table of codes that each flat band starts with.
const FLAT_BYTES: u64 = 1 << 20;

/// An area of a frame.
type Patch = (usize, Rect);

pub(super) fn write_still(scene: &Scene, frame: usize, writer: impl Write) -> io::Result<()> {
    let patch = (frame, scene.bounds);
    let mut png = Png::start(scene, &[patch], writer)?;
    png.pixels(patch, |png, data| png.chunk(b"IDAT", data))?;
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
    let patches: Vec<Patch> =
        frames.clone().zip(changes.iter().map(|areas| Rect::around(areas))).collect();
    let mut png = Png::start(scene, &patches, writer)?;
    png.chunk(b"acTL", &[&(frames.len() as u32).to_be_bytes(), &FOREVER.to_be_bytes()])?;
    // A viewer that can't animate shows this picture. One that can leaves it out.
    png.pixels((frames.end - 1, scene.bounds), |png, data| png.chunk(b"IDAT", data))?;

    let mut count = 0_u32;
    let mut number = || {
        count += 1;
        (count - 1).to_be_bytes()
    };
    for (frame, area) in patches {
        let place = [area.width(), area.height(), area.left, area.top].map(i32::to_be_bytes);
        let delay = pace.milliseconds(frame + 1 == frames.end).max(MIN_DELAY);
        let seconds = [delay, 1000].map(u16::to_be_bytes);
        let control = [&number(), place.as_flattened(), seconds.as_flattened(), &KEEP_AND_REPLACE];
        png.chunk(b"fcTL", &control)?;
        png.pixels((frame, area), |png, data| {
            png.chunk(b"fdAT", &[&[&number()[..]], data].concat())
        })?;
    }
    png.chunk(b"IEND", &[])?;
    Ok(Vec::from_iter(pace.warning("an APNG", MIN_DELAY)))
}

struct Png<'a, W> {
    scene: &'a Scene<'a>,
    storage: Storage,
    squeeze: Squeeze,
    writer: W,
}

impl<'a, W: Write> Png<'a, W> {
    /// Writes all that comes before the pixels, for a file that will show `patches`.
    fn start(scene: &'a Scene<'a>, patches: &[Patch], mut writer: W) -> io::Result<Self> {
        const METRES_TO_AN_INCH: f32 = 0.0254;
        const IN_METRES: u8 = 1;
        writer.write_all(b"\x89PNG\r\n\x1a\n")?;
        let storage = Storage::of(scene, patches);
        let bytes: u64 = patches.iter().map(|&(_, area)| storage.bytes(area)).sum();
        let squeeze = if bytes <= THOROUGH_BYTES { Squeeze::Thorough } else { Squeeze::Quick };
        let (format, tables) = (storage.format(), storage.tables());
        let mut png = Self { scene, storage, squeeze, writer };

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

    /// Passes the compressed pixels of a patch to `write`, a chunk at a time.
    fn pixels(
        &mut self,
        (frame, area): Patch,
        mut write: impl FnMut(&mut Self, &[&[u8]]) -> io::Result<()>,
    ) -> io::Result<()> {
        let bands: Vec<Rect> = raster::bands(area).collect();
        let (batches, mut trailer) = (bands.chunks(BATCH), Trailer::new());
        let last = batches.len() - 1;
        for (index, batch) in batches.enumerate() {
            let segments = compress(self.scene, &self.storage, self.squeeze, (frame, area), batch)?;
            segments.iter().for_each(|segment| trailer.add(segment));
            let end = trailer.bytes();
            let mut data = Vec::from_iter((index == 0).then_some(&deflate::HEADER[..]));
            data.extend(segments.iter().map(|segment| &segment.bytes[..]));
            data.extend((index == last).then_some(&end[..]));
            write(self, &data)?;
        }
        Ok(())
    }
}

/// Draws and compresses some `bands` of a patch.
fn compress(
    scene: &Scene,
    storage: &Storage,
    squeeze: Squeeze,
    (frame, area): Patch,
    bands: &[Rect],
) -> io::Result<Vec<Segment>> {
    let line_size = storage.line_size(area.width() as usize);
    let mut segments = Vec::from_iter(bands.iter().map(|_| None));
    parallel::share(bands.iter().zip(&mut segments), |jobs| {
        // The deflater comes first. Made after the canvas, it splits up the heap, and a report of 500
        // pictures takes six times the memory.
        let mut deflater = Deflater::new(squeeze);
        let (mut canvas, mut lines) = (Canvas::new(scene), Vec::new());
        for (&band, segment) in jobs {
            lines.clear();
            storage.scan(canvas.draw(frame, band), &mut lines);
            // zlib does better on text, since it finds a glyph again.
            let is_flat = storage.bytes(area) > FLAT_BYTES && !canvas.has_stamps;
            *segment = Some(match storage {
                Storage::Rgb if is_flat => Ok(Segment::of_flat_colours::<3>(&lines, line_size)),
                Storage::Rgba if is_flat => Ok(Segment::of_flat_colours::<4>(&lines, line_size)),
                _ => deflater.segment(&lines),
            });
        }
    });
    segments.into_iter().flatten().collect()
}
