//! The `distinct` palette on large boards, where single tiles can't be made out. Each quadrant
//! gets a family of hues and each of its blocks a shade, so that the recursion shows from afar.

use palette::Oklch;
use palette::color_difference::Ciede2000;

use super::patchwork::{CLASSES, Patchwork};
use super::rgb::{Rgb, to_rgb};
use super::shades;
use super::vision::lab;

/// The lightness and hue in Oklch of blue, gold, green and purple, for the quadrants in reading
/// order.
const FAMILIES: [(f32, f32); 4] = [(0.70, 243.0), (0.745, 87.0), (0.71, 167.0), (0.71, 316.0)];
/// How the swatches of a block's three classes of tiles depart from its shade.
const DEPARTURES: [(f32, f32); CLASSES] = [(0.08, -10.0), (-0.08, -3.0), (0.0, 26.0)];
/// The board is shaded in this many blocks along a side.
const BLOCKS: usize = 8;
/// The most tiles that get an RGB value each: those of 1024×1024.
const MAX_SHADED: usize = (1 << 20) / 3;

pub(super) fn fills(board: &impl Patchwork) -> Vec<Rgb> {
    // Neighbours are promised a distance of 10. Swatches need more, since shades stray from them:
    // the more tiles, the farther. Measured, two shades come up to 8 closer on 1024×1024.
    let is_shaded = board.tiles() <= MAX_SHADED;
    let crowding = if is_shaded { board.tiles() as f32 / MAX_SHADED as f32 } else { 0.0 };
    let apart = 10.5 + 10.0 * crowding.cbrt();
    let swatches: Vec<Rgb> =
        (0..BLOCKS * BLOCKS).flat_map(|block| swatches_apart(block, apart)).collect();
    let dealt = deal(board, &swatches, apart);
    match is_shaded {
        true => shades::of(&swatches, &dealt),
        false => dealt.into_iter().map(|swatch| swatches[usize::from(swatch)]).collect(),
    }
}

/// For each tile, the swatch of its block and class, if that is so far `apart` from its
/// neighbours'.
fn deal(board: &impl Patchwork, swatches: &[Rgb], apart: f32) -> Vec<u8> {
    let looks: Vec<_> = swatches.iter().map(|&swatch| lab(swatch)).collect();
    // A tile that is yet to be dealt is far from every swatch. That is quicker than to ask.
    const UNDEALT: u8 = u8::MAX;
    const { assert!(BLOCKS * BLOCKS * CLASSES <= UNDEALT as usize) };
    let mut distances = vec![[f32::MAX; 1 << u8::BITS]; looks.len()];
    for a in 0..looks.len() {
        for b in 0..=a {
            let distance = looks[a].difference(looks[b]);
            (distances[a][b], distances[b][a]) = (distance, distance);
        }
    }
    // Where a tile can't have its own swatch, as between two blocks, it takes a like one. Those
    // that suit its block's other classes come first, or else the next tile would have to change
    // too.
    let substitutes = |own: usize| {
        let mut order = Vec::from_iter(0..swatches.len());
        let classes = own - own % CLASSES..own - own % CLASSES + CLASSES;
        order.sort_by_cached_key(|&swatch| {
            let clashes =
                classes.clone().any(|other| other != own && distances[other][swatch] < apart);
            (100.0 * distances[own][swatch]) as usize + 1000 * usize::from(clashes)
        });
        order
    };
    let substitutes: Vec<Vec<usize>> = (0..swatches.len()).map(substitutes).collect();

    let block_shift = (board.side() / BLOCKS).ilog2();
    let mut dealt = vec![UNDEALT; board.tiles()];
    for tile in 0..board.tiles() {
        let first = board.place(tile);
        let block = (first.row >> block_shift) * BLOCKS + (first.col >> block_shift);
        let own = CLASSES * block + board.class(tile);
        let is_free = |&&swatch: &&usize| {
            let distance = |other: usize| distances[swatch][usize::from(dealt[other])];
            board.neighbours(tile).all(|other| distance(other) >= apart)
        };
        dealt[tile] = *substitutes[own].iter().find(is_free).unwrap_or(&own) as u8;
    }
    dealt
}

/// A block's swatches, as like each other as they can be while so far `apart`.
fn swatches_apart(block: usize, apart: f32) -> [Rgb; CLASSES] {
    let are_apart = |swatches: &[Rgb; CLASSES]| {
        let [a, b, c] = swatches.map(lab);
        a.difference(b).min(a.difference(c)).min(b.difference(c)) >= apart
    };
    let mut widening = (0..40).map(|step| swatches_of(block, 1.0 + step as f32 / 40.0));
    widening.find(are_apart).unwrap_or_else(|| swatches_of(block, 2.0))
}

/// `spread` scales the [`DEPARTURES`].
fn swatches_of(block: usize, spread: f32) -> [Rgb; CLASSES] {
    // The block's quadrant within the board, within that quadrant, and within that one.
    let [outer, middle, inner] =
        [2, 1, 0].map(|bit| 2 * ((block / BLOCKS) >> bit & 1) + ((block % BLOCKS) >> bit & 1));
    let (lightness, hue) = FAMILIES[outer];
    // Blocks that touch lie at opposite ends of these lists.
    let lightness =
        lightness + [0.075, -0.075, -0.035, 0.035][middle] + [0.02, -0.02, -0.02, 0.02][inner];
    let hue = hue + [-6.0, -6.0, 6.0, 6.0][middle];
    // The lightest class has no room to get lighter, so the others get darker.
    let lightest = DEPARTURES[0].0;
    DEPARTURES.map(|(lighter, turn)| {
        let lightness = lightness + lightest - spread * (lightest - lighter);
        // Light colours of a higher chroma lie outside sRGB.
        let chroma = (0.75 * (1.0 - lightness)).min(0.12);
        let colour = to_rgb(Oklch::new(lightness, chroma, hue + spread * turn));
        // Shades need room on both sides of each channel.
        colour.map(|channel| channel.clamp(16, 246))
    })
}
