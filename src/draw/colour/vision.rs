//! How colours look, to colour-blind readers too.

use palette::color_difference::Ciede2000;
use palette::{FromColor, Lab, LinSrgb};

use super::rgb::{Rgb, linear};

/// Protan, deutan and tritan vision at full severity, on linear RGB (Machado, Oliveira and
/// Fernandes 2009).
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

pub(super) fn lab(colour: Rgb) -> Lab {
    Lab::from_color(linear(colour))
}

/// CIEDE2000, as are all distances between colours here.
pub(super) fn distance(a: Rgb, b: Rgb) -> f32 {
    lab(a).difference(lab(b))
}

/// A colour as seen with normal vision, and with each colour blindness.
pub(super) struct Looks {
    normal: Lab,
    colour_blind: [Lab; 3],
}

impl Looks {
    pub fn of(colour: Rgb) -> Self {
        let (red, green, blue) = linear(colour).into_components();
        let colour_blind = COLOUR_BLINDNESS.map(|matrix| {
            let seen = matrix.map(|[r, g, b]| (r * red + g * green + b * blue).clamp(0.0, 1.0));
            Lab::from_color(LinSrgb::from(seen))
        });
        Self { normal: lab(colour), colour_blind }
    }

    pub fn distance(&self, other: &Self) -> f32 {
        self.normal.difference(other.normal)
    }

    /// Whether they are as far apart as neighbours are promised to be, with `slack` to spare.
    pub fn may_touch(&self, other: &Self, slack: f32) -> bool {
        let mut colour_blind = self.colour_blind.iter().zip(other.colour_blind);
        self.distance(other) >= 20.0 + slack
            && colour_blind.all(|(a, b)| a.difference(b) >= 10.0 + slack)
    }
}
