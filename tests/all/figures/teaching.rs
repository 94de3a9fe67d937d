use crate::pictures::*;
use crate::run::{Scratch, fixture};
use crate::tiler::{self, Place, edges, places};

#[test]
fn pretend_holes_are_discs_on_the_centre_tiles() {
    let board = tiler::reference(3, (1, 2));
    for (flags, tiles) in [("", vec![0]), ("--dividers=all", vec![0, 1, 6, 11, 16])] {
        let image = draw("3 1 2", &format!("{PLAIN} --pretend-holes {flags}"));
        for (row, col) in places(8) {
            let near_corner = image[(20 * col as u32 + 4, 20 * row as u32 + 4)].0;
            let label = board[row][col];
            assert_eq!(middle(&image, 8, (row, col)) == BLACK, label < 0 || tiles.contains(&label));
            assert_eq!(near_corner == BLACK, label < 0);
        }
    }
    let scratch = Scratch::new();
    scratch.run(&format!("frames -n 3 --hole 1,2 {PLAIN} --pretend-holes -o t")).ok();
    let has_disc =
        |frame: &u8| middle(&scratch.image(&format!("t/t{frame}.png")), 8, (4, 4)) == BLACK;
    assert_eq!((0..9).filter(has_disc).collect::<Vec<_>>(), [4, 5, 6, 7]);
}

#[test]
fn highlighted_tiles_alone_keep_their_colour() {
    let (board, plain) = (tiler::reference(3, (1, 2)), draw("3 1 2", PLAIN));
    let image = draw("3 1 2", &format!("{PLAIN} --highlight 00,6-8,20"));
    for place in places(8) {
        let is_kept = [-1, 0, 6, 7, 8, 20].contains(&board[place.0][place.1]);
        assert_eq!(middle(&image, 8, place) == middle(&plain, 8, place), is_kept);
    }
    Scratch::new().pipe("3 1 2", "--highlight 3,21 -o a.png").refuses("label `21`");
}

#[test]
fn the_grid_is_faint_and_only_within_tiles() {
    let (board, plain) = (tiler::reference(2, (1, 2)), draw("2 1 2", PLAIN));
    let image = draw("2 1 2", &format!("{PLAIN} --grid"));
    for [a, b] in edges(4) {
        let between = ((a.1 + b.1 + 1) as u32 * 10, (a.0 + b.0 + 1) as u32 * 10);
        let change = distance(image[between].0, plain[between].0);
        let is_within = board[a.0][a.1] == board[b.0][b.1];
        assert!(if is_within { (20.0..40.0).contains(&change) } else { change == 0.0 }, "{change}");
    }
}

#[test]
fn the_empty_board_needs_no_hole() {
    let scratch = Scratch::new();
    scratch.run(&format!("frames -n 3 --hole 1,2 {PLAIN} --only 0 -o t0.png")).ok();
    assert!(draw("", &format!("-n 3 --levels 0 {PLAIN}")) == scratch.image("t0.png"));
    scratch.run("-n 3 --levels 1").refuses("--hole");
}

#[test]
fn uncovered_cells_can_be_labelled() {
    let question = fixture("tests/fixtures/exam-question.txt");
    let glyphs = |flags: &str| {
        let svg = Scratch::new().pipe(&question, &format!("{flags} -o - --format svg")).ok().stdout;
        svg.matches("<use").count()
    };
    assert_eq!([glyphs("--labels"), glyphs("--empty-label -1")], [1, 1 + 2 * 63]);
}

#[test]
fn cells_outside_the_board_have_no_fill_grid_or_frame() {
    let region = fixture("examples/l-region.txt");
    let is_outside = |&(row, col): &Place| row < 4 && col >= 4;
    for flags in ["", "--levels 0", "--dividers=2 --grid --labels"] {
        let image = draw(&region, &format!("{PLAIN} --outside-mark . {flags}"));
        assert!(places(78).all(|(y, x)| image[(82 + x as u32, y as u32)].0 == WHITE), "{flags}");
        // The border follows the notch.
        assert!([(80, 10), (150, 80)].iter().all(|&pixel| image[pixel][0] < 64), "{flags}");
    }
    let image = draw(&region, &format!("{PLAIN} --outside-mark ."));
    assert!(places(8).all(|place| (middle(&image, 8, place) == WHITE) == is_outside(&place)));

    let shown = Scratch::new().pipe("A .\nA A", "--outside-mark .").ok().stdout;
    let lines: Vec<&str> = shown.lines().map(str::trim_end).collect();
    assert_eq!(lines, ["┌───┐", "│ A │", "│   └───┐", "│ A   A │", "└───────┘"]);
}

#[test]
fn only_a_board_with_quadrants_is_told_in_quadrants() {
    let (scratch, strip) = (Scratch::new(), "A A B\nA B B");
    for flags in ["", "--sequence calls", "--sequence levels", "--sequence tiles --tree"] {
        scratch.pipe(strip, &format!("frames --any-shape {flags} -o a.gif")).refuses("only a 2^n");
    }
    scratch.pipe(strip, "--any-shape --dividers -o a.png").refuses("only a 2^n");
    let replay = scratch.pipe(strip, "frames --any-shape --sequence tiles -o - --format html");
    replay.ok().prints("No cell is missing.").prints("Place tile B.");

    let mut seven = tiler::reference(3, (1, 2));
    seven.truncate(7);
    seven.iter_mut().for_each(|row| row.truncate(7));
    let page = scratch.pipe(tiler::text(&seven), "frames --axes -o - --format html").ok();
    assert!(!page.stdout.contains("four 4×4"));
    page.prints("as if it were 8×8").prints("3×3 block at 4,4");
}
