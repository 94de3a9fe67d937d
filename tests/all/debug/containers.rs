//! Mistakes in the lists and dicts that a program keeps its blocks, cells or labels in.

use super::program::{assert_quotes, debug, edited};
use crate::run::Scratch;

/// A correct program that has a stack in place of recursion, and a dict for its board.
const WITH_STACK: &str = r#"side = 2 ** int(input())
hole = tuple(map(int, input().split()))
labels = {hole: -1}
todo = [(0, 0, side, hole)]
count = 0
while todo:
    top, left, size, taken = todo.pop()
    if size == 1:
        continue
    half = size // 2
    blocks = []
    for down, across in [(0, 0), (0, 1), (1, 0), (1, 1)]:
        row, col = top + down * half, left + across * half
        if row <= taken[0] < row + half and col <= taken[1] < col + half:
            blocks.append((row, col, half, taken))
        else:
            centre = (top + half - 1 + down, left + half - 1 + across)
            labels[centre] = count
            blocks.append((row, col, half, centre))
    count += 1
    todo.extend(reversed(blocks))
for row in range(side):
    print(" ".join("%02d" % labels[row, col] for col in range(side)))
"#;

/// A correct program that has no board, and works out each cell's label as it prints it.
const WITHOUT_BOARD: &str = r#"def label(row, col, size, hr, hc, first, mark):
    if size == 1:
        return mark
    half = size // 2
    quadrant = 2 * (row // half) + col // half
    if quadrant != 2 * (hr // half) + hc // half:
        hr, hc, mark = half - 1 + row // half, half - 1 + col // half, first
    before = quadrant * (half * half - 1) // 3
    return label(row % half, col % half, half, hr % half, hc % half, first + 1 + before, mark)

side = 2 ** int(input())
hr, hc = map(int, input().split())
for row in range(side):
    print(" ".join("%02d" % label(row, col, side, hr, hc, 0, -1) for col in range(side)))
"#;

/// Asserts that a `source` is correct, and that its line is quoted once `old` becomes `new`.
fn assert_finds_edit(source: &str, old: &str, new: &str) {
    let scratch = Scratch::new();
    scratch.write("tiling.py", source);
    debug(&scratch, "").exits(0);
    scratch.write("tiling.py", source.replace(old, new));
    assert_quotes(&scratch, new);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn blocks_in_the_wrong_order_lead_to_the_line_that_orders_them() {
    assert_finds_edit(WITH_STACK, "extend(reversed(blocks))", "extend(blocks)");
    assert_finds_edit(WITH_STACK, "todo.pop()", "todo.pop(0)");
    assert_finds_edit(WITH_STACK, "(0, 1), (1, 0)", "(1, 0), (0, 1)");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_table_that_lacks_a_quadrant_is_quoted() {
    assert_finds_edit(WITH_STACK, "(1, 0), (1, 1)]", "(1, 0)]");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_program_without_a_board_is_followed_from_what_it_prints() {
    assert_finds_edit(WITHOUT_BOARD, "first + 1 + before", "first + before");
    assert_finds_edit(WITHOUT_BOARD, "hr, hc, 0, -1)", "hr, hc, 1, -1)");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_hole_that_is_added_at_the_wrong_end_is_quoted() {
    let scratch = edited(&[("holes.append((r, c))", "holes.insert(0, (r, c))")]);
    assert_quotes(&scratch, "holes.insert");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_loop_that_stops_one_short_is_quoted() {
    let short = "range(left + half - 1, left + half)";
    assert_quotes(&edited(&[("(left + half - 1, left + half)", short)]), short);
}
