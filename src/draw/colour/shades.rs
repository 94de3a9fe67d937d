//! Giving each use of a swatch an RGB value of its own.

use super::rgb::Rgb;

/// The swatch itself on its first use, and then ever farther shades of it.
pub(super) fn of(swatches: &[Rgb], dealt: &[u8]) -> Vec<Rgb> {
    if dealt.len() <= swatches.len() {
        return dealt.iter().map(|&swatch| swatches[usize::from(swatch)]).collect();
    }
    let mut demand = vec![0; swatches.len()];
    dealt.iter().for_each(|&swatch| demand[usize::from(swatch)] += 1);
    let offsets = offsets(2 * demand.into_iter().max().unwrap_or(0));
    let mut unused: Vec<_> = swatches.iter().map(|_| offsets.iter()).collect();
    // A bit for each RGB value, since the shades of two swatches may meet.
    let mut taken = vec![0_u8; 1 << 21];

    let shade = |&swatch: &u8| {
        let swatch = usize::from(swatch);
        let [red, green, blue] = swatches[swatch];
        let shift = |&[r, g, b]: &[i8; 3]| {
            let (r, g, b) = (
                red.checked_add_signed(r)?,
                green.checked_add_signed(g)?,
                blue.checked_add_signed(b)?,
            );
            let (byte, bit) =
                (&mut taken[u32::from_be_bytes([0, r, g, b]) as usize / 8], 1 << (b % 8));
            (std::mem::replace(byte, *byte | bit) & bit == 0).then_some([r, g, b])
        };
        unused[swatch].find_map(shift).unwrap_or(swatches[swatch])
    };
    dealt.iter().map(shade).collect()
}

/// Well over `count` steps in RGB, the least visible first.
fn offsets(count: usize) -> Vec<[i8; 3]> {
    let reach = (count as f32).cbrt() as i8;
    // A change of lightness shows least, and one between red and green most.
    let visibility = |offset: [i8; 3]| {
        let [r, g, b] = offset.map(i32::from);
        (r + 2 * g + b).pow(2) + 30 * (r - g).pow(2) + 8 * (r + g - 2 * b).pow(2)
    };
    // The sort is quickest with each offset in the low bytes of its rank.
    let pack = |offset: [i8; 3]| {
        let [r, g, b] = offset.map(|step| (step + reach) as u8);
        (visibility(offset) as u64) << 24 | u64::from(u32::from_be_bytes([0, r, g, b]))
    };
    let mut packed = Vec::new();
    for r in -reach..=reach {
        for g in -reach..=reach {
            packed.extend((-reach..=reach).map(|b| pack([r, g, b])));
        }
    }
    packed.sort_unstable();
    packed.into_iter().map(|rank| [16, 8, 0].map(|shift| (rank >> shift) as i8 - reach)).collect()
}
