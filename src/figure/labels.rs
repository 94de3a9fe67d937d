//! Writing each cell's label on it.

use std::collections::BTreeSet;

use super::panel::Panel;
use super::text;
use crate::board::{Label, Region, Tiling};
use crate::colour::{self, FAINT_INK};
use crate::limits;
use crate::scene::{Pen, Rect};

/// The smallest size of text that can be read, and one that is easy to read, in pixels.
const LEGIBLE: f32 = 8.0;
const COMFORTABLE: f32 = 11.0;
/// The share of a cell's width that a label may take.
const FILL: f32 = 0.82;

/// What the labels on a page need.
#[derive(Clone)]
pub(super) struct Labels {
    /// The width of the widest tile label, in ems.
    widest: f32,
    /// Those in labels other than plain numbers.
    pub characters: BTreeSet<char>,
}

impl Labels {
    pub fn new<'a>(boards: impl Iterator<Item = (&'a Tiling, &'a Region)>) -> Self {
        let mut labels = Self { widest: 0.0, characters: BTreeSet::new() };
        for (Tiling { grid, .. }, window) in boards {
            // Digits are equally wide, so of the plain numbers only the largest counts.
            let (mut largest, mut words) = (None, BTreeSet::new());
            for label in window.cells().map(|cell| grid[cell]).filter(|label| label.is_tile()) {
                match grid.names.word(label) {
                    Some(word) => _ = words.insert(word),
                    None => largest = largest.max(Some(label.0)),
                }
            }
            let largest = largest.map(|number| grid.names.spell(Label(number)));
            let widths = words.iter().copied().chain(largest.as_deref()).map(text::width);
            labels.widest = widths.fold(labels.widest, f32::max);
            words.insert(&grid.names.hole);
            labels.characters.extend(words.into_iter().flat_map(str::chars));
        }
        labels
    }

    /// Says so if they can't be drawn on cells of this size, on a board with `side` cells.
    pub fn warning(&self, cell: i32, side: u32) -> Option<String> {
        let needed = self.cell_for(LEGIBLE);
        let advice = if u64::from(needed) * u64::from(side) < limits::PIXELS {
            format!("use --cell {needed} or more, or --crop")
        } else {
            "draw a part with --crop".into()
        };
        ((cell as u32) < needed)
            .then(|| format!("the labels are too small to read and are left out: {advice}"))
    }

    pub fn comfortable_cell(&self) -> u32 {
        self.cell_for(COMFORTABLE)
    }

    fn cell_for(&self, size: f32) -> u32 {
        (size * (self.widest / FILL).max(1.5)).ceil() as u32
    }

    pub fn draw(&self, panel: &Panel, pen: &mut Pen, cells: &Region) {
        let side = panel.lattice.cell as f32;
        let common = (0.36 * side).max(COMFORTABLE).min(side / 1.5).min(FILL * side / self.widest);
        for cell in cells.cells() {
            let Some(paint) = panel.paint(cell).filter(|paint| paint.life.meets(pen.during)) else {
                continue;
            };
            let (label, (x, y)) = (
                panel.tiling.grid.names.spell(panel.tiling.grid[cell]),
                panel.lattice.square(cell).middle(),
            );
            let width = text::width(&label);
            let size = common.min(FILL * side / width);
            if panel.shows_faults && panel.tiling.is_marked(cell) {
                // Hatching stops short of the label.
                let (across, down) = ((width + 0.2) * size / 2.0, 0.52 * size);
                let [left, top, right, bottom] =
                    [x - across, y - down, x + across, y + down].map(|edge| edge.round() as i32);
                pen.rect(Rect { left, top, right, bottom }, paint.fill, paint.life);
            }
            let colour = if paint.is_muted { FAINT_INK } else { colour::text_on(paint.fill) };
            text::draw(pen, &label, (x, y), size, colour, paint.life);
        }
    }
}
