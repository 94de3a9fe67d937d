//! What figures show.

mod calls;
mod colours;
mod descriptions;
mod drawing;
mod fonts;
mod house_style;
mod looks;
mod panels;
mod proof;
mod sequences;
mod sizes;
mod solving;
mod teaching;
mod terminal;
mod text;
