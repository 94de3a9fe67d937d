//! How far the tiles of a list are Ls that fit on its board.

use crate::board::Label;
use crate::read::ReadOptions;
use crate::read::bits::{Score, sum};
use crate::read::reading::{List, is_l};

pub(in crate::read) fn of_list(list: &List, options: &ReadOptions) -> Score {
    let grid = list.grid();
    let (mut bits, mut sound) = (-6.0, 0);
    for (tile, number) in list.tiles.iter().zip(0..) {
        let (is_l, labels) = (is_l(tile.cells), list.cells(tile).map(|cell| grid.get(cell)));
        let is_sound = is_l && labels == [Some(Label(number)); 3];
        // Any three small numbers are a cell and a code, but few six are an L.
        bits += if list.notation.is_some() { 2.0 } else { 5.0 };
        bits -= sum([(!is_l, 9.0), (labels.contains(&None), 4.0), (!is_sound, 1.5)]);
        sound += usize::from(is_sound);
    }
    let has_count = 3 * list.tiles.len() + 1 == grid.labels.len();
    let is_complete = sound == list.tiles.len() && (has_count || options.allows_any_shape());
    let is_asked = options.asked.is_some_and(|asked| grid.fits(&asked));
    // One tile's count proves nothing: `1 1`, `1 2`, `2 2` are as well two Ls on a 3×2 board.
    let is_telling =
        2 * sound > list.tiles.len() && (sound > 1 || is_asked) && !options.allows_any_shape();
    bits += sum([(is_complete, 3.0), (has_count && is_telling, 5.0), (is_asked, 3.0)]);
    Score {
        bits,
        passes: is_complete && (is_asked || options.asked.is_none()),
        has_tiles: true,
        is_mostly_ls: true,
        has_hole: false,
        is_table: false,
    }
}
