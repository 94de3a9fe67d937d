//! Boards printed on one line, or with a cell on each line. Either is a *stream* of cells.

use super::echo;
use super::indices::count_up_or_down;
use crate::limits;
use crate::read::ReadOptions;
use crate::read::reading::{Matrix, Row, TEXT_GAP};
use crate::read::split::Split;
use crate::read::text::{bytes_of, line_ends, offset, spanning};

/// The folds of each stream, from the last to the first.
pub(super) fn matrices<'a>(
    text: &'a str,
    rows: &[Row<'a>],
    split: Split,
    options: &ReadOptions,
) -> impl Iterator<Item = Matrix<'a>> {
    let goes_on = |a: &Row, b: &Row| {
        let has_no_words = !a.has_suffix && b.prefix.is_none();
        a.count == b.count && b.gap < TEXT_GAP && (a.count > 1 || has_no_words)
    };
    rows.chunk_by(goes_on).rev().enumerate().flat_map(move |(runs_after, run)| {
        let has_single_cells = run[0].count == 1;
        let split = if has_single_cells { without_rules(text, run, split) } else { split };
        let streams = if has_single_cells { joined(text, run, split) } else { lines(run, split) };
        // Too few cells for a board are one that was cut off only if they stand alone.
        let is_alone = has_single_cells || run.len() == 1 && run[0].is_bare();
        let mut matrices = Vec::new();
        for matrix in streams.iter().flat_map(|stream| folds(stream, split, options)) {
            let cells: usize = matrix.rows.iter().map(|row| row.count).sum();
            if is_alone || cells >= (matrix.width - 1).max(2) * matrix.width {
                matrices.push(Matrix { is_folded: true, is_last: runs_after == 0, ..matrix });
            }
        }
        matrices
    })
}

/// The split that passes over lines such as `---` among single cells, if there are any.
fn without_rules(text: &str, run: &[Row], split: Split) -> Split {
    let between =
        |pair: &[Row]| &text[bytes_of(text, pair[0].text).end..offset(text, pair[1].text)];
    let mut gaps = run.windows(2).filter(|pair| pair[1].gap > 0).map(between);
    gaps.find_map(|gap| gap.chars().find(|&c| "-=_~".contains(c))).map_or(split, Split::Also)
}

/// Lines of one cell as a stream. A blank line may end a board or only a row, so the last two
/// paragraphs are streams too.
fn joined<'a>(text: &'a str, run: &[Row<'a>], split: Split) -> Vec<Row<'a>> {
    let join = |cells: &[Row<'a>]| {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let text = spanning(text, first.text, last.text);
        Row { text, count: split.count(text), has_suffix: last.has_suffix, ..first }
    };
    let paragraphs = run.chunk_by(|_, next| next.gap == 0).rev().take(2);
    paragraphs.filter(|part| part.len() < run.len()).chain([run]).map(join).collect()
}

/// The last two of some equally long lines, unless they are the rows of a board themselves.
fn lines<'a>(run: &[Row<'a>], split: Split) -> Vec<Row<'a>> {
    let are_rows = run.len() >= run[0].count
        || run.len() > 1 && run[0].count > limits::SIDE
        || count_up_or_down(run.iter().filter_map(|row| split.tokens(row.text).next()));
    run.iter().rev().take(if are_rows { 0 } else { 2 }).copied().collect()
}

/// The stream as a board of each likely width.
fn folds<'a>(stream: &Row<'a>, split: Split, options: &ReadOptions) -> Vec<Matrix<'a>> {
    let (count, mut matrices) = (stream.count, Vec::new());
    let below = 1_usize << (count.max(1).ilog2() / 2);
    for side in options.sides_to_try([below, 2 * below]) {
        let area = side * side;
        let is_likely = (3 * area..=12 * area).contains(&(4 * count))
            || options.asked.is_some_and(|asked| asked.side() == side);
        // Each fold is a pass over the stream, so a huge one must be about a board's length.
        let is_hopeless = side > 256 && count.abs_diff(area) > 2 * side + 1;
        if count < 2 || is_hopeless || !is_likely {
            continue;
        }
        for width in [side - 1, side + 1, side] {
            // A loop that runs too far or too short prints whole rows of another width.
            let fits = width == side || width > 1 && count.is_multiple_of(width);
            if fits && count <= width * 2 * side {
                matrices.push(fold(stream, split, 0, width));
            }
        }
        if options.lines.is_none()
            && starts_with_input(stream, split, count.saturating_sub(area), options)
        {
            matrices.push(fold(stream, split, count - area, side));
        }
    }
    matrices
}

/// Whether the `extra` cells that a stream starts with are the program's input. Nothing else is
/// skipped, since no line end shows where the board would start.
fn starts_with_input(stream: &Row, split: Split, extra: usize, options: &ReadOptions) -> bool {
    match options.asked {
        Some(asked) if extra == 3 || extra == 2 && asked.n() > 1 => {
            echo::has_hole(stream, split, extra, asked)
        }
        _ => extra == 3,
    }
}

/// Rows of `width` tokens, after `skip` tokens.
fn fold<'a>(stream: &Row<'a>, split: Split, skip: usize, width: usize) -> Matrix<'a> {
    let (mut tokens, mut rows) = (split.tokens(stream.text).skip(skip), Vec::new());
    let (mut line, mut counted) = (stream.line, 0);
    while let Some(first) = tokens.next() {
        let (count, last) = (2..=width).zip(&mut tokens).last().unwrap_or((1, first));
        let start = offset(stream.text, first);
        line += line_ends(&stream.text[counted..start]);
        counted = start;
        let text = spanning(stream.text, first, last);
        let prefix = stream.prefix.filter(|_| rows.is_empty());
        rows.push(Row { text, line, count, prefix, ..Row::default() });
    }
    Matrix::new(rows, split, width)
}
