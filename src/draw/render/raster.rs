//! Turns an area of a scene into pixels.
//!
//! A pixel comes out the same whichever area it is drawn in. So a large picture can be drawn in
//! bands, on several threads, and an animation can redraw only what changes.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use image::RgbImage;
use tiny_skia::{FillRule, Mask, Transform};

use crate::draw::scene::{FrameRange, Item, NotchedRect, Rect, Rgb, Scene, Symbol};

/// Red, green, blue and alpha, not premultiplied.
pub(super) type Pixel = [u8; 4];

pub(super) fn without_alpha([red, green, blue, _]: Pixel) -> Rgb {
    [red, green, blue]
}

pub(super) fn opaque([red, green, blue]: Rgb) -> Pixel {
    [red, green, blue, u8::MAX]
}

/// An area of one frame.
#[derive(Clone, Copy)]
pub(super) struct FrameArea {
    pub frame: usize,
    pub area: Rect,
}

impl FrameArea {
    /// Cuts the area into horizontal bands that fit a processor's cache. The bands don't depend on
    /// the number of threads, so neither do a file's bytes.
    pub fn bands(self) -> impl Iterator<Item = Self> {
        // A layer also looks at the cells just outside a band, so a thin band is mostly waste. In a
        // wide picture, a band may therefore have more pixels than usual, to get enough rows.
        const USUAL_PIXELS: i32 = 1 << 16;
        const MAX_PIXELS: i32 = 1 << 19;
        const ENOUGH_ROWS: i32 = 96;

        let Self { frame, area } = self;
        let usual_height = USUAL_PIXELS / area.width();
        let max_height = MAX_PIXELS / area.width();
        let height = usual_height.max(max_height.min(ENOUGH_ROWS));
        (area.top..area.bottom).step_by(height as usize).map(move |top| {
            let bottom = area.bottom.min(top + height);
            Self { frame, area: Rect { top, bottom, ..area } }
        })
    }
}

/// Returns a whole frame as an image without transparency.
pub(crate) fn image(scene: &Scene, frame: usize) -> RgbImage {
    let area = scene.bounds;
    let mut image = RgbImage::new(area.width() as u32, area.height() as u32);
    let mut image_pixels = image.as_chunks_mut().0.iter_mut();
    let mut rasteriser = Rasteriser::opaque(scene);
    for band in (FrameArea { frame, area }).bands() {
        for row in rasteriser.draw(band) {
            for (&pixel, image_pixel) in row.iter().zip(&mut image_pixels) {
                *image_pixel = without_alpha(pixel);
            }
        }
    }
    image
}

/// Draws one area of a scene after another, and keeps its memory and its glyphs in between.
pub(super) struct Rasteriser<'a> {
    scene: &'a Scene<'a>,
    /// The pixel wherever no item is drawn.
    pub background: Pixel,
    buffer: PixelBuffer,
    masks: MaskCache,
}

impl<'a> Rasteriser<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        // A transparent background keeps the paper's colour, for viewers that ignore alpha.
        let [red, green, blue] = scene.paper;
        let alpha = if scene.is_transparent { 0 } else { u8::MAX };
        Self {
            scene,
            background: [red, green, blue, alpha],
            buffer: PixelBuffer::default(),
            masks: MaskCache::default(),
        }
    }

    /// Returns a rasteriser that draws the background even if the scene is transparent.
    pub fn opaque(scene: &'a Scene<'a>) -> Self {
        Self { background: opaque(scene.paper), ..Self::new(scene) }
    }

    /// Draws an area, and returns its rows from the top down.
    pub fn draw(&mut self, part: FrameArea) -> impl Iterator<Item = &[Pixel]> {
        let Self { scene, background, buffer, masks } = self;
        masks.limit_size();
        buffer.reset(part.area, *background);
        scene.walk(part.area, FrameRange::only(part.frame), |item, _| match item {
            // A large board has millions of polygons and little else. This saves a call for each.
            Item::Polygon { notched, fill, outline, width } => {
                buffer.fill_polygon(notched, fill, outline, width);
            }
            _ => draw_item(buffer, masks, item),
        });
        buffer.rows()
    }
}

fn draw_item(buffer: &mut PixelBuffer, masks: &mut MaskCache, item: Item) {
    match item {
        Item::Rect(rect, colour) => buffer.fill_rect(rect, colour),
        Item::Polygon { notched, fill, outline, width } => {
            buffer.fill_polygon(notched, fill, outline, width);
        }
        Item::Symbol { symbol, x, y, size, colour } => {
            let bounds = item.bounds();
            // A line of text may reach into the area with only some of its glyphs.
            if bounds.meets(buffer.area) {
                buffer.fill_mask(bounds, masks.get(symbol, x, y, size, bounds), colour);
            }
        }
        Item::Text(text) => {
            for glyph in text.outlines() {
                draw_item(buffer, masks, glyph);
            }
        }
        Item::Faded(&unfaded, opacity) => {
            buffer
                .draw_faded(unfaded.bounds(), opacity, |buffer| draw_item(buffer, masks, unfaded));
        }
    }
}

/// The masks of the symbols drawn so far. A mask has a byte for each pixel of a symbol's bounds,
/// which says how much of that pixel the symbol covers.
#[derive(Default)]
struct MaskCache(HashMap<MaskKey, Vec<u8>, FixedState>);

/// All that a mask depends on. Floats are kept as their bits, which can be hashed.
#[derive(PartialEq, Eq, Hash)]
struct MaskKey {
    symbol_id: u32,
    origin_x_bits: u32,
    origin_y_bits: u32,
    size_bits: u32,
    width: u32,
    height: u32,
}

impl MaskCache {
    /// Returns the mask of a symbol at `x`, `y` that has these `bounds`.
    fn get(&mut self, symbol: &Symbol, x: f32, y: f32, size: f32, bounds: Rect) -> &[u8] {
        // Counting from the corner of the bounds lets the same digit in many cells share a mask.
        let origin_x = x - bounds.left as f32;
        let origin_y = y - bounds.top as f32;
        let width = bounds.width() as u32;
        let height = bounds.height() as u32;
        let key = MaskKey {
            symbol_id: symbol.id,
            origin_x_bits: origin_x.to_bits(),
            origin_y_bits: origin_y.to_bits(),
            size_bits: size.to_bits(),
            width,
            height,
        };
        self.0.entry(key).or_insert_with(|| {
            let Some(mut mask) = Mask::new(width, height) else { return Vec::new() };
            let scale = size / Symbol::EM;
            let transform = Transform::from_row(scale, 0.0, 0.0, scale, origin_x, origin_y);
            let anti_alias = true;
            mask.fill_path(&symbol.path, FillRule::Winding, anti_alias, transform);
            mask.take()
        })
    }

    /// Forgets all masks if there are too many. Text in motion has a new size in every frame.
    fn limit_size(&mut self) {
        const MAX_MASKS: usize = 4096;
        if self.0.len() > MAX_MASKS {
            self.0.clear();
        }
    }
}

/// The pixels of an area. Whatever is drawn outside the area is cut off.
#[derive(Default)]
struct PixelBuffer {
    area: Rect,
    /// The number of pixels from the start of one row to the start of the next.
    stride: usize,
    pixels: Vec<Pixel>,
    /// Memory that [`Self::draw_faded`] uses again and again.
    scratch: Vec<Pixel>,
}

impl PixelBuffer {
    /// Makes the buffer stand for `area`, and fills it with the background.
    fn reset(&mut self, area: Rect, background: Pixel) {
        self.area = area;
        // Rows that are a large power of two apart push each other out of the processor's cache.
        // Setting this bit prevents that, at the cost of 16 unused pixels at most.
        self.stride = area.width() as usize | 16;
        self.pixels.clear();
        self.pixels.resize(self.stride * area.height() as usize, background);
    }

    fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.stride).map(|row| &row[..self.area.width() as usize])
    }

    /// Visits the rows of a rectangle, which must lie within the area.
    #[inline(always)]
    fn visit_rows(&mut self, rect: Rect, mut visit: impl FnMut(&mut [Pixel])) {
        let width = rect.width() as usize;
        let left = (rect.left - self.area.left) as usize;
        let mut start = (rect.top - self.area.top) as usize * self.stride + left;
        for _ in rect.top..rect.bottom {
            visit(&mut self.pixels[start..start + width]);
            start += self.stride;
        }
    }

    #[inline(always)]
    fn fill_rect(&mut self, rect: Rect, colour: Rgb) {
        let rect = rect.intersect(self.area);
        let pixel = opaque(colour);
        // Most of a large board's rectangles are a few pixels wide, where a loop is slow to start.
        match rect.width() {
            ..=0 => {}
            1..=3 => self.visit_rows(rect, |row| fill_short_row(row, [pixel; 1])),
            4..=12 => self.visit_rows(rect, |row| fill_short_row(row, [pixel; 4])),
            _ => self.visit_rows(rect, |row| row.fill(pixel)),
        }
    }

    #[inline]
    fn fill_polygon(&mut self, notched: NotchedRect, fill: Rgb, outline: Rgb, width: i32) {
        notched.paint(
            fill,
            outline,
            width,
            #[inline(always)]
            |rect, colour| self.fill_rect(rect, colour),
        );
    }

    /// Paints a colour through a mask that has a byte of coverage for each pixel of `bounds`,
    /// which must meet the area.
    fn fill_mask(&mut self, bounds: Rect, mask: &[u8], colour: Rgb) {
        let rect = bounds.intersect(self.area);
        let hidden_rows = (rect.top - bounds.top) as usize;
        let hidden_columns = (rect.left - bounds.left) as usize;
        let mut mask_rows = mask
            .chunks(bounds.width() as usize)
            .skip(hidden_rows)
            .map(|row| &row[hidden_columns..]);
        self.visit_rows(rect, |row| {
            for (pixel, &coverage) in row.iter_mut().zip(mask_rows.next().unwrap_or_default()) {
                *pixel = cover(*pixel, colour, coverage);
            }
        });
    }

    /// Shows what `draw` paints within `bounds` at an `opacity` out of [`Item::OPAQUE`].
    ///
    /// It is drawn in full, and then mixed with the pixels from before. A shape whose parts
    /// overlap, such as a polygon's fill on its outline, thus fades as a whole.
    fn draw_faded(&mut self, bounds: Rect, opacity: u8, draw: impl FnOnce(&mut Self)) {
        if !bounds.meets(self.area) {
            return;
        }
        let rect = bounds.intersect(self.area);
        let mut before = std::mem::take(&mut self.scratch);
        before.clear();
        self.visit_rows(rect, |row| before.extend_from_slice(row));
        draw(self);

        let mut old_rows = before.chunks(rect.width() as usize);
        // Most pixels are like the one before, so the last mix is remembered.
        let mut last_pair = [Pixel::default(); 2];
        let mut last_mix = Pixel::default();
        self.visit_rows(rect, |row| {
            for (new, &old) in row.iter_mut().zip(old_rows.next().unwrap_or_default()) {
                if [old, *new] != last_pair {
                    last_pair = [old, *new];
                    last_mix = mix(old, *new, opacity.into(), Item::OPAQUE.into());
                }
                *new = last_mix;
            }
        });
        self.scratch = before;
    }
}

/// Fills a row without a loop, by copying `pixels` to its start, its middle and its end. The copies
/// may overlap, so the row may be from one to three times as long as `pixels`.
#[inline(always)]
fn fill_short_row<const COUNT: usize>(row: &mut [Pixel], pixels: [Pixel; COUNT]) {
    let last_start = row.len() - COUNT;
    for start in [0, last_start / 2, last_start] {
        row[start..start + COUNT].copy_from_slice(&pixels);
    }
}

/// Returns a pixel after a colour has been painted over `coverage` 255ths of it.
fn cover(old: Pixel, colour: Rgb, coverage: u8) -> Pixel {
    // Eight levels of coverage look as smooth as 255, and take far fewer entries in a palette.
    const LEVELS: u32 = 8;
    let nearest_level = (u32::from(coverage) * LEVELS + 127) / 255;
    mix(old, opaque(colour), nearest_level, LEVELS)
}

/// Returns the pixel that lies `share` out of `whole` of the way from `old` to `new`. Each counts
/// in proportion to its alpha, so the colour of a transparent pixel never shows.
#[inline]
fn mix(old: Pixel, new: Pixel, share: u32, whole: u32) -> Pixel {
    const ALPHA: usize = 3;

    let old_weight = (whole - share) * u32::from(old[ALPHA]);
    let new_weight = share * u32::from(new[ALPHA]);
    if new_weight == 0 {
        return old;
    }
    let total_weight = old_weight + new_weight;
    let mixed = |channel: usize| {
        (u32::from(old[channel]) * old_weight + u32::from(new[channel]) * new_weight) / total_weight
    };
    [mixed(0), mixed(1), mixed(2), total_weight / whole].map(|channel| channel as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rectangle_of_any_width_fills_just_its_own_pixels() {
        let mut buffer = PixelBuffer::default();
        for width in 0..=14 {
            buffer.reset(Rect::sized(10, 10, 16, 1), opaque([0; 3]));
            buffer.fill_rect(Rect::sized(11, 0, width, 50), [9; 3]);
            let reds: Vec<u8> = buffer.rows().flatten().map(|pixel| pixel[0]).collect();
            let expected: Vec<u8> =
                (0..16).map(|x| if (1..=width).contains(&x) { 9 } else { 0 }).collect();
            assert_eq!(reds, expected, "width {width}");
        }
    }

    #[test]
    fn the_colour_of_a_transparent_pixel_does_not_show_in_a_mix() {
        let red = [200, 0, 0, 255];
        assert_eq!(mix([0, 0, 100, 255], red, 1, 2), [100, 0, 50, 255]);
        assert_eq!(mix([0, 0, 100, 0], red, 1, 2), [200, 0, 0, 127]);
    }
}
