//! Names what a text is when it is no board, or only passes for a broken one.
//!
//! "This is a program's source code" helps a student, while a list of faults in a "board" that was
//! found in that code would not. Each `find_` function looks for the signs of one such thing.

use super::ReadOptions;
use super::choose::Candidate;
use super::matrix::Matrix;
use super::rows::TRACE_WIDTH;
use super::source::Source;
use super::split::Split;
use super::text::{NumberedLine, UNDECODED, line_range};
use crate::board::number;
use crate::error::Unreadable;

/// Returns why a text without a convincing board has none, if that has a name.
pub(super) fn why_no_board(source: &Source, sample: &[NumberedLine]) -> Option<Unreadable> {
    // A row of 4×4 has at least so many digits, and a whole board at least the square of that.
    const DIGITS_OF_A_ROW: usize = 4;
    if let Some([line, _]) = find_source_code(sample) {
        return Some(Unreadable::SourceCode { line });
    }
    if let Some(crash) = &source.crash {
        return Some(Unreadable::Traceback { line: crash.lines[0], message: crash.to_string() });
    }
    let cause = find_elision(sample)
        .or_else(|| find_address(sample))
        .or_else(|| find_drawing(source, sample, 1))
        .or_else(|| find_rows_run_together(sample, DIGITS_OF_A_ROW, 2))
        .or_else(|| find_long_number(sample, DIGITS_OF_A_ROW * DIGITS_OF_A_ROW))
        .or_else(|| find_undecoded(source, [sample.first()?.number, sample.last()?.number]));
    if cause.is_some() {
        return cause;
    }
    let text = source.text().trim();
    if text.is_empty() {
        return Some(Unreadable::Empty);
    }
    let is_one_cell = text.len() <= 2 && Split::Separators.count(text) == 1;
    is_one_cell.then_some(Unreadable::OneCell)
}

/// Returns why the reading that was chosen as the answer is really something else, if it is.
pub(super) fn why_false_board(
    source: &Source,
    sample: &[NumberedLine],
    board: &Candidate,
    options: &ReadOptions,
) -> Option<Unreadable> {
    let lines = line_range(source.text(), &board.bytes);
    // A program may hold a sample of its output. But if it is only pasted above, the board counts.
    if let Some([line, last_statement]) = find_source_code(sample)
        && last_statement >= lines[0]
    {
        return Some(Unreadable::SourceCode { line });
    }
    let matrix = board.reading.matrix()?;
    let chosen = ChosenMatrix { source, sample, board, matrix, lines };
    chosen
        .spoilt_by_undecoded_bytes()
        .or_else(|| chosen.part_of_drawing())
        .or_else(|| find_elision(chosen.lines_within(0)))
        .or_else(|| chosen.cells_with_indices())
        .or_else(|| chosen.unfounded_fold(options))
        .or_else(|| chosen.list_in_unknown_form())
        .or_else(|| chosen.piece_of_number_list())
        .or_else(|| chosen.digits_run_together())
}

/// A matrix that was chosen as the answer, with the text around it. Each method that returns a
/// cause tests for one thing that the matrix may really be.
struct ChosenMatrix<'a> {
    source: &'a Source,
    sample: &'a [NumberedLine<'a>],
    board: &'a Candidate<'a>,
    matrix: &'a Matrix<'a>,
    /// Its first and last line.
    lines: [usize; 2],
}

impl ChosenMatrix<'_> {
    fn looks_correct(&self) -> bool {
        self.board.likelihood.looks_correct
    }

    /// Returns whether every row has as many cells as there are rows, but for a sure blank hole.
    fn is_square(&self) -> bool {
        let matrix = self.matrix;
        matrix.rows.iter().all(|row| row.count == matrix.height())
            || (matrix.blank.is_some() && self.looks_correct())
    }

    /// Returns the sampled lines of the matrix, and those up to `distance` above and below it.
    fn lines_within(&self, distance: usize) -> &[NumberedLine<'_>] {
        let [first, last] = self.lines;
        let start = self.sample.partition_point(|line| line.number + distance < first);
        let end = self.sample.partition_point(|line| line.number <= last + distance);
        &self.sample[start..end]
    }

    /// Bytes that did not decode may be a frame or a prompt, but they are never cells. So they are
    /// to blame if the matrix has them as tokens, or has gaps where they were.
    fn spoilt_by_undecoded_bytes(&self) -> Option<Unreadable> {
        let matrix = self.matrix;
        let has_no_gaps = (self.is_square() || self.looks_correct()) && matrix.blank.is_none();
        // The test for ASCII is only there because it is much quicker than the search.
        let has_them_as_tokens =
            matrix.rows.iter().any(|row| !row.text.is_ascii() && row.text.contains(UNDECODED));
        if has_no_gaps && !has_them_as_tokens && matrix.split != Split::Characters {
            return None;
        }
        find_undecoded(self.source, self.lines)
    }

    /// A matrix without labels may be the walls or the coloured blocks of a drawing.
    fn part_of_drawing(&self) -> Option<Unreadable> {
        let text = &self.source.text()[self.board.bytes.clone()];
        let has_labels = text.matches(char::is_alphanumeric).nth(1).is_some();
        if self.board.likelihood.has_tiles && (has_labels || self.looks_correct()) {
            return None;
        }
        find_drawing(self.source, self.sample, self.lines[0])
    }

    /// Lines such as `board[0][1] = 2` pass for a broken board of three columns.
    fn cells_with_indices(&self) -> Option<Unreadable> {
        if self.looks_correct() {
            return None;
        }
        let run = run_around(self.sample, self.lines, |line| count_indexed_cells(line) > 0)?;
        let cells: usize = run.iter().map(|line| count_indexed_cells(line.text)).sum();
        (cells > 2).then_some(Unreadable::CellByCell { line: run[0].number })
    }

    /// Rows that nobody printed must be borne out, if not by tiles then by the number of cells.
    fn unfounded_fold(&self, options: &ReadOptions) -> Option<Unreadable> {
        let matrix = self.matrix;
        if !matrix.is_folded || self.board.likelihood.is_mostly_ls {
            return None;
        }
        let height = matrix.height();
        let width = matrix.width;
        let has_likely_size = match options.asked_side() {
            Some(side) if width == side => height > 1,
            Some(side) => width.abs_diff(side) == 1 && (height == width || height == side),
            // With nothing asked, 4 or 16 numbers on a line are too easily a coincidence.
            None => height == width && width > 4,
        };
        let cells = matrix.cell_count();
        if has_likely_size && cells == height * width {
            return None;
        }
        Some(Unreadable::NoRows { line: matrix.rows[0].line, cells })
    }

    /// The matrix may lie in a list that has a line for each tile, in a form that is not known.
    fn list_in_unknown_form(&self) -> Option<Unreadable> {
        let matrix = self.matrix;
        let likelihood = &self.board.likelihood;
        // Any two pairs of indices may be an L, so they tell nothing among other words.
        let is_tiled = likelihood.is_mostly_ls && (matrix.width > 2 || matrix.rows[0].is_bare());
        let is_likely_board =
            (is_tiled || likelihood.has_hole) && (!matrix.is_folded || self.looks_correct());
        if is_likely_board && self.looks_correct() {
            return None;
        }
        // The five lines of a list for 4×4 may as well be a small board with an extra row.
        let may_be_small_board = is_likely_board && (self.is_square() || matrix.width == 4);
        let least_side: usize = if may_be_small_board { 8 } else { 4 };

        let run = run_around(self.sample, self.lines, count_tokens_with_digits)?;
        let tiles = run[run.len() - 1].number + 1 - run[0].number;
        let cells = 3 * tiles + 1;
        // A tile's label may go with its cells.
        let is_narrow = (2..=TRACE_WIDTH + 1).contains(&count_tokens_with_digits(run[0].text));
        let is_list = is_narrow && cells.is_power_of_two() && cells >= least_side * least_side;
        is_list.then_some(Unreadable::TileList { line: run[0].number })
    }

    /// An unconvincing matrix of an odd width may be a few lines from a long list of numbers.
    fn piece_of_number_list(&self) -> Option<Unreadable> {
        let matrix = self.matrix;
        if !matrix.is_crowded() || matrix.width.is_power_of_two() || self.board.is_convincing() {
            return None;
        }
        find_number_list(self.sample)
    }

    /// A matrix may be ragged because labels outgrew their padding, as in ` 8 9 91010`.
    fn digits_run_together(&self) -> Option<Unreadable> {
        let width = self.matrix.width;
        if self.is_square() || self.matrix.is_folded {
            return None;
        }
        // This is one digit more than the number of cells has, so no label is as long.
        let digits = 2 + (width * width).ilog10() as usize;
        find_rows_run_together(self.lines_within(width), digits, width)
    }
}

/// Returns the lines of a program's first definition and its last statement, if the text has a
/// definition and at least two statements.
fn find_source_code(lines: &[NumberedLine]) -> Option<[usize; 2]> {
    const DEFINITIONS: &[&str] = &[
        "#include",
        "#!/",
        "def ",
        "class ",
        "import ",
        "from ",
        "package ",
        "using ",
        "public ",
        "static ",
        "void ",
        "int main",
        "fn ",
        "func ",
        "function ",
    ];
    let definition = lines.iter().find(|line| starts_with_any(line.text, DEFINITIONS))?;
    let last_statement = lines.iter().filter(|line| is_statement(line.text)).skip(1).last()?;
    // A debug print may start as a statement does, like `for size=4`, but doesn't end as one does.
    let ends_as_code = |line: &NumberedLine| {
        line.text.contains('(') && line.text.trim_end().ends_with([';', '{', ':'])
    };
    lines.iter().any(ends_as_code).then_some([definition.number, last_statement.number])
}

fn is_statement(line: &str) -> bool {
    const STATEMENTS: &[&str] = &[
        "return ", "return;", "if ", "if(", "for ", "for(", "while ", "else", "print(", "printf(",
        "println", "let ", "const ", "var ",
    ];
    line.contains(['(', '='])
        && line.contains(|character: char| character.is_ascii_lowercase())
        && (starts_with_any(line, STATEMENTS) || line.trim_end().ends_with([';', '{']))
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.trim_start().starts_with(start))
}

/// Finds bytes that did not decode, from line `first` to line `last`.
fn find_undecoded(source: &Source, [first, last]: [usize; 2]) -> Option<Unreadable> {
    let mut lines = (1..=last).zip(source.original().lines()).skip(first - 1);
    let (line, _) = lines.find(|(_, line)| line.contains(UNDECODED))?;
    Some(Unreadable::Undecodable { line })
}

/// Finds a row that NumPy or pandas has shortened, such as `[4 4 5 ... 9 9 9]`.
fn find_elision(lines: &[NumberedLine]) -> Option<Unreadable> {
    let starts_with_three_cells =
        |line| Split::Separators.tokens(line).take(3).filter_map(number).count() == 3;
    let line = lines
        .iter()
        .find(|line| line.text.contains(" ... ") && starts_with_three_cells(line.text))?;
    Some(Unreadable::Elided { line: line.number })
}

/// Finds an array that was printed by its address or its type, as Java's `[I@1b6d3586` is.
fn find_address(lines: &[NumberedLine]) -> Option<Unreadable> {
    const SIGNS: [&str; 5] = ["[I@", "[C@", "[Ljava.", " at 0x", "System.Int32["];
    let line = lines.iter().find(|line| SIGNS.iter().any(|sign| line.text.contains(sign)))?;
    Some(Unreadable::Address { line: line.number })
}

/// Finds a drawing in colours, walls or corner glyphs alone that reaches `from_line` or beyond.
fn find_drawing(source: &Source, lines: &[NumberedLine], from_line: usize) -> Option<Unreadable> {
    if has_colours_without_labels(source, lines, from_line) {
        return Some(Unreadable::ColoursOnly);
    }
    // Lines with no upright stroke among them are only rules.
    let walls = lines.windows(3).find(|three| {
        three[2].number >= from_line
            && three.iter().any(|line| line.text.contains(is_upright_stroke))
            && three.iter().all(|line| is_drawn_in_walls(line.text))
    })?;
    Some(Unreadable::Walls { line: walls[0].number })
}

/// Returns whether two lines from `from_line` on had several colour codes, but have no labels.
fn has_colours_without_labels(source: &Source, lines: &[NumberedLine], from_line: usize) -> bool {
    let mut originals = (1..).zip(source.original().lines());
    let mut coloured_lines = 0;
    for line in lines.iter().filter(|line| line.number >= from_line) {
        // One letter may be the hole's mark.
        if line.text.matches(char::is_alphanumeric).count() > 1 {
            continue;
        }
        let original = originals.find(|&(number, _)| number == line.number);
        if original.is_some_and(|(_, text)| text.matches("\x1B[").nth(1).is_some()) {
            coloured_lines += 1;
        }
    }
    coloured_lines >= 2
}

fn is_upright_stroke(character: char) -> bool {
    matches!(character, '|' | '│'..='╿' | '⌜'..='⌟' | '◢'..='◥' | '⎾' | '⎿')
}

/// Returns whether a line is only strokes. One other character may be the hole, but not a digit.
fn is_drawn_in_walls(line: &str) -> bool {
    let is_wall = |character: char| {
        is_upright_stroke(character)
            || character.is_whitespace()
            || "_-+=─━‾¯/\\".contains(character)
    };
    !line.trim().is_empty()
        && line.chars().filter(|&character| !is_wall(character)).count() < 2
        && !line.contains(char::is_numeric)
}

/// Finds two lines that each have fewer tokens than `width`, one of them of at least so many
/// `digits`, as `-1010202` above `01010002` do.
fn find_rows_run_together(
    lines: &[NumberedLine],
    digits: usize,
    width: usize,
) -> Option<Unreadable> {
    let mut rows = lines.iter().filter(|line| has_long_number(line.text, digits, width));
    let first = rows.next()?;
    let has_second = rows.next().is_some();
    has_second.then_some(Unreadable::RunTogether { line: first.number })
}

/// Finds a line that is a single token of at least so many `digits`.
fn find_long_number(lines: &[NumberedLine], digits: usize) -> Option<Unreadable> {
    let line = lines.iter().find(|line| has_long_number(line.text, digits, 2))?;
    Some(Unreadable::RunTogether { line: line.number })
}

/// Returns whether a line has fewer tokens than `width`, one of them of at least so many `digits`.
/// A line with words or fractions, such as `took 123456 ns`, doesn't count.
fn has_long_number(line: &str, digits: usize, width: usize) -> bool {
    let is_prose = |character: char| {
        character.is_alphabetic() || matches!(character, '.' | char::REPLACEMENT_CHARACTER)
    };
    let is_long = |token: &str| token.bytes().filter(u8::is_ascii_digit).count() >= digits;
    line.matches(is_prose).count() < 2
        && Split::Separators.count(line) < width
        && Split::Separators.tokens(line).any(is_long)
}

/// Finds at least five lines running with several numbers each. The caller knows that they are
/// neither a grid nor a list of tiles.
pub(super) fn find_number_list(lines: &[NumberedLine]) -> Option<Unreadable> {
    // A 4×4 board has so many tiles.
    const FEWEST_LINES: usize = 5;
    let has_numbers =
        |line: &NumberedLine| Split::Separators.tokens(line.text).filter_map(number).count() > 1;
    let run = lines
        .chunk_by(|line, next| has_numbers(line) == has_numbers(next))
        .find(|run| run.len() >= FEWEST_LINES && has_numbers(&run[0]))?;
    Some(Unreadable::TileList { line: run[0].number })
}

/// Counts the cells that a line has as `board[0][1] = 2`, `(0, 1): 2` or `[0,1] -> 2`.
fn count_indexed_cells(line: &str) -> usize {
    let is_digit = |character: char| character.is_ascii_digit();
    let mut cells = 0;
    for (bracket, _) in line.match_indices([']', ')']) {
        let before_col = line[..bracket].trim_end_matches(is_digit).trim_end_matches(' ');
        let up_to_row = before_col.strip_suffix("][").or(before_col.strip_suffix(','));
        let has_indices = up_to_row.is_some_and(|text| text.ends_with(is_digit));
        if has_indices && starts_with_any(&line[bracket + 1..], &["=", ":", "->"]) {
            cells += 1;
        }
    }
    cells
}

/// Counts a line's tokens such as `3`, `0.5` and `b2`.
fn count_tokens_with_digits(line: &str) -> usize {
    Split::Separators.tokens(line).filter(|token| token.contains(char::is_numeric)).count()
}

/// Returns the run of lines of one `kind` that includes all from `first` to `last`, if one does.
fn run_around<'s, 'a, Kind: Eq>(
    lines: &'s [NumberedLine<'a>],
    [first, last]: [usize; 2],
    kind: fn(&str) -> Kind,
) -> Option<&'s [NumberedLine<'a>]> {
    let mut runs = lines.chunk_by(|line, next| kind(line.text) == kind(next.text));
    runs.find(|run| run[0].number <= first && last <= run[run.len() - 1].number)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::text::sample_lines;

    #[test]
    fn source_code_is_told_from_debug_prints() {
        let find = |text| find_source_code(&sample_lines(text, 1));
        assert_eq!(find("# tiles\ndef f(n):\n  if n == 0:\n    return g(n)\n"), Some([2, 4]));
        assert_eq!(find("using recursion\nfor size=4\nfor size=2\n"), None);
    }

    #[test]
    fn a_cell_with_indices_needs_a_value() {
        assert_eq!(count_indexed_cells("a[0][1]=2 (0, 2): 3 [1,0] -> 4"), 3);
        assert_eq!(count_indexed_cells("(0, 1) (0, 2) a[3] = 1"), 0);
    }

    #[test]
    fn a_long_number_among_words_has_not_run_together() {
        assert!(has_long_number("-1010202", 4, 2));
        assert!(!has_long_number("123456ns", 4, 2));
        assert!(!has_long_number("1010 202", 4, 2));
    }
}
