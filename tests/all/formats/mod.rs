//! Files, their formats and their limits.

mod animations;
mod files;
mod limits;
mod pdf;
mod png;
