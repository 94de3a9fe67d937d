//! Runs that go wrong in other ways than by a write.

use serde_json::json;

use super::program::{WRONG_HOLE, debug, edited, line_of, result};

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn right_writes_and_a_wrong_output_point_at_the_printing() {
    let cases = [
        ("\"%02d\"", "\"%d\"", "\"-1 1 2 2\" on line 1 of the output"),
        ("for label in row", "for label in row[::-1]", "prints 02 for row 0, column 0"),
        ("for row in board", "for row in zip(*board)", "prints 03 for row 0, column 2"),
    ];
    for (old, new, words) in cases {
        let scratch = edited(&[(old, new)]);
        debug(&scratch, "")
            .exits(1)
            .prints("writes the right board")
            .prints("30 | print")
            .prints(words);
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_prompt_is_found_at_its_input() {
    let scratch = edited(&[("int(input())", "int(input('n? '))")]);
    assert_eq!(result(&scratch)["finding"]["lines"], json!([1]));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn unwritten_cells_name_their_block_and_the_call_that_returned() {
    let scratch = edited(&[("if size == 1:", "if size == 2:")]);
    debug(&scratch, "")
        .prints("10 | return")
        .prints("is the last line of the call for the 2×2 block at rows 0-1, columns 0-1");
    let scratch = edited(&[("    tile(top + half, left, half, *holes[2])\n", "")]);
    debug(&scratch, "").prints("no call made for the 2×2 block at rows 2-3, columns 0-1");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_crash_has_its_line_and_the_board_so_far() {
    let scratch = edited(&[("*holes[3]", "*holes[3 + (size == 4)]")]);
    debug(&scratch, "")
        .exits(1)
        .prints("tiling.py crashes")
        .prints("tiling.py:25")
        .prints("raises IndexError")
        .prints("3 │ 03   03 │  ·    · │\n");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_wrong_write_comes_before_the_crash_that_follows() {
    let scratch = edited(&[WRONG_HOLE, ("for row in board", "for row in bored")]);
    let result = result(&scratch);
    assert_eq!(result["verdict"], "crashed");
    assert_eq!(result["first_wrong"]["cell"], json!([1, 2]));
    assert_eq!(result["first_wrong"]["end"]["line"], 29);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn endless_recursion_names_the_call_that_makes_no_progress() {
    let again = "tile(top, left, size, hr, hc); half = size // 2";
    let scratch = edited(&[("half = size // 2", again)]);
    debug(&scratch, "")
        .prints("makes a call that is no smaller")
        .prints("more calls")
        .prints("very numbers");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn an_endless_loop_has_its_line() {
    for endless in ["while True: pass", "while True: board[0][0] = -1", "while True: print(1)"] {
        let scratch = edited(&[("board[hole_row][hole_col] = -1", endless)]);
        let finding = &debug(&scratch, "--timeout 1.5 --json").exits(1).json()[0]["finding"];
        assert_eq!(finding["kind"], "timeout", "{endless}: {finding}");
        assert_eq!(finding["lines"], json!([line_of(&scratch, endless)]));
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn clearing_the_board_before_a_crash_is_no_tile() {
    let clear = "count = 0\nfor i in range(4): board[i // 2][i % 2] = 0";
    let scratch = edited(&[("count = 0", clear), ("size // 2", "sise // 2")]);
    let result = scratch.run("debug tiling.py --json").exits(1).json().remove(0);
    assert_eq!(
        (&result["finding"]["kind"], &result["first_wrong"]),
        (&json!("crash"), &json!(null))
    );
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_syntax_error_has_its_line() {
    let scratch = edited(&[("if size == 1:", "if size == 1")]);
    debug(&scratch, "").exits(1).prints("9 | if size == 1").prints("raises SyntaxError");
}
