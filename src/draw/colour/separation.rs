//! Keeps neighbours apart where fills come from several boards.
//!
//! A wrong board takes the fills of the expected one where the two agree, and in a replay a label
//! keeps one fill throughout. Either can bring two like fills side by side.

use std::collections::{BTreeSet, HashMap};

use super::distinct::SWATCHES;
use super::rgb::{Rgb, distance, rgb};
use super::{Colouring, Palette, greys};
use crate::board::Tiling;

impl Colouring<'_> {
    /// Returns the fills of each board of a sequence, such that a label never changes its fill. If
    /// its tile ends up where `model` has one, that is the fill which it has there.
    pub fn fills_by_label(self, tilings: &[&Tiling], model: &Tiling) -> Vec<Vec<Rgb>> {
        // Labels are numbered here as they first appear, so that they can be coloured like tiles.
        let mut numbers = HashMap::new();
        let mut label_fills = Vec::new();
        let mut touching: Vec<BTreeSet<usize>> = Vec::new();
        let mut numbers_by_board = Vec::new();
        for tiling in tilings {
            let mut number_by_tile = Vec::new();
            for (tile, fill) in self.fills(tiling, Some(model)).into_iter().enumerate() {
                let number = *numbers.entry(tiling.label(tile).0).or_insert(label_fills.len());
                if number == label_fills.len() {
                    label_fills.push(fill);
                    touching.push(BTreeSet::new());
                }
                // The last board that has a label decides, as its tile is most complete there.
                label_fills[number] = fill;
                number_by_tile.push(number);
            }
            for (tile, &number) in number_by_tile.iter().enumerate() {
                let others = tiling.neighbours(tile).map(|other| number_by_tile[other]);
                touching[number].extend(others.filter(|&other| other != number));
            }
            numbers_by_board.push(number_by_tile);
        }

        // Of two like neighbours, the later one changes, as it is the likelier to be wrong.
        let latest_first = (0..label_fills.len()).rev();
        self.separate(&mut label_fills, latest_first, |label| {
            touching[label].iter().copied().collect()
        });

        let fills_for =
            |numbers: &Vec<usize>| numbers.iter().map(|&number| label_fills[number]).collect();
        numbers_by_board.iter().map(fills_for).collect()
    }

    /// Gives each of the `changeable` tiles that looks like a neighbour the fill that is the
    /// farthest from all its neighbours.
    pub(super) fn separate(
        self,
        fills: &mut [Rgb],
        changeable: impl IntoIterator<Item = usize>,
        neighbours: impl Fn(usize) -> Vec<usize>,
    ) {
        // A fill is too like another only if the palette itself would never put them side by side.
        let (choices, min_distance) = match self.palette {
            Palette::Level | Palette::Orientation | Palette::Outline => return,
            _ if !self.given().is_empty() => (self.given().to_vec(), 1.0),
            Palette::Distinct => (SWATCHES.map(rgb).to_vec(), 10.0),
            Palette::Grey => (greys(self.theme)[1..].to_vec(), 1.0),
        };
        for tile in changeable {
            let others = neighbours(tile);
            let clearance = |fill: Rgb| {
                others.iter().map(|&other| distance(fill, fills[other])).fold(f32::MAX, f32::min)
            };
            if clearance(fills[tile]) >= min_distance {
                continue;
            }
            let farthest = choices.iter().max_by_key(|&&fill| clearance(fill) as u32);
            fills[tile] = farthest.copied().unwrap_or(fills[tile]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Dialect, Problem};
    use crate::draw::colour::Theme;

    fn solved(row: usize, col: usize) -> Tiling {
        Problem::new(3, Cell::new(row, col)).unwrap().solve(Dialect::Assignment)
    }

    #[test]
    fn neighbours_differ_on_boards_that_borrow_their_fills() {
        let colouring = Colouring { palette: Palette::Distinct, asked: &[], theme: &Theme::LIGHT };
        let model = solved(1, 2);
        let first = solved(7, 7);
        for index in 0..64 {
            let second = solved(index / 8, index % 8);
            let sequence = colouring.fills_by_label(&[&first, &second], &model);
            let alone = colouring.fills(&second, Some(&model));
            for (tiling, fills) in
                [(&first, &sequence[0]), (&second, &sequence[1]), (&second, &alone)]
            {
                for tile in 0..fills.len() {
                    let is_far = |other: usize| distance(fills[tile], fills[other]) >= 10.0;
                    assert!(tiling.neighbours(tile).all(is_far), "hole {index}, tile {tile}");
                }
            }
        }
    }
}
