//! Reads and judges any bytes.

#![no_main]

use plot_tiles::{Cell, Dialect, Input, Problem, ReadOptions, Verdict, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(Input::Output(output)) = read(bytes, &ReadOptions::default()) else { return };
    let asked = Problem::new(bytes.len() as u32 % 5, Cell::new(1, 0)).ok();
    let report = output.check(asked, Dialect::Assignment);
    assert_eq!(report.verdict <= Verdict::Valid, report.tiling.faults().is_empty());
    for excerpt in report.tiling.faults().iter().filter_map(|fault| report.excerpt(fault)) {
        assert!(excerpt.spans.iter().all(|span| excerpt.text.get(span.clone()).is_some()));
    }
});
