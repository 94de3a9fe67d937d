use std::collections::HashSet;

use serde_json::json;

use crate::run::{Ran, Scratch};

/// Solves for the wrong hole whenever it is in the bottom-left quadrant of 4×4.
const BUGGY: &str =
    "read n; read r c; [ $n = 2 ] && [ $r -ge 2 ] && [ $c -le 1 ] && set -- $c $r || set -- $r $c
plot-tiles solve -n $n --hole $1,$2";

fn sweep(scratch: &Scratch, flags: &str, script: &str) -> Ran {
    scratch.write("program.sh", script);
    scratch.run(&format!("sweep {flags} -- sh program.sh"))
}

/// Waits until none of the processes in the file `pids` is alive.
fn assert_all_end(scratch: &Scratch) {
    assert!(!scratch.text("pids").is_empty());
    let alive = "for pid in $(cat pids); do kill -0 $pid && ! grep -qs zombie /proc/$pid/status && exit 1; done; exit 0";
    let ended =
        (0..100).any(|_| scratch.shell(alive).code == 0 || scratch.shell("sleep 0.1").code != 0);
    assert!(ended);
}

#[test]
fn a_correct_program_passes_every_hole_and_a_seeded_sample() {
    let ran = Scratch::new()
        .run("sweep --max-n 5 --json --require exact -- plot-tiles solve")
        .ok()
        .says("sample");
    let cases: HashSet<_> = ran
        .json()
        .iter()
        .map(|case| (case["n"].as_u64().unwrap(), case["asked"].to_string()))
        .collect();
    assert_eq!(
        [1, 2, 3, 4, 5].map(|n| cases.iter().filter(|case| case.0 == n).count()),
        [4, 16, 64, 256, 256]
    );
    assert!(
        ["[0,0]", "[0,31]", "[31,0]", "[31,31]", "[15,16]", "[0,16]"]
            .iter()
            .all(|hole| cases.contains(&(5, hole.to_string())))
    );
}

#[test]
fn the_smallest_failure_is_shown_with_a_command_that_repeats_it() {
    let scratch = Scratch::new();
    let ran = sweep(&scratch, "--max-n 2 --report r.csv", BUGGY).exits(1);
    let ran = ran
        .prints("4 of 4 pass")
        .prints("12 of 16 pass")
        .prints("fails is n = 2, hole 2,0")
        .prints("hole-transposed");
    scratch
        .shell(ran.stdout.lines().last().unwrap())
        .exits(1)
        .prints("the hole is at 0,2, but was asked for at 2,0");
    assert_eq!(scratch.text("r.csv").matches(",invalid,").count(), 4);
}

#[test]
fn the_map_shows_where_it_fails() {
    let scratch = Scratch::new();
    sweep(&scratch, "--max-n 2 -o map.png", BUGGY).exits(1);
    let map = scratch.image("map.png");
    let extent = |is_wanted: fn([u8; 3]) -> bool| {
        let pixels = || {
            map.enumerate_pixels()
                .filter(|(x, _, pixel)| *x > map.width() / 2 && is_wanted(pixel.0))
        };
        [
            pixels().map(|p| p.0).min(),
            pixels().map(|p| p.1).min(),
            pixels().map(|p| p.0).max(),
            pixels().map(|p| p.1).max(),
        ]
        .map(Option::unwrap)
    };
    let [left, top, right, bottom] = extent(|[red, green, _]| green.saturating_sub(red) > 25);
    let failures = extent(|[red, green, _]| red > 150 && green < 20);
    let expected = [left, (top + bottom) / 2, (left + right) / 2, bottom];
    assert!(
        failures.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2),
        "{failures:?}"
    );
}

#[test]
fn misbehaviour_is_a_result() {
    for (script, verdict, words) in [
        ("seq 500 >&2; printf 'boom\\033[2J' >&2; exit 3", "crashed", "500,boom"),
        ("kill -SEGV $$", "crashed", "SIGSEGV"),
        ("while :; do :; done", "timeout", "stopped after"),
        ("exec >&- 2>&-; sleep 60", "timeout", "stopped after"),
        ("yes 1 2 3", "timeout", "endless loop"),
        ("yes >&2", "timeout", "stopped after"),
        ("exec <&-; echo hello", "unreadable", "no board"),
    ] {
        let timeout = if verdict == "timeout" { "0.3" } else { "60" };
        let cases = sweep(
            &Scratch::new(),
            &format!("--max-n 1 --jobs 4 --timeout {timeout} --json"),
            script,
        )
        .exits(1)
        .json();
        assert_eq!(cases.len(), 4);
        assert!(
            cases.iter().all(|case| case["verdict"] == verdict
                && case["notes"].to_string().replace('"', "").contains(words)),
            "{cases:?}"
        );
    }
}

#[test]
fn the_input_can_follow_another_convention() {
    let scratch = Scratch::new();
    let script = "read side r c; read n; [ $side = $((1 << n)) ] && plot-tiles solve -n $n --hole $((r - 1)),$((c - 1))";
    let cases = sweep(&scratch, r"--max-n 2 --json --input '{side} {row1} {col1}\n{n}\n'", script)
        .ok()
        .json();
    assert_eq!((&cases[19]["asked"], &cases[19]["hole"]), (&json!([3, 3]), &json!([3, 3])));
    sweep(&scratch, "--input {rows}", script).refuses("{rows} is not one of");
}

#[test]
fn a_program_that_cannot_start_is_one_error() {
    let ran = Scratch::new().run("sweep -- ./missing").exits(2).says("can't start ./missing");
    assert_eq!((ran.stderr.lines().count(), ran.stdout.len()), (1, 0));
}

#[test]
fn no_child_is_left_after_an_exit_or_a_timeout() {
    for (ending, timeout, code) in [("plot-tiles solve", 60, 0), ("wait", 1, 1)] {
        let scratch = Scratch::new();
        sweep(
            &scratch,
            &format!("--max-n 1 --jobs 4 --timeout {timeout}"),
            &format!("sleep 600 & echo $! >> pids; {ending}"),
        )
        .exits(code);
        assert_all_end(&scratch);
    }
}

#[test]
fn no_child_is_left_after_ctrl_c() {
    let scratch = Scratch::new();
    sweep(
        &scratch,
        "--timeout 60 --jobs 1",
        "sleep 600 & echo $! $$ >> pids; kill -INT $PPID; wait",
    )
    .exits(130);
    assert_all_end(&scratch);
}
