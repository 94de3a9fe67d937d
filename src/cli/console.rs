//! The standard streams: results go to standard output, and notes, warnings, errors and the
//! progress bar to standard error. They share a module so that none is printed over another.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anstream::ColorChoice;
use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use plot_tiles::report::printable;
use plot_tiles::{Diagnostic, Error, Terminal};

use crate::flags;

/// Quick jobs show no progress bar, which would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);
const PROGRESS_TICK: Duration = Duration::from_millis(100);

/// From this time or this size on, a job is announced before it starts.
const LONG_JOB: Duration = Duration::from_secs(45);
const LARGE_JOB_MEGABYTES: u64 = 150;

static PROGRESS: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
/// Keeps the delayed thread from showing the bar after the work is done.
static PROGRESS_HAS_ENDED: Mutex<bool> = Mutex::new(false);

/// Writes to standard output. A reader that has gone away, such as `head`, is no error: the result
/// is then `T`'s default.
pub fn print<T: Default>(write: impl FnOnce(&mut dyn Write) -> plot_tiles::Result<T>) -> Result<T> {
    if io::stdout().is_terminal() {
        end_progress();
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    let result = write(&mut out).and_then(|value| {
        out.flush()?;
        Ok(value)
    });
    match result {
        Ok(value) => Ok(value),
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(T::default()),
        Err(Error::Io(error)) => Err(error).context("can't write to standard output"),
        Err(error) => Err(error.into()),
    }
}

/// Prints text, without its colour codes where those are unwanted.
pub fn print_styled(text: &str) -> Result<()> {
    if stdout_has_colour() {
        print(|out| Ok(write!(out, "{text}")?))
    } else {
        print(|out| Ok(write!(out, "{}", anstream::adapter::strip_str(text))?))
    }
}

/// Whether standard output takes colour, as `NO_COLOR` and the like allow.
fn stdout_has_colour() -> bool {
    // Making the stream also turns on escape codes in a Windows console.
    anstream::stdout().current_choice() != ColorChoice::Never
}

/// Describes standard output's colours, for drawing a board as text. It has no limit on the width.
pub fn terminal() -> Terminal {
    let mut terminal = Terminal::default();
    terminal.colour = stdout_has_colour();
    terminal.only_256_colours = !anstyle_query::truecolor();
    terminal
}

/// Something to tell the user: one of the library's diagnostics, or the command's own words.
pub trait Message {
    fn text(&self) -> String;
}

impl Message for Diagnostic {
    fn text(&self) -> String {
        self.worded(flags::for_setting)
    }
}

impl Message for str {
    fn text(&self) -> String {
        self.to_owned()
    }
}

impl Message for String {
    fn text(&self) -> String {
        self.clone()
    }
}

pub fn note(message: &(impl Message + ?Sized)) {
    print_message("note", AnsiColor::Cyan, &message.text());
}

pub fn warning(message: &(impl Message + ?Sized)) {
    print_message("warning", AnsiColor::Yellow, &message.text());
}

pub fn error(message: &Diagnostic) {
    print_message("error", AnsiColor::Red, &message.text());
}

/// Prints "level: message" on standard error. Python gets a line of JSON instead, so that it need
/// not guess where a message starts.
fn print_message(level: &str, colour: AnsiColor, message: &str) {
    let line = if flags::is_for_python() {
        // clap's messages have several lines.
        let lines: Vec<String> = message.split('\n').map(printable).collect();
        serde_json::json!({ "level": level, "message": lines.join("\n") }).to_string()
    } else {
        let style = colour.on_default().bold();
        format!("{style}{level}:{style:#} {}", printable(message))
    };
    // With standard error closed there is nobody left to tell.
    let _ = PROGRESS.suspend(|| writeln!(anstream::stderr(), "{line}"));
}

/// Says beforehand that a job will be long or its output large, if so. `job` starts the sentence,
/// as in "a.gif has 5463 frames", and `way_to_less` ends it, as in "give a smaller -n".
pub fn announce_if_large(job: &str, time: Duration, bytes: u64, way_to_less: &str) {
    let mut costs = Vec::new();
    if time >= LONG_JOB {
        costs.push(HumanDuration(time).to_string());
    }
    let megabytes = bytes / 1_000_000;
    if megabytes >= LARGE_JOB_MEGABYTES {
        costs.push(format!("{} MB", round_to_one_digit(megabytes)));
    }
    if !costs.is_empty() {
        let costs = costs.join(" and ");
        note(&format!(
            "{job}, and may take about {costs}. For less, press Ctrl-C and {way_to_less}"
        ));
    }
}

/// Rounds 643 to 600, since further digits of an estimate would claim too much.
fn round_to_one_digit(number: u64) -> u64 {
    let unit = 10_u64.pow(number.ilog10());
    (number + unit / 2) / unit * unit
}

/// Shows the progress bar on a terminal, once the work has taken a while.
pub fn start_progress() {
    if io::stderr().is_terminal() {
        stage("working");
        std::thread::spawn(|| {
            std::thread::sleep(PROGRESS_DELAY);
            show_progress();
        });
    }
}

/// Shows the progress bar on a terminal now, unless it has been ended.
pub fn show_progress() {
    let has_ended = PROGRESS_HAS_ENDED.lock().unwrap_or_else(PoisonError::into_inner);
    if !*has_ended && PROGRESS.is_hidden() && io::stderr().is_terminal() {
        PROGRESS.set_draw_target(ProgressDrawTarget::stderr());
        PROGRESS.enable_steady_tick(PROGRESS_TICK);
    }
}

/// Clears the progress bar for good.
pub fn end_progress() {
    *PROGRESS_HAS_ENDED.lock().unwrap_or_else(PoisonError::into_inner) = true;
    PROGRESS.finish_and_clear();
}

/// Starts a stage of the work whose length is unknown.
pub fn stage(message: &str) {
    restart_progress(message, "{spinner} {wide_msg} {elapsed}");
}

/// Starts a stage of the work that shows the bytes written to [`count_bytes`].
pub fn stage_of_bytes(message: &str) {
    restart_progress(message, "{spinner} {wide_msg} {bytes}, {elapsed}");
}

/// Starts a stage of the work that has so many steps, which [`advance`] counts off.
pub fn stage_of_steps(message: &str, steps: usize) {
    PROGRESS.set_length(steps as u64);
    restart_progress(message, "{msg} {wide_bar} {pos}/{len}, {elapsed}");
}

fn restart_progress(message: &str, template: &str) {
    if io::stderr().is_terminal() {
        PROGRESS.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        PROGRESS.set_position(0);
        PROGRESS.set_message(printable(message));
    }
}

/// Counts so many steps of the current stage as done.
pub fn advance(steps: usize) {
    PROGRESS.inc(steps as u64);
}

/// Wraps a writer so that its bytes advance the progress bar.
pub fn count_bytes(writer: impl Write) -> impl Write {
    PROGRESS.wrap_write(writer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_keeps_one_digit() {
        assert_eq!([7, 150, 643, 960, 1499].map(round_to_one_digit), [7, 200, 600, 1000, 1000]);
    }
}
