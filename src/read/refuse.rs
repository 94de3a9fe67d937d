//! Naming what a text is, where it is no board or only passes for a broken one.

use super::candidate::Candidate;
use super::reading::Matrix;
use super::signs::*;
use super::source::Source;
use super::split::Split;
use super::text::{Glance, lines_of};
use crate::board::Problem;
use crate::error::Unreadable;

/// Why a text without a convincing board has none, if that has a name.
pub(super) fn no_board(source: &Source, glance: &Glance) -> Option<Unreadable> {
    let text = source.text().trim();
    let is_one_cell = text.len() <= 2 && Split::Separators.count(text) == 1;
    (source_code(glance).map(|(line, _)| Unreadable::SourceCode { line }))
        .or_else(|| {
            let crash = source.crash.as_ref()?;
            Some(Unreadable::Traceback { line: crash.lines[0], message: crash.to_string() })
        })
        .or_else(|| elided(glance))
        .or_else(|| address(glance))
        .or_else(|| drawing(source, glance, 1))
        .or_else(|| run_together(glance, 4, 2))
        .or_else(|| one_long_number(glance))
        .or_else(|| undecodable(source, [glance.first()?.0, glance.last()?.0]))
        .or(text.is_empty().then_some(Unreadable::Empty))
        .or(is_one_cell.then_some(Unreadable::OneCell))
}

/// Why rows that score as a board are really something else.
pub(super) fn false_board(
    source: &Source,
    glance: &Glance,
    board: &Candidate,
    asked: Option<Problem>,
) -> Option<Unreadable> {
    let [first, last] = lines_of(source.text(), &board.bytes);
    // A program may hold a sample of its output, or be pasted above its output.
    if let Some((line, _)) = source_code(glance).filter(|&(_, end)| end >= first) {
        return Some(Unreadable::SourceCode { line });
    }
    let matrix = board.reading.matrix()?;
    let within = |reach: usize| {
        let start = glance.partition_point(|&(line, _)| line + reach < first);
        &glance[start..glance.partition_point(|&(line, _)| line <= last + reach)]
    };
    let mut labels = source.text()[board.bytes.clone()].matches(char::is_alphanumeric);
    let is_unlabelled = !board.score.has_tiles || labels.nth(1).is_none() && !board.score.passes;
    let is_square = matrix.rows.iter().all(|row| row.count == matrix.rows.len())
        || matrix.blank.is_some() && board.score.passes;
    // A few lines from the middle of a long list of numbers.
    let is_piece = matrix.is_crowded() && !matrix.width.is_power_of_two() && !board.is_convincing();
    // Any two pairs of indices may be an L, so they tell nothing among other words.
    let is_tiled = board.score.is_mostly_ls && (matrix.width > 2 || matrix.rows[0].is_bare());
    let is_likely = (is_tiled || board.score.has_hole) && (!matrix.is_folded || board.score.passes);
    // No board has a label this long.
    let digits = 2 + (matrix.width * matrix.width).ilog10() as usize;
    // Bytes that did not decode may be a frame or a prompt, but they are never cells.
    let is_intact = (is_square || board.score.passes) && matrix.blank.is_none();
    let is_spoilt = !is_intact
        || matrix.split == Split::Characters
        || matrix
            .rows
            .iter()
            .any(|row| !row.text.is_ascii() && row.text.contains(char::REPLACEMENT_CHARACTER));
    (is_spoilt.then(|| undecodable(source, [first, last])).flatten())
        .or_else(|| is_unlabelled.then(|| drawing(source, glance, first))?)
        .or_else(|| elided(within(0)))
        .or_else(|| (!board.score.passes).then(|| cell_by_cell(glance, [first, last]))?)
        .or_else(|| (!board.score.is_mostly_ls).then(|| guessed_rows(matrix, asked))?)
        .or_else(|| {
            // Five such lines may as well be a small board with an extra row.
            let side = if is_likely && (is_square || matrix.width == 4) { 8 } else { 4 };
            (!is_likely || !board.score.passes)
                .then(|| line_for_each_tile(glance, [first, last], side))?
        })
        .or_else(|| is_piece.then(|| number_list(glance))?)
        .or_else(|| {
            (!is_square && !matrix.is_folded)
                .then(|| run_together(within(matrix.width), digits, matrix.width))?
        })
}

/// Rows that nobody printed must be borne out, if not by tiles then by the number of cells.
fn guessed_rows(matrix: &Matrix, asked: Option<Problem>) -> Option<Unreadable> {
    let (rows, width) = (matrix.rows.len(), matrix.width);
    let cells = matrix.rows.iter().map(|row| row.count).sum();
    let has_size = match asked {
        Some(asked) if width == asked.side() => rows > 1,
        Some(asked) => width.abs_diff(asked.side()) == 1 && [width, asked.side()].contains(&rows),
        None => rows == width && width > 4,
    };
    (matrix.is_folded && !(has_size && cells == rows * width))
        .then_some(Unreadable::NoRows { line: matrix.rows[0].line, cells })
}
