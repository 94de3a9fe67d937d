//! Turning an area of a scene into pixels. A pixel is the same whichever area it is drawn in.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use image::RgbImage;
use tiny_skia::{FillRule, Mask, Transform};

use super::surface::{Pixel, Surface, opaque, without_opacity};
use crate::draw::scene::{FrameRange, Item, Rect, Scene, Symbol};

/// Text in motion has a new size in each frame, so a canvas forgets its masks past so many.
const MAX_MASKS: usize = 4096;

/// An area of a frame.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub frame: usize,
    pub area: Rect,
}

impl Patch {
    /// Cuts it into strips that fit a processor's cache. They don't depend on the number of
    /// threads, so neither does a file's content.
    pub fn bands(self) -> impl Iterator<Item = Self> {
        let Self { frame, area } = self;
        // A layer also looks at the cells just outside a band, so a thin one is mostly waste. It
        // has 2^16 pixels, or up to 2^19 to reach 96 rows.
        let height = ((1 << 16) / area.width()).max(((1 << 19) / area.width()).min(96));
        (area.top..area.bottom).step_by(height as usize).map(move |top| Self {
            frame,
            area: Rect { top, bottom: area.bottom.min(top + height), ..area },
        })
    }
}

/// A whole frame, without transparency.
pub(crate) fn image(scene: &Scene, frame: usize) -> RgbImage {
    let area = scene.bounds;
    let mut image = RgbImage::new(area.width() as u32, area.height() as u32);
    let (mut canvas, mut pixels) = (Canvas::opaque(scene), image.as_chunks_mut().0.iter_mut());
    for band in (Patch { frame, area }).bands() {
        canvas
            .draw(band)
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
    masks: Masks,
}

/// Coverage, by a symbol's id, and the bits of its offset and size.
type Masks = HashMap<[u32; 6], Vec<u8>, FixedState>;

impl<'a> Canvas<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        // A reader that ignores opacity sees the paper.
        let [red, green, blue] = scene.paper;
        let ground = [red, green, blue, if scene.is_transparent { 0 } else { 255 }];
        Self { scene, ground, surface: Surface::default(), masks: HashMap::default() }
    }

    /// For a format without transparency.
    pub fn opaque(scene: &'a Scene<'a>) -> Self {
        Self { ground: opaque(scene.paper), ..Self::new(scene) }
    }

    /// The rows of a patch.
    pub fn draw(&mut self, Patch { frame, area }: Patch) -> impl Iterator<Item = &[Pixel]> {
        let Self { scene, ground, surface, masks } = self;
        if masks.len() > MAX_MASKS {
            masks.clear();
        }
        surface.clear(area, *ground);
        scene.walk(area, FrameRange::only(frame), |item, _| match item {
            // A large board has nothing else, and is drawn sooner without a call for each.
            Item::Polygon { notched, fill, outline, width } => {
                surface.polygon(notched, fill, outline, width)
            }
            _ => paint(surface, masks, item),
        });
        surface.rows()
    }
}

fn paint(surface: &mut Surface, masks: &mut Masks, item: Item) {
    match item {
        Item::Rect(rect, colour) => surface.fill(rect, colour),
        Item::Polygon { notched, fill, outline, width } => {
            surface.polygon(notched, fill, outline, width);
        }
        Item::Symbol { symbol, x, y, size, colour } => {
            let bounds = item.bounds();
            let (x, y) = (x - bounds.left as f32, y - bounds.top as f32);
            let (width, height) = (bounds.width() as u32, bounds.height() as u32);
            let key = [symbol.id, x.to_bits(), y.to_bits(), size.to_bits(), width, height];
            let mask = masks.entry(key).or_insert_with(|| mask(symbol, (x, y), size, bounds));
            surface.blend(bounds, mask, colour);
        }
        Item::Faded(&item, opacity) => {
            surface.faintly(item.bounds(), opacity, |surface| paint(surface, masks, item));
        }
    }
}

/// How much a symbol covers of each pixel of its bounds, from whose corner `x` and `y` count.
fn mask(symbol: &Symbol, (x, y): (f32, f32), size: f32, bounds: Rect) -> Vec<u8> {
    let Some(mut mask) = Mask::new(bounds.width() as u32, bounds.height() as u32) else {
        return Vec::new();
    };
    let scale = size / Symbol::EM;
    let place = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
    mask.fill_path(&symbol.path, FillRule::Winding, true, place);
    mask.take()
}
