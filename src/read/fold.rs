//! Proposes the boards that are printed on one line, or with a cell on each line.
//!
//! Either way the text is a *stream* of cells with nothing to show where a row ends. To *fold* it
//! is to cut it into rows of a likely width.

use super::ReadOptions;
use super::matrix::{Matrix, is_counting};
use super::rows::{TEXT_GAP, TextRow};
use super::split::Split;
use super::text::{count_line_ends, offset_in, range_in, spanning};
use crate::limits;

/// Returns the folds of each stream among these rows, from the last to the first.
pub(super) fn propose<'a>(
    text: &'a str,
    rows: &[TextRow<'a>],
    split: Split,
    options: &ReadOptions,
) -> impl Iterator<Item = Matrix<'a>> {
    let runs = rows.chunk_by(continues_run).rev();
    runs.enumerate().flat_map(move |(later_runs, run)| {
        let mut matrices = fold_run(text, run, split, options);
        for matrix in &mut matrices {
            matrix.is_last = later_runs == 0;
        }
        matrices
    })
}

/// Returns whether two rows running have equally many cells with no prose between them.
fn continues_run(row: &TextRow, next: &TextRow) -> bool {
    // Words beside a single cell end a stream, as `Done` does in `7 Done`.
    let has_words_between = row.has_suffix || next.prefix.is_some();
    row.count == next.count && next.gap < TEXT_GAP && (row.count > 1 || !has_words_between)
}

/// Returns the folds of the streams in a run of equally long rows.
fn fold_run<'a>(
    text: &'a str,
    run: &[TextRow<'a>],
    mut split: Split,
    options: &ReadOptions,
) -> Vec<Matrix<'a>> {
    let has_single_cells = run[0].count == 1;
    let streams = if has_single_cells {
        if let Some(rule) = rule_between_cells(text, run) {
            split = Split::Also(rule);
        }
        join_single_cells(text, run, split)
    } else {
        lines_to_fold(run, split)
    };
    let mut matrices: Vec<Matrix> =
        streams.iter().flat_map(|stream| fold_to_likely_widths(stream, split, options)).collect();

    // A stream that lacks more than a row is a board that was cut off only if it stands alone.
    // Among words or similar lines, it is more likely a line of a trace.
    let stands_alone = has_single_cells || (run.len() == 1 && run[0].is_bare());
    if !stands_alone {
        matrices.retain(|matrix| matrix.cell_count() >= (matrix.width - 1).max(2) * matrix.width);
    }
    matrices
}

/// Returns the character of lines such as `---` among single cells, if there are any.
fn rule_between_cells(text: &str, run: &[TextRow]) -> Option<char> {
    run.windows(2).filter(|pair| pair[1].gap > 0).find_map(|pair| {
        let between = &text[range_in(text, pair[0].text).end..offset_in(text, pair[1].text)];
        between.chars().find(|&character| "-=_~".contains(character))
    })
}

/// Joins lines of one cell into streams. A blank line may end a board or only a row, so the whole
/// run is a stream, and so is each of its last two paragraphs.
fn join_single_cells<'a>(text: &'a str, run: &[TextRow<'a>], split: Split) -> Vec<TextRow<'a>> {
    let last_paragraphs = run.chunk_by(|_, next| next.gap == 0).rev().take(2);
    let mut streams = Vec::new();
    for cells in last_paragraphs.filter(|paragraph| paragraph.len() < run.len()).chain([run]) {
        let first = cells[0];
        let last = cells[cells.len() - 1];
        let joined = spanning(text, first.text, last.text);
        let count = split.count(joined);
        streams.push(TextRow { text: joined, count, has_suffix: last.has_suffix, ..first });
    }
    streams
}

/// Returns the last two of some equally long lines, the last first, unless the lines are the rows
/// of a board themselves.
fn lines_to_fold<'a>(run: &[TextRow<'a>], split: Split) -> Vec<TextRow<'a>> {
    let width = run[0].count;
    let are_rows = run.len() >= width
        || (run.len() > 1 && width > limits::SIDE)
        || is_counting(run.iter().filter_map(|row| split.tokens(row.text).next()));
    if are_rows {
        return Vec::new();
    }
    run.iter().rev().take(2).copied().collect()
}

/// Returns the stream as a board of each likely width.
fn fold_to_likely_widths<'a>(
    stream: &TextRow<'a>,
    split: Split,
    options: &ReadOptions,
) -> Vec<Matrix<'a>> {
    let count = stream.count;
    if count < 2 {
        return Vec::new();
    }
    // This is the side of the largest 2^n square that the cells fill.
    let filled_side = 1_usize << (count.ilog2() / 2);
    let mut matrices = Vec::new();
    for side in options.sides_to_try([filled_side, 2 * filled_side]) {
        if !is_worth_folding(count, side, options) {
            continue;
        }
        for width in [side - 1, side + 1, side] {
            // A loop that runs too far or too short prints whole rows of another width.
            let fits = width == side || (width > 1 && count.is_multiple_of(width));
            if fits && count <= width * 2 * side {
                matrices.push(fold(stream, split, 0, width));
            }
        }
        let extra_cells = count.saturating_sub(side * side);
        if options.lines.is_none() && starts_with_input(stream, split, extra_cells, options) {
            matrices.push(fold(stream, split, extra_cells, side));
        }
    }
    matrices
}

/// Returns whether `count` cells may be a board of this side: it was asked for, or they fill from
/// three quarters of it to three times as much.
fn is_worth_folding(count: usize, side: usize, options: &ReadOptions) -> bool {
    // Each fold is a pass over the stream, so above this side it must be within two rows of a
    // board.
    const LARGEST_CHEAP_SIDE: usize = 256;
    let area = side * side;
    if side > LARGEST_CHEAP_SIDE && count.abs_diff(area) > 2 * side + 1 {
        return false;
    }
    options.asked_side() == Some(side) || (4 * count >= 3 * area && count <= 3 * area)
}

/// Returns whether the first `extra_cells` of a stream are the program's input: n and the hole, or
/// the hole alone. Nothing else is skipped, since no line end shows where the board would start.
fn starts_with_input(
    stream: &TextRow,
    split: Split,
    extra_cells: usize,
    options: &ReadOptions,
) -> bool {
    let Some(asked) = options.asked else { return extra_cells == 3 };
    // On 2×2, two more numbers may as well be a surplus row.
    let has_length_of_input = extra_cells == 3 || (extra_cells == 2 && asked.n() > 1);
    has_length_of_input && stream.echoes_hole(split, extra_cells, asked)
}

/// Cuts a stream into rows of `width` tokens, after leaving out its first `skipped` tokens.
fn fold<'a>(stream: &TextRow<'a>, split: Split, skipped: usize, width: usize) -> Matrix<'a> {
    let mut tokens = split.tokens(stream.text).skip(skipped);
    let mut rows = Vec::new();
    let mut line = stream.line;
    let mut counted_up_to = 0;
    while let Some(first) = tokens.next() {
        let mut last = first;
        let mut count = 1;
        for token in tokens.by_ref().take(width - 1) {
            last = token;
            count += 1;
        }
        let start = offset_in(stream.text, first);
        line += count_line_ends(&stream.text[counted_up_to..start]);
        counted_up_to = start;

        let text = spanning(stream.text, first, last);
        let prefix = if rows.is_empty() { stream.prefix } else { None };
        rows.push(TextRow { text, line, count, prefix, ..TextRow::default() });
    }
    Matrix { is_folded: true, ..Matrix::new(rows, split, width) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::rows::tests::rows_in;

    /// Returns the rows of each fold of a text.
    fn folds(text: &str) -> Vec<Vec<&str>> {
        let rows = rows_in(text);
        let options = ReadOptions::default();
        let matrices = propose(text, &rows, Split::Separators, &options);
        matrices.map(|matrix| matrix.rows.iter().map(|row| row.text).collect()).collect()
    }

    #[test]
    fn a_line_or_a_column_is_cut_into_rows() {
        assert_eq!(folds("7 7 7 X\n"), [["7 7", "7 X"]]);
        assert_eq!(folds("7\n7\n7\nX\n"), [["7\n7", "7\nX"]]);
    }

    #[test]
    fn the_rows_of_a_board_are_not_folded() {
        assert!(folds(&"1 1 2 2\n".repeat(4)).is_empty());
    }

    #[test]
    fn only_three_leading_numbers_may_be_the_input() {
        let board = vec!["7 7", "7 X"];
        assert!(folds("1 1 1 7 7 7 X\n").contains(&board));
        assert!(!folds("1 1 7 7 7 X\n").contains(&board));
    }
}
