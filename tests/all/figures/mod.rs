//! What figures show.

mod calls;
mod colours;
mod drawing;
mod fonts;
mod looks;
mod panels;
mod proof;
mod sequences;
mod sizes;
mod solving;
mod teaching;
mod terminal;
mod text;
