//! Placing tiles one after another.

use super::timeline::{Marks, Timeline};
use crate::board::{Call, Tiling};

/// The tiles that [`Sequence::Tiles`](crate::Sequence::Tiles) places, as indices of a tiling's
/// tiles. Those that are not listed never appear.
pub(crate) struct TileOrder {
    /// The tiles to place in turn.
    pub tiles: Vec<usize>,
    /// A frame after those, from which the board's faults are marked.
    pub last_step: Option<LastStep>,
}

/// The frame at which a replay stops. A replay that has one always shows its captions.
pub(crate) struct LastStep {
    /// The tiles that appear in it, unless they are there already.
    pub tiles: Vec<usize>,
    pub caption: String,
    /// The call that the recursion tree shows as running.
    pub call: Option<Call>,
    /// The one place to point at. Without it, the board's faults are numbered.
    pub marks: Option<Marks>,
}

impl Timeline {
    pub(super) fn replay(&mut self, tiling: &Tiling, order: Option<TileOrder>, per_frame: usize) {
        let order =
            order.unwrap_or_else(|| TileOrder { tiles: tiles_by_label(tiling), last_step: None });
        self.place_in_turn(tiling, &order.tiles, per_frame);
        let Some(last_step) = order.last_step else { return };
        let frame = match last_step.call {
            Some(call) => self.step_of(call, last_step.caption),
            None => self.step(last_step.caption),
        };
        for tile in last_step.tiles {
            if self.tile(tile).is_none() {
                self.arrive(tile, frame);
            }
        }
        self.stop_at(frame, last_step.marks);
    }

    fn place_in_turn(&mut self, tiling: &Tiling, order: &[usize], per_frame: usize) {
        // The stray pieces of a label were placed in one go.
        let placements: Vec<&[usize]> = order
            .chunk_by(|&a, &b| tiling.label(a) == tiling.label(b) && !tiling.tiles[b].is_l())
            .collect();
        for batch in placements.chunks(per_frame) {
            let [first, last] = [batch[0], batch[batch.len() - 1]]
                .map(|tiles| tiling.grid.names.brief(tiling.label(tiles[0])));
            let cells: usize = batch[0].iter().map(|&tile| tiling.tiles[tile].size()).sum();
            let frame = self.step(match batch.len() {
                1 if cells < 3 => {
                    format!("Place tile {first}. Only this much of it is left in the output.")
                }
                1 => format!("Place tile {first}."),
                _ => format!("Place tiles {first} to {last}."),
            });
            batch.iter().copied().flatten().for_each(|&tile| self.arrive(tile, frame));
        }
    }
}

/// The tiles in the order of their labels: numbers first, then words.
pub(crate) fn tiles_by_label(tiling: &Tiling) -> Vec<usize> {
    let names = &tiling.grid.names;
    let mut order: Vec<usize> = (0..tiling.tiles.len()).collect();
    order.sort_by_cached_key(|&tile| {
        let number = names.number(tiling.label(tile));
        let word = number.is_none().then(|| Box::new(names.spell(tiling.label(tile))));
        (word.as_ref().map(|word| word.len() as u32), word, number, !tiling.tiles[tile].is_l())
    });
    order
}
