//! Three colours are enough for the recursion's tilings.

use crate::board::Tiling;

pub(super) const CLASSES: usize = 3;

/// Whether a tile lies within a black or a white 2×2 block of a chequerboard, or in neither. In the
/// recursion's tilings, two tiles of one class never touch.
pub(super) fn class_of(tiling: &Tiling, tile: usize) -> usize {
    let tile = tiling.tiles[tile];
    let (first, is_in_block) = (tile.first(), usize::from(tile.level) == tiling.levels());
    if is_in_block { (first.row / 2 + first.col / 2) % 2 } else { 2 }
}
