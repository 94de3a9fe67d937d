use base64::Engine;
use serde_json::{Value, json};

use super::sweep::{BUGGY, sweep};
use crate::run::Scratch;

const CASES: &str = "name,n,row,col,points,visibility
<b>José,2,0,1,2.5,visible
,2,3,0,1,
secret,2,2,1,4,after_due_date
";

fn gradescope(cases: &str, script: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("cases.csv", cases);
    let ran = sweep(&scratch, "--cases cases.csv --gradescope results.json", script);
    assert!(ran.code < 2, "{}", ran.stderr);
    serde_json::from_str(&scratch.text("results.json")).unwrap()
}

fn column(results: &Value, field: &str) -> Value {
    results["tests"].as_array().unwrap().iter().map(|test| test[field].clone()).collect()
}

#[test]
fn the_score_is_in_the_terminal_and_the_reports() {
    let scratch = Scratch::new();
    scratch.write("cases.csv", CASES);
    let ran = sweep(&scratch, "--cases cases.csv --report r.html --report r.csv", BUGGY);
    ran.exits(1).prints("Score: 2.5 of 7.5 points");
    assert!(scratch.text("r.html").contains("<h1>2.5 of 7.5 points, 1 of 3 pass"));
    let csv = scratch.text("r.csv");
    let rows = Vec::from_iter(csv.lines());
    assert!(rows[0].ends_with(",message,name,points,score,visibility"));
    assert!(
        rows[3].starts_with("2,2,1,invalid") && rows[3].ends_with(",secret,4,0,after_due_date")
    );
}

#[test]
fn cases_are_read_as_spreadsheets_save_them() {
    let german = "sep=;\r\nWoche 2;;\r\n\r\nN;Row;Column;Points;Visibility;Name;\r\n\
        2,0;0;1;2,5;After Due Date;José;\r\n;;;;;;\r\n# 2;1;1;1\r\n2;0;1;2,5;;Total\r\n";
    let tabs =
        "\u{FEFF}name\tpoints\tvisibility\tn\trow\tcol\nJosé\t 2.5 \tafter-due-date\t2\t0\t1";
    let quoted = "n,row,col,points,visibility,name\r2,0,1,\"2,5\",after_due_date,\"José\"\r";
    for bytes in [
        german.as_bytes().to_vec(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        quoted.as_bytes().to_vec(),
    ] {
        let scratch = Scratch::new();
        scratch.write("c.csv", bytes);
        let runs = scratch.run("sweep --cases c.csv --json plot-tiles solve").ok().json();
        let found = ["n", "asked", "points", "visibility", "name"].map(|field| &runs[0][field]);
        assert_eq!(
            json!([runs.len(), found]),
            json!([1, [2, [0, 1], 2.5, "after_due_date", "José"]])
        );
    }
}

#[test]
fn cases_in_an_old_code_page_are_all_read_and_a_spoilt_name_is_pointed_out() {
    let scratch = Scratch::new();
    scratch.write("c.csv", b"name;n;row;col;points\r\nJos\xE9;2;0;1;2,5\r\n\xC9;1;1;0;1\r\n");
    let ran = scratch.run("sweep --cases c.csv plot-tiles solve").ok().prints("3.5 of 3.5 points");
    ran.says("line 2: some letters").says("UTF-8");
}

#[test]
fn a_bad_row_is_named() {
    for (row, words) in [
        ("2,4,0,1", "line 4: the hole at 4,0 is off"),
        ("2,1.5,0,1", "line 4: row is `1.5`"),
        ("2,1", "line 4: col is empty"),
        ("2,1,0,", "line 4: points is empty"),
        ("2,1,0,-1", "line 4: points is `-1`"),
        ("2,1,0,NaN", "line 4: points is `NaN`"),
        ("2,1,0,1,hiden", "line 4: visibility is `hiden`"),
        ("2,1,0,1,hidden,5", "line 4: `5` is under no heading"),
    ] {
        let scratch = Scratch::new();
        scratch.write("c.csv", format!("n,row,col,points,visibility\r\n1,0,0,1\r\n\r\n{row}\r\n"));
        scratch.run("sweep --cases c.csv true").refuses(&format!("c.csv: {words}"));
    }
    let scratch = Scratch::new();
    scratch.write("c.csv", "3,1,2\n");
    scratch.run("sweep --cases c.csv true").refuses("no line names the columns");
    // Reading on would show the hidden cases.
    scratch.write("c.csv", "n,row,col,visiblity\n1,0,0,hidden\n");
    scratch.run("sweep --cases c.csv true").refuses("the column `visiblity`");
    scratch.write("c.csv", "name,n,row,col\na,1,0,0\nsum,1,0,1\nTotal,,,\n");
    let ran = scratch.run("sweep --cases c.csv true").says("line 3 is taken for a total");
    assert!(!ran.stderr.contains("line 4"));
}

#[test]
fn a_failing_case_gets_its_cause_a_picture_and_its_input() {
    let results = gradescope(CASES, BUGGY);
    assert_eq!(column(&results, "score"), json!([2.5, 0.0, 0.0]));
    assert_eq!(column(&results, "max_score"), json!([2.5, 1.0, 4.0]));
    assert_eq!(column(&results, "status"), json!(["passed", "failed", "failed"]));
    assert_eq!(column(&results, "visibility"), json!(["visible", "visible", "after_due_date"]));
    let output = results["tests"][1]["output"].as_str().unwrap();
    assert!(output.contains("swapped") && output.contains("<pre>2\n3 0</pre>"), "{output}");
    let data = output.split_once("base64,").unwrap().1.split('"').next().unwrap();
    let png = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
    assert!(image::load_from_memory(&png).unwrap().width() > 150);
}

#[test]
fn nothing_of_a_hidden_case_shows_in_what_is_visible() {
    let visible = "2,3,0,visible\n3,0,0,visible\n";
    // It prints every input that it has seen so far.
    let script = "read n; read r c; echo $n $r $c >> seen
        [ $n = 3 ] && { sleep 0.2; sort seen >&2; exit 1; }
        plot-tiles solve -n $n --hole $c,$r";
    let shown = |hidden: &str| {
        let results = gradescope(&format!("n,row,col,visibility\n{hidden}{visible}"), script);
        json!([results["output"], results["tests"][2], results["tests"][3]])
    };
    let shown_once = shown("1,0,1,hidden\n2,1,0,after_published\n");
    assert_eq!(shown_once, shown("1,1,1,hidden\n2,2,2,after_published\n"));
    assert!(shown_once[0].as_str().unwrap().contains("0 of 2 pass"));
}

#[test]
fn the_file_is_written_and_small_whatever_the_program_does() {
    for script in ["yes", "yes '<i>' | head -c 999999 >&2; exit 1", "seq 99999 | tr -d '\\n'"] {
        let results = gradescope("n,row,col\n1,0,0\n", script);
        assert_eq!(column(&results, "score"), json!([0.0]));
        assert!(results.to_string().len() < 5000 && !results.to_string().contains("<i>"));
    }
    let scratch = Scratch::new();
    scratch.write("c.csv", CASES);
    let ran = scratch.run("sweep --cases c.csv --gradescope r.json ./missing").exits(1);
    assert!(!ran.stdout.contains("--input"), "no other input would start it: {}", ran.stdout);
    let results: Value = serde_json::from_str(&scratch.text("r.json")).unwrap();
    assert_eq!(column(&results, "score"), json!([0.0, 0.0, 0.0]));
    assert!(results["output"].as_str().unwrap().contains("can't start ./missing"));
}

#[test]
fn a_run_gets_the_cause_that_fits_all_runs_unless_that_would_tell_of_hidden_ones() {
    // Tiles are numbered by their depth. On 4×4, several slips print that.
    let script = "read n; read r c; plot-tiles solve -n $n --hole $r,$c |
        awk '{ for (i = 1; i <= NF; i++) if ($i > 0) $i = NF > 4 && ($i - 1) % 5 ? 2 : 1; print }'";
    let small_case = |others: &str| {
        gradescope(&format!("n,row,col,visibility\n2,0,1\n{others}"), script)["tests"][0].clone()
    };
    assert_eq!(small_case(""), small_case("3,1,2,hidden\n"));
    assert_ne!(small_case(""), small_case("3,1,2,visible\n"));
}

#[test]
fn a_few_cases_are_not_made_into_a_pattern() {
    let cases = "n,row,col\n1,0,0\n2,0,1\n3,4,1\n3,6,1\n";
    let results =
        gradescope(cases, "read n; read r c; [ $n != 3 ] && plot-tiles solve -n $n --hole $r,$c");
    let opening = results["output"].as_str().unwrap();
    assert!(opening.contains("fails is n = 3, hole 4,1") && !opening.contains("when"), "{opening}");
}

#[test]
fn a_board_on_standard_error_is_told_from_one_that_was_printed() {
    let results = gradescope("n,row,col\n1,0,0\n", "plot-tiles solve >&2");
    let output = results["tests"][0]["output"].as_str().unwrap();
    assert!(output.contains("printed nothing") && output.contains("-1 00\n00 00"), "{output}");
}

#[test]
fn one_file_is_not_given_two_reports() {
    Scratch::new()
        .run("sweep --report r.html --gradescope r.html true")
        .refuses("two outputs go to r.html");
}

#[test]
fn pictures_frame_the_call_that_goes_wrong() {
    const FRAME: [u8; 3] = [0x12, 0x40, 0xd0];
    let scratch = Scratch::new();
    // The call for the bottom-right 2×2 block covers 2,2 and leaves 3,3 empty.
    scratch.write("out.txt", "-1 01 02 02\n01 01 00 02\n03 00 04 04\n03 03 04 00\n");
    scratch.run("sweep -n 2 --hole 0,0 --report r.html --gradescope r.json cat out.txt").exits(1);
    for text in [scratch.text("r.html"), scratch.text("r.json")] {
        assert!(text.contains("Its tile, 04, belongs on the ringed cells"));
        let data = text.split_once("png;base64,").unwrap().1.split(['"', '\\']).next().unwrap();
        let png = base64::engine::general_purpose::STANDARD.decode(data).unwrap();
        let image = image::load_from_memory(&png).unwrap().into_rgb8();
        let framed = image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == FRAME);
        let nearest = framed.map(|(x, y, _)| x.min(y)).min().unwrap();
        assert!((45..60).contains(&(100 * nearest / image.width())), "{nearest}");
    }
}
