//! What an item says about itself, so that it can move between two steps. Back ends ignore it.

use super::geometry::{Point, Rect};

#[derive(Clone, Copy, Default)]
pub(crate) struct MotionInfo {
    pub entrance: Entrance,
    /// With the item's place among those of this name. Without one, an item is known from step to
    /// step by its piece, its shape and its place.
    pub name: Option<(Name, usize)>,
    /// The part of the picture that it moves with, and how far that has moved it.
    pub piece: Option<usize>,
    pub shift: Point,
}

/// A kind of thing, and which one of that kind.
pub(crate) type Name = (&'static str, usize);

/// How an item comes. It goes the same way, backwards. The items of one body move as one.
#[derive(Clone, Copy, Default)]
pub(crate) enum Entrance {
    #[default]
    Fade,
    /// As part of this line, which grows from its middle.
    Draw(Rect),
    /// With this body, which comes down into place.
    Settle(Rect),
    /// With one of the bodies that fill a block, which comes forward meanwhile.
    Fill { body: Rect, block: Rect },
    /// With this body, which springs from its middle once the others are there.
    Pop(Rect),
}

impl Entrance {
    #[inline]
    pub(super) fn moved(self, by: Point) -> Self {
        let moved = |rect: Rect| rect.moved(by.x, by.y);
        match self {
            Self::Fade => self,
            Self::Draw(line) => Self::Draw(moved(line)),
            Self::Settle(body) => Self::Settle(moved(body)),
            Self::Fill { body, block } => Self::Fill { body: moved(body), block: moved(block) },
            Self::Pop(body) => Self::Pop(moved(body)),
        }
    }
}
