//! Faults and outcomes in plain words.

use super::Outcome;
use crate::board::count_noun;

impl Outcome {
    /// How many faults there are, or without any, what the verdict means.
    pub fn summary(&self) -> String {
        match self.fault_count() {
            _ if self.answers.is_some() => "a correct tiling of another problem".into(),
            0 => self.verdict.meaning().into(),
            count => count_noun(count, "fault"),
        }
    }
}
