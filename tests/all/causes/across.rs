//! What several runs of one program tell together.

use plot_tiles::report::{Batch, Case, Grader, Preamble, Run, Subject};
use plot_tiles::{Feedback, Finding, FindingKind, Verdict};

use crate::run::{problem, try_check};
use crate::tiler::{self, Place, Quirk};

/// Returns the batch of a program with this quirk, run on each size and hole.
fn sweep(cases: &[(u32, Place)], quirk: Quirk) -> Batch {
    let required = Verdict::Valid;
    let feedback = Feedback::Cause;
    let grader =
        Grader { required, feedback, names: |_| None, terminal: None, labelled_side: None };
    let mut entries = Vec::new();
    for &(n, hole) in cases {
        let case = Case { problem: problem(n, hole), rubric: None };
        let text = tiler::text(&tiler::tile(n, hole, quirk));
        let mut diagnosis = try_check(text, Some(case.problem)).unwrap();
        let run = Run { case, arguments: Vec::new(), input: String::new(), command: None };
        entries.push(grader.entry(Subject::Run(run), &mut diagnosis));
    }
    let preamble = Preamble { title: None, subject: "tiler".into(), required, caveats: Vec::new() };
    Batch::from_runs(entries, preamble, feedback)
}

#[test]
fn a_larger_board_tells_a_stuck_counter_from_one_that_is_reset() {
    let kinds = |hints: &[Finding]| hints.iter().map(|hint| hint.kind).collect::<Vec<_>>();
    for (quirk, kind) in [
        (Quirk::CounterStuckInBaseCase, FindingKind::CounterStuck),
        (Quirk::CounterByValue, FindingKind::CounterReset),
    ] {
        let cases = [(1, (0, 1)), (2, (0, 0)), (2, (3, 1)), (3, (5, 2)), (4, (9, 9))];
        let batch = sweep(&cases, quirk);
        let explained = &batch.explanation.as_ref().unwrap().entry;
        assert_eq!(kinds(&explained.diagnosis.hints), [kind]);
        assert_eq!(explained.problem(), Some(problem(3, (5, 2))));
        assert!(batch.text().contains("fails exactly when the board is 4×4 or larger"));
        assert_eq!(batch.entries[1].diagnosis.hints[0].kind, kind);
        // Runs that are left out tell nothing.
        assert_eq!(sweep(&cases[..3], quirk).explanation.unwrap().entry.diagnosis.hints.len(), 2);
    }
}
