//! Only reads, which is far quicker than finding a cause too.

#![no_main]

use plot_tiles::{Cell, Input, Problem, ReadOptions, read};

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
    let tiling = output.into_tiling();
    assert!(!tiling.faults().is_empty() || tiling.tiles().iter().all(|tile| tile.len() == 3));
});
