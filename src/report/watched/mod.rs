//! Telling what a watched run shows: in the terminal, as HTML, as JSON, and as a replay.

mod json;
mod markup;
mod mistake;
mod page;
mod run;
mod terminal;
mod told;

pub use run::WatchedRun;
pub use told::Watched;
