//! Choosing each tile's fill. A board's own fills go by its tiles' places, never by their labels.

mod colouring;
mod deal;
mod distinct;
mod families;
mod given;
mod kind;
mod large;
mod patchwork;
mod repair;
mod rgb;
mod shades;
mod swatches;
mod theme;
mod vision;

pub use kind::Palette;
pub use theme::Theme;

pub(crate) use colouring::Colouring;
pub(crate) use rgb::{Rgb, WHITE, blend, rgb, text_on};
