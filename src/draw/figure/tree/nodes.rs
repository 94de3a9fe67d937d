//! Drawing the tree's nodes and the lines between them.

use super::rows::{Moment, Tree};
use crate::board::{Call, Label};
use crate::draw::colour;
use crate::draw::figure::steps::level_of;
use crate::draw::figure::view::View;
use crate::draw::scene::{FrameRange, Item, NotchedRect, Painter, Point, Rect};

impl Tree<'_> {
    /// A call's node, in the middle of the `width` from `left` that it has to itself.
    fn node(&self, call: Call, left: i32, width: i32) -> Rect {
        let row = level_of(&self.view.tiling, call) as i32 - 1;
        let wide = (((self.label_width + 0.6) * self.em) as i32).min(width * 22 / 25);
        let high = ((1.8 * self.em) as i32).min(self.row_height() * 3 / 5).min(wide * 5 / 4);
        let middle = self.row_middle(row);
        Rect::sized(left + (width - wide) / 2, middle - high / 2, wide, high)
    }

    pub(super) fn draw_subtree(
        &self,
        painter: &mut Painter,
        moment: &Moment,
        call: Call,
        left: i32,
        width: i32,
    ) {
        let (node, life) = (self.node(call, left, width), FrameRange::only(moment.frame));
        let foot = Point { x: (node.left + node.right) / 2, y: node.bottom };
        let [thin, thick] = self.line_widths();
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
                    painter.rect(Rect::line(ends[0], ends[1], line), colour, life);
                }
                self.draw_subtree(painter, moment, child, left, width / 4);
            }
        } else if call.side > 2 {
            let middle = (foot.x as f32, foot.y as f32 + 0.3 * self.em);
            self.lettering.draw(painter, "⋯", middle, self.em, self.theme.faint_ink, life);
        }
        self.draw_node(painter, moment, call, node);
    }

    fn draw_node(&self, painter: &mut Painter, moment: &Moment, call: Call, node: Rect) {
        let (View { tiling, timeline, .. }, theme) = (&*self.view, &self.theme);
        let (life, [thin, thick]) = (FrameRange::only(moment.frame), self.line_widths());
        let tile = tiling.owner(call.tile()[0]).filter(|_| tiling.has_tile_of(call));
        let placed = tile
            .and_then(|tile| Some((tile, timeline.tile(tile).filter(|shown| shown.meets(life))?)));
        let (fill, outline, label) = match placed {
            None => (theme.paper, theme.grid, Label::EMPTY),
            Some((tile, shown))
                if timeline.tiles_fade
                    && (shown.from + 1..timeline.captions.len() - 1).contains(&moment.frame) =>
            {
                (theme.pale(self.view.fills[tile]), theme.pale_outline, tiling.label(tile))
            }
            Some((tile, _)) => (self.view.fills[tile], theme.ink, tiling.label(tile)),
        };
        let (outline, width) = match moment.stack.iter().rev().position(|open| *open == call) {
            Some(0) => (theme.focus, thick * 3 / 2),
            Some(_) => (theme.focus, thick),
            None => (outline, thin),
        };
        let notched = NotchedRect { outer: node, notch: None };
        painter.draw(Item::Polygon { notched, fill, outline, width }, life);
        if label.is_tile() {
            let size = self.em.min(node.width() as f32 / self.label_width);
            let label = tiling.grid.names.brief(label);
            self.lettering.draw(painter, &label, node.middle(), size, colour::text_on(fill), life);
        }
    }
}
