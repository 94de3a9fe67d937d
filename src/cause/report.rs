//! A judged output together with its likely causes.

use super::{Hint, HintKind};
use crate::board::{Dialect, Fault, Problem, Tiling};
use crate::check::{Judgement, Verdict};
use crate::error::Diagnostic;
use crate::read::{Excerpt, Output, Places, Source};

/// What [`Output::check`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// What the output is.
    pub verdict: Verdict,
    /// The board as printed, with its faults.
    pub tiling: Tiling,
    /// The board that should have been tiled, if that is known.
    pub expected: Option<Problem>,
    /// Likely causes, each given only if the board bears it out.
    pub hints: Vec<Hint>,
    /// What the reader guessed or skipped.
    pub notes: Vec<Diagnostic>,
    source: Source,
    places: Places,
    /// The note about a traceback beside the board.
    pub(crate) crash: Option<Diagnostic>,
}

impl Report {
    /// The input's own lines around a fault, if the fault has cells.
    pub fn excerpt(&self, fault: &Fault) -> Option<Excerpt> {
        self.source.excerpt(&self.places, fault)
    }

    /// The likeliest cause, if a hint names one.
    pub fn cause(&self) -> Option<&Hint> {
        self.hints.first().filter(|hint| hint.kind.is_cause())
    }

    /// What the frame, the rings and the hatching of
    /// [`Figure::of_report`](crate::Figure::of_report) mean. `None` if no call is known to be the
    /// first that went wrong.
    pub fn key(&self) -> Option<String> {
        self.hints.first()?.key(&self.tiling)
    }
}

impl Output {
    /// Compares the board with the reference tiling of the problem that the program was `asked`,
    /// or else of the board's own size and hole.
    ///
    /// ```
    /// use plot_tiles::{Dialect, FaultKind, ReadOptions, Verdict, read};
    ///
    /// let output = read("-1 00\n00 01\n".as_bytes(), &ReadOptions::default())?.into_output()?;
    /// let report = output.check(None, Dialect::Assignment);
    /// assert_eq!(report.verdict, Verdict::Invalid);
    /// assert_eq!(report.tiling.faults()[0].kind, FaultKind::WrongCellCount);
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    pub fn check(self, asked: Option<Problem>, dialect: Dialect) -> Report {
        self.judge(asked, dialect).explain()
    }
}

impl Judgement {
    /// Looks for the causes.
    pub fn explain(self) -> Report {
        let Self { verdict, tiling, asked, dialect, difference, notes, crash, source, places } =
            self;
        let hints = match verdict {
            Verdict::Exact | Verdict::Reformatted => {
                Vec::from_iter(difference.map(|text| HintKind::FirstDifference.because(text)))
            }
            _ => super::find(&tiling, asked, dialect),
        };
        let expected = asked.or(tiling.problem());
        Report { verdict, tiling, expected, hints, notes, source, places, crash }
    }
}
