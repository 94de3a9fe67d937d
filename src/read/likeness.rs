//! How much some rows look like a tiling, as opposed to a table or a trace.

use super::rows::{Row, SAMPLE};

/// How far equal labels hang together. In a tiling, every cell but the hole touches an equal one,
/// and a third of them are the elbow of an L.
pub(super) struct Likeness {
    cells: usize,
    joined: usize,
    elbows: usize,
    /// Whether one cell is plainly a hole.
    pub is_marked: bool,
}

impl Likeness {
    pub fn of(rows: &[Row]) -> Self {
        let sample: Vec<Vec<&str>> =
            rows.iter().take(SAMPLE).map(|row| row.tokens().take(SAMPLE).collect()).collect();
        let marks = sample.iter().flatten().filter(|token| ["-1", "X", "#"].contains(token));
        let mut likeness = Self { cells: 0, joined: 0, elbows: 0, is_marked: marks.count() == 1 };
        for (row, tokens) in sample.iter().enumerate() {
            for (col, token) in tokens.iter().enumerate() {
                let equal = |row: usize, col: usize| {
                    sample.get(row).and_then(|tokens| tokens.get(col)) == Some(token)
                };
                let across = equal(row, col.wrapping_sub(1)) || equal(row, col + 1);
                let down = equal(row.wrapping_sub(1), col) || equal(row + 1, col);
                likeness.cells += 1;
                likeness.joined += usize::from(across || down);
                likeness.elbows += usize::from(across && down);
            }
        }
        likeness
    }

    /// Enough for rows that have a board's shape.
    pub fn is_fair(&self) -> bool {
        10 * self.joined >= 7 * self.cells && 10 * self.elbows >= self.cells
    }

    /// Enough to cut a board out of other rows, or to fold one from a line.
    pub fn is_strong(&self) -> bool {
        self.joined + 1 + self.cells / 12 >= self.cells && 4 * self.elbows >= self.cells
    }

    /// Enough for a square of a board's size, however broken.
    pub fn is_slight(&self) -> bool {
        self.is_marked || 2 * self.joined >= self.cells && self.elbows > 0
    }

    /// Higher for a likelier tiling. Solid blocks have more elbows than Ls, but are no likelier.
    pub fn score(&self) -> usize {
        if self.elbows == self.cells {
            (4 * self.cells / 3).saturating_sub(1)
        } else {
            self.joined + self.elbows
        }
    }
}
