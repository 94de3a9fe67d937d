//! The tests, in one program so that they link once. They decode what was written, and compare it
//! with what `tiler` works out on its own.

mod causes;
mod debug;
#[cfg(unix)]
mod docs;
mod figures;
mod formats;
mod grading;
mod pictures;
mod python;
mod reading;
mod run;
mod tiler;
