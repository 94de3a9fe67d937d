//! The tree's layer: the names of its rows, and the stack under its nodes.

use super::rows::{Moment, STACK_LINE, Tree, row_name};
use crate::board::Call;
use crate::draw::colour::Rgb;
use crate::draw::scene::{Layer, Life, Pen, Rect};

impl<'a> Tree<'a> {
    pub fn into_layer(self) -> Layer<'a> {
        Box::new(move |pen| {
            if !self.bounds.meets(pen.area) {
                return;
            }
            let calls = self.view.timeline.calls.iter().enumerate();
            for (frame, &call) in calls.take(pen.during.to).skip(pen.during.from) {
                let moment = Moment { frame, stack: self.stack(call) };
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

    fn draw_row_names(&self, pen: &mut Pen, moment: &Moment) {
        let levels = self.view.tiling.levels();
        let rows = if self.is_folded { levels.min(moment.stack.len().max(1) + 1) } else { levels };
        for row in 0..rows {
            let start = (self.bounds.left as f32, self.row_middle(row as i32) as f32);
            self.write(pen, moment, &row_name(self.root.side >> row), start, self.theme.faint_ink);
        }
    }

    fn draw_stack(&self, pen: &mut Pen, moment: &Moment) {
        let (left, em) = (self.bounds.left as f32, self.em);
        let line = |index: usize| self.nodes.bottom as f32 + (index as f32 + 1.0) * STACK_LINE * em;
        let rule = Rect {
            top: self.nodes.bottom,
            bottom: self.nodes.bottom + self.line_widths()[0],
            ..self.bounds
        };
        pen.rect(rule, self.theme.grid, Life::only(moment.frame));
        let heading = if moment.stack.is_empty() { "Stack: empty" } else { "Stack" };
        self.write(pen, moment, heading, (left, line(0)), self.theme.faint_ink);
        for (depth, &call) in moment.stack.iter().enumerate() {
            let (x, y) = (left + (depth as f32 + 1.0) * em, line(depth + 1));
            let is_current = depth + 1 == moment.stack.len();
            let ink = if is_current { self.theme.focus } else { self.theme.ink };
            self.write(pen, moment, &call.to_string(), (x, y), ink);
            if is_current {
                self.write(pen, moment, "▸", (x - 0.8 * em, y), ink);
            }
        }
    }

    /// Writes a line that starts at `x`.
    fn write(&self, pen: &mut Pen, moment: &Moment, line: &str, (x, y): (f32, f32), ink: Rgb) {
        let middle = (x + self.lettering.width(line) * self.em / 2.0, y);
        self.lettering.draw(pen, line, middle, self.em, ink, Life::only(moment.frame));
    }
}
