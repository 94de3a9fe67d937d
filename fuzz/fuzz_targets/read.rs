//! Reads any text with any options. This is far quicker than finding a cause too, so it tries the
//! most inputs.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use plot_tiles::{Cell, Input, Problem, ReadOptions, read};

/// This many bytes at the end of an input choose the options. The rest is the text, so that a
/// program's output can serve as a seed.
const CHOICE_BYTES: usize = 8;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((text, choices)) = bytes.split_last_chunk::<CHOICE_BYTES>() else { return };
    let Ok(options) = choose_options(&mut Unstructured::new(choices)) else { return };
    let Ok(Input::Output(output)) = read(text, &options) else { return };

    let tiling = output.into_tiling();
    if tiling.faults().is_empty() {
        assert!(tiling.tiles().iter().all(|tile| tile.len() == 3));
    }
});

/// Sets each option in a quarter of the runs, since most users set none.
fn choose_options(choices: &mut Unstructured) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    // With n = 0 there is no cell 1,0, and so no problem is asked.
    options.asked = Problem::new(choices.int_in_range(0..=4)?, Cell::new(1, 0)).ok();
    options.any_shape = choices.ratio(1u8, 4)?;
    if choices.ratio(1u8, 4)? {
        options.outside_mark = Some(".".into());
    }
    if choices.ratio(1u8, 4)? {
        options.board = Some(1);
    }
    if choices.ratio(1u8, 4)? {
        let first = choices.int_in_range(1..=2)?;
        let last = choices.int_in_range(0..=15)?;
        options.lines = Some(first..=last);
    }
    Ok(options)
}
