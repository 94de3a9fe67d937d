//! Reads any bytes, judges them and looks for a cause. The result must agree with itself.

#![no_main]

use plot_tiles::{Cell, Dialect, Input, Problem, ReadOptions, Verdict, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.asked = choose_problem(bytes.len());
    let Ok(Input::Output(output)) = read(bytes, &options) else { return };

    let diagnosis = output.check(options.asked, Dialect::Assignment);
    assert!(diagnosis.steps.is_sorted_by_key(|step| step.line));
    assert_eq!(diagnosis.verdict <= Verdict::Valid, diagnosis.faults.is_empty());
    for excerpt in diagnosis.faults.iter().filter_map(|(_, excerpt)| excerpt.as_ref()) {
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
