//! Recolouring tiles until none clashes with a neighbour.

use std::collections::VecDeque;

use fastrand::Rng;

use super::patchwork::Patchwork;

/// A clashing tile takes the first of its `choices` that suits all its neighbours. Failing that, it
/// takes one that suits the most, which passes the clash on until it meets a tile with a colour to
/// spare. It gives up in the end, since there may be no solution.
pub(super) fn recolour<'a, Colour: Copy + 'a>(
    board: &impl Patchwork,
    colours: &mut [Colour],
    choices: impl Fn(usize) -> &'a [Colour],
    clash: impl Fn(Colour, Colour) -> bool,
) {
    let clashes = |colours: &[Colour], tile: usize, colour: Colour| {
        let mut last = None;
        let clashing = board.neighbours(tile).filter(|&other| clash(colours[other], colour));
        clashing.filter(|&other| last.replace(other) != Some(other)).count() as u32
    };
    let mut suspects: VecDeque<usize> = (0..colours.len()).collect();
    // Fixed, so that a board always gets the same colours.
    let mut rng = Rng::with_seed(1);
    for _ in 0..100_000 + 4 * colours.len() {
        let Some(tile) = suspects.pop_front() else { return };
        if clashes(colours, tile, colours[tile]) > 0 {
            let choices = choices(tile).iter().copied();
            let free = choices.clone().find(|&colour| clashes(colours, tile, colour) == 0);
            // Chance breaks ties, and now and then takes a step back out of a dead end.
            let cost = |&colour: &Colour| 16 * clashes(colours, tile, colour) + rng.u32(..20);
            let chosen = free.or_else(|| choices.min_by_key(cost)).unwrap_or(colours[tile]);
            colours[tile] = chosen;
            suspects.extend(board.neighbours(tile).filter(|&other| clash(colours[other], chosen)));
        }
    }
}
