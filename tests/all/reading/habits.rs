use fastrand::Rng;
use plot_tiles::{Animation, Cell, FaultKind, Figure, Format, Scale, Style, Terminal, Verdict};

use crate::run::{Scratch, check, fixture, judged, problem, tiling, try_check};
use crate::tiler::{self, Board, Quirk, places, print};

/// A way in which programs print a board, and the verdict that the reference then gets.
type Habit = (&'static str, Verdict, fn(&Board) -> String);

fn lines(board: &Board, cell: impl Fn(i64) -> String, between: &str) -> String {
    print(board, cell, between, |_, row| row + "\n")
}

fn plain(board: &Board) -> String {
    lines(board, |label| label.to_string(), " ")
}

/// Tiles from 1, and `mark` for the hole.
fn marked(mark: &str, width: usize) -> impl Fn(i64) -> String {
    move |label| {
        format!("{:>width$}", if label < 0 { mark.into() } else { (label + 1).to_string() })
    }
}

fn symbol(label: i64, hole: char) -> String {
    if label < 0 { hole.into() } else { char::from_u32(0x100 + label as u32).unwrap().into() }
}

fn listed(board: &Board, between: &str) -> String {
    format!(
        "[{}]",
        print(
            board,
            |label| label.to_string(),
            ", ",
            |index, row| format!("{}[{row}]", if index > 0 { between } else { "" })
        )
    )
}

fn indices(board: &Board) -> String {
    (0..board.len()).map(|col| format!(" {col}")).collect()
}

/// Three columns at a time, under headings, with columns and rows counted from 1.
fn in_blocks(board: &Board, heading: fn(usize) -> String, index: fn(usize) -> String) -> String {
    let block = |first: usize| {
        let columns = board.iter().map(|row| row.iter().skip(first).take(3).copied().collect());
        let rows =
            print(&columns.collect(), |l| format!("{l:4}"), "", |i, r| index(i + 1) + &r + "\n");
        format!("{}\n{rows}", heading(first + 1))
    };
    (0..board.len()).step_by(3).map(block).collect()
}

#[rustfmt::skip]
const HABITS: &[Habit] = {
    use Verdict::{Exact, Reformatted, Renumbered};
    &[
        ("CRLF and trailing space", Exact, |b| tiler::text(b).replace('\n', " \r\n") + "\r\n"),
        ("CR", Exact, |b| tiler::text(b).replace('\n', "\r")),
        ("byte-order mark", Exact, |b| format!("\u{FEFF}{}", tiler::text(b))),
        ("no-break spaces, minus", Reformatted, |b| tiler::text(b).replace(' ', "\u{A0}").replace('-', "−")),
        ("commas", Reformatted, |b| plain(b).replace(' ', ",")),
        ("quoted, semicolons", Reformatted, |b| lines(b, |l| format!("\"{l}\""), ";")),
        ("blank lines", Reformatted, |b| plain(b).replace('\n', "\n\n")),
        ("boxes", Reformatted, |b| print(b, |l| format!("{l:3}"), "|", |_, r| format!("+---+---+\n|{r}|\n"))),
        ("Unicode boxes", Reformatted, |b| print(b, |l| format!("{l:3}"), "│", |_, r| format!("├───┼───┤\n│{r}│\n"))),
        ("cells in brackets", Reformatted, |b| lines(b, |l| format!("[{l:2}]"), "")),
        ("nested list", Reformatted, |b| listed(b, ", ")),
        ("pprint", Reformatted, |b| format!("board = {}", listed(b, ",\n "))),
        ("indented JSON", Reformatted, |b| serde_json::to_string_pretty(b).unwrap()),
        ("numpy", Reformatted, |b| format!("array({}, dtype=int32)", listed(b, ",\n       "))),
        ("numpy scalars", Reformatted, |b| print(b, |l| format!("np.int64({l})"), ", ", |_, r| format!("[{r}]\n"))),
        ("wrapped floats", Reformatted, |b| print(b, |l| format!("{l}.{}", if l % 7 == 3 { "\n" } else { "" }), " ", |_, r| format!(" [{r}]\n"))),
        ("savetxt", Reformatted, |b| lines(b, |l| format!("{:.6e}", l as f64), " ")),
        ("<br>", Reformatted, |b| plain(b).replace('\n', "<br/>")),
        ("HTML table", Reformatted, |b| print(b, |l| format!("<td>{l}</td>"), "", |_, r| format!("<tr>{r}</tr>"))),
        ("one line", Reformatted, |b| plain(b).replace('\n', " ")),
        ("colour codes", Reformatted, |b| lines(b, |l| format!("\x1B[38;5;{}m{l:02}\x1B[0m", l + 9), " ")),
        ("echoed input", Reformatted, |b| format!("3\n1 2\n{}", plain(b))),
        ("prompts", Reformatted, |b| format!("Enter the board size\nWhich cell is gone?\n{}Took 12 ms\n", plain(b))),
        ("glued prompt", Reformatted, |b| format!("n (1 to 5): hole row and column: {}", plain(b))),
        ("prompt run into a cell", Reformatted, |b| format!("请输入位置{}", plain(b))),
        ("remark after the last row", Reformatted, |b| format!("{} Press any key", plain(b).trim_end())),
        ("timing table", Reformatted, |b| format!("{}\nn side tiles ms\n1 2 1 0\n2 4 5 0\n3 8 21 0\n4 16 85 1\n", plain(b))),
        ("the empty board first", Reformatted, |b| format!("{}\n{}", lines(b, |l| l.min(0).to_string(), " "), plain(b))),
        ("row and column indices", Reformatted, |b| indices(b) + "\n" + &print(b, |l| l.to_string(), " ", |i, r| format!("{i} | {r}\n"))),
        ("a log", Reformatted, |b| print(b, |l| l.to_string(), ", ", |_, r| format!("2024-03-01 09:15:00,120 INFO [{r}]\n"))),
        ("row names", Reformatted, |b| print(b, |l| l.to_string(), " ", |i, r| format!("Row {i}: {r}\n"))),
        ("Rust options", Renumbered, |b| print(b, |l| if l < 0 { "None".into() } else { format!("Some({l})") }, ", ", |_, r| format!("[{r}]\n"))),
        ("the hole and a count", Reformatted, |b| format!("Missing tile at (1, 0)\n{}Tiles: 0\n", plain(b))),
        ("ruled above and below", Reformatted, |b| format!("{0}\n{1}{0}\n", "-  ".repeat(b.len()), plain(b))),
        ("hole a dot, between numbers", Renumbered, |b| format!("8 0 3\n{}Done in 3 ms\n", lines(b, marked(".", 1), " "))),
        ("hole blank, in brackets", Renumbered, |b| lines(b, |l| format!("[{}]", marked("", 2)(l)), "")),
        ("hole 0", Renumbered, |b| lines(b, marked("0", 1), "\t")),
        ("hole X", Renumbered, |b| lines(b, marked("X", 3), "")),
        ("hole None", Renumbered, |b| lines(b, marked("None", 1), ", ")),
        ("hole 9999", Renumbered, |b| lines(b, marked("9999", 5), "")),
        ("hole blank", Renumbered, |b| lines(b, marked("", 3), " ")),
        ("hole blank, commas", Renumbered, |b| lines(b, marked("", 0), ",")),
        ("words", Renumbered, |b| lines(b, |l| if l < 0 { "gap".into() } else { format!("tile{l}") }, " ")),
        ("characters", Renumbered, |b| format!("== The board ==\n{}", lines(b, |l| symbol(l, '#'), ""))),
        ("characters, hole blank", Renumbered, |b| lines(b, |l| symbol(l, ' '), "")),
    ]
};

/// Habits that leave a 4×4 or larger board readable.
#[rustfmt::skip]
const ROOMY_HABITS: &[Habit] = &[
    ("a cell on each line", Verdict::Reformatted, |b| plain(b).replace(' ', "\n")),
    ("one line after a prompt", Verdict::Reformatted, |b| format!("Enter the hole: {} Done", plain(b).replace('\n', " "))),
    ("a rule of stars", Verdict::Reformatted, |b| format!("{}\n{}", "* ".repeat(b.len()), plain(b))),
    ("a longer rule below", Verdict::Reformatted, |b| format!("{}{}\n", plain(b), "= ".repeat(b.len() + 1))),
    ("column indices", Verdict::Reformatted, |b| format!("{}\n{}", indices(b), plain(b))),
    ("boards without a gap", Verdict::Reformatted, |b| lines(b, |l| l.min(0).to_string(), " ") + &plain(b)),
    ("pairs after the board", Verdict::Reformatted, |b| plain(b) + "\n0 4\n4 0\n"),
    ("LaTeX", Verdict::Reformatted, |b| print(b, |l| l.to_string(), " & ", |_, r| r + " \\\\\n")),
    ("dashes between rows", Verdict::Reformatted, |b| plain(b).replace('\n', &format!("\n{}\n", "-- ".repeat(b.len())))),
    ("all of ASCII", Verdict::Renumbered, |b| lines(b, |l| char::from((41 + l) as u8).into(), " ")),
    ("four numbers echoed", Verdict::Reformatted, |b| format!("4 4 0 1\n{}", plain(b))),
    ("a trace", Verdict::Reformatted, |b| (0..21).map(|i| format!("{} {} {} {i}\n", i / 4, i % 3, i % 2)).collect::<String>() + &plain(b)),
    ("hole blank, indices", Verdict::Renumbered, |b| indices(b) + "\n" + &print(b, marked("", 3), "", |i, r| format!("{i:2} {r}\n"))),
    ("hole blank, prompts", Verdict::Renumbered, |b| format!("Column (0-3): {}Done in 3 ms\n", lines(b, marked("", 3), ""))),
    ("MATLAB", Verdict::Reformatted, |b| in_blocks(b, |first| format!("\n  Columns {first} through {}\n", first + 2), |_| String::new())),
    ("R", Verdict::Reformatted, |b| in_blocks(b, |first| format!("  [,{first}] [,{}]", first + 1), |row| format!("[{row},] "))),
    ("indices on both sides", Verdict::Reformatted, |b| print(b, |l| l.to_string(), " ", |i, r| format!("{i} | {r} | {i}\n"))),
    ("a remark run into a cell", Verdict::Reformatted, |b| format!("{}Done", plain(b).trim_end())),
    ("amid a trace with commas", Verdict::Reformatted, |b| format!("0, 0, 4, 1\n0, 0, 2, 1\n0, 2, 2, 1\n{}2, 0, 2, 1\n", plain(b))),
    ("a word on each line", Verdict::Renumbered, |b| lines(b, |l| if l < 0 { "gap".into() } else { format!("tile{l}") }, "\n")),
    ("rules among single cells", Verdict::Reformatted, |b| print(b, |l| l.to_string(), "\n", |_, r| r + "\n---\n")),
    ("rows named Column", Verdict::Reformatted, |b| print(b, |l| l.to_string(), " ", |i, r| format!("Column {i}: {r}\n"))),
    ("prints that start as code does", Verdict::Reformatted, |b| format!("using recursion\nfor size=4: top=0\n{}returning from tile(size=4)\n", plain(b))),
    ("prints between rows", Verdict::Reformatted, |b| plain(b).replace('\n', "\nrow is done\n")),
    ("gaps between quadrants", Verdict::Reformatted, |b| print(b, |l| l.to_string(), " ", |i, r| r + if 2 * i + 2 == b.len() { "\n\n" } else { "\n" })),
];

#[test]
fn habits_of_printing_are_read_for_every_hole() {
    let mut misread = std::collections::BTreeMap::new();
    for n in 1..=4 {
        for hole in places(1 << n).step_by(if n == 4 { 15 } else { 1 }) {
            for (name, verdict, print) in
                HABITS.iter().chain(if n > 1 { ROOMY_HABITS } else { &[] })
            {
                let text = print(&tiler::reference(n, hole));
                let found = judged(&text, None)
                    .map(|report| (report.verdict, report.tiling.rows(), report.tiling.hole()));
                if found.as_ref().ok() != Some(&(*verdict, 1 << n, Some(Cell::new(hole.0, hole.1))))
                {
                    misread.entry((name, n)).or_insert(format!("{name}: {found:?}\n{text}\n"));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.into_values().collect::<String>());
}

#[test]
fn a_broken_board_stays_broken_in_every_habit() {
    let mut board = tiler::reference(3, (1, 2));
    board[7][7] = 16;
    for (name, _, print) in HABITS.iter().chain(ROOMY_HABITS) {
        let report = check(&print(&board));
        assert_eq!(report.verdict, Verdict::Invalid, "{name}");
        let fault = &report.tiling.faults()[0];
        assert_eq!(fault.cells, [Cell::new(7, 7)], "{name}");
        let excerpt = report.faults[0].1.clone().unwrap();
        assert!(
            fault.message.contains(&format!("`{}`", &excerpt.text[excerpt.spans[0].clone()])),
            "{name}"
        );
    }
}

#[test]
fn a_board_that_lacks_its_last_row_and_column_is_not_cut_down_to_pass() {
    for (n, first) in [(2, 0), (2, 1), (3, 0)] {
        for hole in places(1 << n) {
            let mut board = tiler::reference(n, hole);
            board.pop();
            for row in board.iter_mut() {
                row.pop();
            }
            let text = lines(&board, |label| (label + first).to_string(), " ");
            assert_eq!(tiling(&text).rows(), board.len(), "{text}");
        }
    }
}

#[test]
fn a_badly_broken_board_is_found_among_other_text() {
    let earlier = plain(&tiler::reference(2, (0, 0)));
    let trace: String = (0..6).map(|i| format!("tile(2, 2, {0}, {0}, 2)\n", i / 2 * 2)).collect();
    let table = "\nn size tiles ms\n1 2 1 0\n2 4 5 0\n3 8 21 1\n";
    for (n, before, after) in [
        (2, format!("{earlier}\n"), ""),
        (2, "2\n2 2\n".into(), ""),
        (2, "Enter x: Enter y: ".into(), "time = 0.000 s"),
        (3, "位置(x,y)：".into(), table),
        (3, trace, ""),
    ] {
        for hole in places(1 << n) {
            let text =
                format!("{before}{}{after}", plain(&tiler::tile(n, hole, Quirk::CounterPerCell)));
            let tiling = tiling(&text);
            let expected = (false, 1 << n, Some(Cell::new(hole.0, hole.1)));
            assert_eq!(
                (tiling.faults().is_empty(), tiling.rows(), tiling.hole()),
                expected,
                "{text}"
            );
        }
    }
}

#[test]
fn blanks_and_dashes_are_uncovered_cells() {
    let board = tiler::tile(3, (2, 5), Quirk::BaseCaseMissing);
    let cell = |empty: &'static str, tile: fn(i64) -> String| {
        move |label| match label {
            -1 => "X".into(),
            0 => empty.into(),
            _ => tile(label),
        }
    };
    for text in [
        print(&board, cell(" ", |l| l.to_string()), " | ", |_, r| format!("+---+---+\n| {r} |\n")),
        print(&board, cell(" ", |l| l.to_string()), "', '", |_, r| format!("['{r}']\n")),
        lines(&board, cell("-", |_| "G".into()), " "),
    ] {
        let tiling = check(&text).tiling;
        assert_eq!((tiling.rows(), tiling.hole()), (8, Some(Cell::new(2, 5))), "{text}");
        let uncovered = tiling.faults().iter().find(|fault| fault.kind == FaultKind::Uncovered);
        assert_eq!(uncovered.map(|fault| fault.cells.len()), Some(51), "{text}");
    }
}

#[test]
fn a_framed_row_that_ends_early_has_no_blank_hole() {
    let text = "| 1 | 1 | 2 | 2 |\n| 1 | 5 | 5 | 2 |\n| 3 | 5 | 4 | 4 |\n| 3 | 3 | 4 |\n";
    assert_eq!(check(text).tiling.faults()[0].kind, FaultKind::RaggedRow);
    assert_eq!(check(&text.replace("3 | 4 |\n", "3 | 4 |   |\n")).verdict, Verdict::Renumbered);
}

#[test]
fn notes_and_faults_tell_only_what_is_so() {
    let board = tiler::text(&tiler::reference(2, (0, 0)));
    let notes = |text: &str| {
        check(text).notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    };
    assert!(!notes(&format!("{board}Exceptions raised: 0\n")).contains("traceback"));
    assert!(notes(&format!("{board}Column 4: IndexError: too far\n")).contains("traceback"));
    assert!(notes(&format!("{board}java.lang.NullPointerException\n")).contains("traceback"));
    assert!(!notes(&board.replace("04 04\n", "04 09\n")).contains("not yet covered"));

    let on_lines = check(&board.replace("04 04\n", "04 09\n").replace(' ', "\n"));
    let lines = on_lines.tiling.faults().iter().map(|fault| fault.line).collect::<Vec<_>>();
    assert_eq!(lines, [12, 16]);

    let coloured = "\x1B[31m-1\x1B[0m 0 0 0\n\x1B[31m0\x1B[0m 0 0 0\n0 0 0 0\n0 0 0 0\n";
    assert_eq!(check(coloured).tiling.faults()[0].kind, FaultKind::Uncovered);
    assert!(notes("2 2 4\n1 1 4\n1 4 3\n4 1 2\n4 4 7\n").contains("line 5: the code is not"));
}

#[test]
fn what_is_left_of_a_tile_is_not_the_hole() {
    let report = check("4 5 0 0\n5 5 1 0\n0 1 1 0\n0 0 0 0\n");
    assert_eq!(report.tiling.hole(), None);
}

#[test]
fn text_without_a_board_gets_its_cause() {
    let board = tiler::reference(3, (1, 2));
    let tiles = |line: fn(i64) -> String| (0..21).map(line).collect::<String>();
    for (text, cause) in [
        (" \n".into(), "empty"),
        ("3\n1 2\n".into(), "assignment's input"),
        ("Sorry, I ran out of time.\n".into(), "no lines form a grid"),
        (fixture("examples/student.py"), "Run it, and give its output"),
        (format!("#include <stdio.h>\n/*\n{}*/\nint main() {{\n  solve(3);\n  return f(0);\n}}\n", plain(&board)), "source code"),
        (format!("{{\\rtf1\\ansi\n{}}}", plain(&board).replace('\n', "\\\n")), "RTF"),
        ("* * * *\n* x * *\n* * * *\n* * * *\n\n⌜ - - ⌝\n| x | |\n| - ⌟ |\n⌞ - - ⌟\n".into(), "corners"),
        (lines(&board, |label| format!("\x1B[3{}m▆\x1B[0m", label.rem_euclid(8)), " "), "colours"),
        (lines(&board, |label| format!("\x1B[3{}m#\x1B[0m", label.rem_euclid(8)), " "), "colours"),
        ("[I@1b6d3586\n[I@4554617c\n".into(), "address"),
        ("-1\n".into(), "a single cell"),
        ("GIF89a....".into(), "a GIF picture"),
        ("\0\x01\x02\x03\x04\x05\x06".repeat(9), "binary"),
        ("Traceback (most recent call last):\n  File \"a.py\", line 3\nIndexError: out of range\n".into(), "IndexError"),
        (tiles(|i| format!("{} {} {}\n", i % 8, i % 5, i % 4)), "list of tiles"),
        (lines(&board, marked("0", 1), ""), "run together"),
        (lines(&board, marked("0", 2), ""), "run together"),
        (tiler::text(&board).replace(' ', ""), "run together"),
        (" _ _ _ _\n|  _|_  |\n|_| |#|_|\n| |_ _| |\n|_ _|_ _|\n".into(), "walls"),
        (lines(&board, |label| format!("\x1B[48;5;{}m  \x1B[0m", label + 9), ""), "colours"),
        ("[[ 4  4  5 ... 9 9 9]\n [ 4  3  3 ... 8 8 9]\n ...\n [ 6  6  7 ... 1 2 2]]".into(), "`...`"),
    ] {
        let error = try_check(&text, None).map(|report| report.verdict).expect_err(&text).to_string();
        assert!(error.contains(cause), "{error}\n{text}");
    }
}

#[test]
fn cells_printed_with_their_indices_are_not_judged_as_a_board() {
    for n in 2..=4 {
        let board = tiler::reference(n, (1, 2));
        for form in ["board[R][C] = L\n", "(R, C): L, ", "[R,C] -> L\n", "a[R][C]=L "] {
            let cell = |(row, col): tiler::Place| {
                let place = form.replace('R', &row.to_string()).replace('C', &col.to_string());
                place.replace('L', &board[row][col].to_string())
            };
            let cells: String = tiler::places(1 << n).map(cell).collect();
            let error = try_check(format!("Result:\n{cells}"), None).unwrap_err().to_string();
            assert!(
                error.contains("line 2: no board found: from here on, each cell"),
                "{error}\n{cells}"
            );
            // As debug prints, they leave the board after them to be judged.
            let broken = tiler::text(&board).replacen("03", "04", 1);
            assert_eq!(check(&format!("{cells}\n\n{broken}")).verdict, Verdict::Invalid);
        }
    }
}

#[test]
fn a_broken_list_with_colons_is_still_judged() {
    let list = "(1,1): (2,1): (2,2)\n(0,0): (0,1): (1,0)\n(0,2): (0,3): (1,3)\n\
                (2,0): (3,0): (3,1)\n(2,2): (3,2): (3,3)\n";
    let report = try_check(list, Some(problem(2, (1, 2)))).unwrap();
    assert_eq!(report.tiling.faults()[0].kind.name(), "overlap");
}

#[test]
fn a_board_of_zeros_may_be_untiled_or_never_counted() {
    let report = check("0 0 0 0\n0 0 -1 0\n0 0 0 0\n0 0 0 0\n");
    assert!(report.tiling.faults()[0].message.ends_with("or the counter stays at 0"));
}

#[test]
fn guesses_are_told_and_can_be_overruled() {
    let scratch = Scratch::new();
    let two = fixture("tests/fixtures/sample1.out") + &fixture("tests/fixtures/sample2.out");
    let half = fixture("examples/half-filled.txt");
    scratch.pipe(&two, "check").ok().prints("hole 1,2").says("board 2 of 2");
    scratch.pipe(&two, "check --board 1").ok().prints("hole 0,0");
    scratch.pipe(&two, "check --board 3").refuses("from 1 to 2");
    scratch
        .pipe(&half, "check")
        .exits(1)
        .prints("60 cells are not covered")
        .says("`0` as the hole")
        .says("`-1` as not yet covered");
    scratch
        .pipe(&half, "check --hole-mark -1 --empty-mark 0")
        .exits(1)
        .prints("60 cells hold `-1`")
        .prints("1 cell is not covered");
}

#[test]
fn mangled_text_never_panics() {
    const NOISE: [&str; 22] = [
        "[", "]", "\n", " ", ",", "-1", "0", "é", "\x1B[", "<br>", "<", "(1,2)", "\r", "|", ":",
        "?", "边", "...", "\n\n", "x", "1e9.", "\t",
    ];
    let mut rng = Rng::with_seed(4);
    let mut style = Style::default();
    let mut drawn = 0;
    style.scale = Scale::Cell(14);
    style.labels = true;
    style.dividers = 2;
    for _ in 0..1000 {
        let (_, _, print) = rng.choice(HABITS).unwrap();
        let mut text: Vec<char> =
            print(&tiler::reference(rng.u32(1..=3), (1, 0))).chars().collect();
        for _ in 0..rng.usize(1..6) {
            let start = rng.usize(..=text.len());
            text.splice(
                start..text.len().min(start + rng.usize(..12)),
                rng.choice(NOISE).unwrap().chars(),
            );
        }
        let Ok(report) = try_check(text.iter().collect::<String>(), None) else { continue };
        assert_eq!(report.faults.len(), report.tiling.faults().len());
        Terminal::default().show(&report.tiling, &style, std::io::sink()).unwrap();
        Figure::animated(&report.tiling, &style, &Animation::default())
            .unwrap()
            .write(Format::Png, std::io::sink())
            .unwrap();
        drawn += 1;
    }
    assert!(drawn > 400);
}
