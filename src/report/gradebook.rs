//! A class's programs, each with its score.

use super::batch::{Batch, Preamble, inexact_warning, most_telling};
use super::case::{Case, round_points};
use super::entry::Entry;
use crate::board::count_noun;
use crate::diagnose::Verdict;

/// Every student's results on one list of cases.
#[derive(Debug)]
pub struct Gradebook {
    /// What is said of them all.
    pub preamble: Preamble,
    /// What each program was tried on.
    pub cases: Vec<Case>,
    /// The students, in the order of the report.
    pub students: Vec<Student>,
}

/// Who handed something in.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Person {
    /// Their name, or else that of their folder or file.
    pub name: String,
    /// The number that a course site knows them by. It may be empty.
    pub id: String,
    /// Their address. It may be empty.
    pub email: String,
    /// Whether someone else in the class has the same name.
    pub has_namesake: bool,
}

impl Person {
    /// Returns their name, with their id or address if that is needed to tell them from a namesake.
    pub fn distinct_name(&self) -> String {
        let detail = if self.id.is_empty() { &self.email } else { &self.id };
        if self.has_namesake && !detail.is_empty() {
            format!("{} ({detail})", self.name)
        } else {
            self.name.clone()
        }
    }
}

/// A request that a person look at a submission, because its score is not certain.
#[derive(Debug, Clone)]
pub struct Review {
    /// Why, and how to settle it.
    pub reason: String,
    /// Whether the score stands meanwhile. If not, the student has none, and is left out of the
    /// averages.
    pub has_score: bool,
}

/// One student's results. Of their runs, only one is kept whole.
#[derive(Debug, Clone)]
pub struct Student {
    /// Who it is.
    pub person: Person,
    /// Whether the course site says that they handed in late.
    pub is_late: bool,
    /// Whether their program was the best of several files.
    pub has_other_programs: bool,
    /// Why a person must look, if one must.
    pub review: Option<Review>,
    /// The file or the command that was run. It is empty if there was none.
    pub(super) program: String,
    /// The verdict for each of the gradebook's cases.
    pub(super) verdicts: Vec<Verdict>,
    /// The run that the reports tell of. A student whose runs are all exact has none.
    pub(super) shown: Option<Box<Entry>>,
}

impl Student {
    /// Creates a student's results from their runs, which are in the order of the gradebook's cases.
    pub fn new(person: Person, runs: &Batch) -> Self {
        Self {
            person,
            is_late: false,
            has_other_programs: false,
            review: None,
            program: runs.preamble.subject.clone(),
            verdicts: runs.entries.iter().map(|entry| entry.diagnosis.verdict).collect(),
            shown: most_telling(&runs.entries).cloned().map(Box::new),
        }
    }

    /// Whether they had a program that could be started.
    pub fn has_run(&self) -> bool {
        self.shown.as_ref().is_none_or(|entry| entry.diagnosis.has_run())
    }

    pub(super) fn has_score(&self) -> bool {
        self.review.as_ref().is_none_or(|review| review.has_score)
    }

    /// Returns `graded` or `review`.
    pub(super) fn status(&self) -> &'static str {
        if self.review.is_some() { "review" } else { "graded" }
    }

    pub(super) fn passes(&self) -> bool {
        self.shown.as_ref().is_none_or(|entry| entry.passes)
    }
}

impl Gradebook {
    /// Whether every student passes every case, and none needs a review.
    pub fn passes(&self) -> bool {
        self.students.iter().all(|student| student.passes() && student.review.is_none())
    }

    /// Returns what a student earns on each case, which is `None` if they have no score.
    pub(super) fn points(&self, student: &Student) -> impl Iterator<Item = Option<f64>> {
        self.cases.iter().zip(&student.verdicts).map(|(case, &verdict)| {
            let points = if verdict <= self.preamble.required { case.points() } else { 0.0 };
            if student.has_score() { Some(points) } else { None }
        })
    }

    pub(super) fn score(&self, student: &Student) -> Option<f64> {
        let sum: Option<f64> = self.points(student).sum();
        sum.map(round_points)
    }

    pub(super) fn max_score(&self) -> f64 {
        round_points(self.cases.iter().map(Case::points).sum())
    }

    /// Returns a count such as "3 of 8 students pass every case, and 2 need a review".
    pub(super) fn count_passes(&self) -> String {
        let passing = self.students.iter().filter(|student| student.passes()).count();
        let count = format!("{passing} of {} students pass every case", self.students.len());
        match self.students.iter().filter(|student| student.review.is_some()).count() {
            0 => count,
            1 => format!("{count}, and 1 needs a review"),
            reviews => format!("{count}, and {reviews} need a review"),
        }
    }

    /// Returns a sentence such as "Of 18 points, the mean is 9.5 and the median 12".
    pub(super) fn averages(&self) -> String {
        let mut scores: Vec<f64> =
            self.students.iter().filter_map(|student| self.score(student)).collect();
        if scores.is_empty() {
            return "Nobody has a score yet".into();
        }
        scores.sort_by(f64::total_cmp);
        let mut sentence = format!(
            "Of {} points, the mean is {} and the median {}",
            self.max_score(),
            mean(&scores),
            median(&scores)
        );
        let unscored = self.students.len() - scores.len();
        if unscored > 0 {
            sentence += &format!(", leaving out {} with no score", count_noun(unscored, "student"));
        }
        sentence
    }

    /// Returns the warning that must go with the count of passes if an autograder would reject some.
    pub(super) fn inexact_warning(&self) -> Option<String> {
        inexact_warning(self.students.iter().filter_map(|student| student.shown.as_deref()))
    }
}

fn mean(scores: &[f64]) -> f64 {
    round_points(scores.iter().sum::<f64>() / scores.len().max(1) as f64)
}

fn median(sorted: &[f64]) -> f64 {
    // Leaving out as many from each end keeps the middle score, or the middle two.
    let left_out = sorted.len().saturating_sub(1) / 2;
    mean(&sorted[left_out..sorted.len() - left_out])
}

#[cfg(test)]
mod tests {
    use super::median;

    #[test]
    fn the_median_of_an_even_count_is_between_the_middle_two() {
        assert_eq!(median(&[0.0, 4.0, 18.0]), 4.0);
        assert_eq!(median(&[0.0, 4.0, 5.0, 18.0]), 4.5);
    }
}
