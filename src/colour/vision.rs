//! How colours look, to colour-blind readers too.

use color::{LinearSrgb, OpaqueColor, XyzD65};

use super::rgb::{Rgb, in_space};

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

/// A colour in CIELAB, under daylight (D65).
#[derive(Clone, Copy)]
pub(super) struct Lab(f32, f32, f32);

impl Lab {
    fn of(colour: OpaqueColor<LinearSrgb>) -> Self {
        const WHITE: [f32; 3] = [0.95047, 1.0, 1.08883];
        let xyz = colour.convert::<XyzD65>().components;
        let [x, y, z] = [0, 1, 2].map(|axis| match xyz[axis] / WHITE[axis] {
            share if share > 216.0 / 24389.0 => share.cbrt(),
            share => (24389.0 / 27.0 * share + 16.0) / 116.0,
        });
        Self(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
    }

    /// CIEDE2000.
    pub fn difference(self, other: Self) -> f32 {
        empfindung::cie00::diff((self.0, self.1, self.2), (other.0, other.1, other.2))
    }
}

pub(super) fn lab(colour: Rgb) -> Lab {
    Lab::of(in_space(colour))
}

/// The colour as seen with each colour blindness.
pub(super) fn colour_blind(colour: Rgb) -> [Lab; 3] {
    let [red, green, blue] = in_space::<LinearSrgb>(colour).components;
    COLOUR_BLINDNESS.map(|matrix| {
        let seen = matrix.map(|[r, g, b]| (r * red + g * green + b * blue).clamp(0.0, 1.0));
        Lab::of(OpaqueColor::new(seen))
    })
}
