//! Writing bytes and copies as a deflate block with codes of its own (RFC 1951, section 3.2.7).

use super::huffman::{self, Code};

pub(super) const LONGEST_COPY: usize = 258;
pub(super) const FARTHEST_COPY: usize = 32_768;

/// Deflate's first alphabet has the bytes, then this symbol, and then the lengths of copies. The
/// second has their distances.
const END: usize = 256;
const SYMBOLS: usize = 286;
const DISTANCES: usize = 30;

/// What takes the content of a block.
pub(super) trait Sink {
    /// Up to four bytes as they are.
    fn literal(&mut self, bytes: &[u8]);
    /// From 3 to [`LONGEST_COPY`] bytes again, starting `distance` bytes back.
    fn copy(&mut self, length: usize, distance: usize);
}

/// How often each symbol comes.
pub(super) struct Counts {
    symbols: [u32; SYMBOLS],
    distances: [u32; DISTANCES],
}

impl Counts {
    /// They start at 1, since a symbol that a sample lacks needs a code too.
    pub fn new() -> Self {
        Self { symbols: [1; SYMBOLS], distances: [1; DISTANCES] }
    }
}

impl Sink for Counts {
    fn literal(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.symbols[usize::from(byte)] += 1);
    }

    fn copy(&mut self, length: usize, distance: usize) {
        self.symbols[spell_length(length).0] += 1;
        self.distances[spell(distance - 1, 1).0] += 1;
    }
}

pub(super) struct Encoder {
    symbols: [Code; SYMBOLS],
    distances: [Code; DISTANCES],
    /// For each length, its symbol's code and its extra bits.
    lengths: [Code; LONGEST_COPY + 1],
    output: Vec<u8>,
    /// Less than a byte.
    pending: Code,
}

impl Encoder {
    pub fn new(counts: Counts) -> Self {
        let (symbols, distances) =
            (huffman::codes(counts.symbols), huffman::codes(counts.distances));
        let lengths = std::array::from_fn(|length| {
            let (symbol, extra) = spell_length(length.max(3));
            symbols[symbol].then(extra)
        });
        let (output, pending) = Default::default();
        let mut encoder = Self { symbols, distances, lengths, output, pending };

        // BFINAL, BTYPE for codes of its own, and HLIT, HDIST and HCLEN for whole alphabets.
        for (value, width) in [(0, 1), (2, 2), (SYMBOLS - 257, 5), (DISTANCES - 1, 5), (19 - 4, 4)]
        {
            encoder.write(Code::new(value, width));
        }
        // A third alphabet spells the codes' widths. Its three repeats come first and get no code,
        // and the other sixteen get four bits each, so that a width's code is the width itself.
        (0..19).for_each(|symbol| encoder.write(Code::new(if symbol < 3 { 0 } else { 4 }, 3)));
        for code in symbols.iter().chain(&distances) {
            encoder.write(Code::new(code.width as usize, 4).reversed());
        }
        encoder
    }

    /// Takes up to 56 bits.
    #[inline(always)]
    fn write(&mut self, code: Code) {
        // Writing eight bytes and taking some back is quicker than writing a few.
        let Code { bits, width } = self.pending.then(code);
        let full = self.output.len() + width as usize / 8;
        self.output.extend_from_slice(&bits.to_le_bytes());
        self.output.truncate(full);
        self.pending = Code { bits: bits >> (width / 8 * 8), width: width % 8 };
    }

    /// Ends on a whole byte, by way of an empty stored block.
    pub fn finish(mut self) -> Vec<u8> {
        self.write(self.symbols[END].then(Code::new(0, 3)));
        self.write(Code::new(0, (8 - self.pending.width) % 8));
        self.output.extend([0x00, 0x00, 0xFF, 0xFF]);
        self.output
    }
}

impl Sink for Encoder {
    #[inline(always)]
    fn literal(&mut self, bytes: &[u8]) {
        let codes = bytes.iter().map(|&byte| self.symbols[usize::from(byte)]);
        self.write(codes.fold(Code::default(), Code::then));
    }

    #[inline(always)]
    fn copy(&mut self, length: usize, distance: usize) {
        let (symbol, extra) = spell(distance - 1, 1);
        self.write(self.lengths[length].then(self.distances[symbol]).then(extra));
    }
}

/// The longest has a symbol of its own.
fn spell_length(length: usize) -> (usize, Code) {
    match (length, spell(length - 3, 2)) {
        (LONGEST_COPY, _) => (SYMBOLS - 1, Code::default()),
        (_, (symbol, extra)) => (END + 1 + symbol, extra),
    }
}

/// As in a float, a symbol tells the highest bit of a `value` and the `precision` bits after it.
/// The other bits are its extra bits: at precision 1, 0b1101 is symbol 7 and then 0b01.
#[inline(always)]
fn spell(value: usize, precision: u32) -> (usize, Code) {
    let dropped = (value | 1).ilog2().saturating_sub(precision);
    let symbol = ((dropped as usize) << precision) + (value >> dropped);
    (symbol, Code::new(value % (1 << dropped), dropped))
}
