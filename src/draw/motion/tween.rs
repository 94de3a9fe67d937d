//! Layers with frames between the steps. They are as lazy as those that they are made of, and at a
//! step's rest they draw just what those do.

use std::ops::Range;
use std::sync::Arc;

use super::acting::{self, Look};
use super::easing::{Span, smooth};
use super::glide::Glide;
use super::lift;
use crate::draw::colour::text_on;
use crate::draw::scene::{
    FrameRange, FrameTiming, Item, Layer, MotionInfo, Painter, Rect, Rgb, Scene,
};

struct Tween<'a> {
    layers: Vec<Layer<'a>>,
    /// For each step, the glide that leads to it and the frame at which it rests.
    glides: Vec<Glide>,
    rests: Vec<usize>,
    shadow: Rgb,
}

/// Takes the layers of a scene with a frame for each step, and gives it one for each of the `beats`.
pub(super) fn tween(scene: &mut Scene, glides: Vec<Glide>, beats: &[FrameTiming]) {
    let tween = Arc::new(Tween {
        layers: std::mem::take(&mut scene.layers),
        glides,
        rests: (0..beats.len()).filter(|&frame| beats[frame].is_keyframe).collect(),
        // On dark paper it is a glow.
        shadow: text_on(scene.paper),
    });
    // They stay apart, so that a change in each is an area of its own.
    for index in 0..tween.layers.len() {
        let tween = tween.clone();
        scene.layers.push(Box::new(move |painter| {
            tween.perform(&tween.layers[index], painter.area, painter.during, &mut |look, life| {
                draw(painter, look.item, look.opacity, life);
            });
        }));
    }
    scene.layers.push(Box::new(move |painter| tween.draw_on_top(painter)));
    scene.captions = beats.iter().map(|beat| scene.captions[beat.step].clone()).collect();
}

fn draw(painter: &mut Painter, item: Item, opacity: f32, life: FrameRange) {
    match (opacity * f32::from(Item::OPAQUE)).round() as u8 {
        0 => {}
        Item::OPAQUE.. => painter.draw(item, life),
        opacity => painter.draw(Item::Faded(&item, opacity), life),
    }
}

impl Tween<'_> {
    /// The frames between a step and the one before.
    fn between(&self, step: usize) -> Range<usize> {
        match step {
            1.. if step < self.rests.len() => self.rests[step - 1] + 1..self.rests[step],
            _ => 0..0,
        }
    }

    /// Those of them that are `during` some frames, each with the seconds into its glide.
    fn moments(&self, step: usize, during: FrameRange) -> impl Iterator<Item = (FrameRange, f32)> {
        let all = self.between(step);
        (all.start.max(during.from)..all.end.min(during.to)).map(move |frame| {
            let share = (frame + 1 - all.start) as f32 / (all.len() + 1) as f32;
            (FrameRange::only(frame), share * self.glides[step].acts.length)
        })
    }

    /// The steps that some frames show, or lie between.
    fn steps(&self, during: FrameRange) -> Range<usize> {
        let first = self.rests.partition_point(|&rest| rest <= during.from) - 1;
        let last = self.rests.partition_point(|&rest| rest < during.to - 1);
        first..self.rests.len().min(last + 1)
    }

    /// Visits the looks of a layer's items, among them all those in an area `during` some frames.
    fn perform(
        &self,
        layer: &Layer,
        area: Rect,
        during: FrameRange,
        visit: &mut dyn FnMut(Look, FrameRange),
    ) {
        let steps = self.steps(during);
        let reach = self.glides[steps.clone()].iter().skip(1).map(|glide| glide.reach).max();
        let area = area.grown(reach.unwrap_or(0));
        layer(&mut Painter::new(area, FrameRange::from_range(&steps), &mut |item, life, cue| {
            if life.from >= self.rests.len() {
                return;
            }
            self.come(item, cue, life.from, during, visit);
            let to =
                if life.to < self.rests.len() { self.rests[life.to - 1] + 1 } else { usize::MAX };
            let at_rest = FrameRange { from: self.rests[life.from], to };
            if at_rest.meets(during) {
                visit(Look::plain(item), at_rest);
            }
            let mut moments = self.moments(life.to, during).peekable();
            if moments.peek().is_some() && !self.glides[life.to].has_successor(item, cue) {
                let glide = &self.glides[life.to];
                moments
                    .for_each(|(life, time)| visit(acting::leaving(glide, time, item, cue), life));
            }
        }));
    }

    /// Visits an item's looks on the way to the first `step` that has it.
    fn come(
        &self,
        item: Item,
        cue: &MotionInfo,
        step: usize,
        during: FrameRange,
        visit: &mut dyn FnMut(Look, FrameRange),
    ) {
        let (glide, way) = (&self.glides[step], FrameRange::from_range(&self.between(step)));
        if !way.meets(during) {
            return;
        }
        let before = glide.predecessor(item, cue);
        if before.is_some_and(|(before, _)| before.is_that_of(item)) {
            return visit(Look::plain(item), way);
        }
        for (life, time) in self.moments(step, during) {
            let look = match before {
                Some((before, shift)) => {
                    let tinted = smooth(Span(0.0, glide.acts.length).at(time));
                    let item = before.towards(item, smooth(glide.acts.moving.at(time)), tinted);
                    // On its way from another piece, it would pass under that.
                    let has_left = shift != cue.shift && glide.slide(cue).is_none();
                    Look { opacity_on_top: has_left.into(), ..Look::plain(item) }
                }
                None => acting::coming(glide, time, item, cue),
            };
            visit(look, life);
        }
    }

    /// Draws the shadow of a block that comes forward, and over it the bodies that are in the air.
    fn draw_on_top(&self, painter: &mut Painter) {
        let (steps, during) = (self.steps(painter.during), painter.during);
        for step in steps.clone() {
            let Some(block) = self.glides[step].forward() else { continue };
            for (life, time) in self.moments(step, during) {
                let progress = self.glides[step].acts.coming.at(time);
                for (item, opacity) in lift::shadow(block, progress, self.shadow) {
                    draw(painter, item, opacity, life);
                }
            }
        }
        for layer in self.layers.iter().filter(|_| steps.len() > 1) {
            self.perform(layer, painter.area, during, &mut |look, life| {
                draw(painter, look.item, look.opacity_on_top, life);
            });
        }
    }
}
