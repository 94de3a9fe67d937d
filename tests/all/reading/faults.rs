use fastrand::Rng;
use plot_tiles::{Cell, Fault, FaultKind, Verdict};
use serde_json::json;

use crate::run::{Scratch, check, fixture, judged, problem, tiling, try_check};
use crate::tiler::{self, Board, places};

fn relabelled(board: &Board, label: impl Fn(i64) -> i64) -> Board {
    board
        .iter()
        .map(|row| row.iter().map(|&old| if old < 0 { old } else { label(old) }).collect())
        .collect()
}

#[test]
fn any_changed_cell_is_caught_and_located() {
    let mut rng = Rng::with_seed(5);
    for (n, hole) in [(2, (0, 0)), (2, (1, 2)), (3, (6, 3))] {
        for board in [tiler::reference(n, hole), tiler::scrambled(n, hole, &mut rng)] {
            let changes = places(1 << n)
                .flat_map(|place| (-1..=(1 << (2 * n)) / 3).map(move |label| (place, label)));
            // A new label on the hole is only another way to mark it.
            let is_change = |&((row, col), label): &((usize, usize), i64)| {
                label != board[row][col] && ((row, col) != hole || label < (1 << (2 * n)) / 3)
            };
            for ((row, col), label) in changes.filter(is_change) {
                let mut changed = board.clone();
                changed[row][col] = label;
                let text = tiler::text(&changed);
                let cell = Cell::new(row, col);
                let faults = tiling(&text).faults().to_vec();
                let is_located = |fault: &Fault| {
                    fault.kind != FaultKind::LabelReused && fault.cells.contains(&cell)
                };
                assert!(faults.iter().any(is_located), "{cell}\n{text}");
                assert!(faults.iter().all(|fault| {
                    fault.cells.first().is_none_or(|first| fault.line == first.row + 1)
                }));
            }
        }
    }
}

#[test]
fn any_relabelling_stays_valid() {
    let mut rng = Rng::with_seed(6);
    for round in 0..300 {
        let n = 2 + round % 3;
        let hole = (rng.usize(..1 << n), rng.usize(..1 << n));
        let mut labels: Vec<i64> = (0..*rng.choice(&[85, 100, 5000]).unwrap()).collect();
        rng.shuffle(&mut labels);
        let reference = tiler::reference(n, hole);
        let other = tiler::scrambled(n, hole, &mut rng);
        let same_tiles = tiler::edges(1 << n).all(|[a, b]| {
            (reference[a.0][a.1] == reference[b.0][b.1]) == (other[a.0][a.1] == other[b.0][b.1])
        });
        for (board, verdict) in [
            (reference, Verdict::Renumbered),
            (other, if same_tiles { Verdict::Renumbered } else { Verdict::Valid }),
        ] {
            let report = check(&tiler::text(&relabelled(&board, |label| labels[label as usize])));
            assert_eq!((report.verdict, report.expected), (verdict, Some(problem(n, hole))));
        }
    }
}

#[test]
fn each_kind_of_fault_is_found() {
    use FaultKind::*;
    let board = fixture("tests/fixtures/sample2.out");
    let edit = |from: &str, to: &str| board.replacen(from, to, 1);
    for (text, kinds) in [
        (edit("20 20\n", "20 21\n"), &[WrongCellCount, WrongCellCount][..]),
        ("-1 1 1 1\n2 2 3 3\n2 4 3 5\n4 4 5 5".into(), &[NotAnL]),
        (edit("02 02 03", "02 03 02"), &[InPieces, InPieces]),
        (board.replace("20", "02"), &[LabelReused]),
        (board.replace("03", "02"), &[LabelReused]),
        (board.replace("20", ".").replace("19", "."), &[Uncovered]),
        (edit("-1", "03"), &[NoHole, NotAnL]),
        (edit("20 20\n", "20 -1\n"), &[SeveralHoles, WrongCellCount]),
        (edit("04 04 05", "04 05"), &[RaggedRow]),
        (edit("04 04 05", "04 04 04 05"), &[RaggedRow]),
        (edit("19 19 20 20\n", "\n"), &[RaggedRow]),
        (
            board.lines().take(4).map(|line| format!("{line}\n")).collect(),
            &[WrongSize, WrongCellCount],
        ),
        (board.clone() + "21 21 21 21 21 21 21 21\n", &[WrongSize, WrongCellCount]),
    ] {
        let found: Vec<_> = check(&text).tiling.faults().iter().map(|fault| fault.kind).collect();
        assert_eq!(found, kinds, "{text}");
    }
    for (asked, kind) in [(problem(3, (4, 4)), WrongHole), (problem(4, (1, 2)), WrongSize)] {
        let report = try_check(&board, Some(asked)).unwrap();
        assert_eq!((report.verdict, report.tiling.faults()[0].kind), (Verdict::Invalid, kind));
    }
}

#[test]
fn shared_labels_are_told_from_an_unfilled_board() {
    let board = tiler::reference(3, (1, 2));
    let verdict = |label: fn(i64) -> i64| {
        let report = check(&tiler::text(&relabelled(&board, label)));
        (report.verdict, report.tiling.faults()[0].kind)
    };
    let shared = (Verdict::SharedLabels, FaultKind::LabelReused);
    let unfilled = (Verdict::Invalid, FaultKind::Uncovered);
    assert_eq!(verdict(|label| label % 10), shared);
    assert_eq!(verdict(|label| label % 3), shared);
    assert_eq!(
        verdict(|label| if label == 0 {
            0
        } else if label % 5 == 1 {
            1
        } else {
            2
        }),
        shared
    );
    assert_eq!(verdict(|_| 0), unfilled);
    assert_eq!(verdict(|_| 999), unfilled);
    assert_eq!(verdict(|label| if label > 10 { 0 } else { label }), unfilled);
    // A number that the counter reaches is a tile's, so it is not said to be missing.
    let flooded = (Verdict::Invalid, FaultKind::WrongCellCount);
    assert_eq!(verdict(|_| 7), flooded);
    assert_eq!(verdict(|label| label.min(15)), flooded);
    assert_eq!(verdict(|label| if label % 5 == 1 { 1 } else { label }), shared);
}

#[test]
fn a_right_answer_to_another_problem_says_which() {
    let mut board = tiler::reference(3, (1, 2));
    let other = |board: &Board, asked| judged(tiler::text(board), asked).unwrap().other_problem;
    for asked in [problem(3, (2, 1)), problem(4, (1, 2)), problem(2, (3, 3))] {
        assert_eq!(other(&board, Some(asked)), Some(problem(3, (1, 2))));
    }
    assert_eq!([other(&board, Some(problem(3, (1, 2)))), other(&board, None)], [None; 2]);
    board[7][7] = 16;
    assert_eq!(other(&board, Some(problem(4, (1, 2)))), None);
}

#[test]
fn check_underlines_the_students_own_lines() {
    let ran = Scratch::new()
        .pipe(format!("n? hole?\n{}", fixture("examples/broken.txt")), "check")
        .exits(1);
    ran.prints(
        "standard input:8:4\n  |\n8 | 14 11 11 15 19 16 16 20\n  |    ^^^^^ from row 6, column 1\n",
    );
}

#[test]
fn json_and_exit_codes_follow_the_verdict() {
    let scratch = Scratch::new();
    let found = &scratch.pipe(fixture("examples/broken.txt"), "check --json").exits(1).json()[0];
    assert_eq!(
        [&found["verdict"], &found["rows"], &found["cols"], &found["hole"]],
        [&json!("invalid"), &json!(8), &json!(8), &json!([5, 2])]
    );
    let fault = json!({"kind": "wrong-cell-count", "message": "tile `11` has 2 cells, not 3", "cells": [[6, 1], [6, 2]], "line": 7});
    assert_eq!(found["faults"][0], fault);
    assert_eq!(scratch.pipe("hello", "check --json").exits(2).json()[0]["verdict"], "unreadable");

    let textbook = fixture("tests/fixtures/textbook.out");
    scratch.pipe(&textbook, "check").ok().prints("renumbered");
    scratch.pipe(&textbook, "check --require reformatted").exits(1);
    scratch.pipe(&textbook, "check --require exact --dialect textbook").ok();
    scratch.write("asked.in", "3\n2 1\n");
    assert_eq!(
        scratch.pipe(&textbook, "check --problem asked.in --json").exits(1).json()[0]["hints"][0]["kind"],
        "hole-transposed"
    );
}
