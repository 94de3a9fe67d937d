//! Boards printed on one line, or with a cell on each line.

use super::indices::counts;
use super::list::echoes;
use super::possible_sides;
use super::split::Split;
use crate::board::number;
use crate::limits;
use crate::read::ReadOptions;
use crate::read::reading::{Block, Row, TEXT_GAP};
use crate::read::text::{line_ends, offset, spanning};

/// The folds of each stream of tokens, from the last to the first.
pub(super) fn blocks<'a>(
    text: &'a str,
    rows: &[Row<'a>],
    split: Split,
    options: &ReadOptions,
) -> impl Iterator<Item = Block<'a>> {
    let goes_on = |a: &Row, b: &Row| {
        a.count == b.count && b.gap < TEXT_GAP && (a.count > 1 || !a.has_trail && b.lead.is_none())
    };
    rows.chunk_by(goes_on).rev().enumerate().flat_map(move |(later, run)| {
        let joined = |cells: &[Row<'a>]| {
            let (first, last) = (cells[0], cells[cells.len() - 1]);
            let text = spanning(text, first.text, last.text);
            Row { text, count: split.count(text), has_trail: last.has_trail, ..first }
        };
        // A blank line among single cells may end a board, or only a row.
        let mut streams: Vec<Row> = run.iter().rev().take(2).copied().collect();
        if run[0].count == 1 {
            let parts = run
                .chunk_by(|_, next| next.gap == 0)
                .rev()
                .take(2)
                .filter(|part| part.len() < run.len());
            streams = parts.chain([run]).map(joined).collect();
        }
        // The lines of a long or indexed run are rows themselves.
        let is_indexed = || counts(run.iter().filter_map(|row| split.tokens(row.text).next()));
        let is_stack = run.len() >= run[0].count
            || run.len() > 1 && run[0].count > limits::SIDE
            || is_indexed();
        streams.retain(|_| run[0].count == 1 || !is_stack);
        let mut blocks: Vec<Block> =
            streams.iter().flat_map(|stream| folds(stream, split, options)).collect();
        // Too few cells for a board are one that was cut off only if they stand alone.
        let is_alone =
            run[0].count == 1 || run.len() == 1 && run[0].lead.is_none() && !run[0].has_trail;
        blocks.retain(|block| {
            is_alone
                || block.rows.iter().map(|row| row.count).sum::<usize>()
                    >= (block.width - 1).max(2) * block.width
        });
        for block in &mut blocks {
            (block.is_folded, block.is_last) = (true, later == 0);
        }
        blocks
    })
}

/// The stream as one board of a likely width, and its last board if it may hold more than that.
fn folds<'a>(stream: &Row<'a>, split: Split, options: &ReadOptions) -> Vec<Block<'a>> {
    let count = stream.count;
    let below = 1_usize << (count.max(1).ilog2() / 2);
    let sides = [below, 2 * below].into_iter().chain(options.asked.map(|asked| asked.side()));
    let mut blocks = Vec::new();
    for side in possible_sides(sides) {
        let area = side * side;
        let is_asked = options.asked.is_some_and(|asked| asked.side() == side);
        // Each fold is a pass over the stream, so a huge one must be about a board's length.
        let is_hopeless = side > 256 && count.abs_diff(area) > 2 * side + 1;
        if count < 2 || is_hopeless || !is_asked && (4 * count < 3 * area || count > 3 * area) {
            continue;
        }
        // A loop that runs too far or too short prints whole rows of another width.
        let widths = [side - 1, side + 1]
            .into_iter()
            .filter(|&width| width > 1 && count.is_multiple_of(width));
        let widths = widths.chain([side]).filter(|&width| count <= width * 2 * side);
        blocks.extend(widths.map(|width| fold(stream, split, 0, width)));

        let extra = count.saturating_sub(area);
        // A few numbers before a board may be its input, but a row or two are its own.
        let first: Vec<_> = split.tokens(stream.text).take(extra.min(4)).map(number).collect();
        let is_echo = (extra == 3 || extra == 2 && side > 2)
            && options.asked.map_or(extra == 3, |asked| echoes(asked, &first))
            || extra == 1 && stream.lead.is_some() && stream.text.contains('\n');
        if options.lines.is_none()
            && extra > 0
            && (is_echo || extra > 2 * side + 1 || extra % area == 0)
        {
            let is_crowded = [!is_echo && extra % area != 0, false];
            blocks.push(Block { is_crowded, ..fold(stream, split, extra, side) });
            blocks.extend(
                (extra % area > 3).then(|| fold(stream, split, count - extra % area, side)),
            );
        }
    }
    blocks
}

/// Rows of `width` tokens, after `skip` tokens.
fn fold<'a>(stream: &Row<'a>, split: Split, skip: usize, width: usize) -> Block<'a> {
    let (mut tokens, mut rows) = (split.tokens(stream.text).skip(skip), Vec::new());
    let (mut line, mut counted) = (stream.line, 0);
    while let Some(first) = tokens.next() {
        let (count, last) = tokens
            .by_ref()
            .take(width - 1)
            .fold((1, first), |(count, _), token| (count + 1, token));
        let start = offset(stream.text, first);
        line += line_ends(&stream.text[counted..start]);
        counted = start;
        let (text, lead) =
            (spanning(stream.text, first, last), stream.lead.filter(|_| rows.is_empty()));
        rows.push(Row { text, line, count, lead, ..Row::default() });
    }
    Block::new(rows, split, width)
}
