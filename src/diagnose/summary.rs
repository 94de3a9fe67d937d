//! Decides what is said first about an output. The terminal, the pages, the CSV and the pictures
//! all ask here, so that they tell one story.
//!
//! What was watched comes before what was inferred, a cause before the faults that follow from it,
//! and a correct tiling is first of all called correct.

use super::diagnosis::{Diagnosis, Feedback};
use super::finding::{Basis, Finding, FindingKind};
use super::infer::numbers;
use super::judge::Certainty;
use super::recording::{QuotedLine, StackFrame};
use super::verdict::Verdict;
use crate::board::{Fault, FaultKind, Problem, count_noun};
use crate::error::capitalised;
use crate::read::Excerpt;

/// What goes for every right tiling that is not the reference's text.
pub(crate) const REJECTED: &str = "an autograder that compares text rejects it";

/// Returns a problem's name, such as "n = 3, hole 1,2".
pub fn problem_name(problem: Problem) -> String {
    format!("n = {}, hole {}", problem.n(), problem.hole())
}

/// One thing that a report tells a person. Each format only sets it in its own way.
#[derive(Default)]
pub(crate) struct Paragraph<'a> {
    pub tone: Tone,
    /// What it is called, such as "likely cause" or "fault 2".
    pub label: Option<String>,
    /// The name of its finding's kind, for the reader to look up.
    pub kind_name: Option<&'static str>,
    pub text: String,
    /// The lines of the program that it is about, each with what it does.
    pub source: Vec<QuotedLine>,
    /// The lines of the output that it is about, and where on the board their marks start.
    pub excerpt: Option<(&'a Excerpt, String)>,
    /// The calls around the program's line, from the innermost.
    pub stack: &'a [StackFrame],
    /// Lines to show as they are, such as the end of standard error.
    pub verbatim: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Tone {
    #[default]
    Plain,
    Heading,
    /// It says why the output is wrong, or what to change.
    Help,
    /// It says what is wrong.
    Error,
}

impl Paragraph<'_> {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Diagnosis {
    /// Returns the verdict as a sentence or two. For a right tiling that is not the reference's text,
    /// it says that an autograder rejects that, and what to change.
    pub fn headline(&self) -> String {
        match &self.mismatch {
            Some(mismatch) => format!("{}.", mismatch.kind.heading()),
            None => self.verdict_in_words(),
        }
    }

    fn verdict_in_words(&self) -> String {
        if let Some(failure) = &self.failure {
            return format!("{}.", failure.kind.heading());
        }
        if let Some(own) = self.other_problem
            && let Some(asked) = self.expected
        {
            return format!(
                "This is a correct tiling of another problem: {}, not {}.",
                problem_name(own),
                problem_name(asked)
            );
        }
        if !self.is_right_but_rejected() {
            return format!("{}.", self.verdict.heading());
        }
        let (subject, general_advice) = match self.verdict {
            Verdict::Reformatted => ("tiling", "print the board alone, as the samples do"),
            Verdict::Renumbered => ("tiling", "label the tiles and the hole as the samples do"),
            Verdict::Valid => ("tiling", "place the tiles as the recursion does"),
            _ => ("layout of the tiles", "give each tile a number of its own"),
        };
        // A guess at the cause must not contradict what was watched.
        let hint = match self.hints.first() {
            Some(hint) if hint.basis != Basis::Observed && self.watched_finding().is_some() => {
                self.agreed_cause()
            }
            first => first,
        };
        let advice = hint.map_or(general_advice, |hint| &hint.message);
        format!("The {subject} is right, but {REJECTED}. {}.", capitalised(advice))
    }

    /// Whether the board is a correct tiling that does not pass as it is. Its headline then says
    /// more than its verdict does.
    fn is_near_miss(&self) -> bool {
        self.is_right_but_rejected() || self.other_problem.is_some()
    }

    /// Returns how many faults there are or, without any, what the verdict means.
    pub(crate) fn short_result(&self) -> String {
        if self.other_problem.is_some() {
            "a correct tiling of another problem".into()
        } else if self.fault_count() == 0 {
            self.verdict.meaning().into()
        } else {
            count_noun(self.fault_count(), "fault")
        }
    }

    /// Returns the one finding that best says what went wrong, worded for a line of a table.
    pub(crate) fn main_finding(&self) -> Option<Finding> {
        // A crash's own words, or the advice for a right tiling, say more than the line that was
        // watched, unless that line makes a wrong write.
        if let Some(watched) = self.watched_finding()
            && (watched.kind.is_wrong_write()
                || self.wrong_call().is_some()
                || self.size.is_some() && !self.is_right_but_rejected())
        {
            return Some(self.watched_in_one_line(watched));
        }
        // A block that looks wrong says less than the fault in it.
        if let Some(hint) = self.hints.first()
            && (hint.kind != FindingKind::WrongBlock || self.faults.is_empty())
        {
            return Some(hint.clone());
        }
        if self.other_problem.is_some() {
            return Some(Finding::observed(FindingKind::OtherProblem, self.headline()));
        }
        if let Some((fault, _)) = self.faults.first() {
            return Some(Finding::observed(FindingKind::Fault(fault.kind), &fault.message));
        }
        self.failure.clone()
    }

    /// Words a watched run as "tiling.py:25 passes the hole 2,0, but…", by its likeliest line. Its
    /// kind is that of the output's cause if the two agree, so that one bug has one heading.
    fn watched_in_one_line(&self, first: &Finding) -> Finding {
        if self.feedback < Feedback::Cause {
            let subject = match first.stack.first() {
                Some(frame) => format!("{}:{}", frame.file, frame.line),
                None => "the program".into(),
            };
            return Finding::observed(FindingKind::WrongLine, format!("{subject} goes wrong"));
        }
        let message = match first.origin.first() {
            Some(quote) => format!("{}:{} {}", quote.file, quote.line, quote.full_message()),
            None => format!("the program {}", first.message),
        };
        if let Some(cause) = self.agreed_cause() {
            return Finding::observed(cause.kind, message);
        }
        let kind = first.duty.as_ref().map_or(first.kind, |duty| duty.kind);
        Finding::watched(kind, message, Vec::new())
    }

    /// Returns the heading under which a report on many outputs files this one.
    pub(crate) fn group_heading(&self) -> &'static str {
        const CRASH: &str = "The program crashed after printing its board";
        let has_crashed = self.crash_note.is_some();
        match self.main_finding() {
            Some(_) if has_crashed && self.faults.is_empty() => CRASH,
            Some(finding) => finding.kind.heading(),
            None if has_crashed => CRASH,
            None => self.verdict.heading(),
        }
    }

    /// Returns what a table says of the output: a crash that followed the board, and the main
    /// finding's message as `shorten` leaves it.
    pub(crate) fn remark(&self, shorten: fn(&str) -> &str) -> String {
        let mut mistake = Vec::new();
        if self.is_right_but_rejected() {
            mistake.push("right, but an autograder rejects it".to_owned());
        }
        if let Some(finding) = self.main_finding() {
            mistake.push(shorten(&finding.message).to_owned());
        }
        let mut parts = Vec::new();
        if let Some(note) = &self.crash_note {
            parts.push(format!("the program crashed: {note}"));
        }
        if !mistake.is_empty() {
            parts.push(mistake.join(": "));
        }
        parts.join("; ")
    }

    /// Returns what a report says before it shows the board: why the output is wrong.
    pub(crate) fn causes(&self) -> Vec<Paragraph<'_>> {
        let is_followed = self.watched_finding().is_some();
        let mut paragraphs = self.mismatch_paragraphs();
        if !is_followed && !self.watched.is_empty() {
            paragraphs.extend(self.watched_paragraphs());
            paragraphs.push(Paragraph::plain("From its output alone:"));
        }
        // A slip may tile another problem by chance, and the watched run tells more than that.
        if self.is_right_but_rejected() || self.is_near_miss() && !is_followed {
            paragraphs.push(Paragraph::plain(self.verdict_in_words()));
        }
        if is_followed {
            paragraphs.extend(self.watched_paragraphs());
            if !self.is_right_but_rejected() {
                paragraphs.extend(self.agreed_cause().map(|cause| Paragraph {
                    label: Some("likely cause".into()),
                    ..self.hint_paragraph(cause)
                }));
            }
        } else {
            // The headline of a right tiling has told the first hint.
            let told = usize::from(self.is_right_but_rejected());
            paragraphs.extend(self.hints.iter().skip(told).map(|hint| self.hint_paragraph(hint)));
        }
        paragraphs.extend(self.failure_paragraph());
        paragraphs
    }

    /// Says how the program takes its problem, with a line for each sentence.
    fn mismatch_paragraphs(&self) -> Vec<Paragraph<'_>> {
        let Some(mismatch) = &self.mismatch else {
            return Vec::new();
        };
        let mut paragraphs: Vec<Paragraph> =
            mismatch.message.split(". ").map(|text| Paragraph::plain(format!("{text}."))).collect();
        paragraphs[0].tone = Tone::Heading;
        paragraphs.push(Paragraph::plain(""));
        paragraphs
    }

    /// Says why there is no board, unless the watched run has shown the same with its line.
    fn failure_paragraph(&self) -> Option<Paragraph<'_>> {
        let failure = self.failure.as_ref()?;
        let is_shown = self.feedback == Feedback::Cause
            && self.watched.iter().any(|finding| {
                // A program that ends itself has often printed why, as in a usage message.
                matches!(finding.kind, FindingKind::Crash | FindingKind::EndlessRecursion)
                    && !finding.message.contains("SystemExit")
            });
        let is_told = self.mismatch.as_ref().is_some_and(|mismatch| mismatch.kind == failure.kind);
        if is_shown && (failure.kind == FindingKind::Crash || is_told) || self.is_never_called() {
            return None;
        }
        let last_errors = if is_shown { &[][..] } else { &self.notes };
        Some(Paragraph {
            tone: Tone::Error,
            label: Some("error".into()),
            verbatim: last_errors.iter().map(ToString::to_string).collect(),
            ..Paragraph::plain(&failure.message)
        })
    }

    fn hint_paragraph(&self, hint: &Finding) -> Paragraph<'_> {
        let label = match hint.basis {
            Basis::Alternative => "another possibility",
            Basis::Inferred => "likely cause",
            _ if hint.kind.is_cause() && !self.faults.is_empty() => "cause",
            // Numbering from 1, for example, is no bug.
            _ => "hint",
        };
        Paragraph {
            tone: Tone::Help,
            label: Some(label.into()),
            kind_name: Some(hint.name()),
            ..Paragraph::plain(&hint.message)
        }
    }

    /// Returns a heading with the lines that may need the edit, and then the crash that follows.
    pub(crate) fn watched_paragraphs(&self) -> Vec<Paragraph<'_>> {
        let (Some(first), Some(heading)) = (self.watched.first(), self.watched_heading()) else {
            return Vec::new();
        };
        let mut opening = Paragraph { tone: Tone::Heading, ..Paragraph::plain(heading) };
        if self.feedback < Feedback::Cause {
            let own_line =
                first.own_line().map(|quote| QuotedLine { message: String::new(), ..quote });
            opening.source.extend(own_line);
            return vec![opening];
        }

        let mut paragraphs =
            vec![Paragraph { source: first.origin.clone(), stack: &first.stack, ..opening }];
        if first.stack.is_empty() {
            paragraphs.push(Paragraph::plain(format!("It {}.", first.message)));
        }
        if let Some(end) = self.aftermath() {
            paragraphs.push(match end.own_line() {
                Some(quote) => {
                    Paragraph { source: vec![quote], ..Paragraph::plain("The run then ends here:") }
                }
                None => Paragraph::plain(format!("The run then ends: it {}.", end.message)),
            });
        }
        paragraphs
    }

    /// Returns a watched run's heading, such as "tiling.py gives the top-left block the wrong hole
    /// (n = 2, hole 0,2)."
    pub(crate) fn watched_heading(&self) -> Option<String> {
        let finding = self.watched.first()?;
        let program = self.program_name.as_deref()?;
        let asked = problem_name(self.expected?);
        if let Some(duty) = &finding.duty {
            return Some(format!("{program} {} ({asked}).", duty.breach));
        }
        let nth_tile = nth_tile(finding);
        Some(match finding.kind {
            FindingKind::Numbering => {
                let from =
                    nth_tile.map(|nth| format!(", from its {nth} tile on")).unwrap_or_default();
                format!(
                    "{program} places the right tiles on {asked}, but labels them otherwise{from}."
                )
            }
            FindingKind::Printing => {
                format!("{program} writes the right board on {asked}, but prints something else.")
            }
            FindingKind::Fault(FaultKind::Uncovered) => {
                format!("{program} leaves cells unwritten on {asked}.")
            }
            FindingKind::NeverCalled => {
                format!("{program} defines functions, but nothing calls them.")
            }
            FindingKind::Crash => format!("{program} crashes on {asked}."),
            FindingKind::EndlessRecursion => format!("{program} recurses without end on {asked}."),
            FindingKind::Hang => format!("{program} does not finish on {asked}."),
            FindingKind::Unfollowed => format!("{program} is not exact on {asked}."),
            _ => match nth_tile {
                Some(nth) => format!("{program} goes wrong on {asked}, with its {nth} tile."),
                None => format!("{program} goes wrong on {asked}."),
            },
        })
    }

    /// Returns what a report says after it shows the board: the first faults, and a count of the rest.
    pub(crate) fn symptoms(&self) -> Vec<Paragraph<'_>> {
        // Once the cause is known, the faults only bear it out, so fewer are told.
        let max_listed = if self.cause().is_some() { 3 } else { 8 };
        let max_quoted = if self.cause().is_some() { 1 } else { 2 };
        let mut paragraphs = Vec::new();
        for (index, (fault, excerpt)) in self.faults.iter().enumerate().take(max_listed) {
            let excerpt = if index < max_quoted { excerpt.as_ref() } else { None };
            paragraphs.push(fault_paragraph(index + 1, fault, excerpt));
        }
        let more = self.fault_count() - paragraphs.len();
        if more > 0 && !paragraphs.is_empty() {
            let counts: Vec<String> = self
                .fault_counts
                .iter()
                .map(|(kind, count)| format!("{count} {}", kind.name()))
                .collect();
            let counts = counts.join(", ");
            paragraphs.push(Paragraph::plain(format!("... and {more} more. In all: {counts}")));
        }
        paragraphs
    }

    /// Returns the sentence that a picture has above the board, if more is known than its faults.
    pub(crate) fn picture_sentence(&self) -> Option<String> {
        if self.is_near_miss() {
            Some(self.headline().replace('`', ""))
        } else if self.faults.is_empty() {
            None
        } else {
            self.hints.first().map(Finding::sentence)
        }
    }

    /// Explains the frame, the rings and the hatching in a picture of the diagnosis. Returns `None`
    /// if no call is known to be the first that goes wrong.
    pub fn key(&self) -> Option<String> {
        let step = self.first_wrong()?;
        step.call?;
        let grid = &self.tiling.grid;
        let number = step.number.map(|number| numbers::spell(grid, number));
        let tile = match &number {
            Some(number) if !step.is_in_place() => format!("tile, {number},"),
            _ => "tile".into(),
        };
        let subject = match step.certainty {
            Certainty::Certain => format!("The first call that goes wrong is framed. Its {tile}"),
            Certainty::AtOrBefore(latest) if step.number == Some(latest) => {
                format!("The run goes wrong at or before the framed call. Its {tile}")
            }
            Certainty::AtOrBefore(latest) => format!(
                "The framed call's {tile} is the earliest that looks wrong (the run goes wrong at \
                 or before {}). It",
                numbers::spell(grid, latest)
            ),
            Certainty::Unordered => {
                format!("The earliest call that may be wrong is framed. Its {tile}")
            }
        };
        if step.is_in_place() {
            let due = number.map_or("a number of its own".into(), |due| format!("number {due}"));
            return Some(format!("{subject} is in the right place, but should have {due}."));
        }
        let outcome = if step.landed.is_empty() {
            "is not there"
        } else if step.landed.iter().all(|&cell| numbers::shows(grid, cell, step.number)) {
            "is on the hatched ones"
        } else if step.certainty == Certainty::Certain {
            "went to the hatched ones"
        } else {
            "seems to have gone to the hatched ones"
        };
        Some(format!("{subject} belongs on the ringed cells, but {outcome}."))
    }
}

fn fault_paragraph<'a>(
    number: usize,
    fault: &Fault,
    excerpt: Option<&'a Excerpt>,
) -> Paragraph<'a> {
    let mut paragraph = Paragraph {
        tone: Tone::Error,
        label: Some(format!("fault {number}")),
        kind_name: Some(fault.kind.name()),
        ..Paragraph::plain(&fault.message)
    };
    match (fault.cells.first(), excerpt) {
        (Some(cell), Some(excerpt)) => {
            let from = if fault.cells.len() > 1 { "from " } else { "" };
            let place = format!("{from}row {}, column {}", cell.row, cell.col);
            paragraph.excerpt = Some((excerpt, place));
        }
        (Some(cell), None) => paragraph.text += &format!(" (line {}, cell {cell})", fault.line),
        (None, _) => {}
    }
    paragraph
}

/// Words a recorded finding that has no line to quote, as in "the 2nd tile goes wrong: the program
/// writes 01 at row 1, column 0, which tile 00 already covers".
pub(super) fn as_event(finding: &Finding) -> String {
    let event = format!("the program {}", finding.message);
    match nth_tile(finding) {
        Some(nth) if finding.kind.is_wrong_write() => format!("the {nth} tile goes wrong: {event}"),
        _ => event,
    }
}

/// Returns the place of a finding's tile among those of the run, such as "2nd".
fn nth_tile(finding: &Finding) -> Option<String> {
    Some(ordinal(finding.place()?.tile? + 1))
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::ordinal;

    #[test]
    fn ordinals_have_their_english_endings() {
        let found = [1, 2, 3, 4, 11, 12, 13, 21, 111, 122].map(ordinal).join(" ");
        assert_eq!(found, "1st 2nd 3rd 4th 11th 12th 13th 21st 111th 122nd");
    }
}
