//! Plans the way from one step to the next: which items leave, move and enter, and when.
//!
//! A scene says only in which steps each item shows. If one item ends just where another with the
//! same [`ItemKey`] starts, they are taken to be one thing that moves or changes colour. They are
//! called *predecessor* and *successor*. Every other item that ends leaves, and every other item
//! that starts enters.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use foldhash::fast::FixedState;

use super::camera::{Camera, CameraMove};
use crate::draw::scene::{
    AxisTransform, Entrance, FrameRange, GroupName, Item, MotionInfo, NotchedRect, Painter, Point,
    Rect, Rgb, Scene, Text,
};

// These times are ideals. A transition is played faster as a whole if the steps are quick.

/// The time in which plain items fade and colours blend. No transition is shorter.
pub(super) const FADE_SECONDS: f32 = 0.48;
const LEAVE_SECONDS: f32 = 0.44;
const MOVE_SECONDS: f32 = 0.64;
const DRAW_SECONDS: f32 = 0.64;
const SETTLE_SECONDS: f32 = 0.64;
const FILL_SECONDS: f32 = 1.44;
const ONE_ROUND_SECONDS: f32 = 0.8;
const CAMERA_SECONDS: f32 = 1.28;
const POP_SECONDS: f32 = 0.36;
/// A phase starts this long before the one before it ends, so that the motion never stops.
const OVERLAP_SECONDS: f32 = 0.16;

/// The plan for getting from one step to the next.
#[derive(Default)]
pub(super) struct Transition {
    pub phases: Phases,
    /// The rectangle around the centres of the bodies that settle or fill a block.
    pub entering_centres: Option<Rect>,
    /// The first and the last round of the bodies that fill a block.
    pub fill_rounds: Option<RangeInclusive<u8>>,
    /// The farthest, in pixels, that any item is drawn outside its own bounds.
    pub reach: i32,
    /// The bounds of the whole picture.
    pub picture: Rect,
    /// How the view moves, if it does. What it carries neither leaves, moves nor enters.
    pub camera_move: Option<CameraMove>,
    /// The part of the picture that shows the board.
    viewport: Rect,
    /// The items that end with the earlier step.
    ending: HashMap<ItemKey, EndingItems, FixedState>,
    /// How far each piece moves, for those that do.
    slides: HashMap<usize, Point, FixedState>,
    /// The first block that is found to be filled, and whether there are others.
    first_filled_block: Option<Rect>,
    fills_several_blocks: bool,
}

/// Items that end and have the same key, such as the edge that two cells of a piece both draw.
#[derive(Default)]
struct EndingItems {
    items: Vec<Predecessor>,
    has_successor: bool,
    /// Whether any of them does more than fade when it leaves.
    has_exit_effect: bool,
}

/// How an item looked in the earlier step.
#[derive(Clone, Copy)]
pub(super) struct Predecessor {
    pub pose: Pose,
    /// The shift that its piece had.
    pub shift: Point,
}

impl Transition {
    /// Returns the transition that leads to each step of the scene. The first step's is empty.
    pub fn plan_all(scene: &Scene, camera: &Camera) -> Vec<Self> {
        let mut transitions = Vec::new();
        for step in 0..scene.frames() {
            let mut transition =
                Self { picture: scene.bounds, viewport: camera.viewport, ..Self::default() };
            if let Some(camera_move) = camera.move_to(step) {
                transition.camera_move = Some(camera_move);
                transition.reach = camera_move.viewport.width();
                transition.phases.moving.extend_to(CAMERA_SECONDS);
            }
            transitions.push(transition);
        }
        // All the items that end must be known before those that start are matched with them.
        visit_all_items(scene, &mut |item, steps, motion| {
            if (1..transitions.len()).contains(&steps.to) {
                transitions[steps.to].add_ending(item, motion);
            }
        });
        visit_all_items(scene, &mut |item, steps, motion| {
            if (1..transitions.len()).contains(&steps.from) {
                transitions[steps.from].add_starting(item, motion);
            }
        });
        for transition in &mut transitions {
            transition.schedule();
        }
        transitions
    }

    /// Returns the item of the earlier step that a starting item takes over from. Among several,
    /// one of the same colours is preferred, and then the nearest.
    pub fn predecessor(&self, item: Item, motion: &MotionInfo) -> Option<Predecessor> {
        let candidates = &self.ending.get(&ItemKey::new(item, motion))?.items;
        let pose = Pose::new(item);
        candidates.iter().copied().min_by_key(|candidate| {
            (!candidate.pose.has_same_colours(pose), candidate.pose.distance(pose))
        })
    }

    /// Returns whether an item of the later step takes over from this ending item.
    pub fn has_successor(&self, item: Item, motion: &MotionInfo) -> bool {
        self.ending.get(&ItemKey::new(item, motion)).is_some_and(|ending| ending.has_successor)
    }

    /// Returns the move of the view, if there is one and it carries this item.
    pub fn camera_carrying(&self, item: Item) -> Option<CameraMove> {
        self.camera_move.filter(|camera_move| camera_move.carries(item))
    }

    /// Returns how far an item's piece moves, if it does.
    pub fn slide(&self, motion: &MotionInfo) -> Option<Point> {
        self.slides.get(&motion.piece?).copied()
    }

    /// Returns the block that casts a shadow while it is filled. Steps that were merged to save
    /// time may fill several blocks, and then none does. Nor does a block that fills the view, as
    /// there is nothing around it to stand out from.
    pub fn lifted_block(&self) -> Option<Rect> {
        let block = self.first_filled_block?;
        let fills_view = 4 * block.pixels() > 3 * self.viewport.pixels();
        if self.fills_several_blocks || fills_view { None } else { Some(block) }
    }

    /// Records an item that the earlier step is the last to show.
    fn add_ending(&mut self, item: Item, motion: &MotionInfo) {
        if self.camera_carrying(item).is_some() {
            return;
        }
        let ending = self.ending.entry(ItemKey::new(item, motion)).or_default();
        ending.items.push(Predecessor { pose: Pose::new(item), shift: motion.shift });
        ending.has_exit_effect |= !matches!(motion.entrance, Entrance::Fade);
        self.extend_reach(motion.entrance);
    }

    /// Records an item that the later step is the first to show.
    fn add_starting(&mut self, item: Item, motion: &MotionInfo) {
        if self.camera_carrying(item).is_some() {
            return;
        }
        match self.predecessor(item, motion) {
            Some(predecessor) => self.add_successor(item, motion, predecessor),
            None => self.add_entering(motion.entrance),
        }
    }

    fn add_successor(&mut self, item: Item, motion: &MotionInfo, predecessor: Predecessor) {
        // A named item may have gone over to another piece, so its shifts say nothing about how
        // far a piece moves.
        if let Some(piece) = motion.piece
            && motion.name.is_none()
            && motion.shift != predecessor.shift
        {
            let x = motion.shift.x - predecessor.shift.x;
            let y = motion.shift.y - predecessor.shift.y;
            self.slides.insert(piece, Point { x, y });
        }
        self.ending.entry(ItemKey::new(item, motion)).or_default().has_successor = true;
        let distance = predecessor.pose.distance(Pose::new(item));
        if distance > 0 {
            self.reach = self.reach.max(distance);
            self.phases.moving.extend_to(MOVE_SECONDS);
        }
    }

    fn add_entering(&mut self, entrance: Entrance) {
        self.extend_reach(entrance);
        match entrance {
            Entrance::Fade => {}
            Entrance::Draw(_) => self.phases.entering.extend_to(DRAW_SECONDS),
            Entrance::Settle(body) => {
                self.phases.entering.extend_to(SETTLE_SECONDS);
                self.add_entering_centre(body);
            }
            Entrance::Fill { body, block, round } => {
                let rounds = self.fill_rounds.get_or_insert(round..=round);
                *rounds = round.min(*rounds.start())..=round.max(*rounds.end());
                let is_one_round = rounds.len() == 1;
                let seconds = if is_one_round { ONE_ROUND_SECONDS } else { FILL_SECONDS };
                self.phases.entering.extend_to(seconds);
                self.add_entering_centre(body);
                let first_block = *self.first_filled_block.get_or_insert(block);
                self.fills_several_blocks |= block != first_block;
            }
            Entrance::Pop(_) => self.phases.popping.extend_to(POP_SECONDS),
        }
    }

    fn add_entering_centre(&mut self, body: Rect) {
        let (x, y) = body.middle();
        let centre = Rect::sized(x as i32, y as i32, 0, 0);
        self.entering_centres = Some(self.entering_centres.map_or(centre, |all| all.union(centre)));
    }

    /// Allows for a body being scaled, which never takes an item farther than the body's own size.
    fn extend_reach(&mut self, entrance: Entrance) {
        if let Entrance::Settle(body) | Entrance::Fill { body, .. } | Entrance::Pop(body) = entrance
        {
            self.reach = self.reach.max(body.width().max(body.height()));
        }
    }

    /// Puts the phases one after another. Until now, each started at 0 and had only its length.
    fn schedule(&mut self) {
        let phases = &mut self.phases;
        if self.ending.values().any(|ending| ending.has_exit_effect && !ending.has_successor) {
            phases.leaving.extend_to(LEAVE_SECONDS);
        }
        let mut order =
            [&mut phases.leaving, &mut phases.moving, &mut phases.entering, &mut phases.popping];
        // The lines and marks that say what is to be filled leave only once that is done.
        if self.fill_rounds.is_some() {
            order.rotate_left(1);
        }
        let mut end = 0.0_f32;
        for phase in order {
            let start = (end - OVERLAP_SECONDS).max(0.0);
            *phase = Interval::new(start, start + phase.end);
            end = end.max(phase.end);
        }
        phases.seconds = end.max(FADE_SECONDS);
    }
}

/// Visits the items that move or fade on their own when `item` does.
///
/// Text is taken glyph by glyph, so that what two captions have in common stays on the screen. Text
/// that has a name slides to its successor as a whole.
pub(super) fn visit_moving_items(item: Item, motion: &MotionInfo, mut visit: impl FnMut(Item)) {
    if motion.name.is_some() { visit(item) } else { item.visit_as_outlines(visit) }
}

/// Visits every item of every step, with the steps in which it shows and its motion.
fn visit_all_items(scene: &Scene, visit: &mut dyn FnMut(Item, FrameRange, &MotionInfo)) {
    let all_steps = FrameRange { from: 0, to: scene.frames() };
    for layer in &scene.layers {
        layer(&mut Painter::new(scene.bounds, all_steps, &mut |item, steps, motion| {
            visit_moving_items(item, motion, |item| visit(item, steps, motion));
        }));
    }
}

/// The parts of a transition in their usual order, in seconds from its start. A phase in which nothing
/// happens takes no time.
#[derive(Default)]
pub(super) struct Phases {
    pub leaving: Interval,
    pub moving: Interval,
    pub entering: Interval,
    pub popping: Interval,
    /// The length of the whole transition.
    pub seconds: f32,
}

/// An interval of time, either in seconds or as shares of a longer interval.
#[derive(Clone, Copy, Default)]
pub(super) struct Interval {
    start: f32,
    pub end: f32,
}

impl Interval {
    pub const fn new(start: f32, end: f32) -> Self {
        Self { start, end }
    }

    /// Returns the share that has passed at `time`: 0 up to the start, and 1 from the end on.
    pub fn progress(self, time: f32) -> f32 {
        ((time - self.start) / (self.end - self.start).max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// Makes the interval last until `end` at least.
    fn extend_to(&mut self, end: f32) {
        self.end = self.end.max(end);
    }
}

/// What an item is recognised by in the next step. Its colours and its shift are no part of it.
#[derive(PartialEq, Eq, Hash)]
enum ItemKey {
    Named {
        group: GroupName,
        index: usize,
    },
    /// The piece is needed, because two pieces that touch both draw the edge between them.
    Unnamed {
        piece: Option<usize>,
        shape: ShapeKey,
    },
}

/// An item's shape and place before any shift, in a form that can be hashed.
#[derive(PartialEq, Eq, Hash)]
enum ShapeKey {
    Rect(Rect),
    Polygon {
        notched: NotchedRect,
        outline_width: i32,
    },
    /// The lengths are in sixteenths of a pixel, which hides the rounding errors of a shift.
    Symbol {
        id: u32,
        x: i32,
        y: i32,
        size: i32,
    },
}

impl ItemKey {
    fn new(item: Item, motion: &MotionInfo) -> Self {
        if let Some((group, index)) = motion.name {
            return Self::Named { group, index };
        }
        let sixteenths = |length: f32| (16.0 * length).round() as i32;
        let shape = match item.transformed(AxisTransform::shift(motion.shift.negated())) {
            Item::Polygon { notched, width, .. } => {
                ShapeKey::Polygon { notched, outline_width: width }
            }
            Item::Symbol { symbol, x, y, size, .. } => ShapeKey::Symbol {
                id: symbol.id,
                x: sixteenths(x),
                y: sixteenths(y),
                size: sixteenths(size),
            },
            unshifted => ShapeKey::Rect(unshifted.bounds()),
        };
        Self::Unnamed { piece: motion.piece, shape }
    }
}

/// All that may differ between an item and its successor.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pose {
    bounds: Rect,
    fill: Rgb,
    /// An item without an outline has its fill here.
    outline: Rgb,
}

impl Pose {
    pub fn new(item: Item) -> Self {
        let bounds = item.bounds();
        match item {
            Item::Rect(_, colour)
            | Item::Symbol { colour, .. }
            | Item::Text(Text { colour, .. }) => Self { bounds, fill: colour, outline: colour },
            Item::Polygon { fill, outline, .. } => Self { bounds, fill, outline },
            Item::Faded(&unfaded, _) => Self::new(unfaded),
        }
    }

    /// Returns `item` on its way from this pose to its own. `move_progress` is for its place and
    /// size, and `colour_progress` for its colours. Both run from 0 to 1.
    pub fn blend_into(self, item: Item, move_progress: f32, colour_progress: f32) -> Item {
        let target = Self::new(item);
        let bounds = Rect {
            left: interpolate(self.bounds.left, target.bounds.left, move_progress),
            top: interpolate(self.bounds.top, target.bounds.top, move_progress),
            right: interpolate(self.bounds.right, target.bounds.right, move_progress),
            bottom: interpolate(self.bounds.bottom, target.bounds.bottom, move_progress),
        };
        let mut item = item.transformed(AxisTransform::between(target.bounds, bounds));
        match &mut item {
            Item::Rect(_, colour)
            | Item::Symbol { colour, .. }
            | Item::Text(Text { colour, .. }) => {
                *colour = interpolate_colour(self.fill, target.fill, colour_progress);
            }
            Item::Polygon { fill, outline, .. } => {
                *fill = interpolate_colour(self.fill, target.fill, colour_progress);
                *outline = interpolate_colour(self.outline, target.outline, colour_progress);
            }
            Item::Faded(..) => {}
        }
        item
    }

    fn has_same_colours(self, other: Self) -> bool {
        self.fill == other.fill && self.outline == other.outline
    }

    /// Returns the farthest that any edge has to move to reach the other pose.
    fn distance(self, other: Self) -> i32 {
        let moves = [
            self.bounds.left - other.bounds.left,
            self.bounds.top - other.bounds.top,
            self.bounds.right - other.bounds.right,
            self.bounds.bottom - other.bounds.bottom,
        ];
        moves.into_iter().map(i32::abs).fold(0, i32::max)
    }
}

/// Returns the whole number that lies a share of the way from one to another. The distance is
/// rounded and not the result, so that items which move together never get a gap between them.
fn interpolate(from: i32, to: i32, progress: f32) -> i32 {
    from + ((to - from) as f32 * progress).round() as i32
}

fn interpolate_colour(from: Rgb, to: Rgb, progress: f32) -> Rgb {
    [0, 1, 2].map(|channel| interpolate(from[channel].into(), to[channel].into(), progress) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: Rect = Rect { left: 0, top: 0, right: 10, bottom: 10 };

    #[test]
    fn a_piece_with_a_new_shift_slides() {
        let slide = Point { x: 30, y: 5 };
        let scene = Scene {
            bounds: Rect::sized(0, 0, 100, 100),
            captions: vec![String::new(); 2],
            layers: vec![Box::new(move |painter| {
                for (step, shift) in [Point::default(), slide].into_iter().enumerate() {
                    painter.shifted(7, shift, |painter| {
                        painter.rect(SQUARE, [0; 3], FrameRange::only(step));
                    });
                }
            })],
            ..Scene::default()
        };
        let camera = Camera { viewport: scene.bounds, shots: vec![SQUARE; 2] };
        let transition = &Transition::plan_all(&scene, &camera)[1];
        let motion = MotionInfo { piece: Some(7), ..MotionInfo::default() };
        assert_eq!(transition.slide(&motion), Some(slide));
        assert!(transition.has_successor(Item::Rect(SQUARE, [0; 3]), &motion));
        assert_eq!(transition.reach, 30);
        assert_eq!(transition.phases.seconds, MOVE_SECONDS);
    }

    #[test]
    fn place_and_colour_blend_separately() {
        let before = Pose::new(Item::Rect(SQUARE, [0, 0, 200]));
        let after = Item::Rect(SQUARE.moved(20, 0), [100, 0, 0]);
        let blended = Pose::new(before.blend_into(after, 0.5, 0.25));
        assert_eq!(blended.bounds, SQUARE.moved(10, 0));
        assert_eq!(blended.fill, [25, 0, 150]);
    }
}
