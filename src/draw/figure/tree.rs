//! The recursion tree and the call stack, which are drawn beside a board.
//!
//! ```text
//! 4×4              [0]               a row of nodes for each recursion level
//!          ┌─────┬──┴──┬─────┐
//! 2×2     [1]   [2]   [ ]   [ ]
//! ─────────────────────────────────
//! Stack
//!   the first call                   a line for each call that has not returned
//!   ▸ the current call
//! ```
//!
//! A node is a call, and holds its tile's label once that is placed. A tree with too many leaves to
//! read is *folded*: each row then has only the four calls that a call on the stack makes.

use std::sync::Arc;

use super::drawing::Drawing;
use super::lettering::{Lettering, MIN_LEGIBLE_SIZE};
use super::steps::call_level;
use super::view::View;
use crate::board::{Call, Label};
use crate::draw::colour::{self, Rgb, Theme};
use crate::draw::scene::{FrameRange, Group, Item, Layer, NotchedRect, Painter, Point, Rect};
use crate::error::{Diagnostic, Setting};

/// The width of a line of the stack in ems, without its indent.
const STACK_LINE_WIDTH: f32 = 23.0;
/// The height of a line of the stack, in ems.
const STACK_LINE_HEIGHT: f32 = 1.5;
/// The least width of the column that has the rows' names, in ems.
const MIN_ROW_NAME_WIDTH: f32 = 3.0;
/// The most of its slot's width that a node takes, in percent, so that neighbours never touch.
const MAX_NODE_PERCENT: i32 = 88;

/// A recursion tree that has its place on the page.
pub(super) struct Tree<'a> {
    view: Arc<View<'a>>,
    lettering: Lettering,
    theme: Theme,
    root: Call,
    bounds: Rect,
    /// The part of the bounds that the nodes are in: right of the rows' names, above the stack.
    node_area: Rect,
    /// The font size in pixels.
    em: f32,
    /// The pixels that look as large as one does on a screen.
    dot: f32,
    /// The width of the widest label with some space around it, in ems.
    label_width: f32,
    is_folded: bool,
}

/// The calls that have not returned in one frame of the animation.
struct CallStack {
    frame: usize,
    /// The first call comes first, and the current one last.
    calls: Vec<Call>,
}

impl CallStack {
    /// Finds the calls that lead from `root` down to `current`.
    fn new(frame: usize, root: Call, current: Option<Call>) -> Self {
        let mut calls = Vec::new();
        if let Some(current) = current {
            let mut call = root;
            calls.push(call);
            while call.side > current.side {
                call = call.child(call.quadrant_of(current.corner));
                calls.push(call);
            }
        }
        Self { frame, calls }
    }

    fn contains(&self, call: Call) -> bool {
        self.calls.contains(&call)
    }

    /// Returns the one frame that shows this stack. Each frame draws the tree anew.
    fn frames(&self) -> FrameRange {
        FrameRange::only(self.frame)
    }
}

/// The stretch of a row, in pixels, that a node has to itself.
#[derive(Clone, Copy)]
struct NodeSlot {
    left: i32,
    width: i32,
}

impl NodeSlot {
    /// Returns one of this slot's four quarters, counted from the left.
    fn quarter(self, index: i32) -> Self {
        Self { left: self.left + index * self.width / 4, width: self.width / 4 }
    }
}

/// How a node shows the state of its call's tile.
struct NodeStyle {
    fill: Rgb,
    outline: Rgb,
    label: Label,
}

impl<'a> Tree<'a> {
    /// Fits the tree of a drawing's board into `bounds`. Returns `None` if the board is not one
    /// that the recursion can tile, and so has no first call.
    pub fn new(drawing: &Drawing<'a>, bounds: Rect) -> Option<Self> {
        let Drawing { view, lettering, theme, lattice, .. } = drawing;
        let tiling = &view.tiling;
        let root = tiling.problem()?.root();
        let levels = tiling.levels() as f32;

        // Across, the deepest line of the stack has to fit, indented by an em for each level.
        // Down, each level needs about four ems for its row of nodes and its line of the stack.
        let em_by_width = bounds.width() as f32 / (STACK_LINE_WIDTH + levels);
        let em_by_height = bounds.height() as f32 / (4.0 * levels + 2.0);
        let em = em_by_width.min(em_by_height);

        let name_width = MIN_ROW_NAME_WIDTH.max(lettering.width(&row_name(tiling.rows())) + 0.5);
        // The stack has a line for each level, one for its heading, and half a line to spare.
        let stack_height = ((levels + 1.5) * STACK_LINE_HEIGHT * em) as i32;
        let node_area = Rect {
            left: bounds.left + (name_width * em) as i32,
            bottom: bounds.bottom - stack_height,
            ..bounds
        };

        let widest_label = (0..tiling.tiles.len())
            .map(|tile| lettering.width(&tiling.grid.names.brief(tiling.label(tile))))
            .fold(1.0, f32::max);
        let label_width = widest_label + 0.35;

        // There is a leaf for each 2×2 block. The tree is folded if their labels would be
        // illegible, or much smaller than the other text. Folding four leaves would gain nothing.
        let leaf_count = (tiling.grid.labels.len() / 4) as f32;
        let node_share = MAX_NODE_PERCENT as f32 / 100.0;
        let leaf_font_size = node_share * node_area.width() as f32 / leaf_count / label_width;
        let min_font_size = (MIN_LEGIBLE_SIZE * lattice.dot).max(0.6 * em);
        let is_folded = leaf_font_size < min_font_size && leaf_count > 4.0;

        Some(Self {
            view: view.clone(),
            lettering: lettering.clone(),
            theme: *theme,
            root,
            bounds,
            node_area,
            em,
            dot: lattice.dot,
            label_width,
            is_folded,
        })
    }

    /// Returns a warning if the tree's text is clearly too small to read.
    pub fn warning(&self) -> Option<Diagnostic> {
        if self.em >= 0.9 * MIN_LEGIBLE_SIZE * self.dot {
            return None;
        }
        let warning = Diagnostic::new("the tree's text is too small to read")
            .or_set(Setting::Size, "use a larger picture size");
        Some(warning)
    }

    /// Returns the layer that draws the tree and the stack in every frame.
    pub fn into_layer(self) -> Layer<'a> {
        Box::new(move |painter| {
            if !self.bounds.meets(painter.area) {
                return;
            }
            painter.start_group(Group::Tree);
            let calls = &self.view.timeline.calls;
            let wanted_frames = painter.during.from..painter.during.to.min(calls.len());
            for frame in wanted_frames {
                let stack = CallStack::new(frame, self.root, calls[frame]);
                self.draw_row_names(painter, &stack);
                self.draw_subtree(painter, &stack, self.root, self.whole_row());
                self.draw_stack(painter, &stack);
            }
        })
    }

    /// Writes the size of each row's blocks to the left of that row.
    fn draw_row_names(&self, painter: &mut Painter, stack: &CallStack) {
        let mut row_count = self.view.tiling.levels();
        if self.is_folded {
            // A folded tree ends with the children of the current call, or else of the root.
            row_count = row_count.min(stack.calls.len().max(1) + 1);
        }
        for row in 0..row_count {
            let name = row_name(self.root.side >> row);
            let start = (self.bounds.left as f32, self.row_middle(row as i32) as f32);
            self.draw_text(painter, &name, start, self.theme.faint_ink, stack.frames());
        }
    }

    /// Draws a call's node in `slot`, and all that shows below it.
    fn draw_subtree(&self, painter: &mut Painter, stack: &CallStack, call: Call, slot: NodeSlot) {
        let node = self.node_bounds(call, slot);
        let foot = Point { x: (node.left + node.right) / 2, y: node.bottom };
        let shows_children = !self.is_folded || call == self.root || stack.contains(call);
        if shows_children {
            // In a folded tree, only one call of a row shows its children, so they get all of it.
            let shared_slot = if self.is_folded { self.whole_row() } else { slot };
            let mut children: Vec<(i32, Call)> = (0..).zip(call.children()).collect();
            // The branches of siblings overlap, so the one on the stack is drawn last.
            children.sort_by_key(|&(_, child)| stack.contains(child));
            for (index, child) in children {
                let child_slot = shared_slot.quarter(index);
                self.draw_branch(painter, stack, foot, child, child_slot);
                self.draw_subtree(painter, stack, child, child_slot);
            }
        } else if call.side > 2 {
            // Dots under the node stand for the calls that are folded away.
            let middle = (foot.x as f32, foot.y as f32 + 0.3 * self.em);
            self.lettering.draw(
                painter,
                "⋯",
                middle,
                self.em,
                self.theme.faint_ink,
                stack.frames(),
            );
        }
        // The node comes last, to cover the ends of its branches.
        self.draw_node(painter, stack, call, node);
    }

    /// Draws the line from the `foot` of a node to one of its children: down, across and down.
    fn draw_branch(
        &self,
        painter: &mut Painter,
        stack: &CallStack,
        foot: Point,
        child: Call,
        child_slot: NodeSlot,
    ) {
        let node = self.node_bounds(child, child_slot);
        let head = Point { x: (node.left + node.right) / 2, y: node.top };
        // It turns three fifths of the way down, below the dots of the parent's folded siblings.
        let turn_y = (2 * foot.y + 3 * head.y) / 5;
        let path = [foot, Point { x: foot.x, y: turn_y }, Point { x: head.x, y: turn_y }, head];

        let is_on_stack = stack.contains(child);
        let width = if is_on_stack { self.thick_line() } else { self.thin_line() };
        let colour = if is_on_stack { self.theme.focus } else { self.theme.pale_outline };
        for ends in path.windows(2) {
            painter.rect(Rect::line(ends[0], ends[1], width), colour, stack.frames());
        }
    }

    /// Draws a call's box and its label. A call on the stack gets a heavy outline, and the current
    /// call the heaviest.
    fn draw_node(&self, painter: &mut Painter, stack: &CallStack, call: Call, node: Rect) {
        let NodeStyle { fill, mut outline, label } = self.node_style(call, stack.frame);
        let mut width = self.thin_line();
        if stack.contains(call) {
            let is_current = stack.calls.last() == Some(&call);
            outline = self.theme.focus;
            width = if is_current { self.thick_line() * 3 / 2 } else { self.thick_line() };
        }
        let notched = NotchedRect { outer: node, notch: None };
        painter.draw(Item::Polygon { notched, fill, outline, width }, stack.frames());

        if label.is_tile() {
            let size = self.em.min(node.width() as f32 / self.label_width);
            let text = self.view.tiling.grid.names.brief(label);
            let ink = colour::text_on(fill);
            self.lettering.draw(painter, &text, node.middle(), size, ink, stack.frames());
        }
    }

    /// Returns how a call's node looks in a frame: blank until the call has placed its tile, and
    /// from then on like that tile on the board.
    fn node_style(&self, call: Call, frame: usize) -> NodeStyle {
        let View { tiling, timeline, fills, .. } = &*self.view;
        let theme = &self.theme;
        if tiling.has_tile_of(call)
            && let Some(tile) = tiling.owner(call.tile()[0])
            && let Some(frames) = timeline.tile_frames(tile)
            && frames.meets(FrameRange::only(frame))
        {
            let label = tiling.label(tile);
            let last_frame = timeline.frame_count() - 1;
            let is_faded = timeline.tiles_fade && frames.from < frame && frame < last_frame;
            if is_faded {
                NodeStyle { fill: theme.pale(fills[tile]), outline: theme.pale_outline, label }
            } else {
                NodeStyle { fill: fills[tile], outline: theme.ink, label }
            }
        } else {
            NodeStyle { fill: theme.paper, outline: theme.grid, label: Label::EMPTY }
        }
    }

    /// Draws a rule under the nodes, and below it the calls, each indented by its depth.
    fn draw_stack(&self, painter: &mut Painter, stack: &CallStack) {
        let frames = stack.frames();
        let top = self.node_area.bottom;
        let rule = Rect { top, bottom: top + self.thin_line(), ..self.bounds };
        painter.rect(rule, self.theme.grid, frames);

        let left = self.bounds.left as f32;
        let line_y = |line: usize| top as f32 + (line as f32 + 1.0) * STACK_LINE_HEIGHT * self.em;
        let heading = if stack.calls.is_empty() { "Stack: empty" } else { "Stack" };
        self.draw_text(painter, heading, (left, line_y(0)), self.theme.faint_ink, frames);

        for (depth, call) in stack.calls.iter().enumerate() {
            let x = left + (depth as f32 + 1.0) * self.em;
            let y = line_y(depth + 1);
            let is_current = depth + 1 == stack.calls.len();
            let ink = if is_current { self.theme.focus } else { self.theme.ink };
            self.draw_text(painter, &call.to_string(), (x, y), ink, frames);
            if is_current {
                self.draw_text(painter, "▸", (x - 0.8 * self.em, y), ink, frames);
            }
        }
    }

    /// Draws a line of text that starts at `x` and is centred on `y`.
    fn draw_text(
        &self,
        painter: &mut Painter,
        text: &str,
        (x, y): (f32, f32),
        ink: Rgb,
        frames: FrameRange,
    ) {
        let middle = (x + self.lettering.width(text) * self.em / 2.0, y);
        self.lettering.draw(painter, text, middle, self.em, ink, frames);
    }

    /// Returns the box of a call's node, in the middle of its slot.
    fn node_bounds(&self, call: Call, slot: NodeSlot) -> Rect {
        let roomy_width = ((self.label_width + 0.6) * self.em) as i32;
        let width = roomy_width.min(slot.width * MAX_NODE_PERCENT / 100);
        // Two fifths of the row stay free for branches, and a narrow node stays about square.
        let roomy_height = (1.8 * self.em) as i32;
        let height = roomy_height.min(self.row_height() * 3 / 5).min(width * 5 / 4);

        let row = call_level(&self.view.tiling, call) as i32 - 1;
        let left = slot.left + (slot.width - width) / 2;
        Rect::sized(left, self.row_middle(row) - height / 2, width, height)
    }

    fn whole_row(&self) -> NodeSlot {
        NodeSlot { left: self.node_area.left, width: self.node_area.width() }
    }

    fn row_height(&self) -> i32 {
        self.node_area.height() / self.view.tiling.levels() as i32
    }

    /// Returns the y that a row's nodes are centred on. It lies a little high in the row, which
    /// leaves room under the last nodes.
    fn row_middle(&self, row: i32) -> i32 {
        self.node_area.top + row * self.row_height() + self.row_height() * 2 / 5
    }

    /// Returns the width of an ordinary line.
    fn thin_line(&self) -> i32 {
        ((self.em / 14.0).round() as i32).max(1)
    }

    /// Returns the width of the lines that show the stack in the tree.
    fn thick_line(&self) -> i32 {
        ((self.em / 6.0).round() as i32).max(1)
    }
}

/// Returns the name of the row whose calls tile blocks of this side.
fn row_name(side: usize) -> String {
    format!("{side}×{side}")
}
