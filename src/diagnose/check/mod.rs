//! Judging a program's output: what it is and what is wrong with it.

mod difference;
mod judge;
mod steps;
mod verdict;

pub use judge::Judgement;
pub use steps::Step;
pub use verdict::Verdict;
