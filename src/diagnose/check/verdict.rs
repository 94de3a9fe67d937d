//! What an output is, in one word.

use std::fmt;

use crate::board::{Dialect, FaultKind, Label, Tiling};

/// What an output is. Verdicts sort from best to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The reference's text, apart from encoding, line ends and trailing white space.
    Exact,
    /// The reference's numbers, with other padding, separators or text around them.
    Reformatted,
    /// The reference's tiles, each with a label of its own, labelled differently.
    Renumbered,
    /// Another correct tiling.
    Valid,
    /// Correct tiles, some of which share a label.
    SharedLabels,
    /// Not a tiling of this board.
    Invalid,
    /// No board was found: [`read`](crate::read) gave an error.
    Unreadable,
    /// The program ended with an error. For callers that run programs.
    Crashed,
    /// The program had to be stopped. For callers that run programs.
    Timeout,
}

impl Verdict {
    /// The name in JSON and reports, such as `shared-labels`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Reformatted => "reformatted",
            Self::Renumbered => "renumbered",
            Self::Valid => "valid",
            Self::SharedLabels => "shared-labels",
            Self::Invalid => "invalid",
            Self::Unreadable => "unreadable",
            Self::Crashed => "crashed",
            Self::Timeout => "timeout",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The verdict as far as the grid shows it: only the text can tell `Exact` from `Reformatted`.
pub(super) fn of(tiling: &Tiling, dialect: Dialect) -> Verdict {
    if !tiling.is_sound_but_for(&[FaultKind::LabelReused]) {
        return Verdict::Invalid;
    } else if !tiling.faults().is_empty() {
        return Verdict::SharedLabels;
    }
    // A board of any shape has no reference.
    let Some(root) = tiling.problem().map(|problem| problem.root()) else { return Verdict::Valid };
    let number = |label| tiling.grid.names.number(label);
    let mut numbers = i64::from(dialect.first_tile())..;
    if !root.all(&mut |call| tiling.has_tile_of(call)) {
        Verdict::Valid
    } else if number(Label::HOLE) == Some(dialect.hole())
        && root.all(&mut |call| number(tiling.grid[call.tile()[0]]) == numbers.next())
    {
        Verdict::Reformatted
    } else {
        Verdict::Renumbered
    }
}
