//! How large the labels on a page can be.

use super::lattice::Lattice;
use crate::board::Label;
use crate::draw::figure::lettering::{self, Lettering};
use crate::draw::figure::page::PixelScale;
use crate::draw::figure::style::Style;
use crate::draw::figure::view::View;
use crate::error::{Diagnostic, Setting};
use crate::limits;

/// A size that is easy to read, in dots.
const COMFORTABLE: f32 = 11.0;
/// The share of a cell's width that a label may take.
pub(super) const FILL: f32 = 0.82;

/// What the labels on a page need.
pub(in crate::draw::figure) struct LabelSizes {
    /// The width of the widest tile label, in ems.
    widest: f32,
    /// What is written on uncovered cells.
    pub(super) empty: Option<String>,
    /// The labels with characters that a font may lack.
    pub unusual: Vec<String>,
}

impl LabelSizes {
    /// `None` if the style wants no labels.
    pub fn new(views: &[View], style: &Style, lettering: &Lettering) -> Option<Self> {
        let empty = style.empty_label.as_deref().map(lettering::sanitise_line);
        if !style.labels && empty.is_none() {
            return None;
        }
        let mut unusual = Vec::from_iter(empty.clone());
        let mut widest = lettering.width(empty.as_deref().unwrap_or_default());
        for View { tiling, window, .. } in views {
            let (grid, mut largest) = (&tiling.grid, None);
            let mut is_seen = vec![false; grid.names.capacity()];
            for label in window.cells().map(|cell| grid[cell]).filter(|label| label.is_tile()) {
                match grid.names.word(label) {
                    Some(_) if std::mem::replace(&mut is_seen[label.index()], true) => {}
                    Some(word) => {
                        widest = widest.max(lettering.width(word));
                        unusual.extend((!word.is_ascii()).then(|| word.into()));
                    }
                    // Digits are equally wide, so of the plain numbers only the largest counts.
                    None => largest = largest.max(Some(label.0)),
                }
            }
            let number = largest.map(|number| lettering.width(&grid.names.spell(Label(number))));
            widest = widest.max(number.unwrap_or(0.0));
            unusual.push(grid.names.hole.clone());
        }
        Some(Self { widest, empty, unusual })
    }

    /// Says so if they can't be read at this zoom, on a board with `side` cells.
    pub fn warning(&self, zoom: PixelScale, side: u32) -> Option<Diagnostic> {
        let needed = self.cell_for(lettering::LEGIBLE * zoom.dot);
        let cause = Diagnostic::new("the labels are too small to read and are left out");
        let warning = if u64::from(needed) * u64::from(side) >= limits::PIXELS {
            cause
        } else if zoom.dot == 1.0 {
            cause.or_set(Setting::Cell, format!("use a cell size of {needed} or more"))
        } else {
            cause.or_set(Setting::Size, "use a larger picture size")
        };
        (zoom.unit < needed).then(|| warning.or_set(Setting::Crop, "draw a crop"))
    }

    pub fn comfortable_cell(&self) -> u32 {
        self.cell_for(COMFORTABLE)
    }

    fn cell_for(&self, size: f32) -> u32 {
        (size * (self.widest / FILL).max(1.5)).ceil() as u32
    }

    /// The size of a label so many ems wide: the same for all, unless it is a wide hole mark.
    pub(super) fn size(&self, lattice: &Lattice, width: f32) -> f32 {
        let (side, widest) = (lattice.cell_size as f32, self.widest.max(width));
        (0.36 * side).max(COMFORTABLE * lattice.dot).min(side / 1.5).min(FILL * side / widest)
    }
}
