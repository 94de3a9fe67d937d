//! The `distinct` palette on 32×32 and 64×64, where colours dealt at random would be confetti.
//! Each quadrant has a family of three, and the darkest picks out the centre tiles.

use super::patchwork::{CLASSES, Patchwork};
use super::repair::recolour;
use super::rgb::{Rgb, rgb};
use super::shades;
use super::swatches::SWATCHES;
use super::vision::Looks;

/// Blue, gold, green and purple, each with a swatch for each class. Swatches of two classes are
/// at least 23 apart, and 13 for colour-blind readers, whichever their families.
const FAMILIES: [[u32; CLASSES]; 4] = [
    [0xd3f6fa, 0x68b3ee, 0x4a62b8],
    [0xfaf3c2, 0xf4ad34, 0xa16b39],
    [0xe7f9c0, 0x4bc194, 0x24808a],
    [0xfcd9e6, 0xc790e0, 0x984c8c],
];
/// Shades stray from their swatches, which must make up for that.
const SLACK: f32 = 2.9;

pub(super) fn fills(board: &impl Patchwork) -> Vec<Rgb> {
    let half = board.side() / 2;
    let own = |tile| {
        let place = board.place(tile);
        CLASSES * (2 * (place.row / half) + place.col / half) + board.class(tile)
    };
    let mut dealt = Vec::from_iter((0..board.tiles()).map(|tile| own(tile) as u8));
    let mut swatches = Vec::from_iter(FAMILIES.into_iter().flatten().map(rgb));

    // Where a tiling is not the recursion's, tiles of one class touch and need more swatches.
    let is_beside_its_class =
        |tile| board.neighbours(tile).any(|other| board.class(other) == board.class(tile));
    if (0..board.tiles()).any(is_beside_its_class) {
        swatches.extend(SWATCHES.map(rgb));
        let looks = Vec::from_iter(swatches.iter().map(|&swatch| Looks::of(swatch)));
        let row = |a: &Looks| Vec::from_iter(looks.iter().map(|b| !a.may_touch(b, SLACK)));
        let clashes = Vec::from_iter(looks.iter().map(row));
        let nearest_first = |own: &Looks| {
            let mut order = Vec::from_iter(0..looks.len() as u8);
            order.sort_by_cached_key(|&other| own.distance(&looks[usize::from(other)]) as u32);
            order
        };
        let choices = Vec::from_iter(looks[..4 * CLASSES].iter().map(nearest_first));
        let clash = |a: u8, b: u8| clashes[usize::from(a)][usize::from(b)];
        recolour(board, &mut dealt, |tile| &choices[own(tile)], clash);
    }
    shades::of(&swatches, &dealt)
}
