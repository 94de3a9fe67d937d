//! From a program's output to what is wrong with it. Nothing here draws.

pub(crate) mod cause;
pub(crate) mod check;
pub(crate) mod headline;
mod infer;
pub(crate) mod recording;
pub(crate) mod results;
