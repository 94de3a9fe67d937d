//! How colours look, to colour-blind readers too.

use palette::{FromColor, Lab, LinSrgb, Srgb};

use super::rgb::Rgb;

/// Protan, deutan and tritan vision at full severity, on linear RGB (Machado, Oliveira and
/// Fernandes 2009).
const COLOUR_BLINDNESS: [[[f64; 3]; 3]; 3] = [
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

pub(crate) fn lab(colour: Rgb) -> Lab {
    Lab::from_color(Srgb::from(colour).into_linear())
}

/// The colour as seen with each colour blindness.
pub(super) fn colour_blind(colour: Rgb) -> [Lab; 3] {
    let (red, green, blue) = Srgb::from(colour).into_linear::<f64>().into_components();
    COLOUR_BLINDNESS.map(|matrix| {
        let seen = matrix.map(|[r, g, b]| (r * red + g * green + b * blue).clamp(0.0, 1.0) as f32);
        Lab::from_color(LinSrgb::from(seen))
    })
}
