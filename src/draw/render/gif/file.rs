//! Compressing a GIF's frames, and writing them in order.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::screen::Screen;
use crate::draw::render::delay::ShortestDelay;
use crate::draw::scene::{FrameTiming, Scene};
use crate::error::{Diagnostic, Setting};

const SHORTEST: ShortestDelay = ShortestDelay { format: "a GIF", milliseconds: 20 };
/// Frames are compressed on all cores once they have this many pixels together.
const BATCH_PIXELS: usize = 1 << 24;

/// Returns warnings.
pub(in crate::draw::render) fn write(
    scene: &Scene,
    frames: Range<usize>,
    beats: &[FrameTiming],
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let (width, height) = (scene.bounds.width() as u16, scene.bounds.height() as u16);
    let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
    let mut screen = Screen::new(scene, frames.start);
    let (mut batch, mut pixels) = (Vec::new(), 0);
    for (frame, areas) in frames.clone().zip(scene.changes(frames.clone())) {
        let delay = ((SHORTEST.of(beats[frame]) + 5) / 10).try_into().unwrap_or(u16::MAX);
        let indexed = gif::Frame { delay, ..screen.show(frame, areas, beats[frame].is_keyframe) };
        pixels += indexed.buffer.len();
        batch.push(indexed);
        if pixels >= BATCH_PIXELS || frame + 1 == frames.end {
            // Each thread at work has a dictionary, so they are few.
            let share = batch.len().div_ceil(16);
            batch.par_iter_mut().with_min_len(share).for_each(gif::Frame::make_lzw_pre_encoded);
            for compressed in batch.drain(..) {
                encoder.write_lzw_pre_encoded_frame(&compressed).map_err(io_error)?;
            }
            pixels = 0;
        }
    }
    encoder.into_inner().map_err(io_error)?;

    let too_many = "a frame has more new colours than a GIF's 256, so similar ones are merged and \
                    neighbours kept distinct";
    let not_clear = "a GIF can't blend into what lies under it, so it has its theme's background";
    let or_apng = |cause, gain| {
        Diagnostic::new(cause).or_set(Setting::Output, format!("write an .apng, which {gain}"))
    };
    let warnings = [
        screen.has_merged_colours().then(|| or_apng(too_many, "keeps them all")),
        scene.is_transparent.then(|| or_apng(not_clear, "stays transparent")),
        SHORTEST.warning(&beats[frames]),
    ];
    Ok(warnings.into_iter().flatten().collect())
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
