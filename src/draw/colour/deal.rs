//! Dealing swatches to tiles like cards, so that all are used equally and neighbours go together.

use std::collections::VecDeque;

use fastrand::Rng;

use super::patchwork::Patchwork;

/// A set of swatches, a bit for each.
pub(super) type Swatches = u128;

/// Fixed, so that a board always gets the same colours. Any seed keeps the promises.
const SEED: u64 = 28;

/// A swatch for each tile. `compatible` has the swatches that may lie beside each one. No swatch
/// comes twice unless there are more tiles than swatches.
pub(super) fn deal(board: &impl Patchwork, compatible: &[Swatches]) -> Vec<u8> {
    let (tiles, full) = (board.tiles(), (1 << compatible.len()) - 1);
    let (mut rng, mut deck) = (Rng::with_seed(SEED), full);
    let (mut dealt, mut clashing) = (Vec::<u8>::with_capacity(tiles), VecDeque::new());
    for tile in 0..tiles {
        let beside = board.neighbours(tile).filter_map(|other| dealt.get(other));
        let mut allowed =
            beside.fold(full, |allowed, &swatch| allowed & compatible[usize::from(swatch)]);
        if allowed & deck == 0 && tiles > compatible.len() {
            deck = full;
        }
        if allowed & deck == 0 {
            allowed = full;
            clashing.push_back(tile);
        }
        let start = rng.u32(..compatible.len() as u32);
        let swatch =
            (start + (allowed & deck).rotate_right(start).trailing_zeros()) % Swatches::BITS;
        deck &= !(1 << swatch);
        dealt.push(swatch as u8);
    }
    repair(board, compatible, &mut dealt, clashing, &mut rng);
    dealt
}

/// Swaps the swatches of clashing tiles with others' until none clash. It gives up in the end,
/// since a broken board may have no solution.
fn repair(
    board: &impl Patchwork,
    compatible: &[Swatches],
    dealt: &mut [u8],
    mut suspects: VecDeque<usize>,
    rng: &mut Rng,
) {
    const MAX_SWAPS: usize = 500_000;
    let clashes = |dealt: &[u8], tile: usize| {
        board
            .neighbours(tile)
            .filter(|&other| compatible[usize::from(dealt[tile])] >> dealt[other] & 1 == 0)
            .count()
    };
    for attempt in 0..MAX_SWAPS {
        let Some(tile) =
            std::iter::from_fn(|| suspects.pop_front()).find(|&tile| clashes(dealt, tile) > 0)
        else {
            return;
        };
        let mut any = || rng.u32(..dealt.len() as u32) as usize;
        // Harmless swaps between other tiles open up new ones for this tile.
        let (a, b) = (if attempt % 2 == 0 { tile } else { any() }, any());
        let before = clashes(dealt, a) + clashes(dealt, b);
        dealt.swap(a, b);
        // A rare step back gets out of a dead end.
        let allowance = usize::from(rng.u32(..1000) == 0);
        if clashes(dealt, a) + clashes(dealt, b) > before + allowance {
            dealt.swap(a, b);
        } else {
            suspects.extend([a, b].into_iter().filter(|&swapped| swapped != tile));
        }
        suspects.push_back(tile);
    }
}
