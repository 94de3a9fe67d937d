//! Arithmetic on colours.

use palette::color_difference::Wcag21RelativeContrast;
use palette::{IntoColor, LinSrgb, Srgb};

pub(crate) use crate::draw::scene::Rgb;

pub(crate) const WHITE: Rgb = rgb(0xffffff);
pub(crate) const BLACK: Rgb = rgb(0x000000);

pub(crate) const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// So many `percent` of the way from one colour to another.
pub(crate) fn blend(from: Rgb, to: Rgb, percent: i32) -> Rgb {
    [0, 1, 2].map(|channel| {
        let (from, to) = (i32::from(from[channel]), i32::from(to[channel]));
        (from + (to - from) * percent / 100) as u8
    })
}

/// Black or white, whichever is easier to read on `fill`.
pub(crate) fn text_on(fill: Rgb) -> Rgb {
    let contrast = |ink| linear(fill).relative_contrast(linear(ink));
    if contrast(BLACK) >= contrast(WHITE) { BLACK } else { WHITE }
}

/// The grey that is as light.
pub(super) fn greyed(colour: Rgb) -> Rgb {
    let luma = linear(colour).relative_luminance().luma;
    to_rgb(LinSrgb::new(luma, luma, luma))
}

pub(super) fn linear(colour: Rgb) -> LinSrgb {
    Srgb::from(colour).into_linear()
}

/// Each channel is cut off at the ends of its range.
pub(super) fn to_rgb(colour: impl IntoColor<LinSrgb>) -> Rgb {
    Srgb::<u8>::from_linear(colour.into_color()).into()
}
