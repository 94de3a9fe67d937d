//! What figures show.

mod colours;
mod drawing;
mod sequences;
mod solving;
mod terminal;
mod text;
