//! The `distinct` palette, in which neighbours are far apart and no two tiles have the same fill.
//!
//! Each tile first gets a *swatch*, one of a limited set of colours, and [`shades`] then makes the
//! uses of a swatch differ slightly. What looks best depends on the size of the board:
//!
//! - Up to 16×16, the swatches are shuffled, so that each tile can be told from all the others.
//! - On 32×32 and 64×64 that would look like confetti, so each quadrant has a family of three.
//! - On larger boards single tiles can't be made out. Each quadrant keeps its hue, and its blocks
//!   differ in lightness, so that the recursion shows from afar.
//!
//! The centre tile is the trick of the proof, so on every board it has the same strong colour.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use palette::color_difference::Ciede2000;
use palette::{Lab, Oklch};

use super::graph::{CLASSES, TileGraph, resolve_clashes};
use super::rgb::{PerceivedColour, Rgb, lab, rgb, standing_out, to_rgb};
use super::shades;

/// The centre tile's violet. It has a contrast of over 3:1 with both the light and the dark theme's
/// paper, and is far enough from the first two classes of all [`FAMILIES`] to touch them.
const CENTRE: Rgb = rgb(0x7250e0);

/// Returns a fill for each tile of a board that is drawn on `paper`.
pub(super) fn fills(graph: &impl TileGraph, paper: Rgb) -> Vec<Rgb> {
    let centre = standing_out(CENTRE, paper);
    let cell_count = graph.cell_count();
    if cell_count < 32 * 32 {
        small_board_fills(graph, centre)
    } else if cell_count <= 64 * 64 {
        medium_board_fills(graph, centre)
    } else {
        large_board_fills(graph, centre)
    }
}

// Small boards.

/// A board of up to 8×8 uses only the centre's swatch and the first others, so many in all. They
/// are at least 12 apart.
const SWATCHES_FOR_8X8: usize = 21;

/// A swatch for each tile of a 16×16 board but the centre one. They are at least 7 apart, 26 from
/// the black hole, 24 from pure red and 14 from white, and are neither neon nor muddy.
pub(super) const SWATCHES: [u32; 84] = [
    0x73b2e7, 0xf9dd75, 0x76ccaa, 0xf8b9c9, 0xa390dc, 0xb7e2f4, 0xfac090, 0x4fa3a3, 0xd3ea9c,
    0xdb8fc6, 0xddc9f6, 0x8cc470, 0xf7e9c1, 0x68d3dc, 0xc3f1da, 0xa772ae, 0x55a075, 0xacbaf7,
    0xe38797, 0xdbad53, 0x2a7d94, 0x5f84c4, 0x2a8273, 0xa84c7f, 0xb4b943, 0xfba998, 0xfad4ca,
    0x2b8641, 0x209dc3, 0x839e46, 0x2ccdfd, 0xf19a4b, 0xd99ffb, 0xcedaba, 0x9354a2, 0xacf8f8,
    0x1bc4b9, 0x7d7cb5, 0x1b77b5, 0xb97d9b, 0xd5dcfd, 0xfadaee, 0x849bf5, 0x3393d8, 0xe9cfb5,
    0xa7daa6, 0x64b5ca, 0xeeb5e5, 0x2c898e, 0xa7cff7, 0x78e0d2, 0x84a873, 0xf2cf94, 0x50bd80,
    0x269e8b, 0x5c6fa4, 0xb38ec2, 0xfc96bd, 0x7f689d, 0xd3da66, 0xbbade5, 0xbd629a, 0xf5a57b,
    0x9674ce, 0x4a8662, 0xd3be67, 0xb0dbd6, 0x92618b, 0x63b098, 0xddd896, 0xb4c875, 0x8084df,
    0xf7a3a8, 0x5aa75a, 0x8ec7e1, 0xd2f4c2, 0xf3bda6, 0x2a87b1, 0xfcc959, 0xdd79a7, 0xfcb452,
    0x95b64a, 0x29afe7, 0xd8a6c2,
];

/// A set of the indices of a small board's swatches, with a bit for each.
type SwatchSet = u128;
/// The index of the centre tile's swatch on a small board. The [`SWATCHES`] follow it.
const CENTRE_SWATCH: u8 = 0;

fn small_board_fills(graph: &impl TileGraph, centre: Rgb) -> Vec<Rgb> {
    /// The seed is fixed, so that a board always gets the same colours. Any seed would do.
    const SEED: u64 = 19;

    let is_8x8_or_less = graph.tile_count() <= SWATCHES_FOR_8X8;
    let mut swatches = vec![centre];
    swatches.extend(SWATCHES.map(rgb));
    if is_8x8_or_less {
        swatches.truncate(SWATCHES_FOR_8X8);
    }
    // If swatches repeat, they must be farther apart, since their shades stray from them.
    let margin = if graph.tile_count() <= swatches.len() { 0.2 } else { 2.2 };
    let compatible = cached_compatible_swatches(&swatches, margin);

    let mut rng = Rng::with_seed(SEED);
    let (mut swatch_by_tile, clashing) = shuffle_swatches(graph, &compatible, &mut rng);
    swap_until_compatible(graph, &compatible, &mut swatch_by_tile, clashing, &mut rng);
    shades::unique_fills(&swatches, &swatch_by_tile)
}

/// Returns [`compatible_swatches`], which a thread works out only once. A report on a class colours
/// hundreds of boards with the same swatches, and comparing them is slow.
fn cached_compatible_swatches(swatches: &[Rgb], margin: f32) -> Vec<SwatchSet> {
    /// The swatches, and the bits of the margin.
    type Key = (Vec<Rgb>, u32);
    thread_local! {
        static CACHE: RefCell<HashMap<Key, Vec<SwatchSet>>> = RefCell::default();
    }

    CACHE.with_borrow_mut(|cache| {
        let entry = cache.entry((swatches.to_vec(), margin.to_bits()));
        entry.or_insert_with(|| compatible_swatches(swatches, margin)).clone()
    })
}

/// Returns, for each swatch, the set of those that may lie beside it.
fn compatible_swatches(swatches: &[Rgb], margin: f32) -> Vec<SwatchSet> {
    /// A small board has swatches to spare, so neighbours are farther apart than on others.
    const SMALL_BOARD_DISTANCE: f32 = 22.1;

    let perceived: Vec<PerceivedColour> =
        swatches.iter().copied().map(PerceivedColour::new).collect();
    let mut compatible = vec![0; swatches.len()];
    for a in 0..swatches.len() {
        for b in 0..a {
            let is_far = perceived[a].distance(&perceived[b]) >= SMALL_BOARD_DISTANCE;
            if is_far && perceived[a].may_touch(&perceived[b], margin) {
                compatible[a] |= 1 << b;
                compatible[b] |= 1 << a;
            }
        }
    }
    compatible
}

/// Gives each tile but the centre one a random unused swatch that suits its neighbours so far. No
/// swatch comes twice unless there are more tiles than swatches.
///
/// Returns each tile's swatch, and the tiles for which no suitable one was left.
fn shuffle_swatches(
    graph: &impl TileGraph,
    compatible: &[SwatchSet],
    rng: &mut Rng,
) -> (Vec<u8>, VecDeque<usize>) {
    let swatch_count = compatible.len();
    let centre_tile = graph.centre_tile();
    let mut all: SwatchSet = (1 << swatch_count) - 1;
    if centre_tile.is_some() {
        all &= !(1 << CENTRE_SWATCH);
    }
    let mut unused = all;
    let mut swatch_by_tile: Vec<u8> = Vec::with_capacity(graph.tile_count());
    let mut clashing = VecDeque::new();
    for tile in 0..graph.tile_count() {
        if Some(tile) == centre_tile {
            swatch_by_tile.push(CENTRE_SWATCH);
            continue;
        }
        let mut suitable = all;
        for other in graph.neighbours(tile) {
            if Some(other) == centre_tile {
                suitable &= compatible[usize::from(CENTRE_SWATCH)];
            } else if let Some(&swatch) = swatch_by_tile.get(other) {
                suitable &= compatible[usize::from(swatch)];
            }
        }
        if suitable & unused == 0 && graph.tile_count() > swatch_count {
            unused = all;
        }
        if suitable & unused == 0 {
            suitable = all;
            clashing.push_back(tile);
        }
        let swatch = next_in_set(suitable & unused, rng.u32(..swatch_count as u32));
        unused &= !(1 << swatch);
        swatch_by_tile.push(swatch as u8);
    }
    (swatch_by_tile, clashing)
}

/// Returns the set's first member from `start` on. If there is none, it wraps round to 0.
fn next_in_set(set: SwatchSet, start: u32) -> u32 {
    (start + set.rotate_right(start).trailing_zeros()) % SwatchSet::BITS
}

/// Swaps swatches between random tiles until none of those in `to_check` clashes with a neighbour.
/// Swapping keeps each swatch's number of uses. The search gives up in the end, since a broken
/// board may have no solution.
fn swap_until_compatible(
    graph: &impl TileGraph,
    compatible: &[SwatchSet],
    swatch_by_tile: &mut [u8],
    mut to_check: VecDeque<usize>,
    rng: &mut Rng,
) {
    const MAX_SWAPS: usize = 500_000;
    /// One swap in so many may add a clash, which leads out of a dead end.
    const SWAPS_PER_SETBACK: u32 = 1000;

    let clashes = |swatch_by_tile: &[u8], tile: usize| {
        let suitable = compatible[usize::from(swatch_by_tile[tile])];
        graph.neighbours(tile).filter(|&other| suitable & (1 << swatch_by_tile[other]) == 0).count()
    };
    let tile_count = swatch_by_tile.len() as u32;
    let centre_tile = graph.centre_tile();
    let mut swaps = 0;
    while swaps < MAX_SWAPS {
        let Some(tile) = to_check.pop_front() else { return };
        if clashes(swatch_by_tile, tile) == 0 {
            continue;
        }
        // Every second swap is between two other tiles, which opens up new swaps for this one.
        let a = if swaps % 2 == 0 { tile } else { rng.u32(..tile_count) as usize };
        let b = rng.u32(..tile_count) as usize;
        swaps += 1;
        if centre_tile == Some(a) || centre_tile == Some(b) {
            to_check.push_back(tile);
            continue;
        }

        let clashes_before = clashes(swatch_by_tile, a) + clashes(swatch_by_tile, b);
        swatch_by_tile.swap(a, b);
        let clashes_after = clashes(swatch_by_tile, a) + clashes(swatch_by_tile, b);
        let allowance = usize::from(rng.u32(..SWAPS_PER_SETBACK) == 0);
        if clashes_after > clashes_before + allowance {
            swatch_by_tile.swap(a, b);
        } else {
            to_check.extend([a, b].into_iter().filter(|&swapped| swapped != tile));
        }
        to_check.push_back(tile);
    }
}

// Medium boards.

/// Blue, gold, green and purple for the quadrants in reading order, each with a swatch for each
/// class of tiles. The darkest picks out blocks' centres. Swatches of different classes are at
/// least 23 apart, and 13 for colour-blind readers, whichever their families.
const FAMILIES: [[u32; CLASSES]; 4] = [
    [0xd3f6fa, 0x68b3ee, 0x4a62b8],
    [0xfaf3c2, 0xf4ad34, 0xa16b39],
    [0xe7f9c0, 0x4bc194, 0x24808a],
    [0xfcd9e6, 0xc790e0, 0x984c8c],
];

fn medium_board_fills(graph: &impl TileGraph, centre: Rgb) -> Vec<Rgb> {
    /// Swatches must be this much farther apart than promised, since shades stray from them.
    const MARGIN: f32 = 2.9;

    let mut swatches: Vec<Rgb> = FAMILIES.into_iter().flatten().map(rgb).collect();
    let centre_swatch = swatches.len();
    swatches.push(centre);
    let centre_tile = graph.centre_tile();
    let own_swatch =
        |tile| if Some(tile) == centre_tile { centre_swatch } else { family_swatch(graph, tile) };
    let mut swatch_by_tile: Vec<u8> =
        (0..graph.tile_count()).map(|tile| own_swatch(tile) as u8).collect();

    // In a tiling that is not the recursion's, tiles of one class may touch. One of the two then
    // takes the nearest swatch that suits its neighbours, from a larger set.
    let touches_own_class =
        |tile| graph.neighbours(tile).any(|other| graph.class(other) == graph.class(tile));
    if (0..graph.tile_count()).any(touches_own_class) {
        swatches.extend(SWATCHES.map(rgb));
        let perceived: Vec<PerceivedColour> =
            swatches.iter().copied().map(PerceivedColour::new).collect();
        let may_touch: Vec<Vec<bool>> = perceived
            .iter()
            .map(|a| perceived.iter().map(|b| a.may_touch(b, MARGIN)).collect())
            .collect();
        let mut substitutes: Vec<Vec<u8>> = Vec::new();
        for swatch in &perceived[..centre_swatch] {
            let mut nearest = nearest_first(swatch, &perceived);
            nearest.retain(|&index| usize::from(index) != centre_swatch);
            substitutes.push(nearest);
        }
        // The centre tile has no choice, so its neighbours give way.
        substitutes.push(vec![centre_swatch as u8]);
        resolve_clashes(
            graph,
            &mut swatch_by_tile,
            |tile| &substitutes[own_swatch(tile)],
            |a, b| !may_touch[usize::from(a)][usize::from(b)],
        );
    }
    shades::unique_fills(&swatches, &swatch_by_tile)
}

/// Returns the index of the swatch for the tile's quadrant and class, in the flattened
/// [`FAMILIES`].
fn family_swatch(graph: &impl TileGraph, tile: usize) -> usize {
    let half = graph.side() / 2;
    let cell = graph.first_cell(tile);
    let quadrant = 2 * (cell.row / half) + cell.col / half;
    CLASSES * quadrant + graph.class(tile)
}

/// Returns the indices of `swatches`, sorted by their distance from `target`.
fn nearest_first(target: &PerceivedColour, swatches: &[PerceivedColour]) -> Vec<u8> {
    let mut indices: Vec<u8> = (0..swatches.len() as u8).collect();
    indices.sort_by_cached_key(|&index| target.distance(&swatches[usize::from(index)]) as u32);
    indices
}

// Large boards.

/// The board is coloured in this many blocks along a side. Each has a swatch for each class.
const BLOCKS_PER_SIDE: usize = 8;
/// The most tiles that get an RGB value each, which is the number on a 1024×1024 board.
const MAX_UNIQUE_FILLS: usize = (1 << 20) / 3;

/// A lightness and a hue in Oklch, or a change to them.
#[derive(Clone, Copy)]
struct Tint {
    lightness: f32,
    hue: f32,
}

/// Blue, gold, green and purple, for the quadrants in reading order.
const QUADRANT_TONES: [Tint; 4] = [
    Tint { lightness: 0.70, hue: 243.0 },
    Tint { lightness: 0.745, hue: 87.0 },
    Tint { lightness: 0.71, hue: 167.0 },
    Tint { lightness: 0.71, hue: 316.0 },
];
/// The changes for the four quarters of a quadrant, in reading order.
const QUARTER_CHANGES: [Tint; 4] = [
    Tint { lightness: 0.075, hue: -6.0 },
    Tint { lightness: -0.075, hue: -6.0 },
    Tint { lightness: -0.035, hue: 6.0 },
    Tint { lightness: 0.035, hue: 6.0 },
];
/// The changes of lightness for the four blocks of a quarter, which make a chequerboard.
const BLOCK_CHANGES: [f32; 4] = [0.02, -0.02, -0.02, 0.02];
/// The changes for the classes of tiles within a block, the lightest first.
const CLASS_CHANGES: [Tint; CLASSES] = [
    Tint { lightness: 0.08, hue: -10.0 },
    Tint { lightness: -0.08, hue: -3.0 },
    Tint { lightness: 0.0, hue: 26.0 },
];

fn large_board_fills(graph: &impl TileGraph, centre: Rgb) -> Vec<Rgb> {
    // Neighbours are promised a distance of 10. Their swatches need more, since shades stray from
    // them, and the farther the more tiles there are. On 1024×1024, two shades were measured to be
    // up to 8 closer than their swatches.
    let has_shades = graph.tile_count() <= MAX_UNIQUE_FILLS;
    let crowding =
        if has_shades { graph.tile_count() as f32 / MAX_UNIQUE_FILLS as f32 } else { 0.0 };
    let min_distance = 10.5 + 10.0 * crowding.cbrt();

    let swatches: Vec<Rgb> = (0..BLOCKS_PER_SIDE * BLOCKS_PER_SIDE)
        .flat_map(|block| block_swatches(block_tone(block), min_distance))
        .collect();
    let swatch_by_tile = assign_block_swatches(graph, &swatches, min_distance);
    let mut fills = if has_shades {
        shades::unique_fills(&swatches, &swatch_by_tile)
    } else {
        shades::plain_fills(&swatches, &swatch_by_tile)
    };
    // No block's colours are nearly as vivid, so this one suits any neighbour.
    if let Some(tile) = graph.centre_tile() {
        fills[tile] = centre;
    }
    fills
}

/// Returns the tone of a block. Blocks are numbered in reading order.
fn block_tone(block: usize) -> Tint {
    let row = block / BLOCKS_PER_SIDE;
    let col = block % BLOCKS_PER_SIDE;
    // Each bit of the row and the column picks one of four, at one level of the recursion.
    let one_of_four = |bit: usize| 2 * ((row >> bit) & 1) + ((col >> bit) & 1);
    let quadrant = QUADRANT_TONES[one_of_four(2)];
    let quarter = QUARTER_CHANGES[one_of_four(1)];
    Tint {
        lightness: quadrant.lightness + quarter.lightness + BLOCK_CHANGES[one_of_four(0)],
        hue: quadrant.hue + quarter.hue,
    }
}

/// Returns a block's swatches, as like each other as they can be while `min_distance` apart. It
/// tries the [`CLASS_CHANGES`] as they are, and then widens them in steps to twice their size.
fn block_swatches(tone: Tint, min_distance: f32) -> [Rgb; CLASSES] {
    const STEPS: u8 = 40;

    for step in 0..STEPS {
        let swatches = spread_swatches(tone, 1.0 + f32::from(step) / f32::from(STEPS));
        let [a, b, c] = swatches.map(lab);
        if a.difference(b).min(a.difference(c)).min(b.difference(c)) >= min_distance {
            return swatches;
        }
    }
    spread_swatches(tone, 2.0)
}

/// Returns a swatch for each class, with the [`CLASS_CHANGES`] multiplied by `spread`.
fn spread_swatches(tone: Tint, spread: f32) -> [Rgb; CLASSES] {
    // The lightest class has no room to get lighter, so it stays and the others get darker.
    let lightest = CLASS_CHANGES[0].lightness;
    CLASS_CHANGES.map(|change| {
        let lightness = tone.lightness + lightest - spread * (lightest - change.lightness);
        // Light colours of a higher chroma lie outside sRGB.
        let chroma = (0.75 * (1.0 - lightness)).min(0.12);
        let colour = to_rgb(Oklch::new(lightness, chroma, tone.hue + spread * change.hue));
        // Shades need room on both sides of each channel.
        colour.map(|channel| channel.clamp(16, 246))
    })
}

/// Gives each tile in turn the swatch of its block and class. If that is too like a neighbour's, as
/// can happen between two blocks, the tile gets the best substitute that is far enough from all.
fn assign_block_swatches(graph: &impl TileGraph, swatches: &[Rgb], min_distance: f32) -> Vec<u8> {
    /// This is no swatch's index, so it is far from every swatch in the table of distances.
    const UNASSIGNED: u8 = u8::MAX;
    const { assert!(BLOCKS_PER_SIDE * BLOCKS_PER_SIDE * CLASSES <= UNASSIGNED as usize) };

    let distances = distance_table(swatches);
    let substitutes: Vec<Vec<usize>> =
        (0..swatches.len()).map(|own| best_substitutes(own, &distances, min_distance)).collect();

    let block_side_log2 = (graph.side() / BLOCKS_PER_SIDE).ilog2();
    let mut swatch_by_tile = vec![UNASSIGNED; graph.tile_count()];
    for tile in 0..graph.tile_count() {
        let cell = graph.first_cell(tile);
        let block = (cell.row >> block_side_log2) * BLOCKS_PER_SIDE + (cell.col >> block_side_log2);
        let own = CLASSES * block + graph.class(tile);
        let suitable = substitutes[own].iter().copied().find(|&swatch| {
            let mut neighbouring = graph.neighbours(tile).map(|other| swatch_by_tile[other]);
            neighbouring.all(|other| distances[swatch][usize::from(other)] >= min_distance)
        });
        swatch_by_tile[tile] = suitable.unwrap_or(own) as u8;
    }
    swatch_by_tile
}

/// The distances from one swatch to the others. There is an entry for every `u8`, so that the loop
/// over millions of tiles needs no checks. Those that are no swatch's index are `f32::MAX`.
type Distances = [f32; 1 << u8::BITS];

fn distance_table(swatches: &[Rgb]) -> Vec<Distances> {
    let colours: Vec<Lab> = swatches.iter().copied().map(lab).collect();
    let mut table = vec![[f32::MAX; 1 << u8::BITS]; colours.len()];
    for a in 0..colours.len() {
        for b in 0..=a {
            let distance = colours[a].difference(colours[b]);
            table[a][b] = distance;
            table[b][a] = distance;
        }
    }
    table
}

/// Returns all swatches in the order in which they should stand in for `own`, which comes first.
///
/// The nearer is the better. But one that is too like another class of the same block is put back,
/// since the tile's neighbours would then have to change too.
fn best_substitutes(own: usize, distances: &[Distances], min_distance: f32) -> Vec<usize> {
    /// Costs are hundredths of a distance, so this counts as a distance of 10.
    const CLASH_COST: usize = 1000;

    let first_in_block = own - own % CLASSES;
    let mut substitutes: Vec<usize> = (0..distances.len()).collect();
    substitutes.sort_by_cached_key(|&swatch| {
        let clashes_in_block = (first_in_block..first_in_block + CLASSES)
            .any(|other| other != own && distances[other][swatch] < min_distance);
        (100.0 * distances[own][swatch]) as usize + if clashes_in_block { CLASH_COST } else { 0 }
    });
    substitutes
}
