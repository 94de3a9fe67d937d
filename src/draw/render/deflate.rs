//! Builds a zlib stream from segments that are compressed separately, so that threads can share the
//! work on one picture.
//!
//! Each segment refers to no data before it and ends on a whole byte. So segments can be joined as
//! they are, between zlib's header and a checksum that is combined from theirs.

use std::io;

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

/// Compressed data that can follow any other segment in a stream.
pub(super) struct Segment {
    bytes: Vec<u8>,
    /// The checksum and the length of the data before it was compressed.
    checksum: u32,
    length: usize,
}

/// How hard to compress. The numbers are zlib's levels.
#[derive(Clone, Copy)]
pub(super) enum CompressionLevel {
    /// Level 1 takes half the time, but its fixed codes make a picture a third larger.
    Fast = 2,
    Thorough = 6,
}

/// A compressor that keeps its memory from one segment to the next.
pub(super) struct Compressor {
    deflate: Deflate,
    output_buffer: Vec<u8>,
}

impl Compressor {
    pub fn new(level: CompressionLevel) -> Self {
        const OUTPUT_BUFFER_BYTES: usize = 1 << 14;

        let config = DeflateConfig {
            level: level as i32,
            // This is the widest window. The minus sign leaves out the header and the checksum,
            // which `SegmentJoiner` adds.
            window_bits: -15,
            // This gives the longest blocks, and so the fewest Huffman tables to work out.
            mem_level: 9,
            ..DeflateConfig::default()
        };
        Self {
            deflate: Deflate::new_with_config(config),
            output_buffer: vec![0; OUTPUT_BUFFER_BYTES],
        }
    }

    pub fn compress_segment(&mut self, data: &[u8]) -> io::Result<Segment> {
        const EMPTY_CHECKSUM: u32 = 1;

        // A reset touches all of the compressor's memory, so a new one is spared that.
        if self.deflate.total_out() > 0 {
            self.deflate.reset();
        }
        let mut bytes = Vec::new();
        loop {
            let unread = &data[self.deflate.total_in() as usize..];
            self.deflate
                .compress(unread, &mut self.output_buffer, DeflateFlush::SyncFlush)
                .map_err(|error| io::Error::other(error.as_str()))?;
            let new_length = self.deflate.total_out() as usize - bytes.len();
            bytes.extend(&self.output_buffer[..new_length]);
            // The compressor stops early only when the buffer is full.
            if new_length < self.output_buffer.len() {
                break;
            }
        }
        Ok(Segment { bytes, checksum: adler32(EMPTY_CHECKSUM, data), length: data.len() })
    }

    /// Returns `data` as a whole zlib stream.
    pub fn compress_stream(&mut self, data: &[u8]) -> io::Result<Vec<u8>> {
        let segment = self.compress_segment(data)?;
        let mut stream = Vec::new();
        let mut joiner = SegmentJoiner::default();
        joiner.append(&segment, &mut stream);
        joiner.finish(&mut stream);
        Ok(stream)
    }
}

/// Joins segments into zlib streams, one stream after another.
#[derive(Default)]
pub(super) struct SegmentJoiner {
    /// The checksum of the current stream so far. It is `None` between two streams.
    checksum: Option<u32>,
}

impl SegmentJoiner {
    /// Adds a segment to `output`, after a header if it is the first of its stream.
    pub fn append(&mut self, segment: &Segment, output: &mut Vec<u8>) {
        const ZLIB_HEADER: [u8; 2] = [0x78, 0x5E];

        if let Some(checksum) = &mut self.checksum {
            *checksum = adler32_combine(*checksum, segment.checksum, segment.length as u64);
        } else {
            output.extend(ZLIB_HEADER);
            self.checksum = Some(segment.checksum);
        }
        output.extend(&segment.bytes);
    }

    /// Adds the end of the current stream to `output`.
    pub fn finish(&mut self, output: &mut Vec<u8>) {
        const EMPTY_FINAL_BLOCK: [u8; 2] = [0x03, 0x00];

        if let Some(checksum) = self.checksum.take() {
            output.extend(EMPTY_FINAL_BLOCK);
            output.extend(checksum.to_be_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joined_segments_end_with_the_checksum_of_all_their_data() {
        let mut compressor = Compressor::new(CompressionLevel::Fast);
        let mut joiner = SegmentJoiner::default();
        let mut stream = Vec::new();
        for data in [b"a".as_slice(), b"bc"] {
            joiner.append(&compressor.compress_segment(data).unwrap(), &mut stream);
        }
        joiner.finish(&mut stream);
        // Adler-32's running sums for "abc" are 98, 196 and 295, which add up to 589.
        assert!(stream.ends_with(&(589_u32 << 16 | 295).to_be_bytes()));
    }
}
