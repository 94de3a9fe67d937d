use std::collections::BTreeSet;

use image::RgbImage;

use crate::pictures::*;
use crate::run::Scratch;
use crate::tiler::{self, Board, Quirk, places};

fn frames(board: &Board, flags: &str) -> Vec<RgbImage> {
    let scratch = Scratch::new();
    scratch.pipe(tiler::text(board), &format!("frames {PLAIN} {flags} -o out")).ok();
    scratch.list("out").iter().map(|name| scratch.image(&format!("out/{name}"))).collect()
}

/// The labels that each frame adds. Nothing may vanish or change colour.
fn added(board: &Board, frames: &[RgbImage]) -> Vec<Vec<i64>> {
    let (side, mut seen) = (board.len(), BTreeSet::new());
    let step = |frame: &RgbImage| {
        let shown = places(side).filter(|&place| middle(frame, side, place) != WHITE);
        let labels: BTreeSet<i64> = shown.map(|(row, col)| board[row][col]).collect();
        for (row, col) in places(side).filter(|&(row, col)| labels.contains(&board[row][col])) {
            assert_eq!(
                middle(frame, side, (row, col)),
                middle(frames.last().unwrap(), side, (row, col))
            );
        }
        assert!(labels.is_superset(&seen));
        let new = labels.difference(&seen).copied().collect();
        seen = labels;
        new
    };
    frames.iter().map(step).collect()
}

fn red_at(frames: &[RgbImage], x: u32) -> String {
    frames.iter().map(|frame| if is_red(frame[(x, 10)].0) { 'R' } else { '.' }).collect()
}

#[test]
fn proof_is_the_handouts_nine_figures_wherever_the_hole_is() {
    for (quadrant, hole) in [(1, 2), (0, 7), (6, 1), (4, 4)].into_iter().enumerate() {
        let board = tiler::reference(3, hole);
        let frames = frames(&board, "");
        let tiles =
            |quadrant: usize| (1..=5).map(|tile| 5 * quadrant as i64 + tile).collect::<Vec<_>>();
        let mut expected = vec![vec![], vec![-1], vec![], tiles(quadrant), vec![0]];
        expected.extend((0..4).filter(|&other| other != quadrant).map(tiles).chain([vec![]]));
        assert_eq!(added(&board, &frames), expected);
        assert_eq!(red_at(&frames, 80), "..RRRRRR.");
    }
}

#[test]
fn the_last_frame_is_the_picture_of_draw() {
    let scratch = Scratch::new();
    scratch.run("frames -n 3 --hole 1,2 --labels -o a/b/").ok();
    scratch.run("frames -n 3 --hole 1,2 --labels -o svg --format svg").ok();
    scratch.run("-n 3 --hole 1,2 --labels -o t.png -o t.svg").ok();
    assert_eq!(
        scratch.list("a/b"),
        (0..9).map(|frame| format!("t{frame}.png")).collect::<Vec<_>>()
    );
    assert!(scratch.bytes("a/b/t8.png") == scratch.bytes("t.png"));
    assert!(render_svg(&scratch.bytes("svg/t8.svg")) == render_svg(&scratch.bytes("t.svg")));
}

#[test]
fn blocks_off_a_board_of_the_wrong_size_get_no_steps() {
    let mut board = tiler::reference(3, (1, 2));
    board.truncate(4);
    // Each of the two missing quadrants would take seven frames.
    assert_eq!(frames(&board, "--depth all").len(), 33 - 2 * 7);
}

#[test]
fn depth_tells_each_quadrant_in_the_same_way() {
    let board = tiler::reference(3, (1, 2));
    let deep = frames(&board, "--depth all");
    assert_eq!(deep.len(), 33);
    assert_eq!(
        added(&board, &deep)[3..11],
        [vec![], vec![3], vec![1], vec![2], vec![4], vec![5], vec![], vec![0]]
    );
    assert_eq!(&red_at(&deep, 40)[..11], "...RRRRRR..");
    // The top-left block has a blue frame for as long as it is being worked on.
    let framed = (0..33).filter(|&frame| matches!(deep[frame][(10, 3)].0, [0..64, _, 192..=255]));
    assert_eq!(framed.collect::<Vec<_>>(), [3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(frames(&tiler::reference(1, (0, 1)), "--depth all").len(), 3);
    assert_eq!(frames(&tiler::reference(4, (0, 1)), "--depth 2").len(), 33);
    assert_eq!(red_at(&frames(&board, "--no-dividers"), 80), ".........");
}

#[test]
fn levels_add_a_level_and_its_dividers_at_a_time() {
    let board = tiler::reference(4, (10, 10));
    let frames = frames(&board, "--sequence levels");
    // Each frame has its own level's tiles in one strong colour, and those of earlier levels pale.
    for (frame, own_tiles, tiles_so_far) in [(2, 1, 1), (3, 4, 5), (4, 16, 21), (5, 64, 85)] {
        let fills = places(16).map(|place| middle(&frames[frame], 16, place));
        let covered: Vec<Rgb> = fills.filter(|&fill| fill != WHITE && fill != BLACK).collect();
        assert_eq!(covered.len(), 3 * tiles_so_far);
        let strong: Vec<Rgb> =
            covered.into_iter().filter(|&fill| contrast(fill, WHITE) > 2.0).collect();
        assert_eq!(strong, vec![strong[0]; 3 * own_tiles]);
    }
    assert_shows(&frames[6], &board);
    assert_eq!(
        [160, 80, 40, 20].map(|x| red_at(&frames, x)),
        ["..RRRR.", "...RRR.", "....RR.", "......."]
    );
}

#[test]
fn tiles_replay_the_programs_own_order() {
    let board = tiler::tile(3, (6, 6), Quirk::CentreLast);
    let expected: Vec<Vec<i64>> =
        [vec![]].into_iter().chain((-1..21).map(|label| vec![label])).collect();
    assert_eq!(added(&board, &frames(&board, "--sequence tiles")), expected);
    let batches = added(&board, &frames(&board, "--sequence tiles --per-frame 8"));
    assert_eq!(batches.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1, 8, 8, 5]);

    let mut broken = board;
    broken[0][0] = 17;
    assert_eq!(added(&broken, &frames(&broken, "--sequence tiles --no-marks")), expected);
}

#[test]
fn another_correct_tiling_ends_complete_in_each_sequence() {
    let board = tiler::scrambled(4, (3, 9), &mut fastrand::Rng::with_seed(3));
    for flags in ["--depth all", "--sequence levels", ""] {
        assert_shows(frames(&board, flags).last().unwrap(), &board);
    }
}

#[test]
fn frames_of_an_earlier_run_are_kept_and_named() {
    let scratch = Scratch::new();
    scratch.run("frames -n 3 --hole 1,2 --cell 4 --depth all -o out").ok();
    assert_eq!(scratch.list("out")[..2], ["t00.png", "t01.png"]);
    scratch.run("frames -n 3 --hole 1,2 --cell 4 -o out").ok().says("33 files, t00.png to t32.png");
    assert_eq!(scratch.list("out").len(), 42);
}

#[test]
fn timing_is_refused_where_nothing_plays() {
    for (flags, words) in [
        ("--motion --sheet -o a.png", "no motion. Leave it out (--motion)"),
        ("--motion --only 4 -o a.png", "no motion"),
        ("--duration 9 --only 4 -o a.gif", "no duration"),
        ("--duration 9 --delay 50 -o a.gif", "(--delay)"),
        ("--duration 9 -o a.pdf", "something that plays"),
        ("--duration soon -o a.gif", "number of seconds"),
    ] {
        Scratch::new().run(&format!("frames -n 3 --hole 1,2 {flags}")).refuses(words);
    }
}
