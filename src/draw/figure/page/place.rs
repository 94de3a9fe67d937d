//! Telling a caller where things are on a page, so that it can lay its own over them.

use super::layout::PageLayout;
use crate::board::Cell;
use crate::draw::scene::Rect;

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

impl PageLayout {
    pub fn places(&self) -> Vec<Place> {
        let bounds = |area: Rect| [area.left, area.top, area.width(), area.height()];
        let mut places = Vec::new();
        for areas in &self.panels {
            let window = &areas.board.window;
            let (first, rows, cols) = (window.corners().0, window.rows.len(), window.cols.len());
            let board = Some(BoardPlace { first, rows, cols, bounds: bounds(areas.board.bounds) });
            places.push(Place { bounds: bounds(areas.whole), board });
            places.extend(areas.tree.map(|tree| Place { bounds: bounds(tree), board: None }));
        }
        places
    }
}
