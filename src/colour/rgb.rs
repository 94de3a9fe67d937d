//! Arithmetic on colours.

use color::{ColorSpace, OpaqueColor, Srgb};

pub(crate) use crate::scene::Rgb;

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
    // WCAG's contrast is the ratio of two luminances, each raised by 0.05.
    let raised = in_space::<Srgb>(fill).relative_luminance() + 0.05;
    if raised / 0.05 >= 1.05 / raised { BLACK } else { WHITE }
}

pub(super) fn in_space<Space: ColorSpace>([red, green, blue]: Rgb) -> OpaqueColor<Space> {
    OpaqueColor::from_rgb8(red, green, blue).convert()
}

pub(super) fn to_rgb<Space: ColorSpace>(colour: OpaqueColor<Space>) -> Rgb {
    let [red, green, blue, _] = colour.to_rgba8().to_u8_array();
    [red, green, blue]
}
