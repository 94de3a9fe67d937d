//! Judging a program that sets its own size or hole by that problem, and not by the one it is sent.

use anyhow::Result;
use plot_tiles::{Diagnosis, FindingKind, Problem, Verdict};

use super::child::Finished;
use super::mismatch::trial_problem;
use super::program::Program;
use super::watch;
use crate::args::ReadingArgs;
use crate::{console, flags};

/// Returns the problem that is sent, of which a program may still take the size.
pub fn sent_problem() -> Problem {
    trial_problem(3)
}

/// Runs the program, and returns the diagnosis of that run. It has a recording if the run could be
/// watched and its problem could be told.
pub fn diagnose(program: &Program, reading: &ReadingArgs) -> Result<Diagnosis> {
    let sent = sent_problem();
    let plain = diagnose_run(program.run_within(sent, program.limits(sent))?, reading);
    match diagnose_watched(program, reading, &plain) {
        Ok(watched) => Ok(watched.unwrap_or(plain)),
        Err(error) => {
            console::note(&format!("the program could not be watched: {error}"));
            Ok(plain)
        }
    }
}

/// Returns the diagnosis of a watched run, unless it does not show which problem it was solving.
fn diagnose_watched(
    program: &Program,
    reading: &ReadingArgs,
    plain: &Diagnosis,
) -> Result<Option<Diagnosis>> {
    let sent = sent_problem();
    let watched = watch::record(program, sent, plain.verdict)?;

    // A program may pick its hole by chance, so the board must be that of the watched run.
    let stdout = &watched.finished.stdout;
    let printed =
        if watched.finished.has_succeeded() { check(stdout, None, reading).ok() } else { None };
    let tiling = printed.as_ref().map(|printed| &printed.tiling);
    let own = Diagnosis::own_problem(watched.recording.as_bytes(), tiling, reading.dialect);
    let mut diagnosis = match printed {
        Some(_) => check(stdout, own, reading)?,
        None => plain.clone(),
    };
    watched.add_to(&mut diagnosis, own.unwrap_or(sent), reading)?;
    // That nothing is called is the one finding that holds for any problem.
    Ok(if own.is_some() || diagnosis.is_never_called() { Some(diagnosis) } else { None })
}

/// Diagnoses a run by its output alone. If that has no board, its last lines are kept, since they
/// may be a usage message.
fn diagnose_run(finished: Finished, reading: &ReadingArgs) -> Diagnosis {
    let last_lines = finished.last_errors();
    let stdout = match finished.into_output(None) {
        Ok(stdout) => stdout,
        Err(diagnosis) => return *diagnosis,
    };
    check(&stdout, None, reading).unwrap_or_else(|error| {
        let message = error.diagnostic().worded(flags::for_setting);
        Diagnosis::without_board(FindingKind::Verdict(Verdict::Unreadable), message, last_lines)
    })
}

fn check(
    stdout: &[u8],
    asked: Option<Problem>,
    reading: &ReadingArgs,
) -> plot_tiles::Result<Diagnosis> {
    let output = plot_tiles::read(stdout, &reading.options(asked))?.into_output()?;
    Ok(output.check(asked, reading.dialect))
}
