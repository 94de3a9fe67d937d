//! What goes on a page.

use crate::board::Region;
use crate::draw::figure::lettering::Lettering;
use crate::draw::figure::style::Dimensions;

/// A list of texts has one for each frame, or one for all, or none.
#[derive(Default)]
pub(in crate::draw::figure) struct PageContent {
    pub title: Option<String>,
    pub introduction: Option<String>,
    pub panels: Vec<Panel>,
    /// How many panels go side by side.
    pub columns: usize,
    pub captions: Vec<String>,
    /// Small print, such as a key.
    pub note: Option<String>,
    pub axes: bool,
    pub dimensions: Option<Dimensions>,
    pub lettering: Lettering,
}

/// Room for a board, and the text that goes with it.
#[derive(Clone)]
pub(in crate::draw::figure) struct Panel {
    pub headings: Vec<String>,
    pub caption: Option<String>,
    /// The cells that the axes count.
    pub window: Region,
    /// The board's width and height in units, which are cells unless boards differ in scale.
    pub units: [usize; 2],
    /// The side of the whole board, and how many of its recursion levels are drawn apart.
    pub board_side: usize,
    pub levels_apart: usize,
    pub has_tree: bool,
}

impl Panel {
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

    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        self.headings.iter().chain(&self.caption)
    }
}

impl PageContent {
    /// Every text on the page.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.page_texts().chain(self.panels.iter().flat_map(Panel::texts))
    }

    /// Those that go across the page.
    pub(super) fn page_texts(&self) -> impl Iterator<Item = &String> {
        self.title.iter().chain(&self.introduction).chain(&self.captions).chain(&self.note)
    }
}
