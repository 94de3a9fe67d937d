//! GIF. A frame holds only the pixels that changed, so it needs only their colours.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::ops::Range;

use foldhash::fast::FixedState;
use rayon::prelude::*;

use super::delay::ShortestDelay;
use super::quantise;
use super::raster::{Canvas, Patch};
use super::surface::without_opacity;
use crate::error::{Diagnostic, Setting};
use crate::scene::{Beat, Rect, Rgb, Scene};

const SHORTEST: ShortestDelay = ShortestDelay { format: "a GIF", milliseconds: 20 };
/// Frames are compressed on all cores once they have this many pixels together.
const BATCH_PIXELS: usize = 1 << 24;

/// Quick enough to be asked for each run of pixels.
type ColourMap<T> = HashMap<Rgb, T, FixedState>;

/// Returns warnings.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    beats: &[Beat],
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    let (width, height) = (scene.bounds.width() as u16, scene.bounds.height() as u16);
    let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
    let mut screen = Screen::new(scene, frames.start);
    let (mut batch, mut pixels) = (Vec::new(), 0);
    for (frame, areas) in frames.clone().zip(scene.changes(frames.clone())) {
        let delay = ((SHORTEST.of(beats[frame]) + 5) / 10).try_into().unwrap_or(u16::MAX);
        let indexed = gif::Frame { delay, ..screen.show(frame, areas, beats[frame].is_rest) };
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
        (!screen.stand_ins.is_empty()).then(|| or_apng(too_many, "keeps them all")),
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

/// What a viewer shows after the frames so far.
struct Screen<'a> {
    /// For a frame and the one before.
    canvases: [Canvas<'a>; 2],
    first_frame: usize,
    /// The colours that had to be replaced at a rest. They stay replaced, or a tile would show a
    /// stripe where a divider is taken off it.
    stand_ins: ColourMap<Rgb>,
    /// Those that had to be replaced on the way to a rest, which puts them right, and where.
    owed: HashSet<Rgb, FixedState>,
    owed_area: Option<Rect>,
}

impl<'a> Screen<'a> {
    fn new(scene: &'a Scene<'a>, first_frame: usize) -> Self {
        Self {
            canvases: [scene; 2].map(Canvas::opaque),
            first_frame,
            stand_ins: ColourMap::default(),
            owed: HashSet::default(),
            owed_area: None,
        }
    }

    /// What takes the screen to the next frame, which differs from the last within `areas`.
    fn show(&mut self, frame: usize, mut areas: Vec<Rect>, is_rest: bool) -> gif::Frame<'static> {
        let is_first = frame == self.first_frame;
        let mut repaid = HashSet::default();
        if is_rest {
            areas.extend(self.owed_area.take());
            repaid = std::mem::take(&mut self.owed);
        }
        let change = Change { frame, areas, is_first, repaid };
        let mut found = ColourMap::<u64>::default();
        change.visit_runs(&mut self.canvases, |run, colour| {
            *found.entry(colour).or_default() += run.width() as u64;
        });

        // The first frame covers everything. The others need an index for what they leave alone.
        let (mut palette, indices) = self.palette(&found, if is_first { 256 } else { 255 });
        let area = Rect::around(&change.areas);
        for (&colour, &index) in &indices {
            let stand_in = palette[usize::from(index)];
            if stand_in != colour && is_rest {
                self.stand_ins.insert(colour, stand_in);
            } else if stand_in != self.shown(colour) {
                self.owed.insert(colour);
                self.owed_area = Some(self.owed_area.map_or(area, |owed| owed.union(area)));
            }
        }
        let transparent = (!is_first).then_some(palette.len() as u8);
        palette.extend(transparent.map(|_| Rgb::default()));

        let mut buffer = vec![transparent.unwrap_or(0); area.pixels()];
        change.visit_runs(&mut self.canvases, |run, colour| {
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

    fn shown(&self, colour: Rgb) -> Rgb {
        self.stand_ins.get(&colour).copied().unwrap_or(colour)
    }

    /// At most `size` colours for those that were `found` so often, and the index of each.
    fn palette(&self, found: &ColourMap<u64>, size: usize) -> (Vec<Rgb>, ColourMap<u8>) {
        let mut counts = BTreeMap::new();
        for (&colour, count) in found {
            *counts.entry(self.shown(colour)).or_insert(0) += count;
        }
        let (palette, indices) = quantise::reduce(&counts, size);
        (palette, found.keys().map(|&colour| (colour, indices[&self.shown(colour)])).collect())
    }
}

/// What a frame changes.
struct Change {
    frame: usize,
    areas: Vec<Rect>,
    is_first: bool,
    /// Pixels of these colours count as changed.
    repaid: HashSet<Rgb, FixedState>,
}

impl Change {
    /// Visits the runs of changed pixels of one colour. Drawing the frame before again costs less
    /// than keeping it would on a large canvas.
    fn visit_runs(&self, [now, before]: &mut [Canvas; 2], mut visit: impl FnMut(Rect, Rgb)) {
        let (frame, repays) = (self.frame, !self.repaid.is_empty());
        for band in self.areas.iter().flat_map(|&area| Patch { frame, area }.bands()) {
            let mut old_rows =
                (!self.is_first).then(|| before.draw(Patch { frame: frame - 1, ..band }));
            for (y, new) in (band.area.top..).zip(now.draw(band)) {
                let (old, width) = (old_rows.as_mut().and_then(Iterator::next), new.len());
                let is_changed = |x: usize| {
                    old.is_none_or(|old| old[x] != new[x])
                        || repays && self.repaid.contains(&without_opacity(new[x]))
                };
                let mut x = if old == Some(new) && !repays { width } else { 0 };
                while let Some(start) = (x..width).find(|&x| is_changed(x)) {
                    let is_end = |&x: &usize| new[x] != new[start] || !is_changed(x);
                    x = (start..width).find(is_end).unwrap_or(width);
                    let run = Rect::sized(band.area.left + start as i32, y, (x - start) as i32, 1);
                    visit(run, without_opacity(new[start]));
                }
            }
        }
    }
}
