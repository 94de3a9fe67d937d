//! A zlib stream whose segments are compressed apart, so that threads can share the work.

use std::io;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

/// Some data, compressed to follow any other.
pub(super) struct Segment {
    bytes: Vec<u8>,
    checksum: u32,
    length: usize,
}

/// How hard to compress, as one of zlib's levels.
#[derive(Clone, Copy)]
pub(super) enum Squeeze {
    Hasty = 1,
    Quick = 2,
    Thorough = 6,
}

/// Keeps its memory from one segment to the next.
pub(super) struct Deflater {
    deflate: Deflate,
    buffer: Vec<u8>,
}

impl Deflater {
    pub fn new(squeeze: Squeeze) -> Self {
        let config = DeflateConfig {
            level: squeeze as i32,
            // Bare deflate with its widest window, since `Stream` adds the header and the checksum.
            window_bits: -15,
            // The longest blocks, each of which needs its codes worked out.
            mem_level: 9,
            ..DeflateConfig::default()
        };
        Self { deflate: Deflate::new_with_config(config), buffer: vec![0; 1 << 14] }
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
                return Ok(Segment { bytes, checksum: adler32(1, data), length: data.len() });
            }
        }
    }

    /// A whole stream.
    pub fn stream(&mut self, data: &[u8]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        Stream::default().add(&self.segment(data)?, true, &mut bytes);
        Ok(bytes)
    }
}

/// Joins segments. After the last of one stream, it starts the next.
#[derive(Default)]
pub(super) struct Stream {
    /// Of the segments so far, if there are any.
    checksum: Option<u32>,
}

impl Stream {
    pub fn add(&mut self, segment: &Segment, is_last: bool, bytes: &mut Vec<u8>) {
        const HEADER: [u8; 2] = [0x78, 0x5E];
        const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
        let checksum = match self.checksum {
            Some(before) => adler32_combine(before, segment.checksum, segment.length as u64),
            None => {
                bytes.extend(HEADER);
                segment.checksum
            }
        };
        bytes.extend(&segment.bytes);
        if is_last {
            bytes.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
        }
        self.checksum = (!is_last).then_some(checksum);
    }
}
