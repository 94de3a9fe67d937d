//! Every flag, and the file names, exit statuses, JSON and CSV that scripts rely on.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{BOARD, BROKEN};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("good.txt", BOARD), ("bad.txt", BROKEN), ("asked.in", "2\n1 2\n")] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    /// Returns what was printed. `PLOT_TILES` can name the released command, to try these on it.
    #[track_caller]
    fn run(&self, status: i32, arguments: &str) -> String {
        let tool =
            std::env::var_os("PLOT_TILES").unwrap_or(env!("CARGO_BIN_EXE_plot-tiles").into());
        let ran =
            Command::new(tool).args(arguments.split_whitespace()).current_dir(&self.0).output();
        let ran = ran.unwrap();
        assert_eq!(ran.status.code(), Some(status), "{}", String::from_utf8_lossy(&ran.stderr));
        String::from_utf8(ran.stdout).unwrap()
    }

    #[track_caller]
    fn has(&self, names: &str) {
        names.split(' ').for_each(|name| assert!(self.0.path().join(name).is_file(), "{name}"));
    }
}

/// Asserts that a line of JSON has these fields. It may have more.
#[track_caller]
fn assert_fields(line: &str, fields: Value) {
    let found: Value = serde_json::from_str(line).unwrap();
    for (pointer, value) in fields.as_object().unwrap() {
        assert_eq!(found.pointer(&format!("/{pointer}")), Some(value), "{pointer}");
    }
}

#[test]
fn solving_and_drawing() {
    let folder = Folder::new();
    assert_eq!(folder.run(0, "solve -n 2 --hole 1,2 --dialect assignment"), BOARD);
    assert_eq!(folder.run(0, "solve asked.in"), BOARD);
    assert_ne!(folder.run(0, "solve asked.in --dialect textbook"), BOARD);
    assert!(folder.run(0, "good.txt -o - --format svg").starts_with("<svg"));
    folder.run(0, "good.txt --cell 20 --margin 0 -o a.png --output a.svg -o a.pdf");
    assert_eq!(image::image_dimensions(folder.0.path().join("a.png")).unwrap(), (80, 80));
    folder.run(
        0,
        "draw bad.txt --hole-mark=-1 --empty-mark . --board 1 --size 200 --title T --labels --axes \
         --crop 0,0:2,2 --no-marks --dividers=all --levels 1 -o b.png",
    );
    for palette in ["distinct", "level", "orientation", "grey", "outline"] {
        folder.run(0, &format!("good.txt --dividers --palette {palette}"));
    }
    folder.run(0, "frames good.txt --cell 9 -o proof --depth all --captions --no-dividers");
    folder.run(0, "frames good.txt --sequence levels -o levels/ --format svg");
    folder.run(
        0,
        "frames good.txt --cell 9 --sequence tiles --per-frame 2 --delay 50 -o c.gif -o c.apng \
         -o c.pdf -o c.html",
    );
    folder
        .has("a.svg a.pdf b.png proof/t0.png proof/t8.png levels/t4.svg c.gif c.apng c.pdf c.html");
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(folder.run(0, &format!("completions {shell}")).contains("hole"));
    }
    assert!(folder.run(0, "--version").starts_with("plot-tiles "));
    folder.run(2, "missing.txt");
}

#[test]
fn checking() {
    let folder = Folder::new();
    assert_fields(
        &folder.run(0, "check good.txt --problem asked.in --require exact --json"),
        json!({"file": "good.txt", "verdict": "exact", "rows": 4, "cols": 4, "hole": [1, 2],
               "faults": [], "fault_count": 0, "hints": [], "notes": []}),
    );
    assert_fields(
        &folder.run(1, "check good.txt -n 2 --hole 2,1 --json -o a.png"),
        json!({"verdict": "invalid", "faults/0/kind": "wrong-hole", "faults/0/cells/0": [1, 2],
               "faults/0/line": 2, "hints/0/kind": "hole-transposed"}),
    );
    folder.run(1, "check good.txt bad.txt --report a.csv --report a.html");
    folder.has("a.png a.html");
    let csv = fs::read_to_string(folder.0.path().join("a.csv")).unwrap();
    let header = "file,verdict,passed,rows,cols,hole_row,hole_col,faults,mistake,message";
    for start in [header, "good.txt,exact,yes,4,4,1,2,0,,", "bad.txt,invalid,no,4,4,1,2,"] {
        assert!(csv.lines().any(|line| line.starts_with(start)), "{start}\n{csv}");
    }
}

#[cfg(unix)]
#[test]
fn sweeping() {
    let folder = Folder::new();
    let flags = "--max-n 2 --jobs 2 --timeout 60 --input {n} --json -o map.svg --report a.csv";
    let lines = folder.run(1, &format!("sweep {flags} -- cat good.txt"));
    let passed: Vec<&str> = lines.lines().filter(|line| line.contains(r#""exact""#)).collect();
    assert_eq!((lines.lines().count(), passed.len()), (20, 1));
    assert_fields(passed[0], json!({"n": 2, "asked": [1, 2], "hole": [1, 2]}));
    folder.has("map.svg a.csv");
}
