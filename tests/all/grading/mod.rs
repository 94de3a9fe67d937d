//! Judging a class, or one program on many inputs.

#[cfg(unix)]
mod cases;
mod class;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod sweep;
