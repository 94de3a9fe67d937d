//! The answer is the last thing that could be a board, and nothing is skipped to make it pass.

use plot_tiles::Verdict;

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
    let (scratch, text) =
        (Scratch::new(), "1 1 2 2\n1 0 -1 2\n3 0 0 4\n3 3 4 4\nthen\n-1 7\n7 7\n");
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
