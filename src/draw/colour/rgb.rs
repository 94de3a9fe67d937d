//! Arithmetic on colours, and how far apart two of them look, to colour-blind readers too.
//!
//! All distances between colours are CIEDE2000. A distance of 1 can just be
//! seen, and black is 100 from white.

use palette::color_difference::{Ciede2000, Wcag21RelativeContrast};
use palette::{FromColor, IntoColor, Lab, LinSrgb, Mix, Srgb};

pub(crate) use crate::draw::scene::Rgb;

pub(crate) const WHITE: Rgb = rgb(0xffffff);
pub(super) const BLACK: Rgb = rgb(0x000000);

/// The least contrast of a line or a mark that a figure needs. WCAG asks as much of graphics.
pub(super) const MIN_CONTRAST: f32 = 3.0;

/// Returns the colour that is written as `0xRRGGBB`.
pub(crate) const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// Returns the colour as the number `0xRRGGBB`.
pub(super) fn to_number([red, green, blue]: Rgb) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// Returns the colour as CSS writes it, such as `#ee1111`.
pub(crate) fn hex(colour: Rgb) -> String {
    format!("#{:06x}", to_number(colour))
}

/// Returns the colour that lies so many `percent` of the way from one colour to another.
pub(crate) fn blend(from: Rgb, to: Rgb, percent: i32) -> Rgb {
    [0, 1, 2].map(|channel| {
        let from = i32::from(from[channel]);
        let to = i32::from(to[channel]);
        (from + (to - from) * percent / 100) as u8
    })
}

/// Returns black or white, whichever is easier to read on `fill`.
pub(crate) fn text_on(fill: Rgb) -> Rgb {
    if contrast(fill, BLACK) >= contrast(fill, WHITE) { BLACK } else { WHITE }
}

/// Returns WCAG's contrast ratio, from 1 for colours that are equally light to 21 for black and
/// white.
pub(super) fn contrast(a: Rgb, b: Rgb) -> f32 {
    linear(a).relative_contrast(linear(b))
}

/// Returns `colour`, made just dark or light enough to have [`MIN_CONTRAST`] with `ground`. Red
/// stays as it is on white, and becomes dark red on grey.
pub(crate) fn standing_out(colour: Rgb, ground: Rgb) -> Rgb {
    /// WCAG's ratio adds this to both luminances, for the light that a screen reflects.
    const FLARE: f32 = 0.05;
    /// Rounding to bytes loses a little contrast, so the aim is higher.
    const AIM: f32 = MIN_CONTRAST + 0.1;

    if contrast(colour, ground) >= MIN_CONTRAST {
        return colour;
    }
    let ink = text_on(ground);
    let factor = if ink == BLACK { 1.0 / AIM } else { AIM };
    let wanted = (luminance(ground) + FLARE) * factor - FLARE;
    // In linear RGB, luminance changes in step with the share of ink that is mixed in.
    let share = (wanted - luminance(colour)) / (luminance(ink) - luminance(colour));
    to_rgb(linear(colour).mix(linear(ink), share))
}

fn luminance(colour: Rgb) -> f32 {
    linear(colour).relative_luminance().luma
}

/// Returns the grey that is as light as the colour.
pub(crate) fn to_grey(colour: Rgb) -> Rgb {
    let luminance = luminance(colour);
    to_rgb(LinSrgb::new(luminance, luminance, luminance))
}

pub(super) fn linear(colour: Rgb) -> LinSrgb {
    Srgb::from(colour).into_linear()
}

pub(super) fn lab(colour: Rgb) -> Lab {
    Lab::from_color(linear(colour))
}

/// Converts a colour from any space. A channel that falls outside sRGB is clamped.
pub(super) fn to_rgb(colour: impl IntoColor<LinSrgb>) -> Rgb {
    Srgb::<u8>::from_linear(colour.into_color()).into()
}

/// Returns how far apart two colours look with normal vision.
pub(super) fn distance(a: Rgb, b: Rgb) -> f32 {
    lab(a).difference(lab(b))
}

/// Matrices that simulate protan, deutan and tritan vision at full severity on linear RGB
/// (Machado, Oliveira and Fernandes 2009).
const COLOUR_BLINDNESS: [[[f32; 3]; 3]; 3] = [
    [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
];

/// A colour as it is seen with normal vision, and with each kind of colour blindness.
pub(super) struct PerceivedColour {
    normal: Lab,
    colour_blind: [Lab; 3],
}

impl PerceivedColour {
    /// The least distances that the `distinct` palette promises between neighbours, up to 64×64.
    const NEIGHBOUR_DISTANCE: f32 = 20.0;
    const COLOUR_BLIND_NEIGHBOUR_DISTANCE: f32 = 10.0;

    pub fn new(colour: Rgb) -> Self {
        let (red, green, blue) = linear(colour).into_components();
        let colour_blind = COLOUR_BLINDNESS.map(|matrix| {
            let seen = matrix.map(|[r, g, b]| (r * red + g * green + b * blue).clamp(0.0, 1.0));
            Lab::from_color(LinSrgb::from(seen))
        });
        Self { normal: lab(colour), colour_blind }
    }

    /// Returns the distance with normal vision.
    pub fn distance(&self, other: &Self) -> f32 {
        self.normal.difference(other.normal)
    }

    /// Returns whether the colours are far enough apart for neighbours, with `margin` to spare.
    pub fn may_touch(&self, other: &Self, margin: f32) -> bool {
        let mut colour_blind_pairs = self.colour_blind.iter().zip(other.colour_blind);
        self.distance(other) >= Self::NEIGHBOUR_DISTANCE + margin
            && colour_blind_pairs
                .all(|(a, b)| a.difference(b) >= Self::COLOUR_BLIND_NEIGHBOUR_DISTANCE + margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_turns_from_white_to_black_where_their_contrasts_cross() {
        // By WCAG's formula they are equal at a luminance of 0.179, between these two greys.
        assert_eq!(text_on(rgb(0x757575)), WHITE);
        assert_eq!(text_on(rgb(0x767676)), BLACK);
    }

    #[test]
    fn a_colour_changes_only_as_far_as_it_must_to_stand_out() {
        let red = rgb(0xee1111);
        assert_eq!(standing_out(red, WHITE), red);
        for ground in (0..=255).map(|level| [level; 3]).chain([red]) {
            assert!(contrast(standing_out(red, ground), ground) >= 3.0);
            assert!((3.0..3.2).contains(&contrast(standing_out(ground, ground), ground)));
        }
    }

    #[test]
    fn a_red_and_a_green_that_colour_blind_readers_confuse_may_not_touch() {
        let red = PerceivedColour::new(rgb(0xd62728));
        let green = PerceivedColour::new(rgb(0x2ca02c));
        assert!(red.distance(&green) > 50.0);
        assert!(!red.may_touch(&green, 0.0));
        assert!(red.may_touch(&PerceivedColour::new(WHITE), 0.0));
    }
}
