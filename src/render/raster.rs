//! Turning an area of a scene into pixels. A pixel is the same whichever area it is drawn in.

use std::collections::HashMap;

use image::RgbImage;
use tiny_skia::{FillRule, Mask, Transform};

use crate::colour::{Rgb, WHITE};
use crate::scene::{Item, Life, Point, Rect, Scene, Shape};

/// Cuts an area into strips that fit a processor's cache. They don't depend on the number of
/// threads, so neither does a file's content.
pub(super) fn bands(area: Rect) -> Vec<Rect> {
    const PIXELS: i32 = 1 << 19;
    let height = (PIXELS / area.width()).max(1);
    let tops = (area.top..area.bottom).step_by(height as usize);
    tops.map(|top| Rect { top, bottom: area.bottom.min(top + height), ..area }).collect()
}

pub(crate) fn render(scene: &Scene, frame: usize, area: Rect) -> RgbImage {
    let mut image = RgbImage::new(area.width() as u32, area.height() as u32);
    image.fill(WHITE[0]);
    let mut canvas = Canvas { area, pixels: image.as_chunks_mut().0 };
    let mut masks = HashMap::new();
    scene.walk(area, Life::only(frame), |item, _| match item {
        Item::Rect(rect, colour) => canvas.fill(rect, colour),
        Item::Polygon { corners, fill, outline, width } => {
            canvas.fill_polygon(corners, fill);
            if width > 0 {
                for_each_edge(corners, |a, b| canvas.fill(Rect::line(a, b, width), outline));
            }
        }
        Item::Stamp { shape, x, y, size, colour } => {
            let bounds = item.bounds();
            let (x, y) = (x - bounds.left as f32, y - bounds.top as f32);
            let key = (shape.id, [x, y, size].map(f32::to_bits), bounds.width(), bounds.height());
            let mask = masks.entry(key).or_insert_with(|| {
                let mut mask = Mask::new(bounds.width() as u32, bounds.height() as u32)?;
                let transform =
                    Transform::from_row(size / Shape::EM, 0.0, 0.0, size / Shape::EM, x, y);
                mask.fill_path(&shape.path, FillRule::Winding, true, transform);
                Some(mask)
            });
            mask.iter().for_each(|mask| canvas.blend(bounds, mask.data(), colour));
        }
    });
    image
}

fn for_each_edge(corners: &[Point], mut visit: impl FnMut(Point, Point)) {
    let mut previous = corners[corners.len() - 1];
    for &corner in corners {
        visit(std::mem::replace(&mut previous, corner), corner);
    }
}

struct Canvas<'a> {
    area: Rect,
    pixels: &'a mut [Rgb],
}

impl Canvas<'_> {
    /// The pixels of one row of a rectangle that lies within the area.
    fn row(&mut self, rect: Rect, y: i32) -> &mut [Rgb] {
        let start = (y - self.area.top) as usize * self.area.width() as usize
            + (rect.left - self.area.left) as usize;
        &mut self.pixels[start..start + rect.width() as usize]
    }

    fn fill(&mut self, rect: Rect, colour: Rgb) {
        let rect = rect.intersect(self.area);
        match rect.width() {
            ..=0 => {}
            // Most of a large board's rectangles are upright outlines.
            1 => (rect.top..rect.bottom).for_each(|y| self.row(rect, y)[0] = colour),
            _ => (rect.top..rect.bottom).for_each(|y| self.row(rect, y).fill(colour)),
        }
    }

    /// Fills the slabs between the corners' heights. Scenes only have polygons that a level line
    /// crosses once.
    fn fill_polygon(&mut self, corners: &[Point], colour: Rgb) {
        let bottom = corners.iter().map(|corner| corner.y).max().unwrap_or(0);
        let mut top = corners.iter().map(|corner| corner.y).min().unwrap_or(0);
        while top < bottom {
            let mut slab = Rect { left: i32::MAX, top, right: i32::MIN, bottom };
            for_each_edge(corners, |a, b| {
                if (a.y <= top) != (b.y <= top) {
                    slab.left = slab.left.min(a.x);
                    slab.right = slab.right.max(a.x);
                    slab.bottom = slab.bottom.min(a.y.max(b.y));
                }
            });
            self.fill(slab, colour);
            top = slab.bottom;
        }
    }

    fn blend(&mut self, bounds: Rect, coverage: &[u8], colour: Rgb) {
        // Few steps of coverage look as smooth as many, and spare a GIF's palette.
        const STEPS: u32 = 8;
        let rect = bounds.intersect(self.area);
        for y in rect.top..rect.bottom {
            let coverage =
                &coverage[((y - bounds.top) * bounds.width() + rect.left - bounds.left) as usize..];
            for (pixel, &coverage) in
                self.row(rect, y).iter_mut().zip(coverage).filter(|(_, coverage)| **coverage > 0)
            {
                let share = (u32::from(coverage) * STEPS + 127) / 255;
                let mix = |old: u8, new: u8| {
                    ((u32::from(old) * (STEPS - share) + u32::from(new) * share) / STEPS) as u8
                };
                *pixel = [0, 1, 2].map(|channel| mix(pixel[channel], colour[channel]));
            }
        }
    }
}
