//! Boards printed on one line, or with a cell on each line.

use super::likeness::Likeness;
use super::rows::{self, Board, Row};
use super::tokens::{is_word, spanning};
use super::trim;

pub(super) fn boards<'a>(text: &'a str, lines: &[Row<'a>]) -> Vec<Board<'a>> {
    let runs = lines.chunk_by(|a, b| a.count == 1 && b.count == 1);
    let streams = runs.map(|run| {
        let joined = spanning(text, run[0].text, run[run.len() - 1].text);
        Row { text: joined, count: run.iter().map(|row| row.count).sum(), ..run[0] }
    });
    let smallest = if lines.len() <= 4 { 4 } else { 16 };
    // Lines of one length, other than a square number, are the rows of something else.
    let streams: Vec<Row> = streams.filter(|stream| stream.count >= smallest).collect();
    let runs = streams
        .chunk_by(|a, b| a.count == b.count && !a.count.is_power_of_two() && a.line + 1 == b.line);
    runs.filter(|run| run.len() == 1).filter_map(|run| fold(run[0])).collect()
}

fn fold(stream: Row) -> Option<Board> {
    /// The most tokens of prompts and echoed input that may share the line.
    const EXTRA: usize = 40;
    let largest = 1_usize << (stream.count.ilog2() / 2);
    let folds = [largest, largest / 2]
        .into_iter()
        .filter(|&side| side > 2 || stream.count == side * side)
        .flat_map(|side| {
            let extra = stream.count - side * side;
            let has_text =
                stream.tokens().take(extra).chain(stream.tokens().skip(side * side)).any(is_word);
            let skips = (extra <= 3 || extra <= EXTRA && has_text)
                .then_some(0..=extra)
                .into_iter()
                .flatten();
            skips
                .map(move |skip| fold_at(stream, skip, side, rows::SAMPLE))
                .zip(0..)
                .map(move |(sample, skip)| (Likeness::of(&sample), side, skip))
        });
    let (_, side, skip) = folds
        .filter(|(likeness, side, _)| {
            likeness.is_strong() || likeness.is_fair() && *side > 4 && stream.count == side * side
        })
        .max_by_key(|(likeness, ..)| likeness.score())?;
    let mut board = fold_at(stream, skip, side, side);
    trim::unglue_corners(&mut board);
    Some(board)
}

/// The first `height` rows of `side` tokens, after `skip` tokens.
fn fold_at(stream: Row, skip: usize, side: usize, height: usize) -> Board {
    let (mut tokens, mut previous) =
        (stream.tokens().skip(skip), Row { text: &stream.text[..0], ..stream });
    let mut next_row = || {
        let first = tokens.next()?;
        let text = spanning(stream.text, first, tokens.nth(side - 2)?);
        previous =
            Row { text: spanning(stream.text, previous.text, text), ..previous }.with_text(text);
        Some(previous)
    };
    (0..height.min(side)).map_while(|_| next_row()).collect()
}
