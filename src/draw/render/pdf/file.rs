//! The objects of a PDF, and their index.

use std::io::{self, Write};

use pdf_writer::{Chunk, Filter, Ref};

use crate::draw::render::deflate::{Deflater, Squeeze};

/// Writes objects as they are made. `pdf_writer::Pdf` would hold them all until the end.
pub(super) struct File<W> {
    writer: W,
    deflater: Deflater,
    length: usize,
    /// Where each object starts, from object 1.
    offsets: Vec<usize>,
}

impl<W: Write> File<W> {
    pub fn new(mut writer: W) -> io::Result<Self> {
        const HEADER: &[u8] = b"%PDF-1.4\n%\x80\x80\x80\x80\n";
        writer.write_all(HEADER)?;
        Ok(Self {
            writer,
            deflater: Deflater::new(Squeeze::Quick),
            length: HEADER.len(),
            offsets: Vec::new(),
        })
    }

    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    pub fn write(&mut self, id: Ref, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let mut chunk = Chunk::new();
        build(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.length += chunk.len();
        self.writer.write_all(chunk.as_bytes()).map(|()| id)
    }

    pub fn add(&mut self, build: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve();
        self.write(id, build)
    }

    /// Writes a content stream. XeLaTeX joins a page's streams byte for byte, so each ends a line.
    pub fn stream(&mut self, content: &[u8]) -> io::Result<Ref> {
        let data = self.deflater.stream(&[content, b"\n"].concat())?;
        self.add(|chunk, id| _ = chunk.stream(id, &data).filter(Filter::FlateDecode))
    }

    pub fn finish(mut self, catalog: Ref, info: Ref) -> io::Result<()> {
        let size = self.offsets.len() + 1;
        write!(self.writer, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        self.offsets
            .iter()
            .try_for_each(|offset| write!(self.writer, "{offset:010} 00000 n\r\n"))?;
        let (catalog, info, start) = (catalog.get(), info.get(), self.length);
        write!(
            self.writer,
            "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>\nstartxref\n{start}\n%%EOF\n"
        )
    }
}
