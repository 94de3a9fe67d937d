//! The verdict without the search for a cause, which would take most of these tests' time.

use plot_tiles::{Dialect, Judgement, Problem, ReadOptions, Result};

pub fn judged(text: &str, asked: Option<Problem>) -> Result<Judgement> {
    let mut options = ReadOptions::default();
    options.asked = asked;
    Ok(plot_tiles::read(text.as_bytes(), &options)?
        .into_output()?
        .judge(asked, Dialect::Assignment))
}
