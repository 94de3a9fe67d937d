//! What a program is tried on.

use super::text::printable;
use crate::board::Problem;
use crate::diagnose::headline::problem_name;

/// A problem to run a program on.
#[derive(Debug, Clone)]
pub struct Case {
    /// What the program is asked.
    pub problem: Problem,
    /// `None` for one of a sweep's many holes.
    pub rubric: Option<Rubric>,
}

/// What a list of cases says of one, besides its problem.
#[derive(Debug, Clone)]
pub struct Rubric {
    /// May be empty.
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
    /// Every one.
    pub const ALL: [Self; 4] =
        [Self::Visible, Self::Hidden, Self::AfterDueDate, Self::AfterPublished];

    /// As Gradescope spells it.
    pub fn name(self) -> &'static str {
        ["visible", "hidden", "after_due_date", "after_published"][self as usize]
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

    pub(super) fn name(&self) -> String {
        match self.rubric.as_ref().filter(|rubric| !rubric.name.is_empty()) {
            Some(Rubric { name, .. }) => {
                format!("{} ({})", printable(name), problem_name(self.problem))
            }
            None => problem_name(self.problem),
        }
    }
}
