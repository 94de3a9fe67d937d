//! What several runs of one program tell together.

use plot_tiles::{Diagnosis, Evidence, HintKind, Verdict};

use crate::run::{problem, try_check};
use crate::tiler::{self, Place, Quirk, places};

fn evidence(n: u32, hole: Place, quirk: Quirk) -> Evidence {
    let asked = problem(n, hole);
    let report = try_check(tiler::text(&tiler::tile(n, hole, quirk)), Some(asked)).ok();
    let passed = report.as_ref().is_some_and(|report| report.verdict <= Verdict::Valid);
    Evidence::new(asked, report.as_ref(), passed)
}

#[test]
fn a_larger_board_tells_a_stuck_counter_from_one_that_is_reset() {
    for (quirk, kind) in [
        (Quirk::CounterStuckInBaseCase, HintKind::CounterStuck),
        (Quirk::CounterByValue, HintKind::CounterReset),
    ] {
        let cases = [(1, (0, 1)), (2, (0, 0)), (2, (3, 1)), (3, (5, 2)), (4, (9, 9))];
        let runs = cases.map(|(n, hole)| evidence(n, hole, quirk));
        let diagnosis = Diagnosis::across(&runs);
        assert_eq!(Vec::from_iter(diagnosis.hints.iter().map(|hint| hint.kind)), [kind]);
        assert_eq!(diagnosis.run, Some(3));
        assert_eq!(
            diagnosis.pattern.as_deref(),
            Some("fails exactly when the board is 4×4 or larger")
        );
        assert_eq!(diagnosis.hints_for(&runs[1]).unwrap()[0].kind, kind);
        // Runs that are left out tell nothing.
        assert_eq!(Diagnosis::across(&runs[..3]).hints.len(), 2);
    }
}

#[test]
fn the_pattern_is_stated_only_if_every_run_follows_it() {
    let pattern = |fails: &dyn Fn(Place) -> bool| {
        let runs: Vec<_> =
            places(8).map(|hole| Evidence::new(problem(3, hole), None, !fails(hole))).collect();
        Diagnosis::across(&runs).pattern
    };
    let exactly = |place| Some(format!("fails exactly when the hole is {place}"));
    assert_eq!(pattern(&|(row, _)| row >= 4), exactly("in the bottom half"));
    assert_eq!(pattern(&|(row, col)| row < 4 && col >= 4), exactly("in the top-right quadrant"));
    assert_eq!(pattern(&|(row, col)| row != col), exactly("off the main diagonal"));
    assert_eq!(pattern(&|hole| hole.0 >= 4 || hole == (1, 1)), None);
    assert_eq!(pattern(&|_| false), None);
}
