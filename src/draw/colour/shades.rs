//! Gives every tile an RGB value of its own, even where many tiles share a swatch.
//!
//! A *shade* of a swatch differs from it by a few steps in each channel. The eye hardly sees that,
//! but a program or a colour picker can still tell any two tiles apart.

use super::rgb::{Rgb, to_number};

/// A change to red, green and blue.
type Offset = [i8; 3];

/// Returns a fill for each tile, given the index of each tile's swatch. A swatch's first tile gets
/// the swatch itself, and the later ones get ever farther shades of it.
pub(super) fn unique_fills(swatches: &[Rgb], swatch_by_tile: &[u8]) -> Vec<Rgb> {
    // With so few tiles, no swatch is needed twice.
    if swatch_by_tile.len() <= swatches.len() {
        return plain_fills(swatches, swatch_by_tile);
    }
    let mut uses = vec![0; swatches.len()];
    for &swatch in swatch_by_tile {
        uses[usize::from(swatch)] += 1;
    }
    // Spare offsets are needed, since some lead outside RGB or onto a shade of another swatch.
    let most_uses = uses.into_iter().max().unwrap_or(0);
    let offsets = offsets_by_visibility(2 * most_uses);

    let mut untried_offsets = vec![offsets.iter(); swatches.len()];
    let mut taken = RgbSet::new();
    let mut fills = Vec::with_capacity(swatch_by_tile.len());
    for &index in swatch_by_tile {
        let swatch = swatches[usize::from(index)];
        let shade = untried_offsets[usize::from(index)]
            .by_ref()
            .filter_map(|&offset| add_offset(swatch, offset))
            .find(|&shade| taken.insert(shade));
        fills.push(shade.unwrap_or(swatch));
    }
    fills
}

/// Returns each tile's swatch as it is.
pub(super) fn plain_fills(swatches: &[Rgb], swatch_by_tile: &[u8]) -> Vec<Rgb> {
    swatch_by_tile.iter().map(|&index| swatches[usize::from(index)]).collect()
}

/// Returns `None` if a channel would leave its range.
fn add_offset(colour: Rgb, offset: Offset) -> Option<Rgb> {
    Some([
        colour[0].checked_add_signed(offset[0])?,
        colour[1].checked_add_signed(offset[1])?,
        colour[2].checked_add_signed(offset[2])?,
    ])
}

/// Returns well over `count` offsets, the least visible first.
fn offsets_by_visibility(count: usize) -> Vec<Offset> {
    let reach = (count as f32).cbrt() as i8;
    // Plain numbers sort the fastest, so each offset is packed into the low three bytes of a key,
    // under its visibility. Adding `reach` makes its channels positive.
    let mut keys: Vec<u64> = Vec::new();
    for red in -reach..=reach {
        for green in -reach..=reach {
            for blue in -reach..=reach {
                let offset = [red, green, blue];
                let packed = to_number(offset.map(|step| (step + reach) as u8));
                keys.push(visibility(offset) << 24 | u64::from(packed));
            }
        }
    }
    keys.sort_unstable();
    keys.into_iter().map(|key| [16, 8, 0].map(|shift| (key >> shift) as i8 - reach)).collect()
}

/// Returns roughly the square of how much an offset shows. A change of lightness shows least, and
/// one between red and green most.
fn visibility(offset: Offset) -> u64 {
    let [red, green, blue] = offset.map(i32::from);
    let lightness = red + 2 * green + blue;
    let red_green = red - green;
    let yellow_blue = red + green - 2 * blue;
    (lightness.pow(2) + 30 * red_green.pow(2) + 8 * yellow_blue.pow(2)) as u64
}

/// A set of colours, as a bit for each of the 2^24 values.
struct RgbSet(Vec<u8>);

impl RgbSet {
    fn new() -> Self {
        Self(vec![0; (1 << 24) / 8])
    }

    /// Adds a colour, and returns whether it is new.
    fn insert(&mut self, colour: Rgb) -> bool {
        let number = to_number(colour) as usize;
        let byte = &mut self.0[number / 8];
        let bit = 1 << (number % 8);
        let is_new = *byte & bit == 0;
        *byte |= bit;
        is_new
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn shades_are_unique_even_for_close_swatches_at_the_edge_of_rgb() {
        let swatches = [[255, 200, 10], [254, 200, 10]];
        let fills = unique_fills(&swatches, &[0, 1].repeat(100));
        assert_eq!(fills[..2], swatches);
        assert_eq!(fills.iter().collect::<HashSet<_>>().len(), 200);
    }
}
