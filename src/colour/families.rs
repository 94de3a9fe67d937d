//! The `distinct` palette on large boards, where single tiles can't be made out. Each quadrant
//! gets a family of hues and each of its blocks a shade, so that the recursion shows from afar.

use palette::color_difference::Ciede2000;
use palette::{FromColor, Oklch, Srgb};

use super::deal::Swatches;
use super::rgb::Rgb;
use super::shades;
use super::vision::lab;
use crate::board::Tiling;

/// Blue, amber, green and pink in Oklch, for the quadrants in reading order.
const HUES: [f32; 4] = [250.0, 80.0, 160.0, 345.0];
/// A family has a swatch for each of these turns of its hue, at each lightness.
const TURNS: [f32; 4] = [-33.0, -11.0, 11.0, 33.0];
const LIGHTNESSES: [f32; 8] = [0.53, 0.585, 0.64, 0.695, 0.75, 0.80, 0.85, 0.895];
/// The 10 that neighbours are promised, and room for shades to stray.
const APART: f32 = 13.0;
/// The board is shaded in this many blocks along a side.
const BLOCKS: usize = 8;

pub(super) fn fills(tiling: &Tiling) -> Vec<Rgb> {
    let family = |hue| LIGHTNESSES.map(|lightness| TURNS.map(|turn| colour(lightness, hue + turn)));
    let swatches = HUES.map(family);
    let swatches = swatches.as_flattened().as_flattened();
    let looks: Vec<_> = swatches.iter().map(|&swatch| lab(swatch)).collect();
    let far_from = |look: &palette::Lab| {
        let far = looks.iter().enumerate().filter(|(_, other)| other.difference(*look) >= APART);
        far.fold(0, |set: Swatches, (swatch, _)| set | 1 << swatch)
    };
    let compatible: Vec<Swatches> = looks.iter().map(far_from).collect();

    // For each block, the swatches of its family and then the others, the nearest to its shade first.
    let preference = |block: usize| {
        let (family, shade) = shade(block / BLOCKS, block % BLOCKS);
        let (shade, mut order) = (lab(shade), Vec::from_iter(0..swatches.len() as u8));
        order.sort_by_cached_key(|&swatch| {
            let is_foreign = usize::from(swatch) * HUES.len() / swatches.len() != family;
            (is_foreign, (100.0 * looks[usize::from(swatch)].difference(shade)) as u32)
        });
        order
    };
    let preferences: Vec<Vec<u8>> = (0..BLOCKS * BLOCKS).map(preference).collect();

    let block_shift = (tiling.grid.padded_side() / BLOCKS).ilog2();
    let mut dealt = Vec::<u8>::with_capacity(tiling.tiles.len());
    for (tile, first) in tiling.tiles.iter().map(|tile| tile.first()).enumerate() {
        let beside = tiling.neighbours(tile).filter_map(|other| dealt.get(other));
        let allowed = beside
            .fold(Swatches::MAX, |allowed, &swatch| allowed & compatible[usize::from(swatch)]);
        let order = &preferences[(first.row >> block_shift) * BLOCKS + (first.col >> block_shift)];
        dealt.push(*order.iter().find(|&&swatch| allowed >> swatch & 1 == 1).unwrap_or(&order[0]));
    }
    shades::of(swatches, &dealt)
}

/// A block's family, and the colour that it should have from afar.
fn shade(row: usize, col: usize) -> (usize, Rgb) {
    let quadrant = |bit: usize| 2 * (row >> bit & 1) + (col >> bit & 1);
    // Blocks that touch lie at opposite ends of these lists.
    let lightness =
        0.715 + [0.11, -0.11, -0.04, 0.04][quadrant(1)] + [0.03, -0.03, -0.03, 0.03][quadrant(0)];
    let turn = [-10.0, -10.0, 10.0, 10.0][quadrant(1)];
    (quadrant(2), colour(lightness, HUES[quadrant(2)] + turn))
}

fn colour(lightness: f32, hue: f32) -> Rgb {
    // Light colours of a higher chroma lie outside sRGB.
    let chroma = (0.62 * (1.0 - lightness)).min(0.105);
    let colour: Rgb = Srgb::from_color(Oklch::new(lightness, chroma, hue)).into_format().into();
    // Shades need room on both sides of each channel.
    colour.map(|channel| channel.clamp(24, 245))
}
