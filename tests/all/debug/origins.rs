//! The duty that a call breaks, and the lines that are quoted for it.

use serde_json::json;

use super::program::{
    WRONG_HOLE, assert_blames, assert_quotes, debug, edited, line_of, quoted_lines, result,
};
use crate::run::Scratch;

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn each_duty_is_named_with_the_line_that_breaks_it() {
    let cases = [
        (
            "holes.append((r, c))",
            "holes.append((r, left))",
            "gives the bottom-left block the wrong hole",
        ),
        (
            "tile(top + half, left, half",
            "tile(top + 1, left, half",
            "gives a call the wrong corner",
        ),
        (
            "for c in (left + half - 1, left + half)",
            "for c in (half - 1, half)",
            "puts the tile of the top-right block on the wrong cells",
        ),
        ("count = 0", "count = 1", "gives the centre tile the wrong number"),
        ("if size == 1:", "if size == 0:", "does not stop where it should"),
    ];
    for (old, new, heading) in cases {
        assert_blames(&edited(&[(old, new)]), "-n 2 --hole 0,0", heading, new);
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_wrong_test_for_the_quadrant_is_quoted_with_its_values() {
    let scratch = edited(&[("hr < top + half", "hr <= top + half")]);
    let result = scratch.run("debug tiling.py -n 2 --hole 2,0 --json").exits(1).json().remove(0);
    let message = "`hr <= top + half` is True (with hr = 2, top = 0, half = 2)";
    assert_eq!(result["finding"]["origin"][0]["message"], message);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_missing_base_case_is_called_that() {
    let scratch = edited(&[("    if size == 1:\n        return\n", "")]);
    assert_blames(&scratch, "-n 1 --hole 0,0", "has no base case", "half = size // 2");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_counter_that_moves_for_each_cell_is_no_misplaced_cell() {
    let scratch =
        edited(&[("board[r][c] = label", "board[r][c] = label\n                label += 1")]);
    let heading = "gives the cells of one tile different numbers";
    assert_blames(&scratch, "-n 2 --hole 0,0", heading, "label += 1");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_returned_counter_that_is_dropped_is_found_at_its_call() {
    let scratch = edited(&[
        ("hr, hc):\n    global count", "hr, hc, count):"),
        ("        return\n", "        return count\n"),
        ("    tile(top, left, half", "    count = tile(top, left, half"),
        ("    tile(top + half, left, half", "    count = tile(top + half, left, half"),
        ("    tile(top + half, left + half", "    return tile(top + half, left + half"),
        ("])\n", "], count)\n"),
        ("hole_row, hole_col)\n", "hole_row, hole_col, 0)\n"),
    ]);
    assert_blames(&scratch, "-n 2 --hole 0,0", "gives two tiles the same number", "*holes[1]");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn cells_that_are_objects_are_followed() {
    let class = "class Tile:\n    def __init__(self, number): self.number = number\nside = 2 ** n";
    let common = [
        WRONG_HOLE,
        ("side = 2 ** n", class),
        ("[[0] * side for", "[[Tile(0) for _ in range(side)] for"),
        ("% label for", "% label.number for"),
    ];
    for (write, mark) in
        [("] = Tile(label)", "] = Tile(-1)"), ("].number = label", "].number = -1")]
    {
        let scratch = edited(&[&common[..], &[("] = label", write), ("] = -1", mark)]].concat());
        let result = result(&scratch);
        assert_eq!(result["first_wrong"]["cell"], json!([1, 2]), "{write}");
        assert_eq!(
            quoted_lines(&result)[0],
            line_of(&scratch, "left + half, half, *holes[0]") as u64
        );
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn boards_that_calls_return_are_judged() {
    let joining = "
def build(side, row, col, mark):
    global count
    if side == 1:
        return [[mark]]
    half, count = side // 2, count + 1
    own = 2 * (row >= half) + (col >= half)
    holes = [(half - 1, half - 1), (half - 1, 0), (0, 0), (0, 0)]
    holes[own] = (row % half, col % half)
    label = count
    a, b, c, d = [build(half, *holes[q], mark if q == own else label) for q in range(4)]
    return [x + y for x, y in zip(a + c, b + d)]
count = -1
for line in build(2 ** int(input()), *map(int, input().split()), -1):
    print(' '.join('%02d' % label for label in line))
";
    let scratch = Scratch::new();
    scratch.write("tiling.py", joining);
    assert_blames(
        &scratch,
        "-n 2 --hole 0,0",
        "gives the bottom-left block the wrong hole",
        "holes = [",
    );

    let right_holes = joining.replace("(0, 0), (0, 0)", "(0, half - 1), (0, 0)");
    scratch.write("tiling.py", right_holes.replace("a + c, b + d", "a + d, b + c"));
    let heading = "joins the boards of its calls in the wrong order";
    assert_blames(&scratch, "-n 2 --hole 0,0", heading, "zip(");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_frame_is_on_the_block_that_the_call_is_for() {
    let scratch = edited(&[("for r in (top + half - 1, top + half)", "for r in (half - 1, half)")]);
    debug(&scratch, "").prints("puts the tile of the bottom-left block on the wrong cells");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_call_that_ends_the_program_is_not_said_to_return() {
    let scratch =
        edited(&[("if size == 1:\n        return", "if size == 1:\n        raise SystemExit")]);
    debug(&scratch, "").prints("10 | raise SystemExit").prints("ends the program with no tile on");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_crash_in_a_thread_is_the_finding() {
    let start = "import threading\nt = threading.Thread(target=tile, args=(0, 0, side, hole_row, hole_col))\nt.start(); t.join()";
    let scratch =
        edited(&[("tile(0, 0, side, hole_row, hole_col)", start), ("size // 2", "sise // 2")]);
    debug(&scratch, "").prints("11 | half = sise // 2").prints("raises NameError");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_watcher_takes_nothing_from_the_recursion_limit() {
    let tight = "count = 0\nimport sys\nsys.setrecursionlimit(12)";
    let scratch = edited(&[("count = 0", tight), WRONG_HOLE]);
    let finding = &result(&scratch)["finding"];
    assert_eq!((&finding["kind"], &finding["end"]), (&json!("covered"), &json!(null)));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_base_case_that_places_its_tile_and_goes_on_lacks_a_return() {
    let base_case = "    if size == 2:
        for r in (top, top + 1):
            for c in (left, left + 1):
                if (r, c) != (hr, hc):
                    board[r][c] = count
        count = count + 1
";
    let scratch = edited(&[("    if size == 1:\n        return\n", base_case)]);
    assert_blames(&scratch, "-n 1 --hole 0,0", "does not stop where it should", "count + 1");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_counter_is_followed_to_its_class_or_to_a_default_argument() {
    let in_class = edited(&[
        ("count = 0", "class Tiles:\n    count = 1"),
        ("label = count", "label = Tiles.count"),
        ("count += 1", "Tiles.count += 1"),
    ]);
    let heading = "gives the centre tile the wrong number";
    assert_blames(&in_class, "-n 2 --hole 0,0", heading, "count = 1");
    let by_default = edited(&[("hr, hc):", "hr, hc, step=2):"), ("count += 1", "count += step")]);
    assert_quotes(&by_default, "step=2");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_function_that_map_calls_is_followed() {
    let scratch = edited(&[
        ("count = 0", "count = 0\ndef pad(label):\n    return '%2d' % label"),
        (r#""%02d" % label for label in row"#, "map(pad, row)"),
    ]);
    assert_quotes(&scratch, "'%2d'");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_loop_that_never_ends_is_quoted() {
    let endless = "side = 1\nwhile n > 0:\n    side = 2";
    let scratch = edited(&[("side = 2 ** n", endless)]);
    debug(&scratch, "--timeout 1")
        .exits(1)
        .prints("| while n > 0:\n  | is still running")
        .prints("each turn of the loop");
}
