//! What is told of a watched run, in the words that the terminal and HTML share.

use crate::board::{Cell, count_noun};
use crate::diagnose::headline::problem_name;
use crate::diagnose::recording::{Finding, FindingKind, Frame, Remark, Replay};
use crate::report::feedback::Feedback;
use crate::report::text::printable;

/// The largest side of a board that is shown whole, and the side of the part of a larger one.
const WHOLE_SIDE: usize = 16;
const PART_SIDE: usize = 8;
const LABEL_CHARACTERS: usize = 6;
/// Of a deeper stack, so many calls are listed at each end.
const STACK_END: usize = 5;

/// Where a watched run goes wrong, with the board at that moment. It is small enough to keep for
/// each student of a class.
#[derive(Debug, Clone)]
pub struct Watched {
    pub(super) finding: Finding,
    program: String,
    /// Lines of text.
    pub(super) board: Vec<String>,
    pub(super) tells_why: bool,
    /// One line for a table.
    pub(super) summary: String,
}

/// A line of the source, and what is said of it.
pub(super) struct Passage<'a> {
    pub opening: String,
    pub frame: Option<&'a Frame>,
    pub sentences: Vec<String>,
    pub calls: Vec<String>,
}

impl Watched {
    pub(super) fn of(replay: &Replay) -> Option<Self> {
        let program = printable(&replay.recording.trace.files.first()?.name);
        let finding = replay.finding?.clone();
        let (board, summary) = (board(replay, &finding), summary(&finding, true));
        Some(Self { finding, program, board, tells_why: true, summary })
    }

    /// What kind of thing goes wrong first.
    pub fn kind(&self) -> FindingKind {
        self.finding.kind
    }

    /// As much of it as `feedback` allows. The place is the line and the cell.
    pub fn limited(self, feedback: Feedback) -> Option<Self> {
        let tells_why = feedback == Feedback::Cause;
        let summary = summary(&self.finding, tells_why);
        (feedback > Feedback::Verdict).then_some(Self { tells_why, summary, ..self })
    }

    /// Such as "tiling.py goes wrong on n = 2, hole 0,2, with its 2nd tile."
    pub fn heading(&self) -> String {
        let (program, asked) = (&self.program, problem_name(self.finding.problem));
        match (self.finding.kind, self.finding.nth_tile()) {
            (FindingKind::Numbering, tile) => {
                let from = tile.map(|it| format!(", from its {it} tile on")).unwrap_or_default();
                format!(
                    "{program} places the right tiles on {asked}, but labels them otherwise{from}."
                )
            }
            (FindingKind::Printing, _) => {
                format!("{program} writes the right board on {asked}, but prints something else.")
            }
            (FindingKind::Unwritten, _) => format!("{program} leaves cells unwritten on {asked}."),
            (FindingKind::Crash, _) => format!("{program} crashes on {asked}."),
            (FindingKind::EndlessRecursion, _) => {
                format!("{program} recurses without end on {asked}.")
            }
            (FindingKind::Timeout, _) => format!("{program} does not finish on {asked}."),
            (FindingKind::Unfollowed, _) => format!("{program} is not exact on {asked}."),
            (_, Some(tile)) => format!("{program} goes wrong on {asked}, with its {tile} tile."),
            (_, None) => format!("{program} goes wrong on {asked}."),
        }
    }

    /// The finding, the call that leads to it, and the crash that follows.
    pub(super) fn passages(&self) -> Vec<Passage<'_>> {
        let Finding { remark, wrong_call, aftermath, lines, .. } = &self.finding;
        let mut first = Passage { calls: calls(&remark.stack), ..passage("", remark) };
        if !self.tells_why {
            return vec![Passage { sentences: Vec::new(), calls: Vec::new(), ..first }];
        }
        let others = lines.iter().filter(|&&line| first.frame.is_some_and(|it| it.line != line));
        match &Vec::from_iter(others.map(usize::to_string))[..] {
            [] => {}
            [line] => first.sentences.push(format!("Line {line} writes this tile too")),
            [lines @ .., last] => {
                let lines = lines.join(", ");
                first.sentences.push(format!("Lines {lines} and {last} write this tile too"))
            }
        }
        let call = wrong_call.iter().map(|it| {
            passage("Before that, a call gets arguments that can't be right:", &it.remark)
        });
        let end = aftermath.iter().map(|it| passage("The run then ends here:", it));
        [first].into_iter().chain(call).chain(end).collect()
    }
}

/// Of the wrong call if there is one, since that is nearer to the slip.
fn summary(finding: &Finding, tells_why: bool) -> String {
    let call = finding.wrong_call.as_ref().filter(|_| tells_why);
    let Remark { message, stack } = call.map_or(&finding.remark, |call| &call.remark);
    let place = stack.first().map_or("the program".into(), |it| format!("{}:{}", it.file, it.line));
    format!("{place} {}", if tells_why { message } else { "goes wrong" })
}

fn passage<'a>(opening: &str, remark: &'a Remark) -> Passage<'a> {
    let frame = remark.stack.first();
    let subject = if frame.is_some() { "" } else { "It " };
    let message = printable(&format!("{subject}{}", remark.message));
    let sentences = message.split(". ").map(String::from).collect();
    Passage { opening: opening.into(), frame, sentences, calls: Vec::new() }
}

/// A frame's line of source, safe to print.
pub(super) fn source(frame: &Frame) -> String {
    printable(&frame.source.trim().replace('\t', " "))
}

/// Such as "in tile(top=0, left=0, size=2), called at line 27", from the innermost call.
pub(super) fn calls(stack: &[Frame]) -> Vec<String> {
    let line = |frame: &Frame| {
        let arguments = frame.arguments.iter().map(|it| format!("{}={}", it.name, it.text));
        let from = match &frame.called_at {
            Some((file, line)) if *file == frame.file => format!(", called at line {line}"),
            Some((file, line)) => format!(", called at {file}:{line}"),
            None => String::new(),
        };
        printable(&format!("in {}({}){from}", frame.function, Vec::from_iter(arguments).join(", ")))
    };
    let frames = Vec::from_iter(stack.iter().filter(|frame| frame.function != "<module>"));
    let mut lines = Vec::from_iter(frames.iter().map(|frame| line(frame)));
    if frames.len() > 2 * STACK_END + 1 {
        let middle = STACK_END..frames.len() - STACK_END;
        let count = frames[middle.start - 1].depth - frames[middle.end].depth - 1;
        lines.splice(middle, [format!("… {} …", count_noun(count, "more call"))]);
    }
    lines
}

/// The labels under their indices, with `##` for the hole and the wrong cells in brackets.
fn board(replay: &Replay, finding: &Finding) -> Vec<String> {
    if replay.recording.writes.is_empty() || finding.kind == FindingKind::Unfollowed {
        return Vec::new();
    }
    let (problem, labels) = (finding.problem, replay.labels(replay.stop));
    let whole = [Cell::new(0, 0), Cell::new(problem.side() - 1, problem.side() - 1)];
    let part = replay.focus(PART_SIDE).filter(|_| problem.side() > WHOLE_SIDE);
    let [first, last] = part.unwrap_or(whole);
    let text = |cell: Cell| match labels.get(&cell) {
        Some(label) => printable(label).chars().take(LABEL_CHARACTERS).collect(),
        None => String::from(if cell == problem.hole() { "##" } else { "." }),
    };
    let (rows, cols) = (first.row..=last.row, first.col..=last.col);
    let cells = rows.clone().flat_map(|row| cols.clone().map(move |col| Cell::new(row, col)));
    let digits = last.row.max(last.col).to_string().len();
    let width = cells.map(|cell| text(cell).chars().count()).fold(digits.max(2), usize::max);
    let entry = |cell: Cell| match finding.wrong_cells.contains(&cell) {
        true => format!("[{:>width$}]", text(cell)),
        false => format!(" {:>width$} ", text(cell)),
    };
    let indices: String = cols.clone().map(|col| format!(" {col:>width$} ")).collect();
    let line = |row| {
        let entries: String = cols.clone().map(|col| entry(Cell::new(row, col))).collect();
        format!("{row:>digits$} {entries}")
    };
    let lines = [format!("{:digits$} {indices}", "")].into_iter().chain(rows.map(line));
    lines.map(|line| line.trim_end().into()).collect()
}
