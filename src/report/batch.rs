//! Entries that are reported together.

use super::entry::Entry;
use super::totals::inexact;
use crate::diagnose::check::Verdict;

/// A class's files, or one program's runs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Batch {
    /// What is said of them all.
    pub summary: Summary,
    /// At least one.
    pub entries: Vec<Entry>,
    /// The run from which a program's failures are explained.
    pub lead: Option<Lead>,
    /// The lead as the visible cases alone give it.
    pub(super) visible_lead: Option<Lead>,
}

/// What heads a report.
#[derive(Debug, Clone)]
pub struct Summary {
    /// The user's own heading.
    pub title: Option<String>,
    /// What was checked or run.
    pub subject: String,
    /// The worst verdict that passes.
    pub required: Verdict,
    /// What the counts leave out or might mislead about.
    pub caveats: Vec<String>,
}

/// The run from which a program's failures are explained.
#[derive(Debug, Clone)]
pub struct Lead {
    /// Its hints are those that fit all runs.
    pub entry: Entry,
    /// The sentences that introduce it.
    pub(super) opening: Vec<String>,
}

impl Batch {
    /// Files, of which none tells anything about another.
    pub fn of_files(entries: Vec<Entry>, summary: Summary) -> Self {
        Self { summary, entries, lead: None, visible_lead: None }
    }

    /// Whether every entry passes.
    pub fn passes(&self) -> bool {
        self.entries.iter().all(|entry| entry.passes)
    }

    /// What must go with the count of passes, if an autograder would reject some of them.
    pub(super) fn rejection(&self) -> Option<String> {
        inexact(&self.entries)
    }
}
