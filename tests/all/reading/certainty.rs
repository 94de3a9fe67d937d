//! The answer is the last thing that could be a board, and nothing is skipped to make it pass.

use plot_tiles::{Diagnostic, Verdict};

use crate::run::{Scratch, judged, problem};
use crate::tiler::{self, places};

#[test]
fn a_print_loop_that_runs_too_far_never_passes() {
    for (n, hole) in
        (1..=3).flat_map(|n| places(1 << n).step_by(n as usize).map(move |hole| (n, hole)))
    {
        let mut board = tiler::reference(n, hole);
        board.push([32767, 0, 4198400, 1].into_iter().cycle().take(1 << n).collect());
        for asked in [None, Some(problem(n, hole))] {
            let report = judged(tiler::text(&board), asked).unwrap();
            assert_eq!((report.verdict, report.tiling.rows()), (Verdict::Invalid, board.len()));
        }
    }
}

#[test]
fn an_earlier_board_does_not_pass_for_the_last() {
    let good = tiler::text(&tiler::reference(2, (1, 2)));
    for (last, size) in [
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16\n", (4, 4)),
        ("01 01 02 02\n01 00", (2, 4)),
        ("-1 00\n00 00\n", (2, 2)),
        (&tiler::text(&tiler::reference(3, (1, 2))), (8, 8)),
    ] {
        match judged(format!("{good}Mine:\n{last}"), Some(problem(2, (1, 2)))) {
            Ok(report) => assert_eq!(
                (report.verdict, (report.tiling.rows(), report.tiling.cols())),
                (Verdict::Invalid, size)
            ),
            Err(error) => assert!(size == (2, 2) && error.to_string().contains("two readings")),
        }
    }
}

#[test]
fn only_a_column_that_counts_is_an_index() {
    let verdict = |first: fn(usize) -> String| {
        let rows = |index, row| format!("{} {row}\n", first(index));
        let text = tiler::print(&tiler::reference(2, (1, 2)), |label| label.to_string(), " ", rows);
        judged(&text, Some(problem(2, (1, 2)))).unwrap().verdict
    };
    assert_eq!(verdict(|index| index.to_string()), Verdict::Reformatted);
    assert_eq!(verdict(|index| ["A", "B", "C", "D"][index].into()), Verdict::Reformatted);
    assert_eq!(verdict(|_| "None".into()), Verdict::Invalid);
    assert_eq!(verdict(|_| "0".into()), Verdict::Invalid);
    assert_eq!(verdict(|index| (index * index).to_string()), Verdict::Invalid);
}

#[test]
fn close_readings_are_refused_and_lines_settle_them() {
    let scratch = Scratch::new();
    let text = "1 1 2 2\n1 0 -1 2\n3 0 0 4\n3 3 4 4\nthen\n-1 7\n7 7\n";
    let check = |flags: &str| scratch.pipe(text, &format!("check -n 2 --hole 1,2 {flags}"));
    check("").says("lines 1-4 are a correct board, and lines 6-7 a wrong one").refuses("--lines");
    check("--lines 1-4").ok();
    check("--lines 6-7").exits(1).prints("2 rows of 2 cells");
    check("--lines 1-3").exits(1).prints("3 rows of 4 cells");
    check("--lines 6-8").refuses("not within the input's lines, 1-7");
    check("--lines 5-5").refuses("no board");
    check("--lines 4-1").refuses("such as 3-10");
}

#[test]
fn nothing_is_skipped_within_a_stream_of_cells() {
    let cells = tiler::text(&tiler::reference(2, (1, 2))).replace('\n', " ");
    for count in [1, 2, 3, 4, 10, 16, 32, 48, 1000, 300_000] {
        for between in [" ", "\n"] {
            let text = ("00 ".repeat(count) + &cells).replace(' ', between);
            let verdict = judged(&text, Some(problem(2, (1, 2)))).map(|report| report.verdict);
            assert!(!verdict.is_ok_and(|verdict| verdict < Verdict::Invalid), "{count}");
        }
    }
}

#[test]
fn no_start_of_a_right_output_passes_or_has_rows_that_were_not_printed() {
    for (n, hole) in [(1, (0, 1)), (2, (1, 2)), (2, (3, 3)), (3, (2, 2)), (3, (0, 0)), (4, (9, 6))]
    {
        let whole = tiler::text(&tiler::reference(n, hole));
        // Without its last digit, `00` is still 0, and `-1` a hole's mark.
        for text in (0..whole.len() - 2).map(|end| &whole[..end]) {
            for asked in [Some(problem(n, hole)), None] {
                let Ok(report) = judged(text, asked) else { continue };
                assert_eq!(report.verdict, Verdict::Invalid, "{asked:?}\n{text}");
                assert!(report.tiling.rows() <= text.lines().count(), "{asked:?}\n{text}");
            }
        }
    }
}

/// Correct boards for n = 1 and n = 2, with the hole at 0,1.
const SMALL: &str = "5 -1\n5 5\n";
const LARGE: &str = "1 -1 2 2\n1 1 0 2\n3 0 0 4\n3 3 4 4\n";

/// Returns why a text that was asked for `n` and a hole at 0,1 can't be read, or else its verdict.
fn verdict_or_cause(bytes: &[u8], n: u32) -> Result<Verdict, Diagnostic> {
    match judged(bytes, Some(problem(n, (0, 1)))) {
        Ok(report) => Ok(report.verdict),
        Err(error) => Err(error.diagnostic()),
    }
}

#[test]
fn a_correct_board_does_not_pass_by_leaving_out_cells() {
    let cases = [
        // A row is printed twice, and one copy looks like a heading or like the input.
        (1, 1, "2 1\n2 1\n2 2\n".to_string()),
        (1, 1, "Size? 2 1\n2 1\n2 2\n".into()),
        (1, 1, "2 1 2\n2 1 2\n".into()),
        // The row with a blank hole is printed twice.
        (2, 1, "1   2 2\n1   2 2\n1 1 5 2\n3 5 5 4\n3 3 4 4\n".into()),
        // A third column happens to count down.
        (1, 1, "1 7 X\n0 7 7\n".into()),
        // Statistics after a broken board fold into a correct one.
        (1, 2, "a: 7 7\na: 7 7\na: 7 7\n\nn ns tiles calls\n1 9 1 1\n".into()),
        (1, 1, "7 7\n\nn ns tiles calls\n1 9 1 1\n".into()),
        // The last board is too small, or only a scrap of one.
        (2, 10, format!("{LARGE}\n{LARGE}0 0\n0 1\n")),
        (2, 6, format!("{LARGE}Answer:\n1 2\n3 4\n")),
        (2, 11, format!("{LARGE}\n{LARGE}Answer:\n3\n")),
        (1, 5, format!("Start:\n{SMALL}Answer:\n1\n")),
        (1, 4, format!("{SMALL}\n0\n")),
        // A list with a cell on each line goes on.
        (1, 4, "0 0\n1 0\n1 1\n5 5\n".into()),
    ];
    let mut misses = String::new();
    for (n, line, text) in cases {
        match verdict_or_cause(text.as_bytes(), n) {
            Err(cause) if cause.line == Some(line) && cause.cause.contains("could be part") => {}
            other => misses += &format!("{text}{other:?}\n"),
        }
    }
    assert!(misses.is_empty(), "{misses}");
}

#[test]
fn a_later_board_in_undecodable_bytes_is_not_passed_over() {
    let rows: [&[u8]; 4] = [
        b"\xE1 \xE1 \xE2 \xE2\n",
        b"\xE1\xE1\xE2\xE2\n",
        b"\xA3\xB1 \xA3\xB1 \xA3\xB2 \xA3\xB2\n",
        b"1\xA1\xA11\xA1\xA12\xA1\xA12\n",
    ];
    for row in rows {
        for (n, board) in [(1, SMALL), (2, LARGE)] {
            let bytes = [board.as_bytes(), b"Mine:\n", &row.repeat(4)].concat();
            let cause = verdict_or_cause(&bytes, n).unwrap_err();
            assert_eq!(cause.line, Some(board.lines().count() + 2), "{}", bytes.escape_ascii());
            assert_eq!(cause.remedies[0].action, "save the file as UTF-8");
        }
    }
}

#[test]
fn remarks_and_footers_after_a_correct_board_leave_it_a_pass() {
    for (n, board, tiles) in [(1, SMALL, 1), (2, LARGE, 5)] {
        let footers = [
            format!("{tiles}\n").into_bytes(),
            format!("\nTiles: {tiles}\nAll 2 checks passed\n").into_bytes(),
            format!("Trominoes used:\n{tiles}\n").into_bytes(),
            format!("\nn tiles ms\n{n} {tiles} 12\n").into_bytes(),
            b"Time (ms):\n0\n".to_vec(),
            b"0.0031\n".to_vec(),
            b"Laufzeit:\n3\n".to_vec(),
            b"Removed cell: [0, 1]\n".to_vec(),
            b"Missing cell:\n(0, 1)\n".to_vec(),
            b"Calls:\n0 0 4\n0 0 2\n0 2 2\n".to_vec(),
            // These are two remarks in GBK.
            b"\xCD\xEA\xB3\xC9\n\xC7\xEB\xB0\xB4\xBC\xFC. . .\n".to_vec(),
        ];
        for footer in footers {
            let bytes = [format!("{n}\n0 1\n{board}").as_bytes(), &footer].concat();
            let verdict = verdict_or_cause(&bytes, n);
            let passes = verdict.as_ref().is_ok_and(|&verdict| verdict <= Verdict::Valid);
            assert!(passes, "{}: {verdict:?}", bytes.escape_ascii());
        }
    }
}

#[test]
fn a_board_with_cells_left_out_is_still_drawn_and_lines_settle_its_verdict() {
    let scratch = Scratch::new();
    let text = format!("{LARGE}Answer:\n1 2\n3 4\n");
    scratch.pipe(&text, "draw").ok().says("line 6: cells here could be part of the answer");
    scratch.pipe(&text, "check").says("the board on lines 1-4").refuses("--lines");
    scratch.pipe(&text, "check --lines 1-4").ok();
    // A wrong board is told its own faults.
    scratch.pipe(text.replace("4 4\n", "4 9\n"), "check").exits(1).prints("tile `4` has 2 cells");
}
