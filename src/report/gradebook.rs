//! A class's programs, each with its score.

use super::batch::{Batch, Summary};
use super::case::Case;
use super::entry::Entry;
use super::runs::most_telling;
use super::totals::rounded;
use crate::diagnose::check::Verdict;

/// Every student's results on one list of cases.
#[derive(Debug)]
pub struct Gradebook {
    /// What is said of them all.
    pub summary: Summary,
    /// What each was tried on.
    pub cases: Vec<Case>,
    /// In the order of the report.
    pub students: Vec<Student>,
}

/// Who handed something in.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Person {
    /// Their name, or else that of their folder or file.
    pub name: String,
    /// The number that a course site knows them by, or nothing.
    pub id: String,
    /// Their address, or nothing.
    pub email: String,
}

/// One student's results. Of their runs, only one is kept whole.
#[derive(Debug, Clone)]
pub struct Student {
    pub(super) person: Person,
    /// What was run.
    pub(super) program: String,
    /// One for each case.
    pub(super) verdicts: Vec<Verdict>,
    /// The smallest failing case, or else the worst that is not exact.
    pub(super) shown: Option<Box<Entry>>,
}

impl Student {
    /// From their runs on the gradebook's cases, in the order of those.
    pub fn new(person: Person, runs: &Batch) -> Self {
        let entries = || runs.entries.iter();
        Self {
            person,
            program: runs.summary.subject.clone(),
            verdicts: entries().map(|entry| entry.outcome.verdict).collect(),
            shown: most_telling(entries())
                .map(|entry| Box::new(Entry { evidence: None, ..entry.clone() })),
        }
    }

    /// Who it is.
    pub fn person(&self) -> &Person {
        &self.person
    }

    /// Whether they had a program that could be started.
    pub fn has_run(&self) -> bool {
        self.shown.as_ref().is_none_or(|entry| entry.outcome.has_run())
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

    /// What a student earns on each case.
    pub(super) fn points(&self, student: &Student) -> impl Iterator<Item = f64> {
        let earned = |(case, verdict): (&Case, &Verdict)| {
            if *verdict <= self.summary.required { case.points() } else { 0.0 }
        };
        self.cases.iter().zip(&student.verdicts).map(earned)
    }

    pub(super) fn score(&self, student: &Student) -> f64 {
        rounded(self.points(student).sum())
    }

    pub(super) fn max_score(&self) -> f64 {
        rounded(self.cases.iter().map(Case::points).sum())
    }

    /// Such as "3 of 8 students pass every case".
    pub(super) fn passes_in_words(&self) -> String {
        let passing = self.students.iter().filter(|student| student.passes()).count();
        format!("{passing} of {} students pass every case", self.students.len())
    }

    /// Such as "Of 18 points, the mean is 9.5 and the median 12".
    pub(super) fn averages(&self) -> String {
        let mut scores = Vec::from_iter(self.students.iter().map(|student| self.score(student)));
        scores.sort_by(f64::total_cmp);
        let mean =
            |scores: &[f64]| rounded(scores.iter().sum::<f64>() / scores.len().max(1) as f64);
        let middle = scores.len().saturating_sub(1) / 2..(scores.len() / 2 + 1).min(scores.len());
        let (most, median) = (self.max_score(), mean(&scores[middle]));
        format!("Of {most} points, the mean is {} and the median {median}", mean(&scores))
    }

    /// What must go with the count of passes, if an autograder would reject some of them.
    pub(super) fn rejection(&self) -> Option<String> {
        super::totals::inexact(self.students.iter().flat_map(|student| student.shown.as_deref()))
    }
}
