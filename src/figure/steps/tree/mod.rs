//! The recursion tree and the stack, beside a board.
//!
//! A node is a call, and holds its tile's label once that is placed. A tree with too many leaves to
//! read is folded: each row then has only the four calls that a call on the stack makes.

mod nodes;

use std::sync::Arc;

use crate::board::Call;
use crate::colour::{Rgb, Theme};
use crate::figure::drawing::Drawing;
use crate::figure::lettering;
use crate::figure::view::View;
use crate::scene::{Layer, Life, Pen, Rect};

/// In ems: the widths of a line of the stack and of a row's name, and the height of that line.
const STACK_WIDTH: f32 = 23.0;
const NAME_WIDTH: f32 = 3.0;
const STACK_LINE: f32 = 1.5;

pub(in crate::figure) struct Tree<'a> {
    view: Arc<View<'a>>,
    fills: Arc<Vec<Rgb>>,
    theme: Theme,
    root: Call,
    bounds: Rect,
    /// The size of the font.
    em: f32,
    dot: f32,
    /// The part of the bounds that the nodes are in, a row for each level.
    nodes: Rect,
    /// The width of the widest label with space around it, in ems.
    label_width: f32,
    is_folded: bool,
}

/// What one frame shows.
struct Snapshot {
    frame: usize,
    /// The first call first.
    stack: Vec<Call>,
}

impl<'a> Tree<'a> {
    /// `None` for a board that has no first call.
    pub fn new(
        Drawing { view, fills, theme, lattice, .. }: &Drawing<'a>,
        bounds: Rect,
    ) -> Option<Self> {
        let (tiling, levels) = (view.tiling, view.tiling.levels() as f32);
        let (width, height) = (bounds.width() as f32, bounds.height() as f32);
        let em = (width / (STACK_WIDTH + levels)).min(height / (4.0 * levels + 2.0));
        let name_width = NAME_WIDTH.max(lettering::width(&row_name(tiling.rows())) + 0.5);
        let stack_height = ((levels + 1.5) * STACK_LINE * em) as i32;
        let nodes = Rect {
            left: bounds.left + (name_width * em) as i32,
            bottom: bounds.bottom - stack_height,
            ..bounds
        };
        let label = |tile| lettering::width(&tiling.grid.names.brief(tiling.label(tile)));
        let label_width = (0..tiling.tiles.len()).map(label).fold(1.0, f32::max) + 0.35;
        let leaves = (tiling.grid.labels.len() / 4) as f32;
        let leaf_font = 0.88 * nodes.width() as f32 / leaves / label_width;
        Some(Self {
            root: tiling.problem()?.root(),
            is_folded: leaf_font < (lettering::LEGIBLE * lattice.dot).max(0.6 * em) && leaves > 4.0,
            view: view.clone(),
            fills: fills.clone(),
            theme: *theme,
            dot: lattice.dot,
            bounds,
            em,
            nodes,
            label_width,
        })
    }

    pub fn warning(&self) -> Option<String> {
        (self.em < 0.9 * lettering::LEGIBLE * self.dot)
            .then(|| "the tree's text is too small to read: use a larger picture size".into())
    }

    pub fn into_layer(self) -> Layer<'a> {
        Box::new(move |pen| {
            if !self.bounds.meets(pen.area) {
                return;
            }
            let calls = self.view.timeline.calls.iter().enumerate();
            for (frame, &call) in calls.take(pen.during.to).skip(pen.during.from) {
                let snapshot = Snapshot { frame, stack: self.stack(call) };
                self.draw_row_names(pen, &snapshot);
                self.draw_subtree(pen, &snapshot, self.root, self.nodes.left, self.nodes.width());
                self.draw_stack(pen, &snapshot);
            }
        })
    }

    /// The calls from the first down to `current`.
    fn stack(&self, current: Option<Call>) -> Vec<Call> {
        let Some(current) = current else { return Vec::new() };
        let next = |call: &Call| {
            (call.side > current.side).then(|| call.child(call.quadrant_of(current.corner)))
        };
        std::iter::successors(Some(self.root), next).collect()
    }

    fn row_height(&self) -> i32 {
        self.nodes.height() / self.view.tiling.levels() as i32
    }

    fn row_middle(&self, row: i32) -> i32 {
        self.nodes.top + row * self.row_height() + self.row_height() * 2 / 5
    }

    /// The widths of a plain line, and of one on the stack.
    fn line_widths(&self) -> [i32; 2] {
        [self.em / 14.0, self.em / 6.0].map(|width| (width.round() as i32).max(1))
    }

    fn draw_row_names(&self, pen: &mut Pen, snapshot: &Snapshot) {
        let levels = self.view.tiling.levels();
        let rows =
            if self.is_folded { levels.min(snapshot.stack.len().max(1) + 1) } else { levels };
        for row in 0..rows {
            let start = (self.bounds.left as f32, self.row_middle(row as i32) as f32);
            self.write(
                pen,
                snapshot,
                &row_name(self.root.side >> row),
                start,
                self.theme.faint_ink,
            );
        }
    }

    fn draw_stack(&self, pen: &mut Pen, snapshot: &Snapshot) {
        let (left, em) = (self.bounds.left as f32, self.em);
        let line = |index: usize| self.nodes.bottom as f32 + (index as f32 + 1.0) * STACK_LINE * em;
        let rule = Rect {
            top: self.nodes.bottom,
            bottom: self.nodes.bottom + self.line_widths()[0],
            ..self.bounds
        };
        pen.rect(rule, self.theme.grid, Life::only(snapshot.frame));
        let heading = if snapshot.stack.is_empty() { "Stack: empty" } else { "Stack" };
        self.write(pen, snapshot, heading, (left, line(0)), self.theme.faint_ink);
        for (depth, &call) in snapshot.stack.iter().enumerate() {
            let (x, y) = (left + (depth as f32 + 1.0) * em, line(depth + 1));
            let is_current = depth + 1 == snapshot.stack.len();
            let ink = if is_current { self.theme.focus } else { self.theme.ink };
            self.write(pen, snapshot, &call.to_string(), (x, y), ink);
            if is_current {
                self.write(pen, snapshot, "▸", (x - 0.8 * em, y), ink);
            }
        }
    }

    /// Writes a line that starts at `x`.
    fn write(&self, pen: &mut Pen, snapshot: &Snapshot, line: &str, (x, y): (f32, f32), ink: Rgb) {
        let middle = (x + lettering::width(line) * self.em / 2.0, y);
        lettering::draw(pen, line, middle, self.em, ink, Life::only(snapshot.frame));
    }
}

fn row_name(side: usize) -> String {
    format!("{side}×{side}")
}
