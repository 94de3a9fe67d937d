//! The figures that explain the proof: crossed tiles, exploded boards, dimensions and every hole.

use image::RgbImage;
use plot_tiles::{Animation, Dialect, Figure, Scale, Sequence, Style};

use crate::pictures::*;
use crate::run::{Scratch, fixture, problem};
use crate::tiler::{self, Place, places};

#[test]
fn a_divider_is_only_dashed_where_it_crosses_a_tile() {
    let image = draw("3 1 2", "--cell 90 --margin 0 --dividers");
    let red = |xs: std::ops::Range<u32>| {
        let pixels = xs.flat_map(|x| (350..370).map(move |y| (x, y)));
        pixels.filter(|&pixel| is_red(image[pixel].0)).count()
    };
    // The centre tile covers column 4 on both sides of the level divider, and column 6 has an edge.
    assert_eq!(red(545..625), 80 * 8);
    assert_eq!(red(275..355), 80 * 8, "it keeps its width along the tile's edge");
    let fill = middle(&image, 8, (4, 4));
    let dashed = (365..445).filter(|&x| contrast(image[(x, 360)].0, fill) >= 3.0).count();
    assert!((30..50).contains(&dashed), "{dashed}");
    assert!((365..445).all(|x| image[(x, 357)].0 == fill));

    let shown = Scratch::new().run("-n 2 --hole 0,0 --dividers").ok().stdout;
    assert_eq!((shown.matches('╎').count(), shown.matches("╌╌╌╌").count()), (1, 1));
}

/// The colour near a corner of a cell of an 8×8 board whose halves are apart.
fn exploded_fill(image: &RgbImage, (row, col): Place) -> Rgb {
    let gap = image.width() - 8 * 40;
    let at = |index: usize| 40 * index as u32 + 6 + if index < 4 { 0 } else { gap };
    image[(at(col), at(row))].0
}

#[test]
fn exploded_quadrants_are_apart_and_only_the_centre_tile_joins_them() {
    for hole in [(1, 2), (0, 7), (6, 1), (4, 4)] {
        let input = format!("3 {} {}", hole.0, hole.1);
        let (whole, apart) = (draw(&input, PLAIN), draw(&input, "--cell 40 --margin 0 --explode"));
        let (board, gap) = (tiler::reference(3, hole), apart.width() - 8 * 40);
        assert!((10..40).contains(&gap) && apart.height() == apart.width());
        let at = |index: usize| 40 * index as u32 + 20 + if index < 4 { 0 } else { gap };
        for (row, col) in places(8) {
            assert_eq!(exploded_fill(&apart, (row, col)), middle(&whole, 8, (row, col)));
            // The hole, and a disc in each other quadrant.
            assert_eq!(apart[(at(col), at(row))].0 == BLACK, board[row][col] <= 0);
        }
        for (index, row) in board.iter().enumerate() {
            let bridges = [(160 + gap / 2, at(index)), (at(index), 160 + gap / 2)];
            assert_eq!(
                bridges.map(|pixel| apart[pixel].0 != WHITE),
                [row[3] == row[4], board[3][index] == board[4][index]]
            );
        }
    }
}

#[test]
fn quadrants_part_at_the_split_and_rejoin_as_the_finished_picture() {
    for (depth, hole) in [(1, (1, 2)), (1, (7, 7)), (2, (6, 1)), (2, (3, 4))] {
        let (tiling, mut style) = (problem(3, hole).solve(Dialect::Assignment), Style::default());
        (style.scale, style.margin) = (Scale::Cell(40), Some(0.into()));
        (style.labels, style.grid) = (true, true);
        let whole = Figure::new(&tiling, &style).unwrap().image(0).unwrap();
        style.explode = depth;
        let figure = Figure::animated(&tiling, &style, &Animation::default()).unwrap();
        let is_apart = |&frame: &usize| figure.image(frame).unwrap()[(0, 0)].0 != WHITE;
        assert_eq!(Vec::from_iter((0..9).filter(is_apart)), [2, 3, 4, 5, 6, 7]);
        let inset = (figure.size()[0] - 320) / 2;
        let last =
            image::imageops::crop_imm(&figure.image(8).unwrap(), inset, inset, 320, 320).to_image();
        assert!(last == whole, "{depth} {hole:?}");
    }
}

/// Counts the gaps that the pixel row `y` crosses, left and right of the one in the middle. A gap
/// is white, and narrower than a cell of 40 pixels.
fn gaps_in_row(image: &RgbImage, y: u32) -> [usize; 2] {
    let edges: Vec<u32> = (0..image.width()).filter(|&x| image[(x, y)].0 != WHITE).collect();
    let mut counts = [0, 0];
    for pair in edges.windows(2) {
        let middle = image.width() / 2;
        let is_central = pair[0] < middle && middle < pair[1];
        if (6..30).contains(&(pair[1] - pair[0])) && !is_central {
            counts[usize::from(pair[0] > middle)] += 1;
        }
    }
    counts
}

#[test]
fn blocks_part_one_at_a_time_as_their_captions_say() {
    let tiling = problem(3, (1, 2)).solve(Dialect::Assignment);
    let mut style = Style::default();
    style.scale = Scale::Cell(40);
    style.explode = 2;
    let mut animation = Animation::default();
    animation.sequence = Sequence::Proof { depth: 2 };
    let figure = Figure::animated(&tiling, &style, &animation).unwrap();

    // The gaps are counted in the top quadrants, and then in the bottom ones.
    let gaps_at = |caption: &str| {
        let frame = figure.captions().iter().position(|text| text.starts_with(caption)).unwrap();
        let image = figure.image(frame).unwrap();
        [gaps_in_row(&image, 40), gaps_in_row(&image, image.height() - 40)]
    };
    assert_eq!(gaps_at("Split the board"), [[0, 0], [0, 0]]);
    assert_eq!(gaps_at("Split the top-left"), [[1, 0], [0, 0]]);
    assert_eq!(gaps_at("That completes the top-left"), [[0, 0], [0, 0]]);
    assert_eq!(gaps_at("Split the top-right"), [[0, 1], [0, 0]]);
    assert_eq!(gaps_at("Split the bottom-left"), [[0, 0], [1, 0]]);
}

/// Draws the zoom into a 16×16 board, with its hole at 5,9 and no margin.
fn zoom_stills() -> Vec<RgbImage> {
    let scratch = Scratch::new();
    scratch.run("frames -n 4 --hole 5,9 --zoom --cell 16 --margin 0 -o out").ok();
    scratch.list("out").iter().map(|name| scratch.image(&format!("out/{name}"))).collect()
}

#[test]
fn a_zoom_shows_the_holes_quadrant_just_as_a_board_of_that_size_is_drawn() {
    let scratch = Scratch::new();
    // The top-right quadrant has the hole in its own row 5 and column 1.
    scratch.run("frames -n 3 --hole 5,1 --cell 32 --margin 0 --only 1,2 -o out").ok();
    let stills = zoom_stills();
    assert!(stills[4] == scratch.image("out/t1.png"));
    assert!(stills[5] == scratch.image("out/t2.png"));
}

#[test]
fn a_zoom_goes_down_to_one_l_and_fills_each_block_on_the_way_out() {
    let stills = zoom_stills();
    assert_eq!(stills.len(), 19);
    let finished = draw("4 5 9", "--cell 16 --margin 0");
    assert!(stills[0] == finished && stills[18] == finished);

    // These frames show full blocks that start at 0,14 and 0,12 and 0,8.
    for (frame, side) in [(11, 2), (13, 4), (15, 8)] {
        for (row, col) in places(side) {
            let is_pretend_hole = side < 8 && (row, col) == (side - 1, 0);
            let on_board = middle(&finished, 16, (row, 16 - side + col));
            let expected = if is_pretend_hole { BLACK } else { on_board };
            assert_eq!(middle(&stills[frame], side, (row, col)), expected, "{side}: {row},{col}");
        }
    }
    let empty_cells = |frame: usize, side| {
        places(side).filter(|&place| middle(&stills[frame], side, place) == WHITE).count()
    };
    assert_eq!([empty_cells(10, 2), empty_cells(12, 4), empty_cells(14, 8)], [3, 3 * 3, 3 * 15]);
}

#[test]
fn dimensions_and_the_holes_label_are_written() {
    let glyphs = |flags: &str| {
        let svg = Scratch::new().pipe("5 1 2", &format!("{flags} -o - --format svg")).ok().stdout;
        svg.matches("<use").count()
    };
    // Six arrowheads with 32, 16 and 16, or with 2ⁿ, 2ⁿ⁻¹ and 2ⁿ⁻¹.
    assert_eq!([glyphs("--dimensions"), glyphs("--dimensions=powers")], [6 + 6, 6 + 10]);
    assert_eq!(glyphs("--hole-label X"), 1);
    // It takes the place of -1.
    assert_eq!(glyphs("--labels --hole-label X") + 1, glyphs("--labels"));
    Scratch::new().run("-n 1 --hole 0,0 --hole-label H").ok().prints("H█");
    Scratch::new()
        .pipe("5 1 2", "--cell 4 --hole-label H -o a.png")
        .ok()
        .says("hole's label is too small");
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("strip", "A A B\nA B B");
    scratch.write("broken", fixture("examples/broken.txt"));
    for (arguments, words) in [
        ("-n 3 --hole 1,2 --explode", "terminal can't explode"),
        ("-n 3 --hole 1,2 --dimensions", "terminal can't mark dimensions"),
        ("-n 3 --hole 1,2 --size 9x9", "terminal can't have a canvas"),
        ("-n 3 --hole 1,2 --dimensions --crop 0,0:3,3 -o a.png", "which a crop does not show"),
        ("-n 8 --hole 1,2 --explode=all -o a.png", "5 or less (--explode)"),
        ("-n 3 --levels 0 --hole-label X -o a.png", "no hole"),
        ("strip --any-shape --explode -o a.png", "quadrants to explode"),
        ("strip --any-shape --dimensions -o a.png", "dimensions"),
        ("frames -n 3 --sequence holes --tree -o a.gif", "no recursion tree"),
        ("frames broken --sequence holes -o a.gif", "reference's tilings"),
        ("frames -n 7 --sequence holes -o a.gif", "16384 frames"),
        ("frames -n 3 -o a.gif", "needs --hole"),
        ("frames broken --zoom -o a.gif", "does not have the recursion's tiles"),
        ("frames -n 3 --hole 1,2 --zoom --explode -o a.gif", "can't also explode"),
        ("frames -n 3 --hole 1,2 --zoom --crop 0,0:3,3 -o a.gif", "can't also have a crop"),
        ("frames -n 3 --hole 1,2 --zoom --sequence calls -o a.gif", "goes with --sequence proof"),
        ("-n 3 --hole 1,2 --dividers 2", "write --dividers=2"),
        ("broken --explode all -o a.png", "write --explode=all"),
        ("frames -n 3 --hole 1,2 --sheet 3 -o a.png", "write --sheet=3"),
        ("-n 3 --hole 1,2 --dimensions powers -o a.png", "write --dimensions=powers"),
    ] {
        scratch.run(arguments).refuses(words);
    }
    assert_eq!(scratch.list(""), ["broken", "strip"]);
}

#[test]
fn holes_shows_each_reference_tiling_and_tiles_that_stay_keep_their_colour() {
    let scratch = Scratch::new();
    scratch.run(&format!("frames -n 3 --sequence holes {PLAIN} -o t")).ok();
    assert_eq!(scratch.list("t").len(), 64);
    let mut fills = std::collections::HashMap::new();
    for (frame, hole) in places(8).enumerate() {
        let (image, board) =
            (scratch.image(&format!("t/t{frame:02}.png")), tiler::reference(3, hole));
        assert_shows(&image, &board);
        for label in 0..21 {
            let cells = Vec::from_iter(places(8).filter(|&(row, col)| board[row][col] == label));
            let fill = middle(&image, 8, cells[0]);
            assert_eq!(*fills.entry(cells).or_insert(fill), fill);
        }
    }

    let mut animation = Animation::default();
    animation.sequence = Sequence::Holes;
    let tiling = problem(1, (1, 0)).solve(Dialect::Textbook);
    let mut style = Style::default();
    style.axes = true;
    let figure = Figure::animated(&tiling, &style, &animation).unwrap();
    assert!(
        figure.captions()[0].contains("row 1, column 0")
            && figure.captions()[3].contains("row 0, column 1")
    );
}
