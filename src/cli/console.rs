//! The standard streams: results on standard output, notes and progress on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anstream::ColorChoice;
use anyhow::{Context, Result};
use clap::builder::styling::AnsiColor;
use indicatif::{HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use plot_tiles::report::printable;
use plot_tiles::{Diagnostic, Terminal};

use crate::flags;

/// Hidden until the work has taken a while.
static PROGRESS: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);
static HAS_ENDED: Mutex<bool> = Mutex::new(false);

/// Writes to standard output. A reader that has gone away, such as `head`, is no error.
pub fn print<T: Default>(write: impl FnOnce(&mut dyn Write) -> plot_tiles::Result<T>) -> Result<T> {
    if io::stdout().is_terminal() {
        end_progress();
    }
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|value| Ok(out.flush().map(|()| value)?)) {
        Err(plot_tiles::Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            Ok(T::default())
        }
        Err(plot_tiles::Error::Io(error)) => Err(error).context("can't write to standard output"),
        result => Ok(result?),
    }
}

/// Prints text, without its colour codes where those are unwanted.
pub fn print_styled(text: &str) -> Result<()> {
    print(|out| match has_colour() {
        true => Ok(write!(out, "{text}")?),
        false => Ok(write!(out, "{}", anstream::adapter::strip_str(text))?),
    })
}

/// Whether standard output takes colour, as `NO_COLOR` and the like allow.
fn has_colour() -> bool {
    // Making the stream also turns on escape codes in a Windows console.
    anstream::stdout().current_choice() != ColorChoice::Never
}

/// Standard output, for a board as text of any width.
pub fn terminal() -> Terminal {
    let mut terminal = Terminal::default();
    terminal.colour = has_colour();
    terminal.only_256_colours = !anstyle_query::truecolor();
    terminal
}

/// One of the library's diagnostics, or the command's own words.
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
        self.into()
    }
}

impl Message for String {
    fn text(&self) -> String {
        self.clone()
    }
}

pub fn note(message: &(impl Message + ?Sized)) {
    say("note", AnsiColor::Cyan, &message.text());
}

pub fn warning(message: &(impl Message + ?Sized)) {
    say("warning", AnsiColor::Yellow, &message.text());
}

pub fn error(message: &Diagnostic) {
    say("error", AnsiColor::Red, &message.text());
}

fn say(kind: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    // With standard error closed there is nobody left to tell.
    let _ = PROGRESS
        .suspend(|| writeln!(anstream::stderr(), "{style}{kind}:{style:#} {}", printable(message)));
}

/// Shows progress on a terminal once a second has passed.
pub fn start_progress() {
    if io::stderr().is_terminal() {
        stage("working");
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_secs(1));
            show_progress();
        });
    }
}

pub fn show_progress() {
    let has_ended = HAS_ENDED.lock().unwrap_or_else(PoisonError::into_inner);
    if !*has_ended && PROGRESS.is_hidden() && io::stderr().is_terminal() {
        PROGRESS.set_draw_target(ProgressDrawTarget::stderr());
        PROGRESS.enable_steady_tick(Duration::from_millis(100));
    }
}

pub fn end_progress() {
    *HAS_ENDED.lock().unwrap_or_else(PoisonError::into_inner) = true;
    PROGRESS.finish_and_clear();
}

/// Starts work of unknown length.
pub fn stage(message: &str) {
    restart(message, "{spinner} {wide_msg} {elapsed}");
}

/// Starts work whose [`advance`] is in bytes.
pub fn stage_of_bytes(message: &str) {
    restart(message, "{spinner} {wide_msg} {bytes}, {elapsed}");
}

/// Starts work whose [`advance`] is in so many steps.
pub fn stage_of_steps(message: &str, steps: usize) {
    PROGRESS.set_length(steps as u64);
    restart(message, "{msg} {wide_bar} {pos}/{len}, {elapsed}");
}

fn restart(message: &str, template: &str) {
    if io::stderr().is_terminal() {
        PROGRESS.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        PROGRESS.set_position(0);
        PROGRESS.set_message(printable(message));
    }
}

pub fn advance(amount: usize) {
    PROGRESS.inc(amount as u64);
}

/// A writer whose bytes advance the progress.
pub fn counting(writer: impl Write) -> impl Write {
    PROGRESS.wrap_write(writer)
}

const LONG: Duration = Duration::from_secs(45);
const LARGE_MEGABYTES: u64 = 150;

/// `job` is a sentence's start, as in "a.gif has 5463 frames", and `less` a way to less work.
pub fn announce_if_large(job: &str, time: Duration, bytes: u64, less: &str) {
    let megabytes = bytes / 1_000_000;
    let costs = [
        (time >= LONG).then(|| HumanDuration(time).to_string()),
        (megabytes >= LARGE_MEGABYTES).then(|| format!("{} MB", to_one_digit(megabytes))),
    ];
    let costs = Vec::from_iter(costs.into_iter().flatten()).join(" and ");
    if !costs.is_empty() {
        let cost = format!("{job}, and may take about {costs}");
        note(&format!("{cost}. For less, press Ctrl-C and {less}"));
    }
}

/// 643 is 600. Further digits would claim too much.
fn to_one_digit(number: u64) -> u64 {
    let unit = 10_u64.pow(number.ilog10());
    (number + unit / 2) / unit * unit
}
