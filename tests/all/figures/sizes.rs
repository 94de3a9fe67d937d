//! Figures of a given size.

use image::RgbImage;

use crate::pictures::WHITE;
use crate::run::{Scratch, fixture};

/// The blank pixels to the left, to the right, above and below.
fn blank_edges(image: &RgbImage) -> [u32; 4] {
    let inked = || image.enumerate_pixels().filter(|(.., pixel)| pixel.0 != WHITE);
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    let edges = inked().map(|(x, y, _)| [x, right - x, y, bottom - y]);
    edges.fold([u32::MAX; 4], |least, edges| [0, 1, 2, 3].map(|side| least[side].min(edges[side])))
}

#[test]
fn a_canvas_is_exact_with_the_figure_large_in_its_middle() {
    let scratch = Scratch::new();
    for (size, width, height) in [("640x360", 640, 360), ("301pxX555px", 301, 555)] {
        for command in ["draw", "draw --explode", "frames --sheet --only 0-7"] {
            scratch.run(&format!("{command} -n 3 --hole 1,2 --size {size} -o a.png")).ok();
            let image = scratch.image("a.png");
            assert_eq!(image.dimensions(), (width, height));
            let [left, right, top, bottom] = blank_edges(&image);
            assert!(left.abs_diff(right) <= 1 && top.abs_diff(bottom) <= 1 && left.min(top) < 25);
        }
    }
    scratch.run("frames -n 2 --hole 1,2 --captions --explode --size 640x360 -o t").ok();
    assert!(
        (0..9).all(|frame| scratch.image(&format!("t/t{frame}.png")).dimensions() == (640, 360))
    );

    for size in ["4x3in", "4inx216pt"] {
        let pdf = scratch.run(&format!("-n 3 --hole 1,2 --size {size} -o - --format pdf")).ok();
        pdf.prints("/MediaBox [0 0 288 216]");
    }
    for size in ["0x9", "9x", "9cmx9", "1x2x3"] {
        scratch.run(&format!("-n 1 --hole 0,0 --size {size} -o a.png")).refuses("1920x1080");
    }
    scratch.run("-n 6 --hole 0,0 --size 900x40 -o a.png").refuses("canvas of 900×40 px");
}

#[test]
fn text_is_wrapped_to_the_size_that_is_given_and_not_to_the_smallest_board() {
    let (scratch, words) = (Scratch::new(), "many words ".repeat(30));
    scratch.write("broken", fixture("examples/broken.txt"));
    for size in [320, 640, 1000] {
        scratch.run(&format!("check broken --size {size} -o a.png")).exits(1);
        scratch.run(&format!("-n 3 --hole 1,2 --title '{words}' --size {size} -o b.png")).ok();
        for image in ["a.png", "b.png"].map(|name| scratch.image(name)) {
            assert!(image.width() == size && image.height() <= size);
            assert!(blank_edges(&image).iter().all(|&edge| edge > 0));
        }
    }
}

#[test]
fn an_expected_board_of_a_very_different_size_is_left_out() {
    let scratch = Scratch::new();
    scratch.pipe(fixture("tests/fixtures/sample2.out"), "check -n 8 --hole 1,2 -o a.png").exits(1);
    assert!(scratch.image("a.png").width() < 1000);
}

#[test]
fn a_wide_slide_has_its_caption_beside_the_board() {
    let scratch = Scratch::new();
    let slide = |size: &str| {
        scratch
            .run(&format!("frames -n 3 --hole 1,2 --captions --only 4 --size {size} -o a.png"))
            .ok();
        scratch.image("a.png")
    };
    let has_ink = |image: &RgbImage, x: u32, y: u32| image[(x, y)].0 != WHITE;

    // The board's left border is the first column with ink, and is nearly as high as the slide.
    let wide = slide("640x360");
    let [left, right, ..] = blank_edges(&wide);
    assert!((0..360).filter(|&y| has_ink(&wide, left, y)).count() > 330);
    assert!(left < 30 && right < 60, "{left} {right}");

    // On 4:3 that would shrink the board, which stays in the middle.
    let [left, right, ..] = blank_edges(&slide("480x360"));
    assert!(left > 40 && right > 40, "{left} {right}");
}
