use plot_tiles::Cell;
use plot_tiles::HintKind::{self, *};

use super::programs::Run;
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
fn each_way_of_numbering_gets_its_hint_and_no_other() {
    for (quirk, expected) in [
        (Quirk::None, &[][..]),
        (Quirk::Order([1, 0, 2, 3]), &[QuadrantOrder]),
        (Quirk::Order([0, 1, 3, 2]), &[QuadrantOrder]),
        (Quirk::HoleQuadrantFirst, &[HoleQuadrantFirst]),
        (Quirk::ProofOrder, &[HoleQuadrantFirst]),
        (Quirk::CentreLast, &[CentreLast]),
        (Quirk::FromOne, &[NumberedFromOne]),
        (Quirk::CountsSingleCells, &[NumberingGaps]),
    ] {
        for hole in places(8) {
            assert_eq!(hints(&tiler::tile(3, hole, quirk), 3, hole), expected, "{quirk:?}");
        }
    }
    for hole in places(4) {
        assert_eq!(hints(&tiler::tile(2, hole, Quirk::ProofOrder), 2, hole), [HoleQuadrantFirst]);
    }
}

#[test]
fn each_classic_bug_is_named_first() {
    for (quirk, expected, words) in [
        (Quirk::CounterByValue, CounterReset, "own copy"),
        (Quirk::CounterResetPerQuadrant, CounterReset, "set back"),
        (Quirk::CounterReadAfterCalls, CounterReadLate, "local variable"),
        (Quirk::CounterReadBetweenCalls, CounterReadLate, "local variable"),
        (Quirk::CounterStuckInBaseCase, CounterStuck, "the base case"),
        (Quirk::CounterPerCell, CounterPerCell, "each cell"),
        (Quirk::OffsetForgotten, OffsetForgotten, "top and left"),
        (Quirk::OffsetAlwaysForgotten, OffsetForgotten, "top and left"),
        (Quirk::BaseCaseMissing, BaseCaseMissing, "2×2"),
        (Quirk::StrictRowTest, QuadrantTest, "> in place of >="),
        (
            Quirk::TopRightKeepsLeft,
            ChildOrigin,
            "top-right quadrant gets its parent's left column; it should get left + half",
        ),
    ] {
        for (n, hole) in [(3, (5, 2)), (3, (2, 7))] {
            let text = tiler::text(&tiler::tile(n, hole, quirk));
            let report = try_check(&text, Some(problem(n, hole))).unwrap();
            let cause = report.cause().unwrap_or_else(|| panic!("{quirk:?}\n{text}"));
            assert!(
                cause.kind == expected && cause.message.contains(words),
                "{quirk:?}: {}",
                cause.message
            );
        }
    }
}

#[test]
fn the_real_hole_for_all_quadrants_is_not_blamed_on_the_base_case() {
    for hole in [(5, 2), (0, 0), (3, 6)] {
        assert_eq!(hints(&tiler::tile(3, hole, Quirk::RealHoleForAll), 3, hole)[0], ChildHole);
    }
}

#[test]
fn two_bugs_that_print_the_same_are_both_named() {
    let kinds = hints(&tiler::tile(3, (5, 2), Quirk::BaseCaseOverwrites), 3, (5, 2));
    assert!(
        kinds[..2].contains(&BaseCaseOverwrites) && kinds[..2].contains(&ChildHole),
        "{kinds:?}"
    );
}

#[test]
fn two_slips_in_one_program_are_both_named() {
    let run = |mutations: &[_]| Run::of(1, 3, (5, 2), mutations).unwrap();
    let all = run(&[]).mutations;
    let of = |kind| all.iter().filter(move |(_, own)| **own == kind).map(|(mutation, _)| *mutation);
    // The bottom-right call is missing, and the bottom-left one lacks its row's offset.
    let pair = [of(CallMissing).next_back().unwrap(), of(ChildOrigin).nth_back(5).unwrap()];
    let kinds = hints(&run(&pair).board, 3, (5, 2));
    assert!(kinds.contains(&CallMissing) && kinds.contains(&ChildOrigin), "{kinds:?}");
}

#[test]
fn letters_for_labels_still_show_the_slip() {
    let mut board = tiler::tile(3, (5, 2), Quirk::BaseCaseMissing);
    let letter = |number| match number {
        -1 => "#".into(),
        0 => ".".into(),
        _ => char::from(b'a' + number as u8).to_string(),
    };

    [(3, 3), (3, 4), (4, 4)].into_iter().for_each(|(row, col)| board[row][col] = 9);
    let report = check(&tiler::print(&board, letter, " ", |_, row| row + "\n"));
    assert_eq!(report.cause().map(|hint| hint.kind), Some(BaseCaseMissing), "{:?}", report.hints);
}

#[test]
fn a_board_of_the_wrong_size_is_explained() {
    let board = tiler::reference(3, (1, 2));
    let cut = |rows: usize, cols: usize| -> Board {
        let cell =
            |row: usize, col: usize| *board.get(row).and_then(|row| row.get(col)).unwrap_or(&0);
        (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect()
    };
    for (rows, cols) in [(7, 8), (8, 7), (7, 7), (9, 8)] {
        assert_eq!(hints(&cut(rows, cols), 3, (1, 2)), [PrintBounds], "{rows}×{cols}");
    }
    assert_eq!(hints(&cut(9, 9), 3, (1, 2)), [PrintBounds, SideMiscomputed]);
    // 2 * 3 is 6, and so is 2 ^ 4 in Java.
    assert_eq!(hints(&cut(6, 6), 3, (1, 2)), [SideMiscomputed]);
    let report = try_check(tiler::text(&cut(6, 6)), Some(problem(4, (1, 2)))).unwrap();
    assert!(report.hints[0].message.contains("exclusive or"), "{:?}", report.hints);
}

#[test]
fn rows_that_are_one_list_are_explained() {
    let board = tiler::reference(3, (1, 2));
    let last_written = |col: usize| board.iter().map(|row| row[col]).max().unwrap();
    assert_eq!(hints(&vec![(0..8).map(last_written).collect(); 8], 3, (1, 2)), [RowsAliased]);
}

#[test]
fn a_right_tile_00_is_not_blamed_for_a_fault_elsewhere() {
    for stray in [0, 7, -1] {
        let mut board = tiler::reference(3, (1, 2));
        board[7][7] = stray;
        let report = try_check(tiler::text(&board), Some(problem(3, (1, 2)))).unwrap();
        let blamed: Vec<_> = report.tiling.faults().iter().flat_map(|fault| &fault.cells).collect();
        for (row, col) in [(3, 4), (4, 3), (4, 4)] {
            assert!(!blamed.contains(&&Cell::new(row, col)), "{:?}", report.tiling.faults());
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
    for hole in places(8).step_by(7) {
        let mut board = tiler::reference(3, hole);
        board[hole.0][hole.1] = 0;
        assert_eq!(hints(&board, 3, hole), [HoleUnmarked], "{hole:?}");
    }
}

#[test]
fn a_hole_left_like_the_uncovered_cells_is_where_it_was_asked_for() {
    let text = "0 2 0 0\n2 2 1 0\n0 1 1 0\n0 0 0 0\n";
    let report = try_check(text, Some(problem(2, (0, 0)))).unwrap();
    assert_eq!(report.tiling.hole(), Some(Cell::new(0, 0)));
    assert_eq!(report.tiling.faults()[0].cells.len(), 9);
}

#[test]
fn where_no_slip_fits_the_first_wrong_call_is_named() {
    let mut board = tiler::tile(3, (1, 2), Quirk::Order([3, 2, 1, 0]));
    // Tile 7 is the bottom-left quadrant's first 2×2 block. Tile 20 is the last of all.
    board[7][3] = 99;
    board[0][0] = 7;
    let report = check(&tiler::text(&board));
    let [hint] = &report.hints[..] else { panic!("{:?}", report.hints) };
    let call = hint.call.unwrap();
    assert_eq!(
        (hint.kind, call.top, call.left, call.size, call.hole),
        (WrongBlock, 6, 2, 2, Cell::new(6, 2))
    );
    assert!(
        hint.message.contains("belongs on 6,3; 7,2 and 7,3, but `07` is on 0,0; 6,3 and 7,2"),
        "{}",
        hint.message
    );
}

#[test]
fn a_hole_that_is_not_marked_follows_from_the_tiles() {
    let mut board = tiler::tile(3, (5, 2), Quirk::CounterStuckInBaseCase);
    board[5][2] = 0;
    assert_eq!(check(&tiler::text(&board)).cause().map(|hint| hint.kind), Some(CounterStuck));
}

#[test]
fn correct_programs_get_no_false_hint() {
    let mut rng = fastrand::Rng::with_seed(7);
    for hole in places(16).step_by(23) {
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
