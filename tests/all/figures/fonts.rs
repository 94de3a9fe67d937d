//! Directions, joined letters, and a font of the user's.

use resvg::usvg::roxmltree::Document;

use crate::pictures::draw;
use crate::run::{Scratch, project};

/// The glyphs of a title, from left to right.
fn glyphs(title: &str) -> Vec<String> {
    let ran = Scratch::new().run(&format!("-n 3 --hole 0,0 --title '{title}' -o - --format svg"));
    let ran = ran.ok();
    assert_eq!(ran.stderr, "");
    let document = Document::parse(&ran.stdout).unwrap();
    let mut glyphs = Vec::new();
    for node in document.descendants().filter(|node| node.has_tag_name("use")) {
        let value = |name| node.attributes().find(|it| it.name() == name).unwrap().value();
        let numbers = value("transform").split(['(', ')', ' ', ',']).flat_map(str::parse::<f32>);
        glyphs.push((numbers.fold(0.0, |sum, number| sum + number), value("href").to_owned()));
    }
    // On one line, their transforms differ only in x.
    glyphs.sort_by(|a, b| a.0.total_cmp(&b.0));
    glyphs.into_iter().map(|(_, glyph)| glyph).collect()
}

fn one_by_one(characters: &str) -> Vec<String> {
    characters.chars().flat_map(|character| glyphs(&character.to_string())).collect()
}

#[test]
fn hebrew_runs_leftwards_around_numbers_and_latin_words() {
    assert_eq!(glyphs("אבג"), one_by_one("גבא"));
    assert_eq!(glyphs("אב 12 (ג)"), one_by_one("(ג)12בא"));
    assert_eq!(glyphs("xy אב z"), one_by_one("xyבאz"));
}

#[test]
fn arabic_letters_join() {
    // Unicode's presentation forms of the five letters, from the last to the first.
    assert_eq!(glyphs("مرحبا"), one_by_one("\u{FE8E}\u{FE92}\u{FEA3}\u{FEAE}\u{FEE3}"));
}

#[test]
fn a_font_of_the_users_is_tried_first() {
    // It has a square of 0.7 em for 棋 and for Q, and nothing else.
    let font = format!("--font '{}'", project("tests/fixtures/fonts/square.otf").display());
    let in_hole = |text: &str, font: &str| {
        draw("1 0 0", &format!("--cell 100 --margin 0 --hole-label {text} {font}"))
    };
    let image = in_hole("棋", &font);
    let lit = |x: u32, y: u32| image[(x, y)][0] > 128;
    let [width, height] =
        [(5..95).filter(|&x| lit(x, 50)).count(), (5..95).filter(|&y| lit(50, y)).count()];
    assert!((42..=45).contains(&width) && (42..=45).contains(&height), "{width}×{height}");
    assert!(in_hole("Q", &font) == image && in_hole("R", &font) == in_hole("R", ""));

    let scratch = Scratch::new();
    scratch.run("-n 1 --hole 0,0 --title 棋 -o a.png").ok().says("U+68CB").says("(--font)");
    assert_eq!(scratch.run(&format!("-n 1 --hole 0,0 --title 棋 {font} -o a.pdf")).ok().stderr, "");
}

#[test]
fn a_file_that_is_no_font_is_refused() {
    let (scratch, font) =
        (Scratch::new(), std::fs::read(project("tests/fixtures/fonts/square.otf")).unwrap());
    let run = || scratch.run("-n 1 --hole 0,0 --title Q1 --font a.ttf -o a.png");
    run().refuses("no such file");
    scratch.write("a.ttf", "words");
    run().refuses("not a TrueType or OpenType font");
    for end in (0..font.len()).step_by(47) {
        scratch.write("a.ttf", &font[..end]);
        assert!([0, 2].contains(&run().code), "{end}");
    }
}
