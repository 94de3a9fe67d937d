//! Text as outlines, so that it is the same in every format.

mod setter;
mod tidy;
mod wrap;

pub(super) use setter::{LEGIBLE, LINE_HEIGHT, Lettering, height};
pub(super) use tidy::{sanitise, sanitise_line};
