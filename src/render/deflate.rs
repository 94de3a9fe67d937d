//! A zlib stream whose parts are compressed apart, so that threads can share the work.

use std::io;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush, compress_bound};

pub(super) const HEADER: [u8; 2] = [0x78, 0x5E];

/// A stretch of data, compressed to follow any other.
pub(super) struct Part {
    pub bytes: Vec<u8>,
    checksum: u32,
    length: u64,
}

impl Part {
    pub fn new(data: &[u8]) -> io::Result<Self> {
        const LEVEL: i32 = 2;
        let (mut deflate, mut bytes) =
            (Deflate::new(LEVEL, false, 15), vec![0; compress_bound(data.len()) + 16]);
        deflate
            .compress(data, &mut bytes, DeflateFlush::SyncFlush)
            .map_err(|error| io::Error::other(error.as_str()))?;
        Ok(Self {
            bytes: bytes[..deflate.total_out() as usize].to_vec(),
            checksum: adler32(1, data),
            length: data.len() as u64,
        })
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

/// A whole stream in one part.
pub(super) fn compress(data: &[u8]) -> io::Result<Vec<u8>> {
    let (part, mut trailer) = (Part::new(data)?, Trailer::new());
    trailer.add(&part);
    Ok([&HEADER[..], &part.bytes, &trailer.bytes()].concat())
}
