//! Measures how often the reader is wrong, on outputs that cross print styles, text around the
//! board, kinds of damage and sizes. A judge that sees the cells says which boards are correct.
//!
//! Nearly all misses are on 2×2. `SEED` picks other outputs, and `--nocapture` prints the counts:
//!
//! ```text
//! SEED=7 cargo test --test all broken_boards_fail -- --nocapture
//! ```

use std::collections::BTreeMap;

use fastrand::Rng;
use plot_tiles::{Cell, Error, FaultKind, Output, ReadOptions, Tiling, Unreadable};

use crate::run::problem;
use crate::tiler::{self, Place};

type Cells = Vec<Vec<String>>;
type Style = (&'static str, fn(&Cells) -> String);

/// Prints cells padded to a `width`. `row` gets each row's index and text, and finishes its line.
fn rows(cells: &Cells, width: usize, between: &str, row: fn(usize, String) -> String) -> String {
    let padded =
        |cells: &Vec<String>| cells.iter().map(|c| format!("{c:>width$}")).collect::<Vec<_>>();
    cells.iter().enumerate().map(|(index, cells)| row(index, padded(cells).join(between))).collect()
}

fn heading(cells: &Cells) -> String {
    format!("   {}\n", (0..cells[0].len()).map(|col| format!(" {col:3}")).collect::<String>())
}

#[rustfmt::skip]
const STYLES: [Style; 15] = [
    ("spaces", |c| rows(c, 0, " ", |_, r| r + "\n")),
    ("padded", |c| rows(c, 4, " ", |_, r| r + " \r\n")),
    ("tabs, blank lines", |c| rows(c, 0, "\t", |_, r| r + "\t\n\n")),
    ("commas", |c| rows(c, 0, ",", |_, r| r + "\n")),
    ("a list on each line", |c| rows(c, 0, ", ", |_, r| format!("[{r}]\n"))),
    ("one nested list", |c| format!("[{}]\n", rows(c, 0, ", ", |i, r| format!("{}[{r}]", if i > 0 { ", " } else { "" })))),
    ("NumPy", |c| format!("[{}]\n", rows(c, 3, " ", |i, r| format!("{}[{r}]", if i > 0 { "\n " } else { "" })))),
    ("boxes", |c| rows(c, 3, " |", |_, r| format!("+----+----+\n|{r} |\n")) + "+----+----+\n"),
    ("row indices", |c| rows(c, 2, " ", |i, r| format!("{i}: {r}\n"))),
    ("row names", |c| rows(c, 2, " ", |i, r| format!("Row {}: {r}\n", i + 1))),
    ("both indices", |c| heading(c) + &rows(c, 3, " ", |i, r| format!("{i:3} {r}\n"))),
    ("LaTeX", |c| rows(c, 0, " & ", |_, r| r + " \\\\ \\hline\n")),
    ("<br>", |c| rows(c, 0, " ", |_, r| r + "<br>") + "\n"),
    ("one line", |c| rows(c, 0, " ", |_, r| r + " ") + "\n"),
    ("a cell on each line", |c| rows(c, 0, "\n", |_, r| r + "\n")),
];

/// How a program labels its cells.
#[derive(Clone, Copy)]
struct Labels {
    first: i64,
    hole: &'static str,
    empty: &'static str,
}

#[rustfmt::skip]
const LABELS: [Labels; 5] = [
    Labels { first: 0, hole: "-1", empty: "0" },
    Labels { first: 1, hole: "-1", empty: "0" },
    Labels { first: 1, hole: "0", empty: "-1" },
    Labels { first: 1, hole: "X", empty: "." },
    Labels { first: 1, hole: "-1", empty: "None" },
];

impl Labels {
    /// The reference tiling after so many `tiles`.
    fn board(self, n: u32, hole: Place, tiles: i64) -> Cells {
        let label = |label: i64| match label {
            ..0 => self.hole.into(),
            _ if label >= tiles => self.empty.into(),
            _ => (label + self.first).to_string(),
        };
        let board = tiler::reference(n, hole).into_iter();
        board.map(|row| row.into_iter().map(label).collect()).collect()
    }
}

/// Returns a number that memory beyond an array may hold.
fn junk(rng: &mut Rng) -> String {
    [0, 0, 1, 32767, 21845, 4198400, -858993460, rng.i64(..1 << 31) % (1 << 31)][rng.usize(..8)]
        .to_string()
}

/// A way in which a program's board goes wrong.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Damage {
    WrongCell,
    CellsSwapped,
    UncoveredCell,
    HalfUncovered,
    NumberForEachCell,
    EqualRows,
    EmptyRowBelow,
    EmptyRowAbove,
    LastRowTwice,
    RowOfJunk,
    EmptyColumn,
    ColumnOfJunk,
    RowAndColumnOfJunk,
    UnusedRowAndColumnZero,
    NoLastRow,
    NoLastColumn,
    CellTooMany,
    CutOffInRow,
    CutOffAfterRow,
}

fn random_place(cells: &Cells, rng: &mut Rng) -> Place {
    (rng.usize(..cells.len()), rng.usize(..cells.len()))
}

impl Damage {
    const ALL: [Self; 19] = [
        Self::WrongCell,
        Self::CellsSwapped,
        Self::UncoveredCell,
        Self::HalfUncovered,
        Self::NumberForEachCell,
        Self::EqualRows,
        Self::EmptyRowBelow,
        Self::EmptyRowAbove,
        Self::LastRowTwice,
        Self::RowOfJunk,
        Self::EmptyColumn,
        Self::ColumnOfJunk,
        Self::RowAndColumnOfJunk,
        Self::UnusedRowAndColumnZero,
        Self::NoLastRow,
        Self::NoLastColumn,
        Self::CellTooMany,
        Self::CutOffInRow,
        Self::CutOffAfterRow,
    ];

    /// Damages a square board, on which `empty` is the label of an uncovered cell.
    fn apply(self, cells: &mut Cells, empty: &str, rng: &mut Rng) {
        let side = cells.len();
        let empty_row = vec![empty.to_string(); side];
        let last_row = cells[side - 1].clone();
        match self {
            Self::WrongCell => {
                let (row, col) = random_place(cells, rng);
                let (other_row, other_col) = random_place(cells, rng);
                cells[row][col] = cells[other_row][other_col].clone();
            }
            Self::CellsSwapped => {
                let (row, col) = random_place(cells, rng);
                cells[row].swap(col, 0);
            }
            Self::UncoveredCell => {
                let (row, col) = random_place(cells, rng);
                cells[row][col] = empty.into();
            }
            Self::HalfUncovered => cells[side / 2..].fill(empty_row),
            Self::NumberForEachCell => {
                for (cell, number) in cells.iter_mut().flatten().zip(1..) {
                    *cell = format!("{number}");
                }
            }
            Self::EqualRows => cells.fill(last_row),
            Self::EmptyRowBelow => cells.push(empty_row),
            Self::EmptyRowAbove => cells.insert(0, empty_row),
            Self::LastRowTwice => cells.push(last_row),
            Self::RowOfJunk => cells.push((0..side).map(|_| junk(rng)).collect()),
            Self::EmptyColumn => {
                for row in cells {
                    row.push(empty.into());
                }
            }
            Self::ColumnOfJunk => {
                for row in cells {
                    row.push(junk(rng));
                }
            }
            Self::RowAndColumnOfJunk => {
                Self::RowOfJunk.apply(cells, empty, rng);
                Self::ColumnOfJunk.apply(cells, empty, rng);
            }
            Self::UnusedRowAndColumnZero => {
                cells.insert(0, empty_row);
                for row in cells {
                    row.insert(0, empty.into());
                }
            }
            Self::NoLastRow => cells.truncate(side - 1),
            Self::NoLastColumn => {
                for row in cells {
                    row.pop();
                }
            }
            Self::CellTooMany => {
                let (row, col) = random_place(cells, rng);
                let cell = cells[row][col].clone();
                cells[row].insert(col, cell);
            }
            Self::CutOffInRow => {
                let (row, col) = random_place(cells, rng);
                cells.truncate(row + 1);
                cells[row].truncate(col.max(1));
            }
            Self::CutOffAfterRow => cells.truncate(rng.usize(1..side)),
        }
    }
}

/// Whether the cells are a tiling of the board, with a label for each tile.
fn is_correct(cells: &Cells, side: usize, hole: Place) -> bool {
    let mut places: BTreeMap<&str, Vec<Place>> = BTreeMap::new();
    for (row, labels) in cells.iter().enumerate() {
        for (col, label) in labels.iter().enumerate() {
            places.entry(label).or_default().push((row, col));
        }
    }
    let is_near = |a: &Place, b: &Place| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1;
    let is_l = |tile: &[Place]| tile.iter().all(|a| tile.iter().all(|b| is_near(a, b)));
    cells.len() == side
        && cells.iter().all(|row| row.len() == side)
        && places.values().all(|tile| *tile == [hole] || tile.len() == 3 && is_l(tile))
        && places[cells[hole.0][hole.1].as_str()] == [hole]
}

/// A line of 3 to 5 numbers for each call.
fn trace(n: u32, hole: Place, rng: &mut Rng) -> String {
    let numbers = rng.usize(3..=5);
    let name = ["", "", "call ", "tile: "][rng.usize(..4)];
    let mut calls = vec![(0, 0, 1_usize << n)];
    let mut text = String::new();
    while let Some((top, left, side)) = calls.pop() {
        let taken = [hole.0.clamp(top, top + side - 1), hole.1.clamp(left, left + side - 1)];
        let values = [top, left, side, taken[0], taken[1]].map(|value| value.to_string());
        text += &format!("{name}{}\n", values[..numbers].join(" "));
        let half = side / 2;
        let corners = [(half, half), (half, 0), (0, half), (0, 0)].into_iter().filter(|_| side > 2);
        calls.extend(corners.map(|(down, right)| (top + down, left + right, half)));
    }
    text
}

/// Returns text that a program may print before its board, earlier boards included.
fn before(n: u32, hole: Place, labels: Labels, print: Style, rng: &mut Rng) -> String {
    let board = |n, hole, tiles| print.1(&labels.board(n, hole, tiles));
    let tiles = (1_i64 << (2 * n)) / 3;
    match rng.usize(..11) {
        0 => "Enter n: Enter the hole's row and column: ".into(),
        1 => format!("Board size (2^n)?\nTiling {0} x {0}, hole at {hole:?}\n", 1 << n),
        2 => format!("{n}\n{} {}\n", hole.0, hole.1),
        3 => trace(n, hole, rng),
        4 => trace(n, hole, rng) + "\n",
        5 => format!("Before:\n{}After:\n", board(n, hole, 0)),
        6 => {
            (0..=tiles).step_by(1 + tiles as usize / 8).map(|k| board(n, hole, k) + "\n").collect()
        }
        7 => format!("Self-test\n{}ok\n", board(2, (1, 2), 5)),
        8 => format!("Self-test\n{}\nYour board:\n", board(n, hole, tiles)),
        _ => String::new(),
    }
}

/// Returns text that a program may print after its board.
fn after(n: u32, hole: Place, rng: &mut Rng) -> String {
    match rng.usize(..8) {
        0 => format!("Used {} tiles on a {1} x {1} board\n", (1 << (2 * n)) / 3, 1 << n),
        1 => "Time: 0.004 s\nPress any key to continue . . .".into(),
        2 => "\nn side tiles calls\n1 2 1 1\n2 4 5 5\n3 8 21 21\n4 16 85 85\n".into(),
        3 => format!("Calls:\n{}", trace(n, hole, rng)),
        _ => String::new(),
    }
}

fn read(text: &str, n: u32, hole: Place) -> plot_tiles::Result<Output> {
    let mut options = ReadOptions::default();
    options.asked = Some(problem(n, hole));
    plot_tiles::read(text.as_bytes(), &options)?.into_output()
}

#[test]
fn broken_boards_fail_and_correct_ones_pass() {
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut rng = Rng::with_seed(seed);
    let mut totals = [0, 0];
    let mut misses: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for round in 0..4000 {
        // Small boards are the hard ones, and the quick ones.
        let n = [1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 1, 2, 2, 3, 3, 5][round % 16];
        let hole = (rng.usize(..1 << n), rng.usize(..1 << n));
        let labels = *rng.choice(&LABELS).unwrap();
        let style = *rng.choice(&STYLES).unwrap();
        let mut cells = labels.board(n, hole, i64::MAX);
        let drawn_damage = rng.choice(Damage::ALL);
        let damage = if rng.bool() { drawn_damage } else { None };
        if let Some(damage) = damage {
            damage.apply(&mut cells, labels.empty, &mut rng);
        }
        let mut text = before(n, hole, labels, style, &mut rng) + &style.1(&cells);
        if matches!(damage, Some(Damage::CutOffInRow | Damage::CutOffAfterRow)) {
            text.truncate(text.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '.').len());
            text.truncate(text.trim_end_matches("<br").trim_end_matches(r" \\ \hline").len());
        } else {
            text += &after(n, hole, &mut rng);
        }

        let is_correct = is_correct(&cells, 1 << n, hole);
        totals[usize::from(is_correct)] += 1;
        let output = read(&text, n, hole);
        let said = output.as_ref().map_or_else(Error::to_string, |output| {
            output.notes().iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
        });
        // That is what passing means, without the time that it takes to find a broken board's cause.
        let passes = |tiling: Tiling| {
            tiling.faults().is_empty() && tiling.problem() == Some(problem(n, hole))
        };
        let miss = match output.map(Output::into_tiling).map(passes) {
            Ok(true) if !is_correct => "broken, but passed",
            Ok(false) if is_correct => "correct, but failed",
            Err(Error::Unreadable(Unreadable::Ambiguous { .. })) => "ambiguous",
            Err(_) if is_correct => "correct, but failed",
            _ => continue,
        };
        let case = format!("n = {n}, {hole:?}, {}, {damage:?}: {said}\n{text}\n", style.0);
        misses.entry(miss).or_default().push(case);
    }
    let [broken, correct] = totals;
    let limits = [
        ("broken, but passed", broken, 0.005),
        ("correct, but failed", correct, 0.005),
        ("ambiguous", broken + correct, 0.02),
    ];
    let is_within = limits.map(|(miss, total, share)| {
        let cases = misses.remove(miss).unwrap_or_default();
        println!("{miss}: {} of {total}", cases.len());
        for case in &cases {
            eprintln!("## {miss}: {case}");
        }
        cases.len() as f64 <= share * f64::from(total)
    });
    assert_eq!(is_within, [true; 3]);
}

#[test]
fn a_board_has_the_same_faults_in_every_style() {
    let mut rng = Rng::with_seed(2);
    let mut differing = String::new();
    for (n, damage) in (1..=3).flat_map(|n| Damage::ALL.map(|damage| (n, damage))) {
        let hole = (rng.usize(..1 << n), rng.usize(..1 << n));
        let labels = rng.choice(LABELS).unwrap();
        let mut cells = labels.board(n, hole, i64::MAX);
        damage.apply(&mut cells, labels.empty, &mut rng);
        let faults = |(_, print): Style| -> Option<Vec<(FaultKind, Vec<Cell>)>> {
            let tiling = read(&print(&cells), n, hole).ok()?.into_tiling();
            Some(tiling.faults().iter().map(|fault| (fault.kind, fault.cells.clone())).collect())
        };
        // One row or column is too little to go by, and without line ends no row can be ragged.
        let is_even = cells.iter().all(|row| row.len() == cells[0].len());
        let has_shape =
            cells.len().min(cells[0].len()) > 1 && faults(STYLES[0]) != Some(Vec::new());
        let styles = if is_even && (n > 1 || cells.len() == cells[0].len()) { 15 } else { 13 };
        for style in STYLES.into_iter().take(styles).filter(|_| has_shape) {
            if faults(style).is_none() || faults(style) != faults(STYLES[0]) {
                differing += &format!("{damage:?}, {}\n{}\n", style.0, style.1(&cells));
            }
        }
    }
    assert!(differing.is_empty(), "{differing}");
}
