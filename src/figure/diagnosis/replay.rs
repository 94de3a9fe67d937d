//! Replaying a program's output: its tiles in the order of their numbers.

use crate::board::Tiling;
use crate::figure::steps::Timeline;

impl Timeline {
    pub(in crate::figure) fn replay(&mut self, tiling: &Tiling, per_frame: usize) {
        let names = &tiling.grid.names;
        let mut order: Vec<usize> = (0..tiling.tiles.len()).collect();
        order.sort_by_cached_key(|&tile| {
            let number = names.number(tiling.label(tile));
            let word = number.is_none().then(|| Box::new(names.spell(tiling.label(tile))));
            (word.as_ref().map(|word| word.len() as u32), word, number, !tiling.tiles[tile].is_l())
        });
        // The stray pieces of a label were placed in one go.
        let placements: Vec<&[usize]> = order
            .chunk_by(|&a, &b| tiling.label(a) == tiling.label(b) && !tiling.tiles[b].is_l())
            .collect();
        for batch in placements.chunks(per_frame) {
            let [first, last] =
                [batch[0], batch[batch.len() - 1]].map(|tiles| names.brief(tiling.label(tiles[0])));
            let frame = self.step(if batch.len() == 1 {
                format!("Place tile {first}.")
            } else {
                format!("Place tiles {first} to {last}.")
            });
            batch.iter().copied().flatten().for_each(|&tile| self.arrive(tile, frame));
        }
    }
}
