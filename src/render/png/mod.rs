//! PNG and APNG. Bands are drawn and compressed on all cores, and the picture is never whole in
//! memory, which the `png` crate's own writers don't offer.

use std::io::{self, Write};
use std::ops::Range;

use png::chunk;
use rayon::prelude::*;

use super::deflate::{self, Part, Trailer};
use super::pace::Pace;
use super::raster;
use crate::scene::{Rect, Scene};

type Result<T> = std::result::Result<T, png::EncodingError>;

/// Keeps the kind of a failed write, which the crate's own conversion loses.
pub(super) fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        error => error.into(),
    }
}

pub(super) fn write_still(scene: &Scene, frame: usize, writer: impl Write) -> Result<()> {
    let mut png = start(scene, writer)?;
    write_pixels(scene, frame, scene.bounds, |data| png.write_chunk(chunk::IDAT, data))?;
    png.finish()
}

pub(super) fn write_animation(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    writer: impl Write,
) -> Result<()> {
    const FOREVER: u32 = 0;
    const KEEP_AND_REPLACE: [u8; 2] = [0, 0];
    let mut png = start(scene, writer)?;
    png.write_chunk(
        chunk::acTL,
        [frames.len() as u32, FOREVER].map(u32::to_be_bytes).as_flattened(),
    )?;
    let mut sequence = 0_u32;
    let mut numbered = |data: &[u8]| {
        sequence += 1;
        [&(sequence - 1).to_be_bytes(), data].concat()
    };
    for (frame, areas) in frames.clone().zip(scene.changes(frames.clone())) {
        let area = Rect::around(&areas);
        let place = [area.width(), area.height(), area.left, area.top].map(i32::to_be_bytes);
        let seconds = [pace.milliseconds(frame + 1 == frames.end), 1000].map(u16::to_be_bytes);
        png.write_chunk(
            chunk::fcTL,
            &numbered(&[place.as_flattened(), seconds.as_flattened(), &KEEP_AND_REPLACE].concat()),
        )?;
        write_pixels(scene, frame, area, |data| {
            if frame == frames.start {
                png.write_chunk(chunk::IDAT, data)
            } else {
                png.write_chunk(chunk::fdAT, &numbered(data))
            }
        })?;
    }
    png.finish()
}

fn start<W: Write>(scene: &Scene, writer: W) -> Result<png::Writer<W>> {
    let mut encoder =
        png::Encoder::new(writer, scene.bounds.width() as u32, scene.bounds.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()
}

/// Passes the compressed pixels of `area` to `write`, a chunk at a time.
fn write_pixels(
    scene: &Scene,
    frame: usize,
    area: Rect,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let (mut chunk, mut trailer) = (deflate::HEADER.to_vec(), Trailer::new());
    for (index, batch) in raster::bands(area).chunks(32).enumerate() {
        if index > 0 {
            write(&std::mem::take(&mut chunk))?;
        }
        let parts =
            batch.par_iter().map(|&band| Part::new(&filtered(&raster::render(scene, frame, band))));
        for part in parts.collect::<io::Result<Vec<_>>>()? {
            trailer.add(&part);
            chunk.extend(part.bytes);
        }
    }
    chunk.extend(trailer.bytes());
    write(&chunk)
}

/// The rows, each after its filter type. A row that repeats the one above becomes zeros. The
/// others stay as they are, since flat colours compress better than differences.
fn filtered(image: &image::RgbImage) -> Vec<u8> {
    const NONE: u8 = 0;
    const UP: u8 = 2;
    let stride = 3 * image.width() as usize;
    let (mut data, mut above) = (vec![0; (stride + 1) * image.height() as usize], None);
    for (row, line) in image.chunks(stride).zip(data.chunks_mut(stride + 1)) {
        line[0] = if above.replace(row) == Some(row) { UP } else { NONE };
        if line[0] == NONE {
            line[1..].copy_from_slice(row);
        }
    }
    data
}
