//! Replaying a program's output: its tiles in the order of their numbers, up to the first that is
//! wrong.

use super::captions;
use super::spot::Spot;
use super::timeline::Timeline;
use crate::board::Tiling;
use crate::diagnose::cause::Hint;
use crate::draw::figure::style::Style;

impl Timeline {
    pub(super) fn replay(
        &mut self,
        tiling: &Tiling,
        hint: Option<&Hint>,
        style: &Style,
        per_frame: usize,
    ) {
        let mut order = by_label(tiling);
        if style.no_marks || tiling.faults().is_empty() {
            return self.place_in_turn(tiling, &order, per_frame);
        }
        // Cells that are merely left empty, as in an exam's question, are no reason to stop early.
        let is_misshapen = !tiling.faults.at_fault.is_empty();
        let hint = hint.filter(|hint| hint.kind.is_cause() || is_misshapen);
        let step = hint.and_then(|hint| hint.step.as_ref());
        let wrong = match step.and_then(|step| Some((step, step.earlier_tiles(tiling, &order)?))) {
            Some((step, earlier)) => {
                order = earlier;
                step.own_tiles(tiling)
            }
            None => {
                let is_faulty = |&tile: &usize| tiling.is_at_fault(tiling.tiles[tile].first());
                let mut rest =
                    order.split_off(order.iter().position(is_faulty).unwrap_or(order.len()));
                let label = rest.first().map(|&tile| tiling.label(tile));
                rest.retain(|&tile| Some(tiling.label(tile)) == label);
                rest
            }
        };
        self.place_in_turn(tiling, &order, per_frame);
        let why = hint.map(Hint::sentence).or_else(|| first_fault(tiling, &wrong));
        let key = hint.and_then(|hint| hint.key(tiling));
        let caption = format!(
            "{} {}",
            key.as_deref().unwrap_or("It goes wrong at or before this step."),
            why.unwrap_or_default()
        );
        let frame = match step {
            Some(step) => self.step_of(step.call, caption),
            None => self.step(caption),
        };
        let new: Vec<_> = wrong.into_iter().filter(|&tile| self.tile(tile).is_none()).collect();
        new.into_iter().for_each(|tile| self.arrive(tile, frame));
        self.stop_at(frame, step.map(|step| Spot::of(step, tiling)));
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
fn by_label(tiling: &Tiling) -> Vec<usize> {
    let names = &tiling.grid.names;
    let mut order: Vec<usize> = (0..tiling.tiles.len()).collect();
    order.sort_by_cached_key(|&tile| {
        let number = names.number(tiling.label(tile));
        let word = number.is_none().then(|| Box::new(names.spell(tiling.label(tile))));
        (word.as_ref().map(|word| word.len() as u32), word, number, !tiling.tiles[tile].is_l())
    });
    order
}

/// The fault of these tiles, or else the board's first.
fn first_fault(tiling: &Tiling, tiles: &[usize]) -> Option<String> {
    let is_there = |cell| tiling.owner(cell).is_some_and(|tile| tiles.contains(&tile));
    let own = tiling.faults().iter().position(|fault| fault.cells.iter().copied().any(is_there));
    let index = own.unwrap_or(0);
    Some(captions::fault(index, tiling.faults().get(index)?))
}
