//! What the fills mean, for the palettes in which they mean something.

use super::{Colouring, Palette, Rgb};
use crate::board::Quadrant;

/// One fill of a key, and what it stands for.
#[derive(Clone)]
pub(crate) struct KeyEntry {
    pub fill: Rgb,
    /// The quadrant that the sample lacks, which makes it an L. Without one, it is a square.
    pub gap: Option<Quadrant>,
    pub text: String,
}

impl Colouring<'_> {
    /// Returns the key for a board of so many recursion `levels`. It is empty if the palette's
    /// fills only tell neighbours apart.
    pub fn key(self, levels: usize) -> Vec<KeyEntry> {
        let mut entries = Vec::new();
        match self.palette {
            Palette::Level => {
                for (level, fill) in (1..=levels).zip(self.level_colours(levels)) {
                    entries.push(KeyEntry { fill, gap: None, text: format!("Level {level}") });
                }
            }
            Palette::Orientation => {
                for (gap, fill) in Quadrant::ALL.into_iter().zip(self.orientation_colours()) {
                    let text = format!("{} gap", gap.name());
                    entries.push(KeyEntry { fill, gap: Some(gap), text });
                }
            }
            Palette::Distinct | Palette::Grey | Palette::Outline => {}
        }
        entries
    }
}
