//! How far a matrix's equal labels hang together as tiles do, and not as a trace's numbers do.

use crate::board::{Label, Tiling};
use crate::read::ReadOptions;
use crate::read::bits::{Score, sum};
use crate::read::marks::is_spelled_as_hole;
use crate::read::propose::is_word;
use crate::read::reading::{Matrix, TRACE_WIDTH, is_junk};

/// So many columns tell as much as all of them.
const COLUMNS: usize = 16;

pub(super) fn of(matrix: &Matrix, options: &ReadOptions) -> Score {
    let mut grid = matrix.grid(COLUMNS);
    matrix.insert_blank(&mut grid);
    let tiling = Tiling::new(grid, None);
    let names = &tiling.grid.names;
    let mut is_seen = vec![false; names.capacity()];
    let (mut bits, mut words, mut has_hole) = (0.0, 0.0, false);
    let (mut labels, mut ls, mut own_ls) = (0, 0, 0);
    for (index, tile) in tiling.tiles.iter().enumerate() {
        let label = tiling.label(index);
        let is_reused = std::mem::replace(&mut is_seen[label.index()], true);
        let is_lone = tile.size() == 1;
        let may_be_hole = is_lone && !is_reused && !has_hole;
        let is_mark = may_be_hole && is_spelled_as_hole(names, label);
        bits += sum([
            (tile.is_l(), 5.0),
            (is_mark, if matrix.blank.is_some() { -3.0 } else { 3.0 }),
            // No trace has such numbers, but a loop that runs too far prints them.
            (matrix.width <= TRACE_WIDTH && names.number(label).is_some_and(is_junk), 2.0),
            (may_be_hole && label == Label(0), 1.0),
            (is_reused, -2.0),
        ]);
        words += sum([(is_lone && names.word(label).is_some_and(is_word), 3.0)]);
        labels += usize::from(!is_reused);
        ls += usize::from(tile.is_l());
        own_ls += usize::from(tile.is_l() && !is_reused);
        has_hole |= is_mark;
    }

    // Each cell that joins an equal one is a little evidence, as in an uncovered region.
    let covered = tiling.grid.labels.iter().filter(|label| label.is_tile()).count();
    bits += 0.5 * (covered - tiling.tiles.len()) as f32;

    let (height, width) = (matrix.rows.len(), matrix.width);
    let has_size = height == width
        && width > 1
        && options.asked.map_or(width.is_power_of_two(), |asked| asked.side() == width);
    let is_even = matrix.blank.is_some() || matrix.rows.iter().all(|row| row.count == width);
    // The last column that is looked at cuts through tiles.
    let allowed = if width > COLUMNS { 1 + height } else { 1 };
    let is_tiled = tiling.grid.labels.len() - 3 * ls <= allowed;
    Score {
        // However wrong its labels are, a board may be what a broken program printed.
        bits: bits.max(-3.0) - words,
        passes: is_even && is_tiled && (has_size || options.allows_any_shape()),
        has_tiles: ls > 0 || labels > 2,
        is_mostly_ls: 6 * own_ls >= tiling.grid.labels.len(),
        has_hole,
        is_table: false,
    }
}
