//! Finding out whether a Python program fails because it does not take its problem as it is sent.
//!
//! Code from a tutorial often sets its own size and hole, or asks for them in another form. Judged
//! by the problem that we sent, its right lines would look wrong. So it is tried on a small problem
//! in the usual [forms](super::forms), and we go by what it then prints.

use anyhow::Result;
use plot_tiles::{Cell, Checker, Crash, Diagnosis, FindingKind, Input, Problem, Verdict};

use super::child::{Finished, Termination};
use super::forms::{Form, HOLES, LAYOUTS, LAYOUTS_WITHOUT_HOLE};
use super::program::{Program, RunArgs};
use super::watch;
use crate::args::ReadingArgs;
use crate::{console, flags};

/// A line with one of these reads the input.
const READING_WORDS: [&str; 4] = ["input(", "stdin", "open(0", "fileinput"];
/// Once this many trials have flooded their output, no more forms are tried, as each takes seconds.
const MAX_FLOODS: usize = 3;

/// How a program's reading differs from what it is sent.
#[derive(Clone, Copy)]
pub enum Mismatch {
    /// It reads nothing, so any problem that it solves is its own.
    IgnoresInput,
    /// It takes the size in this form, and chooses the hole by itself.
    ChoosesHole(Form),
    /// It takes its problem in this form.
    OtherForm(Form),
    /// It crashes on a line that reads, and none of the usual forms helps.
    FailsToRead,
    /// It prints its board, and then crashes as it asks for more input.
    ReadsOn,
}

/// How well a run's output answers its problem, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    NoBoard,
    OtherSize,
    RightSize,
    RightHole,
    Tiled,
}

impl Mismatch {
    /// Tries out a program that has failed, and whose main file has this `source`.
    pub fn find(
        program: &Program,
        reading: &ReadingArgs,
        source: &str,
        failure: &Diagnosis,
    ) -> Result<Option<Self>> {
        let has_reading_line = is_reading(source);
        // Trying a program that can't be compiled, or that hangs, would only take time.
        let kind = failure.failure.as_ref().map(|failure| failure.kind);
        if kind == Some(FindingKind::SyntaxError)
            || kind == Some(FindingKind::Hang) && has_reading_line
        {
            return Ok(None);
        }

        let mut trials = Trials { program, reading, floods: 0, has_hung: false };
        let as_sent = trials.run(program, trial_problem(2))?;
        let fit = trials.fit(&as_sent, trial_problem(2));
        let ignores_input = as_sent.has_ignored_input && program.args.args.is_none();
        if !ignores_input && fit >= Fit::RightSize && as_sent.has_read_past_input() {
            return Ok(Some(Self::ReadsOn));
        }
        if !ignores_input && fit >= Fit::RightHole {
            return Ok(None);
        }
        // Whoever gives --input or --args has chosen the form.
        if program.args.are_default()
            && let Some(mismatch) = trials.find_form(fit, ignores_input)?
        {
            return Ok(Some(mismatch));
        }

        // A program that would read its input may have crashed before that, or never been called.
        if ignores_input && (fit > Fit::NoBoard || !has_reading_line) {
            return Ok(Some(Self::IgnoresInput));
        }
        if program.args.are_default() && has_crashed_reading(&as_sent) {
            return Ok(Some(Self::FailsToRead));
        }
        Ok(None)
    }

    /// Returns the settings that send the problem in the form that the program takes.
    pub fn suit(self, args: &RunArgs) -> RunArgs {
        match self {
            Self::ChoosesHole(form) | Self::OtherForm(form) => form.apply_to(args),
            Self::IgnoresInput | Self::FailsToRead | Self::ReadsOn => args.clone(),
        }
    }

    /// Returns the kind of its finding.
    pub fn kind(self) -> FindingKind {
        match self {
            Self::IgnoresInput | Self::ChoosesHole(_) => FindingKind::InputIgnored,
            Self::OtherForm(_) | Self::FailsToRead => FindingKind::InputForm,
            Self::ReadsOn => FindingKind::PastInput,
        }
    }

    /// Returns what to tell of the program with this `name`: a sentence on what it does, and then
    /// advice.
    pub fn describe(self, name: &str) -> String {
        let sent = format!("The assignment sends {}", Form::ASSIGNMENT.describe());
        match self {
            Self::IgnoresInput => format!("{name} never reads its input. {sent}"),
            Self::ChoosesHole(form) => {
                format!("{name} takes {}, and chooses its own hole. {sent}", form.describe())
            }
            Self::OtherForm(form) => {
                // A program that reads well but prints its board transposed answers the same way.
                let is_certain = form.layout != Form::ASSIGNMENT.layout;
                let verb = if is_certain { "takes" } else { "answers as if its input had" };
                format!(
                    "{name} {verb} {}. {sent}. Change that before you hand it in. As it is, it \
                     runs with `{}`",
                    form.describe(),
                    form.flag()
                )
            }
            Self::FailsToRead => format!(
                "{name} fails while it reads its input. {sent}. None of the other usual forms gave \
                 a board either. If it is meant to read another, describe that with `--input`"
            ),
            Self::ReadsOn => format!(
                "{name} prints its board, and then crashes as it asks for more input. {sent}, and \
                 nothing more"
            ),
        }
    }
}

/// Returns the problem of this order that programs are tried on. Its row and column differ, and are
/// on the board whether they count from 0 or from 1.
pub fn trial_problem(n: u32) -> Problem {
    let middle = 1 << (n - 1);
    Problem::new(n, Cell::new(1, middle)).expect("the hole is on the board")
}

fn is_reading(code: &str) -> bool {
    let mut lines = code.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.any(|line| READING_WORDS.iter().any(|word| line.contains(word)))
}

/// Returns whether a run ran out of input, or could not convert what a line of it read.
fn has_crashed_reading(finished: &Finished) -> bool {
    // A traceback ends with the innermost frame, its line of source, and the exception.
    let innermost = finished.stderr.rsplit_once("  File \"").map_or("", |(_, frame)| frame);
    let is_bad_value =
        Crash::find(&finished.stderr).is_some_and(|crash| crash.exception == "ValueError");
    finished.has_read_past_input() || is_bad_value && is_reading(innermost)
}

/// How a trial is started. What a fork has shown is confirmed by a plain run on another problem.
#[derive(PartialEq)]
enum Launch {
    Fork,
    Plain,
}

/// Runs of one program in one form after another.
struct Trials<'a> {
    program: &'a Program<'a>,
    reading: &'a ReadingArgs,
    floods: usize,
    has_hung: bool,
}

impl Trials<'_> {
    /// Returns the form that the program takes, if one fits clearly better than it does `as_sent`.
    fn find_form(&mut self, as_sent: Fit, ignores_input: bool) -> Result<Option<Mismatch>> {
        let is_possible = |form: &Form| form.layout.is_arguments == ignores_input;
        // A board of its own says nothing of how well such a program was understood.
        let as_sent = if ignores_input { Fit::NoBoard } else { as_sent };

        // A program that prints a board has found all its numbers where the assignment has them.
        let layouts = if as_sent > Fit::NoBoard { &LAYOUTS[..1] } else { &LAYOUTS };
        let (mut form, mut fit) =
            self.find_best(Form::with_each_size(layouts).filter(is_possible))?;
        // With the wrong layout or size, the hole's indices would make no difference.
        if (Fit::RightSize..Fit::Tiled).contains(&fit) {
            (form, fit) = self.find_best(HOLES.map(|hole| Form { hole, ..form }))?;
        }
        if fit >= Fit::RightSize {
            fit = fit.min(self.try_form(form, trial_problem(3), Launch::Plain)?);
        }
        let is_another_form = form != Form::ASSIGNMENT;
        if is_another_form && fit == Fit::Tiled {
            return Ok(Some(Mismatch::OtherForm(form)));
        }

        // The hole that a program chooses may be off a small board.
        for form in Form::with_each_size(&LAYOUTS_WITHOUT_HOLE).filter(is_possible) {
            if self.try_form(form, trial_problem(3), Launch::Fork)? >= Fit::RightSize
                && self.try_form(form, trial_problem(4), Launch::Plain)? >= Fit::RightSize
            {
                return Ok(Some(Mismatch::ChoosesHole(form)));
            }
        }
        // Where only the hole's place improves, an ordinary bug may have moved its mark.
        if is_another_form && fit >= Fit::RightSize && as_sent < Fit::RightSize {
            return Ok(Some(Mismatch::OtherForm(form)));
        }
        Ok(None)
    }

    /// Returns the first of the forms that fit best, with its fit.
    fn find_best(&mut self, forms: impl IntoIterator<Item = Form>) -> Result<(Form, Fit)> {
        let mut best_form = Form::ASSIGNMENT;
        let mut best_fit = Fit::NoBoard;
        for form in forms {
            let fit = self.try_form(form, trial_problem(2), Launch::Fork)?;
            if fit > best_fit {
                best_form = form;
                best_fit = fit;
            }
            if fit == Fit::Tiled {
                break;
            }
        }
        Ok((best_form, best_fit))
    }

    fn try_form(&mut self, form: Form, problem: Problem, launch: Launch) -> Result<Fit> {
        if self.has_hung || self.floods >= MAX_FLOODS {
            return Ok(Fit::NoBoard);
        }
        let args = form.apply_to(self.program.args);
        let forks = if launch == Launch::Fork { self.program.forks } else { None };
        let finished =
            self.run(&Program { args: &args, forks, ..self.program.clone() }, problem)?;
        // The usual input is sent too, so a program that reads it may want its arguments for
        // something else.
        if form.layout.is_arguments && !finished.has_ignored_input {
            return Ok(Fit::NoBoard);
        }
        Ok(self.fit(&finished, problem))
    }

    fn run(&mut self, program: &Program, problem: Problem) -> Result<Finished> {
        let finished = program.run(problem)?;
        match finished.termination {
            Termination::Exited(_) => {}
            Termination::OutputLimit(_) => self.floods += 1,
            _ => self.has_hung = true,
        }
        Ok(finished)
    }

    fn fit(&self, finished: &Finished, problem: Problem) -> Fit {
        if !finished.has_succeeded() && !finished.has_read_past_input() {
            return Fit::NoBoard;
        }
        let options = self.reading.options(Some(problem));
        let Ok(output) =
            plot_tiles::read(finished.stdout.as_slice(), &options).and_then(Input::into_output)
        else {
            return Fit::NoBoard;
        };
        let diagnosis = Checker::without_hints(self.reading.dialect).check(output, Some(problem));
        // A program may print its empty board before it asks for the hole.
        if diagnosis.tiling.tiles().is_empty() {
            Fit::NoBoard
        } else if diagnosis.size != Some((problem.side(), problem.side())) {
            Fit::OtherSize
        } else if diagnosis.verdict <= Verdict::SharedLabels {
            Fit::Tiled
        } else if diagnosis.hole == Some(problem.hole()) {
            Fit::RightHole
        } else {
            Fit::RightSize
        }
    }
}

/// Returns the problem that is sent, of which a program may still take the size.
pub fn sent_problem() -> Problem {
    trial_problem(3)
}

/// Runs the program, and returns the diagnosis of that run. It has a recording if the run could be
/// watched and its problem could be told.
pub fn diagnose_by_own_problem(program: &Program, reading: &ReadingArgs) -> Result<Diagnosis> {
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
