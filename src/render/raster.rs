//! Turning an area of a scene into pixels. A pixel is the same whichever area it is drawn in.

use std::collections::HashMap;

use ab_glyph_rasterizer::{Rasterizer, point};
use foldhash::fast::FixedState;
use image::RgbImage;
use tiny_skia_path::PathSegment;

use super::surface::{Pixel, Surface, opaque, without_opacity};
use crate::scene::{Item, Life, Rect, Scene, Stencil};

/// Cuts an area into strips that fit a processor's cache. They don't depend on the number of
/// threads, so neither does a file's content.
pub(super) fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    // A layer also looks at the cells just outside a band, so a thin one is mostly waste. It
    // has 2^16 pixels, or up to 2^19 to reach 96 rows.
    let height = ((1 << 16) / area.width()).max(((1 << 19) / area.width()).min(96));
    let tops = (area.top..area.bottom).step_by(height as usize);
    tops.map(move |top| Rect { top, bottom: area.bottom.min(top + height), ..area })
}

/// A whole frame, without transparency.
pub(crate) fn image(scene: &Scene, frame: usize) -> RgbImage {
    let area = scene.bounds;
    let mut image = RgbImage::new(area.width() as u32, area.height() as u32);
    let (mut canvas, mut pixels) = (Canvas::opaque(scene), image.as_chunks_mut().0.iter_mut());
    for band in bands(area) {
        canvas
            .draw(frame, band)
            .flatten()
            .zip(&mut pixels)
            .for_each(|(&from, to)| *to = without_opacity(from));
    }
    image
}

/// Draws one area after another, and keeps its memory and its glyphs in between.
pub(super) struct Canvas<'a> {
    scene: &'a Scene<'a>,
    pub ground: Pixel,
    surface: Surface,
    /// Whether the area that was drawn last has any.
    pub has_stamps: bool,
    /// Coverage, by a stencil's id, and the bits of its offset and size.
    masks: HashMap<[u32; 6], Vec<u8>, FixedState>,
}

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        // A reader that ignores opacity sees the paper.
        let [red, green, blue] = scene.paper;
        let ground = [red, green, blue, if scene.is_transparent { 0 } else { 255 }];
        Self {
            scene,
            ground,
            surface: Surface::default(),
            has_stamps: false,
            masks: HashMap::default(),
        }
    }

    /// For a format without transparency.
    pub fn opaque(scene: &'a Scene<'a>) -> Self {
        Self { ground: opaque(scene.paper), ..Self::new(scene) }
    }

    /// The rows of an area.
    pub fn draw(&mut self, frame: usize, area: Rect) -> impl Iterator<Item = &[Pixel]> {
        let Self { scene, ground, surface, has_stamps, masks } = self;
        *has_stamps = false;
        surface.clear(area, *ground);
        scene.walk(area, Life::only(frame), |item, _| match item {
            Item::Rect(rect, colour) => surface.fill(rect, colour),
            Item::Polygon { notched, fill, outline, width } => {
                surface.polygon(notched, fill, outline, width);
            }
            Item::Stamp { stencil, x, y, size, colour } => {
                *has_stamps = true;
                let bounds = item.bounds();
                let (x, y) = (x - bounds.left as f32, y - bounds.top as f32);
                let (width, height) = (bounds.width() as u32, bounds.height() as u32);
                let key = [stencil.id, x.to_bits(), y.to_bits(), size.to_bits(), width, height];
                let mask = masks.entry(key).or_insert_with(|| mask(stencil, (x, y), size, bounds));
                surface.blend(bounds, mask, colour);
            }
        });
        surface.rows()
    }
}

/// How much a stencil covers of each pixel of its bounds, from whose corner `x` and `y` count.
fn mask(stencil: &Stencil, (x, y): (f32, f32), size: f32, bounds: Rect) -> Vec<u8> {
    let scale = size / Stencil::EM;
    // Rounding must not take a point outside.
    let at = |from: tiny_skia_path::Point| {
        point((x + from.x * scale).clamp(0.0, bounds.width() as f32), (y + from.y * scale).max(0.0))
    };
    let mut rasterizer = Rasterizer::new(bounds.width() as usize, bounds.height() as usize);
    let mut segments = stencil.path.segments();
    segments.set_auto_close(true);
    let mut from = point(0.0, 0.0);
    for segment in segments {
        let mut step = |to| std::mem::replace(&mut from, at(to));
        match segment {
            PathSegment::MoveTo(to) => _ = step(to),
            PathSegment::LineTo(to) => rasterizer.draw_line(step(to), at(to)),
            PathSegment::QuadTo(a, to) => rasterizer.draw_quad(step(to), at(a), at(to)),
            PathSegment::CubicTo(a, b, to) => rasterizer.draw_cubic(step(to), at(a), at(b), at(to)),
            PathSegment::Close => {}
        }
    }
    let mut mask = Vec::with_capacity(bounds.pixels());
    rasterizer.for_each_pixel(|_, coverage| mask.push((coverage * 255.0) as u8));
    mask
}
