//! Dealing a caller's own colours so that tiles that touch differ.

use super::patchwork::{CLASSES, Patchwork};
use super::repair::recolour;
use super::rgb::Rgb;
use crate::board::Tiling;
use crate::error::{Diagnostic, Setting};

pub(super) fn fills(board: &impl Patchwork, given: &[Rgb]) -> Vec<Rgb> {
    let colours = Vec::from_iter(without_repeats(given));
    let mut fills = first_deal(board, &colours);
    // Tilings other than the recursion's are left with clashes. With fewer than three colours, the
    // search would be long and in vain.
    if colours.len() >= CLASSES {
        recolour(board, &mut fills, |_| &colours, |a, b| a == b);
    }
    fills
}

pub(super) fn without_repeats(given: &[Rgb]) -> impl Iterator<Item = Rgb> {
    let is_new = |&index: &usize| !given[..index].contains(&given[index]);
    (0..given.len()).filter(is_new).map(|index| given[index])
}

pub(super) fn warning(tiling: &Tiling, fills: &[Rgb]) -> Option<Diagnostic> {
    let clashing = (0..fills.len())
        .filter(|&tile| tiling.neighbours(tile).any(|other| fills[other] == fills[tile]));
    // The pieces of a broken tile are given one colour on purpose.
    let count = clashing.filter(|&tile| tiling.tiles[tile].is_l()).count();
    (count > 0).then(|| {
        Diagnostic::new(format!("too few colours: {count} tiles touch one of the same colour"))
            .or_set(Setting::Colours, "give more colours")
    })
}

/// Each class of tiles takes turns through a third of the colours.
fn first_deal(board: &impl Patchwork, colours: &[Rgb]) -> Vec<Rgb> {
    let mut hands: [_; CLASSES] = std::array::from_fn(|class| {
        colours[class % colours.len()..].iter().step_by(CLASSES).cycle()
    });
    let fill = |tile| *hands[board.class(tile)].next().unwrap_or(&colours[0]);
    (0..board.tiles()).map(fill).collect()
}
