//! The writes of a run in their order, and the first of them that no correct run could make.
//!
//! A [`Recording`] comes from the steps that a program printed, or from what the watcher `sent`.
//! `placing` sorts its writes into tiles and `wrong_write` judges them. `recursion`,
//! `arguments` and `wrong_call` find the call that was given a wrong block or hole.

mod arguments;
mod board;
mod difference;
mod finding;
mod judge;
mod placing;
mod recursion;
mod replay;
mod sent;
mod trace;
mod unwritten;
mod writes;
mod wrong_call;
mod wrong_write;

pub use finding::{Finding, FindingKind};
pub use writes::Recording;

pub(crate) use finding::{CallFault, Remark};
pub(crate) use replay::Replay;
pub(crate) use trace::Frame;
