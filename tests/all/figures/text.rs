use std::collections::HashSet;

use image::RgbImage;
use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;
use resvg::usvg::roxmltree::Document;

use crate::pictures::{PLAIN, middle, render_svg};
use crate::run::{Scratch, fixture};
use crate::tiler::{self, places};

/// The pixels of an 80 px cell that differ clearly from its fill.
fn ink(image: &RgbImage, (row, col): (usize, usize)) -> Vec<(usize, usize)> {
    let pixel = |(y, x): (usize, usize)| {
        Srgb::from(image[((80 * col + 3 + x) as u32, (80 * row + 3 + y) as u32)].0)
            .into_format::<f32>()
    };
    places(74).filter(|&place| pixel(place).relative_contrast(pixel((0, 0))) >= 4.5).collect()
}

#[test]
fn every_cell_has_a_legible_label() {
    let scratch = Scratch::new();
    for palette in ["distinct", "level", "orientation", "grey", "outline"] {
        scratch
            .run(&format!(
                "-n 4 --hole 1,2 --labels --cell 80 --margin 0 --palette {palette} -o a.png"
            ))
            .ok();
        let image = scratch.image("a.png");
        assert!(places(16).all(|place| ink(&image, place).len() >= 8), "{palette}");
    }
}

#[test]
fn labels_are_spelled_as_in_the_input() {
    let glyphs = |input: &str| {
        Scratch::new().pipe(input, "--labels -o - --format svg").ok().stdout.matches("<use").count()
    };
    assert_eq!(glyphs("-1 00\n00 00"), 8);
    assert_eq!(glyphs("X 007\n007 007"), 10);
    assert_eq!(glyphs("0\t1\n1\t1"), 4);
    assert_eq!(glyphs("None 6.\n6. 6."), 10);
}

#[test]
fn labels_too_small_to_read_are_left_out_with_a_warning() {
    let scratch = Scratch::new();
    scratch.run("-n 4 --hole 1,2 --cell 8 --labels -o a.png").ok().says("too small to read");
    scratch.run("-n 4 --hole 1,2 --cell 8 -o b.png").ok();
    assert!(scratch.bytes("a.png") == scratch.bytes("b.png"));
}

#[test]
fn accents_are_drawn_and_missing_characters_named() {
    let draw = |title: &str| {
        Scratch::new().run(&format!("-n 1 --hole 0,0 --title {title} -o - --format png")).ok()
    };
    assert!(draw("É").bytes != draw("E").bytes && draw("É").bytes == draw("E\u{301}").bytes);
    assert_eq!(draw("Šťastný").stderr, "");
    draw("棋").says("U+68CB");
}

#[test]
fn a_title_stays_text() {
    let (scratch, title) = (Scratch::new(), "<script>a&b</script>@@figure@@");
    scratch.run(&format!("-n 2 --hole 0,3 --title '{title}\u{1}' -o a.svg")).ok();
    let svg = scratch.text("a.svg");
    let document = Document::parse(&svg).unwrap();
    let content = |name: &str| {
        document.descendants().find(|node| node.has_tag_name(name)).and_then(|node| node.text())
    };
    assert_eq!(content("title").map(str::trim), Some(title));
    assert!(content("desc").unwrap().contains("hole in row 0, column 3"));
    assert_eq!(content("script"), None);

    scratch.run(&format!("frames -n 2 --hole 0,3 --title '{title}' -o a.html")).ok();
    let page = scratch.text("a.html");
    assert_eq!(page.matches("<script").count(), 1);
    assert_eq!(page.matches("<desc").count(), 1);
    assert!(!scratch.run("-n 1 --hole 0,0 --title '\x1B[2J'").ok().stdout.contains('\x1B'));
}

#[test]
fn captions_name_the_quadrants_in_their_order() {
    let names = ["top-left", "top-right", "bottom-left", "bottom-right"];
    for (quadrant, hole) in [(1, 2), (0, 7), (6, 1), (4, 4)].into_iter().enumerate() {
        let page = Scratch::new()
            .pipe(tiler::text(&tiler::reference(3, hole)), "frames -o - --format html")
            .ok()
            .stdout;
        let captions = page.split("<li").skip(1).flat_map(|item| item.split("</li>").next());
        let named: Vec<usize> = captions
            .filter_map(|caption| names.iter().position(|name| caption.contains(name)))
            .collect();
        let others = (0..4).filter(|&other| other != quadrant);
        assert_eq!(named, [quadrant].into_iter().chain(others).collect::<Vec<_>>());
    }
}

#[test]
fn captions_hold_for_the_board_that_they_are_under() {
    let captions = |input: &str, flags: &str| {
        Scratch::new().pipe(input, &format!("frames {flags} -o - --format html")).ok().stdout
    };
    let deep = captions("3 1 2", "--depth all");
    assert_eq!(
        [" has the hole", " has a covered cell"].map(|words| deep.matches(words).count()),
        [1, 3]
    );

    let half = captions(&fixture("examples/half-filled.txt"), "");
    assert_eq!(half.matches("No tile lies within").count(), 4);
    let other = fixture("tests/fixtures/other-tiling.txt");
    assert!(captions(&other, "").contains("In place of the centre tile"));
    assert!(captions(&other, "--sequence levels").contains("across the middle lines of the board"));
}

/// Returns the SVG of an input.
fn svg(input: &str, flags: &str) -> String {
    Scratch::new().pipe(input, &format!("{flags} -o - --format svg")).ok().stdout
}

/// Returns the ids in an SVG, and checks that none is there twice.
fn ids(svg: &str) -> HashSet<String> {
    let mut ids = HashSet::new();
    for node in Document::parse(svg).unwrap().descendants() {
        if let Some(id) = node.attribute("id") {
            assert!(ids.insert(id.to_owned()), "{id} is there twice");
        }
    }
    ids
}

#[test]
fn an_svg_names_its_groups_and_each_tile_by_its_label() {
    let text = svg("3 1 2", "--dividers --grid --labels --title T --cell 20 --margin 0");
    let names = ids(&text);
    for name in ["tiles", "grid", "dividers", "labels", "text", "hole"].map(String::from) {
        assert!(names.contains(&name), "{name}");
    }
    let document = Document::parse(&text).unwrap();
    for tile in (0..21).map(|tile| format!("tile-{tile:02}")) {
        let node = document.descendants().find(|node| node.attribute("id") == Some(&tile)).unwrap();
        assert_eq!(node.parent().unwrap().attribute("id"), Some("tiles"));
    }

    // Painting one tile by its name changes its three cells and no other.
    let plain = svg("3 1 2", PLAIN);
    let styled = plain.replace("</svg>", "<style>#tile-07 { fill: #010203 }</style></svg>");
    let image = render_svg(styled.as_bytes());
    let board = tiler::reference(3, (1, 2));
    for (row, col) in places(8) {
        assert_eq!(middle(&image, 8, (row, col)) == [1, 2, 3], board[row][col] == 7);
    }
}

#[test]
fn ids_stay_unique_and_harmless() {
    assert!(ids(&svg("3 1 2", "frames --sheet --explode --labels")).contains("tile-00_2"));
    assert!(ids(&svg("-1 6.0\n6.0 6.0\n", "")).contains("tile-6-0"));
    let huge = svg("9 1 2", "");
    assert!(huge.contains("id=\"tiles\"") && !huge.contains("id=\"tile-"));
}

#[test]
fn editable_text_is_characters() {
    let text = svg("1 0 0", "--editable-text --labels --title 'אב  <c>'");
    let document = Document::parse(&text).unwrap();
    let lines: Vec<_> = document.descendants().filter(|node| node.has_tag_name("text")).collect();
    let strings: Vec<&str> = lines.iter().filter_map(|line| line.text()).collect();
    assert_eq!(strings, ["אב  <c>", "-1", "00", "00", "00"]);
    assert_eq!(lines[0].attribute("direction"), Some("rtl"));
    assert_eq!(lines[1].attribute("font-family"), Some("'DejaVu Sans', sans-serif"));
    assert!(!text.contains("<use"));
}
