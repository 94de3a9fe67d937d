//! The last check before a pass: was anything left out that could be part of the answer?
//!
//! The weights pick the likeliest board, and a correct board is very likely. So they can prefer one
//! to the odd row or the small broken board that the program really ended with. No weight can rule
//! that out, so this file looks at what the chosen board leaves beside it and after it. If any of
//! that may be cells, a correct board is not accepted.
//!
//! Prose, timings, counts, tables, traces and the echoed input are not cells.

use std::collections::HashSet;

use super::ReadOptions;
use super::choose::{Candidate, Reading};
use super::grids::{is_heading_below, is_surplus_row};
use super::marks::is_usual_mark;
use super::matrix::Matrix;
use super::rows::{ALL_LINES, TEXT_GAP, TextRow, find_rows};
use super::score::is_table;
use super::source::Source;
use super::split::{Split, is_word};
use super::text::{ROW_BREAK, UNDECODED, count_line_ends, line_range, line_start, offset_in};
use crate::board::{Problem, number};
use crate::error::Unreadable;

/// Returns the error to give if the `answer` turns out to be correct, because text that could be
/// part of it was left out. There is none if the user said which lines the board is on.
pub(super) fn find_left_out(
    source: &Source,
    answer: &Candidate,
    earlier: &[Candidate],
    options: &ReadOptions,
) -> Option<Unreadable> {
    if options.lines.is_some() {
        return None;
    }
    let text = source.text();
    let board = Surroundings::new(text, answer, !earlier.is_empty(), options);
    let end_of_earlier = earlier.last().map_or(0, |board| board.bytes.end);
    let mut left_out = match &answer.reading {
        Reading::Matrix(matrix) if matrix.is_folded => board.find_rows_before_fold(matrix),
        Reading::Matrix(matrix) if matrix.index_columns > 0 => board.find_doubtful_indices(matrix),
        Reading::Matrix(matrix) => board.find_row_above(matrix, end_of_earlier),
        Reading::List(_) => board.find_tile_above(),
    };
    // Whoever asks for one of several boards knows that more follows.
    if left_out.is_none() && options.board.is_none() {
        if let Some(line) = find_undecoded_board(source, answer.bytes.end, board.side) {
            return Some(Unreadable::Undecodable { line });
        }
        left_out = board.find_cells_after();
    }
    let line = 1 + count_line_ends(&text[..offset_in(text, left_out?)]);
    Some(Unreadable::SkippedCells { line, board: line_range(text, &answer.bytes) })
}

/// The chosen board in its text. Each `find_` method returns a slice of the text that was left out.
struct Surroundings<'a> {
    text: &'a str,
    /// The text before the board's first cell.
    before: &'a str,
    /// The text from the board's first cell to its last.
    board: &'a str,
    /// The text after the board's last cell.
    after: &'a str,
    /// The board, unless it is a list of tiles.
    matrix: Option<&'a Matrix<'a>>,
    split: Split,
    side: usize,
    /// Whether other boards come before it, so that the program may have gone on to print more.
    is_one_of_several: bool,
    asked: Option<Problem>,
}

impl<'a> Surroundings<'a> {
    fn new(
        text: &'a str,
        answer: &'a Candidate<'a>,
        is_one_of_several: bool,
        options: &ReadOptions,
    ) -> Self {
        let matrix = answer.reading.matrix();
        Self {
            text,
            before: &text[..answer.bytes.start],
            board: &text[answer.bytes.clone()],
            after: &text[answer.bytes.end..],
            matrix,
            split: matrix.map_or(Split::Separators, |matrix| matrix.split),
            side: match &answer.reading {
                Reading::Matrix(matrix) => matrix.width,
                Reading::List(list) => list.cols,
            },
            is_one_of_several,
            asked: options.asked,
        }
    }

    /// Returns the rows of a slice of the text, split as the board is.
    fn rows_in(&self, slice: &'a str) -> Vec<TextRow<'a>> {
        // The whole text was within the limit on lines, so a slice of it is too.
        find_rows(slice, self.split, &ALL_LINES).unwrap_or_default()
    }

    /// Returns the text before the board's first line, and the rest of the text before the board.
    fn split_before_at_line(&self) -> (&'a str, &'a str) {
        self.before.split_at(line_start(self.before, self.before.len()))
    }

    /// Finds a row right above the board that the choice took for a heading, for the hole's place
    /// or for a trace, though it may be the board's own. Earlier boards end at byte `start`.
    fn find_row_above(&self, matrix: &Matrix<'a>, start: usize) -> Option<&'a str> {
        let first = &matrix.rows[0];
        if first.gap > matrix.usual_gap() || first.prefix != matrix.row_name() {
            return None;
        }
        // A trace above the board may be huge, and only its end matters.
        const FEWEST_BYTES_LOOKED_AT: usize = 1 << 16;
        let reach = FEWEST_BYTES_LOOKED_AT.max(2 * self.board.len());
        let start = start.max(line_start(self.before, self.before.len().saturating_sub(reach)));
        // Earlier rows may be on the board's own line, but the `Row 0:` of its first row is none.
        let (lines_above, _) = self.split_before_at_line();
        let above = if first.prefix.is_some() { lines_above } else { self.before };
        let rows = self.rows_in(above.get(start..)?);
        let (row, higher_rows) = rows.split_last()?;

        // Two numbers are surely the hole's place only if a prompt or n stands before them.
        let may_be_hole =
            row.count == 2 && self.asked.is_none_or(|asked| row.echoes_hole(self.split, 2, asked));
        let follows_n = higher_rows.last().is_some_and(|higher| higher.count == 1);
        if row.has_suffix || (may_be_hole && (follows_n || row.prefix.is_some())) {
            return None;
        }
        // As many rows as a board has are an earlier board, such as one that is still empty.
        let rows_like_board = rows.iter().rev().take_while(|row| self.is_like_own_row(row)).count();
        if rows_like_board > 0 && rows_like_board.is_multiple_of(self.side) {
            return None;
        }
        let is_own_row = if matrix.has_row_like(row) {
            true
        } else if rows_like_board == 0 || matrix.is_heading(row) {
            false
        } else {
            // No trace is as narrow as a 2×2 board.
            is_surplus_row(matrix, row) || (self.side == 2 && !may_be_hole)
        };
        is_own_row.then_some(row.text)
    }

    /// Finds a column that was dropped from two rows only because it reads `1`, `0`. Rows are
    /// seldom counted down, so with nothing to set it apart it may be a third column of cells.
    fn find_doubtful_indices(&self, matrix: &Matrix<'a>) -> Option<&'a str> {
        if matrix.height() > 2 || matrix.are_indices_apart {
            return None;
        }
        let index_before = |row: &TextRow| {
            let start = offset_in(self.text, row.text);
            self.split.tokens(&self.text[line_start(self.text, start)..start]).last()
        };
        let first = index_before(&matrix.rows[0])?;
        let second = index_before(matrix.last_row())?;
        (number(first)? > number(second)?).then_some(first)
    }

    /// Finds a line right above a list that is one of the list's own lines again. The choice may
    /// have taken it for the program's input.
    fn find_tile_above(&self) -> Option<&'a str> {
        let (lines_above, _) = self.split_before_at_line();
        let line = lines_above.lines().next_back()?;
        let tokens = Split::Separators.tokens(line);
        let is_same = |own: &str| Split::Separators.tokens(own).eq(tokens.clone());
        // A pair of numbers is only a cell, which may be the hole's place counted in another way.
        (tokens.clone().count() > 2 && self.board.lines().any(is_same)).then_some(line)
    }

    /// Finds the rows that are the likelier answer, if the board is 2×2 and was folded from four
    /// numbers. Statistics such as `1 1 1 3` fold into a correct board.
    fn find_rows_before_fold(&self, matrix: &Matrix<'a>) -> Option<&'a str> {
        if matrix.width != 2 {
            return None;
        }
        let (lines_above, _) = self.split_before_at_line();
        // Where words are cells, every line of prose would be a row.
        let rows = find_rows(lines_above, Split::Separators, &ALL_LINES).ok()?;
        // Under a heading with a word for each number, any bare row is a likelier answer.
        let heading = lines_above.lines().next_back()?;
        let is_heading = Split::Separators.count(heading) == 4 && !heading.contains([':', '?']);
        if is_heading
            && names_something_else(heading)
            && let Some(row) = rows.iter().rfind(|row| row.is_bare())
        {
            return Some(row.text);
        }
        let is_small_board = |pair: &&[TextRow]| {
            // A row may have an index or a surplus cell.
            pair.iter().all(|row| (2..=3).contains(&row.count))
                && pair[1].gap < TEXT_GAP
                && (pair[1].prefix.is_none() || pair[1].prefix == pair[0].prefix)
        };
        rows.windows(2).rfind(is_small_board).map(|pair| pair[0].text)
    }

    /// Finds the first row after the board that may be one more of its rows, or may start another
    /// board, whole or not.
    fn find_cells_after(&self) -> Option<&'a str> {
        // What is left of the board's last row, such as an index at its right, is passed over.
        let rest = &self.after[self.after.find(['\n', '<', '[', '{'])?..];
        let rest = rest.strip_prefix('\n').unwrap_or(rest);
        let rows = self.rows_in(rest);
        let first_row = rows.first()?;
        let labels = self.sample_labels();

        for block in rows.chunk_by(|row, next| self.continues_block(row, next)) {
            if !self.may_be_labels(block, &labels) {
                continue;
            }
            let row = &block[0];
            let caption = caption_at_end(&rest[..offset_in(rest, row.text)]);
            if caption.is_some_and(names_something_else) {
                continue;
            }
            let touches_board = std::ptr::eq(row, first_row) && row.gap <= self.usual_gap();
            if self.is_further_row(row, touches_board)
                || self.is_other_board(block, caption.is_some())
                || self.is_scrap_of_board(block, &labels, caption.is_some())
            {
                return Some(row.text);
            }
        }
        None
    }

    /// Returns the gap between the board's own rows.
    fn usual_gap(&self) -> u8 {
        self.matrix.map_or(0, Matrix::usual_gap)
    }

    /// Returns whether two rows running are printed as the rows of one board would be.
    fn continues_block(&self, row: &TextRow, next: &TextRow) -> bool {
        next.count == row.count
            && next.gap <= self.usual_gap().clamp(1, TEXT_GAP - 1)
            && !row.has_suffix
            && (next.prefix.is_none() || next.prefix == row.prefix)
    }

    /// Returns the board's first few thousand tokens, each once. A list has none.
    fn sample_labels(&self) -> HashSet<&'a str> {
        const CELLS_LOOKED_AT: usize = 4096;
        self.matrix.into_iter().flat_map(Matrix::all_tokens).take(CELLS_LOOKED_AT).collect()
    }

    /// Returns whether some rows have only tokens that cells may hold, have no words around them
    /// but a prompt or the board's own row names, and are no table or trace.
    fn may_be_labels(&self, block: &[TextRow<'a>], labels: &HashSet<&str>) -> bool {
        let last = &block[block.len() - 1];
        let has_own_name = last.prefix == self.matrix.and_then(Matrix::row_name);
        if last.has_suffix || (last.prefix.is_some() && !has_own_name) {
            return false;
        }
        let is_label =
            |token| number(token).is_some() || labels.contains(token) || is_usual_mark(token);
        let mut block = Matrix::new(block.to_vec(), self.split, last.count);
        if self.matrix.is_some_and(|matrix| matrix.index_columns > 0) {
            block = block.without_indices().unwrap_or(block);
        }
        block.all_tokens().all(is_label) && !is_table(&block)
    }

    /// Returns whether a row has the length, the name and the punctuation of one of the board's.
    fn is_like_own_row(&self, row: &TextRow) -> bool {
        let Some(matrix) = self.matrix.filter(|matrix| !matrix.is_folded) else { return false };
        // The indices of the board's rows were dropped, and their punctuation with them.
        let is_alike = |own: &TextRow| {
            row.count == own.count + matrix.index_columns
                && (matrix.index_columns > 0 || row.punctuation() == own.punctuation())
        };
        // A single number is more likely a count than the row with a blank hole.
        row.count > 1 && row.prefix == matrix.row_name() && matrix.rows.iter().any(is_alike)
    }

    /// Returns whether a row after the board is like the board's own, and either touches the board
    /// or holds what a print loop gives when it runs too far.
    fn is_further_row(&self, row: &TextRow<'a>, touches_board: bool) -> bool {
        let Some(matrix) = self.matrix else {
            // If a list has a cell on each line, one or two more lines make no whole tile.
            let last_line = self.board.lines().next_back().unwrap_or("");
            return touches_board && row.count == 2 && self.split.count(last_line) == 2;
        };
        self.is_like_own_row(row)
            && !is_heading_below(matrix, row)
            && (touches_board || is_surplus_row(matrix, row))
    }

    /// Returns whether a block is two or more rows of a board of any 2^n side, or of this one's.
    ///
    /// Two pairs of numbers may as well be two places on the board. They count only under a
    /// caption, or if two equal labels touch, as those of a tile do.
    fn is_other_board(&self, block: &[TextRow<'a>], has_caption: bool) -> bool {
        let width = block[0].count - self.matrix.map_or(0, |matrix| matrix.index_columns).min(1);
        let has_likely_width = width.is_power_of_two() || width == self.side;
        if !has_likely_width || !(2..=width).contains(&block.len()) {
            return false;
        }
        match self.tokens_of(block)[..] {
            [a, b, c, d] => has_caption || a == b || c == d || a == c || b == d,
            _ => true,
        }
    }

    /// Returns whether a few labels may be all that was printed of another board: one cell, a part
    /// of a row, or a smaller board on one line or with a cell on each line.
    ///
    /// Bare numbers after a board are mostly a count or a time, so these need a caption such as
    /// `Result:`. Only after 2×2 is a bare one suspect, since a board half that size is one cell.
    fn is_scrap_of_board(
        &self,
        block: &[TextRow<'a>],
        labels: &HashSet<&str>,
        has_caption: bool,
    ) -> bool {
        let area = self.side * self.side;
        let tiles = (area / 3) as i64;
        let tokens = self.tokens_of(block);
        // A counter that starts at 1 and is raised too early ends one above the number of tiles.
        let is_label = |token: &&str| match number(token) {
            Some(value) => (-1..=tiles + 1).contains(&value),
            None => labels.contains(token),
        };
        if !tokens.iter().all(is_label) {
            return false;
        }
        let is_tile_count = number(tokens[0]) == Some(tiles);
        match tokens.len() {
            1 if self.side == 2 => has_caption || !is_tile_count,
            1 => has_caption && !is_tile_count && self.is_one_of_several,
            // A pair is more likely a place on the board, unless it is printed as a row is.
            2 => has_caption && self.is_like_own_row(&block[0]),
            cells => {
                let is_smaller_board =
                    cells < area && cells.is_power_of_two() && cells.isqrt().pow(2) == cells;
                has_caption && (cells <= self.side || is_smaller_board)
            }
        }
    }

    fn tokens_of(&self, block: &[TextRow<'a>]) -> Vec<&'a str> {
        block.iter().flat_map(|row| self.split.tokens(row.text)).collect()
    }
}

/// Returns the words that a text ends with, which introduce the row after it. Blank lines, rules
/// and opening brackets may come between them and the row.
fn caption_at_end(text: &str) -> Option<&str> {
    // A caption is a short line, and a long list on one line must not be searched again and again.
    const CHARACTERS_LOOKED_AT: usize = 200;
    let start = text.char_indices().nth_back(CHARACTERS_LOOKED_AT).map_or(0, |(byte, _)| byte);
    let mut lines = text[start..].lines().rev().flat_map(|line| line.rsplit(ROW_BREAK));
    let nearest = lines.find(|line| line.contains(char::is_alphanumeric))?;
    nearest.contains(char::is_alphabetic).then_some(nearest)
}

/// Returns whether a caption says that the numbers under it are not a board, as `Tiles used:`,
/// `Time (ms):` and a table's `n calls` do. `Board without the missing cell:` announces one.
fn names_something_else(caption: &str) -> bool {
    const WORD_STARTS: [&str; 22] = [
        "tiles", "tromino", "triomino", "piece", "count", "total", "number", "used", "call",
        "depth", "steps", "size", "time", "elapsed", "took", "ms", "sec", "hole", "missing",
        "trace", "stat", "exit",
    ];
    let caption = caption.to_lowercase();
    let mut words = caption.split(|character: char| !character.is_alphabetic());
    let is_listed = |word: &str| WORD_STARTS.iter().any(|start| word.starts_with(start));
    // The first of these words tells what the caption is about.
    words.find(|&word| word == "board" || is_listed(word)).is_some_and(is_listed)
        || caption.contains("board size")
}

/// Finds a board that is hidden in bytes that did not decode, below the line that has byte `end` of
/// the tidied text. Returns its first line with such bytes.
///
/// A remark in a code page has such bytes too. But a board has lines with equally many cells: two
/// of the answer's `side` or of 2×2, four of about one length, or one that has all of the cells.
fn find_undecoded_board(source: &Source, end: usize, side: usize) -> Option<usize> {
    if source.original().is_ascii() {
        return None;
    }
    let last_board_line = 1 + count_line_ends(&source.text()[..end]);
    let later_lines = (1..).zip(source.original().lines()).skip(last_board_line);
    let mut lines_by_cells: Vec<(usize, usize)> = later_lines
        .filter(|(_, line)| line.contains(UNDECODED))
        .filter_map(|(number, line)| Some((count_undecoded_cells(line)?, number)))
        .collect();
    lines_by_cells.sort_unstable();
    for alike in lines_by_cells.chunk_by(|(cells, _), (next_cells, _)| cells == next_cells) {
        let (cells, first_line) = alike[0];
        let are_rows = alike.len() >= 2 && (cells == side || cells == 2);
        let is_whole_board = cells == side * side && side > 2;
        if are_rows || is_whole_board {
            return Some(first_line);
        }
    }
    // Some pairs of bytes decode by chance, so equal rows may differ in length by a quarter.
    let four_rows = lines_by_cells.windows(4).find(|four| 3 * four[3].0 <= 4 * four[0].0)?;
    four_rows.iter().map(|&(_, line)| line).min()
}

/// Returns how many cells a line with undecoded bytes may have, or `None` if it is a remark.
fn count_undecoded_cells(line: &str) -> Option<usize> {
    let tokens = Split::Separators.count(line);
    // A character takes two bytes at most. A label has two characters, or on 2×2 only one.
    let longest_label = match tokens {
        0 | 1 => usize::MAX,
        2 => 2,
        _ => 4,
    };
    let is_prose = |token: &str| {
        token.matches(UNDECODED).count() > longest_label || (token.is_ascii() && is_word(token))
    };
    if line.contains([':', '.']) || Split::Separators.tokens(line).any(is_prose) {
        return None;
    }
    // The bytes may be the labels, or the walls between the labels, or labels with no spaces.
    let is_wall = |character: char| !character.is_ascii();
    let between_walls = line.split(is_wall).filter(|part| !part.trim().is_empty()).count();
    let characters = line.trim().chars().count();
    [tokens, between_walls, characters].into_iter().find(|&cells| cells > 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_is_the_nearest_text_unless_that_is_numbers() {
        assert_eq!(caption_at_end("1 2\nResult:\n+---+\n| "), Some("Result:"));
        assert_eq!(caption_at_end("Result:\n1 2<br>\n"), None);
    }

    #[test]
    fn captions_of_counts_are_told_from_those_of_boards() {
        for caption in ["Tiles used:", "Time (ms):", "n calls", "Trominoes on the board:"] {
            assert!(names_something_else(caption), "{caption}");
        }
        for caption in ["Result:", "Step 4:", "Tiled:", "Board without the missing cell:"] {
            assert!(!names_something_else(caption), "{caption}");
        }
    }

    #[test]
    fn undecoded_cells_are_counted_whatever_did_not_decode() {
        let count = |line: &str| count_undecoded_cells(&line.replace('?', UNDECODED));
        assert_eq!(count("? ? ?? 1"), Some(4));
        assert_eq!(count("??1??1??22??"), Some(3));
        assert_eq!(count("????"), Some(4));
        assert_eq!(count("???? 3 ms"), None);
        assert_eq!(count("????? ?????? ???? 5"), None);
    }
}
