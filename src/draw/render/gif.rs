//! Writes GIF.
//!
//! A frame can have only 256 colours, and a board has more. But each frame holds just the pixels
//! that change, with a palette of its own, so most animations keep every colour exact. Only a frame
//! that brings too many colours at once has some of them replaced by similar ones.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};
use std::ops::Range;

use foldhash::fast::FixedState;
use palette::color_difference::EuclideanDistance;
use palette::{FromColor, Oklab, Srgb};
use rayon::prelude::*;
use salzweg::encoder::GifStyleEncoder;

use super::MinimumDelay;
use super::raster::{FrameArea, Pixel, Rasteriser, without_alpha};
use crate::draw::scene::{FrameTiming, Rect, Rgb, Scene, Timing};
use crate::error::{Diagnostic, Setting};

const MINIMUM_DELAY: MinimumDelay = MinimumDelay { format: "a GIF", milliseconds: 20 };
/// The most colours that a frame's palette can have.
const MAX_PALETTE: usize = 256;
/// In every frame but the first, this index leaves a pixel as it was.
const TRANSPARENT_INDEX: u8 = 0;

// These have a hash that is quick enough for a look-up at every run of pixels.
type ColourMap<T> = HashMap<Rgb, T, FixedState>;
type ColourSet = HashSet<Rgb, FixedState>;

/// Writes `frames` as an endless loop. Returns warnings for the user.
pub(super) fn write(
    scene: &Scene,
    frames: Range<usize>,
    timing: &Timing,
    writer: impl Write,
) -> io::Result<Vec<Diagnostic>> {
    /// Frames are collected until they have so many pixels, and are then compressed in parallel.
    const BATCH_PIXELS: usize = 1 << 24;

    let width = scene.bounds.width() as u16;
    let height = scene.bounds.height() as u16;
    let mut encoder = gif::Encoder::new(writer, width, height, &[]).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;

    let mut builder = FrameBuilder::new(scene, frames.start);
    let mut batch = Vec::new();
    let mut batch_pixels = 0;
    for (frame, areas) in frames.clone().zip(scene.changed_areas(frames.clone())) {
        let gif_frame = builder.build(frame, areas, timing.frames[frame]);
        batch_pixels += gif_frame.buffer.len();
        batch.push(gif_frame);
        if batch_pixels >= BATCH_PIXELS || frame + 1 == frames.end {
            write_batch(&mut encoder, std::mem::take(&mut batch))?;
            batch_pixels = 0;
        }
    }
    encoder.into_inner().map_err(io_error)?;

    let mut warnings = Vec::new();
    if !builder.replacements.is_empty() {
        let cause = "a frame has more new colours than a GIF's 256, so similar ones are merged and \
                     neighbours kept distinct";
        let action = "write an .apng, which keeps them all";
        warnings.push(Diagnostic::new(cause).or_set(Setting::Output, action));
    }
    if scene.is_transparent {
        let cause = "a GIF can't blend into what lies under it, so it has its theme's background";
        let action = "write an .apng, which stays transparent";
        warnings.push(Diagnostic::new(cause).or_set(Setting::Output, action));
    }
    warnings.extend(MINIMUM_DELAY.warning(&timing.frames[frames]));
    Ok(warnings)
}

/// Compresses frames in parallel, and writes them in order.
fn write_batch(
    encoder: &mut gif::Encoder<impl Write>,
    mut batch: Vec<gif::Frame>,
) -> io::Result<()> {
    /// Each thread at work has an LZW dictionary, so this bounds the memory on many cores.
    const MAX_THREADS: usize = 16;

    let frames_per_thread = batch.len().div_ceil(MAX_THREADS);
    batch.par_iter_mut().with_min_len(frames_per_thread).try_for_each(compress)?;
    for frame in batch {
        encoder.write_lzw_pre_encoded_frame(&frame).map_err(io_error)?;
    }
    Ok(())
}

/// Replaces a frame's indices by their number of bits and their LZW codes.
///
/// The `gif` crate could do this, but its encoder is slower, and compressing is most of the work on
/// a GIF.
fn compress(frame: &mut gif::Frame) -> io::Result<()> {
    /// The format has no narrower indices than this.
    const MIN_INDEX_BITS: u32 = 2;

    let colours = frame.palette.as_ref().map_or(0, |palette| palette.len() / size_of::<Rgb>());
    let index_bits = colours.next_power_of_two().ilog2().max(MIN_INDEX_BITS) as u8;
    let mut data = vec![index_bits];
    GifStyleEncoder::encode(&frame.buffer[..], &mut data, index_bits).map_err(io::Error::other)?;
    frame.buffer = data.into();
    Ok(())
}

/// Unwraps an I/O error, so that the caller can still recognise a closed pipe.
fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}

/// Builds a GIF's frames in order, and remembers where the viewer's colours differ from the
/// scene's.
struct FrameBuilder<'a> {
    rasterisers: RasteriserPair<'a>,
    first_frame: usize,
    /// The colours that had to be replaced in a keyframe, each with its replacement. They stay
    /// replaced, or a tile would show a stripe of its true colour where a divider is taken off it.
    replacements: ColourMap<Rgb>,
    /// The colours that had to be replaced in a frame of motion, and the area in which they were.
    /// The next keyframe draws them again, since it usually has room for them.
    colours_to_restore: ColourSet,
    area_to_restore: Option<Rect>,
}

/// Rasterisers for a frame and for the one before. On a large picture, drawing the frame before
/// again costs less than keeping all its pixels would.
struct RasteriserPair<'a> {
    current: Rasteriser<'a>,
    previous: Rasteriser<'a>,
}

impl RasteriserPair<'_> {
    /// Returns the rows of a band, and its rows in the frame before unless this is the first.
    fn draw(
        &mut self,
        band: FrameArea,
        is_first: bool,
    ) -> (impl Iterator<Item = &[Pixel]>, Option<impl Iterator<Item = &[Pixel]>>) {
        /// Fewer pixels than this are drawn before another thread would have woken up.
        const MIN_PIXELS_FOR_THREADS: usize = 1 << 15;

        let Self { current, previous } = self;
        if is_first {
            return (current.draw(band), None);
        }
        let band_before = FrameArea { frame: band.frame - 1, ..band };
        if band.area.pixels() < MIN_PIXELS_FOR_THREADS {
            return (current.draw(band), Some(previous.draw(band_before)));
        }
        rayon::join(|| current.draw(band), || Some(previous.draw(band_before)))
    }
}

/// What a frame has of one colour.
struct ColourUse {
    /// The colour's index in the palette, if the frame turns out to have room for all its colours.
    index: usize,
    pixel_count: u64,
}

impl<'a> FrameBuilder<'a> {
    fn new(scene: &'a Scene<'a>, first_frame: usize) -> Self {
        Self {
            rasterisers: RasteriserPair {
                current: Rasteriser::opaque(scene),
                previous: Rasteriser::opaque(scene),
            },
            first_frame,
            replacements: ColourMap::default(),
            colours_to_restore: ColourSet::default(),
            area_to_restore: None,
        }
    }

    /// Builds the next frame, which differs from the one before only within `areas`.
    fn build(
        &mut self,
        frame: usize,
        areas: Vec<Rect>,
        timing: FrameTiming,
    ) -> gif::Frame<'static> {
        let change = self.plan_change(frame, areas, timing.is_keyframe);
        let transparent = if change.is_first { None } else { Some(TRANSPARENT_INDEX) };
        let first_index = usize::from(transparent.is_some());
        let mut image = IndexedImage::new(Rect::around(&change.areas));

        // Most frames have room for all their colours, so indices are given out as colours are met.
        let mut palette = Vec::new();
        let mut uses = ColourMap::<ColourUse>::default();
        change.visit_runs(&mut self.rasterisers, |run, colour| {
            let colour_use = uses.entry(colour).or_insert_with(|| {
                let index = first_index + palette.len();
                palette.push(colour);
                ColourUse { index, pixel_count: 0 }
            });
            colour_use.pixel_count += run.width() as u64;
            image.fill_run(run, colour_use.index as u8);
        });
        for colour in &mut palette {
            *colour = self.shown_colour(*colour);
        }

        // If they were too many, the frame is drawn again with fewer.
        let room = MAX_PALETTE - first_index;
        if palette.len() > room {
            let reduced = self.reduce_colours(&uses, room);
            self.record_replacements(&reduced, image.area, timing.is_keyframe);
            change.visit_runs(&mut self.rasterisers, |run, colour| {
                image.fill_run(run, first_index as u8 + reduced.indices[&colour]);
            });
            palette = reduced.colours;
        }
        if let Some(index) = transparent {
            palette.insert(index.into(), Rgb::default());
        }
        image.crop_to_filled();

        let rounded_hundredths = (MINIMUM_DELAY.milliseconds_for(timing) + 5) / 10;
        gif::Frame {
            delay: u16::try_from(rounded_hundredths).unwrap_or(u16::MAX),
            left: image.area.left as u16,
            top: image.area.top as u16,
            width: image.area.width() as u16,
            height: image.area.height() as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent,
            palette: Some(palette.into_flattened()),
            buffer: image.indices.into(),
            ..gif::Frame::default()
        }
    }

    /// Decides what a frame has to draw. A keyframe also takes on the colours to be restored.
    fn plan_change(
        &mut self,
        frame: usize,
        mut areas: Vec<Rect>,
        is_keyframe: bool,
    ) -> FrameChange {
        let mut colours_to_restore = ColourSet::default();
        if is_keyframe {
            areas.extend(self.area_to_restore.take());
            colours_to_restore = std::mem::take(&mut self.colours_to_restore);
        }
        // If the areas overlap much, it is less work to draw the one rectangle around them.
        let around = Rect::around(&areas);
        if areas.iter().map(|area| area.pixels()).sum::<usize>() > around.pixels() {
            areas = vec![around];
        }
        FrameChange { frame, areas, is_first: frame == self.first_frame, colours_to_restore }
    }

    /// Returns the colour that the viewer shows for one of the scene's.
    fn shown_colour(&self, colour: Rgb) -> Rgb {
        self.replacements.get(&colour).copied().unwrap_or(colour)
    }

    /// Chooses at most `size` colours for a frame, keeping to the replacements made so far.
    fn reduce_colours(&self, uses: &ColourMap<ColourUse>, size: usize) -> ReducedPalette {
        let mut pixel_counts = BTreeMap::new();
        for (&colour, colour_use) in uses {
            *pixel_counts.entry(self.shown_colour(colour)).or_insert(0) += colour_use.pixel_count;
        }
        let shown = quantise(&pixel_counts, size);
        let indices = uses
            .keys()
            .map(|&colour| (colour, shown.indices[&self.shown_colour(colour)]))
            .collect();
        ReducedPalette { colours: shown.colours, indices }
    }

    /// Remembers the colours that a frame replaces within `area`: for good if it is a keyframe, and
    /// otherwise until the next keyframe.
    fn record_replacements(&mut self, palette: &ReducedPalette, area: Rect, is_keyframe: bool) {
        for (&colour, &index) in &palette.indices {
            let replacement = palette.colours[usize::from(index)];
            if is_keyframe && replacement != colour {
                self.replacements.insert(colour, replacement);
            } else if replacement != self.shown_colour(colour) {
                self.colours_to_restore.insert(colour);
                self.area_to_restore =
                    Some(self.area_to_restore.map_or(area, |all| all.union(area)));
            }
        }
    }
}

/// The pixels of a GIF's frame, as indices into its palette.
struct IndexedImage {
    area: Rect,
    indices: Vec<u8>,
    /// The rectangle around all the runs that have been filled.
    filled: Option<Rect>,
}

impl IndexedImage {
    fn new(area: Rect) -> Self {
        Self { area, indices: vec![TRANSPARENT_INDEX; area.pixels()], filled: None }
    }

    /// Fills a rectangle that is one pixel high.
    fn fill_run(&mut self, run: Rect, index: u8) {
        let start = self.position(run.left, run.top);
        self.indices[start..start + run.pixels()].fill(index);
        self.filled = Some(self.filled.map_or(run, |filled| filled.union(run)));
    }

    /// Cuts off the transparent edges, which take as long to compress as any other pixels. When a
    /// whole caption is drawn anew, for example, often only its last digit differs.
    fn crop_to_filled(&mut self) {
        // A frame can't be empty, so it keeps one pixel if nothing has changed.
        let kept = self.filled.unwrap_or(Rect::sized(self.area.left, self.area.top, 1, 1));
        let width = kept.width() as usize;
        for (row, y) in (kept.top..kept.bottom).enumerate() {
            let start = self.position(kept.left, y);
            self.indices.copy_within(start..start + width, row * width);
        }
        self.indices.truncate(kept.pixels());
        self.indices.shrink_to_fit();
        self.area = kept;
    }

    /// Returns where a pixel of the picture is in `indices`.
    fn position(&self, x: i32, y: i32) -> usize {
        ((y - self.area.top) * self.area.width() + x - self.area.left) as usize
    }
}

/// What one frame has to draw.
struct FrameChange {
    frame: usize,
    /// No pixel changes outside these.
    areas: Vec<Rect>,
    /// In the file's first frame, every pixel counts as changed.
    is_first: bool,
    /// Pixels of these colours count as changed too.
    colours_to_restore: ColourSet,
}

impl FrameChange {
    /// Visits each horizontal run of changed pixels that have one colour.
    fn visit_runs(&self, rasterisers: &mut RasteriserPair, mut visit: impl FnMut(Rect, Rgb)) {
        let frame = self.frame;
        for band in self.areas.iter().flat_map(|&area| FrameArea { frame, area }.bands()) {
            let (new_rows, mut old_rows) = rasterisers.draw(band, self.is_first);
            for (y, new_row) in (band.area.top..).zip(new_rows) {
                let old_row = old_rows.as_mut().and_then(Iterator::next);
                self.visit_runs_in_row(old_row, new_row, |columns, colour| {
                    let left = band.area.left + columns.start as i32;
                    visit(Rect::sized(left, y, columns.len() as i32, 1), colour);
                });
            }
        }
    }

    /// Visits the columns and the colour of each run in one row. The first frame has no `old` row.
    #[inline]
    fn visit_runs_in_row(
        &self,
        old: Option<&[Pixel]>,
        new: &[Pixel],
        mut visit: impl FnMut(Range<usize>, Rgb),
    ) {
        let restores_colours = !self.colours_to_restore.is_empty();
        // Most rows are unchanged, and comparing them whole is quick.
        if old == Some(new) && !restores_colours {
            return;
        }
        let is_changed = |x: usize| {
            old.is_none_or(|old| old[x] != new[x])
                || (restores_colours && self.colours_to_restore.contains(&without_alpha(new[x])))
        };
        let width = new.len();
        let mut end = 0;
        while let Some(start) = (end..width).find(|&x| is_changed(x)) {
            end = (start..width).find(|&x| new[x] != new[start] || !is_changed(x)).unwrap_or(width);
            visit(start..end, without_alpha(new[start]));
        }
    }
}

/// A palette, and for each of the original colours the index of the one that stands for it.
struct ReducedPalette {
    colours: Vec<Rgb>,
    indices: ColourMap<u8>,
}

/// Chooses at most `size` of the colours, so that none is far from the nearest that is chosen.
///
/// The usual quantisers minimise the average error, which can merge two neighbouring tiles and
/// shifts white, black and red. This one keeps choosing the colour that is worst served so far, and
/// leaves the chosen colours exact.
fn quantise(pixel_counts: &BTreeMap<Rgb, u64>, size: usize) -> ReducedPalette {
    /// This is farther than any two colours are, and still finite when multiplied by a weight.
    const UNSERVED: f32 = 1e6;

    struct WeightedColour {
        rgb: Rgb,
        oklab: Oklab,
        weight: f32,
        /// The index of the nearest chosen colour, and the square of the distance to it.
        nearest: u8,
        error: f32,
    }

    if pixel_counts.len() <= size {
        let colours: Vec<Rgb> = pixel_counts.keys().copied().collect();
        let indices = colours.iter().copied().zip(0..=u8::MAX).collect();
        return ReducedPalette { colours, indices };
    }
    let mut originals: Vec<WeightedColour> = pixel_counts
        .iter()
        .map(|(&rgb, &pixel_count)| WeightedColour {
            rgb,
            oklab: to_oklab(rgb),
            // Large areas matter more than the smoothed edges of letters.
            weight: (pixel_count as f32).sqrt(),
            nearest: 0,
            error: UNSERVED,
        })
        .collect();

    let mut colours = Vec::new();
    for index in (0..=u8::MAX).take(size) {
        let worst_served = originals
            .iter()
            .max_by(|a, b| (a.error * a.weight).total_cmp(&(b.error * b.weight)))
            .expect("there are more colours than the palette has room for");
        colours.push(worst_served.rgb);
        let chosen = worst_served.oklab;
        for original in &mut originals {
            let error = original.oklab.distance_squared(chosen);
            if error < original.error {
                original.error = error;
                original.nearest = index;
            }
        }
    }
    let indices = originals.iter().map(|original| (original.rgb, original.nearest)).collect();
    ReducedPalette { colours, indices }
}

/// Converts in double precision and rounds, because systems differ in the last bit of a cube root,
/// and would then choose different colours.
fn to_oklab(rgb: Rgb) -> Oklab {
    let exact: Oklab<f64> = Oklab::from_color(Srgb::from(rgb).into_linear::<f64>());
    Oklab::new(exact.l as f32, exact.a as f32, exact.b as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_cropped_to_its_runs() {
        let mut image = IndexedImage::new(Rect::sized(10, 20, 6, 5));
        image.fill_run(Rect::sized(13, 21, 2, 1), 7);
        image.fill_run(Rect::sized(12, 23, 1, 1), 9);
        image.crop_to_filled();
        assert_eq!(image.area, Rect::sized(12, 21, 3, 3));
        assert_eq!(image.indices, [0, 7, 7, 0, 0, 0, 9, 0, 0]);
    }

    #[test]
    fn a_frame_decodes_wherever_its_last_code_ends() {
        let mut rng = fastrand::Rng::with_seed(1);
        for width in 1..=400 {
            let colours = rng.usize(1..=MAX_PALETTE);
            let indices: Vec<u8> = (0..width).map(|_| rng.usize(..colours) as u8).collect();
            let palette = vec![0; 3 * colours];
            let frame = gif::Frame::from_palette_pixels(width, 1, indices.clone(), palette, None);
            let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[]).unwrap();
            write_batch(&mut encoder, vec![frame]).unwrap();

            let file = encoder.into_inner().unwrap();
            let mut decoder = gif::Decoder::new(&file[..]).unwrap();
            assert_eq!(decoder.read_next_frame().unwrap().unwrap().buffer, indices);
        }
    }

    #[test]
    fn a_rare_but_distant_colour_is_kept_and_a_near_one_merged() {
        let white = [255, 255, 255];
        let off_white = [254, 254, 254];
        let red = [255, 0, 0];
        let palette = quantise(&BTreeMap::from([(white, 9000), (off_white, 5000), (red, 1)]), 2);
        assert_eq!(palette.colours, [white, red]);
        assert_eq!(palette.indices[&off_white], 0);
        assert_eq!(palette.indices[&red], 1);
    }
}
