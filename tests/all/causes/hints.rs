use plot_tiles::HintKind::{self, *};

use crate::run::{check, problem, try_check};
use crate::tiler::{self, Board, Place, Quirk, places};

fn hints(board: &Board, n: u32, asked: Place) -> Vec<HintKind> {
    try_check(tiler::text(board), Some(problem(n, asked)))
        .unwrap()
        .hints
        .iter()
        .map(|hint| hint.kind)
        .collect()
}

#[test]
fn each_bug_gets_its_hint_and_no_other() {
    for (quirk, expected) in [
        (Quirk::None, &[][..]),
        (Quirk::Order([1, 0, 2, 3]), &[QuadrantOrder]),
        (Quirk::Order([0, 1, 3, 2]), &[QuadrantOrder]),
        (Quirk::HoleQuadrantFirst, &[HoleQuadrantFirst]),
        (Quirk::CentreLast, &[CentreLast]),
        (Quirk::FromOne, &[NumberedFromOne]),
        (Quirk::CountsSingleCells, &[NumberingGaps]),
        (Quirk::CounterByValue, &[CounterReset]),
        (Quirk::CounterResetPerQuadrant, &[CounterReset]),
        (Quirk::CounterReadAfterCalls, &[CounterReadLate]),
        (Quirk::CounterReadBetweenCalls, &[CounterReadLate]),
        (Quirk::OffsetForgotten, &[OffsetForgotten, WrongBlock]),
        (Quirk::BaseCaseOverwrites, &[BaseCaseOverwrites, WrongBlock]),
        (Quirk::CounterStuckInBaseCase, &[CounterStuck]),
        (Quirk::CounterPerCell, &[CounterPerCell]),
        (Quirk::OffsetAlwaysForgotten, &[OffsetForgotten]),
        (Quirk::BaseCaseMissing, &[BaseCaseMissing, WrongBlock]),
        (Quirk::SkipsTopRight, &[WrongBlock]),
    ] {
        for (n, hole) in [3, 4].into_iter().flat_map(|n| places(1 << n).map(move |hole| (n, hole)))
        {
            let board = tiler::tile(n, hole, quirk);
            assert_eq!(hints(&board, n, hole), expected, "{quirk:?}\n{}", tiler::text(&board));
        }
    }
}

#[test]
fn a_misplaced_hole_is_explained_if_it_can_be() {
    for (found, expected) in [
        ((2, 1), &[HoleTransposed][..]),
        ((0, 1), &[HoleFromOne]),
        ((2, 3), &[HoleFromOne]),
        ((6, 2), &[HoleFromBottom]),
        ((7, 7), &[]),
    ] {
        assert_eq!(hints(&tiler::reference(3, found), 3, (1, 2)), expected);
    }
}

#[test]
fn a_wrong_setup_is_explained() {
    assert_eq!(hints(&tiler::reference(2, (1, 2)), 4, (1, 2)), [SideIsN]);
    for hole in places(8) {
        let mut board = tiler::reference(3, hole);
        board[hole.0][hole.1] = 0;
        assert_eq!(hints(&board, 3, hole), [HoleUnmarked], "{hole:?}");
    }
}

#[test]
fn a_counter_passed_by_value_shows_on_the_smallest_board_that_it_breaks() {
    for hole in places(4) {
        assert_eq!(hints(&tiler::tile(2, hole, Quirk::CounterByValue), 2, hole), [CounterReset]);
    }
}

#[test]
fn a_hole_left_like_the_uncovered_cells_is_where_it_was_asked_for() {
    let text = "0 2 0 0\n2 2 1 0\n0 1 1 0\n0 0 0 0\n";
    let report = try_check(text, Some(problem(2, (0, 0)))).unwrap();
    assert_eq!(report.tiling.hole(), Some(plot_tiles::Cell::new(0, 0)));
    assert_eq!(report.tiling.faults()[0].cells.len(), 9);
}

#[test]
fn the_smallest_wrong_call_is_named() {
    let report = check(&tiler::text(&tiler::tile(3, (1, 2), Quirk::SkipsTopRight)));
    assert!(
        report.hints[0].message.ends_with("is for the 4×4 block at rows 0-3, columns 4-7"),
        "{:?}",
        report.hints
    );
    let mut board = tiler::reference(5, (1, 2));
    board[31][0] = 9999;
    assert!(
        check(&tiler::text(&board)).hints[0]
            .message
            .ends_with("is for the 2×2 block at rows 30-31, columns 0-1")
    );
}

#[test]
fn correct_programs_get_no_false_hint() {
    let mut rng = fastrand::Rng::with_seed(7);
    for hole in places(16) {
        assert_eq!(hints(&tiler::scrambled(4, hole, &mut rng), 4, hole), []);
        for colours in [3, 4, 10, 26] {
            let wrap = |row: Vec<i64>| row.into_iter().map(|label| label % colours).collect();
            assert_eq!(
                hints(&tiler::reference(4, hole).into_iter().map(wrap).collect(), 4, hole),
                []
            );
        }
    }
}

#[test]
fn the_first_difference_is_the_one_an_autograder_finds() {
    for (text, difference) in [
        ("-1 0\n0 0\n", "line 1, column 5: it expects \"0\" and finds the end of the line"),
        ("-1 00\n00\t00\n", "line 2, column 3: it expects \" 00\" and finds \"\\t00\""),
        (
            "-1 00\n00 00\nDone\n",
            "line 3, column 1: it expects the end of the output and finds \"Done\"",
        ),
    ] {
        let message = &check(text).hints[0].message;
        assert!(message.ends_with(difference), "{message}");
    }
}
