//! Sharing work among cores.

use std::sync::{Mutex, PoisonError};

/// The most threads at one task, so that memory doesn't grow with the cores.
const MAX_THREADS: usize = 6;
/// Fewer jobs than this are done sooner than threads start.
const WORTH_THREADS: usize = 6;

/// Calls `worker` on several threads, which take the `jobs` in turn until none is left. A job
/// brings a place for its result, so the results don't depend on which thread takes it.
pub(crate) fn share<Job>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    worker: impl Fn(&mut dyn Iterator<Item = Job>) + Sync,
) {
    let (count, jobs) = (jobs.len(), Mutex::new(jobs));
    let take = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(count, &|| worker(&mut std::iter::from_fn(take)));
}

/// Not generic, so that it is compiled once.
fn on_threads(jobs: usize, work: &(dyn Fn() + Sync)) {
    if jobs < WORTH_THREADS {
        return work();
    }
    rayon_core::in_place_scope(|scope| {
        for _ in 1..rayon_core::current_num_threads().min(MAX_THREADS) {
            scope.spawn(|_| work());
        }
        work();
    });
}
