//! `grade --only`, into the CSV that version 0.2 wrote and into what a TA makes of that.

use super::programs::{RIGHT, class};
use crate::run::{Ran, Scratch, fixture};

/// Returns a class in which everyone's program has been put right since `grades` was written.
fn course(grades: &str) -> Scratch {
    let scratch = class(&[
        ("ann_11_901_run.sh", RIGHT),
        ("bob_12_902_run.sh", RIGHT),
        ("bob_13_903_run.sh", RIGHT),
        ("Zoë_LATE_14_904_run.sh", RIGHT),
    ]);
    scratch.write("grades.csv", grades);
    scratch
}

fn regrade(scratch: &Scratch, flags: &str) -> Ran {
    let line = "grade class --cases cases.csv --report grades.csv --unconfined";
    scratch.run(&format!("{line} {flags} -- sh run.sh"))
}

#[test]
fn a_file_from_version_0_2_keeps_its_other_rows() {
    let old = fixture("tests/fixtures/grades-0.2.csv");
    let scratch = course(&old);
    regrade(&scratch, "--only 13 --only Zoë").ok();
    let old: Vec<&str> = old.lines().collect();
    let expected = [
        &format!("{},status,reason,late", old[0]),
        &format!("{},,,", old[1]),
        &format!("{},,,", old[2]),
        "bob,5.5,5.5,3,1.5,1,,,sh run.sh,13,,graded,,false",
        "Zoë,5.5,5.5,3,1.5,1,,,sh run.sh,14,,graded,,true",
    ];
    assert_eq!(scratch.text("grades.csv"), expected.join("\n") + "\n");
}

#[test]
fn what_a_ta_added_in_a_spreadsheet_stays() {
    let scratch = course(
        "\u{FEFF}Week 3\r\nStyle;Student;late;score;max_score\r\n\
         2;Zoë;-10%;0;5,5;see me\r\n=A3;Total;;0;22\r\n",
    );
    for _ in 0..2 {
        regrade(&scratch, "--only Zoë").ok();
        let text = scratch.text("grades.csv");
        let lines: Vec<&str> = text.split("\r\n").collect();
        assert_eq!(lines[0], "\u{FEFF}Week 3");
        assert!(lines[1].ends_with(";email;status;reason;late (plot-tiles)"), "{text}");
        assert_eq!(lines[2], "2;Zoë;-10%;5,5;5,5;see me;3;1,5;1;;;sh run.sh;14;;graded;;true");
        assert!(lines[3].starts_with("=A3;Total;;0;22;"));
    }
    regrade(&scratch, "--only ann").ok().says("ann had no row");
}

#[test]
fn a_regrade_loses_no_report() {
    let old = fixture("tests/fixtures/grades-0.2.csv");
    let scratch = course(&old);
    regrade(&scratch, "--only anne").refuses("has no student anne");
    scratch.write("cases.csv", "n,row,col\n1,0,0\n");
    regrade(&scratch, "--only ann").refuses("which this run lacks");
    assert_eq!(scratch.text("grades.csv"), old);

    let scratch = course("student,score\nbob,1\nbob,2\n");
    regrade(&scratch, "--only 12").refuses("can't tell which row is that of bob (12)");
    scratch.write("grades.csv", b"student,score\nZo\xEB,1\n");
    regrade(&scratch, "--only ann").refuses("save it as CSV in UTF-8");

    let scratch = course(&old);
    scratch.write("r.html", "the whole class");
    regrade(&scratch, "--only ann --report r.html").ok().says("r.html is left as it is");
    assert_eq!(scratch.text("r.html"), "the whole class");
}

#[test]
fn grading_everyone_again_keeps_added_columns_and_else_starts_anew() {
    let scratch = course("student,score,style\nZoë,0,2\n");
    regrade(&scratch, "");
    let text = scratch.text("grades.csv");
    assert!(text.starts_with("student,score,style,") && text.contains("\nZoë,5.5,2,"), "{text}");

    let scratch = course("student,score\ngone,0\n");
    regrade(&scratch, "");
    let text = scratch.text("grades.csv");
    assert!(text.contains("\nZoë,5.5,5.5,") && !text.contains("gone"), "{text}");
}
