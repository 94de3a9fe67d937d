//! The few things that can be drawn.

use std::collections::BTreeMap;

use super::geometry::Rect;
use super::notched::NotchedRect;

pub(crate) type Rgb = [u8; 3];

#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Rect(Rect, Rgb),
    /// Its outline covers a [`Rect::line`] of this width on each edge.
    Polygon {
        notched: NotchedRect,
        fill: Rgb,
        outline: Rgb,
        width: i32,
    },
    /// A curved shape, such as a glyph, with its origin at `x`, `y` and one em `size` long.
    Symbol {
        symbol: &'a Symbol,
        x: f32,
        y: f32,
        size: f32,
        colour: Rgb,
    },
    /// One of the others, with an opacity out of [`Item::OPAQUE`]. Only motion makes these.
    Faded(&'a Item<'a>, u8),
}

impl<'a> Item<'a> {
    pub const OPAQUE: u8 = 64;

    #[inline]
    pub fn bounds(&self) -> Rect {
        match *self {
            Self::Rect(rect, _) => rect,
            Self::Polygon { notched, width, .. } => notched.outer.with_outline(width),
            _ => self.uncommon_bounds(),
        }
    }

    /// Apart, so that a large board's items are quick to measure.
    fn uncommon_bounds(&self) -> Rect {
        let item = self.unfaded().0;
        let Self::Symbol { symbol, x, y, size, .. } = item else { return item.bounds() };
        let (bounds, scale) = (symbol.path.bounds(), size / Symbol::EM);
        Rect {
            left: (x + bounds.left() * scale).floor() as i32,
            top: (y + bounds.top() * scale).floor() as i32,
            right: (x + bounds.right() * scale).ceil() as i32,
            bottom: (y + bounds.bottom() * scale).ceil() as i32,
        }
    }

    /// The item at full strength, and its opacity.
    pub fn unfaded(self) -> (Self, u8) {
        match self {
            Self::Faded(item, opacity) => (*item, opacity),
            item => (item, Self::OPAQUE),
        }
    }

    pub fn symbol(self) -> Option<&'a Symbol> {
        match self.unfaded().0 {
            Self::Symbol { symbol, .. } => Some(symbol),
            _ => None,
        }
    }
}

/// A filled path that is stored once, however often it is stamped.
#[derive(Clone)]
pub(crate) struct Symbol {
    pub id: u32,
    pub path: tiny_skia::Path,
}

impl Symbol {
    /// The length of an em in a path's coordinates.
    pub const EM: f32 = 2048.0;
}

/// The stencils that a file has to define, in the order of their ids.
#[derive(Default)]
pub(crate) struct SymbolSet(BTreeMap<u32, Symbol>);

impl SymbolSet {
    /// Adds the item's symbol, if it has one.
    pub fn note(&mut self, item: Item) {
        if let Some(symbol) = item.symbol() {
            self.0.entry(symbol.id).or_insert_with(|| symbol.clone());
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Symbol> {
        self.0.values()
    }
}
