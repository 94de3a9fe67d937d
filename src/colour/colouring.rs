//! From a palette, or the caller's colours, to a fill for each tile.

use color::Oklab;

use super::rgb::{Rgb, in_space, rgb, to_rgb};
use super::vision::lab;
use super::{Palette, Theme, distinct, families, given};
use crate::board::{Dialect, Fault, FaultKind, Quadrant, Shape, Tiling};
use crate::error::Diagnostic;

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

    /// Says so if the given colours are too few for these `fills`, or one is too like the hole.
    pub fn warnings(
        self,
        tiling: &Tiling,
        fills: &[Rgb],
    ) -> impl Iterator<Item = Diagnostic> + use<> {
        let is_like_hole = |&&colour: &&Rgb| lab(colour).difference(lab(self.theme.hole)) < 10.0;
        let like_hole = self.given.iter().find(is_like_hole).map(|[red, green, blue]| {
            format!("tiles of the colour #{red:02x}{green:02x}{blue:02x} will look like the hole")
        });
        self.shortage(tiling, fills).into_iter().chain(like_hole).map(Diagnostic::new)
    }

    fn shortage(self, tiling: &Tiling, fills: &[Rgb]) -> Option<String> {
        let (needed, purpose) = match self.palette {
            _ if self.given.is_empty() => return None,
            Palette::Level => (tiling.levels(), "the recursion levels"),
            Palette::Orientation => (Quadrant::ALL.len(), "the four ways an L turns"),
            _ => return given::warning(tiling, fills),
        };
        (given::without_repeats(self.given).take(needed).count() < needed).then(|| {
            format!("too few colours to tell {purpose} apart: give more colours, {needed} in all")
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
            _ if !self.given.is_empty() => given::fills(tiling, self.given),
            Palette::Distinct if tiling.grid.labels.len() > distinct::MAX_CELLS => {
                families::fills(tiling)
            }
            Palette::Distinct => distinct::fills(tiling),
            Palette::Grey => greys(tiling),
            Palette::Outline => vec![self.theme.blank; tiles.len()],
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
    let [from, to] = [stop, stop + 1].map(|stop| in_space::<Oklab>(rgb(STOPS[stop])));
    to_rgb(from.lerp_rect(to, position - stop as f32))
}

/// The lightest grey that no neighbour has yet.
fn greys(tiling: &Tiling) -> Vec<Rgb> {
    const GREYS: [u8; 8] = [0xe4, 0xbf, 0x9e, 0x84, 0x6f, 0x5c, 0x48, 0x33];
    let mut fills: Vec<Rgb> = Vec::with_capacity(tiling.tiles.len());
    for tile in 0..tiling.tiles.len() {
        let is_free =
            |grey: &u8| tiling.neighbours(tile).all(|other| fills.get(other) != Some(&[*grey; 3]));
        fills.push([GREYS.into_iter().find(is_free).unwrap_or(GREYS[0]); 3]);
    }
    fills
}
