//! Running a Python program once more, under the watcher.
//!
//! The watcher goes in as arguments and its recording comes back on standard error, so the
//! program needs no file of ours, and no file that it names is ever opened here.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use plot_tiles::report::{Entry, Watched, WatchedRun};
use plot_tiles::{FindingKind, Input, Problem, Recording, Verdict};

use crate::args::ReadingArgs;
use crate::run::Program;
use crate::run::child::Limits;

const LOADER: &str = include_str!("watcher/load.py");
/// The watcher's modules, each after those that it imports. With Windows's limit on a command
/// line, they have 32,000 characters in all.
const MODULES: [[&str; 2]; 5] = [
    ["values", include_str!("watcher/values.py")],
    ["grids", include_str!("watcher/grids.py")],
    ["recorder", include_str!("watcher/recorder.py")],
    ["rewriting", include_str!("watcher/rewriting.py")],
    ["start", include_str!("watcher/start.py")],
];
/// What the recording's line starts with.
const MARK: &str = "\nplot-tiles recording: ";
/// A longer recording loses its mark, and so is refused.
const RECORDING_BYTES: usize = 32 << 20;
/// What a full recording may add to a run's time, and then its sending.
const RECORDING_TIME: Duration = Duration::from_secs(10);
const SENDING_TIME: Duration = Duration::from_secs(5);
/// A run that is known not to end is watched only for so long.
const GLANCE: Duration = Duration::from_secs(2);

/// Where the run of `entry` goes wrong, if the program is Python and watching it shows that.
pub fn finding(program: &Program, reading: &ReadingArgs, entry: &Entry) -> Option<Watched> {
    let [python, file, ..] = &program.words[..] else { return None };
    let name = Path::new(python).file_name()?.to_string_lossy().to_lowercase();
    if !name.starts_with("python") || Path::new(file).extension()? != "py" {
        return None;
    }
    let run = run(program, reading, entry.problem()?, entry.outcome.verdict).ok()?;
    run.told().filter(|told| told.kind() != FindingKind::Unfollowed)
}

/// The program's words are Python, a file, and its arguments. `verdict` is that of a plain run.
pub fn run(
    program: &Program,
    reading: &ReadingArgs,
    problem: Problem,
    verdict: Verdict,
) -> Result<WatchedRun> {
    let timeout = program.args.timeout;
    let time = match verdict {
        Verdict::Timeout => timeout.min(GLANCE),
        _ => timeout.saturating_add(RECORDING_TIME),
    };
    let (seconds, limit) = (time.as_secs_f64().to_string(), Recording::LIMIT.to_string());
    let own = [&["-c", LOADER], MODULES.as_flattened(), &["--", &seconds, &limit]].concat();
    let mut watched = program.clone();
    watched.words.splice(1..1, own.into_iter().map(OsString::from));
    let time = time.saturating_add(SENDING_TIME);
    let limits = Limits { time, errors: RECORDING_BYTES, ..program.limits(problem) };
    let finished = watched.run_within(problem, limits)?;

    let Some((_, sent)) = finished.stderr.rsplit_once(MARK) else {
        bail!(
            "no recording came back. Watching needs Python 3.9 or later, and a program that \
             does not end by `os._exit` or a signal"
        );
    };
    let options = reading.options(Some(problem));
    let output = plot_tiles::read(&finished.stdout[..], &options).and_then(Input::into_output);
    let judgement = output.ok().map(|output| output.judge(options.asked, reading.dialect));
    // A program that uses chance, or is only slow, may do otherwise this time.
    let has_ended = finished.has_succeeded();
    let own = judgement.as_ref().filter(|_| has_ended).map_or(verdict, |it| it.verdict);
    ensure!(
        own > Verdict::Exact || own == verdict,
        "it was exact when it was run again, so it does not do the same each time"
    );
    let (printed, verdict) = (judgement.map(|it| it.tiling), own);
    let sent = sent.lines().next().unwrap_or_default().as_bytes();
    WatchedRun::new(sent, problem, printed.as_ref(), verdict, reading.dialect)
        .context("its recording is not one that the watcher makes")
}
