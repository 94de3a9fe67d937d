//! Sharing what pages have in common.
//!
//! A page's content is a list of streams. The items, in the order in which they are painted, are
//! cut into stretches, and a stretch is written once for each way that it looks. A frame that adds
//! one tile thus has one new stream, and takes the others from the page before.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::Range;

use pdf_writer::{Content, Ref};

use super::content;
use super::file::File;
use crate::draw::scene::{FrameRange, Item};

/// Items that are painted one after another.
pub(super) struct Stretch {
    /// The frames of the file.
    during: FrameRange,
    content: Content,
    /// Each item's part of the content.
    items: Vec<(Range<usize>, FrameRange)>,
    /// The frames in which an item comes or goes.
    changes: BTreeSet<usize>,
}

impl Stretch {
    pub fn new(during: FrameRange) -> Self {
        Self { during, content: Content::new(), items: Vec::new(), changes: BTreeSet::new() }
    }

    pub fn add(&mut self, item: Item, life: FrameRange) {
        let (start, life) = (self.content.len(), life.intersect(self.during));
        content::draw(&mut self.content, item);
        self.items.push((start..self.content.len(), life));
        self.changes.extend([life.from, life.to]);
    }

    /// A long stretch repeats its items in many streams, and short ones lengthen every page's
    /// list. It is full where the two cost about the same.
    pub fn is_full(&self) -> bool {
        (self.changes.len() - 1) * self.content.len() > budget(self.during.to - self.during.from)
    }

    /// Writes its streams, adds them to the pages' lists, and starts afresh.
    pub fn write(&mut self, file: &mut File<impl Write>, pages: &mut [Vec<Ref>]) -> io::Result<()> {
        let Self { during, content, items, changes } =
            std::mem::replace(self, Self::new(self.during));
        for (&from, &to) in changes.iter().zip(changes.iter().skip(1)) {
            let shown = items.iter().filter(|(_, life)| life.meets(FrameRange::only(from)));
            let parts: Vec<&[u8]> =
                shown.map(|(part, _)| &content.as_bytes()[part.clone()]).collect();
            if !parts.is_empty() {
                let stream = file.stream(&parts.concat())?;
                let pages = &mut pages[from - during.from..to - during.from];
                pages.iter_mut().for_each(|page| page.push(stream));
            }
        }
        Ok(())
    }
}

/// The most bytes in all of a stretch's streams, before they are compressed.
fn budget(frames: usize) -> usize {
    (1 << 16) + 64 * frames
}

/// Roughly the size of a file whose `items` come and go at random among so many `frames`.
pub(in crate::draw::render) fn file_bytes(items: f64, frames: usize) -> f64 {
    const ITEM_BYTES: f64 = 90.0;
    let budget = budget(frames) as f64;
    let frames = frames as f64;
    let stretches = items * ITEM_BYTES * (budget / ITEM_BYTES).sqrt().min(frames) / budget;
    stretches * (budget / 5.0 + 5.0 * frames)
}
