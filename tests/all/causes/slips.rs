//! How often the true cause and the true first wrong tile are named, over every slip of the
//! programs in `programs.rs`.

use std::sync::LazyLock;

use plot_tiles::FindingKind::{self, *};
use plot_tiles::{Basis, Diagnosis, Verdict};

use super::programs::{Run, STYLES};
use crate::run::{problem, try_check};
use crate::tiler::{self, places};

/// A broken board with the truth about it.
struct Case {
    kind: FindingKind,
    run: Run,
    mended: Run,
    report: Diagnosis,
}

/// Each slip on 8×8 and 16×16 with a random hole, unless it crashes or does no harm there.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let (mut cases, mut rng) = (Vec::new(), fastrand::Rng::with_seed(1));
    for (style, n) in (0..STYLES.len()).flat_map(|style| [(style, 3), (style, 4)]) {
        for (mutation, kind) in Run::of(style, 4, (5, 9), None).unwrap().mutations {
            for hole in rng.choose_multiple(places(1 << n), 1) {
                let Some(run) = Run::of(style, n, hole, Some(mutation)) else { continue };
                let report = try_check(tiler::text(&run.board), Some(problem(n, hole))).unwrap();
                if report.verdict > Verdict::Valid {
                    let mended = Run::of(style, n, hole, None).unwrap();
                    cases.push(Case { kind, run, mended, report });
                }
            }
        }
    }
    cases
});

/// Prints the figures of docs/causes.md.
#[test]
fn most_single_slips_are_named_and_few_falsely() {
    let (mut first, mut second, mut false_causes, mut absent) = (0, 0, 0, 0);
    for Case { kind, report, .. } in CASES.iter() {
        let causes =
            report.hints.iter().filter(|hint| hint.basis != Basis::Observed).map(|hint| hint.kind);
        match causes.collect::<Vec<_>>()[..] {
            [] => absent += 1,
            [cause, ..] if cause == *kind => first += 1,
            [_, cause, ..] if cause == *kind => second += 1,
            _ => false_causes += 1,
        }
    }
    let boards = CASES.len();
    println!(
        "{boards} boards: {first} first, {second} second, {false_causes} false, {absent} none"
    );
    assert!(boards >= 250);
    assert!(100 * (first + second) >= 80 * boards);
    assert!(100 * false_causes <= 3 * boards);
}

#[test]
fn the_first_wrong_tile_is_the_one_that_the_run_wrote() {
    let (mut right, mut hedged, mut wrong) = (0, 0, 0);
    // With a slip of the counter, numbers don't tell the recorded tiles apart.
    let counts =
        |kind| matches!(kind, CounterStuck | CounterReset | CounterPerCell | CounterReadLate);
    for Case { run, mended, report, .. } in CASES.iter().filter(|case| !counts(case.kind)) {
        let Some(call) = report.hints.first().and_then(|hint| hint.call()) else { continue };
        let tiles = || mended.writes.iter().filter(|(number, _)| **number >= 0);
        let truth = tiles().find(|(number, cells)| run.writes.get(number) != Some(cells));
        let (row, col) = (call.top + call.size / 2, call.left + call.size / 2);
        let is_central =
            |&(r, c): &(usize, usize)| (r == row || r + 1 == row) && (c == col || c + 1 == col);
        let blamed = tiles().find(|(_, cells)| cells.iter().all(is_central));
        let (truth, blamed) = (truth.map(|it| it.0), blamed.map(|it| it.0));
        match !report.key().unwrap().starts_with("The first call that goes wrong") {
            _ if blamed == truth => right += 1,
            true => hedged += 1,
            false => wrong += 1,
        }
    }
    let boards = right + hedged + wrong;
    println!("{boards} boards: {right} right, {hedged} another that may be it, {wrong} wrong");
    assert!(boards >= 200);
    assert!(100 * right >= 85 * boards);
    assert!(100 * wrong <= 3 * boards);
}

#[test]
fn correct_programs_are_told_only_how_their_numbers_differ() {
    let differences = [
        &[NumberedFromOne, HoleMark][..],
        &[],
        &[QuadrantOrder, NumberedFromOne],
        &[QuadrantOrder],
    ];
    for (style, expected) in differences.into_iter().enumerate() {
        for (n, hole) in
            [3, 4].into_iter().flat_map(|n| places(1 << n).step_by(3).map(move |hole| (n, hole)))
        {
            let text = tiler::text(&Run::of(style, n, hole, None).unwrap().board);
            let report = try_check(&text, Some(problem(n, hole))).unwrap();
            let kinds: Vec<_> = report.hints.iter().map(|hint| hint.kind).collect();
            assert_eq!(kinds, expected, "{text}");
        }
    }
}
