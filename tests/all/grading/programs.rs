//! `grade`, on classes whose programs are shell scripts, or Python where there is one.
//!
//! The scripts get their boards from `plot-tiles solve`, which only `--unconfined` allows.

use std::collections::HashMap;

use serde_json::json;

use super::sweep::BUGGY;
use crate::run::{Scratch, fixture};

pub const RIGHT: &str = "plot-tiles solve";
const CASES: &str = "name,n,row,col,points\n=Large,3,0,0,3\n,2,3,0,1.5\nSmall,1,0,1,1\n";

pub fn class(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("cases.csv", CASES);
    files.iter().for_each(|(name, text)| scratch.write(&format!("class/{name}"), text));
    scratch
}

/// Returns each student's score and what went wrong, or `review` in its place.
pub fn grade(scratch: &Scratch, flags: &str) -> Vec<String> {
    scratch.run(&format!("grade class --cases cases.csv --report grades.csv {flags}"));
    let mut reader = csv::Reader::from_path(scratch.path("grades.csv")).unwrap();
    let rows = reader.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    let mut lines = Vec::new();
    for row in rows {
        let remark = if row["status"] == "review" { "review" } else { &row["mistake"] };
        let score = if row["score"].is_empty() { "-" } else { &row["score"] };
        lines.push(format!("{} {score} {remark}", row["student"]).trim().into());
    }
    lines
}

#[test]
fn every_student_gets_a_row_whatever_they_handed_in() {
    let scratch = class(&[
        ("ann/hw/run.sh", RIGHT),
        ("bob/run.sh", BUGGY),
        (
            "crash/run.sh",
            "read n; [ $n = 1 ] || exit 3; read r c; plot-tiles solve -n 1 --hole $r,$c",
        ),
        ("empty/.DS_Store", ""),
        ("flood/run.sh", "yes"),
        ("from-one/run.sh", "plot-tiles solve --dialect textbook"),
        (
            "hang/run.sh",
            "read n; [ $n = 3 ] && sleep 60; read r c; plot-tiles solve -n $n --hole $r,$c",
        ),
        ("unbuilt/run.sh", "if"),
        ("__MACOSX/ann/run.sh", ""),
    ]);
    assert_eq!(
        grade(&scratch, "--timeout 2 --build 'sh -n run.sh' --unconfined -- sh run.sh"),
        [
            "ann 5.5",
            "bob 4 hole-transposed",
            "crash 1 crash",
            "empty 0 nothing-handed-in",
            "flood 0 flood",
            "from-one 0 numbered-from-one",
            "hang 2.5 hang",
            "unbuilt 0 build-failed",
        ]
    );
    let header = "student,score,max_score,\"'=Large (n = 3, hole 0,0)\",\"n = 2, hole 3,0\",";
    let csv = scratch.text("grades.csv");
    assert!(csv.starts_with(header) && csv.contains("\nbob,4,5.5,3,0,1,"), "{csv}");
}

#[test]
fn the_status_says_whether_anyone_fails_and_the_default_cases_cover_every_quadrant() {
    let scratch = class(&[("ann/run.sh", RIGHT)]);
    let student = scratch.run("grade class --json --unconfined -- sh run.sh").ok().json().remove(0);
    let quadrant = |case: &serde_json::Value| {
        let n = case["n"].as_u64().unwrap();
        (n, [0, 1].map(|axis| case["asked"][axis].as_u64().unwrap() >> (n - 1)))
    };
    let quadrants = Vec::from_iter(student["cases"].as_array().unwrap().iter().map(quadrant));
    let all = (1..=4).flat_map(|n| [[0, 0], [0, 1], [1, 0], [1, 1]].map(|quadrant| (n, quadrant)));
    assert_eq!(quadrants, Vec::from_iter(all));
    assert_eq!(json!([student["score"], student["max_score"]]), json!([16.0, 16.0]));

    scratch.write("class/bob/run.sh", "plot-tiles solve --dialect textbook");
    scratch.run("grade class --unconfined -- sh run.sh").exits(1).prints("1 of 2 students");
    scratch.run("grade class --require valid --unconfined -- sh run.sh").ok().prints("autograder");
    scratch
        .run("grade class --build no-such-compiler -- ./a.out")
        .exits(1)
        .prints("no-such-compiler")
        .says("No program ran");
    scratch.run("grade class -- no-such-program").refuses("can't start no-such-program");
    scratch.run("grade class --python ./none").refuses("no Python 3");
    scratch.run("grade class/ann/run.sh").refuses("plot-tiles sweep");
}

#[test]
fn a_program_spoils_only_its_own_copy() {
    let script =
        "pwd > $NOTES; rm -f run.sh.bak; echo > ../../grades.csv; echo > ../bob; plot-tiles solve";
    let scratch = class(&[("ann/run.sh.bak", ""), ("bob/run.sh", RIGHT)]);
    scratch.write(
        "class/ann/run.sh",
        script.replace("$NOTES", &format!("'{}'", scratch.path("pwd").display())),
    );
    scratch.shell("ln -s \"$PWD/cases.csv\" class/bob/link").ok();
    assert_eq!(
        grade(&scratch, "--build '! test -e link' --unconfined -- sh run.sh"),
        ["ann 5.5", "bob 5.5"]
    );
    assert_eq!(scratch.list("class/ann"), ["run.sh", "run.sh.bak"]);
    assert!(!std::path::Path::new(scratch.text("pwd").trim()).ancestors().nth(2).unwrap().exists());
    scratch.write("class/bob/notes.csv", "");
    scratch.run("grade class --report class/bob/notes.csv -- true").refuses("also an input");
}

#[test]
fn no_run_sees_what_an_earlier_one_left() {
    let scratch = class(&[
        ("appends/run.sh", "plot-tiles solve >> out; cat out"),
        ("documents/report.pdf", ""),
        ("documents/src/run.sh", RIGHT),
        ("removes/run.sh", "plot-tiles solve; rm -r \"$PWD\""),
    ]);
    let flags = "--build 'mkdir bin && ln -s ../run.sh bin/run' --unconfined -- sh bin/run";
    assert_eq!(grade(&scratch, flags), ["appends 5.5", "documents 5.5", "removes 5.5"]);
}

#[test]
fn a_failure_that_does_not_come_again_is_graded_alone_and_told() {
    let scratch = class(&[]);
    let once = format!("mkdir '{}' && echo busy >&2 && exit 1", scratch.path("lock").display());
    scratch.write("class/ann/run.sh", format!("{once}; {RIGHT}"));
    assert_eq!(grade(&scratch, "--jobs 2 --unconfined -- sh run.sh"), ["ann 5.5 review"]);
    std::fs::remove_dir(scratch.path("lock")).unwrap();
    let ran =
        scratch.run("grade class --cases cases.csv --jobs 1 --unconfined -- sh run.sh").exits(1);
    ran.prints("5.5/5.5").prints("came out differently when it was repeated");
}

#[test]
fn no_student_is_lost_for_the_name_of_a_file() {
    let scratch = class(&[
        ("ann.sh", ""),
        ("ann/run.sh", RIGHT),
        ("bob_26_917_tiling_test.py", ""),
        ("hw_2026_01_cy.sh", ""),
        ("hw_2026_01_di.sh", ""),
        ("test_24_915_run.sh", RIGHT),
        ("test_all.py", ""),
    ]);
    let names = grade(&scratch, "--unconfined -- sh run.sh")
        .into_iter()
        .map(|row| row.replace(" - review", ""));
    let expected =
        ["ann 5.5", "ann.sh", "bob", "hw_2026_01_cy", "hw_2026_01_di", "test 5.5", "test_all"];
    assert_eq!(Vec::from_iter(names), expected);

    let metadata = "submission_7:\n  :submitters:\n  - :name: Ann Li\n";
    let scratch = class(&[
        ("export/submission_metadata.yml", metadata),
        ("export/submission_7/run.sh", RIGHT),
    ]);
    assert_eq!(grade(&scratch, "--unconfined -- sh run.sh"), ["Ann Li 5.5"]);
}

#[test]
fn the_verdict_alone_tells_nothing_of_a_build_or_a_crash() {
    let scratch = class(&[("hang/run.sh", "sleep 9"), ("unbuilt/run.sh", "secret(")]);
    let flags = "--feedback verdict --timeout 0.1 --build 'cat run.sh >&2; sh -n run.sh' --unconfined -- sh run.sh";
    assert_eq!(grade(&scratch, flags), ["hang 0", "unbuilt 0 build-failed"]);
    assert!(
        !scratch
            .run(&format!("grade class --cases cases.csv --json {flags}"))
            .stdout
            .contains("secret")
    );
}

#[test]
fn exports_get_their_students_names() {
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: \"=Zoë O'Neil\"\n    :sid: '012'\n    \
        :email: z@example.edu\n  - :name: Ann Li\n    :sid: 34\n  - :name: !binary |-\n      Wm/DqyBL\n  :created_at: 2026-01-02 03:04:05.000000000 Z\n\
        submission_9:\n  :submitters:\n  - :name: Gone\n";
    let scratch = class(&[
        ("submission_metadata.yml", metadata),
        ("submission_7/run.sh", RIGHT),
        ("submission_8/run.sh", RIGHT),
        ("doejo_11_901_run.sh", ". ./my_lib.sh"),
        ("doejo_11_902_my_lib.sh", "false"),
        ("doejo_11_904_my_lib-1.sh", RIGHT),
        ("README.md", "Week 3"),
        ("doejo_LATE_12_903_run.sh", "false"),
    ]);
    assert_eq!(
        grade(&scratch, "--unconfined -- sh run.sh"),
        [
            "'=Zoë O'Neil 5.5",
            "Ann Li 5.5",
            "doejo 5.5",
            "doejo 0 crash",
            "Gone 0 nothing-handed-in",
            "submission_8 5.5",
            "Zoë K 5.5"
        ]
    );
    assert!(scratch.text("grades.csv").contains(",012,z@example.edu,graded,,false\n"));
}

#[test]
fn a_canvas_download_is_graded_by_the_latest_uploads() {
    let scratch = class(&[
        ("submissions/LATE_anon_x7Kq2_700_run.sh", RIGHT),
        ("submissions/liann_11_999_run.sh", "false"),
        ("submissions/liann_11_1000_run-1.sh", RIGHT),
        ("submissions/team_1_21_801_run.sh", RIGHT),
        ("submissions/team_2_22_802_run.sh", "false"),
        ("submissions/zipped_31_803_hw.zip", ""),
        ("submissions/zipped_31_803_hw/run.sh", RIGHT),
    ]);
    let flags = "--unconfined -- sh run.sh";
    let expected = ["anon_x7Kq2 5.5", "liann 5.5", "team_1 5.5", "team_2 0 crash", "zipped 5.5"];
    assert_eq!(grade(&scratch, flags), expected);
    let ran = scratch.run(&format!("grade class --cases cases.csv {flags}"));
    assert!(scratch.text("grades.csv").contains(",x7Kq2,,graded,,true\n"));
    ran.prints("anon_x7Kq2 (late)").says("999_run.sh: a later upload");
}

#[test]
fn a_blackboard_download_is_graded_by_the_latest_attempts() {
    let scratch = class(&[
        ("HW_3_1234_attempt_2026-10-01-09-00-00_run.sh", "false"),
        ("HW_3_1234_attempt_2026-10-01-09-00-00_old.sh", ""),
        ("HW_3_1234_attempt_2026-10-02-08-00-00_run.sh", RIGHT),
        ("HW_3_1234_attempt_2026-10-02-08-00-00.txt", "Receipt"),
        ("HW_3_1234_attempt_2026-10-03-08-00-00.txt", "Only a comment"),
        ("HW_3_bo_li_attempt_2026-10-01-09-00-00.txt", "Receipt"),
    ]);
    let flags = "--build '! test -e old.sh' --unconfined -- sh run.sh";
    assert_eq!(grade(&scratch, flags), ["1234 5.5", "bo_li 0 nothing-handed-in"]);
}

#[test]
fn a_moodle_download_has_files_or_folders() {
    let scratch = class(&[
        ("Ann Li_47_assignsubmission_file_run.sh", ". ./lib.sh"),
        ("Ann Li_47_assignsubmission_file_lib.sh", RIGHT),
        ("Bo Ek_48_assignsubmission_file/run.sh", RIGHT),
        ("Bo Ek_48_assignsubmission_onlinetext/onlinetext.html", ""),
    ]);
    assert_eq!(grade(&scratch, "--unconfined -- sh run.sh"), ["Ann Li 5.5", "Bo Ek 5.5"]);
}

#[test]
fn one_students_folder_is_not_taken_for_a_class() {
    for files in [
        [("main.py", ""), ("draw.py", ""), ("report.pdf", "")],
        [("hw3.py", "from shapes import tile"), ("shapes.py", ""), ("notes.txt", "")],
        [("src/a.cpp", ""), ("Makefile", ""), ("README.md", "")],
    ] {
        let scratch = class(&files);
        scratch.run("grade class -- true").refuses("plot-tiles grade class --gradescope");
        scratch.run("grade class --gradescope results.json -- true").exits(1);
    }
    let scratch = class(&[("ann.py", ""), ("bob/main.py", "import ann"), ("tiling.py", "")]);
    scratch.run("grade class --cases cases.csv -- true").exits(1).prints("0 of 3 students");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_link_to_a_file_of_the_same_submission_is_that_file() {
    let right = &fixture("examples/student.py")[..];
    let scratch = class(&[
        ("alias/hw.py", right),
        ("hidden/.versions/3", right),
        ("module/src/start", "import answer"),
        ("module/src/answer.py", right),
        ("other/notes.txt", ""),
    ]);
    let links = "cd class && ln -s hw.py alias/final.py && ln -s .versions/3 hidden/hw.py &&
        ln -s src/start module/main.py && ln -s ../alias/hw.py other/hw.py";
    scratch.shell(links).ok();
    assert_eq!(grade(&scratch, ""), ["alias 5.5", "hidden 5.5", "module 5.5", "other - review"]);
    assert!(scratch.text("grades.csv").contains("main.py"));
}

#[test]
fn the_page_groups_students_and_shows_one_failure_of_each() {
    let wrong = "read n; read r c; plot-tiles solve -n $n --hole $c,$r";
    let scratch = class(&[("<a>/run.sh", wrong), ("b/run.sh", wrong), ("c/run.sh", RIGHT)]);
    let page = |flags: &str| {
        grade(&scratch, &format!("--report r.html {flags} --unconfined -- sh run.sh"));
        scratch.text("r.html")
    };
    let full = page("");
    let counts = |page: &str| {
        ["<section", "<article", "data:image/png", "swapped"].map(|it| page.matches(it).count())
    };
    assert_eq!(counts(&full)[..3], [2, 3, 2]);
    assert!(full.contains("&lt;a&gt;") && full.contains("such as n = 2, hole 3,0"));
    assert_eq!(full, page("--jobs 1"));
    assert_eq!(counts(&page("--feedback place"))[2..], [2, 0]);
    assert_eq!(counts(&page("--feedback verdict"))[2..], [0, 0]);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_python_program_is_found_or_its_absence_is_told() {
    let right = &fixture("examples/student.py")[..];
    let scratch = class(&[
        ("alone.py", right),
        ("beside/src/hw.py", right),
        ("beside/test_hw.py", right),
        ("beside/plot_tiles.py", right),
        ("beside/__MACOSX/hw.py", right),
        ("beside/.old/hw.py", right),
        ("beside/notes.py", "print('to do')"),
        ("broken/main.py", "def tile(:"),
        ("broken/old/attempt.py", right),
        ("cleans/clean.py", "import os; os.remove('hw.py')"),
        ("cleans/hw.py", right),
        ("deeper/hw.py", right),
        ("deeper/old/main.py", &fixture("examples/buggy.py")),
        ("fixed/tiling.py", "1 / 0"),
        ("fixed/viz.py", "print('1 1 2 2\\n1 0 -1 2\\n3 0 0 4\\n3 3 4 4')"),
        ("imports/run.py", "import board"),
        ("imports/board.py", right),
        ("named/tiling.py", right),
        ("named/old.py", "print('1 1 1 1\\n' * 4)"),
        ("pause.py", &format!("{right}\ninput('Press Enter')")),
        ("report.pdf", "%PDF"),
        ("syntax/hw.py", "def tile(:"),
        ("syntax/util.py", "def show(): pass"),
        ("twins/a.py", right),
        ("twins/b.py", right),
    ]);
    assert_eq!(
        grade(&scratch, ""),
        [
            "alone 5.5",
            "beside 5.5",
            "broken 5.5",
            "cleans 5.5",
            "deeper 5.5",
            "fixed 0 crash",
            "imports 5.5",
            "named 5.5 review",
            "pause 0 past-input",
            "report - review",
            "syntax 0 syntax-error",
            "twins 5.5",
        ]
    );
    assert!(!scratch.text("grades.csv").contains("plot-tiles-"), "a temporary folder is named");
}

#[test]
fn a_sweep_refuses_several_students_programs() {
    let scratch = class(&[
        ("a/x.sh", RIGHT),
        ("b/y.sh", "false"),
        ("c.sh", RIGHT),
        ("d.sh", ""),
        ("e.sh", ""),
        ("f.out", ""),
        ("g.out", ""),
    ]);
    scratch.shell("plot-tiles sweep -- class/*.out").refuses("plot-tiles grade class");
    for pattern in ["class/*/*.sh", "class/*.sh", "class/[cd].sh"] {
        scratch
            .shell(&format!("plot-tiles sweep -- sh {pattern}"))
            .refuses("plot-tiles grade class");
    }
    scratch
        .run("sweep --max-n 1 -- sh class/c.sh cases.csv")
        .ok()
        .prints("`sh class/c.sh cases.csv`");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_smallest_visible_failure_is_watched_before_any_hidden_case_runs() {
    let scratch = class(&[]);
    scratch
        .write("cases.csv", "n,row,col,visibility\n2,3,1,hidden\n3,5,2,visible\n2,2,1,visible\n");
    let note = format!("open({:?}, 'a').write(f'{{gap_row}}{{gap_col}} ')\n", scratch.path("runs"));
    scratch.write("class/a.py", fixture("examples/buggy.py") + &note);
    let opening = |level: &str| {
        scratch.run(&format!(
            "grade class --cases cases.csv --gradescope r.json --unconfined --feedback {level}"
        ));
        let results: serde_json::Value = serde_json::from_str(&scratch.text("r.json")).unwrap();
        let opening = results["output"].as_str().unwrap();
        ["a.py:18", "passes the hole 2,0"].map(|words| opening.contains(words))
    };
    assert_eq!(opening("cause"), [true, true]);
    assert_eq!(scratch.text("runs"), "52 21 21 31 ");
    assert_eq!([opening("place"), opening("verdict")], [[true, false], [false, false]]);

    let student = scratch.run("grade class --unconfined --json").exits(1).json().remove(0);
    assert_eq!(student["failure"]["first_wrong"]["cell"], json!([2, 1]));
}
