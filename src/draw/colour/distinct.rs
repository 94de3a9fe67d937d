//! The `distinct` palette: give tiles swatches so that neighbours are far apart, then give each use
//! of a swatch a shade of its own.

use super::deal::{Swatches, deal};
use super::patchwork::Patchwork;
use super::rgb::{Rgb, rgb};
use super::swatches::{FEW, SWATCHES};
use super::vision::Looks;
use super::{families, large, shades};

pub(super) fn fills(board: &impl Patchwork) -> Vec<Rgb> {
    match board.cells() {
        cells if cells < 32 * 32 => dealt(board),
        cells if cells <= 64 * 64 => families::fills(board),
        _ => large::fills(board),
    }
}

/// On a small board, each tile has a colour that can be told from all the others.
fn dealt(board: &impl Patchwork) -> Vec<Rgb> {
    let swatches = SWATCHES.map(rgb);
    let swatches = &swatches[..if board.tiles() <= FEW { FEW } else { SWATCHES.len() }];
    // Shades stray from their swatches, which must make up for that.
    let slack = if board.tiles() <= swatches.len() { 0.2 } else { 2.2 };

    let looks = Vec::from_iter(swatches.iter().map(|&swatch| Looks::of(swatch)));
    let mut compatible: Vec<Swatches> = vec![0; swatches.len()];
    for a in 0..looks.len() {
        for b in (0..a).filter(|&b| looks[a].may_touch(&looks[b], slack)) {
            compatible[a] |= 1 << b;
            compatible[b] |= 1 << a;
        }
    }
    shades::of(swatches, &deal(board, &compatible))
}
