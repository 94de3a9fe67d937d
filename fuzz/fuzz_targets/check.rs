//! Reads and judges any bytes, with options that the last two choose.

#![no_main]

use plot_tiles::{Cell, Dialect, Input, Problem, ReadOptions, Verdict, read};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((text, &[n, flags])) = bytes.split_last_chunk() else { return };
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let mut options = ReadOptions::default();
    options.asked = Problem::new(u32::from(n % 5), Cell::new(1, 0)).ok();
    options.any_shape = flag(0) && flag(1);
    options.outside_mark = (flag(2) && flag(3)).then(|| ".".into());
    options.lines = (flag(4) && flag(5)).then(|| 1 + usize::from(n >> 7)..=usize::from(n >> 4));
    options.board = (flag(6) && flag(7)).then_some(1);

    let Ok(Input::Output(output)) = read(text, &options) else { return };
    let report = output.check(options.asked, Dialect::Assignment);
    assert_eq!(report.verdict <= Verdict::Valid, report.tiling.faults().is_empty());
    for excerpt in report.tiling.faults().iter().filter_map(|fault| report.excerpt(fault)) {
        assert!(excerpt.spans.iter().all(|span| excerpt.text.get(span.clone()).is_some()));
    }
});
