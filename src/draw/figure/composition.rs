//! Puts views and their text together as a figure.
//!
//! Every figure of boards ends here. A still has a panel for each view. An animation has one panel,
//! which shows the frames of its views in turn. A sheet has a panel for each of those frames.

use std::sync::Arc;

use super::animation::{Animation, Sequence};
use super::description::{Describer, ShownBoard};
use super::drawing::{Drawing, LabelSizes, Lattice};
use super::lettering::{self, Lettering};
use super::page::{PageContent, PageLayout, Panel};
use super::style::Style;
use super::tree::Tree;
use super::view::View;
use super::{Figure, default_sizes, without_repeats};
use crate::board::{Region, count_noun};
use crate::draw::motion::{self, Camera};
use crate::draw::scene::{self, Layer, Rect};
use crate::error::{Diagnostic, Error, Result, Setting};

/// What a figure of boards consists of.
#[derive(Default)]
pub(super) struct Composition<'a> {
    pub views: Vec<View<'a>>,
    /// For each panel, what it shows in each frame. All panels have the same number of frames.
    pub panels: Vec<Vec<ViewFrame>>,
    /// A paragraph above the boards.
    pub introduction: Option<String>,
    /// A heading for each panel, or for each frame of a single panel, or none.
    pub headings: Vec<String>,
    /// A paragraph below the boards for each frame, or none.
    pub captions: Vec<String>,
    /// A paragraph below each panel, or none.
    pub panel_captions: Vec<String>,
    /// Small print at the bottom.
    pub note: Option<String>,
    /// Whether each board has its recursion tree beside it.
    pub has_tree: bool,
    /// What the steps are, if the one panel plays them.
    pub animation: Option<Sequence>,
}

/// One frame of one view's timeline.
#[derive(Clone, Copy)]
pub(super) struct ViewFrame {
    /// An index into [`Composition::views`].
    view: usize,
    frame: usize,
    /// Whether the frame's caption is the caller's.
    has_own_caption: bool,
}

impl<'a> Figure<'a> {
    /// Lays out the frames of these views one after another, or as the panels of a sheet.
    pub(super) fn from_sequence(
        views: Vec<View<'a>>,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let all_frames = match animation.sequence {
            Sequence::Zoom => list_zoom_frames(&views),
            _ => list_frames(&views),
        };
        check_caption_count(&animation.own_captions, all_frames.len())?;
        let kept_numbers = animation.kept_frames(all_frames.len())?;
        let frames = kept_numbers.iter().map(|&index| all_frames[index]).collect();
        Self::from_kept_frames(views, frames, &kept_numbers, style, animation)
    }

    /// Like [`Self::from_sequence`], for `frames` that have been picked out already. `kept_numbers`
    /// has the number of each in the whole sequence.
    pub(super) fn from_kept_frames(
        mut views: Vec<View<'a>>,
        mut frames: Vec<ViewFrame>,
        kept_numbers: &[usize],
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        let playback = animation.playback(frames.len())?;
        replace_captions(&mut views, &mut frames, kept_numbers, &animation.own_captions);

        // A replay that stops says why, whether or not captions were asked for.
        let has_captions =
            animation.captions || views.iter().any(|view| view.timeline.stops_late());
        let mut composition = Composition {
            views,
            headings: style.headings.clone(),
            has_tree: animation.tree,
            ..Composition::default()
        };
        let captions = if has_captions { composition.step_captions(&frames) } else { Vec::new() };

        if animation.sheet {
            composition.panels = frames.into_iter().map(|frame| vec![frame]).collect();
            composition.panel_captions = captions;
            return composition.into_figure(style);
        }

        let shots = frames.iter().map(|shown| shot(&composition.views[shown.view])).collect();
        composition.panels = vec![frames];
        composition.captions = captions;
        composition.animation = Some(animation.sequence);
        let figure = composition.into_figure(style)?;
        let [left, top, width, height] =
            figure.places[0].board.as_ref().expect("the first place is a board's").bounds;
        let camera = Camera { viewport: Rect::sized(left, top, width, height), shots };
        let (scene, timing) = motion::animate(figure.scene, camera, playback)?;
        let frame_numbers = if animation.motion {
            (0..timing.frames.len()).collect()
        } else {
            timing.frames.iter().map(|frame| kept_numbers[frame.step]).collect()
        };
        Ok(Self { scene, timing, frame_numbers, ..figure })
    }
}

/// Returns all frames of the first view, then all of the second, and so on.
pub(super) fn list_frames(views: &[View]) -> Vec<ViewFrame> {
    let mut frames = Vec::new();
    for (index, view) in views.iter().enumerate() {
        for frame in 0..view.timeline.frame_count() {
            frames.push(ViewFrame { view: index, frame, has_own_caption: false });
        }
    }
    frames
}

/// Returns the frames of the views that [`View::into_zoom`] has made. After the finished board,
/// each step is taken from the view of its call's block.
fn list_zoom_frames(views: &[View]) -> Vec<ViewFrame> {
    const WHOLE_BOARD: usize = 1;

    let mut frames = list_frames(&views[..=WHOLE_BOARD]);
    // The finished board stands in for the empty one.
    frames.remove(1);
    for (shown, call) in frames.iter_mut().zip(&views[WHOLE_BOARD].timeline.calls) {
        if let Some(call) = call
            && let Some(view) = views.iter().rposition(|view| view.window == call.region())
        {
            shown.view = view;
        }
    }
    frames
}

/// Returns what a view shows as a [`Camera`] takes it, with a unit for each cell.
fn shot(view: &View) -> Rect {
    let Region { rows, cols } = &view.window;
    Rect::sized(cols.start as i32, rows.start as i32, cols.len() as i32, rows.len() as i32)
}

/// Refuses more captions than the sequence has steps, since they were then written for another.
pub(super) fn check_caption_count(captions: &[String], step_count: usize) -> Result<()> {
    let Some(index) = (step_count..captions.len()).find(|&at| own_caption(captions, at).is_some())
    else {
        return Ok(());
    };
    let steps = count_noun(step_count, "step");
    let cause = format!("the sequence has {steps}, and there is a caption {}", index + 1);
    let action = "give at most one caption for each step";
    Err(Error::Unsupported(Diagnostic::new(cause).or_set(Setting::Captions, action)))
}

/// Gives each of the frames the caller's caption for its number, if there is one.
fn replace_captions(
    views: &mut [View],
    frames: &mut [ViewFrame],
    numbers: &[usize],
    captions: &[String],
) {
    for (shown, &number) in frames.iter_mut().zip(numbers) {
        if let Some(caption) = own_caption(captions, number) {
            views[shown.view].timeline.captions[shown.frame] = caption;
            shown.has_own_caption = true;
        }
    }
}

/// Returns the caller's caption for a step, unless it is missing or blank.
fn own_caption(captions: &[String], step: usize) -> Option<String> {
    let caption = lettering::sanitise(captions.get(step)?).trim().to_owned();
    if caption.is_empty() { None } else { Some(caption) }
}

impl<'a> Composition<'a> {
    /// Returns a still without text, with a panel for each view.
    pub fn side_by_side(views: Vec<View<'a>>) -> Self {
        let first_frame = |view| vec![ViewFrame { view, frame: 0, has_own_caption: false }];
        let panels = (0..views.len()).map(first_frame).collect();
        Self { views, panels, ..Self::default() }
    }

    /// Lays out the page, and gives each view a layer that draws it at its place there.
    pub fn into_figure(mut self, style: &Style) -> Result<Figure<'a>> {
        let mut content = self.page_content(style)?;
        let mut warnings = Vec::new();
        match style.key_entries(self.views.iter().map(|view| &*view.tiling)) {
            Ok(entries) => content.key = entries,
            Err(warning) => warnings.push(warning),
        }
        default_sizes::choose_columns(&mut content, style);
        let sides = self.views.iter().map(|view| view.window.longer_side());
        let longest_side = sides.max().unwrap_or(1);
        let side = longest_side as u32;
        let mut labels = LabelSizes::new(&self.views, style, &content.lettering);
        let cell_size = default_sizes::cell_size(side, content.columns, style, labels.as_ref());
        let page = PageLayout::new(&content, style, cell_size)?;

        if let Some(too_small) = labels.as_ref().and_then(|labels| labels.warning(page.scale, side))
        {
            // Labels that nobody can read would only blur the tiles.
            warnings.push(too_small);
            labels = None;
        }
        let cells_across = side * content.columns as u32;
        warnings.extend(default_sizes::cell_size_warning(page.scale.unit, cells_across, style));
        warnings.extend(page.warning());
        warnings.extend(missing_glyphs_warning(&content, labels.as_ref(), style));
        for view in &self.views {
            warnings.extend(style.colouring().warnings(&view.tiling, &view.fills));
        }

        // Several panels make a still, which has no step to describe.
        let step_captions = match self.panels.as_slice() {
            [frames] => self.step_captions(frames),
            _ => vec![String::new()],
        };
        let views: Vec<Arc<View>> = self.views.drain(..).map(Arc::new).collect();
        let describer = self.describer(&views, style, labels.is_some());
        let places = page.places();
        let layers = self.layers(&views, &page, style, &content.lettering, labels, &mut warnings);
        let mut scene =
            page.into_scene(content, style.fitting_theme(), describer.whole(), step_captions);
        scene.layers.extend(layers);
        scene.has_editable_text = style.editable_text;
        if let Some(board) = describer.boards.iter().find(|board| board.has_own_caption) {
            scene.has_own_captions = true;
            // The usual title may have a word or a language that the caller doesn't use.
            if style.title.is_none() {
                scene.title = board.caption().to_owned();
            }
        }
        let figure = Figure::still(scene, places, without_repeats(warnings));
        Ok(Figure { longest_side, describer: Some(describer), ..figure })
    }

    /// Returns what the page has to find room for, in a single column for now.
    fn page_content(&self, style: &Style) -> Result<PageContent> {
        let mut panels: Vec<Panel> = self.panels.iter().map(|frames| self.panel(frames)).collect();
        let headings = self.headings.chunks(self.headings_per_panel()?);
        for (panel, headings) in panels.iter_mut().zip(headings) {
            panel.headings = sanitise_all(headings);
        }
        for (panel, caption) in panels.iter_mut().zip(&self.panel_captions) {
            panel.caption = Some(lettering::sanitise(caption));
        }
        Ok(PageContent {
            title: style.title.as_deref().map(lettering::sanitise),
            introduction: self.introduction.as_deref().map(lettering::sanitise),
            columns: 1,
            panels,
            captions: sanitise_all(&self.captions),
            note: self.note.as_deref().map(lettering::sanitise),
            axes: style.axes,
            dimensions: style.dimensions,
            lettering: Lettering::new(style.font.clone()),
            ..PageContent::default()
        })
    }

    /// Returns the room that a panel with these frames needs, without its text.
    fn panel(&self, frames: &[ViewFrame]) -> Panel {
        // The views of one panel are all of one size, so the first speaks for them all.
        let view = &self.views[frames[0].view];
        Panel {
            has_tree: self.has_tree,
            board_side: view.tiling.grid.padded_side(),
            levels_apart: view.timeline.explosion.level_count(),
            ..Panel::new(&view.cells_to_fit())
        }
    }

    /// Returns how many of the headings go to each panel: one, or else one for each frame.
    ///
    /// # Errors
    /// If there are headings, but their number fits neither the panels nor the frames.
    fn headings_per_panel(&self) -> Result<usize> {
        let given = self.headings.len();
        if given == 0 || given == self.panels.len() {
            return Ok(1);
        }
        let frames = self.panels.first().map_or(1, Vec::len);
        let needed = self.panels.len().max(frames);
        if given != needed {
            return Err(Error::HeadingCount { given, needed });
        }
        Ok(frames)
    }

    /// Returns what the step of each of these frames does.
    fn step_captions(&self, frames: &[ViewFrame]) -> Vec<String> {
        let caption =
            |shown: &ViewFrame| self.views[shown.view].timeline.captions[shown.frame].clone();
        frames.iter().map(caption).collect()
    }

    /// Gathers what the figure's descriptions are made from.
    fn describer(&self, views: &[Arc<View<'a>>], style: &Style, has_labels: bool) -> Describer<'a> {
        let mut boards = Vec::new();
        for (index, shown) in self.panels.iter().flatten().enumerate() {
            boards.push(ShownBoard {
                view: Arc::clone(&views[shown.view]),
                frame: shown.frame,
                // An animation may have one heading for all frames.
                heading: self.headings.get(index).or(self.headings.first()).cloned(),
                has_own_caption: shown.has_own_caption,
            });
        }
        let mut paragraphs: Vec<String> = self.introduction.iter().cloned().collect();
        // An animation's captions are those of its boards.
        if self.animation.is_none() {
            paragraphs.extend(self.captions.iter().cloned());
        }
        Describer {
            boards,
            animation: self.animation,
            paragraphs,
            style: style.clone(),
            has_labels,
            has_tree: self.has_tree,
        }
    }

    /// Returns a layer for each board and each tree on the page, and adds to the `warnings`.
    fn layers(
        &self,
        views: &[Arc<View<'a>>],
        page: &PageLayout,
        style: &Style,
        lettering: &Lettering,
        labels: Option<LabelSizes>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Vec<Layer<'a>> {
        let labels = labels.map(Arc::new);
        let mut layers = Vec::new();
        for (frames, layout) in self.panels.iter().zip(&page.panels) {
            // A clip is a stretch of the panel's frames that all show one view.
            let mut clip_start = 0;
            for clip in frames.chunk_by(|first, second| first.view == second.view) {
                let view = &views[clip[0].view];
                let mut board = layout.board.clone();
                board.window = view.window.clone();
                let whole = board.with_levels_apart(0);
                let lattice = Lattice::new(whole.window, whole.bounds, style.scale, page.scale.dot);
                let drawing = Drawing::new(view.clone(), lattice, lettering, labels.clone(), style);
                let tree = layout.tree.and_then(|area| Tree::new(&drawing, area));
                warnings.extend(drawing.warnings());
                warnings.extend(tree.as_ref().and_then(Tree::warning));

                let mut clip_layers = vec![drawing.into_layer(&board, page.rulers.clone())];
                clip_layers.extend(tree.map(Tree::into_layer));

                // A layer counts frames as its view does. Unless the panel shows exactly those,
                // they have to be picked out and renumbered.
                let is_whole_view = clip.len() == view.timeline.frame_count();
                if is_whole_view && clip.len() == frames.len() {
                    layers.extend(clip_layers);
                } else {
                    for layer in clip_layers {
                        let kept = clip.iter().map(|shown| shown.frame).collect();
                        layers.push(scene::keep_frames(layer, kept, clip_start));
                    }
                }
                clip_start += clip.len();
            }
        }
        layers
    }
}

/// Returns a warning if the fonts lack a character of the page's text or of a cell's label.
fn missing_glyphs_warning(
    content: &PageContent,
    labels: Option<&LabelSizes>,
    style: &Style,
) -> Option<Diagnostic> {
    let tile_labels = labels.into_iter().flat_map(|labels| &labels.unusual);
    let hole_label = style.hole_label.as_deref().map(lettering::sanitise_line);
    content.lettering.warning(content.texts().chain(tile_labels).chain(&hole_label))
}

fn sanitise_all(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| lettering::sanitise(text)).collect()
}
