//! From a judgement to a report: which sort of hint an output gets.

use super::hint::Hint;
use super::memo::Memo;
use super::report::Report;
use super::{departure, recorded, setup, size, slips};
use crate::board::{Dialect, FaultKind, Problem, Tiling};
use crate::diagnose::check::{Judgement, Verdict};
use crate::diagnose::infer::model::ModelProgram;
use crate::diagnose::recording::Recording;
use crate::read::Output;

/// Explains the outputs of a class or a sweep, and searches equal boards only once. Threads may
/// share it: each report is the one that [`Judgement::explain`] gives.
#[derive(Debug, Default)]
pub struct Explainer {
    memo: Memo,
}

impl Explainer {
    /// Looks for the causes.
    pub fn explain(&self, judgement: Judgement) -> Report {
        let (mut hints, suspects) = match judgement.verdict {
            Verdict::Invalid => self.of_broken(&judgement.tiling, judgement.asked),
            Verdict::SharedLabels => self.of_shared_labels(&judgement),
            _ => (departure::hints(&judgement), Vec::new()),
        };
        let recording = recorded::recording(&judgement);
        // A correct tiling of any problem has no wrong write to show.
        let is_broken =
            judgement.verdict == Verdict::Invalid && judgement.other_problem().is_none();
        let first_wrong = recording.as_ref().filter(|_| is_broken).and_then(Recording::first_wrong);
        if let Some((recording, finding)) = recording.as_ref().zip(first_wrong.as_ref()) {
            hints = recorded::lead(hints, &judgement.tiling, recording, finding);
        }
        Report { hints, recording, first_wrong, suspects, ..judgement.unexplained() }
    }

    fn of_shared_labels(&self, judgement: &Judgement) -> (Vec<Hint>, Vec<ModelProgram>) {
        let (hints, suspects) = slips::hints(&judgement.tiling, judgement.asked, &self.memo);
        (if hints.is_empty() { departure::hints(judgement) } else { hints }, suspects)
    }

    fn of_broken(&self, tiling: &Tiling, asked: Option<Problem>) -> (Vec<Hint>, Vec<ModelProgram>) {
        if tiling.has_fault(FaultKind::RaggedRow) || tiling.grid.any_shape {
            return Default::default();
        }
        let mut of_setup = Vec::from_iter(setup::aliased_rows(tiling));
        of_setup.extend(size::hints(tiling, asked));
        of_setup.extend(setup::misplaced_hole(tiling, asked));
        // A right answer to another question tells nothing about the recursion.
        let is_tiled = tiling.solved().is_some();
        if !of_setup.is_empty() || is_tiled || tiling.has_fault(FaultKind::WrongSize) {
            return (Hint::alternatives(of_setup), Vec::new());
        }
        let (hints, suspects) = slips::hints(tiling, asked, &self.memo);
        let unmarked = setup::unmarked_hole(tiling, asked).filter(|_| suspects.is_empty());
        (unmarked.map_or(hints, |hint| vec![hint]), suspects)
    }
}

impl Judgement {
    /// Looks for the causes. For many outputs, an [`Explainer`] is quicker.
    pub fn explain(self) -> Report {
        Explainer::default().explain(self)
    }

    /// A report with no hints, for a caller that would not tell them.
    pub fn unexplained(self) -> Report {
        let Self { verdict, tiling, asked, notes, crash, source, places, .. } = self;
        let (hints, recording, first_wrong, suspects) = Default::default();
        let expected = asked.or(tiling.problem());
        Report {
            verdict,
            tiling,
            expected,
            hints,
            recording,
            first_wrong,
            notes,
            crash,
            suspects,
            source,
            places,
        }
    }
}

impl Output {
    /// Compares the board with the reference tiling of the problem that the program was `asked`,
    /// or else of the board's own size and hole.
    ///
    /// ```
    /// use plot_tiles::{Dialect, FaultKind, ReadOptions, Verdict, read};
    ///
    /// let output = read("-1 00\n00 01\n".as_bytes(), &ReadOptions::default())?.into_output()?;
    /// let report = output.check(None, Dialect::Assignment);
    /// assert_eq!(report.verdict, Verdict::Invalid);
    /// assert_eq!(report.tiling.faults()[0].kind, FaultKind::WrongCellCount);
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    pub fn check(self, asked: Option<Problem>, dialect: Dialect) -> Report {
        self.judge(asked, dialect).explain()
    }
}
