//! The tests, in one program so that they link once. They decode what was written, and compare it
//! with what `tiler` works out on its own.
//!
//! A test that runs Python has `#[cfg_attr(no_python, ignore = "needs Python 3")]`, so that it is
//! counted as ignored where `build.rs` found none. No test returns early for want of a program.

mod causes;
mod debug;
#[cfg(unix)]
mod docs;
mod figures;
mod formats;
mod grading;
mod layout;
mod pictures;
mod python;
mod reading;
mod run;
mod tiler;
