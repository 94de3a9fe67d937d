//! The order of a PNG's chunks.

use std::io::{self, Write};
use std::ops::Range;

use png::{AnimationControl, BlendOp, DisposeOp, FrameControl, PixelDimensions, Unit, chunk};

use super::storage::Storage;
use crate::draw::render::deflate::{Deflater, Segment, Squeeze, Stream};
use crate::draw::render::delay::ShortestDelay;
use crate::draw::render::lanes::Lanes;
use crate::draw::render::raster::{Canvas, Patch};
use crate::draw::scene::{FrameTiming, Rect, Scene};
use crate::error::Diagnostic;

const SHORTEST: ShortestDelay = ShortestDelay { format: "an APNG", milliseconds: 11 };
/// The bands that are compressed before any of them is written.
const BATCH: usize = 48;
/// So many bytes of pixels are compressed thoroughly in no time that anyone would feel.
const THOROUGH_BYTES: u64 = 1 << 20;
/// Past so many in true colour, deflate is most of the wait, and haste is worth a third more bytes.
const HASTY_BYTES: u64 = 32 << 20;

pub(in crate::draw::render) fn write_still(
    scene: &Scene,
    frame: usize,
    writer: impl Write,
) -> io::Result<()> {
    let patches = [Patch { frame, area: scene.bounds }];
    let storage = Storage::of(scene, &patches).packed();
    let mut png = start(scene, &storage, writer)?;
    compress(scene, &storage, &patches, |_, data| {
        png.write_chunk(chunk::IDAT, data).map_err(io_error)
    })?;
    png.finish().map_err(io_error)
}

/// Returns warnings. It has a byte to a pixel or more, since ffmpeg misplaces a patch with less.
pub(in crate::draw::render) fn write_animation(
    scene: &Scene,
    frames: Range<usize>,
    beats: &[FrameTiming],
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    const FOREVER: u32 = 0;
    let changes = frames.clone().zip(scene.changes(frames.clone()));
    let patches: Vec<Patch> =
        changes.map(|(frame, areas)| Patch { frame, area: Rect::around(&areas) }).collect();
    let storage = Storage::of(scene, &patches);
    let mut png = start(scene, &storage, writer)?;
    let control = AnimationControl { num_frames: frames.len() as u32, num_plays: FOREVER };
    write_encoded(&mut png, |bytes| control.encode(bytes))?;
    // A viewer that can't animate shows this picture. One that can leaves it out.
    let last = [Patch { frame: frames.end - 1, area: scene.bounds }];
    compress(scene, &storage, &last, |_, data| {
        png.write_chunk(chunk::IDAT, data).map_err(io_error)
    })?;

    let (mut chunks, mut current) = (0_u32, None);
    compress(scene, &storage, &patches, |patch, data| {
        if current.replace(patch.frame) != Some(patch.frame) {
            let control = frame_control(chunks, patch.area, beats[patch.frame]);
            write_encoded(&mut png, |bytes| control.encode(bytes))?;
            chunks += 1;
        }
        png.write_chunk(chunk::fdAT, &[&chunks.to_be_bytes(), data].concat()).map_err(io_error)?;
        chunks += 1;
        Ok(())
    })?;
    png.finish().map_err(io_error)?;
    Ok(Vec::from_iter(SHORTEST.warning(&beats[frames])))
}

/// Writes all that comes before the pixels.
fn start<W: Write>(scene: &Scene, storage: &Storage, writer: W) -> io::Result<png::Writer<W>> {
    const METRES_TO_AN_INCH: f32 = 0.0254;
    let (width, height) = (scene.bounds.width() as u32, scene.bounds.height() as u32);
    let mut encoder = png::Encoder::new(writer, width, height);
    storage.describe(&mut encoder);
    encoder.set_pixel_dims(scene.dpi.map(|dpi| {
        let density = (dpi / METRES_TO_AN_INCH).round() as u32;
        PixelDimensions { xppu: density, yppu: density, unit: Unit::Meter }
    }));
    encoder.write_header().map_err(io_error)
}

fn frame_control(sequence_number: u32, area: Rect, beat: FrameTiming) -> FrameControl {
    // A delay is a fraction of two 16-bit numbers.
    let (delay_num, delay_den) = match u16::try_from(SHORTEST.of(beat)) {
        Ok(milliseconds) => (milliseconds, 1000),
        Err(_) => ((beat.time.as_millis() / 10).try_into().unwrap_or(u16::MAX), 100),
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

/// Writes a chunk that the crate can only encode whole: its length, type, data and checksum.
fn write_encoded(
    png: &mut png::Writer<impl Write>,
    encode: impl FnOnce(&mut Vec<u8>) -> Result<(), png::EncodingError>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    encode(&mut bytes).map_err(io_error)?;
    let name = chunk::ChunkType([4, 5, 6, 7].map(|index| bytes[index]));
    png.write_chunk(name, &bytes[8..bytes.len() - 4]).map_err(io_error)
}

/// A closed pipe must stay one.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    }
}

/// Passes each patch's zlib stream to `write`, a band at a time.
fn compress(
    scene: &Scene,
    storage: &Storage,
    patches: &[Patch],
    mut write: impl FnMut(Patch, &[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let bytes: u64 = patches.iter().map(|patch| storage.bytes(patch.area)).sum();
    let squeeze = match bytes {
        ..=THOROUGH_BYTES => Squeeze::Thorough,
        HASTY_BYTES.. if patches.len() == 1 && !matches!(storage, Storage::Indexed { .. }) => {
            Squeeze::Hasty
        }
        _ => Squeeze::Quick,
    };
    let bands: Vec<(Patch, Patch)> =
        patches.iter().flat_map(|&patch| patch.bands().map(move |band| (patch, band))).collect();
    let mut lanes =
        Lanes::for_jobs(bands.len(), || (Deflater::new(squeeze), Canvas::new(scene), Vec::new()));
    let (mut stream, mut data) = (Stream::default(), Vec::new());
    for batch in bands.chunks(BATCH) {
        let segments: Vec<io::Result<Segment>> =
            lanes.map(batch, |(deflater, canvas, lines), &(_, band)| {
                lines.clear();
                storage.scan(canvas.draw(band), lines);
                deflater.segment(lines)
            });
        for (&(patch, band), segment) in batch.iter().zip(segments) {
            data.clear();
            stream.add(&segment?, band.area.bottom == patch.area.bottom, &mut data);
            write(patch, &data)?;
        }
    }
    Ok(())
}
