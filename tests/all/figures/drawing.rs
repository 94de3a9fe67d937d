use image::RgbImage;

use crate::pictures::*;
use crate::run::{Scratch, fixture};
use crate::tiler::{self, edges, places};

#[test]
fn each_tile_is_one_outlined_shape() {
    for (sample, n, hole) in [(1, 3, (0, 0)), (2, 3, (1, 2)), (3, 4, (10, 10))] {
        let (image, board) = (
            draw(&fixture(&format!("tests/fixtures/sample{sample}.out")), PLAIN),
            tiler::reference(n, hole),
        );
        assert_eq!(image.dimensions(), (20 << n, 20 << n));
        assert_shows(&image, &board);
        for [a, b] in edges(1 << n) {
            let between = image[((a.1 + b.1 + 1) as u32 * 10, (a.0 + b.0 + 1) as u32 * 10)].0;
            if board[a.0][a.1] == board[b.0][b.1] {
                assert_eq!(between, middle(&image, 1 << n, a));
            } else {
                assert!(between.iter().all(|&channel| channel < 64));
            }
        }
    }
}

#[test]
fn parsed_and_computed_boards_give_one_picture() {
    for (file, flags) in [
        ("tests/fixtures/sample2.out", ""),
        ("tests/fixtures/textbook.out", ""),
        ("examples/sample2.in", ""),
        ("examples/half-filled.txt", "--levels 1"),
        ("tests/fixtures/exam-question.txt", "--levels 0"),
    ] {
        assert!(
            draw(&fixture(file), "") == draw("", &format!("-n 3 --hole 1,2 {flags}")),
            "{file}"
        );
    }
}

#[test]
fn svg_has_the_pixels_of_png() {
    let broken = fixture("examples/broken.txt");
    for (input, flags, has_curves) in [
        ("3\n1 2", "--dividers=3", false),
        ("4\n9 3", "--levels 2 --cell 33 --margin 3", false),
        ("6\n9 3", "--cell 2 --dividers", false),
        ("4\n9 3", "--crop 3,3:9,12", false),
        (&broken, "--no-marks", false),
        (&broken, "--labels --axes --title Bug", true),
    ] {
        let (png, svg) = (
            draw(input, flags),
            Scratch::new().pipe(input, &format!("{flags} -o - --format svg")).ok(),
        );
        let svg = render_svg(&svg.bytes);
        assert_eq!(png.dimensions(), svg.dimensions());
        let worst = png.iter().zip(svg.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst <= if has_curves { 96 } else { 0 }, "{flags}: {worst}");
    }
}

#[test]
fn dividers_are_red_and_thinner_as_they_go_deeper() {
    let widths = |flags: &str| {
        let image = draw("4\n0 0", &format!("{PLAIN} {flags}"));
        assert_shows(&image, &tiler::reference(4, (0, 0)));
        [160, 80, 40, 20].map(|x| (x - 8..x + 8).filter(|&x| is_red(image[(x, 10)].0)).count())
    };
    assert_eq!(widths(""), [0; 4]);
    assert_eq!(widths("--dividers"), [3, 0, 0, 0]);
    assert_eq!(widths("--dividers=3"), [3, 2, 1, 0]);
    // Cuts through the 2×2 blocks would hide every outline, so they must be asked for by number.
    assert_eq!(widths("--dividers=all"), [3, 2, 1, 0]);
    assert_eq!(widths("--dividers=4"), [3, 2, 1, 1]);
}

#[test]
fn levels_keep_the_first_tiles_on_a_light_grid() {
    for (levels, cells) in [(0, 0), (1, 3), (2, 15), (3, 63), (9, 63)] {
        let image = draw("3\n1 2", &format!("{PLAIN} --levels {levels}"));
        assert_eq!(places(8).filter(|&place| middle(&image, 8, place) != WHITE).count(), cells + 1);
    }
    let line = draw("3\n1 2", &format!("{PLAIN} --levels 0"))[(100, 110)].0;
    assert!(line.iter().all(|channel| (110..150).contains(channel)));
}

#[test]
fn sizes_are_as_asked() {
    for flags in ["", "--axes --title 'A title'", "--margin 30"] {
        assert_eq!(draw("3\n1 2", &format!("--size 501 {flags}")).dimensions(), (501, 501));
    }
    let image = draw("3\n1 2", "--cell 10 --margin 7");
    assert_eq!((image.width(), image[(6, 40)].0), (94, WHITE));
    assert_ne!(image[(7, 40)].0, WHITE);
}

#[test]
fn a_crop_is_that_part_of_the_whole() {
    let (whole, part) =
        (draw("5\n9 3", PLAIN), draw("5\n9 3", &format!("{PLAIN} --crop 7,1:14,8")));
    assert_eq!(part.dimensions(), (160, 160));
    assert!(
        places(8).all(
            |(row, col)| middle(&part, 8, (row, col)) == middle(&whole, 32, (row + 7, col + 1))
        )
    );
}

#[test]
fn faults_are_marked_where_they_are_unless_hidden() {
    let mut board = tiler::reference(3, (1, 2));
    board[7][7] = 16;
    let text = tiler::text(&board);
    Scratch::new().pipe(&text, "-o x.png").ok().says("warning: fault 1, line 8: tile `16`");
    let (marked, plain) =
        (draw(&text, "--cell 60 --margin 0"), draw(&text, "--cell 60 --margin 0 --no-marks"));
    let differs = |&(row, col): &(usize, usize)| {
        places(40).any(|(y, x)| {
            let pixel = ((60 * col + 10 + x) as u32, (60 * row + 10 + y) as u32);
            marked[pixel] != plain[pixel]
        })
    };
    assert_eq!(places(8).filter(differs).collect::<Vec<_>>(), [(6, 7), (7, 6), (7, 7)]);
}

#[test]
fn check_draws_both_boards_with_sound_tiles_pale() {
    let scratch = Scratch::new();
    scratch.pipe(fixture("examples/broken.txt"), "check --cell 40 -o both.png").exits(1);
    let image = scratch.image("both.png");
    let strong = |half: u32| {
        let pixels = image.enumerate_pixels().filter(|(x, ..)| 2 * x / image.width() == half);
        pixels
            .filter(|(.., pixel)| {
                pixel.0.iter().max().unwrap() - pixel.0.iter().min().unwrap() > 50
            })
            .count()
            / (40 * 40)
    };
    // Of 64 cells, only those of the first wrong step and its marks are strong.
    assert!(
        (1..=6).contains(&strong(0)) && (1..=6).contains(&strong(1)),
        "{} {}",
        strong(0),
        strong(1)
    );
}

#[test]
fn a_large_board_is_never_blank() {
    let dark = |image: RgbImage| image.pixels().filter(|pixel| pixel.0 != [255; 3]).count();
    assert_eq!(dark(draw("8 0 0", "--levels 0 --cell 2 --margin 0")), 512 * 512);
    assert!(dark(draw("9 0 0", "--palette outline --margin 0")) > 512 * 512);
    let small = Scratch::new().pipe("3 0 0", "--palette outline --cell 3 -o a.png");
    small.ok().says("too small for outlines");
}

#[test]
fn the_bytes_do_not_depend_on_the_run_or_the_threads() {
    let scratch = Scratch::new();
    for format in ["gif", "apng", "pdf", "html"] {
        let [one, many] = ["1", "5"].map(|threads| {
            let arguments = format!(
                "frames -n 6 --hole 3,3 --sequence levels --captions -o - --format {format}"
            );
            crate::run::Ran::of(
                scratch
                    .command(crate::run::TOOL)
                    .env("RAYON_NUM_THREADS", threads)
                    .args(arguments.split(' ')),
            )
            .ok()
            .bytes
        });
        assert!(one == many, "{format}");
    }
}

#[test]
fn the_four_ls_need_no_input() {
    let from_file = draw(&fixture("examples/four-ls.txt"), "--outside-mark . --grid --labels");
    assert!(draw("", "--four-ls --labels") == from_file);
    Scratch::new().run("--four-ls -n 3 --hole 1,2").refuses("--four-ls");
}

#[test]
fn frames_highlight_as_a_still_does() {
    let scratch = Scratch::new();
    scratch.run("frames -n 3 --hole 1,2 --highlight 0,6-10 --only 8 -o last.png").ok();
    assert!(scratch.image("last.png") == draw("3 1 2", "--highlight 0,6-10"));
    assert!(scratch.image("last.png") != draw("3 1 2", ""));
}
