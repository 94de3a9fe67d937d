//! The tiles that a caller names to be in full colour.

use super::style::Style;
use crate::board::Tiling;
use crate::error::{Error, Result};

/// For each tile, whether the style highlights others. Empty if it highlights none.
pub(super) fn pale_tiles(tiling: &Tiling, style: &Style) -> Vec<bool> {
    let is_pale = |tile| !style.highlight.iter().any(|wanted| is_named(tiling, tile, wanted));
    (0..tiling.tiles.len()).take_while(|_| !style.highlight.is_empty()).map(is_pale).collect()
}

/// Refuses a label to highlight that none of the tilings has.
pub(super) fn check(tilings: &[&Tiling], style: &Style) -> Result<()> {
    let has = |tiling: &Tiling, wanted| {
        (0..tiling.tiles.len()).any(|tile| is_named(tiling, tile, wanted))
    };
    let missing =
        style.highlight.iter().find(|wanted| !tilings.iter().any(|tiling| has(tiling, wanted)));
    missing.map_or(Ok(()), |wanted| Err(Error::NoSuchLabel(wanted.clone())))
}

/// Whether `wanted` is a tile's label, or its number (`5` for `05`), or a range that has it.
fn is_named(tiling: &Tiling, tile: usize, wanted: &str) -> bool {
    let (names, label) = (&tiling.grid.names, tiling.label(tile));
    let (first, last) = wanted.split_once('-').unwrap_or((wanted, wanted));
    match (first.parse(), last.parse(), names.number(label)) {
        (Ok(first), Ok(last), Some(number)) => (first..=last).contains(&number),
        _ => names.word(label) == Some(wanted),
    }
}
