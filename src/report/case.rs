//! What a program is tried on, and what that is worth.

use super::text::printable;
use crate::board::Problem;
use crate::diagnose::problem_name;

/// A problem to run a program on.
#[derive(Debug, Clone)]
pub struct Case {
    /// What the program is asked.
    pub problem: Problem,
    /// What a list of cases says of it. One of a sweep's many holes has none.
    pub rubric: Option<Rubric>,
}

/// What a list of cases says of one, besides its problem.
#[derive(Debug, Clone)]
pub struct Rubric {
    /// The case's name, which may be empty.
    pub name: String,
    /// What a pass earns.
    pub points: f64,
    /// When students see the result.
    pub visibility: Visibility,
}

impl Default for Rubric {
    fn default() -> Self {
        Self { name: String::new(), points: 1.0, visibility: Visibility::Visible }
    }
}

/// When students see a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    /// At once.
    Visible,
    /// Never.
    Hidden,
    /// After the due date.
    AfterDueDate,
    /// Once grades are published.
    AfterPublished,
}

impl Visibility {
    /// Every visibility.
    pub const ALL: [Self; 4] =
        [Self::Visible, Self::Hidden, Self::AfterDueDate, Self::AfterPublished];

    /// Returns its name as Gradescope spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Visible => "visible",
            Self::Hidden => "hidden",
            Self::AfterDueDate => "after_due_date",
            Self::AfterPublished => "after_published",
        }
    }
}

impl Case {
    /// Whether students may see its result at once.
    pub fn is_visible(&self) -> bool {
        self.visibility() == Visibility::Visible
    }

    pub(super) fn visibility(&self) -> Visibility {
        self.rubric.as_ref().map_or(Visibility::Visible, |rubric| rubric.visibility)
    }

    pub(super) fn points(&self) -> f64 {
        self.rubric.as_ref().map_or(1.0, |rubric| rubric.points)
    }

    /// Returns a name such as "sample 1 (n = 3, hole 0,0)", which is safe to print.
    pub(super) fn name(&self) -> String {
        let problem = problem_name(self.problem);
        match &self.rubric {
            Some(rubric) if !rubric.name.is_empty() => {
                format!("{} ({problem})", printable(&rubric.name))
            }
            _ => problem,
        }
    }
}

/// Rounds points to hundredths, so that three thirds of a point show as a whole one.
pub fn round_points(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
