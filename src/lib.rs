//! Draw, animate and debug L-tromino tilings.
mod limits;
mod error;
mod board;
mod read;
pub use board::{Cell, Dialect, Fault, FaultKind, Problem, Tiling};
pub use error::{Error, Limit, Result, Unreadable};
pub use read::{Excerpt, Input, Output, ReadOptions, read};
