//! Outputs that show their writes: what was seen comes before what is inferred.

use plot_tiles::{Basis, Diagnosis, FindingKind};

use crate::run::{check, problem, try_check};
use crate::tiler::{self, Place};

/// The tiles of the 4×4 board with its hole at 1,2, of which the third has this last cell.
fn tiles(last: Place) -> [[Place; 3]; 5] {
    [
        [(1, 1), (2, 1), (2, 2)],
        [(0, 0), (0, 1), (1, 0)],
        [(0, 2), (0, 3), last],
        [(2, 0), (3, 0), (3, 1)],
        [(2, 3), (3, 2), (3, 3)],
    ]
}

fn listed(tiles: [[Place; 3]; 5]) -> Diagnosis {
    let line = |tile: [Place; 3]| tile.map(|(row, col)| format!("({row}, {col})")).join(" ") + "\n";
    try_check(tiles.map(line).concat(), Some(problem(2, (1, 2)))).unwrap()
}

fn after_each_step(tiles: [[Place; 3]; 5]) -> Diagnosis {
    let (mut board, mut text) = (vec![vec![0; 4]; 4], String::new());
    board[1][2] = -1;
    for (tile, number) in tiles.into_iter().zip(1..) {
        tile.into_iter().for_each(|(row, col)| board[row][col] = number);
        text += &(tiler::text(&board) + "\n");
    }
    try_check(text, Some(problem(2, (1, 2)))).unwrap()
}

#[test]
fn the_first_wrong_write_is_the_first_hint() {
    // The third tile takes a cell of the first, which the final board alone would blame.
    for report in [listed(tiles((1, 1))), after_each_step(tiles((1, 1)))] {
        let hint = &report.hints[0];
        assert_eq!((hint.kind, hint.basis), (FindingKind::WrongWrite, Basis::Observed));
        assert!(hint.message.starts_with("the 3rd tile goes wrong"), "{}", hint.message);
        assert_eq!(hint.call().map(|call| (call.top, call.left, call.size)), Some((0, 2, 2)));
        assert!(hint.message.contains("at row 1, column 1,"), "{}", hint.message);
        assert!(report.key().unwrap().starts_with("The first call that goes wrong"));
    }
}

#[test]
fn a_list_needs_no_problem_to_show_its_wrong_write() {
    let report = check("1 1 2 1 2 2\n0 0 0 1 1 0\n0 2 0 3 2 2\n2 0 3 0 3 1\n2 3 3 2 3 3\n");
    assert!(report.hints[0].message.starts_with("the 3rd tile goes wrong"), "{:?}", report.hints);
}

#[test]
fn right_steps_are_recorded_and_not_accused() {
    for report in [listed(tiles((1, 3))), after_each_step(tiles((1, 3)))] {
        assert_eq!(report.steps.len(), 5);
        assert!(report.hints.iter().all(|hint| hint.kind != FindingKind::WrongWrite));
    }
}
