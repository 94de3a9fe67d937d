//! The flags that several commands share.

mod board;
mod figure;
mod grading;
mod values;

pub use board::*;
pub use figure::*;
pub use grading::*;
pub use values::*;
