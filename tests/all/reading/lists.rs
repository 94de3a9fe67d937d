//! Lists of tiles, as three cells or as an elbow and a code.

use std::collections::BTreeMap;

use plot_tiles::{Cell, FaultKind, Report, Verdict};

use crate::run::{Scratch, fixture, problem, try_check};
use crate::tiler::{self, Board, Place, places};

type Tile = Vec<Place>;
type Form = fn(usize, &Tile) -> String;

/// In the order of their numbers.
fn tiles(board: &Board) -> Vec<Tile> {
    let mut tiles: BTreeMap<i64, Tile> = BTreeMap::new();
    places(board.len())
        .for_each(|(row, col)| tiles.entry(board[row][col]).or_default().push((row, col)));
    tiles.into_values().filter(|tile| tile.len() == 3).collect()
}

fn cells(tile: &Tile, between: &str, cell: fn(&Place) -> String) -> String {
    tile.iter().map(cell).collect::<Vec<_>>().join(between)
}

fn elbow(_: usize, tile: &Tile) -> String {
    let shares = |place: &Place| {
        tile.iter().filter(|other| other.0 == place.0 || other.1 == place.1).count()
    };
    let &(row, col) = tile.iter().find(|place| shares(place) == 3).unwrap();
    let (is_below, is_right) =
        (tile.iter().any(|cell| cell.0 > row), tile.iter().any(|cell| cell.1 > col));
    format!("{} {} {}\n", row + 1, col + 1, 1 + 2 * u8::from(is_below) + u8::from(is_right))
}

const FORMS: [Form; 8] = [
    elbow,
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
            let Report { verdict, tiling, .. } = try_check(&text, asked).expect(&text);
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
                try_check(&text, Some(problem(3, (0, 0)))).unwrap().verdict,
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
        for form in &FORMS[..5] {
            let text = listed(&tiles, *form);
            let report = try_check(&text, Some(problem(3, (1, 2)))).unwrap();
            let faults = report.tiling.faults();
            assert_eq!(faults.iter().map(|fault| fault.kind).collect::<Vec<_>>(), kinds, "{text}");
            assert_eq!((report.verdict, faults[0].line), (Verdict::Invalid, line), "{text}");
            let shown = report.excerpt(&faults[0]).map(|excerpt| excerpt.text).unwrap_or_default();
            assert_eq!(shown.contains(text.lines().nth(line - 1).unwrap()), kinds != [Uncovered]);
        }
    }
}

#[test]
fn every_command_reads_a_list() {
    let (scratch, board) = (Scratch::new(), tiler::reference(2, (3, 1)));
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
    let list = format!("Tiles:\n{}", listed(&tiles(&board), FORMS[2]));
    let verdict = |before: &str| try_check(format!("{before}{list}"), None).unwrap().verdict;
    assert_eq!(verdict("Calls:\n0 0 4 1 2 0\n0 0 2 1 1 1\n"), Verdict::Renumbered);
    assert_eq!(verdict(&tiler::text(&board)), Verdict::Reformatted);
    board[3][3] = 3;
    assert_eq!(verdict(&tiler::text(&board)), Verdict::Invalid);
}
