use fastrand::Rng;
use plot_tiles::{Dialect, Verdict};

use crate::run::{Scratch, check, fixture, problem};
use crate::tiler::{self, places};

#[test]
fn the_samples_come_out_byte_for_byte() {
    let scratch = Scratch::new();
    for sample in 1..=3 {
        let ran = scratch.pipe(fixture(&format!("examples/sample{sample}.in")), "solve").ok();
        assert_eq!(ran.stdout, fixture(&format!("tests/fixtures/sample{sample}.out")));
    }
    let ran = scratch.run("solve -n 3 --hole 1,2 --dialect textbook").ok();
    assert_eq!(ran.stdout, fixture("tests/fixtures/textbook.out"));
}

#[test]
fn every_small_board_and_some_large_ones_match_a_second_tiler() {
    let mut rng = Rng::with_seed(1);
    let small = (1..=4).flat_map(|n| places(1 << n).map(move |hole| (n, hole)));
    let large = [5, 5, 6, 6, 7, 8].map(|n| (n, (rng.usize(..1 << n), rng.usize(..1 << n))));
    for (n, hole) in small.chain(large) {
        let (mut text, expected) = (Vec::new(), tiler::text(&tiler::reference(n, hole)));
        problem(n, hole).write_solution(Dialect::Assignment, &mut text).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), expected);
        let report = check(&expected);
        assert_eq!((report.verdict, report.expected), (Verdict::Exact, Some(problem(n, hole))));
        assert!(report.hints.is_empty() && report.notes.is_empty());
    }
}

#[test]
fn an_output_is_solved_for_its_own_size_and_hole() {
    let ran = Scratch::new().pipe(fixture("tests/fixtures/textbook.out"), "solve").ok();
    assert_eq!(ran.stdout, fixture("tests/fixtures/sample2.out"));
}
