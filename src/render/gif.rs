//! GIF. A frame holds only the pixels that changed, so it needs only their colours.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::ops::Range;

use foldhash::fast::FixedState;

use super::pace::Pace;
use super::quantise;
use super::raster::{self, Canvas};
use super::surface::without_opacity;
use crate::parallel;
use crate::scene::{Rect, Rgb, Scene};

/// Browsers slow a shorter delay, in hundredths of a second, down to ten.
const MIN_DELAY: u16 = 2;
/// Frames are compressed on all cores once they have this many pixels together.
const BATCH_PIXELS: usize = 1 << 24;

/// Quick enough to be asked for each run of pixels.
type ColourMap<T> = HashMap<Rgb, T, FixedState>;

/// Returns warnings.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    writer: impl Write,
) -> io::Result<Vec<String>> {
    let (width, height) = (scene.bounds.width() as u16, scene.bounds.height() as u16);
    let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
    let (mut stand_ins, mut canvases) = (ColourMap::default(), [scene; 2].map(Canvas::opaque));
    let (mut batch, mut pixels) = (Vec::new(), 0);
    for (frame, areas) in frames.clone().zip(scene.changes(frames.clone())) {
        let mut change =
            Change { canvases: &mut canvases, frame, areas, is_first: frame == frames.start };
        let is_last = frame + 1 == frames.end;
        let delay = (pace.milliseconds(is_last).saturating_add(5) / 10).max(MIN_DELAY);
        let indexed = gif::Frame { delay, ..change.index(&mut stand_ins) };
        pixels += indexed.buffer.len();
        batch.push(indexed);
        if pixels >= BATCH_PIXELS || is_last {
            parallel::share(batch.iter_mut(), |frames| {
                frames.for_each(gif::Frame::make_lzw_pre_encoded)
            });
            for compressed in batch.drain(..) {
                encoder.write_lzw_pre_encoded_frame(&compressed).map_err(io_error)?;
            }
            pixels = 0;
        }
    }
    encoder.into_inner().map_err(io_error)?;

    let too_many = "a frame has more new colours than a GIF's 256, so similar ones are merged and \
                    neighbours kept distinct; .apng keeps them all";
    let not_clear = "a GIF can't blend into what lies under it, so it has its theme's \
                     background; .apng stays transparent";
    let warnings = [
        (!stand_ins.is_empty()).then(|| too_many.into()),
        scene.is_transparent.then(|| not_clear.into()),
        pace.warning("a GIF", 10 * MIN_DELAY),
    ];
    Ok(warnings.into_iter().flatten().collect())
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}

/// What a frame changes.
struct Change<'a, 'b> {
    /// For this frame and the one before.
    canvases: &'a mut [Canvas<'b>; 2],
    frame: usize,
    areas: Vec<Rect>,
    is_first: bool,
}

impl Change<'_, '_> {
    /// `stand_ins` has the colours that have had to be replaced. They stay replaced, or a tile
    /// would show a stripe where a divider is taken off it.
    fn index(&mut self, stand_ins: &mut ColourMap<Rgb>) -> gif::Frame<'static> {
        let shown =
            |stand_ins: &ColourMap<Rgb>, colour| stand_ins.get(&colour).copied().unwrap_or(colour);
        let (mut found, mut counts) = (ColourMap::<u64>::default(), BTreeMap::new());
        self.visit_runs(|run, colour| *found.entry(colour).or_default() += run.width() as u64);
        found.iter().for_each(|(&colour, count)| {
            *counts.entry(shown(stand_ins, colour)).or_insert(0) += count
        });

        // The first frame covers everything. The others need an index for what they leave alone.
        let (mut palette, indices) =
            quantise::reduce(&counts, if self.is_first { 256 } else { 255 });
        let indices: ColourMap<u8> =
            found.keys().map(|&colour| (colour, indices[&shown(stand_ins, colour)])).collect();
        let replaced =
            indices.iter().map(|(&colour, &index)| (colour, palette[usize::from(index)]));
        stand_ins.extend(replaced.filter(|(colour, stand_in)| colour != stand_in));
        let transparent = (!self.is_first).then_some(palette.len() as u8);
        palette.extend(transparent.map(|_| Rgb::default()));

        let area = Rect::around(&self.areas);
        let mut buffer = vec![transparent.unwrap_or(0); area.pixels()];
        self.visit_runs(|run, colour| {
            let start = ((run.top - area.top) * area.width() + run.left - area.left) as usize;
            buffer[start..start + run.pixels()].fill(indices[&colour]);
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
    fn visit_runs(&mut self, mut visit: impl FnMut(Rect, Rgb)) {
        let [now, before] = &mut *self.canvases;
        for band in self.areas.iter().flat_map(|&area| raster::bands(area)) {
            let mut old_rows = (!self.is_first).then(|| before.draw(self.frame - 1, band));
            for (y, new) in (band.top..).zip(now.draw(self.frame, band)) {
                let (old, width) = (old_rows.as_mut().and_then(Iterator::next), new.len());
                let is_changed = |x: usize| old.is_none_or(|old| old[x] != new[x]);
                let mut x = if old == Some(new) { width } else { 0 };
                while let Some(start) = (x..width).find(|&x| is_changed(x)) {
                    let is_end = |&x: &usize| new[x] != new[start] || !is_changed(x);
                    x = (start..width).find(is_end).unwrap_or(width);
                    let run = Rect::sized(band.left + start as i32, y, (x - start) as i32, 1);
                    visit(run, without_opacity(new[start]));
                }
            }
        }
    }
}
