//! Reading the values that flags of all kinds take.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use plot_tiles::Cell;

/// Parses one of some names, which the help and completions then list.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| *name == given)
            .map(|(_, value)| *value)
            .ok_or("unknown name")
    })
}

pub fn cell(text: &str) -> Result<Cell, &'static str> {
    let indices = text
        .split_once(',')
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    indices
        .map(|(row, col)| Cell::new(row, col))
        .ok_or("give a row and a column, counted from 0, such as 1,2")
}

/// `2.5` or `2.5s`.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|it| !it.is_zero()).ok_or("give a number of seconds above 0, such as 2.5")
}

/// `2-5`, or `4` alone.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Option<RangeInclusive<T>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
}
