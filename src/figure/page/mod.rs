//! The one layout of all figures. From the top: a title, an introduction, rows of panels, and a
//! caption. A panel is a board, with perhaps a heading, axes, a tree and a caption of its own.

mod axes;
mod fit;
mod layout;
mod metrics;
mod paragraph;
mod place;

pub use place::{BoardPlace, Place};

pub(super) use layout::Page;
pub(super) use metrics::Zoom;

use crate::board::Region;
use crate::colour::Theme;
use crate::scene::{Layer, Rect, Scene};

/// What goes on a page. A list of texts has one for each frame, or one for all, or none.
#[derive(Default)]
pub(super) struct Content {
    pub title: Option<String>,
    pub introduction: Option<String>,
    pub panels: Vec<Panel>,
    /// How many panels go side by side.
    pub columns: usize,
    pub captions: Vec<String>,
    pub axes: bool,
}

/// Room for a board, and the text that goes with it.
pub(super) struct Panel {
    pub headings: Vec<String>,
    pub caption: Option<String>,
    /// The cells that the axes count.
    pub window: Region,
    /// The board's width and height in units, which are cells unless boards differ in scale.
    pub units: [usize; 2],
    pub has_tree: bool,
}

impl Panel {
    pub fn of(window: &Region) -> Self {
        let (window, units) = (window.clone(), [window.cols.len(), window.rows.len()]);
        Self { headings: Vec::new(), caption: None, window, units, has_tree: false }
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        self.headings.iter().chain(&self.caption)
    }
}

impl Content {
    /// Every text on the page.
    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.page_texts().chain(self.panels.iter().flat_map(Panel::texts))
    }

    /// Those that go across the page.
    fn page_texts(&self) -> impl Iterator<Item = &String> {
        self.title.iter().chain(&self.introduction).chain(&self.captions)
    }
}

impl Page {
    /// The scene of the page's text, for the boards' layers to be added to. It has a frame for
    /// each of the `step_captions`, which are sentences for a player to show.
    pub fn into_scene<'a>(
        self,
        content: Content,
        theme: Theme,
        description: String,
        step_captions: Vec<String>,
    ) -> Scene<'a> {
        let bounds = Rect::sized(0, 0, self.width, self.height);
        let bottom = match content.captions.is_empty() {
            true => self.height,
            false => self.captions_top + self.em as i32 / 3,
        };
        let (title, dpi) = (content.title.clone(), self.zoom.dpi);
        let layer: Layer = Box::new(move |pen| {
            for (panel, areas) in content.panels.iter().zip(&self.panels).filter(|_| content.axes) {
                let (em, dot) = (self.em, self.zoom.dot);
                axes::draw(pen, &panel.window, areas.board, em, dot, theme.faint_ink);
            }
            self.paragraphs.iter().for_each(|paragraph| paragraph.draw(pen, theme.ink));
        });
        Scene {
            bounds,
            paper: theme.paper,
            is_transparent: theme.is_transparent,
            ink: theme.ink,
            dpi,
            title: title.unwrap_or_else(|| "L-tromino tiling".into()),
            description,
            captions: step_captions,
            uncaptioned: Rect { bottom, ..bounds },
            layers: vec![layer],
        }
    }
}
