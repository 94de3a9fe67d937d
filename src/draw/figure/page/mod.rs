//! The one layout that all figures share.
//!
//! ```text
//!                  Title
//!               Introduction
//!
//!      Heading              Heading        A panel is a board. It may have a heading, rulers,
//!    ┌─────────┐          ┌─────────┐      a caption, and a recursion tree to its right.
//!    │  board  │          │  board  │      Panels go in rows.
//!    └─────────┘          └─────────┘
//!      Caption              Caption
//!
//!                   Key
//!                 Caption                  On a wide canvas, this goes beside a single panel.
//!                   Note
//! ```
//!
//! A caller describes a [`PageContent`] and gets a [`PageLayout`]. `fit` picks the scale at which
//! the page has the size that was asked for. At a given scale, `metrics` works out the sizes that
//! the panels share, and `layout` puts everything in its place.

mod board_layout;
mod fit;
mod key;
mod layout;
mod metrics;
mod rulers;

pub(super) use board_layout::BoardLayout;
pub(super) use layout::PageLayout;
pub(super) use metrics::PixelScale;
pub(super) use rulers::Rulers;

use super::lettering::Lettering;
use super::style::Dimensions;
use crate::board::{Cell, Region};
use crate::draw::colour::KeyEntry;

/// What goes on a page.
#[derive(Clone, Default)]
pub(super) struct PageContent {
    pub title: Option<String>,
    /// Whether the title is as large as a slide's.
    pub has_large_title: bool,
    /// A paragraph between the title and the panels.
    pub introduction: Option<String>,
    pub panels: Vec<Panel>,
    /// How many panels go side by side.
    pub columns: usize,
    /// What the fills mean. It is empty if the page has no key.
    pub key: Vec<KeyEntry>,
    /// The text under the panels: one for each frame, or one for all frames, or none.
    pub captions: Vec<String>,
    /// Small print at the bottom, such as what marks mean.
    pub note: Option<String>,
    /// Whether the boards have row and column indices.
    pub axes: bool,
    /// How the lengths of the boards' sides are written, if they are.
    pub dimensions: Option<Dimensions>,
    pub lettering: Lettering,
}

impl PageContent {
    /// Returns every text on the page, with those of the panels.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.page_texts().chain(self.panels.iter().flat_map(Panel::texts))
    }

    /// Returns the texts that go across the whole page.
    fn page_texts(&self) -> impl Iterator<Item = &String> {
        self.title.iter().chain(&self.introduction).chain(&self.captions).chain(&self.note)
    }
}

/// The room that one board needs, and the text that goes with it.
#[derive(Clone)]
pub(super) struct Panel {
    /// The text above the board: one for each frame, or one for all frames, or none.
    pub headings: Vec<String>,
    pub caption: Option<String>,
    /// The cells that are drawn.
    pub window: Region,
    /// The board's width and height in units. A unit is a cell, except on the maps of holes, where
    /// boards of all sizes are drawn equally large.
    pub units: [usize; 2],
    /// The side of the whole board in cells. It tells where an exploded board has its gaps.
    pub board_side: usize,
    /// How many recursion levels have their quadrants drawn apart.
    pub levels_apart: usize,
    pub has_tree: bool,
}

impl Panel {
    /// Returns a panel for these cells, with no text, gaps or tree.
    pub fn new(window: &Region) -> Self {
        Self {
            headings: Vec::new(),
            caption: None,
            window: window.clone(),
            units: [window.cols.len(), window.rows.len()],
            board_side: 0,
            levels_apart: 0,
            has_tree: false,
        }
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        self.headings.iter().chain(&self.caption)
    }
}

/// Where a board or a tree is in a figure.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Left, top, width and height in pixels, with its heading, axes and own caption.
    pub bounds: [i32; 4],
    /// `None` for a tree.
    pub board: Option<BoardPlace>,
}

/// Where the cells of a board are in a figure.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardPlace {
    /// The top-left cell that is drawn.
    pub first: Cell,
    /// How many rows are drawn.
    pub rows: usize,
    /// How many columns are drawn.
    pub cols: usize,
    /// Left, top, width and height in pixels, with the gaps of an exploded board.
    pub bounds: [i32; 4],
}
