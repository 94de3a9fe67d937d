//! Under `grade`, a score is certain or a person is asked.

use serde_json::json;

use super::programs::{RIGHT, class, grade};
use crate::run::{Scratch, fixture};
use crate::tiler;

/// Returns a Python program that prints the answer to n = 3, hole 0,0, whatever it is asked.
fn hard_coded() -> String {
    format!("print({:?}, end='')", tiler::text(&tiler::reference(3, (0, 0))))
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn the_best_file_stands_and_program_settles_a_doubt() {
    let right = &fixture("examples/student.py")[..];
    let scratch = class(&[
        ("draft/tiling.py", &hard_coded()),
        ("draft/tiling_final.py", right),
        ("lone/tiling_test.py", right),
        ("plotter/plot_tiles.py", right),
        ("x_test.py", right),
    ]);
    assert_eq!(grade(&scratch, ""), ["draft 5.5 review", "lone 5.5", "plotter 5.5", "x_test 5.5"]);
    let reason = "`tiling_final.py` scores 5.5, which stands, but `tiling.py` scores 3";
    assert!(scratch.text("grades.csv").contains(reason));

    assert_eq!(grade(&scratch, "--only draft --program '*FINAL*'")[0], "draft 5.5");
    assert_eq!(grade(&scratch, "--only draft --program tiling.py")[0], "draft 3 other-problem");
    assert_eq!(grade(&scratch, "--only lone --program tiling.py")[1], "lone - review");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn what_could_not_be_run_gets_no_score_and_comes_first() {
    let right = &fixture("examples/student.py")[..];
    let scratch = class(&[
        ("ann/hw.py", right),
        ("archive.tar.gz", ""),
        ("crash/hw.py", "1 / 0"),
        ("crash/test_hw.py", "import no_such_package"),
        ("draft/hw.ipynb", "{}"),
        ("draft/hw.py", &hard_coded()),
        ("java/Main.java", ""),
        ("misnamed/hw.py.txt", right),
        ("misnamed/util.py", ""),
        ("package/hw.py", &format!("import no_such_package\n{right}")),
        ("unpacked.zip", ""),
        ("unpacked/hw.py", "1 / 0"),
    ]);
    let expected = [
        "ann 5.5",
        "archive - review",
        "crash 0 crash",
        "draft 3 review",
        "java - review",
        "misnamed - review",
        "package - review",
        "unpacked 0 crash",
    ];
    assert_eq!(grade(&scratch, "--feedback place"), expected);

    let ran = scratch.run("grade class --cases cases.csv --report r.html").exits(1);
    assert!(ran.stdout.starts_with("archive "), "{}", ran.stdout);
    // The scores are 5.5, 0, 3 and 0.
    ran.prints("the mean is 2.13 and the median 1.5, leaving out 4 students");
    assert!(scratch.text("r.html").contains(r#"<section id="group-0" class="review">"#));

    let flags = "--cases cases.csv --json --only package --feedback verdict";
    let student = scratch.run(&format!("grade class {flags}")).json().remove(0);
    assert_eq!(json!([student["status"], student["score"]]), json!(["review", null]));
    assert_eq!(grade(&scratch, "--only misnamed --program hw.py.txt")[5], "misnamed 5.5");
}

#[test]
fn a_submission_without_the_files_that_a_command_names_gets_no_score() {
    let scratch = class(&[("ann/Main.java", ""), ("bob/run.sh", "if"), ("cy/run.sh", RIGHT)]);
    let flags = "--build 'sh -n *.sh' --unconfined -- sh run.sh";
    assert_eq!(grade(&scratch, flags), ["ann - review", "bob 0 build-failed", "cy 5.5"]);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn passing_only_the_visible_cases_is_scored_and_flagged() {
    let scratch = class(&[("ann.py", &hard_coded())]);
    scratch.write("cases.csv", "n,row,col,hidden\n3,0,0,no\n3,1,1,yes\n2,1,1,yes\n");
    assert_eq!(grade(&scratch, ""), ["ann 1 review"]);
    assert!(scratch.text("grades.csv").contains("possibly hard-coded"));
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_pause_gets_a_review_only_after_a_board_that_would_pass() {
    let scratch = class(&[("ann.py", &(fixture("examples/student.py") + "input('Press Enter')"))]);
    assert_eq!(grade(&scratch, ""), ["ann 0 past-input"]);
    assert_eq!(grade(&scratch, "--require valid"), ["ann - review"]);
}

#[test]
fn a_failure_of_our_own_gives_no_grades() {
    let scratch = class(&[("ann/run.sh", RIGHT)]);
    scratch.write("grades.csv", "earlier");
    let grade = "plot-tiles grade class --report grades.csv --unconfined";
    scratch.shell(&format!("TMPDIR=missing {grade} -- sh run.sh")).refuses("free space in missing");
    // This limit on the size of files stands for a disk that fills up during the copying.
    scratch.write("class/ann/data", vec![0; 1 << 20]);
    let script = format!("trap '' XFSZ; ulimit -f 100; {grade} -- sh run.sh");
    scratch.shell(&script).refuses("no grades were written, as ann could not be graded");
    assert_eq!(scratch.text("grades.csv"), "earlier");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn our_package_costs_nothing_and_gives_no_answer() {
    let right = fixture("examples/student.py");
    let shows = format!(
        "import plot_tiles\nfrom plot_tiles import show\n{right}\nshow(board)\n\
         plot_tiles.draw(board, labels=True).save('board.png')"
    );
    let scratch = class(&[
        ("asks.py", "import plot_tiles\nprint(plot_tiles.solve(1, (0, 1)))"),
        ("handout/hw.py", &shows),
        ("handout/plot_tiles.py", &fixture("examples/plot_tiles.py")),
        ("shows.py", &shows),
    ]);
    assert_eq!(grade(&scratch, ""), ["asks - review", "handout 5.5", "shows 5.5"]);
    assert!(scratch.text("grades.csv").contains("gives no answer in grading` at asks.py:2"));

    scratch.write("installed/plot_tiles/__init__.py", "exit('the real package')");
    let line = "PYTHONPATH=$PWD/installed plot-tiles grade class --cases cases.csv --only shows";
    scratch.shell(line).ok();
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_student_is_described_by_their_worst_failure() {
    let program = format!("print('Size?')\n{}", fixture("examples/buggy.py"));
    let scratch = class(&[("ann.py", &program)]);
    let ran = scratch.run("grade class").exits(1).prints("invalid");
    assert!(!ran.stdout.contains("right, but"), "{}", ran.stdout);
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn a_students_page_names_no_hidden_input_and_no_classmate() {
    let scratch = Scratch::new();
    let cases = "name,n,row,col,hidden\nSecret,2,3,1,yes\nSample,3,5,2,no\n";
    scratch.write("cases.csv", cases);
    // Each of these files tells all the inputs that either has been given so far.
    let notes = scratch.path("notes");
    let teller = format!(
        "import sys\nopen({notes:?}, 'a').write('<' + sys.stdin.read().replace('\\n', ' '))\n\
         exit(open({notes:?}).read())"
    );
    scratch.write("class/cy_3_30_a.py", &teller);
    scratch.write("class/cy_3_31_b.py", &teller);
    scratch.write("class/li_1_10_hw.py", fixture("examples/buggy.py"));
    scratch.write("class/li_2_20_hw.zip", "");
    let grade = "grade class --cases cases.csv --unconfined";
    scratch.run(&format!("{grade} --feedback-dir pages --report r.html")).exits(1);

    assert_eq!(scratch.list("pages"), ["cy.html", "li (1).html", "li (2).html"]);
    assert!(scratch.text("r.html").contains("<h3>li (2)</h3>"));
    let page = scratch.text("pages/li (1).html");
    assert!(page.contains("hw.py:18") && page.contains("data:image/png"));
    for secret in ["Secret", "hole 3,1", ">cy", "hw.zip"] {
        assert!(!page.contains(secret), "{secret}");
    }
    let page = scratch.text("pages/cy.html");
    assert!(page.contains("&lt;3 5 2") && !page.contains("&lt;2 3 1"));
    assert!(scratch.text("pages/li (2).html").contains("li: no score yet"));
    scratch.run(&format!("{grade} --feedback-dir class/pages")).refuses("inside the class");
}

#[test]
#[cfg_attr(no_python, ignore = "needs Python 3")]
fn students_who_swap_row_and_column_in_different_ways_are_grouped_together() {
    let right = fixture("examples/student.py");
    let scratch = class(&[
        ("calls.py", &right.replace("(hole_row, hole_col))", "(hole_col, hole_row))")),
        ("prints.py", &right.replace("in board:", "in zip(*board):")),
        ("reads.py", &right.replace("hole_row, hole_col =", "hole_col, hole_row =")),
        ("writes.py", &right.replace("[centre[0]][centre[1]]", "[centre[1]][centre[0]]")),
    ]);
    for row in grade(&scratch, "--report r.html") {
        assert!(row.ends_with("hole-transposed"), "{row}");
    }
    assert_eq!(scratch.text("r.html").matches("<section").count(), 1);
    for name in ["calls", "prints", "reads", "writes"] {
        assert!(scratch.text("grades.csv").contains(&format!("{name}.py:")), "{name}");
    }
}
