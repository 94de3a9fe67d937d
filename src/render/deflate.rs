//! A zlib stream whose parts are compressed apart, so that threads can share the work.

use std::io;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

pub(super) const HEADER: [u8; 2] = [0x78, 0x5E];

/// How hard to compress, as one of zlib's levels.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Quick = 2,
    Thorough = 7,
}

impl Effort {
    /// Thorough while that takes no time that anyone would feel.
    pub fn for_bytes(bytes: u64) -> Self {
        if bytes <= 1 << 20 { Self::Thorough } else { Self::Quick }
    }
}

/// A stretch of data, compressed to follow any other.
pub(super) struct Part {
    pub bytes: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl Part {
    const EMPTY: Self = Self { bytes: Vec::new(), checksum: 1, length: 0 };
}

/// Makes one part after another.
pub(super) struct Deflater {
    deflate: Deflate,
    part: Part,
    buffer: Vec<u8>,
}

impl Deflater {
    pub fn new(effort: Effort) -> Self {
        let deflate = Deflate::new(effort as i32, false, 15);
        Self { deflate, part: Part::EMPTY, buffer: vec![0; 1 << 14] }
    }

    pub fn add(&mut self, data: &[u8]) -> io::Result<()> {
        self.part.checksum = adler32(self.part.checksum, data);
        self.part.length += data.len() as u64;
        self.run(data, DeflateFlush::NoFlush)
    }

    /// All that was added since the last part.
    pub fn part(&mut self) -> io::Result<Part> {
        self.run(&[], DeflateFlush::SyncFlush)?;
        self.deflate.reset();
        Ok(std::mem::replace(&mut self.part, Part::EMPTY))
    }

    /// All that was added since the last part, as a whole stream.
    pub fn stream(&mut self) -> io::Result<Vec<u8>> {
        let (part, mut trailer) = (self.part()?, Trailer::new());
        trailer.add(&part);
        Ok([&HEADER[..], &part.bytes, &trailer.bytes()].concat())
    }

    fn run(&mut self, mut data: &[u8], flush: DeflateFlush) -> io::Result<()> {
        let Self { deflate, part, buffer } = self;
        loop {
            let (taken, given) = (deflate.total_in(), deflate.total_out());
            deflate.compress(data, buffer, flush).map_err(|e| io::Error::other(e.as_str()))?;
            data = &data[(deflate.total_in() - taken) as usize..];
            let output = &buffer[..(deflate.total_out() - given) as usize];
            part.bytes.extend(output);
            if output.len() < buffer.len() {
                return Ok(());
            }
        }
    }
}

/// What ends a stream, kept up as its parts are written.
pub(super) struct Trailer {
    checksum: u32,
}

impl Trailer {
    pub fn new() -> Self {
        Self { checksum: 1 }
    }

    pub fn add(&mut self, part: &Part) {
        self.checksum = adler32_combine(self.checksum, part.checksum, part.length);
    }

    /// An empty last block, and the checksum.
    pub fn bytes(&self) -> Vec<u8> {
        [&[0x03, 0x00][..], &self.checksum.to_be_bytes()].concat()
    }
}
