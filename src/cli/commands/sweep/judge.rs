//! Running the program on each case, and judging what it prints.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use plot_tiles::{Evidence, Input, Outcome, Verdict};

use super::Args;
use super::cases::Case;
use crate::results::{Entry, Results, Rubric, Run, Subject};
use crate::{console, parallel};

/// After so many runs had to be stopped, waiting out hundreds more would tell nothing new.
pub const PATIENCE: usize = 8;

pub struct Judged {
    pub entry: Entry,
    pub evidence: Evidence,
    /// Whether the program could be started.
    pub has_run: bool,
}

impl Args {
    /// The runs of the cases in their order, up to where patience ends.
    pub(super) fn judge_all(&self, cases: &[Case], results: &Results) -> Result<Vec<Judged>> {
        console::stage_of_steps("running", cases.len());
        console::show_progress();
        // A case that is skipped would lose its points.
        let is_scored = self.cases.is_some() || self.gradescope.is_some();
        let patience = if is_scored { usize::MAX } else { PATIENCE };
        let was_stopped = |run: &Judged| usize::from(run.entry.outcome.verdict == Verdict::Timeout);

        let (mut runs, stopped) = (Vec::from_iter(cases.iter().map(|_| None)), AtomicUsize::new(0));
        let judge = |(index, case): (usize, &Case)| {
            let run = self.judge(case, results)?;
            stopped.fetch_add(was_stopped(&run), Relaxed);
            console::advance(1);
            Ok((index, run))
        };
        // The visible cases end first, so that a program can't keep a hidden input to print there.
        for visible in [true, false] {
            let is_due =
                |case: &Case| case.rubric.as_ref().is_none_or(Rubric::is_visible) == visible;
            let queue = cases.iter().enumerate().filter(|(_, case)| is_due(case));
            let queue = queue.take_while(|_| stopped.load(Relaxed) < patience);
            for (index, run) in parallel::map(queue, self.jobs(), judge)? {
                runs[index] = Some(run);
            }
        }
        // Runs that were under way are dropped, so that the result doesn't depend on timing.
        let mut stopped = 0;
        let is_kept = |run: &Judged| {
            let is_kept = stopped < patience;
            stopped += was_stopped(run);
            is_kept
        };
        Ok(runs.into_iter().flatten().take_while(is_kept).collect())
    }

    fn judge(&self, case: &Case, results: &Results) -> Result<Judged> {
        let (problem, program) = (case.problem, &self.program);
        let required = (self.results.require != Verdict::Valid)
            .then(|| ["--require".into(), self.results.require.to_string()]);
        let flags = self.reading.flags().chain(required.into_iter().flatten());
        let subject = Subject::Run(Run {
            problem,
            rubric: case.rubric.clone(),
            arguments: program.arguments(problem),
            input: program.input.fill(problem),
            command: program.rerun(problem, flags),
        });
        let ran = program.run(problem);
        let has_run = ran.is_ok();
        let ran = match ran {
            // Without a file, the student would see only that the autograder failed.
            Err(error) if self.gradescope.is_some() => {
                Err(Outcome::without_board(Verdict::Crashed, format!("{error:#}")))
            }
            ran => ran?,
        };
        let (entry, report) = match ran {
            Ok(stdout) => {
                let mut options = self.reading.options();
                options.asked = Some(problem);
                let output = plot_tiles::read(&stdout[..], &options).and_then(Input::into_output);
                let report = output.map(|output| output.check(Some(problem), self.reading.dialect));
                let report = report.map_err(Into::into);
                (results.entry(subject, &report, true), report.ok())
            }
            Err(outcome) => (results.plain_entry(subject, outcome), None),
        };
        Ok(Judged {
            evidence: Evidence::new(problem, report.as_ref(), entry.passes),
            entry,
            has_run,
        })
    }
}
