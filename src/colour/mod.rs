//! Choosing each tile's fill. Only the tiles' places and shapes count, never their labels.

mod deal;
mod distinct;
mod rgb;
mod shades;
mod swatches;
mod vision;

use palette::{FromColor, Mix, Oklab, Srgb};

use crate::board::{Dialect, Fault, FaultKind, Quadrant, Shape, Tiling};

pub(crate) use rgb::*;
pub(crate) use vision::lab;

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
    /// White.
    Outline,
}

impl Palette {
    /// A fill for each tile. Those that `model` has too take their fills from there.
    pub(crate) fn fills(self, tiling: &Tiling, model: Option<&Tiling>) -> Vec<Rgb> {
        let solved = model.is_none().then(|| completion(tiling)).flatten();
        let mut fills = self.own_fills(tiling);
        if let Some(model) = model.or(solved.as_ref()) {
            let borrowed = self.own_fills(model);
            for (tile, fill) in fills.iter_mut().enumerate() {
                *fill = tiling.twin_in(tile, model).map_or(*fill, |twin| borrowed[twin]);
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

    fn own_fills(self, tiling: &Tiling) -> Vec<Rgb> {
        let tiles = tiling.tiles.iter();
        match self {
            Self::Distinct => distinct::fills(tiling),
            Self::Level => {
                let last = (tiling.levels() - 1).max(1) as f32;
                let ramp: Vec<Rgb> =
                    (0..tiling.levels()).map(|level| ramp(level as f32 / last)).collect();
                tiles.map(|tile| ramp[usize::from(tile.level) - 1]).collect()
            }
            Self::Orientation => tiles.map(|tile| orientation(tile.shape)).collect(),
            Self::Grey => greys(tiling),
            Self::Outline => vec![WHITE; tiles.len()],
        }
    }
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
    mix(rgb(STOPS[stop]), rgb(STOPS[stop + 1]), position - stop as f32)
}

fn orientation(shape: Shape) -> Rgb {
    rgb(match shape {
        Shape::L(Quadrant::TopLeft) => 0x4f81c7,
        Shape::L(Quadrant::TopRight) => 0xf7d060,
        Shape::L(Quadrant::BottomLeft) => 0xcd7fa3,
        Shape::L(Quadrant::BottomRight) => 0xaee6dc,
        Shape::Square | Shape::Other(_) => 0xbfbfbf,
    })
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

fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    let [from, to] =
        [from, to].map(|colour| Oklab::from_color(Srgb::from(colour).into_linear::<f32>()));
    Srgb::from_color(from.mix(to, amount)).into_format::<u8>().into()
}
