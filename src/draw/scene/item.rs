//! The five kinds of thing that a scene can hold, and so all that a file format has to draw.

use std::collections::BTreeMap;

use super::geometry::{AxisTransform, NotchedRect, Rect};
use super::text::Text;

/// Red, green and blue in sRGB.
pub(crate) type Rgb = [u8; 3];

/// One shape with its colours.
#[derive(Clone, Copy)]
pub(crate) enum Item<'a> {
    Rect(Rect, Rgb),
    /// A filled shape whose outline covers a [`Rect::line`] of this `width` on each edge.
    Polygon {
        notched: NotchedRect,
        fill: Rgb,
        outline: Rgb,
        width: i32,
    },
    /// A use of a symbol, such as a glyph. Its origin is at `x`, `y`, and an em is `size` pixels.
    Symbol {
        symbol: &'a Symbol,
        x: f32,
        y: f32,
        size: f32,
        colour: Rgb,
    },
    Text(Text<'a>),
    /// An item of another kind, with an opacity out of [`Item::OPAQUE`]. Only motion makes these.
    Faded(&'a Item<'a>, u8),
}

impl<'a> Item<'a> {
    /// Full opacity. There are few levels, because each level adds colours to a GIF's palette.
    pub const OPAQUE: u8 = 64;

    /// Returns the rectangle around all the pixels that the item touches.
    #[inline]
    pub fn bounds(&self) -> Rect {
        // A large board has millions of the first two kinds. The others are measured in a separate
        // function, so that this one stays small enough to inline.
        match *self {
            Self::Rect(rect, _) => rect,
            Self::Polygon { notched, width, .. } => notched.outer.with_outline(width),
            Self::Symbol { .. } | Self::Text(_) | Self::Faded(..) => self.rarer_bounds(),
        }
    }

    fn rarer_bounds(&self) -> Rect {
        match self.unfaded() {
            Self::Symbol { symbol, x, y, size, .. } => {
                let path_bounds = symbol.path.bounds();
                let scale = size / Symbol::EM;
                Rect {
                    left: (x + path_bounds.left() * scale).floor() as i32,
                    top: (y + path_bounds.top() * scale).floor() as i32,
                    right: (x + path_bounds.right() * scale).ceil() as i32,
                    bottom: (y + path_bounds.bottom() * scale).ceil() as i32,
                }
            }
            Self::Text(text) => {
                let glyph_bounds = text.outlines().map(|glyph| glyph.bounds());
                glyph_bounds.reduce(Rect::union).unwrap_or_default()
            }
            item => item.bounds(),
        }
    }

    /// Returns the item at full opacity.
    pub fn unfaded(self) -> Self {
        match self {
            Self::Faded(item, _) => *item,
            item => item,
        }
    }

    /// Returns the symbol that the item draws, faded or not.
    pub fn symbol(self) -> Option<&'a Symbol> {
        match self.unfaded() {
            Self::Symbol { symbol, .. } => Some(symbol),
            _ => None,
        }
    }

    /// Visits the outline of each glyph if the item is text, and otherwise the item itself.
    #[inline]
    pub fn visit_as_outlines(self, mut visit: impl FnMut(Item)) {
        match self {
            Self::Text(text) => {
                for glyph in text.outlines() {
                    visit(glyph);
                }
            }
            Self::Faded(Self::Text(text), opacity) => {
                for glyph in text.outlines() {
                    visit(Item::Faded(&glyph, opacity));
                }
            }
            item => visit(item),
        }
    }

    /// Returns the item moved and scaled. An outline keeps its width, which could only change by
    /// whole pixels and would flicker. A faded item stays as it is, so transform before fading.
    pub fn transformed(mut self, transform: AxisTransform) -> Self {
        match &mut self {
            Self::Rect(rect, _) => *rect = transform.apply(*rect),
            Self::Polygon { notched, .. } => {
                notched.outer = transform.apply(notched.outer);
                notched.notch = notched.notch.map(|notch| transform.apply(notch));
            }
            Self::Symbol { x, y, size, .. } | Self::Text(Text { x, y, size, .. }) => {
                *x = transform.x.apply(*x);
                *y = transform.y.apply(*y);
                *size *= transform.x.scale;
            }
            Self::Faded(..) => {}
        }
        self
    }
}

/// A filled path, such as a glyph's, that a file stores once however often it is drawn.
#[derive(Clone)]
pub(crate) struct Symbol {
    /// Symbols with the same id must have the same path.
    pub id: u32,
    pub path: tiny_skia::Path,
}

impl Symbol {
    /// The length of an em in a path's coordinates.
    pub const EM: f32 = 2048.0;
}

/// The symbols that a file has to define.
#[derive(Default)]
pub(crate) struct SymbolSet(BTreeMap<u32, Symbol>);

impl SymbolSet {
    /// Adds the item's symbol, if it has one.
    pub fn add_from(&mut self, item: Item) {
        if let Some(symbol) = item.symbol() {
            self.0.entry(symbol.id).or_insert_with(|| symbol.clone());
        }
    }

    /// Returns the symbols in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Symbol> {
        self.0.values()
    }
}
