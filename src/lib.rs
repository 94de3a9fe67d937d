//! Draw, animate and debug L-tromino tilings.
mod limits;
mod error;
mod board;
mod read;
mod check;
mod colour;
mod scene;
mod render;
pub use board::{Cell, Dialect, Fault, FaultKind, Problem, Tiling};
pub use check::{Hint, HintKind, Report, Verdict};
pub use colour::Palette;
pub use error::{Error, Limit, Result, Unreadable};
pub use read::{Excerpt, Input, Output, ReadOptions, read};
pub use render::Format;
