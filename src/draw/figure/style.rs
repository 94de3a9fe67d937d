//! What a caller can choose about any figure: its size, its colours and what is drawn on a board.

use std::collections::BTreeSet;

use crate::board::{Cell, Region, Tiling};
use crate::draw::colour::{Colouring, KeyEntry, Palette, Theme, to_grey};
use crate::draw::font::Font;
use crate::error::{Diagnostic, Error, Result, Setting};

/// How a figure looks. The default suits a handout.
///
/// ```
/// let mut style = plot_tiles::Style::default();
/// style.labels = true;
/// style.dividers = 2;
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Style {
    /// How large the picture is.
    pub scale: Scale,
    /// The space around it. By default it grows with the board.
    pub margin: Option<Distance>,
    /// How tiles are filled.
    pub palette: Palette,
    /// How many levels of red dividers a still has. More than the board has go down to its 2×2
    /// blocks.
    pub dividers: usize,
    /// Draws only the tiles of so many recursion levels.
    pub levels: Option<usize>,
    /// Draws only the cells between these two opposite corners, both included.
    pub crop: Option<[Cell; 2]>,
    /// Writes each cell's label on it.
    pub labels: bool,
    /// Writes row and column indices.
    pub axes: bool,
    /// A heading.
    pub title: Option<String>,
    /// Leaves faults unmarked.
    pub no_marks: bool,
    /// The background, and the colours of everything but tiles.
    pub theme: Theme,
    /// Fills in place of the palette's, as red, green and blue. Tiles that touch get different
    /// ones, unless the palette goes by level or orientation. [`Palette::Grey`] takes only greys,
    /// and [`Palette::Outline`] takes none.
    pub colours: Vec<[u8; 3]>,
    /// The colour of the lines between quadrants, in place of the theme's.
    pub divider_colour: Option<[u8; 3]>,
    /// The colour of the lines between uncovered cells, in place of the theme's.
    pub grid_colour: Option<[u8; 3]>,
    /// The colour of the lines around tiles. By default, it is one that contrasts with the fills.
    pub outline_colour: Option<[u8; 3]>,
    /// Shows under the boards what the fills of [`Palette::Level`] or [`Palette::Orientation`] mean.
    pub key: bool,
    /// Draws thin lines between the cells of a tile.
    pub grid: bool,
    /// Marks the cell that each quadrant treats as its hole.
    pub pretend_holes: bool,
    /// Makes tiles pale unless their label is listed, or is a number in a listed range, as `3-7`.
    pub highlight: Vec<String>,
    /// Writes this on uncovered cells.
    pub empty_label: Option<String>,
    /// A heading for each panel or frame, or none. An animation may have one for all frames.
    pub headings: Vec<String>,
    /// How many panels go side by side. By default, they come near a square.
    pub columns: Option<usize>,
    /// The pixels to an inch in print. A scale in print picks 300 or a little more by default.
    pub dpi: Option<u32>,
    /// A font that is tried before the built-in one.
    pub font: Option<Font>,
    /// How many levels of quadrants are drawn apart, with their pretend holes. In an animation they
    /// part when the board is split, and rejoin in the last frame.
    pub explode: usize,
    /// Marks the sides of the board and of its quadrants.
    pub dimensions: Option<Dimensions>,
    /// Writes this in the hole.
    pub hole_label: Option<String>,
    /// The description for screen readers, in place of the one that is worked out.
    pub alt: Option<String>,
    /// Writes an SVG's text as characters and not as outlines. Its viewer then needs the font.
    pub editable_text: bool,
}

impl Style {
    /// Returns the theme to draw with. It suits the tiles' fills, and has the caller's own lines.
    pub(super) fn fitting_theme(&self) -> Theme {
        let mut theme = self.theme.for_palette(self.palette).for_fills(self.colouring().given());
        // A figure for the photocopier stays grey, even with the colours of a house style.
        let suited = |colour| if self.palette == Palette::Grey { to_grey(colour) } else { colour };
        if let Some(colour) = self.divider_colour {
            theme.divider = suited(colour);
        }
        if let Some(colour) = self.grid_colour {
            theme.grid = suited(colour);
        }
        if let Some(colour) = self.outline_colour {
            theme = theme.with_outline(suited(colour));
        }
        theme
    }

    /// Returns the choices that decide the colours of tiles.
    pub(super) fn colouring(&self) -> Colouring<'_> {
        Colouring { palette: self.palette, asked: &self.colours, theme: &self.theme }
    }

    /// Returns the key for a figure of these boards, which is empty if the style wants none.
    ///
    /// # Errors
    /// A warning, if no key would be true of them.
    pub(super) fn key_entries<'t>(
        &self,
        tilings: impl Iterator<Item = &'t Tiling>,
    ) -> std::result::Result<Vec<KeyEntry>, Diagnostic> {
        if !self.key {
            return Ok(Vec::new());
        }
        let level_counts: BTreeSet<usize> = tilings.map(Tiling::levels).collect();
        let mut entries = self.colouring().key(level_counts.last().copied().unwrap_or(1));
        if entries.is_empty() {
            let cause = "the fills only tell tiles apart, so the key is left out";
            return Err(Diagnostic::new(cause).or("use the level or the orientation palette"));
        }
        if self.palette == Palette::Level {
            // The palette spreads its colours over however many levels a board has.
            if level_counts.len() > 1 && self.colours.is_empty() {
                let cause =
                    "a level has another fill on each size of board, so the key is left out";
                return Err(
                    Diagnostic::new(cause).or_set(Setting::Colours, "give a colour for each level")
                );
            }
            entries.truncate(self.levels.unwrap_or(usize::MAX));
        }
        Ok(entries)
    }

    /// Returns the cells of a board that are drawn: those of the crop, or else all.
    ///
    /// # Errors
    /// If a corner of the crop is off the board.
    pub(super) fn window(&self, board: Region) -> Result<Region> {
        let Some([first, second]) = self.crop else {
            return Ok(board);
        };
        for corner in [first, second] {
            if !board.contains(corner) {
                return Err(Error::OffBoard {
                    what: "corner of a crop",
                    row: corner.row,
                    col: corner.col,
                    rows: board.rows.len(),
                    cols: board.cols.len(),
                });
            }
        }
        Ok(Region {
            rows: first.row.min(second.row)..first.row.max(second.row) + 1,
            cols: first.col.min(second.col)..first.col.max(second.col) + 1,
        })
    }

    /// Returns for each tile whether it is pale because other tiles are highlighted. The list is
    /// empty if the style highlights nothing.
    pub(super) fn pale_tiles(&self, tiling: &Tiling) -> Vec<bool> {
        if self.highlight.is_empty() {
            return Vec::new();
        }
        let is_pale = |tile| !self.highlight.iter().any(|name| names_tile(name, tiling, tile));
        (0..tiling.tiles.len()).map(is_pale).collect()
    }

    /// Checks that each label to highlight names a tile of at least one of the tilings.
    pub(super) fn check_highlight(&self, tilings: &[&Tiling]) -> Result<()> {
        for name in &self.highlight {
            let has_tile = |tiling: &&Tiling| {
                (0..tiling.tiles.len()).any(|tile| names_tile(name, tiling, tile))
            };
            if !tilings.iter().any(has_tile) {
                return Err(Error::NoSuchLabel(name.clone()));
            }
        }
        Ok(())
    }
}

/// Returns whether `name` is a tile's label, its number, or a range that has its number. The tile
/// labelled `05` is named by `05`, by `5` and by `3-7`.
fn names_tile(name: &str, tiling: &Tiling, tile: usize) -> bool {
    let names = &tiling.grid.names;
    let label = tiling.label(tile);
    let (first, last) = name.split_once('-').unwrap_or((name, name));
    match (first.parse(), last.parse(), names.number(label)) {
        (Ok(first), Ok(last), Some(number)) => (first..=last).contains(&number),
        _ => names.word(label) == Some(name),
    }
}

/// Returns how many recursion levels get dividers or gaps, if a style asks for `depth` of them.
///
/// A depth beyond the board's own means "all that are useful". That leaves out the last level,
/// because cutting the 2×2 blocks too would hide the outline of every tile.
pub(super) fn levels_cut(tiling: &Tiling, depth: usize) -> usize {
    let levels = tiling.levels();
    if depth <= levels {
        depth
    } else if levels > 1 {
        levels - 1
    } else {
        levels
    }
}

/// How the lengths of sides are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dimensions {
    /// As 8 and 4.
    Numbers,
    /// As 2ⁿ and 2ⁿ⁻¹.
    Powers,
}

/// How large a picture is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Large enough to print.
    #[default]
    Auto,
    /// So many pixels to a cell.
    Cell(u32),
    /// So many pixels wide, and at most as high.
    Size(u32),
    /// A cell of this side in print.
    PrintCell(Length),
    /// This wide in print, and as high as that makes it.
    PrintWidth(Length),
    /// Exactly so many pixels wide and high, with the figure in the middle.
    Canvas(u32, u32),
    /// Exactly this wide and high in print, with the figure in the middle.
    PrintCanvas(Length, Length),
}

/// A distance on screen or in print. Both a number of pixels and a [`Length`] turn `into` one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// So many pixels.
    Pixels(u32),
    /// A length in print. In a picture without a resolution, a pixel is a point.
    InPrint(Length),
}

impl From<u32> for Distance {
    fn from(pixels: u32) -> Self {
        Self::Pixels(pixels)
    }
}

impl From<Length> for Distance {
    fn from(length: Length) -> Self {
        Self::InPrint(length)
    }
}

/// A length in print.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Length(u32);

impl Length {
    /// A length is stored in units so small that a millimetre (36,000) and a point (12,700) are
    /// both whole numbers of them.
    const UNITS_PER_INCH: f64 = 914_400.0;
    const POINTS_PER_INCH: f64 = 72.0;

    /// Returns a length of so many inches, of 25.4 mm or 72 pt each. A length is never less than a
    /// point.
    pub fn from_inches(inches: f64) -> Self {
        let inches = inches.max(1.0 / Self::POINTS_PER_INCH);
        Self((inches * Self::UNITS_PER_INCH).round() as u32)
    }

    pub(super) fn inches(self) -> f64 {
        f64::from(self.0) / Self::UNITS_PER_INCH
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Dialect, Problem};

    fn solved(n: u32) -> Tiling {
        Problem::new(n, Cell::new(0, 0)).unwrap().solve(Dialect::Assignment)
    }

    #[test]
    fn a_crop_may_give_any_two_opposite_corners_on_the_board() {
        let board = Region { rows: 0..8, cols: 0..8 };
        let mut style =
            Style { crop: Some([Cell::new(5, 1), Cell::new(2, 7)]), ..Style::default() };
        assert_eq!(style.window(board.clone()).unwrap(), Region { rows: 2..6, cols: 1..8 });

        style.crop = Some([Cell::new(0, 0), Cell::new(2, 8)]);
        assert!(matches!(style.window(board), Err(Error::OffBoard { row: 2, col: 8, .. })));
    }

    #[test]
    fn numbers_and_ranges_highlight_tiles() {
        let tiling = solved(3);
        let mut style = Style { highlight: vec!["3-7".into(), "12".into()], ..Style::default() };
        let bright_tiles = style.pale_tiles(&tiling).into_iter().filter(|is_pale| !is_pale);
        assert_eq!(bright_tiles.count(), 6);
        assert!(style.check_highlight(&[&tiling]).is_ok());

        // An 8×8 board has 21 tiles, and one of 16×16 has 85.
        style.highlight = vec!["22".into()];
        assert!(matches!(style.check_highlight(&[&tiling]), Err(Error::NoSuchLabel(_))));
        assert!(style.check_highlight(&[&tiling, &solved(4)]).is_ok());
    }

    #[test]
    fn the_smallest_blocks_are_cut_only_if_exactly_that_is_asked_for() {
        let cuts = [0, 2, 3, 4, 99].map(|depth| levels_cut(&solved(3), depth));
        assert_eq!(cuts, [0, 2, 3, 2, 2]);
        assert_eq!(levels_cut(&solved(1), 99), 1);
    }

    #[test]
    fn a_length_is_at_least_a_point() {
        assert_eq!(Length::from_inches(-3.0), Length::from_inches(1.0 / 72.0));
        assert_eq!(Length::from_inches(2.5).inches(), 2.5);
    }
}
