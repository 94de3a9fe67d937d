//! Naming what a text is, where it is no board or only passes for a broken one.

use super::candidate::Candidate;
use super::reading::{Matrix, TRACE_WIDTH};
use super::source::Source;
use super::split::Split;
use super::text::{Glance, lines_of};
use crate::board::{Problem, number};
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
            (!is_tiled && !board.score.has_hole)
                .then(|| line_for_each_tile(glance, [first, last]))?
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

/// The first and the last line of a program, if there is a definition with statements.
fn source_code(lines: &Glance) -> Option<(usize, usize)> {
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
    const STATEMENTS: &[&str] = &[
        "return ", "return;", "if ", "if(", "for ", "for(", "while ", "else", "print(", "printf(",
        "println", "let ", "const ", "var ",
    ];
    let starts =
        |line: &str, words: &[&str]| words.iter().any(|it| line.trim_start().starts_with(it));
    let is_statement = |line: &str| {
        let has_syntax =
            line.contains(['(', '=']) && line.contains(|c: char| c.is_ascii_lowercase());
        has_syntax && (starts(line, STATEMENTS) || line.trim_end().ends_with([';', '{']))
    };
    let (first, _) = lines.iter().find(|(_, line)| starts(line, DEFINITIONS))?;
    let (last, _) = lines.iter().filter(|(_, line)| is_statement(line)).skip(1).last()?;
    // Debug prints may start as statements do, but don't end so.
    let has_punctuation = lines
        .iter()
        .any(|(_, line)| line.contains('(') && line.trim_end().ends_with([';', '{', ':']));
    has_punctuation.then_some((*first, *last))
}

fn undecodable(source: &Source, [first, last]: [usize; 2]) -> Option<Unreadable> {
    let mut lines = (1..=last).zip(source.original().lines()).skip(first - 1);
    let (line, _) = lines.find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER))?;
    Some(Unreadable::Undecodable { line })
}

/// NumPy and pandas print `[4 4 5 ... 9 9 9]`.
fn elided(lines: &Glance) -> Option<Unreadable> {
    let starts_with_cells =
        |line| Split::Separators.tokens(line).take(3).filter_map(number).count() == 3;
    let (line, _) =
        lines.iter().find(|(_, line)| line.contains(" ... ") && starts_with_cells(line))?;
    Some(Unreadable::Elided { line: *line })
}

/// A run of lines with [`indexed_cells`] that includes those from `first` to `last`.
fn cell_by_cell(lines: &Glance, [first, last]: [usize; 2]) -> Option<Unreadable> {
    let counts = Vec::from_iter(lines.iter().map(|&(number, line)| (number, indexed_cells(line))));
    let mut runs = counts.chunk_by(|a, b| a.1 > 0 && b.1 > 0);
    let run = runs.find(|run| run[0].0 <= first && last <= run[run.len() - 1].0)?;
    (run.iter().map(|(_, count)| count).sum::<usize>() > 2)
        .then_some(Unreadable::CellByCell { line: run[0].0 })
}

/// How many cells a line has as `board[0][1] = 2`, `(0, 1): 2` or `[0,1] -> 2`.
fn indexed_cells(line: &str) -> usize {
    let is_digit = |c: char| c.is_ascii_digit();
    let ends_indices = |&(end, _): &(usize, &str)| {
        let before_col = line[..end].trim_end_matches(is_digit).trim_end_matches(' ');
        let row = before_col.strip_suffix("][").or(before_col.strip_suffix(','));
        row.is_some_and(|row| row.ends_with(is_digit))
            && ["=", ":", "->"].iter().any(|sign| line[end + 1..].trim_start().starts_with(sign))
    };
    line.match_indices([']', ')']).filter(ends_indices).count()
}

/// Java prints an array as `[I@1b6d3586`.
fn address(lines: &Glance) -> Option<Unreadable> {
    const SIGNS: [&str; 5] = ["[I@", "[C@", "[Ljava.", " at 0x", "System.Int32["];
    let (line, _) = lines.iter().find(|(_, line)| SIGNS.iter().any(|sign| line.contains(sign)))?;
    Some(Unreadable::Address { line: *line })
}

/// A drawing in walls, corner glyphs or colours alone, `from` a line on.
fn drawing(source: &Source, lines: &Glance, from: usize) -> Option<Unreadable> {
    let is_upright = |c: char| matches!(c, '|' | '│'..='╿' | '⌜'..='⌟' | '◢'..='◥' | '⎾' | '⎿');
    let is_wall = |c: char| is_upright(c) || c.is_whitespace() || "_-+=─━‾¯/\\".contains(c);
    // One other character is the hole, but a digit is a label.
    let is_drawn = |line: &str| {
        !line.trim().is_empty()
            && line.matches(|c| !is_wall(c)).count() < 2
            && !line.contains(char::is_numeric)
    };
    let is_walls = |three: &&Glance| {
        let has_uprights = three.iter().any(|(_, line)| line.contains(is_upright));
        three[2].0 >= from && has_uprights && three.iter().all(|(_, line)| is_drawn(line))
    };
    let is_unlabelled = |&&(number, line): &&(usize, &str)| {
        number >= from && line.matches(char::is_alphanumeric).count() < 2
    };
    let mut originals = (1..).zip(source.original().lines());
    let mut original =
        |number| originals.find(|&(own, _)| own == number).map_or("", |(_, line)| line);
    let coloured = lines
        .iter()
        .filter(is_unlabelled)
        .filter(|(number, _)| original(*number).matches("\x1B[").nth(1).is_some());
    (coloured.take(2).count() == 2).then_some(Unreadable::ColoursOnly).or_else(|| {
        lines.windows(3).find(is_walls).map(|three| Unreadable::Walls { line: three[0].0 })
    })
}

/// Two lines of fewer numbers than `width`, each with one of at least so many `digits`, as in
/// `-1010202` above `01010002`.
fn run_together(lines: &Glance, digits: usize, width: usize) -> Option<Unreadable> {
    let mut runs = lines.iter().filter(|(_, line)| has_long_number(line, digits, width));
    let &(line, _) = runs.next()?;
    runs.next().map(|_| Unreadable::RunTogether { line })
}

/// A whole board of 4×4 or more as one token.
fn one_long_number(lines: &Glance) -> Option<Unreadable> {
    let &(line, _) = lines.iter().find(|(_, line)| has_long_number(line, 16, 2))?;
    Some(Unreadable::RunTogether { line })
}

fn has_long_number(line: &str, digits: usize, width: usize) -> bool {
    let is_long = |token: &str| token.bytes().filter(u8::is_ascii_digit).count() >= digits;
    line.matches(|c: char| c.is_alphabetic() || matches!(c, '.' | '\u{FFFD}')).count() < 2
        && Split::Separators.count(line) < width
        && Split::Separators.tokens(line).any(is_long)
}

/// Lines with equally many numbers, one for each tile of some board, that include those from
/// `first` to `last`.
fn line_for_each_tile(lines: &Glance, [first, last]: [usize; 2]) -> Option<Unreadable> {
    let numbers = |line| Split::Separators.tokens(line).filter_map(number).count();
    let mut runs = lines.chunk_by(|a, b| numbers(a.1) == numbers(b.1));
    let run = runs.find(|run| run[0].0 <= first && last <= run[run.len() - 1].0)?;
    let cells = 3 * (run[run.len() - 1].0 + 1 - run[0].0) + 1;
    (cells > 4 && cells.is_power_of_two() && (2..=TRACE_WIDTH).contains(&numbers(run[0].1)))
        .then_some(Unreadable::TileList { line: run[0].0 })
}

/// Many lines with a few numbers each, though they are neither a grid nor a list of tiles.
pub(super) fn number_list(lines: &Glance) -> Option<Unreadable> {
    let is_listed = |line| Split::Separators.tokens(line).filter_map(number).count() > 1;
    let run = lines
        .chunk_by(|a, b| is_listed(a.1) == is_listed(b.1))
        .find(|run| run.len() > 4 && is_listed(run[0].1))?;
    Some(Unreadable::TileList { line: run[0].0 })
}
