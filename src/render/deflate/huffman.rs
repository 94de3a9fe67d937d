//! Huffman codes, as deflate has them (RFC 1951, section 3.2.2).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Deflate allows 15, but so a pixel's four codes can be written at once.
const LONGEST_CODE: u32 = 14;

/// Some bits, to be written from the lowest.
#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub bits: u64,
    pub width: u32,
}

impl Code {
    pub fn new(bits: usize, width: u32) -> Self {
        Self { bits: bits as u64, width }
    }

    /// Huffman codes, unlike numbers, are written from their highest bit.
    pub fn reversed(self) -> Self {
        Self { bits: self.bits.reverse_bits() >> (u64::BITS - self.width), ..self }
    }

    pub fn then(self, next: Self) -> Self {
        Self { bits: self.bits | next.bits << self.width, width: self.width + next.width }
    }
}

/// A code for each symbol, the shorter the greater its count. They count up, the shortest first.
pub(super) fn codes<const SYMBOLS: usize>(counts: [u32; SYMBOLS]) -> [Code; SYMBOLS] {
    let (widths, mut codes, mut next) = (widths(&counts), [Code::default(); SYMBOLS], 0);
    for width in 1..=LONGEST_CODE {
        next *= 2;
        for symbol in (0..SYMBOLS).filter(|&symbol| widths[symbol] == width) {
            codes[symbol] = Code::new(next, width).reversed();
            next += 1;
        }
    }
    codes
}

/// The two rarest trees are joined until one is left. A symbol's width is its depth in that.
fn widths(counts: &[u32]) -> Vec<u32> {
    let mut parents = vec![0; 2 * counts.len() - 1];
    let mut trees = BinaryHeap::from_iter(counts.iter().copied().zip(0..).map(Reverse));
    let mut next = counts.len();
    while let (Some(Reverse(a)), Some(Reverse(b))) = (trees.pop(), trees.pop()) {
        (parents[a.1], parents[b.1]) = (next, next);
        trees.push(Reverse((a.0 + b.0, next)));
        next += 1;
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len() - 1).rev().for_each(|node| depths[node] = depths[parents[node]] + 1);
    if depths.iter().any(|&depth| depth > LONGEST_CODE) {
        // More even counts make a lower tree.
        return widths(&Vec::from_iter(counts.iter().map(|count| count.div_ceil(2))));
    }
    depths.truncate(counts.len());
    depths
}
