//! Writes PNG and APNG.
//!
//! The `png` crate writes the chunks, but its own encoder would compress on one core. So the pixels
//! are drawn and compressed here, in bands on several threads, and the picture is never whole in
//! memory.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::ops::Range;

use foldhash::fast::FixedState;
use png::{
    AnimationControl, BitDepth, BlendOp, ColorType, DisposeOp, FrameControl, PixelDimensions, Unit,
    chunk,
};
use rayon::prelude::*;

use super::MinimumDelay;
use super::deflate::{CompressionLevel, Compressor, Segment, SegmentJoiner};
use super::raster::{FrameArea, Pixel, Rasteriser, opaque, without_alpha};
use crate::draw::scene::{FrameRange, FrameTiming, Item, Rect, Scene, Timing};
use crate::error::Diagnostic;

const MINIMUM_DELAY: MinimumDelay = MinimumDelay { format: "an APNG", milliseconds: 11 };
/// The most colours that a palette can have.
const MAX_PALETTE: usize = 256;

pub(super) fn write_still(scene: &Scene, frame: usize, writer: impl Write) -> io::Result<()> {
    let whole_frame = FrameArea { frame, area: scene.bounds };
    let format = PixelFormat::choose(scene, &[whole_frame]).with_half_bytes_if_possible();
    let mut png = write_header(scene, &format, writer)?;
    write_main_image(&mut png, scene, &format, frame)?;
    png.finish().map_err(io_error)
}

/// Writes an APNG in which each frame holds only the rectangle that changes. Returns warnings for
/// the user.
pub(super) fn write_animation(
    scene: &Scene,
    frames: Range<usize>,
    timing: &Timing,
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    const PLAY_FOREVER: u32 = 0;

    let changed_parts: Vec<FrameArea> = frames
        .clone()
        .zip(scene.changed_areas(frames.clone()))
        .map(|(frame, areas)| FrameArea { frame, area: Rect::around(&areas) })
        .collect();
    // Pixels are never half bytes here, since ffmpeg puts such a frame in the wrong place.
    let format = PixelFormat::choose(scene, &changed_parts);
    let mut png = write_header(scene, &format, writer)?;
    let control = AnimationControl { num_frames: frames.len() as u32, num_plays: PLAY_FOREVER };
    write_encoded_chunk(&mut png, |bytes| control.encode(bytes))?;
    // A viewer that can't animate shows this image of the last frame. One that can leaves it out.
    write_main_image(&mut png, scene, &format, frames.end - 1)?;

    // APNG numbers the chunks of frame controls and of frame data in one sequence.
    let mut sequence_number = 0_u32;
    let mut current_frame = None;
    compress(scene, &format, &changed_parts, |part, data| {
        if current_frame != Some(part.frame) {
            current_frame = Some(part.frame);
            let control = frame_control(sequence_number, part.area, timing.frames[part.frame]);
            write_encoded_chunk(&mut png, |bytes| control.encode(bytes))?;
            sequence_number += 1;
        }
        let numbered_data = [&sequence_number.to_be_bytes(), data].concat();
        sequence_number += 1;
        png.write_chunk(chunk::fdAT, &numbered_data).map_err(io_error)
    })?;
    png.finish().map_err(io_error)?;
    Ok(MINIMUM_DELAY.warning(&timing.frames[frames]).into_iter().collect())
}

/// Writes the chunks that come before any pixels: the size, the palette and the resolution.
fn write_header<W: Write>(
    scene: &Scene,
    format: &PixelFormat,
    writer: W,
) -> io::Result<png::Writer<W>> {
    const METRES_PER_INCH: f32 = 0.0254;

    let mut encoder =
        png::Encoder::new(writer, scene.bounds.width() as u32, scene.bounds.height() as u32);
    format.configure(&mut encoder);
    if let Some(dpi) = scene.dpi {
        let per_metre = (dpi / METRES_PER_INCH).round() as u32;
        let dimensions = PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter };
        encoder.set_pixel_dims(Some(dimensions));
    }
    encoder.write_header().map_err(io_error)
}

/// Writes a whole frame as the image that every PNG has.
fn write_main_image(
    png: &mut png::Writer<impl Write>,
    scene: &Scene,
    format: &PixelFormat,
    frame: usize,
) -> io::Result<()> {
    compress(scene, format, &[FrameArea { frame, area: scene.bounds }], |_, data| {
        png.write_chunk(chunk::IDAT, data).map_err(io_error)
    })
}

/// Returns the header of an animation's frame that replaces the pixels of `area`.
fn frame_control(sequence_number: u32, area: Rect, timing: FrameTiming) -> FrameControl {
    // A delay in seconds is a fraction of two 16-bit numbers. Past 65 seconds, milliseconds don't
    // fit, and hundredths are used.
    let milliseconds = MINIMUM_DELAY.milliseconds_for(timing);
    let (delay_num, delay_den) = match u16::try_from(milliseconds) {
        Ok(milliseconds) => (milliseconds, 1000),
        Err(_) => (u16::try_from(milliseconds / 10).unwrap_or(u16::MAX), 100),
    };
    FrameControl {
        sequence_number,
        width: area.width() as u32,
        height: area.height() as u32,
        x_offset: area.left as u32,
        y_offset: area.top as u32,
        delay_num,
        delay_den,
        dispose_op: DisposeOp::None,
        blend_op: BlendOp::Source,
    }
}

/// Writes a chunk that the crate can only `encode` whole, while its writer takes only a chunk's
/// type and data. A whole chunk is a length, a type, the data and a checksum.
fn write_encoded_chunk(
    png: &mut png::Writer<impl Write>,
    encode: impl FnOnce(&mut Vec<u8>) -> Result<(), png::EncodingError>,
) -> io::Result<()> {
    // The length, the type and the checksum have four bytes each.
    const FIELD: usize = 4;

    let mut bytes = Vec::new();
    encode(&mut bytes).map_err(io_error)?;
    let chunk_type = chunk::ChunkType(std::array::from_fn(|index| bytes[FIELD + index]));
    let data = &bytes[2 * FIELD..bytes.len() - FIELD];
    png.write_chunk(chunk_type, data).map_err(io_error)
}

/// Unwraps an I/O error, so that the caller can still recognise a closed pipe.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    }
}

/// Draws each of `parts` and compresses it into a zlib stream of its own. `write` gets the streams
/// in order, a band at a time, together with the part that the bytes belong to.
fn compress(
    scene: &Scene,
    format: &PixelFormat,
    parts: &[FrameArea],
    mut write: impl FnMut(FrameArea, &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    /// So many bands are compressed before any is written, which bounds the memory in use.
    const BATCH_BANDS: usize = 48;

    let level = compression_level(format, parts);
    let parts_and_bands: Vec<(FrameArea, FrameArea)> =
        parts.iter().flat_map(|&part| part.bands().map(move |band| (part, band))).collect();
    let mut workers = WorkerPool::new(parts_and_bands.len(), || BandCompressor {
        rasteriser: Rasteriser::new(scene),
        compressor: Compressor::new(level),
        scanlines: Vec::new(),
    });
    let mut joiner = SegmentJoiner::default();
    let mut data = Vec::new();
    for batch in parts_and_bands.chunks(BATCH_BANDS) {
        let segments = workers.map(batch, |worker, &(_, band)| worker.compress(band, format));
        for (&(part, band), segment) in batch.iter().zip(segments) {
            data.clear();
            joiner.append(&segment?, &mut data);
            if band.area.bottom == part.area.bottom {
                joiner.finish(&mut data);
            }
            write(part, &data)?;
        }
    }
    Ok(())
}

/// Chooses how hard to compress, from the amount of data.
fn compression_level(format: &PixelFormat, parts: &[FrameArea]) -> CompressionLevel {
    /// Up to this size, thorough compression takes no time that anyone would notice.
    const SMALL_BYTES: u64 = 1 << 20;

    let bits_per_pixel = format.bits_per_pixel() as u64;
    let bytes: u64 = parts.iter().map(|part| part.area.pixels() as u64 * bits_per_pixel / 8).sum();
    if bytes <= SMALL_BYTES { CompressionLevel::Thorough } else { CompressionLevel::Fast }
}

/// The memory that one thread needs to draw and compress bands.
struct BandCompressor<'a> {
    rasteriser: Rasteriser<'a>,
    compressor: Compressor,
    scanlines: Vec<u8>,
}

impl BandCompressor<'_> {
    fn compress(&mut self, band: FrameArea, format: &PixelFormat) -> io::Result<Segment> {
        self.scanlines.clear();
        format.append_scanlines(self.rasteriser.draw(band), &mut self.scanlines);
        self.compressor.compress_segment(&self.scanlines)
    }
}

/// How the file stores a pixel. Indices into a palette make it about a third of the size.
enum PixelFormat {
    Indexed { palette: Vec<Pixel>, indices: HashMap<Pixel, u8, FixedState>, depth: BitDepth },
    Rgb,
    Rgba,
}

impl PixelFormat {
    /// Returns the smallest format of whole bytes that holds every pixel of `parts` exactly.
    fn choose(scene: &Scene, parts: &[FrameArea]) -> Self {
        match find_palette(scene, parts) {
            Some(palette) => {
                let indices = palette.iter().copied().zip(0..=u8::MAX).collect();
                Self::Indexed { palette, indices, depth: BitDepth::Eight }
            }
            None if scene.is_transparent => Self::Rgba,
            None => Self::Rgb,
        }
    }

    /// Changes to two pixels in a byte, if four bits can index the palette.
    fn with_half_bytes_if_possible(mut self) -> Self {
        if let Self::Indexed { palette, depth, .. } = &mut self
            && palette.len() <= 1 << 4
        {
            *depth = BitDepth::Four;
        }
        self
    }

    fn bits_per_pixel(&self) -> usize {
        match self {
            Self::Indexed { depth, .. } => *depth as usize,
            Self::Rgb => 24,
            Self::Rgba => 32,
        }
    }

    /// Tells the encoder the colour type, and the palette if there is one.
    fn configure(&self, encoder: &mut png::Encoder<impl Write>) {
        match self {
            Self::Rgb => encoder.set_color(ColorType::Rgb),
            Self::Rgba => encoder.set_color(ColorType::Rgba),
            Self::Indexed { palette, depth, .. } => {
                encoder.set_color(ColorType::Indexed);
                encoder.set_depth(*depth);
                let colours: Vec<u8> = palette.iter().copied().flat_map(without_alpha).collect();
                encoder.set_palette(colours);
                let alphas: Vec<u8> = palette.iter().map(|&[.., alpha]| alpha).collect();
                if alphas.iter().any(|&alpha| alpha < u8::MAX) {
                    encoder.set_trns(alphas);
                }
            }
        }
    }

    /// Appends a scanline for each row, which is a byte for its filter and then its pixels.
    ///
    /// A row that repeats the one above gets the Up filter, which makes it all zeros. Other rows
    /// get filter 0, which is none, since flat colours compress better than their differences.
    fn append_scanlines<'a>(&self, rows: impl Iterator<Item = &'a [Pixel]>, output: &mut Vec<u8>) {
        const FILTER_UP: u8 = 2;

        let mut row_above = None;
        for row in rows {
            let start = output.len();
            let pixel_bytes = (row.len() * self.bits_per_pixel()).div_ceil(8);
            output.resize(start + 1 + pixel_bytes, 0);
            if row_above == Some(row) {
                output[start] = FILTER_UP;
            } else {
                self.encode_row(row, &mut output[start + 1..]);
            }
            row_above = Some(row);
        }
    }

    fn encode_row(&self, row: &[Pixel], output: &mut [u8]) {
        match self {
            Self::Indexed { indices, depth, .. } => {
                // Most pixels are like the one before, so the last look-up is remembered.
                let mut last_pixel = row[0];
                let mut last_index = indices[&last_pixel];
                let mut row_indices = row.iter().map(|&pixel| {
                    if pixel != last_pixel {
                        last_pixel = pixel;
                        last_index = indices[&pixel];
                    }
                    last_index
                });
                // A row of an odd number of half bytes is padded with a zero.
                let mut next_index = || row_indices.next().unwrap_or(0);
                if *depth == BitDepth::Four {
                    output.fill_with(|| (next_index() << 4) | next_index());
                } else {
                    output.fill_with(next_index);
                }
            }
            Self::Rgb => {
                for (bytes, &pixel) in output.as_chunks_mut().0.iter_mut().zip(row) {
                    *bytes = without_alpha(pixel);
                }
            }
            Self::Rgba => output.copy_from_slice(row.as_flattened()),
        }
    }
}

/// Returns a sorted palette that has every colour in `parts`, or `None` if they are too many.
fn find_palette(scene: &Scene, parts: &[FrameArea]) -> Option<Vec<Pixel>> {
    let bands: Vec<FrameArea> = parts.iter().flat_map(|part| part.bands()).collect();
    let mut pool = WorkerPool::new(bands.len(), || ColourCollector {
        rasteriser: Rasteriser::new(scene),
        colours: HashSet::default(),
    });
    pool.map(&bands, |worker, &band| worker.add_band(scene, band));
    let mut palette: Vec<Pixel> =
        pool.workers.into_iter().flat_map(|worker| worker.colours).collect();
    palette.sort_unstable();
    palette.dedup();
    if palette.len() <= MAX_PALETTE { Some(palette) } else { None }
}

/// The colours that one thread has found. It stops looking once they are too many for a palette.
struct ColourCollector<'a> {
    rasteriser: Rasteriser<'a>,
    colours: HashSet<Pixel, FixedState>,
}

impl ColourCollector<'_> {
    fn has_too_many(&self) -> bool {
        self.colours.len() > MAX_PALETTE
    }

    /// Adds the colours of a band. It may add a few that end up hidden under other items.
    fn add_band(&mut self, scene: &Scene, band: FrameArea) {
        if self.has_too_many() {
            return;
        }
        self.colours.insert(self.rasteriser.background);
        let mut has_mixed_colours = false;
        scene.walk(band.area, FrameRange::only(band.frame), |item, _| {
            if self.has_too_many() {
                return;
            }
            match item {
                Item::Rect(_, colour) => {
                    self.colours.insert(opaque(colour));
                }
                Item::Polygon { fill, outline, .. } => {
                    self.colours.extend([opaque(fill), opaque(outline)]);
                }
                Item::Symbol { .. } | Item::Text(_) | Item::Faded(..) => has_mixed_colours = true,
            }
        });
        // Only drawing tells the colours of smoothed edges, and of what shows through a faded item.
        if has_mixed_colours && !self.has_too_many() {
            for row in self.rasteriser.draw(band) {
                for equal_pixels in row.chunk_by(Pixel::eq) {
                    self.colours.insert(equal_pixels[0]);
                }
            }
        }
    }
}

/// A few workers that share jobs among threads, and keep their memory from one batch to the next.
struct WorkerPool<Worker> {
    workers: Vec<Worker>,
}

impl<Worker: Send> WorkerPool<Worker> {
    /// Makes as many workers as are worthwhile for `job_count` jobs in all.
    fn new(job_count: usize, new_worker: impl FnMut() -> Worker) -> Self {
        /// Each worker keeps a band or two of pixels, so this bounds the memory on many cores.
        const MAX_WORKERS: usize = 6;
        /// Fewer jobs than this are done before threads would have started.
        const MIN_JOBS_FOR_THREADS: usize = 6;

        let worker_count = if job_count < MIN_JOBS_FOR_THREADS {
            1
        } else {
            rayon::current_num_threads().min(MAX_WORKERS)
        };
        Self { workers: std::iter::repeat_with(new_worker).take(worker_count).collect() }
    }

    /// Does every job, and returns the results in the order of the jobs.
    fn map<Job: Sync, Done: Send>(
        &mut self,
        jobs: &[Job],
        work: impl Fn(&mut Worker, &Job) -> Done + Sync,
    ) -> Vec<Done> {
        if let [only_worker] = &mut self.workers[..] {
            return jobs.iter().map(|job| work(only_worker, job)).collect();
        }
        let jobs_per_worker = jobs.len().div_ceil(self.workers.len()).max(1);
        jobs.par_chunks(jobs_per_worker)
            .zip(&mut self.workers)
            .flat_map_iter(|(own_jobs, worker)| own_jobs.iter().map(|job| work(worker, job)))
            .collect()
    }
}
