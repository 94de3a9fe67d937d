//! A pass says all that it is, and a failure is the program's own.

use super::sweep::sweep;
use crate::run::{Scratch, fixture};
use crate::tiler;

const REJECTED: &str = "is right, but an autograder that compares text rejects it";

#[test]
fn a_pass_short_of_exact_opens_with_what_an_autograder_would_do() {
    let scratch = Scratch::new();
    let right = fixture("tests/fixtures/sample2.out");
    for (text, change) in [
        (format!("Size? {right}"), "Line 1, column 1"),
        (fixture("tests/fixtures/textbook.out"), "from 1"),
        (fixture("tests/fixtures/other-tiling.txt"), ""),
    ] {
        scratch.write("c/a.txt", &text);
        let shown = scratch.run("check c/a.txt --report r.html").ok().stdout;
        let first = shown.lines().next().unwrap();
        assert!(
            first.contains(REJECTED) && first.contains(change) && first.contains("it. "),
            "{shown}"
        );
        assert!(scratch.text("r.html").split("<main>").next().unwrap().contains(REJECTED));
        scratch.run("check c").ok().prints(REJECTED);

        let script = "plot-tiles solve | sed 's/ /,/g'";
        let shown =
            sweep(&scratch, "--max-n 1 -o m.svg", script).ok().prints("Line 1, column 3").stdout;
        assert!(scratch.text("m.svg").contains("4 of 4 pass, 0 exactly"));
        assert!(
            shown.lines().next().unwrap().contains(REJECTED) && !shown.contains("All "),
            "{shown}"
        );
    }
    assert!(!scratch.pipe(right, "check").ok().stdout.contains("autograder"));
}

fn verdicts(scratch: &Scratch, note: &str) -> Vec<String> {
    let results = scratch.run("check c --json").says(note).json();
    results.iter().map(|result| result["verdict"].as_str().unwrap().into()).collect()
}

#[test]
fn a_class_is_judged_against_its_inputs() {
    let scratch = Scratch::new();
    let hand_in = |name: &str, hole| {
        scratch.write(&format!("c/{name}"), tiler::text(&tiler::reference(2, hole)))
    };
    hand_in("a.out", (0, 0));
    hand_in("b.out", (1, 2));
    assert_eq!(verdicts(&scratch, "each board was judged alone"), ["exact", "exact"]);
    hand_in("c.out", (1, 2));
    assert_eq!(verdicts(&scratch, "each board was judged alone"), ["exact"; 3]);

    scratch.write("c/a.in", "2\n0 0\n");
    scratch.write("c/d/input.in", "2\n3 3\n");
    hand_in("d/output.txt", (1, 2));
    assert_eq!(verdicts(&scratch, "2 of 4 outputs"), ["exact", "exact", "exact", "invalid"]);
    scratch.run("check c/d/output.txt").exits(1).says(".in file");
    scratch.run("check c -n 2 --hole 1,2").exits(1).prints("3 of 4 pass");
}

#[test]
fn a_vote_needs_five_boards_and_two_thirds_and_names_no_cause() {
    let scratch = Scratch::new();
    let hand_in = |name: &str, hole| {
        scratch.write(&format!("c/{name}.out"), tiler::text(&tiler::reference(2, hole)))
    };
    hand_in("a", (1, 2));
    for name in ["b", "c", "d"] {
        hand_in(name, (2, 1));
    }
    assert_eq!(verdicts(&scratch, "judged alone"), ["exact"; 4]);
    hand_in("e", (1, 2));
    assert_eq!(verdicts(&scratch, "no clear majority"), ["exact"; 5]);
    hand_in("f", (2, 1));
    let ran = scratch.run("check c").exits(1).says("4 of 6 boards answer n = 2, hole 2,1");
    assert!(!ran.prints("a correct tiling of another problem").stdout.contains("swapped"));
    scratch.run("check c -n 2 --hole 2,1").prints("swapped");
}

#[test]
fn a_failure_that_passes_alone_makes_all_cases_run_again() {
    let scratch = Scratch::new();
    let script = "echo >> runs; mkdir once && exit 1; plot-tiles solve";
    sweep(&scratch, "--max-n 2 --jobs 2", script).ok().prints("run again one at a time");
    // There are 20 in parallel, the failure's repeat, and 20 in turn.
    assert_eq!(scratch.text("runs").len(), 41);
}

#[test]
fn runs_that_share_a_scratch_file_are_not_failed_for_it() {
    let scratch = Scratch::new();
    let script = "plot-tiles solve > board; sleep 0.02; cat board";
    sweep(&scratch, "--max-n 2 --jobs 4", script).ok().prints("All 20 runs pass");

    // The real crashes come first, and must not vouch for those of another kind.
    let script = "read n; read r c; [ $n = 1 ] && exit 1; mkdir busy || exit 1; sleep 0.02; \
                  rmdir busy; plot-tiles solve -n $n --hole $r,$c";
    for feedback in ["cause", "verdict"] {
        let flags = format!("--max-n 2 --jobs 4 --feedback {feedback}");
        sweep(&scratch, &flags, script).prints("fails 4 of 20");
    }
}

#[test]
fn failures_that_come_again_alone_are_not_all_repeated() {
    let scratch = Scratch::new();
    sweep(&scratch, "--max-n 2 --jobs 2", "echo >> runs; exit 1").exits(1);
    assert!((21..25).contains(&scratch.text("runs").len()));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_crash_is_told_as_what_it_was() {
    let pause = format!("{}input('Press Enter')", fixture("examples/student.py"));
    for (program, words) in [
        ("\n[][0]", "`IndexError: list index out of range` at p.py:2"),
        (&pause, "past the end of its input"),
    ] {
        let scratch = Scratch::new();
        scratch.write("p.py", program);
        let ran = scratch.run("sweep --max-n 1 -- python3 p.py").exits(1).prints(words);
        assert!(!ran.stdout.contains("another form"), "{}", ran.stdout);
    }
}

#[test]
fn less_feedback_tells_less_and_changes_no_verdict() {
    let scratch = Scratch::new();
    let told = |level: &str| {
        let flags = format!("check -n 3 --hole 5,2 --feedback {level}");
        let [text, json] = ["", "--json"].map(|json| {
            scratch.pipe(fixture("examples/broken.txt"), &format!("{flags} {json}")).exits(1)
        });
        ["invalid", "wrong-cell-count", "child-hole"].map(|word| {
            assert_eq!(text.stdout.contains(word), json.stdout.contains(word), "{word}");
            text.stdout.contains(word)
        })
    };
    assert_eq!(told("cause"), [true, true, true]);
    assert_eq!(told("place"), [true, true, false]);
    assert_eq!(told("verdict"), [true, false, false]);
}

#[test]
fn no_detour_leads_an_output_onto_an_input() {
    let scratch = Scratch::new();
    scratch.write("in.png", "-1 00\n00 00\n");
    for path in ["new/../in.png", "a/b/../../in.png", "./new/.././in.png"] {
        scratch.run(&format!("in.png -o {path}")).refuses("also an input");
    }
    assert_eq!((scratch.list(""), scratch.text("in.png").len()), (vec!["in.png".into()], 12));
}

#[cfg(target_os = "linux")]
#[test]
fn an_unwritable_report_is_refused_before_any_run() {
    let scratch = Scratch::new();
    sweep(&scratch, "--report new/r.csv --report /proc/r.html", "echo > ran")
        .refuses("can't write");
    assert_eq!(scratch.list(""), ["program.sh"]);
}

#[test]
fn flags_for_a_picture_are_not_ignored_in_silence() {
    let (scratch, board) = (Scratch::new(), fixture("tests/fixtures/sample2.out"));
    scratch
        .pipe(&board, "check --palette grey --size 300 --report r.html")
        .says("--size, --palette");
    scratch.pipe(&board, "--cell 9").says("--cell");
    assert!(!scratch.pipe(&board, "check --palette grey -o a.png").stderr.contains("warning"));
}

#[test]
fn a_folders_only_input_outranks_its_majority() {
    let scratch = Scratch::new();
    scratch.write("c/problem.IN", "2\n3 3\n");
    for (name, hole) in [("ann", (3, 3)), ("bob", (0, 0)), ("cy", (0, 0)), ("di", (0, 0))] {
        scratch.write(&format!("c/{name}.txt"), tiler::text(&tiler::reference(2, hole)));
    }
    let results = scratch.run("check c --json").exits(1).json();
    let exact = Vec::from_iter(results.iter().map(|result| result["verdict"] == "exact"));
    assert_eq!(exact, [true, false, false, false]);

    scratch.write("c/problem.IN", "2\n9 9\n");
    assert_eq!(scratch.run("check c").stderr.matches("so it was not used").count(), 1);
}
