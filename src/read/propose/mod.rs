//! Cheap proposers, which offer every reading that might be the board. They weigh none, and drop
//! only what its `neighbours` show to be a part of one.
//!
//! For each likely way to split lines (`splits`), the text is cut into `rows`. A board is then
//! some `runs` of those (`grids`), or one long row that is `fold`ed, or a `list` of tiles.

mod blank;
mod echo;
mod fold;
mod grids;
mod indices;
mod list;
mod neighbours;
mod prose;
mod rows;
mod runs;
mod splits;

pub(super) use indices::count_up_or_down;
pub(super) use prose::is_word;

use super::ReadOptions;
use super::reading::{Matrix, Reading};
use super::split::Split;
use super::text::Glance;
use crate::error::Limit;

/// How many rows each proposer may offer in all. They start at the end, where the answer is, so a
/// huge text only loses its earlier boards.
const ROWS_OFFERED: usize = 250_000;

/// Passes each reading of the text to `offer`.
pub(super) fn readings<'a>(
    text: &'a str,
    glance: &Glance,
    options: &ReadOptions,
    mut offer: impl FnMut(Reading<'a>),
) -> Result<(), Limit> {
    let lines = options.lines.clone().unwrap_or(1..=usize::MAX);
    let asked = options.asked.filter(|_| options.lines.is_none());
    for split in splits::splits(glance) {
        let mut rows = rows::rows(text, split, &lines)?;
        if asked.is_some_and(|asked| echo::starts_text(&rows, split, asked)) {
            rows.drain(..2);
        }
        let mut offer_all = |matrices: &mut dyn Iterator<Item = Matrix<'a>>| {
            let mut offered = 0;
            let has_room = |matrix: &Matrix| {
                offered += matrix.rows.len();
                offered <= ROWS_OFFERED
            };
            matrices.take_while(has_room).map(Reading::Matrix).for_each(&mut offer);
        };
        offer_all(&mut grids::matrices(text, &rows, split, options));
        if matches!(split, Split::Separators | Split::Words) {
            offer_all(&mut fold::matrices(text, &rows, split, options));
        }
        if split == Split::Separators {
            // A tile's own number may be on a line above its cells.
            rows.retain(|row| row.count > 1);
            list::lists(text, &rows, options).map(Reading::List).for_each(&mut offer);
        }
    }
    Ok(())
}
