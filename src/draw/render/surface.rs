//! Pixels, and painting on them.

use crate::draw::scene::{Item, NotchedRect, Rect, Rgb};

/// Red, green, blue and opacity, not premultiplied.
pub(super) type Pixel = [u8; 4];

pub(super) fn without_opacity([red, green, blue, _]: Pixel) -> Rgb {
    [red, green, blue]
}

pub(super) fn opaque([red, green, blue]: Rgb) -> Pixel {
    [red, green, blue, 255]
}

/// The pixels of an area. What is painted outside it is cut off.
#[derive(Default)]
pub(super) struct Surface {
    area: Rect,
    /// From one row to the next.
    stride: usize,
    pixels: Vec<Pixel>,
    /// Memory for [`Self::faintly`].
    spare: Vec<Pixel>,
}

impl Surface {
    pub fn clear(&mut self, area: Rect, ground: Pixel) {
        // Rows that are a power of two apart would push each other out of the processor's cache.
        (self.area, self.stride) = (area, area.width() as usize | 16);
        self.pixels.clear();
        self.pixels.resize(self.stride * area.height() as usize, ground);
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.stride).map(|row| &row[..self.area.width() as usize])
    }

    /// Visits the rows of a rectangle that lies in the area.
    #[inline(always)]
    fn paint(&mut self, rect: Rect, mut visit: impl FnMut(&mut [Pixel])) {
        let (left, width) = ((rect.left - self.area.left) as usize, rect.width() as usize);
        let mut start = (rect.top - self.area.top) as usize * self.stride + left;
        for _ in rect.top..rect.bottom {
            visit(&mut self.pixels[start..start + width]);
            start += self.stride;
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, rect: Rect, colour: Rgb) {
        let (rect, pixel) = (rect.intersect(self.area), opaque(colour));
        // Most of a large board's rectangles are a few pixels wide, and are filled sooner by three
        // stores that overlap than by a loop.
        match rect.width() {
            ..=0 => {}
            1..=3 => self.paint(rect, |row| store_thrice(row, [pixel; 1])),
            4..=12 => self.paint(rect, |row| store_thrice(row, [pixel; 4])),
            _ => self.paint(rect, |row| row.fill(pixel)),
        }
    }

    #[inline]
    pub fn polygon(&mut self, notched: NotchedRect, fill: Rgb, outline: Rgb, width: i32) {
        notched.paint(
            fill,
            outline,
            width,
            #[inline(always)]
            |rect, colour| self.fill(rect, colour),
        );
    }

    /// Lets what `draw` paints within `bounds` cover the pixels there only with an `opacity` out of
    /// [`Item::OPAQUE`].
    pub fn faintly(&mut self, bounds: Rect, opacity: u8, draw: impl FnOnce(&mut Self)) {
        let (rect, mut before) = (bounds.intersect(self.area), std::mem::take(&mut self.spare));
        if !bounds.meets(self.area) {
            return;
        }
        before.clear();
        self.paint(rect, |row| before.extend_from_slice(row));
        draw(self);
        let (mut rows, mut last) = (before.chunks(rect.width() as usize), ([[0; 4]; 2], [0; 4]));
        self.paint(rect, |row| {
            for (new, &old) in row.iter_mut().zip(rows.next().unwrap_or_default()) {
                // Most pixels are like the one before.
                if [old, *new] != last.0 {
                    last = ([old, *new], mix(old, *new, opacity.into(), Item::OPAQUE.into()));
                }
                *new = last.1;
            }
        });
        self.spare = before;
    }

    /// Paints through a mask that has the coverage of each pixel of `bounds`.
    pub fn blend(&mut self, bounds: Rect, mask: &[u8], colour: Rgb) {
        let rect = bounds.intersect(self.area);
        let masks =
            mask.chunks(bounds.width().max(1) as usize).skip((rect.top - bounds.top) as usize);
        let mut masks = masks.map(|row| &row[(rect.left - bounds.left) as usize..]);
        if rect.width() > 0 {
            self.paint(rect, |row| {
                for (pixel, &coverage) in row.iter_mut().zip(masks.next().unwrap_or_default()) {
                    *pixel = cover(*pixel, colour, coverage);
                }
            });
        }
    }
}

/// Fills a row that is from one to three times as long as the `pixels`.
#[inline(always)]
fn store_thrice<const COUNT: usize>(row: &mut [Pixel], pixels: [Pixel; COUNT]) {
    let last = row.len() - COUNT;
    for start in [0, last / 2, last] {
        row[start..start + COUNT].copy_from_slice(&pixels);
    }
}

/// A pixel of which `coverage` 255ths are painted over.
fn cover(old: Pixel, colour: Rgb, coverage: u8) -> Pixel {
    // Few steps of coverage look as smooth as many, and spare a palette.
    const STEPS: u32 = 8;
    let share = (u32::from(coverage) * STEPS + 127) / 255;
    mix(old, opaque(colour), share, STEPS)
}

/// `share` out of so many `steps` of the way from one pixel to another.
#[inline]
fn mix(old: Pixel, new: Pixel, share: u32, steps: u32) -> Pixel {
    let (kept, added) = ((steps - share) * u32::from(old[3]), share * u32::from(new[3]));
    if added == 0 {
        return old;
    }
    let mix = |channel: usize| {
        (u32::from(old[channel]) * kept + u32::from(new[channel]) * added) / (kept + added)
    };
    [mix(0), mix(1), mix(2), (kept + added) / steps].map(|channel| channel as u8)
}
