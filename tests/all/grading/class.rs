use crate::run::{Scratch, fixture};

fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("class/b.txt", fixture("tests/fixtures/sample2.out"));
    scratch.write("class/a/out.txt", fixture("examples/broken.txt"));
    scratch.write("class/c.txt", "");
    scratch.write("class/d.bin", (0..=255).collect::<Vec<u8>>());
    scratch.write("class/.hidden", "");
    std::fs::File::create(scratch.path("class/e.txt")).unwrap().set_len(300 << 20).unwrap();
    scratch
}

#[test]
fn every_file_is_a_result_in_a_stable_order() {
    let scratch = class();
    let found = scratch.run("check class missing.txt --json").exits(1).json();
    let results: Vec<String> = found
        .iter()
        .map(|one| {
            format!(
                "{} {}",
                one["file"].as_str().unwrap().replace('\\', "/"),
                one["verdict"].as_str().unwrap()
            )
        })
        .collect();
    assert_eq!(
        results,
        [
            "class/a/out.txt invalid",
            "class/b.txt exact",
            "class/c.txt unreadable",
            "class/d.bin unreadable",
            "class/e.txt unreadable",
            "missing.txt unreadable"
        ]
    );
    let ran = scratch
        .run("check class")
        .exits(1)
        .prints("1 of 5 pass (1 exact, 1 invalid, 3 unreadable)")
        .prints("256 MiB");
    assert_eq!(ran.stdout.lines().count(), 7);
    scratch.run("check class/b.txt class/b.txt").ok();
    scratch.run("check class -o a.png").refuses("--report");
}

#[test]
fn reports_have_each_submission() {
    let scratch = class();
    scratch.run("check class --title '<b>Week 2' --report r.html --report r.csv").exits(1);
    let page = scratch.text("r.html");
    assert!(page.contains("<h1>&lt;b&gt;Week 2: 1 of 5 pass</h1>"));
    assert_eq!(
        ["<article ", "<section", "data:image/png"].map(|part| page.matches(part).count()),
        [5, 3, 2]
    );
    let rows: Vec<csv::StringRecord> = csv::Reader::from_path(scratch.path("r.csv"))
        .unwrap()
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), 5);
    assert_eq!(
        rows[0].iter().skip(1).take(7).collect::<Vec<_>>(),
        ["invalid", "no", "8", "8", "5", "2", "2"]
    );
}

#[cfg(unix)]
#[test]
fn names_and_students_text_stay_text() {
    let scratch = Scratch::new();
    let board = fixture("tests/fixtures/sample2.out").replacen("20", "<img\x1B]0;x\x07>", 1);
    let names = ["=SUM(A1)", "<script>x", "a\x1B[2J\u{9B}\nb"];
    names.iter().for_each(|name| scratch.write(name, &board));
    scratch.shell("mkdir pipes && mkfifo pipes/never").ok();
    let inputs = shlex::try_join(names).unwrap();
    for flags in ["--report r.html --report r.csv pipes", "--json"] {
        let ran = scratch.run(&format!("check {inputs} {flags}")).exits(1);
        assert!(!ran.stdout.contains(|c: char| c.is_control() && c != '\n'));
    }
    let page = scratch.text("r.html");
    assert!(
        page.contains("&lt;script&gt;x")
            && page.matches("<script").count() == 1
            && page.matches("<img").count() == 3
    );
    assert!(scratch.text("r.csv").lines().nth(1).unwrap().starts_with("'=SUM(A1),"));
}

#[test]
fn checking_without_a_problem_is_pointed_out() {
    let scratch = class();
    scratch.run("check class --report r.html").says("No problem was given");
    assert!(scratch.text("r.html").contains("No problem was given"));
    scratch.run("check class/b.txt --json").ok().says("No problem was given");
    assert_eq!(scratch.run("check class/b.txt -n 3 --hole 1,2").ok().stderr, "");
}

#[test]
fn an_empty_folder_is_a_result_and_litter_is_not() {
    let scratch = Scratch::new();
    let names = "ann/out.txt ann/build/.keep bob/Thumbs.db bob/src/.keep desktop.ini \
        __MACOSX/ann/out.txt late/cy/.DS_Store late/di/out.txt";
    for name in names.split(' ') {
        scratch.write(&format!("c/{name}"), fixture("tests/fixtures/sample2.out"));
    }
    // The second time, the reports of the first are there.
    for _ in 0..2 {
        let ran = scratch.run("check c --json --report c/r.html --report c/r.csv --excel").exits(1);
        let file = |one: &serde_json::Value| one["file"].as_str().unwrap().replace('\\', "/");
        let files = Vec::from_iter(ran.json().iter().map(file));
        assert_eq!(files, ["c/ann/out.txt", "c/bob", "c/late/cy", "c/late/di/out.txt"]);
    }
    scratch.run("check c/ann c/bob c/desktop.ini").exits(1).prints("1 of 2 pass");
    scratch.run("check c/ann/build").refuses("has no files");
    scratch.write("c/eve.csv", "-1,0\n0,0\n");
    scratch.run("check c --report c/eve.csv").refuses("also an input");
}

#[test]
fn the_csv_has_a_crash_after_the_board_and_our_words_in_ascii() {
    let scratch = Scratch::new();
    let crash = "Traceback (most recent call last):\n  File \"a.py\", line 9\nKeyError: 'x'\n";
    scratch.write("c/crash.txt", fixture("tests/fixtures/sample2.out") + crash);
    scratch.write("c/small.txt", "-1 00\n00 01\n");
    let check = |flags: &str| scratch.run(&format!("check c -n 3 --hole 1,2 {flags}"));
    check("--report r.csv").exits(1).prints("KeyError");
    let csv = scratch.text("r.csv");
    assert!(csv.is_ascii() && csv.contains("KeyError") && csv.contains("8x8"), "{csv}");
    check("--report e.csv --excel").exits(1);
    assert_eq!(scratch.text("e.csv"), format!("\u{FEFF}{csv}"));
    check("--excel").refuses("--report");
}

#[cfg(target_os = "linux")]
#[test]
fn different_names_stay_different() {
    use std::collections::HashSet;
    use std::os::unix::ffi::OsStrExt;

    let scratch = Scratch::new();
    let names: [&[u8]; 6] = [b"Jos\xE9", b"Jos\xE8", b"a\nb", b"a\\nb", b"x;=a", b"x;'=a"];
    for name in names {
        std::fs::write(scratch.path("").join(std::ffi::OsStr::from_bytes(name)), "").unwrap();
    }
    let found = scratch.run("check . --json --report r.csv").exits(1).json();
    assert_eq!(HashSet::<_>::from_iter(found.iter().map(|one| one["file"].to_string())).len(), 6);
    assert_eq!(HashSet::<_>::from_iter(scratch.text("r.csv").lines()).len(), 1 + 6);
}
