//! The tree's layer: the names of its rows, and the stack under its nodes.

use super::rows::{Moment, STACK_LINE, Tree, row_name};
use crate::board::Call;
use crate::draw::colour::Rgb;
use crate::draw::scene::{FrameRange, Layer, Painter, Rect};

impl<'a> Tree<'a> {
    pub fn into_layer(self) -> Layer<'a> {
        Box::new(move |painter| {
            if !self.bounds.meets(painter.area) {
                return;
            }
            let calls = self.view.timeline.calls.iter().enumerate();
            for (frame, &call) in calls.take(painter.during.to).skip(painter.during.from) {
                let moment = Moment { frame, stack: self.stack(call) };
                self.draw_row_names(painter, &moment);
                self.draw_subtree(painter, &moment, self.root, self.nodes.left, self.nodes.width());
                self.draw_stack(painter, &moment);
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

    fn draw_row_names(&self, painter: &mut Painter, moment: &Moment) {
        let levels = self.view.tiling.levels();
        let rows = if self.is_folded { levels.min(moment.stack.len().max(1) + 1) } else { levels };
        for row in 0..rows {
            let start = (self.bounds.left as f32, self.row_middle(row as i32) as f32);
            self.write(
                painter,
                moment,
                &row_name(self.root.side >> row),
                start,
                self.theme.faint_ink,
            );
        }
    }

    fn draw_stack(&self, painter: &mut Painter, moment: &Moment) {
        let (left, em) = (self.bounds.left as f32, self.em);
        let line = |index: usize| self.nodes.bottom as f32 + (index as f32 + 1.0) * STACK_LINE * em;
        let rule = Rect {
            top: self.nodes.bottom,
            bottom: self.nodes.bottom + self.line_widths()[0],
            ..self.bounds
        };
        painter.rect(rule, self.theme.grid, FrameRange::only(moment.frame));
        let heading = if moment.stack.is_empty() { "Stack: empty" } else { "Stack" };
        self.write(painter, moment, heading, (left, line(0)), self.theme.faint_ink);
        for (depth, &call) in moment.stack.iter().enumerate() {
            let (x, y) = (left + (depth as f32 + 1.0) * em, line(depth + 1));
            let is_current = depth + 1 == moment.stack.len();
            let ink = if is_current { self.theme.focus } else { self.theme.ink };
            self.write(painter, moment, &call.to_string(), (x, y), ink);
            if is_current {
                self.write(painter, moment, "▸", (x - 0.8 * em, y), ink);
            }
        }
    }

    /// Writes a line that starts at `x`.
    fn write(
        &self,
        painter: &mut Painter,
        moment: &Moment,
        line: &str,
        (x, y): (f32, f32),
        ink: Rgb,
    ) {
        let middle = (x + self.lettering.width(line) * self.em / 2.0, y);
        self.lettering.draw(painter, line, middle, self.em, ink, FrameRange::only(moment.frame));
    }
}
