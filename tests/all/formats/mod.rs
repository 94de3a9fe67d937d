//! Files, their formats and their limits.

mod animations;
mod files;
mod limits;
mod motion;
mod pdf;
mod png;
