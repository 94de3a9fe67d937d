//! Sharing one file's work among cores, in memory that doesn't grow with them.

use rayon::prelude::*;

/// The most workers, each of which keeps a band or two of pixels.
const MAX_LANES: usize = 6;
/// Fewer jobs than this are done sooner than threads start.
const WORTH_THREADS: usize = 6;

/// Workers that keep their memory from one batch of jobs to the next.
pub(super) struct Lanes<Worker>(Vec<Worker>);

impl<Worker: Send> Lanes<Worker> {
    pub fn for_jobs(count: usize, worker: impl FnMut() -> Worker) -> Self {
        let lanes = if count < WORTH_THREADS { 1 } else { rayon::current_num_threads() };
        Self(std::iter::repeat_with(worker).take(lanes.min(MAX_LANES)).collect())
    }

    /// The results, in the order of the jobs.
    pub fn map<Job: Sync, Done: Send>(
        &mut self,
        jobs: &[Job],
        work: impl Fn(&mut Worker, &Job) -> Done + Sync,
    ) -> Vec<Done> {
        if let [worker] = &mut self.0[..] {
            return jobs.iter().map(|job| work(worker, job)).collect();
        }
        let shares = jobs.par_chunks(jobs.len().div_ceil(self.0.len()).max(1));
        (shares.zip(&mut self.0))
            .flat_map_iter(|(jobs, worker)| jobs.iter().map(|job| work(worker, job)))
            .collect()
    }

    pub fn into_workers(self) -> Vec<Worker> {
        self.0
    }
}
