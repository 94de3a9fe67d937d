//! What a watched finding is filed under, among those of a class.

use super::told::Watched;
use crate::diagnose::recording::{CallFault, FindingKind};
use crate::diagnose::results::Mistake;

impl Watched {
    pub(in crate::report) fn mistake(&self) -> Mistake<'_> {
        let message = &self.summary;
        if !self.tells_why {
            return Mistake { kind: "watched", heading: "A line goes wrong", message };
        }
        let (kind, heading) = match self.finding.wrong_call.as_ref().map(|call| call.fault) {
            Some(CallFault::Hole) => ("call-hole", "A call is given the wrong hole"),
            Some(CallFault::Block) => ("call-block", "A call is given the wrong block"),
            Some(CallFault::Depth) => ("call-depth", "The recursion does not stop in time"),
            None => (self.kind().name(), heading(self.kind())),
        };
        Mistake { kind, heading, message }
    }
}

fn heading(kind: FindingKind) -> &'static str {
    match kind {
        FindingKind::OffBoard => "A tile is written off the board",
        FindingKind::OnHole => "A tile is written on the hole",
        FindingKind::Covered => "A tile is written on a covered cell",
        FindingKind::NotAnL => "A tile is not an L",
        FindingKind::DeadEnd => "A tile leaves a board that can't be finished",
        FindingKind::StrayMark => "The hole is marked in the wrong place",
        FindingKind::OneRow => "All rows are one list",
        FindingKind::LabelReused => "Tiles share a label",
        FindingKind::Unwritten => "Cells are never written",
        FindingKind::Numbering => "The right tiles are labelled otherwise",
        FindingKind::Printing => "The right board is printed wrongly",
        FindingKind::Crash => "The program crashed",
        FindingKind::EndlessRecursion => "The recursion does not end",
        FindingKind::Timeout => "The program did not finish",
        FindingKind::Unfollowed => "The program could not be followed",
    }
}
