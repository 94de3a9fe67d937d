//! Judging a class, or one program on many inputs.

mod class;
#[cfg(unix)]
mod sweep;
