//! Explains a watched run whose board is right, and whose output is not.

use super::WriteTarget;
use super::findings::FailedRun;
use super::flow::SiteKind;
use super::origin::{CERTAIN, LIKELY, Origin, PLAUSIBLE, POSSIBLE, PROVEN};
use super::search::WrongValue;
use super::trace::Print;
use crate::board::{Cell, Tiling};
use crate::diagnose::finding::{Finding, FindingKind};
use crate::diagnose::verdict::{TextDifference, Verdict};

/// The first place at which the output is wrong.
struct Misprint<'a> {
    print: Option<&'a Print>,
    /// The event of the one label that is wrong, if that is known.
    word: Option<usize>,
    message: String,
}

impl FailedRun<'_> {
    /// Explains how what was printed differs from a board that is right.
    pub fn explain_printing(&self) -> Finding {
        let recording = self.recording;
        let mut origin = Origin::new(self.parameters);
        if let WriteTarget::Watched { rows: Some(rows), .. } = recording.target
            && rows != recording.problem.side()
            && self.printed.is_some_and(|printed| printed.rows() == rows)
        {
            origin.explain_board(PROVEN);
        }
        let Misprint { print, word, message } = if let Some(printed) = self.printed_board()
            && self.verdict != Verdict::Reformatted
            && let Some(misprint) = self.find_misprinted_cell(printed)
        {
            misprint
        } else {
            self.find_misprinted_line()
        };
        // The lines are quoted with the values that they had for that word, and not for the last.
        if let Some(word) = word {
            origin.trust_tiling();
            origin.explain_spelling(word);
            origin.follow(word, &WrongValue::any(PLAUSIBLE), PLAUSIBLE);
        }
        origin.explain_print(print, if word.is_some() { POSSIBLE } else { CERTAIN });
        if word.is_none() && self.verdict >= Verdict::Invalid && self.printed_board().is_none() {
            // Rows or columns are missing, or are too many.
            let shown = print.and_then(|print| print.operands.last().copied());
            origin.follow_loops_around(shown, None, PROVEN);
        }
        // A line end that comes too early shows at the space before it, which another line may print.
        let prints = &recording.trace.prints;
        let mut from_print = prints
            .iter()
            .skip_while(|&other| !print.is_some_and(|print| std::ptr::eq(print, other)));
        if let [Some(space), Some(next)] = [from_print.next(), from_print.next()]
            && space.text == " "
            && next.text == "\n"
        {
            origin.suggest(next.location, PROVEN, "ends the line there");
        }
        let stack = recording.trace.stack(print.map(|print| print.location));
        origin.conclude(
            recording.finding_at_end(FindingKind::Printing, message, stack, None),
            POSSIBLE,
        )
    }

    /// Finds the first cell that is printed with another label than the board has.
    fn find_misprinted_cell(&self, printed: &Tiling) -> Option<Misprint<'_>> {
        let writes = &self.recording.writes;
        let shown = |cell: Cell| printed.grid.names.spell(printed.grid[cell]);
        let (cell, index) = self
            .roles
            .last_writes(self.recording)
            .into_iter()
            .filter(|&(cell, index)| !writes[index].is_printed_as(&shown(cell)))
            .min()?;
        let place = writes[index].place();
        let label = &writes[index].label;
        let events = self.recording.find_printed_cells(printed).unwrap_or_default();
        Some(Misprint {
            print: self.recording.busiest_print(),
            word: events.get(&cell).copied(),
            message: format!("prints {} for {place}, where the board has {label}", shown(cell)),
        })
    }

    /// Finds the print that first departs from the reference's text.
    fn find_misprinted_line(&self) -> Misprint<'_> {
        let unplaced =
            |message: &str| Misprint { print: None, word: None, message: message.into() };
        let prints = &self.recording.trace.prints;
        let text: String = prints.iter().map(|print| print.text.as_str()).collect();
        if text.trim().is_empty() {
            return unplaced("prints nothing with `print` or `sys.stdout.write`");
        }
        let reference = self.recording.problem.solve(self.dialect);
        let Some(difference) = TextDifference::find(&text, &reference.grid, self.dialect) else {
            return unplaced("prints by other means than `print` or `sys.stdout.write`");
        };
        let mut printed_bytes = 0;
        let culprit = prints.iter().find(|print| {
            printed_bytes += print.text.len();
            printed_bytes > difference.offset
        });
        let print = culprit.or(prints.last());
        Misprint {
            print,
            word: print.and_then(|print| self.find_word(print, word_at(&text, difference.offset)?)),
            message: difference.describe_as_print(),
        }
    }

    /// Returns the event that made a `word` of what a print shows.
    fn find_word(&self, print: &Print, word: &str) -> Option<usize> {
        let flow = &self.recording.trace.flow;
        let end = *print.operands.last()?;
        // An equal word from before the tiling, as from the input, has nothing to do with it.
        let start = self.recording.writes.first()?.event?;
        (start..=end).find(|&event| flow.string(event) == Some(word))
    }
}

/// Returns the word of a text that has the byte at this offset. A space is in no word.
fn word_at(text: &str, offset: usize) -> Option<&str> {
    let (before, after) = text.split_at_checked(offset)?;
    let head = before.rsplit(char::is_whitespace).next()?;
    let tail = after.split(char::is_whitespace).next()?;
    if tail.is_empty() { None } else { text.get(offset - head.len()..offset + tail.len()) }
}

impl Origin<'_> {
    /// Points at where a number is turned into the text of a label.
    pub fn explain_spelling(&mut self, text: usize) {
        let flow = self.flow;
        let maker = flow.maker(text);
        self.accuse(maker, LIKELY);
        // Padding by hand depends on a test such as `number < 10`.
        let history = flow.history(maker, |event| flow.number(event).is_some());
        let numbers: Vec<i64> =
            history.into_iter().filter_map(|event| flow.number(event)).collect();
        let is_spelled =
            |&event: &usize| flow.number(event).is_some_and(|own| numbers.contains(&own));
        if let Some(guard) = flow.events[maker].guard
            && flow.site(guard).is_test
            && flow.events[guard].operands.iter().any(is_spelled)
        {
            self.accuse(guard, CERTAIN);
        }
    }

    /// Follows back the text that was printed, and the loops around the print.
    pub fn explain_print(&mut self, print: Option<&Print>, weight: f32) {
        let Some(print) = print else {
            return;
        };
        self.trust_tiling();
        for &operand in &print.operands {
            self.follow(operand, &WrongValue::any(PLAUSIBLE), weight);
        }
        if print.operands.is_empty() {
            self.suggest(print.location, weight, "prints that");
            // A bare `print()` ends a line, which a test or a loop before it may have left short.
            self.follow_own_tests(print.location.invocation, weight * PLAUSIBLE);
        }
    }

    /// Trusts all that was computed up to the last write, but for texts, which may be for printing.
    fn trust_tiling(&mut self) {
        let writes = &self.parameters.recording.writes;
        let end = writes.iter().filter_map(|write| write.event).max().map_or(0, |last| last + 1);
        for event in 0..end {
            if self.flow.string(event).is_none() || self.flow.kind(event) == SiteKind::Store {
                self.trust_alone(event);
            }
        }
    }
}
