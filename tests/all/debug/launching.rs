//! How `debug` starts a program: in which Python, as a fork or plainly, and with what input.

use serde_json::{Value, json};

use super::program::{WRONG_HOLE, edited};
use crate::run::{Ran, Scratch, TOOL};

const READ_N: &str = "n = int(input())";
const READ_HOLE: &str = "hole_row, hole_col = map(int, input().split())";
const LAST_LINE: &str = "for label in row))\n";
/// A Python expression that is true only in a forked run.
const IS_FORK: &str = "('_socket' in __import__('sys').modules)";

fn debug(scratch: &Scratch) -> Ran {
    scratch.run("debug tiling.py --max-n 2")
}

fn result(scratch: &Scratch) -> Value {
    scratch.run("debug tiling.py --max-n 2 --json").exits(1).json().remove(0)
}

/// Returns the correct program with some code before it and after it.
fn between(before: &str, after: &str) -> Scratch {
    edited(&[
        (READ_N, &format!("{before}\n{READ_N}")),
        (LAST_LINE, &format!("{LAST_LINE}{after}\n")),
    ])
}

#[test]
#[cfg(unix)]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_forked_run_is_like_a_fresh_one() {
    let before = r#"
import atexit, io, random, sys, threading, time
assert not hasattr(random, "left_over") and sys.argv == ["tiling.py", "4"]
random.left_over = True
input = iter(open(0, closefd=False).read().splitlines()).__next__
assert sys.stdin.buffer.read() == b""
sys.stdout = text = io.StringIO()
"#;
    // The board comes out only through a thread, an exit handler and a file that is never closed.
    let after = format!(
        r#"
lines = []
threading.Thread(target=lambda: time.sleep(0.01) or lines.append(text.getvalue())).start()
out = open(1, "w", closefd=False)
atexit.register(lambda: out.write(lines[0]))
with open("log", "a") as log:
    log.write(f"{{{IS_FORK}}} {{random.random()}}\n")
"#
    );
    let scratch = between(before, &after);
    scratch.run("debug tiling.py --max-n 2 --args 4").ok().prints("All 20 runs");

    let log = scratch.text("log");
    let lines: std::collections::HashSet<&str> = log.lines().collect();
    assert_eq!(lines.len(), 20, "each run has its own random numbers");
    assert_eq!(log.matches("True").count(), 18, "one run of each size is plain");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn only_plain_runs_are_believed() {
    for fork_only in ["print('extra')", "raise SystemExit(3)", "os.kill(os.getppid(), 9)"] {
        let scratch = between("import os", &format!("if {IS_FORK}: {fork_only}"));
        debug(&scratch).ok().prints("All 20 runs");
    }
    debug(&between("", &format!("assert {IS_FORK} or n == 1"))).exits(1).prints("AssertionError");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_module_of_the_student_is_not_replaced_by_a_shared_one() {
    let scratch = between("import pprint", "assert not hasattr(pprint, 'mine') or hole_col != 0");
    scratch.write("pprint.py", "mine = True");
    debug(&scratch).exits(1).prints("AssertionError");
}

#[test]
#[cfg(target_os = "linux")]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_signal_ends_forks_and_their_servers() {
    // SIGINT takes the same path, but is ignored if the tests run in the background of a script.
    let note_ids = "with open('ids', 'a') as ids: print(os.getpid(), os.getppid(), file=ids)";
    let interrupt = "os.kill(int(os.environ['TOOL_ID']), signal.SIGTERM); time.sleep(60)";
    let scratch = between(&format!("import os, signal, time\n{note_ids}\n{interrupt}"), "");
    scratch.shell("TOOL_ID=$$ exec plot-tiles debug tiling.py --jobs 1 --timeout 60").exits(-1);

    let ids = scratch.text("ids");
    assert_eq!(ids.split_whitespace().count(), 2);
    let is_running = |id: &str| {
        let status = std::fs::read_to_string(format!("/proc/{id}/status"));
        status.is_ok_and(|status| !status.contains("zombie"))
    };
    for _ in 0..500 {
        if !ids.split_whitespace().any(is_running) {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    panic!("one of {ids} still runs");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_program_with_its_own_problem_is_judged_by_that() {
    let own = [(READ_N, "n = 3"), (READ_HOLE, "hole_row, hole_col = 2, 5")];
    let ran = debug(&edited(&own)).exits(1).prints("n = 3, hole 2,5: exact");
    assert!(ran.stdout.starts_with("tiling.py never reads its input."), "{}", ran.stdout);

    // The second run crashes, so only its writes tell its problem.
    for bug in [WRONG_HOLE, ("*holes[3]", "*holes[4]")] {
        let mark_first = ("count = 0", "count = 0; board[hole_row][hole_col] = -1");
        let result = result(&edited(&[own[0], own[1], mark_first, bug]));
        assert_eq!(result["hints"][0]["kind"], "input-ignored");
        assert_eq!([&result["n"], &result["asked"]], [&json!(3), &json!([2, 5])]);
        assert!(result["finding"].is_object());
    }

    debug(&edited(&own[1..])).exits(1).prints("takes only n, and chooses its own hole");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn another_form_gets_the_flag_that_fits() {
    let cases = [
        ("hole_row = int(input()); hole_col = int(input())", r#"--input "{n}\n{row}\n{col}\n""#),
        (
            "hole_col, hole_row = (int(word) - 1 for word in input().split(','))",
            r#"--input "{n}\n{col1},{row1}\n""#,
        ),
    ];
    for (reading, flag) in cases {
        let scratch = edited(&[(READ_HOLE, reading)]);
        debug(&scratch).exits(1).prints(flag).prints("its tilings are right");
        scratch.run(&format!("debug tiling.py --max-n 1 {flag}")).ok();
    }
    let scratch = edited(&[(READ_HOLE, cases[0].0), WRONG_HOLE]);
    debug(&scratch).prints(cases[0].1).prints("(n = 2, hole 0,0)");

    // This program reads as it should, so it is not said to take another form.
    let scratch = edited(&[("for row in board", "for row in zip(*board)")]);
    debug(&scratch).prints("answers as if").prints("prints something else");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_usage_message_is_kept() {
    let usage = "import sys\nif len(sys.argv) != 4: print('Usage: N ROW COL'); sys.exit(1)";
    let read = "n, hole_row, hole_col = map(int, sys.argv[1:])";
    let scratch = edited(&[(READ_N, usage), (READ_HOLE, read)]);
    debug(&scratch).exits(1).prints(r#"--args "{n} {row} {col}""#).prints("| Usage: N ROW COL");

    let scratch =
        between("import sys\nif len(sys.argv) != 2: print('Usage: OUTPUT'); sys.exit(1)", "");
    debug(&scratch).exits(1).prints("| Usage: OUTPUT");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_pause_after_the_board_hides_no_bug() {
    let pause = (LAST_LINE, "for label in row))\ninput()\n");
    debug(&edited(&[pause])).exits(1).prints("asks for more input").prints("its tilings are right");
    let result = result(&edited(&[pause, WRONG_HOLE]));
    assert_eq!(result["hints"][0]["kind"], "past-input");
    assert_eq!(result["first_wrong"]["cell"], json!([1, 2]));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn functions_that_nothing_calls_are_told() {
    let scratch = Scratch::new();
    for ending in ["", "if __name__ == 'main':\n    main()", "if _name_ == '_main_':\n    main()"] {
        scratch.write("tiling.py", format!("def main():\n    print(input())\n{ending}"));
        let ran = debug(&scratch).exits(1).prints("defines functions, but nothing calls them");
        assert_eq!(ran.stdout.contains("is misspelt"), !ending.is_empty());
    }
    scratch.write("tiling.py", "def main():\n    input()\nmain()");
    assert!(!debug(&scratch).exits(1).stdout.contains("nothing calls"));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn writes_before_a_crash_are_used() {
    const WRONG_WRITE: &str = "writes 2 at row 1, column 2, which tile 0 already covers";
    let log = ("board[r][c] = label", "board[r][c] = label; print(r, c, label)");
    let scratch = edited(&[log, WRONG_HOLE, ("*holes[3]", "*holes[3 + (size == 4)]")]);
    let sweep = "sweep -n 2 --hole 0,0";
    scratch.run(&format!("{sweep} -- python3 tiling.py")).exits(1).prints(WRONG_WRITE);
    let hidden = scratch.run(&format!("{sweep} --feedback verdict -- python3 tiling.py"));
    assert!(!hidden.stdout.contains(WRONG_WRITE));

    let writes = "1 2 0\n2 1 0\n2 2 0\n0 1 1\n1 0 1\n1 1 1\n0 3 2\n1 2 2\n1 3 2\n";
    scratch.pipe(format!("{writes}Segmentation fault\n"), "check").refuses(WRONG_WRITE);
}

#[test]
fn the_plain_pipe_points_to_debug_unless_the_board_is_exact() {
    let scratch = Scratch::new();
    scratch.pipe("-1 00\n00 01\n", "").ok().says("plot-tiles debug");
    scratch.pipe("-1 0\n0 0\n", "").ok().says("an autograder that compares text rejects it");
    assert_eq!(scratch.pipe("-1 00\n00 00\n", "").ok().stderr, "");
    assert_eq!(scratch.pipe("1\n0 0\n", "").ok().stderr, "");
}

#[test]
fn zeros_in_the_middle_of_a_run_are_drawn_as_uncovered() {
    let scratch = Scratch::new();
    let boards = [
        ("-1 1 2 2\n1 1 0 2\n0 0 0 0\n0 0 0 0\n", "6 cells are not covered"),
        ("-1 1 2 2\n1 1 0 2\n3 0 0 0\n3 3 0 0\n", "3 cells are not covered"),
        ("-1 2 3 3\n2 2 1 3\n0 1 1 0\n0 0 0 0\n", "6 cells are not covered"),
        ("-1 2 3 3\n2 2 1 3\n4 1 1 0\n4 4 0 0\n", "3 cells are not covered"),
    ];
    for (board, uncovered) in boards {
        let drawn = scratch.pipe(board, "draw").ok().says(uncovered);
        assert!(!drawn.stderr.contains("fault"), "{}", drawn.stderr);
    }
    for (board, _) in &boards[..3] {
        scratch.pipe(board, "check").exits(1);
    }
}

#[test]
#[cfg(unix)]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_active_environment_has_the_python_and_it_writes_utf8() {
    let scratch =
        between("import sys\nassert sys.stdout.encoding == 'utf-8'\nimport only_here", "");
    scratch.shell("python3 -m venv --without-pip env").ok();
    scratch.shell("cd env/lib/python*/site-packages && touch only_here.py").ok();
    let mut command = scratch.command(TOOL);
    command.args(["debug", "tiling.py", "--max-n", "1"]).env("PYTHONIOENCODING", "cp1252");
    Ran::of(command.env("VIRTUAL_ENV", scratch.path("env"))).ok();
    Ran::of(command.env_remove("VIRTUAL_ENV")).exits(1).prints("only_here");
}
