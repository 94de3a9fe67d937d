//! The first thing that is said of an output, wherever it is shown.

use crate::board::Problem;
use crate::diagnose::cause::Report;
use crate::diagnose::check::Verdict;
use crate::error::capitalised;

/// What goes for every right tiling that is not the reference's text.
pub(crate) const REJECTED: &str = "an autograder that compares text rejects it";

/// Such as "n = 3, hole 1,2".
pub fn problem_name(problem: Problem) -> String {
    format!("n = {}, hole {}", problem.n(), problem.hole())
}

impl Verdict {
    /// What the verdict says of an output, such as "a correct tiling, but not the reference".
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    /// A heading for all outputs with this verdict.
    pub fn heading(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Exact => ("Exactly right", "the reference's text"),
            Self::Reformatted => {
                ("Printed differently", "the reference's numbers, printed differently")
            }
            Self::Renumbered => {
                ("Labelled differently", "the reference's tiles, labelled differently")
            }
            Self::Valid => ("A correct tiling", "a correct tiling, but not the reference"),
            Self::SharedLabels => {
                ("Tiles share a label", "correct tiles, some of which share a label")
            }
            Self::Invalid => ("Not a tiling", "not a tiling of this board"),
            Self::Unreadable => ("No board was found", "no board was found"),
            Self::Crashed => ("The program crashed", "the program ended with an error"),
            Self::Timeout => ("The program did not finish", "the program had to be stopped"),
        }
    }
}

impl Report {
    /// The verdict as a sentence or two. For a right tiling that is not the reference's text, it
    /// says that an autograder rejects that, and what to change.
    pub fn headline(&self) -> String {
        if let Some((own, asked)) = self.other_problem().zip(self.expected) {
            let [own, asked] = [own, asked].map(problem_name);
            return format!("This is a correct tiling of another problem: {own}, not {asked}.");
        }
        let (subject, change) = match self.verdict {
            _ if !self.is_right_but_rejected() => return format!("{}.", self.verdict.heading()),
            Verdict::Reformatted => ("tiling", "print the board alone, as the samples do"),
            Verdict::Renumbered => ("tiling", "label the tiles and the hole as the samples do"),
            Verdict::Valid => ("tiling", "place the tiles as the recursion does"),
            _ => ("layout of the tiles", "give each tile a number of its own"),
        };
        let change = self.hints.first().map_or(change, |hint| &hint.message);
        format!("The {subject} is right, but {REJECTED}. {}.", capitalised(change))
    }

    /// The problem that the board solves, if another was asked.
    pub(crate) fn other_problem(&self) -> Option<Problem> {
        let is_other =
            |&own: &Problem| self.verdict == Verdict::Invalid && Some(own) != self.expected;
        self.tiling.solved().filter(is_other)
    }

    /// A board of any shape has no reference to be compared with.
    pub(crate) fn is_right_but_rejected(&self) -> bool {
        (Verdict::Reformatted..=Verdict::SharedLabels).contains(&self.verdict)
            && !self.tiling.grid.any_shape
    }
}
