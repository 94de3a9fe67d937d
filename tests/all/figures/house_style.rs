//! A course's own look and words: `--style`, `--caption-file`, and the example that uses both.

use crate::run::{Ran, Scratch, TOOL, project};

const BOARD: &str = "-n 2 --hole 1,2";

/// Asserts that a command gives the same file with a style as it does with these flags.
#[track_caller]
fn assert_stands_for(style: &str, command: &str, flags: &str) {
    let scratch = Scratch::new();
    scratch.write("house.toml", style);
    let command = format!("{command} {BOARD} -o - --format pdf");
    let styled = scratch.run(&format!("{command} --style house.toml")).ok();
    assert!(styled.bytes == scratch.run(&format!("{command} {flags}")).ok().bytes, "{style}");
}

#[test]
fn a_style_is_its_flags() {
    let style = "divider-color = '#8c1515'\ndividers = 2\nlabels = true\naxes = false\n\
                 colours = ['teal', 'gold', 'tan']\nhole_label = '-x'\nsize = '5cm'\n";
    let flags = "--divider-colour 8c1515 --dividers=2 --labels --colours teal,gold,tan \
                 --hole-label=-x --size 5cm";
    assert_stands_for(style, "", flags);
    assert_stands_for(&format!("\u{FEFF}{}", style.replace('\n', "\r\n")), "draw", flags);
    assert_stands_for(
        "dividers = false\nonly = [1, '3-4']",
        "frames",
        "--no-dividers --only 1,3,4",
    );
}

#[test]
fn the_command_line_wins() {
    assert_stands_for("colours = ['red', 'tan', 'teal']", "--colours gold,navy,pink", "");
    assert_stands_for("size = 300", "--cell 20", "");
    assert_stands_for("cell = 20", "--size 300", "");
    assert_stands_for("background = 'ivory'", "--theme dark", "");
    assert_stands_for("motion = true\ndelay = 500", "frames --sheet", "");
    assert_stands_for("depth = 2", "frames --sequence levels", "");
}

#[test]
fn a_key_of_another_command_is_ignored() {
    assert_stands_for("captions = true\ntimeout = 3", "draw", "");
    let scratch = Scratch::new();
    scratch.write("house.toml", "size = 300\nexplode = true");
    let ran = scratch.pipe("-1 00\n00 00\n", "check --style house.toml").ok();
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
}

#[test]
fn a_mistake_in_a_style_is_named_with_its_line() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("pallete = 'grey'", "there is no flag --pallete"),
        ("size = 'huge'", "invalid value 'huge' for '--size'"),
        ("grid-colour = 0x0a0a0a", "invalid value '0x0a0a0a'"),
        ("size = 8cm", ""),
        ("size = [4, 3]", "size takes one value"),
        ("title = true", "title needs a value"),
        ("labels = 'yes'", "labels is true or false"),
        ("output = 'b.png'", "a style can't set output"),
        ("[draw]", "a style has no sections"),
    ] {
        scratch.write("house.toml", format!("axes = true\n{line}\n"));
        let ran = scratch.run(&format!("{BOARD} --style house.toml -o a.png"));
        ran.refuses(&format!("house.toml: line 2: {words}"));
    }
    scratch.write("house.toml", "require = 'invalid'");
    scratch.pipe("-1 00\n00 00\n", "check --style house.toml").refuses("can't set require");
    scratch.run(&format!("{BOARD} --style none.toml")).refuses("none.toml: can't read it");
    assert_eq!(scratch.list(""), ["house.toml"]);
}

#[test]
fn own_captions_replace_ours_step_by_step() {
    let scratch = Scratch::new();
    scratch.write("de.txt", "\u{FEFF}Ein leeres Brett.\r\n\r\nVier <b>Blöcke</b>.\r\n\r\n");
    let frames = format!("frames {BOARD} --caption-file de.txt");
    scratch.run(&format!("{frames} -o a.html")).ok();
    let page = scratch.text("a.html");
    for words in ["Ein leeres Brett.", "One cell is missing", "&lt;b&gt;Blöcke", "The finished"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("An empty") && !page.contains("Split") && !page.contains("tromino"));

    // A line belongs to its step, whichever steps are kept.
    scratch.run(&format!("{frames} --only 2 --editable-text -o a.svg")).ok();
    let svg = scratch.text("a.svg");
    for tag in ["desc", "text"] {
        assert!(svg.contains(&format!(">Vier &lt;b&gt;Blöcke&lt;/b&gt;.</{tag}>")), "{tag}");
    }
}

#[test]
fn captions_that_can_not_be_right_are_refused() {
    let scratch = Scratch::new();
    let run =
        |flags: &str| scratch.run(&format!("frames {BOARD} --caption-file a.md -o . {flags}"));
    scratch.write("a.md", "A step.\n".repeat(10));
    run("").refuses("has 9 steps, and there is a caption 10");
    scratch.write("a.md", b"Bl\xF6cke");
    run("").refuses("a.md: it is not UTF-8");
    scratch.write("a.md", "A step.");
    run("--describe a.md").refuses("also an input");
}

#[test]
#[cfg_attr(not(unix), ignore = "needs a shell")]
fn the_example_builds_a_handout_with_ten_described_figures() {
    let scratch = Scratch::new();
    let script = project("examples/handout/build.sh");
    let ran = Ran::of(scratch.command("sh").arg(script).arg("out").env("PLOT_TILES", TOOL)).ok();
    assert_eq!(ran.stderr, "");

    let handout = scratch.text("out/handout.md");
    let figures: Vec<(&str, &str)> = handout
        .lines()
        .filter_map(|line| line.strip_prefix("![")?.strip_suffix(')')?.split_once("]("))
        .collect();
    assert_eq!(figures.len(), 10);
    for (description, path) in &figures {
        assert!(description.len() > 20, "{description}");
        assert_eq!(scratch.image(&format!("out/{path}")).width(), 360);
    }
    assert!(figures[4].0.contains("triomino"));
    let divider_colour = [0x8C, 0x15, 0x15];
    assert!(scratch.image("out/images/t2.png").pixels().any(|pixel| pixel.0 == divider_colour));
}
