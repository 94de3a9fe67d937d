//! What figures say of themselves to those who can't see them.

use serde_json::Value;

use crate::run::{Scratch, fixture};

/// Returns the entries that `--describe` writes for a command.
fn entries(input: &str, command: &str) -> Vec<Value> {
    let scratch = Scratch::new();
    scratch.pipe(input, &format!("{command} --describe a.json")).ok();
    serde_json::from_str(&scratch.text("a.json")).unwrap()
}

fn description(input: &str, flags: &str) -> String {
    entries(input, &format!("{flags} -o a.svg"))[0]["alt"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_says(description: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(description.contains(phrase), "no `{phrase}` in: {description}");
    }
}

#[test]
fn each_frame_is_described_as_it_is_drawn() {
    let frames = entries("3 1 2", "frames --format svg -o images/");
    let alt = |frame: usize| frames[frame]["alt"].as_str().unwrap();
    assert_eq!(alt(0), "An empty 8×8 board.");
    assert_says(alt(1), &["hole in row 1, column 2", "no tiles"]);
    // A quadrant takes 5 tiles, and 64 cells less the hole and 15 covered ones leave 48.
    assert_says(alt(3), &["5 L-shaped tiles and 48 uncovered", "top-left quadrant is tiled"]);
    assert!(!alt(3).contains("centre"));
    assert_says(alt(5), &["11 L-shaped", "centre tile", "top-left and top-right quadrants are"]);
    assert_says(alt(8), &["covered by 21"]);
    assert_eq!(frames[8]["file"], "images/t8.svg");
    assert_eq!(frames[8]["caption"], "The finished tiling, with 21 tiles.");

    // Frames keep their descriptions when others are left out, or put between them.
    assert_eq!(entries("3 1 2", "frames --only 3,5 --format svg -o .")[1]["alt"], alt(5));
    let in_motion = entries("1 0 0", "frames --motion --duration 1 --format svg -o .");
    assert_eq!(in_motion[0]["alt"], "An empty 2×2 board.");
    assert_says(in_motion.last().unwrap()["alt"].as_str().unwrap(), &["covered by 1 L"]);
}

#[test]
fn a_still_is_described_by_what_sets_it_apart() {
    let idea = description("3 1 2", "--explode --levels 1 --dimensions=powers");
    assert_says(&idea, &["4×4 quadrants are drawn apart", "centre tile", "3 cells", "powers"]);
    let exam = description(
        "3 1 2",
        "frames --sequence levels --only 1,2 --sheet --empty-label -1 --heading A --heading B",
    );
    assert_says(&exam, &["1 of 2: A. ", "no tiles", "2 of 2: B. ", "60 uncovered", "marked -1"]);
    assert_says(&description("", "--four-ls"), &["The four ways to turn an L-shaped tile."]);
    let region = description(&fixture("examples/l-region.txt"), "--outside-mark .");
    assert_says(&region, &["An L-shaped board of 48 cells.", "16 L-shaped tiles"]);
    assert_says(&description("3 1 2", "--highlight 0,7"), &["pale but tiles", "00", "07"]);
    assert_says(&description("3 1 2", "--crop 0,0:3,5"), &["columns 0-5", "23 of their 24 cells"]);
}

#[test]
fn a_fault_is_told_only_if_it_is_marked() {
    let broken = fixture("examples/broken.txt");
    assert_says(&description(&broken, ""), &["first fault: tile 11 has 2 cells"]);
    assert!(!description(&broken, "--no-marks").contains("fault"));
    assert!(!description(&fixture("examples/half-filled.txt"), "").contains("fault"));
}

#[test]
fn the_users_description_goes_into_every_file_as_text() {
    let scratch = Scratch::new();
    let flags = "-n 1 --hole 0,0 --alt 'A [b] <c>' -o a.svg -o 'my figures/a.pdf'";
    scratch.run(&format!("{flags} --describe notes/a.md")).ok();
    assert!(scratch.text("a.svg").contains("<desc>A [b] &lt;c&gt;</desc>"));
    let pdf = scratch.bytes("my figures/a.pdf");
    assert!(String::from_utf8_lossy(&pdf).contains("/Alt (A [b] <c>)"));
    let lines = [r"![A \[b\] \<c\>](../a.svg)", "", r"![A \[b\] \<c\>](../my%20figures/a.pdf)"];
    assert_eq!(scratch.text("notes/a.md").lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_list_that_can_not_be_made_is_no_silent_matter() {
    let scratch = Scratch::new();
    scratch.run("-n 1 --hole 0,0 -o a.png --describe a.txt").refuses(".md or a .json");
    scratch.run("-n 1 --hole 0,0 --describe a.md").ok().says("none is written");
    assert!(scratch.list("").is_empty());
}
