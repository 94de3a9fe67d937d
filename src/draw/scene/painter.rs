//! Layers, and the painter that they hand their items to.
//!
//! Beside its shape and its frames, an item carries [`MotionInfo`], from which motion between two
//! steps is worked out. A layer sets that by drawing inside [`Painter::shifted`],
//! [`Painter::entering`] or [`Painter::named`]. File formats ignore it.
//!
//! In the same way, [`Painter::start_group`] and [`Painter::tile`] say which [`Part`] of the
//! picture an item belongs to.

use std::cell::RefCell;

use super::frames::FrameRange;
use super::geometry::{AxisTransform, Point, Rect};
use super::item::{Item, Rgb};

/// A function that draws one part of a picture, such as the tiles or the dividers.
///
/// It is called many times, for different areas and frames. What it draws at a given place in a
/// given frame must be the same in every call.
pub(crate) type Layer<'a> = Box<dyn Fn(&mut Painter) + Send + Sync + 'a>;

/// Receives a layer's items, and passes on those that lie in the wanted area and frames.
///
/// A large layer should look at `area` and `during`, and not make the other items at all.
pub(crate) struct Painter<'a> {
    /// The area that is wanted.
    pub area: Rect,
    /// The frames that are wanted.
    pub during: FrameRange,
    /// Each item's frames are cut to this range, which [`Self::within`] sets.
    frame_limit: FrameRange,
    /// The motion of the next item.
    motion: MotionInfo,
    /// Where the visitor looks up the part that is being drawn. Most visitors don't ask.
    part: Option<&'a RefCell<Part>>,
    visit: &'a mut dyn FnMut(Item, FrameRange, &MotionInfo),
}

impl<'a> Painter<'a> {
    /// Returns a painter that calls `visit` with each wanted item, its frames and its motion.
    pub fn new(
        area: Rect,
        during: FrameRange,
        visit: &'a mut dyn FnMut(Item, FrameRange, &MotionInfo),
    ) -> Self {
        let motion = MotionInfo::default();
        Self { area, during, frame_limit: FrameRange::ALWAYS, motion, part: None, visit }
    }

    /// Returns a painter that keeps `part` up to date with what it is drawing.
    pub(super) fn recording_parts(self, part: &'a RefCell<Part>) -> Self {
        Self { part: Some(part), ..self }
    }

    /// Draws a filled rectangle that shows in `frames`.
    pub fn rect(&mut self, rect: Rect, colour: Rgb, frames: FrameRange) {
        self.draw(Item::Rect(rect, colour), frames);
    }

    /// Draws an item that shows in `frames`.
    #[inline(always)]
    pub fn draw(&mut self, item: Item, frames: FrameRange) {
        if frames.meets(self.during) && item.bounds().meets(self.area) {
            let frames = frames.intersect(self.frame_limit);
            if self.motion.shift == Point::default() {
                (self.visit)(item, frames, &self.motion);
            } else {
                let shifted = item.transformed(AxisTransform::shift(self.motion.shift));
                (self.visit)(shifted, frames, &self.motion);
            }
        }
        // Unwanted items count too, so that an item's index is the same for every area.
        if let Some((_, index)) = &mut self.motion.name {
            *index += 1;
        }
    }

    /// Runs `draw`, whose items then show only within `frames`.
    pub fn within(&mut self, frames: FrameRange, draw: impl FnOnce(&mut Self)) {
        if !frames.meets(self.during) {
            return;
        }
        let outer_during = self.during;
        let outer_limit = self.frame_limit;
        self.during = outer_during.intersect(frames);
        self.frame_limit = outer_limit.intersect(frames);
        draw(self);
        self.during = outer_during;
        self.frame_limit = outer_limit;
    }

    /// Runs `draw`, and moves its items `by` so many pixels as part of the numbered `piece`. If a
    /// piece has another shift in the next step, it slides there.
    pub fn shifted(&mut self, piece: usize, by: Point, draw: impl FnOnce(&mut Self)) {
        let outer_area = self.area;
        let outer_motion = self.motion;
        // The layer works in unshifted coordinates, so the wanted area moves the other way.
        self.area = outer_area.moved(-by.x, -by.y);
        self.motion.piece = Some(piece);
        self.motion.shift = by;
        draw(self);
        self.area = outer_area;
        self.motion = outer_motion;
    }

    /// Runs `draw`, whose items appear and disappear with this `entrance`. Call it inside
    /// [`Self::shifted`] and not around it, because the entrance's rectangles are shifted too.
    #[inline]
    pub fn entering(&mut self, entrance: Entrance, draw: impl FnOnce(&mut Self)) {
        let outer_entrance = self.motion.entrance;
        self.motion.entrance = entrance.moved(self.motion.shift);
        draw(self);
        self.motion.entrance = outer_entrance;
    }

    /// Runs `draw`, and names its items as a group. If the next step has a group of that name, the
    /// first item slides to the place of that group's first, the second to the second, and so on.
    pub fn named(&mut self, name: GroupName, draw: impl FnOnce(&mut Self)) {
        let outer_name = self.motion.name.replace((name, 0));
        draw(self);
        self.motion.name = outer_name;
    }

    /// Puts the layer's next items into this group of the picture's parts.
    pub fn start_group(&mut self, group: Group) {
        if let Some(part) = self.part {
            part.borrow_mut().group = Some(group);
        }
    }

    /// Runs `draw`, whose items make up the tile that has this `name`, unless they are in another
    /// group than [`Group::Tiles`]. The name is only made if a format wants it.
    #[inline(always)]
    pub fn tile(&mut self, name: impl FnOnce() -> Option<String>, draw: impl FnOnce(&mut Self)) {
        if let Some(part) = self.part
            && part.borrow().group == Some(Group::Tiles)
        {
            part.borrow_mut().tile = name();
        }
        draw(self);
        if let Some(part) = self.part {
            part.borrow_mut().tile = None;
        }
    }
}

/// What motion needs to know about an item, beyond its shape.
#[derive(Clone, Copy, Default)]
pub(crate) struct MotionInfo {
    pub entrance: Entrance,
    /// The item's group and its index in that group. An item without them is recognised in the
    /// next step by its piece, its shape and its place.
    pub name: Option<(GroupName, usize)>,
    /// The part of the picture that the item moves with, such as a quadrant that is pulled out.
    pub piece: Option<usize>,
    /// How far the piece has moved the item.
    pub shift: Point,
}

/// A kind of group and a number among that kind, such as `("focus", 0)`.
pub(crate) type GroupName = (&'static str, usize);

/// How an item appears. It disappears in the same way, backwards.
///
/// A *body* is the rectangle around items that move as one, such as a tile and its label.
#[derive(Clone, Copy, Default)]
pub(crate) enum Entrance {
    /// It fades in where it is.
    #[default]
    Fade,
    /// It is part of this line, which grows from its middle.
    Draw(Rect),
    /// It is part of this body, which drops into place from above.
    Settle(Rect),
    /// It is part of one of many bodies that fill a block, which casts a shadow meanwhile. The
    /// bodies of a lower round come first.
    Fill { body: Rect, block: Rect, round: u8 },
    /// It is part of this body, which springs from its centre once everything else is there.
    Pop(Rect),
}

impl Entrance {
    #[inline]
    fn moved(self, by: Point) -> Self {
        let moved = |rect: Rect| rect.moved(by.x, by.y);
        match self {
            Self::Fade => self,
            Self::Draw(line) => Self::Draw(moved(line)),
            Self::Settle(body) => Self::Settle(moved(body)),
            Self::Fill { body, block, round } => {
                Self::Fill { body: moved(body), block: moved(block), round }
            }
            Self::Pop(body) => Self::Pop(moved(body)),
        }
    }
}

/// Returns a layer that has only the `kept` frames of `layer`, renumbered from `start`. They must
/// be in rising order. With `kept` = [0, 4, 8] and `start` = 10, frame 4 becomes frame 11.
pub(crate) fn keep_frames(layer: Layer, kept: Vec<usize>, start: usize) -> Layer {
    Box::new(move |painter| {
        let first_index = painter.during.from.saturating_sub(start);
        let end_index = painter.during.to.saturating_sub(start).min(kept.len());
        if first_index >= end_index {
            return;
        }
        let old_during = FrameRange { from: kept[first_index], to: kept[end_index - 1] + 1 };
        // A frame that was dropped gets the number of the next one that is kept.
        let renumber = |frame| start + kept.partition_point(|&kept_frame| kept_frame < frame);
        let mut visit = |item: Item, old_frames: FrameRange, motion: &MotionInfo| {
            let frames =
                FrameRange { from: renumber(old_frames.from), to: renumber(old_frames.to) };
            if frames.meets(painter.during) {
                (painter.visit)(item, frames, motion);
            }
        };
        let old_painter = Painter::new(painter.area, old_during, &mut visit);
        layer(&mut Painter { part: painter.part, ..old_painter });
    })
}

/// The part of the picture that an item belongs to.
#[derive(Default)]
pub(crate) struct Part {
    pub group: Option<Group>,
    /// The name of the tile that the item draws or helps to draw, such as "tile-07".
    pub tile: Option<String>,
}

/// A kind of thing that a picture has many of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    /// The tiles and the hole.
    Tiles,
    /// The lines between cells.
    Grid,
    /// The edges of the board, and of the blocks that are drawn apart.
    Border,
    Dividers,
    /// The text on cells.
    Labels,
    /// The text around the boards, such as titles, captions and indices.
    Text,
    /// What points at cells, such as the discs of pretend holes and the stripes on faults.
    Marks,
    /// The recursion tree and the stack.
    Tree,
}

impl Group {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Grid => "grid",
            Self::Border => "border",
            Self::Dividers => "dividers",
            Self::Labels => "labels",
            Self::Text => "text",
            Self::Marks => "marks",
            Self::Tree => "tree",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Rect = Rect { left: 0, top: 0, right: 4, bottom: 4 };

    /// Returns the bounds and frames of all that a layer draws in an area.
    fn drawn(layer: &Layer, area: Rect) -> Vec<(Rect, FrameRange)> {
        let mut items = Vec::new();
        layer(&mut Painter::new(area, FrameRange::ALWAYS, &mut |item, frames, _| {
            items.push((item.bounds(), frames));
        }));
        items
    }

    #[test]
    fn a_shifted_item_is_found_where_it_ends_up() {
        let layer: Layer = Box::new(|painter| {
            painter.shifted(0, Point { x: 10, y: 0 }, |painter| {
                painter.rect(SQUARE, [0; 3], FrameRange::ALWAYS);
            });
        });
        let shifted = SQUARE.moved(10, 0);
        assert_eq!(drawn(&layer, SQUARE), []);
        assert_eq!(drawn(&layer, shifted), [(shifted, FrameRange::ALWAYS)]);
    }

    #[test]
    fn kept_frames_are_renumbered_and_the_others_dropped() {
        let layer: Layer = Box::new(|painter| {
            painter.rect(SQUARE, [0; 3], FrameRange { from: 1, to: 4 });
            painter.rect(SQUARE, [0; 3], FrameRange { from: 3, to: 6 });
        });
        let layer = keep_frames(layer, vec![0, 4, 8], 10);
        assert_eq!(drawn(&layer, SQUARE), [(SQUARE, FrameRange::only(11))]);
    }
}
