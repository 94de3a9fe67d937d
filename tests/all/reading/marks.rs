//! Which label is the hole, and which means "not yet covered".

use plot_tiles::{Cell, FaultKind, Verdict};

use crate::run::{judged, problem, tiling};
use crate::tiler::{self, Quirk, places, print};

#[test]
fn each_usual_hole_mark_passes_on_the_smallest_boards() {
    let labels: [fn(i64) -> String; 3] = [
        |tile| format!("{tile:02}"),
        |tile| (tile + 1).to_string(),
        |tile| char::from(b'A' + tile as u8).into(),
    ];
    for (n, hole) in (1..=2).flat_map(|n| places(1 << n).map(move |hole| (n, hole))) {
        for mark in ["-1", "0", "X", "x", "#", "*", ".", "-", "_", "@", "None", "XX", "99", " ", ""]
        {
            for (label, (width, between)) in labels
                .into_iter()
                .flat_map(|label| [(2, " "), (0, "\t"), (0, " ")].map(|style| (label, style)))
            {
                if mark == "0" && label(0) == "00" {
                    continue;
                }
                let cell =
                    |tile| format!("{:>width$}", if tile < 0 { mark.into() } else { label(tile) });
                let text = print(&tiler::reference(n, hole), cell, between, |_, row| row + "\n");
                let report = judged(&text, Some(problem(n, hole))).expect(&text);
                assert!(report.verdict <= Verdict::Renumbered, "{hole:?}\n{text}");
            }
        }
    }
}

#[test]
fn shared_labels_are_that_at_every_hole() {
    for (n, hole) in
        (2..=3).flat_map(|n| places(1 << n).step_by(2 * n as usize - 3).map(move |hole| (n, hole)))
    {
        let board = tiler::reference(n, hole);
        let orientation = |tile| {
            let cells: Vec<_> =
                places(1 << n).filter(|&(row, col)| board[row][col] == tile).collect();
            2 * i64::from(cells[1].0 > cells[0].0)
                + i64::from(cells[2].1 > cells[0].1.min(cells[1].1))
        };
        let depths = tiler::tile(n, hole, Quirk::CounterByValue);
        let depth = |tile| {
            places(1 << n)
                .find(|&(row, col)| board[row][col] == tile)
                .map_or(0, |(row, col)| depths[row][col])
        };
        let schemes: [&dyn Fn(i64) -> i64; 5] =
            [&|tile| tile % 2, &|tile| tile % 3, &|tile| tile % 4, &orientation, &depth];
        for (scheme, (first, mark)) in schemes
            .into_iter()
            .flat_map(|scheme| [(0, -1), (1, -1), (1, 0)].map(|way| (scheme, way)))
        {
            let cell = |tile| if tile < 0 { mark } else { scheme(tile) + first }.to_string();
            let text = print(&board, cell, " ", |_, row| row + "\n");
            let kinds: Vec<_> = tiling(&text).fault_counts().keys().copied().collect();
            assert_eq!(kinds, [FaultKind::LabelReused], "{text}");
        }
    }
}

#[test]
fn a_colour_code_on_the_hole_is_shared_too() {
    let mut board = tiler::reference(3, (2, 5));
    for label in board.iter_mut().flatten() {
        *label = 1 + *label % 5;
    }
    let beside = [board[1][5], board[3][5], board[2][4], board[2][6]];
    board[2][5] = (1..=5).find(|code| !beside.contains(code)).unwrap();
    let report = judged(tiler::text(&board), Some(problem(3, (2, 5)))).unwrap();
    assert_eq!(
        (report.verdict, report.tiling.hole()),
        (Verdict::SharedLabels, Some(Cell::new(2, 5)))
    );
}

#[test]
fn tile_zero_stays_a_tile_when_tile_one_is_written_over() {
    let text = tiler::text(&tiler::tile(3, (1, 2), Quirk::OffsetForgotten));
    assert_eq!(tiling(&text).label_at(Cell::new(4, 4)).as_deref(), Some("00"), "{text}");
}

#[test]
fn tile_zero_stays_a_tile_whatever_is_wrong_elsewhere() {
    for quirk in [Quirk::None, Quirk::CentreLast, Quirk::HoleQuadrantFirst] {
        let board = tiler::tile(3, (1, 2), quirk);
        let zero: Vec<_> = places(8).filter(|&(row, col)| board[row][col] == 0).collect();
        let is_far = |&(row, col): &(usize, usize)| {
            zero.iter().all(|cell| cell.0.abs_diff(row) + cell.1.abs_diff(col) > 1)
        };
        for ((row, col), label) in
            places(8).filter(is_far).flat_map(|place| [(place, 0), (place, -1), (place, 9)])
        {
            let mut broken = board.clone();
            broken[row][col] = label;
            let (text, (top, left)) = (tiler::text(&broken), zero[0]);
            assert_eq!(
                tiling(&text).label_at(Cell::new(top, left)).as_deref(),
                Some("00"),
                "{text}"
            );
        }
    }
}

#[test]
fn what_is_left_of_tile_zero_is_not_the_hole() {
    let mut rng = fastrand::Rng::with_seed(8);
    for (hole, unwritten) in places(8).flat_map(|hole| [0, 1, 3, 9].map(|count| (hole, count))) {
        // The board starts as -1, a tile covers the hole, and others cover two cells of tile 0.
        let mut board = tiler::reference(3, hole);
        let zero = places(8).filter(|&(row, col)| board[row][col] == 0).collect::<Vec<_>>();
        for (row, col) in [hole, zero[1], zero[2]] {
            board[row][col] = rng.i64(1..21);
        }
        let mut others =
            places(8).filter(|place| ![hole, zero[0]].contains(place)).collect::<Vec<_>>();
        rng.shuffle(&mut others);
        for &(row, col) in &others[..unwritten] {
            board[row][col] = -1;
        }
        let text = tiler::text(&board);
        let found = judged(&text, Some(problem(3, hole))).unwrap().tiling.hole();
        assert_ne!(found, Some(Cell::new(zero[0].0, zero[0].1)), "{text}");
    }
}

#[test]
fn a_whole_number_among_fractions_is_a_label() {
    let label = |tile: i64| match tile {
        -1 => "-1.0".into(),
        0 | 1 | 6 | 11 | 16 => "1.0".into(),
        _ => format!("0.{}3", 37 * tile),
    };
    let text = print(&tiler::reference(3, (2, 5)), label, "\t", |_, row| row + "\n");
    assert_eq!(judged(&text, None).unwrap().verdict, Verdict::SharedLabels);
}

#[test]
fn minus_one_is_the_hole_beside_one_cell_of_none() {
    for (text, hole) in
        [("00 None\n00 -1\n", Cell::new(1, 1)), ("00 -1\n00 None\n", Cell::new(0, 1))]
    {
        assert_eq!(tiling(text).hole(), Some(hole));
    }
}
