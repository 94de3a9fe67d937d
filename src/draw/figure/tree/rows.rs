//! A tree's sizes, and where its rows are.

use std::sync::Arc;

use crate::board::Call;
use crate::draw::colour::Theme;
use crate::draw::figure::drawing::Drawing;
use crate::draw::figure::lettering::{self, Lettering};
use crate::draw::figure::view::View;
use crate::draw::scene::Rect;
use crate::error::{Diagnostic, Setting};

/// In ems: the widths of a line of the stack and of a row's name, and the height of that line.
const STACK_WIDTH: f32 = 23.0;
const NAME_WIDTH: f32 = 3.0;
pub(super) const STACK_LINE: f32 = 1.5;

pub(in crate::draw::figure) struct Tree<'a> {
    pub(super) view: Arc<View<'a>>,
    pub(super) lettering: Lettering,
    pub(super) theme: Theme,
    pub(super) root: Call,
    pub(super) bounds: Rect,
    /// The size of the font.
    pub(super) em: f32,
    dot: f32,
    /// The part of the bounds that the nodes are in, a row for each level.
    pub(super) nodes: Rect,
    /// The width of the widest label with space around it, in ems.
    pub(super) label_width: f32,
    pub(super) is_folded: bool,
}

/// What one frame shows.
pub(super) struct Moment {
    pub frame: usize,
    /// The first call first.
    pub stack: Vec<Call>,
}

impl<'a> Tree<'a> {
    /// `None` for a board that has no first call.
    pub fn new(
        Drawing { view, lettering, theme, lattice, .. }: &Drawing<'a>,
        bounds: Rect,
    ) -> Option<Self> {
        let (tiling, levels) = (&view.tiling, view.tiling.levels() as f32);
        let (width, height) = (bounds.width() as f32, bounds.height() as f32);
        let em = (width / (STACK_WIDTH + levels)).min(height / (4.0 * levels + 2.0));
        let name_width = NAME_WIDTH.max(lettering.width(&row_name(tiling.rows())) + 0.5);
        let stack_height = ((levels + 1.5) * STACK_LINE * em) as i32;
        let nodes = Rect {
            left: bounds.left + (name_width * em) as i32,
            bottom: bounds.bottom - stack_height,
            ..bounds
        };
        let label = |tile| lettering.width(&tiling.grid.names.brief(tiling.label(tile)));
        let label_width = (0..tiling.tiles.len()).map(label).fold(1.0, f32::max) + 0.35;
        let leaves = (tiling.grid.labels.len() / 4) as f32;
        let leaf_font = 0.88 * nodes.width() as f32 / leaves / label_width;
        Some(Self {
            root: tiling.problem()?.root(),
            is_folded: leaf_font < (lettering::LEGIBLE * lattice.dot).max(0.6 * em) && leaves > 4.0,
            view: view.clone(),
            lettering: lettering.clone(),
            theme: *theme,
            dot: lattice.dot,
            bounds,
            em,
            nodes,
            label_width,
        })
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        (self.em < 0.9 * lettering::LEGIBLE * self.dot).then(|| {
            Diagnostic::new("the tree's text is too small to read")
                .or_set(Setting::Size, "use a larger picture size")
        })
    }

    pub(super) fn row_height(&self) -> i32 {
        self.nodes.height() / self.view.tiling.levels() as i32
    }

    pub(super) fn row_middle(&self, row: i32) -> i32 {
        self.nodes.top + row * self.row_height() + self.row_height() * 2 / 5
    }

    /// The widths of a plain line, and of one on the stack.
    pub(super) fn line_widths(&self) -> [i32; 2] {
        [self.em / 14.0, self.em / 6.0].map(|width| (width.round() as i32).max(1))
    }
}

pub(super) fn row_name(side: usize) -> String {
    format!("{side}×{side}")
}
