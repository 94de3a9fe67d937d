//! Putting views and their text together as a figure.

use std::sync::Arc;

use super::drawing::{Drawing, Labels, Lattice, MIN_OUTLINED_CELL};
use super::page::{Content, Page, Panel};
use super::steps::Tree;
use super::style::{Scale, Style};
use super::view::View;
use super::{Figure, text};
use crate::colour::Palette;
use crate::error::{Error, Result};
use crate::scene::{Layer, Life, Pen};

/// What a figure of boards consists of.
pub(super) struct Composition<'a> {
    /// All have the same number of frames.
    pub views: Vec<View<'a>>,
    /// The frames to show, in rising order.
    pub frames: Vec<usize>,
    /// Whether those are panels side by side, of the first view.
    pub is_sheet: bool,
    /// A paragraph above the boards.
    pub lead: Option<String>,
    /// One for each panel, or for each frame of a single panel, or none.
    pub headings: Vec<String>,
    /// One for each of `frames`, or none.
    pub captions: Vec<String>,
    pub has_tree: bool,
}

impl<'a> Composition<'a> {
    /// A still without text.
    pub fn of(views: Vec<View<'a>>) -> Self {
        let (headings, captions) = (Vec::new(), Vec::new());
        Self {
            views,
            frames: vec![0],
            is_sheet: false,
            lead: None,
            headings,
            captions,
            has_tree: false,
        }
    }

    pub fn into_figure(self, style: &Style) -> Result<Figure<'a>> {
        let content = self.content(style)?;
        let side = self.views.iter().map(|view| view.window.longer_side()).max().unwrap_or(1);
        let labels = Labels::new(&self.views, style);
        let cell = auto_cell(side as u32, &content, style, labels.as_ref());
        let page = Page::new(&content, style, cell)?;
        let (zoom, areas, places) = (page.zoom, page.panels.clone(), page.places(&content));

        let mut warnings =
            Vec::from_iter(labels.as_ref().and_then(|labels| labels.warning(zoom, side as u32)));
        let labels = labels.filter(|_| warnings.is_empty()).map(Arc::new);
        warnings.extend(cell_warning(zoom.unit, (side * content.columns) as u32, style));
        let on_labels = labels.iter().flat_map(|labels| labels.characters.iter().copied());
        warnings
            .extend(text::warning(content.texts().flat_map(|text| text.chars()).chain(on_labels)));

        let descriptions: Vec<String> = self.views.iter().map(View::description).collect();
        let step = |&frame: &usize| self.views[0].timeline.captions[frame].clone();
        let (steps, frame_numbers) = match self.is_sheet || self.views.is_empty() {
            true => (vec![String::new()], vec![0]),
            false => (self.frames.iter().map(step).collect(), self.frames.clone()),
        };
        let mut scene = page.into_scene(content, style.theme, descriptions.join(" "), steps);

        let mut areas = areas.into_iter();
        for view in self.views.into_iter().map(Arc::new) {
            let fills = Arc::new(style.colouring().fills(view.tiling, view.model));
            warnings.extend(style.colouring().warnings(view.tiling, &fills));
            let has_outside = view.tiling.has_outside();
            let frames_per_panel = if self.is_sheet { 1 } else { self.frames.len() };
            for (frames, areas) in self.frames.chunks(frames_per_panel).zip(&mut areas) {
                let drawing = Drawing {
                    view: view.clone(),
                    fills: fills.clone(),
                    lattice: Lattice::new(view.window.clone(), areas.board, style.scale, zoom.dot),
                    theme: style.theme,
                    labels: labels.clone(),
                    has_inner_grid: style.grid,
                    has_outside,
                };
                warnings.extend(drawing.warnings());
                let tree = areas.tree.and_then(|area| Tree::new(&drawing, area));
                warnings.extend(tree.as_ref().and_then(Tree::warning));
                for layer in [drawing.into_layer()].into_iter().chain(tree.map(Tree::into_layer)) {
                    let is_whole = frames.len() == view.timeline.captions.len();
                    scene.layers.push(if is_whole { layer } else { only(layer, frames.into()) });
                }
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        warnings.retain(|warning| seen.insert(warning.clone()));
        Ok(Figure { warnings, side, frame_numbers, ..Figure::of_scene(scene, places) })
    }

    fn content(&self, style: &Style) -> Result<Content> {
        let tidy = |texts: &[String]| Vec::from_iter(texts.iter().map(|text| text::tidy(text)));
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
        // A panel with a tree is twice as wide as it is high.
        let columns = if self.has_tree {
            auto_columns(panels.len()).div_ceil(2)
        } else {
            auto_columns(panels.len())
        };
        Ok(Content {
            title: style.title.as_deref().map(text::tidy),
            lead: self.lead.as_deref().map(text::tidy),
            columns: style.columns.unwrap_or(columns).clamp(1, panels.len().max(1)),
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

/// One row of up to four panels, and else about a square with few places left empty.
fn auto_columns(panels: usize) -> usize {
    let square = panels.saturating_sub(1).isqrt() + 1;
    let empty = |columns: usize| panels.next_multiple_of(columns) - panels;
    match panels {
        ..=4 => panels,
        _ if empty(square + 1) < empty(square) => square + 1,
        _ => square,
    }
}

/// A board is 768 px wide while its cells stay roomy, and grows up to 2048 px for more cells or
/// for its labels. Past two in a row, boards share twice that width.
fn auto_cell(side: u32, content: &Content, style: &Style, labels: Option<&Labels>) -> u32 {
    let side = (side * content.columns as u32 / 2).max(side);
    let largest = 2048 / side;
    let for_labels = labels.map(Labels::comfortable_cell).filter(|&cell| cell <= largest);
    match (768 / side).max(largest.min(16)) {
        ..8 if style.palette == Palette::Outline => MIN_OUTLINED_CELL,
        // Cells of 4 to 7 px would be mostly outline, and those of 3 px have none.
        4..8 => 3,
        cell => cell.clamp(1, 160).max(for_labels.unwrap_or(0)),
    }
}

/// Says so if cells of this size make a poor picture with `side` of them across.
fn cell_warning(cell: u32, side: u32, style: &Style) -> Option<String> {
    match style.scale {
        _ if style.palette == Palette::Outline && cell < MIN_OUTLINED_CELL => Some(format!(
            "the cells are too small for outlines: use a cell size of {MIN_OUTLINED_CELL} or \
             more, or a crop"
        )),
        Scale::Size(size) if cell < 3 && side > 64 && 3 * cell * side < 2 * size => Some(format!(
            "cells are whole pixels, so they take only {} of the {size} px: use a cell size \
             of {cell} or {} for a picture that fits it",
            cell * side,
            cell + 1
        )),
        _ => None,
    }
}
