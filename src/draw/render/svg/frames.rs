//! Writes all frames of an animation into one SVG, with the marks that a player goes by.
//!
//! Each item is written once. Those that don't show in all the frames are put in groups, whose
//! `data-from` and `data-to` tell the player when to show them. Without a player, the last frame
//! shows.
//!
//! A scene has an item in motion anew in each frame. Here those are joined into one element again,
//! whose group names a *track*: a list of how the element is moved, scaled, faded and coloured in
//! each of its frames. Items that move alike share a track, and the tracks are listed as JSON in
//! the `<metadata>`.

use std::collections::HashMap;
use std::io::{self, Write};

use foldhash::fast::FixedState;
use serde_json::{Value, json};
use svg::Node;
use svg::node::element::Group;

use super::elements::ItemWriter;
use super::{end_document, start_document, write_start_tag};
use crate::draw::colour::hex;
use crate::draw::scene::{FrameRange, Item, NotchedRect, Rect, Rgb, Scene, Timing};

/// A track has its lengths, scales and opacities in so many parts, so that it can be hashed.
const PRECISION: f32 = 1000.0;

/// Writes an SVG of the frames `during`, without their captions. Returns how many shapes it has.
pub(in crate::draw::render) fn write(
    scene: &Scene,
    during: FrameRange,
    timing: &Timing,
    out: &mut impl Write,
) -> io::Result<usize> {
    let mut writer = FramesWriter::start(scene, during, out)?;
    scene.try_walk(scene.uncaptioned, during, |item, frames| {
        let frames = frames.intersect(during);
        let is_in_motion = frames.to == frames.from + 1 && !timing.frames[frames.from].is_keyframe;
        // The last frame has to be right without a player.
        if is_in_motion
            && frames.to < during.to
            && let Some(look) = Look::new(item)
        {
            writer.add_to_movement(item, look, frames.from, out)
        } else {
            writer.write_still_item(item, frames, out)
        }
    })?;
    writer.finish(out)
}

pub(super) struct FramesWriter {
    pub items: ItemWriter,
    /// The frames of the whole file. Items that show in all of them are in no group.
    all_frames: FrameRange,
    /// The group of the element that was written last. Consecutive elements may share it.
    group: FrameGroup,
    /// The item whose frames are being gathered.
    movement: Option<Movement>,
    /// Each track so far, with its number.
    tracks: HashMap<Vec<Change>, usize, FixedState>,
    shape_count: usize,
}

/// What a `<g>` element tells the player.
#[derive(Clone, Copy, PartialEq)]
struct FrameGroup {
    frames: FrameRange,
    track: Option<usize>,
    /// The x and y that the track scales around, if it scales.
    origin: Option<(f32, f32)>,
}

impl FrameGroup {
    fn still(frames: FrameRange) -> Self {
        Self { frames, track: None, origin: None }
    }
}

/// One item in consecutive frames of motion.
struct Movement {
    first_frame: usize,
    looks: Vec<Look>,
    /// The look that is written, and its element. It is the largest, which has the most exact shape.
    written_look: Look,
    element: Vec<u8>,
}

impl FramesWriter {
    pub fn start(scene: &Scene, all_frames: FrameRange, out: &mut impl Write) -> io::Result<Self> {
        Ok(Self {
            items: start_document(scene, scene.uncaptioned, &scene.description, out)?,
            all_frames,
            group: FrameGroup::still(all_frames),
            movement: None,
            tracks: HashMap::default(),
            shape_count: 0,
        })
    }

    /// Ends the document, and returns how many shapes it has.
    pub fn finish(mut self, out: &mut impl Write) -> io::Result<usize> {
        self.prepare_for_still(self.all_frames, out)?;
        self.write_tracks(out)?;
        end_document(&self.items, out)?;
        Ok(self.shape_count)
    }

    /// Prepares for elements that show in these frames without moving.
    pub fn prepare_for_still(
        &mut self,
        frames: FrameRange,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.end_movement(out)?;
        self.switch_to(FrameGroup::still(frames), out)
    }

    fn write_still_item(
        &mut self,
        item: Item,
        frames: FrameRange,
        out: &mut impl Write,
    ) -> io::Result<()> {
        self.prepare_for_still(frames, out)?;
        item.visit_as_outlines(|_| self.shape_count += 1);
        self.items.write(item, out)
    }

    /// Adds an item's look in one frame to the current movement, or else starts another.
    fn add_to_movement(
        &mut self,
        item: Item,
        look: Look,
        frame: usize,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let continues = self.movement.as_ref().is_some_and(|movement| {
            movement.written_look.shape == look.shape
                && movement.first_frame + movement.looks.len() == frame
        });
        if !continues {
            self.end_movement(out)?;
        }
        let movement = self.movement.get_or_insert_with(|| Movement {
            first_frame: frame,
            looks: Vec::new(),
            written_look: look,
            element: Vec::new(),
        });
        movement.looks.push(look);
        if !continues || look.area() > movement.written_look.area() {
            movement.written_look = look;
            movement.element.clear();
            self.items.write(item.unfaded(), &mut movement.element)?;
        }
        Ok(())
    }

    /// Writes the element of the current movement, if there is one.
    fn end_movement(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Some(movement) = self.movement.take() else { return Ok(()) };
        let written = movement.written_look;
        let track: Vec<Change> =
            movement.looks.iter().map(|look| look.change_from(&written)).collect();
        let from = movement.first_frame;
        let mut group = FrameGroup::still(FrameRange { from, to: from + track.len() });
        if track.iter().any(Change::scales) {
            group.origin = Some((written.x, written.y));
        }
        let next_number = self.tracks.len();
        group.track = Some(*self.tracks.entry(track).or_insert(next_number));

        self.switch_to(group, out)?;
        self.shape_count += 1;
        out.write_all(&movement.element)
    }

    /// Prepares for an element of this group.
    fn switch_to(&mut self, group: FrameGroup, out: &mut impl Write) -> io::Result<()> {
        if group == self.group {
            return Ok(());
        }
        if self.group.frames != self.all_frames {
            writeln!(out, "</g>")?;
        }
        self.group = group;
        if group.frames == self.all_frames {
            return Ok(());
        }
        // The player counts from the file's first frame.
        let mut element = Group::new()
            .set("data-from", group.frames.from - self.all_frames.from)
            .set("data-to", group.frames.to - self.all_frames.from);
        if let Some(track) = group.track {
            element.assign("data-track", track);
        }
        if let Some(origin) = group.origin {
            element.assign("data-origin", origin);
        }
        if group.frames.to < self.all_frames.to {
            element.assign("display", "none");
        }
        write_start_tag(element, out)
    }

    /// Lists the tracks in the order of their numbers.
    fn write_tracks(&self, out: &mut impl Write) -> io::Result<()> {
        if self.tracks.is_empty() {
            return Ok(());
        }
        let mut tracks = vec![Value::Null; self.tracks.len()];
        for (track, &number) in &self.tracks {
            tracks[number] = track.iter().map(Change::to_json).collect();
        }
        writeln!(out, "<metadata>{}</metadata>", Value::from(tracks))
    }
}

/// How an item looks in one frame, taken apart into what a track can change and what it can't.
#[derive(Clone, Copy)]
struct Look {
    shape: ItemShape,
    /// The top-left corner of a rectangle or a polygon, or the origin of a symbol.
    x: f32,
    y: f32,
    /// For a symbol, both are the size of an em.
    width: f32,
    height: f32,
    opacity: u8,
    fill: Rgb,
    /// An item without an outline has its fill here.
    outline: Rgb,
}

/// All looks of one shape can be made from each other by moving and scaling.
#[derive(Clone, Copy, PartialEq)]
enum ItemShape {
    Rect,
    /// A square that may lack a quarter. `lacking` says whether that is at the left and at the top.
    Polygon {
        outline_width: i32,
        lacking: Option<(bool, bool)>,
    },
    Symbol {
        id: u32,
    },
}

impl Look {
    /// Returns `None` for an item that has no [`ItemShape`], such as an L that is cut off.
    fn new(item: Item) -> Option<Self> {
        let opacity = if let Item::Faded(_, opacity) = item { opacity } else { Item::OPAQUE };
        let in_rect = |shape, rect: Rect, fill, outline| Self {
            shape,
            x: rect.left as f32,
            y: rect.top as f32,
            width: rect.width() as f32,
            height: rect.height() as f32,
            opacity,
            fill,
            outline,
        };
        let look = match item.unfaded() {
            Item::Rect(rect, colour) => in_rect(ItemShape::Rect, rect, colour, colour),
            Item::Polygon { notched, fill, outline, width } => {
                in_rect(polygon_shape(notched, width)?, notched.outer, fill, outline)
            }
            Item::Symbol { symbol, x, y, size, colour } => {
                let shape = ItemShape::Symbol { id: symbol.id };
                let width = size;
                let height = size;
                Self { shape, x, y, width, height, opacity, fill: colour, outline: colour }
            }
            Item::Text(_) | Item::Faded(..) => return None,
        };
        if look.area() > 0.0 { Some(look) } else { None }
    }

    fn area(&self) -> f32 {
        self.width * self.height
    }

    fn change_from(&self, written: &Self) -> Change {
        let in_parts = |number: f32| (number * PRECISION).round() as i32;
        let has_other_colours = self.fill != written.fill || self.outline != written.outline;
        Change {
            shift: [self.x - written.x, self.y - written.y].map(in_parts),
            scale: [self.width / written.width, self.height / written.height].map(in_parts),
            opacity: in_parts(f32::from(self.opacity) / f32::from(Item::OPAQUE)),
            colours: if has_other_colours { Some([self.fill, self.outline]) } else { None },
        }
    }
}

/// Returns the shape of a polygon that is a square or an L, give or take its rounding to pixels.
fn polygon_shape(polygon: NotchedRect, outline_width: i32) -> Option<ItemShape> {
    // At a board's border, a cell is also narrower by half of an outline.
    let is_about = |length: i32, other: i32| (length - other).abs() <= 2 + outline_width;
    let outer = polygon.outer;
    if !is_about(outer.width(), outer.height()) {
        return None;
    }
    let Some(notch) = polygon.notch else {
        return Some(ItemShape::Polygon { outline_width, lacking: None });
    };
    if !is_about(2 * notch.width(), outer.width()) || !is_about(2 * notch.height(), outer.height())
    {
        return None;
    }
    let lacking = Some((notch.left == outer.left, notch.top == outer.top));
    Some(ItemShape::Polygon { outline_width, lacking })
}

/// How an element differs in one frame from how it is written. Numbers are in parts of
/// [`PRECISION`].
#[derive(PartialEq, Eq, Hash)]
struct Change {
    shift: [i32; 2],
    scale: [i32; 2],
    opacity: i32,
    /// The fill and the outline, unless they are as written.
    colours: Option<[Rgb; 2]>,
}

impl Change {
    fn scales(&self) -> bool {
        self.scale != [PRECISION as i32; 2]
    }

    /// Returns the array that `exported.js` knows as a `Change`.
    fn to_json(&self) -> Value {
        let numbers = self.shift.into_iter().chain(self.scale).chain([self.opacity]);
        let mut values: Vec<Value> =
            numbers.map(|parts| json!(f64::from(parts) / f64::from(PRECISION))).collect();
        values.extend(self.colours.into_iter().flatten().map(|colour| json!(hex(colour))));
        values.into()
    }
}
