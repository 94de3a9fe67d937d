//! The tests, in one program so that they link once. They decode what was written, and compare it
//! with what `tiler` works out on its own.

mod animations;
mod class;
mod colours;
#[cfg(unix)]
mod docs;
mod drawing;
mod faults;
mod files;
mod hints;
mod limits;
mod pictures;
mod reading;
mod run;
mod sequences;
mod solving;
#[cfg(unix)]
mod sweep;
mod terminal;
mod text;
mod tiler;
