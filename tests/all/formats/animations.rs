use std::io::Cursor;

use fastrand::Rng;
use image::RgbImage;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;

use crate::pictures::*;
use crate::run::{Scratch, fixture};
use crate::tiler;

pub fn gif(scratch: &Scratch) -> Vec<(RgbImage, u32)> {
    play(GifDecoder::new(Cursor::new(scratch.bytes("a.gif"))).unwrap())
}

pub fn apng(scratch: &Scratch) -> Vec<(RgbImage, u32)> {
    play(PngDecoder::new(Cursor::new(scratch.bytes("a.apng"))).unwrap().apng().unwrap())
}

pub fn stills(scratch: &Scratch) -> Vec<RgbImage> {
    scratch.list("stills").iter().map(|name| scratch.image(&format!("stills/{name}"))).collect()
}

/// Flags for `frames` on a small board, with any crop and style.
pub fn any_flags(rng: &mut Rng) -> String {
    let n = rng.u32(2..=3);
    let mut index = || rng.usize(..1 << n);
    let [row, col, a, b, c, d] = [(); 6].map(|()| index());
    let crop = format!("--crop {},{}:{},{}", a.min(b), c.min(d), a.max(b), c.max(d));
    let choices: [&[&str]; 9] = [
        &[&crop, &crop, ""],
        &["--cell 3", "--cell 7", "--cell 20", "--cell 33", "--cell 70"],
        &["", "--depth all", "--sequence levels", "--sequence calls", "--sequence tiles"],
        &["", "", "--theme dark", "--background wheat"],
        &["", "", "--palette grey", "--palette outline", "--palette level"],
        &["", "", "--labels", "--grid", "--empty-label 0"],
        &["", "--pretend-holes"],
        &["", "--margin 0", "--axes"],
        &["", "", "", "--captions", "--no-dividers"],
    ];
    let chosen = choices.map(|choices| choices[rng.usize(..choices.len())]);
    format!("-n {n} --hole {row},{col} {}", chosen.join(" "))
}

#[test]
fn every_frame_equals_its_still_in_any_crop_and_style() {
    let mut rng = Rng::with_seed(13);
    let cut_tiles = "-n 3 --hole 4,6 --crop 3,3:6,6".to_owned();
    for flags in [cut_tiles].into_iter().chain((0..40).map(|_| any_flags(&mut rng))) {
        let scratch = Scratch::new();
        scratch.run(&format!("frames {flags} -o stills -o a.gif -o a.apng")).ok();
        let stills = stills(&scratch);
        for played in [gif(&scratch), apng(&scratch)] {
            assert_eq!(played.len(), stills.len(), "{flags}");
            let differing = played.iter().zip(&stills).position(|((a, _), b)| a != b);
            assert_eq!(differing, None, "{flags}");
        }
    }
}

#[test]
fn frames_have_exactly_their_stills_pixels_and_the_last_is_held() {
    for (input, flags) in [
        ("3\n1 2", "--size 300 --labels --captions --axes --title Proof"),
        ("3\n6 2", "--cell 12 --depth all"),
        ("3\n1 2", "--cell 12 --no-dividers"),
        ("5\n9 20", "--cell 6 --sequence tiles"),
        ("5\n9 20", "--cell 9 --depth 2 --crop 5,5:20,27"),
        (&fixture("examples/broken.txt"), "--cell 24 --sequence tiles --labels"),
    ] {
        let scratch = Scratch::new();
        let ran = scratch
            .pipe(input, &format!("frames {flags} --delay 70 -o stills -o a.gif -o a.apng"))
            .ok();
        assert!(!ran.stderr.contains("256"));
        let stills = stills(&scratch);
        for played in [gif(&scratch), apng(&scratch)] {
            let (frames, mut delays): (Vec<_>, Vec<_>) = played.into_iter().unzip();
            assert!(frames == stills, "{flags}");
            assert_eq!(delays.pop(), Some(2070));
            assert!(delays.iter().all(|&delay| delay == 70));
        }
    }
}

#[test]
fn a_gif_loops_and_stores_only_what_changed() {
    let scratch = Scratch::new();
    scratch.run("frames -n 5 --hole 0,0 --sequence tiles --cell 16 -o a.gif").ok();
    let mut decoder =
        gif::DecodeOptions::new().read_info(Cursor::new(scratch.bytes("a.gif"))).unwrap();
    let mut sides = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        sides.push(frame.width.max(frame.height));
    }
    assert_eq!((decoder.repeat(), sides.len()), (gif::Repeat::Infinite, 343));
    assert!(sides[1..].iter().all(|&side| side <= 33));
}

#[test]
fn past_256_colours_a_gif_keeps_neighbours_distinct_and_apng_keeps_all() {
    for n in [6, 8] {
        let (scratch, board) = (Scratch::new(), tiler::reference(n, (5, 5)));
        let arguments = format!(
            "frames -n {n} --hole 5,5 --sequence levels --cell 4 --margin 0 -o a.gif -o a.apng"
        );
        scratch.run(&arguments).ok().says("more new colours than a GIF's 256");
        let (last, _) = gif(&scratch).pop().unwrap();
        let (exact, _) = apng(&scratch).pop().unwrap();
        let [nearest, at_best] = [&last, &exact].map(|it| nearest_neighbours(it, &board, NORMAL));
        assert!(nearest >= f64::min(10.0, 0.75 * at_best), "{nearest} of {at_best} at n = {n}");
        assert_eq!(middle(&last, 1 << n, (5, 5)), BLACK);
        assert_shows(&exact, &board);
    }
}

#[test]
fn the_player_grows_with_the_tiles() {
    let size = |n: u32| {
        Scratch::new()
            .run(&format!("frames -n {n} --hole 0,0 --sequence tiles -o - --format html"))
            .ok()
            .bytes
            .len()
    };
    assert!(size(6) < 5 * size(5));
}

#[test]
fn a_viewer_that_cannot_animate_shows_the_finished_board() {
    let scratch = Scratch::new();
    scratch.run(&format!("frames -n 3 --hole 1,2 {PLAIN} -o a.apng")).ok();
    let still = image::load_from_memory(&scratch.bytes("a.apng")).unwrap().into_rgb8();
    assert_shows(&still, &tiler::reference(3, (1, 2)));
    assert_eq!(apng(&scratch).len(), 9);
}

#[test]
fn a_delay_that_browsers_would_slow_down_is_raised() {
    let scratch = Scratch::new();
    let ran = scratch.run("frames -n 2 --hole 1,2 --cell 9 --delay 10 -o a.gif -o a.apng").ok();
    ran.says("a GIF's frames take at least 20 ms").says("an APNG's frames take at least 11 ms");
    assert_eq!([gif(&scratch)[0].1, apng(&scratch)[0].1], [20, 11]);
}
