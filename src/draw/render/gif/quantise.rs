//! Choosing a palette of few colours that leaves none far from its stand-in.
//!
//! The usual quantisers minimise the average error, which lets two neighbours meet and moves
//! white, black and red. This one takes the farthest colour first, and keeps those it takes exact.

use std::collections::{BTreeMap, HashMap};

use palette::color_difference::EuclideanDistance;
use palette::{FromColor, Oklab, Srgb};

use crate::draw::scene::Rgb;

/// At most `size` of the colours, and each colour's place among them. `counts` has their pixels.
pub(super) fn reduce(counts: &BTreeMap<Rgb, u64>, size: usize) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let colours: Vec<Rgb> = counts.keys().copied().collect();
    if colours.len() <= size {
        return (colours.clone(), colours.into_iter().zip(0..=u8::MAX).collect());
    }
    let look = |&colour: &Rgb| Oklab::from_color(Srgb::from(colour).into_linear::<f32>());
    let looks: Vec<Oklab> = colours.iter().map(look).collect();
    // Large areas go before the edges of letters.
    let weights: Vec<f32> = counts.values().map(|&count| (count as f32).sqrt()).collect();
    let mut nearest = vec![(1e6_f32, 0); colours.len()];
    let mut palette = Vec::new();
    for index in (0..=u8::MAX).take(size) {
        let need = |colour: usize| nearest[colour].0 * weights[colour];
        let next = (0..colours.len()).max_by(|&a, &b| need(a).total_cmp(&need(b))).unwrap_or(0);
        palette.push(colours[next]);
        for (nearest, look) in nearest.iter_mut().zip(&looks) {
            let distance = look.distance_squared(looks[next]);
            if distance < nearest.0 {
                *nearest = (distance, index);
            }
        }
    }
    (
        palette,
        colours.into_iter().zip(nearest).map(|(colour, (_, index))| (colour, index)).collect(),
    )
}
