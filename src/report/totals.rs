//! Adding entries up.

use std::collections::BTreeMap;

use super::entry::Entry;
use crate::diagnose::check::Verdict;
use crate::diagnose::headline::REJECTED;

/// Such as "3 of 5 pass".
pub fn passes<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let passes = Vec::from_iter(entries.into_iter().map(|entry| entry.passes));
    format!("{} of {} pass", passes.iter().filter(|&&passes| passes).count(), passes.len())
}

/// Says so if some of them pass without being the reference's text.
pub fn inexact<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Option<String> {
    let count = entries.into_iter().filter(|entry| entry.passes_inexactly()).count();
    (count > 0).then(|| format!("In {count} of the passes the tiling is right, but {REJECTED}."))
}

/// Such as "10 of 18 points", for a list of cases.
pub fn score(entries: &[Entry]) -> Option<String> {
    entries.first()?.rubric()?;
    let points = entries.iter().map(Entry::points);
    let (earned, offered) = points.fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    Some(format!("{} of {} points", rounded(earned), rounded(offered)))
}

/// To hundredths, so that thirds of a point add up to a whole one.
pub fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// How many entries have each verdict, and the first of them.
pub fn tally<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
) -> BTreeMap<Verdict, (usize, &'a Entry)> {
    let mut tally = BTreeMap::new();
    for entry in entries {
        tally.entry(entry.outcome.verdict).or_insert((0, entry)).0 += 1;
    }
    tally
}

/// The runs of each size, smallest first.
pub fn by_size(entries: &[Entry]) -> BTreeMap<usize, Vec<&Entry>> {
    let mut sizes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (entry, run) in entries.iter().filter_map(|entry| Some((entry, entry.run()?))) {
        sizes.entry(run.case.problem.side()).or_default().push(entry);
    }
    sizes
}
