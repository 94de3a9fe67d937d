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
    assert!(page.contains("<h1>&lt;b&gt;Week 2: 1 of 5 pass</h1>\n<p>class. Required"));
    assert_eq!(
        ["<article>", "<section", "data:image/png"].map(|part| page.matches(part).count()),
        [5, 3, 2]
    );
    let rows: Vec<csv::StringRecord> = csv::Reader::from_path(scratch.path("r.csv"))
        .unwrap()
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), 5);
    assert_eq!(
        rows[0].iter().skip(1).take(8).collect::<Vec<_>>(),
        ["invalid", "no", "8", "8", "5", "2", "2", "wrong-cell-count"]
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
