//! Wraps a scene's layers so that they also draw the frames between the steps.
//!
//! The wrapped layers count in *steps*, and the wrappers in *frames*. With three frames in each
//! transition, steps 0, 1 and 2 have their keyframes at frames 0, 4 and 8. A wrapper asks its layer
//! only for the steps and the area that are wanted, and in a keyframe it draws just what the layer
//! does.

use std::ops::Range;
use std::sync::Arc;

use super::camera::TransitionEnd;
use super::effects::{self, Appearance};
use super::transition::{Pose, Transition, visit_moving_items};
use crate::draw::colour::text_on;
use crate::draw::scene::{
    FrameRange, FrameTiming, Item, Layer, MotionInfo, Painter, Rect, Rgb, Scene,
};

/// Changes a scene that has a frame for each step into one that has all of `frames`.
/// `transitions` has the one that leads to each step.
pub(super) fn add_frames(scene: &mut Scene, transitions: Vec<Transition>, frames: &[FrameTiming]) {
    let tween = Arc::new(Tween {
        layers: std::mem::take(&mut scene.layers),
        transitions,
        keyframes: (0..frames.len()).filter(|&frame| frames[frame].is_keyframe).collect(),
        paper: scene.paper,
        // On a dark background, this makes the shadow a glow.
        shadow_colour: text_on(scene.paper),
    });
    // The layers stay separate, because `Scene::changed_areas` finds an area for each.
    for index in 0..tween.layers.len() {
        let tween = Arc::clone(&tween);
        scene.layers.push(Box::new(move |painter| tween.draw_layer(index, painter)));
    }
    scene.layers.push(Box::new(move |painter| tween.draw_on_top(painter)));
    scene.captions = frames.iter().map(|frame| scene.captions[frame.step].clone()).collect();
}

/// What all the wrappers share.
struct Tween<'a> {
    /// The layers that count in steps.
    layers: Vec<Layer<'a>>,
    /// The transition that leads to each step.
    transitions: Vec<Transition>,
    /// The number of each step's keyframe.
    keyframes: Vec<usize>,
    paper: Rgb,
    shadow_colour: Rgb,
}

/// A function that receives how an item looks in some frames.
type Visitor<'a> = dyn FnMut(Appearance, FrameRange) + 'a;

impl Tween<'_> {
    fn draw_layer(&self, index: usize, painter: &mut Painter) {
        let layer = &self.layers[index];
        self.visit_layer(layer, painter.area, painter.during, &mut |appearance, frames| {
            draw_faded(painter, appearance.item, appearance.opacity, frames);
        });
    }

    /// Draws what lies over all the layers: a block's shadow or veil, and the items in the air.
    fn draw_on_top(&self, painter: &mut Painter) {
        let during = painter.during;
        let steps = self.steps_needed_for(during);
        for step in steps.clone() {
            self.draw_shadow(step, painter);
            self.draw_veil(step, painter);
        }
        // A single step has no transition, so nothing is in the air.
        if steps.len() > 1 {
            for layer in &self.layers {
                self.visit_layer(layer, painter.area, during, &mut |appearance, frames| {
                    draw_faded(painter, appearance.item, appearance.opacity_on_top, frames);
                });
            }
        }
    }

    /// Draws the shadow of the block that is filled on the way to `step`, if there is one.
    fn draw_shadow(&self, step: usize, painter: &mut Painter) {
        let transition = &self.transitions[step];
        let Some(block) = transition.lifted_block() else { return };
        for (frame, time) in self.transition_times(step, painter.during) {
            let progress = transition.phases.entering.progress(time);
            for rect in effects::block_shadow(block, progress) {
                let item = Item::Rect(rect, self.shadow_colour);
                draw_faded(painter, item, effects::SHADOW_OPACITY, frame);
            }
        }
    }

    /// Fades the surroundings of the block that the view enters or leaves on the way to `step`.
    fn draw_veil(&self, step: usize, painter: &mut Painter) {
        let transition = &self.transitions[step];
        let Some(camera_move) = transition.camera_move else { return };
        for (frame, time) in self.transition_times(step, painter.during) {
            let (rects, opacity) = camera_move.veil(transition.phases.moving.progress(time));
            for rect in rects {
                draw_faded(painter, Item::Rect(rect, self.paper), opacity, frame);
            }
        }
    }

    /// Visits every appearance of a layer's items within `area` and `during`, and perhaps more.
    fn visit_layer(&self, layer: &Layer, area: Rect, during: FrameRange, visit: &mut Visitor) {
        let steps = self.steps_needed_for(during);
        // An item that lies outside the area may pass through it. The transition that leads to the
        // first of the steps is over by then, so it doesn't count.
        let transitions = self.transitions[steps.clone()].iter().skip(1);
        let reach = transitions.map(|transition| transition.reach).max().unwrap_or(0);
        let steps = FrameRange::from_range(&steps);
        layer(&mut Painter::new(area.grown(reach), steps, &mut |item, item_steps, motion| {
            if item_steps.from >= self.keyframes.len() {
                return;
            }
            visit_moving_items(item, motion, |item| {
                self.visit_start(item, motion, item_steps.from, during, visit);
            });
            let unchanged = self.frames_spanning(item_steps);
            if unchanged.meets(during) {
                visit(Appearance::opaque(item), unchanged);
            }
            visit_moving_items(item, motion, |item| {
                self.visit_end(item, motion, item_steps.to, during, visit);
            });
        }));
    }

    /// Visits an item's appearances on the way to `step`, which is the first to have it.
    fn visit_start(
        &self,
        item: Item,
        motion: &MotionInfo,
        step: usize,
        during: FrameRange,
        visit: &mut Visitor,
    ) {
        let transition_frames = self.transition_frames(step);
        if !transition_frames.meets(during) {
            return;
        }
        let transition = &self.transitions[step];
        if let Some(camera_move) = transition.camera_carrying(item) {
            for (frame, time) in self.transition_times(step, during) {
                let progress = transition.phases.moving.progress(time);
                visit(camera_move.appearance(item, motion, TransitionEnd::Later, progress), frame);
            }
            return;
        }
        let predecessor = transition.predecessor(item, motion);
        if predecessor.is_some_and(|predecessor| predecessor.pose == Pose::new(item)) {
            // Nothing changes, so one item serves for all the frames, which keeps files small.
            visit(Appearance::opaque(item), transition_frames);
            return;
        }
        for (frame, time) in self.transition_times(step, during) {
            let appearance = match predecessor {
                Some(predecessor) => effects::moving(transition, time, item, motion, predecessor),
                None => effects::entering(transition, time, item, motion),
            };
            visit(appearance, frame);
        }
    }

    /// Visits an item's appearances on the way to `step`, which is the first to lack it.
    fn visit_end(
        &self,
        item: Item,
        motion: &MotionInfo,
        step: usize,
        during: FrameRange,
        visit: &mut Visitor,
    ) {
        if !self.transition_frames(step).meets(during) {
            return;
        }
        let transition = &self.transitions[step];
        if let Some(camera_move) = transition.camera_carrying(item) {
            for (frame, time) in self.transition_times(step, during) {
                let progress = transition.phases.moving.progress(time);
                visit(
                    camera_move.appearance(item, motion, TransitionEnd::Earlier, progress),
                    frame,
                );
            }
            return;
        }
        // A successor is drawn in the item's place from the start of the transition.
        if transition.has_successor(item, motion) {
            return;
        }
        for (frame, time) in self.transition_times(step, during) {
            visit(effects::leaving(transition, time, item, motion), frame);
        }
    }

    /// Returns the frames from the keyframe of the first of `steps` to that of the last.
    fn frames_spanning(&self, steps: FrameRange) -> FrameRange {
        let from = self.keyframes[steps.from];
        if steps.to < self.keyframes.len() {
            FrameRange { from, to: self.keyframes[steps.to - 1] + 1 }
        } else {
            FrameRange::since(from)
        }
    }

    /// Returns the frames between the keyframe of `step` and the one before. There are none for the
    /// first step, nor for any past the last.
    fn transition_frames(&self, step: usize) -> FrameRange {
        if (1..self.keyframes.len()).contains(&step) {
            FrameRange { from: self.keyframes[step - 1] + 1, to: self.keyframes[step] }
        } else {
            FrameRange { from: 0, to: 0 }
        }
    }

    /// Returns each frame of the transition to `step` that lies in `during`, with its time in the
    /// transition's own seconds. Three frames are at a quarter, a half and three quarters of it.
    fn transition_times(
        &self,
        step: usize,
        during: FrameRange,
    ) -> impl Iterator<Item = (FrameRange, f32)> {
        let all = self.transition_frames(step);
        let wanted = all.intersect(during);
        (wanted.from..wanted.to).map(move |frame| {
            let share = (frame - all.from + 1) as f32 / (all.to - all.from + 1) as f32;
            (FrameRange::only(frame), share * self.transitions[step].phases.seconds)
        })
    }

    /// Returns the steps that the frames show or lie between.
    fn steps_needed_for(&self, frames: FrameRange) -> Range<usize> {
        let first = self.keyframes.partition_point(|&keyframe| keyframe <= frames.from) - 1;
        let last = self.keyframes.partition_point(|&keyframe| keyframe < frames.to - 1);
        first..self.keyframes.len().min(last + 1)
    }
}

/// Draws an item with an `opacity` from 0 to 1.
fn draw_faded(painter: &mut Painter, item: Item, opacity: f32, frames: FrameRange) {
    let level = (opacity * f32::from(Item::OPAQUE)).round() as u8;
    if level >= Item::OPAQUE {
        painter.draw(item, frames);
    } else if level > 0 {
        painter.draw(Item::Faded(&item, level), frames);
    }
}
