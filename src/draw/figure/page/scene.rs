//! The scene that a page starts as.

use super::content::PageContent;
use super::layout::{PageLayout, PanelLayout};
use crate::draw::colour::Theme;
use crate::draw::scene::{Layer, Rect, Scene};

impl PageLayout {
    /// The scene of the page's text, for the boards' layers to be added to. It has a frame for
    /// each of the `step_captions`, which are sentences for a player to show.
    pub fn into_scene<'a>(
        self,
        content: PageContent,
        theme: Theme,
        description: String,
        step_captions: Vec<String>,
    ) -> Scene<'a> {
        let bounds = Rect::sized(0, 0, self.width, self.height);
        let bottom = match content.captions.is_empty() {
            true => self.height,
            false => self.captions_top + self.rulers.em as i32 / 3,
        };
        let panels = match &self.panels[..] {
            [PanelLayout { whole, tree: Some(tree), .. }] => vec![*whole, *tree],
            _ => Vec::new(),
        };
        let (paragraphs, lettering) = (self.paragraphs, content.lettering);
        let layer: Layer = Box::new(move |painter| {
            paragraphs.iter().for_each(|paragraph| paragraph.draw(painter, &lettering, &theme));
        });
        Scene {
            bounds,
            paper: theme.paper,
            is_transparent: theme.is_transparent,
            ink: theme.ink,
            dpi: self.scale.dpi,
            title: content.title.unwrap_or_else(|| "L-tromino tiling".into()),
            description,
            captions: step_captions,
            uncaptioned: Rect { bottom, ..bounds },
            layers: vec![layer],
            panels,
        }
    }
}
