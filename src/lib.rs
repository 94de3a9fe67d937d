//! Draw, animate and debug L-tromino tilings.
mod limits;
mod error;
mod board;
mod read;
mod check;
pub use board::{Cell, Dialect, Fault, FaultKind, Problem, Tiling};
pub use check::{Hint, HintKind, Report, Verdict};
pub use error::{Error, Limit, Result, Unreadable};
pub use read::{Excerpt, Input, Output, ReadOptions, read};
