//! Putting views and their text together as a figure.

use std::sync::Arc;

use super::defaults;
use super::drawing::{Drawing, LabelSizes, Lattice};
use super::laid_out::{Figure, each_once};
use super::lettering::{self, Lettering};
use super::page::{PageContent, PageLayout, Panel};
use super::style::{Animation, Style};
use super::tree::Tree;
use super::view::View;
use crate::draw::motion;
use crate::draw::scene::{self, Layer};
use crate::error::{Diagnostic, Error, Result};

/// What a figure of boards consists of.
#[derive(Default)]
pub(super) struct Composition<'a> {
    pub views: Vec<View<'a>>,
    /// For each panel, what it shows in each frame. All have the same number of frames.
    pub panels: Vec<Vec<ViewFrame>>,
    /// A paragraph above the boards.
    pub introduction: Option<String>,
    /// One for each panel, or for each frame of a single panel, or none.
    pub headings: Vec<String>,
    /// One for each frame, or none.
    pub captions: Vec<String>,
    /// One for each panel, or none.
    pub panel_captions: Vec<String>,
    /// Small print at the bottom.
    pub note: Option<String>,
    pub has_tree: bool,
}

/// One frame of one view's timeline.
#[derive(Clone, Copy)]
pub(super) struct ViewFrame {
    view: usize,
    frame: usize,
}

impl<'a> Figure<'a> {
    /// The frames of these views in turn, or as the panels of a sheet.
    pub(super) fn from_sequence(
        views: Vec<View<'a>>,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let steps = views.iter().enumerate().flat_map(|(view, View { timeline, .. })| {
            (0..timeline.captions.len()).map(move |frame| ViewFrame { view, frame })
        });
        let steps = Vec::from_iter(steps);
        let kept = animation.kept(steps.len())?;
        let direction = animation.direction(kept.len())?;
        let steps = Vec::from_iter(kept.iter().map(|&number| steps[number]));
        // A replay that stops says why, whether or not captions were asked for.
        let stops = |view: &View| view.timeline.stop.as_ref().is_some_and(|stop| stop.frame > 0);
        let has_captions = animation.captions || views.iter().any(stops);
        let mut composition = Composition {
            views,
            headings: style.headings.clone(),
            has_tree: animation.tree,
            ..Composition::default()
        };
        let shown = steps.iter().filter(|_| has_captions);
        let captions = shown.map(|&step| composition.caption(step)).collect();
        if animation.sheet {
            composition.panels = steps.into_iter().map(|step| vec![step]).collect();
            composition.panel_captions = captions;
            return composition.into_figure(style);
        }
        (composition.panels, composition.captions) = (vec![steps], captions);
        let figure = composition.into_figure(style)?;
        let (scene, timing) = motion::animate(figure.scene, direction)?;
        let frame_numbers = match animation.motion {
            true => (0..timing.frames.len()).collect(),
            false => timing.frames.iter().map(|beat| kept[beat.step]).collect(),
        };
        Ok(Self { scene, timing, frame_numbers, ..figure })
    }
}

impl<'a> Composition<'a> {
    /// A still without text, with a panel for each view.
    pub fn side_by_side(views: Vec<View<'a>>) -> Self {
        let panels = (0..views.len()).map(|view| vec![ViewFrame { view, frame: 0 }]).collect();
        Self { views, panels, ..Self::default() }
    }

    pub fn into_figure(self, style: &Style) -> Result<Figure<'a>> {
        let mut content = self.content(style)?;
        content.columns = defaults::columns(&mut content, style);
        let side = self.views.iter().map(|view| view.window.longer_side()).max().unwrap_or(1);
        let labels = LabelSizes::new(&self.views, style, &content.lettering);
        let cell = defaults::cell(side as u32, content.columns, style, labels.as_ref());
        let page = PageLayout::new(&content, style, cell)?;

        let unreadable = labels.as_ref().and_then(|labels| labels.warning(page.scale, side as u32));
        let labels = labels.filter(|_| unreadable.is_none()).map(Arc::new);
        let hole_label = style.hole_label.as_deref().map(lettering::sanitise_line);
        let on_cells = labels.iter().flat_map(|labels| &labels.unusual).chain(&hole_label);
        let lacking = content.lettering.warning(content.texts().chain(on_cells));
        let poor = defaults::cell_warning(page.scale.unit, (side * content.columns) as u32, style);
        let mut warnings =
            Vec::from_iter([unreadable, poor, page.warning(), lacking].into_iter().flatten());

        let step_captions = match &self.panels[..] {
            [steps] => steps.iter().map(|&step| self.caption(step)).collect(),
            _ => vec![String::new()],
        };
        let (description, places) = (self.description(), page.places());
        let layers = self.into_layers(&page, style, &content.lettering, labels, &mut warnings);
        let mut scene = page.into_scene(content, style.fitting_theme(), description, step_captions);
        scene.layers.extend(layers);
        Ok(Figure { warnings: each_once(warnings), side, ..Figure::from_scene(scene, places) })
    }

    fn caption(&self, ViewFrame { view, frame }: ViewFrame) -> String {
        self.views[view].timeline.captions[frame].clone()
    }

    /// Of the view that each panel ends with.
    fn description(&self) -> String {
        let mut views =
            Vec::from_iter(self.panels.iter().flat_map(|steps| Some(steps.last()?.view)));
        views.dedup();
        Vec::from_iter(views.into_iter().map(|view| self.views[view].description())).join(" ")
    }

    /// The layers of each board and each tree on the page.
    fn into_layers(
        self,
        page: &PageLayout,
        style: &Style,
        lettering: &Lettering,
        labels: Option<Arc<LabelSizes>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<Layer<'a>> {
        let (views, mut layers) =
            (Vec::from_iter(self.views.into_iter().map(Arc::new)), Vec::new());
        for view in &views {
            warnings.extend(style.colouring().warnings(&view.tiling, &view.fills));
        }
        for (steps, areas) in self.panels.iter().zip(&page.panels) {
            let mut start = 0;
            for clip in steps.chunk_by(|a, b| a.view == b.view) {
                let (view, whole) = (&views[clip[0].view], areas.board.with_levels_apart(0));
                let lattice = Lattice::new(whole.window, whole.bounds, style.scale, page.scale.dot);
                let drawing = Drawing::new(view.clone(), lattice, lettering, labels.clone(), style);
                let tree = areas.tree.and_then(|area| Tree::new(&drawing, area));
                warnings.extend(drawing.warnings().chain(tree.as_ref().and_then(Tree::warning)));

                let frames = Vec::from_iter(clip.iter().map(|step| step.frame));
                let is_all = [steps.len(), view.timeline.captions.len()] == [clip.len(); 2];
                let own = [drawing.into_layer(&areas.board, page.rulers.clone())];
                layers.extend(own.into_iter().chain(tree.map(Tree::into_layer)).map(|layer| {
                    if is_all { layer } else { scene::keep_frames(layer, frames.clone(), start) }
                }));
                start += clip.len();
            }
        }
        layers
    }

    fn content(&self, style: &Style) -> Result<PageContent> {
        let tidy =
            |texts: &[String]| Vec::from_iter(texts.iter().map(|text| lettering::sanitise(text)));
        let panel = |steps: &Vec<ViewFrame>| {
            let View { tiling, window, timeline, .. } = &self.views[steps[0].view];
            Panel {
                has_tree: self.has_tree,
                board_side: tiling.grid.padded_side(),
                levels_apart: timeline.apart.len(),
                ..Panel::new(window)
            }
        };
        let mut panels = Vec::from_iter(self.panels.iter().map(panel));

        let headings = tidy(&self.headings);
        let needed = panels.len().max(self.panels.first().map_or(1, Vec::len));
        if ![0, panels.len(), needed].contains(&headings.len()) {
            return Err(Error::HeadingCount { given: headings.len(), needed });
        }
        let headings = headings.chunks((headings.len() / panels.len().max(1)).max(1));
        for (panel, headings) in panels.iter_mut().zip(headings) {
            panel.headings = headings.into();
        }
        for (panel, caption) in panels.iter_mut().zip(tidy(&self.panel_captions)) {
            panel.caption = Some(caption);
        }
        Ok(PageContent {
            title: style.title.as_deref().map(lettering::sanitise),
            introduction: self.introduction.as_deref().map(lettering::sanitise),
            columns: 1,
            panels,
            captions: tidy(&self.captions),
            note: self.note.as_deref().map(lettering::sanitise),
            axes: style.axes,
            dimensions: style.dimensions,
            lettering: Lettering::new(style.font.clone()),
        })
    }
}
