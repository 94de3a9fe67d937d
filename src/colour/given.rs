//! Dealing a caller's own colours so that tiles that touch differ.

use std::collections::VecDeque;

use fastrand::Rng;

use super::classes::{CLASSES, class_of};
use super::rgb::Rgb;
use crate::board::Tiling;

pub(super) fn fills(tiling: &Tiling, given: &[Rgb]) -> Vec<Rgb> {
    let colours = Vec::from_iter(without_repeats(given));
    let mut fills = first_deal(tiling, &colours);
    // With fewer than three colours, the search would be long and in vain.
    if colours.len() >= CLASSES {
        repair(tiling, &colours, &mut fills);
    }
    fills
}

pub(super) fn without_repeats(given: &[Rgb]) -> impl Iterator<Item = Rgb> {
    let is_new = |&index: &usize| !given[..index].contains(&given[index]);
    (0..given.len()).filter(is_new).map(|index| given[index])
}

pub(super) fn warning(tiling: &Tiling, fills: &[Rgb]) -> Option<String> {
    let clashing = (0..fills.len()).filter(|&tile| clashes(tiling, fills, tile, fills[tile]) > 0);
    // The pieces of a broken tile are given one colour on purpose.
    let count = clashing.filter(|&tile| tiling.tiles[tile].is_l()).count();
    (count > 0).then(|| {
        format!("too few colours: {count} tiles touch one of the same colour. Give more colours")
    })
}

/// Each class of tiles takes turns through a third of the colours.
fn first_deal(tiling: &Tiling, colours: &[Rgb]) -> Vec<Rgb> {
    let mut hands: [_; CLASSES] = std::array::from_fn(|class| {
        colours[class % colours.len()..].iter().step_by(CLASSES).cycle()
    });
    let fill = |tile| *hands[class_of(tiling, tile)].next().unwrap_or(&colours[0]);
    (0..tiling.tiles.len()).map(fill).collect()
}

/// Other tilings are left with clashes. A clashing tile takes the colour that the fewest of its
/// neighbours have, which passes the clash on until it meets a tile with a colour to spare.
fn repair(tiling: &Tiling, colours: &[Rgb], fills: &mut [Rgb]) {
    let mut suspects: VecDeque<usize> = (0..fills.len()).collect();
    // Fixed, so that a board always gets the same colours.
    let mut rng = Rng::with_seed(1);
    for _ in 0..100_000 + 4 * fills.len() {
        let Some(tile) = suspects.pop_front() else { return };
        if clashes(tiling, fills, tile, fills[tile]) > 0 {
            // Chance breaks ties, and now and then takes a step back out of a dead end.
            let cost = |colour: &&Rgb| 16 * clashes(tiling, fills, tile, **colour) + rng.u32(..20);
            fills[tile] = *colours.iter().min_by_key(cost).unwrap_or(&colours[0]);
            suspects.extend(tiling.neighbours(tile).filter(|&other| fills[other] == fills[tile]));
        }
    }
}

/// How many of a tile's neighbours have this colour.
fn clashes(tiling: &Tiling, fills: &[Rgb], tile: usize, colour: Rgb) -> u32 {
    let mut last = None;
    let alike = tiling.neighbours(tile).filter(|&other| fills[other] == colour);
    alike.filter(|&other| last.replace(other) != Some(other)).count() as u32
}
