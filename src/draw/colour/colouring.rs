//! From a palette, or the caller's colours, to a fill for each tile.

use palette::{FromColor, Mix, Oklab};

use super::kind::Palette;
use super::patchwork::{Overlay, Patchwork};
use super::rgb::{Rgb, linear, rgb, to_rgb};
use super::theme::Theme;
use super::vision::distance;
use super::{distinct, given};
use crate::board::{Dialect, Fault, FaultKind, Quadrant, Shape, Tiling};
use crate::error::{Diagnostic, Setting};

/// All that decides the tiles' fills.
#[derive(Clone, Copy)]
pub(crate) struct Colouring<'a> {
    pub palette: Palette,
    /// The caller's colours, in place of the palette's. Empty if there are none.
    pub given: &'a [Rgb],
    pub theme: &'a Theme,
}

impl Colouring<'_> {
    /// A fill for each tile. Those that `model` has too take their fills from there.
    pub fn fills(self, tiling: &Tiling, model: Option<&Tiling>) -> Vec<Rgb> {
        let solved = model.is_none().then(|| completion(tiling)).flatten();
        let mut fills = self.own_fills(tiling);
        if let Some(model) = model.or(solved.as_ref()) {
            let borrowed = self.own_fills(model);
            for (tile, fill) in fills.iter_mut().enumerate() {
                let twin = tiling.twin_in(tile, model).or_else(|| namesake(tiling, tile, model));
                *fill = twin.map_or(*fill, |twin| borrowed[twin]);
            }
        }
        // The pieces of a broken tile belong together.
        let is_broken =
            |fault: &&Fault| matches!(fault.kind, FaultKind::InPieces | FaultKind::WrongCellCount);
        for fault in tiling.faults().iter().filter(is_broken) {
            let pieces: Vec<usize> =
                fault.cells.iter().filter_map(|&cell| tiling.owner(cell)).collect();
            pieces.iter().for_each(|&piece| fills[piece] = fills[pieces[0]]);
        }
        fills
    }

    /// The fills of the recursion's tilings of one board, for several holes. Each call's tile has
    /// one colour in all of them, unless the palette goes by its turn.
    pub fn fills_for_holes<'a>(
        self,
        tilings: impl IntoIterator<Item = &'a Tiling> + Clone,
    ) -> Vec<Vec<Rgb>> {
        let Some(overlay) = Overlay::of(tilings.clone().into_iter()) else { return Vec::new() };
        let dealt = self.dealt(&overlay);
        let fills = |tiling: &Tiling| match &dealt {
            Some(dealt) => {
                (0..tiling.tiles.len()).map(|tile| dealt[overlay.tile(tiling, tile)]).collect()
            }
            None => self.own_fills(tiling),
        };
        tilings.into_iter().map(fills).collect()
    }

    /// Says so if the given colours are too few for these `fills`, or one is too like the hole.
    pub fn warnings(
        self,
        tiling: &Tiling,
        fills: &[Rgb],
    ) -> impl Iterator<Item = Diagnostic> + use<> {
        let is_like_hole = |&&colour: &&Rgb| distance(colour, self.theme.hole) < 10.0;
        let like_hole = self.given.iter().find(is_like_hole).map(|[red, green, blue]| {
            let hex = format!("#{red:02x}{green:02x}{blue:02x}");
            Diagnostic::new(format!("tiles of the colour {hex} will look like the hole"))
                .or_set(Setting::Colours, "give another colour")
        });
        self.shortage(tiling, fills).into_iter().chain(like_hole)
    }

    fn shortage(self, tiling: &Tiling, fills: &[Rgb]) -> Option<Diagnostic> {
        let (needed, purpose) = match self.palette {
            _ if self.given.is_empty() => return None,
            Palette::Level => (tiling.levels(), "the recursion levels"),
            Palette::Orientation => (Quadrant::ALL.len(), "the four ways an L turns"),
            _ => return given::warning(tiling, fills),
        };
        (given::without_repeats(self.given).take(needed).count() < needed).then(|| {
            Diagnostic::new(format!("too few colours to tell {purpose} apart"))
                .or_set(Setting::Colours, format!("give more colours, {needed} in all"))
        })
    }

    fn own_fills(self, tiling: &Tiling) -> Vec<Rgb> {
        let tiles = tiling.tiles.iter();
        let or_given = |own: Vec<Rgb>| if self.given.is_empty() { own } else { self.given.into() };
        match self.palette {
            Palette::Level => {
                let last = tiling.levels().max(2) - 1;
                let ramp =
                    or_given((0..=last).map(|step| ramp(step as f32 / last as f32)).collect());
                tiles.map(|tile| ramp[usize::from(tile.level.max(1) - 1) % ramp.len()]).collect()
            }
            Palette::Orientation => {
                let turns = or_given([0x4f81c7, 0xf7d060, 0xcd7fa3, 0xaee6dc].map(rgb).into());
                let fill = |shape| match shape {
                    Shape::L(lacking) => turns[lacking as usize % turns.len()],
                    Shape::Square | Shape::Other(_) => rgb(0xbfbfbf),
                };
                tiles.map(|tile| fill(tile.shape)).collect()
            }
            _ => self.dealt(tiling).unwrap_or_else(|| vec![self.theme.blank; tiles.len()]),
        }
    }

    /// Fills that differ between neighbours, if that is what the palette is for.
    fn dealt(self, board: &impl Patchwork) -> Option<Vec<Rgb>> {
        match self.palette {
            Palette::Level | Palette::Orientation => None,
            _ if !self.given.is_empty() => Some(given::fills(board, self.given)),
            Palette::Distinct => Some(distinct::fills(board)),
            Palette::Grey => Some(greys(board, self.theme)),
            Palette::Outline => None,
        }
    }
}

/// The tile of `model` that a misshapen or turned one was meant to be: it has its first cell and
/// its number.
fn namesake(tiling: &Tiling, tile: usize, model: &Tiling) -> Option<usize> {
    let number = |tiling: &Tiling, tile| tiling.grid.names.number(tiling.label(tile));
    let other = model.owner(tiling.tiles[tile].first())?;
    (number(model, other) == number(tiling, tile)).then_some(other)
}

/// The reference tiling, if the board is an unfinished one, so that both get the same colours.
fn completion(tiling: &Tiling) -> Option<Tiling> {
    let problem =
        tiling.problem().filter(|_| 3 * tiling.tiles.len() + 1 < tiling.grid.labels.len())?;
    let mut placed = 0;
    problem.root().visit(&mut |call| placed += usize::from(tiling.has_tile_of(call)));
    (placed > 0 && placed == tiling.tiles.len()).then(|| problem.solve(Dialect::default()))
}

/// From plum at 0, through blue and green, to cream at 1. It gets lighter all the way.
fn ramp(position: f32) -> Rgb {
    const STOPS: [u32; 5] = [0x6a3d9a, 0x3f7cc0, 0x4db6ac, 0xa8dc96, 0xfbf0c0];
    let position = position * (STOPS.len() - 1) as f32;
    let stop = (position as usize).min(STOPS.len() - 2);
    let [from, to] = [stop, stop + 1].map(|stop| Oklab::from_color(linear(rgb(STOPS[stop]))));
    to_rgb(from.mix(to, position - stop as f32))
}

/// The first grey that no neighbour has yet. The first ones are far from the hole and the dividers.
fn greys(board: &impl Patchwork, theme: &Theme) -> Vec<Rgb> {
    let greys: [u8; 8] = match theme.is_dark() {
        false => [0xe8, 0xca, 0xac, 0x90, 0x78, 0x64, 0x48, 0x33],
        true => [0x50, 0x69, 0x80, 0x97, 0x3a, 0xb2, 0xce, 0xec],
    };
    let mut fills: Vec<Rgb> = Vec::with_capacity(board.tiles());
    for tile in 0..board.tiles() {
        let is_free =
            |grey: &u8| board.neighbours(tile).all(|other| fills.get(other) != Some(&[*grey; 3]));
        fills.push([greys.into_iter().find(is_free).unwrap_or(greys[0]); 3]);
    }
    fills
}
