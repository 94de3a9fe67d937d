//! Runs a Python program once more, under the watcher.
//!
//! The watcher goes in as environment variables, and its recording comes back on standard error. So
//! the program needs no file of ours, and no file that it names is ever opened here.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::report::Entry;
use plot_tiles::{Checker, Diagnosis, Input, Problem, RECORDING_LIMIT, Verdict};

use crate::args::ReadingArgs;
use crate::run::Program;
use crate::run::child::{Finished, Limits};

const LOADER: &str = include_str!("watcher/load.py");
/// The name and source of each of the watcher's modules, after those that it imports.
const MODULES: [[&str; 2]; 10] = [
    ["values", include_str!("watcher/values.py")],
    ["grids", include_str!("watcher/grids.py")],
    ["sites", include_str!("watcher/sites.py")],
    ["calls", include_str!("watcher/calls.py")],
    ["containers", include_str!("watcher/containers.py")],
    ["flow", include_str!("watcher/flow.py")],
    ["recorder", include_str!("watcher/recorder.py")],
    ["hooks", include_str!("watcher/hooks.py")],
    ["rewriting", include_str!("watcher/rewriting.py")],
    ["start", include_str!("watcher/start.py")],
];
/// What the recording's line starts with.
const MARK: &str = "\nplot-tiles recording: ";
/// Only this much of the end of standard error is kept. A longer recording loses its mark, and so is
/// refused.
const MAX_RECORDING_BYTES: usize = 32 << 20;
/// What making a full recording may add to a run's time.
const RECORDING_TIME: Duration = Duration::from_secs(10);
/// What sending it may add.
const SENDING_TIME: Duration = Duration::from_secs(5);
/// A run that is known not to end is watched only for this long.
const ENDLESS_RUN_TIME: Duration = Duration::from_secs(2);

/// Whether a program is a Python file given to a Python, which is all that can be watched.
pub fn can_watch(program: &Program) -> bool {
    let [python, file, ..] = program.words.as_slice() else {
        return false;
    };
    let python = Path::new(python).file_name().unwrap_or_default().to_string_lossy();
    python.to_lowercase().starts_with("python")
        && Path::new(file).extension() == Some("py".as_ref())
}

/// Makes the run of an `entry` again under the watcher, and returns its diagnosis with the recording.
pub fn diagnose(program: &Program, reading: &ReadingArgs, entry: &Entry) -> Result<Diagnosis> {
    let problem = entry.problem().context("a run has a problem")?;
    let mut diagnosis = entry.diagnosis.clone();
    record(program, problem, diagnosis.verdict)?.add_to(&mut diagnosis, problem, reading)?;
    Ok(diagnosis)
}

/// A run that was made under the watcher.
pub struct WatchedRun {
    pub finished: Finished,
    /// What the watcher sent.
    pub recording: String,
}

/// Makes a run under the watcher. `verdict` is that of a plain run.
pub fn record(program: &Program, problem: Problem, verdict: Verdict) -> Result<WatchedRun> {
    let finished = run_watched(program, problem, verdict)?;
    let Some((_, after_mark)) = finished.stderr.rsplit_once(MARK) else {
        bail!(
            "no recording came back. Watching needs Python 3.9 or later, and a program that \
             does not end by `os._exit` or a signal"
        );
    };
    let recording = after_mark.lines().next().unwrap_or_default().to_owned();
    Ok(WatchedRun { finished, recording })
}

impl WatchedRun {
    /// Adds the recording to the diagnosis of a plain run on the same `problem`.
    pub fn add_to(
        &self,
        diagnosis: &mut Diagnosis,
        problem: Problem,
        reading: &ReadingArgs,
    ) -> Result<()> {
        // A program that uses chance, or is only slow, may do otherwise this time.
        let options = reading.options(Some(problem));
        let output = plot_tiles::read(self.finished.stdout.as_slice(), &options)
            .and_then(Input::into_output);
        let checker = Checker::without_hints(reading.dialect);
        let again = output.ok().map(|output| checker.check(output, options.asked));
        let verdict = match &again {
            Some(again) if self.finished.has_succeeded() => again.verdict,
            _ => diagnosis.verdict,
        };
        ensure!(
            verdict > Verdict::Exact || verdict == diagnosis.verdict,
            "it was exact when it was run again, so it does not do the same each time"
        );

        let sent = self.recording.as_bytes();
        let printed = again.as_ref().map(|again| &again.tiling);
        ensure!(
            diagnosis.add_recording(sent, problem, printed, verdict, reading.dialect),
            "its recording is not one that the watcher makes"
        );
        Ok(())
    }
}

/// Runs the program with the watcher in front of it. `verdict` is that of a plain run.
fn run_watched(program: &Program, problem: Problem, verdict: Verdict) -> Result<Finished> {
    let time = if verdict == Verdict::Timeout {
        program.args.timeout.min(ENDLESS_RUN_TIME)
    } else {
        program.args.timeout.saturating_add(RECORDING_TIME)
    };
    let seconds = time.as_secs_f64().to_string();
    let limit = RECORDING_LIMIT.to_string();
    let names = MODULES.map(|[name, _]| name).join(",");
    let watcher = ["-c", LOADER, &names, &seconds, &limit];

    // The watcher's words go between the interpreter and the program's file.
    let mut watched = program.clone();
    watched.words.splice(1..1, watcher.into_iter().map(OsString::from));
    // The sources would not fit a Windows command line, nor all in one variable.
    for [name, source] in MODULES {
        watched.variables.push((format!("PLOT_TILES_WATCHER_{}", name.to_uppercase()), source));
    }
    let limits = Limits {
        time: time.saturating_add(SENDING_TIME),
        errors: MAX_RECORDING_BYTES,
        ..program.limits(problem)
    };
    watched.run_within(problem, limits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_module_fits_an_environment_variable_on_windows() {
        const WINDOWS_LIMIT: usize = 32_767;
        for [name, source] in MODULES {
            assert!(source.len() < WINDOWS_LIMIT, "{name}");
        }
    }
}
