//! What is said of a quoted line is true, and is about the value that went wrong.

use super::program::{assert_blames, assert_quotes, debug, edited, line_of, quoted_lines, result};
use crate::run::Scratch;

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_value_that_is_right_where_it_is_made_is_not_said_to_be_wrong_there() {
    let scratch = edited(&[
        ("*holes[0])", "*(hr, hc))"),
        (
            "tile(0, 0, side, hole_row, hole_col)",
            "if __name__ == '__main__':\n  tile(0, 0, side, hole_row, hole_col)",
        ),
    ]);
    let result = scratch.run("debug tiling.py -n 2 --hole 0,2 --json").exits(1).json().remove(0);
    let call = line_of(&scratch, "*(hr, hc)") as u64;
    assert_eq!(quoted_lines(&result)[0], call);
    assert!(!quoted_lines(&result).contains(&(line_of(&scratch, "__name__") as u64)));
    for quote in result["finding"]["origin"].as_array().unwrap() {
        let message = quote["message"].as_str().unwrap();
        assert!(quote["line"] == call || !message.contains("should be"), "{message}");
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_misprinted_cell_is_quoted_with_its_own_value() {
    let pad = "count = 0
def pad(label):
    if label < 10:
        return '0' + str(label)
    return str(label)";
    let scratch = edited(&[("count = 0", pad), (r#""%02d" % label"#, "pad(label)")]);
    debug(&scratch, "").prints("is '0-1' (with label = -1)").prints("is True (with label = -1)");

    // This output is still a board of numbers, so only its text is wrong.
    let pad = pad.replace("label < 10", "0 <= label <= 10");
    let scratch = edited(&[("count = 0", &pad), (r#""%02d" % label"#, "pad(label)")]);
    let ran = scratch.run("debug tiling.py -n 3 --hole 0,0");
    ran.prints("is '010' (with label = 10)").prints("is True (with label = 10)");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_board_of_the_wrong_size_is_followed_to_its_side() {
    let scratch = edited(&[("2 ** n", "2 ^ n"), ("tile(0, 0, side", "tile(0, 0, 2 ** n")]);
    let ran = scratch.run("debug tiling.py -n 1 --hole 0,0");
    ran.exits(1).prints("| side = 2 ^ n").prints("gets a side of 3, not 2");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_number_of_the_wrong_type_is_followed_to_where_it_is_made() {
    let read = "hole = tuple(input().split())\nhole_row, hole_col = hole[0], hole[1]";
    let unparsed = edited(&[("hole_row, hole_col = map(int, input().split())", read)]);
    assert_eq!(quoted_lines(&result(&unparsed))[0], line_of(&unparsed, "tuple(") as u64);
    let divided = edited(&[("size // 2", "size / 2")]);
    let lines = quoted_lines(&result(&divided));
    assert_eq!(lines[0], line_of(&divided, "size / 2") as u64);
    assert!(!lines.contains(&(line_of(&divided, "board = ") as u64)));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_counter_with_a_private_name_is_followed() {
    let counter = "class Counter:
    def __init__(self):
        self.__count = 0
    def take(self):
        number = self.__count
        self.__count =+ 1
        return number
counter = Counter()";
    let scratch = edited(&[
        ("count = 0", counter),
        ("label = count\n    count += 1", "label = counter.take()"),
    ]);
    assert_quotes(&scratch, "=+ 1");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_counter_that_is_not_declared_global_is_named() {
    let scratch = edited(&[("    global count\n", "")]);
    debug(&scratch, "").prints("assigns to `count`");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn numbers_with_huge_gaps_are_not_said_to_be_out_of_order() {
    let scratch = edited(&[("count += 1", "count = 100 * count + 1")]);
    let heading = "gives the tile of the top-right block the wrong number";
    assert_blames(&scratch, "-n 2 --hole 0,0", heading, "100 * count");
    let hints = &result(&scratch)["hints"];
    let kinds: Vec<_> = hints.as_array().unwrap().iter().map(|hint| &hint["kind"]).collect();
    assert_eq!(kinds, ["numbering-gaps"]);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_quarters_of_a_board_that_is_split_are_not_taken_for_the_board() {
    let splitting = "
def tile(grid):
    if len(grid) == 1:
        return grid
    half = len(grid) // 2
    parts = [[row[c:c + half] for row in grid[r:r + half]] for r in (0, half) for c in (0, half)]
    a, b, c, d = parts
    if a[0][0] is None: a[0][0] = 0
    if b[0][0] is None: b[0][0] = 0
    if c[0][0] is None: c[0][0] = 0
    if d[0][0] is None: d[0][0] = 0
    a, b, c, d = map(tile, parts)
    return [a[0] + b[0], d[0] + c[0]]
input()
row, col = map(int, input().split())
grid = [[None, None], [None, None]]
grid[row][col] = -1
for line in tile(grid):
    print(' '.join('%02d' % label for label in line))
";
    let scratch = Scratch::new();
    scratch.write("tiling.py", splitting);
    let result = scratch.run("debug tiling.py -n 1 --hole 1,0 --json").exits(1).json().remove(0);
    assert!(!result.to_string().contains("gets a side of"), "{result:#}");
    assert!(quoted_lines(&result).contains(&(line_of(&scratch, "d[0] + c[0]") as u64)));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_program_that_gives_up_is_followed_to_its_test() {
    for end in ["raise ValueError('bad hole')", "exit(1)"] {
        let check = format!("if not 0 < hole_row < 2 ** n:\n    {end}\nside = 2 ** n");
        let scratch = edited(&[("side = 2 ** n", &check)]);
        assert_eq!(quoted_lines(&result(&scratch))[0], line_of(&scratch, "if not 0") as u64);
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_first_tile_that_is_cut_short_is_no_mark_of_the_hole() {
    let writes_late = "    for r, c in holes:
        if (r, c) != (hr, hc):
            board[r][c + 9 * (size == side)] = label

tile(0, 0";
    let scratch = edited(&[("board[r][c] = label", "pass"), ("\ntile(0, 0", writes_late)]);
    debug(&scratch, "").prints("puts the centre tile on the wrong cells");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_stuck_counter_does_not_make_one_tile_of_two_calls_writes() {
    let fills_four = "
def tile(top, left, size):
    if size == 2:
        for r in (top, top + 1):
            for c in (left, left + 1):
                board[r][c] = 1
        return
    for r in (top, top + size // 2):
        for c in (left, left + size // 2):
            tile(r, c, size // 2)
side = 2 ** int(input())
input()
board = [[0] * side for _ in range(side)]
tile(0, 0, side)
print(*board, sep='\\n')
";
    let scratch = Scratch::new();
    scratch.write("tiling.py", fills_four);
    let ran = scratch.run("debug tiling.py -n 2 --hole 3,3");
    ran.exits(1).prints("The tile gets 4 cells, not 3: 0,0; 0,1; 1,0 and 1,1");
}
