//! Lists of tiles, as three cells or as an elbow and a code.

use std::collections::BTreeMap;

use fastrand::Rng;
use plot_tiles::{Cell, Diagnosis, FaultKind, Verdict};

use crate::run::{Scratch, fixture, judged, problem, try_check};
use crate::tiler::{self, Board, Place, places};

type Tile = Vec<Place>;
type Form = fn(usize, &Tile) -> String;

/// In the order of their numbers.
fn tiles(board: &Board) -> Vec<Tile> {
    let mut tiles: BTreeMap<i64, Tile> = BTreeMap::new();
    for (row, col) in places(board.len()) {
        tiles.entry(board[row][col]).or_default().push((row, col));
    }
    tiles.into_values().filter(|tile| tile.len() == 3).collect()
}

fn cells(tile: &Tile, between: &str, cell: fn(&Place) -> String) -> String {
    tile.iter().map(cell).collect::<Vec<_>>().join(between)
}

fn elbow(_: usize, tile: &Tile) -> String {
    let (_, (row, col), empty) = parts(tile);
    format!("{} {} {}\n", row + 1, col + 1, empty + 1)
}

fn elbow_from_zero(_: usize, tile: &Tile) -> String {
    let (_, (row, col), empty) = parts(tile);
    format!("{row} {col} {}\n", empty + 1)
}

const FORMS: [Form; 9] = [
    elbow,
    elbow_from_zero,
    |_, tile| cells(tile, " ", |(row, col)| format!("{} {}", row + 1, col + 1)) + "\n",
    |_, tile| cells(tile, " ", |(row, col)| format!("{row} {col}")) + "\n",
    |k, tile| format!("Tile {k}: {}\n", cells(tile, ", ", |cell| format!("{cell:?}"))),
    |k, tile| format!("{k}: {tile:?}\n"),
    |_, tile| cells(tile, "", |(row, col)| format!("（{row}，{col}）")) + "\n",
    |k, tile| format!("Tile {k}\n{}\n", cells(tile, "\n", |cell| format!("  {cell:?}"))),
    |_, tile| format!("[{}]\n\n", cells(tile, "\n ", |(row, col)| format!("[{row} {col}]"))),
];

fn listed(tiles: &[Tile], form: Form) -> String {
    tiles.iter().enumerate().map(|(index, tile)| form(index, tile)).collect()
}

#[test]
fn a_list_has_its_side_its_hole_and_its_order() {
    for (n, hole) in
        (1..=3).flat_map(|n| places(1 << n).step_by(2 * n as usize - 1).map(move |hole| (n, hole)))
    {
        let mut tiles = tiles(&tiler::reference(n, hole));
        tiles.reverse();
        for (form, asked) in
            FORMS.into_iter().flat_map(|form| [(form, Some(problem(n, hole))), (form, None)])
        {
            // So few numbers may be the assignment's input or a grid, unless a problem says otherwise.
            let text = listed(&tiles, form);
            if asked.is_none() && n == 1 && (text.len() < 7 || text.lines().count() > 1) {
                continue;
            }
            let Diagnosis { verdict, tiling, .. } = judged(&text, asked).expect(&text);
            assert_eq!(
                (verdict, tiling.problem()),
                (Verdict::Renumbered, Some(problem(n, hole))),
                "{text}"
            );
            let (row, col) = tiles[tiles.len() - 1][0];
            assert_eq!(tiling.label_at(Cell::new(row, col)), Some((tiles.len() - 1).to_string()));
        }
    }
}

#[test]
fn another_tiling_is_valid_among_prompts_and_after_the_empty_board() {
    let board = fixture("tests/fixtures/other-tiling.txt");
    let board: Board = board
        .lines()
        .map(|row| row.split(' ').map(|label| label.parse().unwrap()).collect())
        .collect();
    let empty: Board =
        board.iter().map(|row| row.iter().map(|&label| label.min(0)).collect()).collect();
    for form in FORMS {
        for before in ["Size? Hole?\n".into(), "3\n0 0\n".into(), tiler::text(&empty) + "Tiles:\n"]
        {
            let text = format!("{before}{}Used 21 tiles\n", listed(&tiles(&board), form));
            assert_eq!(
                judged(&text, Some(problem(3, (0, 0)))).unwrap().verdict,
                Verdict::Valid,
                "{text}"
            );
        }
    }
}

#[test]
fn faults_point_into_the_list() {
    use FaultKind::*;
    type Damage = fn(&mut Vec<Tile>);
    let cases: [(Damage, &[FaultKind], usize); 5] = [
        (|tiles| tiles.push(tiles[3].clone()), &[Overlap], 22),
        (|tiles| tiles[20] = vec![(7, 7), (7, 8), (8, 7)], &[OffBoard, Uncovered], 21),
        (|tiles| tiles[20] = vec![(6, 6), (6, 7), (7, 7)], &[Overlap, Uncovered], 21),
        (|tiles| tiles.truncate(20), &[Uncovered], 1),
        (|tiles| tiles[2] = vec![(0, 1), (1, 0), (1, 1)], &[Overlap, Uncovered], 3),
    ];
    for (damage, kinds, line) in cases {
        let mut tiles = tiles(&tiler::reference(3, (1, 2)));
        damage(&mut tiles);
        for form in &FORMS[..6] {
            let text = listed(&tiles, *form);
            let report = try_check(&text, Some(problem(3, (1, 2)))).unwrap();
            let faults = report.tiling.faults();
            assert_eq!(faults.iter().map(|fault| fault.kind).collect::<Vec<_>>(), kinds, "{text}");
            assert_eq!((report.verdict, faults[0].line), (Verdict::Invalid, line), "{text}");
            let shown = report.faults[0].1.clone().map(|excerpt| excerpt.text).unwrap_or_default();
            assert_eq!(shown.contains(text.lines().nth(line - 1).unwrap()), kinds != [Uncovered]);
        }
    }
}

#[test]
fn every_command_reads_a_list() {
    let scratch = Scratch::new();
    let board = tiler::reference(2, (3, 1));
    let list = listed(&tiles(&board), elbow);
    assert_eq!(scratch.pipe(&list, "solve").ok().stdout, tiler::text(&board));
    for command in ["draw --format png", "frames --sequence tiles --format gif"] {
        let [from_list, solved] =
            [&list, "2 3 1"].map(|text| scratch.pipe(text, &format!("{command} -o -")).ok().bytes);
        assert!(from_list == solved, "{command}");
    }
    scratch.pipe(&list, "check -n 3 --hole 3,1").exits(1).prints("4 rows of 4 cells");
    scratch.pipe(&list, "check -n 2 --hole 1,3").exits(1).prints("the hole is at 3,1");
}

#[test]
fn a_list_is_the_answer_after_a_trace_but_not_beside_a_grid() {
    let mut board = tiler::reference(2, (1, 2));
    let list = format!("Tiles:\n{}", listed(&tiles(&board), FORMS[3]));
    let verdict = |before: &str| judged(format!("{before}{list}"), None).unwrap().verdict;
    assert_eq!(verdict("Calls:\n0 0 4 1 2 0\n0 0 2 1 1 1\n"), Verdict::Renumbered);
    assert_eq!(verdict(&tiler::text(&board)), Verdict::Reformatted);
    board[3][3] = 3;
    assert_eq!(verdict(&tiler::text(&board)), Verdict::Invalid);
}

/// The top left of a tile's box, its elbow, and its empty corner in reading order.
fn parts(tile: &Tile) -> (Place, Place, usize) {
    let top = tile[0].0;
    let left = tile[0].1.min(tile[1].1);
    let corner = |index: usize| (top + index / 2, left + index % 2);
    let empty = (0..4).find(|&index| !tile.contains(&corner(index))).unwrap();
    ((top, left), corner(3 - empty), empty)
}

#[test]
fn a_cell_and_a_code_are_read_in_the_one_way_that_tiles_the_board() {
    let codes = ["1 2 3 4", "0 1 2 3", "3 1 2 4", "0 1 3 2", "UL UR LL LR", "BR BL TR TL"];
    let mut rng = Rng::with_seed(9);
    for (n, codes) in [2, 2, 2, 3, 3, 5].into_iter().flat_map(|n| codes.map(|codes| (n, codes))) {
        let hole = (rng.usize(..1 << n), rng.usize(..1 << n));
        let mut tiles = tiles(&tiler::reference(n, hole));
        for (from, is_elbow) in [(0, true), (1, true), (0, false), (1, false)] {
            rng.shuffle(&mut tiles);
            let line = |tile| {
                let (corner, elbow, empty) = parts(tile);
                let (row, col) = if is_elbow { elbow } else { corner };
                format!("{} {} {}\n", row + from, col + from, codes.split(' ').nth(empty).unwrap())
            };
            let text: String = tiles.iter().map(line).collect();
            for asked in [None, Some(problem(n, hole))] {
                let report = judged(&text, asked);
                // Along a diagonal of 4×4, the same numbers tile the board in two ways.
                if report.is_err()
                    && n == 2
                    && !is_elbow
                    && (hole.0 == hole.1 || hole.0 + hole.1 == 3)
                {
                    continue;
                }
                let report = report.expect(&text);
                let found = (report.verdict, report.tiling.problem());
                assert_eq!(found, (Verdict::Renumbered, Some(problem(n, hole))), "{text}");
            }
        }
    }
}

#[test]
fn a_list_in_an_unknown_form_is_not_judged() {
    let forms: [fn(usize, Place, usize) -> String; 7] = [
        |_, (row, col), empty| {
            format!("{} at ({} {})\n", ["UL", "UR", "LL", "LR"][empty], 50 * col, 50 * row)
        },
        |_, (row, col), empty| format!("{row} {col} {}\n", 90 * empty),
        |_, (row, col), empty| format!("{row} {col} {}\n", ["A", "B", "C", "D"][empty]),
        |_, (row, col), empty| {
            format!("{row}, {col}: {}\n", ["north", "east", "south", "west"][empty])
        },
        |k, (row, col), empty| format!("{k} {row} {col} {empty}\n"),
        |_, (row, col), empty| format!("{row} {col} {} {}\n", empty / 2, empty % 2),
        |_, (row, col), empty| format!("({row}, {col}, {empty}), "),
    ];
    let mut misread = String::new();
    for (n, hole) in [(2, (1, 2)), (2, (3, 0)), (3, (2, 5)), (3, (7, 7)), (4, (9, 6))] {
        for form in forms {
            let line = |(k, tile)| form(k, parts(tile).0, parts(tile).2);
            let text: String =
                tiles(&tiler::reference(n, hole)).iter().enumerate().map(line).collect();
            for asked in [None, Some(problem(n, hole))] {
                if let Ok(Diagnosis { verdict, tiling, .. }) = judged(&text, asked) {
                    misread += &format!(
                        "{verdict}, {}×{}, {asked:?}\n{text}\n",
                        tiling.rows(),
                        tiling.cols()
                    );
                }
            }
        }
    }
    assert!(misread.is_empty(), "{misread}");
}

#[test]
fn any_list_passes_only_for_the_problem_that_it_tiles() {
    let mut rng = Rng::with_seed(10);
    for _ in 0..1500 {
        let [(n, hole), asked] = [(); 2].map(|()| {
            let n = rng.u32(1..=3);
            (n, (rng.usize(..1 << n), rng.usize(..1 << n)))
        });
        let mut tiles = tiles(&tiler::reference(n, hole));
        let count = tiles.len();
        rng.shuffle(&mut tiles);
        tiles.truncate(rng.usize(1..=2 * count));
        let form = rng.usize(..FORMS.len());
        let mut is_right = tiles.len() == count && asked == (n, hole);
        if form > 1 && rng.bool() {
            let moved = (rng.usize(..9), rng.usize(..9));
            is_right &= std::mem::replace(&mut tiles[0][rng.usize(..3)], moved) == moved;
        }
        let text = listed(&tiles, FORMS[form]);
        let Ok(report) = judged(&text, Some(problem(asked.0, asked.1))) else { continue };
        // One tile alone may be counted from 0 or from 1.
        assert!(
            tiles.len() == 1 && asked.0 == 1 || is_right == (report.verdict < Verdict::Invalid),
            "{asked:?}\n{text}"
        );
    }
}

#[test]
fn a_row_that_is_cut_off_is_no_listed_tile() {
    assert!(judged("01 01 02 02 06 06\n", Some(problem(3, (2, 2)))).is_err());
    // A true tile that lies on the hole is a fault.
    let report = judged("1 1 1 2 2 2\n", Some(problem(3, (1, 1)))).unwrap();
    assert_eq!(report.tiling.faults()[0].kind, FaultKind::NoHole);
}

#[test]
fn a_list_in_an_unknown_notation_is_no_broken_board() {
    let forms: [Form; 3] = [
        |_, tile| {
            cells(tile, " ", |(row, col)| format!("{}{}", (b'a' + *col as u8) as char, row + 1))
        },
        |number, tile| format!("{}.5 {}.5 {}", tile[0].0, tile[0].1, 90 * (number % 4)),
        |number, tile| {
            format!("{} {number}", cells(tile, " ", |(row, col)| format!("{row} {col}")))
        },
    ];
    for (n, hole) in [(2, (1, 2)), (3, (5, 2)), (4, (10, 10))] {
        let tiles = tiles(&tiler::reference(n, hole));
        for (form, asked) in
            forms.iter().flat_map(|form| [(form, None), (form, Some(problem(n, hole)))])
        {
            let text: String = (0..).zip(&tiles).map(|(at, tile)| form(at, tile) + "\n").collect();
            assert!(try_check(&text, asked).is_err(), "{text}");
        }
    }
}
