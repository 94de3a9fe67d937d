//! The program that the tests break.

use serde_json::Value;

use crate::run::{Ran, Scratch};

pub const CORRECT: &str = r#"n = int(input())
hole_row, hole_col = map(int, input().split())
side = 2 ** n
board = [[0] * side for _ in range(side)]
count = 0

def tile(top, left, size, hr, hc):
    global count
    if size == 1:
        return
    half = size // 2
    label = count
    count += 1
    holes = []
    for r in (top + half - 1, top + half):
        for c in (left + half - 1, left + half):
            if (r < top + half, c < left + half) == (hr < top + half, hc < left + half):
                holes.append((hr, hc))
            else:
                board[r][c] = label
                holes.append((r, c))
    tile(top, left, half, *holes[0])
    tile(top, left + half, half, *holes[1])
    tile(top + half, left, half, *holes[2])
    tile(top + half, left + half, half, *holes[3])

tile(0, 0, side, hole_row, hole_col)
board[hole_row][hole_col] = -1
for row in board:
    print(" ".join("%02d" % label for label in row))
"#;

/// The top-right quadrant gets the top-left one's hole. On 4×4 with the hole at 0,0, its tile
/// is the third, and covers 1,2 again.
pub const WRONG_HOLE: (&str, &str) = ("*holes[1]", "*holes[0]");

/// A folder whose `tiling.py` is the correct program with some texts replaced.
pub fn edited(edits: &[(&str, &str)]) -> Scratch {
    let source = edits.iter().fold(CORRECT.to_owned(), |source, (old, new)| {
        assert!(source.contains(old), "no {old:?} in\n{source}");
        source.replace(old, new)
    });
    let scratch = Scratch::new();
    scratch.write("tiling.py", source);
    scratch
}

/// The number of the first line that has this text.
pub fn line_of(scratch: &Scratch, text: &str) -> usize {
    1 + scratch.text("tiling.py").lines().position(|line| line.contains(text)).unwrap()
}

/// On 4×4 with the hole at 0,0.
pub fn debug(scratch: &Scratch, flags: &str) -> Ran {
    scratch.run(&format!("debug tiling.py -n 2 --hole 0,0 {flags}"))
}

pub fn result(scratch: &Scratch) -> Value {
    debug(scratch, "--json").exits(1).json().remove(0)
}

pub fn quoted_lines(result: &Value) -> Vec<u64> {
    let origin = result["finding"]["origin"].as_array().unwrap();
    origin.iter().map(|quote| quote["line"].as_u64().unwrap()).collect()
}

/// Asserts that `debug` opens with this `heading`, and quotes the line with this `text` first.
pub fn assert_blames(scratch: &Scratch, problem: &str, heading: &str, text: &str) {
    let command = format!("debug tiling.py {problem}");
    let line = line_of(scratch, text);
    let opening = format!("tiling.py {heading} (");
    scratch.run(&command).exits(1).prints(&opening).prints(&format!("--> tiling.py:{line}\n"));
}

/// Asserts that the line with this `text` is among the first five that `debug` quotes.
pub fn assert_quotes(scratch: &Scratch, text: &str) {
    let result = result(scratch);
    let lines = quoted_lines(&result);
    let line = line_of(scratch, text) as u64;
    let is_quoted = lines.iter().take(5).any(|&quoted| quoted == line);
    assert!(is_quoted, "line {line} is not in {:#}", result["finding"]);
}
