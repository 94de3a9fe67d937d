//! Reads any bytes, judges them and looks for a cause. The result must agree with itself.

#![no_main]

use plot_tiles::{Cell, Dialect, Input, Problem, ReadOptions, Verdict, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.asked = choose_problem(bytes.len());
    let Ok(Input::Output(output)) = read(bytes, &options) else { return };

    let judgement = output.judge(options.asked, Dialect::Assignment);
    assert!(judgement.steps().is_sorted_by_key(|step| step.line));

    let report = judgement.explain();
    let faults = report.tiling.faults();
    assert_eq!(report.verdict <= Verdict::Valid, faults.is_empty());
    for excerpt in faults.iter().filter_map(|fault| report.excerpt(fault)) {
        assert!(excerpt.spans.iter().all(|span| excerpt.text.get(span.clone()).is_some()));
    }
});

/// Derives the problem from the input's length, which leaves all of its bytes for the text. The
/// moduli share no factor, so each combination occurs. A hole off the board gives `None`.
fn choose_problem(length: usize) -> Option<Problem> {
    let n = (length % 5) as u32;
    let hole = Cell::new(length % 3, length % 4);
    Problem::new(n, hole).ok()
}
