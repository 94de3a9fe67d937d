//! Adding entries up.

use std::collections::BTreeMap;

use plot_tiles::Verdict;

use super::Entry;

/// Such as "3 of 5 pass".
pub fn passes(entries: &[&Entry]) -> String {
    format!("{} of {} pass", entries.iter().filter(|entry| entry.passes).count(), entries.len())
}

/// Such as "10 of 18 points", for a list of cases.
pub fn score(entries: &[&Entry]) -> Option<String> {
    entries.first()?.rubric()?;
    let points = entries.iter().map(|entry| entry.points());
    let (earned, offered) = points.fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
    // Thirds of a point add up to a whole one.
    let round = |points: f64| (points * 100.0).round() / 100.0;
    Some(format!("{} of {} points", round(earned), round(offered)))
}

/// How many entries have each verdict, and whether it passes.
pub fn tally(entries: &[&Entry]) -> BTreeMap<(Verdict, bool), usize> {
    let mut tally = BTreeMap::new();
    for entry in entries {
        *tally.entry((entry.outcome.verdict, entry.passes)).or_default() += 1;
    }
    tally
}

/// The runs of each size, smallest first.
pub fn by_size<'a>(entries: &[&'a Entry]) -> BTreeMap<usize, Vec<&'a Entry>> {
    let mut sizes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (entry, run) in entries.iter().filter_map(|entry| Some((*entry, entry.run()?))) {
        sizes.entry(run.problem.side()).or_default().push(entry);
    }
    sizes
}
