//! Reads and judges any bytes.

#![no_main]

use plot_tiles::{Cell, Dialect, Input, Problem, ReadOptions, Verdict, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.asked = Problem::new(bytes.len() as u32 % 5, Cell::new(bytes.len() % 3, bytes.len() % 7 / 2)).ok();
    let Ok(Input::Output(output)) = read(bytes, &options) else { return };
    let judgement = output.judge(options.asked, Dialect::Assignment);
    assert!(judgement.steps().is_sorted_by_key(|step| step.line));
    let report = judgement.explain();
    assert_eq!(report.verdict <= Verdict::Valid, report.tiling.faults().is_empty());
    for excerpt in report.tiling.faults().iter().filter_map(|fault| report.excerpt(fault)) {
        assert!(excerpt.spans.iter().all(|span| excerpt.text.get(span.clone()).is_some()));
    }
});
