use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use image::RgbImage;
use plot_tiles::{Animation, Dialect, Figure, Sequence, Style};

use super::animations::{any_flags, apng, gif, stills};
use crate::pictures::*;
use crate::run::{Scratch, problem};

/// The milliseconds of a frame between two steps.
const TICK: u32 = 40;

fn rests(played: &[(RgbImage, u32)]) -> Vec<RgbImage> {
    played.iter().filter(|(_, time)| *time > TICK).map(|(image, _)| image.clone()).collect()
}

/// The mean difference of a channel.
fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    a.iter().zip(b.iter()).map(|(&a, &b)| f64::from(a.abs_diff(b))).sum::<f64>() / a.len() as f64
}

#[test]
fn each_rest_is_its_still_in_any_crop_and_style() {
    let mut rng = Rng::with_seed(25);
    let chosen = [
        "-n 3 --hole 1,2 --cell 16 --explode --pretend-holes",
        "-n 2 --cell 16 --sequence holes",
        "-n 3 --hole 6,1 --cell 12 --zoom --axes --grid",
        "-n 2 --hole 1,2 --cell 40 --sequence calls --tree",
        // Frames on the way have more colours than a GIF's palette.
        "-n 5 --hole 9,20 --cell 6",
    ];
    for flags in chosen.map(String::from).into_iter().chain((0..8).map(|_| any_flags(&mut rng))) {
        let scratch = Scratch::new();
        scratch.run(&format!("frames {flags} -o stills")).ok();
        scratch.run(&format!("frames {flags} --motion --delay 160 -o a.gif -o a.apng")).ok();
        let stills = stills(&scratch);
        for played in [gif(&scratch), apng(&scratch)] {
            assert!(played.len() > 3 * stills.len(), "{flags}");
            assert!(rests(&played) == stills, "{flags}");
        }
    }
}

#[test]
fn the_moving_proof_is_small_exact_and_smooth() {
    let scratch = Scratch::new();
    scratch.run("frames -n 3 --hole 1,2 --motion -o a.gif").ok();
    assert!(scratch.bytes("a.gif").len() <= 1_000_000);

    scratch.run("frames -n 3 --hole 1,2 --motion --cell 32 -o a.gif -o a.apng").ok();
    let played = gif(&scratch);
    // No colour had to give way, so there is no banding.
    assert!(played == apng(&scratch));
    let distinct: HashSet<&[u8]> = played.iter().map(|(image, _)| &image.as_raw()[..]).collect();
    assert!(distinct.len() >= 100, "{}", distinct.len());
    // No frame jumps by as much as a step does, and a step arrives gently.
    let mut before = 0;
    for rest in (1..played.len()).filter(|&frame| played[frame].1 > TICK) {
        let change = |from: usize, to: usize| difference(&played[from].0, &played[to].0);
        let step = change(before, rest);
        assert!((before..rest).all(|frame| change(frame, frame + 1) < 0.6 * step), "{rest}");
        assert!(change(rest - 1, rest) < 0.05 * step, "{rest}");
        before = rest;
    }
}

#[test]
fn dividers_are_drawn_from_the_middle() {
    let scratch = Scratch::new();
    scratch.run(&format!("frames -n 3 --hole 1,2 {PLAIN} --only 1,2 --motion -o a.gif")).ok();
    let red = |(image, _): &(RgbImage, u32)| {
        let red = Vec::from_iter((0..160).filter(|&x| is_red(image[(x, 80)].0)));
        assert!(
            red.is_empty() || red.contains(&80) && red[red.len() - 1] - red[0] < red.len() as u32
        );
        red.len()
    };
    let lengths = Vec::from_iter(gif(&scratch).iter().map(red));
    assert!(lengths.is_sorted() && lengths[0] == 0 && lengths[lengths.len() - 1] >= 158);
    assert!(HashSet::<&usize>::from_iter(&lengths).len() >= 10, "{lengths:?}");
}

#[test]
fn a_quadrant_that_comes_forward_casts_a_shadow_and_tears_nothing() {
    let scratch = Scratch::new();
    scratch.run(&format!("frames -n 3 --hole 1,2 {PLAIN} --only 4,5 --motion -o a.apng")).ok();
    let played = apng(&scratch);
    // The top-right quadrant is filled. Its cell of the centre tile is at 3,4.
    let cell = |image: &RgbImage| image::imageops::crop_imm(image, 84, 63, 13, 13).to_image();
    assert!(played.iter().all(|(image, _)| cell(image) == cell(&played[0].0)));
    let below = Vec::from_iter(played.iter().map(|(image, _)| image[(130, 82)].0[1]));
    assert!(below.iter().any(|&green| green < below[0] - 20), "{below:?}");
    assert_eq!(below.first(), below.last());
}

#[test]
fn quadrants_that_part_slide() {
    let scratch = Scratch::new();
    scratch.run("frames -n 3 --hole 1,1 --cell 20 --explode --motion -o a.gif").ok();
    let hole = |(image, _): &(RgbImage, u32)| {
        let mut black = image.enumerate_pixels().filter(|(.., pixel)| pixel.0 == BLACK);
        black.next().map(|(x, ..)| x)
    };
    let played = gif(&scratch);
    let first = played.iter().enumerate().filter(|(_, (_, time))| *time > TICK).nth(1).unwrap().0;
    let places = Vec::from_iter(played[first..].iter().map(|frame| hole(frame).unwrap()));
    assert!(HashSet::<&u32>::from_iter(&places).len() >= 5, "{places:?}");
    assert_eq!(places.first(), places.last());
}

#[test]
fn the_view_moves_steadily_and_nothing_leaves_the_boards_place() {
    let scratch = Scratch::new();
    let flags = "-n 3 --hole 1,6 --zoom --only 3,4 --cell 20 --margin 20 --motion";
    scratch.run(&format!("frames {flags} -o a.apng")).ok();
    let mut hole_widths = Vec::new();
    for (image, _) in apng(&scratch) {
        let black_in_row = |y| (0..200).filter(|&x| image[(x, y)].0 == BLACK).count();
        // The discs are lower down than these rows.
        hole_widths.push((40..70).map(black_in_row).max().unwrap());
        for (x, y, pixel) in image.enumerate_pixels() {
            // A disc may reach a few pixels over the edge as it fades.
            let is_near_board = (14..186).contains(&x) && (14..186).contains(&y);
            assert!(is_near_board || pixel.0 == WHITE, "{x},{y}");
        }
    }
    assert_eq!([hole_widths[0], hole_widths[hole_widths.len() - 1]], [19, 38]);
    assert!(hole_widths.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 2), "{hole_widths:?}");
}

#[test]
fn a_step_rests_until_its_caption_is_read_unless_a_delay_is_given() {
    let scratch = Scratch::new();
    scratch.write("words.txt", format!("{}\n{}\nDone.", "a".repeat(14), "b".repeat(74)));
    let rests = |flags: &str| {
        scratch.run(&format!("frames -n 1 --hole 0,0 --cell 40 {flags} -o a.apng")).ok();
        let times = apng(&scratch).into_iter().map(|(_, time)| time);
        times.filter(|&time| time > TICK).take(2).collect::<Vec<u32>>()
    };
    assert_eq!(rests("--caption-file words.txt"), [1000, 4000]);
    assert_eq!(rests("--caption-file words.txt --delay 200"), [200, 200]);
    assert_eq!(rests("--motion"), [400, 400]);
}

#[test]
fn the_zoom_into_a_16_by_16_board_plays_within_45_seconds() {
    let tiling = problem(4, (5, 9)).solve(Dialect::Assignment);
    let mut animation = Animation::default();
    animation.sequence = Sequence::Zoom;
    animation.motion = true;
    animation.captions = true;
    let figure = Figure::animated(&tiling, &Style::default(), &animation).unwrap();
    let total: Duration = figure.frame_timings().iter().map(|frame| frame.time).sum();
    assert!(total <= Duration::from_secs(45), "{total:?}");
}

#[test]
fn the_player_holds_a_tile_once_for_each_time_that_it_moves() {
    let scratch = Scratch::new();
    scratch.run("frames -n 5 --hole 9,20 --cell 8 --motion --explode -o a.html").ok();
    // Each of the 341 tiles grows, rests, slides back and rests again.
    let paths = scratch.text("a.html").matches("<path").count();
    assert!((4 * 340..4 * 341 + 50).contains(&paths), "{paths}");
}

#[test]
fn the_holes_label_slides_with_it() {
    let scratch = Scratch::new();
    let flags = "-n 2 --sequence holes --only 0,1 --hole-label X --colours 88bbee,ee99bb,99cc66";
    scratch.run(&format!("frames {flags} --cell 40 --margin 0 --motion -o a.apng")).ok();
    let middles = Vec::from_iter(apng(&scratch).iter().map(|(image, _)| {
        let middle = |colour: [u8; 3]| {
            let columns = Vec::from_iter((0..160).filter(|&x| image[(x, 20)].0 == colour));
            (columns[0] + columns[columns.len() - 1]) / 2
        };
        assert!(middle(BLACK).abs_diff(middle([255; 3])) <= 2);
        middle(BLACK)
    }));
    assert!(HashSet::<&u32>::from_iter(&middles).len() >= 3, "{middles:?}");
}

#[test]
fn a_frame_on_the_way_is_the_same_as_svg() {
    let scratch = Scratch::new();
    let frames = "frames -n 2 --hole 1,2 --cell 24 --motion --only 2-4 --delay 400";
    scratch.run(&format!("{frames} -o stills")).ok();
    scratch.run(&format!("{frames} -o vectors --format svg")).ok();
    let vectors = scratch.list("vectors");
    assert!(
        vectors.iter().any(|name| scratch.text(&format!("vectors/{name}")).contains("opacity"))
    );
    for (name, still) in vectors.iter().zip(stills(&scratch)) {
        let vector = render_svg(&scratch.bytes(&format!("vectors/{name}")));
        assert!(difference(&vector, &still) < 0.5, "{name}");
    }
}

#[test]
fn a_loop_takes_its_duration_and_merges_steps_that_browsers_would_slow_down() {
    for (flags, seconds, frames) in [
        ("-n 3 --hole 1,2", 30.0, 9..=9),
        ("-n 3 --hole 1,2", 0.1, 2..=5),
        ("-n 2 --hole 1,2", 900.0, 9..=9),
        ("-n 4 --hole 1,2 --depth all", 20.0, 129..=129),
        ("-n 5 --hole 1,2 --sequence tiles", 3.0, 100..=150),
        ("-n 3 --hole 1,2 --motion", 7.5, 80..=188),
        ("-n 4 --hole 1,2 --depth all --motion", 4.0, 60..=100),
    ] {
        let scratch = Scratch::new();
        let command = format!("frames {flags} --cell 4");
        scratch.run(&format!("{command} --duration {seconds} -o a.gif -o a.apng")).ok();
        let (gif, apng) = (gif(&scratch), apng(&scratch));
        scratch.run(&format!("{} -o a.apng", command.replace("--motion", ""))).ok();
        let finished = super::animations::apng(&scratch).pop().unwrap().0;
        assert!(apng[apng.len() - 1].0 == finished, "{flags}");
        for played in [gif, apng] {
            assert!(frames.contains(&played.len()), "{flags}: {}", played.len());
            assert!(played.iter().all(|(_, time)| *time >= 20), "{flags}");
            let total: u32 = played.iter().map(|(_, time)| time).sum();
            assert!((f64::from(total) / 1000.0 / seconds - 1.0).abs() < 0.01, "{flags}: {total}");
        }
    }
}

#[test]
fn what_viewers_could_not_play_is_refused() {
    let run = |flags| Scratch::new().run(&format!("frames --hole 1,2 {flags} -o a.gif"));
    run("-n 3 --duration 0.02").refuses("Give a duration from 0.1 to 5400 s");
    run("-n 7 --sequence tiles --motion").refuses("the limit is 10000");
}
