//! Saying beforehand that a job will be long, or its output large.

use std::time::Duration;

use indicatif::HumanDuration;

use crate::console;

const LONG: Duration = Duration::from_secs(45);
const LARGE_MEGABYTES: u64 = 150;

/// `job` is a sentence's start, as in "a.gif has 5463 frames", and `less` a way to less work.
pub fn if_large(job: &str, time: Duration, bytes: u64, less: &str) {
    let megabytes = bytes / 1_000_000;
    let costs = [
        (time >= LONG).then(|| HumanDuration(time).to_string()),
        (megabytes >= LARGE_MEGABYTES).then(|| format!("{} MB", to_one_digit(megabytes))),
    ];
    let costs = Vec::from_iter(costs.into_iter().flatten()).join(" and ");
    if !costs.is_empty() {
        let cost = format!("{job}, and may take about {costs}");
        console::note(&format!("{cost}. For less, press Ctrl-C and {less}"));
    }
}

/// 643 is 600. Further digits would claim too much.
fn to_one_digit(number: u64) -> u64 {
    let unit = 10_u64.pow(number.ilog10());
    (number + unit / 2) / unit * unit
}
