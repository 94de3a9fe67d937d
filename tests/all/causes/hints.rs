use plot_tiles::FindingKind::{self, *};
use plot_tiles::{Basis, Cell, Checker, Dialect, ReadOptions};

use crate::run::{check, fixture, problem, try_check};
use crate::tiler::{self, Board, Place, Quirk, places};

fn hints(board: &Board, n: u32, asked: Place) -> Vec<FindingKind> {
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
        (Quirk::OffsetForgotten, OffsetForgotten, "offset"),
        (Quirk::OffsetAlwaysForgotten, OffsetForgotten, "offset"),
        (Quirk::BaseCaseMissing, BaseCaseMissing, "too early"),
        (Quirk::StrictRowTest, QuadrantTest, "`>` in place of `>=`"),
        (
            Quirk::TopRightKeepsLeft,
            ChildOrigin,
            "top-right quadrant gets the wrong corner. The column is that of the quadrant across the middle",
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
fn where_many_slips_fit_only_what_is_seen_is_told() {
    let report = check(&tiler::text(&tiler::tile(3, (5, 2), Quirk::BaseCaseOverwrites)));
    let told = Vec::from_iter(report.hints.iter().map(|hint| (hint.kind, hint.basis)));
    assert_eq!(told, [(BaseCaseOverwrites, Basis::Observed), (WrongBlock, Basis::Observed)]);
}

#[test]
fn letters_for_labels_still_show_the_slip() {
    let text = "........\n.BB..CC.\n.B....C.\n...AA...\n....A...\n.D#...E.\n.DD..EE.\n........\n";
    assert_eq!(check(text).cause().map(|hint| hint.kind), Some(BaseCaseMissing));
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
    let call = hint.call().unwrap();
    assert_eq!(
        (hint.kind, call.top, call.left, call.size, call.hole),
        (WrongBlock, 6, 2, 2, Cell::new(6, 2))
    );
    assert!(
        hint.message.contains("tile `07` belongs on (6,3), (7,2) and (7,3), but (7,3) holds `99`"),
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
fn every_correct_tiling_that_is_not_exact_is_told_what_to_change() {
    let first = |text: &str| {
        let report = check(text);
        assert!(report.hints.iter().all(|hint| hint.basis == Basis::Observed), "{text}");
        report.hints.first().map(|hint| hint.kind)
    };
    assert_eq!(first(&fixture("tests/fixtures/other-tiling.txt")), Some(OtherTiling));
    for hole in places(16).step_by(23) {
        let board = tiler::reference(4, hole);
        let relabelled = |label: &dyn Fn(i64) -> String| {
            let cell = |number| if number < 0 { "-1".into() } else { label(number) };
            first(&tiler::print(&board, cell, " ", |_, row| row + "\n"))
        };
        for colours in [3, 4, 10, 26] {
            assert_eq!(relabelled(&|number| (number % colours).to_string()), Some(TileLabels));
        }
        assert_eq!(relabelled(&|number| format!("t{number}")), Some(TileLabels));
        assert_eq!(relabelled(&|number| (number * 2 % 85).to_string()), Some(TileOrder));
        assert_eq!(relabelled(&|number| number.to_string()), Some(FirstDifference));
    }
    let list = "1 1 2 1 2 2\n0 0 0 1 1 0\n0 2 0 3 1 3\n2 0 3 0 3 1\n2 3 3 2 3 3\n";
    let report = try_check(list, Some(problem(2, (1, 2)))).unwrap();
    assert_eq!(Vec::from_iter(report.hints.iter().map(|hint| hint.kind)), [TileList]);
}

#[test]
fn a_right_answer_to_another_problem_gets_no_cause() {
    // 8 is 2 * 4, and 4 is n itself.
    for (n, hole) in [(3, (1, 2)), (2, (1, 2)), (4, (3, 5))] {
        assert_eq!(hints(&tiler::reference(n, hole), 4, (10, 10)), []);
    }
    assert_eq!(hints(&tiler::reference(3, (1, 2)), 4, (1, 2)), []);
    assert_eq!(hints(&tiler::tile(3, (6, 6), Quirk::FromOne), 3, (1, 2)), []);
}

#[test]
fn a_marked_hole_is_never_called_unmarked() {
    for hole in places(8) {
        let mut board = tiler::reference(3, hole);
        for centre in [(3, 3), (3, 4), (4, 3), (4, 4)].into_iter().filter(|&cell| cell != hole) {
            board[centre.0][centre.1] = 0;
        }
        assert!(!hints(&board, 3, hole).contains(&HoleUnmarked), "{hole:?}");
    }
}

#[test]
fn causes_with_one_trace_in_every_program_need_no_search() {
    let mut board = vec![vec![1; 8]; 8];
    board[0][1] = -1;
    assert_eq!(hints(&board, 3, (0, 1))[0], CounterStuck);
    [(1, 2), (2, 1), (2, 2)].into_iter().for_each(|(row, col)| board[row][col] = 6);
    assert_eq!(hints(&board, 3, (0, 1)), [BaseCaseOverwrites]);
}

#[test]
fn an_inferred_cause_is_worded_as_one_and_explains_its_names() {
    for quirk in [Quirk::TopRightKeepsLeft, Quirk::StrictRowTest, Quirk::CounterStuckInBaseCase] {
        let report = check(&tiler::text(&tiler::tile(3, (5, 2), quirk)));
        for (place, hint) in report.hints.iter().enumerate() {
            assert_eq!(hint.basis, if place == 0 { Basis::Inferred } else { Basis::Alternative });
            assert!(hint.message.starts_with("this is what happens when "), "{}", hint.message);
            assert_eq!(hint.message.contains("+ half"), hint.message.contains("`half` is half"));
            assert!(hint.sentence().split(' ').count() <= 25 && !hint.sentence().contains('+'));
        }
    }
}

#[test]
fn the_first_wrong_tile_of_the_example_is_found_under_a_later_one() {
    let key = check(&fixture("examples/broken.txt")).key().unwrap();
    assert!(key.contains("tile, 11,"), "{key}");
    // With the hole at 3,5, the example's tile 09 covers the hole and leaves a 0 beside tile 00.
    let mut board = tiler::reference(3, (3, 5));
    board[3][4] = 0;
    let key = check(&tiler::text(&board)).key().unwrap();
    assert!(key.contains("tile, 09,"), "{key}");
}

#[test]
fn a_shared_checker_gives_the_hints_of_single_checks() {
    let checker = Checker::new(Dialect::Assignment);
    for quirk in [Quirk::StrictRowTest, Quirk::CounterByValue, Quirk::StrictRowTest] {
        let text = tiler::text(&tiler::tile(3, (5, 2), quirk));
        for asked in [None, Some(problem(3, (5, 2))), Some(problem(3, (2, 5)))] {
            let output = || {
                let input = plot_tiles::read(text.as_bytes(), &ReadOptions::default()).unwrap();
                input.into_output().unwrap()
            };
            let alone = output().check(asked, Dialect::Assignment);
            assert_eq!(checker.check(output(), asked).hints, alone.hints);
        }
    }
}

#[test]
fn the_first_difference_is_the_one_an_autograder_finds() {
    for (text, difference) in [
        ("-1 0\n0 0\n", "line 1, column 5 has the end of the line where the reference has \"0\""),
        ("-1 00\n00\t00\n", "line 2, column 3 has \"<tab>00\" where the reference has \" 00\""),
        ("-1 00\n00 00\nDone\n", "line 3, column 1 has \"Done\" where the reference has the end"),
    ] {
        let message = &check(text).hints[0].message;
        assert!(message.contains(difference), "{message}");
    }
}
