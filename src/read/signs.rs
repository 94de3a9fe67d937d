//! The signs of what a program may print in place of a board.

use super::reading::TRACE_WIDTH;
use super::source::Source;
use super::split::Split;
use super::text::Glance;
use crate::board::number;
use crate::error::Unreadable;

/// The first and the last line of a program, if there is a definition with statements.
pub(super) fn source_code(lines: &Glance) -> Option<(usize, usize)> {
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

pub(super) fn undecodable(source: &Source, [first, last]: [usize; 2]) -> Option<Unreadable> {
    let mut lines = (1..=last).zip(source.original().lines()).skip(first - 1);
    let (line, _) = lines.find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER))?;
    Some(Unreadable::Undecodable { line })
}

/// NumPy and pandas print `[4 4 5 ... 9 9 9]`.
pub(super) fn elided(lines: &Glance) -> Option<Unreadable> {
    let starts_with_cells =
        |line| Split::Separators.tokens(line).take(3).filter_map(number).count() == 3;
    let (line, _) =
        lines.iter().find(|(_, line)| line.contains(" ... ") && starts_with_cells(line))?;
    Some(Unreadable::Elided { line: *line })
}

/// A run of lines with [`indexed_cells`] around those of a `board`.
pub(super) fn cell_by_cell(lines: &Glance, board: [usize; 2]) -> Option<Unreadable> {
    let run = run_around(lines, board, |line| indexed_cells(line) > 0)?;
    (run.iter().map(|(_, line)| indexed_cells(line)).sum::<usize>() > 2)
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
pub(super) fn address(lines: &Glance) -> Option<Unreadable> {
    const SIGNS: [&str; 5] = ["[I@", "[C@", "[Ljava.", " at 0x", "System.Int32["];
    let (line, _) = lines.iter().find(|(_, line)| SIGNS.iter().any(|sign| line.contains(sign)))?;
    Some(Unreadable::Address { line: *line })
}

/// A drawing in walls, corner glyphs or colours alone, `from` a line on.
pub(super) fn drawing(source: &Source, lines: &Glance, from: usize) -> Option<Unreadable> {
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
pub(super) fn run_together(lines: &Glance, digits: usize, width: usize) -> Option<Unreadable> {
    let mut runs = lines.iter().filter(|(_, line)| has_long_number(line, digits, width));
    let &(line, _) = runs.next()?;
    runs.next().map(|_| Unreadable::RunTogether { line })
}

/// A whole board of 4×4 or more as one token.
pub(super) fn one_long_number(lines: &Glance) -> Option<Unreadable> {
    let &(line, _) = lines.iter().find(|(_, line)| has_long_number(line, 16, 2))?;
    Some(Unreadable::RunTogether { line })
}

fn has_long_number(line: &str, digits: usize, width: usize) -> bool {
    let is_long = |token: &str| token.bytes().filter(u8::is_ascii_digit).count() >= digits;
    line.matches(|c: char| c.is_alphabetic() || matches!(c, '.' | '\u{FFFD}')).count() < 2
        && Split::Separators.count(line) < width
        && Split::Separators.tokens(line).any(is_long)
}

/// Lines with equally many figures, as `3`, `0.5` and `b2` are, one for each tile of a board of at
/// least this `side`, around those of a `board`.
pub(super) fn line_for_each_tile(
    lines: &Glance,
    board: [usize; 2],
    side: usize,
) -> Option<Unreadable> {
    let figures = |line: &str| {
        Split::Separators.tokens(line).filter(|token| token.contains(char::is_numeric)).count()
    };
    let run = run_around(lines, board, figures)?;
    let cells = 3 * (run[run.len() - 1].0 + 1 - run[0].0) + 1;
    // A tile's number may go with its cells.
    let is_narrow = (2..=TRACE_WIDTH + 1).contains(&figures(run[0].1));
    (cells >= side * side && cells.is_power_of_two() && is_narrow)
        .then_some(Unreadable::TileList { line: run[0].0 })
}

/// Many lines with a few numbers each, though they are neither a grid nor a list of tiles.
pub(super) fn number_list(lines: &Glance) -> Option<Unreadable> {
    let is_listed = |line| numbers(line) > 1;
    let run = lines
        .chunk_by(|a, b| is_listed(a.1) == is_listed(b.1))
        .find(|run| run.len() > 4 && is_listed(run[0].1))?;
    Some(Unreadable::TileList { line: run[0].0 })
}

fn numbers(line: &str) -> usize {
    Split::Separators.tokens(line).filter_map(number).count()
}

/// The lines of one `kind` that include those from `first` to `last`.
fn run_around<'g, 'a, Kind: Eq>(
    lines: &'g Glance<'a>,
    [first, last]: [usize; 2],
    kind: fn(&str) -> Kind,
) -> Option<&'g Glance<'a>> {
    let mut runs = lines.chunk_by(|a, b| kind(a.1) == kind(b.1));
    runs.find(|run| run[0].0 <= first && last <= run[run.len() - 1].0)
}
