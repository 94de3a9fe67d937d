//! Doing jobs on several threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

/// One for each core, unless `RAYON_NUM_THREADS` says otherwise.
pub fn threads() -> usize {
    rayon_core::current_num_threads()
}

/// The jobs' results in their order, or the first error. Jobs start in order, and none after an
/// error.
pub fn map<Job, T: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    work: impl Fn(Job) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let has_failed = AtomicBool::new(false);
    let jobs = Mutex::new(jobs.enumerate().take_while(|_| !has_failed.load(Relaxed)));
    let (take, results) =
        (|| jobs.lock().unwrap_or_else(PoisonError::into_inner).next(), Mutex::new(Vec::new()));
    on_threads(threads, &|| {
        while let Some((index, job)) = take() {
            let result = work(job).inspect_err(|_| has_failed.store(true, Relaxed));
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            let length = results.len().max(index + 1);
            results.resize_with(length, || None);
            results[index] = Some(result);
        }
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
}

/// Not generic, so that it is compiled once.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        // A thread that can't be had leaves more jobs to the others.
        (1..threads).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
}
