//! The plan for getting from one step to the next: what goes, what moves and what comes, and when.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::easing::Span;
use super::identity::{Identity, Pose};
use crate::draw::scene::{Entrance, FrameRange, Item, MotionInfo, Painter, Point, Rect, Scene};

/// The least that a glide takes, in which plain items fade and colours blend. Like the other times
/// here it is in seconds, at the pace that looks best.
pub(super) const FADING: f32 = 0.48;
const LEAVING: f32 = 0.44;
const MOVING: f32 = 0.64;
const DRAWING: f32 = 0.64;
const SETTLING: f32 = 0.64;
const FILLING: f32 = 1.28;
const POPPING: f32 = 0.36;
/// How long before one act has ended the next begins.
const OVERLAP: f32 = 0.16;

#[derive(Default)]
pub(super) struct Glide {
    /// The items that the step before is the last to show.
    outgoing: HashMap<Identity, Outgoing, FixedState>,
    pub acts: Acts,
    /// How far each piece goes that moves.
    slides: HashMap<usize, Point, FixedState>,
    /// Around the middles of the bodies that come.
    pub crowd: Option<Rect>,
    /// The block that they fill, and whether it is the only one.
    block: Option<(Rect, bool)>,
    /// The farthest that an item strays from its own bounds.
    pub reach: i32,
    pub canvas: Rect,
}

/// Items of one identity, such as the edge that two cells of a piece had in common.
#[derive(Default)]
struct Outgoing {
    /// With their shifts.
    poses: Vec<(Pose, Point)>,
    has_successor: bool,
    has_exit: bool,
}

/// The parts of a glide, in their order. One in which nothing happens takes no time.
#[derive(Default)]
pub(super) struct Acts {
    pub leaving: Span,
    pub moving: Span,
    pub coming: Span,
    pub popping: Span,
    pub length: f32,
}

impl Glide {
    /// For each step, the glide that leads to it. The first step's is empty.
    pub fn plan(scene: &Scene) -> Vec<Self> {
        let empty = |_| Self { canvas: scene.bounds, ..Self::default() };
        let mut glides = Vec::from_iter((0..scene.frames()).map(empty));
        let mut walk = |step_of: fn(FrameRange) -> usize,
                        note: fn(&mut Self, Item, &MotionInfo)| {
            let visit = &mut |item: Item, life, cue: &MotionInfo| {
                if let Some(glide) = glides.get_mut(step_of(life)).filter(|_| step_of(life) > 0) {
                    note(glide, item, cue);
                }
            };
            for layer in &scene.layers {
                layer(&mut Painter::new(
                    scene.bounds,
                    FrameRange { from: 0, to: scene.frames() },
                    visit,
                ));
            }
        };
        walk(|life| life.to, Self::note_outgoing);
        walk(|life| life.from, Self::note_incoming);
        glides.iter_mut().for_each(Self::schedule);
        glides
    }

    /// The pose and shift in the step before of an item that starts its life, if it was there. Of several it
    /// is the likest.
    pub fn predecessor(&self, item: Item, cue: &MotionInfo) -> Option<(Pose, Point)> {
        let (own, outgoing) = (Pose::of(item), self.outgoing.get(&Identity::of(item, cue))?);
        let unlikeness = |(pose, _): &(Pose, _)| (pose.colours != own.colours, pose.distance(own));
        outgoing.poses.iter().copied().min_by_key(unlikeness)
    }

    /// Whether the next step has an item that takes over from one that ends its life.
    pub fn has_successor(&self, item: Item, cue: &MotionInfo) -> bool {
        self.outgoing.get(&Identity::of(item, cue)).is_some_and(|outgoing| outgoing.has_successor)
    }

    /// How far an item's piece goes, if it moves.
    pub fn slide(&self, cue: &MotionInfo) -> Option<Point> {
        self.slides.get(&cue.piece?).copied()
    }

    /// The block that comes forward. Steps that were merged may fill several, and then none does.
    pub fn forward(&self) -> Option<Rect> {
        self.block.and_then(|(block, is_alone)| is_alone.then_some(block))
    }

    fn note_outgoing(&mut self, item: Item, cue: &MotionInfo) {
        let outgoing = self.outgoing.entry(Identity::of(item, cue)).or_default();
        outgoing.poses.push((Pose::of(item), cue.shift));
        outgoing.has_exit |= !matches!(cue.entrance, Entrance::Fade);
        self.note_reach(cue.entrance);
    }

    /// Until [`Self::schedule`], each act starts at 0.
    fn note_incoming(&mut self, item: Item, cue: &MotionInfo) {
        let allow = |act: &mut Span, time: f32| act.1 = act.1.max(time);
        if let Some((before, shift)) = self.predecessor(item, cue) {
            // A named item may have gone to another piece.
            if let Some(piece) = cue.piece.filter(|_| cue.name.is_none() && shift != cue.shift) {
                self.slides
                    .insert(piece, Point { x: cue.shift.x - shift.x, y: cue.shift.y - shift.y });
            }
            self.outgoing.entry(Identity::of(item, cue)).or_default().has_successor = true;
            let distance = before.distance(Pose::of(item));
            self.reach = self.reach.max(distance);
            return allow(&mut self.acts.moving, if distance > 0 { MOVING } else { 0.0 });
        }
        self.note_reach(cue.entrance);
        match cue.entrance {
            Entrance::Fade => {}
            Entrance::Draw(_) => allow(&mut self.acts.coming, DRAWING),
            Entrance::Settle(_) => allow(&mut self.acts.coming, SETTLING),
            Entrance::Fill { block, .. } => {
                allow(&mut self.acts.coming, FILLING);
                let (first, is_alone) = self.block.get_or_insert((block, true));
                *is_alone &= *first == block;
            }
            Entrance::Pop(_) => allow(&mut self.acts.popping, POPPING),
        }
        if let Entrance::Settle(body) | Entrance::Fill { body, .. } = cue.entrance {
            let (x, y) = body.middle();
            let middle = Rect::sized(x as i32, y as i32, 0, 0);
            self.crowd = Some(self.crowd.map_or(middle, |crowd| crowd.union(middle)));
        }
    }

    fn note_reach(&mut self, entrance: Entrance) {
        if let Entrance::Settle(body) | Entrance::Fill { body, .. } | Entrance::Pop(body) = entrance
        {
            self.reach = self.reach.max(body.width().max(body.height()));
        }
    }

    fn schedule(&mut self) {
        let Acts { leaving, moving, coming, popping, length } = &mut self.acts;
        if self.outgoing.values().any(|outgoing| outgoing.has_exit && !outgoing.has_successor) {
            leaving.1 = LEAVING;
        }
        for act in [leaving, moving, coming, popping] {
            let start = (*length - OVERLAP).max(0.0);
            *act = Span(start, start + act.1);
            *length = length.max(act.1);
        }
        *length = length.max(FADING);
    }
}
