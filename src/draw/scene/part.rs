//! The names of a picture's parts, by which they can be picked in an editor or styled from a page.

/// The part of the picture that an item belongs to.
#[derive(Default)]
pub(crate) struct Part {
    pub group: Option<Group>,
    /// The name of the tile that the item draws or helps to draw, such as "tile-07".
    pub tile: Option<String>,
}

/// A kind of thing that a picture has many of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    /// The tiles and the hole.
    Tiles,
    /// The lines between cells.
    Grid,
    /// The edges of the board, and of the blocks that are drawn apart.
    Border,
    Dividers,
    /// The text on cells.
    Labels,
    /// The text around the boards, such as titles, captions and indices.
    Text,
    /// What points at cells, such as the discs of pretend holes and the stripes on faults.
    Marks,
    /// The recursion tree and the stack.
    Tree,
}

impl Group {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Grid => "grid",
            Self::Border => "border",
            Self::Dividers => "dividers",
            Self::Labels => "labels",
            Self::Text => "text",
            Self::Marks => "marks",
            Self::Tree => "tree",
        }
    }
}
