//! Writing each cell's label on it.

use super::{Coat, Drawing};
use crate::board::{Cell, Label, Region};
use crate::colour;

use crate::figure::lettering;
use crate::figure::page::Zoom;
use crate::figure::style::Style;
use crate::figure::view::View;
use crate::limits;
use crate::scene::{Life, Pen};

/// A size that is easy to read, in dots.
const COMFORTABLE: f32 = 11.0;
/// The share of a cell's width that a label may take.
const FILL: f32 = 0.82;

/// What the labels on a page need.
pub(in crate::figure) struct Labels {
    /// The width of the widest tile label, in ems.
    widest: f32,
    /// What is written on uncovered cells.
    empty: Option<String>,
    /// Those in labels other than plain numbers.
    pub characters: String,
}

impl Labels {
    /// `None` if the style wants no labels.
    pub fn new(views: &[View], style: &Style) -> Option<Self> {
        let empty = style.empty_label.as_deref().map(lettering::one_line);
        if !style.labels && empty.is_none() {
            return None;
        }
        let mut characters = empty.clone().unwrap_or_default();
        let mut widest = lettering::width(&characters);
        for View { tiling, window, .. } in views {
            let (grid, mut largest) = (&tiling.grid, None);
            let mut is_seen = vec![false; grid.names.capacity()];
            for label in window.cells().map(|cell| grid[cell]).filter(|label| label.is_tile()) {
                match grid.names.word(label) {
                    Some(_) if std::mem::replace(&mut is_seen[label.index()], true) => {}
                    Some(word) => {
                        widest = widest.max(lettering::width(word));
                        characters += word;
                    }
                    // Digits are equally wide, so of the plain numbers only the largest counts.
                    None => largest = largest.max(Some(label.0)),
                }
            }
            let number = largest.map(|number| lettering::width(&grid.names.spell(Label(number))));
            widest = widest.max(number.unwrap_or(0.0));
            characters += &grid.names.hole;
        }
        Some(Self { widest, empty, characters })
    }

    /// Says so if they can't be read at this zoom, on a board with `side` cells.
    pub fn warning(&self, zoom: Zoom, side: u32) -> Option<String> {
        let needed = self.cell_for(lettering::LEGIBLE * zoom.dot);
        let advice = if u64::from(needed) * u64::from(side) >= limits::PIXELS {
            "use a crop".into()
        } else if zoom.dot == 1.0 {
            format!("use a cell size of {needed} or more, or a crop")
        } else {
            "use a larger picture size or cell size, or a crop".into()
        };
        (zoom.unit < needed)
            .then(|| format!("the labels are too small to read and are left out: {advice}"))
    }

    pub fn comfortable_cell(&self) -> u32 {
        self.cell_for(COMFORTABLE)
    }

    fn cell_for(&self, size: f32) -> u32 {
        (size * (self.widest / FILL).max(1.5)).ceil() as u32
    }

    /// The size of a label: the same for all, unless it is a wide hole mark.
    fn size(&self, Drawing { lattice, .. }: &Drawing, label: &str) -> f32 {
        let (side, widest) = (lattice.cell_size as f32, self.widest.max(lettering::width(label)));
        (0.36 * side).max(COMFORTABLE * lattice.dot).min(side / 1.5).min(FILL * side / widest)
    }

    pub(super) fn draw(&self, drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
        let tiling = drawing.view.tiling;
        for cell in cells.cells() {
            let paint = drawing.paint_in(coat, cell);
            let Some(paint) = paint.filter(|paint| paint.life.meets(pen.during)) else { continue };
            let label = tiling.grid.names.spell(tiling.grid[cell]);
            let (size, (x, y)) =
                (self.size(drawing, &label), drawing.lattice.square(cell).middle());
            let ink =
                if paint.is_pale { drawing.theme.faint_ink } else { colour::text_on(paint.fill) };
            lettering::draw(pen, &label, (x, y), size, ink, paint.life);
        }
    }

    pub(super) fn draw_uncovered(&self, drawing: &Drawing, pen: &mut Pen, cells: &Region) {
        let Some(label) = &self.empty else { return };
        let size = self.size(drawing, label);
        for cell in cells.cells().filter(|&cell| drawing.view.tiling.is_on_board(cell)) {
            let life = Life {
                from: 0,
                to: drawing.paint(cell).map_or(usize::MAX, |paint| paint.life.from),
            };
            let middle = drawing.lattice.square(cell).middle();
            lettering::draw(pen, label, middle, size, drawing.theme.faint_ink, life);
        }
    }

    /// Writes a label again, on the disc of a pretend hole.
    pub(super) fn draw_on_disc(
        &self,
        drawing: &Drawing,
        pen: &mut Pen,
        cell: Cell,
        radius: f32,
        life: Life,
    ) {
        let grid = &drawing.view.tiling.grid;
        let label = grid.names.spell(grid[cell]);
        let size = self.size(drawing, &label).min(1.6 * radius / lettering::width(&label));
        let ink = colour::text_on(drawing.theme.hole);
        lettering::draw(pen, &label, drawing.lattice.square(cell).middle(), size, ink, life);
    }
}
