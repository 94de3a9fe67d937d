//! Weighs a reading: which of the [`weights`] apply to it, and what they add up to.

use super::ReadOptions;
use super::list::{TileList, is_l};
use super::marks::is_spelled_as_hole;
use super::matrix::{Matrix, is_counting, is_junk};
use super::rows::{TEXT_GAP, TRACE_WIDTH};
use super::split::{Split, is_word};
use super::text::{line_start, offset_in};
use super::weights;
use crate::board::{Label, Tiling, number};

/// How likely a reading is a board, and what was seen of it on the way.
#[derive(Clone, Copy)]
pub(super) struct Likelihood {
    /// The score, without the prior.
    pub bits: f32,
    /// Whether it looks like a correct answer. Only the verdict says whether it is one.
    pub looks_correct: bool,
    /// Whether it has more than a hole and a filler.
    pub has_tiles: bool,
    /// Whether at least half of its cells are in Ls with labels of their own.
    pub is_mostly_ls: bool,
    /// Whether one cell has a hole's usual mark.
    pub has_hole: bool,
    /// Whether it looks like a table of results or a trace, whatever its size.
    pub is_table: bool,
}

/// Weighs a matrix by its labels, its shape and the edits that it took.
pub(super) fn weigh_matrix(matrix: &Matrix, options: &ReadOptions) -> Likelihood {
    // So many columns tell as much as all of them, and a large board has many readings.
    const COLUMNS_LOOKED_AT: usize = 16;
    let mut grid = matrix.to_grid(COLUMNS_LOOKED_AT);
    matrix.insert_blank(&mut grid);
    let cells = grid.labels.len();
    let tally = tally_labels(&Tiling::new(grid, None), matrix);

    let height = matrix.height();
    let width = matrix.width;
    let has_right_side = options.asked_side().map_or(width.is_power_of_two(), |side| side == width);
    let has_right_size = height == width && width > 1 && has_right_side;
    let is_even = matrix.blank.is_some() || matrix.rows.iter().all(|row| row.count == width);
    // Besides the hole, a cell in each row may belong to a tile that goes on out of sight.
    let spare_cells = if width > COLUMNS_LOOKED_AT { 1 + height } else { 1 };
    let is_tiled = cells - 3 * tally.ls <= spare_cells;

    let is_table = is_table(matrix);
    Likelihood {
        bits: tally.bits + weigh_shape(matrix, is_table, options) + weigh_edits(matrix),
        looks_correct: is_even && is_tiled && (has_right_size || options.allows_any_shape()),
        has_tiles: tally.ls > 0 || tally.labels > 2,
        is_mostly_ls: 2 * (3 * tally.ls_with_own_label) >= cells,
        has_hole: tally.has_hole,
        is_table,
    }
}

/// What a matrix's groups of equal labels are like.
#[derive(Default)]
struct LabelTally {
    bits: f32,
    /// How many different labels there are.
    labels: usize,
    ls: usize,
    /// How many of the Ls are the first to have their label.
    ls_with_own_label: usize,
    has_hole: bool,
}

/// Weighs how far equal labels hang together as tiles do, and not as a trace's numbers do.
fn tally_labels(tiling: &Tiling, matrix: &Matrix) -> LabelTally {
    use weights::labels::*;
    let names = &tiling.grid.names;
    let mut tally = LabelTally::default();
    let mut is_seen = vec![false; names.capacity()];
    let mut lone_words = 0;

    // A "tile" here is any connected group of cells with one label.
    for (index, tile) in tiling.tiles.iter().enumerate() {
        let label = tiling.label(index);
        let is_new = !std::mem::replace(&mut is_seen[label.index()], true);
        let is_lone = tile.size() == 1;
        if is_new {
            tally.labels += 1;
        } else {
            tally.bits += RECURRING_LABEL;
        }
        if tile.is_l() {
            tally.bits += L_TILE;
            tally.ls += 1;
            tally.ls_with_own_label += usize::from(is_new);
        }
        if is_lone && is_new && !tally.has_hole {
            if is_spelled_as_hole(names, label) {
                tally.bits += if matrix.blank.is_some() { SECOND_HOLE } else { HOLE_MARK };
                tally.has_hole = true;
            } else if label == Label(0) {
                tally.bits += LONE_ZERO;
            }
        }
        if matrix.width <= TRACE_WIDTH && names.number(label).is_some_and(is_junk) {
            tally.bits += JUNK;
        }
        if is_lone && names.word(label).is_some_and(is_word) {
            lone_words += 1;
        }
    }

    let labelled_cells = tiling.grid.labels.iter().filter(|label| label.is_tile()).count();
    tally.bits += JOINED_CELL * (labelled_cells - tiling.tiles.len()) as f32;
    // Words count below the floor too, since no program is so broken that it prints a sentence.
    tally.bits = tally.bits.max(FLOOR) + LONE_WORD * lone_words as f32;
    tally
}

/// Weighs a matrix's size, and how far it is from the square that was expected.
fn weigh_shape(matrix: &Matrix, is_table: bool, options: &ReadOptions) -> f32 {
    use weights::shape::*;
    let height = matrix.height();
    let width = matrix.width;

    // The weight of a size lies on a line through 2×2 and 4×4, and on a steeper one from there on.
    let n = (height.min(width) as f32).log2();
    let slope = if n < 2.0 { SIDE_4 - SIDE_2 } else { DOUBLING };
    let size = SIDE_4 + slope * (n - 2.0);
    if options.allows_any_shape() && height > 1 {
        return size;
    }

    let surplus_cells = height.saturating_sub(width + 1) * (width + 2);
    let mut bits = (SURPLUS_CELL * surplus_cells as f32).max(SURPLUS_FLOOR);
    if height != width || !width.is_power_of_two() || width == 1 {
        bits += NOT_A_SQUARE;
    }
    if options.asked_side().is_some_and(|side| side.abs_diff(width) > 1) {
        bits += OTHER_SIZE;
    }
    if is_table {
        bits += TABLE;
    }
    size + bits
}

/// Returns whether three or more rows are a trace, or a table of results. The first column of that
/// counts or doubles, as n and the side do.
pub(super) fn is_table(matrix: &Matrix) -> bool {
    if matrix.height() < 3 {
        return false;
    }
    let is_double = |(above, below)| {
        number(above).is_some_and(|above| above > 0 && number(below) == above.checked_mul(2))
    };
    is_counting(column(matrix, 0))
        || column(matrix, 0).zip(column(matrix, 0).skip(1)).all(is_double)
        || is_trace(matrix)
}

/// Returns whether the rows are a trace of calls, such as `0 4 2`: a row, a column and then a block
/// size. A trace has only small numbers, so no `-1` for a hole, and no call twice running.
fn is_trace(matrix: &Matrix) -> bool {
    let is_block_size =
        |token: &str| token.parse().is_ok_and(|size: u32| size > 1 && size.is_power_of_two());
    matrix.width <= TRACE_WIDTH
        && (2..matrix.width).any(|col| column(matrix, col).all(is_block_size))
        && matrix.all_tokens().all(|token| token.parse::<u8>().is_ok())
        && matrix.rows.windows(2).all(|pair| pair[0].text != pair[1].text)
}

/// Returns the tokens of a column, from the rows that reach it.
fn column<'a>(matrix: &Matrix<'a>, col: usize) -> impl Iterator<Item = &'a str> {
    matrix.rows.iter().filter_map(move |row| matrix.tokens(row).nth(col))
}

/// Weighs all that it takes to make the matrix's text a grid.
fn weigh_edits(matrix: &Matrix) -> f32 {
    use weights::edits::*;
    let mut bits = weigh_text_among_rows(matrix);
    if matrix.split != Split::Separators {
        bits += UNUSUAL_SPLIT;
    }
    if matrix.split == Split::Characters && !matrix.rows[0].text.contains(char::is_alphabetic) {
        bits += DIGITS_AS_CELLS;
    }
    if matrix.is_folded {
        bits += FOLD;
    }
    if matrix.index_columns > 0 {
        bits += DROPPED_INDICES + FURTHER_INDEX * (matrix.height() - 1) as f32;
    }
    if matrix.are_indices_apart {
        bits += INDICES_APART;
    }
    if matrix.blank.is_some() {
        bits += BLANK_HOLE;
    } else {
        let ragged_rows = matrix.rows.iter().filter(|row| row.count != matrix.width).count();
        bits += RAGGED_ROW * ragged_rows as f32;
        if matrix.is_last && matrix.last_row().count < matrix.width {
            bits += CUT_OFF;
        }
    }
    if matrix.is_crowded_above {
        bits += CROWDED_ABOVE;
    }
    if matrix.is_crowded_below {
        bits += CROWDED_BELOW;
    }
    bits
}

/// Weighs the gaps and the words between a matrix's first cell and its last.
fn weigh_text_among_rows(matrix: &Matrix) -> f32 {
    use weights::edits::*;
    let usual_gap = matrix.usual_gap();
    let name = matrix.row_name();
    let has_names = name.is_some() && matrix.rows[1..].iter().all(|row| row.prefix == name);

    let mut bits = 0.0;
    if usual_gap == TEXT_GAP {
        bits += TEXT_BETWEEN_ALL_ROWS;
    }
    if has_names {
        bits += NAMED_ROWS;
    }
    for (above, row) in matrix.rows.iter().zip(&matrix.rows[1..]) {
        if row.gap > usual_gap {
            bits += WIDER_GAP;
            if row.gap == TEXT_GAP {
                bits += TEXT_IN_GAP;
            }
        }
        if row.prefix.is_some() && !has_names {
            bits += WORDS_BEFORE_ROW;
        }
        if above.has_suffix {
            bits += WORDS_AFTER_ROW;
        }
    }
    bits
}

/// Weighs how far the tiles of a list are Ls that fit on its board.
pub(super) fn weigh_list(list: &TileList, options: &ReadOptions) -> Likelihood {
    use weights::list::*;
    let grid = list.to_grid();
    let mut bits = START;
    let mut sound_tiles = 0;
    for (tile, number) in list.tiles.iter().zip(0..) {
        let labels = list.cells(tile).map(|cell| grid.get(cell));
        let is_l = is_l(tile.cells);
        let mut tile_bits = if list.notation.is_some() { CODED_TILE } else { TILE_OF_CELLS };
        if !is_l {
            tile_bits += NOT_AN_L;
        }
        if labels.contains(&None) {
            tile_bits += OFF_BOARD;
        }
        if is_l && labels == [Some(Label(number)); 3] {
            sound_tiles += 1;
        } else {
            tile_bits += FAULTY_TILE;
        }
        bits += tile_bits;
    }

    let tiles = list.tiles.len();
    let has_right_count = 3 * tiles + 1 == grid.labels.len();
    let is_complete = sound_tiles == tiles && (has_right_count || options.allows_any_shape());
    let has_asked_size = options.asked.is_some_and(|asked| grid.fits(&asked));
    // One tile's count proves nothing: `1 1`, `1 2`, `2 2` are as well two Ls on a 3×2 board.
    let is_count_telling = 2 * sound_tiles > tiles
        && (sound_tiles > 1 || has_asked_size)
        && !options.allows_any_shape();
    if is_complete {
        bits += COMPLETE;
    }
    if has_right_count && is_count_telling {
        bits += RIGHT_COUNT;
    }
    if has_asked_size {
        bits += ASKED_SIZE;
    }
    Likelihood {
        bits,
        looks_correct: is_complete && (has_asked_size || options.asked.is_none()),
        has_tiles: true,
        is_mostly_ls: true,
        has_hole: false,
        is_table: false,
    }
}

/// Returns a matrix's bits with its prior: a board is likelier if it is about the size that was
/// asked for, or if it is printed like the board `before` it.
pub(super) fn add_prior(
    text: &str,
    matrix: &Matrix,
    likelihood: &Likelihood,
    before: Option<&Matrix>,
    options: &ReadOptions,
) -> f32 {
    use weights::prior::*;
    let bits = likelihood.bits;
    // Only a matrix with clear ends gains, so that the prior never pays for trimming a board.
    if matrix.is_crowded() || likelihood.is_table {
        return bits;
    }
    // Any line of four numbers folds into a board, so a fold is no model for plain rows.
    let before = before.filter(|before| matrix.is_folded || !before.is_folded);
    if before.is_some_and(|before| !is_printed_like(matrix, before)) {
        let is_cut_copy = before.is_some_and(|before| is_cut_copy(text, matrix, before));
        return if is_cut_copy { bits.max(JUST_A_BOARD) } else { bits };
    }

    let height = matrix.height();
    let width = matrix.width;
    let mut prior = EXPECTED_SIZE + DOUBLING * (width as f32).log2();
    if before.is_some() {
        prior += AFTER_A_BOARD;
    }
    let expected_sides = [options.asked_side(), before.map(|before| before.width)];
    let distance_to = |side: usize| width.abs_diff(side).max(height.abs_diff(side));
    let distance = expected_sides.into_iter().flatten().map(distance_to).min();
    if distance == Some(0) {
        return bits + prior;
    }
    if before.is_some_and(|before| is_cut_copy(text, matrix, before) || has_rows_of(matrix, before))
    {
        return bits.max(JUST_A_BOARD);
    }
    let is_cut_off = matrix.is_last && height < width && expected_sides.contains(&Some(width));
    let is_off_by_one = distance == Some(1) && height.min(width) > 1;
    if is_cut_off || is_off_by_one {
        return bits.max((bits + prior).min(JUST_A_BOARD));
    }
    bits
}

/// Returns whether a matrix is split and folded as the one before, and has row names only if that
/// one has them too.
fn is_printed_like(matrix: &Matrix, before: &Matrix) -> bool {
    matrix.split == before.split
        && matrix.is_folded == before.is_folded
        && (!has_name(matrix) || has_name(before))
}

/// Returns whether words stand before a matrix's second printed row, or before its only one. Before
/// the first of several they may be a prompt, but before the second they are a name: `Row 1:`.
fn has_name(matrix: &Matrix) -> bool {
    let has_second_row = !matrix.is_folded && matrix.height() > 1;
    matrix.rows[usize::from(has_second_row)].prefix.is_some()
}

/// Returns whether the text, from the matrix on, is just the start of the board before, as when a
/// program is stopped while it prints its board again.
fn is_cut_copy(text: &str, matrix: &Matrix, before: &Matrix) -> bool {
    if !matrix.is_last {
        return false;
    }
    let text_from = |board: &Matrix| &text[line_start(text, offset_in(text, board.rows[0].text))..];
    let rest = text_from(matrix);
    // One number on a whole line of its own is more likely a count.
    if matrix.height() == 1 && matrix.rows[0].count == 1 {
        return !rest.ends_with('\n') && text_from(before).starts_with(rest);
    }
    text_from(before).starts_with(rest.trim_end())
}

/// Returns whether a matrix's cells are whole rows' worth of those of the board before, in their
/// order, as when a program prints its board again but only some rows or one column of it.
fn has_rows_of(matrix: &Matrix, before: &Matrix) -> bool {
    const CELLS_COMPARED: usize = 256;
    let own: Vec<&str> = matrix.all_tokens().take(CELLS_COMPARED).collect();
    let mut earlier = before.all_tokens().take(CELLS_COMPARED);
    own.len() > 1
        && own.len().is_multiple_of(before.width)
        && (matrix.width == 1 || matrix.width == before.width)
        && own.iter().all(|&token| earlier.any(|other| other == token))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Problem};
    use crate::read::matrix::tests::matrix_in;

    fn bits(text: &str) -> f32 {
        weigh_matrix(&matrix_in(text), &ReadOptions::default()).bits
    }

    #[test]
    fn the_overviews_example_adds_up() {
        assert_eq!(bits("-1 00\n00 00\n"), 5.0 + 1.0 + 3.0 - 7.0);
    }

    #[test]
    fn each_edit_lowers_the_score() {
        let plain = bits("1 1\n1 X\n");
        assert_eq!(bits("Size? 1 1\n1 X Done\n"), plain);
        assert_eq!(bits("Row 0: 1 1\nRow 1: 1 X\n"), plain - 2.0);
        assert_eq!(bits("1 1\nrow done\n1 X\n"), plain - 4.0);
        assert_eq!(bits("1 1 so far\n1 X\n"), plain - 12.0);
    }

    #[test]
    fn tables_and_traces_are_told_from_boards() {
        assert!(is_table(&matrix_in("1 2 1\n2 4 5\n3 8 21\n")));
        assert!(is_table(&matrix_in("2 1\n4 5\n8 21\n")));
        assert!(is_table(&matrix_in("0 0 4\n0 0 2\n0 2 2\n")));
        assert!(!is_table(&matrix_in("1 1 2 2\n1 0 -1 2\n3 0 0 4\n3 3 4 4\n")));
    }

    #[test]
    fn the_asked_size_helps_only_a_matrix_with_clear_ends() {
        let text = "1 2\n3 4\n";
        let asked = Problem::new(1, Cell::new(0, 0)).ok();
        let options = ReadOptions { asked, ..ReadOptions::default() };
        let mut matrix = matrix_in(text);
        let likelihood = weigh_matrix(&matrix, &options);
        assert_eq!(likelihood.bits, -7.0);
        assert_eq!(add_prior(text, &matrix, &likelihood, None, &options), 1.0);
        matrix.is_crowded_above = true;
        assert_eq!(add_prior(text, &matrix, &likelihood, None, &options), -7.0);
    }
}
