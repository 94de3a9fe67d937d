//! The order of a program's writes, as its output shows it.

use crate::run::{problem, try_check};
use crate::tiler::{self, Board, Place, places};

const HOLE: Place = (3, 5);

type Tiles = Vec<(i64, Vec<Place>)>;

/// The reference's tiles in order, numbered from `first`.
fn tiles(first: i64) -> Tiles {
    let board = tiler::reference(3, HOLE);
    let cells = |tile| places(8).filter(|&(row, col)| board[row][col] == tile).collect();
    (0..21).map(|tile| (tile + first, cells(tile))).collect()
}

/// The same, but one cell of the 10th tile lands on the 7th.
fn broken(first: i64) -> Tiles {
    let mut tiles = tiles(first);
    tiles[9].1[0] = tiles[6].1[0];
    tiles[9].1.sort();
    tiles
}

fn board(tiles: &[(i64, Vec<Place>)]) -> String {
    let mut board: Board = vec![vec![0; 8]; 8];
    board[HOLE.0][HOLE.1] = -1;
    for (label, cells) in tiles {
        for &(row, col) in cells.iter() {
            board[row][col] = *label;
        }
    }
    tiler::text(&board)
}

/// The steps of a text, with those of one label joined, and the line of each tile's first.
fn steps(text: &str) -> (Tiles, Vec<usize>) {
    let steps = try_check(text, Some(problem(3, HOLE))).expect(text).steps;
    let tiles = steps.chunk_by(|a, b| a.label == b.label).map(|tile| {
        let cells = tile
            .iter()
            .flat_map(|step| &step.cells)
            .map(|&[row, col]| (row as usize, col as usize));
        ((tile[0].label.parse().unwrap(), cells.collect()), tile[0].line)
    });
    tiles.unzip()
}

fn each_cell(tiles: &[(i64, Vec<Place>)], line: fn(Place, i64) -> String) -> String {
    tiles.iter().flat_map(|(label, cells)| cells.iter().map(|&cell| line(cell, *label))).collect()
}

fn six(cells: &[Place]) -> String {
    cells.iter().map(|(row, col)| format!("{row} {col} ")).collect::<String>() + "\n"
}

#[test]
fn a_print_at_each_write_is_read_with_the_board_that_follows() {
    let traces: [fn(&Tiles) -> String; 6] = [
        |tiles| each_cell(tiles, |(row, col), label| format!("{row} {col} {label}\n")),
        |tiles| each_cell(tiles, |(row, col), label| format!("board[{row}][{col}] = {label}\n")),
        |tiles| {
            each_cell(tiles, |(row, col), label| {
                format!("tile {label} at {},{}\n", row + 1, col + 1)
            })
        },
        |tiles| tiles.iter().map(|(_, cells)| six(cells)).collect(),
        |tiles| tiles.iter().map(|(label, cells)| format!("{label}: {cells:?}\n")).collect(),
        |tiles| tiles.iter().map(|(_, cells)| format!("fill(0, 0, 8)\n{}", six(cells))).collect(),
    ];
    for tiles in [tiles(0), tiles(1), broken(0), broken(1)] {
        for trace in traces {
            for before in ["", "3 3 5\n", "Size? Hole? "] {
                let text = format!("{before}{}{}", trace(&tiles), board(&tiles));
                assert_eq!(steps(&text).0, tiles, "{text}");
            }
        }
    }
}

#[test]
fn a_trace_that_does_not_give_the_board_is_no_recording() {
    let tiles = tiles(0);
    let trace = |tiles| each_cell(tiles, |(row, col), label| format!("{row} {col} {label}\n"));
    let other = broken(0);
    for trace in [trace(&tiles[1..]), trace(&tiles[..20]), trace(&other), "0 0 8\n0 0 4\n".into()] {
        assert_eq!(steps(&(trace + &board(&tiles))).0, []);
    }
}

#[test]
fn boards_after_each_step_are_read_unless_some_are_left_out() {
    for tiles in [tiles(0), tiles(1), broken(1)] {
        let boards = |counts: &mut dyn Iterator<Item = usize>| {
            counts.map(|count| board(&tiles[..count]) + "\n").collect::<String>()
        };
        let lines = (0..21).map(|step| 1 + 9 * step).collect::<Vec<_>>();
        assert_eq!(steps(&boards(&mut (1..=21))), (tiles.clone(), lines));
        assert_eq!(steps(&boards(&mut (0..=21).chain([21]))).0, tiles);
        assert_eq!(steps(&boards(&mut (0..=21).step_by(3))).0, []);
    }
}

#[test]
fn a_list_is_read_in_its_order_with_what_it_writes_over() {
    let tiles = broken(0);
    let text: String = tiles.iter().map(|(_, cells)| six(cells)).collect();
    assert_eq!(steps(&text), (tiles, (1..=21).collect()));
}

#[test]
fn zeros_that_no_tile_got_are_not_taken_for_the_first_tile() {
    // The last tile takes a cell of the centre tile, and leaves one of its own bare.
    let mut tiles = tiles(0);
    tiles[20].1[0] = tiles[0].1[0];
    let text = (1..=21).map(|count| board(&tiles[..count])).collect::<Vec<_>>().join("\n");
    let (steps, _) = steps(&text);
    assert!(steps.iter().all(|step| step.0 != 0 || *step == tiles[0]), "{steps:?}");
}
