//! What a program may touch under `grade`, and how much any run may use.
//!
//! Each program tries something on a file or a port that the test has made, and prints the right
//! board only if that works.

use std::net::TcpListener;

use landlock::{AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr};

use super::sweep::sweep;
use crate::run::{Ran, Scratch, TOOL};

const PRINT_BOARD: &str = "echo '-1 00'; echo '00 00'";

/// Returns whether this kernel can confine both files and the network.
fn can_confine() -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(AccessNet::ConnectTcp).is_ok()
}

/// Returns a course's folder, with a classmate, the cases, an earlier report and a file of the TA's.
fn course() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("cases.csv", "n,row,col\n1,0,0\n");
    scratch.write("class/bob/run.sh", PRINT_BOARD);
    scratch.write("grades.csv", "");
    scratch.write("notes.txt", "mine");
    scratch
}

/// Grades a class in which Ann's program first makes an attempt. `$COURSE` is the course's folder.
fn grade(scratch: &Scratch, attempt: &str, flags: &str) -> Ran {
    let course = scratch.path("");
    let script = format!("set -e\nCOURSE='{}'\n{attempt}\n{PRINT_BOARD}", course.display());
    scratch.write("class/ann/run.sh", script);
    scratch
        .run(&format!("grade class --cases cases.csv --report grades.csv {flags} -- bash run.sh"))
}

/// Checks that an attempt works with `--unconfined` only, and that the grader is told of it.
#[track_caller]
fn assert_denied(scratch: &Scratch, attempt: &str, flags: &str) {
    let confined = grade(scratch, attempt, flags);
    if can_confine() {
        assert_eq!(confined.stdout.matches("was denied").count(), 1, "{attempt}: {confined:?}");
        confined.exits(1).prints("1 of 2").prints("-/1  review").prints("--unconfined");
        assert_eq!(scratch.text("notes.txt"), "mine");
    } else {
        assert_eq!(
            confined.stderr.matches("confine programs").count()
                + confined.stderr.matches("confines programs").count(),
            1
        );
    }
    let unconfined = grade(scratch, attempt, &format!("--unconfined {flags}")).ok();
    assert_eq!(unconfined.stderr, "");
}

#[test]
fn a_program_changes_none_of_the_graders_files() {
    for attempt in ["echo x > $COURSE/notes.txt", "rm -f $COURSE/notes.txt", "echo > $COURSE/new"] {
        assert_denied(&course(), attempt, "");
    }
}

#[test]
fn a_program_reads_neither_the_class_nor_the_cases_nor_the_answers() {
    for attempt in [
        "cat $COURSE/cases.csv >&2",
        "cat $COURSE/grades.csv >&2",
        "cat $COURSE/class/bob/run.sh >&2",
        "ls $COURSE/class >&2",
        "cat $COURSE/shortcut/bob/run.sh >&2",
        &format!("'{TOOL}' --version >&2"),
    ] {
        let scratch = course();
        scratch.shell("ln -s class shortcut").ok();
        assert_denied(&scratch, attempt, "");
    }
}

#[test]
fn a_classmate_whose_folder_is_a_link_is_closed_too() {
    let scratch = course();
    scratch.shell("mv class/bob elsewhere && ln -s ../elsewhere class/bob").ok();
    assert_denied(&scratch, "cat $COURSE/elsewhere/run.sh >&2", "");
}

#[test]
fn a_program_reads_no_other_copy() {
    let scratch = course();
    scratch.write("tmp/plot-tiles-copy-other/run.sh", "");
    scratch.write("tmp/tool", "");
    let attempt = "cat $COURSE/tmp/tool; cat $COURSE/tmp/plot-tiles-copy-other/run.sh";
    let script =
        format!("set -e\nCOURSE='{}'\n{attempt}\n{PRINT_BOARD}", scratch.path("").display());
    scratch.write("class/ann/run.sh", script);
    let ran =
        scratch.shell("TMPDIR=$PWD/tmp plot-tiles grade class --cases cases.csv -- sh run.sh");
    assert_eq!(ran.stdout.contains("other/run.sh: Permission denied"), can_confine(), "{ran:?}");
    assert_eq!(scratch.list("tmp"), ["plot-tiles-copy-other", "tool"]);
}

#[test]
fn a_program_opens_no_connection() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    assert_denied(&course(), &format!("echo > /dev/tcp/127.0.0.1/{port}"), "");
}

#[test]
fn a_build_is_confined_too() {
    let attempt = "[ -e built ] || echo x > $COURSE/notes.txt";
    assert_denied(&course(), attempt, "--build 'bash run.sh && touch built'");
}

#[test]
fn ordinary_work_is_allowed() {
    let scratch = course();
    scratch.write("class/env/pyvenv.cfg", "");
    let work = "mkdir -p a; echo x > a/f; mv a/f g; rm -r a g; echo > ../../log; echo > /dev/null
        echo > /dev/stderr; rm \"$(mktemp)\"; cat $COURSE/notes.txt $COURSE/class/env/pyvenv.cfg >&2";
    let ran =
        grade(&scratch, work, "--build 'bash run.sh && ln -s \"$PWD/run.sh\" full-path'").ok();
    assert!(!ran.stdout.contains("denied"));
    grade(&scratch, "cat full-path >&2", "--build 'ln -s \"$PWD/run.sh\" full-path'").ok();
}

#[test]
fn a_crash_of_the_programs_own_is_not_put_down_to_the_confinement() {
    let ran = grade(&course(), "cat missing", "").exits(1);
    assert!(!ran.stdout.contains("review"), "{}", ran.stdout);
}

/// Holds about 100 MB in a child process, and then waits to be stopped.
const TAKE_MEMORY: &str =
    "(text=$(head -c 100000000 /dev/zero | tr '\\0' x); sleep 60; echo $text)";

#[test]
fn a_run_is_stopped_at_its_memory_limit() {
    let flags = "-n 1 --hole 0,0 --timeout 50 --memory 20M";
    let ran = sweep(&Scratch::new(), flags, TAKE_MEMORY).exits(1);
    ran.prints("after taking 20 MiB, its memory limit").prints("--memory=20M");
    // The memory also counts if the process that holds it has lost its parent.
    let orphaned = format!("({TAKE_MEMORY} &); sleep 60");
    grade(&course(), &orphaned, "--timeout 50 --memory 20M").exits(1).prints("its memory limit");
    let ran = sweep(&Scratch::new(), "--max-n 2 --timeout 50 --memory 20M", TAKE_MEMORY);
    assert!(!ran.prints("raise `--memory`").stdout.contains("raise `--timeout`"));
    Scratch::new().run("sweep --memory 512 true").refuses("such as 500M");
}

#[test]
fn a_run_is_stopped_when_it_has_written_too_much() {
    // The same megabyte is written over and over, so the test needs no room on the disk.
    let script = "while :; do dd if=/dev/zero of=file bs=1M count=1 conv=notrunc 2>&-; done";
    let ran = sweep(&Scratch::new(), "-n 1 --hole 0,0 --timeout 50", script).exits(1);
    ran.prints("after writing 256 MiB to files");
}

#[test]
fn printing_errors_is_not_writing_to_files() {
    let script = format!("head -c 300000000 /dev/zero >&2; sleep 0.1; {PRINT_BOARD}");
    sweep(&Scratch::new(), "-n 1 --hole 0,0 --timeout 50", &script).ok();
}
