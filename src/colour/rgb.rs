//! The colour type, and the colours of everything but tiles.

use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;

pub(crate) use crate::scene::Rgb;

pub(crate) const WHITE: Rgb = rgb(0xffffff);
pub(crate) const BLACK: Rgb = rgb(0x000000);
/// Outlines and text.
pub(crate) const INK: Rgb = rgb(0x23272f);
pub(crate) const FAINT_INK: Rgb = rgb(0x5c6370);
pub(crate) const MUTED_INK: Rgb = rgb(0x9aa0aa);
pub(crate) const GRID: Rgb = rgb(0xc9cdd4);
/// Uncovered cells that are too small for a grid.
pub(crate) const GROUND: Rgb = rgb(0xeceef1);
pub(crate) const DIVIDER: Rgb = rgb(0xee1111);
pub(crate) const FOCUS: Rgb = rgb(0x1240d0);
pub(crate) const FAULT: Rgb = rgb(0xb3004f);

pub(crate) const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// A pale version of a fill.
pub(crate) fn mute(fill: Rgb) -> Rgb {
    fill.map(|channel| 255 - (255 - channel) / 5)
}

/// Black or white, whichever is easier to read on `fill`.
pub(crate) fn text_on(fill: Rgb) -> Rgb {
    let fill = Srgb::from(fill).into_linear::<f32>();
    let contrast = |text: Rgb| fill.relative_contrast(Srgb::from(text).into_linear());
    if contrast(BLACK) >= contrast(WHITE) { BLACK } else { WHITE }
}
