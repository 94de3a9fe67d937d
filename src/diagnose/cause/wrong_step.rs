//! The first tile that went wrong: its call, where it belongs and where it went.

use super::numeral;
use crate::board::{Call, Cell, Tiling};

/// The first tile that is not as it should be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct WrongStep {
    /// The call that should place it.
    pub call: Call,
    /// The number that it should have, if the board's numbers tell.
    pub number: Option<i64>,
    /// Where it was written, though other tiles may have covered it since. Empty if it never
    /// was, or if that is not known.
    pub landed: Vec<Cell>,
    /// The cells that are left of the tiles before it, in their order, where numbers don't tell.
    pub earlier: Option<Vec<Cell>>,
    pub certainty: Certainty,
}

/// Whether a step is known to be the first that is wrong. If not, it is the earliest that shows it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Certainty {
    Certain,
    /// The tile of this number, or one before it, is the first wrong one.
    AtOrBefore(i64),
    /// The labels don't tell in which order the tiles were placed.
    Unordered,
}

impl WrongStep {
    /// Those of the tiles in `order` that were placed before it, if that is known.
    pub fn earlier_tiles(&self, tiling: &Tiling, order: &[usize]) -> Option<Vec<usize>> {
        if let Some(cells) = &self.earlier {
            let mut is_new = vec![true; tiling.tiles.len()];
            let tiles = cells.iter().filter_map(|&cell| tiling.owner(cell));
            return Some(tiles.filter(|&tile| std::mem::take(&mut is_new[tile])).collect());
        }
        let own = self.number?;
        let is_earlier = |&tile: &usize| {
            numeral::number(&tiling.grid, tiling.label(tile)).is_some_and(|number| number < own)
        };
        Some(order.iter().copied().filter(is_earlier).collect())
    }

    /// The cells to mark strongly: where the tile went, or else where it is missed.
    pub fn culprits(&self) -> Vec<Cell> {
        if self.landed.is_empty() { self.call.tile().into() } else { self.landed.clone() }
    }

    /// What is left of the tile on the board, or what is in its place if no numbers tell.
    pub fn own_tiles(&self, tiling: &Tiling) -> Vec<usize> {
        let is_own = |&cell: &Cell| self.is_in_place() || self.shows_at(tiling, cell);
        self.culprits().into_iter().filter(is_own).filter_map(|cell| tiling.owner(cell)).collect()
    }

    /// Whether only its number is wrong.
    pub fn is_in_place(&self) -> bool {
        self.landed == self.call.tile()
    }

    fn shows_at(&self, tiling: &Tiling, cell: Cell) -> bool {
        self.number.is_none_or(|own| numeral::number(&tiling.grid, tiling.grid[cell]) == Some(own))
    }

    /// What the frame, the rings and the hatching mean.
    pub fn key(&self, tiling: &Tiling) -> String {
        let spell = |number| numeral::spelling(&tiling.grid, number);
        let number = self.number.map(spell);
        let tile = |whose: &str| match &number {
            Some(number) if !self.is_in_place() => format!("{whose} tile, {number},"),
            _ => format!("{whose} tile"),
        };
        let tile = match self.certainty {
            Certainty::Certain => tile("The first call that goes wrong is framed. Its"),
            Certainty::AtOrBefore(latest) if self.number == Some(latest) => {
                tile("The run goes wrong at or before the framed call. Its")
            }
            Certainty::AtOrBefore(latest) => format!(
                "{} is the earliest that looks wrong (the run goes wrong at or before {}). It",
                tile("The framed call's"),
                spell(latest)
            ),
            Certainty::Unordered => tile("The earliest call that may be wrong is framed. Its"),
        };
        if self.is_in_place() {
            let should = number.map_or("a number of its own".into(), |it| format!("number {it}"));
            return format!("{tile} is in the right place, but should have {should}.");
        }
        let outcome = match &self.landed[..] {
            [] => "is not there",
            cells if cells.iter().all(|&cell| self.shows_at(tiling, cell)) => {
                "is on the hatched ones"
            }
            _ if self.certainty == Certainty::Certain => "went to the hatched ones",
            _ => "seems to have gone to the hatched ones",
        };
        format!("{tile} belongs on the ringed cells, but {outcome}.")
    }
}
