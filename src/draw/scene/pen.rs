//! Layers, and what they draw with.

use super::cue::{Entrance, MotionInfo, Name};
use super::geometry::{Point, Rect};
use super::item::{Item, Rgb};
use super::life::FrameRange;
use super::warp::AxisTransform;

/// What it draws at a place and in a frame must not depend on the painter's area or frames.
pub(crate) type Layer<'a> = Box<dyn Fn(&mut Painter) + Send + Sync + 'a>;

/// It drops the items that aren't wanted, but a large layer should not make them in the first
/// place.
pub(crate) struct Painter<'a> {
    pub area: Rect,
    pub during: FrameRange,
    /// No item outlives it.
    limit: FrameRange,
    cue: MotionInfo,
    visit: &'a mut dyn FnMut(Item, FrameRange, &MotionInfo),
}

impl<'a> Painter<'a> {
    pub fn new(
        area: Rect,
        during: FrameRange,
        visit: &'a mut dyn FnMut(Item, FrameRange, &MotionInfo),
    ) -> Self {
        Self { area, during, limit: FrameRange::ALWAYS, cue: MotionInfo::default(), visit }
    }

    pub fn rect(&mut self, rect: Rect, colour: Rgb, life: FrameRange) {
        self.draw(Item::Rect(rect, colour), life);
    }

    #[inline(always)]
    pub fn draw(&mut self, item: Item, life: FrameRange) {
        if life.meets(self.during) && item.bounds().meets(self.area) {
            let life = life.intersect(self.limit);
            match self.cue.shift {
                Point { x: 0, y: 0 } => (self.visit)(item, life, &self.cue),
                shift => (self.visit)(AxisTransform::shift(shift).item(item), life, &self.cue),
            }
        }
        if let Some((_, place)) = &mut self.cue.name {
            *place += 1;
        }
    }

    /// Shows what is drawn for no longer than `life`.
    pub fn within(&mut self, life: FrameRange, draw: impl FnOnce(&mut Self)) {
        let Self { during, limit, .. } = *self;
        if life.meets(during) {
            (self.during, self.limit) = (during.intersect(life), limit.intersect(life));
            draw(self);
            (self.during, self.limit) = (during, limit);
        }
    }

    /// Moves what is drawn, as part of a piece. From one shift to the next, a piece slides.
    pub fn shifted(&mut self, piece: usize, by: Point, draw: impl FnOnce(&mut Self)) {
        let Self { area, cue, .. } = *self;
        self.area = area.moved(-by.x, -by.y);
        (self.cue.piece, self.cue.shift) = (Some(piece), by);
        draw(self);
        (self.area, self.cue) = (area, cue);
    }

    /// Says how what is drawn comes and goes. Call it within [`Self::shifted`], not around it.
    #[inline]
    pub fn entering(&mut self, entrance: Entrance, draw: impl FnOnce(&mut Self)) {
        let before = std::mem::replace(&mut self.cue.entrance, entrance.moved(self.cue.shift));
        draw(self);
        self.cue.entrance = before;
    }

    /// Names a few items, which then slide to wherever the next step has those of that name.
    pub fn named(&mut self, name: Name, draw: impl FnOnce(&mut Self)) {
        let before = self.cue.name.replace((name, 0));
        draw(self);
        self.cue.name = before;
    }
}

/// A layer that shows only these of its frames, numbered anew from `start`.
pub(crate) fn keep_frames(layer: Layer, frames: Vec<usize>, start: usize) -> Layer {
    Box::new(move |painter| {
        let [from, to] =
            [painter.during.from, painter.during.to].map(|frame| frame.saturating_sub(start));
        let shown = frames.get(from..to.min(frames.len()));
        let Some((first, last)) = shown.and_then(|shown| shown.first().zip(shown.last())) else {
            return;
        };
        let renumber = |frame| start + frames.partition_point(|&kept| kept < frame);
        let (area, during) = (painter.area, FrameRange { from: *first, to: last + 1 });
        layer(&mut Painter::new(area, during, &mut |item, life, cue| {
            let life = FrameRange { from: renumber(life.from), to: renumber(life.to) };
            if life.meets(painter.during) {
                (painter.visit)(item, life, cue);
            }
        }));
    })
}
