//! Judges the writes that a program printed before it crashed, when no board follows them.
//!
//! A program that can't be watched, such as one in C or Java, prints `row col label` at each write.
//! Usually its board confirms that those lines are writes. Here only their first tile can.

use super::diagnosis::Diagnosis;
use super::finding::{Finding, FindingKind};
use super::printed_steps::{self, PrintedStep};
use super::recording::Recording;
use super::summary;
use crate::board::{Cell, FaultKind, Problem};
use crate::read::{Source, decode};

impl Diagnosis {
    /// The most bytes of an output that [`Self::from_writes`] looks at.
    pub const MAX_WRITES_BYTES: usize = 1 << 20;

    /// Diagnoses an `output` that has a line for each write, and ends before its board. Returns `None`
    /// for any other output. If a write is wrong, the first such is the only hint.
    pub fn from_writes(output: &[u8], asked: Option<Problem>) -> Option<Self> {
        if output.len() > Self::MAX_WRITES_BYTES {
            return None;
        }
        let source = Source::new(decode(output.to_vec()).ok()?);
        // A crash may have cut the last line short.
        let (whole_lines, _) = source.text().rsplit_once('\n')?;
        let mut recordings = Vec::new();
        for steps in printed_steps::read_unfinished_log(whole_lines, asked) {
            recordings.extend(record(&steps, asked));
        }
        // Of equals, `max_by_key` takes the last, so the likeliest reading goes there.
        let recording = recordings.into_iter().rev().max_by_key(|recording| {
            let wrong = find_wrong_write(recording);
            wrong.and_then(|wrong| wrong.place()?.write).unwrap_or(usize::MAX)
        })?;

        let mut diagnosis = Self::unreadable(match &source.crash {
            Some(crash) => format!("no board found: the program crashed with {crash}"),
            None => "no board found: the output ends after its writes, as if by a crash".into(),
        });
        if let Some(wrong) = find_wrong_write(&recording) {
            let line = recording.writes[wrong.place()?.write?].line;
            let hint = Finding::observed(FindingKind::WrongWrite, summary::as_event(&wrong));
            diagnosis.hints.push(hint.with_advice(format!("See line {line} of the output")));
        }
        Some(diagnosis)
    }
}

/// Returns the recording of some steps. If it is not known what was `asked`, the first tile must be
/// the centre tile of a board, and the hole is one with which the steps stay right longest.
fn record(steps: &[PrintedStep], asked: Option<Problem>) -> Option<Recording> {
    if let Some(asked) = asked {
        return Some(Recording::from_steps(asked, steps));
    }
    let first_tile = steps.iter().take(3).flat_map(|step| &step.cells);
    let half = first_tile.clone().map(|cell| cell.row).max()?;
    let is_on_diagonal = first_tile.map(|cell| cell.col).max() == Some(half);
    // A first tile in the corner need not be a 2×2 board's: the program may place its centre last.
    if !is_on_diagonal || !half.is_power_of_two() || half < 2 {
        return None;
    }
    let some_problem = Problem::new(half.ilog2() + 1, Cell::new(0, 0)).ok()?;
    let problems = Recording::from_steps(some_problem, steps).try_every_hole()?.problems;
    let recordings = problems.into_iter().map(|problem| Recording::from_steps(problem, steps));
    // A write is not said to be on a hole that is only guessed, if another hole will do.
    recordings.min_by_key(|recording| {
        find_wrong_write(recording).is_some_and(|wrong| wrong.kind == FindingKind::OnHole)
    })
}

/// Returns the first wrong write, but not that of a last tile which the crash has left short.
fn find_wrong_write(recording: &Recording) -> Option<Finding> {
    let wrong = recording.first_wrong_write()?;
    let label = &recording.writes[wrong.place()?.write?].label;
    let last_tile = recording.writes.iter().rev().take_while(|write| write.label == *label);
    let is_cut_short = (1..3).contains(&last_tile.count());
    if is_cut_short && wrong.kind == FindingKind::Fault(FaultKind::NotAnL) {
        return None;
    }
    Some(wrong)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The centre tile and the top-left one of a 4×4 board with its hole at 0,0.
    const TWO_TILES: &str = "1 2 0\n2 1 0\n2 2 0\n0 1 1\n1 0 1\n1 1 1\n";

    /// Returns the hints for an output, which must be the same whether the problem is known or not.
    fn hints(output: &str) -> Option<Vec<String>> {
        let [known, unknown] = [Problem::new(2, Cell::new(0, 0)).ok(), None].map(|asked| {
            let diagnosis = Diagnosis::from_writes(output.as_bytes(), asked)?;
            Some(diagnosis.hints.into_iter().map(|hint| hint.message).collect::<Vec<String>>())
        });
        assert_eq!(known, unknown);
        known
    }

    #[test]
    fn the_first_wrong_write_is_found() {
        let hints = hints(&format!("{TWO_TILES}0 2 2\n1 2 2\n1 3 2\n2 0")).unwrap();
        assert!(hints[0].contains("row 1, column 2, which tile 0 already covers"), "{hints:?}");
        assert!(hints[0].ends_with("See line 8 of the output"));
    }

    #[test]
    fn a_tile_that_the_crash_cuts_short_is_not_wrong() {
        assert_eq!(hints(&format!("{TWO_TILES}0 2 2\n0 3 2\n")), Some(Vec::new()));
    }

    #[test]
    fn writes_may_count_from_one() {
        assert_eq!(hints("2 3 1\n3 2 1\n3 3 1\n1 2 2\n2 1 2\n2 2 2\n"), Some(Vec::new()));
    }

    #[test]
    fn other_lines_of_three_numbers_are_no_writes() {
        assert_eq!(hints("0 0 4\n0 0 2\n0 2 2\n2 0 2\n"), None);
        assert_eq!(hints(&format!("{TWO_TILES}-1 01 00 00\n")), None);
    }
}
