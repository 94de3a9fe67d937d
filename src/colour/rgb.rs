//! Arithmetic on colours.

use palette::Srgb;
use palette::color_difference::Wcag21RelativeContrast;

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
    let fill = Srgb::from(fill).into_linear::<f32>();
    let contrast = |text: Rgb| fill.relative_contrast(Srgb::from(text).into_linear());
    if contrast(BLACK) >= contrast(WHITE) { BLACK } else { WHITE }
}
