//! What figures are made of, and all that the back ends know.
//!
//! A scene keeps no list of items. Its layers make them on demand for an area and some frames, so
//! a band of a huge board or one step of an animation costs only what it shows.

mod geometry;
mod notched;

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;

pub(crate) use geometry::{Point, Rect};
pub(crate) use notched::Notched;

pub(crate) type Rgb = [u8; 3];

/// Also the resolution of a PDF that has no size in print.
pub(crate) const POINTS_PER_INCH: f32 = 72.0;

/// A picture or an animation. Lengths are in pixels, from the top left.
pub(crate) struct Scene<'a> {
    pub bounds: Rect,
    /// What lies under all items, or what a transparent picture is meant to lie on.
    pub paper: Rgb,
    pub is_transparent: bool,
    /// For text that a back end puts around the picture.
    pub ink: Rgb,
    /// The pixels to an inch, if the picture has a size in print.
    pub dpi: Option<f32>,
    pub title: String,
    pub description: String,
    /// A sentence for each frame. A still has one frame.
    pub captions: Vec<String>,
    /// The bounds without the band in which the captions are drawn, if they are.
    pub uncaptioned: Rect,
    /// From the bottom up.
    pub layers: Vec<Layer<'a>>,
}

pub(crate) type Layer<'a> = Box<dyn Fn(&mut Pen) + Send + Sync + 'a>;

impl Scene<'_> {
    pub fn frames(&self) -> usize {
        self.captions.len()
    }

    /// The paper under an area, unless the picture is transparent.
    pub fn backdrop(&self, area: Rect) -> Option<Item<'static>> {
        (!self.is_transparent).then_some(Item::Rect(area, self.paper))
    }

    /// Visits the items that show within `area` at some time `during`, from the bottom up.
    pub fn walk(&self, area: Rect, during: Life, mut visit: impl FnMut(Item, Life)) {
        self.layers.iter().for_each(|layer| layer(&mut Pen::new(area, during, &mut visit)));
    }

    /// Like [`Self::walk`], but visits nothing more after an error.
    pub fn try_walk(
        &self,
        area: Rect,
        during: Life,
        mut visit: impl FnMut(Item, Life) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut result = Ok(());
        self.walk(area, during, |item, life| {
            if result.is_ok() {
                result = visit(item, life);
            }
        });
        result
    }

    /// For each of `frames`, one or more areas that hold all that differs from the frame before.
    /// For the first, that is everything.
    pub fn changes(&self, frames: Range<usize>) -> Vec<Vec<Rect>> {
        let mut changes = vec![Vec::new(); self.frames()];
        for layer in self.layers.iter().filter(|_| frames.len() > 1) {
            let mut areas: Vec<Option<Rect>> = vec![None; self.frames()];
            let visit = &mut |item: Item, life: Life| {
                let bounds = item.bounds().intersect(self.bounds);
                for frame in [life.from, life.to].into_iter().filter(|&frame| frame < self.frames())
                {
                    areas[frame] = Some(areas[frame].map_or(bounds, |area| area.union(bounds)));
                }
            };
            layer(&mut Pen::new(self.bounds, Life::ALWAYS, visit));
            changes.iter_mut().zip(areas).for_each(|(changes, area)| changes.extend(area));
        }
        changes[frames.start] = vec![self.bounds];
        // A frame of a GIF or an APNG can't be empty.
        for areas in changes.iter_mut().filter(|areas| areas.is_empty()) {
            areas.push(Rect::sized(0, 0, 1, 1));
        }
        changes.drain(frames).collect()
    }
}

/// What a layer draws with. It drops the items that aren't wanted, but a large layer should not
/// make them in the first place.
pub(crate) struct Pen<'a> {
    pub area: Rect,
    pub during: Life,
    visit: &'a mut dyn FnMut(Item, Life),
}

impl<'a> Pen<'a> {
    pub fn new(area: Rect, during: Life, visit: &'a mut dyn FnMut(Item, Life)) -> Self {
        Self { area, during, visit }
    }

    pub fn rect(&mut self, rect: Rect, colour: Rgb, life: Life) {
        self.draw(Item::Rect(rect, colour), life);
    }

    #[inline]
    pub fn draw(&mut self, item: Item, life: Life) {
        if life.meets(self.during) && item.bounds().meets(self.area) {
            (self.visit)(item, life);
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Rect(Rect, Rgb),
    /// Its outline covers a [`Rect::line`] of this width on each edge.
    Polygon {
        notched: Notched,
        fill: Rgb,
        outline: Rgb,
        width: i32,
    },
    /// A curved shape, such as a glyph, with its origin at `x`, `y` and one em `size` long.
    Stamp {
        stencil: &'a Stencil,
        x: f32,
        y: f32,
        size: f32,
        colour: Rgb,
    },
}

impl Item<'_> {
    #[inline]
    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Rect(rect, _) => rect,
            Self::Polygon { notched, width, .. } => notched.outer.with_outline(width),
            Self::Stamp { stencil, x, y, size, .. } => {
                let (bounds, scale) = (stencil.path.bounds(), size / Stencil::EM);
                Rect {
                    left: (x + bounds.left() * scale).floor() as i32,
                    top: (y + bounds.top() * scale).floor() as i32,
                    right: (x + bounds.right() * scale).ceil() as i32,
                    bottom: (y + bounds.bottom() * scale).ceil() as i32,
                }
            }
        }
    }
}

/// A filled path that is stored once, however often it is stamped.
#[derive(Clone)]
pub(crate) struct Stencil {
    pub id: u32,
    pub path: tiny_skia_path::Path,
}

/// By their ids.
pub(crate) type Stencils = BTreeMap<u32, Stencil>;

impl Stencil {
    /// The length of an em in a path's coordinates.
    pub const EM: f32 = 2048.0;
}

/// The frames in which an item shows: `from` up to but not including `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Life {
    pub from: usize,
    pub to: usize,
}

impl Life {
    pub const ALWAYS: Self = Self::since(0);

    pub const fn since(from: usize) -> Self {
        Self { from, to: usize::MAX }
    }

    pub fn only(frame: usize) -> Self {
        Self { from: frame, to: frame + 1 }
    }

    pub fn of(frames: &Range<usize>) -> Self {
        Self { from: frames.start, to: frames.end }
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.from.max(other.from) < self.to.min(other.to)
    }
}
