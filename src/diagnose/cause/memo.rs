//! Searching each board once.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::diagnose::infer::model::{Effort, PrintedBoard, Search, SearchResult};

/// Larger boards are seldom equal, and would fill the memory.
const LARGEST: usize = 64;

/// The results of searches so far. Each depends on its key alone, so it makes no difference which
/// thread comes first.
#[derive(Debug, Default)]
pub(super) struct Memo(Mutex<HashMap<(PrintedBoard, Effort, usize), SearchResult>>);

impl Memo {
    /// Searches with a share of the budget, as one of so many `searches`.
    pub fn search(&self, printed: &PrintedBoard, effort: Effort, searches: usize) -> SearchResult {
        let search = || Search::new(printed).share_budget(searches).run(effort);
        if printed.side > LARGEST {
            return search();
        }
        let known = || self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let key = (printed.clone(), effort, searches);
        let found = known().get(&key).cloned();
        found.unwrap_or_else(|| {
            let found = search();
            known().insert(key, found.clone());
            found
        })
    }
}
