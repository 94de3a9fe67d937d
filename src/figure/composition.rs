//! Putting views and their text together as a figure.

use std::sync::Arc;

use super::drawing::{Drawing, Labels, Lattice};
use super::page::{Content, Page, Panel};
use super::steps::Tree;
use super::style::Style;
use super::view::View;
use super::{Figure, defaults, each_once, lettering};
use crate::error::Diagnostic;
use crate::error::{Error, Result};
use crate::scene::{Layer, Life, Pen};

/// What a figure of boards consists of.
#[derive(Default)]
pub(super) struct Composition<'a> {
    /// All have the same number of frames.
    pub views: Vec<View<'a>>,
    /// The frames to show, in rising order.
    pub frames: Vec<usize>,
    /// Whether those are panels side by side, of the first view.
    pub is_sheet: bool,
    /// A paragraph above the boards.
    pub introduction: Option<String>,
    /// One for each panel, or for each frame of a single panel, or none.
    pub headings: Vec<String>,
    /// One for each of `frames`, or none.
    pub captions: Vec<String>,
    pub has_tree: bool,
}

impl<'a> Composition<'a> {
    /// A still without text.
    pub fn of(views: Vec<View<'a>>) -> Self {
        Self { views, frames: vec![0], ..Self::default() }
    }

    pub fn into_figure(self, style: &Style) -> Result<Figure<'a>> {
        let content = self.content(style)?;
        let side = self.views.iter().map(|view| view.window.longer_side()).max().unwrap_or(1);
        let labels = Labels::new(&self.views, style);
        let cell = defaults::cell(side as u32, content.columns, style, labels.as_ref());
        let page = Page::new(&content, style, cell)?;

        let unreadable = labels.as_ref().and_then(|labels| labels.warning(page.zoom, side as u32));
        let labels = labels.filter(|_| unreadable.is_none()).map(Arc::new);
        let on_labels = labels.iter().flat_map(|labels| labels.characters.chars());
        let lacking =
            lettering::warning(content.texts().flat_map(|text| text.chars()).chain(on_labels));
        let poor = defaults::cell_warning(page.zoom.unit, (side * content.columns) as u32, style);
        let mut warnings = Vec::from_iter(
            [unreadable, poor, page.warning(), lacking].into_iter().flatten().map(Diagnostic::new),
        );

        let description = self.views.iter().map(View::description).collect::<Vec<_>>().join(" ");
        let (frame_numbers, step_captions) = match self.views.first().filter(|_| !self.is_sheet) {
            Some(view) => self
                .frames
                .iter()
                .map(|&frame| (frame, view.timeline.captions[frame].clone()))
                .unzip(),
            None => (vec![0], vec![String::new()]),
        };
        let (layers, places) =
            (self.into_layers(&page, style, labels, &mut warnings), page.places(&content));
        let mut scene = page.into_scene(content, style.theme, description, step_captions);
        scene.layers.extend(layers);

        Ok(Figure {
            warnings: each_once(warnings),
            side,
            frame_numbers,
            ..Figure::of_scene(scene, places)
        })
    }

    /// A layer for each board and each tree on the page.
    fn into_layers(
        self,
        page: &Page,
        style: &Style,
        labels: Option<Arc<Labels>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<Layer<'a>> {
        let (mut layers, mut areas) = (Vec::new(), page.panels.iter());
        let frames_per_panel = if self.is_sheet { 1 } else { self.frames.len() };
        for view in self.views.into_iter().map(Arc::new) {
            let fills = Arc::new(style.colouring().fills(view.tiling, view.model));
            warnings.extend(style.colouring().warnings(view.tiling, &fills));
            for (frames, areas) in self.frames.chunks(frames_per_panel).zip(&mut areas) {
                let lattice =
                    Lattice::new(view.window.clone(), areas.board, style.scale, page.zoom.dot);
                let drawing =
                    Drawing::new(view.clone(), fills.clone(), lattice, labels.clone(), style);
                let tree = areas.tree.and_then(|area| Tree::new(&drawing, area));
                warnings.extend(
                    drawing
                        .warnings()
                        .chain(tree.as_ref().and_then(Tree::warning))
                        .map(Diagnostic::new),
                );
                let is_whole = frames.len() == view.timeline.captions.len();
                for layer in [drawing.into_layer()].into_iter().chain(tree.map(Tree::into_layer)) {
                    layers.push(if is_whole { layer } else { only(layer, frames.into()) });
                }
            }
        }
        layers
    }

    fn content(&self, style: &Style) -> Result<Content> {
        let tidy =
            |texts: &[String]| Vec::from_iter(texts.iter().map(|text| lettering::tidy(text)));
        let (headings, mut captions) = (tidy(&self.headings), tidy(&self.captions));
        let copies = if self.is_sheet { self.frames.len() } else { 1 };
        let windows = self.views.iter().flat_map(|view| std::iter::repeat_n(&view.window, copies));
        let mut panels: Vec<Panel> =
            windows.map(|window| Panel { has_tree: self.has_tree, ..Panel::of(window) }).collect();

        let needed = panels.len().max(self.frames.len());
        if ![0, panels.len(), needed].contains(&headings.len()) {
            return Err(Error::HeadingCount { given: headings.len(), needed });
        }
        let headings = headings.chunks((headings.len() / panels.len().max(1)).max(1));
        panels
            .iter_mut()
            .zip(headings)
            .for_each(|(panel, headings)| panel.headings = headings.into());
        if self.is_sheet {
            panels
                .iter_mut()
                .zip(captions.drain(..))
                .for_each(|(panel, text)| panel.caption = Some(text));
        }
        let columns = style.columns.unwrap_or(defaults::columns(panels.len(), self.has_tree));
        Ok(Content {
            title: style.title.as_deref().map(lettering::tidy),
            introduction: self.introduction.as_deref().map(lettering::tidy),
            columns: columns.clamp(1, panels.len().max(1)),
            panels,
            captions,
            axes: style.axes,
        })
    }
}

/// A layer that shows only these of its frames, numbered anew from 0.
fn only(layer: Layer, frames: Vec<usize>) -> Layer {
    Box::new(move |pen| {
        let shown = frames.get(pen.during.from..pen.during.to.min(frames.len()));
        let Some((first, last)) = shown.and_then(|shown| shown.first().zip(shown.last())) else {
            return;
        };
        let renumber = |frame| frames.partition_point(|&kept| kept < frame);
        layer(&mut Pen::new(pen.area, Life { from: *first, to: last + 1 }, &mut |item, life| {
            pen.draw(item, Life { from: renumber(life.from), to: renumber(life.to) });
        }));
    })
}
