use std::collections::BTreeSet;

use plot_tiles::{Animation, Dialect, Figure, Scale, Sequence, Style};

use crate::pictures::*;
use crate::run::{Scratch, problem};
use crate::tiler::{self, places};

fn calls() -> Animation {
    let mut animation = Animation::default();
    animation.sequence = Sequence::Calls;
    animation
}

#[test]
fn each_frame_has_the_next_tile_of_the_program_alone_in_full_colour() {
    let (tiling, board) =
        (problem(3, (5, 6)).solve(Dialect::Assignment), tiler::reference(3, (5, 6)));
    let mut style = Style::default();
    (style.scale, style.margin) = (Scale::Cell(20), Some(0.into()));
    let figure = Figure::animated(&tiling, &style, &calls()).unwrap();
    assert_eq!(figure.frames(), 24);
    let last = figure.image(23).unwrap();
    assert!(last == Figure::new(&tiling, &style).unwrap().image(0).unwrap());
    for tile in 0..21 {
        let image = figure.image(tile as usize + 2).unwrap();
        let discs = places(8).filter(|&place| place != (5, 6) && middle(&image, 8, place) == BLACK);
        // Three calls have the real hole.
        assert_eq!(discs.count(), usize::from(![0, 16, 18].contains(&tile)));
        for (row, col) in places(8).filter(|&place| middle(&image, 8, place) != BLACK) {
            let colour = middle(&image, 8, (row, col));
            assert_eq!(colour == middle(&last, 8, (row, col)), board[row][col] == tile);
            assert!(board[row][col] > tile || colour != WHITE);
        }
        assert!(figure.captions()[tile as usize + 2].contains(&format!("tile {tile:02}.")));
    }
    assert!(figure.captions()[8].starts_with("tile(top=0, left=4, size=4, hole=(3,4))"));
}

#[test]
fn the_trace_rebuilds_the_board() {
    let trace = Scratch::new().run("solve -n 3 --hole 5,6 --trace").ok().stdout;
    let mut board = vec![vec![-1; 8]; 8];
    for line in trace.lines() {
        let numbers = line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let numbers: Vec<usize> = numbers.collect();
        let [top, left, size, row, col, tile, ref cells @ ..] = numbers[..] else {
            panic!("{line}")
        };
        assert_eq!(line.find("tile"), Some(2 * (8 / size).ilog2() as usize));
        assert!((top..top + size).contains(&row) && (left..left + size).contains(&col));
        assert!((row, col) == (5, 6) || board[row][col] >= 0);
        cells.chunks(2).for_each(|cell| board[cell[0]][cell[1]] = tile as i64);
    }
    assert_eq!((board, trace.lines().count()), (tiler::reference(3, (5, 6)), 21));
}

#[test]
fn the_tree_marks_the_stack_and_stays_legible() {
    for n in [3, 6] {
        let tiling = problem(n, (5, 6)).solve(Dialect::Assignment);
        let mut animation = calls();
        animation.tree = true;
        let figure = Figure::animated(&tiling, &Style::default(), &animation).unwrap();
        assert_eq!(
            figure.warnings().iter().filter(|warning| warning.to_string().contains("tree")).count(),
            0
        );
        let [left, top, width, height] = figure.places()[1].bounds.map(|edge| edge as u32);
        // The first calls go straight down, so the stack's blue reaches a row lower each time.
        let depth = |frame: usize| {
            let image = figure.image(frame).unwrap();
            let is_blue = |y| (left..left + width).any(|x| image[(x, y)].0 == [0x12, 0x40, 0xd0]);
            (top..top + height).skip_while(|&y| !is_blue(y)).take_while(|&y| is_blue(y)).count()
        };
        let depths: Vec<usize> = [1, 2, 3, n as usize + 1].map(depth).into();
        assert!(depths[0] == 0 && depths.is_sorted_by(|a, b| a < b), "{depths:?}");
    }
}

#[test]
fn no_two_steps_have_one_caption_and_levels_add_up() {
    let tiling = problem(4, (10, 10)).solve(Dialect::Assignment);
    let captions = |sequence| {
        let mut animation = Animation::default();
        animation.sequence = sequence;
        let mut style = Style::default();
        style.axes = true;
        Figure::animated(&tiling, &style, &animation).unwrap().captions().to_vec()
    };
    for captions in [Sequence::Proof { depth: 9 }, Sequence::Calls].map(captions) {
        assert_eq!(BTreeSet::from_iter(&captions).len(), captions.len());
    }
    assert!(captions(Sequence::Levels)[4].replace('\u{A0}', " ").contains("1 + 4 + 16 = 21"));
}
