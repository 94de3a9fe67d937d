//! Where the pieces of a picture slide, for the items that come or go on them meanwhile.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::scene::Point;

/// From a piece's shift in one step to its shift in the other.
#[derive(Default)]
pub(super) struct Slides(HashMap<Point, Vec<(Point, usize)>, FixedState>);

impl Slides {
    /// Counts an item that has both shifts.
    pub fn note(&mut self, own: Point, other: Point) {
        let counts = self.0.entry(own).or_default();
        match counts.iter_mut().find(|(shift, _)| *shift == other) {
            Some((_, count)) => *count += 1,
            None => counts.push((other, 1)),
        }
    }

    /// How far from this shift a piece is in the other step, if it moves as one. Nearly all of its
    /// items have to agree, since one on an edge may be taken for its neighbour's.
    pub fn of(&self, own: Point) -> Option<Point> {
        let counts = self.0.get(&own).filter(|_| own != Point::default())?;
        let all: usize = counts.iter().map(|(_, count)| count).sum();
        let (other, _) =
            counts.iter().find(|&&(other, count)| other != own && 4 * count > 3 * all)?;
        Some(Point { x: other.x - own.x, y: other.y - own.y })
    }
}
