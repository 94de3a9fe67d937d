//! How often the true cause is named, over every slip of the programs in `programs.rs`.

use plot_tiles::HintKind::{self, *};
use plot_tiles::Verdict;

use super::programs::{Run, STYLES};
use crate::run::{problem, try_check};
use crate::tiler::{self, places};

#[derive(Debug, Default)]
struct Rates {
    boards: usize,
    /// The true kind is one of the first two causes.
    named: usize,
    /// It is the first.
    first: usize,
    /// There are causes, and it is none of them.
    false_causes: usize,
    /// It is only the third.
    third: usize,
}

/// Tries every `stride`th slip of a program with so many random holes.
fn measure(style: usize, n: u32, stride: usize, holes: usize, tells_problem: bool) -> Rates {
    let (mut rates, mut rng) = (Rates::default(), fastrand::Rng::with_seed(n.into()));
    for (mutation, kind) in Run::of(style, 4, (5, 9), &[])
        .unwrap()
        .mutations
        .into_iter()
        .skip(n as usize % stride)
        .step_by(stride)
    {
        for hole in rng.choose_multiple(places(1 << n), holes) {
            let Some(run) = Run::of(style, n, hole, &[mutation]) else { continue };
            let text = tiler::text(&run.board);
            let report = try_check(&text, tells_problem.then(|| problem(n, hole)));
            if report.as_ref().is_ok_and(|report| report.verdict <= Verdict::Valid) {
                continue;
            }
            let hints = report.iter().flat_map(|report| &report.hints);
            let causes: Vec<HintKind> =
                hints.map(|hint| hint.kind).filter(|kind| kind.is_cause()).collect();
            let is_named = causes.iter().take(2).any(|&cause| cause == kind);
            if !is_named {
                println!("missed {kind:?} at {mutation:?}, n = {n}, hole {hole:?}: {causes:?}");
            }
            rates.boards += 1;
            rates.named += usize::from(is_named);
            rates.first += usize::from(causes.first() == Some(&kind));
            rates.false_causes += usize::from(!causes.is_empty() && !causes.contains(&kind));
            rates.third += usize::from(!is_named && causes.contains(&kind));
        }
    }
    println!("{}, n = {n}, problem told: {tells_problem}: {rates:?}", STYLES[style].0);
    rates
}

fn assert_good(all: &[Rates]) {
    let sum = |count: fn(&Rates) -> usize| all.iter().map(count).sum::<usize>();
    let boards = sum(|rates| rates.boards);
    assert!(boards >= 50, "{all:?}");
    assert!(100 * sum(|rates| rates.named) >= 80 * boards, "{all:?}");
    assert!(100 * sum(|rates| rates.false_causes) <= 5 * boards, "{all:?}");
}

#[test]
fn most_single_slips_are_named_and_few_falsely() {
    let cases = (0..STYLES.len()).flat_map(|style| [(style, 3), (style, 4)]);
    assert_good(&cases.map(|(style, n)| measure(style, n, 5, 1, true)).collect::<Vec<_>>());
}

#[test]
#[ignore = "measures the rates in the docs, which takes minutes"]
fn rates_over_all_slips() {
    for style in 0..STYLES.len() {
        assert_good(&[3, 4].map(|n| measure(style, n, 1, 2, true)));
        measure(style, 3, 1, 1, false);
    }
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
            let text = tiler::text(&Run::of(style, n, hole, &[]).unwrap().board);
            let report = try_check(&text, Some(problem(n, hole))).unwrap();
            let kinds: Vec<_> = report.hints.iter().map(|hint| hint.kind).collect();
            assert_eq!(kinds, expected, "{text}");
        }
    }
}
