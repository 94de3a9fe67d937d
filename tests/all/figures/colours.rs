use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use image::RgbImage;
use plot_tiles::{Dialect, Palette};

use crate::pictures::*;
use crate::run::{Scratch, check, fixture, problem};
use crate::tiler::{self, Board, Place, edges, places};

const COLOUR_BLIND: [[[f64; 3]; 3]; 3] = [
    [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
];

/// Every hole up to 16×16, seeded ones up to 64×64, and tilings that are not the reference.
fn boards() -> Vec<Board> {
    let mut rng = Rng::with_seed(2);
    let mut boards: Vec<Board> =
        (1..=4).flat_map(|n| places(1 << n).map(move |hole| tiler::reference(n, hole))).collect();
    for (n, count) in [(3, 300), (4, 40), (5, 10), (6, 5)] {
        for _ in 0..count {
            let hole = (rng.usize(..1 << n), rng.usize(..1 << n));
            boards.push(tiler::scrambled(n, hole, &mut rng));
            boards.extend((n > 4).then(|| tiler::reference(n, hole)));
        }
    }
    boards
}

fn drawn(board: &Board, palette: Palette) -> RgbImage {
    fills(&check(&tiler::text(board)).tiling, palette)
}

fn tile_colours(image: &RgbImage) -> HashSet<Rgb> {
    image.pixels().map(|pixel| pixel.0).filter(|&colour| colour != BLACK).collect()
}

fn assert_clear_of_black_red_and_white(image: &RgbImage) {
    for colour in tile_colours(image) {
        let [black, red, white] = [BLACK, [255, 0, 0], WHITE].map(|other| distance(colour, other));
        assert!(black >= 20.0 && red >= 20.0 && white >= 10.0, "{colour:?}");
    }
}

#[test]
fn neighbours_are_far_apart_for_every_reader_up_to_64() {
    for board in boards() {
        let image = drawn(&board, Palette::Distinct);
        assert_shows(&image, &board);
        assert_clear_of_black_red_and_white(&image);
        assert!(nearest_neighbours(&image, &board, NORMAL) >= 20.0, "{board:?}");
        for vision in COLOUR_BLIND {
            assert!(nearest_neighbours(&image, &board, vision) >= 10.0, "{board:?}");
        }
    }
}

#[test]
fn any_two_tiles_are_apart_on_8_and_16() {
    for (n, least) in [(3, 12.0), (4, 6.0)] {
        let images = places(1 << n)
            .map(|hole| fills(&problem(n, hole).solve(Dialect::Assignment), Palette::Distinct));
        // All holes together use no more colours than one board does, so this covers each.
        let colours: HashSet<Rgb> = images.flat_map(|image| tile_colours(&image)).collect();
        assert_eq!(colours.len(), (1 << (2 * n)) / 3);
        assert!(
            colours.iter().all(|&a| colours.iter().all(|&b| a == b || distance(a, b) >= least))
        );
    }
}

#[test]
fn large_boards_keep_their_promises() {
    for (n, hole) in [(7, (100, 3)), (10, (700, 301)), (11, (5, 2000))] {
        let board = tiler::reference(n, hole);
        let image = fills(&problem(n, hole).solve(Dialect::Assignment), Palette::Distinct);
        if n <= 10 {
            assert_shows(&image, &board);
        }
        assert_clear_of_black_red_and_white(&image);
        assert!(nearest_neighbours(&image, &board, NORMAL) >= 10.0);

        let quadrants = mean_colours(&image, 2);
        assert!((0..4).all(|a| (0..a).all(|b| distance(quadrants[a], quadrants[b]) >= 20.0)));
        let blocks = mean_colours(&image, 4);
        let apart = |[a, b]: [Place; 2]| distance(blocks[4 * a.0 + a.1], blocks[4 * b.0 + b.1]);
        assert!(edges(4).map(apart).all(|distance| distance >= 5.0));
    }
}

#[test]
fn quadrants_show_from_afar_from_32_up() {
    for board in boards().into_iter().filter(|board| board.len() >= 32) {
        let quadrants = mean_colours(&drawn(&board, Palette::Distinct), 2);
        assert!((0..4).all(|a| (0..a).all(|b| distance(quadrants[a], quadrants[b]) >= 12.0)));
    }
}

#[test]
fn a_large_tiling_that_is_not_the_recursions_keeps_them_too() {
    let board = tiler::scrambled(7, (5, 90), &mut Rng::with_seed(4));
    let image = drawn(&board, Palette::Distinct);
    assert_shows(&image, &board);
    assert_clear_of_black_red_and_white(&image);
    assert!(nearest_neighbours(&image, &board, NORMAL) >= 10.0);
}

/// The mean colours of so many blocks along a side, in reading order.
fn mean_colours(image: &RgbImage, blocks: usize) -> Vec<Rgb> {
    let side = image.width() as usize / blocks;
    let mut sums = vec![[0; 3]; blocks * blocks];
    for (x, y, pixel) in image.enumerate_pixels() {
        let sum = &mut sums[y as usize / side * blocks + x as usize / side];
        *sum = [0, 1, 2].map(|channel| sum[channel] + usize::from(pixel[channel]));
    }
    sums.into_iter().map(|sum| sum.map(|channel| (channel / side / side) as u8)).collect()
}

#[test]
fn touching_greys_are_apart() {
    for board in boards() {
        let image = drawn(&board, Palette::Grey);
        assert!(image.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
        assert!(nearest_neighbours(&image, &board, NORMAL) >= 6.0);
    }
}

#[test]
fn a_grey_figure_is_all_grey_and_its_dividers_stand_out() {
    for theme in ["light", "dark"] {
        let (scratch, grey) = (Scratch::new(), format!("--palette grey --theme {theme}"));
        scratch.write("broken", fixture("examples/broken.txt"));
        for command in [
            "-n 3 --hole 1,2 --dividers=all --labels --axes --title A --highlight 3 --pretend-holes",
            "frames -n 2 --hole 1,2 --sequence calls --tree --sheet --cell 30",
            "frames broken --sequence tiles --sheet --cell 12",
            "-n 7 --hole 1,2 --dividers --cell 2",
            "broken",
        ] {
            scratch.run(&format!("{command} {grey} -o a.png")).ok();
            let is_grey = |pixel: &image::Rgb<u8>| pixel[0] == pixel[1] && pixel[1] == pixel[2];
            assert!(scratch.image("a.png").pixels().all(is_grey), "{command} {grey}");
        }
        let [plain, divided] = ["", "--dividers"]
            .map(|flag| draw("4 1 2", &format!("--cell 40 --margin 0 {grey} {flag}")));
        let divider = divided[(320, 20)].0;
        assert!(distance(divider, plain[(320, 20)].0) >= 20.0, "{theme}: like an outline");
        let mut tiles = places(16).filter(|&place| place != (1, 2));
        assert!(tiles.all(|place| distance(divider, middle(&plain, 16, place)) >= 20.0), "{theme}");
    }
}

#[test]
fn neighbours_are_apart_for_every_hole_in_turn() {
    for (n, flags, least, least_colour_blind) in [
        (2, "", 20.0, 10.0),
        (3, "", 20.0, 10.0),
        (4, "", 20.0, 10.0),
        (5, "--only 0,300,1000", 20.0, 10.0),
        (3, "--palette grey", 6.0, 6.0),
        (3, "--colours teal,gold,plum", 20.0, 5.0),
    ] {
        let scratch = Scratch::new();
        scratch
            .run(&format!("frames -n {n} --sequence holes --cell 1 --margin 0 {flags} -o t"))
            .ok();
        for name in scratch.list("t") {
            let image = scratch.image(&format!("t/{name}"));
            let hole = places(1 << n).find(|&place| middle(&image, 1 << n, place) == BLACK);
            let board = tiler::reference(n, hole.unwrap());
            assert!(nearest_neighbours(&image, &board, NORMAL) >= least, "{n} {flags} {name}");
            for vision in COLOUR_BLIND {
                assert!(nearest_neighbours(&image, &board, vision) >= least_colour_blind);
            }
        }
    }
}

#[test]
fn level_and_orientation_each_have_a_colour_for_each_value() {
    let board = tiler::reference(4, (10, 10));
    let cells =
        |label: i64| places(16).filter(|&(row, col)| board[row][col] == label).collect::<Vec<_>>();
    let block = |label| {
        [2, 4, 8, 16].into_iter().find(|side| {
            cells(label).windows(2).all(|pair| {
                (pair[0].0 / side, pair[0].1 / side) == (pair[1].0 / side, pair[1].1 / side)
            })
        })
    };
    let turn = |label| {
        cells(label).iter().map(|(row, col)| 2 * row + col).sum::<usize>()
            - 3 * (2 * cells(label)[0].0 + cells(label).iter().map(|cell| cell.1).min().unwrap())
    };
    for palette in [Palette::Level, Palette::Orientation] {
        let value = |label| if palette == Palette::Level { block(label).unwrap() } else { turn(label) } as i64;
        let values: HashMap<i64, i64> =
            (0..85).map(|label| (label, value(label))).chain([(-1, -1)]).collect();
        let by_value: Board =
            board.iter().map(|row| row.iter().map(|label| values[label]).collect()).collect();
        assert_shows(&drawn(&board, palette), &by_value);
    }
    assert_eq!(tile_colours(&drawn(&board, Palette::Outline)), HashSet::from([WHITE]));
}

#[test]
fn the_centre_tile_has_one_strong_colour_on_every_board() {
    let mut centre_fills = HashSet::new();
    for (n, hole) in
        [(1, (0, 1)), (2, (1, 2)), (3, (1, 2)), (4, (10, 10)), (5, (3, 30)), (8, (200, 9))]
    {
        let side = 1 << n;
        let image = fills(&problem(n, hole).solve(Dialect::Assignment), Palette::Distinct);
        // The centre tile has the middle cell of the quadrant opposite the hole's.
        let opposite = |index: usize| if index < side / 2 { side / 2 } else { side / 2 - 1 };
        let centre = middle(&image, side, (opposite(hole.0), opposite(hole.1)));
        assert_eq!(image.pixels().filter(|pixel| pixel.0 == centre).count(), 3);
        centre_fills.insert(centre);
    }
    assert_eq!(centre_fills.len(), 1);

    for ground in
        ["", "--theme dark", "--background navy", "--background 7250e0", "--background 999"]
    {
        for palette in ["distinct", "level"] {
            let image =
                draw("4 10 10", &format!("{PLAIN} --levels 1 --palette {palette} {ground}"));
            let ratio = contrast(middle(&image, 16, (7, 7)), middle(&image, 16, (0, 0)));
            assert!(ratio >= 3.0, "{palette} {ground}: {ratio}");
        }
    }
}

#[test]
fn the_recursions_neighbours_are_22_apart_up_to_16() {
    for n in 2..=4 {
        for hole in places(1 << n) {
            let image = fills(&problem(n, hole).solve(Dialect::Assignment), Palette::Distinct);
            let nearest = nearest_neighbours(&image, &tiler::reference(n, hole), NORMAL);
            assert!(nearest >= 22.0, "n = {n}, hole {hole:?}: {nearest}");
        }
    }
}

#[test]
fn palettes_for_print_have_no_colour_whatever_else_is_given() {
    let scratch = Scratch::new();
    for flags in ["--palette grey --divider-colour teal", "--palette outline"] {
        let command =
            format!("-n 3 --hole 1,2 --dividers --colours navy,gold,red {flags} -o a.png");
        scratch.run(&command).ok().says("the given colours are not used");
        let image = scratch.image("a.png");
        assert!(image.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]));
    }
    let own_greys = draw("3 1 2", "--cell 1 --margin 0 --palette grey --colours 777,aaa,ddd");
    assert_eq!(tile_colours(&own_greys), HashSet::from([[0x77; 3], [0xaa; 3], [0xdd; 3]]));
}

#[test]
fn a_key_has_a_sample_of_each_fill_under_the_board() {
    for palette in ["level", "orientation"] {
        let flags = format!("--cell 30 --margin 0 --palette {palette}");
        let plain = draw("4 10 10", &flags);
        let keyed = draw("4 10 10", &format!("{flags} --key"));
        let below_board = keyed.enumerate_pixels().filter(|&(_, y, _)| y >= plain.height());
        let in_key: HashSet<Rgb> = below_board.map(|(.., pixel)| pixel.0).collect();
        assert!(
            places(16)
                .all(|place| place == (10, 10) || in_key.contains(&middle(&plain, 16, place)))
        );
    }
    let scratch = Scratch::new();
    scratch.run("-n 3 --hole 1,2 --key -o a.png").ok().says("the key is left out");
    scratch.write("small", "2 0 0");
    scratch.write("large", "3 0 0");
    scratch.run("small large --palette level --key -o a.png").ok().says("each size of board");
}
