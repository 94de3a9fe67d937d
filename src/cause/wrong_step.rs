//! The first tile that went wrong: its call, where it belongs and where it went.

use super::HintKind;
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
    /// A cell of each tile before it, where numbers are used again and so don't tell.
    pub earlier: Option<Vec<Cell>>,
}

impl WrongStep {
    /// Those of the tiles in `order` that were placed before it, if that is known.
    pub fn earlier_tiles(&self, tiling: &Tiling, order: &[usize]) -> Option<Vec<usize>> {
        if let Some(cells) = &self.earlier {
            let mut tiles: Vec<_> = cells.iter().filter_map(|&cell| tiling.owner(cell)).collect();
            tiles.dedup();
            return Some(tiles);
        }
        let own = self.number?;
        let is_earlier = |&tile: &usize| {
            tiling.grid.names.number(tiling.label(tile)).is_some_and(|number| number < own)
        };
        Some(order.iter().copied().filter(is_earlier).collect())
    }

    /// The cells to mark strongly: where the tile went, or else where it is missed.
    pub fn culprits(&self) -> Vec<Cell> {
        if self.landed.is_empty() { self.call.tile().into() } else { self.landed.clone() }
    }

    /// What is left of the tile on the board, or what is in its place if no numbers tell.
    pub fn own_tiles(&self, tiling: &Tiling) -> Vec<usize> {
        let is_own = |&tile: &usize| {
            let number = tiling.grid.names.number(tiling.label(tile));
            self.earlier.is_some() || self.number.is_none_or(|own| number == Some(own))
        };
        self.culprits().into_iter().filter_map(|cell| tiling.owner(cell)).filter(is_own).collect()
    }

    /// Whether only its number is wrong.
    pub fn is_in_place(&self) -> bool {
        self.landed == self.call.tile()
    }

    /// What the frame, the rings and the hatching mean.
    pub fn key(&self, tiling: &Tiling, kind: HintKind) -> String {
        let names = &tiling.grid.names;
        let number = self.number.map(|number| format!("{number:00$}", names.digits.min(20)));
        if self.is_in_place() {
            let should =
                number.map_or("a number of its own".into(), |number| format!("number {number}"));
            return format!(
                "The first call that goes wrong is framed. Its tile is in the right place, but \
                 should have {should} on all three cells."
            );
        }
        let tile = number.map_or("Its tile".into(), |number| format!("Its tile, {number},"));
        let is_own = |&cell: &Cell| {
            self.number.is_none_or(|own| names.number(tiling.grid[cell]) == Some(own))
        };
        let outcome = match self.landed[..] {
            [] if kind.is_cause() => "but is never placed there",
            [] => "but is not there",
            _ if self.landed.iter().all(is_own) => "but went to the hatched ones",
            _ => "but went to the hatched ones, where it was written over",
        };
        format!(
            "The first call that goes wrong is framed. {tile} belongs on the ringed cells, \
             {outcome}."
        )
    }
}
