//! A class's programs, each with its score.

use super::batch::{Batch, Preamble, inexact_warning, most_telling};
use super::case::{Case, round_points};
use super::entry::Entry;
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
}

/// One student's results. Of their runs, only one is kept whole.
#[derive(Debug, Clone)]
pub struct Student {
    pub(super) person: Person,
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
            program: runs.preamble.subject.clone(),
            verdicts: runs.entries.iter().map(|entry| entry.diagnosis.verdict).collect(),
            shown: most_telling(&runs.entries).cloned().map(Box::new),
        }
    }

    /// Returns who it is.
    pub fn person(&self) -> &Person {
        &self.person
    }

    /// Whether they had a program that could be started.
    pub fn has_run(&self) -> bool {
        self.shown.as_ref().is_none_or(|entry| entry.diagnosis.has_run())
    }

    pub(super) fn passes(&self) -> bool {
        self.shown.as_ref().is_none_or(|entry| entry.passes)
    }
}

impl Gradebook {
    /// Whether every student passes every case.
    pub fn passes(&self) -> bool {
        self.students.iter().all(Student::passes)
    }

    /// Returns what a student earns on each case.
    pub(super) fn points(&self, student: &Student) -> impl Iterator<Item = f64> {
        self.cases.iter().zip(&student.verdicts).map(|(case, &verdict)| {
            if verdict <= self.preamble.required { case.points() } else { 0.0 }
        })
    }

    pub(super) fn score(&self, student: &Student) -> f64 {
        round_points(self.points(student).sum())
    }

    pub(super) fn max_score(&self) -> f64 {
        round_points(self.cases.iter().map(Case::points).sum())
    }

    /// Returns a count such as "3 of 8 students pass every case".
    pub(super) fn count_passes(&self) -> String {
        let passing = self.students.iter().filter(|student| student.passes()).count();
        format!("{passing} of {} students pass every case", self.students.len())
    }

    /// Returns a sentence such as "Of 18 points, the mean is 9.5 and the median 12".
    pub(super) fn averages(&self) -> String {
        let mut scores: Vec<f64> =
            self.students.iter().map(|student| self.score(student)).collect();
        scores.sort_by(f64::total_cmp);
        let most = self.max_score();
        format!(
            "Of {most} points, the mean is {} and the median {}",
            mean(&scores),
            median(&scores)
        )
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
