//! The board is found by what happens to it, and the program runs as it would unwatched.

use serde_json::json;

use super::program::{CORRECT, WRONG_HOLE, debug, edited, result};

const MAKE: &str = "board = [[0] * side for _ in range(side)]";
const WRITE: &str = "board[r][c] = label";
const MARK: &str = "board[hole_row][hole_col] = -1";
const ROWS: &str = "for row in board";

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn every_way_to_keep_a_board_gives_the_same_write() {
    let by_cells =
        |cell: &str| format!("for row in [[{cell} for c in range(side)] for r in range(side)]");
    let styles = [
        (
            "board = {}",
            "board[r, c] = label",
            "board[hole_row, hole_col] = -1",
            by_cells("board.get((r, c), 0)"),
        ),
        (
            "board = {}",
            "board.update({(r, c): label})",
            "board[hole_row, hole_col] = -1",
            by_cells("board.get((r, c), 0)"),
        ),
        (
            "board = [0] * side ** 2",
            "board[r * side + c] = label",
            "board[0] = -1",
            by_cells("board[r * side + c]"),
        ),
        (MAKE, "row = board[r]; row[c] = label", MARK, ROWS.into()),
        (MAKE, "board[r][c:c + 1] = [label]", MARK, ROWS.into()),
        (MAKE, "board[c][r] = label", MARK, by_cells("board[c][r]")),
        (
            "board = [[0] * 9 for _ in range(9)]",
            "board[r + 1][c + 1] = label",
            "board[1][1] = -1",
            by_cells("board[r + 1][c + 1]"),
        ),
        (
            "board = [[0] * side for _ in range(side)]; seen = [[0] * side for _ in board]",
            "seen[r][c] = 1; board[r][c] = label",
            MARK,
            ROWS.into(),
        ),
        (
            "board = [[9] * side for _ in range(side)]\nfor i in range(side * side): board[i // side][i % side] = 0",
            WRITE,
            MARK,
            ROWS.into(),
        ),
    ];
    for (make, write, mark, rows) in styles {
        let edits = [WRONG_HOLE, (MAKE, make), (WRITE, write), (MARK, mark), (ROWS, &rows)];
        let scratch = edited(&edits);
        let wrong = &result(&scratch)["first_wrong"];
        assert_eq!(
            (&wrong["kind"], &wrong["cell"]),
            (&json!("covered"), &json!([1, 2])),
            "{write}"
        );
    }
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_module_is_watched() {
    let scratch = edited(&[WRONG_HOLE]);
    // The watcher itself imports a `json`.
    scratch.write("json.py", scratch.text("tiling.py"));
    scratch.write("tiling.py", "import json\n");
    assert_eq!(result(&scratch)["first_wrong"]["stack"][0]["file"], "json.py");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_program_in_a_thread_is_watched() {
    let scratch = edited(&[WRONG_HOLE]);
    let call = "import threading\nt = threading.Thread(target=tile, args=(0, 0, side, 0, 0))\nt.start(); t.join()";
    let source = scratch.text("tiling.py").replace("tile(0, 0, side, hole_row, hole_col)", call);
    scratch.write("tiling.py", source);
    assert_eq!(result(&scratch)["first_wrong"]["stack"][1]["line"], 23);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_program_sees_no_difference() {
    let scratch = edited(&[]);
    let probe = r#"
import sys
order = []
def note(value):
    order.append(value)
    return value
class Loud(list):
    def __setitem__(self, key, value):
        note("set")
        super().__setitem__(key, value)
    def update(self):
        return note("own")
rows = [Loud([1, 2])]
note(rows)[note(0)][note(1)] += note(5)
rows[0][0], rows[0][1] = rows[0][1], rows[0][0]
rows[0].update()
try:
    rows[note(3)][note(0)] = note(7)
except IndexError as error:
    note(str(error))
with open("seen.txt", "a") as seen:
    print(order, __name__, __file__, sys.argv, sys.path, sorted(vars()), file=seen)
"#;
    scratch.write("tiling.py", format!("{probe}{CORRECT}"));
    debug(&scratch, "--args 'a b' -o run.svg").ok();
    let seen = scratch.text("seen.txt");
    let [plain, watched] = Vec::from_iter(seen.lines())[..] else { panic!("{seen}") };
    assert_eq!(plain, watched);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_run_that_writes_to_no_board_is_judged_by_its_output() {
    let scratch = edited(&[]);
    scratch.write("tiling.py", "input(), input().split()[1]; print('1 1 2 2\\n' * 4)");
    debug(&scratch, "").exits(1).prints("no list, array or dict was written to").prints("invalid");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_table_of_lists_by_pairs_does_not_lose_the_recording() {
    let table = "table = {(0, 0): 0}\ntable[0, 1] = [0, 0]\ncount = 0";
    let scratch = edited(&[WRONG_HOLE, ("count = 0", table)]);
    assert_eq!(result(&scratch)["first_wrong"]["cell"], json!([1, 2]));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn rare_python_runs_as_it_does_unwatched() {
    let rare = "count = 0
import os
assert not any(name.startswith('PLOT_TILES_WATCHER') for name in os.environ)
async def never_run(items):
    async for item in items: pass
class Odd:
    __slots__ = ('unset',)
    def __getattr__(self, name): os._exit(1)
    def __delitem__(self, key): pass
odd = Odd()
del odd[1:2, 3]";
    let scratch = edited(&[WRONG_HOLE, ("count = 0", rare)]);
    assert_eq!(result(&scratch)["first_wrong"]["cell"], json!([1, 2]));
}
