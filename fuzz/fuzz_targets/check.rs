//! Reads and judges any bytes.

#![no_main]

use plot_tiles::{Cell, Dialect, Input, Problem, ReadOptions, Verdict, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.asked = Problem::new(bytes.len() as u32 % 5, Cell::new(1, 0)).ok();
    let Ok(Input::Output(output)) = read(bytes, &options) else { return };
    let report = output.check(options.asked, Dialect::Assignment);
    assert_eq!(report.verdict <= Verdict::Valid, report.tiling.faults().is_empty());
    for excerpt in report.tiling.faults().iter().filter_map(|fault| report.excerpt(fault)) {
        assert!(excerpt.spans.iter().all(|span| excerpt.text.get(span.clone()).is_some()));
    }
});
