use std::collections::HashSet;

use fastrand::Rng;
use plot_tiles::{Figure, Scale, Style};

use crate::pictures::*;
use crate::run::{Scratch, check, project};
use crate::tiler::{self, edges, places};

#[test]
fn the_hole_the_grid_and_the_text_stand_out_on_any_background() {
    for (flags, ground) in [
        ("", WHITE),
        ("--theme dark", [0x16, 0x18, 0x1d]),
        ("--background navy", [0, 0, 128]),
        ("--background fdf6e3", [0xfd, 0xf6, 0xe3]),
        ("--theme dark --background '#999'", [0x99; 3]),
    ] {
        let image = draw("", &format!("-n 3 --hole 1,2 --levels 0 {PLAIN} {flags}"));
        assert_eq!(middle(&image, 8, (5, 5)), ground);
        assert!(contrast(middle(&image, 8, (1, 2)), ground) > 7.0, "{flags}");
        assert!(contrast(image[(100, 110)].0, ground) >= 3.0, "{flags}");
        let titled = draw("", &format!("-n 3 --levels 0 --title HHH {PLAIN} {flags}"));
        assert!(
            places(20).any(|(y, x)| contrast(titled[(70 + x as u32, y as u32)].0, ground) > 4.5)
        );
    }
    Scratch::new().run("-n 1 --hole 0,0 --background nocolour").refuses("CSS name");
}

#[test]
fn no_background_leaves_all_but_the_board_transparent() {
    let png = Scratch::new().run("-n 2 --hole 0,0 --cell 20 --background none -o - --format png");
    let image = image::load_from_memory(&png.ok().bytes).unwrap().into_rgba8();
    assert_eq!([image[(1, 1)][3], image[(14, 14)][3], image[(74, 74)][3]], [0, 255, 255]);
}

#[test]
fn given_colours_keep_touching_tiles_apart_or_a_warning_says_so() {
    let mut rng = Rng::with_seed(5);
    let references = places(8).map(|hole| (tiler::reference(3, hole), 3));
    let others: Vec<_> =
        (0..12).map(|k| (tiler::scrambled(4, (k, 3), &mut rng), 4 + k % 3)).collect();
    let too_few = [1, 2].map(|count| (tiler::reference(3, (1, 2)), count));
    for (board, count) in references.chain(others).chain(too_few) {
        let (tiling, side) = (check(&tiler::text(&board)).tiling, board.len());
        let mut style = Style::default();
        (style.scale, style.margin) = (Scale::Cell(1), Some(0.into()));
        style.colours = (1..=count as u8).map(|index| [40 * index, 99, 9]).collect();
        let figure = Figure::new(&tiling, &style).unwrap();
        let image = figure.image(0).unwrap();
        let used: HashSet<Rgb> = image.pixels().map(|pixel| pixel.0).collect();
        assert_eq!(used, style.colours.iter().copied().chain([BLACK]).collect());
        let clashes = edges(side).any(|[a, b]| {
            board[a.0][a.1] != board[b.0][b.1] && middle(&image, side, a) == middle(&image, side, b)
        });
        assert_eq!([clashes, !figure.warnings().is_empty()], [count < 3; 2], "{board:?}");
    }
}

#[test]
fn a_size_in_print_is_that_size_in_every_format() {
    let scratch = Scratch::new();
    for (flags, millimetres) in [
        ("draw -n 3 --hole 1,2 --size 12cm", 120.0),
        ("draw -n 3 --hole 1,2 --size 2in --dpi 600 --labels --axes", 50.8),
        ("draw -n 4 --hole 1,2 --cell 5mm --margin 0", 80.0),
        ("draw -n 4 --hole 1,2 --cell 5MM --margin 1cm", 100.0),
        ("draw -n 4 --hole 1,2 --cell 5mm --margin 0mm", 80.0),
        ("draw -n 1 --hole 0,0 --cell 150 --dpi 300 --margin 36pt", 50.8),
        ("draw -n 3 --hole 1,2 --size 12cm --margin 1in", 120.0),
        ("frames -n 2 --hole 1,2 --sheet=2 --captions --size 144pt", 50.8),
    ] {
        assert_eq!(scratch.run(&format!("{flags} -o a.png -o a.pdf")).ok().stderr, "");
        let png =
            png::Decoder::new(std::io::Cursor::new(scratch.bytes("a.png"))).read_info().unwrap();
        let per_metre = f64::from(png.info().pixel_dims.unwrap().xppu);
        assert!((1000.0 * f64::from(png.info().width) / per_metre - millimetres).abs() < 0.02);
        assert!(per_metre * 0.0254 > 299.0);
        let pdf = String::from_utf8_lossy(&scratch.bytes("a.pdf")).into_owned();
        let points = pdf.split("/MediaBox [0 0 ").nth(1).unwrap().split(' ').next().unwrap();
        assert!((points.parse::<f64>().unwrap() / 72.0 * 25.4 - millimetres).abs() < 0.02);
    }
    scratch.run("-n 5 --hole 1,2 --labels --size 5cm -o a.png").ok().says("too small to read");
    scratch
        .run("frames -n 3 --hole 1,2 --sheet --captions --size 3cm -o a.png")
        .ok()
        .says("fewer columns");
    for size in ["0", "0cm", "-3cm", "12km", "NaNcm", "1e9in", "1.5"] {
        scratch.run(&format!("-n 1 --hole 0,0 --size={size} -o a.png")).refuses("such as 12cm");
    }
}

#[test]
fn without_a_resolution_a_margin_has_a_pixel_to_the_point() {
    assert_eq!(draw("1 0 0", "--cell 10 --margin 1in").width(), 20 + 2 * 72);
}

#[test]
fn many_cells_fill_a_width_in_print() {
    let image = draw("9 1 2", "--size 8cm --margin 0");
    let middle_row = (0..image.width()).filter(|&x| image[(x, image.height() / 2)].0 != WHITE);
    assert!(middle_row.count() as u32 > image.width() * 95 / 100);
}

/// Returns whether a photocopier that knows only black and white makes this colour black.
fn copies_as_black([red, green, blue]: Rgb) -> bool {
    0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue) < 128.0
}

#[test]
fn a_photocopy_keeps_every_line_of_a_blank_board_and_stays_light() {
    for flags in ["", "--palette grey", "--palette outline", "--size 5cm", "--background fdf6e3"] {
        let image = draw("", &format!("-n 3 --levels 0 --margin 0 {flags}"));
        let through_cells = image.height() / 16;
        let copy: Vec<bool> =
            (0..image.width()).map(|x| copies_as_black(image[(x, through_cells)].0)).collect();
        let lines = copy.chunk_by(|a, b| a == b).filter(|run| run[0]).count();
        assert_eq!(lines, 9, "{flags}");
        assert!(copy.iter().filter(|&&is_black| is_black).count() < copy.len() / 25, "{flags}");
    }
}

#[test]
fn outlines_show_between_tiles_of_the_given_colours() {
    let board = tiler::reference(3, (1, 2));
    for flags in ["00274c,ffcb05", "00274c,ffcb05 --theme dark", "navy,maroon"] {
        let image = draw("3 1 2", &format!("{PLAIN} --colours {flags}"));
        for [a, b] in edges(8) {
            let line = image[((a.1 + b.1 + 1) as u32 * 10, (a.0 + b.0 + 1) as u32 * 10)].0;
            let fill = middle(&image, 8, a);
            if board[a.0][a.1] != board[b.0][b.1] && fill == middle(&image, 8, b) {
                assert!(contrast(line, fill) >= 3.0, "{flags}");
            }
        }
    }
}

#[test]
fn lines_take_the_colours_that_are_given() {
    let colours = "--divider-colour 8c1515 --grid-color 0000ff --outline-colour 008000";
    let image = draw("3 1 2", &format!("{PLAIN} --levels 1 --dividers {colours}"));
    assert_eq!(image[(80, 10)].0, [0x8c, 0x15, 0x15]);
    assert_eq!(image[(20, 10)].0, [0, 0, 0xff]);
    assert_eq!(image[(100, 90)].0, [0, 0x80, 0]);
}

#[test]
fn the_box_that_finds_the_hole_hides_no_cell_that_can_be_seen() {
    let boxed = draw("7 40 90", "--size 1024 --margin 0");
    let plain = draw("7 40 90", "--cell 8 --margin 0");
    assert!(boxed != plain);
    assert!(places(128).all(|place| middle(&boxed, 128, place) == middle(&plain, 128, place)));
}

#[test]
fn no_output_overwrites_the_font() {
    let scratch = Scratch::new();
    let font = std::fs::read(project("tests/fixtures/fonts/square.otf")).unwrap();
    scratch.write("f.png", &font);
    scratch.write("board", tiler::text(&tiler::reference(2, (0, 0))));
    for command in ["draw board", "frames board --sheet", "check board", "sweep"] {
        let program = if command == "sweep" { "-- program" } else { "" };
        scratch.run(&format!("{command} --font f.png -o f.png {program}")).refuses("also an input");
    }
    assert_eq!(scratch.bytes("f.png"), font);
}

#[test]
fn stripes_stand_out_on_any_fill() {
    let mut board = tiler::reference(2, (0, 0));
    board[3][3] = 99;
    for fill in ["b3004f", "navy", "teal", "gray", "gold", "white"] {
        let flags = format!("--cell 120 --margin 0 --colours {fill}");
        let image = draw(&tiler::text(&board), &flags);
        let ground = middle(&image, 4, (1, 1));
        let striped = (400..460).filter(|&x| contrast(image[(x, 440)].0, ground) >= 3.0).count();
        assert!((4..30).contains(&striped), "{fill}: {striped}");
    }
}
