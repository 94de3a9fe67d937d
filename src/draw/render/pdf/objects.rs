//! The file around a PDF's objects: its header, their compression, and their index.

use std::io::{self, Write};

use pdf_writer::{Chunk, Filter, Ref};
use rayon::prelude::*;

use crate::draw::render::deflate::{CompressionLevel, Compressor};

/// Streams wait until they have so many bytes together, and are then shared among the threads.
const MAX_WAITING_BYTES: usize = 2 << 20;

/// Writes a PDF's objects as they are made, and their index at the end. `pdf_writer::Pdf` would
/// hold them all in memory.
pub(super) struct ObjectWriter<W> {
    writer: W,
    /// The streams that are yet to be compressed, with their ids.
    waiting_streams: Vec<(Ref, Vec<u8>)>,
    waiting_bytes: usize,
    bytes_written: usize,
    /// Where in the file each object starts. Ids count from 1.
    offsets: Vec<usize>,
}

impl<W: Write> ObjectWriter<W> {
    pub fn new(mut writer: W) -> io::Result<Self> {
        /// The second line tells other programs that the file is binary.
        const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";

        writer.write_all(HEADER)?;
        Ok(Self {
            writer,
            waiting_streams: Vec::new(),
            waiting_bytes: 0,
            bytes_written: HEADER.len(),
            offsets: Vec::new(),
        })
    }

    /// Returns a new id, so that an object can be referred to before it is written.
    pub fn reserve_id(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Writes the object that `build` makes, under an id that was reserved.
    pub fn write_object(&mut self, id: Ref, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        build(&mut chunk, id);
        self.write_chunk(id, &chunk)
    }

    fn write_chunk(&mut self, id: Ref, chunk: &Chunk) -> io::Result<()> {
        self.offsets[id.get() as usize - 1] = self.bytes_written;
        self.bytes_written += chunk.len();
        self.writer.write_all(chunk.as_bytes())
    }

    /// Writes the object that `build` makes, and returns its new id.
    pub fn add_object(&mut self, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve_id();
        self.write_object(id, build)?;
        Ok(id)
    }

    /// Adds a stream, which is compressed and written later, and returns its id.
    pub fn add_stream(&mut self, mut data: Vec<u8>) -> io::Result<Ref> {
        // XeLaTeX joins a page's streams with nothing between them, so each ends with a line break.
        data.push(b'\n');
        let id = self.reserve_id();
        self.waiting_bytes += data.len();
        self.waiting_streams.push((id, data));
        if self.waiting_bytes >= MAX_WAITING_BYTES {
            let compressed: Vec<Chunk> = self
                .waiting_streams
                .par_iter()
                .map_init(new_compressor, |compressor, (id, data)| stream(compressor, *id, data))
                .collect::<io::Result<_>>()?;
            self.waiting_bytes = 0;
            for ((id, _), chunk) in std::mem::take(&mut self.waiting_streams).iter().zip(compressed)
            {
                self.write_chunk(*id, &chunk)?;
            }
        }
        Ok(id)
    }

    /// Writes the last streams, and the cross-reference table and the trailer, which end the file.
    pub fn finish(mut self, catalog: Ref, info: Ref) -> io::Result<()> {
        // A small file has all its streams here, and needs no threads.
        let mut compressor = new_compressor();
        for (id, data) in std::mem::take(&mut self.waiting_streams) {
            self.write_chunk(id, &stream(&mut compressor, id, &data)?)?;
        }

        // The table starts with an entry for object 0, which is always free.
        let size = self.offsets.len() + 1;
        write!(self.writer, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        for offset in &self.offsets {
            write!(self.writer, "{offset:010} 00000 n\r\n")?;
        }
        let catalog = catalog.get();
        let info = info.get();
        writeln!(self.writer, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>")?;
        writeln!(self.writer, "startxref\n{}\n%%EOF", self.bytes_written)
    }
}

pub(super) fn new_compressor() -> Compressor {
    Compressor::new(CompressionLevel::Fast)
}

/// Returns the object of a compressed stream.
fn stream(compressor: &mut Compressor, id: Ref, data: &[u8]) -> io::Result<Chunk> {
    let mut chunk = Chunk::new();
    chunk.stream(id, &compressor.compress_stream(data)?).filter(Filter::FlateDecode);
    Ok(chunk)
}
