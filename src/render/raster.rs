//! Turning an area of a scene into pixels. A pixel is the same whichever area it is drawn in.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use image::RgbImage;
use tiny_skia::{FillRule, Mask, Transform};

use crate::scene::{Item, Life, Point, Rect, Rgb, Scene, Shape};

/// Red, green, blue and opacity, not premultiplied.
pub(super) type Pixel = [u8; 4];

/// What a format without transparency shows where a scene has no ground.
const PAPER: Rgb = [255; 3];
/// A reader that ignores opacity sees paper too.
const CLEAR: Pixel = [255, 255, 255, 0];

pub(super) fn rgb([red, green, blue, _]: Pixel) -> Rgb {
    [red, green, blue]
}

fn opaque([red, green, blue]: Rgb) -> Pixel {
    [red, green, blue, 255]
}

/// Cuts an area into strips that fit a processor's cache. They don't depend on the number of
/// threads, so neither does a file's content.
pub(super) fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    // A layer also looks at the cells just outside a band, so a thin one is mostly waste.
    let height = ((1 << 16) / area.width()).max(((1 << 19) / area.width()).min(96));
    let tops = (area.top..area.bottom).step_by(height as usize);
    tops.map(move |top| Rect { top, bottom: area.bottom.min(top + height), ..area })
}

/// A whole frame, without transparency.
pub(crate) fn render(scene: &Scene, frame: usize, area: Rect) -> RgbImage {
    let mut image = RgbImage::new(area.width() as u32, area.height() as u32);
    let (mut canvas, mut pixels) = (Canvas::opaque(scene), image.as_chunks_mut().0.iter_mut());
    for band in bands(area) {
        canvas.draw(frame, band).flatten().zip(&mut pixels).for_each(|(&from, to)| *to = rgb(from));
    }
    image
}

/// Draws one area after another, and keeps its memory and its glyphs in between.
pub(super) struct Canvas<'a> {
    scene: &'a Scene<'a>,
    ground: Pixel,
    surface: Surface,
    /// Coverage, by a shape's id, and the bits of its offset and size.
    masks: HashMap<[u32; 6], Option<Mask>, FixedState>,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let ground = scene.ground.map_or(CLEAR, opaque);
        Self { scene, ground, surface: Surface::default(), masks: HashMap::default() }
    }

    pub fn opaque(scene: &'a Scene<'a>) -> Self {
        Self { ground: opaque(scene.ground.unwrap_or(PAPER)), ..Self::new(scene) }
    }

    /// The rows of an area.
    pub fn draw(&mut self, frame: usize, area: Rect) -> std::slice::Chunks<'_, Pixel> {
        let Self { scene, ground, surface, masks } = self;
        surface.area = area;
        surface.pixels.clear();
        surface.pixels.resize(area.pixels(), *ground);
        scene.walk(area, Life::only(frame), |item, _| match item {
            Item::Rect(rect, colour) => surface.fill(rect, colour),
            Item::Polygon { corners, fill, outline, width } => {
                surface.fill_polygon(corners, fill);
                if width > 0 {
                    for_each_edge(corners, |a, b| surface.fill(Rect::line(a, b, width), outline));
                }
            }
            Item::Stamp { shape, x, y, size, colour } => {
                let bounds = item.bounds();
                let (x, y) = (x - bounds.left as f32, y - bounds.top as f32);
                let (width, height) = (bounds.width() as u32, bounds.height() as u32);
                let key = [shape.id, x.to_bits(), y.to_bits(), size.to_bits(), width, height];
                let mask = masks.entry(key).or_insert_with(|| {
                    let (mut mask, scale) = (Mask::new(width, height)?, size / Shape::EM);
                    let transform = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
                    mask.fill_path(&shape.path, FillRule::Winding, true, transform);
                    Some(mask)
                });
                mask.iter().for_each(|mask| surface.blend(bounds, mask.data(), colour));
            }
        });
        surface.pixels.chunks(area.width() as usize)
    }
}

fn for_each_edge(corners: &[Point], mut visit: impl FnMut(Point, Point)) {
    let mut previous = corners[corners.len() - 1];
    for &corner in corners {
        visit(std::mem::replace(&mut previous, corner), corner);
    }
}

#[derive(Default)]
struct Surface {
    area: Rect,
    pixels: Vec<Pixel>,
}

impl Surface {
    /// The pixels of one row of a rectangle that lies within the area.
    fn row(&mut self, rect: Rect, y: i32) -> &mut [Pixel] {
        let start = (y - self.area.top) as usize * self.area.width() as usize
            + (rect.left - self.area.left) as usize;
        &mut self.pixels[start..start + rect.width() as usize]
    }

    fn fill(&mut self, rect: Rect, colour: Rgb) {
        let (rect, pixel) = (rect.intersect(self.area), opaque(colour));
        match rect.width() {
            ..=0 => {}
            // Most of a large board's rectangles are upright outlines.
            1 => (rect.top..rect.bottom).for_each(|y| self.row(rect, y)[0] = pixel),
            _ => (rect.top..rect.bottom).for_each(|y| self.row(rect, y).fill(pixel)),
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
        let rect = bounds.intersect(self.area);
        for y in rect.top..rect.bottom {
            let start = (y - bounds.top) * bounds.width() + rect.left - bounds.left;
            for (pixel, &coverage) in self.row(rect, y).iter_mut().zip(&coverage[start as usize..])
            {
                *pixel = cover(*pixel, colour, coverage);
            }
        }
    }
}

/// A pixel of which `coverage` 255ths are painted over.
fn cover(old: Pixel, colour: Rgb, coverage: u8) -> Pixel {
    // Few steps of coverage look as smooth as many, and spare a palette.
    const STEPS: u32 = 8;
    let share = (u32::from(coverage) * STEPS + 127) / 255;
    if share == 0 {
        return old;
    }
    let (kept, added) = ((STEPS - share) * u32::from(old[3]), share * 255);
    let mix = |channel: usize| {
        (u32::from(old[channel]) * kept + u32::from(colour[channel]) * added) / (kept + added)
    };
    [mix(0), mix(1), mix(2), (kept + added) / STEPS].map(|channel| channel as u8)
}
