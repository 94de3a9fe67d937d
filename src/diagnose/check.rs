//! Makes the diagnosis of an output: first what can be seen in it, and then what can be inferred.

use super::diagnosis::Diagnosis;
use super::finding::{Finding, FindingKind, rank_alternatives};
use super::infer::{self, SearchCache};
use super::printed_steps::{self, PrintedStep};
use super::recording::Recording;
use super::verdict::{TextDifference, Verdict};
use super::{departure, summary};
use crate::board::{Cell, Dialect, Problem, Tiling, number};
use crate::read::{Output, build_tiling};

impl Output {
    /// Compares the board with the reference tiling of the problem that the program was `asked`,
    /// or else of the board's own size and hole. For many outputs, a [`Checker`] is quicker.
    ///
    /// ```
    /// use plot_tiles::{Dialect, FaultKind, ReadOptions, Verdict, read};
    ///
    /// let output = read("-1 00\n00 01\n".as_bytes(), &ReadOptions::default())?.into_output()?;
    /// let diagnosis = output.check(None, Dialect::Assignment);
    /// assert_eq!(diagnosis.verdict, Verdict::Invalid);
    /// assert_eq!(diagnosis.tiling.faults()[0].kind, FaultKind::WrongCellCount);
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    pub fn check(self, asked: Option<Problem>, dialect: Dialect) -> Diagnosis {
        Checker::new(dialect).check(self, asked)
    }
}

/// Checks the outputs of a class, and searches equal boards for their cause only once.
///
/// Threads may share it. Each diagnosis is the one that [`Output::check`] gives.
#[derive(Debug)]
pub struct Checker {
    dialect: Dialect,
    gives_hints: bool,
    cache: SearchCache,
}

impl Checker {
    /// Creates a checker that compares outputs with the reference in this dialect.
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, gives_hints: true, cache: SearchCache::default() }
    }

    /// Creates a checker that finds only the verdict and the faults, which takes far less time.
    pub fn without_hints(dialect: Dialect) -> Self {
        Self { gives_hints: false, ..Self::new(dialect) }
    }

    /// Diagnoses the output of a program that was `asked` a problem, if that is known.
    pub fn check(&self, output: Output, asked: Option<Problem>) -> Diagnosis {
        let Output { grid, source, places, earlier, notes, crash } = output;
        let tiling = build_tiling(grid, &places, asked);
        let is_list = !places.listed().is_empty();

        let mut verdict = Verdict::for_board(&tiling, self.dialect);
        let mut difference = None;
        if is_list {
            // A list has no numbers of its own to match the reference's.
            verdict = verdict.max(Verdict::Renumbered);
        } else if verdict == Verdict::Reformatted {
            difference = TextDifference::find(source.original(), &tiling.grid, self.dialect);
            if difference.is_none() {
                verdict = Verdict::Exact;
            }
        }

        let expected = asked.or(tiling.problem());
        let mut other_problem = None;
        if verdict == Verdict::Invalid && tiling.solved() != expected {
            other_problem = tiling.solved();
        }
        let faults = tiling.faults().iter();
        let mut diagnosis = Diagnosis {
            expected,
            size: Some((tiling.rows(), tiling.cols())),
            hole: tiling.hole(),
            faults: faults.map(|fault| (fault.clone(), source.excerpt(&places, fault))).collect(),
            fault_counts: tiling.fault_counts().clone(),
            notes,
            crash_note: crash,
            other_problem,
            has_any_shape: tiling.grid.any_shape,
            tiling,
            ..Diagnosis::new(verdict)
        };
        if !self.gives_hints {
            return diagnosis;
        }

        let tiling = &diagnosis.tiling;
        if verdict >= Verdict::SharedLabels {
            let causes = infer::find_causes(tiling, asked, &self.cache);
            diagnosis.hints = causes.findings;
            diagnosis.suspects = causes.suspects;
        }
        if verdict < Verdict::Invalid && diagnosis.hints.is_empty() {
            diagnosis.hints = departure::find(tiling, verdict, difference, is_list, self.dialect);
        }
        let steps = printed_steps::find(tiling, &source, &places, &earlier, asked);
        if let Some(recording) = record_steps(&steps, tiling, asked) {
            add_printed_steps(&mut diagnosis, recording);
        }
        diagnosis
    }
}

/// Returns the recording of the steps that an output shows, if it shows any.
fn record_steps(
    steps: &[PrintedStep],
    tiling: &Tiling,
    asked: Option<Problem>,
) -> Option<Recording> {
    if steps.is_empty() {
        return None;
    }
    let n = tiling.grid.proper_side()?.ilog2();
    let record = |hole: Cell| Some(Recording::from_steps(Problem::new(n, hole).ok()?, steps));
    if asked.is_some() {
        return record(tiling.grid.asked_hole(asked)?);
    }
    // A broken list leaves several cells open. The hole is the one with which the steps stay right
    // longest. Of equals, `max_by_key` takes the last, so the likeliest hole goes there.
    let holes = infer::likely_holes(tiling, None).into_iter().rev();
    holes.filter_map(record).max_by_key(|recording| {
        let wrong = recording.first_wrong_write();
        wrong.as_ref().and_then(Finding::place).map_or(usize::MAX, |place| place.moment)
    })
}

/// Adds the steps that an output shows. What they show outranks what was inferred from the board, so
/// the first wrong write becomes the first hint, and only causes that agree with it are kept.
fn add_printed_steps(diagnosis: &mut Diagnosis, recording: Recording) {
    // A correct tiling has no wrong write, even if it is of another problem.
    let is_broken = diagnosis.verdict == Verdict::Invalid && diagnosis.other_problem.is_none();
    if is_broken
        && let Some(wrong) = recording.first_wrong_write()
        && let Some(hint) = as_hint(wrong, &recording, &diagnosis.tiling)
    {
        diagnosis.hints.retain(|other| {
            other.kind.is_cause() && (other.step.is_none() || other.call() == hint.call())
        });
        diagnosis.hints.insert(0, hint);
        rank_alternatives(&mut diagnosis.hints);
    }
    diagnosis.set_recording(recording);
}

/// Rewords a wrong write as a hint that points into the output, and ties it to the final board.
fn as_hint(wrong: Finding, recording: &Recording, tiling: &Tiling) -> Option<Finding> {
    let index = wrong.place()?.write?;
    let write = &recording.writes[index];
    let hint = Finding::observed(FindingKind::WrongWrite, summary::as_event(&wrong))
        .with_advice(format!("See line {} of the output", write.line));

    // These are the cells on which the final board still shows an earlier tile.
    let grid = &tiling.grid;
    let earlier = (0..index).filter_map(|earlier| {
        let cell = recording.cell(earlier)?;
        let other = &recording.writes[earlier];
        let is_shown = other.is_printed_as(&grid.names.spell(grid[cell]));
        if is_shown && other.label != write.label { Some(cell) } else { None }
    });
    let mut step = wrong.step?;
    step.number = number(&write.label);
    step.earlier = Some(earlier.collect());
    Some(hint.with_step(Some(step)))
}
