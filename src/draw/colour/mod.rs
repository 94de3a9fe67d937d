//! Chooses each tile's fill, from a [`Palette`] or from the caller's own colours.
//!
//! Fills depend on where the tiles lie and never on their labels, so two programs that print the
//! same tiling get the same picture. To add a palette, add it to [`Palette`] and [`Palette::ALL`],
//! give it its fills in [`Colouring::own_fills`], and offer it in `web/page/index.html`.
//!
//! Everything but the tiles is coloured by a [`Theme`].

mod distinct;
mod graph;
mod rgb;
mod separation;
mod shades;
mod theme;

use palette::{FromColor, Mix, Oklab};

pub use theme::Theme;

pub(crate) use rgb::{Rgb, WHITE, blend, hex, rgb, standing_out, text_on, to_grey};

use crate::board::{Dialect, FaultKind, Quadrant, Shape, Tiling};
use crate::error::{Diagnostic, Setting};
use graph::{CLASSES, Overlay, TileGraph};
use rgb::{distance, linear, to_rgb};

/// How tiles are filled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Palette {
    /// A colour for each tile, far from its neighbours' for colour-blind readers too.
    #[default]
    Distinct,
    /// A colour for each recursion level, from dark to light.
    Level,
    /// A colour for each of the four ways an L can turn.
    Orientation,
    /// Greys that differ between neighbours.
    Grey,
    /// No colour, only outlines.
    Outline,
}

impl Palette {
    /// Every palette, the default first.
    pub const ALL: [Self; 5] =
        [Self::Distinct, Self::Level, Self::Orientation, Self::Grey, Self::Outline];

    /// Returns the name in the command and the docs, such as `grey`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Distinct => "distinct",
            Self::Level => "level",
            Self::Orientation => "orientation",
            Self::Grey => "grey",
            Self::Outline => "outline",
        }
    }
}

/// All that decides the tiles' fills.
#[derive(Clone, Copy)]
pub(crate) struct Colouring<'a> {
    pub palette: Palette,
    /// The colours that the caller asks for in place of the palette's, if any.
    pub asked: &'a [Rgb],
    pub theme: &'a Theme,
}

impl<'a> Colouring<'a> {
    /// Returns the caller's colours, or none if the palette rules them out. A figure that is meant
    /// for the photocopier must not come out in colour.
    pub fn given(self) -> &'a [Rgb] {
        let are_allowed = match self.palette {
            Palette::Distinct | Palette::Level | Palette::Orientation => true,
            Palette::Grey => {
                self.asked.iter().all(|&[red, green, blue]| red == green && green == blue)
            }
            Palette::Outline => false,
        };
        if are_allowed { self.asked } else { &[] }
    }

    /// Returns a fill for each tile. A tile that `model` has too gets the fill that it has there,
    /// so that the two boards can be compared.
    pub fn fills(self, tiling: &Tiling, model: Option<&Tiling>) -> Vec<Rgb> {
        let mut fills = self.own_fills(tiling);
        if let Some(model) = model {
            self.copy_fills_from(model, tiling, &mut fills);
        } else if let Some(finished) = finished_tiling(tiling) {
            // An unfinished board has the colours that it will have in the end.
            self.copy_fills_from(&finished, tiling, &mut fills);
        }
        unify_broken_tiles(tiling, &mut fills);
        fills
    }

    /// Returns the fills for each of the recursion's tilings of one board, for different holes.
    /// A call's tile has the same fill in all of them, unless the palette goes by orientation.
    ///
    /// The fills are chosen on `first`, so they don't depend on which `tilings` are wanted.
    pub fn fills_for_holes(self, first: &Tiling, tilings: &[&Tiling]) -> Vec<Vec<Rgb>> {
        let overlay = Overlay::new(first);
        match self.contrasting_fills(&overlay) {
            Some(shared) => {
                tilings.iter().map(|tiling| overlay.fills_for(tiling, &shared)).collect()
            }
            None => tilings.iter().map(|tiling| self.own_fills(tiling)).collect(),
        }
    }

    /// Returns the one fill for the tiles of a board that is filled a level at a time, if their own
    /// fills would look like confetti and hide which level is new.
    pub fn fill_for_new_level(self, tiling: &Tiling) -> Option<Rgb> {
        const SKY_BLUE: Rgb = rgb(0x4fa8e8);
        /// An 8×8 board has few enough tiles to keep their own fills.
        const MOST_COLOURFUL_LEVELS: usize = 3;

        let is_colourful = self.palette == Palette::Distinct && self.given().is_empty();
        if is_colourful && tiling.levels() > MOST_COLOURFUL_LEVELS { Some(SKY_BLUE) } else { None }
    }

    /// Returns warnings if the caller's colours are not used, are too few for `fills`, or have one
    /// that looks like the hole.
    pub fn warnings(
        self,
        tiling: &Tiling,
        fills: &[Rgb],
    ) -> impl Iterator<Item = Diagnostic> + use<> {
        let warnings = [
            self.unused_colours_warning(),
            self.too_few_colours_warning(tiling, fills),
            self.like_hole_warning(),
        ];
        warnings.into_iter().flatten()
    }

    fn unused_colours_warning(self) -> Option<Diagnostic> {
        if self.given() == self.asked {
            return None;
        }
        let name = self.palette.name();
        let cause = format!("the {name} palette has no colour, so the given colours are not used");
        Some(Diagnostic::new(cause).or("choose another palette to see them"))
    }

    fn too_few_colours_warning(self, tiling: &Tiling, fills: &[Rgb]) -> Option<Diagnostic> {
        if self.given().is_empty() {
            return None;
        }
        let (needed, purpose) = match self.palette {
            Palette::Level => (tiling.levels(), "the recursion levels"),
            Palette::Orientation => (Quadrant::ALL.len(), "the four ways an L turns"),
            Palette::Distinct | Palette::Grey | Palette::Outline => {
                return same_as_neighbour_warning(tiling, fills);
            }
        };
        if without_repeats(self.given()).take(needed).count() == needed {
            return None;
        }
        let warning = Diagnostic::new(format!("too few colours to tell {purpose} apart"));
        Some(warning.or_set(Setting::Colours, format!("give more colours, {needed} in all")))
    }

    fn like_hole_warning(self) -> Option<Diagnostic> {
        /// Colours that are closer than this are easily taken for each other.
        const ALIKE: f32 = 10.0;

        let &colour =
            self.given().iter().find(|&&colour| distance(colour, self.theme.hole) < ALIKE)?;
        let cause = format!("tiles of the colour {} will look like the hole", hex(colour));
        Some(Diagnostic::new(cause).or_set(Setting::Colours, "give another colour"))
    }

    /// Gives each tile of `tiling` that has a counterpart in `model` that counterpart's fill.
    fn copy_fills_from(self, model: &Tiling, tiling: &Tiling, fills: &mut [Rgb]) {
        /// On a larger board, two like neighbours are not worth the time that it takes to find them.
        const MAX_SEPARATED_CELLS: usize = 64 * 64;

        let model_fills = self.own_fills(model);
        let mut unmatched = Vec::new();
        for (tile, fill) in fills.iter_mut().enumerate() {
            let same_tile = tiling.twin_in(tile, model);
            if let Some(counterpart) = same_tile.or_else(|| intended_tile(tiling, tile, model)) {
                *fill = model_fills[counterpart];
            } else {
                unmatched.push(tile);
            }
        }
        // The other tiles' fills were chosen beside neighbours whose fills have now changed.
        if tiling.grid.labels.len() <= MAX_SEPARATED_CELLS {
            self.separate(fills, unmatched, |tile| tiling.neighbours(tile).collect());
        }
    }

    /// Returns the fills that the palette gives a tiling, without regard to any other.
    fn own_fills(self, tiling: &Tiling) -> Vec<Rgb> {
        match self.palette {
            Palette::Level => self.level_fills(tiling),
            Palette::Orientation => self.orientation_fills(tiling),
            Palette::Distinct | Palette::Grey | Palette::Outline => self
                .contrasting_fills(tiling)
                .unwrap_or_else(|| vec![self.theme.blank; tiling.tiles.len()]),
        }
    }

    /// Returns fills that differ between neighbours, or `None` if the palette has another aim.
    fn contrasting_fills(self, graph: &impl TileGraph) -> Option<Vec<Rgb>> {
        match self.palette {
            Palette::Level | Palette::Orientation => None,
            _ if !self.given().is_empty() => Some(given_fills(graph, self.given())),
            Palette::Distinct => Some(distinct::fills(graph, self.theme.paper)),
            Palette::Grey => Some(grey_fills(graph, self.theme)),
            Palette::Outline => None,
        }
    }

    fn level_fills(self, tiling: &Tiling) -> Vec<Rgb> {
        let colours = self.level_colours(tiling.levels());
        // Levels count from 1.
        tiling.tiles.iter().map(|tile| colours[usize::from(tile.level.max(1) - 1)]).collect()
    }

    /// Returns the fill for each recursion level of a board that has so many, and at least two.
    fn level_colours(self, levels: usize) -> Vec<Rgb> {
        let count = levels.max(2);
        if !self.given().is_empty() {
            return self.given().iter().copied().cycle().take(count).collect();
        }
        let position = |index: usize| index as f32 / (count - 1) as f32;
        let mut colours: Vec<Rgb> = (0..count).map(position).map(level_gradient).collect();
        // The first level is the centre tile, whose plum would be lost on dark paper.
        colours[0] = standing_out(colours[0], self.theme.paper);
        colours
    }

    fn orientation_fills(self, tiling: &Tiling) -> Vec<Rgb> {
        const NOT_AN_L: Rgb = rgb(0xbfbfbf);

        let colours = self.orientation_colours();
        let fills = tiling.tiles.iter().map(|tile| match tile.shape {
            Shape::L(gap) => colours[gap as usize],
            Shape::Square | Shape::Other(_) => NOT_AN_L,
        });
        fills.collect()
    }

    /// Returns the fill of an L, by the quadrant of its 2×2 square that it lacks.
    fn orientation_colours(self) -> [Rgb; 4] {
        match self.given() {
            [] => [0x4f81c7, 0xf7d060, 0xcd7fa3, 0xaee6dc].map(rgb),
            given => std::array::from_fn(|gap| given[gap % given.len()]),
        }
    }
}

/// Returns the recursion's whole tiling, if `tiling` has some of its tiles and no others.
fn finished_tiling(tiling: &Tiling) -> Option<Tiling> {
    let problem = tiling.problem()?;
    let is_full = 3 * tiling.tiles.len() + 1 >= tiling.grid.labels.len();
    if is_full || tiling.tiles.is_empty() {
        return None;
    }
    let mut matching_tiles = 0;
    problem.root().visit(&mut |call| matching_tiles += usize::from(tiling.has_tile_of(call)));
    if matching_tiles == tiling.tiles.len() {
        Some(problem.solve(Dialect::default()))
    } else {
        None
    }
}

/// Returns the tile of `model` that a misshapen or turned tile was meant to be. That is the one
/// which covers the tile's first cell, if it has the same number.
fn intended_tile(tiling: &Tiling, tile: usize, model: &Tiling) -> Option<usize> {
    let candidate = model.owner(tiling.tiles[tile].first())?;
    let number = tiling.grid.names.number(tiling.label(tile));
    let candidate_number = model.grid.names.number(model.label(candidate));
    if number == candidate_number { Some(candidate) } else { None }
}

/// Gives all the pieces of a broken tile the fill of its first piece, to show that they are one.
fn unify_broken_tiles(tiling: &Tiling, fills: &mut [Rgb]) {
    for fault in tiling.faults() {
        if matches!(fault.kind, FaultKind::InPieces | FaultKind::WrongCellCount) {
            let mut pieces = fault.cells.iter().filter_map(|&cell| tiling.owner(cell));
            let Some(first_piece) = pieces.next() else { continue };
            for piece in pieces {
                fills[piece] = fills[first_piece];
            }
        }
    }
}

/// Returns a colour of the `level` palette: plum at 0, then blue and green, and cream at 1. It gets
/// lighter all the way, so that the order of the levels survives a photocopier.
fn level_gradient(position: f32) -> Rgb {
    const STOPS: [u32; 5] = [0x6a3d9a, 0x3f7cc0, 0x4db6ac, 0xa8dc96, 0xfbf0c0];

    let position_in_stops = position * (STOPS.len() - 1) as f32;
    let stop = (position_in_stops as usize).min(STOPS.len() - 2);
    let from = Oklab::from_color(linear(rgb(STOPS[stop])));
    let to = Oklab::from_color(linear(rgb(STOPS[stop + 1])));
    to_rgb(from.mix(to, position_in_stops - stop as f32))
}

/// Returns the greys of the `grey` palette. The first is the centre tile's: strong, but light enough
/// on white that a photocopy keeps its label. The next ones are used most.
fn greys(theme: &Theme) -> [Rgb; 8] {
    const ON_LIGHT: [u8; 8] = [0x9c, 0xe8, 0xcc, 0xb4, 0x78, 0x64, 0x48, 0x33];
    const ON_DARK: [u8; 8] = [0xa9, 0x68, 0x7b, 0x8f, 0x52, 0x3a, 0xce, 0xec];

    let levels = if theme.is_dark() { ON_DARK } else { ON_LIGHT };
    levels.map(|level| [level; 3])
}

/// Gives each tile in turn the first grey that none of its neighbours has yet.
fn grey_fills(graph: &impl TileGraph, theme: &Theme) -> Vec<Rgb> {
    let [centre, others @ ..] = greys(theme);
    let mut fills: Vec<Rgb> = Vec::with_capacity(graph.tile_count());
    for tile in 0..graph.tile_count() {
        let is_free =
            |grey: &Rgb| graph.neighbours(tile).all(|other| fills.get(other) != Some(grey));
        fills.push(others.into_iter().find(is_free).unwrap_or(others[0]));
    }
    if let Some(tile) = graph.centre_tile() {
        fills[tile] = centre;
    }
    fills
}

/// Shares the caller's colours among the tiles, so that neighbours differ wherever they can.
fn given_fills(graph: &impl TileGraph, given: &[Rgb]) -> Vec<Rgb> {
    let colours: Vec<Rgb> = without_repeats(given).collect();
    // Each class of tiles cycles through every third colour: of seven, the first class gets numbers
    // 0, 3 and 6. In the recursion's tilings, neighbours then differ already.
    let mut cycles: [_; CLASSES] = std::array::from_fn(|class| {
        colours[class % colours.len()..].iter().step_by(CLASSES).cycle()
    });
    let mut fills: Vec<Rgb> = (0..graph.tile_count())
        .map(|tile| *cycles[graph.class(tile)].next().unwrap_or(&colours[0]))
        .collect();
    // Other tilings need repair. With fewer than three colours, that would be slow and would fail.
    if colours.len() >= CLASSES {
        graph::resolve_clashes(graph, &mut fills, |_| &colours, |a, b| a == b);
    }
    fills
}

/// Returns the colours in their order, each only the first time that it comes.
fn without_repeats(colours: &[Rgb]) -> impl Iterator<Item = Rgb> {
    let is_new = |&index: &usize| !colours[..index].contains(&colours[index]);
    (0..colours.len()).filter(is_new).map(|index| colours[index])
}

/// Returns a warning if any tiles touch another of the same fill.
fn same_as_neighbour_warning(tiling: &Tiling, fills: &[Rgb]) -> Option<Diagnostic> {
    let count = (0..fills.len())
        .filter(|&tile| tiling.neighbours(tile).any(|other| fills[other] == fills[tile]))
        // The pieces of a broken tile have one fill on purpose.
        .filter(|&tile| tiling.tiles[tile].is_l())
        .count();
    if count == 0 {
        return None;
    }
    let cause = format!("too few colours: {count} tiles touch one of the same colour");
    Some(Diagnostic::new(cause).or_set(Setting::Colours, "give more colours"))
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_gradient_gets_lighter_all_the_way() {
        let lightness = |tenth: u8| rgb::lab(level_gradient(f32::from(tenth) / 10.0)).l;
        assert!((0..10).all(|tenth| lightness(tenth) < lightness(tenth + 1)));
    }
}
