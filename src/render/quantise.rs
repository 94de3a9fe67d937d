//! Choosing a palette of few colours that leaves none far from its stand-in.
//!
//! The usual quantisers minimise the average error, which lets two neighbours meet and moves
//! white, black and red. This one takes the farthest colour first, and keeps those it takes exact.

use std::collections::{BTreeMap, HashMap};

use color::{Oklab, OpaqueColor, Srgb};

use crate::scene::Rgb;

/// At most `size` of the colours, and each colour's place among them. `counts` has their pixels.
pub(super) fn reduce(counts: &BTreeMap<Rgb, u64>, size: usize) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    let colours: Vec<Rgb> = counts.keys().copied().collect();
    if colours.len() <= size {
        return (colours.clone(), colours.into_iter().zip(0..=u8::MAX).collect());
    }
    let look = |&[red, green, blue]: &Rgb| OpaqueColor::<Srgb>::from_rgb8(red, green, blue);
    let looks: Vec<_> =
        colours.iter().map(|colour| look(colour).convert::<Oklab>().components).collect();
    // Large areas go before the edges of letters.
    let weights: Vec<f32> = counts.values().map(|&count| (count as f32).sqrt()).collect();
    let mut nearest = vec![(1e6_f32, 0); colours.len()];
    let mut palette = Vec::new();
    for index in (0..=u8::MAX).take(size) {
        let need = |colour: usize| nearest[colour].0 * weights[colour];
        let next = (0..colours.len()).max_by(|&a, &b| need(a).total_cmp(&need(b))).unwrap_or(0);
        palette.push(colours[next]);
        for (nearest, look) in nearest.iter_mut().zip(&looks) {
            let distance: f32 = look.iter().zip(looks[next]).map(|(a, b)| (a - b) * (a - b)).sum();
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
