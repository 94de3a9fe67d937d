use std::collections::HashSet;

use serde_json::json;

use crate::run::{Ran, Scratch};

/// Solves for the wrong hole whenever it is in the bottom-left quadrant of 4×4.
pub const BUGGY: &str =
    "read n; read r c; [ $n = 2 ] && [ $r -ge 2 ] && [ $c -le 1 ] && set -- $c $r || set -- $r $c
plot-tiles solve -n $n --hole $1,$2";

pub fn sweep(scratch: &Scratch, flags: &str, script: &str) -> Ran {
    scratch.write("program.sh", script);
    scratch.run(&format!("sweep {flags} -- sh program.sh"))
}

#[test]
fn no_cause_is_promised_where_none_is_named() {
    // 2×2 suggests a cause that the boards of noise don't bear out.
    let script = "read n; read r c; [ $n = 1 ] && printf '1 1\n1 1\n' && exit
for row in 1 2 3 4; do echo 7$row 1 $row 3$r; done";
    let ran = sweep(&Scratch::new(), "--max-n 2", script).exits(1);
    assert!(!ran.stdout.contains("cause"), "{}", ran.stdout);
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
        .prints("when the hole is in the bottom-left quadrant")
        .prints("hole-transposed");
    let places =
        ["cause[", "┌", "fault 1[", ": invalid"].map(|part| ran.stdout.find(part).unwrap());
    assert!(places.is_sorted(), "{}", ran.stdout);
    scratch.shell(ran.stdout.lines().last().unwrap()).exits(1).prints("0 of 1 pass");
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
fn arguments_can_count_rows_from_the_bottom_and_survive_the_line_that_repeats_a_run() {
    let scratch = Scratch::new();
    scratch.write("it's here.sh", r#"[ "$1 $2" = "{n} -k" ] && plot-tiles solve -n $3 --hole $(((1 << $3) - $4)),$(($5 + $6 + 1 - $4))"#);
    let flags = r#"--input '' --args '-k {n} {up1} {col} {up}' -- sh "it's here.sh" {n}"#;
    scratch.run(&format!("sweep --max-n 2 {flags}")).ok().prints("All 20 runs pass");

    let ran =
        scratch.run(&format!("sweep -n 2 --hole 3,1 --dialect textbook --require exact {flags}"));
    let ran = ran.exits(1).prints("the arguments `-k 2 1 1 0`");
    let again = ran.stdout.lines().last().unwrap();
    assert!(!again.contains(['|', '<', '\\']), "PowerShell would stumble over {again}");
    assert_eq!(scratch.shell(again).exits(1).stdout, ran.stdout);
}

#[test]
fn runs_that_fail_alike_get_advice_on_the_convention() {
    let scratch = Scratch::new();
    let ran = sweep(&scratch, "--max-n 1", "echo ${1:-0}").exits(1);
    ran.prints("--args '{n} {row} {col}'");
    for hole in ["$((r - 1)),$((c - 1))", "$(((1 << n) - 1 - r)),$c"] {
        let script = format!("read n; read r c; plot-tiles solve -n $n --hole {hole}");
        let ran = sweep(&scratch, "--max-n 2", &script).exits(1);
        let advice = ran.stdout.split('`').find(|part| part.starts_with("--input"));
        sweep(&scratch, &format!("--max-n 2 {}", advice.expect(&ran.stdout)), &script).ok();
    }
    assert!(!sweep(&scratch, "--max-n 2", BUGGY).stdout.contains("--input"));
}

#[test]
fn a_program_that_hangs_is_not_waited_for_on_every_hole() {
    let scratch = Scratch::new();
    let script = "read n; [ $n = 1 ] || exec sleep 60; echo none";
    let ran = sweep(&scratch, "--timeout 1 --jobs 8 --report r.csv", script).exits(1);
    ran.prints("the other 328 were skipped, from n = 2, hole 2,0 on");
    assert_eq!(scratch.text("r.csv").lines().count(), 1 + 4 + 8);
}
