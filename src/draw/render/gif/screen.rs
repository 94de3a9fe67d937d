//! Working out what each frame of a GIF has to change.

use std::collections::{BTreeMap, HashMap, HashSet};

use foldhash::fast::FixedState;

use super::quantise;
use crate::draw::render::raster::{Canvas, Patch};
use crate::draw::render::surface::without_opacity;
use crate::draw::scene::{Rect, Rgb, Scene};

/// The most in a palette.
const COLOURS: usize = 256;

/// Quick enough to be asked for each run of pixels.
type ColourMap<T> = HashMap<Rgb, T, FixedState>;

/// What a viewer shows after the frames so far.
pub(super) struct Screen<'a> {
    /// For a frame and the one before.
    canvases: [Canvas<'a>; 2],
    first_frame: usize,
    /// The colours that had to be replaced at a rest. They stay replaced, or a tile would show a
    /// stripe where a divider is taken off it.
    stand_ins: ColourMap<Rgb>,
    /// Those that had to be replaced on the way to a rest, which puts them right, and where.
    owed: HashSet<Rgb, FixedState>,
    owed_area: Option<Rect>,
}

impl<'a> Screen<'a> {
    pub fn new(scene: &'a Scene<'a>, first_frame: usize) -> Self {
        Self {
            canvases: [scene; 2].map(Canvas::opaque),
            first_frame,
            stand_ins: ColourMap::default(),
            owed: HashSet::default(),
            owed_area: None,
        }
    }

    pub fn has_merged_colours(&self) -> bool {
        !self.stand_ins.is_empty()
    }

    /// What takes the screen to the next frame, which differs from the last within `areas`.
    pub fn show(
        &mut self,
        frame: usize,
        mut areas: Vec<Rect>,
        is_keyframe: bool,
    ) -> gif::Frame<'static> {
        let is_first = frame == self.first_frame;
        let mut repaid = HashSet::default();
        if is_keyframe {
            areas.extend(self.owed_area.take());
            repaid = std::mem::take(&mut self.owed);
        }
        let area = Rect::around(&areas);
        // Areas that overlap would be drawn twice.
        if areas.iter().map(|area| area.pixels()).sum::<usize>() > area.pixels() {
            areas = vec![area];
        }
        let change = Change { frame, areas, is_first, repaid };
        let mut buffer = vec![0; area.pixels()];
        let mut paint = |run: Rect, index: u8| {
            let start = ((run.top - area.top) * area.width() + run.left - area.left) as usize;
            buffer[start..start + run.pixels()].fill(index);
        };

        // The first frame covers everything. In the others, index 0 leaves a pixel alone.
        let first_index = usize::from(!is_first);
        let (mut colours, mut found) = (Vec::new(), ColourMap::<(usize, u64)>::default());
        change.visit_runs(&mut self.canvases, |run, colour| {
            let (index, pixels) = found.entry(colour).or_insert_with(|| {
                colours.push(colour);
                (first_index + colours.len() - 1, 0)
            });
            *pixels += run.width() as u64;
            paint(run, *index as u8);
        });
        let mut palette = Vec::from_iter(colours.into_iter().map(|colour| self.shown(colour)));
        if first_index + palette.len() > COLOURS {
            let indices;
            (palette, indices) = self.reduce(&found, COLOURS - first_index);
            self.note_stand_ins(&palette, &indices, area, is_keyframe);
            change.visit_runs(&mut self.canvases, |run, colour| {
                paint(run, first_index as u8 + indices[&colour]);
            });
        }
        let transparent = (!is_first).then_some(0);
        palette.splice(..0, transparent.map(|_| Rgb::default()));

        gif::Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent,
            palette: Some(palette.into_flattened()),
            buffer: buffer.into(),
            ..gif::Frame::default()
        }
    }

    fn note_stand_ins(
        &mut self,
        palette: &[Rgb],
        indices: &ColourMap<u8>,
        area: Rect,
        is_keyframe: bool,
    ) {
        for (&colour, &index) in indices {
            let stand_in = palette[usize::from(index)];
            if stand_in != colour && is_keyframe {
                self.stand_ins.insert(colour, stand_in);
            } else if stand_in != self.shown(colour) {
                self.owed.insert(colour);
                self.owed_area = Some(self.owed_area.map_or(area, |owed| owed.union(area)));
            }
        }
    }

    fn shown(&self, colour: Rgb) -> Rgb {
        self.stand_ins.get(&colour).copied().unwrap_or(colour)
    }

    /// At most `size` colours for those that were `found` in so many pixels, and the index of each.
    fn reduce(&self, found: &ColourMap<(usize, u64)>, size: usize) -> (Vec<Rgb>, ColourMap<u8>) {
        let mut counts = BTreeMap::new();
        for (&colour, (_, count)) in found {
            *counts.entry(self.shown(colour)).or_insert(0) += count;
        }
        let (palette, indices) = quantise::reduce(&counts, size);
        (palette, found.keys().map(|&colour| (colour, indices[&self.shown(colour)])).collect())
    }
}

/// What a frame changes.
struct Change {
    frame: usize,
    areas: Vec<Rect>,
    is_first: bool,
    /// Pixels of these colours count as changed.
    repaid: HashSet<Rgb, FixedState>,
}

impl Change {
    /// Visits the runs of changed pixels of one colour. Drawing the frame before again costs less
    /// than keeping it would on a large canvas.
    fn visit_runs(&self, [now, before]: &mut [Canvas; 2], mut visit: impl FnMut(Rect, Rgb)) {
        let (frame, repays) = (self.frame, !self.repaid.is_empty());
        for band in self.areas.iter().flat_map(|&area| Patch { frame, area }.bands()) {
            let mut old_rows =
                (!self.is_first).then(|| before.draw(Patch { frame: frame - 1, ..band }));
            for (y, new) in (band.area.top..).zip(now.draw(band)) {
                let (old, width) = (old_rows.as_mut().and_then(Iterator::next), new.len());
                let is_changed = |x: usize| {
                    old.is_none_or(|old| old[x] != new[x])
                        || repays && self.repaid.contains(&without_opacity(new[x]))
                };
                let mut x = if old == Some(new) && !repays { width } else { 0 };
                while let Some(start) = (x..width).find(|&x| is_changed(x)) {
                    let is_end = |&x: &usize| new[x] != new[start] || !is_changed(x);
                    x = (start..width).find(is_end).unwrap_or(width);
                    let run = Rect::sized(band.area.left + start as i32, y, (x - start) as i32, 1);
                    visit(run, without_opacity(new[start]));
                }
            }
        }
    }
}
