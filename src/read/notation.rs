//! The ways in which a row, a column and a code stand for a tile, as in `1 4 3` or `0 3 UR`.

use std::fmt;

use crate::board::{Cell, Quadrant, number};

/// The usual names of a box's corners, in reading order.
const LETTERS: [[&str; 3]; 4] =
    [["UL", "TL", "NW"], ["UR", "TR", "NE"], ["LL", "BL", "SW"], ["LR", "BR", "SE"]];
/// Letters have the codes from this one on.
const FIRST_LETTER: i64 = i64::MIN;
/// Notations are tried on so many rows and columns at the top left.
const WINDOW: usize = 16;

/// A number, or the code of a corner's letters.
pub(super) fn code(token: &str) -> Option<i64> {
    number(token)
        .or_else(|| Some(FIRST_LETTER + LETTERS.iter().position(|it| it.contains(&token))? as i64))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Notation {
    /// Whether the cell is the L's elbow, rather than the top left of its 2×2 box.
    is_elbow: bool,
    first_code: i64,
    /// For each code, the corner of the box that the tile leaves empty.
    empty: [Quadrant; 4],
}

impl Notation {
    /// That of online judges.
    const USUAL: Self = Self { is_elbow: true, first_code: 1, empty: Quadrant::ALL };

    /// The one in which most of the tiles fit side by side on a board, if one stands out.
    pub fn of(tiles: impl Iterator<Item = (Cell, i64)>, side: usize) -> Option<Self> {
        let sample = tiles.filter(|(cell, _)| cell.row.max(cell.col) < WINDOW);
        let sample = Vec::from_iter(sample.take(WINDOW * WINDOW));
        let fit = |it: &Self| it.fitting(&sample, side, 0).max(it.fitting(&sample, side, 1));
        let usual = fit(&Self::USUAL);
        // Some notation or other fits any three tiles.
        let others = Self::all().take_while(|_| usual < sample.len() && sample.len() > 3);
        let others = Vec::from_iter(others.map(|it| (it, fit(&it))));
        let Some(&(best, most)) = others.iter().filter(|it| it.1 > usual).max_by_key(|it| it.1)
        else {
            return (2 * usual > sample.len()).then_some(Self::USUAL);
        };
        let agrees =
            |other: &Self| sample.iter().all(|&tile| other.cells(tile) == best.cells(tile));
        let is_clear = others.iter().all(|(other, fit)| *fit < most || agrees(other));
        (is_clear && 4 * most > 3 * sample.len()).then_some(best)
    }

    /// Numbers may name the corners in any order. Letters name the empty one, or the elbow's.
    fn all() -> impl Iterator<Item = Self> {
        let orders = (0..256).map(|digits| [0, 2, 4, 6].map(|at| Quadrant::ALL[digits >> at & 3]));
        let orders = orders.filter(|order| Quadrant::ALL.iter().all(|it| order.contains(it)));
        let letters =
            [[0, 1, 2, 3], [3, 2, 1, 0]].map(|it| (FIRST_LETTER, it.map(|at| Quadrant::ALL[at])));
        let codes = orders.flat_map(|order| [(0, order), (1, order)]).chain(letters);
        codes.flat_map(|(first_code, empty)| {
            [false, true].map(|is_elbow| Self { is_elbow, first_code, empty })
        })
    }

    /// How many tiles lie on a board that counts `from` 0 or 1, and on no earlier tile.
    fn fitting(&self, tiles: &[(Cell, i64)], side: usize, from: usize) -> usize {
        let mut is_taken = [[false; WINDOW + 1]; WINDOW + 1];
        let mut takes = |Cell { row, col }| {
            [row, col].iter().all(|index| (from..from + side).contains(index))
                && !std::mem::replace(&mut is_taken[row][col], true)
        };
        tiles.iter().filter(|&&tile| self.cells(tile).into_iter().all(&mut takes)).count()
    }

    /// With a code that it lacks, all three fall on one cell.
    pub fn cells(&self, (cell, code): (Cell, i64)) -> [Cell; 3] {
        let Some(&empty) = self.empty.get(code.wrapping_sub(self.first_code) as usize) else {
            return [cell; 3];
        };
        let step = |quadrant: Quadrant| (quadrant as isize / 2, quadrant as isize % 2);
        // The elbow is across from the empty corner.
        let (up, left) =
            if self.is_elbow { step(Quadrant::ALL[3 - empty as usize]) } else { (0, 0) };
        empty.others().map(step).map(|(down, right)| cell.offset(down - up, right - left))
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let meanings = [0, 1, 2, 3].map(|index| match self.first_code {
            FIRST_LETTER => format!("{} {}", LETTERS[index][0], self.empty[index].name()),
            first => format!("{} {}", first + index as i64, self.empty[index].name()),
        });
        let cell = if self.is_elbow { "its elbow" } else { "the top left of its 2×2 box" };
        write!(f, "{cell} and a code for its empty corner ({})", meanings.join(", "))
    }
}
