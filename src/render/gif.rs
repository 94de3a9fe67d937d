//! GIF. A frame holds only the pixels that changed, so it needs only their colours.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use super::pace::Pace;
use super::{quantise, raster};
use crate::colour::Rgb;
use crate::scene::{Rect, Scene};

/// Browsers slow a shorter delay, in hundredths of a second, down to ten.
const MIN_DELAY: u16 = 2;
/// Frames are compressed on all cores once they have this many pixels together.
const BATCH_PIXELS: usize = 1 << 24;

pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    writer: impl Write,
) -> io::Result<Vec<String>> {
    let (width, height) = (scene.bounds.width() as u16, scene.bounds.height() as u16);
    let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
    let mut stand_ins = HashMap::new();
    let (mut batch, mut pixels) = (Vec::new(), 0);
    for (frame, areas) in frames.clone().zip(scene.changes(frames.clone())) {
        let change = Change { scene, frame, areas, is_first: frame == frames.start };
        let is_last = frame + 1 == frames.end;
        let delay = (pace.milliseconds(is_last).saturating_add(5) / 10).max(MIN_DELAY);
        let indexed = gif::Frame { delay, ..change.index(&mut stand_ins) };
        pixels += indexed.buffer.len();
        batch.push(indexed);
        if pixels >= BATCH_PIXELS || is_last {
            batch.par_iter_mut().for_each(gif::Frame::make_lzw_pre_encoded);
            for compressed in batch.drain(..) {
                encoder.write_lzw_pre_encoded_frame(&compressed).map_err(io_error)?;
            }
            pixels = 0;
        }
    }
    encoder.into_inner().map_err(io_error)?;

    let too_many = "a frame has more new colours than a GIF's 256, so similar ones are merged and \
                    neighbours kept distinct; .apng keeps them all";
    let too_fast = "a GIF's frames take at least 20 ms, so --delay was raised to that";
    let warnings =
        [(!stand_ins.is_empty(), too_many), (pace.milliseconds(false) < 10 * MIN_DELAY, too_fast)];
    Ok(warnings
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, warning)| warning.into())
        .collect())
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}

/// What a frame changes.
struct Change<'a> {
    scene: &'a Scene<'a>,
    frame: usize,
    areas: Vec<Rect>,
    is_first: bool,
}

impl Change<'_> {
    /// `stand_ins` has the colours that have had to be replaced. They stay replaced, or a tile
    /// would show a stripe where a divider is taken off it.
    fn index(&self, stand_ins: &mut HashMap<Rgb, Rgb>) -> gif::Frame<'static> {
        let shown = |stand_ins: &HashMap<Rgb, Rgb>, colour| {
            stand_ins.get(&colour).copied().unwrap_or(colour)
        };
        let (mut found, mut counts) = (HashMap::<Rgb, u64>::new(), BTreeMap::new());
        self.visit_runs(|_, _, run| *found.entry(run[0]).or_default() += run.len() as u64);
        found.iter().for_each(|(&colour, count)| {
            *counts.entry(shown(stand_ins, colour)).or_insert(0) += count
        });

        // The first frame covers everything. The others need an index for what they leave alone.
        let (mut palette, indices) =
            quantise::reduce(&counts, if self.is_first { 256 } else { 255 });
        let indices: HashMap<Rgb, u8> =
            found.keys().map(|&colour| (colour, indices[&shown(stand_ins, colour)])).collect();
        let replaced =
            indices.iter().map(|(&colour, &index)| (colour, palette[usize::from(index)]));
        stand_ins.extend(replaced.filter(|(colour, stand_in)| colour != stand_in));
        let transparent = (!self.is_first).then_some(palette.len() as u8);
        palette.extend(transparent.map(|_| Rgb::default()));

        let area = Rect::around(&self.areas);
        let mut buffer = vec![transparent.unwrap_or(0); (area.width() * area.height()) as usize];
        self.visit_runs(|x, y, run| {
            let start = ((y - area.top) * area.width() + x - area.left) as usize;
            buffer[start..start + run.len()].fill(indices[&run[0]]);
        });
        gif::Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent,
            palette: Some(palette.into_flattened()),
            buffer: buffer.into(),
            ..gif::Frame::default()
        }
    }

    /// Visits the runs of changed pixels of one colour. Drawing the frame before again costs less
    /// than keeping it would on a large canvas.
    fn visit_runs(&self, mut visit: impl FnMut(i32, i32, &[Rgb])) {
        for band in self.areas.iter().flat_map(|&area| raster::bands(area)) {
            let new = raster::render(self.scene, self.frame, band);
            let old = (!self.is_first).then(|| raster::render(self.scene, self.frame - 1, band));
            let width = band.width() as usize;
            for (line, new) in new.as_chunks().0.chunks(width).enumerate() {
                let old: Option<&[Rgb]> =
                    old.as_ref().map(|old| &old.as_chunks().0[line * width..][..width]);
                let is_changed = |x: usize| old.is_none_or(|old| old[x] != new[x]);
                let mut x = if old == Some(new) { width } else { 0 };
                while let Some(start) = (x..width).find(|&x| is_changed(x)) {
                    x = (start..width)
                        .find(|&x| new[x] != new[start] || !is_changed(x))
                        .unwrap_or(width);
                    visit(band.left + start as i32, band.top + line as i32, &new[start..x]);
                }
            }
        }
    }
}
