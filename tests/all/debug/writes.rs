//! The first wrong write, and the call that leads to it.

use serde_json::json;

use super::program::{WRONG_HOLE, debug, edited, line_of, result};

const PAINT_AND_RESTORE: (&str, &str) = (
    "holes.append((hr, hc))",
    "old = board[r][c]; board[r][c] = label; board[r][c] = old; holes.append((hr, hc))",
);

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_first_wrong_write_has_its_cell_line_and_stack() {
    let scratch = edited(&[WRONG_HOLE]);
    let wrong = &result(&scratch)["first_wrong"];
    assert_eq!(wrong["message"], "writes 02 at row 1, column 2, which tile 00 already covers");
    assert_eq!((&wrong["cell"], &wrong["lines"]), (&json!([1, 2]), &json!([20])));
    let frame = |function, line, arguments| json!({"function": function, "file": "tiling.py", "line": line, "arguments": arguments});
    let stack = [
        frame("tile", 20, json!({"top": 0, "left": 2, "size": 2, "hr": 0, "hc": 0})),
        frame("tile", 23, json!({"top": 0, "left": 0, "size": 4, "hr": 0, "hc": 0})),
        frame("<module>", 27, json!({})),
    ];
    assert_eq!(wrong["stack"], json!(stack));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_text_has_the_line_the_board_and_the_call() {
    let scratch = edited(&[WRONG_HOLE]);
    debug(&scratch, "")
        .exits(1)
        .prints("tiling.py gives the top-right block the wrong hole (n = 2, hole 0,0).\n")
        .prints("20 | board[r][c] = label")
        .prints("1 │ 01   01 │!02!│  · │\n")
        .prints("in tile(top=0, left=2, size=2, hr=0, hc=0), called at line 23")
        .prints("passes the hole 0,0, which is outside that call's block");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn each_kind_of_wrong_write_is_told() {
    let write = "board[r][c] = label";
    let cases = [
        (write, "board[r + 3][c] = label", "off-board", [4, 2]),
        (write, "board[r - 2][c] = label", "off-board", [-1, 2]),
        (write, "board[r - 1][c - 2] = label", "on-hole", [0, 0]),
        (write, "board[r][c + (r == 1)] = label", "not-an-l", [1, 3]),
        (write, "board[r][c] = label; label += 9", "not-an-l", [1, 2]),
        ("side, hole_row, hole_col)", "side, 3, 3)", "dead-end", [1, 1]),
        ("count += 1", "pass", "label-reused", [0, 1]),
        ("[[0] * side for", "[[0] * 2 for", "off-board", [1, 2]),
        (write, "board[r][c - (r == c == 3)] = label", "covered", [3, 2]),
        ("board[hole_row][hole_col]", "board[hole_row][3]", "stray-mark", [0, 3]),
        ("[[0] * side for _ in range(side)]", "[[0] * side] * side", "one-row", [1, 2]),
    ];
    for (old, new, kind, cell) in cases {
        let scratch = edited(&[(old, new)]);
        let wrong = &result(&scratch)["first_wrong"];
        assert_eq!(
            (&wrong["kind"], &wrong["cell"]),
            (&json!(kind), &json!(cell)),
            "{new}: {wrong}"
        );
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn arguments_are_understood_whatever_their_names_and_order() {
    let reordered = [
        (
            "def tile(top, left, size, hr, hc):",
            "def tile(top, left, size, hr, hc):\n    go(hc, size, (left, top), hr)\ndef go(a, b, c, d):\n    hc, size, (left, top), hr = a, b, c, d",
        ),
        ("tile(0, 0, side, hole_row, hole_col)", "go(hole_col, side, (0, 0), hole_row)"),
        WRONG_HOLE,
    ];
    let scratch = edited(&reordered);
    let call = &result(&scratch)["first_wrong"]["wrong_call"];
    assert!(call["message"].as_str().unwrap().starts_with("passes the hole 0,0"), "{call}");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_call_with_a_wrong_corner_or_size_is_named() {
    let last = "tile(top + half, left + half, half,";
    let cases = [
        ("tile(top + half, left + 1, half,", "where no quadrant"),
        ("tile(top + half, left, half + 0,", "as another call at line 24 does"),
        (
            "tile(top + half, left + half, half + 1,",
            "passes 2 in `size`, where this block of 1×1 needs 1",
        ),
    ];
    for (new, words) in cases {
        let scratch = edited(&[(last, new)]);
        let call = &result(&scratch)["finding"]["wrong_call"];
        assert_eq!(call["line"], line_of(&scratch, new), "{new}: {call}");
        assert!(call["message"].as_str().unwrap().contains(words), "{new}: {call}");
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_right_tiling_in_another_order_gets_its_difference() {
    let first = "    tile(top, left, half, *holes[0])\n";
    let moved = format!("*holes[3])\n{first}");
    let scratch = edited(&[(first, ""), ("*holes[3])\n", &moved)]);
    let result = result(&scratch);
    assert_eq!((&result["verdict"], &result["first_wrong"]), (&json!("renumbered"), &json!(null)));
    assert_eq!(result["finding"]["stack"][1]["line"], line_of(&scratch, "*holes[1]"));
    debug(&scratch, "").prints("the reference numbers this tile 02");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn writing_over_cells_is_not_wrong_if_the_tiling_is_right() {
    let edits = [("board[r][c] = label", "board[r][c] = 99; board[r][c] = label + 1")];
    let scratch = edited(&edits);
    assert_eq!(result(&scratch)["first_wrong"], json!(null));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_stray_mark_is_wrong_even_if_a_tile_covers_it_later() {
    let edits =
        [("board[hole_row][hole_col] = -1", ""), ("count = 0", "count = 0; board[3][0] = -1")];
    let scratch = edited(&edits);
    assert_eq!(result(&scratch)["first_wrong"]["cell"], json!([3, 0]));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_label_that_is_put_back_is_not_reused() {
    let edits = [PAINT_AND_RESTORE, ("count = 0", "count = 1")];
    let scratch = edited(&edits);
    let result = &scratch.run("debug tiling.py -n 3 --hole 7,7 --json").exits(1).json()[0];
    assert_eq!((&result["verdict"], &result["first_wrong"]), (&json!("renumbered"), &json!(null)));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_hole_that_is_passed_on_unchanged_is_not_taken_for_a_relative_one() {
    let edits = ["*holes[1]", "*holes[2]", "*holes[3]"].map(|old| (old, "hr, hc"));
    let scratch = edited(&edits);
    debug(&scratch, "").prints("passes the hole 0,0").prints("Its taken cell is 1,2");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_wrong_side_is_not_taken_for_an_exponent() {
    let scratch = edited(&[("tile(0, 0, side,", "tile(0, 0, 2 * n,")]);
    scratch
        .run("debug tiling.py -n 3 --hole 0,0")
        .prints("passes 6 in `size`, where this block of 8×8 needs 8");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn cells_that_crash_the_printing_are_traced_to_the_missing_call() {
    let edits = [("[[0] * side", "[[None] * side"), ("tile(top + half, left, half,", "(0,")];
    let scratch = edited(&edits);
    debug(&scratch, "")
        .prints("no call made for the 2×2 block at rows 2-3, columns 0-1")
        .prints("raises TypeError");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn painting_a_square_and_putting_a_cell_back_is_not_the_slip() {
    let scratch = edited(&[PAINT_AND_RESTORE, WRONG_HOLE]);
    let wrong = &result(&scratch)["first_wrong"];
    assert_eq!(wrong["message"], "writes 02 at row 1, column 2, which tile 00 already covers");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn swapped_indices_of_a_write_or_of_the_mark_are_not_blamed_on_other_lines() {
    let run = |edits: &[(&str, &str)]| {
        let ran = edited(edits).run("debug tiling.py -n 2 --hole 0,1 --json");
        ran.exits(1).json().remove(0)["first_wrong"].take()
    };
    let wrong = run(&[("board[r][c] = label", "board[c][r] = label")]);
    assert_eq!((&wrong["lines"], &wrong["wrong_call"]), (&json!([20]), &json!(null)));
    let mark = ("count = 0", "count = 0; board[hole_col][hole_row] = -1");
    let wrong = run(&[("board[hole_row][hole_col] = -1", ""), mark]);
    assert_eq!((&wrong["kind"], &wrong["lines"]), (&json!("stray-mark"), &json!([5])));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn of_two_calls_for_one_block_the_first_that_is_wrong_is_named() {
    let slip = "tile(top + half, left + 0, half, *holes[1])";
    let edit = ("tile(top, left + half, half, *holes[1])", slip);
    let scratch = edited(&[edit]);
    assert_eq!(result(&scratch)["first_wrong"]["wrong_call"]["line"], line_of(&scratch, slip));
}
