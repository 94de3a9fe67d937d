//! The recursion tree and the stack, beside a board.
//!
//! A node is a call, and holds its tile's label once that is placed. A tree with too many leaves to
//! read is folded: each row then has only the four calls that a call on the stack makes.

use std::sync::Arc;

use super::{captions, level_of};
use crate::board::{Call, Label};
use crate::colour::{self, Rgb, Theme};
use crate::figure::drawing::Drawing;
use crate::figure::text;
use crate::figure::view::View;
use crate::scene::{Item, Layer, Life, Pen, Point, Rect};

/// In ems: the widths of a line of the stack and of a row's name, and the height of that line.
const STACK_WIDTH: f32 = 23.0;
const NAME_WIDTH: f32 = 3.0;
const STACK_LINE: f32 = 1.5;
/// The smallest text that can be read, in dots.
const LEGIBLE: f32 = 8.0;

pub(in crate::figure) struct Tree<'a> {
    view: Arc<View<'a>>,
    fills: Arc<Vec<Rgb>>,
    theme: Theme,
    root: Call,
    bounds: Rect,
    font: f32,
    dot: f32,
    /// The part of the bounds that the nodes are in, a row for each level.
    nodes: Rect,
    /// The width of the widest label with space around it, in ems.
    label_width: f32,
    is_folded: bool,
}

/// What one frame shows.
struct Moment {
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
        let font = (width / (STACK_WIDTH + levels)).min(height / (4.0 * levels + 2.0));
        let name_width = NAME_WIDTH.max(text::width(&row_name(tiling.rows())) + 0.5);
        let stack_height = ((levels + 1.5) * STACK_LINE * font) as i32;
        let nodes = Rect {
            left: bounds.left + (name_width * font) as i32,
            bottom: bounds.bottom - stack_height,
            ..bounds
        };
        let label = |tile| text::width(&tiling.grid.names.brief(tiling.label(tile)));
        let label_width = (0..tiling.tiles.len()).map(label).fold(1.0, f32::max) + 0.35;
        let leaves = (tiling.grid.labels.len() / 4) as f32;
        let leaf_font = 0.88 * nodes.width() as f32 / leaves / label_width;
        Some(Self {
            root: tiling.problem()?.root(),
            is_folded: leaf_font < (LEGIBLE * lattice.dot).max(0.6 * font) && leaves > 4.0,
            view: view.clone(),
            fills: fills.clone(),
            theme: *theme,
            dot: lattice.dot,
            bounds,
            font,
            nodes,
            label_width,
        })
    }

    pub fn warning(&self) -> Option<String> {
        (self.font < 0.9 * LEGIBLE * self.dot)
            .then(|| "the tree's text is too small to read: use a larger picture size".into())
    }

    pub fn into_layer(self) -> Layer<'a> {
        Box::new(move |pen| {
            if !self.bounds.meets(pen.area) {
                return;
            }
            let calls = &self.view.timeline.calls;
            for frame in pen.during.from..pen.during.to.min(calls.len()) {
                let moment = Moment { frame, stack: self.stack(calls[frame]) };
                self.draw_row_names(pen, &moment);
                self.draw_subtree(pen, &moment, self.root, self.nodes.left, self.nodes.width());
                self.draw_stack(pen, &moment);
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

    /// A call's node, in the middle of the `width` from `left` that it has to itself.
    fn node(&self, call: Call, left: i32, width: i32) -> Rect {
        let row = level_of(self.view.tiling, call) as i32 - 1;
        let wide = (((self.label_width + 0.6) * self.font) as i32).min(width * 22 / 25);
        let high = ((1.8 * self.font) as i32).min(self.row_height() * 3 / 5).min(wide * 5 / 4);
        let middle = self.row_middle(row);
        Rect::sized(left + (width - wide) / 2, middle - high / 2, wide, high)
    }

    fn row_middle(&self, row: i32) -> i32 {
        self.nodes.top + row * self.row_height() + self.row_height() * 2 / 5
    }

    /// The widths of a plain line, and of one on the stack.
    fn lines(&self) -> [i32; 2] {
        [self.font / 14.0, self.font / 6.0].map(|width| (width.round() as i32).max(1))
    }

    fn draw_subtree(&self, pen: &mut Pen, moment: &Moment, call: Call, left: i32, width: i32) {
        let (node, life) = (self.node(call, left, width), Life::only(moment.frame));
        let foot = Point { x: (node.left + node.right) / 2, y: node.bottom };
        let [thin, thick] = self.lines();
        if !self.is_folded || call == self.root || moment.stack.contains(&call) {
            let (left, width) = match self.is_folded {
                true => (self.nodes.left, self.nodes.width()),
                false => (left, width),
            };
            let mut children: Vec<_> = (0..).zip(call.children()).collect();
            // The stack's lines go on top.
            children.sort_by_key(|(_, child)| moment.stack.contains(child));
            for (index, child) in children {
                let left = left + index * width / 4;
                let below = self.node(child, left, width / 4);
                let head = Point { x: (below.left + below.right) / 2, y: below.top };
                let y = (2 * foot.y + 3 * head.y) / 5;
                let (line, colour) = match moment.stack.contains(&child) {
                    true => (thick, self.theme.focus),
                    false => (thin, self.theme.pale_outline),
                };
                for ends in [foot, Point { y, ..foot }, Point { y, ..head }, head].windows(2) {
                    pen.rect(Rect::line(ends[0], ends[1], line), colour, life);
                }
                self.draw_subtree(pen, moment, child, left, width / 4);
            }
        } else if call.side > 2 {
            let middle = (foot.x as f32, foot.y as f32 + 0.3 * self.font);
            text::draw(pen, "⋯", middle, self.font, self.theme.faint_ink, life);
        }
        self.draw_node(pen, moment, call, node);
    }

    fn draw_node(&self, pen: &mut Pen, moment: &Moment, call: Call, node: Rect) {
        let (View { tiling, timeline, .. }, theme) = (&*self.view, &self.theme);
        let (life, [thin, thick]) = (Life::only(moment.frame), self.lines());
        let tile = tiling.owner(call.tile()[0]).filter(|_| tiling.has_tile_of(call));
        let placed = tile
            .and_then(|tile| Some((tile, timeline.tile(tile).filter(|shown| shown.meets(life))?)));
        let (fill, outline, label) = match placed {
            None => (theme.paper, theme.grid, Label::EMPTY),
            Some((tile, shown))
                if timeline.tiles_fade
                    && (shown.from + 1..timeline.captions.len() - 1).contains(&moment.frame) =>
            {
                (theme.pale(self.fills[tile]), theme.pale_outline, tiling.label(tile))
            }
            Some((tile, _)) => (self.fills[tile], theme.ink, tiling.label(tile)),
        };
        let (outline, width) = match moment.stack.iter().rev().position(|open| *open == call) {
            Some(0) => (theme.focus, thick * 3 / 2),
            Some(_) => (theme.focus, thick),
            None => (outline, thin),
        };
        let Rect { left, top, right, bottom } = node;
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
            .map(|(x, y)| Point { x, y });
        pen.draw(Item::Polygon { corners: &corners, fill, outline, width }, life);
        if label.is_tile() {
            let size = self.font.min(node.width() as f32 / self.label_width);
            let label = tiling.grid.names.brief(label);
            text::draw(pen, &label, node.middle(), size, colour::text_on(fill), life);
        }
    }

    fn draw_row_names(&self, pen: &mut Pen, moment: &Moment) {
        let levels = self.view.tiling.levels();
        let rows = if self.is_folded { levels.min(moment.stack.len().max(1) + 1) } else { levels };
        for row in 0..rows {
            let start = (self.bounds.left as f32, self.row_middle(row as i32) as f32);
            self.write(pen, moment, &row_name(self.root.side >> row), start, self.theme.faint_ink);
        }
    }

    fn draw_stack(&self, pen: &mut Pen, moment: &Moment) {
        let (left, font) = (self.bounds.left as f32, self.font);
        let line =
            |index: usize| self.nodes.bottom as f32 + (index as f32 + 1.0) * STACK_LINE * font;
        let rule = Rect {
            top: self.nodes.bottom,
            bottom: self.nodes.bottom + self.lines()[0],
            ..self.bounds
        };
        pen.rect(rule, self.theme.grid, Life::only(moment.frame));
        let heading = if moment.stack.is_empty() { "Stack: empty" } else { "Stack" };
        self.write(pen, moment, heading, (left, line(0)), self.theme.faint_ink);
        for (depth, &call) in moment.stack.iter().enumerate() {
            let (x, y) = (left + (depth as f32 + 1.0) * font, line(depth + 1));
            let is_current = depth + 1 == moment.stack.len();
            let ink = if is_current { self.theme.focus } else { self.theme.ink };
            self.write(pen, moment, &captions::signature(call), (x, y), ink);
            if is_current {
                self.write(pen, moment, "▸", (x - 0.8 * font, y), ink);
            }
        }
    }

    /// Writes a line that starts at `x`.
    fn write(&self, pen: &mut Pen, moment: &Moment, line: &str, (x, y): (f32, f32), ink: Rgb) {
        let middle = (x + text::width(line) * self.font / 2.0, y);
        text::draw(pen, line, middle, self.font, ink, Life::only(moment.frame));
    }
}

fn row_name(side: usize) -> String {
    format!("{side}×{side}")
}
