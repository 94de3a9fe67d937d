//! A zlib stream whose segments are compressed apart, so that threads can share the work.

mod encoder;
mod flat;
mod huffman;

use std::io;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

pub(super) const HEADER: [u8; 2] = [0x78, 0x5E];
/// The checksum of no bytes.
const ADLER_START: u32 = 1;

/// Some data, compressed to follow any other.
pub(super) struct Segment {
    pub bytes: Vec<u8>,
    checksum: u32,
    length: usize,
}

impl Segment {
    fn new(data: &[u8], bytes: Vec<u8>) -> Self {
        Self { bytes, checksum: adler32(ADLER_START, data), length: data.len() }
    }

    /// Compresses a PNG's lines, which have `line_size` bytes each and `PIXEL` to a pixel.
    pub fn of_flat_colours<const PIXEL: usize>(lines: &[u8], line_size: usize) -> Self {
        Self::new(lines, flat::compress::<PIXEL>(lines, line_size))
    }
}

/// How hard to compress, as one of zlib's levels.
#[derive(Clone, Copy)]
pub(super) enum Squeeze {
    Quick = 2,
    Thorough = 6,
}

/// Compresses any data, and keeps its memory from one segment to the next.
pub(super) struct Deflater {
    deflate: Deflate,
    buffer: Vec<u8>,
}

impl Deflater {
    pub fn new(squeeze: Squeeze) -> Self {
        // Bare deflate with its widest window, since the header and the checksum are ours.
        Self { deflate: Deflate::new(squeeze as i32, false, 15), buffer: vec![0; 1 << 14] }
    }

    pub fn segment(&mut self, data: &[u8]) -> io::Result<Segment> {
        let (Self { deflate, buffer }, mut bytes) = (self, Vec::new());
        // A new one needs no reset, which would touch all its memory.
        if deflate.total_out() > 0 {
            deflate.reset();
        }
        loop {
            let rest = &data[deflate.total_in() as usize..];
            let status = deflate.compress(rest, buffer, DeflateFlush::SyncFlush);
            status.map_err(|error| io::Error::other(error.as_str()))?;
            let output = &buffer[..deflate.total_out() as usize - bytes.len()];
            bytes.extend(output);
            if output.len() < buffer.len() {
                return Ok(Segment::new(data, bytes));
            }
        }
    }

    /// A whole stream.
    pub fn stream(&mut self, data: &[u8]) -> io::Result<Vec<u8>> {
        let (segment, mut trailer) = (self.segment(data)?, Trailer::new());
        trailer.add(&segment);
        Ok([&HEADER[..], &segment.bytes, &trailer.bytes()].concat())
    }
}

/// What ends a stream, kept up as its segments are written.
pub(super) struct Trailer {
    checksum: u32,
}

impl Trailer {
    pub fn new() -> Self {
        Self { checksum: ADLER_START }
    }

    pub fn add(&mut self, segment: &Segment) {
        self.checksum = adler32_combine(self.checksum, segment.checksum, segment.length as u64);
    }

    pub fn bytes(&self) -> Vec<u8> {
        const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
        [&EMPTY_LAST_BLOCK[..], &self.checksum.to_be_bytes()].concat()
    }
}
