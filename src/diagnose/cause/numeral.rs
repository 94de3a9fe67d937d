//! The number that a label stands for. Letters count on from the digits, as in base 36.

use crate::board::{Grid, Label};

pub(crate) fn number(grid: &Grid, label: Label) -> Option<i64> {
    grid.names.number(label).or_else(|| {
        let letter: char = grid.names.word(label).filter(|_| label.is_tile())?.parse().ok()?;
        letter.to_digit(36).map(i64::from)
    })
}

/// How the board spells a number, or would if it had it.
pub(super) fn spelling(grid: &Grid, wanted: i64) -> String {
    match grid.labels.iter().find(|&&label| number(grid, label) == Some(wanted)) {
        Some(&label) => grid.names.brief(label),
        None => grid.names.padded(wanted),
    }
}
