//! What figures show.

mod calls;
mod colours;
mod drawing;
mod looks;
mod panels;
mod sequences;
mod solving;
mod teaching;
mod terminal;
mod text;
