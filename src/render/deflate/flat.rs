//! Compressing a picture of flat colours.
//!
//! zlib searches from every byte, which would be most of the time that a large board takes. Here a
//! streak starts as a copy of the last one of its colour, and goes on by copying itself.

use super::encoder::{Counts, Encoder, FARTHEST_COPY, LONGEST_COPY, Sink};

/// Streaks are remembered by so many bits of their colour's hash.
const HASH_BITS: u32 = 12;
/// The codes are chosen to suit about so many of the first streaks.
const SAMPLE: usize = 3000;

/// Equal pixels side by side. Its start and its length are in bytes.
#[derive(Clone, Copy)]
struct Streak {
    colour: u32,
    start: u32,
    length: u32,
}

/// Each of the `lines` is a filter byte and then pixels of `PIXEL` bytes.
pub(super) fn compress<const PIXEL: usize>(lines: &[u8], line_size: usize) -> Vec<u8> {
    const { assert!(PIXEL == 3 || PIXEL == 4) };
    let mut counts = Counts::new();
    find_copies::<PIXEL>(lines, line_size, SAMPLE, &mut counts);
    let mut encoder = Encoder::new(counts);
    find_copies::<PIXEL>(lines, line_size, usize::MAX, &mut encoder);
    encoder.finish()
}

/// Tells the `sink` line after line, until it has had so many `streaks`.
fn find_copies<const PIXEL: usize>(
    lines: &[u8],
    line_size: usize,
    streaks: usize,
    sink: &mut impl Sink,
) {
    let mut told = 0;
    let mut latest = [Streak { colour: 0, start: 0, length: 0 }; 1 << HASH_BITS];
    for (line, end) in lines.chunks(line_size).zip((line_size..).step_by(line_size)) {
        let (filter, mut rest) = line.split_at(1);
        sink.literal(filter);
        while let Some((pixel, after)) = rest.split_first_chunk::<PIXEL>() {
            // As one number it stays in a register, which saves a third of the time.
            let colour = pixel.iter().rfold(0, |colour, &byte| colour << 8 | u32::from(byte));
            // Half of all streaks are one pixel of an outline.
            let more =
                if after.starts_with(pixel) { common_prefix(rest, after) / PIXEL } else { 0 };
            let (start, length) = (end - rest.len(), (1 + more) * PIXEL);
            let streak = Streak { colour, start: start as u32, length: length as u32 };
            let last = std::mem::replace(&mut latest[hash(colour)], streak);

            let distance = start - last.start as usize;
            let mut copied = length.min(last.length as usize).min(LONGEST_COPY / PIXEL * PIXEL);
            if last.colour == colour && copied > 0 && distance <= FARTHEST_COPY {
                sink.copy(copied, distance);
            } else {
                sink.literal(pixel);
                copied = PIXEL;
            }
            while copied < length {
                // A copy takes at least three bytes, so as many are left for the last.
                let left = length - copied;
                let more = if left > LONGEST_COPY { (left - 3).min(LONGEST_COPY) } else { left };
                sink.copy(more, PIXEL);
                copied += more;
            }
            rest = &rest[length..];
            told += 1;
        }
        if told > streaks {
            return;
        }
    }
}

fn hash(colour: u32) -> usize {
    (colour.wrapping_mul(0x9E37_79B1) >> (u32::BITS - HASH_BITS)) as usize
}

/// How many bytes two slices start with alike. They are compared sixteen at a time.
#[inline]
fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut alike = 0;
    while let (Some(a), Some(b)) = (a[alike..].first_chunk(), b[alike..].first_chunk()) {
        match u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b) {
            0 => alike += 16,
            differing => return alike + differing.trailing_zeros() as usize / 8,
        }
    }
    alike + a[alike..].iter().zip(&b[alike..]).take_while(|(a, b)| a == b).count()
}
