//! The `distinct` palette: deal swatches so that neighbours are far apart, then give each use of
//! a swatch a shade of its own.

use super::deal::{Swatches, deal};
use super::rgb::{Rgb, rgb};
use super::shades;
use super::swatches::{FEW, SWATCHES};
use super::vision::{Lab, colour_blind, lab};
use crate::board::Tiling;

/// On a larger board the search would take too long, and its result would look like noise.
pub(super) const MAX_CELLS: usize = 64 * 64;

pub(super) fn fills(tiling: &Tiling) -> Vec<Rgb> {
    let tiles = tiling.tiles.len();
    let swatches = SWATCHES.map(rgb);
    let swatches = &swatches[..if tiles <= FEW { FEW } else { SWATCHES.len() }];
    // Shades stray from their swatches, which must make up for that.
    let slack = if tiles <= swatches.len() { 0.2 } else { 2.2 };

    let looks: Vec<_> =
        swatches.iter().map(|&swatch| (lab(swatch), colour_blind(swatch))).collect();
    let mut compatible: Vec<Swatches> = vec![0; swatches.len()];
    for (a, (normal_a, blind_a)) in looks.iter().enumerate() {
        for (b, (normal_b, blind_b)) in looks.iter().enumerate().take(a) {
            let differs = |(a, b): (&Lab, _)| a.difference(b) >= 10.0 + slack;
            if normal_a.difference(*normal_b) >= 20.0 + slack
                && blind_a.iter().zip(*blind_b).all(differs)
            {
                compatible[a] |= 1 << b;
                compatible[b] |= 1 << a;
            }
        }
    }
    shades::of(swatches, &deal(tiling, &compatible))
}
