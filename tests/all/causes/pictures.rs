//! The figure of a report, and the replay that stops where it goes wrong.

use image::RgbImage;
use plot_tiles::{Animation, Diagnosis, Dialect, Figure, Scale, Sequence, Style};

use crate::run::{Scratch, problem, try_check};
use crate::tiler::{self, Place, Quirk, places};

const CELL: u32 = 40;
const BLUE: [u8; 3] = [0x12, 0x40, 0xd0];
const CRIMSON: [u8; 3] = [0xb3, 0x00, 0x4f];

fn report(quirk: Quirk) -> Diagnosis {
    try_check(tiler::text(&tiler::tile(3, (1, 2), quirk)), Some(problem(3, (1, 2)))).unwrap()
}

fn style() -> Style {
    let mut style = Style::default();
    (style.scale, style.labels) = (Scale::Cell(CELL), true);
    style
}

/// The cells of a board that have a colour in these rows and columns of their pixels.
fn cells_with(
    figure: &Figure,
    board: usize,
    colour: [u8; 3],
    [rows, cols]: [std::ops::Range<u32>; 2],
) -> Vec<Place> {
    let image: RgbImage = figure.image(figure.frames() - 1).unwrap();
    let [left, top, ..] =
        figure.places()[board].board.as_ref().unwrap().bounds.map(|edge| edge as u32);
    let is_near =
        |x, y| image[(x, y)].0.iter().zip(colour).all(|(own, wanted)| own.abs_diff(wanted) < 70);
    let has = |&(row, col): &Place| {
        let (left, top) = (left + col as u32 * CELL, top + row as u32 * CELL);
        rows.clone().any(|y| cols.clone().any(|x| is_near(left + x, top + y)))
    };
    places(8).filter(has).collect()
}

#[test]
fn the_figure_rings_where_the_tile_belongs_and_hatches_where_it_went() {
    // The top-right 4×4 block's tile lands in the top-left one.
    let report = report(Quirk::OffsetForgotten);
    let figure = Figure::diagnosis(&report, None, &style()).unwrap();
    assert_eq!(cells_with(&figure, 0, BLUE, [6..8, 18..22]), [(1, 5), (1, 6), (2, 6)]);
    // Its third cell is the hole, whose stripes are white.
    assert_eq!(cells_with(&figure, 0, CRIMSON, [30..35, 8..32]), [(1, 1), (2, 2)]);
    assert!(cells_with(&figure, 0, [255; 3], [30..35, 8..32]).contains(&(1, 2)));
    // The stripes stay off the digits.
    assert_eq!(cells_with(&figure, 0, CRIMSON, [14..26, 13..27]), []);
}

#[test]
fn beside_the_expected_board_each_has_one_kind_of_mark() {
    let (report, expected) =
        (report(Quirk::OffsetForgotten), problem(3, (1, 2)).solve(Dialect::Assignment));
    let figure = Figure::diagnosis(&report, Some(&expected), &style()).unwrap();
    assert_eq!(cells_with(&figure, 0, BLUE, [6..8, 18..22]), []);
    assert_eq!(cells_with(&figure, 1, BLUE, [6..8, 18..22]), [(1, 5), (1, 6), (2, 6)]);
    assert_eq!(cells_with(&figure, 0, CRIMSON, [4..36, 4..36]), [(1, 1), (2, 2)]);
    assert_eq!(cells_with(&figure, 1, CRIMSON, [0..40, 0..40]), []);
}

#[test]
fn a_replay_stops_at_the_first_wrong_tile_and_says_why() {
    let mut animation = Animation::default();
    animation.sequence = Sequence::Tiles { per_frame: 1 };
    // The reset counter's first wrong tile is its fourth, after tiles 0, 1 and 2.
    let report = report(Quirk::CounterByValue);
    let figure = Figure::replay(&report, &style(), &animation).unwrap();
    let (last, before) = figure.captions().split_last().unwrap();
    assert_eq!(before[2..], ["Place tile 00.", "Place tile 01.", "Place tile 02."]);
    assert!(
        last.contains("should have number 03") && last.contains("own copy of the counter"),
        "{last}"
    );

    let mut unmarked = style();
    unmarked.no_marks = true;
    assert_eq!(Figure::replay(&report, &unmarked, &animation).unwrap().frames(), 2 + 21);
}

#[test]
fn a_right_tiling_that_is_not_the_references_text_has_a_sentence_above_it() {
    let top = |board: &tiler::Board| {
        let report = try_check(tiler::text(board), None).unwrap();
        Figure::diagnosis(&report, None, &style()).unwrap().places()[0].bounds[1]
    };
    let mut board = tiler::reference(3, (1, 2));
    let exact = top(&board);
    board.iter_mut().flatten().filter(|label| **label >= 0).for_each(|label| *label += 1);
    assert!(top(&board) > exact + 30);
}

#[test]
fn a_list_is_replayed_with_the_cells_that_were_written_over() {
    // The third tile takes the centre tile's cell at 2,2 in place of the one at 1,3.
    let list = "1 1 2 1 2 2\n0 0 0 1 1 0\n0 2 0 3 2 2\n2 0 3 0 3 1\n2 3 3 2 3 3\n";
    let report = try_check(list, Some(problem(2, (1, 2)))).unwrap();
    let mut animation = Animation::default();
    animation.sequence = Sequence::Tiles { per_frame: 1 };
    let figure = Figure::replay(&report, &style(), &animation).unwrap();
    let [left, top, ..] = figure.places()[0].board.as_ref().unwrap().bounds.map(|edge| edge as u32);
    let fill = |frame, row: u32, col: u32| {
        figure.image(frame).unwrap()[(left + col * CELL + 6, top + row * CELL + 6)].0
    };
    let first = (0..figure.frames()).find(|&frame| fill(frame, 2, 2) != [255; 3]).unwrap();
    assert_eq!(fill(first, 2, 2), fill(first, 1, 1));
    assert_eq!(fill(figure.frames() - 1, 3, 3), [255; 3]);

    let replay = "frames - -n 2 --hole 1,2 --sequence tiles -o - --format html";
    let page = Scratch::new().pipe(list, replay).ok();
    assert_eq!(page.stdout.matches("</li>").count(), figure.frames());
    Scratch::new().pipe("2 1 2", replay).refuses("leave out -n");
}
