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

/// The square of tokens in a stream that is most like a tiling.
fn fold(stream: Row) -> Option<Board> {
    /// The most tokens of echoed input, and of prompts too, that may share the line.
    const ECHOED: usize = 3;
    const PROMPTED: usize = 40;
    let largest = 1_usize << (stream.count.ilog2() / 2);
    let mut folds = Vec::new();
    for side in [largest, largest / 2] {
        let extra = stream.count - side * side;
        let has_text =
            || stream.tokens().take(extra).chain(stream.tokens().skip(side * side)).any(is_word);
        if extra > 0 && (side <= 2 || extra > PROMPTED || extra > ECHOED && !has_text()) {
            continue;
        }
        for skip in 0..=extra {
            let likeness = Likeness::of(&fold_at(stream, skip, side, rows::SAMPLE));
            if likeness.is_strong() || likeness.is_fair() && side > 4 && extra == 0 {
                folds.push((likeness.score(), side, skip));
            }
        }
    }
    let (_, side, skip) = folds.into_iter().max()?;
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
