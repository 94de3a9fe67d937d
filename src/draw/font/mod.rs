//! Text as shapes: fonts, and lines set in them.

mod face;
mod line;

pub use face::Font;
pub(crate) use line::ShapedLine;
